// Asks an x86 processor for its instruction sets, under compilers that have no `__builtin_cpu_supports`.
#pragma once

#include "compiler.hpp"
#include "x86.hpp"

#include <concepts>
#include <cstdint>

#if defined(EDDY_X86) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace eddy::detail {

/// The answer of the CPUID instruction to one question, which is called a leaf.
struct cpuid_leaf {
    std::uint32_t eax, ebx, ecx, edx;
};

template <class P>
concept processor = requires(const P& p) {
    { p.leaf(0) } -> std::same_as<cpuid_leaf>;
    { p.saved_registers() } -> std::same_as<std::uint64_t>;
};

/// The width in bits of the widest registers that the processor has and the operating system saves.
template <processor Processor>
EDDY_API constexpr int widest_register(const Processor& p) {
    // Past its highest leaf a processor repeats another's answer. XGETBV is illegal until the system enables it.
    if (p.leaf(0).eax < 7 || (p.leaf(1).ecx >> 27 & 1) == 0) return 128;
    const std::uint64_t saved = p.saved_registers();
    const std::uint32_t features = p.leaf(7).ebx;
    if ((saved & 0x06) != 0x06 || (features >> 5 & 1) == 0) return 128;
    return (saved & 0xE0) == 0xE0 && (features >> 16 & 1) != 0 ? 512 : 256;
}

#if defined(EDDY_X86) && defined(_MSC_VER)
struct this_processor {
    EDDY_API static cpuid_leaf leaf(int number) {
        int answer[4];
        __cpuidex(answer, number, 0);
        return __builtin_bit_cast(cpuid_leaf, answer);
    }
    EDDY_API EDDY_TARGET("xsave") static std::uint64_t saved_registers() { return _xgetbv(0); }
};
#endif

} // namespace eddy::detail
