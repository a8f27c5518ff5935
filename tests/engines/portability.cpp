// The parts that stand in for what some platforms lack, and the check that users run there.
#include "../support/test.hpp"

#include <eddy/shader/language.hpp>

#include <cfenv>
#include <clocale>
#include <sstream>

namespace {

/// Answers as Intel's manual says: a leaf past the highest repeats other data, which here has every bit set.
struct imagined_processor {
    int highest_leaf;
    bool system_uses_xsave;
    std::uint64_t saved;
    std::uint32_t features;

    eddy::detail::cpuid_leaf leaf(int number) const {
        if (number > highest_leaf) return {~0U, ~0U, ~0U, ~0U};
        if (number == 0) return {static_cast<std::uint32_t>(highest_leaf), 0, 0, 0};
        return {0, number == 7 ? features : 0, number == 1 && system_uses_xsave ? 0x08000000U : 0, 0};
    }
    std::uint64_t saved_registers() const {
        REQUIRE(system_uses_xsave);
        return saved;
    }
};

std::string in_a_shader(float x) {
    return eddy::detail::shader::language{}.spelled(eddy::detail::shader::type::real, std::bit_cast<std::uint32_t>(x));
}

} // namespace

TEST_CASE("wide registers need the processor's leaf 7, and the operating system") {
    using eddy::detail::widest_register;
    constexpr std::uint32_t avx2 = 0x20;
    constexpr std::uint32_t avx512 = 0x10020;
    CHECK(widest_register(imagined_processor{13, true, 0xE7, avx512}) == 512);
    CHECK(widest_register(imagined_processor{13, true, 0x07, avx512}) == 256);
    CHECK(widest_register(imagined_processor{7, true, 0x07, avx2}) == 256);
    CHECK(widest_register(imagined_processor{13, true, 0x07, 0}) == 128);
    CHECK(widest_register(imagined_processor{13, true, 0x03, avx2}) == 128);
    CHECK(widest_register(imagined_processor{13, false, 0x07, avx2}) == 128);
    CHECK(widest_register(imagined_processor{5, true, 0x07, 0}) == 128);
}

TEST_CASE("a number in a shader reads back the same, in the user's locale too") {
    static_cast<void>(std::setlocale(LC_NUMERIC, ""));
    CHECK(in_a_shader(0.1F) == "0.1");
    CHECK(in_a_shader(-100) == "-100.0");
    CHECK(in_a_shader(1e-20F) == "1e-20");
    std::mt19937 random(1);
    for (int i = 0; i < 2000; ++i) {
        const auto x = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
        if (!std::isnormal(x)) continue;
        float read = 0;
        std::istringstream(in_a_shader(x)) >> read;
        CHECK(read == x);
    }
    static_cast<void>(std::setlocale(LC_NUMERIC, "C"));
}

TEST_CASE("same_bits_hold is true on each instruction set, and false if the arithmetic rounds otherwise") {
    support::on_each_simd([](eddy::simd /*set*/) { CHECK(eddy::same_bits_hold()); });
    std::fesetround(FE_UPWARD);
    const bool held = eddy::same_bits_hold();
    std::fesetround(FE_TONEAREST);
    CHECK_FALSE(held);
}
