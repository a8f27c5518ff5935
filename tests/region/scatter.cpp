// Scattered points keep their spacing, fill the region, and don't depend on how it is cut.
#include "../support/test.hpp"

#include <cstdint>
#include <map>

using namespace eddy;
using namespace support;

namespace {

template <int N>
using placed = std::map<std::uint64_t, vec<double, N>>;

template <class T, int N, class... Density>
void add(placed<N>& to, const vec<T, N>& low, const vec<T, N>& high, const scatter_options& options,
         const Density&... density) {
    scatter(low, high, options, density...,
            [&](const vec<T, N>& p, std::uint64_t id) { CHECK(to.emplace(id, p).second); });
}

} // namespace

TEST_CASE("scatter keeps its spacing, and gives the same points for any chunks") {
    in_dimensions<1, 2, 3>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        constexpr double cells[] = {300, 20, 7};
        // The share of the region that balls of half the spacing cover. No more darts fit at 0.75, 0.55 and 0.38.
        constexpr double cover[] = {0.65, 0.38, 0.21};
        constexpr double ball[] = {1, 0.7854, 0.5236};
        for (const double spacing : {0.3, 4.0}) {
            const scatter_options options{.seed = 9, .spacing = spacing};
            const vec<double, dimensions> low = vec<double, dimensions>{} - 3.25;
            const double side = cells[dimensions - 1] * spacing;
            placed<dimensions> whole;
            placed<dimensions> chunked;
            add(whole, low, low + side, options);
            for (const auto& chunk : points_of(grid<dimensions, double>{.size = 4}))
                add(chunked, low + chunk * (side / 4), low + (chunk + 1) * (side / 4), options);
            CAPTURE(dimensions, spacing);
            CHECK(whole == chunked);
            CHECK(static_cast<double>(whole.size()) * ball[dimensions - 1] /
                      std::pow(cells[dimensions - 1], dimensions) >
                  cover[dimensions - 1]);

            double closest = HUGE_VAL;
            for (auto a = whole.begin(); a != whole.end(); ++a) {
                for (auto b = whole.begin(); b != a; ++b) closest = std::min(closest, length(a->second - b->second));
            }
            CHECK(closest >= spacing);
            CHECK(closest < spacing * 1.05);
        }
    });
}

TEST_CASE("scatter gives float and double the same points, and seeds unrelated ones") {
    placed<2> narrow;
    placed<2> wide;
    placed<2> other;
    add(narrow, vec{90000.0F, -5.0F}, vec{90100.0F, 5.0F}, {.spacing = 1.3});
    add(wide, vec{90000.0, -5.0}, vec{90100.0, 5.0}, {.spacing = 1.3});
    add(other, vec{90000.0, -5.0}, vec{90100.0, 5.0}, {.seed = 1ULL << 63U, .spacing = 1.3});
    CHECK(narrow == wide);
    CHECK(std::ranges::none_of(other, [&](const auto& entry) { return wide.contains(entry.first); }));
}

TEST_CASE("a density thins the points, and moves none") {
    placed<2> all;
    placed<2> thinned;
    add(all, vec{0.0, 0.0}, vec{90.0, 30.0}, {});
    add(thinned, vec{0.0, 0.0}, vec{90.0, 30.0}, {}, floor(coord::x / 30) * 0.5);
    double counts[2][3]{};
    for (const auto& [id, p] : all) {
        ++counts[0][static_cast<int>(p.x / 30)];
        counts[1][static_cast<int>(p.x / 30)] += thinned.contains(id) && thinned[id] == p ? 1 : 0;
    }
    CHECK(counts[1][0] == 0);
    CHECK_THAT(counts[1][1] / counts[0][1], WithinAbs(0.5, 0.07));
    CHECK(counts[1][2] == counts[0][2]);
}

TEST_CASE("scatter refuses what it can't do") {
    const auto ignore = [](auto, auto) {};
    CHECK_REFUSED("spacing must be from 1e-18", scatter({0, 0}, {1, 1}, {.spacing = 0}, ignore));
    CHECK_REFUSED("high corner must not be below", scatter({0, 0}, {1, -1}, {}, ignore));
    CHECK_REFUSED("up to 2^32", scatter({0, 0}, {1e6, 1e6}, {}, ignore));
    CHECK_REFUSED("give the corners in double", scatter(vec{1e7F, 0.0F}, vec{1.1e7F, 1.0F}, {}, ignore));
    CHECK_REFUSED("finite", scatter({0, NAN}, {1, 1}, {}, ignore));
}
