// Users' functions as fields.
#include "../support/test.hpp"

#include <glm/glm.hpp>

#include <functional>

using namespace eddy;
using namespace support;

namespace {

double saddle(double x, double y) { return x * x - 3 * x * y; }

} // namespace

TEST_CASE("a generic callable has exact slopes, as a vec or as loose coordinates") {
    CHECK(gradient([](auto p) { return p.x * p.x - 3 * p.x * p.y; })(2.0F, 5.0F) == vec{-11.0F, -6.0F});
    CHECK(gradient([](auto x, auto y) { return x * x - 3 * x * y; })(2.0F, 5.0F) == vec{-11.0F, -6.0F});
}

TEST_CASE("a generic callable can call other fields") {
    constexpr perlin noise{.seed = 2};
    const auto by_hand = [=](auto p) { return noise(p * 2) * noise(p.y, p.x); };
    const auto swapped = [=](auto p) { return vec{p.y, p.x}; };
    CHECK(worst_gap<2>(with_gradient(by_hand), with_gradient(scale(noise, 2) * compose(noise, swapped))) < 1e-14);
}

TEST_CASE("a generic callable runs in packs, and gives the point call's bits") {
    int widest = 0;
    const auto field = as_field([&widest]<class X>(vec<X, 2> p) {
        widest = std::max(widest, X::width);
        return select(p.x < 0, sin(p.y), length(p)) + floor(p.x);
    });
    const auto points = random_points<2, float>(70);
    on_each_simd([&](simd set) {
        std::vector<float> out(points.size());
        widest = 0;
        evaluate(field, points, out);
        CHECK((widest > 1) == (set != simd::scalar));
        CHECK(mismatches(field, points, out) == 0);
    });
}

TEST_CASE("a plain callable runs lane by lane, with slopes from differences") {
    const auto plain = [](glm::vec3 p) { return std::sin(p.x) + p.y * p.z; };
    CHECK(gap(gradient(plain)(glm::vec3{1, 2, 3}), vec{std::cos(1.0), 3.0, 2.0}) < 1e-3);
    CHECK(gap(gradient(saddle)(2.0, 5.0), vec{-11, -6}) < 1e-8);
    CHECK(as_field(std::function<double(double, double)>(saddle))(2.0, 5.0) == -26);

    const auto points = random_points<3, float>(37);
    std::vector<float> out(points.size());
    evaluate(plain, points, out);
    for (std::size_t i = 0; i < points.size(); ++i) CHECK(out[i] == plain(points[i]));
}

TEST_CASE("a field that holds a capturing lambda can be assigned") {
    const auto tilted = [](double by) { return scale([by](auto p) { return p.x * by; }, 2); };
    auto field = tilted(1);
    field = tilted(5);
    CHECK(field(3.0) == 30);
}
