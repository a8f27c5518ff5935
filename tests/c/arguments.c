/* What the C API lists, accepts and refuses. */
#include "scene.h"

#include <math.h>
#include <string.h>

#define REFUSED(call, words) EXPECT((call) == EDDY_REFUSED && strstr(eddy_error(), words) != NULL)

static eddy_status load(const char* text, const eddy_data* data, eddy_graph** graph) {
    return eddy_graph_load(text, strlen(text), data, data != NULL, graph);
}

static void loading(void) {
    eddy_graph* g;
    EXPECT(*eddy_error() == 0);
    REFUSED(eddy_graph_load(NULL, 4, NULL, 0, &g), "text is null");
    REFUSED(eddy_graph_load("", 0, NULL, 1, &g), "data is null");
    REFUSED(load("eddy 1\na = 1", NULL, NULL), "graph is null");
    REFUSED(load("eddy 1\na = perlim()", NULL, &g), "line 2");
    EXPECT(g == NULL);
    eddy_graph_free(NULL);

    /* The length leaves out the last character. */
    const char text[] = "\xEF\xBB\xBF"
                        "eddy 1\r\nparam one = [1]\r\na = x + 2(";
    double x = 3;
    OK(eddy_graph_load(text, sizeof text - 2, NULL, 0, &g));
    OK(eddy_graph_set(g, "one", &x, 1));
    OK(eddy_point_d(field_of(g, "a", 1), &x, 1, &x, 1));
    EXPECT(x == 5);
    eddy_graph_free(g);
}

static void arrays(void) {
    const char* text = "eddy 1\na = sampled(d)";
    float floats[] = {0, 1};
    double doubles[] = {0, 1};
    uint8_t bytes[] = {0, 255};
    uint16_t words[] = {0, 65535};
    int8_t signed_bytes[] = {0, 127};
    int16_t signed_words[] = {0, 32767};
    void* const each[] = {floats, doubles, bytes, words, signed_bytes, signed_words};
    const double corner[3] = {1, 0, 0};
    eddy_graph* g;
    eddy_data d = {"d", floats, 2, EDDY_FLOAT, 1, {{2, 1, 1}, {1, 1, 1}, {0}, {0}}};
    for (d.type = EDDY_FLOAT; d.type <= EDDY_INT16; ++d.type) {
        double value;
        d.values = each[d.type];
        d.dimensions = d.type % 3 + 1;
        OK(load(text, &d, &g));
        floats[1] = 7; /* The graph has a copy. */
        OK(eddy_point_d(field_of(g, "a", d.dimensions), corner, (size_t)d.dimensions, &value, 1));
        EXPECT(value > 0.999999 && value < 1.000001);
        eddy_graph_free(g);
    }
    REFUSED(load(text, &d, &g), "type must be");
    d.type = EDDY_FLOAT, d.values = floats, d.dimensions = 4;
    REFUSED(load(text, &d, &g), "from 1 to 3");
    d.dimensions = 1, d.size = 3;
    REFUSED(load(text, &d, &g), "must be 2, but is 3");
    d.size = 2, d.name = "no name";
    REFUSED(load(text, &d, &g), "ASCII");
    d.values = NULL;
    REFUSED(load(text, &d, &g), "values is null");
    d.name = NULL;
    REFUSED(load(text, &d, &g), "name is null");
}

