// Checks a grid and its output, and finds where in that its samples go.
#pragma once

#include "../core/grid.hpp"
#include "../core/math.hpp"
#include "overlap.hpp"

namespace eddy::detail {

/// Whether two neighbours along an axis round to one coordinate, although its step is not 0.
template <int N, class T>
EDDY_API constexpr bool collapses(const grid<N, T>& g, int a) {
    // Well within T's digits, as nearly every grid is, that can't happen.
    constexpr double digits = sizeof(T) == 4 ? 0x1p21 : 0x1p50;
    const double step = g.step[a] < 0 ? -g.step[a] : g.step[a];
    const auto reach = static_cast<double>((g.first[a] < 0 ? -g.first[a] : g.first[a]) + g.size[a]);
    if (step == 0 || (reach < digits && (g.origin[a] < 0 ? -g.origin[a] : g.origin[a]) / digits < step)) return false;
    for (std::int64_t i = 1; i < g.size[a]; ++i) {
        if (is_finite(g.coordinate(a, i)) && g.coordinate(a, i) == g.coordinate(a, i - 1)) return true;
    }
    return false;
}

template <int N>
struct grid_place {
    array<std::int64_t, N> pitch{};
    std::int64_t start = 0;

    template <class T, class Out>
    EDDY_API constexpr grid_place(const grid<N, T>& g, const Out& out, const block<N>& place) {
        const bool empty = g.count() == 0;
        require_size("out", volume(place.extent, "a block's extent must be at least 0"), out.count);
        require_distinct_rows(out);
        for (int a = 0; a < N; ++a) {
            demand(place.offset[a] >= 0 && place.offset[a] + g.size[a] <= place.extent[a],
                   "a block's offset must keep the grid inside its extent", static_cast<double>(place.offset[a]));
        }
        bool steps = g.count() < 2;
        for (int a = 0; a < N; ++a) steps = steps || !is_finite(g.step[a]) || g.step[a] != 0;
        demand(steps, "a grid's step is 0 on every axis. For a fraction write 1.0 / 64, since 1/64 is 0");
        for (int a = 0; a < N && !empty; ++a) {
            demand(!collapses(g, a),
                   sizeof(T) == 4
                       ? "this grid is so far out that neighbouring samples fall on one float coordinate. Use "
                         "grid<N, double>, whose output can stay float, or translate the field and keep the grid near 0"
                       : "this grid is so far out that neighbouring samples fall on one double coordinate");
            pitch[a] = a == 0 ? 1 : pitch[a - 1] * place.extent[a - 1];
            start += place.offset[a] * pitch[a];
        }
    }
};

} // namespace eddy::detail
