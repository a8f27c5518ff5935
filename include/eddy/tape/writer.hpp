// Adds instructions to a tape. An instruction that is there already is shared, and one whose result is known is
// folded away. Neither changes a bit, except for the sign of a zero.
#pragma once

#include "entry.hpp"
#include "index.hpp"
#include "lone_call.hpp"
#include "primitives.hpp"
#include "ranges.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

namespace eddy::detail::tape {

inline std::atomic<unsigned> left_out{0};

EDDY_API inline bool is_on(unsigned which) { return (left_out.load(std::memory_order_relaxed) & which) == 0; }

inline constexpr int most_instructions = 1 << 22;

class writer {
public:
    /// In a shader, x * 0 is 0 whatever x is.
    EDDY_API writer(recording& to, bool for_shader) : tape_(to), for_shader_(for_shader) {
        constant(value_type::f32, 0);
    }

    EDDY_API const instruction& operator[](int id) const { return at(tape_.code, id); }
    EDDY_API int size() const { return count_of(tape_.code); }

    /// A truth is 1 or 0.
    EDDY_RARE int constant(value_type type, double value) {
        const u64 bits = type == value_type::f64    ? __builtin_bit_cast(u64, value)
                         : type == value_type::word ? static_cast<u64>(value)
                                                    : __builtin_bit_cast(u32, convert<float>(repeatable(value)).lanes);
        return shared({opcode::constant, type, {}, bits});
    }

    EDDY_RARE int add(instruction i) {
        if (i.op == opcode::result && is_foldable((*this)[i.in[0]])) return folded_result((*this)[i.in[0]], i.bits);
        if (i.op < opcode::add || i.op > opcode::lookup) return shared(i);
        const bool commutes = i.op == opcode::add || i.op == opcode::multiply || i.op == opcode::bit_xor;
        if (commutes && (is_constant(i.in[0]) || ((*this)[i.in[0]].op == opcode::live && !is_constant(i.in[1]))))
            std::swap(i.in[0], i.in[1]);
        if (!is_on(optimisation::folding)) return shared(i);
        if (is_constant(i.in[0]) && is_constant(i.in[1]) && is_constant(i.in[2])) return folded(i);
        const int same = simplified(i);
        return same >= 0 ? same : shared(i);
    }

    /// Adds it, even if its like is there.
    EDDY_RARE int append(const instruction& i) {
        demand(size() < most_instructions, "this field is too large to record: it takes more than 4,194,304 "
                                           "operations. Each level of a fractal or a warp multiplies those inside it");
        tape_.ranges.push_back(range_for(i));
        tape_.blocks.push_back(block_);
        tape_.code.push_back(i);
        return size() - 1;
    }

    /// Makes later instructions part of a branch or a loop, and returns the one that they were part of.
    EDDY_API int enter(int block) { return std::exchange(block_, block); }

private:
    EDDY_API bool is_constant(int id) const { return (*this)[id].op == opcode::constant; }

    EDDY_API bool equals(int id, int value) const {
        if (!is_constant(id)) return false;
        return (*this)[id].type == value_type::word ? (*this)[id].bits == static_cast<u64>(value)
                                                    : is_only(at(tape_.ranges, id), value);
    }

    /// What is computed in a block is gone after it.
    EDDY_API bool in_scope(int id) const {
        int open = block_;
        while (open > at(tape_.blocks, id)) open = at(tape_.blocks, open);
        return open == at(tape_.blocks, id);
    }

    EDDY_RARE int shared(const instruction& i) {
        if (i.op != opcode::constant && !is_on(optimisation::sharing)) return append(i);
        const auto two = [&](int k) { return static_cast<u64>(i.in[k]) << 32 | static_cast<u32>(i.in[k + 1]); };
        const u64 hash =
            hashed(two(0) * 0x2545F4914F6CDD1D + two(2) * 0x9E3779B97F4A7C15 + static_cast<u64>(i.op), i.bits);
        const int id = index_.find_or_add(hash, size(), [&](int other) {
            const instruction& o = (*this)[other];
            return o.op == i.op && o.type == i.type && o.bits == i.bits && o.in[0] == i.in[0] && o.in[1] == i.in[1] &&
                   o.in[2] == i.in[2] && o.in[3] == i.in[3] && in_scope(other);
        });
        return id == size() ? append(i) : id;
    }

    EDDY_RARE int folded(const instruction& i) {
        array<cell, 4> cells{};
        primitive<scalar, true> step{{}, &cells[3], 1};
        for (int k = 0; k < 3; ++k) {
            cells[k] = cell_of((*this)[i.in[k]].type, (*this)[i.in[k]].bits);
            step.in[k] = {&cells[k], 0};
        }
        step.run(i.op, working_type(i.op, i.in.at, [&](int id) { return (*this)[id].type; }), i.bits);
        return constant_of(i.type, cells[3]);
    }

