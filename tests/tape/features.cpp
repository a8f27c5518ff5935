// What an any_field has beyond values: second derivatives, callables, masks, far origins and level of detail.
#include "../../bench/workloads.hpp"
#include "compare.hpp"

#include <eddy/parallel.hpp>

#include <deque>

using namespace eddy;
using namespace support;

namespace {
constexpr simplex noise{.seed = 3};
constexpr fractal_options two{.octaves = 2, .frequency = 0.4};

struct handle {
    const float* numbers;
};
} // namespace

template <>
struct eddy::vector_traits<handle> {
    static constexpr int size = 2;
    static const float& get(const handle& v, int axis) { return v.numbers[axis]; }
};

TEST_CASE("the workloads have the same bits in an any_field") {
    check_same_bits<3>(scale(workloads::voxel_world(), {300, 30, 300}));
    check_same_bits<3>(scale(workloads::cloud_volume(), 40));
}

TEST_CASE("an any_field has second derivatives, inside an inlined field and inside a stored one") {
    const auto check = [](const auto& inlined) {
        const any_field<2> held = inlined;
        const auto second = [](const auto& f) { return gradient(length(gradient(f))); };
        check_same_bits<2>(second(inlined));
        check_same_bits<2>(second(inlined), [&] { return second(held); });
        const expectation<2, float, vec<float, 2>> expected(second(inlined));
        CHECK(expected.mismatches(second(held)) == 0);
    };
    check(warp(fbm(perlin{}, two), noise) / (2 + sin(noise)));
    check(sqrt(cellular{} + 1) * smoothstep(-1, 1, tile(value{}, 3)));
    CHECK(worst_slope_error<2>(any_field<2>(eroded(any_field<2>(noise), two))) < 1e-7);
    CHECK_REFUSED("no third derivatives", gradient(curl(eroded(any_field<2>(noise))))(1, 2));
}

TEST_CASE("callables are recorded, or called, with their inlined bits") {
    const auto plain = [](vec<float, 2> p) { return std::sin(p.x * 40) * p.y; };
    check_same_bits<2>(gradient(fbm(plain, two) * noise));
    check_same_bits<2>(gradient(length(gradient(as_field(plain) * noise))));
    check_same_bits<3>(curl([](auto p) { return noise(p * 0.5) * smoothstep(9, 2, length(p)); }));
    check_same_bits<3>(curl([](auto p) { return sin(p.x) * p.y; }));
    check_same_bits<2>(reseed([](auto p) { return evolve(noise, 2)(p) + exp(p.x * 0.1); }, 5));
    check_same_bits<3>(curl(translate(sin(coord::x + value{}) + coord::y * 0.5, 1e7)));
    check_same_bits<2>(translate(noise * [](auto p) { return cos(p.x); } + coord::y, {1e7, 3}));
}

TEST_CASE("a world's seed reaches the same calls inside a lambda, recorded or not") {
    const auto mapped = map([](auto v) { return simplex{}(v * 3, v + 0.3); }, perlin{});
    check_same_bits<2>(reseed([mapped](auto p) { return mapped(p); }, 7));
    check_same_bits<2>(reseed([](auto p) { return perlin{}(decltype(p){0.3, 0.6}) + sin(p.x); }, 7));
    check_same_bits<2>(reseed([](auto p) { return scale(noise, p.x)(p); }, 7));
}

TEST_CASE("a batch reads vectors that hold only a pointer to their numbers") {
    const float numbers[] = {0.1F, 0.2F, 9, 9, 9, 0.7F, 0.4F};
    const std::vector<handle> points{{numbers}, {numbers + 5}};
    std::vector<float> out(2);
    evaluate(any_field<2>(noise), points, out);
    CHECK(out[1] == noise(0.7F, 0.4F));
}

TEST_CASE("what is measured or checked is the same when it is recorded") {
    check_same_bits<2>(curl(with_speed(eroded(noise, two), 2)));
    check_same_bits<2>(lod(abs(ridged(cellular{} * 2 - 1)), 0.3));
    check_same_bits<2>(curl(fbm([](auto p) { return noise(p * 30); }, two), forward_difference{}));
    check_same_bits<2>(scroll(evolve(fbm(noise, {.rotation = 0.5}), 1e6), {10, 0}, 36000.0));
    check_same_bits<2>(warp(transform(curl(noise), std::array{vec{1, 2}, vec{0, 1}}), noise));
}

TEST_CASE("a block that skips work has the bits of one that does not") {
    const auto biomes = workloads::biomes(32);
    const any_field<3> world = workloads::voxel_world();
    for (const int place : {0, 9000, -17000, 4100}) {
        const grid<2> map{.size = {300, 70}, .step = 8, .first = place / 8};
        const grid<3> chunk{.size = {16, 384, 16}, .first = {place, -64, place}};
        const auto both = [&](const any_field<2>& a, const any_field<3>& b) {
            std::vector<float> out(map.count() + chunk.count());
            evaluate(a, map, std::span(out).first(map.count()));
            evaluate(b, chunk, std::span(out).subspan(map.count()));
            return out;
        };
        const auto skipping = both(biomes, world);
        const leaving_out scope(every_optimisation);
        CHECK((skipping == both(biomes + 0, world + 0)));
    }
}

