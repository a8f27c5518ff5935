// Threads share one graph, its versions and their outputs, from before anything is recorded.
#include "../support/test.hpp"

#include <eddy/graph.hpp>

#include <latch>
#include <thread>

using namespace eddy;

namespace {

constexpr const char* text = R"(
param lift = 1
hills = equalize(fbm(perlin(), octaves = 2)) * lift
rock = interpolate(simplex(), 0.5) + hills
flow = curl(boundary(with_speed(evolve(perlin(), time), 1), sphere([0, 0], lift)))
)";

constexpr int thread_count = 4;

/// Asks a graph for its outputs, and runs each kind of program. Catch2's checks are not for threads, so it has none.
std::vector<float> numbers_from(const graph& g, const any_field<2>& shared_output) {
    const grid<2> map{.size = {16, 4}, .step = 0.3, .origin = 1};
    const auto points = support::points_of(map);
    std::vector<float> all;
    std::vector<float> out(points.size());
    for (const any_field<2>& f : {g.field<2>("hills"), g.field<2>("rock"), shared_output}) {
        evaluate(f, map, out);
        all.insert(all.end(), out.begin(), out.end());
        evaluate(f, points, out);
        all.insert(all.end(), out.begin(), out.end());
        all.push_back(f(points[0]));
        all.push_back(static_cast<float>(bounds(f, points[0], points.back()).high));
    }
    all.push_back(g.vector_field<2>("flow")(points[5]).x);
    return all;
}

} // namespace

TEST_CASE("threads get from a shared graph what one thread gets from a graph of its own") {
    const auto work = [](const graph& g, const any_field<2>& shared_output, int thread) {
        std::vector<std::vector<float>> found{numbers_from(g, shared_output)};
        for (int frame = 0; frame < 3; ++frame)
            found.push_back(numbers_from(g.with("time", frame).with("lift", 1 + thread % 2 * 0.25), shared_output));
        return found;
    };

    const graph shared = parse(text);
    const any_field<2> output = shared.with("lift", 2).field<2>("rock");
    REQUIRE(shared.vector_field<2>("flow").error().empty());
    const graph untouched = parse(text);
    for (const graph& g : {shared, untouched}) {
        std::vector<std::vector<float>> found[thread_count];
        std::latch start(thread_count);
        std::vector<std::thread> threads;
        for (int t = 0; t < thread_count; ++t) {
            threads.emplace_back([&, t] {
                start.arrive_and_wait();
                found[t] = work(g, output, t);
            });
        }
        for (std::thread& thread : threads) thread.join();

        const graph own = parse(text);
        for (int t = 0; t < thread_count; ++t) CHECK(found[t] == work(own, own.with("lift", 2).field<2>("rock"), t));
    }
}
