// The elementary functions, against the C library in long double, and their slopes against closed forms.
#include "../support/test.hpp"

#include <limits>

using namespace eddy;
using namespace support;

namespace {

template <class T, class Error>
double worst_within(double reach, const Error& error) {
    random_source roll;
    double worst = 0;
    for (int i = 0; i < 4000; ++i)
        worst = std::max(worst, static_cast<double>(error(static_cast<T>(roll.between(-reach, reach)))));
    return worst;
}

} // namespace

TEMPLATE_TEST_CASE("sin, cos and exp are as accurate as their comments say", "", float, double) {
    using T = TestType;
    constexpr bool wide = sizeof(T) == 8;
    for (const double reach : {1.0, 10.0, wide ? 1e7 : 1e4}) {
        CAPTURE(reach);
        CHECK(worst_within<T>(reach, [](T x) { return std::abs(eddy::sin(x) - sinl(x)); }) < (wide ? 3e-16 : 2e-7));
        CHECK(worst_within<T>(reach, [](T x) { return std::abs(eddy::cos(x) - cosl(x)); }) < (wide ? 3e-16 : 2e-7));
    }
    for (const double reach : {1.0, wide ? 708.0 : 87.0})
        CHECK(worst_within<T>(reach, [](T x) { return std::abs(eddy::exp(x) / expl(x) - 1); }) <
              2 * std::numeric_limits<T>::epsilon());
    CHECK(worst_within<T>(1e30, [](T x) { return std::abs(eddy::sin(x)); }) <= 1);
    CHECK(eddy::exp(T(-1000)) == 0);
    CHECK(std::isinf(eddy::exp(T(1000))));
    STATIC_REQUIRE(eddy::exp(T(0)) == 1 && eddy::cos(T(0)) == 1 && eddy::sin(T(0)) == 0);
}

TEMPLATE_TEST_CASE("so is pow, over the whole range of its base", "", float, double) {
    using T = TestType;
    random_source roll;
    double worst = 0;
    for (int i = 0; i < 4000; ++i) {
        const auto x = static_cast<T>(
            std::exp2(roll.between(-1, 1) * (i % 2 == 0 ? 2 : std::numeric_limits<T>::max_exponent - 3)));
        const auto y = static_cast<T>(roll.between(-1, 1) * (i % 2 == 0 ? 8 : 0.9));
        worst = std::max(
            worst, static_cast<double>(std::abs(eddy::pow(x, y) / powl(x, y) - 1) / (2 + 2 * std::abs(y * logl(x)))));
    }
    CHECK(std::isnan(eddy::pow(T(-2), T(0.5))));
    CHECK(worst < std::numeric_limits<T>::epsilon());
    STATIC_REQUIRE(eddy::pow(T(0), 2) == 0 && eddy::pow(T(0), 0) == 1 && eddy::pow(T(-1), 2) == 1 &&
                   eddy::pow(T(-1), -3) == -1 && eddy::pow(T(1), 7) == 1);
}

TEST_CASE("dual numbers carry exact first and second derivatives") {
    const auto f = [](auto p) {
        return sin(p.x) * exp(p.y * 0.25) + cos(p.x * p.y) / (2 + p.y * p.y) - sqrt(abs(p.x) + 1);
    };
    const auto along_x = [](const vec<double, 2>& p) {
        return std::cos(p.x) * std::exp(p.y / 4) - p.y * std::sin(p.x * p.y) / (2 + p.y * p.y) -
               std::copysign(0.5, p.x) / std::sqrt(std::abs(p.x) + 1);
    };
    CHECK(worst_gap<2>([&](const auto& p) { return gradient(f)(p).x; }, along_x) < 1e-13);
    CHECK(worst_gap<2>([&](const auto& p) { return gradient(gradient(f))(p).x.y; },
                       [&](const auto& p) { return slope_of(along_x, p, 1); }) < 1e-8);
}

TEST_CASE("the slope of a length is 0 at the zero vector") {
    CHECK(gradient([](auto p) { return length(p); })(0.0F, 0.0F) == vec{0.0F, 0.0F});
}

TEST_CASE("vector functions") {
    constexpr vec a{1.0, 2.0, 2.0};
    constexpr vec b{0.0, -1.0, 4.0};
    STATIC_REQUIRE(dot(a, b) == 6);
    STATIC_REQUIRE(length(a) == 3);
    STATIC_REQUIRE(cross(a, b) == vec{10.0, -4.0, -1.0});
    STATIC_REQUIRE(cross(vec{1, 0}, vec{0, 2}) == 2);
    STATIC_REQUIRE(clamp(b, 0, a) == vec{0.0, 0.0, 2.0});
    STATIC_REQUIRE(select(false, a, 7) == vec{7.0, 7.0, 7.0});
    STATIC_REQUIRE(floor(b / 3) == vec{0.0, -1.0, 1.0});
}
