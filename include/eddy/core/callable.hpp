// Turns what users write into fields: numbers, vectors, and their own functions of a point.
#pragma once

#include "call.hpp"
#include "derivative.hpp"
#include "option.hpp"

#include <concepts>
#include <new>
#include <type_traits>
#include <utility>

namespace eddy {
namespace detail {

/// A number or a vector that is the same everywhere.
template <class P, int Size>
struct constant : field_base<constant<P, Size>> {
    static constexpr field_kind kind{};
    per_axis<P, Size> values;

    EDDY_API constexpr explicit constant(const per_axis<P, Size>& v) : values(v) {}

    /// The value without slopes, which is cheaper to compute with.
    template <class Real, int N>
    EDDY_INLINE constexpr auto plain(const context& /*q*/) const {
        if constexpr (Size == 0) return read<Real>(values[0]);
        else return make_vec<Size>([&](int a) EDDY_LAMBDA { return read<Real>(values[a]); });
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& /*p*/, const Query& q) const {
        return per_number([](const auto& x) EDDY_LAMBDA { return output_t<Real, N, Query>(x); }, plain<Real, N>(q));
    }

    EDDY_API constexpr summary describe(space /*domain*/) const {
        summary s{};
        if constexpr (std::same_as<P, literal>) {
            s.span(values[0].wide);
            for (int a = 1; a < Size; ++a) s.span(s.low, s.high, values[a].wide);
            s.spread = s.magnitude();
            s.mean = values[0].wide;
        }
        return s;
    }
};

template <class F>
inline constexpr bool is_constant = false;
template <class P, int Size>
inline constexpr bool is_constant<constant<P, Size>> = true;

/// What a user's function returned, as a number or a vec of type Out.
template <class Out, class R>
EDDY_INLINE constexpr auto as_result(const R& returned) {
    static_assert(numeric<element_t<R>>, "eddy: a callable must return a number or a vector of numbers");
    if constexpr (vector<R>) return vec<Out, size_of<R>>(returned);
    else return Out(returned);
}

/// Holds a user's function. A lambda with captures can't be assigned, but a field must be.
template <class F>
struct held {
    F function;

    EDDY_API constexpr explicit held(const F& f) : function(f) {}
    held(const held&) = default;
    EDDY_API constexpr held& operator=(const held& other) {
        if constexpr (std::is_copy_assignable_v<F>) {
            function = other.function;
        } else if (this != &other) {
            F copy = other.function;
            function.~F();
            new (&function) F(std::move(copy));
        }
        return *this;
    }
};

EDDY_API constexpr summary summary_of_callable() {
    summary s{};
    s.finest = s.coarsest = 1;
    s.untileable = "tile: a user's callable has no lattice to wrap, so it cannot tile";
    return s;
}

/// A function that takes any number type, as a vec or as loose coordinates.
template <class F>
struct generic_callable : field_base<generic_callable<F>> {
    static constexpr field_kind kind{};
    held<F> user;

    EDDY_API constexpr explicit generic_callable(const F& f) : user(f) {}

    template <class Real, int N, class Query>
    EDDY_FLAT EDDY_LAMBDA constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        using Out = output_t<Real, N, Query>;
        const vec<Out, N> v = variables(p, q);
        const F& f = user.function;
        if constexpr (std::is_invocable_v<const F&, const vec<Out, N>&>) return as_result<Out>(f(v));
        else if constexpr (N == 2 && std::is_invocable_v<const F&, Out, Out>) return as_result<Out>(f(v.x, v.y));
        else if constexpr (N == 3 && std::is_invocable_v<const F&, Out, Out, Out>)
            return as_result<Out>(f(v.x, v.y, v.z));
        else if constexpr (N == 4 && std::is_invocable_v<const F&, Out, Out, Out, Out>)
            return as_result<Out>(f(v.x, v.y, v.z, v.w));
        else
            static_assert(N < 0, "eddy: this callable must be const, take a point of this dimension, and compute with "
                                 "eddy's functions: eddy::sin for std::sin, and eddy::select for ?:");
    }

