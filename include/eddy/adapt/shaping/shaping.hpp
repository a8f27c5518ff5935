// Curves that reshape values. Like the functions in core/math.hpp, each takes numbers, vectors or fields.
#pragma once

#include "varying.hpp"

namespace eddy {
namespace detail {

/// `Rule` of x and a constant. A built-in x keeps its precision, whatever the constant's.
template <class Rule, class X, class C>
EDDY_INLINE constexpr auto with_constant(const X& x, const C& c) {
    if constexpr (arithmetic<C> && arithmetic<element_t<X>>)
        return apply<Rule>(x, static_cast<common_t<element_t<X>>>(c));
    else return apply<Rule>(x, c);
}

/// 1 / size, for a product with operands of types X. That is faster than dividing, and exact in a shader too.
template <class... X, class S>
EDDY_INLINE constexpr auto inverse_for(const S& size) {
    const auto inverse = apply<op::divide>(1, precise(size));
    if constexpr (arithmetic<S> && (arithmetic<element_t<X>> && ...))
        return static_cast<common_t<element_t<X>...>>(inverse);
    else return inverse;
}

template <class X, class S>
EDDY_INLINE constexpr auto in_units_of(const X& x, const S& size) {
    return apply<op::multiply>(x, inverse_for<X>(size));
}

namespace op {

/// The minimum, with its crease rounded by a cubic, so that slopes and curvatures are continuous.
struct smooth_least {
    template <number A, number B, number W>
    EDDY_INLINE static constexpr auto of(const A& a, const B& b, const W& width, const W& inverse) {
        const auto h = most(1 - eddy::abs(a - b) * inverse, 0);
        return least(a, b) - h * h * h * (width * (1.0 / 6));
    }

    EDDY_API static constexpr summary describe(const summary& a, const summary& b, const summary& width,
                                               const summary& /*inverse*/) {
        summary s = summarise(extreme<false>{}, a, b).join(width);
        s.switches = a.switches || b.switches || width.switches;
        return s.span(s.low - width.magnitude() / 6, s.high).loosen();
    }
};

struct smooth_abs {
    template <number X, number W>
    EDDY_INLINE static constexpr auto of(const X& x, const W& width, const W& inverse) {
        return -smooth_least::of(x, -x, width * 2, inverse * 0.5);
    }

    EDDY_API static constexpr summary describe(const summary& x, const summary& width, const summary& /*inverse*/) {
        summary s = summarise(abs{}, x).join(width);
        if (!width.bounded()) return s.span(s.low, unbounded);
        return s.span(of(s.low, width.low, 1 / width.low), of(s.high, width.high, 1 / width.high)).loosen();
    }
};

/// Unit steps. Each is level at first, and rises over its last 1 / steepness.
struct stairs {
    static constexpr bool repeats = true;

    template <number X, number S>
    EDDY_INLINE static constexpr auto of(const X& x, const S& steepness) {
        const X step = eddy::floor(x);
        return step + smoothstep::of(1 - (1 - (x - step)) * steepness);
    }

    EDDY_API static constexpr summary describe(summary s, const summary& steepness) {
        const repeatable lowest = eddy::floor(s.low);
        const repeatable highest = -eddy::floor(-s.high);
        // A steep riser magnifies the rounding of x's fraction.
        s.join(steepness).span(of(s.low - 0x1p-21, steepness.high), of(s.high + 0x1p-21, steepness.high));
        return s.loosen().keep_within(lowest, highest);
    }
};

/// Rises from 0 at even numbers to 1 at odd ones.
struct triangle {
    static constexpr bool repeats = true;

    template <number X>
    EDDY_INLINE static constexpr X of(const X& x) {
        return 1 - eddy::abs(x - eddy::floor(x * 0.5) * 2 - 1);
    }

