// Fractals against plain sums, and their options.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

constexpr perlin noise{.seed = 3};
constexpr fractal_options plain{.octaves = 4,
                                .frequency = 0.7,
                                .amplitude = 3,
                                .lacunarity = 1.9,
                                .gain = 0.6,
                                .normalize = false,
                                .decorrelate = false};

/// The sum of weight * term(octave's point), with `plain` options and this rotation.
template <class Term>
double octave_sum(vec<double, 2> p, Term term, double rotation = 0) {
    double sum = 0;
    for (int i = 0; i < 4; ++i) {
        const double c = std::cos(i * rotation);
        const double s = std::sin(i * rotation);
        sum += 3 * std::pow(0.6, i) * term(vec{c * p.x - s * p.y, s * p.x + c * p.y} * (0.7 * std::pow(1.9, i)));
    }
    return sum;
}

template <class Field, class Term>
double gap_from_sum(const Field& field, const Term& term, double rotation = 0) {
    return worst_gap<2>(field, [&](const auto& p) { return octave_sum(p, term, rotation); });
}

/// A term that is weighted by twice the one before.
template <class Shape>
auto weighted(Shape shape) {
    return [shape, carry = 1.0](const vec<double, 2>& q) mutable {
        const double signal = shape(noise(q)) * carry;
        carry = std::clamp(2 * signal, 0.0, 1.0);
        return signal;
    };
}

} // namespace

TEST_CASE("each fractal is its stated sum") {
    CHECK(gap_from_sum(fbm(noise, plain), noise) < 1e-12);
    CHECK(gap_from_sum(turbulence(noise, plain), [](auto q) { return std::abs(noise(q)); }) < 1e-12);
    CHECK(gap_from_sum(ridged(noise, plain), [](auto q) { return 1 - std::abs(noise(q)); }) < 1e-12);
    CHECK(gap_from_sum(ridged_multifractal(noise, plain),
                       weighted([](double n) { return std::pow(1 - std::abs(n), 2); })) < 1e-12);
    CHECK(gap_from_sum(hybrid_multifractal(noise, plain), weighted([](double n) { return (1 + n) / 2; })) < 1e-12);
    CHECK(gap_from_sum(eroded(noise, plain), [slopes = vec{0.0, 0.0}](auto q) mutable {
              slopes += gradient(noise)(q);
              return noise(q) / (1 + dot(slopes, slopes));
          }) < 1e-12);
}

TEST_CASE("normalize divides by the sum of the gains, and rotation turns each octave") {
    auto options = plain;
    options.normalize = true;
    CHECK(worst_gap<2>(fbm(noise, options) * (1 + 0.6 + 0.36 + 0.216), fbm(noise, plain)) < 1e-13);
    options = plain;
    options.rotation = 0.5;
    CHECK(gap_from_sum(fbm(noise, options), noise, 0.5) < 1e-12);
}

TEST_CASE("in 3D and 4D, rotation keeps lengths and moves every axis") {
    in_dimensions<3, 4>([](auto n) {
        const auto identity = [](auto p) { return p; };
        const auto both =
            fbm(identity,
                {.octaves = 2, .lacunarity = 1, .gain = 1, .rotation = 0.5, .normalize = false, .decorrelate = false});
        for (int a = 0; a < n; ++a) {
            vec<double, decltype(n)::value> axis{};
            axis[a] = 1;
            const auto turned = both(axis) - axis;
            CHECK_THAT(length(turned), WithinAbs(1, 1e-14));
            CHECK(dot(turned, axis) < 0.97);
        }
    });
}

TEST_CASE("the first octave is the field itself, and later ones miss its zeros") {
    CHECK(worst_gap<2>(fbm(noise, {.octaves = 1}), noise) == 0);
    CHECK(fbm(noise, {.decorrelate = false})(0.0, 0.0) == 0);
    CHECK(fbm(noise)(0.0, 0.0) != 0);
}

