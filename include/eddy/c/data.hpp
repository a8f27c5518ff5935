// Copies the arrays that a C caller gives for the node `sampled`.
#pragma once

#include "../batch/strided.hpp"
#include "../graph/library.hpp"
#include "errors.hpp"
#include "grids.hpp"

#include <span>

namespace eddy::detail::c {

/// Adds a copy of the array, and returns what owns that.
template <texel_type T>
EDDY_RARE std::shared_ptr<const void> add_copy(node_library& library, const eddy_data& data) {
    const T* first = given(static_cast<const T*>(data.values), "an array's values");
    std::shared_ptr<T[]> copy;
    with_constant_size<1, 3>(data.dimensions, [&](auto n) {
        const auto samples = grid_of<n, double>(data.grid);
        require_size("a sampled field's values", samples.count(), data.size);
        copy.reset(new T[strided(first, data.size, sizeof(T)).count]);
        std::copy_n(first, data.size, copy.get());
        library.add_data(data.name, std::span<const T>(copy.get(), data.size), samples);
    });
    return copy;
}

EDDY_RARE inline std::shared_ptr<const void> add_data(node_library& library, const eddy_data& data) {
    given(data.name, "an array's name");
    demand(data.dimensions >= 1 && data.dimensions <= 3, "an array's dimensions must be from 1 to 3", data.dimensions);
    demand(data.type >= EDDY_FLOAT && data.type <= EDDY_INT16, "an array's type must be from EDDY_FLOAT to EDDY_INT16",
           data.type);
    constexpr decltype(&add_copy<float>) by_type[] = {add_copy<float>,        add_copy<double>,
                                                      add_copy<std::uint8_t>, add_copy<std::uint16_t>,
                                                      add_copy<std::int8_t>,  add_copy<std::int16_t>};
    return by_type[data.type](library, data);
}

} // namespace eddy::detail::c
