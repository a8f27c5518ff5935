// Curves through knots.
#include "../support/test.hpp"

#include <array>

using namespace eddy;
using namespace support;

namespace {

using pairs = std::vector<std::pair<double, double>>;

pairs random_knots(random_source& roll, int count) {
    pairs knots;
    for (double in = -3; static_cast<int>(knots.size()) < count; in += std::exp(roll.between(-4, 1)))
        knots.emplace_back(in, roll.below(4) == 0 && !knots.empty() ? knots.back().second : roll.between(-50, 50));
    return knots;
}

} // namespace

TEST_CASE("a curve passes through its knots, never overshoots them, and is level beyond the ends") {
    random_source roll;
    for (const int count : {1, 2, 3, 9, 430}) {
        const pairs knots = random_knots(roll, count);
        const auto smooth = curve(coord::x, knots);
        const auto straight = curve(coord::x, knots, {.linear = true});
        CHECK(smooth(-1e30) == knots.front().second);
        CHECK(smooth(1e30) == knots.back().second);
        int faults = 0;
        for (std::size_t k = 0; k < knots.size(); ++k) {
            const auto [in, out] = knots[k];
            faults += smooth(in) != out || smooth(static_cast<float>(in)) != static_cast<float>(out) ? 1 : 0;
            faults += gap(gradient(smooth)(in - 1e-11), gradient(smooth)(in + 1e-11)) > 1e-4 ? 1 : 0;
            if (k + 1 == knots.size()) break;
            const auto [next_in, next_out] = knots[k + 1];
            double before = out;
            for (double t = 0.125; t < 1; t += 0.125) {
                const double x = std::lerp(in, next_in, t);
                faults += (smooth(x) - before) * (next_out - smooth(x)) < 0 ? 1 : 0;
                faults += gap(straight(x), std::lerp(out, next_out, t)) > 1e-9 ? 1 : 0;
                before = smooth(x);
            }
        }
        CAPTURE(count);
        CHECK(faults == 0);
    }
}

TEST_CASE("a curve has its closed forms, on numbers and in constant expressions") {
    static_assert(curve(0.5, {{0, 0}, {1, 2}}) == 1);
    CHECK(worst_gap<1>(curve(coord::x, {{-3, 0}, {5, 1}}), smoothstep(-3, 5, coord::x)) < 1e-15);
    // Knots on a line give that line, except in the two segments at the ends.
    CHECK(gap(curve(1.7F, {{0, 0}, {1, 2}, {2.5, 5}, {3, 6}}), 3.4) < 1e-6);
    CHECK(curve(vec{0.25, 4.0}, {{0, 1}, {1, 3}}, {.linear = true}) == vec{1.5, 3.0});
    CHECK(worst_slope_error<2>(curve(perlin{}, {{-0.5, 1}, {0, -2}, {0.1, 0}, {0.6, 4}})) < 1e-6);
    const interval range = bounds(curve(abs(perlin{}), {{-1, -50}, {0, 2}, {0.5, 7}, {1, 3}}));
    CHECK(gap(vec{range.low, range.high}, vec{2, 7}) < 1e-4);
}

TEST_CASE("knots may be any pairs") {
    const auto expected = curve(coord::x, {{-1, 2}, {0, 5}, {4, 3}});
    CHECK(worst_gap<1>(curve(coord::x, std::vector<knot<>>{{-1, 2}, {0, 5}, {4, 3}}), expected) == 0);
    CHECK(worst_gap<1>(curve(coord::x, std::array{vec{-1, 2}, vec{0, 5}, vec{4, 3}}), expected) == 0);
    CHECK(worst_gap<1>(curve(coord::x, knot{-1, 2}, knot{0, 5.0}, knot{4, 3.0F}), expected) == 0);
}

TEST_CASE("a curve whose outs are fields is, at each point, the curve through their values") {
    constexpr value a{.seed = 1};
    constexpr perlin b{.seed = 2};
    constexpr value by{.seed = 3};
    for (const bool linear : {false, true}) {
        const auto blended = curve(by, {.linear = linear}, knot{-0.7, a}, knot{-0.3, 0.5}, knot{-0.1, b},
                                   knot{0.3, a + 2}, knot{0.4, -1}, knot{0.7, b});
        const auto by_hand = [&](const auto& p) {
            return curve(by(p), {{-0.7, a(p)}, {-0.3, 0.5}, {-0.1, b(p)}, {0.3, a(p) + 2}, {0.4, -1}, {0.7, b(p)}},
                         {.linear = linear});
        };
        CHECK(worst_gap<2>(blended, by_hand, 200) < 1e-12);
        CHECK(worst_slope_error<2>(blended) < 1e-6);
        CHECK(bounds(blended).high == 3);
        const auto points = random_points<2, float>(70);
        std::vector<float> out(points.size());
        evaluate(blended, points, out);
        CHECK(mismatches(blended, points, out) == 0);
    }
    const auto ramp = curve(coord::x, knot{0, vec{1, 0, 0}}, knot{1, vec{0, 0.5, 1}});
    CHECK(gap(ramp(0.5), vec{0.5, 0.25, 0.5}) < 1e-15);
}

TEST_CASE("bad knots are refused") {
    CHECK_REFUSED("this one's in must be above the one before, but is 1", curve(0.5, {{0, 0}, {2, 1}, {1, 2}}));
    CHECK_REFUSED("above the one before", curve(0.5, {{1, 0}, {1 + 1e-12, 1}}));
    CHECK_REFUSED("at least one knot", curve(0.5, pairs{}));
    CHECK_REFUSED("a knot's in must be finite", curve(0.5, {{NAN, 0}}));
    CHECK_REFUSED("a knot's out must be finite", curve(0.5, {{0, HUGE_VAL}}));
    CHECK_REFUSED("up to 65,536 knots", curve(0.5, pairs(65537)));
}
