// The points at which values are pinned, and the digest of a field's results there.
#pragma once

#include "results.hpp"

namespace support {

inline constexpr std::size_t point_count = 40;

/// Under -ffast-math a compiler may drop a NaN or an infinity that it can see, before eddy gets it.
inline std::uint32_t hidden(std::uint32_t bits) {
    const volatile std::uint32_t copy = bits;
    return copy;
}

/// Ordinary coordinates, then whole, tiny, large, huge and not finite ones. All are exact in T.
template <class T, int N>
constexpr eddy::vec<T, N> point_number(std::size_t i) {
    constexpr T sizes[] = {0,      1,      0x1p-40F, 0x1p-15F, 0x1p-8F, 0x1p3F,
                           0x1p8F, 0x1p9F, 0x1p17F,  0x1p29F,  0x1p50F, 0x1p70F};
    eddy::vec<T, N> p{};
    std::uint32_t state = static_cast<std::uint32_t>(i) * 0x9E3779B1 + 1;
    for (int a = 0; a < N; ++a) {
        state = (state ^ (state >> 15)) * 0x2C9277B5 + 1;
        p[a] = static_cast<T>(static_cast<std::int32_t>(state) >> 8) * (i < 26 ? 0x1p-20F : sizes[(i - 26) % 12]);
    }
    if (i >= 38) {
        const std::uint32_t bits = i == 38 ? 0x7FC00000 : 0xFF800000;
        p[N - 1] = static_cast<T>(std::bit_cast<float>(std::is_constant_evaluated() ? bits : hidden(bits)));
    }
    return p;
}

/// FNV-1a, a word at a time, with a shift so that high bits count too.
inline void absorb(std::uint64_t& digest, std::uint64_t word) {
    digest = (digest ^ word) * 0x100000001B3;
    digest ^= digest >> 32;
}

template <class Floats, class Doubles>
std::uint64_t digest_of(const Floats& in_float, const Doubles& in_double) {
    std::uint64_t digest = 0xCBF29CE484222325;
    const auto take = [&](auto x) { absorb(digest, promised_bits(x)); };
    for (const auto& result : in_float) each_number(result, take);
    for (const auto& result : in_double) each_number(result, take);
    return digest;
}

} // namespace support
