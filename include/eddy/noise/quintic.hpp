// The lattice rule of value and Perlin noise, which interpolate between corners. See lattice.hpp.
#pragma once

#include "lattice.hpp"

namespace eddy::detail {

/// 6t^5 - 15t^4 + 10t^3, whose first two derivatives vanish at 0 and 1.
template <class Real>
EDDY_INLINE constexpr Real quintic(const Real& t) {
    return (t * t * t) * (t * (t * 6 - 15) + 10);
}

/// `Corners` gives `has_gradients`, `corner(hash)` and, without gradients, a `scale`.
template <class Corners, class Real, int N, bool Slopes>
struct quintic_rule {
    using real = Real;
    static constexpr int lattices = 1;

    template <int Axes>
    using number = blended<Real, Slopes, Axes>;

    /// u = quintic(t), and for gradients (1 - u) t and u (t - 1).
    using weights = array<number<1>, Corners::has_gradients ? 3 : 1>;

    /// The value, and then the gradient components from the last axis down to axis `Axes`.
    template <int Axes>
    using partial = array<number<Axes>, Corners::has_gradients ? 1 + N - Axes : 1>;

    /// `high - low`, for all that an axis interpolates: not its own gradient component.
    template <int Axis>
    using rises = array<number<Axis>, Corners::has_gradients ? N - Axis : 1>;

    EDDY_INLINE static constexpr partial<0> corner(const word_t<Real>& hash) {
        return Corners::template corner<Real, N>(hash);
    }

    EDDY_INLINE static constexpr weights weigh(int /*axis*/, const Real& t) {
        weights w;
        const Real u = quintic(t);
        const Real ut = u * t;
        number<1> product;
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

    template <int Axis>
    EDDY_INLINE static constexpr rises<Axis> rise(const partial<Axis>& low, const partial<Axis>& high) {
        rises<Axis> r;
        EDDY_UNROLL
        for (int k = 0; k < (Corners::has_gradients ? N - Axis : 1); ++k) r[k] = high[k] - low[k];
        return r;
    }

    /// Before axis 0 a gradient corner has no value yet.
    template <int Axis>
    EDDY_INLINE static constexpr partial<Axis + 1> blend(const partial<Axis>& low, const partial<Axis>& high,
                                                         const rises<Axis>& up, const weights& w) {
        constexpr int own = N - Axis;
        partial<Axis + 1> r;
        if constexpr (Corners::has_gradients) {
            r[0] = weighted_along<Slopes, Axis>(low[own], w[1]) + weighted_along<Slopes, Axis>(high[own], w[2]);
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

private:
    template <int Axis>
    EDDY_INLINE static constexpr number<Axis + 1> between(const number<Axis>& low, const number<Axis>& whole_rise,
                                                          const number<1>& u) {
        const auto rise = weighted_along<Slopes, Axis>(whole_rise, u);
        if constexpr (!Slopes || Axis == 0) {
            return rise + low;
        } else {
            return {rise.value + low.value,
                    [&](int a) EDDY_LAMBDA { return a < Axis ? rise.slope[a] + low.slope[a] : rise.slope[a]; }};
        }
    }
};

} // namespace eddy::detail
