// Exact gradients through every adaptor, and the two kinds of difference.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {
constexpr value a{.seed = 1};
constexpr perlin b{.seed = 2};
constexpr fractal_options turned{.octaves = 3, .frequency = 0.6, .rotation = 0.5};
} // namespace

#define CHECK_SLOPES(dimensions, ...) CHECK(worst_slope_error<dimensions>(__VA_ARGS__) < 1e-6)

TEST_CASE("exact gradients match differences through fractals") {
    CHECK_SLOPES(2, fbm(b, turned));
    CHECK_SLOPES(3, turbulence(a, turned));
    CHECK_SLOPES(4, ridged(a, turned));
    CHECK_SLOPES(2, ridged_multifractal(b, turned) + hybrid_multifractal(b, turned));
    CHECK_SLOPES(2, eroded(simplex{}, turned));
    CHECK_SLOPES(2, lod(tile(fbm(b, {.frequency = 0.37}), {5, 7}), 0.1));
}

TEST_CASE("exact gradients match differences through the domain") {
    CHECK_SLOPES(2, scroll(evolve(translate(scale(a, {0.5, -2, 3}), 0.3), 1.7), {1, 2}, 0.4));
    CHECK_SLOPES(3, transform(a, oblique_xy));
    CHECK_SLOPES(2, warp(b, warp(a, b), {.strength = 0.8}));
    CHECK_SLOPES(2, compose(a, stack(a, b, 2)));
    CHECK_SLOPES(2, tile(simplex{}, {3.3, 4.5}));
}

TEST_CASE("exact gradients match differences through shaping") {
    CHECK_SLOPES(2, stack(a * b - 2, a / (b + 2), max(abs(a), b), clamp(a, -0.3, 0.3)));
    CHECK_SLOPES(2, pow(a + 1.5, b + 3) + pow(a, 3));
    CHECK_SLOPES(2, stack(smooth_min(a, b, 0.3), smooth_max(a, b, 0.3), smooth_abs(a, 0.2), mix(a, b, to_unit(a))));
    CHECK_SLOPES(2, stack(terrace(a, 0.3, 0.6), ping_pong(a, 0.2), remap(a, -1, 1, 5, 2), smoothstep(-0.5, 0.5, a)));
}

TEST_CASE("derivatives have derivatives") {
    CHECK_SLOPES(2, gradient(warp(simplex{}, a)));
    CHECK_SLOPES(3, curl(b));
    CHECK_SLOPES(2, curl(b, central_difference{0.01}));
    CHECK_SLOPES(2, advected(curl(a), {.dt = 0.1}));
}

TEST_CASE("central differences converge at second order, and forward ones at first") {
    const auto order = [](auto method) {
        const auto error = [](double eps) { return worst_gap<3>(gradient(b, decltype(method){eps}), gradient(b), 20); };
        return std::log2(error(0.002) / error(0.001));
    };
    CHECK_THAT(order(central_difference{}), WithinAbs(2, 0.02));
    CHECK_THAT(order(forward_difference{}), WithinAbs(1, 0.02));
}

TEST_CASE("the default step follows the field's frequency") {
    for (const float frequency : {1e-3F, 1.0F, 1e3F}) {
        const auto field = fbm(b, {.octaves = 2, .frequency = frequency});
        for (const auto& p : random_points<2, float>(10, 4 / frequency)) {
            CHECK(gap(gradient(field, central_difference{})(p), gradient(field)(p)) < 2e-3 * frequency);
            CHECK(gap(gradient(field, forward_difference{})(p), gradient(field)(p)) < 2e-2 * frequency);
        }
    }
}

TEST_CASE("far from the origin a small step does not round to nothing") {
    const auto [height, slope] = with_gradient(b, central_difference{1e-4})(2100.3F, 0.4F);
    CHECK(height == b(2100.3F, 0.4F));
    CHECK(gap(slope, gradient(b)(2100.3F, 0.4F)) < 2e-3);
    CHECK_REFUSED("eps must be above 0 and finite, but is 0", central_difference{0});
}
