// Evaluates a grid one slab at a time, so that scratch memory stays in the cache whatever the grid's size.
#pragma once

#include "../core/sweep.hpp"
#include "grid_place.hpp"
#include "grid_plan.hpp"
#include "points.hpp"
#include "stored_job.hpp"
#include "workspace.hpp"

namespace eddy::detail {

/// Sweeps a slab. Its rows are `count[0]` samples long, which is a whole number of packs.
template <field F, class T, int N>
struct sweep_kernel {
    static constexpr int outputs = point_kernel<F, T, N>::outputs;

    const F& source;
    array<const T*, N> axis;
    array<int, N> count;
    array<T*, outputs> out;
    const std::ptrdiff_t* rows; ///< Where in `out` each row starts. The last repeats `rows_ahead` times.
    scratch memory;

    static constexpr int per_line = 64 / sizeof(T); ///< Samples in a cache line.

    /// How far ahead to prefetch. A slab's rows lie apart in the output, so the processor does not do it by itself.
    EDDY_INLINE static int rows_ahead(int row_length) { return row_length < 64 ? 24 : 1 + 1536 / row_length; }

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<T, Isa>;
        const query_for<F> q{};
        const std::ptrdiff_t* row = rows;
        const auto s = slab_of<Lane>(axis, count, memory);
        sweep(source, s, q,
              [&row, to = out, packs = s.count[0], lead = rows_ahead(count[0])](int /*first*/, int total, auto get)
                  EDDY_LAMBDA {
                      for (int i = 0; i < total;) {
                          const std::ptrdiff_t ahead = row[lead] - row[0];
                          std::ptrdiff_t at = *row++;
                          for (const int end = i + packs; i < end; ++i, at += Lane::width) {
                              const auto result = get(i);
                              EDDY_UNROLL
                              for (int k = 0; k < outputs; ++k) {
                                  nth_number(result, k).store(to[k] + at);
                                  EDDY_UNROLL
                                  for (int line = 0; line < Lane::width; line += per_line)
                                      EDDY_PREFETCH(to[k] + at + ahead + line);
                              }
                          }
                      }
                  });
    }
};

template <field F, int N, class T, class Out>
class grid_job {
    using kernel = point_kernel<F, T, N>;
    static constexpr int outputs = kernel::outputs;
    static constexpr bool can_sweep = F::kind.swept && N > 1;
    static constexpr bool plain_output = Out::template direct<T, outputs>;
    static constexpr bool has_narrow_sweep = kernel::has_narrow_copy && !F::kind.walks && sizeof(T) == 4;
    using index = std::int64_t;
    using region = detail::region<N>;

public:
    EDDY_API constexpr grid_job(const F& f, const grid<N, T>& g, const Out& out, const block<N>& place,
                                const workspace& lent)
        : source_(f), grid_(g), out_(out), place_(g, out, place), lent_(lent) {
        if (g.count() == 0) return;
        double cost = 1;
        if (can_sweep && !std::is_constant_evaluated()) {
            cost = sweep_cost(g, f.describe(space(N).roughly()));
            set_ = active_simd();
            with_lanes([&](auto isa) { width_ = decltype(isa)::width; });
        }
        plan_ = {g.size, static_cast<int>(sizeof(T)) * (outputs > 2 ? 4 : outputs), cost, width_};
    }

    EDDY_API constexpr std::size_t size() const { return plan_.count(); }

    EDDY_API constexpr void run(std::size_t begin, std::size_t end) const {
        if (!std::is_constant_evaluated()) return run_slabs(begin, end);
        for (std::size_t i = begin; i < end; ++i) {
            const region r = plan_.slab(i);
            for_each_row(r, [&](const array<int, N>& at, std::size_t to) {
                for (int x = 0; x < r.count[0]; ++x) {
                    const auto p = make_vec<N>(
                        [&](int a) { return single<T>(grid_.coordinate(a, r.first[a] + (a == 0 ? x : at[a]))); });
                    const auto result = sample_checked(source_, p, query_for<F>{});
                    put_rows<typename kernel::result>(out_, to + static_cast<unsigned>(x), 1,
                                                      [&](int k) { return &nth_number(result, k).lanes; });
                }
            });
        }
    }

private:
    /// Calls `use(Isa{})` with the back end to sweep on. A walk gains from the widest packs. Other sweeps have at most
    /// sixteen lanes, which is as long as the rows of many chunks are.
    template <class Use>
    EDDY_API void with_lanes(const Use& use) const {
        if constexpr (has_narrow_sweep) {
            // Eight lanes suit a short row that fills its last sixteen by half or less.
            if (set_ >= simd::avx2 && grid_.size[0] <= 40 && (grid_.size[0] - 1) % 16 < 8) return use(point_lanes{});
        }
        with_isa<T>(set_, [&]<class Isa>(Isa isa) {
            if constexpr (Isa::width > 16 && !F::kind.walks) use(typename Isa::half{});
            else use(isa);
        });
    }

    /// `f(position in the region, index in the output)` for the start of each row, in order.
    template <class Row>
    EDDY_INLINE constexpr void for_each_row(const region& r, const Row& f) const {
        array<int, N> at{};
        index to = place_.start;
        for (int a = 0; a < N; ++a) to += r.first[a] * place_.pitch[a];
        for (int a = 0; a < N;) {
            f(at, static_cast<std::size_t>(to));
            for (a = 1; a < N; ++a) {
                to += place_.pitch[a];
                if (++at[a] < r.count[a]) break;
                to -= place_.pitch[a] * at[a];
                at[a] = 0;
            }
        }
    }

