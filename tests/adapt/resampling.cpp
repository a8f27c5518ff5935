// Blends of values on a lattice: interpolate and sampled.
#include "../support/test.hpp"

#include <cstdint>

using namespace eddy;
using namespace support;

namespace {

/// Grids that are finer than the lattice, coarser, reversed, and at its edge must all have the point call's bits.
template <int N, class Field>
void check_grids(const Field& field) {
    for (const float step : {0.11F, 1.0F, 7.3F, -0.4F}) {
        grid<N> samples{.size = 5, .step = step, .origin = -1.7};
        samples.size[0] = 35;
        std::vector<decltype(field(vec<float, N>{}))> out(samples.count());
        evaluate(field, samples, out);
        CAPTURE(step);
        CHECK(mismatches(field, points_of(samples), out) == 0);
    }
}

} // namespace

TEST_CASE("interpolate has the field's values at its corners, and blends them between") {
    constexpr auto noise = scale(value{.seed = 1}, 0.37);
    const vec<double, 2> cell{2, 0.5};
    const auto linear = interpolate(noise, cell);
    const auto cubic = interpolate(noise, cell, {.cubic = true});
    CHECK(worst_gap<2>(linear, [&](const auto& p) {
              const vec<double, 2> corner = floor(p / cell) * cell;
              const vec<double, 2> t = (p - corner) / cell;
              const auto row = [&](double y) {
                  return std::lerp(noise(corner.x, y), noise(corner.x + cell.x, y), t.x);
              };
              return std::lerp(row(corner.y), row(corner.y + cell.y), t.y);
          }) < 1e-14);
    CHECK(cubic(-4.0, 1.5) == noise(-4.0, 1.5));
    const auto bowl = [](auto p) { return p.x * p.x - p.x * p.y * 3 + p.y; };
    CHECK(worst_gap<2>(interpolate(bowl, 1.7, {.cubic = true}), bowl) < 1e-12);
    for (const auto& field : {linear, cubic}) {
        CHECK(worst_slope_error<2>(field) < 1e-7);
        check_grids<2>(with_gradient(field));
    }
    CHECK(gap(gradient(cubic)(2 - 1e-9, 0.3), gradient(cubic)(2 + 1e-9, 0.3)) < 1e-7);
    check_grids<3>(interpolate(stack(noise, coord::y), {2, 1, 3}));
    CHECK_REFUSED("a cell's size must be from 1e-18 to 1e18, but is 0", interpolate(noise, 1 / 4));
}

TEST_CASE("interpolate evaluates a grid only at the corners, and tiles") {
    int calls = 0;
    const auto counted = [&](float x, float y) { return ++calls, x * y; };
    std::vector<float> out(128 * 64);
    evaluate(interpolate(counted, 8), grid<2>{.size = {128, 64}}, out);
    CHECK(calls <= 32 * 9);
    CHECK(out[128 * 3 + 5] == 15);

    const auto tiled = tile(interpolate(scale(value{}, 0.4), 3), 10);
    CHECK(gap(tiled(10 - 1e-9, 1.0), tiled(0.0, 1.0)) < 1e-8);
}

TEST_CASE("sampled has the array's values at its samples, and stays level beyond them") {
    const grid<3> where{.size = {5, 4, 3}, .step = {0.5, -2, 1}, .origin = {1, 3, -1}, .first = {-2, 0, 0}};
    std::vector<float> values;
    const auto ramp = [](auto p) { return p.x * 2 - p.y + p.z * p.x; };
    for (const auto& p : points_of(where)) values.push_back(ramp(p));
    const auto smooth = sampled(values, where);
    const auto linear = sampled(values, where, {.linear = true});
    for (const auto& field : {smooth, linear}) {
        CHECK(mismatches(field, points_of(where), values) == 0);
        CHECK(field(-1e30F, 1e30F, 40.0F) == ramp(vec{0.0F, 3.0F, 1.0F}));
        CHECK(worst_slope_error<3>(scale(field, 0.3)) < 1e-7);
        check_grids<3>(with_gradient(field));
    }
    CHECK(gap(linear(1.9, -2.3, 0.4), ramp(vec{1.9, -2.3, 0.4})) < 1e-14);
    CHECK(gap(smooth(1.1, 0.3, 0.0), ramp(vec{1.1, 0.3, 0.0})) < 1e-14);
    for (const double x : {0.0, 0.5, 2.0})
        CHECK(gap(gradient(smooth)(x - 1e-9, 0.3, 0.4), gradient(smooth)(x + 1e-9, 0.3, 0.4)) < 1e-6);

    CHECK(gap(bounds(linear).high, 9.0) < 1e-3);
    const any_field<3> stored = linear;
    const any_field<3> twice = any_field<3>(stored + 1) + stored;
    CHECK(gap(bounds(twice).high, 19.0) < 1e-3);
    values[0] = 50; // It is not copied.
    CHECK(gap(bounds(twice).high, 101.0) < 1e-2);
    CHECK(smooth(0, 3, -1) == 50);
    CHECK(bounds(linear).high >= 50);
    CHECK(std::isnan(smooth(NAN, 0.0F, 0.0F)));
    CHECK_REFUSED("the size of a sampled field's values must be 8, but is 60", sampled(values, grid<3>{.size = 2}));
    CHECK_REFUSED("a grid's step", sampled(values, grid<3>{.size = {5, 4, 3}, .step = 0}));
}

TEST_CASE("sampled reads integers as the numbers that they stand for") {
    const std::uint8_t bytes[] = {0, 51, 255};
    const std::int16_t shorts[] = {-32768, 0, 32767};
    const grid<2> row{.size = {3, 1}};
    CHECK(gap(sampled(bytes, row)(1.0, 9.0), 0.2) < 1e-15);
    CHECK(sampled(bytes, row)(2.0F, 0.0F) == 1);
    CHECK(sampled(shorts, row, {.linear = true})(0.5F, -3.0F) == -0.5F);
}
