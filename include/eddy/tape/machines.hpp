// The interpreters, as a stored field points to them.
#pragma once

#include "entry.hpp"

#if !defined(EDDY_COMPILED)
#include "definitions.hpp"
#endif

namespace eddy::detail::tape {

#if defined(EDDY_COMPILED)
void compiled_at_point(const frame& f, int first, int last);
void compiled_in_blocks(const frame& f, int first, int last);
#endif

/// F only puts off compiling them until a field is stored.
template <class F>
EDDY_API machine point_machine() {
#if defined(EDDY_COMPILED)
    return &compiled_at_point;
#else
    return &run_at_point<std::conditional_t<sizeof(F) != 0, void, F>>;
#endif
}

template <class F>
EDDY_API machine block_machine() {
#if defined(EDDY_COMPILED)
    return &compiled_in_blocks;
#else
    return &run_in_blocks<std::conditional_t<sizeof(F) != 0, void, F>>;
#endif
}

} // namespace eddy::detail::tape
