// Floats are enough after hours of play, far from the origin, and for differences.
#include "../support/random_fields.hpp"
#include "../support/statistics.hpp"

#include <set>

using namespace eddy;
using namespace support;

namespace {

constexpr simplex s{.seed = 1};
constexpr auto hills = fbm(perlin{}, {.frequency = 0.5});

/// Float points near the origin give the double result.
template <int N, class Field>
void check_near_double(const Field& field) {
    double worst = 0;
    for (const auto& p : random_points<N, float>(100)) worst = std::max(worst, gap(field(p), field(vec<double, N>(p))));
    CHECK(worst < 1e-3);
}

} // namespace

TEST_CASE("large offsets and times lose nothing in float") {
    const auto swirls = fbm(s, {.frequency = 0.5});
    CHECK(relative_error<3>(curl(scroll(swirls, {10, 0, 0}, 36000.0)), curl(scroll(swirls, {10, 0, 0}, 36000.0))) <
          1e-3);
    for (const double far : {3e3, 1e5, -1e7, 1.2e8}) {
        CAPTURE(far);
        check_near_double<2>(translate(hills, far + 0.3));
        check_near_double<2>(evolve(swirls, far + 0.3));
        check_near_double<3>(evolve(s, far * 8 + 0.3));
        check_near_double<2>(translate(warp(cellular{}, hills), {far, -far}));
        check_near_double<2>(scroll(tile(hills, 10), {1, 0.37}, far));
        check_near_double<3>(translate(transform(hills, oblique_xy), far));
        check_near_double<2>(scroll(sin(coord::x * 3) + s, {1, 0}, far + 0.3));
        check_near_double<2>(translate(sin(any_field<2>(coord::x + 4 * hills)), far + 0.3));
        check_near_double<2>(translate(compose(s, stack(coord::y, coord::x)), far + 0.3));
        check_near_double<2>(translate(hills + (coord::y - far), {0, far + 0.3}));
        check_near_double<2>(translate(hills * [](auto p) { return sin(p.x * 0.01); }, far));
    }
}

TEST_CASE("a translated field is the field at the translated point") {
    for (const auto& p : random_points<2, float>(50))
        CHECK_THAT(translate(hills, 1e7)(p), WithinAbs(hills(vec<double, 2>(p) + 1e7), 1e-4));
    std::set<float> distinct;
    for (int i = 0; i < 1000; ++i) distinct.insert(translate(hills, 1e7 + 0.01)(static_cast<float>(i) * 0.1F, 0.0F));
    CHECK(distinct.size() > 990);
}

TEST_CASE("a small offset is added in float") {
    for (const auto& p : random_points<2, float>(50)) CHECK(translate(hills, 100.3)(p) == hills(p + 100.3F));
}

TEST_CASE("random compositions lose nothing far from the origin") {
    for (unsigned seed = 0; seed < 40; ++seed) {
        random_fields<2> maker(seed);
        const any_field<2> noise = maker.noise(2);
        CAPTURE(seed, maker.text);
        const any_field<2> moved = translate(to_unit(clamp(noise, -4, 4)), {3e7 + 0.1, -1e6});
        check_near_double<2>(moved);
        CHECK_THAT(moved(0.5, 0.25), WithinAbs(to_unit(clamp(noise, -4, 4))(3e7 + 0.6, -1e6 + 0.25), 1e-5));
    }
}

TEST_CASE("a float grid that can't tell its samples apart is refused") {
    std::vector<float> out(16);
    CHECK_REFUSED("double", evaluate(value{}, grid<2>{.size = 4, .first = 1 << 24}, out));
    CHECK_REFUSED("double", evaluate(any_field<2>(value{}), grid<2>{.size = 4, .step = 0.01, .origin = {0, 1e6}}, out));
    evaluate(value{}, grid<2, double>{.size = 4, .first = 1 << 24}, out);
    CHECK(out[0] != out[1]);
}

TEST_CASE("differences with the default step are near the exact derivative") {
    const auto check = [](const any_field<2>& potential, double out) {
        CAPTURE(out);
        CHECK(relative_error<2>(curl(potential, central_difference{}), curl(potential), {out, out}) < 0.02);
        CHECK(relative_error<2>(curl(potential, forward_difference{}), curl(potential), {out, out}) < 0.1);
    };
    const any_field<2> noise = fbm(s);
    check(noise, 0);
    check(scroll(noise, {1, 0}, 3600), 0);
    check(scroll(noise, {1, 0}, 50), 0);
    check(fbm([](auto p) { return s(p * 10); }), 0);
    check(noise + uniform_wind({5, 0}), 1000);
    check(noise + 1e4, 0);
    check(warp(noise, noise, {.strength = 5}), 0);
    check(sin(noise * 200), 0);
}