static void listing(const eddy_graph* g) {
    eddy_graph_info info;
    eddy_parameter p;
    const char* name;
    char text[8];
    size_t length;
    OK(eddy_graph_describe(g, &info));
    EXPECT(info.seed == 0 && info.outputs == 9 && info.parameters == 5);
    OK(eddy_graph_output(g, 8, &name));
    EXPECT(strcmp(name, "disc") == 0);
    OK(eddy_graph_parameter(g, 1, &p));
    EXPECT(strcmp(p.name, "lift") == 0 && p.size == 1 && p.value[0] == 0.5 && p.low == 0 && p.high == 4);
    OK(eddy_graph_parameter(g, 2, &p));
    EXPECT(p.size == 3 && p.value[2] == 0.5 && p.low == -HUGE_VAL && p.high == HUGE_VAL);
    REFUSED(eddy_graph_output(g, 9, &name), "index");
    REFUSED(eddy_graph_parameter(g, 5, &p), "index");
    REFUSED(eddy_graph_output(g, 0, NULL), "name is null");
    REFUSED(eddy_graph_parameter(g, 0, NULL), "parameter is null");
    REFUSED(eddy_graph_describe(g, NULL), "info is null");
    REFUSED(eddy_graph_copy(g, NULL), "copy is null");
    REFUSED(eddy_graph_save(g, text, sizeof text, &length), "must exceed");
    REFUSED(eddy_graph_save(g, NULL, length + 1, &length), "text is null");
    REFUSED(eddy_graph_save(g, text, sizeof text, NULL), "length is null");
}

static void asking(const eddy_graph* scene) {
    eddy_graph* g;
    eddy_field_info info;
    const char* name;
    int32_t bits;
    OK(eddy_graph_dimensions(scene, "eddies", &bits));
    EXPECT(bits == (1 << 2 | 1 << 3));
    REFUSED(eddy_graph_dimensions(scene, "edies", &bits), "Did you mean 'eddies'");
    REFUSED(eddy_graph_dimensions(scene, NULL, &bits), "name is null");
    REFUSED(eddy_graph_dimensions(scene, "eddies", NULL), "dimensions is null");

    OK(eddy_field_describe(field_of(scene, "flow", 3), &info));
    EXPECT(info.dimensions == 3 && info.width == 3 && info.parameters == 2 && info.data == 0);
    OK(eddy_field_input(field_of(scene, "flow", 3), 1, &name));
    EXPECT(strcmp(name, "wind") == 0);
    OK(eddy_field_input(field_of(scene, "painted", 2), 0, &name));
    EXPECT(strcmp(name, "mask") == 0);
    REFUSED(eddy_field_input(field_of(scene, "painted", 2), 1, &name), "index");
    REFUSED(eddy_field_input(field_of(scene, "painted", 2), 0, NULL), "name is null");
    REFUSED(eddy_field_describe(field_of(scene, "heat", 2), NULL), "info is null");
    REFUSED(eddy_field_describe(field_of(scene, "heat, air", 2), &info), "one output");

    /* The answers follow the parameters. */
    const double size = 16;
    OK(load("param size = 8\na = clamp(tile(scale(perlin(), 1/4), [size, 12]), -0.25, 0.5)", NULL, &g));
    const eddy_field* a = field_of(g, "a", 2);
    OK(eddy_graph_set(g, "size", &size, 1));
    OK(eddy_field_describe(a, &info));
    EXPECT(info.width == 0 && info.feature_size == 4);
    EXPECT(info.periods[0] == 16 && info.periods[1] == 12 && info.periods[2] == 0);
    EXPECT(info.bounds.low <= -0.25 && info.bounds.low > -0.251 && info.bounds.high >= 0.5 && info.bounds.high < 0.501);
    eddy_graph_free(g);
}

