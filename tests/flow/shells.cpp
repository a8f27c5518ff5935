// keep_out beside solids that are thin and not convex. Plain geometry says which side each particle is on.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

constexpr double stride = 0.5;
constexpr advect_options one_step{.method = integrator::euler};

constexpr auto in_box = [](const auto& p) {
    bool inside = true;
    for (int a = 0; a < p.size(); ++a) inside = inside && std::abs(p[a]) < 2;
    return inside;
};
constexpr auto in_ball = [](const auto& p) { return dot(p, p) < 4; };

/// How many particles change sides or end in the solid. Their winds turn, so they slide along walls and edges into
/// others. Those outside are first blown at the middle.
template <int N, class T = double, class Solid, class Side>
int lost_through(const Solid& solid, const Side& side, double step = stride) {
    random_source roll;
    int lost = 0;
    for (auto p : random_points<N, T>(32, 2.4)) {
        if (solid(p) <= 0) continue;
        const bool first = side(p);
        vec<double, N> wind = first ? roll.direction<N>() : roll.direction<N>() - vec<double, N>(p);
        for (int i = 1; i <= 16 && side(p) == first && solid(p) >= 0; ++i) {
            p = advected(keep_out(wind * (step / length(wind)), solid), one_step)(p);
            if (i % 10 == 0) wind = roll.direction<N>();
        }
        lost += side(p) == first && solid(p) >= 0 ? 0 : 1;
    }
    return lost;
}

/// A floor at y = 0, and a wall on it at x = 0 that leans by `lean`.
constexpr auto fenced = [](double half, double lean) {
    return [=](auto p) { return min(p.y, abs(p.x + p.y * lean) / std::sqrt(1 + lean * lean) - half); };
};

} // namespace

TEST_CASE("a shell holds particles on both sides, down to a hundredth of the step") {
    for (const double half : {0.04, stride / 200}) {
        CAPTURE(half);
        CHECK(lost_through<2>(abs(box{{0, 0}, {2, 2}}) - half, in_box) == 0);
        CHECK(lost_through<2>((abs(sphere{{0, 0}, 2}) - half) * 0.01, in_ball) == 0);
        const auto cube = [](double size) { return box{{0, 0, 0}, {size, size, size}}; };
        CHECK(lost_through<3, float>(max(cube(2 + half), -cube(2 - half)), in_box) == 0);
        CHECK(lost_through<3>([=](auto p) { return abs(length(p) - 2) - half; }, in_ball) == 0);
        for (const double lean : {0.0, 1.0})
            CHECK(lost_through<2>(fenced(half, lean), [=](const auto& p) { return p.x + p.y * lean < 0; }) == 0);
    }
}

TEST_CASE("a baked shell holds particles, though its distance is blurred") {
    const grid<2> cells{.size = 96, .step = 0.0625, .origin = -3};
    std::vector<float> distances;
    for (int y = 0; y < 96; ++y) {
        for (int x = 0; x < 96; ++x)
            distances.push_back(static_cast<float>(std::abs(box{{0, 0}, {2, 2}}(x / 16.0 - 3, y / 16.0 - 3)) - 0.06));
    }
    for (const double step : {2.0, 8.0}) CHECK(lost_through<2>(sampled(distances, cells), in_box, step) == 0);
}

TEST_CASE("particles slide along thin walls, and a step that crosses nothing is left as it is") {
    const double half = stride / 200;
    const auto fence = fenced(half, 0);
    vec p{-1.3, 0.2, 0.0};
    for (int i = 0; i < 8; ++i) p = advected(keep_out(vec{0.4, -0.2, 0.2}, fence), one_step)(p);
    CHECK(gap(p, vec{-half, 0.0, 1.6}) < 1e-9);
    const vec along{0.0, 0.0, stride};
    CHECK(advected(keep_out(along, fence), one_step)(p) == p + along);

    const auto globe = (abs(sphere{{0, 0}, 2}) - half) * 0.01;
    vec q{0.0, 1.9};
    for (int i = 0; i < 40; ++i) q = advected(keep_out(vec{stride, 0}, globe), one_step)(q);
    CHECK(gap(q, vec{2 - half, 0.0}) < 0.01);
}

TEST_CASE("particles slide down into a valley") {
    const auto valley = [](auto p) { return p.y - p.x * p.x * 0.5; };
    for (const double x : {-2.0, 0.7, 1.5}) {
        vec p{x, x * x * 0.5 + 0.1};
        for (int i = 0; i < 30; ++i) p = advected(keep_out(vec{0, -stride}, valley), one_step)(p);
        CHECK(gap(p, vec{0, 0}) < 0.01);
    }
}

TEST_CASE("a thin shell holds particles with inertia, and carries them along when it moves") {
    const auto crate = [](double t) { return moving(abs(box{vec{t, 0.0}, vec{2, 2}}) - 0.01, {1, 0}); };
    auto positions = random_points<2, float>(64, 1.9);
    auto velocities = random_points<2, float>(64, 5, 2);
    for (int i = 0; i < 30; ++i)
        advect(keep_out(vec{0, 0}, crate(0)), positions, velocities, {.dt = 0.1, .drag = 0, .gravity = {3, -10}});
    for (const auto& p : positions) CHECK(gap(p, vec{1.99, -1.99}) < 0.01);

    for (auto p : random_points<2>(30, 1.9)) {
        for (int i = 0; i < 12; ++i)
            p = advected([&](double t) { return keep_out(vec{0.0, -0.3}, crate(t)); }, i * 0.5, {.dt = 0.5})(p);
        CHECK(in_box(p - vec{6, 0}));
    }
}

TEST_CASE("stored steps and batches beside a thin shell have the bits of point calls") {
    const auto shell = abs(box{{0, 0}, {2, 2}}) - 0.005;
    const auto step = advected(keep_out(vec{0.4, 0.3}, shell), one_step);
    const any_field<2> stored = shell;
    auto points = random_points<2, float>(40, 2.5);
    for (int i = 0; i < 8; ++i) {
        const auto before = points;
        evaluate(step, before, points);
        for (std::size_t k = 0; k < points.size(); ++k) {
            CHECK(points[k] == step(before[k]));
            CHECK(points[k] == advected(keep_out(vec{0.4, 0.3}, stored), one_step)(before[k]));
        }
    }
}
