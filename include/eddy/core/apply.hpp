// One definition of a function serves built-in numbers, packs, duals, vectors and whole fields.
#pragma once

#include "vec.hpp"

#include <concepts>
#include <type_traits>

namespace eddy {
namespace detail {

struct with_call_operator {
    void operator()();
};
template <class F>
struct call_operator_probe : F, with_call_operator {};

/// Whether a class has any `operator()`, templates included: then the probe's is ambiguous. Trying a call
/// instead would be a hard error for a generic lambda.
template <class F>
concept function_object =
    std::is_class_v<F> && (std::is_final_v<F> || !requires { &call_operator_probe<F>::operator(); });

} // namespace detail

/// A core or an adaptor. core/field.hpp describes what it provides.
template <class F>
concept field = requires { F::kind.cored; };

/// What adaptors accept: a `field`, or a user's function of a point.
template <class F>
concept field_like = field<F> || std::is_function_v<std::remove_pointer_t<F>> ||
                     (!numeric<F> && !vector<F> && detail::function_object<F>);

/// What the maths functions accept.
template <class X>
concept operand = numeric<X> || vector<X> || field_like<X>;

namespace detail {

/// Builds the field whose value is `Rule` of its operands' values. It is defined in adapt/shaping/pointwise.hpp.
template <class Rule>
struct combiner;

/// A type may apply rules in its own way. It says for which operands with `applies_to<A...>`, and does it in
/// `applied<Rule>(a...)`.
template <class X, class... A>
concept has_own_rules = X::template applies_to<A...>;

/// The first of `Candidates` that does.
template <class Rule, class First, class... Candidates, class... A>
EDDY_API auto applied_by(const A&... a) {
    if constexpr (has_own_rules<First, A...>) return First::template applied<Rule>(a...);
    else return applied_by<Rule, Candidates...>(a...);
}

/// `Rule::of(a...)`, which is written for numbers. Vectors go through it axis by axis, unless the rule
/// `takes_vectors`. Built-in numbers go through one lane, and so give the same bits as a batch.
template <class Rule, class... A>
EDDY_INLINE constexpr auto apply(const A&... a) {
    if constexpr ((has_own_rules<A, A...> || ...)) {
        return applied_by<Rule, A...>(a...);
    } else if constexpr ((number<A> && ...)) {
        return Rule::of(a...);
    } else if constexpr ((field_like<A> || ...)) {
        return combiner<Rule>::combine(a...);
    } else if constexpr (requires { Rule::takes_vectors; }) {
        return Rule::of(a...);
    } else if constexpr ((vector<A> || ...)) {
        return make_vec<shared_size<A...>()>([&](int axis) EDDY_LAMBDA { return apply<Rule>(component(a, axis)...); });
    } else if constexpr ((arithmetic<A> && ...)) {
        return Rule::of(single<common_t<A...>>(a)...).lanes;
    } else {
        return Rule::of(std::conditional_t<number<A>, A, lane_t<common_t<A...>>>(a)...);
    }
}

} // namespace detail
} // namespace eddy
