// Fields at a moment in time. Both adaptors are cheap enough to make every frame.
#pragma once

#include "domain.hpp"

namespace eddy {
namespace detail {

inline constexpr const char* evolved_curl_rule =
    "evolve of a curl would not be divergence-free. Write curl(evolve(potential, t))";

template <field F, class Time>
struct evolved : adaptor<evolved<F, Time>, F> {
    static constexpr abilities handles = passes_on;
    F source;
    Time time;
    array<split_time<Time>, 3> parts; ///< For a point of 1 to 3 dimensions.

    template <numeric T>
    EDDY_API constexpr evolved(const F& f, const T& t, const array<double, 4>& cells)
        : evolved::adaptor(f), source(f), time(parameter(t, "time must be finite in float")),
          parts{{{t, cells[1]}, {t, cells[2]}, {t, cells[3]}}} {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        static_assert(N < 4 || Query::has(feature::padded), "eddy: evolve adds a dimension, and there is no fifth");
        const int axis = N < 4 ? N : q.axes;
        const lane_t<Real> now = [&]() EDDY_LAMBDA {
            if constexpr (Query::has(feature::measuring)) {
                if (q.measuring) return scattered_time(p) + (q.offsets_count ? read<Real>(time) : 0);
            }
            return coordinate<Real>(axis);
        }();
        const auto at = make_vec<(N < 4 ? N + 1 : N)>([&](int a) EDDY_LAMBDA { return a != axis ? p[a] : Real(now); });
        return in_space<N, Query>(detail::sample(source, at, in_time<Real>(axis, q)));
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
        return read<Real>(is_narrow<Real>() ? parts[axis - 1].rest : time);
    }

    template <class Real, class Query>
    EDDY_INLINE constexpr auto in_time([[maybe_unused]] int axis, const Query& q) const {
        constexpr bool may_be_late = std::same_as<Time, literal> && may_be_narrow<Real>;
        auto inner = q.template with<(may_be_late ? feature::origin : 0)>();
        ++inner.times;
        if constexpr (may_be_late) {
            inner.origin[axis] = is_narrow<Real>() ? parts[axis - 1].passed_on : 0;
            inner.displaced = inner.displaced || inner.origin[axis] != 0;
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
struct drifting : offset_map<P, Size> {
    using offset_map<P, Size>::offset; ///< The velocity.
    Time time;
    split_time<Time> parts;

    template <class X>
    EDDY_INLINE constexpr X axis(int a, const X& x) const {
        return x - read<X>(offset[a]) * read<X>(is_narrow<X>() ? parts.rest : time);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto inside(const Query& q) const {
        offset.template fits<N>();
        if constexpr (std::same_as<Time, literal> && std::same_as<P, literal>) {
            return displaced_by<Real, N>(q, parts.passed_on != 0, [&](int a) EDDY_LAMBDA {
                return repeatable(offset[a].wide) * -parts.passed_on;
            });
        } else {
            return q;
        }
    }

    template <class Real, int N>
    EDDY_INLINE constexpr vec<Real, N> measured_at(const vec<Real, N>& p, bool offsets_count) const {
        return offsets_count ? p - offset.for_point(p) * scattered_time(p) : p;
    }
};

template <field F, class P, int Size, numeric T>
EDDY_API constexpr auto scrolled(const F& f, const per_axis<P, Size>& drift, const T& t) {
    const auto time = parameter(t, "time must be finite in float");
    repeatable passing = 0; // The cells that go by in a unit of time.
    if constexpr (known_number<T> && std::same_as<P, literal>) {
        const array<double, 4> cells = cells_of(f);
        for (int a = 0; a < drift.axes(); ++a) {
            parameter((repeatable(drift[a].wide) * time.wide).lanes, "velocity times time must be finite in float");
            passing = most(passing, abs(repeatable(drift[a].wide)) * cells[a]);
        }
    }
    return seen_through(f, drifting<P, Size, parameter_t<T>>{{{}, drift}, time, {t, passing}});
}

} // namespace detail

/// `field(p, t)`: a slice of the field in one more dimension, so it churns in place as t moves. About one
/// unit of t replaces the pattern. It costs what the extra dimension costs.
template <field_like F, numeric T>
EDDY_API constexpr auto evolve(const F& source, const T& t) {
    using namespace detail;
    static_assert(!field_t<F>::kind.surely_curled(),
                  "eddy: evolve of a curl would not be divergence-free. Write curl(evolve(potential, t))");
    const auto f = as_field(source);
    vet(!kind_of(f).curled, evolved_curl_rule).of_meaning_only();
    return evolved<field_t<F>, parameter_t<T>>(f, t, cells_of(f));
}

/// `field(p - velocity * t)`: the pattern drifts with `velocity`, a vector or one number for every axis.
template <field_like F, detail::axis_numbers V, numeric T>
EDDY_API constexpr auto scroll(const F& source, const V& velocity, const T& t) {
    return detail::scrolled(as_field(source), detail::parameters(velocity, "velocity must be finite in float"), t);
}
template <field_like F, std::size_t N, numeric T>
EDDY_API constexpr auto scroll(const F& f, const detail::braced<N>& velocity, const T& t) {
    return scroll(f, detail::unbraced(velocity), t);
}

} // namespace eddy