    /// Only cores and functions, which have an `expand`, are folded. A shader's routines have no float kernels.
    EDDY_API bool is_foldable(const instruction& made) const {
        return !for_shader_ && is_on(optimisation::folding) &&
               std::all_of(made.in.at, made.in.at + 4, [&](int id) { return is_constant(id); }) &&
               at(tape_.routines, at(tape_.calls, static_cast<int>(made.bits)).routine).code.expand != nullptr;
    }

    EDDY_RARE int folded_result(instruction made, u64 number) {
        const routine_call& c = at(tape_.calls, static_cast<int>(made.bits));
        array<cell, 4> point;
        array<cell, most_results> results;
        array<const void*, 4> in;
        array<void*, most_results> out;
        for (int a = 0; a < 4; ++a) {
            point[a] = cell_of((*this)[made.in[a]].type, (*this)[made.in[a]].bits);
            in[a] = &point[a];
        }
        for (int k = 0; k < most_results; ++k) out[k] = &results[k];
        call_alone(at(tape_.routines, c.routine), c, simd::scalar, made.type == value_type::f64, 1, in.at, out.at);
        return constant_of(made.type, results.at[number]);
    }

    EDDY_API int constant_of(value_type type, const cell& c) {
        return shared({opcode::constant,
                       type,
                       {},
                       type == value_type::f64 ? __builtin_bit_cast(u64, c.wide) : __builtin_bit_cast(u32, c.narrow)});
    }

    /// An earlier value that equals the instruction's, or -1. Dual numbers bring many zeros and ones.
    EDDY_API int simplified(const instruction& i) const {
        const int a = i.in[0];
        const int b = i.in[1];
        switch (i.op) {
        case opcode::add:
        case opcode::subtract:
        case opcode::bit_xor:
            return equals(b, 0) ? a : -1;
        case opcode::multiply:
            if (equals(b, 0) && (for_shader_ || i.type == value_type::word || at(tape_.ranges, a).known)) return b;
            return equals(b, 1) ? a : -1;
        case opcode::least:
        case opcode::most: {
            // A coordinate may lie outside the range that it is given, so what is about that large decides nothing.
            const range& x = at(tape_.ranges, a);
            const range& y = at(tape_.ranges, b);
            if (!x.known || !y.known || any(most(magnitude(x), magnitude(y)) > 0x1p40)) return -1;
            const bool lesser = i.op == opcode::least;
            return x.high <= y.low ? (lesser ? a : b) : y.high <= x.low ? (lesser ? b : a) : -1;
        }
        case opcode::less: {
            // A comparison of fields gives 1 or 0, and `select` compares that with 0.
            const instruction& choice = (*this)[b];
            const bool is_truth = choice.op == opcode::select && equals(choice.in[1], 1) && equals(choice.in[2], 0);
            return is_truth && equals(a, 0) ? choice.in[0] : -1;
        }
        case opcode::select:
            return b == i.in[2] || equals(a, 1) ? b : equals(a, 0) ? i.in[2] : -1;
        case opcode::both:
        case opcode::either: {
            const int deciding = i.op == opcode::both ? 0 : 1;
            return equals(a, deciding) || equals(b, 1 - deciding) ? a : is_constant(a) || is_constant(b) ? b : -1;
        }
        default:
            return -1;
        }
    }

    EDDY_API range range_for(const instruction& i) const {
        if (i.op == opcode::constant) {
            const cell c = cell_of(i.type, i.bits);
            const double value = i.type == value_type::f64 ? c.wide : c.narrow;
            return i.type == value_type::word || !is_finite(value) ? any_value : ranges::between(value, value, true);
        }
        if (i.op == opcode::input) return any_coordinate;
        if (i.op == opcode::live) return rounded_to(i.type, tape_.lives[static_cast<std::size_t>(i.bits)].values);
        const auto of = [&](int k) -> const range& { return at(tape_.ranges, i.in[k]); };
        if (i.op == opcode::call) return {0, 0, of(0).known && of(1).known && of(2).known && of(3).known};
        if (i.op != opcode::result) return range_of(i.op, i.type, of(0), of(1), of(2));

        const routine_call& made = at(tape_.calls, static_cast<int>((*this)[i.in[0]].bits));
        const bound_routine& by = at(tape_.routines, made.routine);
        if (!of(0).known || !by.values.known) return any_value;
        const bool is_slope = by.code.is_slope(made.slopes, static_cast<int>(i.bits));
        return rounded_to(i.type, is_slope ? ranges::between(-by.steepest, by.steepest, true) : by.values);
    }

    recording& tape_;
    bool for_shader_;
    hash_index index_{};
    int block_ = 0;
};

} // namespace eddy::detail::tape
