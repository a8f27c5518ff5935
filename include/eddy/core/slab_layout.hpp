// How a grid is cut into slabs that stay in the cache, and the coordinates of a slab.
#pragma once

#include "../lanes/dispatch.hpp"
#include "dual.hpp"

#include <cstdint>

namespace eddy::detail {

/// The widest pack. A row that is padded to it suits every instruction set.
inline constexpr int widest_pack = 32;

EDDY_INLINE constexpr int padded(int count, int width = widest_pack) { return (count + width - 1) / width * width; }

/// The results of a slab that is swept. With the sums and layers beside them, they fit a second-level cache of 512 KB.
inline constexpr int slab_bytes = 192 << 10;

struct slab_layout {
    array<int, 4> shape;
    array<std::int64_t, 4> count; ///< Slabs along each axis.

    EDDY_API constexpr slab_layout() : shape{}, count{} {}

    /// Slabs of about `samples` each, for a grid of `size` that is not empty. Rows are cut at multiples of `unit`.
    EDDY_API constexpr slab_layout(const array<std::int64_t, 4>& size, int dimensions, int samples, int unit,
                                   bool sweeps)
        : shape{1, 1, 1, 1}, count{1, 1, 1, 1} {
        // A small grid is one slab, and that is quickly told.
        std::int64_t all = size[0] + unit;
        for (int a = 1; a < dimensions && all <= samples; ++a) all *= size[a] <= samples ? size[a] : samples;
        if (all <= samples) {
            for (int a = 0; a < dimensions; ++a)
                shape[a] = padded(static_cast<int>(size[a]), a == 0 && sweeps ? unit : 1);
            return;
        }
        const auto divide = [&](int a, int wanted) {
            int room = samples;
            for (int b = 0; b < dimensions; ++b) room /= b == a ? 1 : shape[b];
            const int least = a == 0 ? unit : 1;
            const int fits = (wanted < room ? wanted : room) / least * least;
            const int limit = fits > least ? fits : least;
            count[a] = (size[a] + limit - 1) / limit;
            shape[a] =
                padded(static_cast<int>((size[a] + count[a] - 1) / count[a]), sweeps || count[a] > 1 ? least : 1);
            count[a] = (size[a] + shape[a] - 1) / shape[a];
        };
        // A sweep's slab is deep along the last axis, to share each layer's work, and then has long rows. The
        // limits are a little over powers of two, because chunks often have a border of one or two samples.
        for (int a = dimensions - 1; a > 0 && sweeps; --a) divide(a, a < dimensions - 1 ? 8 : dimensions < 4 ? 66 : 10);
        for (int a = 0; a < dimensions; ++a) divide(a, samples);
    }

    /// How many samples along an axis of `size` the slab has that starts at `first`.
    EDDY_API constexpr int extent_from(int a, std::int64_t first, std::int64_t size) const {
        return size - first < shape[a] ? static_cast<int>(size - first) : shape[a];
    }
};

template <class Lane, class T>
EDDY_INLINE constexpr Lane coordinate_at(const Lane& index, T origin, T step) {
    return origin + index * step;
}

/// The coordinates from index `first` on. `line` must have room for whole packs.
template <class T>
EDDY_API void list_coordinates(T* line, int count, T origin, T step, std::int64_t first) {
    using Lane = pack<T, baseline>;
    static constexpr T counting[] = {0, 1, 2, 3};
    // While T counts exactly, the indices are sums.
    if (first > -(1 << 23) && first < 1 << 23) {
        for (int i = 0; i < count; i += Lane::width)
            coordinate_at(Lane::load(counting) + (first + i), origin, step).store(line + i);
    } else {
        for (int i = 0; i < count; ++i) line[i] = coordinate_at(single<T>(first + i), origin, step).lanes;
    }
}

} // namespace eddy::detail
