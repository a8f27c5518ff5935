// The parser, the printers and the nodes of graphs, compiled once. Define EDDY_COMPILED_GRAPH for the whole program,
// and include this in one file. CMake's target eddy::graph does all this.
#pragma once

#include "../lanes/compiler.hpp"

#if !defined(EDDY_COMPILED_GRAPH)
#error "eddy: <eddy/graph/compiled.hpp> needs EDDY_COMPILED_GRAPH to be defined in every file that uses graphs"
#endif

#include "built_in.hpp"

// With EDDY_COMPILED_PART from 1 to 6, a file builds just that part. It includes no other part's headers, so an edit to
// one of those does not build it again, and a program that prints no graph does not link the printers.
// NOLINTBEGIN(misc-definitions-in-headers): only one file includes each part.

#if !defined(EDDY_COMPILED_PART) || EDDY_COMPILED_PART == 1
#include "loader.hpp"
namespace eddy::detail::graphs {
template const std::shared_ptr<const table>& built_in_nodes<table>();
}
#endif

#if !defined(EDDY_COMPILED_PART) || EDDY_COMPILED_PART == 2
#include "cpp.hpp"
#include "shader.hpp"
#endif

#if !defined(EDDY_COMPILED_PART) || EDDY_COMPILED_PART == 3
#include "nodes/cores.hpp"
#include "nodes/fractals.hpp"
void eddy::detail::graphs::add_noise_part(table& all) { add_cores(all), add_fractals(all); }
#endif

#if !defined(EDDY_COMPILED_PART) || EDDY_COMPILED_PART == 4
#include "nodes/domain.hpp"
void eddy::detail::graphs::add_domain_part(table& all) { add_domain(all); }
#endif

#if !defined(EDDY_COMPILED_PART) || EDDY_COMPILED_PART == 5
#include "nodes/arithmetic.hpp"
#include "nodes/shaping.hpp"
void eddy::detail::graphs::add_value_part(table& all) { add_arithmetic(all), add_shaping(all); }
#endif

#if !defined(EDDY_COMPILED_PART) || EDDY_COMPILED_PART == 6
#include "nodes/flows.hpp"
#include "nodes/obstacles.hpp"
void eddy::detail::graphs::add_flow_part(table& all) { add_flows(all), add_obstacles(all); }
#endif

// NOLINTEND(misc-definitions-in-headers)
