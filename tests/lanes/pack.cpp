// Every back end does what IEEE 754 and the C library do, lane by lane.
#include "../support/test.hpp"

#include <array>
#include <limits>

using namespace eddy;
using namespace support;

namespace {

constexpr std::size_t lane_count = 96;
template <class T>
using lanes = std::array<T, lane_count>;

/// Ordinary numbers, and those at which floors and conversions change their method.
template <class T>
lanes<T> awkward_numbers(unsigned seed) {
    random_source roll(seed);
    lanes<T> values{};
    for (T& x : values) x = static_cast<T>(roll.between(-9, 9));
    std::size_t at = seed;
    for (const double edge : {0.0, 1.0, 0.5, 1e-20, 0x1p23 - 0.5, 0x1p23, 0x1p31, 0x1p51 + 0.5, 0x1p52, 0x1p63, 1e30}) {
        for (const double sign : {1, -1}) values[at += 3] = static_cast<T>(sign * edge);
    }
    return values;
}

template <class T, class Operation>
struct lane_kernel {
    const lanes<T>& a;
    const lanes<T>& b;
    lanes<T>& out;
    Operation operation;

    template <class Isa>
    void run() const {
        using Lane = pack<T, Isa>;
        for (std::size_t i = 0; i < lane_count; i += Lane::width)
            operation(Lane::load(&a[i]), Lane::load(&b[i])).store(&out[i]);
    }
};

template <class T, class Operation, class Expected>
void check_lanes(const char* what, const Operation& operation, const Expected& expected) {
    const auto a = awkward_numbers<T>(1);
    const auto b = awkward_numbers<T>(2);
    lanes<T> out{};
    const lane_kernel<T, Operation> kernel{a, b, out, operation};
    const auto check = [&](simd set) {
        int wrong = 0;
        for (std::size_t i = 0; i < lane_count; ++i)
            wrong += promised_bits(out[i]) != promised_bits(static_cast<T>(expected(a[i], b[i]))) ? 1 : 0;
        CAPTURE(what, name(set));
        CHECK(wrong == 0);
        out = {};
    };
    detail::scalar::enter(kernel);
    check(simd::scalar);
    on_each_simd([&](simd set) {
        detail::dispatch<T>(kernel);
        check(set);
    });
}

} // namespace

TEMPLATE_TEST_CASE("packs round as built-in numbers do", "", float, double) {
    using T = TestType;
    const auto arithmetic = [](const auto& a, const auto& b) { return (a + b) * a - a / b; };
    check_lanes<T>("arithmetic", arithmetic, [](T a, T b) {
        const volatile T product = (a + b) * a; // Not to be fused.
        return product - a / b;
    });
    check_lanes<T>(
        "sqrt", [](const auto& a, const auto&) { return eddy::sqrt(a); }, [](T a, T) { return std::sqrt(a); });
    check_lanes<T>(
        "floor", [](const auto& a, const auto&) { return eddy::floor(a); }, [](T a, T) { return std::floor(a); });
    check_lanes<T>(
        "extremes", [](const auto& a, const auto& b) { return max(a, b) - eddy::abs(min(a, b)); },
        [](T a, T b) { return std::max(a, b) - std::abs(std::min(a, b)); });
    check_lanes<T>(
        "masks", [](const auto& a, const auto& b) { return select((a < b && b >= 0) || !(a != 1), a, b); },
        [](T a, T b) { return (a < b && b >= 0) || a == 1 ? a : b; });
}

TEST_CASE("words wrap as 32-bit integers do") {
    check_lanes<float>(
        "hash",
        [](const auto& a, const auto&) {
            const auto bits = detail::to_bits(a) * 0x85EBCA6B + 7;
            return detail::to_real<float>((bits ^ bits.template shifted_right<15>()) & 0xFFFFFF00);
        },
        [](float a, float) {
            const std::uint32_t bits = std::bit_cast<std::uint32_t>(a) * 0x85EBCA6B + 7;
            return static_cast<std::int32_t>((bits ^ bits >> 15) & 0xFFFFFF00);
        });
    check_lanes<float>(
        "index", [](const auto& a, const auto&) { return detail::to_real<float>(detail::split(a).index); },
        [](float a, float) { return std::abs(a) < 0x1p31F ? std::floor(a) : -0x1p31F; });
}

TEST_CASE("the square root of a constant expression is correctly rounded") {
    random_source roll;
    int wrong = 0;
    for (int i = 0; i < 5000; ++i) {
        const double x = std::ldexp(roll.between(1, 2), roll.below(2040) - 1020);
        wrong += detail::long_hand_sqrt(x) != std::sqrt(x) ? 1 : 0;
    }
    CHECK(wrong == 0);
    STATIC_REQUIRE(eddy::sqrt(6.25) == 2.5);
}

TEST_CASE("the instruction set can be asked for and capped") {
    const simd widest = active_simd();
    CHECK(supports(widest));
    on_each_simd([&](simd set) {
        CHECK(active_simd() == set);
        CHECK(set <= widest);
    });
    CHECK(active_simd() == widest);
#if defined(__x86_64__)
    cap_simd(simd::scalar);
    CHECK(name(active_simd()) == std::string("sse2"));
    cap_simd();
#endif
}
