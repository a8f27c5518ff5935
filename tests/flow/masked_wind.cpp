// A wind under a mask: the same flow wherever the mask stands, or a refusal where there is no such flow.
#include "../support/test.hpp"

#include <eddy/shader.hpp>

using namespace eddy;
using namespace support;

namespace {

using vec2 = vec<double, 2>;
using vec3 = vec<double, 3>;

constexpr vec3 velocity{0.6, -1.5, 2};
constexpr auto wind = uniform_wind(velocity);
constexpr vec3 place{-730.3, 41.5, 2600.7};

constexpr auto ball_at(const vec3& centre) { return smoothstep(0, -2.5, sphere{centre, 6}); }

/// The largest gap, near `centre`, between a flow and the curl of `mask` times the potential of the wind `v` that is 0
/// at `centre`. That is written out by the product rule, with the mask's slopes from differences.
template <class Flow, class Mask>
double gap_to_rule(const Flow& flow, const Mask& mask, const vec3& centre, const vec3& v = velocity) {
    return worst_gap<3>([&](const vec3& r) { return flow(centre + r); },
                        [&](const vec3& r) {
                            const vec3 p = centre + r;
                            const vec3 slope{slope_of(mask, p, 0), slope_of(mask, p, 1), slope_of(mask, p, 2)};
                            return v * mask(p) + cross(slope, cross(v, r) * 0.5);
                        },
                        80, 6);
}

/// Checks that a flow has the same bits inlined and stored, at points near `centre` in both precisions.
template <int N, class Flow>
void check_stored(const Flow& flow, const vec<double, N>& centre) {
    const any_vector_field<N> stored = flow;
    for (const auto& r : random_points<N>(12, 6)) {
        CHECK(bits_of(stored(centre + r)) == bits_of(flow(centre + r)));
        CHECK(bits_of(stored(vec<float, N>(centre + r))) == bits_of(flow(vec<float, N>(centre + r))));
    }
}

} // namespace

TEST_CASE("a wind is measured from the centre of its mask, however the mask is written") {
    const auto check = [](const any_field<3>& mask, double limit = 1e-5) {
        CHECK(gap_to_rule(curl(any_vector_field<3>(wind) * mask), mask, place) < limit);
    };
    check(ball_at(place));
    check(translate(ball_at({0, 0, 0}), -place));
    check(smoothstep(6, 2, length(stack(coord::x, coord::y, coord::z) - place)));
    check([](auto p) { return exp(dot(p - place, p - place) * -0.1); });
    check(40 * ball_at(place), 1e-3);
    check(1 - 0.7 * smoothstep(2, 0, box{place, {4, 1, 3}}));
    check(smoothstep(2, 0, capsule{place - vec{2, 3, 1}, place + vec{2, 3, 1}, 1}));
    const vec<vec3, 3> turn{vec3{2, -1, 2} / 3, vec3{2, 2, -1} / 3, vec3{-1, 2, 2} / 3};
    check(translate(transform(smoothstep(2, 0, box{{0, 0, 0}, {4, 1, 2}}), turn), -place), 0.25);
}

TEST_CASE("so it is in a product, a quotient and a mix, inlined and stored") {
    constexpr auto mask = ball_at(place);
    const auto check = [](const auto& potential, const auto& weight) {
        CHECK(gap_to_rule(curl(potential), weight, place) < 1e-5);
        check_stored(curl(potential), place);
    };
    check(mask * wind, mask);
    check(wind / (2 - mask), 1 / (2 - mask));
    check(mix(wind, wind * 3, mask), 1 + 2 * mask);
    check(translate(wind, {500, 0, -90}) * mask, mask);
    check(wind * (1 - ball_at({60, 900, 0})) * mask, mask);
    CHECK(gap_to_rule(curl(boundary(wind, sphere{{9, 9, 9}, 1}) * mask), mask, place) < 1e-5);
}

TEST_CASE("noise beside the wind is masked as it is alone") {
    const auto mask = ball_at(place);
    const auto both = curl((value{} + wind) * mask);
    const auto apart = curl(value{} * mask) + curl(wind * mask);
    CHECK(worst_gap<3>(translate(both, place), translate(apart, place), 30, 6) < 1e-9);
    check_stored(both, place);
}

TEST_CASE("a mask at the origin leaves the plain product") {
    const auto check = [](const auto& potential, const auto& mask) {
        const auto plain = curl(map([](auto psi, auto weight) { return psi * weight; }, potential, mask));
        CHECK(worst_gap<3>(curl(potential * mask), plain) == 0);
    };
    check(value{} + wind, ball_at({0, 0, 0}));
    for (const double low : {0.0, -3.0}) check(uniform_wind({2, 0, 1}), smoothstep(low, 7, coord::y));
}

