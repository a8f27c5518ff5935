// Point calls, scattered batches and small grids never allocate, and a grid's scratch memory does not grow with it.
#include "../support/test.hpp"

#include <cstdlib>
#include <new>

using namespace eddy;
using namespace support;

namespace {

std::size_t allocated = 0;

template <class Work>
std::size_t bytes_taken_by(const Work& work) {
    const std::size_t before = allocated;
    work();
    return allocated - before;
}

} // namespace

void* operator new(std::size_t size, std::align_val_t alignment) {
    allocated += size;
    const auto unit = static_cast<std::size_t>(alignment);
    return std::aligned_alloc(unit, (size / unit + 1) * unit);
}
void* operator new(std::size_t size) { return operator new(size, std::align_val_t{16}); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }

TEST_CASE("making a field, calling it and a scattered batch take no memory from the heap") {
    auto points = random_points<2, float>(5000);
    CHECK(bytes_taken_by([&] {
              const auto flow = curl(boundary(fbm(value{}, {.octaves = 3}), sphere{{0, 0}, 1}));
              points[0] = flow(points[1]);
              advect(flow, points, {});
          }) == 0);
}

TEST_CASE("a grid ten times as large takes no more scratch memory") {
    std::vector<float> out(128 * 64 * 640);
    const auto scratch_for = [&](int depth) {
        const grid<3> samples{.size = {128, 64, depth}, .step = 0.01};
        return bytes_taken_by(
            [&] { evaluate(fbm(value{}, {.octaves = 2}), samples, std::span(out).first(samples.count())); });
    };
    CHECK(scratch_for(64) > 0);
    CHECK(scratch_for(640) == scratch_for(64));
    CHECK(scratch_for(640) < 1 << 20);
}

TEST_CASE("a small grid takes no memory from the heap, and nor does a large one that is lent some") {
    const auto hills = fbm(perlin{}, {.frequency = 0.01});
    std::vector<float> out(64 * 64 * 64);
    const auto bytes_for = [&](const auto& field, const auto& samples, const auto&... lent) {
        return bytes_taken_by([&] { evaluate(field, samples, std::span(out).first(samples.count()), lent...); });
    };
    on_each_simd([&](simd set) {
        CAPTURE(name(set));
        for (const int side : {2, 8, 16, 33, 64}) CHECK(bytes_for(hills, grid<2>{.size = side}) == 0);
        for (const int side : {2, 5, 16}) CHECK(bytes_for(hills, grid<3>{.size = side}) == 0);
    });

    const grid<3> chunk{.size = 64};
    CHECK(bytes_for(hills, chunk) > 0);
    const auto expected = out;
    std::vector<char> memory(1 << 20);
    CHECK(bytes_for(hills, chunk, workspace{memory}) == 0);
    CHECK(out == expected);
    // It may have any alignment, and be too small.
    CHECK(bytes_for(hills, chunk, workspace{memory.data() + 1, 40000}) > 0);
    CHECK(out == expected);

    const any_field<3> stored = hills;
    CHECK_REFUSED("the workspace overlaps out", evaluate(stored, chunk, out, workspace{std::span(out).last(9)}));
    std::ranges::fill(memory, 'x');
    bytes_for(stored, chunk, workspace{memory});
    CHECK(out == expected);
    CHECK(std::ranges::count(memory, 'x') < 1040000);
}

TEST_CASE("once it is recorded, an any_field takes no memory for a call") {
    const any_field<2> held = fbm(value{}) * coord::x;
    const auto points = random_points<2, float>(4096);
    std::vector<float> out(points.size());
    const auto every_way = [&] {
        out[0] = held(points[0]);
        evaluate(held, points, out);
        evaluate(held, grid<2>{.size = 64, .step = 0.1}, out);
    };
    every_way();
    CHECK(bytes_taken_by(every_way) == 0);
}

TEST_CASE("layers take memory in proportion to their number, and little of it") {
    std::vector<float> out(64 * 64);
    const auto bytes_for = [&](int layers) {
        return bytes_taken_by([&] {
            any_field<2> sum = 0;
            for (int i = 0; i < layers; ++i) sum += value{.seed = i};
            evaluate(sum, grid<2>{.size = 64, .step = 0.1}, out);
        });
    };
    const std::size_t thousand = bytes_for(1000);
    CHECK(thousand < 12 << 20); // All that was ever taken, which is more than the peak.
    CHECK(bytes_for(4000) < 6 * thousand);
}

TEST_CASE("the slopes of layers don't wait in memory, and nor do the members of a union") {
    any_field<3> sum = 0;
    for (int i = 0; i < 1000; ++i) sum += (max)(value{.seed = i}, 0);
    const any_vector_field<3> flow = curl(sum);
    std::vector<vec<float, 3>> out(16 * 16 * 16);
    const auto run = [&] { evaluate(flow, grid<3>{.size = 16, .step = 0.1}, out); };
    run();
    CHECK(bytes_taken_by(run) == 0); // Past 16 MB, working memory is not kept.

    const auto bytes_for = [](int count) {
        return bytes_taken_by([&] {
            any_field<2> rocks = sphere{{0, 0}, 1};
            for (int i = 1; i < count; ++i) rocks = (min)(rocks, any_field<2>(sphere{{i, 0}, 1}));
        });
    };
    CHECK(bytes_for(1000) < 3 * bytes_for(500));
}

TEST_CASE("a curve of fields takes a few times the memory of those fields") {
    for (const int count : {100, 400, 1600}) {
        std::vector<knot<any_field<2>>> knots;
        any_field<2> sum = 0;
        for (int k = 0; k < count; ++k) {
            knots.push_back({2.0 * k / count - 1, value{.seed = k}});
            sum += knots.back().out;
        }
        const any_field<2> blended = curve(value{.seed = -1}, knots);
        const auto to_record = [](const any_field<2>& field) { return bytes_taken_by([&] { field(0.3F, 0.7F); }); };
        CHECK(to_record(blended) < 8 * to_record(sum));

        // Working memory is kept, unless it is over 16 MB.
        std::vector<double> out(64 * 64);
        const auto on_grid = [&] { evaluate(blended, grid<2, double>{.size = 64, .step = 0.01}, out); };
        on_grid();
        CHECK(bytes_taken_by(on_grid) == 0);

        // The curve of numbers through the fields' values at one point.
        const vec p{0.01, 0.01};
        std::vector<knot<>> numbers;
        for (int k = 0; k < count; ++k) numbers.push_back({2.0 * k / count - 1, value{.seed = k}(p)});
        CHECK_THAT(out[65], WithinAbs(curve(value{.seed = -1}(p), numbers), 1e-9));
    }
}
