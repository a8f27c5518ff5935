// What an instruction of a tape, or a step of a program, can do. Each stage has a type for the operations of its own.
#pragma once

#include "../lanes/compiler.hpp"

#include <concepts>

namespace eddy::detail::tape {

/// Every stage has these. They do what the back ends' operations of the same names do.
enum class math_op : unsigned char {
    add,
    subtract,
    multiply,
    divide,
    least,
    most,
    sqrt,
    floor,
    abs,
    smoothstep,
    less,
    less_equal,
    equal,
    select,
    both,
    either,
    invert,
    bit_and,
    bit_xor,
    shift_right, ///< By `bits`.
    to_int,
    to_float,
    to_bits,
    from_bits,
    widen,
    narrow,
    lookup, ///< In the table whose address is `bits`.
    copy,   ///< Its operand again, without derivatives. In a program or a shader, it gets a place of its own.
};

EDDY_API constexpr int operand_count(math_op op) {
    switch (op) {
    case math_op::select:
        return 3;
    case math_op::add:
    case math_op::subtract:
    case math_op::multiply:
    case math_op::divide:
    case math_op::least:
    case math_op::most:
    case math_op::less:
    case math_op::less_equal:
    case math_op::equal:
    case math_op::both:
    case math_op::either:
    case math_op::bit_and:
    case math_op::bit_xor:
        return 2;
    default:
        return 1;
    }
}

/// Where values come from, in every stage.
enum class source_op : unsigned char {
    constant, ///< `bits` is its value.
    input,    ///< `bits` is its number.
    live,     ///< A constant that follows a graph's parameters: the tape's `live_use` number `bits`.
    call,     ///< The tape's `routine_call` number `bits`.
    result,   ///< Number `bits` of the call that is its operand.
    bundle,   ///< Three more operands of a call, and then the next bundle. See `routine::takes_before`.
};

/// Only the recorder has these.
enum class recorder_op : unsigned char {
    pending, ///< Stands for a result of a node that is yet to be recorded. Then its operand is that result.
    pair,    ///< A value and its derivative along one direction.
    twin,    ///< A value here and there: see core/twin.hpp. `bits` holds its `twin_flag`s.
};

/// Only a shader's helper functions have these.
enum class control_op : unsigned char {
    variable,   ///< It starts as its first operand. Its second is the assignment to it.
    branch,     ///< Opens a scope, if its operand holds.
    loop,       ///< Opens a scope. Its value counts from -bits to bits.
    assignment, ///< Operands: the variable, its new value, and the scope.
    end,        ///< Closes the scope that is its operand.
};

/// Only a program has these, which are several operations in one pass over memory. `bits` is the constant k.
enum class fused_op : unsigned char {
    mix,          ///< a * (1 - t) + b * t
    multiply_add, ///< a * b + c, rounded twice.
    weighted_add, ///< a * (b * k) + c
    modulate,     ///< a * (b * k + c)
};

/// Only a program has these too, which work on a block as a whole.
enum class block_op : unsigned char {
    spread,  ///< Repeats a value along more of a grid's axes.
    measure, ///< The least and the greatest of its operand over the block.
    guard,   ///< Jumps over steps that the block does not need.
};

/// An operation of any of these types. A std::variant would do, but takes far longer to compile.
template <class... Types>
class operation_among {
public:
    template <class Op>
        requires(std::same_as<Op, Types> || ...)
    EDDY_API constexpr operation_among(Op op)
        : code_(static_cast<unsigned short>(position<Op> << 8 | static_cast<int>(op))) {}

    EDDY_API constexpr bool operator==(const operation_among& other) const { return code_ == other.code_; }
    EDDY_API constexpr unsigned hash() const { return code_; }

    template <class Op>
    EDDY_API constexpr bool is() const {
        return code_ >> 8 == position<Op>;
    }
    template <class Op>
    EDDY_API constexpr Op as() const {
        return static_cast<Op>(code_ & 255);
    }

private:
    template <class Op>
    static constexpr int position = [] {
        int before = 0;
        static_cast<void>(((std::same_as<Op, Types> || ++before == 0) || ...));
        return before;
    }();

    unsigned short code_;
};

using tape_op = operation_among<math_op, source_op, recorder_op, control_op>;
using program_op = operation_among<math_op, source_op, fused_op, block_op>;

} // namespace eddy::detail::tape
