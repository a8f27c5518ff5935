// Slips that would silently give nothing are refused, and ordinary input raises no floating-point exception.
#include "../support/catalogue.hpp"
#include "../support/random_fields.hpp"

#include <cfenv>

using namespace eddy;
using namespace support;

namespace {

template <class Work>
int exceptions_from(const Work& work) {
    std::feclearexcept(FE_ALL_EXCEPT);
    work();
    return std::fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
}

template <int N, class T>
std::vector<vec<T, N>> ordinary_points() {
    auto points = random_points<N, T>(45);
    points[0] = {};
    points[1] = floor(points[1]);
    points[2] = points[2] * 1000;
    return points;
}

template <int N, int Width>
void run_in_every_way(const detail::erased_field<N, Width>& field) {
    const auto points = ordinary_points<N, float>();
    const grid<N> samples{.size = 3, .step = 0.5, .first = -1};
    std::vector<decltype(field(points[0]))> out(points.size());
    std::vector<decltype(field(points[0]))> on_grid(samples.count());
    out[0] = field(points[0]);
    on_each_simd([&](simd) {
        evaluate(field, points, out);
        evaluate(field, samples, on_grid);
    });
}

} // namespace

TEST_CASE("no field of the catalogue raises a floating-point exception") {
    CHECK(exceptions_from([] { CHECK(eddy::pow(2.F, 3.F) == 8); }) == 0);
    catalogue::all([]<class Entry>(const Entry& entry) {
        constexpr int n = Entry::dimensions;
        CAPTURE(entry.name);
        CHECK(exceptions_from([] {
                  for (const auto& p : ordinary_points<n, float>()) static_cast<void>(Entry::field(p));
              }) == 0);
        using Result = decltype(Entry::field(vec<float, n>{}));
        if constexpr (!detail::is_value_gradient<Result>)
            CHECK(exceptions_from([] { run_in_every_way<n, detail::size_of<Result>>(Entry::field); }) == 0);
    });
}

TEST_CASE("making and running random compositions raises no floating-point exception") {
    for (unsigned seed = 0; seed < 40; ++seed) {
        random_fields<3> maker(seed);
        const int raised = exceptions_from([&] {
            const any_field<3> noise = maker.noise(3) + simplex{};
            run_in_every_way<3, 0>(lod(noise, 0.1));
            run_in_every_way<3, 3>(curl(with_speed(noise, 1)));
            static_cast<void>(bounds<3>(noise));
        });
        CAPTURE(seed, maker.text);
        CHECK(raised == 0);
    }
}

TEST_CASE("an integer division that gives 0 is refused") {
    const int size = 64;
    CHECK_REFUSED("1.0 / 64", fbm(perlin{}, {.frequency = 1 / size}));
    CHECK_REFUSED("1.0 / 64", scale(perlin{}, 1 / size));
    CHECK_REFUSED("1.0 / 64", scale(perlin{}, {1 / size, 1 / size}));
    CHECK_REFUSED("1.0 / 64", scale(perlin{}, std::array{1 / size, 2 / size}));
    std::vector<float> out(4);
    CHECK_REFUSED("1.0 / 64", evaluate(value{}, grid<2>{.size = 2, .step = 1 / size}, out));
    CHECK(!validate(fractal_options{.frequency = 1 / size}));
    CHECK(scale(perlin{}, {1, 0})(0.3, 5.0) == perlin{}(0.3, 0.0));
}

TEST_CASE("what could only give nothing is refused") {
    const auto noise = fbm(simplex{.seed = 4});
    CHECK_REFUSED("cross_gradients", cross_gradients(noise, noise)(1, 2, 3));
    CHECK_REFUSED("cross_gradients", cross_gradients(any_field<3>(noise), any_field<3>(noise))(1, 2, 3));
    CHECK(length(cross_gradients(noise, reseed(noise, 1))(0.1, 0.2, 0.3)) > 0);
    CHECK_REFUSED("one cell", tile(scale(value{}, 0.01), 32)(1, 2));
    CHECK_REFUSED("one cell", tile(white{}, 1)(1, 2));
}
