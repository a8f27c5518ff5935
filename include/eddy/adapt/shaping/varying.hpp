// The shaping functions whose limits, edges or widths are fields. Each is one rule, so that it reads a field once.
#pragma once

#include "pointwise.hpp"

namespace eddy::detail {

/// An argument that shapes a result. Like a number, a field there is the same in every channel.
template <class A>
EDDY_API constexpr auto as_setting(const A& a) {
    if constexpr (field_like<A>) return pinned(a);
    else return a;
}

/// A number or a field.
template <class A>
concept setting = numeric<A> || field_like<A>;

namespace op {

/// A width that a field gives may be 0 or less. It then counts as this.
inline constexpr double narrowest = 0x1p-40;

/// Where x lies, from 0 at `from` to 1 at `to`.
template <number X, number A, number B>
EDDY_INLINE constexpr auto share_of(const X& x, const A& from, const B& to) {
    const auto width = to - from;
    return (x - from) / choose(primal(width) < 0, least(width, -narrowest), most(width, narrowest));
}

struct varying_remap {
    template <number X, number A, number B, number C, number D>
    EDDY_INLINE static constexpr auto of(const X& x, const A& a, const B& b, const C& low, const D& high) {
        return mix::of(low, high, share_of(x, a, b));
    }
    EDDY_API static constexpr summary describe(const summary& x, const summary& a, const summary& b, const summary& low,
                                               const summary& high) {
        const auto values = [](const summary& s) { return as_ranged({s.low.lanes, s.high.lanes, !s.undefined}); };
        const summary t = unknown_function_of(x, a, b).span(share_of(values(x), values(a), values(b)).lanes);
        return t.bounded() ? summarise(mix{}, low, high, t) : unknown_function_of(t, low, high);
    }
};

struct varying_smoothstep {
    template <number A, number B, number X>
    EDDY_INLINE static constexpr auto of(const A& from, const B& to, const X& x) {
        return smoothstep::of(share_of(x, from, to));
    }
    EDDY_API static constexpr summary describe(const summary& from, const summary& to, const summary& x) {
        return summarise(smoothstep{}, unknown_function_of(x, from, to));
    }
};

/// `Rule`, which takes a width and its inverse last.
template <class Rule>
struct varying_width {
    template <number X, number W>
    EDDY_INLINE static constexpr auto of(const X& x, const W& width) {
        const W safe = most(width, narrowest);
        return Rule::of(x, safe, 1 / safe);
    }
    template <number A, number B, number W>
    EDDY_INLINE static constexpr auto of(const A& a, const B& b, const W& width) {
        const W safe = most(width, narrowest);
        return Rule::of(a, b, safe, 1 / safe);
    }

    EDDY_API static constexpr summary describe(const summary& x, const summary& width) {
        return Rule::describe(x, at_least_narrowest(width), width);
    }
    EDDY_API static constexpr summary describe(const summary& a, const summary& b, const summary& width) {
        return Rule::describe(a, b, at_least_narrowest(width), width);
    }

private:
    EDDY_API static constexpr summary at_least_narrowest(summary width) {
        return width.span(width.undefined ? narrowest : most(width.low, narrowest), most(width.high, narrowest));
    }
};

/// `Stairs::of` for steps of this size, whose last `smoothness` rises.
template <class Stairs>
struct varying_terrace {
    static constexpr bool repeats = true;

    template <number X, number S, number R>
    EDDY_INLINE static constexpr auto of(const X& x, const S& step, const R& smoothness) {
        const S size = most(step, narrowest);
        return Stairs::of(common_t<X, S, R>(x / size), 1 / clamp(smoothness, narrowest, 1)) * size;
    }
    EDDY_API static constexpr summary describe(const summary& x, const summary& step, const summary& smoothness) {
        const repeatable size = most(step.high, narrowest);
        return unknown_function_of(x, step, smoothness).span(x.low - size, x.high + size).loosen();
    }
};

template <class Triangle>
struct varying_ping_pong {
    static constexpr bool repeats = true;

    template <number X, number L>
    EDDY_INLINE static constexpr auto of(const X& x, const L& length) {
        const L size = most(length, narrowest);
        return Triangle::of(x / size) * size;
    }
    EDDY_API static constexpr summary describe(const summary& x, const summary& length) {
        return unknown_function_of(x, length).span(0, most(length.high, narrowest));
    }
};

} // namespace op
} // namespace eddy::detail
