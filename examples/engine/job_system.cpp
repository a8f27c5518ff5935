// Runs batches on an engine's own job system, here oneTBB, and checks them against one thread.
#include <eddy/parallel.hpp>
#include <oneapi/tbb/parallel_for.h>

#include <atomic>
#include <cstdio>
#include <vector>

int main() {
    std::atomic<std::size_t> tasks = 0;
    const eddy::jobs on_tbb{[&](std::size_t count, const auto& task) {
        tasks += count;
        tbb::parallel_for(std::size_t{0}, count, task);
    }};

    constexpr auto hills = eddy::fbm(eddy::simplex{.seed = 7}, {.frequency = 0.01});
    constexpr eddy::grid<2> map{.size = {1024, 1024}};
    std::vector<float> heights(map.count());
    eddy::evaluate(on_tbb, hills, map, heights);

    std::vector<float> alone(map.count());
    eddy::evaluate(hills, map, alone);
    std::printf("%zu tasks gave %s one thread.\n", tasks.load(), heights == alone ? "the bits of" : "OTHER BITS than");
    return heights == alone && tasks > 1 ? 0 : 1;
}
