// Cellular noise, after Worley, "A Cellular Texture Basis Function" (1996).
#pragma once

#include "cellular_formula.hpp"

namespace eddy {
namespace detail {

/// A number from 0 to 1, or if `Smoothness` from 0.001 to 1.
template <bool Smoothness>
struct cellular_amount {
    double amount;

    template <arithmetic A>
    EDDY_API constexpr cellular_amount(A a) : amount(static_cast<double>(a)) {
        demand(is_finite(amount) && amount >= (Smoothness ? 0.001 : 0) && amount <= 1,
               Smoothness ? "smoothness must be from 0.001 to 1" : "jitter must be from 0 to 1", amount);
    }
    template <int N>
    EDDY_API EDDY_PLAIN constexpr cellular_amount(one_over<N> /*fraction*/) : amount(1.0 / N) {}
    EDDY_API constexpr operator double() const { return amount; }
};

/// The results that need only the nearest two points. A tape has quick kernels for these, and small ones for the rest.
struct near_formula : cellular_formula {
    using expands_as = cellular_formula;
    static constexpr usage use = usage::hot;

    template <bool Slopes, int Code, class Site, class Real, int N>
    EDDY_INLINE constexpr auto walk(const Site& at, const vec<Real, N>& p) const {
        // Slopes in double are too rare for code of their own.
        if constexpr (Slopes && sizeof(precision_t<Real>) == 8) return shared_walk<true>(at, p);
        else return walk_for<Slopes, Code, false>(at, p);
    }
};

/// The results that look at every point within some reach.
struct scan_formula : cellular_formula {
    using expands_as = cellular_formula;
    static constexpr bool sweeps = false;

    template <bool Slopes, int Code, class Site, class Real, int N>
    EDDY_INLINE constexpr auto walk(const Site& at, const vec<Real, N>& p) const {
        if constexpr (!Slopes && Code == code::compact) return walk_for<false, Code, true>(at, p);
        else return shared_walk<Slopes>(at, p);
    }
};

/// The nearest feature point.
struct centre_formula : cellular_formula {
    static constexpr const char* name = "cell_centre";
    static constexpr usage use = usage::rare;
    static constexpr bool gives_position = true;
    static constexpr bool sweeps = false;

    template <bool Slopes, int Code, class Site, class Real, int N>
    EDDY_INLINE constexpr auto walk(const Site& at, const vec<Real, N>& p) const {
        return [this, &at, p](const word_t<Real>& finish) EDDY_LAMBDA {
            const auto points = points_around(at, finish, primal_of(p), lane_t<Real>(jitter));
            const auto cell = points.cell + points.offsets_of(named_search<Code>(points).name()[0]);
            return vec<output_t<Real, N, query<Slopes>>, N>(cell + (points.shift(at.hash_of(cell)) + 0.5));
        };
    }

    EDDY_API constexpr summary describe(space /*domain*/) const {
        summary s({}, {.untileable = "tile: cell_centre is a position, which does not repeat"});
        return s.depend_on(jitter, static_cast<int>(metric)).doubt();
    }

    EDDY_API static constexpr limits limits_in(const range* box, int dimensions, bool /*wide*/) {
        range all = box[0];
        for (int a = 1; a < dimensions; ++a) all = ranges::hull(all, box[a]);
        return only_within(ranges::widened(all, magnitude(all) * 0x1p-22 + (dimensions + 1)));
    }
};

/// Its value is a position, so it can't leave whole cells of a far origin to the hash.
struct cell_centres : basic_core<centre_formula> {
    static constexpr abilities handles{.outlined = true};
};

} // namespace detail

/// `cellular{.seed, .jitter, .metric, .result, .smoothness}`: distances to points that are scattered one to a unit
/// cell, in 2 to 4 dimensions. `jitter` runs from 0, a regular grid, to 1, anywhere in the cell. `bounds` gives the
/// range. It visits 3^N cells, so a scattered point costs about three times as much as Perlin noise.
struct cellular {
    eddy::seed seed = 0;
    detail::cellular_amount<false> jitter = 1;
    eddy::metric metric = eddy::metric::euclidean;
    cellular_result result = cellular_result::nearest;
    detail::cellular_amount<true> smoothness = detail::one_over<4>{}; ///< About how wide `smooth` rounds a crease.

    using as_core = detail::basic_core<detail::cellular_formula>;
    static constexpr detail::field_kind kind = as_core::kind;
    static constexpr detail::abilities handles = as_core::handles;

    template <class... A>
    EDDY_FLAT constexpr auto operator()(const A&... point) const {
        return detail::point_call(*this, point...);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        using namespace detail;
        if constexpr (!tracing<isa_t<Real>>) return as_core{seed, formula()}.sample(p, q);
        else if (formula().scans()) return basic_core<scan_formula>{seed, {formula()}}.sample(p, q);
        else return basic_core<near_formula>{seed, {formula()}}.sample(p, q);
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(const detail::slab<Lane, N>& s, const Query& q, Sink sink) const {
        as_core{seed, formula()}.sweep(s, q, sink);
    }

    EDDY_API constexpr detail::summary describe(detail::space domain) const {
        return as_core{seed, formula()}.describe(domain);
    }

    EDDY_INLINE constexpr detail::cellular_formula formula() const {
        detail::demand(result != cellular_result::edge || metric == eddy::metric::euclidean,
                       "cellular_result::edge needs metric::euclidean. With another metric, use difference");
        return {{}, jitter.amount, metric, result, smoothness.amount};
    }
};

/// The position of the nearest feature point of `cells`, as a vector field in the cells' own units.
EDDY_API constexpr auto cell_centre(const cellular& cells) {
    return detail::cell_centres{{cells.seed, {{{}, cells.jitter, cells.metric, cellular_result::nearest, 1}}}};
}

} // namespace eddy
