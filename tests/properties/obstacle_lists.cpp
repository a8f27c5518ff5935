// Obstacles in a run-time list, and baked into a volume.
#include "../support/test.hpp"

#include <variant>

using namespace eddy;
using namespace support;

namespace {

const any_vector_field<3> breeze = perlin{.seed = 1} * 0.3 + uniform_wind({1, 0, 0.3});

/// The velocity through an obstacle's surface, at points that are moved onto it.
template <class Flow, class Solid>
double worst_leak(const Flow& flow, const Solid& solid, const vec<double, 3>& centre,
                  const vec<double, 3>& velocity = {}) {
    double worst = 0;
    for (auto p : random_points<3>(10, 1)) {
        p = p + centre;
        for (int i = 0; i < 20; ++i) p = p - gradient(solid)(p) * solid(p);
        worst = std::max(worst, std::abs(dot(flow(p) - velocity, gradient(solid)(p))));
    }
    return worst;
}

} // namespace

TEST_CASE("a long list has the flow of its members, in batches and stored") {
    random_source roll;
    std::vector<any_field<3>> crowd;
    std::vector<std::pair<vec<double, 3>, vec<double, 3>>> motions;
    for (const auto& cell : points_of(grid<3, double>{.size = {5, 4, 4}, .step = 4, .origin = -8})) {
        const auto centre = cell + roll.point<3>(0.3);
        const auto arm = roll.point<3>(0.8);
        motions.emplace_back(centre, roll.point<3>(1));
        if (crowd.size() % 3 == 0) crowd.emplace_back(moving(sphere{centre, 0.8}, motions.back().second));
        else if (crowd.size() % 3 == 1)
            crowd.emplace_back(moving(capsule{centre - arm, centre + arm, 0.4}, motions.back().second));
        else crowd.emplace_back(moving(translate(sphere{{0, 0, 0}, 0.6}, centre * -1), motions.back().second));
    }
    const auto flow = curl(boundary(breeze, obstacles(crowd)));
    for (std::size_t i = 0; i < crowd.size(); i += 7)
        CHECK(worst_leak(flow, crowd[i], motions[i].first, motions[i].second) < 1e-9);

    // A pack of points meets many more obstacles than any one of them does.
    const auto points = random_points<3, float>(300, 9);
    std::vector<vec<float, 3>> out(points.size());
    evaluate(flow, points, out);
    CHECK(mismatches(flow, points, out) == 0);
    evaluate(any_vector_field<3>(flow), points, out);
    CHECK(mismatches(flow, points, out) == 0);

    auto moved = points;
    std::erase_if(moved, [&](const auto& p) { return obstacles(crowd)(p) < 0; });
    advect(keep_out(vec{3, 1, 0}, obstacles(crowd)), moved, {.dt = 0.3});
    CHECK(std::ranges::none_of(moved, [&](const auto& p) { return obstacles(crowd)(p) < 0; }));
}

TEST_CASE("a boundary of a stored boundary is one call with the obstacles of both") {
    const std::vector row{sphere{{0, 0, 0}, 1}, sphere{{2.5, 0, 0}, 1}, sphere{{1, 2.2, 0}, 1}};
    any_vector_field<3> potential = breeze;
    for (const auto& ball : row) potential = boundary(potential, ball);
    const any_vector_field<3> at_once = curl(boundary(breeze, obstacles(row)));
    CHECK(worst_gap<3>(any_vector_field<3>(curl(potential)), at_once, 100, 3) < 1e-12);
    const vec on_first{0.8, 0.6, 0.0};
    CHECK(gap(dot(curl(potential)(on_first), on_first), 0.0) < 1e-9);

    const any_field<2> air = uniform_wind({1, 0.3});
    const sphere a{{0, 0}, 1}, b{{2.5, 0}, 1}, c{{1, 2.2}, 1};
    const any_field<2> first = boundary(air, a, {.width = 2});
    CHECK(worst_gap<2>(boundary(boundary(first, b), c), boundary(boundary(boundary(air, a, {.width = 2}), b), c), 100,
                       3) == 0);
}

