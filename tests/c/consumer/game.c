#include <eddy/eddy.h>

int main(void) {
    eddy_graph* graph;
    const eddy_status status = eddy_graph_load("a = perlin()", 12, NULL, 0, &graph);
    eddy_graph_free(graph);
    return status;
}
