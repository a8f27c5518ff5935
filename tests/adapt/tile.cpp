// Tiling repeats exactly, has no seam, and keeps the field's contrast.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

/// `tile` wraps the point, which would repeat anything. The proof that the cores wrap is that nothing jumps.
template <int N, class Field>
void check_tiles(const Field& field, const vec<double, N>& period) {
    const auto tiled = tile(field, period);
    double repeat = 0;
    double seam = 0;
    double unbounded = 1;
    for (auto p : random_points<N>(12)) {
        p = floor(p * 1024) / 1024;
        for (int a = 0; a < N; ++a) {
            const auto with = [&](double x) {
                auto moved = p;
                moved[a] = x;
                return tiled(moved);
            };
            if (period[a] > 0)
                repeat = std::max(
                    {repeat, gap(with(p[a] + period[a]), tiled(p)), gap(with(p[a] - 1000 * period[a]), tiled(p))});
            else unbounded = std::min(unbounded, gap(with(p[a] + 6), tiled(p)));
            seam = std::max(seam, gap(with(-1e-10), with(1e-10)));
        }
    }
    CAPTURE(N);
    CHECK(repeat == 0);
    CHECK(seam < 1e-6);
    CHECK(unbounded > 0);
}

constexpr fractal_options awkward{.octaves = 3, .frequency = 0.37, .lacunarity = 2.3};

} // namespace

TEMPLATE_TEST_CASE("value and Perlin fractals tile in every dimension", "", value, perlin) {
    check_tiles<1>(fbm(TestType{}, awkward), {5.5});
    check_tiles<2>(fbm(TestType{}, awkward), {6, 0});
    check_tiles<3>(fbm(TestType{}, awkward), {3, 7.25, 1});
    check_tiles<4>(fbm(TestType{}, awkward), {3, 0, 4, 10});
}

TEST_CASE("simplex and cellular noise tile") {
    check_tiles<2>(fbm(simplex{}, awkward), {7, 5});
    check_tiles<2>(fbm(simplex{}, awkward), {0, 9});
    check_tiles<3>(fbm(simplex{}, awkward), {3, 7.25, 1});
    check_tiles<3>(fbm(simplex{}, awkward), {0, 5, 0});
    constexpr cellular cells{.result = cellular_result::difference};
    check_tiles<2>(cells, {1, 4.5});
    check_tiles<3>(cells, {3, 0, 2});
    check_tiles<4>(cells, {3, 2, 2, 5});
}

TEST_CASE("tiling passes through warp, curl, shaping and the domain") {
    check_tiles<2>(warp(ridged(value{}, awkward), scale(perlin{}, {0.3, -2}), {.strength = 3}), {6, 7});
    check_tiles<3>(curl(translate(simplex{}, 0.3) * abs(value{})), {3, 4, 5});
    check_tiles<2>(evolve(value{}, 0.3), {3, 4});
}

TEST_CASE("tiling the time axis loops an animation") {
    const auto frame = [](double t) { return curl(evolve(tile(fbm(simplex{}, awkward), {0, 0, 8}), t)); };
    CHECK(worst_gap<2>(frame(0.5), frame(8.5)) == 0);
    CHECK(worst_gap<2>(frame(8 - 1e-10), frame(0)) < 1e-7);
    CHECK(worst_gap<2>(frame(0.5), frame(4.5)) > 0.1);
}

TEST_CASE("a frequency is rounded to the nearest that fits, and nothing is blended") {
    constexpr perlin noise{.seed = 2};
    // 3.7 cells round to 4. Away from the last cell, the tile is the plain field at that frequency.
    const auto tiled = tile(scale(noise, 0.37), 10);
    for (const auto& p : random_points<2>(30, 3.7)) CHECK(gap(tiled(p + 3.75), noise((p + 3.75) * 0.4)) < 1e-13);
}

TEST_CASE("what cannot tile is refused by name") {
    CHECK_REFUSED("rotation", tile(fbm(value{}, {.rotation = 0.5}), 4));
    CHECK_REFUSED("4D simplex", tile(simplex{}, {1, 1, 1, 1}));
    CHECK_REFUSED("4D simplex", tile(evolve(simplex{}, 0), {1, 1, 1}));
    CHECK_REFUSED("4D simplex", tile(simplex{}, 4)(1, 2, 3, 4));
    CHECK_REFUSED("matrix transform", tile(transform(value{}, oblique_xy), 4));
    CHECK_REFUSED("callable", tile(value{} * [](auto p) { return p.x; }, 4));
    CHECK_REFUSED("shape", tile(value{} + sphere{{0, 0}, 1}, 4));
    CHECK_REFUSED("has a period on this axis already", tile(tile(value{}, {4, 0}), {6, 0}));
    CHECK_REFUSED("period must be from 1e-18 to 1e18, or 0 for none, but is -4", tile(value{}, -4));
}
