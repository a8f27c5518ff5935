// The functions of <eddy/eddy.h>. Include this in one optimised C++20 file, and link that with the compiled library
// and the compiled nodes. CMake's targets eddy::c and eddy::c_shared do all this, and so does whole.hpp.
#pragma once

#include "advect.hpp"
#include "evaluate.hpp"
#include "graphs.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): only one file includes this.
using namespace eddy::detail::c;

const char* eddy_error() { return last_error; }

eddy_status eddy_graph_load(const char* text, size_t length, const eddy_data* data, size_t data_count,
                            eddy_graph** graph) {
    return guarded([&] {
        *given(graph, "graph") = nullptr;
        *graph = load(text, length, data, data_count);
    });
}

eddy_status eddy_graph_copy(const eddy_graph* graph, eddy_graph** copy) {
    return guarded([&] {
        *given(copy, "copy") = nullptr;
        given(graph, "graph");
        *copy = new eddy_graph(graph->shared, graph->now());
    });
}

void eddy_graph_free(eddy_graph* graph) { delete graph; }

eddy_status eddy_graph_set(eddy_graph* graph, const char* name, const double* value, size_t size) {
    return guarded([&] {
        given(graph, "graph");
        graph->change_to(with_numbers(graph->now(), given(name, "name"), given(value, "value"), size));
    });
}

eddy_status eddy_graph_set_integer(eddy_graph* graph, const char* name, int64_t value) {
    return guarded([&] {
        given(graph, "graph");
        graph->change_to(graph->now().with(given(name, "name"), value));
    });
}

eddy_status eddy_graph_set_seed(eddy_graph* graph, uint64_t seed) {
    return guarded([&] {
        if (given(graph, "graph")->now().seed() != seed) graph->change_to(graph->now().with_seed(seed));
    });
}

eddy_status eddy_graph_check(const eddy_graph* graph) {
    return guarded([&] {
        if (!given(graph, "graph")->now()) refuse_problem(graph->now().problem());
    });
}

eddy_status eddy_graph_save(const eddy_graph* graph, char* text, size_t size, size_t* length) {
    return guarded([&] { save(given(graph, "graph")->now(), text, size, *given(length, "length")); });
}

eddy_status eddy_graph_describe(const eddy_graph* graph, eddy_graph_info* info) {
    return guarded([&] {
        given(graph, "graph");
        *given(info, "info") = {graph->now().seed(), graph->shared->outputs.size(), graph->shared->parameters};
    });
}

eddy_status eddy_graph_output(const eddy_graph* graph, size_t index, const char** name) {
    return guarded([&] {
        require_index(index, given(graph, "graph")->shared->outputs.size());
        *given(name, "name") = graph->shared->outputs[index].c_str();
    });
}

eddy_status eddy_graph_parameter(const eddy_graph* graph, size_t index, eddy_parameter* parameter) {
    return guarded([&] { *given(parameter, "parameter") = parameter_at(*given(graph, "graph"), index); });
}

eddy_status eddy_graph_field(const eddy_graph* graph, const char* names, int32_t dimensions, const eddy_field** field) {
    return guarded([&] {
        *given(field, "field") = nullptr;
        *field = given(graph, "graph")->field(given(names, "names"), dimensions, false);
    });
}

eddy_status eddy_graph_field_with_gradient(const eddy_graph* graph, const char* names, int32_t dimensions,
                                           const eddy_field** field) {
    return guarded([&] {
        *given(field, "field") = nullptr;
        *field = given(graph, "graph")->field(given(names, "names"), dimensions, true);
    });
}

eddy_status eddy_field_size(const eddy_field* field, size_t* size) {
    return guarded([&] { *given(size, "size") = static_cast<size_t>(given(field, "field")->now().numbers); });
}

eddy_status eddy_point_f(const eddy_field* field, const float* point, size_t point_size, float* out, size_t out_size) {
    return guarded([&] { evaluate_point(field, point, point_size, out, out_size); });
}

eddy_status eddy_point_d(const eddy_field* field, const double* point, size_t point_size, double* out,
                         size_t out_size) {
    return guarded([&] { evaluate_point(field, point, point_size, out, out_size); });
}

eddy_status eddy_points_f(const eddy_field* field, const float* points, size_t points_size, float* out,
                          size_t out_size) {
    return guarded([&] { evaluate_packed(field, points, points_size, out, out_size); });
}

eddy_status eddy_points_d(const eddy_field* field, const double* points, size_t points_size, double* out,
                          size_t out_size) {
    return guarded([&] { evaluate_packed(field, points, points_size, out, out_size); });
}

eddy_status eddy_strided_f(const eddy_field* field, size_t count, const float* points, size_t point_stride, float* out,
                           size_t out_stride) {
    return guarded([&] { evaluate_strided(field, count, points, point_stride, out, out_stride); });
}

eddy_status eddy_strided_d(const eddy_field* field, size_t count, const double* points, size_t point_stride,
                           double* out, size_t out_stride) {
    return guarded([&] { evaluate_strided(field, count, points, point_stride, out, out_stride); });
}

eddy_status eddy_grid_f(const eddy_field* field, const eddy_grid* grid, int32_t layout, float* out, size_t out_size) {
    return guarded([&] { evaluate_grid<float>(field, grid, layout, out, out_size); });
}

eddy_status eddy_grid_d(const eddy_field* field, const eddy_grid* grid, int32_t layout, double* out, size_t out_size) {
    return guarded([&] { evaluate_grid<double>(field, grid, layout, out, out_size); });
}

eddy_status eddy_grid_d_to_f(const eddy_field* field, const eddy_grid* grid, int32_t layout, float* out,
                             size_t out_size) {
    return guarded([&] { evaluate_grid<double>(field, grid, layout, out, out_size); });
}

eddy_status eddy_bounds_f(const eddy_field* field, const float* low, const float* high, size_t size,
                          eddy_interval* bounds) {
    return guarded([&] { find_bounds(field, low, high, size, bounds); });
}

eddy_status eddy_bounds_d(const eddy_field* field, const double* low, const double* high, size_t size,
                          eddy_interval* bounds) {
    return guarded([&] { find_bounds(field, low, high, size, bounds); });
}

eddy_status eddy_graph_dimensions(const eddy_graph* graph, const char* name, int32_t* dimensions) {
    return guarded([&] { find_dimensions(given(graph, "graph")->now(), name, dimensions); });
}

eddy_status eddy_field_describe(const eddy_field* field, eddy_field_info* info) {
    return guarded([&] { describe_field(field, info); });
}

eddy_status eddy_field_input(const eddy_field* field, size_t index, const char** name) {
    return guarded([&] { *given(name, "name") = input_at(field, index); });
}

eddy_status eddy_advect_f(const eddy_field* flow, const eddy_field* obstacle, double dt, int32_t method, size_t count,
                          float* positions, size_t stride) {
    return guarded([&] { advect_strided(flow, obstacle, dt, method, count, positions, stride); });
}

eddy_status eddy_advect_d(const eddy_field* flow, const eddy_field* obstacle, double dt, int32_t method, size_t count,
                          double* positions, size_t stride) {
    return guarded([&] { advect_strided(flow, obstacle, dt, method, count, positions, stride); });
}

// NOLINTEND(misc-definitions-in-headers)
