// Threads and job systems give the bits of one thread. This file runs under ThreadSanitizer.
#include "../support/test.hpp"

#include <eddy/parallel.hpp>

#include <thread>

using namespace eddy;
using namespace support;

namespace {

constexpr auto hills = fbm(value{.seed = 1}, {.octaves = 3});
constexpr grid<2> samples{.size = {700, 300}, .step = 0.01};

} // namespace

// It is first in the file, so that nothing has run before.
TEST_CASE("many threads can use the library for the first time at once") {
    const auto points = random_points<2, float>(100);
    std::vector<std::vector<float>> results(4, std::vector<float>(points.size()));
    std::vector<std::thread> users;
    users.reserve(results.size());
    for (auto& out : results) {
        users.emplace_back([&] {
            evaluate(hills, points, out);
            cap_simd();
            out[0] = hills(points[0]);
        });
    }
    for (auto& user : users) user.join();
    for (const auto& out : results) CHECK(mismatches(hills, points, out) == 0);
}

TEST_CASE("grids on threads, and on jobs run in reverse") {
    std::vector<float> alone(samples.count());
    evaluate(hills, samples, alone);
    for (const int count : {0, 1, 3}) {
        std::vector<float> together(samples.count());
        evaluate(threads{count}, hills, samples, together);
        CHECK(together == alone);
    }

    std::size_t tasks = 0;
    std::vector<float> reversed(samples.count());
    evaluate(jobs{[&](std::size_t count, const auto& task) {
                 for (tasks = count; count > 0;) task(--count);
             }},
             hills, samples, reversed);
    CHECK(tasks > 1);
    CHECK(reversed == alone);
}

TEST_CASE("advection on threads") {
    const auto flow_at = [](float t) { return curl(scroll(value{}, 1, t)); };
    auto alone = random_points<2, float>(13000);
    auto together = alone;
    advect(flow_at, 1.0F, alone, {.dt = 0.1});
    advect(threads{3}, flow_at, 1.0F, together, {.dt = 0.1});
    CHECK(together == alone);
}

TEST_CASE("a worker's exception reaches the caller") {
    const auto fussy = [](float x) { return x == 9000 ? throw std::invalid_argument("no 9000") : x; };
    std::vector<float> out(20000);
    CHECK_REFUSED("no 9000", evaluate(threads{3}, fussy, grid<1>{.size = out.size()}, out));
    CHECK_REFUSED("threads must be a whole number from 1 to 4096, or 0 for all, but is -1",
                  evaluate(threads{-1}, fussy, grid<1>{.size = out.size()}, out));
}

TEST_CASE("threads may all be the first to use an any_field") {
    const auto inlined = with_speed(abs(hills), 2);
    const auto points = random_points<2, float>(40);
    for (int round = 0; round < 5; ++round) {
        const any_field<2> held = any_field<2>(inlined) + 0;
        std::vector<std::vector<float>> results(4, std::vector<float>(points.size()));
        std::vector<std::thread> users;
        for (auto& out : results) users.emplace_back([&] { evaluate(held, points, out), out[0] = held(points[0]); });
        for (auto& user : users) user.join();
        for (const auto& out : results) CHECK(mismatches(inlined, points, out) == 0);
    }
}
