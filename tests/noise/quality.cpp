// Sound noise: continuous, in range, unbiased, unrepeated, and the same along every axis.
#include "../support/test.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <numeric>
#include <unordered_set>

using namespace eddy;
using namespace support;

#define CORES value, perlin, simplex, isotropic

namespace {

/// A million points far enough apart to be independent.
template <int N>
const auto& wide_sample() {
    static const auto points = random_points<N>(1000000, N == 1 ? 1e7 : 4096);
    return points;
}

template <class F, class G, int N>
double correlation(const F& f, const G& g, const std::vector<vec<double, N>>& points) {
    double both = 0;
    double first = 0;
    double second = 0;
    for (std::size_t i = 0; i < 100000; ++i) {
        const double a = f(points[i]);
        const double b = g(points[i]);
        both += a * b;
        first += a * a;
        second += b * b;
    }
    return std::abs(both) / std::sqrt(first * second);
}

double imbalance(const std::vector<double>& energies) {
    const auto [low, high] = std::minmax_element(energies.begin(), energies.end());
    return *high / *low - 1;
}

/// A field as a plain function, so that one test serves every core without compiling it again.
template <int N, class Field>
std::function<double(const vec<double, N>&)> plainly(const Field& field) {
    return [field](const vec<double, N>& p) { return field(p); };
}

} // namespace

TEMPLATE_TEST_CASE("cores and their gradients are continuous", "", CORES) {
    in_dimensions<1, 2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        constexpr double step = 0x1p-12;
        const auto noise = with_gradient(TestType{.seed = 3});
        random_source roll;
        double value_kink = 0;
        double gradient_kink = 0;
        for (int line = 0; line < 12; ++line) {
            // Half the lines run along an axis, and some through the origin. All cross 0 and negative integers.
            vec<double, dimensions> along = roll.direction<dimensions>();
            for (int a = 0; a < dimensions && line % 2 == 0; ++a) along[a] = a == line / 2 % dimensions ? 1 : 0;
            const auto through = roll.point<dimensions>(line < 3 ? 0 : 1);
            const auto at = [&](int i) { return noise(through + along * (i * step)); };
            auto before = at(-12289);
            auto here = at(-12288);
            for (int i = -12287; i < 12288; ++i) {
                const auto after = at(i);
                value_kink = std::max(value_kink, std::abs(before.value - 2 * here.value + after.value));
                gradient_kink = std::max(gradient_kink, length(before.gradient - here.gradient * 2 + after.gradient));
                before = std::exchange(here, after);
            }
        }
        CAPTURE(dimensions);
        CHECK(value_kink <= 2e-5);
        CHECK(gradient_kink <= 1e-4);
    });
}

TEMPLATE_TEST_CASE("cores fill their range, with no bias, and the same slopes on every axis", "", CORES) {
    in_dimensions<1, 2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        const TestType core{.seed = 11};
        double sum = 0;
        double squares = 0;
        double low = 0;
        double high = 0;
        std::vector<double> energy(dimensions);
        for (const auto& p : wide_sample<dimensions>()) {
            const auto [x, slope] = with_gradient(core)(p);
            sum += x;
            squares += x * x;
            low = std::min(low, x);
            high = std::max(high, x);
            for (std::size_t a = 0; a < energy.size(); ++a) energy[a] += slope[a] * slope[a];
        }
        CAPTURE(dimensions);
        CHECK(low >= -1);
        CHECK(high <= 1);
        CHECK(std::min(-low, high) >= (dimensions == 4 ? 0.6 : 0.7));
        CHECK(std::abs(sum / 1e6) < 0.002);
        CHECK(imbalance(energy) < 0.02);

        // with_speed relies on these, and the manual quotes them.
        const auto stated = core.describe(dimensions);
        CHECK_THAT(std::sqrt(squares / 1e6), WithinAbs(stated.spread.value.lanes, 0.002));
        CHECK_THAT(std::sqrt(std::accumulate(energy.begin(), energy.end(), 0.0) / 1e6 / dimensions),
                   WithinAbs(stated.slope.value.lanes, 0.005));
    });
}

TEMPLATE_TEST_CASE("curl is equally fast along every axis", "", CORES) {
    in_dimensions<2, 3>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        const auto flow = curl(TestType{.seed = 5});
        std::vector<double> energy(dimensions);
        for (const auto& p : wide_sample<dimensions>()) {
            const auto v = flow(p);
            for (std::size_t a = 0; a < energy.size(); ++a) energy[a] += v[a] * v[a];
        }
        CHECK(imbalance(energy) < 0.02);
    });
}

TEMPLATE_TEST_CASE("seeds, octaves and channels are unrelated", "", CORES) {
    in_dimensions<1, 2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        const auto& points = wide_sample<dimensions>();
        CAPTURE(dimensions);
        const auto seeded = [&](std::uint64_t seed) { return plainly<dimensions>(TestType{.seed = seed}); };
        for (const int bit : {0, 1, 31, 32, 63})
            CHECK(correlation(seeded(0), seeded(std::uint64_t{1} << bit), points) < 0.02);

        // With a lacunarity of 1, only the seed and the shift set octaves apart.
        const auto first = [&](int octaves) {
            return plainly<dimensions>(
                fbm(TestType{}, {.octaves = octaves, .lacunarity = 1, .gain = 1, .normalize = false}));
        };
        const auto octave = [&](int i) {
            return [i, with = first(i + 1), without = first(std::max(i, 1))](const auto& p) {
                return with(p) - (i > 0 ? without(p) : 0);
            };
        };
        for (const int i : {1, 2}) {
            CHECK(correlation(octave(0), octave(i), points) < 0.02);
            CHECK(correlation(octave(i), octave(i + 1), points) < 0.02);
        }

        const auto channels = TestType{.seed = 9} + as_field(vec{0, 0, 0, 0}) * 1;
        for (int c = 1; c < 4; ++c) {
            for (int d = 0; d < c; ++d)
                CHECK(correlation([&](const auto& p) { return channels(p)[c]; },
                                  [&](const auto& p) { return channels(p)[d]; }, points) < 0.02);
        }
    });
}

