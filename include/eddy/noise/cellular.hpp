// Cellular noise, after Worley, "A Cellular Texture Basis Function" (1996).
#pragma once

#include "cellular_search.hpp"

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
    literal amount;

    template <arithmetic A>
    EDDY_API constexpr jitter_amount(A a) : amount(a) {
        require(is_finite(amount.wide) && amount.wide >= 0 && amount.wide <= 1, "jitter must be from 0 to 1",
                amount.wide);
    }
    EDDY_API constexpr operator double() const { return amount.wide; }
};

template <class F>
EDDY_INLINE constexpr auto with_metric(metric m, const F& f) {
    if (m == metric::manhattan) return f(std::integral_constant<metric, metric::manhattan>{});
    if (m == metric::chebyshev) return f(std::integral_constant<metric, metric::chebyshev>{});
    return f(std::integral_constant<metric, metric::euclidean>{});
}

} // namespace detail

/// `cellular{.seed, .jitter, .metric, .result}`: distances to points that are scattered one to a unit cell,
/// in 2 to 4 dimensions. `jitter` runs from 0, a regular grid, to 1, anywhere in the cell. `bounds` gives the
/// range. It visits 3^N cells, so it costs about three times as much as Perlin noise.
struct cellular {
    eddy::seed seed = 0;
    detail::jitter_amount jitter = 1;
    eddy::metric metric = eddy::metric::euclidean;
    cellular_result result = cellular_result::nearest;

    static constexpr const char* name = "cellular";
    static constexpr unsigned family = 4;
    static constexpr detail::field_kind kind{.cored = true};

    template <class... A>
    EDDY_FLAT constexpr auto operator()(const A&... point) const {
        return detail::call(*this, point...);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        return detail::sample_core(*this, p, q);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto noise(const detail::site<detail::lane_t<Real>, N, Query>& at,
                                     const vec<Real, N>& p) const {
        using namespace detail;
        using Out = output_t<Real, N, Query>;
        const auto points = points_around(at, primal_of(p));
        const int wanted = result == cellular_result::second || result == cellular_result::difference ? 1 : 0;
        if (result == cellular_result::value) {
            const auto hash = at.hash_of(points.cell + points.offsets_of(search<true>(points, 0).name[0]));
            return Out(to_real<precision_t<Real>>(hash * at.finish[0]) * 0x1p-31);
        }
        const auto found = search<is_dual<Out>>(points, wanted);
        const auto distance = [&](int rank) EDDY_LAMBDA {
            return with_metric(metric, [&](auto m) EDDY_LAMBDA {
                using ruler = measure<decltype(m)::value>;
                if constexpr (is_dual<Out>) {
                    // Only the winners are measured again, with slopes.
                    const auto offsets = points.offsets_of(ranked(found.name, rank));
                    const auto middle = 0.5 - (variables(p, Query{}) - points.cell);
                    return ruler::distance(
                        ruler::of(middle + offsets + points.shift(at.hash_of(points.cell + offsets))));
                } else {
                    return ruler::distance(ranked(found.measured, rank));
                }
            });
        };
        Out r = distance(wanted);
        if (result == cellular_result::difference) r = r - distance(0);
        return r;
    }

    /// The nearest feature point.
    template <class Lane, int N, class Query>
    EDDY_INLINE constexpr vec<Lane, N> centre(const detail::site<Lane, N, Query>& at, const vec<Lane, N>& p) const {
        const auto points = points_around(at, p);
        const auto cell = points.cell + points.offsets_of(search<true>(points, 0).name[0]);
        return cell + (points.shift(at.hash_of(cell)) + 0.5);
    }

    EDDY_API constexpr detail::summary describe(detail::space domain) const {
        using namespace detail;
        const int dimensions = domain.dimensions;
        summary s{.low = -1, .high = 1, .spread = 0.577, .finest = 1, .coarsest = 1};
        if (result == cellular_result::value) return s;
        const auto length = [&](const figure& first, const figure& others) {
            return with_metric(metric, [&](auto m) {
                using ruler = measure<decltype(m)::value>;
                return ruler::distance(ruler::of(make_vec<4>([&](int a) {
                    return a == 0 ? first : a < dimensions ? others : 0;
                })));
            });
        };
        // The worst points are a cell's corner, and for the second distance its middle too.
        const figure half = figure(jitter.amount.wide) * 0.5;
        const figure corner = length(half + 0.5, half + 0.5);
        s.span(0, result == cellular_result::nearest ? corner : most(corner, length(half + 1, half))).loosen().low = 0;
        // Measured at full jitter, in 2D, 3D and 4D. With none they differ by up to an eighth.
        constexpr double means[3][3][2] = {{{0.429, 0.699}, {0.519, 0.717}, {0.589, 0.749}},
                                           {{0.540, 0.877}, {0.763, 1.051}, {0.974, 1.238}},
                                           {{0.381, 0.621}, {0.420, 0.579}, {0.441, 0.558}}};
        const auto& mean = means[metric == eddy::metric::manhattan   ? 1
                                 : metric == eddy::metric::chebyshev ? 2
                                                                     : 0][dimensions < 3   ? 0
                                                                          : dimensions < 4 ? 1
                                                                                           : 2];
        s.mean = figure(mean[result == cellular_result::nearest ? 0 : 1]) -
                 (result == cellular_result::difference ? mean[0] : 0);
        s.spread = s.mean * 1.1;
        // A distance's gradient is a unit vector, except in Manhattan's metric, where each component is 1.
        s.slope = sqrt(figure(result == cellular_result::difference ? 2.5 : 1) /
                       (metric == eddy::metric::manhattan ? 1 : dimensions));
        return s;
    }

private:
    template <class Lane, int N, class Query>
    EDDY_INLINE constexpr detail::feature_points<Lane, N, Query> points_around(const detail::site<Lane, N, Query>& at,
                                                                               const vec<Lane, N>& p) const {
        static_assert(N >= 2, "eddy: cellular noise needs 2 to 4 dimensions");
        const auto cell = floor(p);
        return {at, cell, 0.5 - (p - cell), detail::read<Lane>(jitter.amount)};
    }

    template <bool Names, class Lane, int N, class Query>
    EDDY_INLINE constexpr auto search(const detail::feature_points<Lane, N, Query>& points, int wanted) const {
        return detail::with_metric(metric, [&](auto m) EDDY_LAMBDA {
            return detail::cellular_search<decltype(m)::value, Names, Lane, N, Query>::run(points, wanted);
        });
    }
};

namespace detail {

struct cell_centres : field_base<cell_centres> {
    static constexpr const char* name = "cell_centre";
    static constexpr unsigned family = cellular::family;
    static constexpr field_kind kind{.cored = true};
    cellular cells;
    eddy::seed seed;

    EDDY_API constexpr explicit cell_centres(const cellular& c) : cells(c), seed(c.seed) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        return sample_core(*this, p, q);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto noise(const site<lane_t<Real>, N, Query>& at, const vec<Real, N>& p) const {
        return vec<output_t<Real, N, Query>, N>(cells.centre(at, primal_of(p)));
    }

    EDDY_API constexpr summary describe(detail::space /*domain*/) const {
        return {.finest = 1, .coarsest = 1, .untileable = "tile: cell_centre is a position, which does not repeat"};
    }
};

} // namespace detail

/// The position of the nearest feature point of `cells`, as a vector field in the cells' own units.
EDDY_API constexpr auto cell_centre(const cellular& cells) { return detail::cell_centres(cells); }

} // namespace eddy
