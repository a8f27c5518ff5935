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

TEST_CASE("a cell's value belongs to its nearest point") {
    constexpr cellular cells{.seed = 4, .result = cellular_result::value};
    CHECK(worst_gap<3>(cells, compose(cells, cell_centre(cells)), 500) == 0);
    CHECK(cells(0.5, 0.5, 0.5) != cells(5.5, 0.5, 0.5));
}

TEST_CASE("cellular distances have exact slopes") {
    for (const metric m : {metric::euclidean, metric::manhattan, metric::chebyshev})
        CHECK(worst_slope_error<3>(cellular{.metric = m, .result = cellular_result::difference}) < 1e-7);
}

TEST_CASE("jitter outside 0 to 1 is refused") {
    CHECK_REFUSED("jitter must be from 0 to 1, but is 1.5", cellular{.jitter = 1.5});
    CHECK_REFUSED("jitter", cellular{.jitter = NAN});
}