    EDDY_API constexpr summary describe(space /*domain*/) const { return summary_of_callable(); }
};

/// The parameter types of a function that is not a template.
template <class... A>
struct parameter_list {};
template <class R, class... A>
parameter_list<std::remove_cvref_t<A>...> parameters_of(R (*)(A...));
template <class R, class C, class... A>
parameter_list<std::remove_cvref_t<A>...> parameters_of(R (C::*)(A...) const);
template <class F>
auto parameters_of(const F&) -> decltype(parameters_of(&F::operator()));

template <class F>
concept has_fixed_parameters = requires(const F& f) { parameters_of(f); };

/// A function of built-in numbers. It runs lane by lane, and its slopes come from central differences.
template <class F, class Parameters = decltype(parameters_of(std::declval<const F&>()))>
struct plain_callable;

template <class F, class... A>
struct plain_callable<F, parameter_list<A...>> : field_base<plain_callable<F>> {
    static constexpr field_kind kind{};
    static constexpr int dimensions = (vector<A> && ...) ? (size_of<A> + ... + 0) : sizeof...(A);
    using own_precision = common_t<element_t<A>...>;
    held<F> user;

    EDDY_API constexpr explicit plain_callable(const F& f) : user(f) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        static_assert(N == dimensions, "eddy: the point and this callable's parameter differ in dimensions");
        static_assert(!tracing<isa_t<Real>>,
                      "eddy: a callable of plain floats can't be traced. Make its parameter `auto`");
        if constexpr (tracing<isa_t<Real>>) {
            return variables(p, q).x;
        } else if constexpr (Query::slopes) {
            // About the cube root of the function's precision, which balances truncation and rounding.
            constexpr bool narrow = sizeof(own_precision) == 4 || sizeof(precision_t<Real>) == 4;
            return differentiate<true>(*this, p, q.template with_slopes<false>(),
                                       differences<true>{narrow ? 0x1p-8 : 0x1p-17});
        } else if constexpr (is_dual<Real>) {
            return sample_chained(*this, p, q);
        } else {
            return lane_by_lane(p);
        }
    }

    EDDY_API constexpr summary describe(space /*domain*/) const { return summary_of_callable(); }

private:
    template <class V, class From>
    EDDY_API static constexpr V implicitly(const From& p) {
        return p;
    }

    template <class T, int N>
    EDDY_APART constexpr auto at(const vec<T, N>& p) const {
        if constexpr ((vector<A> && ...)) {
            return as_result<T>(user.function(implicitly<A>(p)...));
        } else {
            return [&]<int... I>(std::integer_sequence<int, I...>) {
                return as_result<T>(user.function(static_cast<A>(p[I])...));
            }(std::make_integer_sequence<int, N>{});
        }
    }

    template <class Lane, int N>
    EDDY_INLINE constexpr auto lane_by_lane(const vec<Lane, N>& p) const {
        using T = precision_t<Lane>;
        using R = decltype(at(vec<T, N>{}));
        array<array<T, Lane::width>, N> in;
        array<array<T, Lane::width>, number_count<R>> out;
        for (int a = 0; a < N; ++a) p[a].store(in[a].at);
        for (int i = 0; i < Lane::width; ++i) {
            // The user's function never sees NaN or infinity: that point's result is replaced anyway.
            const R r = at(make_vec<N>([&](int a) EDDY_LAMBDA { return is_finite(in[a][i]) ? in[a][i] : 0; }));
            for (int k = 0; k < number_count<R>; ++k) out[k][i] = nth_number(r, k);
        }
        if constexpr (is_vec<R>) return make_vec<size_of<R>>([&](int k) EDDY_LAMBDA { return Lane::load(out[k].at); });
        else return Lane::load(out[0].at);
    }
};

} // namespace detail

/// Anything that adaptors accept, as a field: a field, a function of a point, a number or a vector.
template <operand F>
EDDY_API constexpr auto as_field(const F& f) {
    using namespace detail;
    if constexpr (field<F>) return f;
    else if constexpr (!field_like<F>)
        return constant<parameter_t<element_t<F>>, size_of<F>>(parameters(f, "a constant must be finite in float"));
    else if constexpr (has_fixed_parameters<std::decay_t<F>>) return plain_callable<std::decay_t<F>>(f);
    else return generic_callable<F>(f);
}

template <operand F>
using field_t = decltype(as_field(std::declval<const F&>()));

} // namespace eddy
