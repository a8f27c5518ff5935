// Flow around obstacles.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

constexpr auto noise = with_speed(value{.seed = 2}, 1);

/// Points on an obstacle's surface that lie outside all of `others`.
template <int N, class Obstacle, class Others>
std::vector<vec<double, N>> surface_of(const Obstacle& obstacle, const Others& others) {
    std::vector<vec<double, N>> points;
    for (auto p : random_points<N>(60, 3)) {
        for (int i = 0; i < 8; ++i) {
            const auto [d, slope] = with_gradient(obstacle)(p);
            p -= slope * ((d - 1e-9) / dot(slope, slope));
        }
        if (as_field(others)(p) > 0) points.push_back(p);
    }
    REQUIRE(points.size() > 5);
    return points;
}

/// The fastest that the flow crosses a surface, whose own velocity is `motion(p)`. The flow must not be still.
template <int N, class Flow, class Obstacle, class Motion = int, class Others = int>
double leak(const Flow& flow, const Obstacle& obstacle, const Motion& motion = 0, const Others& others = 1) {
    double across = 0;
    double along = 0;
    for (const auto& p : surface_of<N>(obstacle, others)) {
        across = std::max(across, gap(dot(flow(p) - as_field(motion)(p), gradient(obstacle)(p)), 0.0));
        along = std::max(along, length(flow(p)));
    }
    CHECK(along > 0.1);
    return across;
}

template <int N, class Obstacle>
void check_slides(const char* what, const Obstacle& obstacle) {
    const auto flow = curl(boundary(noise, obstacle, {.width = 0.8}));
    CAPTURE(what, N);
    CHECK(leak<N>(flow, obstacle) < 1e-6);
    auto points = random_points<N>(60, 3);
    std::erase_if(points, [&](const auto& p) { return as_field(obstacle)(p) < 0; });
    CHECK(relative_divergence(flow, points) < 1e-5);
    for (const auto& p : points) {
        if (as_field(obstacle)(p) > 0.8) CHECK(flow(p) == curl(noise)(p));
    }
}

} // namespace

TEST_CASE("shapes are exact distances") {
    STATIC_REQUIRE(sphere{{1, 2}, 2}(4, 6) == 3);
    STATIC_REQUIRE(box{{0, 0}, {1, 2}}(4, 6) == 5 && box{{0, 0}, {1, 2}}(0.5F, 0) == -0.5F);
    STATIC_REQUIRE(plane{{0, 1, 0}, {0, -5, 0}}(7, 3, 7) == -2);
    STATIC_REQUIRE(capsule{{0, 0}, {2, 0}, 1}(5, 4) == 4 && capsule{{0, 0}, {2, 0}, 1}(1, -3) == 2);
    CHECK_REFUSED("radius or half size must be at least 0 and finite, but is -1", sphere{{0, 0}, -1});
    CHECK_REFUSED("normal", plane{{0, 0}, {0, 0}});
    CHECK_REFUSED("width must be above 0 and finite, but is 0", boundary(noise, sphere{{0, 0}, 1}, {.width = 0}));
}

TEST_CASE("flow slides along every shape, keeps zero divergence, and is unchanged beyond the width") {
    check_slides<2>("disc", sphere{{0.3, 0}, 1});
    check_slides<2>("container", -sphere{{0.3, 0}, 2.5});
    check_slides<2>("the user's ellipse", [](auto p) { return length(p * vec{1, 0.6}) - 1; });
    check_slides<3>("sphere", sphere{{0.3, 0, 1}, 1});
    check_slides<3>("box", box{{0, 0, 0}, {1, 0.5, 2}});
    check_slides<3>("plane", plane{{0, -1, 0}, {1, 3, 0}});
    check_slides<3>("capsule", capsule{{0, 0, 0}, {1, 1, 0}, 0.7});
}

TEST_CASE("in float too, the normal velocity is below 1e-4 of the typical speed") {
    const sphere ball{{0.3, 0, 1}, 1};
    const auto flow = curl(boundary(noise, ball, {.width = 0.8}));
    CHECK(leak<3>([&](const vec<double, 3>& p) { return vec<double, 3>(flow(vec<float, 3>(p))); }, ball) < 1e-4);
}

TEST_CASE("on a moving, spinning obstacle the normal velocity is the surface's own") {
    const box paddle{{1, 0}, {1.5, 0.3}};
    const auto in_plane = [](auto p) { return vec{2 - 0.7 * p.y, -1 + 0.7 * (p.x - 1)}; };
    CHECK(leak<2>(curl(boundary(noise, moving(paddle, {2, -1}, 0.7))), paddle, in_plane) < 1e-6);

    const capsule arm{{0, 0, 0}, {2, 0, 0}, 0.5};
    const auto in_space = [](auto p) { return vec{0, 1, 2} + cross(vec{0.3, -1, 0.5}, p - vec{0, 0, 1}); };
    CHECK(leak<3>(curl(boundary(noise, moving(arm, {0, 1, 2}, {0.3, -1, 0.5}, {0, 0, 1}))), arm, in_space) < 1e-6);
}

