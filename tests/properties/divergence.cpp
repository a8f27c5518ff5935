// A flow stays free of divergence when its domain is turned or stretched.
#include "../support/random_fields.hpp"

using namespace eddy;
using namespace support;

TEST_CASE("turning or stretching a flow carries its vectors along") {
    const auto flow = curl(simplex{.seed = 1});
    const auto points = random_points<3>(30);
    CHECK(relative_divergence(fbm(flow, {.octaves = 3, .rotation = 0.5}), points) < 1e-5);
    CHECK(relative_divergence(transform(flow, oblique_xy), points) < 1e-5);
    CHECK(relative_divergence(scale(flow, {1, 0.2, 1}), points) < 1e-5);
    CHECK(relative_divergence(scale(flow, {-1, 3}), random_points<2>(30)) < 1e-5);
    for (const auto& p : points) CHECK(scale(flow, 0.3)(p) == flow(p * 0.3));
}

TEST_CASE("random flows have no divergence, however they are moved") {
    for (unsigned seed = 0; seed < 30; ++seed) {
        random_source roll(seed);
        const any_field<3> potential = warp(fbm(perlin{.seed = seed}, {.octaves = 2}), simplex{}, {.strength = 0.2});
        any_vector_field<3> flow = curl(potential);
        for (int level = 0; level < 3; ++level) {
            const int choice = roll.below(5);
            const auto column = [&](vec<double, 3> axis) { return axis + roll.point<3>(0.3); };
            if (choice == 0) flow = scale(flow, roll.point<3>(0.6) + 1);
            if (choice == 1)
                flow = transform(flow, std::array{column({0, 1, 0}), column({0, 0, 1}), column({1, 0, 0})});
            if (choice == 2) flow = fbm(flow, {.octaves = 2, .rotation = roll.between(0, 3)});
            if (choice == 3) flow = scroll(flow, roll.point<3>(5), 2) * 3 + vec{1, 0, 0};
            if (choice == 4) flow = with_speed(flow, 2) - curl(potential);
        }
        CAPTURE(seed);
        CHECK(relative_divergence(flow, random_points<3>(10)) < 1e-4);
    }
}
