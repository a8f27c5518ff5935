// Obstacles: signed distance fields, alone or in groups, at rest or moving.
#pragma once

#include "../adapt/parts.hpp"
#include "../adapt/pointwise_summary.hpp"
#include "distance.hpp"
#include "potentials.hpp"

#include <concepts>

namespace eddy {
namespace detail {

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
