// Isotropic noise: two cubic lattices, the second half a cell further along every axis. Each corner adds
// (v + g . d) times the product over the axes of (1 - d_a^2)^3, where d runs from the corner to the point.
//
// That window is nearly a Gaussian, so it is nearly round, and yet it takes one axis at a time as Perlin's does. The
// second lattice and the values v fill in where the gradients g alone would leave the noise weak.
#pragma once

#include "gradients.hpp"
#include "lattice_formula.hpp"

namespace eddy {
namespace detail {

/// The v that goes with each gradient. Their root mean square is 0.5, 0.5, 0.45 and 0.4 of a gradient's component,
/// which makes the noise and its slopes the most even. A search chose them to sum to 0, and to be uncorrelated with
/// the gradients.
inline constexpr table corner_values[4] = {
    {{10, 6, -10, 11, -10, -10, -9, 11, 2, -11, 11, -1, 11, -11, -11, 11}, 2},
    {{22, 28, 34, 35, 28, -36, -22, 36, -34, 36, 36, -35, -34, -36, -25, -33}, 3},
    {{-24, 19, -19, 24, 12, -19, 19, -12, 25, -25, 25, -25, -15, 21, -21, 15}, 3},
    {{-5, -18, 10, -15, 7, 17, -9, 17, 17, 18, -10, -12, -17, -18, 8, 10}, 3}};

/// The largest sum when every corner has what suits it best, found by search and rounded up. The tests repeat it.
inline constexpr double isotropic_peak[4] = {2.2227, 2.096, 1.5209, 1.1943};

/// See lattice.hpp.
template <class Real, int N, bool Slopes>
struct window_rule {
    using real = Real;
    static constexpr int lattices = 2;

    /// The windows of the low and the high corner, and then each times the distance from its corner.
    using weights = array<blended<Real, Slopes, 1>, 4>;

    /// The value, and then the gradient components from the last axis down to axis `Axes`.
    template <int Axes>
    using partial = array<blended<Real, Slopes, Axes>, 1 + N - Axes>;

    template <int Axis>
    struct rises {};

    EDDY_INLINE static constexpr partial<0> corner(const word_t<Real>& hash) {
        const auto g = gradient_at<Real, N>(hash);
        partial<0> all;
        all[0] = lookup<precision_t<Real>>(corner_values[N - 1], hash.template shifted_right<28>());
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) all[N - a] = g[a];
        return all;
    }

    /// The first axis also scales the noise to its range.
    EDDY_INLINE static constexpr weights weigh(int axis, const Real& t) {
        constexpr double to_unit_range = 1 / isotropic_peak[N - 1];
        weights w;
        EDDY_UNROLL
        for (int end = 0; end < 2; ++end) {
            const Real d = end == 0 ? t : t - 1;
            const Real u = 1 - d * d;
            const Real square = axis == 0 ? u * u * to_unit_range : u * u;
            const Real window = square * u;
            if constexpr (Slopes) {
                w[end].value = window;
                w[end].slope[0] = square * (d * -6);
                w[2 + end].value = window * d;
                w[2 + end].slope[0] = window + w[end].slope[0] * d;
            } else {
                w[end] = window;
                w[2 + end] = window * d;
            }
        }
        return w;
    }

    template <int Axis>
    EDDY_INLINE static constexpr rises<Axis> rise(const partial<Axis>& /*low*/, const partial<Axis>& /*high*/) {
        return {};
    }

    template <int Axis>
    EDDY_INLINE static constexpr partial<Axis + 1> blend(const partial<Axis>& low, const partial<Axis>& high,
                                                         const rises<Axis>& /*up*/, const weights& w) {
        const auto both = [&](int k, int first) EDDY_LAMBDA {
            return weighted_along<Slopes, Axis>(low[k], w[first]) + weighted_along<Slopes, Axis>(high[k], w[first + 1]);
        };
        partial<Axis + 1> r;
        r[0] = both(0, 0) + both(N - Axis, 2);
        EDDY_UNROLL
        for (int k = 1; k < N - Axis; ++k) r[k] = both(k, 0);
        return r;
    }
};

struct isotropic_corners {
    static constexpr const char* name = "isotropic";
    static constexpr unsigned family = 5;
    static constexpr bool has_gradients = true;
    /// From the integrals of the window. The tests measure them.
    static constexpr core_statistics statistics[4] = {{0.357, 0.868}, {0.287, 0.677}, {0.236, 0.553}, {0.193, 0.448}};
    /// Found by search. The tests repeat it.
    EDDY_API static constexpr limits steepest(int dimensions) {
        return limits_of_core(3.1, dimensions < 2 ? 14.3 : 11.8);
    }

    template <class Real, int N, bool Slopes>
    using rule = window_rule<Real, N, Slopes>;
};

} // namespace detail

/// `isotropic{.seed}`: noise that is about equally strong everywhere and in every direction, with no zeros on a
/// lattice, no bands and no dots. It lies in [-1, 1], with one cell per unit. It reads twice as many corners as Perlin
/// noise, takes the grid path, and tiles in every dimension.
using isotropic = detail::basic_core<detail::lattice_formula<detail::isotropic_corners>>;

} // namespace eddy
