// Which kernels are compiled for a routine, and which of them a call runs on. It is the same however eddy is built.
//
// All kernels give the same bits, but each takes time to compile and room in the program. So every formula and part
// has just two for each precision: a scalar one, and one on the `usual_lanes`. Both are `code::looped`, and both work
// out the slopes, which a call for values then drops. Those that are common say so with a `usage`, and get more.
#pragma once

#include "../noise/core.hpp"
#include "instruction.hpp"
#include "part.hpp"

namespace eddy::detail::tape {

#if defined(EDDY_X86)
using usual_lanes = avx2<passed_in_memory>;
inline constexpr simd usual_simd = simd::avx2;
#else
using usual_lanes = baseline;
inline constexpr simd usual_simd = baseline_simd;
#endif

template <class Subject, usage Least>
concept used_at_least = (Subject::use >= Least);

/// How many of a routine's N inputs are axes. A formula may take other numbers after those.
template <class Subject, int N>
inline constexpr int axes_of = N;
template <std::derived_from<cubic_formula> Formula, int N>
inline constexpr int axes_of<Formula, N> = N - Formula::extra_inputs;

/// The kernels of a formula or a part, for one kind of call in N dimensions.
template <template <class, int, class, bool, int> class Kernel, class Subject, int N, class T, bool Slopes>
class kernels {
    static constexpr bool is_formula = std::derived_from<Subject, cubic_formula>;
    /// Noise in 1D is seldom where the time goes.
    static constexpr bool hot = used_at_least<Subject, usage::hot> && (N > 1 || !is_formula);
    static constexpr bool plain = !Slopes && axes_of<Subject, N> < 4;
    /// These calls unroll, at single points too.
    static constexpr bool hot_values = hot && !Slopes && (N < 4 || sizeof(T) == 4);
    /// These have AVX-512 too, and unroll in lanes.
    static constexpr bool quick = sizeof(T) == 4 && (hot || (plain && used_at_least<Subject, usage::values>));
    /// These gain a tenth from two registers side by side. In 4D one already keeps the processor busy.
    static constexpr bool pairs = quick && hot && N < 4;
    /// A list of obstacles may call other programs for each pack, so its packs are wide too.
    static constexpr bool wide = sizeof(T) == 4 && changes_a_result<Subject>;
    /// These have SSE2 at scattered points too.
    static constexpr bool everywhere = pairs && plain;

    template <bool Own, int Code = (Own ? code::compact : code::looped)>
    using kernel = Kernel<Subject, N, T, (Slopes || !Own), Code>;

public:
    static constexpr bool slopes = Slopes;

    EDDY_API static void run_scalar(const kernel_call& call) { scalar::enter(kernel<hot_values>{call}); }

    /// Runs a kernel for scattered points.
    EDDY_API static void run(const kernel_call& call) {
        if (call.set == simd::scalar || (call.set < usual_simd && !everywhere)) run_scalar(call);
        else run_lanes<kernel<(quick || hot_values)>, (pairs || wide), everywhere>(call);
    }

    /// Runs a sweep. Each has an SSE2 kernel, because a grid would take many times as long point by point. Its rows are
    /// whole registers. Where they allow it, a light formula takes two of AVX2's.
    EDDY_API static void sweep(const kernel_call& call) {
#if defined(EDDY_X86)
        if constexpr (pairs && plain && requires { requires Subject::light; }) {
            if (call.set == simd::avx2 && call.extent[0] % 16 == 0)
                return two_registers<avx2, T>::enter(kernel<true>{call});
        }
#endif
        run_lanes<kernel<true>, false, true>(call);
    }

private:
    template <class Chosen, bool Pairs, bool Sse2>
    EDDY_API static void run_lanes(const kernel_call& call) {
        const Chosen chosen{call};
#if defined(EDDY_X86)
        if constexpr (Sse2) {
            if (call.set == simd::sse2) return sse2::enter(kernel<true, code::looped>{call});
        }
        if constexpr (Pairs)
            call.set == simd::avx512 ? two_registers<avx512, T>::enter(chosen) : two_registers<avx2, T>::enter(chosen);
        else if constexpr (quick)
            call.set == simd::avx512 ? avx512<passed_in_memory>::enter(chosen) : usual_lanes::enter(chosen);
        else
#endif
            usual_lanes::enter(chosen);
    }
};

/// `f(kernels{})` for a kind of call. Without `Runs` the tape is a shader's, which is only ever measured, in double.
template <template <class, int, class, bool, int> class Kernel, class Subject, int N, bool Runs = true, class F>
EDDY_API auto with_kernels(bool wide, bool slopes, const F& f) {
    if constexpr (Runs) {
        if (!wide)
            return slopes ? f(kernels<Kernel, Subject, N, float, true>{})
                          : f(kernels<Kernel, Subject, N, float, false>{});
    }
    return slopes ? f(kernels<Kernel, Subject, N, double, true>{}) : f(kernels<Kernel, Subject, N, double, false>{});
}

/// `routine::run`.
template <template <class, int, class, bool, int> class Kernel, class Subject, int N, bool Runs>
EDDY_API void run_kernel(const kernel_call& call) {
    with_kernels<Kernel, Subject, N, Runs>(call.wide, call.slopes, [&]<class Kernels>(Kernels /*kernels*/) {
        if constexpr (Runs) Kernels::run(call);
        else Kernels::run_scalar(call);
    });
}

} // namespace eddy::detail::tape
