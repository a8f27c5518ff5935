// Interval arithmetic on instructions. Rounding keeps order, so ends that are computed as the values are hold them.
#pragma once

#include "../core/estimate.hpp"
#include "instruction.hpp"

#include <initializer_list>

namespace eddy::detail::tape {

inline constexpr range any_value{0, 0, false};
inline constexpr range either_truth{0, 1, true};

/// Coordinates are taken to lie within this. Further out nothing is resolved, and a product may overflow.
inline constexpr range any_coordinate{-0x1p80, 0x1p80, true};

EDDY_API inline bool is_only(const range& r, double value) { return r.known && r.low == value && r.high == value; }

/// The range that holds `ends`, rounded to `type`.
EDDY_RARE inline range spanning(value_type type, std::initializer_list<repeatable> ends) {
    repeatable low = *ends.begin();
    repeatable high = low;
    for (const repeatable& end : ends) {
        low = least(low, end);
        high = most(high, end);
    }
    if (!finite_in_float(low.lanes) || !finite_in_float(high.lanes)) return any_value;
    if (type == value_type::f64) return {low.lanes, high.lanes, true};
    return {convert<float>(low).lanes, convert<float>(high).lanes, true};
}

EDDY_API inline range truth_of(bool always, bool never) { return {always ? 1.0 : 0.0, never ? 0.0 : 1.0, true}; }

/// The range of `op` of operands in these ranges. Operands that it does not have must be known.
EDDY_RARE inline range range_of(opcode op, value_type type, const range& x, const range& y, const range& z) {
    if (op == opcode::select && (is_only(x, 0) || is_only(x, 1))) return x.low == 1 ? y : z;
    if (type == value_type::word || !x.known || !y.known || !z.known)
        return type == value_type::truth ? either_truth : any_value;
    const repeatable a = x.low;
    const repeatable b = x.high;
    const repeatable c = y.low;
    const repeatable d = y.high;
    switch (op) {
    case opcode::add:
        return spanning(type, {a + c, b + d});
    case opcode::subtract:
        return spanning(type, {a - d, b - c});
    case opcode::multiply:
        return spanning(type, {a * c, a * d, b * c, b * d});
    case opcode::divide:
        return y.low < 0x1p-126 && y.high > -0x1p-126 ? any_value : spanning(type, {a / c, a / d, b / c, b / d});
    case opcode::least:
    case opcode::both:
        return spanning(type, {least(a, c), least(b, d)});
    case opcode::most:
    case opcode::either:
        return spanning(type, {most(a, c), most(b, d)});
    case opcode::invert:
        return spanning(type, {1 - a, 1 - b});
    case opcode::sqrt:
        return x.low < 0 ? any_value : spanning(type, {sqrt(a), sqrt(b)});
    case opcode::floor:
        return spanning(type, {floor(a), floor(b)});
    case opcode::abs:
        return spanning(type, {most(most(a, -b), 0), most(-a, b)});
    case opcode::smoothstep: // In between, its rounding does not quite keep order.
        return truth_of(x.low >= 1, x.high <= 0);
    case opcode::less:
        return truth_of(x.high < y.low, x.low >= y.high);
    case opcode::less_equal:
        return truth_of(x.high <= y.low, x.low > y.high);
    case opcode::select:
        return spanning(type, {c, d, z.low, z.high});
    case opcode::widen:
    case opcode::narrow:
        return spanning(type, {a, b});
    default:
        return type == value_type::truth ? either_truth : any_value;
    }
}

} // namespace eddy::detail::tape
