// The user's buffers, as a batch sees them: something to read coordinates from, or to write results to.
#pragma once

#include "../core/call.hpp"
#include "../core/containers.hpp"
#include "../core/error.hpp"
#include "../core/normalised.hpp"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <type_traits>

namespace eddy {
namespace detail {

/// Whether an element is four bytes in one number, with the first component in the lowest.
template <class Out, class Result>
concept holds_rgba = std::same_as<Out, u32> && size_of<Result> == 4 && number_count<Result> == 4;

/// Writes the numbers of one result, which has the shape of `Result`. `get(k)` is the k-th.
template <class Result, class Out, class Get>
EDDY_INLINE constexpr void assign(Out& out, int first, const Get& get) {
    if constexpr (is_value_gradient<Result>) {
        static_assert(std::is_class_v<Out>,
                      "eddy: with_gradient writes to pairs, such as eddy::value_gradient<float, glm::vec3>");
        auto& [value, gradient] = out;
        assign<decltype(Result::value)>(value, first, get);
        assign<decltype(Result::gradient)>(gradient, first + number_count<decltype(Result::value)>, get);
    } else if constexpr (holds_rgba<Out, Result>) {
        out = u32{get(0)} | u32{get(1)} << 8 | u32{get(2)} << 16 | u32{get(3)} << 24;
    } else if constexpr (is_vec<Result> && (size_of<Result> > 1 || vector<Out>)) {
        static_assert(size_of<Out> == size_of<Result>,
                      "eddy: this field gives vectors, so the output must hold vectors of that size");
        EDDY_UNROLL
        for (int a = 0; a < size_of<Out>; ++a) {
            element_t<Out> part{};
            assign<element_t<Result>>(part, first + a * number_count<element_t<Result>>, get);
            vector_traits<Out>::set(out, a, part);
        }
    } else {
        constexpr bool fits = std::floating_point<Out> ||
                              (normalised_integer<Out> && std::integral<std::remove_cvref_t<decltype(get(0))>>);
        static_assert(
            fits, "eddy: this field gives numbers, so the output must hold float, double, or 8- or 16-bit integers");
        if constexpr (fits) out = static_cast<Out>(get(first));
    }
}

/// A reference stays one. What a view yields by value stays a value, so that it does not dangle.
struct whole_element {
    template <class E>
    EDDY_INLINE constexpr E operator()(E&& element) const {
        return static_cast<E&&>(element);
    }
};

template <class Member, class Class>
struct member_of {
    Member Class::* member;
    template <class E>
    EDDY_INLINE constexpr auto& operator()(E& element) const {
        return element.*member;
    }
};

/// A range of numbers or vectors, or one member of a range of structs.
template <class Iterator, class Projection = whole_element>
struct column {
    using reference = decltype(Projection{}(*std::declval<Iterator>()));
    using element = std::remove_cvref_t<reference>;
    using number = element_t<element>;
    static constexpr int dimensions = vector<element> ? size_of<element> : 1;

    /// Whether kernels in precision T can use the memory as it is, for results of K numbers.
    template <class T, int K>
    static constexpr bool direct = K == 1 && std::contiguous_iterator<Iterator> &&
                                   std::same_as<Projection, whole_element> && std::same_as<element, T>;

    Iterator first;
    std::size_t count;
    Projection project{};

    EDDY_INLINE constexpr reference operator[](std::size_t i) const {
        return project(first[static_cast<std::iter_difference_t<Iterator>>(i)]);
    }
    EDDY_INLINE constexpr auto* row(int /*k*/) const { return &*first; }
    EDDY_INLINE constexpr number get(std::size_t i, int axis) const { return component((*this)[i], axis); }

    template <class Result, class Get>
    EDDY_INLINE constexpr void put(std::size_t i, const Get& get) const {
        static_assert(std::is_lvalue_reference_v<reference> && !std::is_const_v<std::remove_reference_t<reference>>,
                      "eddy: the output can't be written to");
        assign<Result>((*this)[i], 0, get);
    }
};

/// One array for each axis. See `eddy::axes`.
template <class T, int N>
struct separate_axes {
    using number = std::remove_const_t<T>;
    static constexpr int dimensions = N;

    template <class Precision, int K>
    static constexpr bool direct = K == N && std::same_as<number, Precision>;

    array<T*, N> rows;
    std::size_t count;

    EDDY_INLINE constexpr T* row(int k) const { return rows[k]; }
    EDDY_INLINE constexpr number get(std::size_t i, int axis) const { return rows[axis][i]; }

    template <class Result, class Get>
    EDDY_INLINE constexpr void put(std::size_t i, const Get& get) const {
        static_assert(number_count<Result> == N, "eddy: the output needs one array for each number of the result");
        static_assert(!std::is_const_v<T>, "eddy: the output can't be written to");
        for (int k = 0; k < N; ++k) assign<number>(rows[k][i], k, get);
    }
};

template <class B>
inline constexpr bool is_separate_axes = false;
template <class T, int N>
inline constexpr bool is_separate_axes<separate_axes<T, N>> = true;

template <class B>
inline constexpr bool is_column = false;
template <class Iterator, class Projection>
inline constexpr bool is_column<column<Iterator, Projection>> = true;

/// A random-access range, an engine's array, `eddy::axes` or `eddy::strided`.
template <class B>
concept buffer = indexed_range<B> || is_separate_axes<std::remove_cvref_t<B>> || is_column<std::remove_cvref_t<B>>;

template <buffer B, class Projection = whole_element>
EDDY_API constexpr auto view_of(B& b, const Projection& project = {}) {
    if constexpr (indexed_range<B>) {
        auto&& elements = elements_of(b);
        return column<decltype(std::ranges::begin(elements)), Projection>{
            std::ranges::begin(elements), static_cast<std::size_t>(std::ranges::size(elements)), project};
    } else {
        return b;
    }
}

} // namespace detail

/// Points, or results, as one contiguous array for each axis. This is the fastest layout: nothing is copied.
/// For `with_gradient` the first array takes the values.
template <detail::contiguous_range First, detail::contiguous_range... Rest>
EDDY_API constexpr auto axes(First&& first, Rest&&... rest) {
    return [](auto&& row, auto&&... rows) {
        using T = std::remove_pointer_t<
            std::common_type_t<decltype(std::ranges::data(row)), decltype(std::ranges::data(rows))...>>;
        const auto count = static_cast<std::size_t>(std::ranges::size(row));
        (detail::require_size("each array in axes", count, static_cast<std::size_t>(std::ranges::size(rows))), ...);
        return detail::separate_axes<T, 1 + sizeof...(rows)>{{std::ranges::data(row), std::ranges::data(rows)...},
                                                             count};
    }(detail::elements_of(first), detail::elements_of(rest)...);
}

} // namespace eddy
