// Live numbers: constants that follow a graph's parameters, so that a new value needs no new recording.
//
// With `param lift = 3`, the field `perlin() + lift * 2` holds the literal 6 with a tag. A graph's output is recorded
// with such literals kept apart from other constants, so nothing is folded with them. The program is kept under the
// output's `structure`. When `lift` changes, that stays the same, so that program is copied and 6 is overwritten.
// A part's whole state can have a tag too, as that of a `boundary` has, and is then replaced.
#pragma once

#include "node.hpp"
#include "program.hpp"
#include "program_cache.hpp"

namespace eddy::detail::tape {

/// `shared`, with the live numbers that this version of the output has.
EDDY_ON_USE EDDY_APART std::shared_ptr<const program> with_live_numbers(std::shared_ptr<const program> shared,
                                                                        const node& output) {
    bool follows = !shared->source.lives.empty();
    for (const bound_routine& r : shared->routines) follows = follows || r.tag != 0;
    if (!follows) return shared;
    const auto p = std::make_shared<program>(*shared);
    const auto value_of = [&](u64 number) {
        const live_use& use = p->source.lives[static_cast<int>(number)];
        const literal value = output.live.number(output.live.owner, use.tag);
        return use.divisor == 1 ? value : literal(repeatable(value.wide) / use.divisor);
    };
    const auto fill_in = [&](literal& x) {
        if (x.tag != 0) x = value_of(x.tag - 1);
    };

    for (bound_routine& r : p->routines) {
        if (r.tag != 0) r.state = output.live.state(output.live.owner, r.tag, r.state.get());
    }
    for (const live_constant& c : p->live_constants) {
        const literal x = value_of(static_cast<u64>(c.use));
        const bool wide = c.type == value_type::f64;
        const double held = wide ? x.wide : x.narrow;
        if (!p->source.code.empty()) p->source.ranges[c.index] = ranges::between(held, held, true);
        else
            p->set_constant(c.index, c.type,
                            wide ? __builtin_bit_cast(u64, x.wide) : __builtin_bit_cast(u32, x.narrow));
    }
    for (core_use& use : p->uses) {
        for (int a = 0; a < 4; ++a) {
            fill_in(use.scale[a]);
            fill_in(use.shift[a]);
        }
    }
    for (weights& w : p->weighted) {
        fill_in(w.first);
        fill_in(w.second);
    }
    for (call_step& c : p->calls) {
        fill_in(c.creased.base);
        if (c.lanes >= 0) p->lanes[c.lanes] = side_by_side(&p->uses[c.first_use], c.use_count);
    }
    return p;
}

} // namespace eddy::detail::tape
