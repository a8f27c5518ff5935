// Types for members of option structs. Braces forbid narrowing, so each converts whatever number it is given.
#pragma once

#include "error.hpp"
#include "vec.hpp"

#include <concepts>
#include <cstddef>

namespace eddy {

/// A `T` that can be initialised from any built-in number. `value` is there for an editor to bind to.
template <arithmetic T>
struct option {
    T value;

    template <arithmetic A>
    EDDY_INLINE constexpr option(A a) : value(static_cast<T>(a)) {}
    EDDY_INLINE constexpr operator T() const { return value; }

    EDDY_API constexpr option& operator+=(option other) { return *this = value + other.value; }
    EDDY_API constexpr option& operator-=(option other) { return *this = value - other.value; }
    EDDY_API constexpr option& operator*=(option other) { return *this = value * other.value; }
    EDDY_API constexpr option& operator/=(option other) { return *this = value / other.value; }
};

namespace detail {

/// A number in both precisions, so that kernels don't convert it.
struct literal {
    float narrow;
    double wide;

    literal() = default;
    template <arithmetic A>
    EDDY_INLINE constexpr literal(A a)
        : narrow(convert<float>(single<double>(a)).lanes), wide(static_cast<double>(a)) {}
    EDDY_INLINE constexpr literal(const single<double>& a) : literal(a.lanes) {}

    template <class T>
    EDDY_INLINE constexpr T as() const {
        if constexpr (std::same_as<T, float>) return narrow;
        else return wide;
    }
};

/// A vector written as a list in braces, such as `{256, height}`. A template can't deduce that as a `vector`,
/// so a function that takes one has an overload for it.
template <std::size_t N>
using braced = option<double>[N];

template <std::size_t N>
EDDY_API constexpr auto unbraced(const braced<N>& list) {
    return make_vec<int{N}>([&](int a) { return list[a].value; });
}

/// How a field stores an argument of type A. A `number` stays as it is: the time in a shader, say.
template <class A>
using parameter_t = std::conditional_t<number<A>, A, literal>;

/// A parameter, for a kernel that computes in `Real`.
template <class Real, class P>
EDDY_INLINE constexpr lane_t<Real> read(const P& parameter) {
    if constexpr (std::same_as<P, literal>) return parameter.template as<precision_t<Real>>();
    else return parameter;
}

/// One of two constants, by the precision that a kernel computes in.
template <class Real>
EDDY_INLINE constexpr lane_t<Real> by_precision(double in_float, double in_double) {
    return sizeof(precision_t<Real>) == 4 ? in_float : in_double;
}

/// A parameter's value where that is known before evaluation, and otherwise 1.
template <class P>
EDDY_INLINE constexpr single<double> nominal([[maybe_unused]] const P& parameter) {
    if constexpr (std::same_as<P, literal>) return parameter.wide;
    else return 1;
}

/// One parameter for each of N axes. With N = 0, a single one for however many axes there are.
template <class P, int N>
struct per_axis {
    static constexpr int count = N > 0 ? N : 1;
    array<P, count> values;

    EDDY_INLINE constexpr const P& operator[](int axis) const { return values[N > 0 ? axis : 0]; }

    /// The parameters as a vector, for a kernel at a point of M dimensions.
    template <class Real, int M>
    EDDY_INLINE constexpr auto for_point(const vec<Real, M>& /*p*/) const {
        fits<M>();
        return make_vec<M>([&](int a) EDDY_LAMBDA { return read<Real>((*this)[a]); });
    }

    template <int M>
    EDDY_INLINE static constexpr void fits() {
        static_assert(N == 0 || N == M,
                      "eddy: the point and the vector that this field was given differ in dimensions");
    }
};

/// Stores a number, and refuses one that isn't finite in float. `rule` names it.
template <numeric A>
EDDY_API constexpr parameter_t<A> parameter(const A& a, [[maybe_unused]] const char* rule) {
    if constexpr (arithmetic<A>) require(finite_in_float(static_cast<double>(a)), rule, static_cast<double>(a));
    return a;
}

/// Refuses a bad argument where it is a built-in number. In a field or a shader it can't be known yet.
template <class A>
EDDY_INLINE constexpr void require_positive([[maybe_unused]] const A& a, [[maybe_unused]] const char* rule) {
    if constexpr (arithmetic<A>) require(positive(static_cast<double>(a)), rule, static_cast<double>(a));
}

/// An argument in double, so that constants made from it serve points of both precisions.
template <class A>
EDDY_INLINE constexpr auto precise(const A& a) {
    if constexpr (arithmetic<A>) return static_cast<double>(a);
    else return a;
}

template <class V>
concept number_or_vector = numeric<V> || vector<V>;

/// The same for a vector, or for a number that stands for every axis.
template <number_or_vector V>
EDDY_API constexpr auto parameters(const V& v, const char* rule) {
    per_axis<parameter_t<element_t<V>>, size_of<V>> stored{};
    for (int a = 0; a < stored.count; ++a) stored.values[a] = parameter(component(v, a), rule);
    return stored;
}

} // namespace detail
} // namespace eddy
