// Live numbers: constants that follow a graph's parameters, so that a new value needs no new recording.
//
// With `param lift = 3`, the field `perlin() + lift * 2` holds the literal 6 with a tag. A graph's output is recorded
// with such literals kept apart from other constants, so nothing is folded with them. The program is kept under the
// output's `shape`. When `lift` changes the shape stays the same, so that program is copied and 6 is overwritten.
// A part's whole state can have a tag too, as that of a `boundary` has, and is then replaced.
#pragma once

#include "compile.hpp"
#include "program_cache.hpp"

namespace eddy::detail::tape {

/// `shared`, with the live numbers that this version of the output has.
EDDY_APART inline std::shared_ptr<const program> with_live_numbers(std::shared_ptr<const program> shared,
                                                                   const node& output) {
    const auto has_tag = [](const bound_routine& r) { return r.tag != 0; };
    if (shared->source.lives.empty() && std::none_of(shared->routines.begin(), shared->routines.end(), has_tag))
        return shared;
    const auto p = std::make_shared<program>(*shared);
    const auto value_of = [&](u64 number) {
        const live_use& use = p->source.lives[static_cast<std::size_t>(number)];
        const literal value = output.live.number(output.live.owner, use.tag);
        return use.divisor == 1 ? value : literal(repeatable(value.wide) / use.divisor);
    };
    const auto fill_in = [&](literal& x) {
        if (x.tag != 0) x = value_of(x.tag - 1);
    };

    for (bound_routine& r : p->routines) {
        if (has_tag(r)) r.state = output.live.state(output.live.owner, r.tag, r.state.get());
    }
    for (const live_constant& c : p->live_constants) {
        const literal x = value_of(static_cast<u64>(c.use));
        p->set_constant(c.index, c.type,
                        c.type == value_type::f64 ? __builtin_bit_cast(u64, x.wide)
                                                  : __builtin_bit_cast(u32, x.narrow));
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
        if (c.lanes >= 0) at(p->lanes, c.lanes) = side_by_side(&at(p->uses, c.first_use), c.use_count);
    }
    for (int id = 0; id < count_of(p->source.code); ++id) {
        const instruction& i = at(p->source.code, id);
        if (i.op != opcode::live) continue;
        const double x = i.type == value_type::f64 ? value_of(i.bits).wide : value_of(i.bits).narrow;
        at(p->source.ranges, id) = ranges::between(x, x, true);
    }
    return p;
}

} // namespace eddy::detail::tape
