// Storage with an entry for each member of an obstacle, or for each pair of members.
#pragma once

#include "../../core/dual.hpp"

#include <cstddef>
#include <vector>

namespace eddy::detail {

/// `Count` entries in place. With a `Count` of 0, any number of them on the heap.
template <class T, int Count>
struct list : array<T, Count> {
    list() = default;
    EDDY_API constexpr explicit list(int /*count*/) : array<T, Count>{} {}
};

template <class T>
struct list<T, 0> {
    std::vector<T> at;

    list() = default;
    EDDY_API explicit list(int count) : at(static_cast<std::size_t>(count)) {}

    EDDY_INLINE T& operator[](int i) { return at[static_cast<std::size_t>(i)]; }
    EDDY_INLINE const T& operator[](int i) const { return at[static_cast<std::size_t>(i)]; }
};

template <class T, int Count>
struct pair_table {
    int count;
    list<T, Count * Count> entries;

    pair_table() = default;
    EDDY_API constexpr explicit pair_table(int n) : count(n), entries(n * n) {}

    EDDY_INLINE constexpr T& operator()(int i, int j) { return entries[i * count + j]; }
    EDDY_INLINE constexpr const T& operator()(int i, int j) const { return entries[i * count + j]; }
};

} // namespace eddy::detail
