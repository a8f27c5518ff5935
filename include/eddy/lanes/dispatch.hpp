// Chooses an instruction set at run time, and runs a kernel on it.
#pragma once

#include "avx2.hpp"
#include "avx512.hpp"
#include "compiler.hpp"
#include "neon.hpp"
#include "paired.hpp"
#include "scalar.hpp"
#include "sse2.hpp"
#include "wasm.hpp"

#include <atomic>
#include <type_traits>

#if defined(EDDY_X86) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace eddy {

/// The instruction sets that batches run on, from narrow to wide. All give the same bits.
enum class simd { scalar, sse2, neon, wasm, avx2, avx512 };

/// "scalar", "sse2", "neon", "wasm", "avx2" or "avx512".
EDDY_API constexpr const char* name(simd set) {
    constexpr const char* names[] = {"scalar", "sse2", "neon", "wasm", "avx2", "avx512"};
    return names[static_cast<int>(set)];
}

namespace detail {

inline std::atomic<simd> simd_cap{simd::avx512};

#if defined(EDDY_X86)
using baseline = sse2;
inline constexpr simd baseline_simd = simd::sse2;
#elif defined(EDDY_NEON)
using baseline = neon;
inline constexpr simd baseline_simd = simd::neon;
#elif defined(EDDY_WASM)
using baseline = wasm;
inline constexpr simd baseline_simd = simd::wasm;
#else
using baseline = scalar;
inline constexpr simd baseline_simd = simd::scalar;
#endif

/// The widest set that both the processor and the operating system support.
EDDY_API inline simd widest_simd() {
#if defined(EDDY_X86) && defined(_MSC_VER)
    static const simd widest = []() EDDY_TARGET("xsave") {
        int leaf[4];
        __cpuid(leaf, 1);
        const auto saved = (leaf[2] >> 27 & 1) != 0 ? _xgetbv(0) : 0; // The registers that the system saves.
        __cpuidex(leaf, 7, 0);
        if ((saved & 0xE6) == 0xE6 && (leaf[1] >> 16 & 1) != 0) return simd::avx512;
        return (saved & 0x06) == 0x06 && (leaf[1] >> 5 & 1) != 0 ? simd::avx2 : simd::sse2;
    }();
    return widest;
#else
#if defined(EDDY_X86)
    if (__builtin_cpu_supports("avx512f")) return simd::avx512;
    if (__builtin_cpu_supports("avx2")) return simd::avx2;
#endif
    return baseline_simd;
#endif
}

} // namespace detail

/// Whether batches can run on `set` on this machine.
EDDY_API inline bool supports(simd set) {
    return set == simd::scalar || set == detail::baseline_simd || (set >= simd::avx2 && set <= detail::widest_simd());
}

/// The set that batches use now: the widest that is supported and within the cap.
EDDY_API inline simd active_simd() {
    simd set = detail::simd_cap.load(std::memory_order_relaxed);
    while (!supports(set)) set = static_cast<simd>(static_cast<int>(set) - 1);
    return set;
}

/// Keeps later batches, on all threads, to `widest` or a narrower set. `cap_simd()` lifts the cap.
EDDY_API inline void cap_simd(simd widest = simd::avx512) { detail::simd_cap.store(widest, std::memory_order_relaxed); }

namespace detail {

/// Calls `f(Isa{})` with the back end of `set`, which must be supported.
template <class F>
EDDY_API decltype(auto) with_isa(simd set, const F& f) {
#if defined(EDDY_X86)
    if (set == simd::avx512) return f(paired<avx512>{});
    if (set == simd::avx2) return f(paired<avx2<passed_in_pairs>>{});
#endif
    if (set == simd::scalar) return f(scalar{});
    return f(baseline{});
}

EDDY_API constexpr int lanes_of(simd set) {
    return set == simd::scalar ? 1 : with_isa(set, [](auto isa) { return decltype(isa)::width; });
}

/// The inverse of `with_isa`.
template <class Isa>
inline constexpr simd simd_of = std::is_same_v<Isa, scalar> ? simd::scalar : baseline_simd;
#if defined(EDDY_X86)
template <>
inline constexpr simd simd_of<paired<avx2<passed_in_pairs>>> = simd::avx2;
template <>
inline constexpr simd simd_of<paired<avx512>> = simd::avx512;
#endif

/// The back end for spreading the work of one point across lanes. Narrower ones gain too little.
#if defined(EDDY_X86)
using point_lanes = avx2<passed_in_memory>;
EDDY_INLINE inline bool has_point_lanes() {
    return simd_cap.load(std::memory_order_relaxed) >= simd::avx2 && widest_simd() >= simd::avx2;
}
#else
using point_lanes = scalar;
EDDY_INLINE inline bool has_point_lanes() { return false; }
#endif

/// Calls `kernel.run<Isa>()`, compiled for the active instruction set.
template <class Kernel>
EDDY_API constexpr void dispatch(const Kernel& kernel) {
    if (std::is_constant_evaluated()) return scalar::enter(kernel);
    with_isa(active_simd(), [&](auto isa) { decltype(isa)::enter(kernel); });
}

} // namespace detail
} // namespace eddy