TEST_CASE("among several obstacles the flow slides along each, and has no jump") {
    const sphere left{{-1.2, 0, 0}, 1};
    const sphere right{{1.2, 0, 0}, 1};
    const plane ground{{0, -0.8, 0}, {0, 1, 0}};
    const auto flow =
        curl(boundary(noise + uniform_wind({0, 0, 1}), obstacles(left, obstacles(right, ground)), {.width = 1.5}));
    CHECK(leak<3>(flow, left, 0, ground) < 1e-5);
    CHECK(leak<3>(flow, right, 0, ground) < 1e-5);
    CHECK(leak<3>(flow, ground, 0, obstacles(left, right)) < 1e-5);
    // The nearest obstacle changes at x = 0, which is where a hard minimum would jump.
    for (int i = 0; i < 20; ++i) CHECK(gap(flow(-1e-9, 0.1 * i - 0.5, 0.3), flow(1e-9, 0.1 * i - 0.5, 0.3)) < 1e-6);
    CHECK(relative_divergence(flow, std::vector<vec<double, 3>>{{0, 0, 0}, {0.1, 0.5, 1}, {-1, -0.5, 1.2}}) < 1e-5);
}

TEST_CASE("inside a box the flow slides along the walls, and has no jump where the nearest wall changes") {
    const auto walls = -box{{0, 0}, {2, 0.8}};
    const auto flow = curl(boundary(noise, walls));
    for (const double t : {0.1, 0.4, 0.7}) {
        CHECK(gap(flow(t * 2, 0.8).y, 0.0) + gap(flow(-2.0, t).x, 0.0) < 1e-12);
        CHECK(gap(flow(2 - t, 0.8 - t + 1e-9), flow(2 - t, 0.8 - t - 1e-9)) < 1e-6);
        CHECK(gap(flow(t, 1e-9), flow(t, -1e-9)) < 1e-6);
    }
}

TEST_CASE("a wind passes an obstacle in the same way 1 km from the origin") {
    const auto passing = [](const auto& obstacle_at, double x) {
        const vec<double, 3> centre{x, x, -x};
        return translate(curl(boundary(uniform_wind({1, 0, 0}), obstacle_at(centre))), centre);
    };
    const auto shape = [](const vec<double, 3>& centre) { return sphere{centre, 1}; };
    const auto own = [](const vec<double, 3>& centre) { return [centre](auto p) { return length(p - centre) - 1; }; };
    CHECK(worst_gap<3>(passing(shape, 1000), passing(shape, 0), 50, 2) < 1e-9);
    CHECK(worst_gap<3>(passing(own, 1000), passing(shape, 0), 50, 2) < 1e-4);
    for (const auto& p : random_points<3, float>(50, 2))
        CHECK(gap(passing(shape, 1000)(p), passing(shape, 0)(p)) < 2e-3);
}

TEST_CASE("so it does a bumpy rock, and a ball that lies on the ground") {
    const auto wind = uniform_wind({1, 0, 0});
    const auto bumps = perlin{} * 0.1;
    const vec<double, 3> away{1000, 0, -1000};
    const auto rock = [&](const vec<double, 3>& c) {
        return translate(curl(boundary(wind, translate(sphere{{0, 0, 0}, 2} + bumps, -c))), c);
    };
    CHECK(worst_gap<3>(rock(away), rock(away * 0), 50, 3) < 0.01);
    CHECK(worst_gap<3>(length(rock(away)), as_field(0), 50, 3) < 8);

    const auto check_on = [&](const auto& ground, double tolerance) {
        const auto scene = [&](const vec<double, 3>& c) {
            return translate(curl(boundary(wind, obstacles(sphere{c + vec{0, 0.9, 0}, 1}, ground))),
                             c + vec{0, 1.5, 0});
        };
        CHECK(worst_gap<3>(scene(away), scene(away * 0), 50, 1.4) < tolerance);
        CHECK(leak<3>(scene(away), sphere{{0, -0.6, 0}, 1}, 0, plane{{0, -1.5, 0}, {0, 1, 0}}) < 1e-5);
    };
    check_on(plane{{0, 0, 0}, {0, 1, 0}}, 1e-9);
    check_on([](auto p) { return p.y; }, 1e-6);

    const auto over_hills =
        curl(boundary(wind, plane{{0, 0, 0}, {0, 1, 0}} + scale(bumps, {0.3, 0, 0.3}) * 5, {.width = 2}));
    CHECK(worst_gap<3>(length(translate(over_hills, away + vec{0, 1.5, 0})), as_field(0), 50, 1) < 3);
}

