// sin, cos, atan2, exp, log and pow from plain arithmetic alone, because no two C libraries agree on their bits.
#pragma once

#include "option.hpp"

#include <concepts>

namespace eddy {
namespace detail {

/// The sum over k < Terms of x^k / (First + Stride * k)!: the Taylor series of sin, cos and exp.
template <int First, int Stride, int Terms, class Lane>
EDDY_INLINE constexpr Lane factorial_series(const Lane& x) {
    constexpr auto inverse_factorial = [] {
        array<double, 20> values{};
        u64 factorial = 1;
        for (int n = 0; n < 20; factorial *= static_cast<u64>(++n)) values[n] = 1 / static_cast<double>(factorial);
        return values;
    }();
    Lane sum = inverse_factorial[First + Stride * (Terms - 1)];
    EDDY_UNROLL
    for (int k = Terms - 2; k >= 0; --k) sum = sum * x + inverse_factorial[First + Stride * k];
    return sum;
}

namespace op {

/// sin(x + Quarters * pi / 2).
template <u32 Quarters>
struct sine {
    static constexpr bool repeats = true;
    static constexpr const char* name = Quarters == 0 ? "sin" : Quarters == 1 ? "cos" : "turned_sin";
    static constexpr double largest = 1; ///< No result is larger in size.

    template <number X>
    EDDY_INLINE static constexpr X of(const X& x) {
        if constexpr (is_dual<X>) {
            return x.chained(of(x.value), sine<(Quarters + 1) % 4>::of(x.value));
        } else {
            return in_one_step<sine>(x);
        }
    }

    template <class X>
    EDDY_INLINE static constexpr X formula(const X& x) {
        // pi / 2 in three parts. The first two are short, so their products with `turns` are exact.
        constexpr bool wide = std::same_as<precision_t<X>, double>;
        constexpr double parts[2][3] = {{0x1.92p0, 0x1.fb4p-12, 0x1.4442d2p-24},
                                        {0x1.921fb54p0, 0x1.10b461p-30, 0x1.a62633145c06ep-58}};
        const X limited = clamp(x, -0x1p100, 0x1p100);
        const X turns = floor::of(limited * 0.6366197723675814 + 0.5);
        // Far out the reduction is inexact. The clamp then keeps the result in [-1, 1].
        const X r = clamp(limited - turns * parts[wide][0] - turns * parts[wide][1] - turns * parts[wide][2], -1, 1);
        const X square = -(r * r);
        const X sin = r * factorial_series<1, 2, wide ? 9 : 5>(square);
        const X cos = factorial_series<0, 2, wide ? 9 : 6>(square);
        const auto quadrant = to_index(turns) + Quarters;
        const X magnitude = choose((quadrant & 1) == 0, sin, cos);
        return choose((quadrant & 2) == 0, magnitude, -magnitude);
    }
};

struct exp {
    static constexpr const char* name = "exp";
    static constexpr double largest = unbounded;

    template <number X>
    EDDY_INLINE static constexpr X of(const X& x) {
        if constexpr (is_dual<X>) {
            const auto e = of(x.value);
            return x.chained(e, e);
        } else {
            return in_one_step<exp>(x);
        }
    }

    template <class X>
    EDDY_INLINE static constexpr X formula(const X& x) {
        // e^x = 2^k * e^r. Below `reach` the result would be subnormal, and is 0.
        constexpr bool wide = std::same_as<precision_t<X>, double>;
        constexpr double reach = wide ? 708 : 87;
        const X limited = clamp(x, -reach, reach + 2);
        const X k = floor::of(limited * 1.4426950408889634 + 0.5);
        const X r = limited - k * 0x1.62ep-1 - k * 0x1.0bfbe8e7bcd5ep-15; // ln 2 in two parts
        // 2^k is made from float exponents, in factors small enough for those.
        const X part = floor::of(k * (wide ? 0.0625 : 0.25));
        X half = power_of_two(part);
        EDDY_UNROLL
        for (int i = 0; i < (wide ? 3 : 1); ++i) half = half * half;
        const X e = factorial_series<0, 1, wide ? 14 : 8>(r) * power_of_two(k - part * (wide ? 16 : 4));
        return choose(x < -reach, X(0), e * half * half);
    }

