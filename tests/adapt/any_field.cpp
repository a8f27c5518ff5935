// Fields chosen at run time give the bits of the static field, wherever they are used.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {
constexpr value noise{.seed = 3};
constexpr fractal_options options{.octaves = 3, .frequency = 0.4};
} // namespace

TEST_CASE("an any_field nests in adaptors with the static field's bits") {
    const any_field<2> held = noise;
    CHECK(worst_gap<2>(with_gradient(fbm(held, options)), with_gradient(fbm(noise, options))) == 0);
    CHECK(worst_gap<2>(warp(held, held), warp(noise, noise)) == 0);
    CHECK(worst_gap<2>(curl(tile(held, 3)), curl(tile(noise, 3))) == 0);
    CHECK(worst_gap<2>(to_unit(held * 2), to_unit(noise * 2)) == 0);
}

TEST_CASE("an editor can build a field in a loop, and copies are independent") {
    any_field<2> built = noise;
    const any_field<2> before = built;
    for (int i = 0; i < 3; ++i) built = scale(built, 2);
    built += before;
    CHECK(worst_gap<2>(built, scale(noise, 8) + noise) == 0);
    CHECK(worst_gap<2>(before, noise) == 0);
}

TEST_CASE("batches and grids of an any_field have the static field's bits") {
    const auto held = fbm(any_field<2>(noise), options);
    const grid<2> samples{.size = {70, 20}, .step = 0.05};
    const auto points = points_of(samples);
    std::vector<float> out(points.size());
    on_each_simd([&](simd) {
        evaluate(held, points, out);
        CHECK(mismatches(fbm(noise, options), points, out) == 0);
        std::fill(out.begin(), out.end(), 9.0F);
        evaluate(held, samples, out);
        CHECK(mismatches(fbm(noise, options), points, out) == 0);
    });
}

TEST_CASE("an any_vector_field holds a flow, and says what it cannot do") {
    const any_vector_field<2> flow = curl(any_field<2>(noise));
    CHECK(worst_gap<2>(advected(flow, {.dt = 0.1}), advected(curl(noise), {.dt = 0.1})) == 0);
    CHECK(worst_gap<2>(with_speed(flow, 2), with_speed(curl(noise), 2)) == 0);
    CHECK(worst_gap<2>(gradient(flow), gradient(curl(noise))) == 0);
    CHECK_REFUSED("curl(evolve(potential, t))", evolve(flow, 1));
    CHECK_REFUSED("callable", tile(any_field<2>([](auto p) { return p.x; }), 4));
    CHECK(!any_field<2>{});
    CHECK_REFUSED("empty", any_field<2>{}(1, 2));
}
