// The point's own coordinates, and fields that read only some of them.
#pragma once

#include "../../core/callable.hpp"
#include "../../core/sweep.hpp"

namespace eddy {
namespace detail {

template <int Axis>
struct coordinate : field_base<coordinate<Axis>> {
    static constexpr field_kind kind{.positional = true};

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        static_assert(Axis < N, "eddy: the point has too few dimensions for this coordinate");
        return variables(p, q)[Axis];
    }

    EDDY_API constexpr summary describe(space /*domain*/) const {
        summary s({.mean_known = false}, {.endless_axes = 1U << Axis});
        s.cells[Axis] = cells_without_lattice[Axis];
        return s;
    }
};

/// The axes that a `project` reads. A graph has a type of its own, whose `axes` are chosen at run time.
template <int... Axes>
struct fixed_axes {
    static constexpr int count = sizeof...(Axes);
    static constexpr int room = count; ///< The size of the point that the source is given.
    static constexpr array<int, count> axes{Axes...};

    template <int N>
    static constexpr bool fit = ((Axes < N) && ...);
};

template <int Room>
EDDY_INLINE constexpr bool are_in_order(const array<int, Room>& axes, int count = Room) {
    for (int i = 1; i < count; ++i)
        if (axes[i] <= axes[i - 1]) return false;
    return true;
}

template <field F, class Axes>
struct projected : adaptor<projected<F, Axes>, F>, Axes {
    using Axes::axes;
    using Axes::count;
    using Axes::room;
    static constexpr field_kind kind = F::kind.curled_only_if(false) | field_kind{.swept = true};
    static constexpr abilities handles = passes_on;
    F source;

    EDDY_API constexpr projected(const F& f, const Axes& read) : projected::adaptor(f), Axes(read), source(f) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        static_assert(Axes::template fit<N>, "eddy: the point has too few dimensions for the axes of this project");
        return spread_slopes<N, Query>(detail::sample(source, picked(p), inside<N>(q)));
    }

    /// The source is evaluated on the axes that it reads, and repeated along the others.
    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(slab<Lane, N> s, const Query& q, Sink sink) const {
        if constexpr (!are_in_order(axes)) {
            sweep_by_points(*this, s, q, sink);
        } else {
            slab<Lane, room> own{{}, {}, s.memory};
            for (int i = 0; i < count; ++i) {
                own.axis[i] = s.axis[axes[i]];
                own.count[i] = i == 0 ? s.packs_on(axes[0]) : s.count[axes[i]];
            }
            const auto* values = swept_at<Lane>(own, inside<N>(q));
            array<int, N> at{};
            for (int first = 0, size = s.size(); first < size; first += s.count[0]) {
                int row = 0;
                for (int i = count - 1; i > 0; --i) row = (row + at[axes[i]]) * own.count[i - 1];
                const auto get = [this, values = values + row, along = at[axes[0]]](int i) EDDY_LAMBDA {
                    if constexpr (axes[0] == 0) return this->template spread_slopes<N, Query>(values[i]);
                    else return spread_slopes<N, Query>(lane_at<Lane>(values, along));
                };
                sink(first, s.count[0], get);
                for (int a = 1; a < N && ++at[a] == s.count[a]; ++a) at[a] = 0;
            }
        }
    }

    EDDY_API constexpr summary describe(space domain) const {
        const int times = times_in(domain.dimensions, domain.times);
        const summary inner = source.describe(domain.resized(count, times));
        summary s = inner;
        s.slope = s.slope * sqrt(repeatable(count - times) / most(domain.spatial(), 1));
        s.stretch();
        s.slope_known = s.slope_known && are_in_order(axes, count);
        s.cells = s.blocks = {};
        s.tiled_axes = s.endless_axes = 0;
        for (int i = 0; i < count; ++i) {
            s.cells[axes[i]] = s.cells[axes[i]] < inner.cells[i] ? inner.cells[i] : s.cells[axes[i]];
            s.blocks[axes[i]] = inner.blocks[i];
            s.tiled_axes |= (inner.tiled_axes >> i & 1) << axes[i];
            s.endless_axes |= (inner.endless_axes >> i & 1) << axes[i];
            s.depend_on(axes[i]);
        }
        return s;
    }

private:
    template <class X, int N>
    EDDY_INLINE constexpr vec<X, room> picked(const vec<X, N>& v) const {
        return make_vec<room>([&](int i) EDDY_LAMBDA { return v[axes[i]]; });
    }

    /// How many of its last axes are time.
    EDDY_INLINE constexpr int times_in(int dimensions, int times) const {
        int kept = 0;
        while (kept < count && axes[count - 1 - kept] >= dimensions - times) ++kept;
        return times > 0 ? kept : 0;
    }

    template <int N, class Query>
    EDDY_INLINE constexpr Query inside(const Query& q) const {
        Query inner = q;
        inner.times = times_in(q.template domain<N>().dimensions, q.times);
        if constexpr (Query::has(feature::periods)) {
            EDDY_UNROLL
            for (int i = 0; i < 4; ++i) inner.period[i] = i < count ? q.period[axes[i]] : 0;
        }
        inner.template move_by<N>([&](const vec<repeatable, N>& v) EDDY_LAMBDA { return picked(v); });
        return inner;
    }

    template <int N, class Query, class Result>
    EDDY_INLINE constexpr auto spread_slopes(const Result& result) const {
        const bool in_order = are_in_order(axes, count);
        return pull_back<Query::slopes>(result, [&]<class Real>(const vec<Real, room>& slopes) EDDY_LAMBDA {
            return make_vec<N>([&](int a) EDDY_LAMBDA {
                Real sum = 0;
                EDDY_UNROLL
                for (int i = 0; i < count; ++i) sum = axes[i] != a ? sum : in_order ? slopes[i] : sum + slopes[i];
                return sum;
            });
        });
    }

    /// A single axis has nothing to share, so it goes point by point.
    template <class Lane, class Query>
    EDDY_INLINE auto* swept_at(slab<Lane, room>& own, const Query& q) const {
        if constexpr (room > 1) {
            return swept_values(source, own, q);
        } else {
            auto* values = own.memory.template take<sample_t<F, Lane, 1, Query>>(own.size());
            sweep_by_points(source, own, q, storing(values));
            return values;
        }
    }

    template <class Lane, class Result>
    EDDY_INLINE static Result lane_at(const Result* values, int index) {
        return per_number([&](const auto& x) EDDY_LAMBDA { return one_lane<Lane>(x, index % Lane::width); },
                          values[index / Lane::width]);
    }
};

} // namespace detail

/// The point's coordinates, as fields.
namespace coord {
inline constexpr detail::coordinate<0> x{};
inline constexpr detail::coordinate<1> y{};
inline constexpr detail::coordinate<2> z{};
inline constexpr detail::coordinate<3> w{};
} // namespace coord

/// `field(p[Axes]...)`. So `project<0, 2>(height)` is a 2D height map in a 3D world whose y is up. A grid computes
/// it once for each column.
template <int... Axes, field_like F>
EDDY_API constexpr auto project(const F& f) {
    static_assert(sizeof...(Axes) >= 1 && sizeof...(Axes) <= 4 && ((Axes >= 0 && Axes < 4) && ...),
                  "eddy: project takes 1 to 4 axes, each from 0 to 3, as in project<0, 2>(field)");
    return detail::projected<field_t<F>, detail::fixed_axes<Axes...>>(as_field(f), {});
}

} // namespace eddy
