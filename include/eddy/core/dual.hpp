// Dual numbers, which carry exact derivatives through arithmetic, and the traits that all number types share.
#pragma once

#include "../lanes/pack.hpp"

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace eddy {
namespace detail {

/// A plain array. It is indexed by int, and costs less than std::array in a debug build.
template <class T, int N>
struct array {
    T at[static_cast<std::size_t>(N)];

    EDDY_INLINE constexpr T& operator[](int i) { return at[i]; }
    EDDY_INLINE constexpr const T& operator[](int i) const { return at[i]; }
};

template <class U, class T, class Self>
concept constant_for = !std::same_as<U, Self> && std::convertible_to<U, T>;

} // namespace detail

/// A value and its partial derivatives along N axes. T may be a dual itself, which gives second derivatives.
template <class T, int N>
struct dual {
    T value;
    detail::array<T, N> slope;

    dual() = default;

    template <detail::constant_for<T, dual> U>
    EDDY_INLINE constexpr dual(const U& constant) : dual(T(constant), [](int) EDDY_LAMBDA { return T(0); }) {}

    /// The slope along axis `a` is `slope_along(a)`.
    template <std::invocable<int> F>
    EDDY_INLINE constexpr dual(const T& v, const F& slope_along) : value(v) {
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) slope[a] = slope_along(a);
    }

    /// The chain rule: f(*this), given f and its derivative at `value`.
    EDDY_INLINE constexpr dual chained(const T& f, const T& derivative) const {
        return {f, [&](int a) EDDY_LAMBDA { return slope[a] * derivative; }};
    }

    EDDY_INLINE friend constexpr dual operator+(const dual& x, const dual& y) {
        return {x.value + y.value, [&](int a) EDDY_LAMBDA { return x.slope[a] + y.slope[a]; }};
    }
    EDDY_INLINE friend constexpr dual operator-(const dual& x, const dual& y) {
        return {x.value - y.value, [&](int a) EDDY_LAMBDA { return x.slope[a] - y.slope[a]; }};
    }
    EDDY_INLINE friend constexpr dual operator*(const dual& x, const dual& y) {
        return {x.value * y.value, [&](int a) EDDY_LAMBDA { return x.slope[a] * y.value + x.value * y.slope[a]; }};
    }
    EDDY_INLINE friend constexpr dual operator/(const dual& x, const dual& y) {
        const T quotient = x.value / y.value;
        const T inverse = 1 / y.value;
        return {quotient, [&](int a) EDDY_LAMBDA { return (x.slope[a] - quotient * y.slope[a]) * inverse; }};
    }
    EDDY_INLINE friend constexpr dual operator-(const dual& x) { return 0 - x; }

    // With a constant on one side, which spares the products with zero.
    template <detail::constant_for<T, dual> U>
    EDDY_INLINE friend constexpr dual operator+(const dual& x, const U& c) {
        return {x.value + c, [&](int a) EDDY_LAMBDA { return x.slope[a]; }};
    }
    template <detail::constant_for<T, dual> U>
    EDDY_INLINE friend constexpr dual operator+(const U& c, const dual& x) {
        return x + c;
    }
    template <detail::constant_for<T, dual> U>
    EDDY_INLINE friend constexpr dual operator-(const dual& x, const U& c) {
        return {x.value - c, [&](int a) EDDY_LAMBDA { return x.slope[a]; }};
    }
    template <detail::constant_for<T, dual> U>
    EDDY_INLINE friend constexpr dual operator-(const U& c, const dual& x) {
        return {c - x.value, [&](int a) EDDY_LAMBDA { return -x.slope[a]; }};
    }
    template <detail::constant_for<T, dual> U>
    EDDY_INLINE friend constexpr dual operator*(const dual& x, const U& c) {
        return {x.value * c, [&](int a) EDDY_LAMBDA { return x.slope[a] * c; }};
    }
    template <detail::constant_for<T, dual> U>
    EDDY_INLINE friend constexpr dual operator*(const U& c, const dual& x) {
        return x * c;
    }
    template <detail::constant_for<T, dual> U>
    EDDY_INLINE friend constexpr dual operator/(const dual& x, const U& c) {
        return {x.value / c, [&](int a) EDDY_LAMBDA { return x.slope[a] / c; }};
    }

    EDDY_INLINE friend constexpr auto operator<(const dual& x, const dual& y) { return x.value < y.value; }
    EDDY_INLINE friend constexpr auto operator<=(const dual& x, const dual& y) { return x.value <= y.value; }
    EDDY_INLINE friend constexpr auto operator>(const dual& x, const dual& y) { return y < x; }
    EDDY_INLINE friend constexpr auto operator>=(const dual& x, const dual& y) { return y <= x; }
    EDDY_INLINE friend constexpr auto operator==(const dual& x, const dual& y) { return x.value == y.value; }
    EDDY_INLINE friend constexpr auto operator!=(const dual& x, const dual& y) { return x.value != y.value; }
};

