// The definitions of all that entry.hpp declares.
#pragma once

#include "compile.hpp"
#include "run_box.hpp"
#include "run_grid.hpp"
#include "run_points.hpp"

namespace eddy::detail::tape {

EDDY_DEFINITION std::shared_ptr<const program> compile(const node& field, const request& asked, layout runs_on,
                                                       simd set) {
    if (asked.q != nullptr && asked.q->measuring && !has_complaint())
        recorder::measure_inside(field, *asked.q, asked.slopes);
    return compile_with(folded_or_shared, all_passes(), field, asked, runs_on, set);
}

EDDY_DEFINITION void try_recording(const node& field) {
    recording tape{};
    record_request(field, {nullptr, false}, false, 0, folded_or_shared, tape);
}

} // namespace eddy::detail::tape
