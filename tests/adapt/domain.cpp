// Adaptors that move the point, against the same move made by hand.
#include "../support/test.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

using namespace eddy;
using namespace support;

namespace {
constexpr value noise{.seed = 3};
constexpr perlin guide{.seed = 4};
} // namespace

TEST_CASE("scale, translate, scroll and evolve") {
    CHECK(worst_gap<2>(scale(noise, 3), [](auto p) { return noise(3 * p.x, 3 * p.y); }) == 0);
    CHECK(worst_gap<2>(scale(noise, glm::vec2{2, -0.5F}), [](auto p) { return noise(2 * p.x, -0.5 * p.y); }) == 0);
    CHECK(worst_gap<2>(translate(noise, {0.1, 7}), [](auto p) { return noise(p.x + 0.1, p.y + 7); }) == 0);
    CHECK(worst_gap<2>(scroll(noise, {1, -2}, 0.25), [](auto p) { return noise(p.x - 0.25, p.y + 0.5); }) == 0);
    CHECK(worst_gap<2>(evolve(noise, 0.3), [](auto p) { return noise(p.x, p.y, 0.3); }) == 0);
    CHECK_REFUSED("scale must be finite in float, but is inf", scale(noise, HUGE_VAL));
    CHECK_REFUSED("time must be finite", evolve(noise, NAN));
    CHECK_REFUSED("velocity times time", scroll(noise, 1e30, 1e30));
}

TEST_CASE("transform takes glm's matrices, linear and affine") {
    const glm::dmat4 affine = glm::rotate(glm::translate(glm::dmat4(1), {1, 2, 3}), 0.7, {1, 1, 0});
    const glm::dmat3 linear(affine);
    CHECK(worst_gap<3>(transform(noise, linear), [&](glm::dvec3 p) { return noise(linear * p); }) < 1e-13);
    CHECK(worst_gap<3>(transform(noise, affine),
                       [&](glm::dvec3 p) { return noise(glm::dvec3(affine * glm::dvec4(p, 1))); }) < 1e-13);
}

TEST_CASE("the oblique matrices are rotations that put a slice's normal on the diagonal") {
    for (const auto& m : {oblique_xy, oblique_xz}) {
        for (int a = 0; a < 3; ++a) CHECK(gap(cross(m[a], m[(a + 1) % 3]), m[(a + 2) % 3]) < 1e-15);
    }
    CHECK(gap(oblique_xy.z, vec{1.0, 1.0, 1.0} / std::sqrt(3)) < 1e-15);
    CHECK(oblique_xz.y == oblique_xy.z);
}

TEST_CASE("warp displaces by a vector field, and nests") {
    const auto once = warp(noise, stack(guide, 1), {.strength = 0.5});
    CHECK(worst_gap<2>(once, [](auto p) { return noise(p.x + 0.5 * guide(p), p.y + 0.5); }) == 0);
    CHECK(worst_gap<2>(warp(guide, stack(once, once)), [&](auto p) { return guide(p + once(p)); }) == 0);
    CHECK_REFUSED("strength must be finite", warp(noise, guide, {.strength = NAN}));
}

TEST_CASE("a scalar displacement gives each axis a channel, of which the first is the field itself") {
    const auto moves = [](const auto& displacement) {
        return [position = warp([](auto p) { return p; }, displacement)](const vec<double, 3>& p) {
            return position(p) - p;
        };
    };
    const auto fractal = fbm(guide, {.octaves = 2});
    const auto mask = [](auto p) { return select(p.x > 0, 1, 0); };
    for (const auto& p : random_points<3>(20)) {
        const auto d = moves(fractal)(p);
        CHECK(gap(d.x, fractal(p)) < 1e-14);
        CHECK((d.x != d.y && d.y != d.z && d.x != d.z));
        // A mask is not reseeded or moved.
        CHECK(gap(moves(fractal * mask)(p), p.x > 0 ? d : d * 0) == 0);
        // Without a core, channels come from offsets.
        const auto waves = moves([](auto q) { return sin(q.x); })(p);
        CHECK(gap(waves.x, std::sin(p.x)) < 1e-14);
        CHECK(waves.y != waves.x);
    }
}
