// The factors in docs/migration.md. The other libraries' figures were measured by the method that it states.
#include "../support/statistics.hpp"

using namespace eddy;
using namespace support;

namespace {

struct figures {
    double mean;
    double spread;  ///< The standard deviation.
    double feature; ///< That, over the root-mean-square slope in one direction.
};

template <int N>
void check_matches(const any_field<N>& ours, const figures& theirs) {
    const any_field<N> slope = (translate(ours, 1 / (64 * std::sqrt(N))) - ours) * 64;
    const auto average = [](const any_field<N>& f) { return mean_of<N>(f, 200, 40000); };
    const double mean = average(ours);
    const double spread = std::sqrt(average(ours * ours) - mean * mean);
    CAPTURE(N, theirs.spread);
    CHECK_THAT(mean, WithinAbs(theirs.mean, 0.02));
    CHECK_THAT(spread / theirs.spread, WithinAbs(1, 0.03));
    CHECK_THAT(spread / std::sqrt(average(slope * slope)) / theirs.feature, WithinAbs(1, 0.04));
}

struct row {
    double size;
    double strength;
    double offset;
    figures theirs;
};

/// The rows are for 2D, 3D and 4D.
template <class Core>
void check_factors(const Core& core, const std::array<row, 3>& rows) {
    in_dimensions<2, 3, 4>([&](auto n) {
        const row& r = rows[n - 2];
        check_matches<n>(r.strength * scale(any_field<n>(core), r.size) + r.offset, r.theirs);
    });
}

} // namespace

TEST_CASE("with their factors, the cores have the spread and the feature size of FastNoise2's") {
    check_factors(
        simplex{},
        {{{1.27, 1.13, 0, {0, 0.544, 0.209}}, {0.91, 1.11, 0, {0, 0.435, 0.245}}, {0.91, 1.19, 0, {0, 0.300, 0.252}}}});
    check_factors(
        isotropic{},
        {{{1.76, 1.48, 0, {0, 0.424, 0.241}}, {1.56, 1.64, 0, {0, 0.388, 0.274}}, {1.48, 1.53, 0, {0, 0.296, 0.291}}}});
    check_factors(
        perlin{},
        {{{1, 1.06, 0, {0, 0.326, 0.345}}, {1, 1.11, 0, {0, 0.261, 0.384}}, {1, 1.21, 0, {0, 0.219, 0.408}}}});
    check_factors(
        value{},
        {{{0.94, 0.95, 0, {0, 0.430, 0.558}}, {0.94, 0.92, 0, {0, 0.370, 0.557}}, {0.94, 0.90, 0, {0, 0.318, 0.556}}}});
    check_factors(cellular{}, {{{0.97, 1, -1, {-0.577, 0.189, 0.277}},
                                {1.05, 0.98, -0.99, {-0.476, 0.169, 0.287}},
                                {1.08, 1, -0.97, {-0.383, 0.156, 0.293}}}});
}

TEST_CASE("the recipes for fractals give those of FastNoise2 and FastNoiseLite") {
    const any_field<3> core = 1.11 * perlin{};
    const any_field<3> ridge = 1 - 2 * abs(core);
    const any_field<3> super_simplex = 1.64 * scale(isotropic{}, 1.56);
    check_matches<3>(fbm(super_simplex, {.octaves = 3, .normalize = false}), {0, 0.445, 0.182});
    check_matches<3>(fbm(ridge, {.octaves = 3, .normalize = false}), {1.005, 0.347, 0.150});
    check_matches<3>(2 * ridged(core, {.octaves = 3, .normalize = false}) - 1.75, {1.005, 0.347, 0.150});
    check_matches<3>(fbm(ridge, {.octaves = 3, .normalize = false, .weighting = 1}), {0.890, 0.392, 0.177});
    // These two are FastNoiseLite's.
    check_matches<3>(fbm(core, {.octaves = 3}), {0, 0.171, 0.254});
    check_matches<3>(fbm(ridge, {.octaves = 3, .weighting = 1}), {0.509, 0.224, 0.177});
}
