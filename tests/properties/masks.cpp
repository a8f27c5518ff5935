// A mask stays where it is in every channel, and channels are unrelated.
#include "../support/statistics.hpp"

using namespace eddy;
using namespace support;

namespace {

constexpr simplex s{.seed = 1};
constexpr auto region = smoothstep(0, 0.4, scale(perlin{3}, 0.02));

/// The flow must be exactly 0 where the mask is, and have `speed` where it is 1.
void check_masked(const any_vector_field<3>& flow, const any_field<3>& mask, double speed) {
    const any_field<3> squared = dot(flow, flow);
    const auto points = random_points<3>(40000, 2000);
    const auto masks = values_of<3>(mask, points);
    const auto squares = values_of<3>(squared, points);
    int still = 0;
    int moving = 0;
    int open = 0;
    double sum = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (masks[i] == 0) ++(squares[i] == 0 ? still : moving);
        if (masks[i] == 1) ++open, sum += squares[i];
    }
    REQUIRE((still > 1000 && open > 1000));
    CHECK(moving == 0);
    CHECK_THAT(std::sqrt(sum / open), WithinAbs(speed, 0.07 * speed));
}

} // namespace

TEST_CASE("a masked potential is still where its mask is 0, and has its speed where that is 1") {
    const auto noise = with_speed(s, 1);
    check_masked(curl(noise * region), region, 1);
    check_masked(curl(region * any_field<3>(noise)), region, 1);
    check_masked(curl(noise * any_field<3>(region) * 3), region, 3);
    check_masked(curl(mix(0, with_speed(fbm(perlin{}), 2), region)), region, 2);
    check_masked(curl(region * -1 * noise), region, 1);
    check_masked(curl(with_speed((max)(s, 0), 1) * region), region, 1);
    const auto patches = clamp(scale(value{.seed = 8}, 0.01) * 4, 0, 1);
    check_masked(curl(noise * patches), patches, 1);
    const auto either_sign = (min)(scale(value{.seed = 8}, 0.01) * 4, 1) * (1 - region);
    check_masked(curl(noise * pinned(either_sign)), either_sign, 1);
}

TEST_CASE("a masked displacement leaves the source alone where its mask is 0") {
    const auto warped = warp(perlin{}, s * region, {.strength = 3});
    int moved = 0;
    for (const auto& p : random_points<3>(300, 2000)) {
        if (region(p) == 0) CHECK(warped(p) == perlin{}(p));
        else moved += warped(p) != perlin{}(p) ? 1 : 0;
    }
    CHECK(moved > 100);
}

TEST_CASE("a mask inside a lambda leaves no ghost") {
    const any_vector_field<3> flow = curl([](auto p) { return s(p) * smoothstep(100, 60, length(p)); });
    const any_field<3> outside = length(flow) * smoothstep(100, 101, [](auto p) { return length(p); });
    CHECK(mean_of<3>(outside, 1500, 200000) == 0);
    const any_field<3> along_x = dot(flow, vec{1, 0, 0});
    CHECK_THAT(std::sqrt(3 * mean_of<3>(along_x * along_x, 30)) / speed_of<3>(curl(s)), WithinAbs(1, 0.05));
}

