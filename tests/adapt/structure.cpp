// coord, project, reseed, map_axes and a core of the user's own.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

constexpr auto hills = fbm(value{.seed = 3}, {.octaves = 2, .frequency = 0.4});

/// A random height for each cell, times the position across it.
struct ramps {
    static constexpr const char* name = "ramps";
    static constexpr double low = -1, high = 1;
    double light = 1, skew = 0, repeat = 0; // eddy's own formulas have members with these names.

    constexpr auto operator()(const auto& cells, const auto& p) const {
        return cells.random(floor(p)) * (p - floor(p)).x * light;
    }
};

template <int N, class Field>
void check_grid(const Field& field, const grid<N>& samples) {
    std::vector<decltype(field(vec<float, N>{}))> out(samples.count());
    evaluate(field, samples, out);
    CHECK(mismatches(field, points_of(samples), out) == 0);
}

} // namespace

TEST_CASE("coord and project read the point's axes") {
    static_assert((coord::x * coord::w - coord::y + coord::z)(2, 3, 4, 5) == 11);
    CHECK(worst_gap<3>(project<0, 2>(hills), [](auto p) { return hills(p.x, p.z); }) == 0);
    CHECK(worst_gap<2>(project<1, 0, 1>(hills), [](auto p) { return hills(p.y, p.x, p.y); }) == 0);
    CHECK(worst_slope_error<3>(project<0, 2>(hills) * coord::y) < 1e-8);
    CHECK(worst_slope_error<2>(project<1, 0, 1>(hills)) < 1e-8);
    const auto tiled = tile(project<0, 2>(hills), {5, 0, 10});
    CHECK_THAT(tiled(5.3, 7, 10.4), WithinAbs(tiled(0.3, 1, 0.4), 1e-12));
}

TEST_CASE("an inlined grid computes a projected field once for each column") {
    int calls = 0;
    const auto counted = [&calls](float x, float z) {
        ++calls;
        return x * z;
    };
    const auto density = project<0, 2>(hills + counted) - coord::y;
    const grid<3> chunk{.size = {32, 32, 4}, .step = 0.05};
    std::vector<float> out(chunk.count());
    evaluate(density, chunk, out);
    CHECK(calls == 32 * 4);
    check_grid(density, grid<3>{.size = {19, 5, 3}, .step = 0.05});
    check_grid(with_gradient(project<1, 2>(hills)), grid<3>{.size = {32, 40, 2}, .step = 0.05});
}

TEST_CASE("reseed gives an unrelated copy of every core, and all 64 bits count") {
    const auto world = hills + warp(perlin{}, simplex{}) + [](auto p) { return simplex{.seed = 2}(p); };
    CHECK(worst_gap<2>(reseed(world, 0), world) == 0);
    for (int bit = 0; bit < 64; ++bit) CHECK(reseed(hills, std::uint64_t{1} << bit)(0.3, 0.4) != hills(0.3, 0.4));
    double product = 0;
    double squares = 0;
    for (const auto& p : random_points<2>(2000, 1000)) {
        product += world(p) * reseed(world, 1)(p);
        squares += world(p) * world(p);
    }
    CHECK(std::abs(product) < 0.08 * squares);
    CHECK(worst_gap<2>(reseed(hills - hills, 5), [](auto) { return 0.0; }) == 0); // One noise is still one noise.
}

TEST_CASE("each seed is measured for itself, whatever was measured before") {
    // A scale of 1 gives a field of another type, which shares no measurement with the first.
    const auto measured = [](const auto& f) {
        return stack(equalize(f), with_speed(sin(f * 9), 1), lod(abs(f), 0.4))(0.3, 0.4);
    };
    const auto noise = fbm(value{}, {.octaves = 2});
    CHECK(measured(reseed(noise, 1)) != measured(reseed(noise, 2)));
    CHECK(measured(reseed(noise, 2)) == measured(reseed(scale(noise, 1), 2)));
}

TEST_CASE("lod shifts no Jacobian") {
    const auto slopes = [](const auto& f) { return gradient(stack(f, f, f)); };
    CHECK(bits_of(lod(with_gradient(slopes(hills)), 0.5)(0.3, 0.4, 0.5).value) ==
          bits_of(lod(slopes(hills), 0.5)(0.3, 0.4, 0.5)));
}

TEST_CASE("map_axes moves each coordinate") {
    const auto mapped = map_axes(hills, [](int axis, auto x) { return axis == 0 ? x * x * 0.1 : -x; });
    CHECK(worst_gap<2>(mapped, [](auto p) { return hills(p.x * p.x * 0.1, -p.y); }) == 0);
    CHECK(worst_gap<2>(any_field<2>(mapped), mapped) == 0);
    CHECK(worst_slope_error<2>(mapped) < 1e-8);
    check_grid(mapped, grid<2>{.size = {40, 9}, .step = 0.05});
}

TEST_CASE("a core of the user's own has seeds, channels, tiling and derivatives") {
    constexpr core<ramps> own{.seed = 1};
    static_assert(own(0.5, 0.1) == 2 * own(0.25, 0.7));
    CHECK(own(0.5, 0.1) != core<ramps>{.seed = 2}(0.5, 0.1));
    CHECK(worst_slope_error<2>(fbm(own)) < 1e-8);
    CHECK(tile(own, 4)(4.5, -3.5) == tile(own, 4)(0.5, 0.5));
    CHECK(translate(tile(own, 4), 4)(0.5F, 0.5F) == own(0.5F, 0.5F));
    CHECK(bounds(own).high == 1);
    const auto displacement = own + stack(0, 0);
    CHECK(displacement(0.5, 0.5).x != displacement(0.5, 0.5).y);
    CHECK(worst_gap<2>(any_field<2>(eroded(own)), eroded(own)) == 0);
}
