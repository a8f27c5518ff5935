/* eddy's graphs from C99, and from any language that can call C. docs/c-api.md is the manual.
 *
 * Each function that can fail returns EDDY_OK or an error, and eddy_error() then says why. A size counts numbers, and a
 * stride counts bytes. A name that ends in _f computes in float, and one that ends in _d in double.
 *
 * Any number of threads may use a graph and its fields at once. The exceptions are the functions that take a graph
 * which is not const: while one of those runs, no other thread may use that graph or its fields. */
#ifndef EDDY_EDDY_H
#define EDDY_EDDY_H

#include <stddef.h>
#include <stdint.h>

/* Define EDDY_C_EXPORT while you build a DLL. Its users need to define nothing. */
#if defined(_WIN32) && defined(EDDY_C_EXPORT)
#define EDDY_C __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define EDDY_C __attribute__((visibility("default")))
#else
#define EDDY_C
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Errors */

typedef int32_t eddy_status;
enum { EDDY_OK = 0, EDDY_REFUSED = 1, EDDY_OUT_OF_MEMORY = 2 };

/* Why the last call that failed on this thread did so, or "". It lasts until another fails on this thread. */
EDDY_C const char* eddy_error(void);

/* Graphs */

typedef struct eddy_graph eddy_graph;

/* Sample i lies at origin + (first + i) * step on each axis, and x runs fastest. Spare axes are ignored. */
typedef struct eddy_grid {
    int64_t size[4];
    double step[4];
    double origin[4];
    int64_t first[4];
} eddy_grid;

/* The integers stand for 0 to 1, or for -1 to 1 if they are signed. */
enum { EDDY_FLOAT = 0, EDDY_DOUBLE = 1, EDDY_UINT8 = 2, EDDY_UINT16 = 3, EDDY_INT8 = 4, EDDY_INT16 = 5 };

/* An array for the node `sampled`. The graph keeps a copy of it. */
typedef struct eddy_data {
    const char* name;
    const void* values;
    size_t size;
    int32_t type;
    int32_t dimensions; /* 1 to 3. */
    eddy_grid grid;
} eddy_data;

/* Reads `length` bytes of text. `data` may be null if `data_count` is 0. If it fails, *graph is null. */
EDDY_C eddy_status eddy_graph_load(const char* text, size_t length, const eddy_data* data, size_t data_count,
                                   eddy_graph** graph);

/* Makes a graph whose parameters and seed change apart from the first one's. Nothing is parsed or recorded again. */
EDDY_C eddy_status eddy_graph_copy(const eddy_graph* graph, eddy_graph** copy);

/* Frees a graph and all its fields. It accepts null. */
EDDY_C void eddy_graph_free(eddy_graph* graph);

/* Sets a parameter, or "time", to 1 to 4 numbers. The graph's fields follow. If it fails, nothing changes. */
EDDY_C eddy_status eddy_graph_set(eddy_graph* graph, const char* name, const double* value, size_t size);

/* The same for a parameter that is used as a seed, whose 64 bits a double can't hold. */
EDDY_C eddy_status eddy_graph_set_integer(eddy_graph* graph, const char* name, int64_t value);

/* Sets the seed of the whole world. */
EDDY_C eddy_status eddy_graph_set_seed(eddy_graph* graph, uint64_t seed);

/* Fails if the present parameters break a node's rule. The fields that use that node then fail too. */
EDDY_C eddy_status eddy_graph_check(const eddy_graph* graph);

/* Gives the text with the present parameters and seed. `size` must exceed *length, to leave room for the final 0.
 * With a null `text` and a `size` of 0, it gives just the length. */
EDDY_C eddy_status eddy_graph_save(const eddy_graph* graph, char* text, size_t size, size_t* length);

typedef struct eddy_graph_info {
    uint64_t seed;
    size_t outputs;
    size_t parameters; /* The first is "time". */
} eddy_graph_info;

typedef struct eddy_parameter {
    const char* name;
    size_t size;
    double value[4];
    double low, high; /* A hint for editors. Without one they are infinite. */
} eddy_parameter;

/* These list what a graph holds. The names last as long as the graph. */
EDDY_C eddy_status eddy_graph_describe(const eddy_graph* graph, eddy_graph_info* info);
EDDY_C eddy_status eddy_graph_output(const eddy_graph* graph, size_t index, const char** name);
EDDY_C eddy_status eddy_graph_parameter(const eddy_graph* graph, size_t index, eddy_parameter* parameter);

/* Fields */

/* A field belongs to its graph, and always has the graph's present parameters and seed. */
typedef struct eddy_field eddy_field;

/* Gives an output at points of 1 to 4 dimensions. Several names with commas between them are evaluated in one pass,
 * and their numbers follow each other in each result. Asking again gives the same field. */