TEST_CASE("a list has the bits of the static form, with poles that meet and balls that are far apart") {
    const sphere ball{{6, 0, 0}, 1};
    const sphere distant{{-30, 4, 0}, 2};
    const capsule pole{{0, -30, 0}, {0, 30, 0}, 1};
    const capsule beam{{-2, 1, -20}, {2, 1, 20}, 1};
    const std::vector<std::variant<sphere<double, 3>, capsule<double, 3>>> listed{ball, pole, distant, beam};
    const auto fixed = curl(boundary(breeze, obstacles(ball, pole, distant, beam)));
    const auto points = random_points<3, float>(150, 7);
    std::vector<vec<float, 3>> out(points.size());
    evaluate(curl(boundary(breeze, obstacles(listed))), points, out);
    CHECK(mismatches(fixed, points, out) == 0);
    CHECK(obstacles(std::vector{ball, distant})(6.0, 3.0, 0.0) == 2);
    const capsule in_float{vec{0.1F, 0.0F, 0.0F}, vec{0.7F, 1.0F, 0.0F}, 0.3F};
    CHECK(obstacles(std::vector{in_float})(6.0, 3.0, 0.0) == in_float(6.0, 3.0, 0.0));
}

TEST_CASE("no flow crosses two surfaces that coincide") {
    const std::vector<any_field<3>> slabs{box{{0, -1, 0}, {2, 1, 2}}, box{{1, -1, 0}, {2, 1, 2}}};
    const auto flow = curl(boundary(breeze, obstacles(slabs)));
    for (const double y : {0.0, 1e-12, 1e-7}) CHECK(std::abs(flow(0.5, y, 0.3).y) < 1e-6);
}

TEST_CASE("a particle at the centre of a ball, or on the axis of a capsule, is put outside") {
    const std::vector<any_field<3>> solids{sphere{{0, 0, 0}, 1}, capsule{{5, -2, 0}, {5, 2, 0}, 1}};
    std::vector<vec<float, 3>> motes{{0, 0, 0}, {5, 1, 0}};
    advect(keep_out(vec{0, 0, 0}, obstacles(solids)), motes, {});
    for (const auto& p : motes) CHECK((obstacles(solids)(p) >= 0 && obstacles(solids)(p) < 1e-4));
}

TEST_CASE("a baked distance volume is an obstacle with a smooth flow") {
    const sphere ball{{41, 0, -0.5}, 1};
    const grid<3> where{.size = 17, .step = 0.25, .origin = {38.5, -2, -2}};
    std::vector<float> distances(where.count());
    evaluate(ball, where, distances);
    const auto baked = sampled(distances, where);
    const auto flow = curl(boundary(breeze, baked));
    CHECK(worst_leak(flow, baked, {41, 0, -0.5}) < 1e-6);

    // Along a line through the layer, across the volume's cells and faces.
    double jump = 0;
    double fastest = 0;
    auto before = flow(37.0, 0.6, -1.5);
    for (double x = 37; x < 44; x += 1.0 / 512) {
        const auto now = flow(x, 0.6, -1.5);
        jump = std::max(jump, length(now - std::exchange(before, now)));
        fastest = std::max(fastest, length(now));
    }
    CHECK(jump < 0.01);
    CHECK(fastest < 3);
    // The ball is near the volume's face, but nothing is left of it beyond a width from there.
    CHECK(gap(flow(60.0, 0.0, -0.5), curl(breeze)(60.0, 0.0, -0.5)) == 0);
    const std::vector<any_field<3>> listed{baked};
    CHECK(gap(curl(boundary(breeze, obstacles(listed)))(42.6, 0.0, -0.5), flow(42.6, 0.0, -0.5)) == 0);
}
