// A call of a routine on a few points, outside any program.
#pragma once

#include "../core/slab_layout.hpp"
#include "instruction.hpp"

namespace eddy::detail::tape {

/// Runs `made` on `size` points. `in` has an array for each input and `out` one for each result, of whole packs.
EDDY_APART inline void call_alone(const bound_routine& by, const routine_call& made, simd set, bool wide, int size,
                                  const void* const* in, void* const* out) {
    static constexpr array<double, widest_pack> zeros{};
    const literal one(1.0F, 1.0);
    const literal zero(0.0F, 0.0);
    const core_use use{made.keys, made.finish, {one, one, one, one}, {zero, zero, zero, zero}};
    const crease none{false, zero, one};
    array<weights, most_results> weighted;
    kernel_call run;
    run.set = set;
    run.wide = wide;
    run.slopes = made.slopes;
    run.state = by.state.get();
    run.uses = &use;
    run.use_count = 1;
    run.weighted = weighted.at;
    run.creased = &none;
    run.size = size;
    run.count = padded(size, wide ? lanes_of<double>(set) : lanes_of<float>(set));
    run.memory = nullptr;
    for (int a = 0; a < by.code.inputs; ++a) run.in[a] = {in[a], -1};
    for (int k = 0; k < by.code.results(made.slopes); ++k) {
        weighted[k] = {one, one};
        run.onto[k] = {&zeros, 0};
        run.out[k] = out[k];
    }
    by.code.run(run);
}

} // namespace eddy::detail::tape
