// The summary of a function of fields, from theirs. Bounds are strict. The statistics are estimates, which
// take the operands to be independent.
#pragma once

#include "../../core/summary.hpp"
#include "../../core/transcendental.hpp"

namespace eddy::detail {

/// All that can be said of any function. It is taken to be about as steep as its steepest operand.
template <class... S>
EDDY_API constexpr summary unknown_function_of(const S&... operands) {
    summary s{};
    const auto take = [&](const summary& operand) {
        s.join(operand);
        if (any(s.slope.value < operand.slope.value)) {
            s.slope = operand.slope;
            s.spread = operand.spread;
        }
    };
    (take(operands), ...);
    s.finest_known = false;
    return s.doubt();
}

/// For a function that never falls as an operand rises, or only ever falls, along each operand on its own.
template <class Rule>
EDDY_API constexpr summary extremes_at_corners(const summary& a, const summary& b) {
    summary s = unknown_function_of(a, b);
    s.span(Rule::of(a.low, b.low), Rule::of(a.low, b.high), Rule::of(a.high, b.low), Rule::of(a.high, b.high));
    s.mean = capped(Rule::of(a.mean, b.mean));
    return s;
}

/// A rule may have its own `describe`.
template <class Rule, class... S>
EDDY_API constexpr summary summarise(Rule /*rule*/, const S&... operands) {
    if constexpr (requires { Rule::describe(operands...); }) return Rule::describe(operands...);
    else return unknown_function_of(operands...);
}

template <class Rule>
    requires std::same_as<Rule, op::add> || std::same_as<Rule, op::subtract>
EDDY_API constexpr summary summarise(Rule /*rule*/, const summary& a, const summary& b) {
    summary s = extremes_at_corners<Rule>(a, b);
    s.spread = in_quadrature(a.spread, b.spread);
    s.slope = in_quadrature(a.slope, b.slope);
    return s;
}

EDDY_API constexpr summary summarise(op::multiply /*rule*/, const summary& a, const summary& b) {
    summary s = extremes_at_corners<op::multiply>(a, b);
    s.spread = capped(a.spread * b.spread);
    s.slope = in_quadrature(a.slope * b.spread, b.slope * a.spread);
    return s;
}

EDDY_API constexpr summary summarise(op::divide /*rule*/, const summary& a, const summary& b) {
    if (b.may_be_zero()) {
        summary s = unknown_function_of(a, b);
        s.undefined = s.undefined || a.may_be_zero();
        s.overflows = true;
        return s;
    }
    summary divisor = b;
    divisor.mean = clamp(b.mean, b.low, b.high);
    summary s = extremes_at_corners<op::divide>(a, divisor);
    if (!a.bounded()) s.span(-unbounded, unbounded);
    const estimate typical = b.spread.at_least(0x1p-126);
    s.spread = capped(a.spread / typical);
    s.slope = in_quadrature(a.slope / typical, capped(b.slope * s.spread) / typical);
    return s;
}

template <bool Greater>
EDDY_API constexpr summary summarise(op::extreme<Greater> /*rule*/, const summary& a, const summary& b) {
    summary s = extremes_at_corners<op::extreme<Greater>>(a, b);
    s.switches = true;
    s.rests = s.rests || any(a.low + 0x1p-12 < b.high && b.low + 0x1p-12 < a.high);
    s.undefined = b.undefined;
    return a.undefined ? s.span(s.low, s.high, b.low, b.high) : s; // Where a is NaN, it gives b.
}

EDDY_API constexpr summary summarise(op::abs /*rule*/, summary s) {
    // For noise around 0, the mean of |x| is about 0.82 of the spread. A Gaussian has 0.80.
    s.mean = most(abs(s.mean), s.spread.value * 0.82);
    return s.span(most(most(s.low, -s.high), 0), s.magnitude());
}

EDDY_API constexpr summary summarise(op::floor /*rule*/, summary s) { return s.span(floor(s.low), floor(s.high)); }

EDDY_API constexpr summary summarise(op::sqrt /*rule*/, summary s) {
    s.mean = sqrt(most(s.mean, 0));
    s.undefined = s.undefined || any(s.low < 0);
    return s.span(sqrt(most(s.low, 0)), any(s.high < unbounded) ? sqrt(most(s.high, 0)) : unbounded);
}

template <u32 Quarters>
EDDY_API constexpr summary summarise(op::sine<Quarters> /*rule*/, summary s) {
    s.mean = 0;
    return s.span(-1, 1);
}

EDDY_API constexpr summary summarise(op::exp /*rule*/, summary s) {
    const auto at = [](const repeatable& x) { return any(x < -87) ? 0 : exp(least(x, 89)); };
    s.mean = at(s.mean);
    s.overflows = any(s.high > 88);
    return s.span(at(s.low) * (1 - 0x1p-20), at(s.high) * (1 + 0x1p-20));
}

EDDY_API constexpr summary summarise(op::logarithm<true> rule, summary s) {
    s.mean = log(most(s.mean, 0x1p-126));
    s.undefined = s.undefined || any(s.low < 0);
    s.overflows = s.overflows || s.may_be_zero();
    return s.span(ranges::over(rule, s.values()));
}

EDDY_API constexpr summary summarise(op::angle /*rule*/, const summary& y, const summary& x) {
    return unknown_function_of(y, x).span(-3.141592653589793, 3.141592653589793);
}

EDDY_API constexpr summary summarise(op::power /*rule*/, const summary& x, const summary& y) {
    const summary size = summarise(op::abs{}, x);
    summary s = unknown_function_of(x, y);
    if (x.bounded() && y.bounded() && any(size.low >= 0x1p-126 || y.low >= 0))
        s = extremes_at_corners<op::power>(size, y).loosen().loosen();
    s.keep_within(0, unbounded);
    s.undefined = s.undefined || (any(x.low < 0) && !any(y.low == y.high && floor(y.low) == y.low));
    s.overflows = s.overflows || any(s.high >= unbounded && (y.high > 2 || y.low < 0));
    const bool even = any(y.low == y.high && floor(y.low * 0.5) * 2 == y.low);
    return any(x.low < 0) && !even ? s.span(-s.high, s.high) : s;
}

EDDY_API constexpr summary summarise(op::smoothstep /*rule*/, summary s) {
    s.mean = op::smoothstep::of(s.mean);
    s.spread = 1;
    s.switches = true;
    s.rests = s.rests || any(s.low < -0x1p-12 || s.high > 1 + 0x1p-12);
    return s.span(op::smoothstep::of(s.low), op::smoothstep::of(s.high)).loosen().keep_within(0, 1);
}

EDDY_API constexpr summary summarise(op::mix /*rule*/, const summary& a, const summary& b, const summary& t) {
    summary s = unknown_function_of(a, b, t);
    s.span(op::mix::of(a.low, b.low, t.low));
    for (int i = 1; i < 8; ++i) {
        s.span(
            s.low, s.high,
            op::mix::of((i & 1) != 0 ? a.high : a.low, (i & 2) != 0 ? b.high : b.low, (i & 4) != 0 ? t.high : t.low));
    }
    s.mean = capped(op::mix::of(a.mean, b.mean, t.mean));
    return s.loosen();
}

/// A summary does not know how many components a vector has, so this allows for four.
EDDY_API constexpr summary summarise(op::length /*rule*/, summary s) {
    return s.span(0, s.magnitude() * (2 + 0x1p-20));
}

} // namespace eddy::detail
