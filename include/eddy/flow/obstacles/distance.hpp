// What a signed distance field tells about the surface that is nearest to a point.
#pragma once

#include "../../core/field.hpp"
#include "square.hpp"

#include <type_traits>

namespace eddy::detail {

/// Reads an obstacle of type F. members.hpp has a quicker way for stored shapes.
template <class F>
struct obstacle_sampler {
    template <class Real, int N, class Query>
    EDDY_INLINE static constexpr auto at(const F& f, const vec<Real, N>& p, const Query& q) {
        return sample(f, p, q);
    }
};

/// An obstacle's distance. It is asked afresh, so it stays put however the potential around it is reseeded.
template <bool Slopes, field F, class Real, int N>
EDDY_INLINE constexpr auto distance_to(const F& obstacle, const vec<Real, N>& p) {
    const auto d = obstacle_sampler<F>::at(obstacle, p, plain_query<Real, Slopes>{});
    static_assert(number<std::remove_const_t<decltype(d)>>,
                  "eddy: an obstacle is a scalar field: the signed distance to its surface");
    return d;
}

/// Where an obstacle's surface lies, seen from a point. The distance and the normal are to first order, so a field
/// that is scaled or stretched serves too. Both are zero where the field is flat.
template <class Real, int N>
struct nearest_surface {
    Real value; ///< The field's own value.
    Real slope; ///< The length of its gradient.
    Real distance;
    vec<Real, N> normal;

    template <field F>
    EDDY_INLINE constexpr nearest_surface(const F& obstacle, const vec<Real, N>& p)
        : nearest_surface(distance_to<true>(obstacle, p)) {}

    EDDY_INLINE constexpr explicit nearest_surface(const dual<Real, N>& d) {
        const auto gradient = make_vec<N>([&](int a) EDDY_LAMBDA { return d.slope[a]; });
        slope = length(gradient);
        const Real inverse = inverse_or_zero(slope);
        value = d.value;
        distance = d.value * inverse;
        normal = gradient * inverse;
    }

    /// The distance, or where the field is flat, its value.
    EDDY_INLINE constexpr Real clearance() const { return select(dot(normal, normal) > 0, distance, value); }
};

// The searches that run once for a whole scene call these two, so that they share one copy of the obstacle's code.

template <field F, class Lane, int N>
EDDY_FLAT EDDY_APART constexpr Lane probe_distance(const F& obstacle, const vec<Lane, N>& p) {
    return distance_to<false>(obstacle, p);
}

template <field F, class Lane, int N>
EDDY_FLAT EDDY_APART constexpr nearest_surface<Lane, N> probe_surface(const F& obstacle, const vec<Lane, N>& p) {
    return {obstacle, p};
}

/// A recording gains nothing from having all that inlined.
template <field F, class Isa, int N>
    requires tracing<Isa>
EDDY_RARE nearest_surface<pack<double, Isa>, N> probe_surface(const F& obstacle, const vec<pack<double, Isa>, N>& p) {
    return {obstacle, p};
}

/// About how far apart two obstacles are, from stepping to and fro between their surfaces. It is never too small.
/// The steps move p to where they are nearest.
template <field A, field B, class Lane, int N>
EDDY_API constexpr Lane gap_between(const A& a, const B& b, vec<Lane, N>& p) {
    const auto enter = [&](const auto& obstacle) {
        const auto surface = probe_surface(obstacle, p);
        const Lane step = most(surface.distance, 0);
        p = p - surface.normal * step;
        return step;
    };
    Lane gap = 0;
    for (int round = 0; round < 3; ++round) {
        enter(a);
        gap = enter(b);
    }
    return gap;
}

} // namespace eddy::detail
