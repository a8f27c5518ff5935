// Potentials of simple flows. Add them to noise, and take the curl of the sum.
#pragma once

#include "../core/transcendental.hpp"
#include "analytic.hpp"
#include "curl.hpp"

namespace eddy {

struct vortex_options {
    option<double> radius = 1; ///< From the vortex's centre line to where it is fastest. Above 0.
    option<double> speed = 1;  ///< The speed there. A negative one turns the other way.

    template <class Demand>
    EDDY_API constexpr void rules(const Demand& demand) const {
        demand(detail::positive(radius), "radius must be above 0 and finite", radius);
        demand(detail::finite_in_float(speed), "speed must be finite in float", speed);
    }
};

namespace detail {

/// The potential of the uniform flow `velocity`, at `r` from where the potential is 0.
template <class V, class X, int N>
EDDY_INLINE constexpr auto drift_potential(const V& velocity, const vec<X, N>& r) {
    if constexpr (N == 2) return cross(velocity, r);
    else return cross(velocity * 0.5, r);
}

/// The base of a potential that knows its flow's typical speed, and its finest feature.
template <class Self, int N>
struct simple_flow : analytic<Self, N> {
    static_assert(N == 2 || N == 3, "eddy: a flow has 2 or 3 dimensions");
    static constexpr field_kind kind{.potential = true, .vectors = N == 3};
    estimate speed;
    estimate frequency;

    EDDY_API constexpr simple_flow(const estimate& typical, const estimate& finest)
        : speed(typical), frequency(finest) {}

    EDDY_API constexpr summary describe(space domain) const {
        summary s = simple_flow::analytic::describe(domain);
        s.slope = speed / speed_per_slope(N);
        s.finest = s.coarsest = frequency;
        s.slope_known = true;
        s.grows = holds<Self, mark::wind>;
        if (!frequency.above(0)) s.cells = {};
        s.depend_on(speed.value.lanes, frequency.value.lanes);
        return s;
    }
};

template <class P, int N>
struct wind_potential : simple_flow<wind_potential<P, N>, N> {
    static constexpr field_kind kind = wind_potential::simple_flow::kind.marked(mark::wind);
    per_axis<P, N> velocity;

    EDDY_API constexpr explicit wind_potential(const per_axis<P, N>& v)
        : wind_potential::simple_flow(sum_over<N>([&](int a) { return estimate_of(v[a]) * estimate_of(v[a]); }).root(),
                                      0),
          velocity(v) {
        this->depend_on(velocity);
    }

    template <class X>
    EDDY_INLINE constexpr auto at(const vec<X, N>& p) const {
        return drift_potential(velocity.for_point(p), offset_from(p, 0));
    }

    /// Its slopes are the same everywhere, so float serves at any origin.
    static constexpr abilities handles{.origin = true};

    template <class Real, int M, class Query>
    EDDY_INLINE constexpr auto sample(vec<Real, M> p, const Query& q) const {
        if (q.calm) return decltype(wind_potential::analytic::sample(p, q)){};
        if constexpr (Query::has(feature::origin)) p = p + make_vec<M>([&](int a) EDDY_LAMBDA { return q.origin[a]; });
        return wind_potential::analytic::sample(p, q);
    }
};

/// A vortex's potential across its centre line: a Gaussian, whose steepest slope is `speed`, at `radius`.
struct swirl {
    literal height;
    literal inverse;

    EDDY_API constexpr explicit swirl(const vortex_options& o)
        : height((enforce(o), repeatable(o.speed.value) * o.radius.value * exp(0.5))),
          inverse(1 / repeatable(o.radius.value)) {}

    /// `r` runs from the centre line to the point.
    template <class X, int N>
    EDDY_INLINE constexpr X across(const vec<X, N>& r) const {
        const vec<X, N> scaled = clamp(r * read<X>(inverse), -64, 64);
        return exp(dot(scaled, scaled) * -0.5) * read<X>(height);
    }
};

template <class W, int N>
struct vortex_potential : simple_flow<vortex_potential<W, N>, N> {
    swirl profile;
    stored_vec<W, N> centre;
    stored_vec<W, 3> axis;

