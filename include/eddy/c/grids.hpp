// The C API's grids, as eddy's own.
#pragma once

#include "../core/grid.hpp"
#include "../eddy.h"

namespace eddy::detail::c {

/// Axes from `dimensions` on have one sample and no step, so a grid of four serves for any number.
template <int N, std::floating_point T>
EDDY_API grid<N, T> grid_of(const eddy_grid& g, int dimensions = N) {
    const auto axes = [&]<class X>(const X* each, int spare) {
        return make_vec<N>([&](int a) { return a < dimensions ? each[a] : static_cast<X>(spare); });
    };
    return {axes(g.size, 1), axes(g.step, 0), axes(g.origin, 0), axes(g.first, 0)};
}

} // namespace eddy::detail::c
