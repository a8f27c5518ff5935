// From C++17: threads share a graph whose time changes between frames, and each has its own error message.
#include "scene.h"

#include <cstring>
#include <thread>

static_assert(__cplusplus == 201703L, "the C API must not pass C++20 on to its users");

int main() {
    constexpr std::size_t threads = 4, each = 300;
    static float shared[threads * each], alone[threads * each];
    for (std::size_t i = 0; i < threads * each; ++i) shared[i] = alone[i] = static_cast<float>(coordinate(i));
    eddy_graph* graph = load_scene();
    const auto move = [&](float* positions, std::size_t numbers) {
        OK(eddy_advect_f(field_of(graph, "flow", 3), field_of(graph, "ball", 3), 0.5, EDDY_RK4, numbers / 3, positions,
                         12));
    };
    for (int frame = 0; frame < 10; ++frame) {
        OK(eddy_graph_set_integer(graph, "time", frame));
        std::thread workers[threads];
        for (std::size_t t = 0; t < threads; ++t) {
            workers[t] = std::thread([&, t] {
                const char name[] = {'q', 'q', static_cast<char>('a' + t), 0};
                const eddy_field* none;
                EXPECT(eddy_graph_field(graph, name, 3, &none) == EDDY_REFUSED);
                move(shared + t * each, each);
                EXPECT(std::strstr(eddy_error(), name) != nullptr);
            });
        }
        for (std::thread& worker : workers) worker.join();
        move(alone, threads * each);
        EXPECT(std::memcmp(shared, alone, sizeof alone) == 0 && *eddy_error() == 0);
    }
    eddy_graph_free(graph);
}
