// What the x86 back ends share.
#pragma once

#include "compiler.hpp"

#if defined(EDDY_X86)
// Clang's intrinsics are inline functions, which take the floating-point rules of the place that defines them.
EDDY_PRECISE_BEGIN
#include <immintrin.h>
// Before version 19, clang-cl's <immintrin.h> leaves out what the file's flags don't enable. Each needs the last.
#if defined(__clang__) && defined(_MSC_VER)
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>

#include <avx512fintrin.h>
#endif
EDDY_PRECISE_END

namespace eddy::detail {

/// A wide register is passed in a register by code compiled for AVX, and on the stack by other code. The two
/// meet wherever a call is not inlined. A type with its own destructor travels in memory for both.
struct passed_in_memory {
#if defined(__NVCC__) // It rejects the destructor. A copy constructor does the same, but GCC then copies more.
    passed_in_memory() = default;
    passed_in_memory& operator=(const passed_in_memory&) = default;
    EDDY_INLINE constexpr passed_in_memory(const passed_in_memory&) noexcept {}
#elif !defined(__clang_analyzer__) // clang-tidy would call every `[](auto p)` a costly copy.
    passed_in_memory() = default;
    passed_in_memory(const passed_in_memory&) = default;
    passed_in_memory& operator=(const passed_in_memory&) = default;
    EDDY_INLINE constexpr ~passed_in_memory() noexcept {}
#endif
};

/// A pair travels in memory as it is.
struct passed_in_pairs {};

} // namespace eddy::detail

// Declares a wide register as a member. It is unaligned because, in code that is not compiled for AVX, GCC
// aligns some temporaries to 16 bytes whatever their type asks. It is mutable because GCC keeps a const local
// in memory unless some part of it is.
#if defined(EDDY_GNU)
#define EDDY_WIDE(type) mutable type##_u
#else
#define EDDY_WIDE(type) type
#endif

// Division and square root that -ffast-math cannot turn into estimates.
// `suffix` is ps or pd, and `prefix` is that of the intrinsics. Braces hold the AT&T and the Intel spelling.
#if defined(EDDY_GNU)
#define EDDY_VEX_DIV(prefix, suffix, r, a, b)                                                                          \
    __asm__("vdiv" #suffix " {%2, %1, %0|%0, %1, %2}" : "=v"(r) : "v"(a), "v"(b))
#define EDDY_VEX_SQRT(prefix, suffix, r, a) __asm__("vsqrt" #suffix " {%1, %0|%0, %1}" : "=v"(r) : "v"(a))
#else
#define EDDY_VEX_DIV(prefix, suffix, r, a, b) (r) = prefix##_div_##suffix(a, b)
#define EDDY_VEX_SQRT(prefix, suffix, r, a) (r) = prefix##_sqrt_##suffix(a)
#endif

#if defined(EDDY_GNU) && !defined(__AVX__)
#define EDDY_SSE_DIV(prefix, suffix, r, a, b) __asm__("div" #suffix " {%2, %0|%0, %2}" : "=x"(r) : "0"(a), "x"(b))
#define EDDY_SSE_SQRT(prefix, suffix, r, a) __asm__("sqrt" #suffix " {%1, %0|%0, %1}" : "=x"(r) : "x"(a))
#else
#define EDDY_SSE_DIV EDDY_VEX_DIV
#define EDDY_SSE_SQRT EDDY_VEX_SQRT
#endif
#endif