TEMPLATE_TEST_CASE("fractals keep their range for every gain and octave count", "", float, double) {
    // The worst case is a field that is at its bound in every octave.
    random_source roll;
    for (int octaves = 1; octaves <= 32; ++octaves) {
        for (const double gain : {0.0, 0.5, 1.0, 10.0, roll.between(0, 1), roll.between(0, 3)}) {
            const auto amplitude = static_cast<TestType>(octaves % 2 == 0 ? 1 : roll.between(0.1, 100));
            const TestType top =
                fbm(as_field(1), {.octaves = octaves, .amplitude = amplitude, .gain = gain})(TestType(1));
            CAPTURE(octaves, gain);
            CHECK((top <= amplitude && top > amplitude * 0.99999));
        }
    }
}

TEST_CASE("a point call has the same bits whether or not its octaves run side by side") {
    for (const int octaves : {3, 8, 9, 20}) {
        const auto field = with_gradient(ridged(noise, {.octaves = octaves, .decorrelate = octaves != 8}));
        const auto side_by_side = bits_of(field(1.3F, -0.4F, 7.0F));
        cap_simd(simd::sse2);
        CHECK(bits_of(field(1.3F, -0.4F, 7.0F)) == side_by_side);
        cap_simd();
    }
}

TEST_CASE("level of detail drops fine octaves smoothly, and keeps the scale") {
    const auto first = [](int octaves) { return fbm(noise, {.octaves = octaves, .normalize = false}); };
    CHECK(worst_gap<2>(lod(first(6), 0), first(6)) == 0);
    CHECK(worst_gap<2>(lod(first(6), 1.0 / 16), first(3)) < 1e-15);
    CHECK(worst_gap<2>(lod(scale(first(6), 0.25), 0.25), scale(first(3), 0.25)) < 1e-15);
    const auto churning = [](const auto& field) { return evolve(scale(field, {0.25, 0.25, 50}), 0.01); };
    CHECK(worst_gap<2>(lod(churning(first(6)), 0.25), churning(first(3))) < 1e-15);

    double step = 0;
    double before = first(6)(0.3, 0.7);
    for (int i = 0; i < 700; ++i) {
        const double now = lod(first(6), std::exp2(i / 100.0 - 7.5))(0.3, 0.7);
        step = std::max(step, std::abs(now - std::exchange(before, now)));
    }
    CHECK(step < 0.01);

    // A faded octave leaves its average, so ridges do not sink with distance.
    double sunk = 0;
    const auto ridges = ridged(noise);
    for (const auto& p : random_points<2>(1000, 100)) sunk += (ridges(p) - lod(ridges, 10)(p)) / 1000;
    CHECK(std::abs(sunk) < 0.02);
    CHECK_REFUSED("footprint must be at least 0 and finite, but is -1", lod(noise, -1));
}

TEST_CASE("bad options are refused by name and value, and can be checked first") {
    const std::pair<fractal_options, const char*> cases[] = {
        {{.octaves = 0}, "octaves must be from 1 to 32, but is 0"},
        {{.octaves = 33}, "but is 33"},
        {{.octaves = 0.5}, "but is 0.5"},
        {{.octaves = std::uint64_t{1} << 32 | 3}, "but is 4294967299"},
        {{.frequency = NAN}, "frequency must be finite"},
        {{.amplitude = 1e39}, "amplitude must be finite in float, but is 1e+39"},
        {{.lacunarity = 0}, "lacunarity must be above 0"},
        {{.octaves = 32, .lacunarity = 100},
         "lacunarity must keep every octave's frequency finite in float, but is 100"},
        {{.gain = -0.5}, "gain must be at least 0"},
        {{.octaves = 32, .gain = 100}, "gain must keep every octave's amplitude"},
        {{.rotation = HUGE_VAL}, "rotation"},
    };
    for (const auto& bad : cases) {
        CHECK_REFUSED(bad.second, fbm(noise, bad.first));
        CHECK(!validate(bad.first));
        CHECK_THAT(validate(bad.first).message(), contains(bad.second));
    }
    STATIC_REQUIRE(validate(fractal_options{.octaves = 32, .gain = 0}));
}
