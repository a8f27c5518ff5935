// Evaluates a grid one slab at a time, so that scratch memory stays in the cache whatever the grid's size.
#pragma once

#include "../core/sweep.hpp"
#include "grid.hpp"
#include "points.hpp"

namespace eddy::detail {

/// Sweeps a slab. Its rows are `count[0]` samples long, which is a whole number of packs.
template <field F, class T, int N>
struct sweep_kernel {
    static constexpr int outputs = point_kernel<F, T, N>::outputs;

    const F& source;
    memo* shared;
    array<const T*, N> axis;
    array<int, N> count;
    array<T*, outputs> out;
    const std::ptrdiff_t* rows; ///< Where in `out` each row starts.
    scratch memory;

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<T, Isa>;
        query<> q{};
        q.shared = shared;
        const std::ptrdiff_t* row = rows;
        const auto s = slab_of<Lane>(axis, count, memory);
        sweep(source, s, q, [&row, to = out, packs = s.count[0]](int /*first*/, int total, auto get) EDDY_LAMBDA {
            for (int i = 0; i < total;) {
                std::ptrdiff_t at = *row++;
                for (const int end = i + packs; i < end; ++i, at += Lane::width) {
                    const auto result = get(i);
                    EDDY_UNROLL
                    for (int k = 0; k < outputs; ++k) nth_number(result, k).store(to[k] + at);
                }
            }
        });
    }
};

template <field F, int N, class T, class Out>
class grid_job {
    using kernel = point_kernel<F, T, N>;
    static constexpr int outputs = kernel::outputs;
    using index = std::int64_t;

public:
    EDDY_API constexpr grid_job(const F& f, const grid<N, T>& g, const Out& out, const block<N>& place) : source_(f), grid_(g), out_(out) {
        const bool empty = g.count() == 0;
        require_size("out", volume(place.extent, "a block's extent must be at least 0"), out.count);
        require_distinct_rows(out);
        for (int a = 0; a < N; ++a) {
            require(place.offset[a] >= 0 && place.offset[a] + g.size[a] <= place.extent[a], "a block's offset must keep the grid inside its extent", static_cast<double>(place.offset[a]));
        }
        if (empty) return;
        for (int a = 0; a < N; ++a) {
            pitch_[a] = a == 0 ? 1 : pitch_[a - 1] * place.extent[a - 1];
            start_ += place.offset[a] * pitch_[a];
        }
        if (!std::is_constant_evaluated()) sweeps_ = worth_sweeping();
        choose_slabs();
    }

    EDDY_API constexpr std::size_t size() const { return slab_count_; }

    EDDY_API constexpr void run(std::size_t begin, std::size_t end) const {
        if (!std::is_constant_evaluated()) return run_slabs(begin, end);
        for (std::size_t i = begin; i < end; ++i) {
            const region r = region_of(i);
            for_each_row(r, [&](const array<int, N>& at, std::size_t to) {
                for (int x = 0; x < r.count[0]; ++x) {
                    const auto p = make_vec<N>([&](int a) { return single<T>(grid_.coordinate(a, r.first[a] + (a == 0 ? x : at[a]))); });
                    const auto result = sample_checked(source_, p, query<>{});
                    out_.template put<typename kernel::result>(to + static_cast<unsigned>(x), [&](int k) { return nth_number(result, k).lanes; });
                }
            });
        }
    }

private:
    struct region {
        array<index, N> first;
        array<int, N> count;
    };

    /// A sweep gains by sharing work between rows, and wastes the lanes that a short row leaves empty.
    EDDY_API bool worth_sweeping() const {
        if (!F::kind.swept || N == 1) return false;
        for (int a = 0; a < N; ++a) {
            if (!is_finite(grid_.coordinate(a, 0)) || !is_finite(grid_.coordinate(a, grid_.size[a] - 1))) return false;
        }
        const index rows = static_cast<index>(grid_.count()) / grid_.size[0];
        return rows >= 4 && grid_.size[0] >= 8 && source_.describe(N).sweeps;
    }

    /// A sweep's slab is deep along the last axis, to share each layer's work, and then has long rows.
    EDDY_API constexpr void choose_slabs() {
        const int bytes = sweeps_ ? 128 << 10 : 8 << 10;
        const int samples = bytes / static_cast<int>(sizeof(T)) / (outputs > 2 ? 4 : outputs);
        for (int a = 0; a < N; ++a) shape_[a] = 1;
        const auto divide = [&](int a, int wanted) {
            int room = samples;
            for (int b = 0; b < N; ++b) room /= b == a ? 1 : shape_[b];
            const int unit = a == 0 ? widest_pack : 1;
            const int fits = (wanted < room ? wanted : room) / unit * unit;
            const int limit = fits > unit ? fits : unit;
            slabs_[a] = (grid_.size[a] + limit - 1) / limit;
            shape_[a] = padded(static_cast<int>((grid_.size[a] + slabs_[a] - 1) / slabs_[a]), sweeps_ || slabs_[a] > 1 ? unit : 1);
            slabs_[a] = (grid_.size[a] + shape_[a] - 1) / shape_[a];
        };
        // The limits are a little over powers of two, because chunks often have a border of one or two samples.
        for (int a = N - 1; a > 0 && sweeps_; --a) divide(a, a < N - 1 ? 8 : N == 2 ? 66 : N == 3 ? 34 : 10);
        for (int a = 0; a < N; ++a) divide(a, samples);
        slab_count_ = 1;
        for (int a = 0; a < N; ++a) slab_count_ *= static_cast<std::size_t>(slabs_[a]);
    }

