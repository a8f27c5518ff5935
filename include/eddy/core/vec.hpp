// eddy's own small vector, and the trait through which it reads and writes everybody else's.
#pragma once

#include "dual.hpp"

#include <array>
#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace eddy {

/// Specialise this to use a vector type that has no members `x`, `y`, `z`, `w`:
///
///     static constexpr int size = 3;
///     static float get(const V& v, int axis);
///     static void set(V& v, int axis, float value);
template <class V>
struct vector_traits;

namespace detail {

template <class V>
concept has_x = requires(const V& v) { v.x; };
template <class V>
concept has_y = requires(const V& v) { v.y; };
template <class V>
concept has_z = requires(const V& v) { v.z; };
template <class V>
concept has_w = requires(const V& v) { v.w; };

template <class V, class T, std::size_t N>
struct indexed_traits {
    static constexpr int size = static_cast<int>(N);
    EDDY_INLINE static constexpr const T& get(const V& v, int axis) { return v[static_cast<std::size_t>(axis)]; }
    EDDY_INLINE static constexpr void set(V& v, int axis, const T& value) { v[static_cast<std::size_t>(axis)] = value; }
};

template <class V>
struct named_traits {};

template <has_x V>
struct named_traits<V> {
    using element = std::remove_cv_t<decltype(V::x)>;
    static constexpr int size = !has_y<V> ? 1 : !has_z<V> ? 2 : !has_w<V> ? 3 : 4;

    template <class MaybeConst>
    EDDY_INLINE static constexpr auto& get(MaybeConst& v, int axis) {
        if constexpr (size > 3)
            if (axis == 3) return v.w;
        if constexpr (size > 2)
            if (axis == 2) return v.z;
        if constexpr (size > 1)
            if (axis == 1) return v.y;
        return v.x;
    }
    EDDY_INLINE static constexpr void set(V& v, int axis, const element& value) { get(v, axis) = value; }
};

template <class T, int N>
struct members {
    static_assert(N >= 1 && N <= 4, "eddy: points and vectors have 1 to 4 dimensions");
    T x, y, z, w;
};
template <class T>
struct members<T, 1> {
    T x;
};
template <class T>
struct members<T, 2> {
    T x, y;
};
template <class T>
struct members<T, 3> {
    T x, y, z;
};

} // namespace detail

template <class V>
struct vector_traits : detail::named_traits<V> {};
template <class T, std::size_t N>
struct vector_traits<std::array<T, N>> : detail::indexed_traits<std::array<T, N>, T, N> {};
template <class T, std::size_t N>
struct vector_traits<T[N]> : detail::indexed_traits<T[N], T, N> {};

/// A glm vector, a std::array, an `eddy::vec`, a type with members x, y, z, or one with `vector_traits`.
template <class V>
concept vector = requires { vector_traits<V>::size; };

namespace detail {

template <class V>
inline constexpr int size_of = 0;
template <vector V>
inline constexpr int size_of<V> = vector_traits<V>::size;

template <class V, int N>
concept vector_of = vector<V> && size_of<V> == N;

/// An axis of a vector. Anything else is the same on every axis.
template <class V>
EDDY_INLINE constexpr decltype(auto) component(const V& v, [[maybe_unused]] int axis) {
    if constexpr (vector<V>) return vector_traits<V>::get(v, axis);
    else return (v);
}

template <class V>
using element_t = std::remove_cvref_t<decltype(component(std::declval<const V&>(), 0))>;

} // namespace detail

/// A vector of 1 to 4 values, named x, y, z, w. It converts to and from every other `vector` of its size.
template <class T, int N>
struct vec : detail::members<T, N> {
    vec() = default;

    template <class... A>
        requires(sizeof...(A) == N && ((std::same_as<A, T> || (numeric<A> && std::constructible_from<T, A>)) && ...))
    EDDY_INLINE constexpr vec(const A&... each) : detail::members<T, N>{static_cast<T>(each)...} {}

    template <detail::vector_of<N> V>
        requires(!std::same_as<V, T> && std::constructible_from<T, detail::element_t<V>>)
    EDDY_INLINE constexpr vec(const V& other) {
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) (*this)[a] = static_cast<T>(detail::component(other, a));
    }

    template <detail::vector_of<N> V>
        requires(arithmetic<T> && std::is_class_v<V> && !std::derived_from<V, detail::members<detail::element_t<V>, N>>)
    EDDY_INLINE constexpr operator V() const {
        V other{};
        for (int a = 0; a < N; ++a) vector_traits<V>::set(other, a, static_cast<detail::element_t<V>>((*this)[a]));
        return other;
    }

    EDDY_INLINE constexpr operator T() const
        requires(N == 1 && arithmetic<T>)
    {
        return this->x;
    }

    EDDY_INLINE static constexpr int size() { return N; }

    template <std::integral I>
    EDDY_INLINE constexpr T& operator[](I axis) {
        return detail::named_traits<detail::members<T, N>>::get(*this, static_cast<int>(axis));
    }
    template <std::integral I>
    EDDY_INLINE constexpr const T& operator[](I axis) const {
        return detail::named_traits<detail::members<T, N>>::get(*this, static_cast<int>(axis));
    }

    EDDY_INLINE friend constexpr bool operator==(const vec& a, const vec& b)
        requires std::equality_comparable<T>
    {
        for (int i = 0; i < N; ++i)
            if (!(a[i] == b[i])) return false;
        return true;
    }
};

template <numeric... A>
vec(A...) -> vec<detail::common_t<A...>, sizeof...(A)>;

namespace detail {

template <class V>
inline constexpr bool is_vec = false;
template <class T, int N>
inline constexpr bool is_vec<vec<T, N>> = true;

/// The vector of `f(axis)`.
template <int N, class F>
EDDY_INLINE constexpr auto make_vec(const F& f) {
    vec<std::remove_cvref_t<decltype(f(0))>, N> v;
    EDDY_UNROLL
    for (int a = 0; a < N; ++a) v[a] = f(a);
    return v;
}

/// The sum of `f(axis)`, from left to right.
template <int N, class F>
EDDY_INLINE constexpr auto sum_over(const F& f) {
    auto sum = f(0);
    EDDY_UNROLL
    for (int a = 1; a < N; ++a) sum = sum + f(a);
    return sum;
}

/// The size that the vectors among `A` share, or 0 if there is none.
template <class... A>
EDDY_API constexpr int shared_size() {
    constexpr int size = [] {
        int most = 0;
        ((most = size_of<A> > most ? size_of<A> : most), ...);
        return most;
    }();
    static_assert(((size_of<A> == 0 || size_of<A> == size) && ...),
                  "eddy: these vectors differ in their number of dimensions");
    return size;
}

} // namespace detail
} // namespace eddy
