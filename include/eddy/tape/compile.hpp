// From a node to a program: it is recorded, the passes rewrite its draft, and that is put in order.
#pragma once

#include "fuse.hpp"
#include "hoist.hpp"
#include "merge.hpp"
#include "recorder.hpp"
#include "schedule.hpp"
#include "skip.hpp"

namespace eddy::detail::tape {

/// A pass changes how a draft computes its results, but none of their bits.
using pass = void (*)(draft&);

/// A program is right without any of them, except for the last.
EDDY_API inline series<pass> all_passes() {
    return {fold_scales,        merge_calls, find_mixes,      accumulate, find_shortcuts,
            find_multiply_adds, find_sweeps, find_depth_axis, add_spreads};
}

/// The tape's results are the node's, and then its first `checked` inputs. With tangents, the node is recorded once
/// for each, on pairs. Sharing then leaves one copy of the values.
EDDY_ON_USE EDDY_RARE void record_request(const node& field, const request& asked, bool live, int checked,
                                          writer::rule rule, recording& to) {
    recorder r({.narrow = !asked.wide, .live = live}, rule);
    const int each = 1 + asked.tangents;
    const int numbers = field.components() * (asked.slopes ? field.dimensions + 1 : 1);
    series<handle> results(numbers * each);
    for (int m = asked.tangents > 0 ? 1 : 0; m < each; ++m) {
        array<handle, 4> point{};
        for (int a = 0; a < field.dimensions; ++a) {
            point[a] = record_input(a * each, input_role::point);
            if (m > 0) point[a] = record_pair(point[a], record_input(a * each + m, input_role::point));
        }
        array<handle, most_results> found{};
        field.record(asked.q != nullptr ? *asked.q : context{}, asked.slopes, point.at, found.at);
        for (int k = 0; k < numbers; ++k) {
            array<handle, 2> halves;
            split_pair(found[k], halves);
            results[k * each] = halves[0];
            if (m > 0) results[k * each + m] = halves[1];
        }
    }
    for (int a = 0; a < checked; ++a) results.add(record_input(a, input_role::point));
    r.finish(results, to);
}

EDDY_ON_USE EDDY_RARE std::shared_ptr<program> compile_with(writer::rule rule, const series<pass>& passes,
                                                            const node& field, const request& asked, layout runs_on,
                                                            simd set) {
    auto p = std::make_shared<program>();
    p->set = set;
    p->wide = asked.wide;
    p->inputs = field.dimensions * (1 + asked.tangents);
    const int checked = asked.q == nullptr && runs_on != layout::point && runs_on != layout::box ? p->inputs : 0;
    recording tape{};
    record_request(field, asked, field.live.owner != nullptr, checked, rule, tape);
    if (runs_on == layout::box) {
        for (int id = 0; id < tape.code.size(); ++id) {
            const instruction& i = tape.code[id];
            if (i.op == source_op::live) p->live_constants.add({id, static_cast<int>(i.bits), i.type});
        }
        p->source = std::move(tape);
        return p;
    }
    draft d(tape, runs_on, set, p->inputs);
    for (int k = d.roots.size() - checked; k < d.roots.size(); ++k) d.roots[k] = d.measure_of(d.roots[k]);
    for (const pass rewrite : passes) rewrite(d);
    scheduler{d, *p};
    p->routines = std::move(tape.routines);
    p->source.lives = std::move(tape.lives);
    return p;
}

} // namespace eddy::detail::tape
