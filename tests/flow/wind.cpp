// A wind among obstacles: how fast it gets, however they are placed, combined and stored.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

using vec3 = vec<double, 3>;

constexpr auto wind = uniform_wind({0.8, 0, 0.6});
constexpr plane ground{{0, 0, 0}, {0, 1, 0}};

/// Looks at the flow on the obstacle's surface and in the layer above it, near points that `pick` gives.
/// The flow must slide, have no divergence, and stay below `limit`.
template <class Flow, class Obstacle, class Pick>
void check_passes(const Flow& flow, const Obstacle& obstacle, const Pick& pick, double limit = 4, int count = 40) {
    random_source roll;
    double peak = 0;
    double across = 0;
    std::vector<vec3> in_layer;
    for (int i = 0; i < count; ++i) {
        vec3 p = pick();
        const auto surface = with_gradient(obstacle);
        for (int round = 0; round < 5; ++round) {
            const auto [d, slope] = surface(p);
            p -= slope * ((d - 1e-9) / std::max(dot(slope, slope), 1e-9));
        }
        const auto [d, slope] = surface(p);
        // A point in a crease has two normals.
        if (std::abs(d) > 1e-8 || gap(surface(p + slope * 1e-3).value, dot(slope, slope) * 1e-3) > 1e-5) continue;
        across = std::max(across, gap(dot(flow(p), slope), 0.0));
        p += slope / length(slope) * roll.between(0.01, 0.7);
        if (surface(p).value < 0.01) continue;
        peak = std::max(peak, length(flow(p)));
        if (in_layer.size() < 3) in_layer.push_back(p);
    }
    CHECK(peak > 0.5);
    CHECK(peak < limit);
    CHECK(across < 1e-4);
    CHECK(relative_divergence(flow, in_layer) < 1e-5);
}

/// The same in the usual wind, within `reach` of `centre`.
template <class Obstacle>
void check_near(const Obstacle& obstacle, const vec3& centre, const vec3& reach,
                const boundary_options& options = {.width = 1}) {
    random_source roll(7);
    check_passes(curl(boundary(wind, obstacle, options)), obstacle, [&] { return centre + roll.point<3>(1) * reach; });
}

} // namespace

TEST_CASE("a wind stays below four times its speed among poles and balls that are placed at random") {
    random_source roll;
    for (int i = 0; i < 16; ++i) {
        const vec3 foot = roll.point<3>(500) * vec{1, 0, 1};
        const vec3 lean = vec{0, 1, 0} + roll.point<3>(0.45);
        const vec3 joint = foot + lean * roll.between(8, 30);
        const vec3 arm = cross(lean, roll.direction<3>()) * 20;
        const double radius = roll.between(0.3, 0.8);
        const auto solid =
            obstacles(ground, capsule{foot - lean, foot + lean * 40, radius},
                      capsule{joint, joint + arm + vec{0, 12, 0}, radius}, sphere{foot + roll.point<3>(1.5), 0.5});
        CAPTURE(i);
        check_passes(curl(boundary(wind, solid)), solid, [&] {
            const vec3 places[] = {foot, joint, joint + arm * roll.between(0, 1), foot + lean * roll.between(0, 40)};
            return places[roll.below(4)] + roll.point<3>(2);
        });
    }
}

TEST_CASE("so it does along a corridor with a pillar, and a wall on the ground") {
    const vec3 side{0.6, 0, -0.8};
    const auto corridor = obstacles(ground, plane{{0, 9, 0}, {0, -1, 0}}, plane{side * 6, -side},
                                    plane{side * -6, side}, capsule{{80, -1, 60}, {80, 10, 60}, 0.8});
    check_near(corridor, {80, 4.5, 60}, {4, 5, 4});
    check_near(corridor, {-400, 4.5, -300}, {5, 5, 5});

    const vec<vec3, 3> turn{vec3{0.8, 0, -0.6}, vec3{0, 1, 0}, vec3{0.6, 0, 0.8}};
    check_near(obstacles(ground, transform(box{{0, 0, 9}, {60, 25, 0.5}}, turn)), {-5, 12, 7}, {50, 14, 40});
}

TEST_CASE("shapes are recognised under adaptors, and unions under min and smooth_min") {
    const capsule pole{{0, -90, 0}, {20, 90, 0}, 3};
    check_near(translate(scale(pole, 3), {-700, 0, 40}), {703, 0, -40}, {4, 30, 3});
    const sphere ball{{0, 0, -60}, 1};
    check_near(translate(min(ball, sphere{{0, 0, 60}, 1}), 2), {0, 0, 0}, {3, 3, 90});
    check_near(smooth_min(ground, capsule{{5, 0, 5}, {5, 30, 5}, 0.7}, 0.6), {5, 3, 5}, {2, 3, 2});
}

TEST_CASE("a user's own distance field is as good, or is refused until its centre is stated") {
    check_near([](auto p) { return length(cross(p - vec{30, 0, 9}, vec{0, 0.8, 0.6})) - 1; }, {30, 0, 9}, {3, 40, 30});

    const vec3 centre{-90, 250, 40};
    const auto baked = [=](auto p) { return min(length(p - centre) - 1, 3); };
    CHECK_REFUSED("State it with moving(obstacle, zero, zero, centre)", boundary(wind, baked)(centre));
    check_near(moving(baked, centre * 0, centre * 0, centre), centre, {2, 2, 2});
}

