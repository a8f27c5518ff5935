// Asks a graph about its outputs. The answers come from the graph's private parts, which only this file reads.
#pragma once

#include "job.hpp"

namespace tools {

/// Why an output cannot be read at points of this many dimensions. If it can, the cause is empty.
eddy::graph_problem problem_in(const eddy::graph& graph, const std::string& name, int dimensions);

/// The output must have no problem.
baked_field field_of(const eddy::graph& graph, const std::string& name, int dimensions);

/// The field's graph with one more output, which is `node(field)`, and that output's name.
std::pair<eddy::graph, std::string> with_node_around(const baked_field& field, const std::string& node);

bool reads_parameter(const baked_field& field, const std::string& parameter);

/// The length after which a tile makes the field repeat along each axis, or 0.
std::array<double, 3> periods_of(const baked_field& field);

} // namespace tools
