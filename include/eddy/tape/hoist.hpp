// Fits a draft to a grid. A value is computed only along the axes that it depends on, and is spread along the others
// where a step needs that. A lattice core whose every coordinate follows one axis takes the grid path.
#pragma once

#include "draft.hpp"

namespace eddy::detail::tape {

/// A sweep's first coordinate must follow x, and the others later and later axes, or be the same everywhere.
EDDY_RARE inline void find_sweeps(draft& d) {
    if (d.runs_on != layout::grid) return;
    for (const vertex& n : d.vertices) {
        if (n.op != source_op::call || n.axes <= 1 || d[n.in[0]].axes != 1) continue;
        call_group& group = d.groups[n.detail];
        const auto& by = d.tape.routines[group.routine];
        group.swept =
            by.code.sweep != nullptr && (by.code.sweeps == nullptr || by.code.sweeps(by.state.get(), group.slopes));
        for (int a = 1, last = 1; a < by.code.inputs; ++a) {
            const int axes = d[n.in[a]].axes;
            if (axes == 0) continue;
            if (axes <= last || (axes & (axes - 1)) != 0) group.swept = false;
            last = axes;
        }
    }
}

/// Finds the axis that the most calls don't depend on. A grid is cut along it first, and those are not made again.
EDDY_RARE inline void find_depth_axis(draft& d) {
    if (!d.on_grid()) return;
    for (int a = 0, most = 0; a < d.inputs; ++a) {
        int spared = 0;
        for (const vertex& n : d.vertices)
            spared += n.op == source_op::call && n.axes != 0 && (n.axes >> a & 1) == 0 ? 1 : 0;
        if (spared <= most) continue;
        d.depth_axis = a;
        most = spared;
    }
}

/// Afterwards an operand varies along all the axes of its reader or along none, unless it is a sweep's coordinate.
EDDY_RARE inline void add_spreads(draft& d) {
    if (d.runs_on == layout::point) return;
    hash_index spreads;
    const auto spread = [&](int id, int axes) {
        if (d[id].axes == axes) return id;
        const int found = spreads.find_or_add(hashed(0, id, axes), d.vertices.size(),
                                              [&](int other) { return d[other].in[0] == id && d[other].axes == axes; });
        if (found < d.vertices.size()) return found;
        return d.add_reader(d[id].axes == 0 ? program_op(math_op::copy) : block_op::spread, d[id].type, id, axes);
    };
    for (const int id : d.in_order()) {
        const bool swept = d.is(source_op::call, id) && d.groups[d[id].detail].swept;
        for (int k = swept ? d.routine_of(d[id]).inputs : 0; k < d[id].in.size(); ++k) {
            const int wider = d[d[id].in[k]].axes == 0 ? d[id].in[k] : spread(d[id].in[k], d[id].axes);
            d[id].in[k] = wider;
        }
    }
    for (int& root : d.roots) {
        if (!d.is(block_op::measure, root)) root = spread(root, d.all_axes());
        // An input may be the user's own buffer, which the results may overwrite.
        if (d.is(source_op::input, root)) root = d.add_reader(math_op::copy, d[root].type, root, d.all_axes());
    }
}

} // namespace eddy::detail::tape
