// Interval arithmetic. Rounding keeps order, so ends that are computed as the values are hold them.
#pragma once

#include "transcendental.hpp"

#include <concepts>

namespace eddy::detail {

/// All that a value can be, other than NaN. An end of `unbounded` stands for none. If it is `known`, the value is
/// finite, and so not NaN either.
struct range {
    double low;
    double high;
    bool known;
};

inline constexpr range any_value{-unbounded, unbounded, false};

EDDY_INLINE constexpr bool is_only(const range& r, double value) {
    return r.known && r.low == value && r.high == value;
}

/// The largest size of a number in the range.
EDDY_INLINE constexpr repeatable magnitude(const range& r) { return most(-repeatable(r.low), r.high); }

/// What a function does over a box of its inputs.
struct limits {
    range values;
    double slope;       ///< No gradient is longer. It is `unbounded` if the function may jump.
    double bend;        ///< No second derivative is larger. It is `unbounded` if the function may have a crease.
    double error;       ///< How far rounding can move a value.
    bool tight = false; ///< Whether `values` is as narrow as samples could make it.
};

/// The limits of a function of which only the range is known.
EDDY_INLINE constexpr limits only_within(const range& values) { return {values, unbounded, unbounded, 0}; }

/// The operations of the back ends, on ranges. A truth is the range of 0 and 1.
namespace ranges {

/// An end that float can't hold counts as none.
EDDY_INLINE constexpr range between(const repeatable& low, const repeatable& high, bool known) {
    if (low.lanes >= -largest_float && high.lanes <= largest_float) [[likely]]
        return {low.lanes, high.lanes, known};
    return {low.lanes < -largest_float ? -unbounded : least(low, largest_float).lanes,
            high.lanes > largest_float ? unbounded : most(high, -largest_float).lanes, false};
}

EDDY_INLINE constexpr range hull(const range& x, const range& y) {
    return {least(x.low, y.low), most(x.high, y.high), x.known && y.known};
}

/// What two ranges of one value both allow.
EDDY_INLINE constexpr range overlap(const range& x, const range& y) {
    return {most(x.low, y.low), least(x.high, y.high), x.known || y.known};
}

EDDY_INLINE constexpr range widened(const range& x, const repeatable& by) {
    return between(x.low - by, x.high + by, x.known);
}

/// The range once its values are rounded to float.
EDDY_INLINE constexpr range narrowed(const range& x) {
    const auto end = [](double e) EDDY_LAMBDA { return finite_in_float(e) ? literal(e).narrow : e; };
    return {end(x.low), end(x.high), x.known};
}

EDDY_INLINE constexpr range truth(bool always, bool never) { return {always ? 1.0 : 0.0, never ? 0.0 : 1.0, true}; }

EDDY_INLINE constexpr range add(const range& x, const range& y) {
    return between(repeatable(x.low) + y.low, repeatable(x.high) + y.high, x.known && y.known);
}

EDDY_INLINE constexpr range subtract(const range& x, const range& y) { return add(x, {-y.high, -y.low, y.known}); }

/// The range of `f` at the four pairs of ends.
template <class F>
EDDY_INLINE constexpr range at_corners(const range& x, const range& y, const F& f) {
    const repeatable a = f(x.low, y.low), b = f(x.low, y.high), c = f(x.high, y.low), d = f(x.high, y.high);
    return between(least(least(a, b), least(c, d)), most(most(a, b), most(c, d)), x.known && y.known);
}

EDDY_INLINE constexpr repeatable sign_of(double x) { return x < 0 ? -1 : x > 0 ? 1 : 0; }

EDDY_INLINE constexpr range multiply(const range& x, const range& y) {
    if (x.known && y.known) [[likely]]
        return at_corners(x, y, [](double a, double b) EDDY_LAMBDA { return repeatable(a) * b; });
    return at_corners(x, y, [](double a, double b) EDDY_LAMBDA {
        return finite_in_float(a) && finite_in_float(b) ? repeatable(a) * b : sign_of(a) * sign_of(b) * unbounded;
    });
}

EDDY_INLINE constexpr range divide(const range& x, const range& y) {
    if (y.low < 0x1p-126 && y.high > -0x1p-126) return any_value;
    return at_corners(x, y, [](double a, double b) EDDY_LAMBDA {
        return !finite_in_float(a) ? sign_of(a) * sign_of(b) * unbounded : finite_in_float(b) ? repeatable(a) / b : 0;
    });
}

/// Where x is NaN, these two give y.
EDDY_INLINE constexpr range lesser(const range& x, const range& y) {
    return between(least(x.low, y.low), x.known ? least(x.high, y.high) : y.high, y.known);
}
EDDY_INLINE constexpr range greater(const range& x, const range& y) {
    return between(x.known ? most(x.low, y.low) : y.low, most(x.high, y.high), y.known);
}

EDDY_INLINE constexpr range absolute(const range& x) {
    return {most(most(x.low, -x.high), 0.0), magnitude(x).lanes, x.known};
}

EDDY_INLINE constexpr range squared(const range& x) { return multiply(absolute(x), absolute(x)); }

EDDY_INLINE constexpr range root(const range& x) {
    return between(sqrt(most(x.low, 0.0)), sqrt(most(x.high, 0.0)), x.known && x.low >= 0);
}

EDDY_INLINE constexpr range floored(const range& x) { return {floor(x.low), floor(x.high), x.known}; }

EDDY_INLINE constexpr range less(const range& x, const range& y) {
    const bool known = x.known && y.known;
    return truth(known && (x.high < y.low), (x.low > y.high) || (known && x.low == y.high));
}

EDDY_INLINE constexpr range less_equal(const range& x, const range& y) {
    return truth(x.known && y.known && x.high <= y.low, x.low > y.high);
}

EDDY_INLINE constexpr range inverted(const range& x) { return truth(x.high == 0, x.low == 1); }

EDDY_INLINE constexpr range chosen(const range& condition, const range& x, const range& y) {
    return condition.low == 1 ? x : condition.high == 0 ? y : hull(x, y);
}

// The functions that take one step. Their rounding does not quite keep order, so each allows for its error.

EDDY_INLINE constexpr range over(op::abs /*op*/, const range& x) { return absolute(x); }

EDDY_API constexpr range over(op::smoothstep /*op*/, const range& x) {
    const auto at = [](double end) { return op::smoothstep::of(repeatable(end)); };
    return {x.low >= 1 ? 1 : most(at(x.low) - 0x1p-21, 0).lanes, x.high <= 0 ? 0 : least(at(x.high) + 0x1p-21, 1).lanes,
            x.known};
}

template <u32 Quarters>
EDDY_API constexpr range over(op::sine<Quarters> /*op*/, const range& x) {
    if (!x.known || any(magnitude(x) > 0x1p20)) return {-1, 1, x.known};
    const auto at = [](double end) { return op::sine<Quarters>::of(repeatable(end)); };
    // The peaks are at 1 + 4k quarter turns, and the troughs at 3 + 4k.
    const auto passes = [&](int quarter) {
        const auto turns = [&](double end) {
            return floor((repeatable(end) * 0.6366197723675814 + Quarters - quarter) * 0.25);
        };
        return any(turns(x.low) != turns(x.high));
    };
    const repeatable error = 0x1p-20 + magnitude(x) * (any(magnitude(x) > 1e4) ? 0x1p-21 : 0);
    return {passes(3) ? -1 : most(least(at(x.low), at(x.high)) - error, -1).lanes,
            passes(1) ? 1 : least(most(at(x.low), at(x.high)) + error, 1).lanes, true};
}

EDDY_API constexpr range over(op::exp /*op*/, const range& x) {
    const auto at = [](double end) { return exp(clamp(repeatable(end), -87, 89)); };
    return between(x.low < -87 ? 0 : at(x.low) * (1 - 0x1p-20), at(x.high) * (1 + 0x1p-20), x.known);
}

template <bool Checked>
EDDY_API constexpr range over(op::logarithm<Checked> /*op*/, const range& x) {
    const auto at = [](double end, int side) {
        const repeatable y = op::logarithm<false>::of(most(repeatable(end), 0x1p-126));
        return y + (abs(y) + 1) * (side * 0x1p-20);
    };
    const double none = Checked ? unbounded : op::logarithm<false>::largest;
    return between(x.low < 0x1p-126 ? -none : at(x.low, -1), finite_in_float(x.high) ? at(x.high, 1) : none, x.known);
}

EDDY_API constexpr range over(op::arctangent /*op*/, const range& x) {
    const auto at = [](double end) { return op::arctangent::of(clamp(repeatable(end), 0, 1)); };
    return {most(at(x.low) - 0x1p-20, 0).lanes, (at(x.high) + 0x1p-20).lanes, x.known};
}

} // namespace ranges

#define EDDY_ON_RANGES(name, function)                                                                                 \
    template <std::same_as<range>... A>                                                                                \
    EDDY_API static constexpr void name(range& r, const A&... a) {                                                     \
        r = in_both_precisions(ranges::function(a...));                                                                \
    }

/// The back end whose numbers are ranges. A user's generic function runs on it to give its bounds.
struct intervals {
    static constexpr int width = -1;
    using f32 = range;
    using f64 = range;
    using mask = range;

