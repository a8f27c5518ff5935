// Loops and a shortcut for kernels. A tracing back end turns those that have a `state` into statements of its own.
// `state` holds every number that the body changes. It is a result, or a struct with `each_part(f)`.
#pragma once

#include "pack.hpp"

namespace eddy::detail {

/// How a kernel trades speed for size. The results are the same.
namespace code {
inline constexpr int inlined = 0; ///< It has a copy for each case, because the options may be constants.
inline constexpr int compact = 1; ///< It has one copy for all options, and is nearly as fast.
inline constexpr int looped = 2;  ///< It also loops over corners and axes, and takes up to twice as long.
} // namespace code

/// How common a formula or a part is, which decides the kernels that tapes have for it. See tape/kernel_policy.hpp.
enum class usage {
    rare,
    values, ///< Its values in float, up to 3D, are common.
    hot,    ///< So are all its calls in float, and those values in double.
};

/// Calls `body(i)` for each i below `Count`. A `Rolled` loop hides its counter, because GCC unrolls a short loop even
/// against a pragma.
template <int Count, bool Rolled, class Body>
EDDY_INLINE constexpr void for_indices(const Body& body) {
    if constexpr (Rolled && Count > 1) {
        int i = std::is_constant_evaluated() ? 0 : opaque_whole(0);
        do body(i);
        while ((i = std::is_constant_evaluated() ? i + 1 : opaque_whole(i + 1)) < Count);
    } else {
        EDDY_UNROLL
        for (int i = 0; i < Count; ++i) body(i);
    }
}

/// Calls `body(offset)` for each whole offset from -radius to radius.
template <class Lane, class State, class Body>
EDDY_INLINE constexpr void for_offsets(int radius, [[maybe_unused]] State& state, const Body& body) {
    if constexpr (tracing<typename Lane::isa>) {
        Lane::isa::for_offsets(radius, state, body);
    } else {
        Lane offset = -radius;
        for (int i = -radius; i <= radius; ++i, offset = offset + 1) body(offset);
    }
}

/// Whether a mask is known to be clear in every lane, so that work can be left out. A recording knows only that of a
/// constant.
template <class T, class Isa>
EDDY_INLINE constexpr bool none_set(const mask<T, Isa>& condition) {
    if constexpr (tracing<Isa>) return Isa::is_never(condition);
    else return !any(condition);
}

/// Calls `body()` unless no lane needs it. The body must leave the other lanes' results as they are.
template <class T, class Isa, class State, class Body>
EDDY_INLINE constexpr void if_needed(const mask<T, Isa>& needed, [[maybe_unused]] State& state, const Body& body) {
    if constexpr (tracing<Isa>) Isa::if_needed(needed, state, body);
    else if (any(needed)) body();
}

} // namespace eddy::detail
