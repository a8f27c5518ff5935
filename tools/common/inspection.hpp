// Asks a graph about its outputs. The answers come from the graph's private parts.
#pragma once

#include <eddy/graph/graph.hpp>

#include <array>
#include <string>
#include <utility>
#include <vector>

namespace tools {

/// An output of a graph, at points of 2 or 3 dimensions.
struct baked_field {
    eddy::graph graph;
    std::string name;
    int dimensions = 2;
    int components = 1;
    eddy::interval bounds{};
    double largest_cell = 0; ///< The side of its coarsest noise's cells, or 0 if it has no noise.
};

inline double largest_cell_in(const eddy::detail::summary& about) {
    return about.coarsest.above(0) ? 1 / about.coarsest.value.lanes : 0;
}

/// Why an output cannot be read at points of this many dimensions. If it can, the cause is empty.
eddy::graph_problem problem_in(const eddy::graph& graph, const std::string& name, int dimensions);

/// Whether an output is only a number or a vector.
bool is_constant(const eddy::graph& graph, const std::string& name);

/// The output must have no problem.
baked_field field_of(const eddy::graph& graph, const std::string& name, int dimensions);

/// The field's graph with one more output, which is `node(field)`, and that output's name.
std::pair<eddy::graph, std::string> with_node_around(const baked_field& field, const std::string& node);

bool reads_parameter(const baked_field& field, const std::string& parameter);

bool has_tile(const baked_field& field);

/// The length after which a tile makes the field repeat along each axis, or 0.
std::array<double, 3> periods_of(const baked_field& field);

/// What follows the message about a misspelt name, in the words of a graph's own messages.
std::string did_you_mean(const std::string& typed, const std::vector<std::string>& names);

} // namespace tools
