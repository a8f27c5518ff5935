// Evaluates a stored field on a grid, a slab at a time. A piece is a stack of slabs along the program's depth axis,
// and what does not depend on that axis is computed once for the piece.
#pragma once

#include "session.hpp"
#include "transfer.hpp"

#include <algorithm>

namespace eddy::detail::tape {

/// A sweep's rows are whole registers, so that short ones waste few lanes.
EDDY_API constexpr int sweep_width(simd set) { return lanes_of<double>(set); }

EDDY_ON_USE class grid_runner {
public:
    EDDY_API grid_runner(const program& p, const grid_request& grid)
        : p_(p), grid_(grid), all_((1 << p.inputs) - 1), unit_(p.sweeps ? sweep_width(p.set) : 1),
          slabs_(grid.size, p.inputs, slab_samples(p),
                 !p.sweeps                ? widest_pack
                 : grid.size[0] % 16 == 0 ? 16
                                          : unit_,
                 p.sweeps) {}

    EDDY_API std::size_t pieces() const {
        std::int64_t count = 1;
        for (int a = 0; a < 4; ++a) count *= a == p_.depth_axis ? 1 : slabs_.count[a];
        return static_cast<std::size_t>(count);
    }

    EDDY_APART void run(const buffer& out, std::size_t begin, std::size_t end, scratch& memory) {
        start_frame(f_, p_);
        resize(slabs_.shape);
        // Each register has a pack to spare, which a spread may overshoot into.
        const auto take = [&](int axes, int registers) {
            const auto pitch =
                static_cast<std::size_t>(padded((f_.count[axes] + (axes > 0 ? widest_pack : 0)) * p_.element_size, 64));
            return frame::pool{memory.take<char>(pitch * static_cast<unsigned>(registers)), pitch};
        };
        for (int axes = 0; axes <= all_; ++axes) f_.pools[axes] = take(axes, p_.registers[axes]);
        for (int a = 0; a < p_.inputs; ++a) f_.pools[first_input_pool + a] = take(1 << a, 1);
        own_results_ = take(all_, p_.results.size());
        f_.memory = &memory;

        for (std::size_t piece = begin; piece < end; ++piece) {
            auto rest = static_cast<std::int64_t>(piece);
            for (int a = 0; a < 4; ++a) {
                const std::int64_t count = a == p_.depth_axis ? 1 : slabs_.count[a];
                first_[a] = rest % count * slabs_.shape[a];
                rest /= count;
            }
            run_slab(out, true);
            for (const int a = p_.depth_axis; a >= 0 && (first_[a] += slabs_.shape[a]) < grid_.size[a];)
                run_slab(out, false);
        }
    }

private:
    /// A sweep gains from a deep slab, which only the second cache holds. Other programs stay near the first.
    EDDY_API static int slab_samples(const program& p) {
        const int registers = p.registers[(1 << p.inputs) - 1] + p.results.size();
        const int samples = (p.sweeps || p.depth_axis >= 0 ? 384 << 10 : 48 << 10) / p.element_size / registers;
        if (p.sweeps && registers <= 2) return slab_bytes / p.element_size;
        // A short slab is slow, but a program that keeps hundreds of values would take many megabytes for a long one.
        const int fewest = std::clamp((2 << 20) / p.element_size / registers, 256, p.sweeps ? 4096 : 1024);
        return samples > fewest ? samples : fewest;
    }

    EDDY_API void resize(const array<int, 4>& extent) {
        extent_ = f_.extent = extent;
        f_.extent[0] = padded(extent[0], unit_);
        const int lanes = lanes_of<float>(p_.set);
        for (int axes = 0; axes <= all_; ++axes) {
            f_.size[axes] = 1;
            for (int a = 0; a < p_.inputs; ++a) f_.size[axes] *= (axes >> a & 1) != 0 ? f_.extent[a] : 1;
            f_.count[axes] = (f_.size[axes] + lanes - 1) & -lanes;
        }
    }

    template <class T>
    EDDY_API void list_axis(int a) {
        T* line = reinterpret_cast<T*>(f_.pools[first_input_pool + a].base);
        if (grid_.listed[a] != nullptr)
            std::memcpy(line, static_cast<const T*>(grid_.listed[a]) + first_[a],
                        sizeof(T) * static_cast<unsigned>(extent_[a]));
        else
            list_coordinates(line, extent_[a], static_cast<T>(grid_.origin[a]), static_cast<T>(grid_.step[a]),
                             grid_.first[a] + first_[a]);
        fill_spare_lanes(line, p_.wide, extent_[a], f_.count[1 << a]);
    }

    EDDY_APART void run_slab(const buffer& out, bool starts_piece) {
        array<int, 4> extent;
        std::int64_t start = grid_.start;
        for (int a = 0; a < 4; ++a) {
            extent[a] = slabs_.extent_from(a, first_[a], grid_.size[a]);
            start += first_[a] * grid_.pitch[a];
        }
        resize(extent);
        for (int a = 0; a < p_.inputs; ++a) p_.wide ? list_axis<double>(a) : list_axis<float>(a);

        // Rows that follow each other on both sides are one row.
        int joined = 1;
        int length = extent[0];
        for (; joined < 4 && f_.extent[0] == extent[0] && (extent[joined] == 1 || grid_.pitch[joined] == length);
             ++joined)
            length *= extent[joined];

        if (run_in_layers(out, starts_piece, start, joined, length)) return;
        array<void*, most_results> rows;
        for (int k = 0; k < p_.results.size(); ++k) {
            const bool direct = is_direct(out, p_.wide) && length == f_.count[all_] && !ends_in_spread(k);
            f_.pools[first_result_pool + k] = {direct
                                                   ? element_at(out, k, static_cast<std::size_t>(start))
                                                   : own_results_.base + own_results_.pitch * static_cast<unsigned>(k),
                                               0};
        }
        run_steps(f_, starts_piece ? 0 : p_.fixed_steps, p_.steps.size());
        for (int k = 0; k < p_.results.size(); ++k) rows[k] = f_.address(p_.results[k]);
        mark_bad_points(f_, rows.at, f_.size[all_],
                        [&](int a, int i) { return i / f_.size[(1 << a) - 1] % f_.extent[a]; });

        const int row_bytes = (joined > 1 ? length : f_.extent[0]) * (p_.wide ? 8 : 4);
        array<int, 4> along{};
        for (int a = 0; a < 4;) {
            write_rows(out, static_cast<std::size_t>(start), length, rows.at, p_.results.size(), p_.wide);
            for (int k = 0; k < p_.results.size(); ++k) rows[k] = static_cast<char*>(rows[k]) + row_bytes;
            for (a = joined; a < 4; ++a) {
                start += grid_.pitch[a];
                if (++along[a] < extent[a]) break;
                start -= grid_.pitch[a] * along[a];
                along[a] = 0;
            }
        }
    }

    /// If sweeps give all the results, they write each layer straight to the user's buffer, which spares a copy.
    EDDY_API bool run_in_layers(const buffer& out, bool starts_piece, std::int64_t start, int joined, int length) {
        const int last = p_.inputs - 1;
        bool fits = p_.swept_results == (1U << p_.results.size()) - 1 && is_direct(out, p_.wide) && joined == last &&
                    f_.extent[0] == extent_[0] && grid_.pitch[last] > length;
        for (int a = 0; a <= last && fits; ++a) {
            for (int i = 0; i < extent_[a]; ++i)
                fits = fits && is_finite_at(f_.pools[first_input_pool + a].base, p_.wide, i);
        }
        f_.layer_gap = fits ? static_cast<std::ptrdiff_t>(grid_.pitch[last] - length) : 0;
        if (!fits) return false;
        for (int k = 0; k < p_.results.size(); ++k)
            f_.pools[first_result_pool + k] = {element_at(out, k, static_cast<std::size_t>(start)), 0};
        run_steps(f_, starts_piece ? 0 : p_.fixed_steps, p_.steps.size());
        return true;
    }

    /// A spread may overshoot, so it can't write to the user's buffer.
    EDDY_API bool ends_in_spread(int k) const { return (p_.spread_results >> k & 1) != 0; }

    const program& p_;
    const grid_request& grid_;
    int all_;
    int unit_; ///< Rows are padded to a multiple of this.
    slab_layout slabs_;
    frame f_;
    frame::pool own_results_{};
    array<std::int64_t, 4> first_{};
    array<int, 4> extent_{};
};

// NOLINTNEXTLINE(misc-definitions-in-headers)
EDDY_DEFINITION std::size_t run_grid(const node& field, const request& asked, const grid_request& grid,
                                     const buffer& out, std::size_t begin, std::size_t end) {
    session held;
    simd set = active_simd();
    // A row that fits eight lanes would leave half of a wider register empty.
    if (set == simd::avx512 && grid.size[0] > 3 && grid.size[0] <= 8) set = simd::avx2;
    const auto program_on = [&](layout runs_on) -> const program& {
        return held.program_for(field, asked, runs_on, set);
    };
    bool thin = grid.size[0] == 1 || (grid.size[1] == 1 && grid.size[2] == 1 && grid.size[3] == 1);
    // Short rows are padded for a sweep. That pays only if there are many, and no core goes point by point.
    if (!thin && grid.size[0] * 2 < sweep_width(set)) thin = grid.size[2] == 1 || program_on(layout::grid).walks;
    grid_runner<> runner(program_on(thin ? layout::thin_grid : layout::grid), grid);
    if (begin < end) {
        arena lent(grid.memory, grid.bytes);
        scratch memory(grid.bytes > 0 ? lent : held.space().memory);
        runner.run(out, begin, end < runner.pieces() ? end : runner.pieces(), memory);
    }
    return runner.pieces();
}

} // namespace eddy::detail::tape
