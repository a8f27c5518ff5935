// Random compositions and options, at ordinary, huge and non-finite points.
#include "../support/test.hpp"

#include <limits>

using namespace eddy;
using namespace support;

namespace {

using field2 = any_field<2>;

/// A random tree of adaptors. Their product of frequencies stays below 2^24.
field2 random_field(random_source& roll, int depth) {
    const fractal_options options{.octaves = 1 + roll.below(3),
                                  .frequency = roll.between(-2, 2),
                                  .amplitude = roll.between(-3, 3),
                                  .lacunarity = roll.between(0.1, 3),
                                  .gain = roll.between(0, 2),
                                  .rotation = roll.below(2),
                                  .normalize = roll.below(2),
                                  .decorrelate = roll.below(2)};
    const int seed = roll.below(1000);
    const auto part = [&] { return random_field(roll, depth - 1); };
    switch (depth == 0 ? roll.below(2) : 2 + roll.below(4)) {
    case 0:
        return value{.seed = seed};
    case 1:
        return simplex{.seed = seed};
    case 2:
        return fbm(part(), options);
    case 3:
        return scale(part(), options.frequency.value);
    default:
        break;
    }
    const field2 first = part();
    const field2 second = part();
    return seed % 2 == 0 ? field2(first * second) : field2(warp(first, second, {.strength = options.amplitude}));
}

template <class T, int N>
std::vector<vec<T, N>> hostile_points(random_source& roll, int count, double reach) {
    constexpr T endless = std::numeric_limits<T>::infinity();
    std::vector<vec<T, N>> points(static_cast<std::size_t>(count));
    for (auto& p : points) {
        for (int a = 0; a < N; ++a) {
            const double edges[] = {0, 1, 0x1p23, 0x1p31, 0x1p52, 0x1p63, reach, std::pow(reach, roll.between(0, 1))};
            p[a] = static_cast<T>(roll.below(2) == 0 ? roll.between(-9, 9)
                                                     : edges[roll.below(8)] * (roll.below(2) * 2 - 1));
        }
        const T bad[] = {endless, -endless, std::numeric_limits<T>::quiet_NaN()};
        if (roll.below(8) == 0) p[roll.below(N)] = bad[roll.below(3)];
    }
    return points;
}

/// How many results are not NaN at a non-finite point, or not finite and in bounds at any other.
template <class Field, class T, int N>
int out_of_range(const Field& field, const std::vector<vec<T, N>>& points) {
    const interval range = bounds<N>(field);
    int count = 0;
    for (const auto& p : points) {
        const auto coordinates = numbers_of(p);
        const bool finite =
            std::all_of(coordinates.begin(), coordinates.end(), [](double x) { return std::isfinite(x); });
        for (const double x : numbers_of(field(p)))
            count += (finite ? std::isfinite(x) && x >= range.low && x <= range.high : std::isnan(x)) ? 0 : 1;
    }
    return count;
}

template <int N, class Field>
void check_everywhere(const char* what, const Field& field) {
    random_source roll;
    CAPTURE(what, N);
    CHECK(out_of_range(field, hostile_points<float, N>(roll, 200, std::numeric_limits<float>::max())) == 0);
    CHECK(out_of_range(field, hostile_points<double, N>(roll, 200, std::numeric_limits<double>::max())) == 0);
}

} // namespace

TEMPLATE_TEST_CASE("random compositions stay in range, and batches of any count match", "", float, double) {
    random_source roll;
    for (int count = 0; count < 70; ++count) {
        const field2 field = random_field(roll, count % 4);
        const auto points = hostile_points<TestType, 2>(roll, count, std::numeric_limits<TestType>::max() * 0x1p-24);
        CAPTURE(count);
        REQUIRE(out_of_range(field, points) == 0);
        on_each_simd([&](simd set) {
            std::vector<TestType> out(points.size());
            evaluate(field, points, out);
            CAPTURE(name(set));
            REQUIRE(mismatches(field, points, out) == 0);
        });
    }
}

TEST_CASE("cores are finite and in range up to the largest coordinate") {
    in_dimensions<1, 2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        check_everywhere<dimensions>("value, Perlin, simplex, white", stack(value{}, perlin{}, simplex{}, white{}));
        if constexpr (dimensions > 1)
            check_everywhere<dimensions>("cellular", cellular{.result = cellular_result::second});
    });
}

TEST_CASE("so are the adaptors and flows") {
    check_everywhere<2>("tile", tile(simplex{} + perlin{}, {0.3, 7}));
    check_everywhere<3>("rotation",
                        eroded(transform(value{}, oblique_xy), {.octaves = 2, .lacunarity = 0.5, .rotation = 0.5}));
    check_everywhere<2>("differences", curl(simplex{}, central_difference{}));
    const auto rocks = obstacles(moving(sphere{{0, 0}, 1}, {1, 2}, 3), box{{4, 0}, {1, 1}}, plane{{0, -3}, {0, 1}},
                                 capsule{{0, 3}, {3, 3}, 1});
    check_everywhere<2>(
        "boundary",
        advected(keep_out(curl(boundary(simplex{} + uniform_wind({1, 0}) + vortex({1, 1}), rocks)), rocks), {}));
    check_everywhere<3>("ring", curl(plume(vortex_ring({0, 0, 0}, {0, 1, 0}, 2), sphere{{0, 0, 0}, 3})));
}

TEST_CASE("at an inner point that is not finite, a core gives NaN or keeps to its bounds") {
    static constexpr float data[] = {1, 2, 3, 4};
    std::vector<field2> sources{value{},
                                perlin{},
                                simplex{},
                                isotropic{},
                                white{},
                                with_jitter({.result = cellular_result::edge}, value{}),
                                sampled(data, grid<2>{.size = 2}, {.linear = true}),
                                interpolate(value{}, 0.5)};
    for (int r = 0; r < 7; ++r) {
        for (const metric by : {metric::euclidean, metric::manhattan, metric::chebyshev}) {
            const auto result = static_cast<cellular_result>(r);
            if (result != cellular_result::edge || by == metric::euclidean)
                sources.emplace_back(cellular{.metric = by, .result = result});
        }
    }
    // At x = 0 the first coordinate is infinite, and below that NaN.
    const any_vector_field<2> position = stack(1 / sqrt(coord::x), coord::y);
    const std::vector<vec<float, 2>> points{{0, 0.3F}, {-1, 0.3F}, {2, 0.3F}};
    for (const field2& source : sources) {
        CAPTURE(&source - sources.data());
        const field2 f = compose(source, position);
        std::vector<float> out(3);
        evaluate(f, points, out);
        const auto within = bounds(source);
        for (const double v : {double{out[0]}, double{out[1]}, double{f(0.0F, 0.3F)}, f(-1.0, 0.3)})
            CHECK(!(v < within.low || v > within.high));
        CHECK(std::isfinite(out[2]));
    }
    const auto edges = warp(cellular{.result = cellular_result::edge}, sqrt(value{.seed = 4}), 1);
    for (const auto& p : random_points<2>(50)) CHECK((max)(edges, 0.1)(p) < 1.42);
}
