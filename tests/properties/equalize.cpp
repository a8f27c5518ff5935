// equalize spreads any noise evenly, in order.
#include "../support/statistics.hpp"

using namespace eddy;
using namespace support;

namespace {

template <int N>
void check_bands(const any_field<N>& noise) {
    const auto points = random_points<N>(20000, 1e5);
    const auto even = values_of<N>(equalize(noise), points);
    double bands[5]{};
    for (const double x : even) bands[std::min(static_cast<int>(x * 5), 4)] += 1.0 / 200;
    for (const double percent : bands) CHECK_THAT(percent, WithinAbs(20, 2));

    const auto raw = values_of<N>(noise, points);
    int out_of_order = 0;
    for (std::size_t i = 1; i < raw.size(); ++i)
        out_of_order += (raw[i] - raw[i - 1]) * (even[i] - even[i - 1]) < 0 ? 1 : 0;
    CHECK(out_of_order == 0);
}

} // namespace

TEST_CASE("each fifth of an equalized field holds a fifth of all space") {
    const std::vector<any_field<2>> cores{value{}, perlin{}, simplex{}, isotropic{}, white{}, cellular{}};
    for (std::size_t i = 0; i < cores.size(); ++i) {
        const any_field<2>& core = cores[i];
        const fractal_options options{.octaves = 3, .frequency = 0.01, .amplitude = 70};
        CAPTURE(i);
        for (const auto& noise : std::vector<any_field<2>>{core, fbm(core, options), turbulence(core, options),
                                                           ridged(core, options), ridged_multifractal(core, options),
                                                           hybrid_multifractal(core, options), eroded(core, options)})
            check_bands(noise);
    }
    check_bands<1>(perlin{});
    check_bands<3>(evolve(simplex{}, 2.5));
}

TEST_CASE("a field that shows only a few cells is equalized in any world") {
    const auto position = stack(value{1}, perlin{3});
    const any_field<2> fields[] = {tile(value{}, 4), compose(translate(perlin{}, 5.3), position)};
    for (const any_field<2>& f : fields) {
        for (int world = 0; world < 4; ++world) {
            CAPTURE(&f - fields, world);
            CHECK_THAT(mean_of<2>(reseed(equalize(f), world) > 0.8), WithinAbs(0.2, 0.06));
        }
    }
    const auto even = reseed(equalize(tile(value{}, 4)), 1);
    CHECK(even(0.3, 0.4) == any_field<2>(even)(0.3, 0.4));
    // A large tile is alike in every world, so it keeps the first world's curve.
    const any_field<2> large = tile(perlin{}, 64);
    CHECK(reseed(equalize(large), 5)(0.0, 0.0) == equalize(large)(0.0, 0.0));
}

TEST_CASE("equalize depends on nothing but the field") {
    const auto even = equalize(fbm(perlin{}));
    const any_field<2> stored = even;
    const grid<2> samples{.size = {32, 4}, .step = 0.01};
    std::vector<float> out(samples.count());
    evaluate(even, samples, out);
    CHECK(mismatches(stored, points_of(samples), out) == 0);
    CHECK(worst_slope_error<2>(even, 5) < 1e-5);
    CHECK_THAT(mean_of<2>(even > 0.99), WithinAbs(0.01, 0.003));
    // Values that are equal get the middle of their share.
    CHECK_THAT(equalize(perlin{} > 0)(0.0, 0.0), WithinAbs(0.25, 0.04));
    CHECK_REFUSED("alike everywhere", equalize(perlin{} - coord::y));
    CHECK_REFUSED("alike everywhere", equalize(abs(perlin{} + [](auto p) { return p.x; })));
    const auto ramp = [](auto p) { return p.x; };
    CHECK_REFUSED("alike everywhere", equalize(fbm(perlin{}, {}, ramp)));
    CHECK_REFUSED("alike everywhere", equalize(with_jitter(cellular{}, ramp)));
    CHECK_REFUSED("alike everywhere", equalize(curve(ramp, knot{0, perlin{}}, knot{1, 5})));
}
