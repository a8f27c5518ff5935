// Bounds over a box hold every result in it, and are narrow. Rays find the first surface.
#include "../../bench/workloads.hpp"
#include "../support/random_fields.hpp"

using namespace eddy;
using namespace support;

namespace {

/// How many of a field's results lie outside its bounds, over boxes of all sizes and at all distances.
template <class T, int N, class Field>
int escapes(const Field& field, unsigned seed, int boxes) {
    random_source roll(seed);
    int count = 0;
    for (int i = 0; i < boxes; ++i) {
        const auto low = roll.point<N, T>(std::pow(10, roll.between(0, i % 4 == 0 ? 7 : 1)));
        const vec<T, N> high = low + abs(roll.point<N, T>(std::pow(10, roll.between(i % 3 == 0 ? -7 : -2, 0.7))));
        const interval range = bounds(field, low, high);
        std::vector<vec<T, N>> points(64);
        for (auto& p : points) {
            for (int a = 0; a < N; ++a)
                p[a] =
                    std::clamp(static_cast<T>(low[a] + (high[a] - low[a]) * roll.between(-0.2, 1.2)), low[a], high[a]);
        }
        std::vector<decltype(field(low))> results(points.size());
        evaluate(field, points, results);
        for (const auto& result : results)
            each_number(result, [&](double x) {
                const bool outside = std::isnan(x) ? std::isfinite(range.low) || std::isfinite(range.high)
                                                   : x < range.low || x > range.high;
                count += outside ? 1 : 0;
            });
    }
    return count;
}

template <int N, class Field>
void check_holds(const Field& field, int boxes = 150) {
    CHECK(escapes<float, N>(field, 1, boxes) == 0);
    CHECK(escapes<double, N>(field, 2, boxes / 3) == 0);
}

} // namespace

TEST_CASE("bounds hold where a NaN is absorbed, and a box that may give NaN is unbounded") {
    const any_field<2> noise = perlin{.seed = 3};
    const any_field<2> sources[] = {sqrt(noise),
                                    log(noise),
                                    pow(noise, 0.5),
                                    abs(floor(noise) / floor(noise)),
                                    sin(exp(noise * 2000)),
                                    abs(log(floor(noise + 1)) * floor(noise + 1)),
                                    interpolate(sqrt(noise), 0.25),
                                    warp(noise, sqrt(noise)),
                                    warp(cellular{}, sqrt(noise)),
                                    warp(cellular{.result = cellular_result::edge}, sqrt(noise)),
                                    warp(simplex{}, 1 / floor(noise)),
                                    smoothstep(0, 1, 0.5 + sqrt(noise)),
                                    smooth_abs(perlin{}, 1 + sqrt(noise)),
                                    remap(perlin{}, 0, 1 + sqrt(noise), 0, 1),
                                    map([](auto x) { return value{}(sqrt(x), 0); }, noise),
                                    fbm(sqrt(noise), {.octaves = 2}),
                                    map([](auto x) { return sqrt(x); }, noise),
                                    abs(as_field([=](auto p) { return sqrt(noise(p)); }))};
    for (const any_field<2>& source : sources) {
        const any_field<2> high = 62 + 40 * source;
        const any_field<2> fields[] = {source,
                                       max(high, -50),
                                       max(-50, high),
                                       min(source, 5),
                                       min(max(high, -50), 200) + 1,
                                       smooth_min(source, 5, 0.5),
                                       smooth_max(high, -50, 0.5),
                                       clamp(source, 0, 1),
                                       curve(source, {{0, 1}, {1, 2}, {5, 3}}),
                                       select(source > 0.5, source, 7)};
        for (const any_field<2>& f : fields) {
            CAPTURE(&source - sources, &f - fields);
            check_holds<2>(f, 24);
            const interval anywhere = bounds<2>(f);
            random_source roll(5);
            for (int i = 0; i < 50; ++i) {
                const float value = f(roll.point<2, float>(8));
                CHECK(!(value < anywhere.low || value > anywhere.high));
            }
        }
    }
    CHECK(bounds<2>(max(62 + 40 * sqrt(noise), 50)).low == 50);
    CHECK(bounds<2>(min(sqrt(noise), 5)).high == 5);
    CHECK(bounds<2>(min(sqrt(abs(noise)), 5)).high == 1);

    const any_field<3> dome = coord::y - sqrt(400 - coord::x * coord::x - coord::z * coord::z);
    CHECK(std::isinf(bounds(dome, {15, 30, 15}, {16, 31, 16}).low));
    CHECK(bounds(dome, {1, 30, 1}, {2, 31, 2}).low > 10);
    CHECK_THAT(raycast(dome, {0, 12, 0}, {1, 0, 0}, 100).value_or(100), WithinAbs(16, 0.002));
    CHECK_THAT(raycast(max(-dome, 1) - 2, {40, 0, 0}, {-1, 0, 0}, 100).value_or(0),
               WithinAbs(40 - std::sqrt(396), 0.002));
    CHECK_THAT(raycast(max(dome + 9, -1), {0, 30, 0}, {1, 0, 0}, 100).value_or(0), WithinAbs(20, 0.002));
}

