// A point call gives the same bits whether or not it spreads its work across lanes.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

template <int N, class T = float, class Field>
int differences_from_scalar(const Field& field, std::size_t count = 12) {
    auto points = random_points<N, T>(count, 40);
    points[0] = floor(points[0]);
    points[1] = points[1] * 1e7;
    std::vector<decltype(field(points[0]))> scalar;
    cap_simd(simd::scalar);
    for (const auto& p : points) scalar.push_back(field(p));
    cap_simd();
    return mismatches(field, points, scalar);
}

} // namespace

TEST_CASE("corners and octaves in lanes") {
    for (int octaves = 1; octaves <= 10; ++octaves) {
        for (const double variant : {0.0, 0.5}) {
            CAPTURE(octaves, variant);
            const fractal_options options{
                .octaves = octaves, .rotation = variant, .decorrelate = octaves % 3 != 0, .weighting = variant};
            CHECK(differences_from_scalar<3>(lod(fbm(isotropic{.seed = 1}, options), variant * 0.1)) == 0);
            CHECK(differences_from_scalar<3>(curl(fbm(perlin{.seed = 2}, options))) == 0);
            CHECK(differences_from_scalar<2, double>(ridged(value{.seed = 3}, options)) == 0);
        }
    }
}

TEST_CASE("the samples of a difference in lanes") {
    CHECK(differences_from_scalar<3>(gradient(value{}, central_difference{})) == 0);
    CHECK(differences_from_scalar<2>(with_gradient(value{}, forward_difference{0.01})) == 0);
}

TEST_CASE("cells in lanes") {
    for (const metric by : {metric::euclidean, metric::manhattan, metric::chebyshev}) {
        for (const auto result : {cellular_result::nearest, cellular_result::second, cellular_result::difference}) {
            const cellular cells{
                .seed = 4, .jitter = by == metric::chebyshev ? 0.7 : 1, .metric = by, .result = result};
            CHECK(differences_from_scalar<2>(cells, 300) == 0);
            CHECK(differences_from_scalar<3>(cells, 100) == 0);
            CHECK(differences_from_scalar<4>(cells, 20) == 0);
        }
    }
}
