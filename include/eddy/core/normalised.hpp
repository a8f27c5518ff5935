// Integers that stand for the numbers from 0 to 1, or if they are signed from -1 to 1, as a GPU's textures do.
#pragma once

#include "math.hpp"

#include <concepts>
#include <cstdint>

namespace eddy::detail {

template <class T>
concept normalised_integer = std::same_as<T, std::uint8_t> || std::same_as<T, std::int8_t> ||
                             std::same_as<T, std::uint16_t> || std::same_as<T, std::int16_t>;

/// The integer that stands for 1.
template <normalised_integer T>
inline constexpr int unit_of = (1 << (8 * sizeof(T) - (std::is_signed_v<T> ? 1 : 0))) - 1;

/// The nearest such integer, in the low bits of each lane. NaN gives 0.
template <normalised_integer T, class Lane>
EDDY_INLINE constexpr word_t<Lane> to_normalised(const Lane& x) {
    const Lane limited = clamp(x, std::is_signed_v<T> ? -1 : 0, 1);
    // The sum's last bit is worth 1.
    const Lane whole =
        choose(limited < 2, limited, Lane(0)) * unit_of<T> + (sizeof(precision_t<Lane>) == 4 ? 0x1.8p23 : 0x1.8p52);
    return to_bits(whole);
}

} // namespace eddy::detail
