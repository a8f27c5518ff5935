// Cellular noise, after Worley, "A Cellular Texture Basis Function" (1996).
#pragma once

#include "cellular_search.hpp"
#include "core.hpp"

namespace eddy {

/// What cellular noise returns.
enum class cellular_result {
    nearest,    ///< The distance to the nearest feature point, in cells.
    second,     ///< The distance to the second nearest.
    difference, ///< second - nearest, which is 0 on the borders between cells.
    value,      ///< A random number in [-1, 1] that belongs to the nearest point. Its slope is 0.
};

namespace detail {

struct jitter_amount {
    double amount;

    template <arithmetic A>
    EDDY_API constexpr jitter_amount(A a) : amount(static_cast<double>(a)) {
        demand(is_finite(amount) && amount >= 0 && amount <= 1, "jitter must be from 0 to 1", amount);
    }
    EDDY_API constexpr operator double() const { return amount; }
};

struct cellular_formula : cubic_formula {
    double jitter;
    eddy::metric metric;
    cellular_result result;

    static constexpr const char* name = "cellular";
    static constexpr unsigned family = 4;
    static constexpr bool light = false;

    template <bool Slopes, bool Compact, class Site, class Real, int N>
    EDDY_INLINE constexpr auto walk(const Site& at, const vec<Real, N>& p) const {
        return [this, at, p](const word_t<Real>& finish)
                   EDDY_LAMBDA { return value_at<Slopes, Compact>(points_around(at, finish, primal_of(p)), p); };
    }

    EDDY_API constexpr summary describe(space domain) const {
        const int dimensions = domain.dimensions;
        summary s{.low = -1, .high = 1, .spread = 0.577};
        s.depend_on(jitter, static_cast<int>(metric), static_cast<int>(result));
        if (result == cellular_result::value) {
            s.blocks = one_cell_a_unit;
            return s;
        }
        const auto length = [&](const repeatable& first, const repeatable& others) {
            const ruler<eddy::metric> measure{metric};
            return measure.distance(measure.of(make_vec<4>([&](int a) {
                return a == 0 ? first : a < dimensions ? others : 0;
            })));
        };
        // The worst points are a cell's corner, and for the second distance its middle too.
        const repeatable half = repeatable(jitter) * 0.5;
        const repeatable corner = length(half + 0.5, half + 0.5);
        s.span(0, result == cellular_result::nearest ? corner : most(corner, length(half + 1, half))).loosen().low = 0;
        // Measured at full jitter, in 2D, 3D and 4D. With none they differ by up to an eighth.
        constexpr double means[3][3][2] = {{{0.429, 0.699}, {0.519, 0.717}, {0.589, 0.749}},
                                           {{0.540, 0.877}, {0.763, 1.051}, {0.974, 1.238}},
                                           {{0.381, 0.621}, {0.420, 0.579}, {0.441, 0.558}}};
        const int row = metric == eddy::metric::manhattan ? 1 : metric == eddy::metric::chebyshev ? 2 : 0;
        const auto& mean = means[row][dimensions < 3 ? 0 : dimensions < 4 ? 1 : 2];
        s.mean = repeatable(mean[result == cellular_result::nearest ? 0 : 1]) -
                 (result == cellular_result::difference ? mean[0] : 0);
        s.mean_known = jitter == 1;
        s.spread = s.mean * 1.1;
        // A distance's gradient is a unit vector, except in Manhattan's metric, where each component is 1.
        s.slope = sqrt(repeatable(result == cellular_result::difference ? 2.5 : 1) /
                       (metric == eddy::metric::manhattan ? 1 : dimensions));
        s.slope_known = result != cellular_result::difference;
        return s;
    }

protected:
    template <class Site, class Lane, int N>
    EDDY_INLINE constexpr feature_points<Lane, N, Site> points_around(const Site& at, const word_t<Lane>& finish,
                                                                      const vec<Lane, N>& p) const {
        static_assert(N >= 2, "eddy: cellular noise needs 2 to 4 dimensions");
        const auto cell = floor(p);
        return {at, finish, cell, 0.5 - (p - cell), jitter};
    }