    EDDY_API static constexpr summary describe(summary s) {
        s.mean = 0.5;
        s.spread = 0.5;
        return s.span(0, 1);
    }
};

} // namespace op
} // namespace detail

/// `a` where t is 0, and `b` where it is 1. t is not clamped.
template <operand A, operand B, operand T>
EDDY_INLINE constexpr auto mix(const A& a, const B& b, const T& t) {
    // Between two numbers t is the noise itself, and not a mask.
    if constexpr (field_like<T> && (field_like<A> || field_like<B>))
        return detail::apply<detail::op::mix>(a, b, pinned(t));
    else return detail::apply<detail::op::mix>(a, b, t);
}

/// The linear map that takes `from_low` to `to_low` and `from_high` to `to_high`. It does not clamp.
template <operand X, detail::setting A, detail::setting B, detail::setting C, detail::setting D>
EDDY_INLINE constexpr auto remap(const X& x, const A& from_low, const B& from_high, const C& to_low, const D& to_high) {
    using namespace detail;
    const auto checked_span = [](const auto& low, const auto& high) EDDY_LAMBDA {
        return apart_from_zero(apply<op::subtract>(precise(high), precise(low)),
                               "remap: the distance from from_low to from_high must be above 0");
    };
    if constexpr (field_like<A> || field_like<B> || field_like<C> || field_like<D>) {
        if constexpr (known_number<A> && known_number<B>)
            checked_span(from_low, from_high); // The rule is safe with any.
        return apply<op::varying_remap>(x, as_setting(from_low), as_setting(from_high), as_setting(to_low),
                                        as_setting(to_high));
    } else {
        const auto from = checked_span(from_low, from_high);
        const auto ratio = apply<op::divide>(apply<op::subtract>(precise(to_high), precise(to_low)), from);
        return with_constant<op::add>(with_constant<op::multiply>(with_constant<op::subtract>(x, from_low), ratio),
                                      to_low);
    }
}

/// 0 up to `from`, 1 from `to` on, and 3t^2 - 2t^3 between. `from` may be the greater.
template <detail::setting A, detail::setting B, operand X>
EDDY_INLINE constexpr auto smoothstep(const A& from, const B& to, const X& x) {
    using namespace detail;
    if constexpr (field_like<A> || field_like<B>) {
        return apply<op::varying_smoothstep>(as_setting(from), as_setting(to), x);
    } else {
        const auto width = apart_from_zero(apply<op::subtract>(precise(to), precise(from)),
                                           "smoothstep: the distance between its edges must be above 0");
        return apply<op::smoothstep>(in_units_of(with_constant<op::subtract>(x, from), width));
    }
}

/// The lesser of a and b, rounded off where they are within `width`. It dips below both by up to width / 6.
template <operand A, operand B, detail::setting W>
EDDY_INLINE constexpr auto smooth_min(const A& a, const B& b, const W& width) {
    using namespace detail;
    const auto w = above_zero(width, "width must be above 0 and finite");
    if constexpr (field_like<W>) return apply<op::varying_width<op::smooth_least>>(a, b, pinned(w));
    else return apply<op::smooth_least>(a, b, w, inverse_for<A, B>(w));
}

/// The greater of a and b, rounded off where they are within `width`. It rises above both by up to width / 6.
template <operand A, operand B, detail::setting W>
EDDY_INLINE constexpr auto smooth_max(const A& a, const B& b, const W& width) {
    using namespace detail;
    return apply<op::multiply>(smooth_min(apply<op::multiply>(a, -1), apply<op::multiply>(b, -1), width), -1);
}

/// |x|, rounded off within `width` of 0, where it is width / 3.
template <operand X, detail::setting W>
EDDY_INLINE constexpr auto smooth_abs(const X& x, const W& width) {
    using namespace detail;
    const auto w = above_zero(width, "width must be above 0 and finite");
    if constexpr (field_like<W>) return apply<op::varying_width<op::smooth_abs>>(x, pinned(w));
    else return apply<op::smooth_abs>(x, w, inverse_for<X>(w));
}

/// Level ground at each multiple of `step`. The last `smoothness` of each step, from 0 to 1, rises to the next.
template <operand X, detail::setting S, detail::setting A = double>
EDDY_INLINE constexpr auto terrace(const X& x, const S& step, const A& smoothness = 0.25) {
    using namespace detail;
    const auto height = above_zero(step, "terrace: step must be above 0 and finite");
    const auto rise = vetted_number<std::decay_t<A>>(
        smoothness, "terrace: smoothness must be from 0 to 1",
        [](double share) EDDY_LAMBDA { return is_finite(share) && share >= 0 && share <= 1; });
    if constexpr (field_like<S> || field_like<A>) {
        return apply<op::varying_terrace<op::stairs>>(x, as_setting(height), as_setting(rise));
    } else {
        const auto steepness = apply<op::divide>(1, clamp(precise(rise), 0x1p-60, 1));
        return with_constant<op::multiply>(with_constant<op::stairs>(in_units_of(x, height), steepness), height);
    }
}

/// Bounces x back and forth between 0 and `length`.
template <operand X, detail::setting L>
EDDY_INLINE constexpr auto ping_pong(const X& x, const L& length) {
    using namespace detail;
    const auto top = above_zero(length, "ping_pong: length must be above 0 and finite");
    if constexpr (field_like<L>) return apply<op::varying_ping_pong<op::triangle>>(x, pinned(top));
    else return with_constant<op::multiply>(apply<op::triangle>(in_units_of(x, top)), top);
}

} // namespace eddy
