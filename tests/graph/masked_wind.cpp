// A wind under a mask has the flow of the same C++, or the same refusal.
#include "../support/test.hpp"
#include "samples.hpp"

using namespace eddy;
using support::contains;

TEST_CASE("a masked wind follows its parameters with the bits of the C++") {
    const graph g = parse("param at = [0, 0, 0]\nparam speed = 0\n"
                          "air = uniform_wind([1, 0, -2] * speed) + evolve(value(), time)\n"
                          "ball = smoothstep(0, -2, sphere(at, 5))\n"
                          "product = curl(ball * air)\nquotient = curl(air / (2 - ball))\n"
                          "blend = curl(mix(0, air, ball))");
    for (const double x : {0.0, -3100.25}) {
        for (const double speed : {0.0, 1.5, 2.0}) {
            const vec<double, 3> at{x, x / 2, 0};
            const graph now = g.with("at", at).with("speed", speed).with("time", speed);
            const auto air = uniform_wind(vec{1, 0, -2} * speed) + evolve(value{}, speed);
            const auto ball = smoothstep(0, -2, sphere{at, 5});
            const auto check = [&](const char* name, const auto& flow) {
                for (const auto& r : support::random_points<3, float>(6, 4)) {
                    const auto p = vec<float, 3>(at) + r;
                    CHECK(support::bits_of(now.vector_field<3>(name)(p)) == support::bits_of(flow(p)));
                }
            };
            check("product", curl(ball * air));
            check("quotient", curl(air / (2 - ball)));
            check("blend", curl(mix(0, air, ball)));
        }
    }
}

TEST_CASE("a masked wind in a 2D graph is the same wherever it stands") {
    const graph g = parse("param c = 0\nflow = curl(uniform_wind([2, 1]) * smoothstep(4, 1, length([x + c, y - c])))");
    const auto moved = translate(g.with("c", 650).vector_field<2>("flow"), {-650, 650});
    CHECK(support::worst_gap<2>(moved, g.vector_field<2>("flow"), 50, 4) < 1e-5);
}

TEST_CASE("only the flow of a wind that would grow is refused, and the graph opens") {
    const graph g = parse("param rise = 0\nwind = uniform_wind([3, rise, 0])\ngusts = pinned(1 + 0.3 * value())\n"
                          "potential = wind * gusts\nflow = curl(potential)\n"
                          "past = curl(boundary(potential, sphere([0, 0, 0], 1)))\n"
                          "velocity = curl(wind) * gusts\nlayer = curl(wind * smoothstep(70, 90, y))");
    REQUIRE(g);
    for (const char* name : {"potential", "velocity", "layer"}) CHECK(g.vector_field<3>(name).error() == "");
    for (const char* name : {"flow", "past"}) CHECK_THAT(g.vector_field<3>(name).error(), contains("write plume("));
    CHECK_THAT(g.with("rise", 1).vector_field<3>("layer").error(), contains("write plume("));
}

TEST_CASE("a shader keeps a masked wind's speed and time as arguments, and fixes its mask") {
    const graph g = parse("param speed = 2\nparam slid = 0\nair = uniform_wind([speed, 0]) + evolve(value(), time)\n"
                          "flow = curl(mix(0, air, scroll(smoothstep(0, -1, sphere([0, 0], 3)), [0, 1], slid)))");
    const std::string text = to_glsl<2>(g, "flow");
    CHECK_THAT(text, contains("slid is fixed at 0"));
    CHECK_THAT(text, contains("vec2 flow(vec2 p, float time, float speed)"));
}