TEST_CASE("a width that is left out grows with a large obstacle, and with hills") {
    const sphere rock{{5, 0, 0}, 40};
    CHECK(worst_gap<3>(curl(boundary(wind, rock)), curl(boundary(wind, rock, {.width = 40})), 20, 70) < 1e-12);
    check_near([](auto p) { return p.y - sin(p.x * 0.02) * cos(p.z * 0.03) * 15; }, {0, 0, 0}, {900, 9, 900}, {});
}

TEST_CASE("a width that is left out grows no more than it must") {
    const auto noise = with_speed(perlin{}, 1);
    const box floor{{0, 0, 0}, {100, 1, 100}};
    CHECK(curl(boundary(wind, floor))(3.0, 5.0, 7.0) == curl(wind)(3.0, 5.0, 7.0));
    CHECK(curl(boundary(noise, floor))(3.3, 2.3, 7.1) == curl(noise)(3.3, 2.3, 7.1));
    const auto apart = obstacles(sphere{{0, 0, 0}, 0.5}, sphere{{500, 0, 0}, 50});
    CHECK(curl(boundary(wind, apart))(0.0, 2.0, 0.0) == curl(wind)(0.0, 2.0, 0.0));
    check_near(floor, {0, 0, 0}, {104, 4, 104}, {});
    const auto past_both = curl(boundary(wind, obstacles(sphere{{0, 0, 0}, 50}, sphere{{0, 70, 0}, 1})));
    for (const auto& p : random_points<3>(100, 1)) CHECK(length(past_both(vec3{0, 70, 0} + p * (1.3 / length(p)))) < 4);

    // Large eddies need a wide layer too.
    const auto eddies = curl(boundary(with_speed(scale(perlin{}, 0.01), 1), sphere{{30, 20, 10}, 50}));
    for (const auto& p : random_points<3>(100, 1)) CHECK(length(eddies(vec3{30, 20, 10} + p * (50.3 / length(p)))) < 5);
}

TEST_CASE("large eddies don't race along the ground, or along the walls of a room") {
    for (const double cell : {10.0, 300.0}) {
        const auto eddies = with_speed(scale(perlin{}, 1 / cell), 1);
        const auto over_ground = curl(boundary(eddies, ground));
        const auto indoors = curl(boundary(eddies, -box{{0, cell, 0}, {cell * 4, cell, cell * 4}}));
        for (const auto& p : random_points<3>(60, cell * 3)) {
            CHECK(length(over_ground(p.x, 0.1, p.z)) < 6);
            CHECK(length(indoors(p.x, 0.1, p.z)) < 6);
        }
    }
}

TEST_CASE("a solid with a hole has a centre") {
    check_near([](auto p) { return abs(length(p) - 2.5) - 0.2; }, {0, 0, 0}, {4, 4, 4});
}

TEST_CASE("an endless plane turns the whole of a wind that blows into it") {
    const auto flow = curl(boundary(wind, plane{{0, 0, 0}, {-0.6, 0.8, 0}}));
    CHECK(gap(flow(900.0, 900.0, 50.0), vec{0.512, 0.384, 0.6}) < 1e-9);
    CHECK(length(flow(800.0, 600.5, -70.0)) < 2);
}

TEST_CASE("nested boundaries slide along both surfaces") {
    const sphere left{{0, 0, 0}, 1};
    const sphere right{{0, 2.2, 0}, 1};
    random_source roll;
    check_passes(curl(boundary(boundary(wind, left), right, {.width = 1.5})), obstacles(left, right),
                 [&] { return vec{0, 1.1, 0} + roll.point<3>(1.5); });
}

TEST_CASE("a motion is carried through adaptors, and a long obstacle that moves stirs the air gently") {
    const capsule pole{{0, -30, 0}, {0, 30, 0}, 1};
    // This is the pole at half its size, mirrored in x, so it moves at {-1, 0, 0} and spins the other way about z.
    const auto flow = curl(boundary(wind * 0, scale(moving(pole, {2, 0, 0}, {0, 0, 0.01}), {-2, 2, 2})));
    for (const double y : {-14.0, 0.5, 11.0}) {
        const vec3 normal{0.6, 0, 0.8};
        const vec3 p = vec{0, y, 0} + normal * 0.5;
        CHECK(gap(dot(flow(p), normal), dot(vec{-1, 0, 0} + cross(vec{0, 0, -0.01}, p), normal)) < 1e-9);
        CHECK(length(flow(p + normal * 0.1)) < 6);
    }
}

TEST_CASE("a user's function may change what it captures between calls") {
    vec3 centre{0, 0, 0};
    const auto flow = curl(boundary(wind, [&](auto p) { return length(p - centre) - 1; }));
    const vec3 before = flow(1.0, 0.5, 0.5);
    centre = {0, 300, 0};
    CHECK(gap(flow(1.0, 300.5, 0.5), before) < 1e-4);
}
