// Turns what users write into fields: numbers, vectors, and their own functions of a point.
#pragma once

#include "constant.hpp"
#include "derivative.hpp"

#include <atomic>
#include <concepts>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

namespace eddy {
namespace detail {

/// What a user's function returned, as a number or a vec of type Out.
template <class Out, class R>
EDDY_INLINE constexpr auto as_result(const R& returned) {
    static_assert(numeric<element_t<R>>, "eddy: a callable must return a number or a vector of numbers");
    if constexpr (vector<R>) return vec<Out, size_of<R>>(returned);
    else return Out(returned);
}

/// All that any component of a result may be.
template <class Result>
EDDY_API constexpr range hull_of(const Result& result) {
    range all = nth_number(result, 0).lanes;
    each_lane([&](const ranged& x) { all = ranges::hull(all, x.lanes); }, result);
    return all;
}

inline std::atomic<u64> functions_held{0};

EDDY_API inline u64 hash_of_bytes(u64 hash, const void* object, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) hash = hash * 0x100000001B3 + static_cast<const unsigned char*>(object)[i];
    return scrambled(hash);
}

/// Holds a user's function. A lambda with captures can't be assigned, but a field must be.
template <class F>
struct held {
    F function;
    u64 serial = 0; ///< Tells it from others of its type, if it has captures and was made at run time.

    EDDY_API constexpr explicit held(const F& f) : function(f) {
        if (!std::is_empty_v<F> && !std::is_constant_evaluated()) serial = ++functions_held;
    }
    held(const held&) = default;
    EDDY_API constexpr held& operator=(const held& other) {
        if constexpr (std::is_copy_assignable_v<F>) {
            function = other.function;
        } else if (this != &other) {
            F copy = other.function;
            function.~F();
            new (&function) F(std::move(copy));
        }
        serial = other.serial;
        return *this;
    }

    /// Makes the function a part of a summary's identity.
    EDDY_API constexpr summary named_in(summary s) const {
        s.finest_known = false;
        if (std::is_empty_v<F> || serial != 0) return s.depend_on(serial);
        if (std::is_constant_evaluated()) s.unnamed = true;
        else s.identity = hash_of_bytes(s.identity, &function, sizeof function);
        return s;
    }

    /// The summary of a function of the point.
    EDDY_API constexpr summary describe(space domain) const {
        return named_in(summary({.finest = 1, .coarsest = 1, .mean_known = false, .undefined = domain.wary},
                                {.cells = cells_without_lattice,
                                 .untileable = "tile: a user's callable has no lattice to wrap, so it cannot tile"}));
    }
};

/// Whether F takes these arguments. A mistake in a lambda's body is an error that no library can catch, but the
/// compiler prints this name with it.
template <class F, class... A>
inline constexpr bool lambda_must_use_eddy_sin_not_std_sin = requires(const F& f, const A&... a) { f(a...); };

/// A function that takes any number type, as a vec or as loose coordinates.
template <class F>
struct generic_callable : field_base<generic_callable<F>> {
    static constexpr field_kind kind{.positional = true, .vectors = true, .marks = mark::users};
    held<F> user;

    EDDY_API constexpr explicit generic_callable(const F& f) : user(f) {}

    template <class Real, int N, class Query>
    EDDY_FLAT EDDY_LAMBDA constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        if constexpr (Query::has(feature::shift) && runs_on_ranges<isa_t<Real>>()) {
            if (q.shift_channel == 1) mask_search::vet_function<Real>(user.serial, search_on<N>{*this});
        }
        if constexpr (Query::has(feature::shift | feature::world))
            return call_with_twins([&](const auto& v) EDDY_LAMBDA { return at(v); }, p, q);
        else return at(variables(p, q));
    }

    EDDY_API constexpr summary describe(space domain) const { return user.describe(domain); }

private:
    template <class... A>
    static constexpr bool takes = lambda_must_use_eddy_sin_not_std_sin<F, A...>;

    /// In a shader it may have captured an argument, which no range can be combined with.
    template <class Isa>
    static consteval bool runs_on_ranges() {
        if constexpr (tracing<Isa>) return Isa::runs || std::is_empty_v<F>;
        else return true;
    }

    template <int N>
    struct search_on {
        const generic_callable& callable;

        EDDY_RARE range operator()(mask_search& search) const {
            const scoped running(mask_search::current, &search);
            // The axes differ, so that a mirrored or shuffled point is another place.
            return hull_of(callable.at(make_vec<N>([](int a) { return as_ranged({-1e4, 10001.0 + a, true}); })));
        }
    };

