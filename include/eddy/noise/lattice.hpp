// Interpolation over a cubic lattice, for value and Perlin noise.
//
// The axes are blended away one at a time, x first. What is left after an axis is a `partial`: the value so
// far and, for Perlin noise, the gradient components of the axes to come. It depends on no later coordinate,
// so a grid computes it once for a whole cell and gets the point call's bits. See lattice_sweep.hpp.
#pragma once

#include "site.hpp"

#include <type_traits>

namespace eddy::detail {

/// 6t^5 - 15t^4 + 10t^3, whose first two derivatives vanish at 0 and 1.
template <class Real>
EDDY_INLINE constexpr Real quintic(const Real& t) {
    return (t * t * t) * (t * (t * 6 - 15) + 10);
}

/// `Corners` gives `has_gradients`, `corner(hash)` and, without gradients, a `scale`.
template <class Corners, class Real, int N, bool Slopes>
struct lattice {
    /// A number after `Axes` axes are blended. It has slopes along those alone.
    template <int Axes>
    using blended = std::conditional_t<(Slopes && Axes > 0), dual<Real, Axes>, Real>;

    /// What an axis contributes at a fraction t: u = quintic(t), and for gradients (1 - u) t and u (t - 1).
    using weights = array<blended<1>, Corners::has_gradients ? 3 : 1>;

    /// The value, and then the gradient components from the last axis down to axis `Axes`.
    template <int Axes>
    using partial = array<blended<Axes>, Corners::has_gradients ? 1 + N - Axes : 1>;

    EDDY_INLINE static constexpr weights weigh(const Real& t) {
        weights w;
        const Real u = quintic(t);
        const Real ut = u * t;
        blended<1> product;
        if constexpr (Slopes) {
            const Real hump = t * t - t;
            const Real du = hump * hump * 30;
            w[0].value = u;
            w[0].slope[0] = du;
            product.value = ut;
            product.slope[0] = du * t + u;
        } else {
            w[0] = u;
            product = ut;
        }
        if constexpr (Corners::has_gradients) {
            w[1] = variables(vec<Real, 1>(t), query<Slopes>{}).x - product;
            w[2] = product - w[0];
        }
        return w;
    }

    /// `high - low`, for all that an axis interpolates: not its own gradient component.
    template <int Axis>
    using rises = array<blended<Axis>, Corners::has_gradients ? N - Axis : 1>;

    template <int Axis>
    EDDY_INLINE static constexpr rises<Axis> rise(const partial<Axis>& low, const partial<Axis>& high) {
        rises<Axis> r;
        EDDY_UNROLL
        for (int k = 0; k < (Corners::has_gradients ? N - Axis : 1); ++k) r[k] = high[k] - low[k];
        return r;
    }

    /// Blends two neighbours along `Axis`. Before axis 0 a gradient corner has no value yet.
    template <int Axis>
    EDDY_INLINE static constexpr partial<Axis + 1> blend(const partial<Axis>& low, const partial<Axis>& high,
                                                         const rises<Axis>& up, const weights& w) {
        constexpr int own = N - Axis;
        partial<Axis + 1> r;
        if constexpr (Corners::has_gradients) {
            r[0] = times<Axis>(low[own], w[1]) + times<Axis>(high[own], w[2]);
            if constexpr (Axis > 0) r[0] = r[0] + between<Axis>(low[0], up[0], w[0]);
            EDDY_UNROLL
            for (int k = 1; k < own; ++k) r[k] = between<Axis>(low[k], up[k], w[0]);
        } else {
            r[0] = between<Axis>(low[0], up[0], w[0]);
            // Before the last axis, which keeps the product out of a grid's innermost loop.
            if constexpr (own == 2 || N == 1) r[0] = r[0] * Corners::scale;
        }
        return r;
    }

    EDDY_INLINE static constexpr partial<0> corner(const word_t<Real>& hash) {
        return Corners::template corner<Real, N>(hash);
    }

    template <class Site>
    EDDY_INLINE static constexpr auto walk(const Site& at, const vec<Real, N>& p) {
        array<array<word_t<Real>, 2>, N> shares;
        array<weights, N> w;
        array<split_t<Real>, N> x;
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) x[a] = split_t<Real>(primal(p[a]));
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) shares[a] = at.pair(a, x[a]);
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) w[a] = weigh(fraction_of(p[a], x[a]));
        return [shares, w](const word_t<Real>& finish) EDDY_LAMBDA { return over<N>(0, finish, shares, w)[0]; };
    }

private:
    /// Blends the corners of the first `Axes` axes. `hash` holds the shares of the others.
    template <int Axes, class Word>
    EDDY_INLINE static constexpr partial<Axes> over(const std::type_identity_t<Word>& hash, const Word& finish,
                                                    const array<array<Word, 2>, N>& shares,
                                                    const array<weights, N>& w) {
        if constexpr (Axes == 0) {
            return corner(hash * finish);
        } else {
            const auto low = over<Axes - 1>(hash ^ shares[Axes - 1][0], finish, shares, w);
            const auto high = over<Axes - 1>(hash ^ shares[Axes - 1][1], finish, shares, w);
            return blend<Axes - 1>(low, high, rise<Axes - 1>(low, high), w[Axes - 1]);
        }
    }

    /// x * w, where x varies along the earlier axes alone and w along this one.
    template <int Axis>
    EDDY_INLINE static constexpr blended<Axis + 1> times(const blended<Axis>& x, const blended<1>& w) {
        if constexpr (!Slopes || Axis == 0) {
            return x * w;
        } else {
            return {x.value * w.value,
                    [&](int a) EDDY_LAMBDA { return a < Axis ? x.slope[a] * w.value : x.value * w.slope[0]; }};
        }
    }

    template <int Axis>
    EDDY_INLINE static constexpr blended<Axis + 1> between(const blended<Axis>& low, const blended<Axis>& whole_rise,
                                                           const blended<1>& u) {
        const auto rise = times<Axis>(whole_rise, u);
        if constexpr (!Slopes || Axis == 0) {
            return rise + low;
        } else {
            return {rise.value + low.value,
                    [&](int a) EDDY_LAMBDA { return a < Axis ? rise.slope[a] + low.slope[a] : rise.slope[a]; }};
        }
    }
};

} // namespace eddy::detail
