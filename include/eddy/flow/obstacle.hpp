// Obstacles: signed distance fields, alone or in groups, at rest or moving.
#pragma once

#include "../adapt/parts.hpp"
#include "../adapt/pointwise_summary.hpp"
#include "potentials.hpp"

#include <concepts>

namespace eddy {
namespace detail {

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
        const Real steepness = length(gradient);
        const Real inverse = select(steepness > 0x1p-40, 1 / most(steepness, 0x1p-40), 0);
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
                const Lane inverse = select(steepness > 0x1p-40, 1 / most(steepness, 0x1p-40), 0);
                found.up[a] = (seen[N] - seen[N + 1]) * inverse * (0.5 / range);
                found.centre[a] = from[a] - found.up[a] * (seen[N] + seen[N + 1]) * inverse * 0.5;
            }
        }
        const Lane size = length(found.up);
        found.up = found.up * select(size > 0.5, 1 / most(size, 0.5), 0);
        return found;
    }
}

/// Stands for a centre that the user left out.
struct own_centre {};

template <field F, class W, int N, class Centre>
struct moving_obstacle : adaptor<moving_obstacle<F, W, N, Centre>, F> {
    static constexpr field_kind kind = F::kind.swept_only_if(false) | field_kind{.staged = true};
    static_assert(!F::kind.staged, "eddy: moving takes one obstacle. Write obstacles(moving(a, ...), moving(b, ...))");
    F shape;
    stored_vec<W, N> velocity;
    stored_vec<W, (N == 2 ? 1 : 3)> spin;
    Centre pivot;

    EDDY_API constexpr moving_obstacle(const F& f, const vec<W, N>& v, const vec<W, (N == 2 ? 1 : 3)>& s,
                                       const Centre& c)
        : moving_obstacle::adaptor(f), shape(f),
          velocity(parameters(v, "an obstacle's velocity must be finite in float")),
          spin(parameters(s, "an obstacle's spin must be finite in float")), pivot(c) {}

    template <class Real, int M, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, M>& p, const Query& q) const {
        return detail::sample(shape, p, q);
    }

    EDDY_API constexpr summary describe(space domain) const { return shape.describe(domain); }

    template <class Lane>
    EDDY_INLINE constexpr whereabouts<Lane, N> located(const vec<Lane, N>& zero) const {
        if constexpr (std::same_as<Centre, own_centre>) return locate<Lane, N>(shape);
        else return {pivot.for_point(zero), zero, zero};
    }

    /// The potential of its rigid motion, at `r` from its centre.
    template <class X>
    EDDY_INLINE constexpr auto motion(const vec<X, N>& r) const {
        const X turning = dot(r, r) * -0.5;
        if constexpr (N == 2) return drift_potential(velocity.for_point(r), r) + turning * read<X>(spin[0]);
        else return drift_potential(velocity.for_point(r), r) + spin.for_point(r) * turning;
    }
};

/// False if an adaptor hides `moving` or `obstacles`, so that only a distance is left of them.
template <class F>
concept in_sight = !F::kind.staged || requires(const F& f) { f.pivot; };

/// As a field, a group is the distance to its nearest member. `boundary` sees each member.
template <field... F>
struct obstacle_group : adaptor<obstacle_group<F...>, F...> {
    static constexpr field_kind kind = (F::kind | ... | field_kind{.staged = true}).swept_only_if(false);
    static constexpr bool all_in_sight = (in_sight<F> && ...);
    static constexpr int count = sizeof...(F);
    parts<F...> members;

    EDDY_API constexpr explicit obstacle_group(const F&... each) : obstacle_group::adaptor(each...), members(each...) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        output_t<Real, N, Query> nearest;
        members.for_each([&](int i, const auto& member) EDDY_LAMBDA {
            const auto d = detail::sample(member, p, q);
            nearest = i == 0 ? d : least(nearest, d);
        });
        return nearest;
    }

    EDDY_API constexpr summary describe(space domain) const {
        return members.unpack([&](const F&... each) { return unknown_function_of(each.describe(domain)...); });
    }
};

template <class F>
inline constexpr bool is_group = false;
template <class... F>
inline constexpr bool is_group<obstacle_group<F...>> = true;

} // namespace detail

/// Several obstacles for one `boundary`. The flow slides along each, and its velocity has no jump between them.
template <field_like First, field_like... Rest>
EDDY_API constexpr auto obstacles(const First& first, const Rest&... rest) {
    using namespace detail;
    if constexpr (is_group<First>) {
        // Groups nest, as one flat group.
        if constexpr (sizeof...(Rest) == 0) return first;
        else
            return first.members.unpack([&](const auto&... own) {
                return obstacles(rest...).members.unpack(
                    [&](const auto&... others) { return obstacle_group(own..., others...); });
            });
    } else {
        return obstacles(obstacle_group<field_t<First>>(as_field(first)), rest...);
    }
}

/// Says how an obstacle is moving at this moment, so that `boundary` pushes the flow aside. It does not move
/// the shape. `spin` is in radians per unit of time about its centre: a number in 2D, and a vector in 3D.
template <field_like F, vector V, detail::number_or_vector Spin = vec<double, 3>, class... Centre>
    requires(sizeof...(Centre) <= 1 && (vector<Centre> && ...))
EDDY_API constexpr auto moving(const F& obstacle, const V& velocity, const Spin& spin, const Centre&... centre) {
    using namespace detail;
    constexpr int size = size_of<V>;
    static_assert(size == 2 ? numeric<Spin> : size == 3 && vector_of<Spin, 3>,
                  "eddy: a moving obstacle has a 2D velocity and a number for its spin, or 3D vectors for both");
    const auto pivot = [&] {
        if constexpr (sizeof...(Centre) == 0) return own_centre{};
        else return parameters(centre..., "an obstacle's centre must be finite in float");
    }();
    return moving_obstacle<field_t<F>, argument_t<V, Spin>, size, std::remove_const_t<decltype(pivot)>>(
        as_field(obstacle), velocity, spin, pivot);
}

template <field_like F, vector V>
EDDY_API constexpr auto moving(const F& obstacle, const V& velocity) {
    if constexpr (detail::size_of<V> == 2) return moving(obstacle, velocity, 0);
    else return moving(obstacle, velocity, vec{0, 0, 0});
}

template <field_like F, std::size_t N>
EDDY_API constexpr auto moving(const F& obstacle, const detail::braced<N>& velocity) {
    return moving(obstacle, detail::unbraced(velocity));
}
template <field_like F, std::size_t N, detail::number_or_vector Spin = vec<double, 3>>
EDDY_API constexpr auto moving(const F& obstacle, const detail::braced<N>& velocity, const Spin& spin) {
    return moving(obstacle, detail::unbraced(velocity), spin);
}
template <field_like F, std::size_t N, detail::number_or_vector Spin = vec<double, 3>>
EDDY_API constexpr auto moving(const F& obstacle, const detail::braced<N>& velocity, const Spin& spin,
                               const detail::braced<N>& centre) {
    return moving(obstacle, detail::unbraced(velocity), spin, detail::unbraced(centre));
}

} // namespace eddy
