// Runs same_bits_hold on each instruction set. It is the quick form of digest.cpp, for slow or unusual toolchains.
#include "../support/results.hpp"

#include <cstdio>

#if defined(EDDY_CONSTANT)
static_assert(eddy::detail::bits_digest<int>::of(7) == eddy::detail::bits_digest<int>::pinned);
#endif

int main() {
    int failures = 0;
    support::on_each_simd([&](eddy::simd set) {
        if (eddy::same_bits_hold()) return;
        std::printf("The values on %s are not the pinned ones.\n", eddy::name(set));
        ++failures;
    });
    std::printf("widest instruction set: %s\n", eddy::name(eddy::active_simd()));
    return failures;
}