TEST_CASE("different cores with one seed are unrelated") {
    CHECK(correlation(plainly<1>(perlin{}), plainly<1>(simplex{}), wide_sample<1>()) < 0.02);
    const std::array cores{plainly<2>(value{}),     plainly<2>(perlin{}),
                           plainly<2>(simplex{}),   plainly<2>(white{}),
                           plainly<2>(isotropic{}), plainly<2>(cellular{.result = cellular_result::value})};
    for (std::size_t i = 1; i < cores.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) CHECK(correlation(cores[i], cores[j], wide_sample<2>()) < 0.02);
    }
}

TEMPLATE_TEST_CASE("no mirror image or swap of axes resembles the field", "", CORES) {
    in_dimensions<1, 2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        // Seed 0 is the default, and the likeliest to be special.
        const auto noise = plainly<dimensions>(TestType{});
        auto points = wide_sample<dimensions>();
        CAPTURE(dimensions);
        for (int flips = 1; flips < 1 << dimensions; ++flips) {
            const auto mirrored = [&](auto p) {
                for (int a = 0; a < dimensions; ++a) p[a] = (flips >> a & 1) != 0 ? -p[a] : p[a];
                return noise(p);
            };
            CHECK(correlation(noise, mirrored, points) < 0.02);
        }
        for (int a = 1; a < dimensions; ++a) {
            for (int b = 0; b < a; ++b) {
                const auto swapped = [&](auto p) {
                    std::swap(p[a], p[b]);
                    return noise(p);
                };
                CHECK(correlation(noise, swapped, points) < 0.02);
            }
        }
    });
}

// All cores read one hash, whose top bits value noise shows on the lattice. It is a bijection of the XOR
// of one share for each axis. So a region can only recur, shifted, mirrored or on other axes, where a run of
// neighbouring shares differs from another by a constant.
TEST_CASE("no run of six lattice points recurs within 4,096 cells, on any axis or in either direction") {
    for (const int seed : {0, 1, 2026}) {
        const detail::core_placement<4, detail::query<>> keys(value{}.formula, seed, {});
        const detail::site<detail::single<float>, 4, false> lattice(keys);
        std::unordered_set<std::uint64_t> runs;
        std::size_t count = 0;
        for (int axis = 0; axis < 4; ++axis) {
            for (int start = -4096; start <= 4096; ++start) {
                for (const int direction : {-1, 1}) {
                    const auto share = [&](int i) { return lattice.mixed(axis, start + i * direction).lanes; };
                    std::uint64_t run = 0;
                    for (int i = 1; i < 6; ++i) run = run * 0x9E3779B97F4A7C15 + (share(i) ^ share(0));
                    runs.insert(run);
                    ++count;
                }
            }
        }
        CHECK(runs.size() == count);
    }
}

TEST_CASE("lattice values are uncorrelated at every shift near the origin, and along each axis to 4,096 cells") {
    constexpr int side = 64;
    const auto patch = [&](int x, int y) {
        std::vector<float> values(side * side);
        evaluate(value{}, grid<2>{.size = side, .first = {x, y}}, values);
        return values;
    };
    const auto home = patch(0, 0);
    double worst = 0;
    const auto compare = [&](int x, int y) {
        const auto moved = patch(x, y);
        if (x != 0 || y != 0)
            worst = std::max(worst, std::abs(std::inner_product(home.begin(), home.end(), moved.begin(), 0.0)) * 3 /
                                        (side * side));
    };
    for (int i = -4096; i <= 4096; ++i) {
        compare(i, 0);
        compare(0, i);
        compare(i, i);
        compare(i % 64, i / 64);
    }
    // Chance gives 1 / side, and the largest of 32,768 tries is about 4.3 times that.
    CHECK(worst < 6.0 / side);
}

TEMPLATE_TEST_CASE("a cell a trillion cells out is as smooth as one at the origin", "", CORES) {
    in_dimensions<2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        const auto check = [](const auto& field, double curvature) {
            std::vector<double> values;
            for (int i = 0; i < 1024; ++i) {
                vec<double, dimensions> p = vec<double, dimensions>{} - 1e12 + 0.375;
                p.x = 1e12 + i / 1024.0;
                values.push_back(field(p));
            }
            double kink = 0;
            for (std::size_t i = 2; i < values.size(); ++i)
                kink = std::max(kink, std::abs(values[i] - 2 * values[i - 1] + values[i - 2]));
            CHECK(kink < curvature / (1024 * 1024));
            CHECK(std::unordered_set<double>(values.begin(), values.end()).size() == 1024);
        };
        CAPTURE(dimensions);
        check(plainly<dimensions>(TestType{.seed = 4}), 60);
        check(plainly<dimensions>(fbm(TestType{.seed = 4})), 1000);
    });
}