EDDY_C eddy_status eddy_graph_field(const eddy_graph* graph, const char* names, int32_t dimensions,
                                    const eddy_field** field);

/* The same, but each number of a result is followed by its partial derivative along each axis. */
EDDY_C eddy_status eddy_graph_field_with_gradient(const eddy_graph* graph, const char* names, int32_t dimensions,
                                                  const eddy_field** field);

/* Gives how many numbers one result has. */
EDDY_C eddy_status eddy_field_size(const eddy_field* field, size_t* size);

/* Evaluation. Every size must be exact. `out` may be the points themselves, but must not otherwise overlap them. */

EDDY_C eddy_status eddy_point_f(const eddy_field* field, const float* point, size_t point_size, float* out,
                                size_t out_size);
EDDY_C eddy_status eddy_point_d(const eddy_field* field, const double* point, size_t point_size, double* out,
                                size_t out_size);

/* Points that follow each other with no gaps, as their results do. */
EDDY_C eddy_status eddy_points_f(const eddy_field* field, const float* points, size_t points_size, float* out,
                                 size_t out_size);
EDDY_C eddy_status eddy_points_d(const eddy_field* field, const double* points, size_t points_size, double* out,
                                 size_t out_size);

/* `count` points and results that lie a stride apart, such as members of your own structs. */
EDDY_C eddy_status eddy_strided_f(const eddy_field* field, size_t count, const float* points, size_t point_stride,
                                  float* out, size_t out_stride);
EDDY_C eddy_status eddy_strided_d(const eddy_field* field, size_t count, const double* points, size_t point_stride,
                                  double* out, size_t out_stride);

/* How a grid's results lie in `out`: each sample's numbers together, or a whole grid for each number in turn. */
enum { EDDY_INTERLEAVED = 0, EDDY_PLANAR = 1 };

/* The last one computes in double and writes floats, for grids that are far from the origin. */
EDDY_C eddy_status eddy_grid_f(const eddy_field* field, const eddy_grid* grid, int32_t layout, float* out,
                               size_t out_size);
EDDY_C eddy_status eddy_grid_d(const eddy_field* field, const eddy_grid* grid, int32_t layout, double* out,
                               size_t out_size);
EDDY_C eddy_status eddy_grid_d_to_f(const eddy_field* field, const eddy_grid* grid, int32_t layout, float* out,
                                    size_t out_size);

typedef struct eddy_interval {
    double low, high;
} eddy_interval;

/* An interval that holds every number of one output in the box between two corners, which have `size` numbers each. */
EDDY_C eddy_status eddy_bounds_f(const eddy_field* field, const float* low, const float* high, size_t size,
                                 eddy_interval* bounds);
EDDY_C eddy_status eddy_bounds_d(const eddy_field* field, const double* low, const double* high, size_t size,
                                 eddy_interval* bounds);

/* Questions about an output */

/* Sets bit n of *dimensions for each n from 1 to 4 in which an output can be read. It fails if there is none. */
EDDY_C eddy_status eddy_graph_dimensions(const eddy_graph* graph, const char* name, int32_t* dimensions);

typedef struct eddy_field_info {
    int32_t dimensions;
    int32_t width;        /* Its components, or 0 for a scalar field. */
    eddy_interval bounds; /* They hold everywhere. A side without a bound is infinite. */
    double feature_size;  /* The side of the cells of its coarsest noise, or 0. */
    double periods[4];    /* For each axis, the length after which its tiles make it repeat, or 0. */
    size_t parameters;    /* How many parameters it depends on, */
    size_t data;          /* and how many arrays. */
} eddy_field_info;

/* These take a field of one output, without its gradient. Its inputs are its parameters and then its arrays, and their
 * names last as long as the graph. */
EDDY_C eddy_status eddy_field_describe(const eddy_field* field, eddy_field_info* info);
EDDY_C eddy_status eddy_field_input(const eddy_field* field, size_t index, const char** name);

/* Advection */

/* They read the flow 1, 2 and 4 times. */
enum { EDDY_EULER = 0, EDDY_MIDPOINT = 1, EDDY_RK4 = 2 };

/* Moves `count` 2D or 3D positions in place, from the graph's time to that plus `dt`. The graph's time stays as it is.
 * `obstacle` is null, or a signed distance that the particles are kept out of. */
EDDY_C eddy_status eddy_advect_f(const eddy_field* flow, const eddy_field* obstacle, double dt, int32_t method,
                                 size_t count, float* positions, size_t stride);
EDDY_C eddy_status eddy_advect_d(const eddy_field* flow, const eddy_field* obstacle, double dt, int32_t method,
                                 size_t count, double* positions, size_t stride);

#ifdef __cplusplus
}
#endif

#endif