    template <class Out, int N>
    EDDY_FLAT EDDY_LAMBDA constexpr auto at(const vec<Out, N>& v) const {
        const F& f = user.function;
        if constexpr (takes<vec<Out, N>>) return as_result<Out>(f(v));
        else if constexpr (N == 2 && takes<Out, Out>) return as_result<Out>(f(v.x, v.y));
        else if constexpr (N == 3 && takes<Out, Out, Out>) return as_result<Out>(f(v.x, v.y, v.z));
        else if constexpr (N == 4 && takes<Out, Out, Out, Out>) return as_result<Out>(f(v.x, v.y, v.z, v.w));
        else {
            static_assert(N < 0, "eddy: this callable must be const, take a point of this dimension, and compute with "
                                 "eddy's functions: eddy::sin for std::sin, and eddy::select for ?:");
            return v.x;
        }
    }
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
    static constexpr field_kind kind{.positional = true, .vectors = true, .marks = mark::users};
    static constexpr int dimensions = (vector<A> && ...) ? (size_of<A> + ... + 0) : sizeof...(A);
    using own_precision = common_t<element_t<A>...>;
    held<F> user;

    EDDY_API constexpr explicit plain_callable(const F& f) : user(f) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        static_assert(N == dimensions, "eddy: the point and this callable's parameter differ in dimensions");
        if constexpr (N != dimensions) return variables(p, q).x;
        else if constexpr (Query::slopes) return with_differences(p, q.template with_slopes<false>());
        else if constexpr (is_dual<Real>) return sample_chained(*this, p, q);
        else if constexpr (tracing<isa_t<Real>>) return isa_t<Real>::opaque(*this, p);
        else return lane_by_lane(p);
    }

    EDDY_API constexpr summary describe(space domain) const { return user.describe(domain); }

    /// The function at one point. It never sees NaN or infinity: that point's result is replaced anyway.
    template <class T, int N>
    EDDY_APART constexpr auto at(vec<T, N> p) const {
        for (int a = 0; a < N; ++a) p[a] = is_finite(p[a]) ? p[a] : 0;
        if constexpr ((vector<A> && ...)) {
            return as_result<T>(user.function(implicitly<A>(p)...));
        } else {
            return [&]<int... I>(std::integer_sequence<int, I...>) {
                return as_result<T>(user.function(static_cast<A>(p[I])...));
            }(std::make_integer_sequence<int, N>{});
        }
    }

private:
    template <class V, class From>
    EDDY_API static constexpr V implicitly(const From& p) {
        return p;
    }

    /// The step is about the cube root of the function's precision, which balances truncation and rounding. Where the
    /// function bends within that step, a sixteenth of it is tried too.
    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto with_differences(const vec<Real, N>& p, const Query& q) const {
        using Lane = lane_t<Real>;
        const auto value_at = [&](const vec<Real, N>& point) EDDY_LAMBDA { return sample(point, q); };
        const bool narrow = sizeof(own_precision) == 4 || is_narrow<Real>();
        const Lane eps = narrow ? 0x1p-8 : 0x1p-17;
        const auto found = difference<true, true>(value_at, p, eps);
        auto result = found.result;
        const auto in_doubt = found.bend > steepness<Lane>(result) * eps * 0.0625;
        if_needed(in_doubt, result, [&]() EDDY_LAMBDA {
            const auto finer = difference<true, true>(value_at, p, eps * 0.0625).result;
            const Lane rounding = found.largest * (narrow ? 0x1p-9 : 0x1p-29);
            result = corrected(result, finer, in_doubt, steepness<Lane>(finer) * 0.01 + rounding);
        });
        return result;
    }

    template <class Lane, int N>
    EDDY_INLINE constexpr auto lane_by_lane(const vec<Lane, N>& p) const {
        using T = precision_t<Lane>;
        using R = decltype(at(vec<T, N>{}));
        array<array<T, Lane::width>, N> in;
        array<array<T, Lane::width>, number_count<R>> out;
        for (int a = 0; a < N; ++a) p[a].store(in[a].at);
        for (int i = 0; i < Lane::width; ++i) {
            const R r = at(make_vec<N>([&](int a) EDDY_LAMBDA { return in[a][i]; }));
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
        return constant<parameter_t<element_t<F>>, size_of<F>>(parameters(f, constant_rule));
    else if constexpr (has_fixed_parameters<std::decay_t<F>>) return plain_callable<std::decay_t<F>>(f);
    else return generic_callable<F>(f);
}

template <operand F>
using field_t = decltype(as_field(std::declval<const F&>()));

} // namespace eddy
