// Arithmetic and curves on fields, and the bounds that they report.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

constexpr value a{.seed = 1};
constexpr perlin b{.seed = 2};

/// Whether every value lies in the field's bounds, and these are no wider than [low, high].
template <class Field>
bool bounded_by(const Field& field, double low, double high) {
    const interval range = bounds<2>(field);
    bool holds = range.low >= low - 1e-3 && range.high <= high + 1e-3;
    for (const auto& p : random_points<2, float>(300, 50))
        holds = holds && field(p) >= range.low && field(p) <= range.high;
    return holds;
}

} // namespace

TEST_CASE("arithmetic on fields is arithmetic on their values") {
    CHECK(worst_gap<2>(2 - a * b / (b + 3), [](auto p) { return 2 - a(p) * b(p) / (b(p) + 3); }) < 1e-15);
    CHECK(worst_gap<2>(min(-a, max(abs(b), 0.2)),
                       [](auto p) { return std::min(-a(p), std::max(std::abs(b(p)), 0.2)); }) == 0);
    CHECK(worst_gap<2>(length(stack(a, b) * vec{3, 4}), [](auto p) { return std::hypot(3 * a(p), 4 * b(p)); }) < 1e-14);
    CHECK(worst_gap<2>(map([](auto x, auto y) { return x * x + y; }, a, b), a * a + b) == 0);
}

TEST_CASE("curves have their stated values") {
    STATIC_REQUIRE(mix(2.0, 6.0, 0.25) == 3);
    STATIC_REQUIRE(remap(0.5, -1, 1, 10, 2) == 4);
    STATIC_REQUIRE(smoothstep(1, 3, 1.5) == 0.15625 && smoothstep(3, 1, 0.0) == 1);
    STATIC_REQUIRE(smooth_min(1.0, 2.0, 0.5) == 1 && smooth_max(1.0, 2.0, 0.5) == 2 && smooth_abs(-2.0, 0.5) == 2);
    CHECK_THAT(smooth_min(1.0, 1.0, 0.6), WithinAbs(0.9, 1e-15));
    CHECK_THAT(smooth_max(1.0, 1.0, 0.6), WithinAbs(1.1, 1e-15));
    CHECK_THAT(smooth_abs(0.0, 0.6), WithinAbs(0.2, 1e-15));
    STATIC_REQUIRE(terrace(vec{0.6, -0.25, 0.9375}, 0.5) == vec{0.5, -0.5, 0.75});
    STATIC_REQUIRE(terrace(0.99, 0.5, 0) == 0.5);
    STATIC_REQUIRE(ping_pong(vec{0.5, 2.5, 4.5, -0.5}, 2) == vec{0.5, 1.5, 0.5, 0.5});
}

TEST_CASE("smooth forms have no crease") {
    const auto x = as_field([](auto p) { return p.x; });
    const auto curves =
        gradient(stack(smooth_min(x, 0, 0.5), smooth_max(x, 0, 0.5), smooth_abs(x, 0.5), terrace(x, 0.5, 0.5)));
    double jump = 0;
    for (int i = -64; i <= 64; ++i) jump = std::max(jump, gap(curves(i / 64.0 - 1e-9), curves(i / 64.0 + 1e-9)));
    CHECK(jump < 1e-6);
}

TEST_CASE("bounds hold every value, and are not loose") {
    CHECK(bounded_by(fbm(a, {.amplitude = -3}), -3, 3));
    CHECK(bounded_by(fbm(a, {.octaves = 3, .normalize = false}), -1.75, 1.75));
    CHECK(bounded_by(turbulence(a) + ridged(a), 0, 2));
    CHECK(bounded_by(ridged_multifractal(a) + hybrid_multifractal(a) + eroded(a), -1, 3));
    CHECK(bounded_by(warp(a * 2 + 1, b * 100), -1, 3));
    CHECK(bounded_by(a * b / (b + 3), -0.5, 0.5));
    CHECK(bounded_by(mix(a, 5, smoothstep(-1, 1, b)), -1, 5));
    CHECK(bounded_by(smooth_min(a, b, 0.6) + smooth_abs(a, 0.3), -1.1, 2));
    CHECK(bounded_by(terrace(a, 0.25) + ping_pong(b, 0.3), -1, 1.3));
    CHECK(bounded_by(exp(a) + sqrt(abs(b)) + sin(a * 9), -0.633, 4.719));
    CHECK(bounded_by(pow(to_unit(a), 2.5) + pow(b + 2, a), 0.333, 4));
    CHECK(bounded_by(terrace(a * 10, 0.1) * 0.1, -1, 1));
    CHECK(bounded_by(pow(a, 2) + pow(b, 3), -1, 2));
    CHECK(bounded_by(terrace(a, 0.3), -1.2, 0.9));
    CHECK(bounded_by(smooth_abs(a, 3), 1, 1.297));
    CHECK(bounded_by(smoothstep(-4, 4, a), 0.316, 0.684));
    CHECK(bounded_by(compose(cellular{.jitter = 0}, stack(a * 9, b * 9, 0)), 0, 1));
    CHECK(bounded_by(cellular{}, 0, 1.415));
    CHECK(bounded_by(clamp(1 / a, -2, 4), -2, 4));
    CHECK(bounded_by(mix(5, a, b), -3, 11));
    STATIC_REQUIRE(bounds(as_field(vec{1, 7, 3})).high == 7);
    STATIC_REQUIRE(bounds(fbm(cellular{})).low == 0);
    STATIC_REQUIRE(bounds(fbm(a)).low == -1 && bounds(fbm(a)).high == 1);
    CHECK(std::isinf(bounds(1 / a).high));
    CHECK(std::isinf(bounds(gradient(a)).low));
}

TEST_CASE("to_unit maps the bounds to 0 and 1") {
    CHECK(worst_gap<2>(to_unit(a * 3 + 7), (a + 1) / 2) < 1e-15);
    CHECK(worst_gap<2>(to_unit(cellular{}), cellular{} / std::sqrt(2)) < 1e-4);
    CHECK(to_unit(as_field(5))(1.0F) == 0);
    CHECK_REFUSED("to_unit: this field has no bounds", to_unit([](auto p) { return p.x; }));
}

TEST_CASE("bad shaping arguments are refused") {
    CHECK_REFUSED("from_low to from_high must be above 0", remap(a, 1, 1, 0, 1));
    CHECK_REFUSED("smoothstep", smoothstep(1, 1, a));
    CHECK_REFUSED("width must be above 0 and finite, but is -1", smooth_min(a, b, -1));
    CHECK_REFUSED("terrace: step", terrace(a, 0));
    CHECK_REFUSED("smoothness must be from 0 to 1, but is 2", terrace(a, 1, 2));
    CHECK_REFUSED("ping_pong: length", ping_pong(a, 0));
    CHECK_REFUSED("a constant must be finite", a * NAN);
}

TEST_CASE("a comparison can be compared, where that does not read as a chain") {
    const perlin noise{};
    const auto positive = 0 < noise;
    for (const auto& p : random_points<2>(20)) {
        const double n = noise(p);
        CHECK((((noise > 0) > 0) && ((noise < 0.2) > 0))(p) == (n > 0 && n < 0.2 ? 1 : 0));
        CHECK(((noise > 0) <= 0)(p) == (n > 0 ? 0 : 1));
        CHECK((positive < 0.5)(p) == (n > 0 ? 0 : 1));
    }
}
