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

TEST_CASE("a list of obstacles gives the flow of the same ones written out") {
    const sphere disc{{0.3, 1}, 1.5};
    const auto paddle = moving(sphere{{-2, 0}, 0.7}, {1, 3}, 2);
    std::vector<any_field<2>> list;
    const auto listed = [&] { return curl(boundary(wind, obstacles(list))); };
    CHECK(listed()(0.5, 0.5) == vec{1.0, 0.0});

    list = {disc, paddle};
    for (int i = 0; i < 48; ++i) list.emplace_back(sphere{{40 + i * 5, i}, 1});
    CHECK(worst_gap<2>(listed(), curl(boundary(wind, obstacles(disc, paddle))), 50, 3) == 0);
    const auto points = random_points<2, float>(100, 50);
    auto out = points;
    evaluate(listed(), points, out);
    CHECK(mismatches(listed(), points, out) == 0);
    CHECK(gap(advected(keep_out(vec{10, 0}, obstacles(list)), {})(35.0, 0.0), vec{39, 0}) < 1e-9);

    list.resize(257, disc);
    CHECK_REFUSED("at most 256 obstacles that are chosen at run time, but is 257", listed());
}

TEST_CASE("stored terrain gives the inlined wind, however often a flow is made over it") {
    const auto land = coord::y - project<0, 2>(fbm(perlin{}, {.octaves = 2, .frequency = 0.01, .amplitude = 20}));
    const any_field<3> stored = land;
    for (const double speed : {1.0, 3.0, 1.0}) {
        const auto breeze = uniform_wind({speed, 0, 1});
        const sphere ball{{speed, 4, 0}, 5};
        const auto inlined = curl(boundary(breeze, obstacles(land, ball)));
        const auto flow = curl(boundary(breeze, obstacles(stored, ball)));
        for (const auto& p : random_points<3>(10, 30)) CHECK(flow(p) == inlined(p));
        for (const auto& p : random_points<3, float>(10, 30)) CHECK(flow(p) == inlined(p));
    }
    const any_vector_field<3> inner = boundary(uniform_wind({1, 0, 0}), sphere{{0, 0, 0}, 1});
    CHECK_REFUSED("obstacles(a, b)", boundary(any_vector_field<3>(inner * 1), stored));
}
