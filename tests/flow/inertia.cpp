// Particles with a velocity of their own.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

struct spark {
    vec<double, 2> position;
    int age;
    vec<double, 2> velocity;
};

constexpr integrator methods[] = {integrator::euler, integrator::midpoint, integrator::rk4};

const auto swirl_at = [](double t) { return curl(evolve(value{.seed = 1}, t)); };

spark after(int steps, integrator method, double drag) {
    std::vector<spark> one{{{0.3, 0.4}, 0, {0.2, -0.1}}};
    const double dt = 0.25 / steps;
    for (int i = 0; i < steps; ++i)
        advect(swirl_at, 0.3 + i * dt, one, &spark::position, &spark::velocity,
               {.dt = dt, .method = method, .drag = drag, .gravity = {0, -0.5}});
    return one[0];
}

} // namespace

TEST_CASE("in a steady wind, a step is exact at any drag") {
    const vec<double, 2> wind{2, 1};
    const vec<double, 2> gravity{0, -10};
    const vec<double, 2> start{-1, 3};
    for (const integrator method : methods) {
        for (const double drag : {0.0, 0.1, 3.9, 4.1, 1e3, 1e30}) {
            std::vector<vec<double, 2>> positions(130, vec{0.0, 0.0});
            std::vector<vec<double, 2>> velocities(130, start);
            advect(wind, positions, velocities, {.dt = 0.5, .method = method, .drag = drag, .gravity = gravity});
            const vec<double, 2> terminal = wind + gravity / std::max(drag, 1e-9);
            CAPTURE(method, drag);
            CHECK(gap(velocities.back(),
                      drag == 0 ? start + gravity * 0.5 : terminal + (start - terminal) * std::exp(-drag / 2)) < 1e-12);
            CHECK(gap(positions.back(),
                      drag == 0 ? start * 0.5 + gravity * 0.125
                                : terminal * 0.5 - (start - terminal) * (std::expm1(-drag / 2) / drag)) < 1e-12);
        }
    }
}

TEST_CASE("steps with inertia converge at orders 1, 2 and 4, and with endless drag follow the flow") {
    const spark exact = after(64, integrator::rk4, 3);
    for (const integrator method : methods) {
        const auto error = [&](int steps) {
            const spark s = after(steps, method, 3);
            return gap(s.position, exact.position) + gap(s.velocity, exact.velocity);
        };
        CHECK_THAT(std::log2(error(4) / error(8)), WithinAbs(1 << static_cast<int>(method), 0.4));
        CHECK(gap(after(1, method, 1e15).position, advected(swirl_at, 0.3, {.dt = 0.25, .method = method})(0.3, 0.4)) <
              1e-12);
    }
}

TEST_CASE("particles with inertia land on an obstacle, slide along it, and are pushed by one that moves") {
    std::vector<spark> sparks{{{0, 1}, 0, {1, -200}}, {{0, -0.04}, 0, {0, 0}}};
    for (int i = 0; i < 20; ++i)
        advect(keep_out(vec{0, 0}, box{{0, -0.1}, {50, 0.1}}), sparks, &spark::position, &spark::velocity,
               {.dt = 0.1, .drag = 0, .gravity = {0, -10}});
    CHECK(gap(sparks[0].position, vec{2, 0}) < 1e-9);
    CHECK(gap(sparks[0].velocity, vec{1, 0}) < 1e-9);
    CHECK(gap(sparks[1].velocity, vec{0, 0}) < 1e-9); // It began inside, and was not flung out.

    const auto piston = [](double t) {
        return keep_out(vec{0, 0}, moving(box{vec{3 * t - 1, 0.0}, vec{1, 5}}, {3, 0}));
    };
    sparks = {{{0.45, 0}, 0, {0, 0}}};
    for (int i = 0; i < 5; ++i)
        advect(piston, i * 0.1, sparks, &spark::position, &spark::velocity, {.dt = 0.1, .drag = 0});
    CHECK(gap(sparks[0].velocity, vec{3, 0}) < 1e-6);
}

TEST_CASE("bad inertia is refused") {
    std::vector<vec<double, 2>> positions(3);
    std::vector<vec<double, 2>> velocities(3);
    const vec<double, 2> wind{};
    CHECK_REFUSED("drag must be at least 0", advect(wind, positions, velocities, {.drag = -1}));
    CHECK_REFUSED("with inertia, dt must be from 0", advect(wind, positions, velocities, {.dt = -1}));
    CHECK_REFUSED("the number of gravity's components", advect(wind, positions, velocities, {.gravity = {0, 0, -1}}));
    CHECK_REFUSED("must not overlap", advect(wind, positions, positions, {}));
    float records[16] = {};
    CHECK_REFUSED("must not overlap", advect(wind, strided<2>(records, 4, 16), strided<2>(records + 1, 4, 16), {}));
    velocities.pop_back();
    CHECK_REFUSED("the size of velocities must be 3, but is 2", advect(wind, positions, velocities, {}));
}