    template <class Lane>
    EDDY_INLINE static constexpr Lane power_of_two(const Lane& k) {
        return convert<precision_t<Lane>>(from_bits((to_index(k) + 127) * 0x800000));
    }
};

/// The natural logarithm. Unless it is `Checked`, its argument is a normal number above 0.
template <bool Checked>
struct logarithm {
    static constexpr const char* name = Checked ? "checked_log" : "log";
    static constexpr double largest = Checked ? unbounded : 1000;

    template <number X>
    EDDY_INLINE static constexpr X of(const X& x) {
        if constexpr (is_dual<X>) {
            return x.chained(of(x.value), 1 / x.value);
        } else {
            return in_one_step<logarithm>(x);
        }
    }

    template <class X>
    EDDY_INLINE static constexpr X formula(const X& x) {
        if constexpr (Checked) {
            constexpr bool wide = std::same_as<precision_t<X>, double>;
            const X tiny = wide ? 0x1p-1022 : 0x1p-126;
            const auto normal = (x >= tiny) & (x <= (wide ? 0x1.fffffffffffffp1023 : largest_float));
            // `odd - 1 / odd` is 0 for a normal number, and otherwise the infinity or the NaN that is due.
            const X odd = sqrt::of(choose(normal, X(1), choose(abs::of(x) < tiny, X(0), x)));
            return of_normal(choose(normal, x, X(1))) + (odd - 1 / odd);
        } else {
            return of_normal(x);
        }
    }

private:
    template <class X>
    EDDY_INLINE static constexpr X of_normal(const X& x) {
        // x = 2^k * m, with m within a factor sqrt(2) of 1. The last part of k is read from a float's exponent.
        constexpr bool wide = std::same_as<precision_t<X>, double>;
        constexpr double powers[] = {0x1p512, 0x1p256, 0x1p128, 0x1p64};
        X k = 0;
        X m = x;
        for (int i = wide ? 0 : 3; i < 4; ++i) {
            const auto large = m > powers[i];
            const auto slight = m < 1 / powers[i];
            k = k + choose(large, X(512 >> i), choose(slight, X(-(512 >> i)), X(0)));
            m = m * choose(large, X(1 / powers[i]), choose(slight, X(powers[i]), X(1)));
        }
        const auto biased = to_bits(convert<float>(m * 1.4142135623730951)).template shifted_right<23>();
        const X rest = to_real<precision_t<X>>(biased & 0xFF) - 127;
        m = m * exp::power_of_two(-rest);

        // ln m = 2 (s + s^3 / 3 + s^5 / 5 + ...)
        const X s = (m - 1) / (m + 1);
        X sum = 0;
        for (int n = wide ? 21 : 9; n > 0; n -= 2) sum = sum * (s * s) + (single<double>(2) / n).lanes;
        return (k + rest) * 0.6931471805599453 + s * sum;
    }
};

/// The arctangent of a number from 0 to 1.
struct arctangent {
    static constexpr const char* name = "arctangent";
    static constexpr double largest = 1;

    template <number X>
    EDDY_INLINE static constexpr X of(const X& x) {
        if constexpr (is_dual<X>) return x.chained(of(x.value), 1 / (1 + x.value * x.value));
        else return in_one_step<arctangent>(x);
    }

