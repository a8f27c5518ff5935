// Buffers whose elements lie a fixed number of bytes apart, such as one attribute of interleaved vertices.
#pragma once

#include "buffers.hpp"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace eddy {
namespace detail {

/// As much of an iterator as a `column` uses.
template <class T>
struct stride_pointer {
    using difference_type = std::ptrdiff_t;

    T* first;
    std::size_t stride;

    EDDY_INLINE T& operator*() const { return *first; }
    EDDY_INLINE T& operator[](difference_type i) const {
        using byte = std::conditional_t<std::is_const_v<T>, const char, char>;
        return *reinterpret_cast<T*>(reinterpret_cast<byte*>(first) + static_cast<std::size_t>(i) * stride);
    }
};

template <class Iterator>
inline constexpr bool is_stride_pointer = false;
template <class T>
inline constexpr bool is_stride_pointer<stride_pointer<T>> = true;

} // namespace detail

/// `count` numbers or vectors, `stride` bytes apart: `strided(&vertices[0].normal, count, sizeof(vertex))`.
template <class T, std::integral Count, std::integral Stride>
EDDY_API auto strided(T* first, Count count, Stride stride) {
    using detail::demand;
    const auto elements = static_cast<double>(count);
    const auto bytes = static_cast<double>(stride);
    demand(bytes >= sizeof(T) && static_cast<std::size_t>(stride) % alignof(T) == 0,
           "a stride is in bytes. It must hold an element, and be a multiple of its alignment", bytes);
    demand(elements >= 0 && elements * bytes < static_cast<double>(PTRDIFF_MAX),
           "a strided buffer's count must be at least 0, and fit in memory", elements);
    demand(first != nullptr || count == 0, "a strided buffer's pointer is null");
    return detail::column<detail::stride_pointer<T>>{{first, static_cast<std::size_t>(stride)},
                                                     static_cast<std::size_t>(count)};
}

/// The same for vectors of N plain numbers: `strided<3>(floats + 3, count, 8 * sizeof(float))`.
template <std::size_t N, arithmetic T, std::integral Count, std::integral Stride>
EDDY_API auto strided(T* first, Count count, Stride stride) {
    return strided(reinterpret_cast<T(*)[N]>(first), count, stride);
}

} // namespace eddy
