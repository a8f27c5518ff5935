// The table of eddy's own nodes. With EDDY_COMPILED_GRAPH it is compiled once, in <eddy/graph/compiled.hpp>.
#pragma once

#include "table.hpp"

#if !defined(EDDY_COMPILED_GRAPH)
#include "nodes/arithmetic.hpp"
#include "nodes/cores.hpp"
#include "nodes/domain.hpp"
#include "nodes/flows.hpp"
#include "nodes/fractals.hpp"
#include "nodes/obstacles.hpp"
#include "nodes/shaping.hpp"
#endif

namespace eddy::detail::graphs {

#if defined(EDDY_COMPILED_GRAPH)
/// Adds the nodes of one part of the compiled library.
template <int Part>
void add_compiled(table& all);
#endif

/// It is a template so that only a file which parses a graph compiles the nodes.
template <class Table = table>
EDDY_APART const std::shared_ptr<const table>& built_in_nodes() {
    static const std::shared_ptr<const table> kept = [] {
        Table all;
#if defined(EDDY_COMPILED_GRAPH)
        [&]<int... Part>(std::integer_sequence<int, Part...>) {
            (add_compiled<Part + 1>(all), ...);
        }(std::make_integer_sequence<int, 6>{});
#else
        add_cores(all);
        add_fractals(all);
        add_domain(all);
        add_arithmetic(all);
        add_shaping(all);
        add_flows(all);
        add_obstacles(all);
#endif
        return std::make_shared<const table>(std::move(all));
    }();
    return kept;
}

} // namespace eddy::detail::graphs
