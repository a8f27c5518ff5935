// Regular grids of samples, and where in a buffer they go.
#pragma once

#include "error.hpp"
#include "slab_layout.hpp"
#include "vec.hpp"

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace eddy {
namespace detail {

/// Sizes and indices stay below this, so that their sums and doubles hold them exactly.
inline constexpr std::int64_t index_limit = std::int64_t{1} << 52;

/// A vec that is made from numbers of any type, from any vector, or from one number for every axis.
template <class T, int N>
struct loose_vec : vec<T, N> {
    template <arithmetic... A>
        requires(sizeof...(A) == N && N > 1)
    EDDY_API constexpr loose_vec(A... each) : vec<T, N>(converted(each)...) {}

    template <class V>
        requires(arithmetic<V> || vector_of<V, N>)
    EDDY_API constexpr loose_vec(const V& v)
        : vec<T, N>(make_vec<N>([&](int a) { return converted(component(v, a)); })) {}

private:
    template <arithmetic A>
    EDDY_API static constexpr T converted(A a) {
        if constexpr (std::integral<T>) {
            const auto x = static_cast<double>(a);
            demand(is_whole(x) && x >= -index_limit && x <= index_limit,
                   "a grid's size, first, extent and offset must be whole numbers within 2^52", x);
        }
        return static_cast<T>(a);
    }
};

/// The number of samples, which must fit in memory's indices.
template <int N>
EDDY_API constexpr std::size_t volume(const vec<std::int64_t, N>& size, const char* rule) {
    bool empty = false;
    for (int a = 0; a < N; ++a) {
        demand(size[a] >= 0, rule, static_cast<double>(size[a]));
        empty = empty || size[a] == 0;
    }
    if (empty) return 0;
    std::int64_t product = 1;
    for (int a = 0; a < N; ++a) {
        demand(size[a] <= PTRDIFF_MAX / product, "a grid's size must keep its volume within PTRDIFF_MAX",
               static_cast<double>(size[a]));
        product *= size[a];
    }
    return static_cast<std::size_t>(product);
}

} // namespace detail

/// Sample i lies at `origin + T(first + i) * step` on each axis, and x runs fastest. Chunks that share an
/// origin and a step, and differ in `first`, agree exactly where they meet.
template <int N, std::floating_point T = float>
struct grid {
    detail::loose_vec<std::int64_t, N> size = 0;
    detail::loose_vec<T, N> step = 1;
    detail::loose_vec<T, N> origin = 0;
    detail::loose_vec<std::int64_t, N> first = 0;

    /// The number of samples.
    EDDY_API constexpr std::size_t count() const { return detail::volume(size, "a grid's size must be at least 0"); }

    /// The coordinate of sample `i` on an axis.
    EDDY_INLINE constexpr T coordinate(int axis, std::int64_t i) const {
        return detail::coordinate_at(detail::single<T>(first[axis] + i), origin[axis], step[axis]).lanes;
    }
};

/// Places a grid's samples at `offset` in a larger buffer, whose size is `extent`. The rest is left alone.
template <int N>
struct block {
    detail::loose_vec<std::int64_t, N> extent = 0;
    detail::loose_vec<std::int64_t, N> offset = 0;
};

} // namespace eddy
