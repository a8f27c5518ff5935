// What cellular noise makes of the feature points around a point.
#pragma once

#include "cellular_lanes.hpp"
#include "cellular_sweep.hpp"
#include "core.hpp"

namespace eddy {

/// What cellular noise returns.
enum class cellular_result {
    nearest,    ///< The distance to the nearest feature point, in cells.
    second,     ///< The distance to the second nearest.
    difference, ///< second - nearest, which is 0 on the borders between cells.
    value,      ///< A random number in [-1, 1] that belongs to the nearest point. Its slope is 0.
    edge,       ///< The distance to the nearest border. It needs the Euclidean metric.
    third,      ///< The distance to the third nearest point.
    smooth,     ///< The distance to the nearest, with its creases rounded off.
};

namespace detail {

struct cellular_formula : cubic_formula {
    double jitter;
    eddy::metric metric;
    cellular_result result;
    double smoothness;

    static constexpr const char* name = "cellular";
    static constexpr unsigned family = 4;
    static constexpr bool light = false;
    static constexpr usage use = usage::values;
    static constexpr bool sweeps = true;
    static constexpr bool sweeps_slopes = false;

    template <bool Slopes, int Code, class Site, class Real, int N>
    EDDY_INLINE constexpr auto walk(const Site& at, const vec<Real, N>& p) const {
        return walk_for<Slopes, Code, true>(at, p);
    }

    /// Whether the result depends on more than the nearest two points.
    EDDY_INLINE constexpr bool scans() const { return result >= cellular_result::edge; }

    EDDY_INLINE constexpr bool can_sweep() const {
        return metric == eddy::metric::euclidean && result <= cellular_result::difference;
    }

    template <bool Slopes, int Code, class Site, class Lane, int N, class Sink>
    EDDY_INLINE void sweep(const Site& at, u32 finish, slab<Lane, N> s, Sink sink) const {
        const Lane* values = swept(at, finish, s);
        for (int j = 0, layer = s.size(N - 1); j < s.count[N - 1]; ++j)
            sink(j * layer, layer, [row = values + j * layer](int i) EDDY_LAMBDA { return row[i]; });
    }

    EDDY_API constexpr summary describe(space domain) const {
        const int dimensions = domain.dimensions;
        summary s({.low = -1, .high = 1, .spread = 0.577});
        s.depend_on(jitter, static_cast<int>(metric), static_cast<int>(result), smoothness);
        if (result == cellular_result::value) {
            s.blocks = one_cell_a_unit;
            return s;
        }
        const bool to_nearest =
            result == cellular_result::nearest || result == cellular_result::edge || result == cellular_result::smooth;
        s.span(0, farthest(dimensions, to_nearest)).loosen().low = 0;
        // At most (2 + 2d)^N points lie within d, so the sum of their weights is below 2^N * 3.3.
        if (result == cellular_result::smooth)
            s.span(repeatable(smoothness) * -0.25 * (repeatable(dimensions) * 0.7 + 1.2), s.high);

        // Measured at full jitter, in 2D, 3D and 4D. With none they differ by up to an eighth.
        constexpr double means[3][3][2] = {{{0.429, 0.699}, {0.519, 0.717}, {0.589, 0.749}},
                                           {{0.540, 0.877}, {0.763, 1.051}, {0.974, 1.238}},
                                           {{0.381, 0.621}, {0.420, 0.579}, {0.441, 0.558}}};
        const int row = metric == eddy::metric::manhattan ? 1 : metric == eddy::metric::chebyshev ? 2 : 0;
        const auto& mean = means[row][dimensions < 3 ? 0 : dimensions < 4 ? 1 : 2];
        const bool is_gap = result == cellular_result::difference || result == cellular_result::edge;
        s.mean = repeatable(mean[to_nearest && !is_gap ? 0 : 1]) - (is_gap ? mean[0] : 0);
        s.mean_known = jitter == 1 && !scans();
        s.spread = s.mean * 1.1;
        // A distance's gradient is a unit vector, except in Manhattan's metric, where each component is 1.
        s.slope = sqrt(repeatable(result == cellular_result::difference ? 2.5 : 1) /
                       (metric == eddy::metric::manhattan ? 1 : dimensions));
        s.slope_known = result != cellular_result::difference && result != cellular_result::smooth;
        return s;
    }

