// Counts the samples of cores that are computed, to show what is shared, hoisted, skipped and swept.
#include "../../bench/workloads.hpp"
#include "compare.hpp"

using namespace eddy;
using namespace support;

namespace {

template <int N, int Width>
work_done work_for(const detail::erased_field<N, Width>& field, const grid<N>& samples) {
    std::vector<stored_result<N, Width, float>> out(samples.count());
    evaluate(field, samples, out); // Recording may fold cores at fixed points.
    work_so_far() = {};
    evaluate(field, samples, out);
    return work_so_far();
}

constexpr grid<2> square{.size = 64, .step = 0.01};
constexpr std::size_t area = 64 * 64;
constexpr auto hills = fbm(simplex{}, {.octaves = 3});

} // namespace

TEST_CASE("a field that is used four times is computed once") {
    CHECK(work_for(any_field<2>(hills * hills + abs(hills) - sin(hills)), square).scattered == 3 * area);

    // Each level uses the one before twice, so without sharing this would take 2^60 steps.
    any_field<2> doubled = hills;
    for (int level = 0; level < 60; ++level) doubled = doubled * 0.25 + abs(doubled) * 0.5;
    CHECK(work_for(doubled, square).scattered == 3 * area);
}

TEST_CASE("the channels of a curl share one walk, and take the grid path") {
    const grid<3> cube{.size = 32, .step = 0.01};
    CHECK(work_for(any_vector_field<3>(curl(hills)), cube).scattered == 3 * cube.count());
    const auto work = work_for(any_vector_field<3>(curl(fbm(perlin{}, {.octaves = 3}))), cube);
    CHECK((work.swept == 3 * cube.count() && work.scattered == 0));
}

TEST_CASE("a 2D height in a 3D density is computed once for each column") {
    std::size_t calls = 0;
    const auto counted = [&calls](float x, float z) {
        ++calls;
        return x + z;
    };
    const any_field<3> density = project<0, 2>(hills + counted) - coord::y + perlin{};
    const grid<3> chunk{.size = {16, 3840, 16}, .step = 0.01};
    const auto work = work_for(density, chunk);
    CHECK(work.scattered == 3 * 16 * 16);
    CHECK(work.swept == chunk.count());
    CHECK(calls == 2 * 16 * 16);
}

TEST_CASE("what a mask, a select or a bound rules out is skipped") {
    const auto dear = fbm(simplex{.seed = 1}, {.octaves = 6});
    const auto beyond = smoothstep(5, 6, coord::x);
    const auto samples = [](const any_field<2>& f, double x) {
        return work_for(f, {.size = 64, .step = 0.01, .origin = x}).scattered / area;
    };
    CHECK(samples(mix(hills, dear, beyond), 0) == 3);
    CHECK(samples(mix(hills, dear, beyond), 5.2) == 9);
    CHECK(samples(mix(hills, dear, beyond), 7) == 6);
    CHECK(samples(hills + dear * beyond, 0) == 3);
    CHECK(samples((min)(hills - coord::x, dear), 7) == 3);
    CHECK(samples((max)(dear, hills + coord::x), 7) == 3);
    CHECK(samples([=](auto p) { return select(p.x < p.y + 1, hills(p), dear(p)); }, 0) == 3);
    CHECK(work_for(any_vector_field<2>(stack(hills, dear) * beyond), square).scattered == 0);
}

TEST_CASE("of 32 biomes, only the one that shows is computed") {
    const auto work = work_for(workloads::biomes(32), {.size = 64, .origin = 3000});
    CHECK(work.swept == (1 + 5) * area);
}

TEST_CASE("layers can be added to any depth") {
    any_field<2> sum = 0;
    any_field<2> nested = value{};
    double expected = 0;
    for (int i = 0; i < 40000; ++i) {
        const value layer{.seed = i};
        sum = i % 2 == 0 ? any_field<2>(sum + layer) : any_field<2>(layer + sum);
        nested = nested * 1.0;
        expected += layer(0.3, 0.4);
    }
    CHECK_THAT(sum(0.3, 0.4), WithinAbs(expected, 1e-9));
    CHECK(bounds<2>(sum).high == 40000);
    CHECK(work_for(sum, {.size = 8, .step = 0.1}).swept == 40000 * 64);
    CHECK(nested(0.3F, 0.4F) == value{}(0.3F, 0.4F));
}

TEST_CASE("runaway nesting is refused") {
    any_field<2> nested = value{};
    for (int level = 0; level < 40; ++level) nested = fbm(nested);
    CHECK_REFUSED("too large to record", nested(1, 2));
}
