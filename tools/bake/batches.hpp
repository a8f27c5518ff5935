// Loops of a fixed length, which compilers turn into SIMD even at -O2.
#pragma once

#include <algorithm>
#include <array>
#include <span>

namespace tools {

inline constexpr std::size_t batch_size = 256;
using batch = std::array<float, batch_size>;

/// Calls `use(batch, first, count)` for all values in turn. The last batch is filled up with its first value.
template <class Use>
void in_batches(std::span<const float> values, const Use& use) {
    for (std::size_t first = 0; first < values.size(); first += batch_size) {
        const std::size_t count = std::min(batch_size, values.size() - first);
        batch some;
        std::fill(std::copy_n(&values[first], count, some.begin()), some.end(), values[first]);
        use(some, first, count);
    }
}

} // namespace tools
