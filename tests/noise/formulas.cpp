// The cores against their textbook formulas. What sits at each lattice point is read from the core itself, at
// that point, so the reference knows nothing of the hash or of the order of operations.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

double fade(double t) { return 6 * std::pow(t, 5) - 15 * std::pow(t, 4) + 10 * std::pow(t, 3); }

/// The sum over a cell's corners of their blending weight times `at(corner)`.
template <int N, class At>
double blended(const vec<double, N>& p, const At& at) {
    double sum = 0;
    for (int bits = 0; bits < 1 << N; ++bits) {
        auto corner = p;
        double weight = 1;
        for (int a = 0; a < N; ++a) {
            corner[a] = std::floor(p[a]) + (bits >> a & 1);
            weight *= fade(1 - std::abs(p[a] - corner[a]));
        }
        sum += weight * at(corner);
    }
    return sum;
}

} // namespace

TEST_CASE("value noise blends its lattice values with the quintic") {
    in_dimensions<1, 2, 3, 4>([](auto n) {
        constexpr value noise{.seed = 5};
        CHECK(worst_gap<decltype(n)::value>(noise, [&](const auto& p) { return blended(p, noise); }) < 1e-13);
    });
}

TEST_CASE("Perlin noise is 0 on the lattice, and blends the ramps of its gradients") {
    in_dimensions<1, 2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        constexpr perlin noise{.seed = 5};
        const auto ramps = [&](const auto& p) {
            return blended(p, [&](const auto& corner) { return dot(gradient(noise)(corner), p - corner); });
        };
        CHECK(worst_gap<dimensions>(noise, ramps) < 1e-13);
        CHECK(worst_gap<dimensions>([&](const auto& p) { return noise(floor(p)); }, as_field(0)) == 0);
    });
}

TEST_CASE("simplex noise sums the kernel of every lattice point in reach, whichever simplex it is in") {
    in_dimensions<1, 2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        using lattice = detail::simplex_lattice<dimensions>;
        constexpr simplex noise{.seed = 5};
        const auto every_kernel = [&](const vec<double, dimensions>& p) {
            double sum = 0;
            for (int digits = 0; digits < 1 << 2 * dimensions; ++digits) {
                auto cell = floor(lattice::skew(p));
                for (int a = 0; a < dimensions; ++a) cell[a] += (digits >> 2 * a & 3) - 1;
                const auto corner = lattice::unskew(cell);
                const double left = 1 - dot(p - corner, p - corner) / lattice::reach;
                if (left > 0) sum += std::pow(left, 4) * dot(gradient(noise)(corner), p - corner);
            }
            return sum;
        };
        CHECK(worst_gap<dimensions>(noise, every_kernel, 20) < 1e-11);
    });
}

TEMPLATE_TEST_CASE("a core's gradient matches differences, and both precisions show one field", "", value, perlin,
                   simplex) {
    in_dimensions<1, 2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        constexpr TestType noise{.seed = 8};
        CHECK(worst_slope_error<dimensions>(noise) < 1e-8);
        for (const auto& p : random_points<dimensions, float>(50))
            CHECK(gap(noise(p), noise(vec<double, dimensions>(p))) < 2e-5);
    });
}

TEST_CASE("white noise is one value for each cell, evenly spread and unrelated to its neighbours") {
    constexpr white noise{.seed = 1};
    CHECK(worst_gap<2>(noise, [&](const auto& p) { return noise(floor(p)); }) == 0);
    std::vector<int> tenths(10);
    double neighbours = 0;
    for (int i = 0; i < 10000; ++i) {
        const int x = i % 100;
        const int y = i / 100;
        ++tenths.at(static_cast<std::size_t>((noise(x, y) + 1) * 5));
        neighbours += noise(x, y) * (noise(x + 1, y) + noise(x, y + 1)) * 3 / 20000;
    }
    for (const int count : tenths) CHECK(std::abs(count - 1000) < 120);
    CHECK(std::abs(neighbours) < 0.03);
}
