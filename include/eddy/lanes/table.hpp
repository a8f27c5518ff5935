// A table of sixteen small integers, laid out for each way an instruction set can look one up.
#pragma once

#include "compiler.hpp"

#include <bit>
#include <cstdint>

namespace eddy::detail {

using u32 = std::uint32_t;
using u64 = std::uint64_t;

/// Entries lie in [-37, 37], so that each differs from the first by an amount that fits `bytes`.
struct table {
    alignas(64) float floats[16]{};

    /// For a byte shuffle. An index below 16 in a 32-bit lane fetches its own entry into the low byte, and
    /// entry 0, which is 0x4B, into the other three. As a float, 0x4B4B4Bxx counts in steps of exactly 1, so
    /// subtracting `bias` leaves the entry. That is two operations, with no mask and no conversion.
    alignas(16) std::uint8_t bytes[16]{};
    float bias = 0;

    constexpr table() = default;
    constexpr explicit table(const int (&entries)[16]) {
        for (int i = 0; i < 16; ++i) {
            floats[i] = static_cast<float>(entries[i]);
            bytes[i] = static_cast<std::uint8_t>(0x4B + entries[i] - entries[0]);
        }
        bias = std::bit_cast<float>(u32{0x4B4B4B4B}) - floats[0];
    }
};

} // namespace eddy::detail
