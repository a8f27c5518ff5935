// Seeds, and the hash that gives each lattice point its random bits. It uses 32-bit integer operations only.
//
// Each axis is mixed on its own, with its own key. A point's hash is the XOR of those, times a constant.
// So a cell's 2^N corners need 2N mixes, and then one XOR and one product each. Only the top bits are used.
#pragma once

#include "summary.hpp"

#include <concepts>

namespace eddy {

/// A 64-bit seed, from any built-in number: 7, 7u and 7.0 are one seed, and -1 is 2^64 - 1.
class seed {
    template <arithmetic A>
    EDDY_API static constexpr detail::u64 bits_of(A from) {
        if constexpr (std::floating_point<A>) {
            const auto x = static_cast<double>(from);
            if (!detail::is_whole(x) || x < -0x1p63 || x >= 0x1p64) return __builtin_bit_cast(detail::u64, x);
            return x < 0 ? bits_of(static_cast<std::int64_t>(x)) : static_cast<detail::u64>(x);
        } else {
            return static_cast<detail::u64>(+from);
        }
    }

public:
    template <arithmetic A>
    EDDY_API EDDY_PLAIN constexpr seed(A from) : value_(bits_of(from)) {
        // SplitMix64. It is a bijection, so the first two keys hold all 64 bits.
        for (int a = 0; a < 4; a += 2) {
            const detail::u64 z = detail::scrambled(value_ + 0x9E3779B97F4A7C15 * static_cast<unsigned>(a / 2 + 1));
            keys_[a] = static_cast<detail::u32>(z);
            keys_[a + 1] = static_cast<detail::u32>(z >> 32);
        }
    }

    EDDY_API constexpr operator std::uint64_t() const { return value_; }
    EDDY_INLINE constexpr std::uint32_t key(int axis) const { return keys_[axis]; }

private:
    detail::u64 value_;
    detail::u32 keys_[4]{};
};

namespace detail {

/// Odd multipliers, one for each axis. From xxHash's primes.
inline constexpr u32 axis_multiplier[4] = {0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F};

/// Odd multipliers that finish a hash. Each gives an unrelated number: a channel, or a cellular offset.
/// From MurmurHash3's and Wellons's integer mixers.
inline constexpr u32 finisher[4] = {0x85EBCA6B, 0x7FEB352D, 0xCC9E2D51, 0x846CA68B};

/// The first step for one axis. It is linear, so the next index is one addition of the multiplier away.
template <class Word>
EDDY_INLINE constexpr Word spread_index(int axis, const Word& index, const Word& key) {
    return index * axis_multiplier[axis] + key;
}

/// The second. The shift differs between axes, or it would commute with the XOR that combines them.
template <class Word>
EDDY_INLINE constexpr Word fold(int axis, const Word& x) {
    switch (axis) {
    case 0:
        return x ^ x.template shifted_right<15>();
    case 1:
        return x ^ x.template shifted_right<16>();
    case 2:
        return x ^ x.template shifted_right<17>();
    default:
        return x ^ x.template shifted_right<14>();
    }
}

} // namespace detail
} // namespace eddy
