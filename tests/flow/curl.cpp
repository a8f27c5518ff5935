// Curl against closed forms, and the flows that are built on it.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

constexpr auto stream = [](auto p) { return sin(p.x) * p.y * p.y * p.y; };
constexpr auto stream_curl = [](vec<double, 2> p) {
    return vec{3 * std::sin(p.x) * p.y * p.y, -std::cos(p.x) * p.y * p.y * p.y};
};

template <int N, class Flow>
double typical_speed(const Flow& flow, double reach) {
    double squares = 0;
    for (const auto& p : random_points<N>(1500, reach)) squares += std::pow(length(flow(p)), 2) / 1500;
    return std::sqrt(squares);
}

} // namespace

TEST_CASE("the curl of a closed-form potential is the known answer, sign included") {
    CHECK(worst_gap<2>(curl(stream), stream_curl) < 1e-12);
    const auto potential = [](auto p) { return vec{p.y * p.z * p.z, sin(p.x * p.z), p.x * p.x * p.y}; };
    CHECK(worst_gap<3>(curl(potential), [](auto p) {
              const double c = std::cos(p.x * p.z);
              return vec{p.x * p.x - p.x * c, 2 * p.y * p.z - 2 * p.x * p.y, p.z * c - p.z * p.z};
          }) < 1e-12);
}

TEST_CASE("curl by central differences converges at second order, and by forward ones at first") {
    const auto order = [](auto method) {
        const auto error = [](double eps) { return worst_gap<2>(curl(stream, decltype(method){eps}), stream_curl); };
        return std::log2(error(0.002) / error(0.001));
    };
    CHECK_THAT(order(central_difference{}), WithinAbs(2, 0.01));
    CHECK_THAT(order(forward_difference{}), WithinAbs(1, 0.01));
    CHECK(worst_gap<3>(curl(simplex{}, central_difference{}), curl(simplex{})) < 1e-5);
}

TEMPLATE_TEST_CASE("the exact curl of noise has no divergence", "", value, perlin, simplex) {
    CHECK(relative_divergence(curl(fbm(TestType{}, {.octaves = 3, .rotation = 0.5})), random_points<2>(20)) < 1e-5);
    CHECK(relative_divergence(curl(evolve(TestType{}, 0.3)), random_points<3>(20)) < 1e-5);
}

TEST_CASE("nor has the curl of a warped, masked or summed potential") {
    const auto mask = [](auto p) { return exp(dot(p, p) * -0.01); };
    const auto potential = warp(value{}, value{.seed = 1}) * mask + uniform_wind({1, 2, 3}) +
                           vortex({1, 0, 0}, {1, 1, 0}, {.radius = 4}) +
                           vortex_ring({0, 0, 0}, {0, 0, 1}, 5, {.radius = 2});
    CHECK(relative_divergence(curl(potential), random_points<3>(20)) < 1e-5);
}

TEST_CASE("a mask stays where it is in all three channels, and noise expands before a wind is added") {
    const auto masked = curl(simplex{} * smoothstep(0, 1, plane{{0, 0, 0}, {1, 0, 0}}) + uniform_wind({0, 2, 0}));
    for (const auto& p : random_points<3>(40)) {
        if (p.x < 0) CHECK(gap(masked(p), vec{0, 2, 0}) < 1e-14);
        if (p.x > 1) CHECK(gap(masked(p), curl(simplex{})(p) + vec{0, 2, 0}) < 1e-13);
    }
}

TEST_CASE("noise expands before it is mixed with a wind too, and the weight does not") {
    const auto weight = to_unit(value{});
    const auto wind = uniform_wind({0, 2, 0});
    const auto noise = simplex{} + wind * 0;
    CHECK(worst_gap<3>(mix(simplex{}, wind, weight), noise * (1 - weight) + wind * weight) < 1e-14);
}

TEST_CASE("winds and vortices have their stated velocities") {
    CHECK(worst_gap<2>(curl(uniform_wind({3, -4})), as_field(vec{3, -4})) == 0);
    CHECK(gap(curl(vortex({1, 1}, {.radius = 2, .speed = 5}))(3.0, 1.0), vec{0, 5}) < 1e-14);
    CHECK(gap(curl(vortex({0, 0, 0}, {0, 7, 0}, {.radius = 2, .speed = 5}))(0.0, 9.0, 2.0), vec{5, 0, 0}) < 1e-14);
    const auto ring = curl(vortex_ring({0, 0, 0}, {0, 0, 1}, 100, {.radius = 1, .speed = 5}));
    CHECK(gap(ring(99.0, 0.0, 0.0), vec{0, 0, 5}) < 0.15);
    CHECK(gap(ring(0.0, 100.0, 1.0), vec{0, 5, 0}) < 0.15);
    CHECK_REFUSED("radius must be above 0", vortex({0, 0}, {.radius = 0}));
    CHECK_REFUSED("axis", vortex({0, 0, 0}, {0, 0, 0}));
}

TEST_CASE("with_speed holds when frequency, octaves or basis change") {
    for (const fractal_options& options :
         {fractal_options{.octaves = 1, .frequency = 0.01}, {.octaves = 4, .frequency = 30, .gain = 0.7}}) {
        const double reach = 100 / options.frequency;
        CHECK_THAT(typical_speed<2>(curl(with_speed(fbm(perlin{}, options), 3)), reach), WithinAbs(3, 0.15));
        CHECK_THAT(typical_speed<3>(with_speed(curl(evolve(fbm(simplex{}, options), 0.4)), 3), reach),
                   WithinAbs(3, 0.15));
    }
    // Time is not space: it may have its own rate, and evolve may come first or last.
    CHECK_THAT(typical_speed<2>(curl(evolve(with_speed(simplex{}, 3), 0.3)), 100), WithinAbs(3, 0.15));
    CHECK_THAT(typical_speed<2>(curl(with_speed(evolve(scale(simplex{}, {0.01, 0.01, 1}), 0.3), 3)), 1e4),
               WithinAbs(3, 0.15));
    CHECK_REFUSED("no noise", with_speed(stream, 1));
}

TEST_CASE("the cross product of two gradients has no divergence, and runs along a surface") {
    const sphere ball{{1, 2, 3}, 4};
    const auto flow = cross_gradients(simplex{}, ball);
    CHECK(relative_divergence(flow, random_points<3>(20)) < 1e-5);
    CHECK(worst_gap<3>(dot(flow, gradient(ball)), as_field(0)) < 1e-14);
    CHECK(cross_gradients([](auto p) { return p.x; }, [](auto p) { return p.y; })(1, 2, 3) == vec{0, 0, 1});
}