TEST_CASE("a wind passes a tall pole level, and the same at every height") {
    const auto check = [](const auto& pole) {
        const auto flow = curl(boundary(uniform_wind({2, 0, 0}), pole));
        CHECK(gap(flow(0.6, 2.0, 0.6), flow(0.6, 50.0, 0.6)) < 0.05);
        CHECK(length(flow(0.0, 2.0, 0.7)) < 6);
    };
    check(capsule{{0, 0, 0}, {0, 100, 0}, 0.5});
    check(box{{0, 50, 0}, {0.5, 50, 0.5}});
}

TEST_CASE("a plume is the flow inside its region, is still outside, and has no divergence") {
    const capsule column{{0, -9, 0}, {0, 9, 0}, 1};
    const auto potential = noise + uniform_wind({0, 2, 0});
    const auto flow = curl(plume(potential, column));
    const auto points = random_points<3>(60, 2.2);
    for (const auto& p : points) {
        if (column(p) < 0) CHECK(gap(flow(p), curl(potential)(p)) < 1e-14);
        if (column(p) > 1) CHECK(length(flow(p)) == 0);
    }
    CHECK(relative_divergence(flow, points) < 1e-5);
}

TEST_CASE("a batch around obstacles has the point call's bits") {
    const auto flow = curl(boundary(value{}, obstacles(sphere{{0, 0}, 1}, moving(sphere{{3, 0}, 1}, {1, 0}))));
    const auto points = random_points<2, float>(100, 4);
    on_each_simd([&](simd) {
        auto out = points;
        evaluate(flow, out, out);
        CHECK(mismatches(flow, points, out) == 0);
    });
}

TEST_CASE("floors that coincide carry the flow as one floor does") {
    const auto wind = uniform_wind({0.6, 0, -0.8});
    const plane level{{0, 0, 0}, {0, 1, 0}};
    const auto air = wind + with_speed(perlin{}, 1);
    const auto same = [&](const auto& several, const auto& one, const vec<double, 3>& at, double within = 0.02) {
        const auto near_floor = [&](const auto& solid) {
            return translate(curl(boundary(wind, solid, {.width = 1})), at + vec{0, 0.5, 0});
        };
        CHECK(worst_gap<3>(near_floor(several), near_floor(one), 40, 0.5) < within);
        CHECK(leak<3>(translate(curl(boundary(air, several)), at), level) < 1e-5);
    };
    const box slab{{0, -1, 0}, {20, 1, 20}};
    const box next{{33, -1, 5}, {20, 1, 20}};
    same(obstacles(level, level, level), level, {3, 0, 4});
    same(obstacles(level, slab), level, {3, 0, 4});
    same(obstacles([](auto p) { return p.y; }, slab, sphere{{9, 0, 9}, 1}), level, {3, 0, 4});
    same(obstacles(slab, next), box{{16.5, -1, 2}, {36.5, 1, 20}}, {16, 0, 2});
    // A seam leaves a ripple.
    same(obstacles(slab, box{{40, -1, 0}, {20, 1, 20}}), box{{20, -1, 0}, {40, 1, 20}}, {20, 0, 2}, 0.3);

    const auto poles = obstacles(capsule{{0, -9, 0}, {0, 2, 0}, 1}, capsule{{0, 7, 0}, {0, -2, 0}, 1});
    CHECK(gap(curl(boundary(wind, poles))(0.8, 0.0, 0.6),
              curl(boundary(wind, capsule{{0, -9, 0}, {0, 7, 0}, 1}))(0.8, 0.0, 0.6)) < 0.1);
    const sphere disc{{0, 0}, 2};
    CHECK(worst_gap<2>(curl(boundary(noise, obstacles(disc, disc))), curl(boundary(noise, disc)), 100, 4) < 1e-6);
}

TEST_CASE("a boundary that an adaptor hides from another is refused") {
    const auto inner = boundary(uniform_wind({1, 0, 0}), sphere{{0, 0, 0}, 1});
    const sphere ball{{2.2, 0, 0}, 1};
    CHECK_REFUSED("obstacles(a, b)", boundary(inner * 1, ball));
    CHECK_REFUSED("obstacles(a, b)", boundary(translate(inner, {0, 1, 0}) + perlin{}, ball));
    CHECK_REFUSED("obstacles(a, b)", boundary(plume(inner, sphere{{0, 0, 0}, 9}), ball));
    CHECK(leak<3>(curl(boundary(warp(noise, curl(inner), 0.1), ball)), ball) < 1e-6);
}