    /// The search has a copy for each metric. A compact one has one that serves for all.
    template <bool Names, bool Compact, class Lane, int N, class Site>
    EDDY_INLINE constexpr nearest_two<Lane> search(const feature_points<Lane, N, Site>& points, int wanted) const {
        const auto with = [&]<class Ruler>(const Ruler& measure) EDDY_LAMBDA {
            return cellular_search<Ruler, Names, Lane, N, Site>::run(measure, points, wanted);
        };
        if constexpr (Compact) {
            return with(ruler<eddy::metric>{metric});
        } else {
            if (metric == eddy::metric::manhattan) return with(fixed_ruler<eddy::metric::manhattan>{});
            if (metric == eddy::metric::chebyshev) return with(fixed_ruler<eddy::metric::chebyshev>{});
            return with(fixed_ruler<eddy::metric::euclidean>{});
        }
    }

private:
    template <bool Slopes, bool Compact, class Lane, int N, class Site, class Real>
    EDDY_INLINE constexpr auto value_at(const feature_points<Lane, N, Site>& points, const vec<Real, N>& p) const {
        using Out = output_t<Real, N, query<Slopes>>;
        const int wanted = result == cellular_result::second || result == cellular_result::difference ? 1 : 0;
        const auto found = [&]() EDDY_LAMBDA {
            if constexpr (is_dual<Out>) {
                return search<true, Compact>(points, wanted);
            } else if constexpr (!Compact) {
                if (result == cellular_result::value) return search<true, false>(points, wanted);
                return search<false, false>(points, wanted);
            } else {
                // The usual case is worth a copy of its own, where the lanes are many.
                if constexpr (Lane::width > 4) {
                    using usual = cellular_search<fixed_ruler<eddy::metric::euclidean>, false, Lane, N, Site>;
                    if (result != cellular_result::value && metric == eddy::metric::euclidean)
                        return usual::run({}, points, wanted);
                }
                return search<true, true>(points, wanted);
            }
        }();
        if (result == cellular_result::value) {
            const auto hash = points.at.hash_of(points.cell + points.offsets_of(found.name()[0]));
            return Out(to_real<precision_t<Real>>(hash * points.finish) * 0x1p-31);
        }
        const ruler<eddy::metric> measure{metric};
        Out r = 0;
        for (int rank = wanted; rank >= (result == cellular_result::second ? 1 : 0); --rank) {
            Out measured = ranked(found.measured(), rank);
            if constexpr (is_dual<Out>) {
                // Only the winners are measured again, with slopes.
                const auto offsets = points.offsets_of(ranked(found.name(), rank));
                const auto middle = 0.5 - (variables(p, query<Slopes>{}) - points.cell);
                measured = measure.of(middle + offsets + points.shift(points.at.hash_of(points.cell + offsets)));
            }
            const Out distance = measure.distance(measured);
            r = rank == wanted ? distance : r - distance;
        }
        return r;
    }
};

/// The nearest feature point.
struct centre_formula : cellular_formula {
    static constexpr const char* name = "cell_centre";
    static constexpr bool gives_position = true;

    template <bool Slopes, bool Compact, class Site, class Real, int N>
    EDDY_INLINE constexpr auto walk(const Site& at, const vec<Real, N>& p) const {
        return [this, at, p](const word_t<Real>& finish) EDDY_LAMBDA {
            const auto points = points_around(at, finish, primal_of(p));
            const auto cell = points.cell + points.offsets_of(search<true, Compact>(points, 0).name()[0]);
            return vec<output_t<Real, N, query<Slopes>>, N>(cell + (points.shift(at.hash_of(cell)) + 0.5));
        };
    }

    EDDY_API constexpr summary describe(space /*domain*/) const {
        summary s{.untileable = "tile: cell_centre is a position, which does not repeat"};
        return s.depend_on(jitter, static_cast<int>(metric)).doubt();
    }
};

/// Its value is a position, so it can't leave whole cells of a far origin to the hash.
struct cell_centres : basic_core<centre_formula> {
    static constexpr abilities handles{.outlined = true};
};

} // namespace detail

/// `cellular{.seed, .jitter, .metric, .result}`: distances to points that are scattered one to a unit cell,
/// in 2 to 4 dimensions. `jitter` runs from 0, a regular grid, to 1, anywhere in the cell. `bounds` gives the
/// range. It visits 3^N cells, so it costs about three times as much as Perlin noise.
struct cellular {
    eddy::seed seed = 0;
    detail::jitter_amount jitter = 1;
    eddy::metric metric = eddy::metric::euclidean;
    cellular_result result = cellular_result::nearest;

    using as_core = detail::basic_core<detail::cellular_formula>;
    static constexpr detail::field_kind kind = as_core::kind;
    static constexpr detail::abilities handles = as_core::handles;

    template <class... A>
    EDDY_FLAT constexpr auto operator()(const A&... point) const {
        return detail::call(*this, point...);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        return as_core{seed, formula()}.sample(p, q);
    }

    EDDY_API constexpr detail::summary describe(detail::space domain) const {
        return as_core{seed, formula()}.describe(domain);
    }

    EDDY_INLINE constexpr detail::cellular_formula formula() const { return {{}, jitter.amount, metric, result}; }
};

/// The position of the nearest feature point of `cells`, as a vector field in the cells' own units.
EDDY_API constexpr auto cell_centre(const cellular& cells) {
    return detail::cell_centres{{cells.seed, {cells.formula()}}};
}

} // namespace eddy
