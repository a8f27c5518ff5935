// Comparisons of fields, and the choice between fields. A comparison is a field too: 1 where it holds, and 0 elsewhere.
#pragma once

#include "pointwise.hpp"

namespace eddy {
namespace detail {
namespace op {

enum class relation { less, less_equal, equal, unequal, both, either };

/// If it is `Swapped`, it was written with its operands the other way round, as `>` or `>=`.
template <relation Which, bool Swapped = false>
struct compare {
    template <number X, number Y>
    EDDY_INLINE static constexpr lane_t<X> of(const X& x, const Y& y) {
        const auto holds = [](const lane_t<X>& a, const lane_t<X>& b) EDDY_LAMBDA {
            if constexpr (Which == relation::less) return a < b;
            else if constexpr (Which == relation::less_equal) return a <= b;
            else if constexpr (Which == relation::equal) return a == b;
            else if constexpr (Which == relation::unequal) return a != b;
            else if constexpr (Which == relation::both) return (a > 0) & (b > 0);
            else return (a > 0) | (b > 0);
        };
        return choose(holds(primal(x), primal(y)), lane_t<X>(1), lane_t<X>(0));
    }

    EDDY_API static constexpr summary describe(const summary& x, const summary& y) {
        summary s = unknown_function_of(x, y);
        s.switches = s.rests = true;
        s.undefined = false;
        s.mean = 0.5;
        s.spread = 1;
        return s.span(0, 1);
    }
};

struct choice {
    template <number A, number B, number C>
    EDDY_INLINE static constexpr common_t<A, B> of(const A& a, const B& b, const C& condition) {
        return choose(primal(condition) > 0, common_t<A, B>(a), common_t<A, B>(b));
    }

    EDDY_API static constexpr summary describe(const summary& a, const summary& b, const summary& condition) {
        summary s = unknown_function_of(a, b, condition);
        s.mean = (a.mean + b.mean) * 0.5;
        s.switches = s.rests = true;
        return s.span(a.low, a.high, b.low, b.high);
    }
};

} // namespace op

template <class A, class B>
concept pair_with_field = (field<A> || field<B>) && operand<A> && operand<B>;

template <class F>
inline constexpr bool is_comparison = false;
template <op::relation Which, bool Swapped, class A, class B>
inline constexpr bool is_comparison<pointwise<combiner<op::compare<Which, Swapped>>, A, B>> = true;

/// Only comparisons have `!`, `&&` and `||`. On an any_field those ask whether it is empty.
template <class F>
concept comparison = is_comparison<F>;

template <op::relation Which, class A, class B>
EDDY_API constexpr auto compared(const A& a, const B& b) {
    return combiner<op::compare<Which>>::combine(a, b);
}

/// Whether a comparison with these sides reads as a chain, as `0 < f < 0.5` does. One whose left side has a name does
/// not, and nor does one that changes direction or has two numbers in a row, as `(f > 0.5) > 0` has.
template <class Left, bool Swapped, class Right>
inline constexpr bool is_chain = false;
template <op::relation Which, bool Swapped, class A, class B, class Right>
inline constexpr bool is_chain<pointwise<combiner<op::compare<Which, Swapped>>, A, B>, Swapped, Right> =
    Which <= op::relation::less_equal && (field_like<Right> || !is_constant<std::conditional_t<Swapped, A, B>>);

/// `Left` is a reference if that side has a name.
template <op::relation Which, bool Swapped, class Left, class B>
EDDY_API constexpr auto ordered(const std::remove_cvref_t<Left>& a, const B& b) {
    static_assert(!is_chain<Left, Swapped, B>, "eddy: comparisons can't be chained. Write (a < b) && (b < c)");
    if constexpr (Swapped) return combiner<op::compare<Which, true>>::combine(b, a);
    else return compared<Which>(a, b);
}

} // namespace detail

template <class A, class B>
    requires detail::pair_with_field<std::remove_cvref_t<A>, B>
EDDY_API constexpr auto operator<(A&& a, const B& b) {
    return detail::ordered<detail::op::relation::less, false, A>(a, b);
}
template <class A, class B>
    requires detail::pair_with_field<std::remove_cvref_t<A>, B>
EDDY_API constexpr auto operator<=(A&& a, const B& b) {
    return detail::ordered<detail::op::relation::less_equal, false, A>(a, b);
}
template <class A, class B>
    requires detail::pair_with_field<std::remove_cvref_t<A>, B>
EDDY_API constexpr auto operator>(A&& a, const B& b) {
    return detail::ordered<detail::op::relation::less, true, A>(a, b);
}
template <class A, class B>
    requires detail::pair_with_field<std::remove_cvref_t<A>, B>
EDDY_API constexpr auto operator>=(A&& a, const B& b) {
    return detail::ordered<detail::op::relation::less_equal, true, A>(a, b);
}
template <class A, class B>
    requires detail::pair_with_field<A, B>
EDDY_API constexpr auto operator==(const A& a, const B& b) {
    return detail::compared<detail::op::relation::equal>(a, b);
}
template <class A, class B>
    requires detail::pair_with_field<A, B>
EDDY_API constexpr auto operator!=(const A& a, const B& b) {
    return detail::compared<detail::op::relation::unequal>(a, b);
}

namespace detail {

using eddy::operator<;
using eddy::operator<=;
using eddy::operator>;
using eddy::operator>=;
using eddy::operator==;
using eddy::operator!=;

template <comparison A, comparison B>
EDDY_API constexpr auto operator&&(const A& a, const B& b) {
    return compared<op::relation::both>(a, b);
}
template <comparison A, comparison B>
EDDY_API constexpr auto operator||(const A& a, const B& b) {
    return compared<op::relation::either>(a, b);
}
template <comparison A>
EDDY_API constexpr auto operator!(const A& a) {
    return a <= 0;
}

} // namespace detail

/// `a` where the field `condition` is above 0, as a comparison is where it holds, and `b` elsewhere.
template <field_like Condition, operand A, operand B>
EDDY_API constexpr auto select(const Condition& condition, const A& a, const B& b) {
    // Between two numbers the condition is the noise itself, and not a mask.
    if constexpr (field_like<A> || field_like<B>)
        return detail::combiner<detail::op::choice>::combine(a, b, pinned(condition));
    else return detail::combiner<detail::op::choice>::combine(a, b, condition);
}

} // namespace eddy
