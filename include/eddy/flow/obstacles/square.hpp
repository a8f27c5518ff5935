// Small square matrices, for the shape of an obstacle and the slope of a wind's potential.
#pragma once

#include "../../core/math.hpp"
#include "../../core/option.hpp"

namespace eddy::detail {

/// A matrix, as its rows. Sums, and products with a number, are those of `vec`.
template <class X, int N>
using square = vec<vec<X, N>, N>;

/// 1 / size, or 0 where the size is negligible.
template <number Real>
EDDY_INLINE constexpr Real inverse_or_zero(const Real& size, double negligible = 0x1p-40) {
    return select(size > negligible, 1 / most(size, negligible), 0);
}

template <class X, int N>
EDDY_INLINE constexpr vec<X, N> zero_vec() {
    return make_vec<N>([](int) EDDY_LAMBDA { return X(0); });
}

/// The matrix of `entry(row, column)`.
template <int N, class Entry>
EDDY_INLINE constexpr auto make_square(const Entry& entry) {
    return make_vec<N>([&](int r) EDDY_LAMBDA { return make_vec<N>([&](int c) EDDY_LAMBDA { return entry(r, c); }); });
}

/// `x` times the identity.
template <int N, number X>
EDDY_API constexpr square<X, N> diagonal(const X& x) {
    return make_square<N>([&](int r, int c) { return r == c ? x : X(0); });
}

template <class X, int N>
EDDY_API constexpr square<X, N> outer(const vec<X, N>& u, const vec<X, N>& v) {
    return make_square<N>([&](int r, int c) { return u[r] * v[c]; });
}

template <class X, int N>
EDDY_API constexpr square<X, N> transposed(const square<X, N>& m) {
    return make_square<N>([&](int r, int c) { return m[c][r]; });
}

template <class X, int N>
EDDY_API constexpr square<X, N> symmetric_part(const square<X, N>& m) {
    return (m + transposed(m)) * 0.5;
}

template <class X, int N>
EDDY_API constexpr X trace(const square<X, N>& m) {
    return sum_over<N>([&](int a) { return m[a][a]; });
}

template <class X, int N>
EDDY_API constexpr X determinant(const square<X, N>& m) {
    if constexpr (N == 2) return cross(m.x, m.y);
    else return dot(m.x, cross(m.y, m.z));
}

template <class X, number Y, int N>
EDDY_INLINE constexpr auto product(const square<X, N>& m, const vec<Y, N>& v) {
    return make_vec<N>([&](int r) EDDY_LAMBDA { return dot(v, m[r]); });
}

template <class X, int N>
EDDY_API constexpr square<X, N> product(const square<X, N>& a, const square<X, N>& b) {
    return make_vec<N>([&](int r) { return product(transposed(b), a[r]); });
}

/// The matrix that takes r to `cross(u, r)`.
template <class X>
EDDY_API constexpr square<X, 3> crossing(const vec<X, 3>& u) {
    return {vec{X(0), -u.z, u.y}, vec{u.z, X(0), -u.x}, vec{-u.y, u.x, X(0)}};
}

/// The inverse of a symmetric matrix with no negative eigenvalue. An axis that the matrix flattens stays flat.
template <class X, int N>
EDDY_API constexpr square<X, N> inverted(square<X, N> m) {
    square<X, N> result = diagonal<N>(X(1));
    const X unit = inverse_or_zero(trace(m), 0x1p-80);
    m = m * unit;
    for (int k = 0; k < N; ++k) {
        const X inverse = inverse_or_zero(m[k][k], 0x1p-22);
        m[k] = m[k] * inverse;
        result[k] = result[k] * inverse;
        for (int r = 0; r < N; ++r) {
            if (r == k) continue;
            const X factor = m[r][k];
            m[r] = m[r] - m[k] * factor;
            result[r] = result[r] - result[k] * factor;
        }
    }
    return result * unit;
}

} // namespace eddy::detail
