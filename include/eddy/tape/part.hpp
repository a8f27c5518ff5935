// Parts: small fields that a tape calls as one instruction, because their operations would take many steps, or read
// memory, or depend on the values. A curve is one. A part has:
//
//   name, width                 A name for messages, and how many components it gives, or 0 for a number.
//   precompiled                 Whether the compiled library has its kernels.
//   use                         Its `usage`. Without one it is rare, and has the fewest kernels.
//   serial(query)                  A number that only parts which give the same values share.
//   values(), steepest()        Its range, and a bound on its slopes.
//   limits_in(box, wide, query) What it does over a box.
//   kind, sample(p, query)      As a field has.
//   try_sweep(slab, query, sink) If `kind.swept`: its `sweep`, which returns false where it would go point by point.
//
// With `changes = true` it has, in place of the last three rows, `changed(result, p, query)`, which takes another
// field's result at p. It may have a `tag`, if its state follows a graph's parameters. See live.hpp.
#pragma once

#include "../core/field.hpp"

namespace eddy::detail::tape {

/// A part, with the query that it was recorded for.
template <class Part>
struct asked_part {
    Part part;
    context q;
};

template <class Part>
concept changes_a_result = Part::changes;

template <class Part, class Real, int N, bool Slopes, class Out = output_t<Real, N, query<Slopes>>>
using part_result = std::conditional_t<Part::width == 0, Out, vec<Out, (Part::width > 0 ? Part::width : 1)>>;

/// Whether a field that computes in `Real` is being recorded for the evaluator, and so may call parts.
template <class Real>
concept may_call_parts = tracing<isa_t<Real>> && isa_t<Real>::runs && !is_dual<Real>;

} // namespace eddy::detail::tape
