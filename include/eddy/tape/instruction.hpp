// A tape: the operations that a field performs, in order, each on the results of earlier ones. `x + y * 2` is
//
//   0 constant 0    1 input x    2 input y    3 constant 2    4 multiply(2, 3)    5 add(1, 4)
//
// A core, a sine, a part or a user's plain callable is a single `call` of a `routine`.
#pragma once

#include "../core/scratch.hpp"
#include "../lanes/dispatch.hpp"
#include "../noise/site.hpp"
#include "operations.hpp"
#include "series.hpp"

#include <cstddef>
#include <memory>
#include <vector>

namespace eddy::detail::tape {

enum class value_type : unsigned char { f32, f64, word, truth };

EDDY_API constexpr bool is_real(value_type type) { return type == value_type::f32 || type == value_type::f64; }

namespace twin_flag {
inline constexpr u64 noisy = 1, enclosed = 2; ///< The second says that it has an `outer`.
}

/// A value is the index of its instruction. Value 0 is the number 0, and fills the operands that are not used.
struct instruction {
    tape_op op;
    value_type type;
    array<int, 4> in;
    u64 bits;
};

/// A value as a field's code holds it: the number of its recording, and then its index. 0 is the number 0.
using handle = u64;

inline constexpr int most_results = 20; ///< Of one call: four components, each with its value and four slopes.

/// One use of a core.
struct core_use {
    lattice_keys keys;
    u32 finish;
    array<literal, 4> scale; ///< The core is read at `scale * input + shift`.
    array<literal, 4> shift;
};

/// Each result of a core is stored as `sum + result * first * second`, which spares a fractal three passes over
/// memory. A kernel without slopes has no `first`, but may have a `crease`.
struct weights {
    literal first;
    literal second;
};

/// If it is `on`, a result becomes `base + sign * |result|` before it is weighted.
struct crease {
    bool on;
    literal base;
    literal sign;
};

/// Numbers in memory. Lane i is at index `i & mask`, so with a mask of 0 one pack stands for them all.
struct lane_input {
    const void* numbers;
    int mask;
};

/// What a routine's kernel is given.
struct kernel_call {
    simd set;
    bool wide;
    bool slopes;
    const void* state;    ///< The core's formula, the user's callable, or an `asked_part`.
    const core_use* uses; ///< They differ only in their `finish`.
    int use_count;
    const weights* weighted; ///< One for each result.
    const crease* creased;
    int size;  ///< The number of points.
    int count; ///< That, rounded up to whole packs.
    array<lane_input, 4> in;
    array<lane_input, most_results> onto;
    array<void*, most_results> out;
    array<int, 4> extent; ///< For a sweep: how many coordinates each input has.
    const scratch* memory;
    array<std::ptrdiff_t, most_results> layer_gap; ///< For a sweep. See `frame::layer_gap`.
};

/// Up to eight uses of a core at one float point, laid out to be loaded into lanes.
struct core_lanes {
    array<array<float, 8>, 4> scale;
    array<array<float, 8>, 4> shift;
    array<array<float, 8>, 4> key; ///< These and `finish` hold the bits of words.
    array<float, 8> finish;
};

/// The operands of a routine that is written out as instructions.
struct expansion {
    bool slopes;
    unsigned wraps;
    array<handle, 4> in;
    array<handle, 4> key;
    handle finish;
    array<handle, 4> cells;
    array<handle, 4> inverse;
};

/// Code that is compiled once, and that tapes call.
struct routine {
    const char* name;
    u64 type; ///< Two routines of one type, and with equal states, are the same function.
    int inputs;
    int width; ///< How many numbers it gives, without slopes.
    bool is_core;
    bool light;
    std::size_t state_size;
    std::shared_ptr<const void> (*copy_state)(const void* state);
    void (*run)(const kernel_call&);
    /// The rest may be null. `sweeps` says for which calls there is a `sweep`, if that is not for all.
    bool (*sweeps)(const void* state, bool slopes);
    void (*sweep)(const kernel_call&);
    void (*run_lanes)(const void* state, bool slopes, const core_lanes&, const float* point, float* results);
    void (*expand)(const void* state, const expansion&, handle* results);
    limits (*limits_in)(const void* state, const range* box, bool wide);
    /// Whether it also takes a number for each of its results, and changes those. They reach its kernel as `onto`.
    bool takes_before;

    EDDY_API int results(bool slopes) const { return width * (slopes ? inputs + 1 : 1); }
    EDDY_API bool is_slope(bool slopes, int result) const { return slopes && result % (inputs + 1) != 0; }
};

/// A routine with its state.
struct bound_routine {
    routine code;
    std::shared_ptr<const void> state;
    u64 serial;      ///< If it is not 0, it names the state.
    range values;    ///< For finite inputs.
    double steepest; ///< No slope is larger.
    u32 tag;         ///< If it is not 0, the state follows a graph's parameters.
};

struct routine_call {
    int routine;
    bool slopes;
    lattice_keys keys;
    u32 finish;
};

/// The number that has this `literal::tag`, over `divisor`. See live.hpp.
struct live_use {
    u32 tag;
    double divisor;
    range values; ///< The tape is right for any of these.
};

/// A live number may take any value up to this size with no new recording. The tape needs some bound, to know that a
/// value which it skips is finite.
EDDY_API constexpr double live_limit(double value) {
    return value >= -0x1p16 && value <= 0x1p16 ? 0x1p16 : value >= -0x1p48 && value <= 0x1p48 ? 0x1p48 : unbounded;
}

struct recording {
    series<instruction> code;
    series<range> ranges;
    series<int> scopes; ///< The branch or loop that each instruction lies in, or 0.
    series<bound_routine> routines;
    series<routine_call> calls;
    series<live_use> lives;
    series<int> results;
};

/// Indexes a vector with an int.
template <class T>
EDDY_API T& at(std::vector<T>& items, int i) {
    return items[static_cast<std::size_t>(i)];
}
template <class T>
EDDY_API const T& at(const std::vector<T>& items, int i) {
    return items[static_cast<std::size_t>(i)];
}
template <class T>
EDDY_API int count_of(const std::vector<T>& items) {
    return static_cast<int>(items.size());
}

} // namespace eddy::detail::tape
