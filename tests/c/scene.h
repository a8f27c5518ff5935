/* Loads scene.eddy through the C API, and checks what calls return. */
#pragma once

#include "inputs.h"

#include <eddy/eddy.h>

#define EXPECT(condition) expect(condition, __LINE__)
#define OK(call) EXPECT((call) == EDDY_OK)

static inline void expect(int holds, int line) {
    if (holds) return;
    fprintf(stderr, "Line %d failed. The last error is: %s\n", line, eddy_error());
    exit(1);
}

static inline eddy_graph* load_scene(void) {
    char text[4096];
    const eddy_data data = {"mask", mask, 6, EDDY_UINT8, 2, {{3, 2}, {2, 2}, {0}, {0}}};
    eddy_graph* graph;
    OK(eddy_graph_load(text, read_scene(text, sizeof text), &data, 1, &graph));
    return graph;
}

static inline const eddy_field* field_of(const eddy_graph* graph, const char* names, int32_t dimensions) {
    const eddy_field* field;
    OK(eddy_graph_field(graph, names, dimensions, &field));
    return field;
}
