// Integrators against closed-form paths.
#include "../support/test.hpp"

#include <glm/glm.hpp>

using namespace eddy;
using namespace support;

namespace {

/// Rigid rotation about the origin, at `rate` radians per unit of time.
constexpr auto turning = [](auto rate) { return curl([rate](auto p) { return dot(p, p) * -0.5 * rate; }); };

/// The order of convergence at time 1, where `step(p, t, options)` should have turned (1, 0) by `angle`.
template <class Step>
double order_of(integrator method, double angle, const Step& step) {
    const auto error = [&](int steps) {
        vec p{1.0, 0.0};
        for (int i = 0; i < steps; ++i)
            p = step(p, 1.0 * i / steps, advect_options{.dt = 1.0 / steps, .method = method});
        return length(p - vec{std::cos(angle), std::sin(angle)});
    };
    return std::log2(error(32) / error(64));
}

} // namespace

TEST_CASE("the integrators converge at orders 1, 2 and 4, in steady and changing flow") {
    const auto steady = [](const auto& p, double, const advect_options& options) {
        return advected(turning(1.0), options)(p);
    };
    const auto changing = [](const auto& p, double t, const advect_options& options) {
        return advected([](auto now) { return turning(3 * now * now); }, t, options)(p);
    };
    for (const auto& [method, order] :
         {std::pair{integrator::euler, 1}, {integrator::midpoint, 2}, {integrator::rk4, 4}}) {
        CHECK_THAT(order_of(method, 1, steady), WithinAbs(order, 0.1));
        CHECK_THAT(order_of(method, 1, changing), WithinAbs(order, 0.1));
    }
}

TEST_CASE("advect moves the user's particles in place, by the midpoint formula") {
    struct particle {
        glm::vec2 position;
        int age;
    };
    const auto flow_at = [](float t) { return curl(evolve(value{}, t)); };
    const auto start = random_points<2, float>(70);
    std::vector<particle> particles;
    particles.reserve(start.size());
    for (const auto& p : start) particles.push_back({p, 7});
    advect(flow_at, 2.0F, particles, &particle::position, {.dt = 0.25});
    for (std::size_t i = 0; i < start.size(); ++i) {
        const auto middle = start[i] + flow_at(2)(start[i]) * 0.125F;
        CHECK(particles[i].position == glm::vec2(start[i] + flow_at(2.125F)(middle) * 0.25F));
        CHECK(particles[i].age == 7);
    }
}

TEST_CASE("keep_out holds particles outside an obstacle that a step would enter") {
    const auto rocks = obstacles(sphere{{0, 0}, 1}, box{{0, 1.5}, {1, 1}});
    auto particles = random_points<2, float>(200, 1.5);
    for (auto& p : particles) p.x -= 3;
    int would_enter = 0;
    for (int step = 0; step < 20; ++step) {
        const auto before = particles;
        advect(keep_out(vec{1, 0}, rocks), particles, {.dt = 0.25});
        for (std::size_t i = 0; i < particles.size(); ++i) {
            const auto free = before[i] + vec{0.25F, 0};
            would_enter += rocks(free) < 0 ? 1 : 0;
            REQUIRE(rocks(particles[i]) >= 0);
            REQUIRE((rocks(free) < 0 ? length(particles[i] - before[i]) < 0.5F : particles[i] == free));
        }
    }
    CHECK(would_enter > 100);
}

TEST_CASE("no step of any length or slant takes a particle through a thin wall, and it slides along") {
    random_source roll;
    const auto slab = [](double half) { return [half](auto p) { return abs(p.x) - half; }; };
    for (int i = 0; i < 200; ++i) {
        const double half = std::pow(10, roll.between(-3, -0.5));
        const vec velocity{std::pow(10, roll.between(-1.5, 1)), roll.between(-2, 2)};
        const vec start{-half - roll.between(0, 1) * velocity.x, roll.between(0, 2)};
        CAPTURE(half, velocity.x, velocity.y);
        const auto after_three = [&](const auto& obstacle) {
            const auto step = advected(keep_out(velocity, obstacle), {});
            return step(step(step(start)));
        };
        CHECK(gap(after_three(slab(half)), vec{-half, start.y + 3 * velocity.y}) < 1e-9);
        const auto in_corner = after_three(obstacles(plane{{0, 0}, {0, 1}}, box{{0, 0}, {half, 50}}));
        CHECK(gap(in_corner, vec{-half, std::max(start.y + 3 * velocity.y, 0.0)}) < 1e-9);
    }
}

TEST_CASE("a thin shell holds particles in, and a thin wall that moves sweeps them along") {
    const auto shell = abs(sphere{{0, 0}, 2}) - 0.05;
    random_source roll;
    for (int i = 0; i < 30; ++i) {
        auto p = roll.point<2>(1.3);
        const auto heading = roll.direction<2>();
        for (int step = 0; step < 40; ++step) p = advected(keep_out(heading, shell), {.dt = 0.4})(p);
        CHECK(gap(p, heading * 1.95) < 0.01);
    }

    const auto swept = [](double t) { return keep_out(vec{0, 0}, moving(box{{t * 3, 0}, {0.05, 9}}, {3, 0})); };
    vec p{0.4, 1.0};
    for (int step = 0; step < 4; ++step) p = advected(swept, step * 0.25, {.dt = 0.25})(p);
    CHECK(gap(p, vec{3.05, 1.0}) < 1e-9);
}

TEST_CASE("a bad step is refused") {
    CHECK_REFUSED("dt must be finite in float, but is inf", advected(vec{1, 0}, {.dt = HUGE_VAL}));
}
