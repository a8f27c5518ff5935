// Working memory that an engine lends to a grid.
#pragma once

#include "../core/containers.hpp"

#include <cstddef>

namespace eddy {

/// As the last argument of `evaluate` on a grid: memory to work in, in place of the heap's. Only that call may use it
/// meanwhile. What does not fit in it still comes from the heap.
struct workspace {
    void* memory = nullptr;
    std::size_t bytes = 0;

    EDDY_API constexpr workspace() {}
    EDDY_API constexpr workspace(void* first, std::size_t size) : memory(first), bytes(first != nullptr ? size : 0) {}
    template <detail::contiguous_range Range>
    EDDY_API explicit workspace(Range&& range) {
        auto&& all = detail::elements_of(range);
        memory = std::ranges::data(all);
        bytes = static_cast<std::size_t>(std::ranges::size(all)) * sizeof(*std::ranges::data(all));
    }
};

} // namespace eddy
