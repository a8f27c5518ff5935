// Makes the table of eddy's own nodes.
#pragma once

#include "entry.hpp"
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
// Each of these is a part of compiled.hpp.
void add_noise_part(table& all);
void add_domain_part(table& all);
void add_value_part(table& all);
void add_flow_part(table& all);
#endif

template <std::same_as<table> Table>
EDDY_GRAPH_DEFINITION const std::shared_ptr<const table>& built_in_nodes() {
    static const std::shared_ptr<const table> kept = [] {
        Table all;
#if defined(EDDY_COMPILED_GRAPH)
        for (const auto add : {add_noise_part, add_domain_part, add_value_part, add_flow_part}) add(all);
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