    EDDY_API constexpr limits limits_in(const range* /*box*/, int dimensions, bool /*wide*/) const {
        if (result == cellular_result::value) return only_within({-1, 1, true});
        const repeatable one = sqrt(repeatable(metric == eddy::metric::manhattan ? dimensions : 1));
        return {describe(dimensions).values(), (one * (result == cellular_result::difference ? 2.01 : 1.05)).lanes,
                unbounded, result == cellular_result::edge ? 0x1p-9 : 0x1p-16};
    }

protected:
    /// Without `Scans`, it has no code for the results that scan.
    template <bool Slopes, int Code, bool Scans, class Site, class Real, int N>
    EDDY_INLINE constexpr auto walk_for(const Site& at, const vec<Real, N>& p) const {
        return [this, &at, p](const word_t<Real>& finish) EDDY_LAMBDA {
            if constexpr (at_one_point<Real> && !Slopes) {
                if (result <= cellular_result::difference && at.wraps == 0 && can_spread()) {
                    const auto found = distances_in_lanes(at, finish, p);
                    if (any(found.y < nearest_outer_cell)) [[likely]]
                        return combined([&](int rank) EDDY_LAMBDA { return rank == 0 ? found.x : found.y; });
                }
            }
            const auto points = points_around(at, finish, primal_of(p), lane_t<Real>(jitter));
            constexpr bool names = Slopes || is_dual<Real>;
            return value_at<Scans>(points, nearest_for<names, Code>(points), variables(p, query<Slopes>{}),
                                   points.jitter);
        };
    }

    /// A walk that shares its code with `with_jitter`, whose last slope is along the jitter.
    template <bool Slopes, class Site, class Real, int N>
    EDDY_INLINE constexpr auto shared_walk(const Site& at, const vec<Real, N>& p) const {
        return [this, &at, p](const word_t<Real>& finish) EDDY_LAMBDA {
            auto all = make_vec<(N < 4 ? N + 1 : N)>([&](int a) EDDY_LAMBDA { return a < N ? p[a] : Real(jitter); });
            const auto found = with_jitter_apart<Slopes, N>(at, finish, all);
            if constexpr (Slopes) return dual<Real, N>(found.value, [&](int a) EDDY_LAMBDA { return found.slope[a]; });
            else return found;
        };
    }

    /// Any result at the first N coordinates of p. If p has one more, that is the jitter.
    template <bool Slopes, int N, int Code, class Site, class Real, int M>
    EDDY_INLINE constexpr auto with_jitter_at(const Site& at, const word_t<Real>& finish, const vec<Real, M>& p) const {
        const auto all = variables(p, query<Slopes>{});
        const auto point = make_vec<N>([&](int a) EDDY_LAMBDA { return all[a]; });
        const auto points =
            points_around(at, finish, primal_of(point), lane_t<Real>(M > N ? primal(p[M - 1]) : jitter));
        const auto found = nearest_for<true, Code>(points);
        if constexpr (M > N) return value_at<true>(points, found, point, all[N]);
        else return value_at<true>(points, found, point, points.jitter);
    }

    /// The same in a function of its own, which kernels share.
    template <bool Slopes, int N, class Site, class Real, int M>
    EDDY_INLINE auto with_jitter_apart(const Site& at, const word_t<Real>& finish, const vec<Real, M>& p) const {
        return outlined<Real>([&]() EDDY_LAMBDA { return with_jitter_at<Slopes, N, code::looped>(at, finish, p); });
    }

    template <class Site, class Lane, int N>
    EDDY_INLINE static constexpr feature_points<Lane, N, Site>
    points_around(const Site& at, const word_t<Lane>& finish, const vec<Lane, N>& p, const Lane& amount) {
        static_assert(N >= 2, "eddy: cellular noise needs 2 to 4 dimensions");
        const auto cell = floor(p);
        return {at, finish, cell, 0.5 - (p - cell), amount};
    }

    /// The search with a copy for each metric. With `Names` it notes which cells won.
    template <bool Names, class Lane, int N, class Site>
    EDDY_INLINE constexpr nearest_two<Lane> search(const feature_points<Lane, N, Site>& points) const {
        const auto with = [&]<class Ruler>(const Ruler& measure) EDDY_LAMBDA {
            return cellular_search<Ruler, Names, Lane, N, Site>::run(measure, points, wanted());
        };
        if (metric == eddy::metric::manhattan) return with(fixed_ruler<eddy::metric::manhattan>{});
        if (metric == eddy::metric::chebyshev) return with(fixed_ruler<eddy::metric::chebyshev>{});
        return with(fixed_ruler<eddy::metric::euclidean>{});
    }

