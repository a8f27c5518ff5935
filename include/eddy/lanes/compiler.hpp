// Every compiler switch that is not an intrinsic: inlining, linkage and optimisation barriers.
#pragma once

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define EDDY_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define EDDY_NEON 1
#elif defined(__wasm_simd128__)
#define EDDY_WASM 1
#endif

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define EDDY_EXCEPTIONS 1
#endif

// The linker keeps one copy of each inline function, and may pick the one from a file built with -mavx2.
// So the flags of the file go into the symbol of every function. Types stay the same in all files.
// An implicit constructor can't be marked, so types with default member values are made with `{}`, which is inline.
#if !defined(__GNUC__)
#define EDDY_API
#elif defined(__AVX512F__)
#define EDDY_API __attribute__((abi_tag("avx512")))
#elif defined(__AVX2__)
#define EDDY_API __attribute__((abi_tag("avx2")))
#elif defined(__FMA__)
#define EDDY_API __attribute__((abi_tag("fma")))
#elif defined(__AVX__)
#define EDDY_API __attribute__((abi_tag("avx")))
#elif defined(__SSE4_1__)
#define EDDY_API __attribute__((abi_tag("sse4")))
#elif defined(__SSE3__)
#define EDDY_API __attribute__((abi_tag("sse3")))
#else
#define EDDY_API
#endif

// Every function carries one of these:
//   EDDY_API     an ordinary function, such as a factory or a check.
//   EDDY_INLINE  a step of a kernel (EDDY_LAMBDA for a lambda). A kernel has no instruction set of its own:
//                it takes that of the entry point it is inlined into.
//   EDDY_FLAT    an entry point, or a call into user code: what it calls is inlined into it.
//   EDDY_APART   never inlined.
// GCC's `flatten` inlines a whole call tree. Clang's inlines one level, so its kernels ask for it themselves.
// Without optimisation nothing is forced, and the results are the same.
#if defined(__clang__) && defined(__OPTIMIZE__) && !defined(__NO_INLINE__)
#define EDDY_LAMBDA __attribute__((always_inline))
#else
#define EDDY_LAMBDA
#endif

#if defined(__GNUC__) || defined(__clang__)
#define EDDY_INLINE EDDY_API EDDY_LAMBDA
#define EDDY_FLAT EDDY_API __attribute__((flatten))
#define EDDY_APART EDDY_API __attribute__((noinline))
#define EDDY_TARGET(features) __attribute__((target(features)))
#define EDDY_PREFETCH(address) __builtin_prefetch(address)
#else
#define EDDY_INLINE __forceinline
#define EDDY_FLAT
#define EDDY_APART __declspec(noinline)
#define EDDY_TARGET(features)
#define EDDY_PREFETCH(address) static_cast<void>(address)
#endif

// Marks a loop over axes, corners or channels. Unrolled, its arrays live in registers.
#if defined(__clang__) && defined(__OPTIMIZE__) && !defined(__NO_INLINE__)
#define EDDY_UNROLL _Pragma("unroll 16")
#elif defined(__GNUC__) && !defined(__clang__)
#define EDDY_UNROLL _Pragma("GCC unroll 16")
#else
#define EDDY_UNROLL
#endif

// EDDY_OPAQUE(x) emits no instruction, but hides where x came from. After each sum and product it stops the
// compiler from fusing or regrouping them, whatever the flags. EDDY_UNIQUE(x) also hides that two values are
// equal, so that divisions cannot share a reciprocal. MSVC has no such barrier and needs /fp:precise.
#if defined(__GNUC__) || defined(__clang__)
#if defined(EDDY_X86)
#define EDDY_REGISTER "+v"
#elif defined(EDDY_NEON)
#define EDDY_REGISTER "+w"
#elif defined(__wasm__)
#define EDDY_REGISTER "+r" // For scalars alone. wasm.hpp has a barrier for vectors.
#else
#define EDDY_REGISTER "+m"
#endif
#define EDDY_OPAQUE(x) __asm__("" : EDDY_REGISTER(x))
#define EDDY_UNIQUE(x) __asm__ volatile("" : EDDY_REGISTER(x))
#define EDDY_HAS_ASM 1
#else
#define EDDY_OPAQUE(x) static_cast<void>(x)
#define EDDY_UNIQUE(x) static_cast<void>(x)
#endif

// For the back ends. EDDY_ROUNDED stores an expression through the barrier. EDDY_HALVES applies an intrinsic to
// both registers of a pack of doubles.
#define EDDY_ROUNDED(result, expression)                                                                               \
    {                                                                                                                  \
        auto rounded = (expression);                                                                                   \
        EDDY_OPAQUE(rounded);                                                                                          \
        (result) = rounded;                                                                                            \
    }
#define EDDY_HALVES(result, intrinsic, a, b)                                                                           \
    EDDY_ROUNDED((result).low, intrinsic((a).low, (b).low))                                                            \
    EDDY_ROUNDED((result).high, intrinsic((a).high, (b).high))
