// Describes the library's nodes and a parsed graph as JSON. page/library.ts has the same shapes as types.
#pragma once

#include <eddy/load.hpp>

#include <string>

namespace playground {

std::string describe_nodes();

/// It is null if there is no problem.
std::string describe(const eddy::graph_problem& problem);

/// Its expressions and statements. That is null if the text can't be taken apart, but not if only a value is refused.
std::string describe(const eddy::graph& graph);

} // namespace playground
