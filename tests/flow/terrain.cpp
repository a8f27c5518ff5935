// A wind over hills, and among the solids that stand on them.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

using vec3 = vec<double, 3>;

constexpr vec3 breeze{2.4, 0, -3.2};
constexpr auto wind = uniform_wind(breeze);
constexpr plane level{{0, 0, 0}, {0, 1, 0}};

struct extremes {
    double least_along = 1e9; ///< The speed along the wind's direction, as a share of the wind's.
    double peak = 0;          ///< The speed, as a share of the wind's, where the slope is under 45 degrees.
    double across = 0;        ///< The speed into the ground.
};

/// Looks at a flow from the ground up to `top` above it, all over a map that is 60,000 units wide.
template <class Flow, class Height>
extremes over_map(const Flow& flow, const Height& height, double top, const vec3& blows = breeze) {
    random_source roll;
    extremes found;
    for (int i = 0; i < 150; ++i) {
        const double x = roll.between(-3e4, 3e4);
        const double z = roll.between(-3e4, 3e4);
        const auto [h, slope] = with_gradient(height)(x, z);
        found.across = std::max(found.across, std::abs(dot(flow(x, h, z), vec3{-slope.x, 1, -slope.y})));
        for (const double above : {0.0, 0.4, 2.0, roll.between(0, top), roll.between(0, top)}) {
            const vec3 v = flow(x, h + above, z) / length(blows);
            found.least_along = std::min(found.least_along, dot(v, blows) / length(blows));
            if (length(slope) < 1) found.peak = std::max(found.peak, length(v));
        }
    }
    return found;
}

void check_follows(const extremes& found) {
    CHECK(found.least_along > 0.3);
    CHECK(found.peak < 2.5);
    CHECK(found.across < 1e-3);
}

auto hills_of(double amplitude, double frequency) {
    return fbm(perlin{.seed = 2}, {.octaves = 3, .frequency = frequency, .amplitude = amplitude});
}

} // namespace

TEST_CASE("a wind follows hills and mountains, at any width and altitude") {
    for (const auto& [amplitude, frequency] : {std::pair{30.0, 0.004}, {1000.0, 0.0004}, {400.0, 0.002}, {0.3, 0.5}}) {
        for (const double altitude : {0.0, 2500.0}) {
            CAPTURE(amplitude, altitude);
            const auto height = hills_of(amplitude, frequency) + altitude;
            const auto above = [=](auto p) { return p.y - height(p.x, p.z); };
            const auto flow = curl(boundary(wind, above, altitude > 0 ? boundary_options{0.5} : boundary_options{}));
            check_follows(over_map(flow, height, amplitude * 8));
            CHECK(relative_divergence(flow, std::vector<vec3>{{4500, altitude + amplitude * 2, 22500}}) < 1e-5);
            // High above the hills, nothing is left of them.
            CHECK(length(flow(700.0, altitude + amplitude * 20 + 20, -90.0) - breeze) < 1e-9);
        }
    }
}

TEST_CASE("near the ground it keeps the wind's speed over the map, and climbs with the slope") {
    const auto flow = curl(boundary(uniform_wind({3, 0}), [](auto p) { return (p.y - sin(p.x * 0.01) * 40) * 0.5; }));
    for (const auto& p : random_points<2>(40, 2e4)) {
        const auto v = flow(p.x, std::sin(p.x * 0.01) * 40 + 0.3);
        CHECK(length(v - vec{3.0, 3 * 0.4 * std::cos(p.x * 0.01)}) < 1e-6);
    }
}

TEST_CASE("so it does over a sea, on a lone hill, and over ground that moves") {
    const auto height = hills_of(60, 0.003);
    const auto land = coord::y - project<0, 2>(height);
    check_follows(over_map(curl(boundary(wind, obstacles(land, level))), (max)(height, 0), 400));

    const vec3 drift{1, 0, 0};
    const auto swell = curl(boundary(wind, moving(land, drift)));
    check_follows(over_map([&](auto... p) { return swell(p...) - drift; }, height, 400, breeze - drift));

    const auto in_calm = curl(boundary(perlin{} * 1e-3, moving(land, drift)));
    check_follows(over_map([&](auto... p) { return in_calm(p...) - drift; }, height, 400, -drift));

    const auto lone = [](auto x, auto z) { return exp(((x - 9000) * (x - 9000) + z * z) * -1e-4) * 80; };
    const auto past = curl(boundary(wind, [=](auto p) { return p.y - lone(p.x, p.z); }));
    for (const auto& p : random_points<3>(100, 150)) {
        const vec3 v = past(p.x + 9000, lone(p.x + 9000, p.z) + std::abs(p.y) * 0.02, p.z) / length(breeze);
        CHECK(dot(v, breeze) >= 0);
        CHECK(length(v) < 2.5);
    }
}