    EDDY_API static constexpr range in_both_precisions(const range& x) { return ranges::hull(x, ranges::narrowed(x)); }

    EDDY_API static constexpr void splat(range& r, double a) {
        r = is_finite(a) ? in_both_precisions(ranges::between(a, a, true)) : any_value;
    }
    EDDY_API static constexpr void mul(range& r, const range& a, const range& b) {
        r = in_both_precisions(&a == &b ? ranges::squared(a) : ranges::multiply(a, b));
    }
    template <class Op, class Lane>
    EDDY_API static constexpr Lane elementary(Lane x) {
        x.lanes = in_both_precisions(ranges::over(Op{}, x.lanes));
        return x;
    }
    EDDY_API static constexpr bool any(const range& condition) { return condition.high > 0; }

    EDDY_ON_RANGES(add, add)
    EDDY_ON_RANGES(sub, subtract)
    EDDY_ON_RANGES(div, divide)
    EDDY_ON_RANGES(sqrt, root)
    EDDY_ON_RANGES(floor, floored)
    EDDY_ON_RANGES(lesser, lesser)
    EDDY_ON_RANGES(greater, greater)
    EDDY_ON_RANGES(less, less)
    EDDY_ON_RANGES(less_equal, less_equal)
    EDDY_ON_RANGES(both, lesser)
    EDDY_ON_RANGES(either, greater)
    EDDY_ON_RANGES(invert, inverted)
    EDDY_ON_RANGES(select, chosen)
};

#undef EDDY_ON_RANGES

using ranged = pack<double, intervals>;

EDDY_API constexpr ranged as_ranged(const range& r) {
    ranged x;
    x.lanes = r;
    return x;
}

} // namespace eddy::detail