    template <class X>
    EDDY_INLINE static constexpr X formula(const X& x) {
        // Past tan(pi / 8), the series is for the angle less pi / 4.
        const auto large = x > 0.41421356237309503;
        const X z = choose(large, (x - 1) / (x + 1), x);
        const X square = -(z * z);
        X sum = 0;
        for (int n = std::same_as<precision_t<X>, double> ? 39 : 17; n > 0; n -= 2)
            sum = sum * square + (single<double>(1) / n).lanes;
        return z * sum + choose(large, X(0.7853981633974483), X(0));
    }
};

/// The angle of the point (x, y).
struct angle {
    template <number Y, number X>
    EDDY_INLINE static constexpr common_t<X, Y> of(const Y& y, const X& x) {
        using Real = common_t<X, Y>;
        const Real up = abs::of(y);
        const Real across = abs::of(x);
        const auto steep = primal(across) < primal(up);
        const Real longer = choose(steep, up, across);
        const auto at_zero = primal(longer) < by_precision<X>(0x1p-126, 0x1p-1022);
        Real turn = arctangent::of(choose(steep, across, up) / choose(at_zero, Real(1), longer));
        turn = choose(steep, 1.5707963267948966 - turn, turn);
        turn = choose(primal(x) < 0, 3.141592653589793 - turn, turn);
        return choose(primal(y) < 0, -turn, turn);
    }
};

struct power {
    template <number X, number Y>
    EDDY_INLINE static constexpr common_t<X, Y> of(const X& x, const Y& y) {
        using Real = common_t<X, Y>;
        using Lane = lane_t<X>;
        const Lane tiny = by_precision<X>(0x1p-126, 0x1p-1022);
        const X size = abs::of(x);
        const auto exponent = primal(y);
        const auto at_zero = primal(size) < tiny;
        const Real of_zero = select(exponent == 0, 1, 0);
        // Lanes whose result is replaced get harmless operands, so that they raise no floating-point exception.
        const Real magnitude = choose(at_zero, of_zero, exp::of(logarithm<false>::of(choose(at_zero, X(1), size)) * y));
        const auto parity = exponent - floor::of(exponent * 0.5) * 2;
        const auto negative = primal(x) < 0;
        const auto undefined = negative & (parity != 0) & (parity != 1);
        return choose(undefined, Real(sqrt::of(choose(undefined, Lane(-1), Lane(1)))),
                      choose(negative & (parity == 1), -magnitude, magnitude));
    }
};

} // namespace op
} // namespace detail

/// The sine of x radians. The error is below 2e-7 for |x| up to 1e4 in float, and 3e-16 up to 1e7 in double.
/// Further out it grows, but the result stays in [-1, 1].
template <operand X>
EDDY_INLINE constexpr auto sin(const X& x) {
    return detail::apply<detail::op::sine<0>>(x);
}

/// The cosine of x radians, as accurate as `sin`.
template <operand X>
EDDY_INLINE constexpr auto cos(const X& x) {
    return detail::apply<detail::op::sine<1>>(x);
}

/// e^x, within 2 units in the last place. It is 0 below -87 in float and -708 in double.
template <operand X>
EDDY_INLINE constexpr auto exp(const X& x) {
    return detail::apply<detail::op::exp>(x);
}

/// The natural logarithm, within 3 units in the last place. It is minus infinity at 0, and NaN below.
template <operand X>
EDDY_INLINE constexpr auto log(const X& x) {
    return detail::apply<detail::op::logarithm<true>>(x);
}

/// The angle of the point (x, y), from -pi to pi, within 3 units in the last place. At the origin it is 0.
template <operand Y, operand X>
EDDY_INLINE constexpr auto atan2(const Y& y, const X& x) {
    return detail::apply<detail::op::angle>(y, x);
}

/// x^y, within 2 + 2 |y ln x| units in the last place. A negative x needs a whole y, or the result is NaN. At 0 it is
/// 0, except that 0^0 is 1.
template <operand X, operand Y>
EDDY_INLINE constexpr auto pow(const X& x, const Y& y) {
    return detail::apply<detail::op::power>(x, y);
}

} // namespace eddy
