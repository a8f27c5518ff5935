// Gives each core's call more to do: the scale and the shift of its point, and the calls that can share its work.
#pragma once

#include "draft.hpp"

namespace eddy::detail::tape {

/// Lets a core that is read at `x * scale + shift` take x.
EDDY_RARE inline void fold_scales(draft& d) {
    for (vertex& n : d.vertices) {
        if (n.op != source_op::call || !d.routine_of(n).is_core) continue;
        core_use& use = d.groups[n.detail].uses[0];
        for (int a = 0; a < d.routine_of(n).inputs; ++a) {
            const auto peel = [&](math_op op, literal& constant) {
                const vertex& x = d[n.in[a]];
                if (x.op != op || !d.is_number(x.in[1])) return;
                constant = d.number(x.in[1]);
                n.in[a] = x.in[0];
            };
            peel(math_op::add, use.shift[a]);
            peel(math_op::multiply, use.scale[a]);
        }
    }
}

/// In a block, uses of a core that differ only in their channel share a walk. At a single point, uses that differ in
/// their octave too go side by side in lanes.
EDDY_RARE inline bool can_join(const draft& d, const vertex& a, const vertex& b) {
    const call_group& x = d.groups[a.detail];
    const call_group& y = d.groups[b.detail];
    const bool at_point = d.runs_on == layout::point;
    const auto alike = [](const literal& p, const literal& q) { return p.wide == q.wide && p.tag == q.tag; };
    bool same = x.routine == y.routine && x.slopes == y.slopes && (at_point || x.uses[0].keys.matches(y.uses[0].keys));
    for (int k = 0; same && k < d.routine_of(a).inputs; ++k) {
        same = a.in[k] == b.in[k] && (at_point || (alike(x.uses[0].scale[k], y.uses[0].scale[k]) &&
                                                   alike(x.uses[0].shift[k], y.uses[0].shift[k])));
    }
    return same;
}

/// A call that can join an earlier one becomes a copy of it, and its results come after that one's own.
EDDY_RARE inline void merge_calls(draft& d) {
    const bool at_point = d.runs_on == layout::point;
    hash_index leaders;
    for (int id = 0; id < d.vertices.size(); ++id) {
        vertex& n = d[id];
        if (n.op == source_op::result && d.is(math_op::copy, n.in[0])) {
            n.bits += d[n.in[0]].bits;
            n.in[0] = d[n.in[0]].in[0];
        }
        if (n.op != source_op::call || !d.routine_of(n).light) continue;
        const call_group& own = d.groups[n.detail];
        const core_use& use = own.uses[0];
        if (at_point && use.keys.wraps != 0) continue;
        // The fourth key tells seeds apart, and the first their octaves.
        u64 hash = hashed(at_point ? use.keys.key[3] : use.keys.hash(), own.routine);
        for (int a = 0; a < d.routine_of(n).inputs; ++a)
            hash = hashed(hash, n.in[a], at_point ? 0 : hashed(0, use.scale[a].wide, use.shift[a].wide));
        const int leader = leaders.find_or_add(hash, id, [&](int other) { return can_join(d, d[other], n); });
        if (leader == id) continue;
        call_group& group = d.groups[d[leader].detail];
        if (group.uses.size() == (at_point ? 8 : 4)) {
            leaders.replace(hash, leader, id);
            continue;
        }
        n.op = math_op::copy;
        n.bits = static_cast<u64>(group.weighted.size());
        n.in[0] = leader;
        group.uses.add(use);
        group.weighted.append(own.weighted.begin(), own.weighted.size());
        d[leader].in.resize(d[leader].in.size() + own.weighted.size());
    }
}

} // namespace eddy::detail::tape
