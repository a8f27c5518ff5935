// The sixteen gradients of Perlin, simplex and isotropic noise in each dimension.
//
// Each set sums to zero and has the same energy along every axis, exactly, by its symmetry. From 2D up no
// gradient lies along an axis or in a coordinate plane, so the noise is never flat along a lattice edge.
//
// Their length is the greatest that keeps Perlin noise within 1 when every corner has the gradient that suits
// it best, so that core needs no scale. The tests search for that peak: 0.969, 0.995, 0.994 and 0.996.
#pragma once

#include "../core/dual.hpp"
#include "../lanes/table.hpp"

namespace eddy::detail {

/// In 16ths in 1D, and otherwise in 64ths. The first has no positive component, which `table` needs.
template <int N>
EDDY_API constexpr array<int, N> gradient_number(int i) {
    array<int, N> g{};
    if constexpr (N == 1) {
        // Eight magnitudes, with both signs.
        g = {(i / 2 * 4 + 3) * (i % 2 == 0 ? -1 : 1)};
    } else if constexpr (N == 3) {
        // Two orbits of the tetrahedron's rotations, of 4 and 12 points. A search over integer vectors chose
        // them for the widest separation, which is 52 degrees.
        const array<int, 3> first = i < 4 ? array<int, 3>{-45, -45, -45} : array<int, 3>{-71, -30, 17};
        for (int a = 0; a < 3; ++a) g[a] = first[(a + i / 4) % 3] * (i % 4 == 0 || i % 4 == a + 1 ? 1 : -1);
    } else {
        // Orbits of the turn that moves each axis to the next, and the last to minus the first. In 2D that
        // gives directions 22.5 degrees apart. The 4D pair is from a search, and keeps 60 degrees apart.
        constexpr int plane[4][4] = {{-51, -76}, {-76, -51}, {-89, -18}, {-18, -89}};
        constexpr int space[4][4] = {{-39, -25, -47, -19}, {-18, 43, -47, -17}};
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
        tables[a] = table(entries, N == 1 ? 2 : 3);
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
