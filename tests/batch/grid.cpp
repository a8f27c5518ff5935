// Grids give the point call's bits, whichever path they take.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

constexpr auto hills = fbm(perlin{.seed = 1}, {.octaves = 2});
constexpr auto rough = ridged(value{.seed = 2}, {.octaves = 2});

template <class Field, int N, class T>
int grid_mismatches(const Field& field, const grid<N, T>& samples) {
    const auto points = points_of(samples);
    std::vector<decltype(field(points[0]))> out(points.size());
    evaluate(field, samples, out);
    return mismatches(field, points, out);
}

/// Most are fine enough to be swept. Some steps are negative, zero, or larger than a cell.
template <int N, class T>
grid<N, T> random_grid(random_source& roll) {
    grid<N, T> samples;
    for (int a = 0; a < N; ++a) {
        constexpr double steps[] = {0.01, -0.03, 0.11, -0.07, 0, 1.0 / 16, 1.3};
        samples.size[a] = a == 0 ? roll.below(70) : 1 + roll.below(N == 2 ? 30 : N == 3 ? 8 : 4);
        samples.step[a] = static_cast<T>(steps[roll.below(7)]);
        samples.origin[a] = static_cast<T>(roll.between(-0.2, 0.2));
        samples.first[a] = roll.below(11) - 5;
    }
    return samples;
}

template <int N, class T = float, class Field>
void check_random_grids(const Field& field, int rounds) {
    static_assert(Field::kind.swept, "it must have the grid path, or this would test nothing");
    random_source roll;
    on_each_simd([&](simd set) {
        for (int round = 0; round < rounds; ++round) {
            CAPTURE(N, name(set), round);
            REQUIRE(grid_mismatches(field, random_grid<N, T>(roll)) == 0);
        }
    });
}

} // namespace

TEST_CASE("random grids of fractals") {
    check_random_grids<2, double>(rough, 8);
    check_random_grids<3>(hills, 5);
    check_random_grids<4>(value{}, 4);
}

TEST_CASE("random grids through the domain, gradients and pointwise combinations") {
    check_random_grids<2>(with_gradient(translate(scale(evolve(value{}, 0.3), {-2, 0.5}), 7) * 2 + value{.seed = 5}),
                          6);
}

TEST_CASE("random grids of curl, of a warp, and of cores that go by rows") {
    check_random_grids<3>(curl(value{.seed = 1}), 4);
    check_random_grids<2>(warp(simplex{}, value{.seed = 2}, {.strength = 3}), 5);
    for (const auto result : {cellular_result::second, cellular_result::value})
        check_random_grids<2>(cellular{.result = result}, 4);
}

TEST_CASE("a grid larger than one slab, and one that cannot be swept") {
    const grid<3> samples{.size = {200, 19, 70}, .step = 0.02};
    std::vector<float> swept(samples.count());
    std::vector<float> listed(samples.count());
    evaluate(hills, samples, swept);
    evaluate(hills, points_of(samples), listed);
    CHECK(swept == listed);

    CHECK(grid_mismatches(fbm(perlin{}, {.octaves = 2, .rotation = 0.5}), grid<3>{.size = {33, 9, 9}, .step = 0.01}) ==
          0);
    CHECK(grid_mismatches(hills, grid<3>{.size = {33, 9, 3}, .step = {0.01, 0.01, NAN}}) == 0);
    CHECK(grid_mismatches(hills, grid<3>{.size = {33, 9, 9}, .step = 1e-6, .first = -3000000}) == 0);
    CHECK(grid_mismatches(value{}, grid<1>{.size = 2500, .step = 0.3}) == 0);
}

TEST_CASE("chunks of a double grid meet exactly in float output, a trillion cells out") {
    const auto chunk = [](std::int64_t number) {
        std::vector<float> out(33 * 33);
        evaluate(rough, grid<2, double>{.size = 33, .step = 1.0 / 1024, .origin = 1e12, .first = {32 * number, 0}},
                 out);
        return out;
    };
    const auto left = chunk(7);
    const auto right = chunk(8);
    for (std::size_t y = 0; y < 33; ++y) CHECK(left[33 * y + 32] == right[33 * y]);
    CHECK(right[1] == static_cast<float>(rough(1e12 + 257.0 / 1024, 1e12)));
    CHECK(std::adjacent_find(right.begin(), right.end()) == right.end());
}

TEST_CASE("a block leaves the rest of its buffer alone") {
    for (const int width : {32, 37}) {
        const grid<3> samples{.size = {width, 9, 8}, .step = 0.01};
        std::vector<float> buffer(40 * 11 * 9, 9.0F);
        evaluate(hills, samples, buffer, block<3>{.extent = {40, 11, 9}, .offset = {3, 1, 1}});
        std::vector<float> inside;
        std::copy_if(buffer.begin(), buffer.end(), std::back_inserter(inside), [](float x) { return x != 9; });
        REQUIRE(inside.size() == samples.count());
        CHECK(mismatches(hills, points_of(samples), inside) == 0);
        CHECK(buffer[3 + 40 * (1 + 11 * 1)] == inside[0]);
        CHECK(buffer[3 + 40 * (9 + 11 * 8)] == inside[inside.size() - static_cast<std::size_t>(width)]);
    }
}

TEST_CASE("bad grids are refused") {
    std::vector<float> out(8);
    CHECK_REFUSED("the size of out must be 27, but is 8", evaluate(hills, grid<3>{.size = 3}, out));
    CHECK_REFUSED("size must be at least 0, but is -2", evaluate(hills, grid<3>{.size = {-2, -2, 2}}, out));
    CHECK_REFUSED("volume", evaluate(hills, grid<3>{.size = 1 << 30}, out));
    CHECK_REFUSED("whole numbers", grid<3>{.size = 2.5});
    CHECK_REFUSED("offset must keep the grid inside",
                  evaluate(hills, grid<3>{.size = 2}, out, block<3>{.extent = 2, .offset = 1}));
    CHECK(out == std::vector<float>(8));
}
