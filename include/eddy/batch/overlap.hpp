// Refuses an output that overlaps the input, unless each result replaces its own point. Anything else would
// depend on the order in which blocks and threads run.
#pragma once

#include "buffers.hpp"
#include "strided.hpp"
#include "workspace.hpp"

namespace eddy::detail {

/// `count` elements of `size` bytes each, which start `stride` bytes apart. There is at least one.
struct extent {
    std::uintptr_t begin;
    std::size_t size;
    std::size_t count;
    std::size_t stride;

    EDDY_API std::uintptr_t end() const { return begin + stride * (count - 1) + size; }
    EDDY_API bool meets(const extent& other) const { return begin < other.end() && other.begin < end(); }

    /// Whether both are parts of the same records, so that an element meets no other's but its own.
    EDDY_API bool pairs_with(const extent& other) const {
        return stride == other.stride && begin + size <= other.begin + stride &&
               other.begin + other.size <= begin + stride;
    }
};

template <class T>
EDDY_API extent extent_of(const T* first, std::size_t count, std::size_t stride = sizeof(T)) {
    return {reinterpret_cast<std::uintptr_t>(first), sizeof(T), count, stride};
}

template <class T, int N>
EDDY_API array<extent, N> extents(const separate_axes<T, N>& b) {
    array<extent, N> each{};
    for (int k = 0; k < N; ++k) each[k] = extent_of(b.rows[k], b.count);
    return each;
}

template <std::contiguous_iterator Iterator, class Projection>
EDDY_API array<extent, 1> extents(const column<Iterator, Projection>& b) {
    return {{extent_of(&*b.first, b.count)}};
}

template <class T>
EDDY_API array<extent, 1> extents(const column<stride_pointer<T>>& b) {
    return {{extent_of(b.first.first, b.count, b.first.stride)}};
}

template <class View>
concept has_extents = requires(const View& v) { extents(v); };

template <class View>
concept has_addresses = requires(const View& v) { &v[0]; };

inline constexpr const char* overlap_rule = "out overlaps the points or itself. It may only be the points themselves";

template <class Out>
EDDY_API constexpr void require_distinct_rows([[maybe_unused]] const Out& out) {
    if constexpr (is_separate_axes<Out>) {
        if (std::is_constant_evaluated() || out.count == 0) return;
        const auto rows = extents(out);
        for (int k = 1; k < Out::dimensions; ++k) {
            for (int j = 0; j < k; ++j) demand(!rows[k].meets(rows[j]), overlap_rule);
        }
    }
}

template <class In, class Out>
EDDY_API constexpr void require_apart([[maybe_unused]] const In& in, const Out& out) {
    require_distinct_rows(out);
    if (out.count == 0) return;
    if constexpr (has_extents<In> && has_extents<Out>) {
        if (!std::is_constant_evaluated()) {
            const auto reads = extents(in);
            const auto writes = extents(out);
            for (const extent& read : reads.at) {
                for (const extent& write : writes.at)
                    demand(!read.meets(write) || read.pairs_with(write), overlap_rule);
            }
            return;
        }
    }
    if constexpr (has_addresses<In> && has_addresses<Out>) {
        // Without extents, look for either's first element in the other. That finds shifts and reversals.
        const auto same = [](const void* a, const void* b) { return a == b; };
        for (std::size_t i = 1; i < out.count; ++i)
            demand(!same(&in[i], &out[0]) && !same(&in[0], &out[i]), overlap_rule);
    }
}

template <class Out>
EDDY_API constexpr void require_outside([[maybe_unused]] const workspace& lent, [[maybe_unused]] const Out& out) {
    if constexpr (has_extents<Out>) {
        if (std::is_constant_evaluated() || lent.bytes == 0 || out.count == 0) return;
        const auto writes = extents(out);
        for (const extent& write : writes.at)
            demand(!write.meets(extent_of(static_cast<const char*>(lent.memory), lent.bytes)),
                   "the workspace overlaps out. Lend memory that holds nothing else");
    }
}

/// For two buffers that are both written.
template <class First, class Second>
EDDY_API void require_separate(const First& first, const Second& second) {
    require_distinct_rows(first);
    require_apart(first, second);
    [[maybe_unused]] constexpr const char* rule = "positions and velocities must not overlap";
    if constexpr (has_addresses<First> && has_addresses<Second>) {
        demand(first.count == 0 || !extent_of(&first[0], 1).meets(extent_of(&second[0], 1)), rule);
    } else if constexpr (is_separate_axes<First> && is_separate_axes<Second>) {
        for (const void* row : first.rows.at) {
            for (const void* other : second.rows.at) demand(first.count == 0 || row != other, rule);
        }
    }
}

} // namespace eddy::detail