TEST_CASE("skipping and lod keep the number that replaces a NaN") {
    const auto hills = fbm(perlin{}, {.octaves = 3, .frequency = 0.05});
    const auto other = fbm(value{}, {.octaves = 3});
    const any_field<2> root = sqrt(hills);
    const any_field<2> highest = max(interpolate(root, 0.25) + 5, other);
    const any_field<2> coarse = lod(min(root, 5), 4);
    const grid<2> samples{.size = 96, .step = 0.25};
    const auto points = points_of(samples);
    std::vector<float> values(points.size());
    evaluate(highest, samples, values);
    int replaced = 0;
    for (std::size_t i = 0; i < points.size(); i += 7) {
        const float own = hills(points[i]);
        replaced += own < -0.2F ? 1 : 0;
        if (own < 0 || own > 0.1F) CHECK(values[i] == (own < 0 ? other(points[i]) : std::sqrt(own) + 5));
        if (lod(hills, 4)(points[i]) < 0) CHECK(coarse(points[i]) > 4);
    }
    CHECK(replaced > 20);
}

TEST_CASE("a NaN that is only suspected changes no value") {
    const auto size = sqrt(perlin{1} * perlin{1} + 0.5625); // From 0.75 to 1.25, but its bounds start at 0.
    const vec p{0.3, 0.4};
    CHECK(to_unit(min(size, 5))(p) == to_unit(size)(p));
}

TEST_CASE("the bounds of a box hold for random compositions, and for their slopes") {
    for (unsigned seed = 0; seed < 60; ++seed) {
        random_fields<2> flat(seed);
        random_fields<3> solid(seed + 100);
        const any_field<2> a = flat.noise(3);
        const any_field<3> b = solid.noise(2);
        CAPTURE(flat.text, solid.text);
        check_holds<2>(a, 18);
        check_holds<3>(b, 18);
        check_holds<2>(any_vector_field<2>(curl(a)), 9);
    }
}

TEST_CASE("the bounds of a box hold for each core and function") {
    const any_field<2> a = isotropic{.seed = 1};
    const any_field<2> b = simplex{.seed = 2};
    std::vector<float> data(30);
    evaluate(white{}, grid<2>{.size = {6, 5}}, data);
    const grid<2> where{.size = {6, 5}, .step = {1.7, -2.1}, .origin = {-4, 5}};
    std::vector<any_field<2>> fields{a,
                                     white{},
                                     tile(b, 3),
                                     sphere{{1, 2}, 3},
                                     [](float x, float y) { return x * y; },
                                     curve(a, {{-0.4, 100}, {0, 101}, {0.05, 90}, {0.5, 90.5}}),
                                     curve<2>(a, {{-0.3, b}, {0, 2}, {0.3, a}}),
                                     equalize(a),
                                     select(a > b, log(a), atan2(a, b)),
                                     (min)(sqrt(a), b) + exp(b * 3) * cos(coord::x),
                                     pow(a, 3) / (b + 1.5),
                                     ping_pong(coord::y, a),
                                     interpolate(a, 0.7),
                                     interpolate(b, {0.3, 2}, {.cubic = true}),
                                     sampled(data, where),
                                     sampled(data, where, {.linear = true}),
                                     compose(b, cell_centre({})),
                                     with_jitter({}, a + 0.5)};
    for (const auto result : {cellular_result::difference, cellular_result::value, cellular_result::edge,
                              cellular_result::third, cellular_result::smooth})
        fields.emplace_back(cellular{.result = result});
    fields.emplace_back(cellular{.metric = metric::manhattan});
    for (std::size_t i = 0; i < fields.size(); ++i) {
        CAPTURE(i);
        check_holds<2>(fields[i]);
        check_holds<2>(any_vector_field<2>(gradient(fields[i])), 60);
    }
    check_holds<1>(any_field<1>(simplex{} + perlin{}));
    check_holds<4>(any_field<4>(simplex{} * isotropic{}));
    CHECK_REFUSED("a box's corners must be finite", bounds(a, {0, 0}, {1, NAN}));
}

