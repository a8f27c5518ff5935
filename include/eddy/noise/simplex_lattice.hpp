// The lattices that simplex noise sits on. `skew` takes a point to coordinates in which lattice points are
// whole numbers, and each unit cube splits into N! simplices. `unskew` is its inverse.
//
// A kernel reaches as far as the simplex's smallest altitude, so that it is zero wherever a point stops
// counting it. `reach` is that distance squared.
#pragma once

#include "../core/math.hpp"

namespace eddy::detail {

template <int N>
struct simplex_lattice;

template <>
struct simplex_lattice<1> {
    static constexpr double reach = 1;
    template <class V>
    EDDY_INLINE static constexpr V skew(const V& p) {
        return p;
    }
    template <class V>
    EDDY_INLINE static constexpr V unskew(const V& u) {
        return u;
    }
};

// The 2D and 3D lattices repeat along the axes, and so can tile. They are from Gustavson and McEwan, "Tiling
// Simplex Noise and Flow Noise in Two and Three Dimensions" (2022).

/// Rows one unit apart, each shifted by half a unit.
template <>
struct simplex_lattice<2> {
    static constexpr double reach = 0.8;
    template <class V>
    EDDY_INLINE static constexpr V skew(const V& p) {
        return {p.x + p.y * 0.5, p.y};
    }
    template <class V>
    EDDY_INLINE static constexpr V unskew(const V& u) {
        return {u.x - u.y * 0.5, u.y};
    }
};

/// The corners and centres of the unit cubes: the classic lattice, turned to line up with the axes.
template <>
struct simplex_lattice<3> {
    static constexpr double reach = 0.5;
    template <class V>
    EDDY_INLINE static constexpr V skew(const V& p) {
        return {p.y + p.z, p.x + p.z, p.x + p.y};
    }
    template <class V>
    EDDY_INLINE static constexpr V unskew(const V& u) {
        return (u.x + u.y + u.z) * 0.5 - u;
    }
};

/// The classic lattice, whose skew (sqrt(5) - 1) / 4 = 0.309 is lowered to 39/128 = 0.305. Multiples of 128
/// then skew exactly, which keeps large worlds smooth. The smallest altitude stays sqrt(0.5).
template <>
struct simplex_lattice<4> {
    static constexpr double reach = 0.5;
    template <class V>
    EDDY_INLINE static constexpr V skew(const V& p) {
        return p + ((p.x + p.y) + (p.z + p.w)) * (39.0 / 128);
    }
    template <class V>
    EDDY_INLINE static constexpr V unskew(const V& u) {
        return u - ((u.x + u.y) + (u.z + u.w)) * (39.0 / 284);
    }
};

/// `[k][a][stepped]` is coordinate `a` of a simplex's k-th corner, which is one step along k skewed axes. On
/// these lattices it depends only on whether axis `a` is among them.
template <int N>
inline constexpr auto corner_offsets = [] {
    array<array<array<double, 2>, N>, N + 1> offsets{};
    for (int k = 0; k <= N; ++k) {
        for (int a = 0; a < N; ++a) {
            for (int stepped = 0; stepped < 2; ++stepped) {
                auto corner = make_vec<N>([](int) { return single<double>(0); });
                for (int i = 0; i < k; ++i) corner[(a + 1 - stepped + i) % N] = 1;
                offsets[k][a][stepped] = simplex_lattice<N>::unskew(corner)[a].lanes;
            }
        }
    }
    return offsets;
}();

} // namespace eddy::detail
