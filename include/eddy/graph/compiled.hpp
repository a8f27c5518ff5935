// The nodes of graphs, compiled once. Define EDDY_COMPILED_GRAPH for the whole program, and include this in one file.
// CMake's target eddy::graph does all this.
#pragma once

#include "../lanes/compiler.hpp"

#if !defined(EDDY_COMPILED_GRAPH)
#error "eddy: <eddy/graph/compiled.hpp> needs EDDY_COMPILED_GRAPH to be defined in every file that uses graphs"
#endif

#include "built_in.hpp"
#include "nodes/arithmetic.hpp"
#include "nodes/cores.hpp"
#include "nodes/domain.hpp"
#include "nodes/flows.hpp"
#include "nodes/fractals.hpp"
#include "nodes/obstacles.hpp"
#include "nodes/shaping.hpp"

namespace eddy::detail::graphs {

template <int Part>
void add_compiled(table& all) {
    if constexpr (Part == 1) add_cores(all);
    if constexpr (Part == 2) add_fractals(all);
    if constexpr (Part == 3) add_domain(all);
    if constexpr (Part == 4) add_arithmetic(all), add_shaping(all);
    if constexpr (Part == 5) add_flows(all);
    if constexpr (Part == 6) add_obstacles(all);
}

// With EDDY_COMPILED_PART from 1 to 6, a file builds just that part.
#if defined(EDDY_COMPILED_PART)
template void add_compiled<EDDY_COMPILED_PART>(table&);
#else
template void add_compiled<1>(table&);
template void add_compiled<2>(table&);
template void add_compiled<3>(table&);
template void add_compiled<4>(table&);
template void add_compiled<5>(table&);
template void add_compiled<6>(table&);
#endif

} // namespace eddy::detail::graphs