TEST_CASE("few chunks of a terrain are left undecided") {
    const auto check = [](const any_field<3>& density) {
        int undecided = 0;
        int surfaces = 0;
        std::vector<float> chunk(17 * 17 * 17);
        for (const auto& column : random_points<2, float>(40, 1e4)) {
            for (float y = -416; y < 416; y += 32) {
                const vec<float, 3> low{column.x, y, column.y};
                const interval range = bounds(density, low, low + 32.0F);
                if (range.low > 0 || range.high < 0) continue;
                ++undecided;
                evaluate(density, grid<3>{.size = 17, .step = 2, .origin = low}, chunk);
                surfaces += std::ranges::min(chunk) < 0 && std::ranges::max(chunk) > 0 ? 1 : 0;
            }
        }
        CHECK(1.0 * undecided / surfaces <= 2.5);
    };
    const fractal_options hills{.octaves = 6, .frequency = 0.001, .amplitude = 400};
    for (const auto& core : {any_field<3>(perlin{}), any_field<3>(project<0, 2>(perlin{})), any_field<3>(isotropic{}),
                             any_field<3>(simplex{}), any_field<3>(value{})})
        check(fbm(core, hills) - coord::y);
    check(project<0, 2>(workloads::voxel_height()) - coord::y);
}

TEST_CASE("a ray stops at the first surface") {
    const any_field<3> ball = sphere{{0, 0, 10}, 2};
    CHECK_THAT(raycast(ball, {0, 0, 0}, {0, 0, 5}, 100).value(), WithinAbs(8, 1e-4));
    CHECK_THAT(raycast(ball, vec{0.0F, 0.0F, 10.0F}, vec{1, 1, 0}, 100).value(), WithinAbs(2, 1e-4));
    CHECK(raycast(ball, {0, 2, 10}, {0, 1, 0}, 1) == 0.0);
    CHECK(!raycast(ball, {0, 0, 0}, {0, 0, 1}, 7.99));
    CHECK(!raycast(ball, {0, 2.001, 0}, {0, 0, 1}, 1e6));

    // A plain callable has no bounds, so the ray falls back on its tolerance.
    const any_field<2> foil = abs(coord::x - 777.7) - 0.00051;
    const any_field<2> plain = [](double x, double /*y*/) { return std::abs(x - 77.77) - 0.00051; };
    CHECK_THAT(raycast(foil, {0, 0}, {1, 0}, 1e4).value(), WithinAbs(777.7 - 0.00051, 2e-5));
    CHECK_THAT(raycast(plain, {0, 0}, {1, 0}, 1e4).value(), WithinAbs(77.77 - 0.00051, 2e-5));
    CHECK_REFUSED("direction must be above 0", raycast(ball, {0, 0, 0}, {0, 0, 0}, 1));
    CHECK_REFUSED("at most 2^32 times the tolerance", raycast(ball, {0, 0, 0}, {0, 0, 1}, 1e30));
}

TEST_CASE("rays agree with a march in small steps") {
    random_source roll;
    for (unsigned seed = 0; seed < 40; ++seed) {
        random_fields<3> made(seed);
        const any_field<3> field = made.noise(2) - coord::y * 0.3;
        const auto from = roll.point<3>(8);
        const auto direction = roll.direction<3>();
        std::vector<vec<double, 3>> steps;
        for (int i = 0; i <= 2000; ++i) steps.push_back(from + direction * (i * 0.005));
        std::vector<double> values(steps.size());
        evaluate(field, steps, values);
        const auto first = std::ranges::find_if(values, [&](double x) { return x * values[0] <= 0; });
        const auto hit = raycast(field, from, direction, 10);
        CAPTURE(made.text);
        REQUIRE(hit.has_value() == (first != values.end()));
        if (hit) CHECK_THAT(*hit, WithinAbs(static_cast<double>(first - values.begin()) * 0.005 - 0.0025, 0.0026));
    }
}
