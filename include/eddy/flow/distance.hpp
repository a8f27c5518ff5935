// What a signed distance field tells about its obstacle: where its surface is, and where it stands.
#pragma once

#include "../core/field.hpp"

#include <type_traits>

namespace eddy::detail {

/// 1 / size, or 0 where the size is negligible.
template <number Real>
EDDY_INLINE constexpr Real inverse_or_zero(const Real& size, double negligible = 0x1p-40) {
    return select(size > negligible, 1 / most(size, negligible), 0);
}

/// An obstacle's distance. It is asked afresh, so it stays put however the potential around it is reseeded.
template <bool Slopes, field F, class Real, int N>
EDDY_INLINE constexpr auto distance_to(const F& obstacle, const vec<Real, N>& p) {
    const auto d = sample(obstacle, p, query<Slopes>{});
    static_assert(number<std::remove_const_t<decltype(d)>>,
                  "eddy: an obstacle is a scalar field: the signed distance to its surface");
    return d;
}

/// Where an obstacle's surface lies, seen from a point. Both are to first order, so a distance that is
/// scaled or stretched serves too.
template <class Real, int N>
struct bearing {
    Real distance;
    vec<Real, N> normal; ///< Zero where the field is flat.

    template <field F>
    EDDY_INLINE constexpr bearing(const F& obstacle, const vec<Real, N>& p) {
        const auto d = distance_to<true>(obstacle, p);
        const auto gradient = make_vec<N>([&](int a) EDDY_LAMBDA { return d.slope[a]; });
        const Real inverse = inverse_or_zero(length(gradient));
        distance = d.value * inverse;
        normal = gradient * inverse;
    }
};

template <class Lane, int N>
struct whereabouts {
    vec<Lane, N> centre; ///< For a half space, a point on its surface.
    vec<Lane, N> up;     ///< The normal of a half space, such as the ground, and otherwise zero.
    vec<Lane, N> along;  ///< The direction in which a shape is long. Its length runs from 0 for a ball to 1 for a pole.
};

/// A shape knows where it is. Any other distance field is sighted from far off on each axis: from there it looks
/// like a point, and the two squared distances differ by 4 * range * offset.
template <class Lane, int N, field F>
EDDY_INLINE constexpr whereabouts<Lane, N> locate(const F& obstacle) {
    const auto zero = make_vec<N>([](int) EDDY_LAMBDA { return Lane(0); });
    if constexpr (requires { obstacle.located(zero); }) {
        return obstacle.located(zero);
    } else if constexpr (requires { obstacle.up(zero); }) {
        return {obstacle.centre(zero), obstacle.up(zero), zero};
    } else if constexpr (requires { obstacle.along(zero); }) {
        return {obstacle.centre(zero), zero, obstacle.along(zero)};
    } else {
        // The field may be scaled, so its steepness is measured too. A long stride sees past bumps on its surface.
        constexpr double range = 0x1p14;
        constexpr double stride = 0x1p10;
        whereabouts<Lane, N> found{zero, zero, zero};
        for (int round = 0; round < 3; ++round) {
            const auto from = found.centre;
            for (int a = 0; a < N; ++a) {
                // A stride along each axis from the sighting ahead, then that sighting, then the one behind.
                array<Lane, N + 2> seen;
                for (int i = 0; i < N + 2; ++i) {
                    auto at = from;
                    at[a] = at[a] + (i <= N ? range : -range);
                    if (i < N) at[i] = at[i] + stride;
                    seen[i] = distance_to<false>(obstacle, at);
                }
                const Lane steepness =
                    length(make_vec<N>([&](int i) EDDY_LAMBDA { return seen[i] - seen[N]; })) * (1 / stride);
                const Lane inverse = inverse_or_zero(steepness);
                found.up[a] = (seen[N] - seen[N + 1]) * inverse * (0.5 / range);
                found.centre[a] = from[a] - found.up[a] * (seen[N] + seen[N + 1]) * inverse * 0.5;
            }
        }
        found.up = found.up * inverse_or_zero(length(found.up), 0.5);
        return found;
    }
}

} // namespace eddy::detail
