// Isotropic noise is the sum that its header states, and is about equally strong everywhere.
#include "../support/test.hpp"

#include <array>

using namespace eddy;
using namespace support;

namespace {

constexpr int places = 4; // Along each axis of a cell. They include its corner and its middle.

/// The mean squares of the value and of the speed of a flat curl, at each place in a cell, over 3,000 cells.
template <int N>
std::vector<std::array<double, 2>> energies() {
    const auto noise = with_gradient(isotropic{.seed = 5});
    std::vector<std::array<double, 2>> sums;
    for (const auto& place : points_of(grid<N, double>{.size = places, .step = 1.0 / places})) {
        sums.emplace_back();
        for (const auto& cell : random_points<N>(3000, 1e5)) {
            const auto [x, slope] = noise(floor(cell) + place);
            sums.back()[0] += x * x;
            for (int a = 0; a < std::max(N - 1, 2); ++a) sums.back()[1] += slope[a] * slope[a];
        }
    }
    return sums;
}

/// The strongest group's spread over the weakest's. `group_of(i)` is below `groups`, or -1 to leave place i out.
template <class GroupOf>
double contrast(const std::vector<std::array<double, 2>>& sums, std::size_t kind, int groups, const GroupOf& group_of) {
    std::vector<double> totals(static_cast<std::size_t>(groups));
    for (std::size_t i = 0; i < sums.size(); ++i) {
        if (const int group = group_of(static_cast<int>(i)); group >= 0)
            totals[static_cast<std::size_t>(group)] += sums[i][kind];
    }
    return std::sqrt(std::ranges::max(totals) / std::ranges::min(totals));
}

} // namespace

TEST_CASE("isotropic noise has no weak places, diagonals or moments") {
    in_dimensions<2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        const auto sums = energies<dimensions>();
        const int count = static_cast<int>(sums.size());
        for (const std::size_t kind : {0U, 1U}) {
            CAPTURE(dimensions, kind);
            CHECK(1 / contrast(sums, kind, count, [](int i) { return i; }) >= 0.7);
            CHECK(contrast(sums, kind, places, [&](int i) { return i / (count / places); }) <= 1.1);
            for (int slice = 0; slice < count / (places * places); ++slice) {
                for (const int sign : {1, places - 1}) {
                    CHECK(contrast(sums, kind, places, [&](int i) {
                              return i / (places * places) == slice ? (i + i / places * sign) % places : -1;
                          }) <= 1.15);
                }
            }
        }
    });
}

TEST_CASE("isotropic noise is the sum over the corners of two lattices") {
    constexpr isotropic noise{.seed = 8};
    const detail::core_placement<3, detail::query<>> keys(noise.formula, noise.seed, {});
    const detail::site<detail::single<double>, 3, false> lattice(keys);
    const auto sum = [&](const vec<double, 3>& p) {
        double total = 0;
        for (const auto& step : points_of(grid<4, double>{.size = 2})) {
            const vec<double, 3> shifted = p + step.w * 0.5;
            const vec<double, 3> corner = floor(shifted) + vec{step.x, step.y, step.z};
            const auto hash = lattice.hash_of(vec<detail::single<double>, 3>(corner)).lanes ^
                              detail::lattice_share(static_cast<int>(step.w));
            const auto index = hash * detail::finisher[0] >> 28U;
            double ramp = detail::corner_values[2].floats[index];
            double window = 1;
            for (int a = 0; a < 3; ++a) {
                const double d = shifted[a] - corner[a];
                ramp += detail::gradient_tables<3>[a].floats[index] * d;
                window *= std::pow(1 - d * d, 3);
            }
            total += ramp * window;
        }
        return total / detail::isotropic_peak[2];
    };
    CHECK(worst_gap<3>(noise, sum, 200) < 1e-14);
    CHECK(worst_slope_error<3>(noise) < 1e-8);
}

TEST_CASE("isotropic noise tiles in 4D, with no seam") {
    const auto tiled = tile(isotropic{}, {1, 2, 3, 5});
    CHECK(worst_gap<4>(tiled, [&](const auto& p) { return tiled(p + vec{1, -4, 3, 10}); }) < 1e-12);
    for (int a = 0; a < 4; ++a) {
        vec<double, 4> before{0.3, 0.6, 0.2, 0.9};
        vec<double, 4> after = before;
        before[a] = -1e-9;
        after[a] = 1e-9;
        CHECK(gap(with_gradient(tiled)(before), with_gradient(tiled)(after)) < 1e-7);
    }
}
