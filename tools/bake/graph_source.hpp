// Finds the field to bake, in a graph's file or in the graph that the shorthand options stand for.
#pragma once

#include "arguments.hpp"
#include "job.hpp"

namespace tools {

/// Whether a shorthand option has a meaning for a graph's file too.
bool applies_to_files(const std::string& name);

/// The graph, with its seed and its parameters set. The job must have its format, and know if it is a volume.
eddy::graph read_graph(const arguments& given, job& j);

/// Sets `j.field`. For a curl that is the flow, and for normals the height.
void read_field(const arguments& given, job& j);

} // namespace tools
