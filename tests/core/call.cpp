// What a point call accepts, and the types that it gives back.
#include "../support/test.hpp"

#define GLM_FORCE_INTRINSICS
#include <glm/glm.hpp>
#include <glm/gtc/type_aligned.hpp>

#include <array>
#include <limits>
#include <set>

using namespace eddy;
using namespace support;

namespace {

struct engine_vector {
    float x, y, z;
};

struct capital_vector {
    double first, second;
};

template <class T, class U>
constexpr bool has_type(const U& /*value*/) {
    return std::is_same_v<T, U>;
}

constexpr auto hills = fbm(simplex{.seed = 7}, {.octaves = 2, .frequency = 0.3});

} // namespace

template <>
struct eddy::vector_traits<capital_vector> {
    static constexpr int size = 2;
    static double get(const capital_vector& v, int axis) { return axis == 0 ? v.first : v.second; }
    static void set(capital_vector& v, int axis, double x) { (axis == 0 ? v.first : v.second) = x; }
};

TEST_CASE("the result has the point's precision, and integers count as float") {
    CHECK(has_type<float>(hills(1.5F, 2)));
    CHECK(has_type<double>(hills(1.5F, 2.0)));
    CHECK(has_type<float>(hills(glm::ivec2{1, 2})));
    CHECK(hills(std::size_t{3}, short{-2}) == hills(3.0F, -2.0F));
    CHECK_THAT(hills(1.5F, 2.25F), WithinAbs(hills(1.5, 2.25), 1e-5));
}

TEST_CASE("every kind of vector is the same point, and comes back as it went in") {
    constexpr auto slope = gradient(hills);
    constexpr vec<float, 3> expected = slope(1.5F, -2.0F, 0.25F);
    const auto check = [&]<class V>(const V& p) {
        CHECK(has_type<V>(slope(p)));
        CHECK(vec<float, 3>(slope(p)) == expected);
    };
    check(glm::vec3{1.5F, -2, 0.25F});
    check(glm::aligned_vec3{1.5F, -2, 0.25F});
    check(std::array{1.5F, -2.0F, 0.25F});
    check(engine_vector{1.5F, -2, 0.25F});

    const auto [height, rise] = with_gradient(hills)(capital_vector{1, 2});
    CHECK(height == hills(1.0, 2.0));
    CHECK(rise.second == slope(1.0, 2.0).y);

    CHECK(has_type<vec<float, 2>>(slope(glm::ivec2{1, 2})));
    CHECK(has_type<vec<float, 2>>(stack(hills, 1)(glm::vec3{1, 2, 3})));
    const glm::vec3 converted = slope(1.5F, -2.0F, 0.25F);
    CHECK(converted.z == expected.z);
}

TEST_CASE("a constant expression has the bits of a call at run time") {
    constexpr auto field = warp(hills, perlin{.seed = 2} + value{.seed = 3} * cellular{}, {.strength = 2});
    constexpr float narrow = field(1.3F, -7.7F);
    constexpr double wide = field(1.3, -7.7);
    const volatile double x = 1.3;
    CHECK(field(static_cast<float>(x), -7.7F) == narrow);
    CHECK(field(double{x}, -7.7) == wide);
}

TEST_CASE("all 64 bits of a seed count, in every dimension") {
    in_dimensions<1, 2, 3, 4>([](auto n) {
        const auto p = random_source{}.point<decltype(n)::value>(8);
        std::set<double> seen{value{}(p)};
        for (int bit = 0; bit < 64; ++bit) seen.insert(value{.seed = std::uint64_t{1} << bit}(p));
        CHECK(seen.size() == 65);
    });
}

TEST_CASE("seeds and options take variables of any arithmetic type") {
    const auto with = [](auto two) {
        return fbm(perlin{.seed = two}, {.octaves = two, .frequency = two, .lacunarity = two, .normalize = two})(0.3F,
                                                                                                                 0.4F);
    };
    CHECK(with(2.0) == with(2));
    CHECK(with(std::size_t{2}) == with(2));
    CHECK(with(2.0F) == with(char{2}));
    CHECK(seed(-1) == std::numeric_limits<std::uint64_t>::max());
    CHECK(seed(0.5) != seed(0));
}

TEST_CASE("a vector argument may be a list in braces") {
    const auto listed = [](int n, float x) {
        return scroll(tile(translate(scale(hills, {n, x}), {x, 1}), {n, 0}), {1, n}, 3);
    };
    const auto spelled = scroll(tile(translate(scale(hills, vec{4, 0.5}), vec{0.5, 1}), vec{4, 0}), vec{1, 4}, 3);
    CHECK(worst_gap<2>(listed(4, 0.5F), spelled) == 0);
}

TEST_CASE("a coordinate that is not finite gives NaN in every number of the result") {
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), HUGE_VALF, -HUGE_VALF}) {
        for (const double x : numbers_of(with_gradient(hills)(1.0F, bad))) CHECK(std::isnan(x));
        CHECK(std::isnan(clamp(white{}, 0, 1)(bad)));
    }
}
