// Obstacles that are chosen at run time.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

constexpr auto wind = uniform_wind({1, 0});

auto flow_around(const any_field<2>& obstacle) { return curl(boundary(wind, obstacle)); }

} // namespace

TEST_CASE("an obstacle in an any_field keeps its bits, its motion and its members") {
    const sphere disc{{0.3, 1}, 1.5};
    const auto paddle = moving(sphere{{-2, 0}, 0.7}, {1, 3}, 2);
    const auto both = obstacles(disc, paddle);
    CHECK(worst_gap<2>(flow_around(disc), curl(boundary(wind, disc)), 50, 3) == 0);
    CHECK(worst_gap<2>(flow_around(paddle), curl(boundary(wind, paddle)), 50, 3) == 0);
    CHECK(worst_gap<2>(flow_around(both), curl(boundary(wind, both)), 50, 3) == 0);

    const any_field<2> stored = both;
    const auto shifted = curl(boundary(wind, translate(both, 0.5)));
    CHECK(worst_gap<2>(flow_around(translate(stored, 0.5)), shifted, 50, 3) == 0);
    CHECK_REFUSED("an adaptor hides this obstacle's motion", boundary(wind, -stored)(0.0, 0.0));
}
