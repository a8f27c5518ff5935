/* bits.c includes this twice, with REAL as float and as double. NAMED adds _f or _d to a name. */

static void NAMED(print_points)(const char* name, const eddy_field* field, size_t dimensions) {
    static REAL points[point_count * 4], out[point_count * 4];
    size_t size;
    OK(eddy_field_size(field, &size));
    for (size_t i = 0; i < point_count * dimensions; ++i) points[i] = (REAL)coordinate(i);
    if (strcmp(name, "point") != 0)
        OK(NAMED(eddy_points)(field, points, point_count * dimensions, out, point_count * size));
    for (size_t i = 0; i < point_count; ++i) {
        REAL one[4];
        OK(NAMED(eddy_point)(field, points + i * dimensions, dimensions, one, size));
        if (strcmp(name, "point") == 0) out[i] = one[0];
        EXPECT(memcmp(one, out + i * size, size * sizeof(REAL)) == 0);
    }
    print_hash(name, out, point_count * size * sizeof(REAL));
}

static void NAMED(print_strided)(const eddy_field* flow) {
    static struct {
        int id;
        REAL position[3], velocity[3];
    } particles[point_count];
    static REAL out[point_count * 3];
    for (size_t i = 0; i < point_count * 3; ++i) particles[i / 3].position[i % 3] = (REAL)coordinate(i);
    OK(NAMED(eddy_strided)(flow, point_count, particles->position, sizeof *particles, particles->velocity,
                           sizeof *particles));
    for (size_t i = 0; i < point_count * 3; ++i) out[i] = particles[i / 3].velocity[i % 3];
    print_hash("strided", out, sizeof out);
}

static void NAMED(print_frames)(const char* name, eddy_graph* graph, const char* flow, const char* obstacle,
                                int32_t dimensions, int32_t method) {
    static REAL positions[point_count * 3];
    const size_t stride = sizeof(REAL) * (size_t)dimensions;
    for (size_t i = 0; i < point_count * 3; ++i) positions[i] = (REAL)coordinate(i);
    for (int frame = 0; frame < 3; ++frame) {
        const double time = frame * 0.75;
        OK(eddy_graph_set(graph, "time", &time, 1));
        OK(NAMED(eddy_advect)(field_of(graph, flow, dimensions),
                              obstacle != NULL ? field_of(graph, obstacle, dimensions) : NULL,
                              0.375 * (frame - 1) + 0.125, method, point_count, positions, stride));
    }
    OK(eddy_graph_set_integer(graph, "time", 0));
    print_hash(name, positions, point_count * stride);
}

static void NAMED(print_all)(eddy_graph* graph) {
    const eddy_field* height = field_of(graph, "height", 3);
    const eddy_field* both = field_of(graph, "height, heat", 3);
    const eddy_field* sloped;
    OK(eddy_graph_field_with_gradient(graph, "height", 3, &sloped));
    NAMED(print_points)("1D", field_of(graph, "heat", 1), 1);
    NAMED(print_points)("4D", field_of(graph, "heat", 4), 4);
    NAMED(print_points)("sampled", field_of(graph, "painted", 2), 2);
    NAMED(print_points)("point", height, 3);
    NAMED(print_points)("points", height, 3);
    NAMED(print_strided)(field_of(graph, "flow", 3));
    NAMED(print_points)("gradient", sloped, 3);
    NAMED(print_points)("two", both, 3);

    const eddy_grid chunk = {{9, 5, 3}, {0.3, 0.3, 0.3}, {0.1}, {0, -7}};
    REAL samples[270];
    float narrowed[270];
    OK(NAMED(eddy_grid)(both, &chunk, EDDY_PLANAR, samples, 270));
    print_hash("planar", samples, sizeof samples);
    OK(NAMED(eddy_grid)(both, &chunk, EDDY_INTERLEAVED, samples, 270));
    print_hash("interleaved", samples, sizeof samples);
    OK((sizeof(REAL) == 8 ? eddy_grid_d_to_f : eddy_grid_f)(both, &chunk, EDDY_INTERLEAVED, narrowed, 270));
    print_hash("narrowed", narrowed, sizeof narrowed);

    const REAL low[3] = {1, 2, 3}, high[3] = {1.25, 2.5, 3.125};
    eddy_interval bounds;
    OK(NAMED(eddy_bounds)(height, low, high, 3, &bounds));
    print_hash("bounds", &bounds, sizeof bounds);

    for (int32_t method = EDDY_EULER; method <= EDDY_RK4; ++method)
        NAMED(print_frames)("advect", graph, "flow", NULL, 3, method);
    NAMED(print_frames)("ball", graph, "flow", "ball", 3, EDDY_MIDPOINT);
    NAMED(print_frames)("disc", graph, "eddies", "disc", 2, EDDY_RK4);
}