TEST_CASE("a profile that varies around the origin has the bits of the plain product") {
    using coord::y;
    const any_vector_field<3> along_x = uniform_wind({1, 0, 0});
    const any_field<3> layer = smoothstep(0, 10, y) * smoothstep(1000, 900, y);
    const any_field<3> profiles[] = {1 + 0.01 * y,
                                     log(1 + max(y, 0)),
                                     pow(max(y, 0) / 10, 0.14),
                                     pow(max(y, 0) / 100, 4),
                                     1 - exp(-y / 5),
                                     sin(y),
                                     layer,
                                     smoothstep(2, 10, y) * smoothstep(1000, 900, y),
                                     smoothstep(5, 3, abs(y)),
                                     smoothstep(0, 1000, coord::z),
                                     [](auto p) { return 1 + dot(p - place, vec{0, 0.01, 0}); }};
    for (const auto& profile : profiles) {
        const auto flow = curl(along_x * profile);
        const auto plain = curl(map([](auto psi, auto weight) { return psi * weight; }, along_x, profile));
        for (const auto& p : random_points<3>(20, 30)) CHECK(bits_of(flow(p)) == bits_of(plain(p)));
    }
    CHECK(gap(curl(along_x * layer)(vec3{0, 8, 0}), vec3{1.28, 0, 0}) < 1e-9);
    const any_field<3> raised = log(1 + max(y - 500, 0));
    CHECK(gap_to_rule(curl(along_x * raised), raised, {0, 500, 0}, {1, 0, 0}) < 1e-3);
    const any_field<3> slab = smoothstep(5, 3, abs(y + 700));
    CHECK(gap_to_rule(curl(along_x * slab), slab, {0, -700, 0}, {1, 0, 0}) < 1e-5);
}

TEST_CASE("one mask after another is refused where the wind would grow, and their product is not") {
    const any_vector_field<3> along_x = uniform_wind({1, 0, 0});
    const any_field<3> ground = smoothstep(0, 1, coord::y);
    const auto ball = [](double z) {
        return any_field<3>(smoothstep(5, 3, length(stack(coord::x, coord::y, coord::z - z))));
    };
    const any_field<3> profiles[] = {ground, 1 + 0.01 * coord::y, smoothstep(1, 0.5, abs(coord::y - 2))};
    for (const auto& profile : profiles) {
        CHECK_REFUSED("Multiply the masks together", curl(along_x * profile * ball(1000))(place));
        CHECK(length(curl(along_x * profile * ball(0))(vec3{1, 2, 3})) < 3);
    }
    const auto at = [&](double z) { return translate(curl(along_x * any_field<3>(ground * ball(z))), {0, 0, z}); };
    CHECK(worst_gap<3>(at(1000), at(0), 50, 5) < 1e-5);

    // This wind is 0 along every axis.
    const any_vector_field<3> quadrant = along_x * ground * any_field<3>(smoothstep(0, 1, coord::z));
    CHECK_REFUSED("holds noise", curl(quadrant * any_field<3>(pinned(to_unit(value{}))))(place));
}

TEST_CASE("a profile or a jet across the wind is the same wherever it stands") {
    const vec3 level{2, 0, 1};
    const auto profile = smoothstep(-4000, -3995, coord::y);
    CHECK(gap_to_rule(curl(uniform_wind(level) * profile), profile, {7e4, -4000, -3e4}, level) < 1e-5);
    const auto jet = smoothstep(5, 2, length(stack(coord::x - 300, coord::y + 80)));
    CHECK(gap_to_rule(curl(uniform_wind({0, 0, 3}) * jet), jet, {300, -80, 9e3}, {0, 0, 3}) < 1e-5);
}

TEST_CASE("a masked wind in 2D has the bits of its points on a grid") {
    const auto potential_at = [](const vec2& centre) {
        return uniform_wind({1, -2}) * smoothstep(0, -2, sphere{centre, 5});
    };
    const vec2 centre{800, -350};
    CHECK(worst_gap<2>(translate(curl(potential_at(centre)), centre), curl(potential_at({0, 0})), 50, 5) < 1e-5);
    check_stored(curl(potential_at(centre)), centre);

    const auto swept = (value{} + uniform_wind({1, -2})) * any_field<2>(smoothstep(0, -2, sphere{centre, 5}));
    std::vector<float> out(64);
    evaluate(swept, grid<2>{.size = 8, .origin = centre}, out);
    for (int i = 0; i < 64; ++i)
        CHECK(out[static_cast<std::size_t>(i)] == swept(vec<float, 2>(centre + vec{i % 8, i / 8})));
}