    EDDY_API constexpr vortex_potential(const vec<W, N>& c, const vec<W, 3>& a, const vortex_options& o)
        : vortex_potential::simple_flow(abs(o.speed.value), 1 / repeatable((enforce(o), o.radius.value))), profile(o),
          centre(parameters(c, "a vortex's centre must be finite in float")),
          axis(direction(a, "the length of a vortex's axis must be above 0 and finite")) {
        this->depend_on(centre);
        this->depend_on(axis);
        this->depend_on(profile.height);
    }

    template <class X>
    EDDY_INLINE constexpr auto at(const vec<X, N>& p) const {
        const vec<X, N> r = offset_from(p, centre.for_point(p));
        if constexpr (N == 2) return profile.across(r);
        else return axis.for_point(p) * profile.across(cross(axis.for_point(p), r));
    }
};

template <class W>
struct ring_potential : simple_flow<ring_potential<W>, 3> {
    vortex_potential<W, 3> tube;
    literal radius;

    EDDY_API constexpr ring_potential(const vortex_potential<W, 3>& t, double r)
        : ring_potential::simple_flow(t.speed, t.frequency), tube(t), radius(r) {
        this->identity = t.identity;
        this->depend_on(radius);
    }

    template <class X>
    EDDY_INLINE constexpr vec<X, 3> at(const vec<X, 3>& p) const {
        const auto axis = tube.axis.for_point(p);
        const vec<X, 3> r = offset_from(p, tube.centre.for_point(p));
        const vec<X, 3> around = clamp(cross(axis, r) * (1 / read<X>(radius)), -0x1p20, 0x1p20);
        // Near the ring this is the distance from it. Unlike that distance, it is smooth on the axis.
        const X outward = (dot(around, around) - 1) * (read<X>(radius) * 0.5);
        return around * tube.profile.across(vec{outward, dot(r, axis)});
    }
};

} // namespace detail

/// The potential of a wind that is `velocity` everywhere, in 2D or 3D.
template <vector V>
EDDY_API constexpr auto uniform_wind(const V& velocity) {
    using namespace detail;
    return wind_potential(parameters(velocity, "a wind's velocity must be finite in float"));
}
template <std::size_t N>
EDDY_API constexpr auto uniform_wind(const detail::braced<N>& velocity) {
    return uniform_wind(detail::unbraced(velocity));
}

/// The potential of a 2D vortex. It turns from x towards y, and has all but died out at four radii.
template <detail::vector_of<2> V = vec<double, 2>>
EDDY_API constexpr auto vortex(const V& centre, const vortex_options& options = {}) {
    return detail::vortex_potential<detail::argument_t<V>, 2>(centre, {0, 0, 1}, options);
}

/// The potential of a 3D vortex around the line through `centre` along `axis`, by the right-hand rule.
template <detail::vector_of<3> V = vec<double, 3>, detail::vector_of<3> A = vec<double, 3>>
EDDY_API constexpr auto vortex(const V& centre, const A& axis, const vortex_options& options = {}) {
    return detail::vortex_potential<detail::argument_t<V, A>, 3>(centre, axis, options);
}

/// The potential of a smoke ring: a vortex whose centre line is a circle of `ring_radius` around `axis`.
/// The flow passes through the hole along `axis`. `tube.speed` is exact for a thin ring.
template <detail::vector_of<3> V = vec<double, 3>, detail::vector_of<3> A = vec<double, 3>, arithmetic R>
EDDY_API constexpr auto vortex_ring(const V& centre, const A& axis, R ring_radius, const vortex_options& tube = {}) {
    const double radius =
        detail::above_zero(static_cast<double>(ring_radius), "ring_radius must be above 0 and finite");
    return detail::ring_potential(vortex(centre, axis, tube), radius);
}

} // namespace eddy