    EDDY_API constexpr region region_of(std::size_t slab_number) const {
        region r{};
        auto rest = static_cast<index>(slab_number);
        for (int a = 0; a < N; rest /= slabs_[a], ++a) {
            r.first[a] = rest % slabs_[a] * shape_[a];
            const index left = grid_.size[a] - r.first[a];
            r.count[a] = left < shape_[a] ? static_cast<int>(left) : shape_[a];
        }
        return r;
    }

    /// `f(position in the region, index in the output)` for the start of each row, in order.
    template <class Row>
    EDDY_INLINE constexpr void for_each_row(const region& r, const Row& f) const {
        array<int, N> at{};
        index to = start_;
        for (int a = 0; a < N; ++a) to += r.first[a] * pitch_[a];
        for (int a = 0; a < N;) {
            f(at, static_cast<std::size_t>(to));
            for (a = 1; a < N; ++a) {
                to += pitch_[a];
                if (++at[a] < r.count[a]) break;
                to -= pitch_[a] * at[a];
                at[a] = 0;
            }
        }
    }

    EDDY_API void run_slabs(std::size_t begin, std::size_t end) const {
        arena memory;
        memo kept;
        for (std::size_t i = begin; i < end; ++i) run_slab(region_of(i), scratch(memory), kept);
    }

    EDDY_API void run_slab(const region& r, scratch memory, memo& kept) const {
        array<const T*, N> axis;
        for (int a = 0; a < N; ++a) {
            T* line = memory.take<T>(padded(r.count[a]));
            for (int i = 0; i < r.count[a]; ++i) line[i] = grid_.coordinate(a, r.first[a] + i);
            for (int i = r.count[a]; i < padded(r.count[a]); ++i) line[i] = line[i - 1];
            axis[a] = line;
        }
        const simd set = active_simd();
        array<int, N> count = r.count;
        if (sweeps_) count[0] = padded(count[0], with_isa(set, [](auto isa) { return decltype(isa)::width; }));
        int size = 1;
        for (int a = 0; a < N; ++a) size *= count[a];

        // A sweep's rows go straight to the output, if they are whole packs.
        bool direct = false;
        array<T*, outputs> results;
        if constexpr (Out::template direct<T, outputs>) {
            direct = sweeps_ && count[0] == r.count[0];
            for (int k = 0; k < outputs; ++k) results[k] = out_.row(k);
        }
        for (int k = 0; k < outputs && !direct; ++k) results[k] = memory.take<T>(padded(size));

        if (!sweeps_) {
            dispatch(kernel{source_, &kept, listed_points(r, axis, size, memory), results, padded(size)});
        } else if constexpr (F::kind.swept && N > 1) {
            auto* rows = memory.take<std::ptrdiff_t>(size / count[0]);
            std::ptrdiff_t n = 0;
            for_each_row(r, [&](const array<int, N>& /*at*/, std::size_t to) EDDY_LAMBDA {
                rows[n] = direct ? static_cast<std::ptrdiff_t>(to) : n * count[0];
                ++n;
            });
            const sweep_kernel<F, T, N> sweeper{source_, &kept, axis, count, results, rows, memory};
            with_isa(set, [&](auto isa) { decltype(isa)::enter(sweeper); });
            if (direct) return;
        }

        int from = 0;
        for_each_row(r, [&](const array<int, N>& /*at*/, std::size_t to) EDDY_LAMBDA {
            if constexpr (Out::template direct<T, outputs>) {
                for (int k = 0; k < outputs; ++k) std::memcpy(out_.row(k) + to, results[k] + from, sizeof(T) * static_cast<unsigned>(r.count[0]));
            } else {
                for (int x = 0; x < r.count[0]; ++x) {
                    out_.template put<typename kernel::result>(to + static_cast<unsigned>(x), [&](int k) EDDY_LAMBDA { return results[k][from + x]; });
                }
            }
            from += count[0];
        });
    }

    /// Every point of a region, as one array for each axis.
    EDDY_API array<const T*, N> listed_points(const region& r, const array<const T*, N>& axis, int size, scratch& memory) const {
        using Lane = pack<T, baseline>;
        array<const T*, N> listed;
        for (int a = 0, run = 1; a < N; run *= r.count[a], ++a) {
            // Each coordinate repeats `run` times. A pack that overshoots is overwritten by the next.
            T* line = memory.take<T>(padded(size) + widest_pack);
            for (int i = 0; i < r.count[a]; ++i) {
                const Lane same = axis[a][i];
                for (int j = 0; j < run; j += Lane::width) same.store(line + i * run + j);
            }
            // Then the pattern so far repeats.
            for (int done = run * r.count[a]; done < padded(size); done *= 2) {
                const int more = done < padded(size) - done ? done : padded(size) - done;
                std::memcpy(line + done, line, sizeof(T) * static_cast<unsigned>(more));
            }
            listed[a] = line;
        }
        return listed;
    }

    const F& source_;
    grid<N, T> grid_;
    Out out_;
    array<index, N> pitch_{};
    index start_ = 0;
    array<int, N> shape_{};
    array<index, N> slabs_{};
    std::size_t slab_count_ = 0;
    bool sweeps_ = false;
};

template <field F, int N, class T, buffer Out>
EDDY_API constexpr auto make_job(const F& f, const grid<N, T>& g, Out& out, const block<N>& place) { return grid_job(f, g, view_of(out), place); }

template <field F, int N, class T, buffer Out>
EDDY_API constexpr auto make_job(const F& f, const grid<N, T>& g, Out& out) { return make_job(f, g, out, block<N>{.extent = g.size}); }

} // namespace eddy::detail
