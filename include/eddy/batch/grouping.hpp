// A pack of points pays for every obstacle that any of them is near. So a field with obstacles sorts points into
// groups that are near the same one, and a batch takes them a group at a time. No result depends on that.
//
// Such a field has `grouping()`. That gives the part of it which has `group_of(p)`: a whole number from 0 to 255.
#pragma once

#include "../core/vec.hpp"
#include "../lanes/dispatch.hpp"

#include <cstdint>

namespace eddy::detail {

template <class F>
concept has_groups = requires(const F& f) { f.grouping(); };

template <has_groups F, class T, int N>
struct group_kernel {
    const F& source;
    const T* const* rows;
    int count;
    std::uint8_t* groups;

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<T, Isa>;
        for (int i = 0; i < count; i += Lane::width) {
            const word_t<Lane> found = to_index(
                source.grouping().group_of(make_vec<N>([&](int a) EDDY_LAMBDA { return Lane::load(rows[a] + i); })));
            for (int k = 0; k < Lane::width; ++k) groups[i + k] = static_cast<std::uint8_t>(lane_of<u32>(found, k));
        }
    }
};

/// Finds the groups of `count` points, which fill whole packs. There is one row of coordinates for each axis.
using group_finder = void (*)(const void* field, const void* const* rows, int count, std::uint8_t* groups);

template <has_groups F, class T, int N>
EDDY_API void find_groups(const void* field, const void* const* rows, int count, std::uint8_t* groups) {
    array<const T*, N> typed;
    for (int a = 0; a < N; ++a) typed[a] = static_cast<const T*>(rows[a]);
    dispatch<T>(group_kernel<F, T, N>{*static_cast<const F*>(field), typed.at, count, groups});
}

/// A field's `group_finder`, or null.
template <class F, class T, int N>
EDDY_API constexpr group_finder group_finder_for() {
    if constexpr (has_groups<F> && (N == 2 || N == 3)) return &find_groups<F, T, N>;
    else return nullptr;
}

} // namespace eddy::detail