    /// A search for any metric that notes which cells won. All `looped` kernels share one function for it.
    template <int Code, class Lane, int N, class Site>
    EDDY_INLINE constexpr nearest_two<Lane> named_search(const feature_points<Lane, N, Site>& points) const {
        if constexpr (Code == code::looped && !tracing<isa_t<Lane>>)
            return outlined<Lane>([&]() EDDY_LAMBDA { return named_search<code::compact>(points); });
        else if constexpr (Code == code::inlined) return search<true>(points);
        else return cellular_search<ruler<eddy::metric>, true, Lane, N, Site>::run({metric}, points, wanted());
    }

    /// The search that the result needs. With `Names` it always notes which cells won.
    template <bool Names, int Code, class Lane, int N, class Site>
    EDDY_INLINE constexpr nearest_two<Lane> nearest_for(const feature_points<Lane, N, Site>& points) const {
        if (result == cellular_result::third) return {};
        const bool named = result == cellular_result::value || scans();
        if constexpr (!Names && Code == code::inlined) {
            if (!named) return search<false>(points);
        } else if constexpr (!Names && Code == code::compact && Lane::width > 4) {
            // The usual case is worth a copy of its own, where the lanes are many.
            using usual = cellular_search<fixed_ruler<eddy::metric::euclidean>, false, Lane, N, Site>;
            if (!named && metric == eddy::metric::euclidean) return usual::run({}, points, wanted());
        }
        return named_search<Code>(points);
    }

    /// The result at p. That and the jitter, `amount`, have slopes if the result is to have them.
    template <bool Scans, class Lane, int N, class Site, class Out, class Amount>
    EDDY_INLINE constexpr Out value_at(const feature_points<Lane, N, Site>& points, const nearest_two<Lane>& found,
                                       const vec<Out, N>& p, const Amount& amount) const {
        if (result == cellular_result::value) {
            const auto hash = points.at.hash_of(points.cell + points.offsets_of(found.name()[0]));
            return Out(to_real<precision_t<Lane>>(hash * points.finish) * 0x1p-31);
        }
        const vec<Out, N> middle = 0.5 - (p - points.cell);
        const auto to_point = [&](const vec<Lane, N>& offsets, const word_t<Lane>& hash)
                                  EDDY_LAMBDA -> vec<Out, N> { return middle + offsets + points.shift(hash, amount); };
        const ruler<eddy::metric> measure{metric};
        if (!is_dual<Out> && !(Scans && scans()))
            return combined([&](int rank) EDDY_LAMBDA { return measure.distance(ranked(found.measured(), rank)); });
        // Only the winners are measured again, with slopes. The nearest comes last.
        vec<Out, N> to_winner{};
        const Out distance = combined([&](int rank) EDDY_LAMBDA {
            const auto offsets = points.offsets_of(ranked(found.name(), rank));
            to_winner = to_point(offsets, points.at.hash_of(points.cell + offsets));
            return measure.distance(measure.of(to_winner));
        });
        if constexpr (Scans) {
            // At a point that is not finite, a scan would give the number that it starts from.
            if (scans()) return nan_unless_finite(points.cell, scanned(points, to_winner, distance, to_point));
        }
        return distance;
    }

private:
    /// The values on a slab. They are found in a function of its own, which all sinks share.
    template <class Site, class Lane, int N>
    EDDY_INLINE const Lane* swept(const Site& at, u32 finish, slab<Lane, N>& s) const {
        Lane* values = s.memory.template take<Lane>(s.size());
        const auto from_nearest = [this](const nearest_two<Lane>& found) EDDY_LAMBDA {
            return combined([&](int rank)
                                EDDY_LAMBDA { return sqrt(rank == 0 ? found.measured().x : found.measured().y); });
        };
        outlined<Lane>([&]() EDDY_LAMBDA {
            cellular_sweep<Lane, N, Site>(at, finish, jitter, wanted(), s).run(values, from_nearest);
        });
        return values;
    }

    /// The distances to the nearest point and to the last that is wanted, among the 3^N cells around p.
    template <class Site, int N>
    EDDY_INLINE vec<single<float>, 2> distances_in_lanes(const Site& at, const word<scalar>& finish,
                                                         const vec<single<float>, N>& p) const {
        array<array<float, 8>, 2> found;
        array<u32, 4> key{};
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) key[a] = at.key[a].lanes;
        const auto amount = static_cast<float>(jitter);
        if (metric == eddy::metric::euclidean && wanted() == 0)
            point_lanes::enter(cells_in_lanes<fixed_ruler<eddy::metric::euclidean>, false, N>{
                {}, key, finish.lanes, p, amount, found.at});
        else
            point_lanes::enter(
                cells_in_lanes<ruler<eddy::metric>, true, N>{{metric}, key, finish.lanes, p, amount, found.at});
        return {found[0][0], found[wanted()][0]};
    }

