// One lane: point calls and constant expressions. It defines the result that every other back end must match.
#pragma once

#include "compiler.hpp"
#include "table.hpp"

#include <concepts>
#include <cstdint>
#include <type_traits>

#if !defined(EDDY_GNU)
#include <cmath>
#elif defined(__MINGW32__) && defined(__SSE2__)
#include <emmintrin.h>
#endif

EDDY_PRECISE_BEGIN
namespace eddy::detail {

/// The same integer, whose value the optimiser then does not know.
template <std::integral T>
EDDY_INLINE T opaque_whole(T a) {
    EDDY_OPAQUE_INT(a);
    return a;
}

/// The correctly rounded square root, a bit at a time, for constant expressions.
EDDY_API constexpr double long_hand_sqrt(double x) {
    if (x < 0) return __builtin_bit_cast(double, ~u64{0});
    if (!(x > 0x1p-1022 && x <= 0x1.fffffffffffffp1023))
        return x > 0 && x < 1 ? 0x1p-60 * long_hand_sqrt(x * 0x1p120) : x;
    const auto bits = __builtin_bit_cast(u64, x);
    const u64 exponent = bits >> 52;
    u64 digits = ((bits << 11) | (u64{1} << 63)) >> (exponent & 1);
    u64 root = 0;
    u64 rest = 0;
    for (int i = 0; i < 54; ++i) {
        rest = (rest << 2) | (digits >> 62);
        digits <<= 2;
        root <<= 1;
        if (rest > 2 * root) {
            rest -= 2 * root + 1;
            root |= 1;
        }
    }
    // A square root is never halfway between two doubles, so the 54th bit decides the rounding.
    return __builtin_bit_cast(double, (((exponent + 1021) / 2) << 52) + (root + 1) / 2);
}

class scalar {
    template <class T>
    EDDY_INLINE static T opaque(T a) {
        EDDY_OPAQUE(a);
        return a;
    }
    EDDY_INLINE static double fresh(double a) {
        EDDY_UNIQUE(a);
        return a;
    }

    template <class T>
    EDDY_INLINE static constexpr T rounded(T a) {
        if constexpr (std::floating_point<T>) return std::is_constant_evaluated() ? a : opaque(a);
        else return a;
    }
    EDDY_INLINE static constexpr double unique(double a) { return std::is_constant_evaluated() ? a : fresh(a); }

#if defined(__MINGW32__) && defined(__SSE2__)
    /// Code that is not optimised for speed would call MinGW's sqrt, which rounds twice because it runs on x87.
    EDDY_INLINE static double root(double a) { return _mm_cvtsd_f64(_mm_sqrt_sd(_mm_set_sd(a), _mm_set_sd(a))); }
#elif defined(EDDY_GNU)
    EDDY_INLINE static double root(double a) { return __builtin_sqrt(a); }
#else
    EDDY_INLINE static double root(double a) { return std::sqrt(a); }
#endif

public:
    static constexpr int width = 1;
    using f32 = float;
    using f64 = double;
    using i32 = u32;
    using mask = bool;

    /// Whether |a| < 2^Exponent, and so false for NaN. It reads the bits, which -ffast-math cannot assume away.
    template <int Exponent, std::floating_point T>
    EDDY_INLINE static constexpr bool below(T a) {
        if constexpr (sizeof(T) == 4) return __builtin_bit_cast(u32, rounded(a)) << 1 < u32{127 + Exponent} << 24;
        else return __builtin_bit_cast(u64, rounded(a)) << 1 < u64{1023 + Exponent} << 53;
    }

    template <class Kernel>
    EDDY_FLAT EDDY_APART static constexpr void enter(const Kernel& kernel) {
        kernel.template run<scalar>();
    }

    template <class T>
    EDDY_INLINE static constexpr void splat(T& r, T a) {
        r = a;
    }
    template <class T>
    EDDY_INLINE static constexpr void load(T& r, const T* from) {
        r = *from;
    }
    template <class T>
    EDDY_INLINE static constexpr void store(T* to, T a) {
        *to = a;
    }

    template <class T>
    EDDY_INLINE static constexpr void add(T& r, T a, T b) {
        r = rounded<T>(a + b);
    }
    template <class T>
    EDDY_INLINE static constexpr void sub(T& r, T a, T b) {
        r = rounded<T>(a - b);
    }
    template <class T>
    EDDY_INLINE static constexpr void mul(T& r, T a, T b) {
        r = rounded<T>(a * b);
    }

    // -ffast-math turns float quotients and roots into estimates, but not double ones. Rounding the double
    // result again gives the correctly rounded float.
    template <class T>
    EDDY_INLINE static constexpr void div(T& r, T a, T b) {
        r = rounded(static_cast<T>(rounded(unique(a) / unique(b))));
    }
    template <class T>
    EDDY_INLINE static constexpr void sqrt(T& r, T a) {
        r = rounded(static_cast<T>(std::is_constant_evaluated() ? long_hand_sqrt(a) : rounded(root(unique(a)))));
    }

