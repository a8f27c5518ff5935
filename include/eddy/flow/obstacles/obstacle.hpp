// Obstacles: signed distance fields, alone or in groups, at rest or moving.
#pragma once

#include "../../adapt/parts.hpp"
#include "../../adapt/shaping/pointwise_summary.hpp"
#include "../analytic.hpp"
#include "placement.hpp"

#include <type_traits>

namespace eddy {
namespace detail {

/// Stands for a centre that the user left out, so that the obstacle spins about its own.
struct own_centre {};

/// Stands for the centre of an obstacle that does not spin, and so needs none.
struct no_spin {};

template <class W, int N, class Centre>
struct rigid_motion {
    stored_vec<W, N> velocity;
    stored_vec<W, potential_size<N>> spin;
    Centre centre;
};

template <field F, class Motion>
struct moving_obstacle;

template <class F>
inline constexpr bool is_moving = false;
template <class F, class Motion>
inline constexpr bool is_moving<moving_obstacle<F, Motion>> = true;

template <field F, class Motion>
struct moving_obstacle : adaptor<moving_obstacle<F, Motion>, F> {
    static constexpr field_kind kind = F::kind.swept_only_if(false).marked(mark::motion);
    static_assert(!holds<F, mark::motion>, "eddy: this obstacle is moving already. State its whole motion once");
    F source;
    Motion motion;

    EDDY_API constexpr moving_obstacle(const F& f, const Motion& m)
        : moving_obstacle::adaptor(f), source(f), motion(m) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        return detail::sample(source, p, q);
    }

    EDDY_API constexpr summary describe(space domain) const { return source.describe(domain); }
};

template <field F, vector V, number_or_vector Spin, class Centre>
EDDY_API constexpr auto make_moving(const F& obstacle, const V& velocity, const Spin& spin, const Centre& centre) {
    constexpr int size = size_of<V>;
    static_assert(size == 2 ? numeric<Spin> : size == 3 && vector_of<Spin, 3>,
                  "eddy: a moving obstacle has a 2D velocity and a number for its spin, or 3D vectors for both");
    using W = argument_t<V, Spin>;
    return moving_obstacle(
        obstacle,
        rigid_motion<W, size, Centre>{
            parameters(vec<W, size>(velocity), "an obstacle's velocity must be finite in float"),
            parameters(vec<W, potential_size<size>>(spin), "an obstacle's spin must be finite in float"), centre});
}

/// As a field, a group is the distance to its nearest member. `boundary` sees each member.
template <field... F>
struct obstacle_group : adaptor<obstacle_group<F...>, F...> {
    static constexpr field_kind kind = (F::kind | ...).swept_only_if(false).marked(mark::solid);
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
    static_assert(sizeof...(Centre) == 1 || !is_group<F>,
                  "eddy: state the centre that a group spins about: moving(obstacles(...), velocity, spin, centre)");
    if constexpr (sizeof...(Centre) == 0) return make_moving(as_field(obstacle), velocity, spin, own_centre{});
    else
        return make_moving(as_field(obstacle), velocity, spin,
                           parameters(centre..., "an obstacle's centre must be finite in float"));
}

template <field_like F, vector V>
EDDY_API constexpr auto moving(const F& obstacle, const V& velocity) {
    using namespace detail;
    if constexpr (size_of<V> == 2) return make_moving(as_field(obstacle), velocity, 0, no_spin{});
    else return make_moving(as_field(obstacle), velocity, vec{0, 0, 0}, no_spin{});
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