    /// The result from `distance(rank)`, for the nearest two points. A loop keeps that to one copy of its code.
    template <class Distance>
    EDDY_INLINE constexpr auto combined(const Distance& distance) const {
        decltype(distance(0)) r = 0;
        for (int rank = wanted(); rank >= (result == cellular_result::second ? 1 : 0); --rank) {
            const auto d = distance(rank);
            r = rank == wanted() ? d : r - d;
        }
        return r;
    }

    /// The rank of the last point that the search has to get right.
    EDDY_INLINE constexpr int wanted() const {
        return result == cellular_result::second || result == cellular_result::difference ? 1 : 0;
    }

    /// No point is further than this from the nearest feature point, or else from the second and the third. The worst
    /// places are a cell's corner, and for those two its middle too.
    EDDY_API constexpr repeatable farthest(int dimensions, bool from_nearest) const {
        const auto length = [&](const repeatable& first, const repeatable& others) {
            const ruler<eddy::metric> measure{metric};
            return measure.distance(measure.of(make_vec<4>([&](int a) {
                return a == 0 ? first : a < dimensions ? others : 0;
            })));
        };
        const repeatable half = repeatable(jitter) * 0.5;
        const repeatable corner = length(half + 0.5, half + 0.5);
        return from_nearest ? corner
                            : most(corner, length(half + 1, result == cellular_result::third ? half + 0.5 : half));
    }

    /// The results that look at every point within some reach. The nearest lies at `to_nearest`, and is `first` away.
    template <class Lane, int N, class Site, class Out, class ToPoint>
    EDDY_INLINE constexpr Out scanned(const feature_points<Lane, N, Site>& points, const vec<Out, N>& to_nearest,
                                      const Out& first, const ToPoint& to_point) const {
        const ruler<eddy::metric> measure{metric};
        const bool to_edge = result == cellular_result::edge;
        const bool to_third = result == cellular_result::third;
        // The smooth minimum is -k ln(sum of exp(-d / k)), with each term less what it would be 8k past the nearest.
        const Lane k = (repeatable(smoothness) * 0.25).lanes;
        const Lane per_k = (4 / repeatable(smoothness)).lanes;
        constexpr double least_term = 3.3546262790251185e-4;

        // For the third point, the three least measures. Otherwise the first is the edge's distance, or the sum of
        // terms.
        vec<Out, 3> kept(Out(to_edge || to_third ? 64 : 0), Out(64), Out(64));
        const auto to_beat = [&]() EDDY_LAMBDA -> Lane {
            return to_third ? Lane(primal(kept.z)) : measure.of(primal(first) + (to_edge ? primal(kept.x) * 2 : k * 8));
        };
        const auto visit = [&](const vec<Lane, N>& offsets, const word_t<Lane>& hash) EDDY_LAMBDA {
            const vec<Out, N> d = to_point(offsets, hash);
            if (to_edge) {
                const vec<Out, N> across = d - to_nearest;
                const Out span = sqrt(dot(across, across));
                const auto other = primal(span) > 0x1p-20;
                kept.x = least(kept.x,
                               choose(other, dot(d + to_nearest, across) * 0.5 / choose(other, span, Out(1)), kept.x));
                return;
            }
            const Out m = measure.of(d);
            if (to_third) kept = {least(kept.x, m), least(kept.y, most(kept.x, m)), least(kept.z, most(kept.y, m))};
            else kept.x = kept.x + most(exp((first - measure.distance(m)) * per_k) - least_term, 0);
        };
        const int radius =
            static_cast<int>(
                (farthest(N, !to_third) * (to_edge ? 2 : 1) + (to_edge || to_third ? 0 : smoothness * 2)).lanes) +
            1;
        for (int pass = 0; pass < 2; ++pass)
            points.scan(measure, 2 * pass - 1, pass == 0 ? 1 : radius, kept, to_beat, visit);
        if (to_edge) return most(kept.x, 0);
        if (to_third) return measure.distance(kept.z);
        return first - op::logarithm<false>::of(most(kept.x + least_term, 0.5)) * k;
    }
};

} // namespace detail
} // namespace eddy