TEST_CASE("the ground is the half space that has hills, and a second one is refused") {
    const auto height = hills_of(60, 0.003);
    const auto land = coord::y - project<0, 2>(height);
    check_follows(over_map(curl(boundary(wind, obstacles(5000 - coord::y, land))), height, 400));
    const auto roof = 200 - coord::y - project<0, 2>(reseed(height, 1));
    CHECK_REFUSED("only one ground", curl(boundary(wind, obstacles(land, roof)))(0.0, 100.0, 0.0));
    CHECK_REFUSED("can't find the centre", curl(boundary(wind, (min)(land, 50)))(0.0, 100.0, 0.0));
    check_follows(over_map(curl(boundary(wind, (max)(land, abs(coord::x - 900) - 4e4))), height, 400));
}

TEST_CASE("under a level roof, all the wind passes over each hill") {
    const auto height = [](auto x) { return sin(x * 0.02) * 10; };
    const auto land = [=](auto p) { return p.y - height(p.x); };
    const auto flow = curl(boundary(uniform_wind({3, 0}), obstacles(land, plane{{0, 40}, {0, -1}})));
    for (const auto& p : random_points<2>(40, 2e4)) {
        const double gap = 40 - height(p.x);
        CHECK_THAT(flow(p.x, height(p.x) + 1.5).x * gap, WithinAbs(3 * 40, 3));
        CHECK(length(flow(p.x, 39.5)) < 3 * 2.2);
        CHECK(std::abs(flow(p.x, 40.0).y) < 1e-9);
    }
    const auto bridge = curl(boundary(uniform_wind({3, 0}), obstacles(land, box{{0, 41}, {400, 1}})));
    for (const auto& p : random_points<2>(100, 1)) CHECK(length(bridge(p.x * 380, 39.7 - std::abs(p.y) * 20)) < 3 * 3);
}

TEST_CASE("a wind in one place is refused over hills, and its recipe follows them") {
    const auto height = hills_of(30, 0.004);
    const auto land = coord::y - project<0, 2>(height);
    const sphere place{{5000, 0, 0}, 100};
    const auto mask = smoothstep(0, -60, place);
    CHECK_REFUSED("can't follow hills", curl(boundary(wind * mask, land))(0.0, 40.0, 0.0));
    CHECK_REFUSED("can't follow hills", curl(boundary(plume(wind, place), land))(0.0, 40.0, 0.0));
    const auto local = curl(cross(breeze, vec3{0, 1, 0}) * land * mask);
    const auto [h, slope] = with_gradient(height)(5010.0, 5.0);
    CHECK(length(local(5010.0, h, 5.0) - breeze - vec3{0, breeze.x * slope.x + breeze.z * slope.y, 0}) < 1e-9);
}

TEST_CASE("solids on a hill meet the wind as they do on level ground") {
    const auto height = hills_of(200, 0.001);
    const auto land = coord::y - project<0, 2>(height);
    for (const auto& place : random_points<2>(4, 9000)) {
        const vec3 foot{place.x, height(place), place.y};
        const capsule pole{foot - vec{0, 1, 0}, foot + vec{0, 60, 0}, 1};
        const sphere rock{foot + vec{9, 0.5, 0}, 2};
        const auto solids = obstacles(land, pole, rock);
        const auto flow = curl(boundary(wind, solids));
        for (const double height_on_pole : {1.5, 40.0})
            CHECK(std::abs(dot(flow(foot + vec{-0.6, height_on_pole, 0.8}), vec3{-0.6, 0, 0.8})) < 1e-6);
        double peak = 0;
        for (const auto& r : random_points<3>(300, 1)) {
            for (const vec3& p :
                 {foot + r * vec{2, 3, 2}, foot + vec{0, 30, 0} + r * vec{2, 33, 2}, foot + vec{9, 0, 0} + r * 4})
                if (solids(p) > 0) peak = std::max(peak, length(flow(p)) / length(breeze));
        }
        CAPTURE(foot.y);
        CHECK(peak < 4);
    }
}
