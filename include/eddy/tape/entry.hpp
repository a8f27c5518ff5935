// The ways into the recorder and the evaluator. They are defined in the headers that definitions.hpp includes:
// as templates, or with EDDY_COMPILED once in the compiled library.
#pragma once

#include "../core/twin.hpp"
#include "instruction.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>

// A compiler works through an inline function, and all the templates that it calls, even if nothing uses it. It leaves
// a function with this mark alone until something does.
#define EDDY_ON_USE template <class = void>

#if defined(EDDY_COMPILED)
#define EDDY_DECLARATION
#define EDDY_DEFINITION
#else
#define EDDY_DECLARATION EDDY_ON_USE EDDY_API
#define EDDY_DEFINITION                                                                                                \
    template <class>                                                                                                   \
    EDDY_APART
#endif

namespace eddy::detail {
class node;
using node_ptr = std::shared_ptr<const node>;
} // namespace eddy::detail

namespace eddy::detail::tape {

// Recording. Operators on numbers take no extra argument, so these find the recording through the thread.

/// Passes on any function object, without a template or an allocation.
template <class... A>
struct callback {
    const void* object;
    void (*invoke)(const void*, A...);

    template <class F>
    EDDY_API callback(const F& f) : object(&f), invoke(&run<F>) {}
    EDDY_API void operator()(A... arguments) const { invoke(object, arguments...); }

private:
    template <class F>
    EDDY_API static void run(const void* f, A... arguments) {
        (*static_cast<const F*>(f))(arguments...);
    }
};

struct recording_options {
    bool narrow;
    bool for_shader = false;    ///< Every value is taken to be finite, and there are no doubles.
    bool keeps_control = false; ///< Loops and branches stay as they are. Otherwise they are unrolled.
    bool live = false;          ///< Numbers with a tag are kept apart from constants. See live.hpp.
};

/// Records what `body` does. It adds its results to the series that it is given.
EDDY_DECLARATION void record(const recording_options& options, callback<series<handle>&> body, recording& tape);

/// If this is set, the next recording takes any number for an argument of the shader around it, and notes that here.
inline thread_local bool* read_argument = nullptr;

enum class input_role { point, time, word };
EDDY_DECLARATION handle record_input(int number, input_role role);
EDDY_DECLARATION handle record_constant(value_type type, double value); ///< f64 is the recording's own precision.
/// `number / divisor`, which is a constant unless the number has a tag and the recording is `live`.
EDDY_DECLARATION handle record_live(const literal& number, double divisor);
EDDY_DECLARATION handle record_math(math_op op, handle a, handle b = 0, handle c = 0, u64 bits = 0);

/// Records `body`, which changes the `count` values of `state`, as a branch on `condition` or else as a loop.
EDDY_DECLARATION void record_scope(handle condition, int radius, handle* state, int count, callback<handle> body);

/// Refuses the field if `bad` turns out to be true at every point.
EDDY_DECLARATION void record_refusal(handle bad, const char* why);

struct call_arguments {
    const void* state;
    u64 serial;
    range values;
    bool slopes;
    lattice_keys keys;
    u32 finish;
    array<handle, 4> in;
    double steepest = unbounded;
    const handle* before = nullptr; ///< See `routine::takes_before`.
    u32 tag = 0;
};
EDDY_DECLARATION void record_call(const routine& code, const call_arguments& arguments, handle* results);

/// What a recording is doing, and what a value in it is.
struct recorder_state {
    bool narrow;
    bool for_shader;
    const enclosing* outer;
    bool live;
    const callback<u32, handle&>* live_values = nullptr; ///< In a shader, this gives the value that has a tag.
};
EDDY_DECLARATION recorder_state& recorder_now();
EDDY_DECLARATION bool is_timed(handle value);     ///< Whether it depends on a shader's argument, and not on the point.
EDDY_DECLARATION bool is_never(handle condition); ///< Whether it is the constant false.
/// A pair is a value with its derivative along one direction. A twin is a value here and there: see core/twin.hpp.
EDDY_DECLARATION handle record_pair(handle value, handle derivative);
EDDY_DECLARATION handle record_twin(handle here, handle there, u64 flags);

/// These say whether the value is a pair or a twin, and give its halves. Any other value's are itself and 0.
EDDY_DECLARATION bool split_pair(handle value, array<handle, 2>& halves);
EDDY_DECLARATION bool split_twin(handle value, array<handle, 2>& halves, u64* flags = nullptr);

/// Reads a node at a point. See `node::record`.
EDDY_DECLARATION void record_node(const node_ptr& field, const context& q, bool slopes, const handle* point,
                                  handle* results);

// Evaluation.

struct program;

/// What a program runs on.
enum class layout {
    point,
    points,
    grid,      ///< Each value is kept only along the axes that it depends on.
    thin_grid, ///< The same with no sweeps, for rows too short to fill a pack.
    box,       ///< Ranges in place of numbers. Such a program has only its `source`.
};

/// What is asked of a stored field.
struct request {
    const context* q; ///< Null for the user's own call, which also gives NaN where a coordinate is not finite.
    bool wide;
    bool slopes = false;
    int tangents = 0; ///< Each coordinate, and each number of the result, is followed by this many derivatives.
};

/// The numbers of many points or results. Number k of element i is at `first[k] + i * stride`, as a float or a
/// double. If that is not so, `copy` moves `count` elements from `index` on, from or to one array for each number.
struct buffer {
    char* const* first;
    std::ptrdiff_t stride;
    bool wide;
    const callback<std::size_t, int, void* const*>* copy = nullptr;
};

/// A grid, and where its samples go in a buffer.
struct grid_request {
    array<std::int64_t, 4> size;
    array<const void*, 4> listed; ///< The coordinates on each axis. If null, they are `origin + (first + i) * step`.
    array<double, 4> origin;
    array<double, 4> step;
    array<std::int64_t, 4> first;
    std::int64_t start;
    array<std::int64_t, 4> pitch;
    void* memory = nullptr; ///< To work in, if the caller has some.
    std::size_t bytes = 0;
};

/// `point` and `results` hold floats or doubles.
EDDY_DECLARATION void run_point(const node& field, const request& asked, const void* point, void* results);
EDDY_DECLARATION void run_points(const node& field, const request& asked, const buffer& in, const buffer& out,
                                 std::size_t begin, std::size_t end);
/// Does the grid's pieces from `begin` up to `end`, and returns how many it has in all.
EDDY_DECLARATION std::size_t run_grid(const node& field, const request& asked, const grid_request& grid,
                                      const buffer& out, std::size_t begin, std::size_t end);

/// Records a field and optimises it. The functions above do so on first need.
EDDY_DECLARATION std::shared_ptr<const program> compile(const node& field, const request& asked, layout runs_on,
                                                        simd set);

/// Records a field's values and runs nothing, to find whether that is refused.
EDDY_DECLARATION void try_recording(const node& field);

/// The range of all the field's components, at points whose coordinates lie in `box`.
EDDY_DECLARATION range run_box(const node& field, const request& asked, const range* box);

/// A bit for each axis whose coordinate reaches the field's value. One that is multiplied by 0 does not.
EDDY_DECLARATION unsigned axes_read(const node& field, const request& asked);

} // namespace eddy::detail::tape
