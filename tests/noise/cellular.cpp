// Cellular noise against a search of every cell in a wide neighbourhood.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

template <int N>
double distance(metric m, const vec<double, N>& d) {
    double total = 0;
    for (int a = 0; a < N; ++a)
        total = m == metric::chebyshev ? std::max(total, std::abs(d[a]))
                                       : total + (m == metric::euclidean ? d[a] * d[a] : std::abs(d[a]));
    return m == metric::euclidean ? std::sqrt(total) : total;
}

/// The feature points of the cells from -reach to reach. With little jitter each is the nearest to its cell's
/// middle, and its offset from there grows in proportion to the jitter.
template <int N>
std::vector<vec<double, N>> feature_points(int reach, double jitter) {
    std::vector<vec<double, N>> middles = points_of(grid<N, double>{.size = 2 * reach + 1, .origin = 0.5 - reach});
    std::vector<vec<double, N>> points(middles.size());
    evaluate(cell_centre({.seed = 3, .jitter = 0.25}), middles, points);
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (int a = 0; a < N; ++a) points[i][a] = middles[i][a] + (points[i][a] - middles[i][a]) * 4 * jitter;
    }
    return points;
}

} // namespace

TEST_CASE("cellular noise matches a brute-force search") {
    in_dimensions<2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        // Only about one sample in a thousand needs a cell beyond its neighbours, so there are many.
        const auto samples = random_points<dimensions>(dimensions == 2   ? 20000
                                                       : dimensions == 3 ? 4000
                                                                         : 400,
                                                       dimensions == 2 ? 8 : 2);
        for (const double jitter : {0.0, 0.45, 0.8, 1.0}) {
            const auto features = feature_points<dimensions>(dimensions == 2 ? 11 : 5, jitter);
            for (const metric m : {metric::euclidean, metric::manhattan, metric::chebyshev}) {
                const auto noise = [&](cellular_result result) {
                    return cellular{.seed = 3, .jitter = jitter, .metric = m, .result = result};
                };
                double worst = 0;
                bool in_bounds = true;
                for (const auto& p : samples) {
                    double nearest = 9;
                    double second = 9;
                    for (const auto& feature : features) {
                        const double d = distance(m, feature - p);
                        second = std::min(second, std::max(nearest, d));
                        nearest = std::min(nearest, d);
                    }
                    for (const auto& [result, expected] : {std::pair{cellular_result::nearest, nearest},
                                                           {cellular_result::second, second},
                                                           {cellular_result::difference, second - nearest}}) {
                        worst = std::max(worst, gap(noise(result)(p), expected));
                        in_bounds = in_bounds && expected <= bounds<dimensions>(noise(result)).high;
                    }
                    worst = std::max(worst, gap(distance(m, cell_centre(noise({}))(p) - p), nearest));
                }
                CAPTURE(dimensions, jitter, m);
                CHECK(worst < 1e-12);
                CHECK(in_bounds);
            }
        }
    });
}

TEST_CASE("edges, third distances and smooth minima match a brute-force search") {
    in_dimensions<2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        for (const double jitter : {0.0, 0.6, 1.0}) {
            const auto features = feature_points<dimensions>(dimensions == 2 ? 11 : 6, jitter);
            for (const metric m : {metric::euclidean, metric::manhattan, metric::chebyshev}) {
                double worst = 0;
                bool in_bounds = true;
                const auto compare = [&](cellular_result result, double smoothness, const auto& p, double expected) {
                    const cellular noise{
                        .seed = 3, .jitter = jitter, .metric = m, .result = result, .smoothness = smoothness};
                    worst = std::max(worst, gap(noise(p), expected));
                    in_bounds = in_bounds && expected <= bounds<dimensions>(noise).high &&
                                expected >= bounds<dimensions>(noise).low;
                };
                for (const auto& p : random_points<dimensions>(dimensions == 2   ? 1500
                                                               : dimensions == 3 ? 200
                                                                                 : 15,
                                                               dimensions == 2 ? 7 : 2)) {
                    std::vector<std::pair<double, std::size_t>> sorted;
                    for (std::size_t i = 0; i < features.size(); ++i)
                        sorted.emplace_back(distance(m, features[i] - p), i);
                    std::partial_sort(sorted.begin(), sorted.begin() + 3, sorted.end());
                    compare(cellular_result::third, 1, p, sorted[2].first);

                    for (const double smoothness : {0.2, 1.0}) {
                        double sum = std::exp(-8.0);
                        for (const auto& other : sorted)
                            sum += std::max(std::exp((sorted[0].first - other.first) * 4 / smoothness) - std::exp(-8.0),
                                            0.0);
                        compare(cellular_result::smooth, smoothness, p,
                                sorted[0].first - std::log(sum) * smoothness / 4);
                    }
                    if (m != metric::euclidean) continue;
                    double edge = 9;
                    for (std::size_t i = 1; i < sorted.size(); ++i) {
                        const double apart = distance(m, features[sorted[i].second] - features[sorted[0].second]);
                        edge = std::min(edge, (sorted[i].first * sorted[i].first - sorted[0].first * sorted[0].first) /
                                                  (2 * apart));
                    }
                    compare(cellular_result::edge, 1, p, edge);
                }
                CAPTURE(dimensions, jitter, m);
                CHECK(worst < 1e-11);
                CHECK(in_bounds);
            }
        }
    });
    CHECK_REFUSED("edge needs metric::euclidean",
                  cellular{.metric = metric::manhattan, .result = cellular_result::edge}(0.5, 0.5));
    CHECK_REFUSED("smoothness must be from 0.001 to 1, but is 0", cellular{.smoothness = 0});
}

TEST_CASE("a jitter that varies gives the noise of that jitter at each point") {
    const auto amount = value{.seed = 1} + 0.5;
    for (const cellular_result result : {cellular_result::difference, cellular_result::value, cellular_result::edge}) {
        const auto varied = with_jitter({.seed = 2, .result = result}, amount);
        CHECK(worst_gap<2>(varied, [&](const auto& p) {
                  return cellular{.seed = 2, .jitter = clamp(amount(p), 0, 1), .result = result}(p);
              }) == 0);
        CHECK(worst_slope_error<2>(varied) < 1e-7);
    }
}

TEST_CASE("a cell's value belongs to its nearest point") {
    constexpr cellular cells{.seed = 4, .result = cellular_result::value};
    CHECK(worst_gap<3>(cells, compose(cells, cell_centre(cells)), 500) == 0);
    CHECK(cells(0.5, 0.5, 0.5) != cells(5.5, 0.5, 0.5));
}

TEST_CASE("cellular distances have exact slopes") {
    for (const metric m : {metric::euclidean, metric::manhattan, metric::chebyshev})
        CHECK(worst_slope_error<3>(cellular{.metric = m, .result = cellular_result::difference}) < 1e-7);
    for (const cellular_result result : {cellular_result::edge, cellular_result::third, cellular_result::smooth})
        CHECK(worst_slope_error<3>(cellular{.result = result}) < 1e-7);
}

TEST_CASE("jitter outside 0 to 1 is refused") {
    CHECK_REFUSED("jitter must be from 0 to 1, but is 1.5", cellular{.jitter = 1.5});
    CHECK_REFUSED("jitter", cellular{.jitter = NAN});
}
