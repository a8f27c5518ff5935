// Chooses an instruction set at run time, and runs a kernel on it.
#pragma once

#include "avx2.hpp"
#include "avx512.hpp"
#include "compiler.hpp"
#include "cpuid.hpp"
#include "neon.hpp"
#include "paired.hpp"
#include "scalar.hpp"
#include "sse2.hpp"
#include "wasm.hpp"

#include <atomic>
#include <type_traits>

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
    static const int bits = widest_register(this_processor{});
    return bits == 512 ? simd::avx512 : bits == 256 ? simd::avx2 : simd::sse2;
#else
#if defined(EDDY_X86)
    if (__builtin_cpu_supports("avx512f")) return simd::avx512;
    if (__builtin_cpu_supports("avx2")) return simd::avx2;
#endif
    return baseline_simd;
#endif
}

} // namespace detail

/// Whether batches can run on `set` on this machine. `scalar` is only for processors with none of the others.
EDDY_API inline bool supports(simd set) {
    return set == detail::baseline_simd || (set >= simd::avx2 && set <= detail::widest_simd());
}

/// The set that batches use now: the widest that is supported and within the cap, or else the narrowest.
EDDY_API inline simd active_simd() {
    const simd cap = detail::simd_cap.load(std::memory_order_relaxed);
    const simd widest = detail::widest_simd();
    return cap < simd::avx2 ? detail::baseline_simd : cap < widest ? cap : widest;
}

/// Keeps later batches, on all threads, to `widest` or a narrower set. `cap_simd()` lifts the cap.
EDDY_API inline void cap_simd(simd widest = simd::avx512) { detail::simd_cap.store(widest, std::memory_order_relaxed); }

namespace detail {

#if defined(EDDY_X86)
/// A pack of doubles has two registers as it is. Floats are paired to match.
template <template <class> class Isa, class T>
using two_registers =
    std::conditional_t<sizeof(T) == 4, paired<Isa<passed_in_pairs>, Isa<passed_in_memory>>, Isa<passed_in_memory>>;
#endif

/// Calls `f(Isa{})` with the back end of `set` for precision T. The set must be supported.
template <class T, class F>
EDDY_API decltype(auto) with_isa([[maybe_unused]] simd set, const F& f) {
#if defined(EDDY_X86)
    if (set == simd::avx512) return f(two_registers<avx512, T>{});
    if (set == simd::avx2) return f(two_registers<avx2, T>{});
#endif
    return f(baseline{});
}

template <class T>
EDDY_API constexpr int lanes_of(simd set) {
    return set == simd::scalar ? 1 : with_isa<T>(set, [](auto isa) { return decltype(isa)::width; });
}

/// The back end for spreading the work of one point across lanes. Narrower ones gain too little.
#if defined(EDDY_X86)
using point_lanes = avx2<passed_in_memory>;
EDDY_API inline bool has_point_lanes() {
#if defined(_MSC_VER)
    return simd_cap.load(std::memory_order_relaxed) >= simd::avx2 && widest_simd() >= simd::avx2;
#else
    return simd_cap.load(std::memory_order_relaxed) >= simd::avx2 && __builtin_cpu_supports("avx2");
#endif
}
#else
using point_lanes = scalar;
EDDY_API inline bool has_point_lanes() { return false; }
#endif

/// Calls `kernel.run<Isa>()`, compiled for an instruction set and precision T. By default that is the active set.
template <class T, class Kernel>
EDDY_API constexpr void dispatch(const Kernel& kernel,
                                 simd set = std::is_constant_evaluated() ? simd::scalar : active_simd()) {
    if (std::is_constant_evaluated()) return scalar::enter(kernel);
    with_isa<T>(set, [&](auto isa) { decltype(isa)::enter(kernel); });
}

} // namespace detail
} // namespace eddy
