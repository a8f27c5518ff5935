// A table of sixteen small numbers, laid out for each way an instruction set can look one up.
#pragma once

#include "compiler.hpp"

#include <bit>
#include <cstdint>

namespace eddy::detail {

using u32 = std::uint32_t;
using u64 = std::uint64_t;

/// Sixteen multiples of a power of 1/4.
struct table {
    alignas(64) float floats[16]{};

    /// For a byte shuffle. An index below 16 in a 32-bit lane fetches its own entry into the low byte, and
    /// entry 0 into the other three. Read as a float, 0x4B4B4Bxx counts in steps of 1, 0x4A4A4Axx in steps of
    /// 1/4, and so on. So subtracting `bias` leaves the entry: two operations, with no mask or conversion.
    alignas(16) std::uint8_t bytes[16]{};
    float bias = 0;

    constexpr table() = default;

    /// Entry i is `counts[i] / 4^quarterings`. No count may be 73 below the first, or 181 above it.
    EDDY_API constexpr table(const int (&counts)[16], int quarterings) {
        const int first = 0x4B - quarterings;
        for (int i = 0; i < 16; ++i) {
            floats[i] = static_cast<float>(counts[i]) / static_cast<float>(1 << 2 * quarterings);
            bytes[i] = static_cast<std::uint8_t>(first + counts[i] - counts[0]);
        }
        bias = std::bit_cast<float>(static_cast<u32>(first) * 0x01010101) - floats[0];
    }
};

} // namespace eddy::detail
