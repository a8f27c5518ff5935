// Types for members of option structs. Braces forbid narrowing, so each converts whatever number it is given.
#pragma once

#include "error.hpp"
#include "estimate.hpp"
#include "vec.hpp"

#include <concepts>
#include <cstddef>

namespace eddy {
namespace detail {
/// 1 / N, as a member's default. A literal would put AVX instructions in the implicit constructor of an AVX file.
template <int N>
struct one_over {};
} // namespace detail

/// A `T` that can be initialised from any built-in number. `value` is there for an editor to bind to.
template <arithmetic T>
struct option {
    T value;
    bool integer_zero; ///< Whether it was given as an integer 0, which is what `1/64` is.

    template <arithmetic A>
    EDDY_INLINE EDDY_PLAIN constexpr option(A a)
        : value(static_cast<T>(a)), integer_zero(std::integral<A> && a == A{}) {}
    template <int N>
    EDDY_INLINE EDDY_PLAIN constexpr option(detail::one_over<N> /*fraction*/) : option(1.0 / N) {}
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
    u32 tag; ///< If it is not 0, a recording reads the number by this name, so that it can change afterwards.
    double wide;

    literal() = default;
    template <arithmetic A>
    EDDY_INLINE constexpr literal(A a)
        : narrow(convert<float>(single<double>(a)).lanes), tag(0), wide(static_cast<double>(a)) {}
    EDDY_INLINE constexpr literal(const repeatable& a) : literal(a.lanes) {}
    EDDY_INLINE constexpr literal(float in_float, double in_double, u32 name = 0)
        : narrow(in_float), tag(name), wide(in_double) {}
};

/// A number whose value is known while a field is made: a built-in one, or one that converts to a `literal`.
template <class A>
concept known_number = arithmetic<A> || (number<A> && std::convertible_to<A, literal>);

/// A vector written as a list in braces, such as `{256, height}`. A template can't deduce that as a `vector`,
/// so a function that takes one has an overload for it.
template <std::size_t N>
using braced = option<double>[N];

template <std::size_t N>
EDDY_API constexpr auto unbraced(const braced<N>& list) {
    return make_vec<int{N}>([&](int a) { return list[a].value; });
}

/// How a field stores an argument of type A. One that is not known yet stays as it is: a recorded time, say.
template <class A>
using parameter_t = std::conditional_t<number<A> && !known_number<A>, A, literal>;

/// Whether a kernel may be computing in float. A recording's one number type serves both precisions.
template <class Real>
inline constexpr bool may_be_narrow = tracing<isa_t<Real>> || sizeof(precision_t<Real>) == 4;

/// Whether it is.
template <class Real>
EDDY_INLINE constexpr bool is_narrow() {
    if constexpr (tracing<isa_t<Real>>) return isa_t<Real>::in_float();
    else return may_be_narrow<Real>;
}

/// One of two constants, by the precision that a kernel computes in.
template <class Real>
EDDY_INLINE constexpr lane_t<Real> by_precision(double in_float, double in_double) {
    return is_narrow<Real>() ? in_float : in_double;
}

/// A parameter or an estimate, for a kernel that computes in `Real`.
template <class Real, class P>
EDDY_INLINE constexpr lane_t<Real> read(const P& parameter) {
    using Lane = lane_t<Real>;
    if constexpr (std::same_as<P, literal>) {
        if constexpr (tracing<isa_t<Real>>) {
            if (parameter.tag != 0) return isa_t<Real>::live(parameter);
        }
        return is_narrow<Real>() ? Lane(parameter.narrow) : Lane(parameter.wide);
    } else if constexpr (std::same_as<P, estimate>) {
        if constexpr (tracing<isa_t<Real>>) {
            if (parameter.timed()) return isa_t<Real>::at(parameter.recorded);
        }
        return convert<precision_t<Real>>(parameter.value).lanes;
    } else if constexpr (std::same_as<P, Lane> && !tracing<isa_t<Real>>) {
        return parameter;
    } else if constexpr (is_dual<P>) {
        refuse("a field that is made inside a callable, from its point, has no exact derivatives. Call it with "
               "that number as a coordinate, or use central_difference with an eps");
    } else if constexpr (twinned_number<P>) {
        return read<Real>(parameter.lanes.there);
    } else if constexpr (tracing<isa_t<P>> && tracing<isa_t<Real>>) {
        return isa_t<Real>::at(isa_t<P>::halves_of(parameter).there.lanes.id);
    } else if constexpr (std::same_as<isa_t<P>, scalar> && !tracing<isa_t<Real>>) {
        return convert<precision_t<Real>>(parameter).lanes;
    } else if constexpr (std::same_as<isa_t<P>, isa_t<Real>>) {
        return convert<precision_t<Real>>(parameter);
    } else {
        refuse("with_speed, lod and equalize can't measure a field whose shape changes with a shader's argument, or "
               "with a callable's point");
    }
}

/// A parameter as an estimate. One that changes from point to point counts as 1.
template <class P>
EDDY_INLINE constexpr estimate estimate_of([[maybe_unused]] const P& parameter) {
    if constexpr (std::same_as<P, literal>) return parameter.wide;
    else if constexpr (tracing<isa_t<P>> && !is_dual<P>) return {1, isa_t<P>::place_if_timed(parameter)};
    else return 1;
}

/// What tells a parameter from others in a field's identity.
template <class P>
EDDY_INLINE constexpr double name_of([[maybe_unused]] const P& parameter) {
    if constexpr (std::same_as<P, literal>) return parameter.wide;
    else return 0x1p200; // No literal is this large.
}

/// Stands for a number of axes that is known only at run time.
inline constexpr int any_size = -1;

template <int N>
struct axis_count {
    static constexpr int size = N;
    static constexpr int count = N > 0 ? N : 1; ///< Of the parameters.
};
template <>
struct axis_count<any_size> {
    int size;
    int count = size > 0 ? size : 1;
};

/// One parameter for each of `size` axes. With a size of 0, a single one for however many axes there are.
template <class P, int N>
struct per_axis : axis_count<N> {
    array<P, N == any_size ? 4 : N == 0 ? 1 : N> values;

