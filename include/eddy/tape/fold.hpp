// Finds the instructions whose result is known already. That changes no bit, except for the sign of a zero.
#pragma once

#include "lone_call.hpp"
#include "primitives.hpp"
#include "writer.hpp"

namespace eddy::detail::tape {

EDDY_API inline int constant_of(writer& w, value_type type, const cell& c) {
    const u64 bits = type == value_type::f64 ? __builtin_bit_cast(u64, c.wide) : __builtin_bit_cast(u32, c.narrow);
    return w.shared({source_op::constant, type, {}, bits});
}

/// Arithmetic on constants.
EDDY_ON_USE EDDY_RARE int computed(writer& w, const instruction& i) {
    array<cell, 4> cells{};
    primitive<scalar, true> on{{}, &cells[3], 1};
    for (int k = 0; k < 3; ++k) {
        cells[k] = cell_of(w[i.in[k]].type, w[i.in[k]].bits);
        on.in[k] = {&cells[k], 0};
    }
    on.run(i.op.as<math_op>(), w[i.in[typed_operand(i.op == math_op::select)]].type, i.bits);
    return constant_of(w, i.type, cells[3]);
}

/// A result of a call at a constant point, or -1. Only cores and functions, which have an `expand`, are run for this.
EDDY_RARE inline int computed_result(writer& w, const instruction& made, u64 number) {
    const routine_call& c = w.tape.calls[static_cast<int>(made.bits)];
    if (w.tape.routines[c.routine].code.expand == nullptr) return -1;
    array<cell, 4> point;
    array<cell, most_results> results;
    array<const void*, 4> in;
    array<void*, most_results> out;
    for (int a = 0; a < 4; ++a) {
        point[a] = cell_of(w[made.in[a]].type, w[made.in[a]].bits);
        in[a] = &point[a];
    }
    for (int k = 0; k < most_results; ++k) out[k] = &results[k];
    call_alone(w.tape.routines[c.routine], c, simd::scalar, made.type == value_type::f64, 1, in.at, out.at);
    return constant_of(w, made.type, results.at[number]);
}

/// An earlier value that equals the instruction's, or -1. Dual numbers bring many zeros and ones.
EDDY_RARE inline int same_as_earlier(const writer& w, const instruction& i) {
    const int a = i.in[0];
    const int b = i.in[1];
    const range& x = w.tape.ranges[a];
    const range& y = w.tape.ranges[b];
    switch (i.op.as<math_op>()) {
    case math_op::add:
    case math_op::subtract:
    case math_op::bit_xor:
        return w.equals(b, 0) ? a : -1;
    case math_op::multiply:
        if (w.equals(b, 0) && (w.for_shader || i.type == value_type::word || x.known)) return b;
        return w.equals(b, 1) ? a : -1;
    case math_op::least:
    case math_op::most: {
        // A coordinate may lie outside the range that it is given, so what is about that large decides nothing.
        if (!x.known || !y.known || any(most(magnitude(x), magnitude(y)) > 0x1p40)) return -1;
        const bool lesser = i.op == math_op::least;
        return x.high <= y.low ? (lesser ? a : b) : y.high <= x.low ? (lesser ? b : a) : -1;
    }
    case math_op::less: {
        // A comparison of fields gives 1 or 0, and `select` compares that with 0.
        const bool is_truth = w[b].op == math_op::select && w.equals(w[b].in[1], 1) && w.equals(w[b].in[2], 0);
        return is_truth && w.equals(a, 0) ? w[b].in[0] : -1;
    }
    case math_op::select:
        return b == i.in[2] || w.equals(a, 1) ? b : w.equals(a, 0) ? i.in[2] : -1;
    case math_op::both:
    case math_op::either: {
        const int deciding = i.op == math_op::both ? 0 : 1;
        return w.equals(a, deciding) || w.equals(b, 1 - deciding) ? a : w.is_constant(a) || w.is_constant(b) ? b : -1;
    }
    default:
        return -1;
    }
}

/// The value that an instruction is known to give, or -1.
EDDY_ON_USE EDDY_API int folded(writer& w, const instruction& i) {
    const auto of_constants = [&](const array<int, 4>& in) {
        return w.is_constant(in[0]) && w.is_constant(in[1]) && w.is_constant(in[2]) && w.is_constant(in[3]);
    };
    if (i.op.is<math_op>()) return of_constants(i.in) ? computed(w, i) : same_as_earlier(w, i);
    // A shader's routines have no float kernels.
    if (i.op != source_op::result || w.for_shader || !of_constants(w[i.in[0]].in)) return -1;
    return computed_result(w, w[i.in[0]], i.bits);
}

/// The `writer::rule` that adds nothing to a tape if the result is known, or if its like is there.
EDDY_ON_USE EDDY_RARE int folded_or_shared(writer& w, const instruction& i) {
    const int known = folded(w, i);
    return known >= 0 ? known : w.shared(i);
}

} // namespace eddy::detail::tape
