// Every compiler switch that is not an intrinsic: inlining, linkage and optimisation barriers.
#pragma once

// A missing file stops the compiler at once. After an #error it would go on for thousands of lines.
#if __cplusplus <= 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG > 201703L)
#include "eddy needs C++20. Set -std=c++20, or /std:c++20 for MSVC"
#endif

// There are two branches: one for GCC and Clang, clang-cl included, and one for MSVC. The tests define
// EDDY_AS_MSVC to send Clang down the second.
#if (defined(__GNUC__) || defined(__clang__)) && !defined(EDDY_AS_MSVC)
#define EDDY_GNU 1
#endif

#if defined(__OPTIMIZE__) && !defined(__NO_INLINE__)
#define EDDY_OPTIMISED 1
#endif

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

// The linker keeps one copy of each inline function, and may pick the one from a file built with -mavx2, or with
// -O0. So the flags of the file go into the symbol of every marked function. Types stay the same in all files.
// An implicit constructor can't be marked, so types with default member values are made with `{}`, which is inline.
#if defined(__AVX512F__)
#define EDDY_FLAGS "avx512"
#elif defined(__AVX2__)
#define EDDY_FLAGS "avx2"
#elif defined(__FMA__)
#define EDDY_FLAGS "fma"
#elif defined(__AVX__)
#define EDDY_FLAGS "avx"
#elif defined(__SSE4_1__)
#define EDDY_FLAGS "sse4"
#elif defined(__SSE3__)
#define EDDY_FLAGS "sse3"
#endif

// Microsoft's symbols have no room for a tag, so under clang-cl each file keeps its own copies. MSVC can do neither.
#if !defined(EDDY_GNU)
#define EDDY_API
#elif defined(_MSC_VER)
#define EDDY_API __attribute__((internal_linkage))
#elif defined(EDDY_FLAGS) && defined(EDDY_OPTIMISED)
#define EDDY_API __attribute__((abi_tag(EDDY_FLAGS)))
#elif defined(EDDY_FLAGS)
#define EDDY_API __attribute__((abi_tag(EDDY_FLAGS, "O0")))
#elif defined(EDDY_OPTIMISED)
#define EDDY_API
#else
#define EDDY_API __attribute__((abi_tag("O0")))
#endif

// nvcc warns that a tag replaces itself, wherever it instantiates a template.
#if defined(__NVCC__) && defined(__CUDACC__)
#pragma nv_diag_suppress 2648
#endif

// Every function carries one of these:
//   EDDY_API     an ordinary function, such as a factory or a check.
//   EDDY_INLINE  a step of a kernel (EDDY_LAMBDA for a lambda). A kernel has no instruction set of its own:
//                it takes that of the entry point it is inlined into.
//   EDDY_FLAT    an entry point, or a call into user code: what it calls is inlined into it.
//   EDDY_APART   never inlined.
//   EDDY_RARE    never inlined, and compiled for size, which is quicker. It runs while a field is recorded or built.
// GCC's `flatten` inlines a whole call tree. Clang's inlines one level, so its kernels ask for it themselves.
// Without optimisation nothing is forced, and the results are the same.
#if !defined(EDDY_GNU)
#define EDDY_LAMBDA [[msvc::forceinline]]
#elif defined(__clang__) && defined(EDDY_OPTIMISED)
#define EDDY_LAMBDA __attribute__((always_inline))
#else
#define EDDY_LAMBDA
#endif

#if defined(EDDY_GNU)
#define EDDY_INLINE EDDY_API EDDY_LAMBDA
#define EDDY_FLAT EDDY_API __attribute__((flatten))
#define EDDY_APART EDDY_API __attribute__((noinline))
#if defined(__clang__) && defined(EDDY_OPTIMISED)
#define EDDY_RARE EDDY_APART __attribute__((cold, minsize))
#else
#define EDDY_RARE EDDY_APART __attribute__((cold))
#endif
#define EDDY_PREFETCH(address) __builtin_prefetch(address)
#else
#define EDDY_INLINE __forceinline
#define EDDY_FLAT [[msvc::flatten]]
#define EDDY_APART __declspec(noinline)
#define EDDY_RARE EDDY_APART
#define EDDY_PREFETCH(address) static_cast<void>(address)
#endif

// MSVC allows any intrinsic in any function.
#if defined(__GNUC__) || defined(__clang__)
#define EDDY_TARGET(features) __attribute__((target(features)))
#else
#define EDDY_TARGET(features)
#endif

// Memory that lasts until the function returns.
#if defined(__GNUC__) || defined(__clang__)
#define EDDY_ON_STACK(bytes) __builtin_alloca(bytes)
#else
#include <malloc.h>
#define EDDY_ON_STACK(bytes) _alloca(bytes)
#endif

// An implicit constructor that is not inlined is shared among files, and so are the functions that it calls. This
// keeps such a function to the instructions that every processor has. It does not reach that function's own callees.
#if defined(EDDY_GNU) && defined(EDDY_FLAGS) && !defined(EDDY_OPTIMISED)
#define EDDY_PLAIN EDDY_TARGET("arch=x86-64,no-sse3")
#else
#define EDDY_PLAIN
#endif

// Marks a loop over axes, corners or channels. Unrolled, its arrays live in registers. nvcc warns of GCC's pragma.
#if !defined(EDDY_GNU) || defined(__NVCC__) || (defined(__clang__) && !defined(EDDY_OPTIMISED))
#define EDDY_UNROLL
#elif defined(__clang__)
#define EDDY_UNROLL _Pragma("unroll 16")
#else
#define EDDY_UNROLL _Pragma("GCC unroll 16")
#endif

// MSVC has no barrier like the one below. So the back ends, which do all the arithmetic, stand between these two
// macros, and follow /fp:precise without contraction whatever the flags. The state of fp_contract can't be pushed,
// so the end restores what the flags ask for.
#if defined(EDDY_GNU)
#define EDDY_PRECISE_BEGIN
#define EDDY_PRECISE_END
#else
#if defined(__clang__)
#define EDDY_CONTRACT(state) __pragma(clang fp contract(state))
#else
#define EDDY_CONTRACT(state) __pragma(fp_contract(state))
#endif
#define EDDY_PRECISE_BEGIN __pragma(float_control(precise, on, push)) EDDY_CONTRACT(off)
#if defined(_M_FP_FAST) || defined(_M_FP_CONTRACT)
#define EDDY_PRECISE_END __pragma(float_control(pop)) EDDY_CONTRACT(on)
#else
#define EDDY_PRECISE_END __pragma(float_control(pop))
#endif
#endif

// EDDY_OPAQUE(x) emits no instruction, but hides where x came from. After each sum and product it stops the
// compiler from fusing or regrouping them, whatever the flags. EDDY_UNIQUE(x) also hides that two values are
// equal, so that divisions cannot share a reciprocal. EDDY_OPAQUE_INT(x) is for an integer.
#if defined(EDDY_GNU)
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
#define EDDY_OPAQUE_INT(x) __asm__("" : "+r"(x))
#else
#define EDDY_OPAQUE_INT(x) static_cast<void>(x)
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