    EDDY_INLINE constexpr int axes() const { return this->size > 0 ? this->size : 4; } ///< How many it may serve for.
    EDDY_INLINE constexpr const P& operator[](int axis) const { return values[this->size > 0 ? axis : 0]; }

    /// The parameters as a vector, for a kernel at a point of M dimensions.
    template <class Real, int M>
    EDDY_INLINE constexpr auto for_point(const vec<Real, M>& /*p*/) const {
        fits<M>();
        return make_vec<M>([&](int a) EDDY_LAMBDA { return read<Real>((*this)[a]); });
    }

    template <int M>
    EDDY_INLINE static constexpr void fits() {
        static_assert(N <= 0 || N == M,
                      "eddy: the point and the vector that this field was given differ in dimensions");
    }
};

/// `a`, unless it is known already and is not `allowed`. Then it is refused by `rule`, and 1 stands in for it.
template <class A, std::predicate<double> Allowed>
[[nodiscard]] EDDY_INLINE constexpr A vetted_number(const A& a, [[maybe_unused]] const char* rule,
                                                    [[maybe_unused]] const Allowed& allowed) {
    if constexpr (known_number<A>) {
        if (!vet(allowed(static_cast<double>(a)), rule, static_cast<double>(a))) return A(1);
    }
    return a;
}

/// Stores a number, and refuses one that isn't finite in float. `rule` names it.
template <numeric A>
EDDY_API constexpr parameter_t<A> parameter(const A& a, const char* rule) {
    return vetted_number(a, rule, [](double x) { return finite_in_float(x); });
}

template <class A>
[[nodiscard]] EDDY_INLINE constexpr std::decay_t<A> above_zero(const A& a, const char* rule) {
    return vetted_number<std::decay_t<A>>(a, rule, [](double x) EDDY_LAMBDA { return positive(x); });
}

template <numeric A>
[[nodiscard]] EDDY_API constexpr A not_negative(const A& a, const char* rule) {
    return vetted_number(a, rule, [](double x) { return finite_in_float(x) && x >= 0; });
}
template <class A>
[[nodiscard]] EDDY_INLINE constexpr A apart_from_zero(const A& a, const char* rule) {
    return vetted_number(a, rule, [](double x) EDDY_LAMBDA { return positive(x) || positive(-x); });
}

/// An argument in double, so that constants made from it serve points of both precisions.
template <class A>
EDDY_INLINE constexpr auto precise(const A& a) {
    if constexpr (arithmetic<A>) return static_cast<double>(a);
    else return a;
}

template <class V>
concept number_or_vector = numeric<V> || vector<V>;

/// That, or what may be either at run time.
template <class V>
concept axis_numbers = number_or_vector<V> || std::same_as<V, per_axis<literal, any_size>>;

/// The same for a vector, or for a number that stands for every axis.
template <number_or_vector V>
EDDY_API constexpr auto parameters(const V& v, const char* rule) {
    per_axis<parameter_t<element_t<V>>, size_of<V>> stored{};
    for (int a = 0; a < stored.count; ++a) stored.values[a] = parameter(component(v, a), rule);
    return stored;
}
EDDY_API constexpr per_axis<literal, any_size> parameters(per_axis<literal, any_size> given, const char* rule) {
    for (literal& x : given.values.at) x = vet(finite_in_float(x.wide), rule, x.wide) ? x : 1;
    return given;
}

} // namespace detail
} // namespace eddy