namespace detail {

/// `depth` is 0 for a built-in number, 1 for a pack, and one more for each dual around it.
template <class X>
struct number_traits {
    static constexpr int depth = arithmetic<X> ? 0 : -1;
};

template <class T, class Isa>
struct number_traits<pack<T, Isa>> {
    static constexpr int depth = 1;
    using lane = pack<T, Isa>;
};

template <class T, int N>
struct number_traits<dual<T, N>> {
    static constexpr int depth = number_traits<T>::depth + 1;
    using lane = typename number_traits<T>::lane;
};

} // namespace detail

/// A type that kernels and generic callables compute with: a pack, or a dual.
template <class X>
concept number = (detail::number_traits<X>::depth > 0);

/// A `number` or a built-in one.
template <class X>
concept numeric = (detail::number_traits<X>::depth >= 0);

namespace detail {

/// Stands for "a number or a point" while a generic callable's return type is asked.
template <class X>
concept undecided = requires { X::as_point(); };

template <class X>
concept is_dual = (number_traits<X>::depth > 1);
template <class X>
using lane_t = typename number_traits<X>::lane;
template <class X>
using precision_t = typename lane_t<X>::precision;
template <class X>
using isa_t = typename lane_t<X>::isa;
template <class X>
using word_t = word<isa_t<X>>;
template <class X>
using split_t = split<precision_t<X>, isa_t<X>>;
template <class X>
using mask_t = mask<precision_t<X>, isa_t<X>>;

/// The type that a mix of numbers is computed in: the deepest. Integers count as float.
template <class... X>
struct common {
    using type = float;
};

template <class X, class... Rest>
struct common<X, Rest...> {
    using rest = typename common<Rest...>::type;
    using own =
        std::conditional_t<number<X>, X, std::conditional_t<(std::floating_point<X> && sizeof(X) > 4), double, float>>;
    using type = std::conditional_t<(number_traits<own>::depth > number_traits<rest>::depth) ||
                                        (std::same_as<own, double> && arithmetic<rest>),
                                    own, rest>;
};

template <class... X>
using common_t = typename common<X...>::type;

/// A number inside a callable that is being read for a channel. See twin.hpp.
template <class X>
concept twinned_number = number<X> && requires { typename isa_t<X>::inner; };

/// The value without its derivatives. A recorded number may carry some that its type does not show.
template <number X>
EDDY_INLINE constexpr decltype(auto) primal(const X& x) {
    if constexpr (is_dual<X>) return primal(x.value);
    else if constexpr (tracing<isa_t<X>>) return isa_t<X>::primal(x);
    else return (x);
}

/// One lane of a number that lives in memory, in every lane of the pack type `To`.
template <class To, class T, class Isa>
EDDY_INLINE To one_lane(const pack<T, Isa>& x, int lane) {
    return lane_of<T>(x, lane);
}
template <class To, class T, int N>
EDDY_INLINE dual<To, N> one_lane(const dual<T, N>& x, int lane) {
    return {one_lane<To>(x.value, lane), [&](int a) EDDY_LAMBDA { return one_lane<To>(x.slope[a], lane); }};
}

/// x less its floor, given the split of its value.
template <number X>
EDDY_INLINE constexpr X fraction_of([[maybe_unused]] const X& x, const split_t<X>& parts) {
    if constexpr (is_dual<X> || tracing<isa_t<X>>) return x - parts.whole;
    else return parts.fraction;
}

template <class P, class Isa, class T, int N>
EDDY_INLINE constexpr dual<T, N> choose(const mask<P, Isa>& condition, const dual<T, N>& x, const dual<T, N>& y) {
    return {choose(condition, x.value, y.value),
            [&](int a) EDDY_LAMBDA { return choose(condition, x.slope[a], y.slope[a]); }};
}

} // namespace detail

/// Compound assignment for every number type.
template <number X, numeric Y>
EDDY_INLINE constexpr X& operator+=(X& x, const Y& y) {
    return x = x + y;
}
template <number X, numeric Y>
EDDY_INLINE constexpr X& operator-=(X& x, const Y& y) {
    return x = x - y;
}
template <number X, numeric Y>
EDDY_INLINE constexpr X& operator*=(X& x, const Y& y) {
    return x = x * y;
}
template <number X, numeric Y>
EDDY_INLINE constexpr X& operator/=(X& x, const Y& y) {
    return x = x / y;
}

} // namespace eddy
