// eddy's own small vector, which converts to and from everybody else's.
#pragma once

#include "dual.hpp"
#include "vector_traits.hpp"

#include <concepts>
#include <type_traits>
#include <utility>

namespace eddy {
namespace detail {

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

/// A vector of N numbers that can be returned as a result.
template <class V, int N>
concept result_vector =
    vector_of<V, N> && std::is_class_v<V> && requires(V& v, element_t<V> x) { vector_traits<V>::set(v, 0, x); };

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

    template <detail::result_vector<N> V>
        requires(arithmetic<T> && !std::derived_from<V, detail::members<detail::element_t<V>, N>>)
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

/// The first M components of v. Those that it lacks are 0.
template <int M, class X, int N>
EDDY_INLINE constexpr vec<X, M> resized(const vec<X, N>& v) {
    return make_vec<M>([&](int a) EDDY_LAMBDA { return a < N ? v[a] : X(0); });
}

/// `use(std::integral_constant<int, n>)`, for an n from `Low` to `High`.
template <int Low, int High, class Use>
EDDY_API constexpr auto with_constant_size(int n, const Use& use) {
    if constexpr (Low < High) {
        if (n > Low) return with_constant_size<Low + 1, High>(n, use);
    }
    return use(std::integral_constant<int, Low>{});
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
