// The sixteen gradients of Perlin and simplex noise in each dimension.
//
// Each set sums to zero and has the same energy along every axis, exactly, by its symmetry. From 2D up no
// gradient lies along an axis or in a coordinate plane, so the noise is never flat along a lattice edge.
// Components are small integers, for `table`. A core scales its result once.
#pragma once

#include "../core/dual.hpp"
#include "../lanes/table.hpp"

namespace eddy::detail {

template <int N>
EDDY_API constexpr array<int, N> gradient_number(int i) {
    array<int, N> g{};
    if constexpr (N == 1) {
        // Eight magnitudes, with both signs.
        g = {(i / 2 + 1) * (i % 2 == 0 ? 4 : -4)};
    } else if constexpr (N == 3) {
        // Two orbits of the tetrahedron's rotations, of 12 and 4 points. A search over integer vectors chose
        // them for the widest separation, which is 52 degrees.
        const array<int, 3> first = i < 12 ? array<int, 3>{33, 14, -8} : array<int, 3>{21, 21, 21};
        for (int a = 0; a < 3; ++a) g[a] = first[(a + i / 4) % 3] * (i % 4 == 3 || i % 4 == a ? 1 : -1);
    } else {
        // Orbits of the turn that moves each axis to the next, and the last to minus the first. In 2D that
        // gives directions 22.5 degrees apart. The 4D pair is from a search, and keeps 60 degrees apart.
        constexpr int plane[4][4] = {{35, 7}, {30, 20}, {20, 30}, {7, 35}};
        constexpr int space[4][4] = {{13, 25, 10, -20}, {-10, 22, -25, -9}};
        const auto& first = (N == 2 ? plane : space)[i / (2 * N)];
        for (int a = 0; a < N; ++a) g[(a + i) % N] = first[a] * ((a + i) / N % 2 == 0 ? 1 : -1);
    }
    return g;
}

/// One table for each component.
template <int N>
inline constexpr array<table, N> gradient_tables = []() constexpr {
    array<table, N> tables{};
    for (int a = 0; a < N; ++a) {
        int entries[16]{};
        for (int i = 0; i < 16; ++i) entries[i] = gradient_number<N>(i)[a];
        tables[a] = table(entries);
    }
    return tables;
}();

/// The gradient that the top four bits of a hash pick.
template <class Real, int N>
EDDY_INLINE constexpr array<Real, N> gradient_at(const word_t<Real>& hash) {
    const auto index = hash.template shifted_right<28>();
    array<Real, N> g;
    EDDY_UNROLL
    for (int a = 0; a < N; ++a) g[a] = lookup<precision_t<Real>>(gradient_tables<N>[a], index);
    return g;
}

} // namespace eddy::detail