static void null_handles(void) {
    eddy_graph* g;
    const eddy_field* f;
    eddy_graph_info info;
    eddy_parameter p;
    eddy_interval bounds;
    const eddy_grid grid = {{1}, {1}, {0}, {0}};
    const char* name;
    double x[3] = {0};
    size_t size;
    REFUSED(eddy_graph_copy(NULL, &g), "graph is null");
    REFUSED(eddy_graph_set(NULL, "time", x, 1), "graph is null");
    REFUSED(eddy_graph_set_integer(NULL, "time", 1), "graph is null");
    REFUSED(eddy_graph_set_seed(NULL, 1), "graph is null");
    REFUSED(eddy_graph_check(NULL), "graph is null");
    REFUSED(eddy_graph_save(NULL, NULL, 0, &size), "graph is null");
    REFUSED(eddy_graph_describe(NULL, &info), "graph is null");
    REFUSED(eddy_graph_output(NULL, 0, &name), "graph is null");
    REFUSED(eddy_graph_parameter(NULL, 0, &p), "graph is null");
    REFUSED(eddy_graph_field(NULL, "a", 1, &f), "graph is null");
    REFUSED(eddy_graph_field_with_gradient(NULL, "a", 1, &f), "graph is null");
    REFUSED(eddy_graph_dimensions(NULL, "a", NULL), "graph is null");
    REFUSED(eddy_field_describe(NULL, NULL), "field is null");
    REFUSED(eddy_field_input(NULL, 0, &name), "field is null");
    REFUSED(eddy_field_size(NULL, &size), "field is null");
    REFUSED(eddy_point_d(NULL, x, 1, x, 1), "field is null");
    REFUSED(eddy_points_d(NULL, x, 1, x, 1), "field is null");
    REFUSED(eddy_strided_d(NULL, 1, x, 8, x, 8), "field is null");
    REFUSED(eddy_grid_d(NULL, &grid, EDDY_PLANAR, x, 1), "field is null");
    REFUSED(eddy_bounds_d(NULL, x, x, 1, &bounds), "field is null");
    REFUSED(eddy_advect_d(NULL, NULL, 1, EDDY_RK4, 1, x, 24), "flow is null");
}

static void setting(eddy_graph* g) {
    const eddy_field* height = field_of(g, "height", 1);
    const eddy_field* f;
    const double v[5] = {0.3, HUGE_VAL};
    double before, after;
    OK(eddy_point_d(height, v, 1, &before, 1));
    REFUSED(eddy_graph_set(g, "lifts", v, 1), "no parameter");
    REFUSED(eddy_graph_set(g, "wind", v, 1), "3 components");
    REFUSED(eddy_graph_set(g, "lift", v + 1, 1), "finite");
    REFUSED(eddy_graph_set(g, "lift", v, 5), "from 1 to 4");
    REFUSED(eddy_graph_set(g, NULL, v, 1), "name is null");
    REFUSED(eddy_graph_set(g, "lift", NULL, 1), "value is null");
    OK(eddy_graph_set_integer(g, "octaves", 99));
    REFUSED(eddy_graph_check(g), "octaves");
    REFUSED(eddy_point_d(height, v, 1, &after, 1), "line 7");
    OK(eddy_graph_set_integer(g, "octaves", 3));
    OK(eddy_graph_check(g));
    OK(eddy_point_d(height, v, 1, &after, 1));
    EXPECT(after == before && field_of(g, "height", 1) == height);

    REFUSED(eddy_graph_field(g, "hight", 3, &f), "height");
    EXPECT(f == NULL);
    REFUSED(eddy_graph_field(g, "height,", 3, &f), "no output");
    REFUSED(eddy_graph_field(g, "height", 5, &f), "from 1 to 4");
    REFUSED(eddy_graph_field(g, "disc", 3, &f), "components");
    REFUSED(eddy_graph_field(g, NULL, 3, &f), "names is null");
    REFUSED(eddy_graph_field(g, "height", 3, NULL), "field is null");
    REFUSED(eddy_graph_field_with_gradient(g, "flow,flow", 3, &f), "at most 20");
}

