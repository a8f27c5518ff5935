// What the library estimates about a field is right: its bounds, its speed, and its average under lod.
#include "../support/random_fields.hpp"
#include "../support/statistics.hpp"

using namespace eddy;
using namespace support;

namespace {

constexpr simplex s{.seed = 1};
constexpr simplex t{.seed = 2};

template <int N>
void check_speed(const any_field<N>& noise) {
    CHECK_THAT(speed_of<N>(curl(with_speed(noise, 3)), 3000, 30000), WithinAbs(3, 0.3));
}

template <int N>
void check_bounds(const any_field<N>& field, double reach = 3000) {
    const interval limits = bounds<N>(field);
    const auto values = values_of<N, float>(field, random_points<N, float>(4000, reach));
    CHECK(*std::min_element(values.begin(), values.end()) >= limits.low);
    CHECK(*std::max_element(values.begin(), values.end()) <= limits.high);
}

/// `size` is that of the field's largest features.
void check_lod(const any_field<2>& field, double size) {
    const interval limits = bounds<2>(field);
    const double mean = mean_of<2>(field, 3000 * size);
    for (const double footprint : {0.05, 0.3, 1.024}) {
        CAPTURE(footprint);
        const any_field<2> coarse = lod(field, footprint * size);
        CHECK_THAT(mean_of<2>(coarse, 3000 * size), WithinAbs(mean, 0.02 * (limits.high - limits.low)));
        check_bounds<2>(coarse, 3000 * size);
        CHECK((bounds<2>(coarse).low >= limits.low && bounds<2>(coarse).high <= limits.high));
    }
}

} // namespace

TEMPLATE_TEST_CASE_SIG("with_speed gives its speed to any noise", "", ((int N), N), 2, 3) {
    const any_field<N> a = s;
    const any_field<N> b = t;
    check_speed<N>(mix(a, scale(b, 8), 0.1));
    check_speed<N>(mix(a, b, 0.5));
    check_speed<N>(map([](auto x) { return 10 * x; }, a));
    check_speed<N>(eroded(s));
    check_speed<N>(ridged_multifractal(a));
    check_speed<N>(lod(fbm(a), 0.1));
    check_speed<N>(tile(fbm(perlin{}, {.frequency = 1.0 / 128}), 32));
    check_speed<N>(a + a);
    check_speed<N>(scale(a, 0.05) + sin(coord::x));
}

TEST_CASE("with_speed gives its speed to a field that shows only a few cells, in any world") {
    random_source roll(24);
    for (int i = 0; i < 36; ++i) {
        const int own = roll.below(1000);
        const any_field<3> cores[] = {perlin{own}, simplex{own}, value{own}};
        const any_field<3> core = cores[i / 6 % 3];
        const any_field<3> source = translate(scale(core, roll.between(0.1, 1)), roll.point<3>(i % 2 * 9));
        const any_field<3> parts[] = {isotropic{own + 1}, isotropic{own + 2}, perlin{own + 3}};
        const any_field<3> patch = compose(source, stack(parts[0], parts[1], parts[2]));
        const any_field<3> kinds[] = {patch,
                                      patch,
                                      patch * 3 + parts[0] * 0.1,
                                      compose(patch, stack(parts[2], parts[1], parts[0])),
                                      map_axes(core, [](int, auto x) { return sin(x) * 0.3; }),
                                      tile(cores[0], 1)};
        const any_field<3> noise = kinds[i % 6];
        const int world = roll.below(3);
        CAPTURE(i, own, world);
        CHECK_THAT(speed_of<3>(reseed(curl(with_speed(noise, 1)), world)), WithinAbs(1, 0.1));
        if (i >= 6) continue;
        CHECK_THAT(speed_of<3>(reseed(with_speed(any_vector_field<3>(curl(noise)), 1), 7)), WithinAbs(1, 0.1));
        const any_field<2> flat = evolve(noise, 0);
        if (i < 4) CHECK_THAT(speed_of<2>(reseed(curl(with_speed(flat, 1)), 7)), WithinAbs(1, 0.1));
    }
}

TEST_CASE("such a field has the same speed inlined as stored, and keeps a first answer that is near enough") {
    const auto flow = reseed(curl(with_speed(compose(scale(s, 0.2), stack(t * 0.2, coord::x * 0.001)), 1)), 5);
    CHECK(flow(0.3, 0.4) == any_vector_field<2>(flow)(0.3, 0.4));
    // Simplex noise is about as strong in this slice as anywhere, so the formulas hold.
    const any_field<3> slice = scale(s, {1, 1, 0});
    const any_field<3> nearly = scale(s, {1, 1, 1e-30});
    CHECK(with_speed(slice, 1)(0.3, 0.4, 0.0) == with_speed(nearly, 1)(0.3, 0.4, 0.0));
}

