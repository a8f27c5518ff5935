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
EDDY_FLAT EDDY_APART inline range range_of(math_op op, value_type type, const range& x, const range& y,
                                           const range& z) {
    if (type == value_type::word) return any_value;
    switch (op) {
    case math_op::add:
        return rounded_to(type, ranges::add(x, y));
    case math_op::subtract:
        return rounded_to(type, ranges::subtract(x, y));
    case math_op::multiply:
        return rounded_to(type, &x == &y ? ranges::squared(x) : ranges::multiply(x, y));
    case math_op::divide:
        return rounded_to(type, ranges::divide(x, y));
    case math_op::least:
    case math_op::both:
        return ranges::lesser(x, y);
    case math_op::most:
    case math_op::either:
        return ranges::greater(x, y);
    case math_op::invert:
        return ranges::inverted(x);
    case math_op::sqrt:
        return rounded_to(type, ranges::root(x));
    case math_op::floor:
        return ranges::floored(x);
    case math_op::abs:
        return ranges::absolute(x);
    case math_op::smoothstep:
        return rounded_to(type, ranges::over(op::smoothstep{}, x));
    case math_op::less:
        return ranges::less(x, y);
    case math_op::less_equal:
        return ranges::less_equal(x, y);
    case math_op::select:
        return ranges::chosen(x, y, z);
    case math_op::widen:
    case math_op::narrow:
        return rounded_to(type, x);
    default:
        return type == value_type::truth ? ranges::truth(false, false) : any_value;
    }
}

} // namespace eddy::detail::tape