static void evaluating(const eddy_graph* g) {
    const eddy_field* f = field_of(g, "height", 3);
    const eddy_field* flow = field_of(g, "eddies", 3);
    float p[12] = {0}, out[12];
    eddy_interval bounds;
    REFUSED(eddy_point_f(f, p, 2, out, 1), "point must be 3");
    REFUSED(eddy_point_f(f, p, 3, out, 3), "out must be 1");
    REFUSED(eddy_point_f(f, NULL, 3, out, 1), "point is null");
    REFUSED(eddy_point_f(f, p, 3, NULL, 1), "out is null");
    REFUSED(eddy_points_f(f, p, 7, out, 2), "multiple");
    REFUSED(eddy_points_f(f, p, 6, out, 3), "out must be 2");
    REFUSED(eddy_points_f(f, NULL, 6, out, 2), "points is null");
    REFUSED(eddy_points_f(f, p, 6, NULL, 2), "out is null");
    REFUSED(eddy_points_f(flow, p, SIZE_MAX, out, SIZE_MAX), "fit in memory");
    REFUSED(eddy_points_f(flow, p, 6, p + 1, 6), "overlaps");
    OK(eddy_points_f(flow, p, 6, p, 6));
    OK(eddy_points_f(f, NULL, 0, NULL, 0));
    REFUSED(eddy_strided_f(f, 2, p, 8, out, 4), "stride");
    REFUSED(eddy_strided_f(f, 2, p, 13, out, 4), "alignment");
    REFUSED(eddy_strided_f(f, SIZE_MAX / 4, p, 12, out, 4), "fit in memory");
    REFUSED(eddy_bounds_f(f, p, p, 2, &bounds), "must be 3");
    REFUSED(eddy_bounds_f(f, p, NULL, 3, &bounds), "high is null");
    REFUSED(eddy_bounds_f(f, p, p, 3, NULL), "bounds is null");
    REFUSED(eddy_bounds_f(field_of(g, "height,heat", 3), p, p, 3, &bounds), "one output");

    eddy_grid grid = {{2, 2, 2, -1}, {1, 1, 1}, {0}, {0}};
    OK(eddy_grid_f(f, &grid, EDDY_PLANAR, out, 8));
    REFUSED(eddy_grid_f(f, &grid, EDDY_PLANAR, out, 9), "out must be 8");
    REFUSED(eddy_grid_f(f, &grid, 2, out, 8), "layout");
    REFUSED(eddy_grid_f(f, NULL, EDDY_PLANAR, out, 8), "grid is null");
    REFUSED(eddy_grid_f(f, &grid, EDDY_PLANAR, NULL, 8), "out is null");
    grid.origin[0] = 1e9;
    REFUSED(eddy_grid_f(f, &grid, EDDY_PLANAR, out, 8), "far out");
    OK(eddy_grid_d_to_f(f, &grid, EDDY_PLANAR, out, 8));
    grid.size[0] = grid.size[1] = INT64_C(1) << 32;
    REFUSED(eddy_grid_f(f, &grid, EDDY_PLANAR, out, 0), "volume");
    grid.size[0] = INT64_MIN;
    REFUSED(eddy_grid_f(f, &grid, EDDY_PLANAR, out, 0), "2^52");
    grid.size[0] = 0;
    OK(eddy_grid_f(f, &grid, EDDY_PLANAR, NULL, 0));

    eddy_graph* other = load_scene();
    REFUSED(eddy_advect_f(flow, field_of(other, "ball", 3), 1, EDDY_RK4, 1, p, 12), "same graph");
    eddy_graph_free(other);
    REFUSED(eddy_advect_f(f, NULL, 1, EDDY_RK4, 1, p, 12), "a flow must be");
    REFUSED(eddy_advect_f(flow, flow, 1, EDDY_RK4, 1, p, 12), "an obstacle must be");
    REFUSED(eddy_advect_f(flow, NULL, HUGE_VAL, EDDY_RK4, 1, p, 12), "dt must be");
    REFUSED(eddy_advect_f(flow, NULL, 1, 3, 1, p, 12), "method must be");
    REFUSED(eddy_advect_f(flow, NULL, 1, EDDY_RK4, 1, NULL, 12), "positions is null");
    REFUSED(eddy_advect_f(flow, NULL, 1, EDDY_RK4, 1, p, 3), "stride");
    OK(eddy_advect_f(flow, NULL, 1, EDDY_RK4, 0, NULL, 12));

    /* A point that is not finite gives NaN, and leaves its neighbour alone. */
    p[1] = HUGE_VALF;
    OK(eddy_point_f(f, p, 3, out, 1));
    EXPECT(isnan(out[0]));
    OK(eddy_advect_f(flow, field_of(g, "ball", 3), 1, EDDY_RK4, 2, p, 12));
    EXPECT(isnan(p[0]) && isnan(p[2]) && isfinite(p[3]));
}

int main(void) {
    loading();
    arrays();
    null_handles();
    eddy_graph* g = load_scene();
    listing(g);
    asking(g);
    setting(g);
    evaluating(g);
    eddy_graph_free(g);
    return 0;
}
