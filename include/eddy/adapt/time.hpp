// Fields at a moment in time. Both adaptors are cheap enough to make every frame.
#pragma once

#include "domain.hpp"

namespace eddy {
namespace detail {

template <field F, class Time>
struct evolved : adaptor<evolved<F, Time>, F> {
    static constexpr abilities handles = passes_on;
    F source;
    Time time;
    array<bool, 4> late{}; ///< Whether the time is a large offset, for each axis that it may be.

    EDDY_API constexpr evolved(const F& f, const Time& t) : evolved::adaptor(f), source(f), time(t) {
        if constexpr (std::same_as<Time, literal>) {
            const split_offset<literal, 4> parts({{t, t, t, t}}, 1, cells_of(f, 4));
            for (int a = 0; a < 4; ++a) late[a] = parts.passed_on[a] != 0;
        }
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        static_assert(N < 4, "eddy: evolve adds a dimension, and there is no fifth");
        constexpr int more = N < 4 ? N + 1 : N;
        const lane_t<Real> now = [&]() EDDY_LAMBDA {
            if constexpr (Query::has(feature::measuring)) {
                if (q.measuring) return scattered_time(p) + (q.offsets_count ? read<Real>(time) : 0);
            }
            return coordinate<Real>(more - 1);
        }();
        const auto at = make_vec<more>([&](int a) EDDY_LAMBDA { return a < N ? p[a] : Real(now); });
        return in_space<N, Query>(detail::sample(source, at, in_time<Real>(more - 1, q)));
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(const slab<Lane, N>& s, const Query& q, Sink sink) const {
        const Lane now = coordinate<Lane>(N);
        slab<Lane, N + 1> more{{}, {}, s.memory};
        for (int a = 0; a <= N; ++a) {
            more.axis[a] = a < N ? s.axis[a] : &now;
            more.count[a] = a < N ? s.count[a] : 1;
        }
        detail::sweep(source, more, in_time<Lane>(N, q),
                      passing([](const auto& result) EDDY_LAMBDA { return in_space<N, Query>(result); }, sink));
    }

    EDDY_API constexpr summary describe(space domain) const {
        summary s = source.describe(domain.resized(domain.dimensions + 1, domain.times + 1));
        s.tiled_axes &= (1U << domain.dimensions) - 1;
        s.endless_axes &= (1U << domain.dimensions) - 1;
        for (int a = domain.dimensions; a < 4; ++a) s.zoom_axis(a, 0);
        s.offsets = hashed(s.offsets, name_of(time));
        return s;
    }

private:
    template <class Real>
    EDDY_INLINE constexpr lane_t<Real> coordinate(int axis) const {
        return late[axis] && is_narrow<Real>() ? 0 : read<Real>(time);
    }

    template <class Real, class Query>
    EDDY_INLINE constexpr auto in_time([[maybe_unused]] int axis, const Query& q) const {
        constexpr bool may_be_late = std::same_as<Time, literal> && may_be_narrow<Real>;
        auto inner = q.template with<(may_be_late ? feature::origin : 0)>();
        ++inner.times;
        if constexpr (may_be_late) {
            const bool passed_on = late[axis] && is_narrow<Real>();
            inner.origin[axis] = passed_on ? time.wide : 0;
            inner.displaced = inner.displaced || passed_on;
        }
        return inner;
    }

    /// Drops the slope along time.
    template <int N, class Query, class Result>
    EDDY_INLINE static constexpr auto in_space(const Result& result) {
        return pull_back<Query::slopes>(result, [](const auto& slopes) EDDY_LAMBDA {
            return make_vec<N>([&](int a) EDDY_LAMBDA { return slopes[a]; });
        });
    }
};

/// The product is taken in the point's precision, so a shader with time as an argument has the same bits.
template <class P, int Size, class Time>
struct drifting : identity_map {
    per_axis<P, Size> offset; ///< The velocity.
    split_offset<P, Size> parts;
    Time time;

    template <class X>
    EDDY_INLINE constexpr X axis(int a, const X& x) const {
        return x - read<X>(parts.added[a]) * read<X>(time);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto inside(const Query& q) const {
        offset.template fits<N>();
        if constexpr (std::same_as<Time, literal>) return parts.template inside<Real, N>(q);
        else return q;
    }

    template <class Inside>
    EDDY_API constexpr summary describe(const Inside& describe_inside, space domain) const {
        summary s = describe_inside(domain);
        for (int a = 0; a < offset.count; ++a) s.offsets = hashed(s.offsets, name_of(offset[a]));
        return s;
    }

    static constexpr bool places = true;

    template <class Real, int N>
    EDDY_INLINE constexpr vec<Real, N> measured_at(const vec<Real, N>& p, bool offsets_count) const {
        return offsets_count ? p - offset.for_point(p) * scattered_time(p) : p;
    }
};

} // namespace detail

/// `field(p, t)`: a slice of the field in one more dimension, so it churns in place as t moves. About one
/// unit of t replaces the pattern. It costs what the extra dimension costs.
template <field_like F, numeric T>
EDDY_API constexpr auto evolve(const F& source, const T& t) {
    using namespace detail;
    static_assert(!field_t<F>::kind.surely_curled(),
                  "eddy: evolve of a curl would not be divergence-free. Write curl(evolve(potential, t))");
    const auto f = as_field(source);
    demand(!kind_of(f).curled, "evolve of a curl would not be divergence-free. Write curl(evolve(potential, t))");
    return evolved<field_t<F>, parameter_t<T>>(f, parameter(t, "time must be finite in float"));
}

/// `field(p - velocity * t)`: the pattern drifts with `velocity`, a vector or one number for every axis.
template <field_like F, detail::number_or_vector V, numeric T>
EDDY_API constexpr auto scroll(const F& source, const V& velocity, const T& t) {
    using namespace detail;
    const auto f = as_field(source);
    const auto time = parameter(t, "time must be finite in float");
    const auto drift = parameters(velocity, "velocity must be finite in float");
    double elapsed = 0;
    if constexpr (arithmetic<T> && arithmetic<element_t<V>>) {
        parameters(apply<op::multiply>(velocity, precise(t)), "velocity times time must be finite in float");
        elapsed = time.wide;
    }
    return seen_through(f, drifting<parameter_t<element_t<V>>, size_of<V>, parameter_t<T>>{
                               {}, drift, {drift, -elapsed, cells_of(f, 4)}, time});
}
template <field_like F, std::size_t N, numeric T>
EDDY_API constexpr auto scroll(const F& f, const detail::braced<N>& velocity, const T& t) {
    return scroll(f, detail::unbraced(velocity), t);
}

} // namespace eddy
