// A program: a tape made ready to run on blocks of points. Its steps read and write registers, each of which holds
// one value for a whole block. `x + y * 2` becomes one step, `r0 = multiply_add(y, 2, x)`.
#pragma once

#include "entry.hpp"
#include "primitives.hpp"

#include <cstring>

namespace eddy::detail::tape {

/// Registers come in pools. Pools 0 to 15 are for values that vary along the axes whose bits their number has. For
/// scattered points that is 1. Each input, and each result of a grid, is a pool of its own.
inline constexpr int constant_pool = 16;
inline constexpr int first_input_pool = 17;
inline constexpr int first_result_pool = first_input_pool + most_results;
inline constexpr int pool_count = first_result_pool + most_results;

struct slot {
    int pool;
    int index;
};

/// If all of a block's values of some number lie in [low, high], a step's result is its operand number `operand`,
/// or 0 if that is -1. What only its other operands need is then skipped.
struct shortcut {
    double low;
    double high;
    int operand;
};

struct shortcuts {
    array<shortcut, 2> each;
    int count;
};

/// What a `measure` step gives. If a number was not finite, `low` is above `high`.
struct block_range {
    double low;
    double high;

    /// The shortcut that applies, or null.
    EDDY_INLINE const shortcut* among(const shortcuts& ways) const {
        for (int i = 0; i < ways.count && low <= high; ++i) {
            if (low >= ways.each[i].low && high <= ways.each[i].high) return &ways.each[i];
        }
        return nullptr;
    }
};

struct step {
    program_op op;
    value_type type; ///< That of its `typed_operand`.
    int axes;
    int detail; ///< Which of the program's `calls` it is, or which `choices` it has. Otherwise -1.
    u64 bits;   ///< For a guard, the step to jump to.
    slot out;
    array<slot, 3> in;
    slot measured;
};

struct call_step {
    int routine;
    bool slopes;
    bool swept;
    int first_use;
    int use_count;
    int results; ///< Of all its uses.
    int first_weight;
    int first_slot; ///< Its inputs, then a sum for each result, and then where each goes.
    int lanes;      ///< Which of the program's `lanes` it has, or -1.
    crease creased;
};

EDDY_API inline core_lanes side_by_side(const core_use* uses, int count) {
    core_lanes lanes{};
    for (int i = 0; i < count; ++i) {
        for (int a = 0; a < 4; ++a) {
            lanes.scale[a][i] = uses[i].scale[a].narrow;
            lanes.shift[a][i] = uses[i].shift[a].narrow;
            std::memcpy(&lanes.key[a][i], &uses[i].keys.key[a], 4);
        }
        std::memcpy(&lanes.finish[i], &uses[i].finish, 4);
    }
    return lanes;
}

/// A constant that holds one of the `lives` of a program's source. For a box, `index` is that of its instruction.
struct live_constant {
    int index;
    int use;
    value_type type;
};

struct program {
    simd set;
    bool wide;
    bool sweeps;
    bool walks; ///< Whether a core that varies along x goes point by point.
    int inputs;
    int element_size;
    int depth_axis; ///< The steps before `fixed_steps` don't depend on this axis. -1 stands for all axes.
    int fixed_steps;
    unsigned spread_results;  ///< A bit for each result of a grid that a spread writes.
    unsigned swept_results;   ///< The same for those that a sweep writes a layer at a time, and no step reads.
    array<int, 16> registers; ///< How many each pool has.
    series<step> steps;
    series<slot> results;
    series<slot> input_ranges; ///< The measurement of each input, if coordinates are checked.
    series<shortcuts> choices;
    series<call_step> calls;
    series<slot> call_slots;
    series<core_use> uses;
    series<weights> weighted;
    series<core_lanes> lanes;
    series<bound_routine> routines;
    series<double> constants; ///< Each fills `constant_pitch` bytes, whatever its type. The first is 0.
    int constant_pitch;
    series<live_constant> live_constants;
    recording source; ///< Only a box's has more than its `lives`.

    EDDY_API void set_constant(int index, value_type type, u64 bits) {
        const u64 both = type == value_type::f64 ? bits : bits << 32 | bits;
        for (int i = 0, each = constant_pitch / 8; i < each; ++i) std::memcpy(&constants[each * index + i], &both, 8);
    }
};

/// The memory that a program runs in, and the size of the block.
struct frame {
    struct pool {
        char* base;
        std::size_t pitch;
    };

    const program* code;
    array<pool, pool_count> pools;
    array<int, 16> size;  ///< How many numbers each register of a pool holds.
    array<int, 16> count; ///< That, rounded up to whole packs. Spare lanes hold copies of real ones.
    array<int, 4> extent;
    const scratch* memory;
    std::ptrdiff_t layer_gap; ///< The numbers to skip after each layer of a result, along the last axis.

    EDDY_INLINE char* address(const slot& s) const {
        return pools[s.pool].base + pools[s.pool].pitch * static_cast<unsigned>(s.index);
    }
    EDDY_INLINE lane_input read(const slot& s) const {
        return {address(s), s.pool % constant_pool == 0 && s.pool <= constant_pool ? 0 : -1};
    }
    EDDY_INLINE const block_range& measured(const slot& s) const {
        return *reinterpret_cast<const block_range*>(address(s));
    }
};

} // namespace eddy::detail::tape
