// The range of an instruction's result, from those of its operands.
#pragma once

#include "../core/range.hpp"
#include "instruction.hpp"

namespace eddy::detail::tape {

/// Coordinates are taken to lie within this. Further out nothing is resolved, and a product may overflow.
inline constexpr range any_coordinate{-0x1p80, 0x1p80, true};

EDDY_INLINE inline range rounded_to(value_type type, const range& r) {
    return type == value_type::f32 ? ranges::narrowed(r) : r;
}

/// Operands that `op` does not have are ignored. If x and y are one object, they are one value.
EDDY_FLAT EDDY_APART inline range range_of(opcode op, value_type type, const range& x, const range& y, const range& z) {
    if (type == value_type::word) return any_value;
    switch (op) {
    case opcode::add:
        return rounded_to(type, ranges::add(x, y));
    case opcode::subtract:
        return rounded_to(type, ranges::subtract(x, y));
    case opcode::multiply:
        return rounded_to(type, &x == &y ? ranges::squared(x) : ranges::multiply(x, y));
    case opcode::divide:
        return rounded_to(type, ranges::divide(x, y));
    case opcode::least:
    case opcode::both:
        return ranges::lesser(x, y);
    case opcode::most:
    case opcode::either:
        return ranges::greater(x, y);
    case opcode::invert:
        return ranges::inverted(x);
    case opcode::sqrt:
        return rounded_to(type, ranges::root(x));
    case opcode::floor:
        return ranges::floored(x);
    case opcode::abs:
        return ranges::absolute(x);
    case opcode::smoothstep:
        return rounded_to(type, ranges::over(op::smoothstep{}, x));
    case opcode::less:
        return ranges::less(x, y);
    case opcode::less_equal:
        return ranges::less_equal(x, y);
    case opcode::select:
        return ranges::chosen(x, y, z);
    case opcode::widen:
    case opcode::narrow:
        return rounded_to(type, x);
    default:
        return type == value_type::truth ? ranges::truth(false, false) : any_value;
    }
}

} // namespace eddy::detail::tape