TEST_CASE("with_speed gives its speed to huge features, flat slices and lopsided vectors") {
    const any_field<3> noise = value{.seed = 4};
    for (const double k : {1e-2, 1e-3, 1e-5}) {
        const any_field<2> huge = compose(perlin{}, stack(coord::x * k, coord::y * k));
        const any_field<2> kinds[] = {huge, huge * any_field<2>(simplex{}),
                                      map_axes(value{}, [k](int, auto x) { return abs(x) * k; })};
        for (const auto& f : kinds) CHECK_THAT(speed_of<2>(curl(with_speed(f, 1)), 100 / k), WithinAbs(1, 0.1));
    }
    // The same core twice, out of step and in step.
    for (const double k : {0.002, 1.0}) {
        const any_field<2> own = perlin{};
        const any_field<2> again = compose(perlin{}, stack(coord::x * k, coord::y * k));
        CHECK_THAT(speed_of<2>(curl(with_speed(any_field<2>(again / k + own), 1)), 1e5), WithinAbs(1, 0.1));
    }
    check_speed<3>(scale(noise, {1, 1, 0}));
    const any_field<3> none = 0;
    const any_field<3> flat = project<0, 1>(perlin{});
    const any_vector_field<3> potentials[] = {stack(none, none, flat), scale(stack(noise, none, none), {8, 1, 1})};
    for (const auto& potential : potentials) CHECK_THAT(speed_of<3>(curl(with_speed(potential, 1))), WithinAbs(1, 0.1));
}

TEST_CASE("the speed of value noise that evolves is right on average over time") {
    const any_field<3> noise = value{};
    double squares = 0;
    for (int frame = 0; frame < 10; ++frame)
        squares += std::pow(speed_of<2>(curl(with_speed(evolve(noise, frame * 0.1), 1))), 2);
    CHECK_THAT(std::sqrt(squares / 10), WithinAbs(1, 0.05));
}

TEST_CASE("a measurement is not mistaken for that of a similar field") {
    const auto noise = mix(s, t, 0.5);
    for (const double x : {5.0, -5.0}) check_speed<2>(noise + uniform_wind({5, 0}) + uniform_wind({x, 0}));
    for (const double x : {0.0, 1e4}) {
        const auto ripples = compose(value{}, sphere{{0, 0}, 1} * 3 - sphere{{x, 0}, 1} * 2);
        CHECK_THAT(speed_of<2>(curl(with_speed(ripples, 1)), 128), WithinAbs(1, 0.1));
    }
    CHECK(with_speed(boundary(noise, plane{{0, -9}, {0, 1}}), 1)(0.3, 0.4) ==
          with_speed(boundary(noise, plane{{0, -900}, {0, 1}}), 1)(0.3, 0.4));
}

TEST_CASE("lod keeps a field's average and its bounds") {
    const fractal_options land{.frequency = 0.001, .amplitude = 900};
    const any_field<2> hills = perlin{};
    check_lod(ridged(any_field<2>(cellular{} * 2 - 1), land), 1000);
    check_lod(fbm(any_field<2>((max)(hills, 0)), land), 1000);
    check_lod(turbulence(any_field<2>(clamp(hills, -0.1, 0.1)), land), 1000);
    check_lod(abs(fbm(hills, land)), 1000);
    check_bounds<2>(compose(with_speed(value{}, 1), [](auto p) { return p * 2; }));
}

TEMPLATE_TEST_CASE_SIG("random compositions keep their bounds and get their speed", "", ((int N), N), 2, 3) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        random_fields<N> maker(seed + 100 * N);
        const any_field<N> noise = maker.noise(3);
        CAPTURE(seed, maker.text);
        check_bounds<N>(noise);
        if (speed_of<N>(curl(noise), 3000, 500) == 0)
            CHECK_REFUSED("no noise", curl(with_speed(noise, 1))(vec<float, N>{}));
        else check_speed<N>(noise);
    }
}

TEST_CASE("random compositions keep their average under lod") {
    for (unsigned seed = 0; seed < 40; ++seed) {
        random_fields<2> maker(seed);
        const any_field<2> noise = seed % 2 == 0 ? maker.fractal(maker.noise(2)) : maker.noise(3);
        CAPTURE(seed, maker.text);
        check_lod(noise, 1);
    }
}
