// Fields in the places of numbers, comparisons, and the bounds of a user's function.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

constexpr perlin noise{.seed = 1};
constexpr auto size = value{.seed = 2} * 0.2 + 0.3;

/// `make(a, b)` of the two fields must be what it is of their values, with exact slopes and true bounds.
template <class Make>
void check_as_numbers(const Make& make) {
    const auto field = make(noise, size);
    CHECK(worst_gap<2>(field, [&](const auto& p) { return make(noise(p), size(p)); }) < 1e-12);
    CHECK(worst_slope_error<2>(field, 8) < 1e-6);
    const interval range = bounds(field);
    CHECK(range.high - range.low < 50);
    for (const auto& p : random_points<2, float>(100))
        CHECK(clamp(double{field(p)}, range.low, range.high) == field(p));
}

} // namespace

TEST_CASE("a number that shapes a result can be a field") {
    check_as_numbers([](auto x, auto s) { return remap(x, -1, s, s, 2); });
    check_as_numbers([](auto x, auto s) { return smoothstep(s, -0.2, x); });
    check_as_numbers([](auto x, auto s) { return smooth_min(x, 0.1, s) + smooth_max(x, -0.1, s); });
    check_as_numbers([](auto x, auto s) { return smooth_abs(x, s); });
    check_as_numbers([](auto x, auto s) { return terrace(x, s, s); });
    check_as_numbers([](auto x, auto s) { return ping_pong(x, s); });
    check_as_numbers([](auto x, auto s) { return log(s) + atan2(x, s - 0.3); });
    CHECK(worst_gap<2>(warp(noise, value{}, size),
                       [](const auto& p) { return warp(noise, value{}, {.strength = size(p)})(p); }) < 1e-12);
}

TEST_CASE("a width that a field takes to 0 gives the hard form") {
    const auto none = noise * 0;
    CHECK(worst_gap<2>(smooth_min(noise, size, none), (min)(noise, size)) < 1e-9);
    CHECK(worst_gap<2>(smoothstep(none, none, noise), noise > 0) == 0);
    CHECK(worst_gap<2>(terrace(noise, none - 1), noise) < 1e-9);
}

TEST_CASE("fields compare, and select between fields") {
    const auto chosen = select(noise > 0.1 || (!(size >= 0.3) && noise != size), noise, size * 2);
    CHECK(worst_gap<2>(chosen,
                       [](const auto& p) { return noise(p) > 0.1 || size(p) < 0.3 ? noise(p) : size(p) * 2; }) == 0);
    CHECK(worst_slope_error<2>(chosen) < 1e-7);
    CHECK(worst_gap<1>(floor(coord::x) == 2, [](double x) { return x >= 2 && x < 3 ? 1.0 : 0.0; }) == 0);
    CHECK(bounds(select(noise < 0, 3, noise)).high == 3);
    CHECK(bounds(noise <= size).low == 0);
    // The condition is a mask, so the flow is exactly one side's.
    const auto sides = curl(select(size > 0.3, noise, value{}));
    CHECK(worst_gap<3>(sides, [](const auto& p) { return size(p) > 0.3 ? curl(noise)(p) : curl(value{})(p); }) == 0);
}

TEST_CASE("map has the bounds of its function") {
    constexpr auto squared = map([](auto x) { return x * x * 3 + 1; }, noise);
    static_assert(bounds(squared).low == 1 && bounds(squared).high == 4);
    CHECK(worst_gap<2>(to_unit(squared), noise * noise) < 1e-6);
    check_as_numbers([](auto x, auto s) {
        const auto f = [](auto a, auto b) {
            return select(a > b, exp(a) / b, sin(a * 2) + sqrt(b)) + pow(b, a) * value{}(a, b);
        };
        if constexpr (field<decltype(x)>) return map(f, x, s);
        else return f(x, s);
    });
    CHECK(bounds(map([](auto x) { return 1 / x; }, noise)).high == HUGE_VAL);
    CHECK(bounds(map([](auto v) { return v.x; }, stack(noise, size))).low == -HUGE_VAL);
    // A clamp was the way to give it bounds, and keeps its values.
    CHECK(worst_gap<2>(to_unit(clamp(squared, 0, 8)), squared / 8) < 1e-15);
}

TEST_CASE("log and atan2 are within 3 units in the last place") {
    const auto check = []<class T>(T epsilon) {
        random_source roll;
        double worst = 0;
        for (int i = 0; i < 4000; ++i) {
            const auto x = static_cast<T>(std::exp(roll.between(-1, 1) * (i % 2 == 0 ? 80 : 1)));
            const auto p = roll.point<2, T>(3);
            for (const auto& [ours, right] : {std::pair{eddy::log(x), std::log(static_cast<long double>(x))},
                                              {eddy::atan2(p.y, p.x), std::atan2(static_cast<long double>(p.y), p.x)}})
                worst = std::max(worst, static_cast<double>(std::abs(ours / right - 1) / epsilon));
        }
        CHECK(worst < 3);
        CHECK(eddy::log(T{0}) == -HUGE_VAL);
        CHECK(eddy::log(static_cast<T>(HUGE_VAL)) == HUGE_VAL);
        CHECK(std::isnan(eddy::log(T{-1})));
        CHECK(eddy::atan2(T{0}, T{0}) == 0);
        CHECK(eddy::atan2(T{0}, T{-2}) == std::atan2(T{0}, T{-2}));
    };
    check(0x1p-23F);
    check(0x1p-52);
}

TEST_CASE("weighting, a fraction of an octave and a varying gain follow their formulas") {
    const auto by_hand = [](double octaves, double weighting, const auto& gain, bool creased) {
        return [=](const vec<double, 2>& p) {
            double sum = 0;
            double weights = 0;
            double damping = 1;
            for (int i = 0; i < octaves; ++i) {
                const double raw = noise(p * std::pow(2, i));
                const double n = creased ? 1 - std::abs(raw) : raw;
                const double weight = std::pow(as_field(gain)(p), i) * std::min(octaves - i, 1.0);
                sum += n * weight * damping;
                weights += weight;
                damping *= std::lerp(1.0, creased ? n : (n + 1) / 2, weighting);
            }
            return sum / weights;
        };
    };
    for (const double octaves : {1.0, 1.25, 4.0, 5.5}) {
        for (const double weighting : {0.0, 0.4, 1.0}) {
            const fractal_options options{.octaves = octaves, .decorrelate = false, .weighting = weighting};
            CAPTURE(octaves, weighting);
            CHECK(worst_gap<2>(fbm(noise, options), by_hand(octaves, weighting, 0.5, false), 10) < 1e-14);
            CHECK(worst_gap<2>(ridged(noise, options), by_hand(octaves, weighting, 0.5, true), 10) < 1e-14);
            CHECK(worst_gap<2>(fbm(noise, options, size), by_hand(octaves, weighting, size, false), 10) < 1e-14);
            CHECK(worst_slope_error<2>(fbm(noise, options, size), 3) < 1e-6);

            const grid<2> samples{.size = {32, 3}, .step = 0.07};
            std::vector<float> out(samples.count());
            evaluate(fbm(noise, options), samples, out);
            CHECK(mismatches(fbm(noise, options), points_of(samples), out) == 0);
        }
    }
    CHECK(bounds(ridged(noise, {.weighting = 1}, size)).high < 1.001);
    CHECK_REFUSED("weighting must be from 0 to 1, but is 2", fbm(noise, {.weighting = 2}));
}