TEST_CASE("an any_field takes every kind of buffer, block and grid shape, on any number of threads") {
    const auto inlined = stack(fbm(perlin{}, two) + project<0, 2>(noise), coord::z, 2);
    const any_vector_field<3> held = inlined;
    for (const vec<int, 3> size :
         {vec<int, 3>{1, 1, 1}, {3, 50, 2}, {33, 1, 9}, {100, 1, 1}, {64, 40, 30}, {17, 700, 3}}) {
        const grid<3> samples{.size = size, .step = 0.3, .first = -5};
        const auto points = points_of(samples);
        std::vector<vec<float, 3>> expected(points.size());
        evaluate(held, points, expected);
        CHECK(mismatches(inlined, std::span(points).first(std::min<std::size_t>(points.size(), 60)), expected) == 0);

        std::vector<vec<double, 3>> wide(points.size());
        evaluate(threads{3}, held, samples, wide);
        CHECK(std::equal(wide.begin(), wide.end(), expected.begin(),
                         [](auto a, auto b) { return vec<float, 3>(a) == b; }));
        std::deque<vec<float, 3>> in_place(points.begin(), points.end());
        evaluate(threads{3}, held, in_place, in_place);
        CHECK(std::equal(expected.begin(), expected.end(), in_place.begin()));

        const block<3> place{.extent = size + vec<int, 3>{2, 1, 0}, .offset = {1, 1, 0}};
        const grid<3> whole{.size = place.extent};
        std::array<std::vector<float>, 3> rows;
        for (auto& row : rows) row.assign(whole.count(), 7);
        evaluate(held, samples, axes(rows[0], rows[1], rows[2]), place);
        std::size_t next = 0;
        int wrong = 0;
        for (std::size_t i = 0; const auto& p : points_of(whole)) {
            const bool inside = p.x >= 1 && p.x <= static_cast<float>(size.x) && p.y >= 1;
            wrong +=
                vec{rows[0][i], rows[1][i], rows[2][i]} == (inside ? expected[next++] : vec<float, 3>{7, 7, 7}) ? 0 : 1;
            ++i;
        }
        CHECK(wrong == 0);
    }

    // Swapping two arrays in place must not read what it has written.
    std::vector<float> xs(64, 1);
    std::vector<float> ys(64, 2);
    evaluate(any_vector_field<2>(stack(coord::y, coord::x)), axes(xs, ys), axes(xs, ys));
    CHECK((xs[5] == 2 && ys[5] == 1));
}

TEST_CASE("an any_field reads and writes strided memory, and leaves what lies between") {
    const any_field<2> f = value{};
    const grid<2> map{.size = {37, 9}, .step = 0.3};
    const auto points = points_of(map);
    std::vector<float> records;
    for (const auto& p : points) records.insert(records.end(), {p.x, p.y, 0, 7, 0});
    const auto column = [&](std::size_t k) { return strided(&records[k], points.size(), 20); };
    evaluate(f, strided<2>(records.data(), points.size(), 20), column(2));
    evaluate(f, map, column(4));
    std::vector<float> expected;
    for (const auto& p : points) expected.insert(expected.end(), {p.x, p.y, value{}(p), 7, value{}(p)});
    CHECK(records == expected);
}

TEST_CASE("sweeps that write straight to the buffer fill it as a batch does") {
    const auto check = []<int N, class T>(const any_field<N>& held, const grid<N, T>& samples) {
        std::vector<T> swept(samples.count());
        std::vector<T> listed(samples.count());
        evaluate(held, samples, swept);
        evaluate(held, points_of(samples), listed);
        CHECK((swept == listed));
    };
    const auto hills = fbm(perlin{}, two);
    check(any_field<3>(hills), grid<3>{.size = {64, 37, 70}, .step = 0.03});
    check(any_field<3>(evolve(hills, 1)), grid<3>{.size = {64, 37, 70}, .step = 0.03});
    check(any_field<2>(hills + coord::x), grid<2, double>{.size = {1600, 70}, .step = 0.03});
}

TEST_CASE("a coordinate that is not finite gives NaN there alone") {
    const any_field<2> held = project<1>(noise) + 1;
    std::vector<float> out(8 * 3);
    evaluate(held, grid<2>{.size = {8, 3}, .step = {1e38, 1}}, out);
    for (std::size_t i = 0; i < out.size(); ++i) CHECK(std::isnan(out[i]) == (i % 8 > 3));
}