TEST_CASE("a noise mask in a lambda or a map is refused until it is pinned") {
    constexpr auto broad = scale(perlin{3}, 0.02);
    const auto masking = [](auto n, auto m) { return n * smoothstep(0, 0.4, m); };
    const auto masked_by = [=](const auto& mask) { return [=](auto p) { return masking(s(p), mask(p)); }; };
    const vec p{0.3, 0.4, 0.5};
    const auto refuses = [&](const any_field<3>& f) {
        CHECK(std::isfinite(f(p)));
        CHECK_REFUSED("pinned(noise)", any_vector_field<3>(curl(f))(p));
    };
    refuses(map(masking, s, broad));
    refuses(masked_by(broad));
    refuses(masked_by(any_field<3>(broad)));
    refuses([](auto q) { return sin(s(q) * 4) * region(q); });
    refuses([](auto q) { return s(q) + s(q * 2) * (max)(s(q * 0.01), 0); });
    refuses([](auto q) { return s(q) * smoothstep(0.05, 0.1, abs(perlin{}(q))); });
    refuses([](auto q) { return s(q) * smoothstep(0.03, 0.1, abs(s(-q) - 0.4)); });
    refuses(map([](auto m, auto a, auto b) { return select(m > 0, a, b * 0.01); }, broad, s, perlin{}));
    CHECK_REFUSED("pinned(noise)", warp(perlin{}, map(masking, s, broad))(p));
    CHECK_REFUSED("pinned(noise)", warp(perlin{}, masked_by(broad))(p));
    std::vector<float> out(64);
    CHECK_REFUSED("pinned(noise)", evaluate(warp(perlin{}, map(masking, s, broad)), grid<2>{.size = 8}, out));
    CHECK(std::isfinite(warp(perlin{}, stack(masked_by(broad), masked_by(s), 0))(p)));

    const double speed = speed_of<3>(curl(s));
    check_masked(curl(map(masking, s, pinned(broad))), region, speed);
    check_masked(curl(masked_by(pinned(broad))), region, speed);
}

TEST_CASE("noise that shuts no other noise off is no mask") {
    const auto accepts = [](const any_field<3>& f) { CHECK(length(any_vector_field<3>(curl(f))(0.3, 0.4, 0.5)) >= 0); };
    accepts([](auto p) { return s(p) * smoothstep(0, 0.4, p.y) + s(p * 2) * to_unit(perlin{})(p); });
    accepts([](auto p) { return (max)(s(p) + s(p * 2) - 0.5, 0); });
    accepts(map([](auto a, auto b) { return a * b + a * smoothstep(0, 0.4, a); }, s, perlin{}));
    accepts(map([](auto a, auto b) { return clamp(a * 5 + b, -1, 1) + (min)(a, b); }, s, perlin{}));
    accepts(map([](auto a, auto b) { return pow(abs(a), b + 1); }, s, perlin{}));
}

TEST_CASE("an octave that weights the next one is no mask") {
    const auto weighted = [](double offset) {
        return [offset](auto p) {
            auto sum = offset - abs(s(p));
            auto last = sum;
            for (int i = 1; i < 8; ++i) {
                last = (offset - abs(s(p * (1 << i)))) * clamp(last * 2, 0, 1);
                sum = sum + last / (1 << i);
            }
            return sum;
        };
    };
    const auto read_twice = [](auto p) { return s(p) + s(p * 2) * clamp(s(p) * 2, 0, 1); };
    const vec p{0.3, 0.4};
    // These are the values of 2.0.
    CHECK(warp(perlin{}, weighted(1))(p) == -0x1.9cb9322be49a2p-2);
    CHECK(warp(perlin{}, weighted(0.7))(p) == -0x1.b5c55d8729355p-2);
    CHECK(warp(perlin{}, read_twice)(p) == -0x1.43b4f9e2c20f9p-2);
}

TEST_CASE("channels are unrelated however deep they are expanded") {
    const auto channel = [](const any_field<3>& f, int c) -> any_field<3> {
        return dot(f + stack(0, 0, 0), vec{c == 0, c == 1, c == 2});
    };
    std::vector<std::vector<double>> copies;
    for (int i = 0; i < 27; ++i) {
        const auto copy = channel(channel(channel(s, i % 3), i / 3 % 3), i / 9);
        copies.push_back(values_of<3>(copy, random_points<3>(4000, 500)));
    }
    const auto product = [&](std::size_t i, std::size_t j) {
        return std::inner_product(copies[i].begin(), copies[i].end(), copies[j].begin(), 0.0);
    };
    double worst = 0;
    for (std::size_t i = 0; i < copies.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) worst = std::max(worst, std::abs(product(i, j)) / product(i, i));
    }
    CHECK(worst < 0.07);
}
