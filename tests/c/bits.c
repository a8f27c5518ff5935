/* Prints the lines of reference.cpp through the C API. It is compiled as C99 and as C++17. */
#include "scene.h"

#include <string.h>

#define REAL float
#define NAMED(name) name##_f
#include "one_precision.h"
#undef REAL
#undef NAMED
#define REAL double
#define NAMED(name) name##_d
#include "one_precision.h"

static void print_both(eddy_graph* graph) {
    print_all_f(graph);
    print_all_d(graph);
}

int main(void) {
    const double lifts[2] = {0.75, 1.25}, wind[3] = {1, -2, 0.25};
    eddy_graph* first = load_scene();
    print_both(first);
    OK(eddy_graph_set(first, "lift", lifts, 1));

    eddy_graph* changed;
    OK(eddy_graph_copy(first, &changed));
    OK(eddy_graph_set(changed, "lift", lifts + 1, 1));
    OK(eddy_graph_set(changed, "wind", wind, 3));
    OK(eddy_graph_set_integer(changed, "key", INT64_MAX - 2));
    OK(eddy_graph_set_seed(changed, UINT64_MAX - 6));
    print_both(first);
    eddy_graph_free(first);
    print_both(changed);

    char text[4096];
    size_t length;
    OK(eddy_graph_save(changed, text, sizeof text, &length));
    print_hash("saved", text, length);
    eddy_graph_free(changed);
    return 0;
}
