// The shapes that a field's result can take, and how to reach the numbers in them.
#pragma once

#include "vec.hpp"

#include <type_traits>
#include <utility>

namespace eddy {

/// What `with_gradient` gives.
template <class Value, class Gradient>
struct value_gradient {
    Value value;
    Gradient gradient;
};

namespace detail {

/// The results of several reseeded copies of a field.
template <class V, int Count>
struct channels : array<V, Count> {};

template <class V>
inline constexpr int channel_count = 0;
template <class V, int Count>
inline constexpr int channel_count<channels<V, Count>> = Count;

template <class V>
inline constexpr bool is_value_gradient = false;
template <class V, class G>
inline constexpr bool is_value_gradient<value_gradient<V, G>> = true;

/// One channel of a result. A result without channels, such as a mask's, is the same in all.
template <class V>
EDDY_INLINE constexpr const auto& channel(const V& v, [[maybe_unused]] int c) {
    if constexpr (channel_count<V> > 0) return v[c];
    else return v;
}

template <class F, int... C, class... A>
EDDY_INLINE constexpr auto make_channels(std::integer_sequence<int, C...> /*numbers*/, const F& f, const A&... more) {
    return channels<decltype(f(0, more...)), sizeof...(C)>{{{f(C, more...)...}}};
}

/// The channels `f(c, more...)`. With a loop, or with `more` captured, GCC would keep them in memory.
template <int Count, class F, class... A>
EDDY_INLINE constexpr auto make_channels(const F& f, const A&... more) {
    return make_channels(std::make_integer_sequence<int, Count>{}, f, more...);
}

/// `f(results...)`, for each channel if there are any.
template <class F, class... V>
EDDY_INLINE constexpr auto per_channel(const F& f, const V&... results) {
    constexpr int count = (channel_count<V> | ...); // Each is 0 or the query's count.
    if constexpr (count == 0) {
        return f(results...);
    } else {
        return make_channels<count>(
            [](int c, const F& g, const V&... all) EDDY_LAMBDA { return g(channel(all, c)...); }, f, results...);
    }
}

/// `f` of the matching parts of results of one shape, in that shape. It looks into channels and vectors.
template <class F, class V, class... Others>
EDDY_INLINE constexpr auto per_part(const F& f, const V& result, const Others&... others) {
    if constexpr (channel_count<V> > 0) {
        return per_channel([&](const auto&... one) EDDY_LAMBDA { return per_part(f, one...); }, result, others...);
    } else if constexpr (is_vec<V>) {
        return make_vec<size_of<V>>([&](int a) EDDY_LAMBDA { return per_part(f, result[a], others[a]...); });
    } else {
        return f(result, others...);
    }
}

/// The result with `f` applied to each number in it, those of a `value_gradient` too.
template <class F, class V>
EDDY_INLINE constexpr auto per_number(const F& f, const V& result) {
    return per_part(
        [&]<class Part>(const Part& part) EDDY_LAMBDA {
            if constexpr (is_value_gradient<Part>) {
                return value_gradient<decltype(per_number(f, part.value)), decltype(per_number(f, part.gradient))>{
                    per_number(f, part.value), per_number(f, part.gradient)};
            } else {
                return f(part);
            }
        },
        result);
}

template <class Dual>
inline constexpr int slope_count = 0;
template <class V, int N>
inline constexpr int slope_count<dual<V, N>> = N;

/// The result with `f` applied to each pack in it, those inside duals too.
template <class F, class V>
EDDY_INLINE constexpr auto per_lane(const F& f, const V& result) {
    return per_number(
        [&]<class X>(const X& x) EDDY_LAMBDA {
            if constexpr (is_dual<X>) {
                const auto value = per_lane(f, x.value);
                return dual<std::remove_const_t<decltype(value)>, slope_count<X>>(
                    value, [&](int a) EDDY_LAMBDA { return per_lane(f, x.slope[a]); });
            } else {
                return f(x);
            }
        },
        result);
}

/// Calls `f` with each pack of some results of one shape, in the order they are written: a dual's value, and then
/// its slopes. The packs of the first may be changed.
template <class F, class V, class... Others>
EDDY_INLINE constexpr void each_lane(const F& f, V& result, const Others&... others) {
    using Shape = std::remove_const_t<V>;
    if constexpr (is_vec<Shape>) {
        EDDY_UNROLL
        for (int a = 0; a < size_of<Shape>; ++a) each_lane(f, result[a], others[a]...);
    } else if constexpr (is_value_gradient<Shape>) {
        each_lane(f, result.value, others.value...);
        each_lane(f, result.gradient, others.gradient...);
    } else if constexpr (is_dual<Shape>) {
        each_lane(f, result.value, others.value...);
        EDDY_UNROLL
        for (int a = 0; a < slope_count<Shape>; ++a) each_lane(f, result.slope[a], others.slope[a]...);
    } else {
        f(result, others...);
    }
}

/// How many packs that is.
template <class V>
inline constexpr int lane_count = 1;
template <class V, int N>
inline constexpr int lane_count<vec<V, N>> = N * lane_count<V>;
template <class V, int N>
inline constexpr int lane_count<dual<V, N>> = (1 + N) * lane_count<V>;
template <class V, class G>
inline constexpr int lane_count<value_gradient<V, G>> = lane_count<V> + lane_count<G>;

/// How many numbers a result holds.
template <class V>
inline constexpr int number_count = 1;
template <class V, int N>
inline constexpr int number_count<vec<V, N>> = N * number_count<V>;
template <class V, class G>
inline constexpr int number_count<value_gradient<V, G>> = number_count<V> + number_count<G>;

/// The k-th of them, in the order they are written.
template <class V>
EDDY_INLINE constexpr const auto& nth_number(const V& result, [[maybe_unused]] int k) {
    if constexpr (is_vec<V>) {
        constexpr int each = number_count<element_t<V>>;
        return nth_number(result[k / each], k % each);
    } else if constexpr (is_value_gradient<V>) {
        constexpr int first = number_count<decltype(V::value)>;
        return k < first ? nth_number(result.value, k) : nth_number(result.gradient, k - first);
    } else {
        return result;
    }
}

} // namespace detail
} // namespace eddy
