// A loop and a shortcut for kernels that search. A tracing back end turns them into statements of its own.
// `state` holds every number that the body changes. It is a result, or a struct with `each_part(f)`.
#pragma once

#include "pack.hpp"

namespace eddy::detail {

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
