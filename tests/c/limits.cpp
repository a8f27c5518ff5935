// From C++17: the functions run on a small stack, and each reports a failed allocation as that and survives it.
#include "../support/stack.hpp"
#include "scene.h"

#include <cstring>
#include <new>

namespace {

long allocations_left = -1; ///< The next one after these fails.

/// Fails the call's allocations in turn, until it needs fewer. They are thinned out as they grow many.
template <class Call>
eddy_status starved(const Call& call) {
    for (long allowed = 0;; allowed += 1 + allowed / 24) {
        allocations_left = allowed;
        const eddy_status status = call();
        const bool failed = allocations_left < 0;
        allocations_left = -1;
        if (!failed) return status;
        EXPECT(status == EDDY_OUT_OF_MEMORY);
    }
}

/// Makes every kind of call that allocates, each by `run`, and returns the numbers that they give.
template <class Run>
std::vector<double> results_with(const Run& run) {
#define RUN(call) OK(run([&] { return call; }))
    char text[4096];
    const std::size_t length = read_scene(text, sizeof text);
    const eddy_data data = {"mask", mask, 6, EDDY_UINT8, 2, {{3, 2}, {2, 2}, {0}, {0}}};
    eddy_graph *loaded, *graph;
    RUN(eddy_graph_load(text, length, &data, 1, &loaded));
    RUN(eddy_graph_copy(loaded, &graph));
    const eddy_field *height, *flow, *ball, *sloped;
    RUN(eddy_graph_field(graph, "height", 2, &height));
    RUN(eddy_graph_field(graph, "flow", 3, &flow));
    RUN(eddy_graph_field(graph, "ball", 3, &ball));
    RUN(eddy_graph_field_with_gradient(graph, "heat, painted", 2, &sloped));
    const double lift = 2;
    RUN(eddy_graph_set(graph, "lift", &lift, 1));
    RUN(eddy_graph_set_integer(graph, "time", 1));
    RUN(eddy_graph_set_seed(graph, 5));
    RUN(eddy_graph_check(graph));
    std::size_t size;
    int32_t dimensions;
    eddy_parameter parameter;
    eddy_field_info info;
    const char* name;
    RUN(eddy_graph_save(graph, text, sizeof text, &size));
    RUN(eddy_graph_parameter(graph, 1, &parameter));
    RUN(eddy_graph_dimensions(graph, "eddies", &dimensions));
    RUN(eddy_field_size(sloped, &size));
    RUN(eddy_field_describe(height, &info));
    RUN(eddy_field_input(height, 0, &name));

    std::vector<double> points(900), out(1100);
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = coordinate(i);
    const eddy_grid grid = {{8, 8}, {0.3, 0.3}, {0}, {0}};
    eddy_interval bounds;
    RUN(eddy_point_d(height, &points[0], 2, &out[0], 1));
    RUN(eddy_points_d(sloped, &points[0], 20, &out[1], 60));
    RUN(eddy_grid_d(height, &grid, EDDY_PLANAR, &out[100], 64));
    RUN(eddy_bounds_d(height, &points[0], &points[0], 2, &bounds));
    // A step that fails may have moved some of the particles.
    RUN((std::memcpy(&out[200], &points[0], 900 * sizeof(double)),
         eddy_advect_d(flow, ball, 0.5, EDDY_RK4, 300, &out[200], 3 * sizeof(double))));
#undef RUN
    out.insert(out.end(), {bounds.low, info.bounds.high, parameter.value[0], static_cast<double>(dimensions)});
    eddy_graph_free(graph);
    eddy_graph_free(loaded);
    return out;
}

} // namespace

void* operator new(std::size_t size) {
    if (allocations_left >= 0 && allocations_left-- == 0) throw std::bad_alloc();
    return std::malloc(size + 1);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    operator delete(operator new(0));
    const auto unit = static_cast<std::size_t>(alignment);
    return std::aligned_alloc(unit, (size / unit + 1) * unit);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }

int main() {
    const std::vector<double> after_failures = results_with([](const auto& call) { return starved(call); });
    std::vector<double> plain;
    EXPECT(support::stack_taken_by([&] { plain = results_with([](const auto& call) { return call(); }); }) <
           support::small_stack);
    EXPECT(plain == after_failures);
}
