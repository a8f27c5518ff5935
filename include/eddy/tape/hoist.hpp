// Fits a draft to a grid. A value is computed only along the axes that it depends on, and is spread along the others
// where a step needs that. A lattice core whose every coordinate follows one axis takes the grid path.
#pragma once

#include "draft.hpp"

#include <bit>

namespace eddy::detail::tape {

class hoister {
public:
    /// `all` has a bit for each axis.
    EDDY_RARE hoister(draft& g, int all, simd set) : g_(g) {
        for (const int id : g.in_order()) {
            if (g_.is(opcode::result, id) || g_.is(opcode::measure, id)) {
                g_[id].axes = g_[g_[id].in[0]].axes;
                continue;
            }
            const int sweeping = g_.is(opcode::call, id) && can_sweep(g_[id], set) ? g_.routine_of(g_[id]).inputs : 0;
            if (sweeping > 0) at(g_.groups, g_[id].detail).swept = true;
            if (!is_on(optimisation::hoisting) && !g_[id].in.empty() && sweeping == 0) g_[id].axes = all;
            for (int k = sweeping; k < count_of(g_[id].in); ++k) {
                const int operand = at(g_[id].in, k);
                if (g_[operand].axes == 0) continue;
                const int wider = spread(operand, g_[id].axes);
                at(g_[id].in, k) = wider;
            }
        }
        for (int& root : g_.roots) {
            if (!g_.is(opcode::measure, root)) root = spread(root, all);
            // An input may be the user's own buffer, which the results may overwrite.
            if (g_.is(opcode::input, root)) root = g_.add({opcode::copy, g_[root].type, 0, {root}, any_value, all});
        }
    }

private:
    /// Its first coordinate must follow x, and the others later and later axes, or be the same everywhere.
    EDDY_API bool can_sweep(const vertex& call, simd set) const {
        const routine& code = g_.routine_of(call);
        if (g_.shape != layout::grid || code.sweep == nullptr || !is_on(optimisation::sweeping) || call.axes <= 1)
            return false;
        const call_group& group = at(g_.groups, call.detail);
        if (!code.sweeps(at(g_.tape.routines, group.routine).state.get(), set, call.type == value_type::f64,
                         group.slopes) ||
            g_[call.in[0]].axes != 1)
            return false;
        int last = 1;
        for (int a = 1; a < code.inputs; ++a) {
            const int axes = g_[at(call.in, a)].axes;
            if (axes != 0 && (axes <= last || !std::has_single_bit(static_cast<unsigned>(axes)))) return false;
            last = axes != 0 ? axes : last;
        }
        return true;
    }

    EDDY_RARE int spread(int id, int axes) {
        if (g_[id].axes == axes) return id;
        const int found = spreads_.find_or_add(hashed(0, id, axes), count_of(g_.vertices), [&](int other) {
            return g_[other].in[0] == id && g_[other].axes == axes;
        });
        if (found < count_of(g_.vertices)) return found;
        return g_.add({g_[id].axes == 0 ? opcode::copy : opcode::spread, g_[id].type, 0, {id}, g_[id].values, axes});
    }

    draft& g_;
    hash_index spreads_{};
};

/// The axis that the most cores don't depend on, or -1 if all depend on all. A grid is cut along it first, and those
/// cores are not computed again.
EDDY_RARE inline int depth_axis_of(const draft& g, const std::vector<int>& order, int dimensions) {
    int best = -1;
    int most = 0;
    for (int a = 0; a < dimensions; ++a) {
        int spared = 0;
        for (const int id : order)
            spared += g.is(opcode::call, id) && g[id].axes != 0 && (g[id].axes >> a & 1) == 0 ? 1 : 0;
        if (spared > most) best = a;
        most = spared > most ? spared : most;
    }
    return best;
}

} // namespace eddy::detail::tape