    EDDY_APART void run_slabs(std::size_t begin, std::size_t end) const {
        alignas(64) char on_stack[32 << 10]; // Enough for a small grid.
        arena memory(lent_.bytes > sizeof on_stack ? lent_.memory : on_stack,
                     lent_.bytes > sizeof on_stack ? lent_.bytes : sizeof on_stack);
        for (std::size_t i = begin; i < end; ++i) {
            const region r = plan_.slab(i);
            const int swept = plan_.swept_columns(r.count[0]);
            if constexpr (can_sweep) {
                if (swept > 0) run_sweep(r.columns(0, swept), scratch(memory));
            }
            if (swept < r.count[0]) run_listed(r.columns(swept, r.count[0]), scratch(memory));
        }
    }

    EDDY_API void run_sweep(const region& r, scratch memory) const {
        const auto axis = coordinates(r, memory);
        array<int, N> count = r.count;
        count[0] = padded(count[0], width_);

        // Rows go straight to the output, if they are whole packs.
        const bool direct = plain_output && count[0] == r.count[0];
        auto results = rows_for(direct ? 0 : count[0] * r.rows(), memory);
        if constexpr (plain_output) {
            for (int k = 0; k < outputs && direct; ++k) results[k] = out_.row(k);
        }
        const int listed = r.rows() + sweep_kernel<F, T, N>::rows_ahead(count[0]);
        auto* rows = memory.take<std::ptrdiff_t>(listed);
        std::ptrdiff_t n = 0;
        for_each_row(r, [&](const array<int, N>& /*at*/, std::size_t to) EDDY_LAMBDA {
            rows[n] = direct ? static_cast<std::ptrdiff_t>(to) : n * count[0];
            ++n;
        });
        for (; n < listed; ++n) rows[n] = rows[n - 1];
        const sweep_kernel<F, T, N> sweeper{source_, axis, count, results, rows, memory};
        with_lanes([&](auto isa) { decltype(isa)::enter(sweeper); });
        if (!direct) copy_out(r, results, count[0]);
    }

    EDDY_API void run_listed(const region& r, scratch memory) const {
        const int size = padded(r.size());
        auto points = coordinates(r, memory);
        for (int a = 0, run = 1; a < N; run *= r.count[a], ++a)
            points[a] = tape::at_each_point(points[a], r.count[a], run, size, memory);
        const auto results = rows_for(size, memory);
        dispatch<T>(kernel{source_, points, results, size});
        copy_out(r, results, r.count[0]);
    }

    EDDY_API static array<T*, outputs> rows_for(int samples, scratch& memory) {
        array<T*, outputs> results;
        for (int k = 0; k < outputs; ++k) results[k] = memory.take<T>(samples);
        return results;
    }

    /// `results` holds the region's rows, `stride` apart.
    EDDY_API void copy_out(region r, const array<T*, outputs>& results, int stride) const {
        // Rows that follow each other on both sides are one row.
        for (int a = 1; a < N && stride == r.count[0] && place_.pitch[a] == stride; ++a) {
            stride = r.count[0] *= r.count[a];
            r.count[a] = 1;
        }
        int from = 0;
        for_each_row(r, [&](const array<int, N>& /*at*/, std::size_t to) EDDY_LAMBDA {
            if constexpr (plain_output) {
                for (int k = 0; k < outputs; ++k)
                    std::memcpy(out_.row(k) + to, results[k] + from, sizeof(T) * static_cast<unsigned>(r.count[0]));
            } else {
                put_rows<typename kernel::result>(out_, to, r.count[0],
                                                  [&](int k) EDDY_LAMBDA { return results[k] + from; });
            }
            from += stride;
        });
    }

    /// The coordinates on each axis. The last repeats to fill whole packs.
    EDDY_API array<const T*, N> coordinates(const region& r, scratch& memory) const {
        array<const T*, N> axis;
        for (int a = 0; a < N; ++a) {
            T* line = memory.take<T>(padded(r.count[a]));
            list_coordinates(line, r.count[a], grid_.origin[a], grid_.step[a], grid_.first[a] + r.first[a]);
            for (int i = r.count[a]; i < padded(r.count[a]); ++i) line[i] = line[r.count[a] - 1];
            axis[a] = line;
        }
        return axis;
    }

    const F& source_;
    grid<N, T> grid_;
    Out out_;
    grid_place<N> place_;
    workspace lent_;
    simd set_ = simd::scalar; ///< These two are for sweeps.
    int width_ = 1;
    grid_plan<N> plan_;
};

template <field F, int N, class T, buffer Out>
EDDY_API constexpr auto make_job(const F& f, const grid<N, T>& g, Out& out, const block<N>& place,
                                 const workspace& lent = {}) {
    const auto results = view_of(out);
    require_outside(lent, results);
    if constexpr (is_stored<F>) return stored_grid_job(f, g, results, place, lent);
    else return grid_job(f, g, results, place, lent);
}

template <field F, int N, class T, buffer Out>
EDDY_API constexpr auto make_job(const F& f, const grid<N, T>& g, Out& out, const workspace& lent = {}) {
    return make_job(f, g, out, block<N>{.extent = g.size}, lent);
}

} // namespace eddy::detail