TEST_CASE("a flow is refused where the wind would grow under its mask") {
    const auto gusts = pinned(0.6 + 0.4 * scale(value{}, 0.1));
    CHECK_REFUSED("holds noise", curl(wind * gusts)(place));
    CHECK_REFUSED("holds noise", curl(wind * gusts, central_difference{0.01})(place));
    CHECK_REFUSED("holds noise", any_vector_field<3>(curl(wind * gusts))(place));
    CHECK_REFUSED("holds noise", curl(mix(value{}, wind, gusts))(place));
    CHECK(gap((wind * gusts)(place), wind(place) * gusts(place)) == 0);

    const any_vector_field<3> along_x = uniform_wind({3, 0, 0});
    const any_field<3> masks[] = {smoothstep(0, 5, coord::x),
                                  smoothstep(3, 1, abs(coord::x - 50)),
                                  1 + 0.01 * coord::x,
                                  smoothstep(5, 3, length(stack(coord::x, coord::z))),
                                  (1 + 0.01 * coord::y) * (1 - ball_at(place)),
                                  smoothstep(0, 5, coord::y) * smoothstep(0, 5, coord::z),
                                  smoothstep(3, 1, abs(coord::y)) * sin(coord::z),
                                  ball_at(place) + ball_at({0, 0, 0})};
    for (const auto& mask : masks) CHECK_REFUSED("Use a tall capsule", curl(along_x * mask)(place));
    const any_field<3> opaque = [](vec3 p) { return std::exp(-dot(p, p)); };
    CHECK_REFUSED("plain floats", curl(along_x * opaque)(place));
}

TEST_CASE("noise may mask a potential that does not grow, and a wind may follow the time") {
    const auto gusts = to_unit(value{});
    const auto check = [](const auto& potential, const auto& mask) {
        const auto plain = curl(map([](auto psi, auto weight) { return psi * weight; }, potential, mask));
        CHECK(worst_gap<3>(translate(curl(potential * mask), place), translate(plain, place), 10, 5) == 0);
    };
    check(plume(wind, sphere{place, 3}), pinned(gusts));
    check(wind * ball_at(place), pinned(gusts));
    check(wind, pinned(compose(value{}, as_field(vec{0.3, 1.7}))));
    const auto blend = curl(mix(wind + value{}, wind, gusts));
    CHECK(gap(blend(place), curl(mix(value{} + wind * 0, 0, gusts))(place) + velocity) < 1e-9);
}

TEST_CASE("a plume of a wind is the same wherever it stands") {
    const auto at = [](const vec3& centre) {
        return translate(curl(plume(wind, sphere{centre, 4}, {.width = 2})), centre);
    };
    CHECK(worst_gap<3>(at(place), at({0, 0, 0}), 50, 6) < 1e-9);
}

TEST_CASE("level gusts stay bounded far away, and round a tall pole") {
    const auto streaks = project<0, 2>(scale(value{.seed = 2}, {0.06, 0.02}));
    const any_vector_field<3> air = uniform_wind({0, 0, 1}) + with_speed(stack(0, streaks, 0), 0.25);
    const capsule pole{place - vec{0, 150, 0}, place + vec{0, 150, 0}, 1};
    const auto past = curl(boundary(air, pole));
    for (const auto& r : random_points<3>(100, 1)) {
        CHECK(length(curl(air)(r * 1e5)) < 2);
        const vec3 p = place + r * vec{2.5, 150, 2.5};
        if (pole(p) > 0) CHECK(length(past(p)) < 4.5);
    }
}

TEST_CASE("a shader's argument may change a masked wind, but not its mask") {
    const auto steered = [](auto t, auto v) { return curl((uniform_wind(v) + evolve(value{}, t)) * ball_at(place)); };
    CHECK_THAT(to_glsl<3>(steered, "air", argument{"time"}, argument<3>{"breeze"}), contains("breeze"));
    CHECK_REFUSED("shader's argument", to_glsl<3>([](auto c) { return curl(wind * smoothstep(0, -2, sphere{c, 6})); },
                                                  "air", argument<3>{"centre"}));
    CHECK_REFUSED("holds noise", to_glsl<3>([](auto v) { return curl(uniform_wind(v) * to_unit(value{})); }, "air",
                                            argument<3>{"breeze"}));
}
