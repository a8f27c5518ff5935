// Scattered batches: every layout and count gives the point call's bits, and bad buffers are refused.
#include "../support/test.hpp"

#include <glm/glm.hpp>

#include <array>
#include <deque>
#include <ranges>
#include <span>

using namespace eddy;
using namespace support;

namespace {

constexpr auto flow = curl(value{.seed = 1});
constexpr auto height = with_gradient(value{.seed = 1});

struct particle {
    char tag = 'x';
    glm::vec2 position{};
    glm::vec2 velocity{};
};

} // namespace

TEMPLATE_TEST_CASE("every count, in buffers of exactly that size", "", float, double) {
    on_each_simd([](simd set) {
        for (std::size_t count = 0; count < 4400; count += count < 70 ? 1 : count < 240 ? 185 : 1029) {
            const auto points = random_points<2, TestType>(count);
            std::vector<vec<TestType, 2>> out(count);
            evaluate(flow, points, out);
            CAPTURE(name(set), count);
            REQUIRE(mismatches(flow, points, out) == 0);
        }
    });
}

TEST_CASE("one array for each axis, at every alignment") {
    for (const std::size_t count : {31U, 64U, 4200U}) {
        const auto points = random_points<2, float>(count);
        const std::size_t skip = count % 7;
        std::array<std::vector<float>, 4> rows;
        for (auto& row : rows) row.resize(skip + count);
        for (std::size_t i = 0; i < count; ++i) {
            rows[0][skip + i] = points[i].x;
            rows[1][skip + i] = points[i].y;
        }
        const auto row = [&](std::size_t k) { return std::span(rows[k]).subspan(skip); };
        evaluate(flow, axes(row(0), row(1)), axes(row(2), row(3)));
        evaluate(flow, axes(row(0), row(1)), axes(row(0), row(1)));
        std::vector<vec<float, 2>> out;
        for (std::size_t i = 0; i < count; ++i) out.emplace_back(row(2)[i], row(3)[i]);
        CHECK(mismatches(flow, points, out) == 0);
        CHECK((rows[0] == rows[2] && rows[1] == rows[3]));
    }
}

TEST_CASE("members of the user's own struct, in any random-access range") {
    std::deque<particle> particles;
    for (const auto& p : random_points<2, float>(300)) particles.push_back({.position = p});
    evaluate(flow, particles, &particle::position, &particle::velocity);
    std::vector<std::pair<double, glm::vec2>> pairs(particles.size());
    evaluate(height, std::as_const(particles), &particle::position, pairs);
    int wrong = 0;
    for (std::size_t i = 0; i < particles.size(); ++i) {
        const particle& p = particles[i];
        const auto [h, slope] = height(p.position);
        wrong += p.tag != 'x' || p.velocity != flow(p.position) || pairs[i] != std::pair(double{h}, slope) ? 1 : 0;
    }
    CHECK(wrong == 0);
}

TEST_CASE("points among obstacles are taken in groups, and each still gets its own result") {
    const auto blocked = curl(boundary(value{.seed = 1}, obstacles(sphere{{3, 0}, 1}, sphere{{-3, 2}, 2}))) * 2;
    const auto points = random_points<2, float>(4500);
    auto in_place = points;
    evaluate(blocked, in_place, in_place);
    CHECK(mismatches(blocked, points, in_place) == 0);

    // Up to 256 points are not sorted.
    std::vector together(points.begin(), points.begin() + 400);
    std::vector velocities(points.begin() + 400, points.begin() + 800);
    auto apart = std::pair(together, velocities);
    advect(blocked, together, velocities, {.dt = 0.1});
    for (const std::size_t first : {0U, 200U})
        advect(blocked, std::span(apart.first).subspan(first, 200), std::span(apart.second).subspan(first, 200),
               {.dt = 0.1});
    CHECK(apart == std::pair(together, velocities));
}

TEST_CASE("a range that makes its points on the fly") {
    const auto point = [](int i) { return vec{i, 2} / 2; };
    const auto points = std::views::iota(0, 8) | std::views::transform(point);
    std::vector<vec<float, 2>> out(8);
    evaluate(flow, points, out);
    CHECK(out[5] == flow(2.5F, 1));
}

TEST_CASE("a batch works in a constant expression") {
    constexpr auto results = [] {
        std::array<vec<float, 2>, 3> points{{{0.5F, 1}, {2, 3.25F}, {-4, 0.125F}}};
        std::array<vec<float, 2>, 4> on_grid{};
        evaluate(flow, points, points);
        evaluate(flow, grid<2>{.size = 2, .step = 0.25}, on_grid);
        return std::pair(points[1], on_grid[2]);
    }();
    STATIC_REQUIRE(results == std::pair(flow(2, 3.25F), flow(0, 0.25F)));
}

TEST_CASE("a wrong size or an overlap is refused before anything is written") {
    auto points = random_points<2, float>(10);
    const auto before = points;
    const std::span all(points);
    CHECK_REFUSED("the size of out must be 4, but is 6", evaluate(flow, all.first(4), all.last(6)));
    CHECK_REFUSED("overlaps", evaluate(flow, all.first(9), all.last(9)));
    std::vector<float> xs(4);
    std::vector<float> ys(5);
    CHECK_REFUSED("the size of each array in axes must be 4, but is 5", axes(xs, ys));
    CHECK_REFUSED("overlaps", evaluate(flow, all.first(4), axes(xs, xs)));
    CHECK(points == before);
}