    template <class T>
    EDDY_INLINE static constexpr void floor(T& r, T a) {
        using whole = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;
        r = a;
        if (!below<(sizeof(T) == 4 ? 23 : 52)>(a)) [[unlikely]]
            return;
        auto truncated = static_cast<whole>(a);
        // Clang would convert there and back in a vector register, where the unused lanes can raise FE_INVALID.
        if (!std::is_constant_evaluated()) truncated = opaque_whole(truncated);
        r = static_cast<T>(truncated - (a < static_cast<T>(truncated)));
    }

    /// A shortcut for `split`, which saves three conversions. It fails for huge numbers and negative whole ones.
    template <class T>
    EDDY_INLINE static constexpr bool quick_split(T& whole, u32& index, T& fraction, T a) {
        using bits = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;
        if (!below<(sizeof(T) == 4 ? 23 : 51)>(a)) [[unlikely]]
            return false;
        const bits cell = static_cast<bits>(a) + (__builtin_bit_cast(bits, rounded(a)) >> (8 * sizeof(T) - 1));
        index = static_cast<u32>(cell);
        whole = rounded(static_cast<T>(cell));
        fraction = rounded(a - whole);
        return fraction < 1;
    }

    template <class T>
    EDDY_INLINE static constexpr void lesser(T& r, T a, T b) {
        a = rounded(a); // With a known operand, or a known result, GCC would branch.
        b = rounded(b);
        r = rounded(a < b ? a : b);
    }
    template <class T>
    EDDY_INLINE static constexpr void greater(T& r, T a, T b) {
        a = rounded(a);
        b = rounded(b);
        r = rounded(a > b ? a : b);
    }
    template <class T>
    EDDY_INLINE static constexpr void less(bool& r, T a, T b) {
        r = a < b;
    }
    template <class T>
    EDDY_INLINE static constexpr void less_equal(bool& r, T a, T b) {
        r = a <= b;
    }
    EDDY_INLINE static constexpr void equal(bool& r, u32 a, u32 b) { r = a == b; }

    // With masks, because a branch on noise is mispredicted half the time.
    template <class T>
    EDDY_INLINE static constexpr void select(T& r, bool m, T a, T b) {
        using word = std::conditional_t<sizeof(T) == 4, u32, u64>;
        const auto differ = __builtin_bit_cast(word, a) ^ __builtin_bit_cast(word, b);
        r = __builtin_bit_cast(T, __builtin_bit_cast(word, b) ^ (differ & (word{0} - m)));
    }

    EDDY_INLINE static constexpr void both(bool& r, bool a, bool b) { r = (int{a} & int{b}) != 0; }
    EDDY_INLINE static constexpr void either(bool& r, bool a, bool b) { r = (int{a} | int{b}) != 0; }
    EDDY_INLINE static constexpr void invert(bool& r, bool a) { r = !a; }
    EDDY_INLINE static constexpr bool any(bool a) { return a; }

    EDDY_INLINE static constexpr void bit_and(u32& r, u32 a, u32 b) { r = a & b; }
    EDDY_INLINE static constexpr void bit_xor(u32& r, u32 a, u32 b) { r = a ^ b; }
    template <int Bits>
    EDDY_INLINE static constexpr void shift_right(u32& r, u32 a) {
        r = a >> Bits;
    }

    /// A whole float as a signed integer. Out of range it is 0x80000000, as on x86.
    EDDY_INLINE static constexpr void to_int(u32& r, float a) {
        r = below<31>(a) ? static_cast<u32>(static_cast<std::int32_t>(a)) : 0x80000000;
    }
    EDDY_INLINE static constexpr void to_float(float& r, u32 a) {
        r = rounded(static_cast<float>(static_cast<std::int32_t>(a)));
    }
    EDDY_INLINE static constexpr void to_bits(u32& r, float a) { r = __builtin_bit_cast(u32, a); }
    EDDY_INLINE static constexpr void to_bits(u32& r, double a) { r = static_cast<u32>(__builtin_bit_cast(u64, a)); }
    EDDY_INLINE static constexpr void from_bits(float& r, u32 a) { r = __builtin_bit_cast(float, a); }
    EDDY_INLINE static constexpr void widen(double& r, float a) { r = rounded<double>(a); }
    EDDY_INLINE static constexpr void narrow(float& r, double a) { r = rounded(static_cast<float>(a)); }
    EDDY_INLINE static constexpr void lookup(float& r, u32 index, const table& t) { r = t.floats[index]; }
};

} // namespace eddy::detail
EDDY_PRECISE_END
