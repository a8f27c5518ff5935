// Adds instructions to a tape, and works out the range of each.
#pragma once

#include "entry.hpp"
#include "index.hpp"
#include "primitives.hpp"
#include "ranges.hpp"

#include <utility>

namespace eddy::detail::tape {

inline constexpr int most_instructions = 1 << 22;

class writer {
public:
    /// Gives the value of an instruction, which it may add to the tape. See fold.hpp.
    using rule = int (*)(writer&, const instruction&);

    recording& tape;
    const rule by;
    const bool for_shader; ///< In a shader, x * 0 is 0 whatever x is.

    EDDY_API writer(recording& to, rule adds, bool in_shader) : tape(to), by(adds), for_shader(in_shader) {
        constant(value_type::f32, 0);
    }

    EDDY_API const instruction& operator[](int id) const { return tape.code[id]; }
    EDDY_API int size() const { return tape.code.size(); }

    /// A truth is 1 or 0.
    EDDY_RARE int constant(value_type type, double value) {
        const u64 bits = type == value_type::f64    ? __builtin_bit_cast(u64, value)
                         : type == value_type::word ? static_cast<u64>(value)
                                                    : __builtin_bit_cast(u32, convert<float>(repeatable(value)).lanes);
        return shared({source_op::constant, type, {}, bits});
    }

    /// Where the order of two operands does not matter, a number comes second.
    EDDY_RARE int add(instruction i) {
        const bool commutes = i.op == math_op::add || i.op == math_op::multiply || i.op == math_op::bit_xor;
        if (commutes && (is_constant(i.in[0]) || ((*this)[i.in[0]].op == source_op::live && !is_constant(i.in[1]))))
            std::swap(i.in[0], i.in[1]);
        return by(*this, i);
    }

    /// Adds it, even if its like is there.
    EDDY_RARE int append(const instruction& i) {
        demand(size() < most_instructions, "this field is too large to record: it takes more than 4,194,304 "
                                           "operations. Each level of a fractal or a warp multiplies those inside it");
        tape.ranges.add(range_for(i));
        tape.scopes.add(scope_);
        return tape.code.add(i);
    }

    /// Puts later instructions inside a branch or a loop, and returns the one that they were in.
    EDDY_API int enter(int scope) { return std::exchange(scope_, scope); }
    EDDY_API bool is_constant(int id) const { return (*this)[id].op == source_op::constant; }

    EDDY_API bool equals(int id, int value) const {
        if (!is_constant(id)) return false;
        return (*this)[id].type == value_type::word ? (*this)[id].bits == static_cast<u64>(value)
                                                    : is_only(tape.ranges[id], value);
    }

    /// Adds it, unless its like is there.
    EDDY_RARE int shared(const instruction& i) {
        const auto two = [&](int k) { return static_cast<u64>(i.in[k]) << 32 | static_cast<u32>(i.in[k + 1]); };
        const u64 hash = hashed(two(0) * 0x2545F4914F6CDD1D + two(2) * 0x9E3779B97F4A7C15 + i.op.hash(), i.bits);
        const int id = index_.find_or_add(hash, size(), [&](int other) {
            const instruction& o = (*this)[other];
            return o.op == i.op && o.type == i.type && o.bits == i.bits && o.in[0] == i.in[0] && o.in[1] == i.in[1] &&
                   o.in[2] == i.in[2] && o.in[3] == i.in[3] && in_scope(other);
        });
        return id == size() ? append(i) : id;
    }

private:
    /// What is computed in a scope is gone after it.
    EDDY_API bool in_scope(int id) const {
        int open = scope_;
        while (open > tape.scopes[id]) open = tape.scopes[open];
        return open == tape.scopes[id];
    }

    EDDY_API range range_for(const instruction& i) const {
        if (i.op == source_op::constant) {
            const cell c = cell_of(i.type, i.bits);
            const double value = i.type == value_type::f64 ? c.wide : c.narrow;
            return i.type == value_type::word || !is_finite(value) ? any_value : ranges::between(value, value, true);
        }
        if (i.op == source_op::input) return any_coordinate;
        if (i.op == source_op::live) return rounded_to(i.type, tape.lives[static_cast<int>(i.bits)].values);
        const auto of = [&](int k) -> const range& { return tape.ranges[i.in[k]]; };
        if (i.op == source_op::call) return {0, 0, of(0).known && of(1).known && of(2).known && of(3).known};
        if (i.op.is<math_op>()) return range_of(i.op.as<math_op>(), i.type, of(0), of(1), of(2));
        if (i.op != source_op::result) return any_value;

        const routine_call& made = tape.calls[static_cast<int>((*this)[i.in[0]].bits)];
        const bound_routine& r = tape.routines[made.routine];
        if (!of(0).known || !r.values.known) return any_value;
        const bool is_slope = r.code.is_slope(made.slopes, static_cast<int>(i.bits));
        return rounded_to(i.type, is_slope ? ranges::between(-r.steepest, r.steepest, true) : r.values);
    }

    hash_index index_{};
    int scope_ = 0;
};

} // namespace eddy::detail::tape
