// From a stored field to a program.
#pragma once

#include "fuse.hpp"
#include "interpreter.hpp"
#include "node.hpp"
#include "schedule.hpp"
#include "skip.hpp"

namespace eddy::detail::tape {

/// With tangents, the field is recorded once for each, on `pair`s. Sharing then leaves one copy of the values.
EDDY_RARE inline void record_request(const node& field, const request& asked, std::vector<handle>& results) {
    const int each = 1 + asked.tangents;
    const int numbers = field.components() * (asked.slopes ? field.dimensions + 1 : 1);
    results.resize(static_cast<std::size_t>(numbers) * static_cast<std::size_t>(each));
    for (int m = asked.tangents > 0 ? 1 : 0; m < each; ++m) {
        array<handle, 4> point{};
        for (int a = 0; a < field.dimensions; ++a) {
            point[a] = record_input(a * each, input_role::point);
            if (m > 0) point[a] = record_pair(point[a], record_input(a * each + m, input_role::point));
        }
        array<handle, most_results> found{};
        field.record(asked.q != nullptr ? *asked.q : context{}, asked.slopes, point.at, found.at);
        for (int k = 0; k < numbers; ++k) {
            array<handle, 2> parts;
            split_pair(found[k], parts);
            at(results, k * each) = parts[0];
            if (m > 0) at(results, k * each + m) = parts[1];
        }
    }
}

EDDY_RARE inline std::shared_ptr<const program> compile(const node& field, const request& asked, layout shape,
                                                        simd set) {
    recording tape{};
    const int inputs = field.dimensions * (1 + asked.tangents);
    const bool checks = asked.q == nullptr && shape != layout::point && shape != layout::box;
    record(
        {.narrow = !asked.wide, .live = field.live.owner != nullptr},
        [&](std::vector<handle>& results) {
            record_request(field, asked, results);
            for (int a = 0; a < inputs && checks; ++a) results.push_back(record_input(a, input_role::point));
        },
        tape);

    const auto p = std::make_shared<program>();
    if (shape == layout::box) {
        p->source = std::move(tape);
        return p;
    }

    draft g(tape, shape);
    if (is_on(optimisation::fusing)) {
        find_mixes(g);
        if (shape != layout::point) accumulator{g};
    }
    shortcut_finder finder(g);
    for (int a = 0; a < inputs && checks; ++a) {
        int& input = at(g.roots, count_of(g.roots) - inputs + a);
        input = finder.measure_of(input);
    }
    if (is_on(optimisation::fusing)) find_multiply_adds(g);
    if (shape != layout::point) hoister{g, shape == layout::points ? 1 : (1 << inputs) - 1, set};

    p->run = shape == layout::point ? &run_at_point<void> : &run_in_blocks<void>;
    p->set = set;
    p->wide = asked.wide;
    p->inputs = inputs;
    p->element_size = asked.wide ? 8 : 4;
    scheduler{g, *p};
    p->routines = std::move(tape.routines);
    p->source.lives = std::move(tape.lives);
    return p;
}

EDDY_DEFINITION void try_recording(const node& field) {
    recording tape{};
    record(
        {.narrow = true}, [&](std::vector<handle>& results) { record_request(field, {nullptr, false}, results); },
        tape);
}

} // namespace eddy::detail::tape
