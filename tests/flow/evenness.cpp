// A flow with no divergence keeps particles evenly spread.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

/// The variance of the counts in 32 x 32 cells of [-4, 4]^2, over what chance gives.
double unevenness(const std::vector<vec<float, 2>>& particles) {
    std::vector<double> counts(1024);
    const auto cell = [](float x) {
        return static_cast<std::size_t>(std::clamp(std::floor((x + 4) * 4), 0.0F, 31.0F));
    };
    for (const auto& p : particles) ++counts[cell(p.x) + 32 * cell(p.y)];
    const double mean = static_cast<double>(particles.size()) / 1024;
    double variance = 0;
    for (const double count : counts) variance += (count - mean) * (count - mean) / 1024;
    return variance / mean;
}

} // namespace

TEST_CASE("100,000 particles in a closed box are even after 1,000 steps, unlike particles steered by an angle") {
    const auto walls =
        obstacles(plane{{-4, 0}, {1, 0}}, plane{{4, 0}, {-1, 0}}, plane{{0, -4}, {0, 1}}, plane{{0, 4}, {0, -1}});
    const auto flow = curl(boundary(with_speed(perlin{.seed = 3}, 1), walls, {.width = 0.7}));
    const auto start = random_points<2, float>(100000, 4);
    auto carried = start;
    for (int i = 0; i < 1000; ++i) advect(flow, carried, {.dt = 0.01});
    CHECK(unevenness(carried) <= 1.2);

    double travelled = 0;
    float furthest = 0;
    for (std::size_t i = 0; i < start.size(); ++i) {
        travelled += length(carried[i] - start[i]) / 1e5;
        furthest = std::max({furthest, std::abs(carried[i].x), std::abs(carried[i].y)});
    }
    CHECK(travelled > 0.5);
    CHECK(furthest <= 4.001F);

    const auto angle = perlin{.seed = 3} * 12;
    auto steered = start;
    for (int i = 0; i < 100; ++i) advect(stack(cos(angle), sin(angle)), steered, {.dt = 0.01});
    std::erase_if(steered, [](const auto& p) { return std::max(std::abs(p.x), std::abs(p.y)) > 4; });
    CHECK(unevenness(steered) > 10);
}
