// The fields that run on every target: the catalogue, and functions with arguments and with sampled data.
#pragma once

#include "../../support/catalogue.hpp"
#include "../../support/random_fields.hpp"

#include <eddy/graph.hpp>

#include <array>
#include <limits>

namespace gpu {

using namespace eddy;
using namespace support;

using element = std::array<float, 4>;

inline constexpr std::size_t point_count = 2048;
inline constexpr float now = 1.75F;

enum target : std::size_t { desktop, es, plain, godot, hlsl, wgsl };

/// The values behind a function that a shader must be supplied with.
struct supplied {
    std::string name;
    std::vector<int> size;
    std::vector<float> values;
};

struct shader_case {
    std::string name;
    bool exact;            ///< Whether it has no division or square root at run time.
    std::string arguments; ///< What follows the point in a call, worked out from `t`.
    std::vector<supplied> data{};

    std::array<std::string, 6> text{}; ///< The function `field`, for each target.
    int dimensions = 0;
    detail::shader::result_shapes shapes{};
    std::vector<element> points{};
    std::vector<std::vector<double>> expected{};
};

/// `source` is `field`, or a function that gives `field` for the arguments.
template <int N, class Source, class Field, class... Labels>
shader_case made(shader_case c, const Source& source, const Field& field, const Labels&... labels) {
    for (const glsl dialect : {glsl::desktop, glsl::es, glsl::plain, glsl::godot})
        c.text[static_cast<std::size_t>(dialect)] = to_glsl<N>(source, "field", dialect, labels...);
    c.text[hlsl] = to_hlsl<N>(source, "field", labels...);
    c.text[wgsl] = to_wgsl<N>(source, "field", labels...);
    c.dimensions = N;
    for (const auto& p : random_points<N, float>(point_count)) {
        const auto at = c.points.size() % 8 == 0 ? floor(p) : c.points.size() % 8 == 1 && c.exact ? p * 5000 : p;
        c.points.emplace_back();
        for (int a = 0; a < N; ++a) c.points.back()[static_cast<std::size_t>(a)] = at[a];
        c.expected.push_back(numbers_of(field(at)));
    }
    using Result = decltype(field(vec<float, N>{}));
    const int count = static_cast<int>(c.expected[0].size());
    if constexpr (requires(Result r) { r.gradient; }) c.shapes = {{1}, {N}};
    else if constexpr (requires(Result r) { r.x.x; }) c.shapes.value = {count, count / N};
    else c.shapes.value = {count};
    return c;
}

inline void add_catalogue(std::vector<shader_case>& all) {
    supplied painted{"field_data1", {4, 3}, {}};
    for (const std::uint8_t x : catalogue::painted) painted.values.push_back(static_cast<float>(x / 255.0));
    catalogue::all([&]<class Entry>(const Entry& entry) {
        shader_case c{entry.name, Entry::exact_on_gpu, ""};
        if (Entry::reads_painted) c.data = {painted};
        all.push_back(made<Entry::dimensions>(c, Entry::field, Entry::field));
    });
    const auto measured = with_speed(lod(abs(fbm(perlin{})), 0.1), 1);
    all.push_back(made<2>({"measured", false, ""}, measured, measured));
    for (unsigned seed = 0; seed < 12; ++seed) {
        const any_field<2> random = random_fields<2>(seed).noise(2);
        all.push_back(made<2>({"random " + std::to_string(seed), false, ""}, random, random));
    }
}

inline void add_arguments(std::vector<shader_case>& all) {
    const auto churn = [](auto t) { return with_gradient(scroll(evolve(value{}, t * 0.5), {1, 0.3}, t)); };
    all.push_back(made<2>({"time", true, ", t"}, churn, churn(now)));

    // Each of these names is taken in some language, or by the shader itself.
    const auto stirred = [](auto strength, auto centre, auto radius, auto breeze) {
        const auto ball = moving(sphere{centre, radius}, vec{cos(radius), 0, 0});
        return curl(boundary(simplex{} * strength + uniform_wind(breeze), ball, {.width = 4}));
    };
    all.push_back(made<3>({"moving obstacle", false, ", t, vec3(t, 0.0, -t), t + 1.0, vec3(1.0, t, 0.5)"}, stirred,
                          stirred(now, vec{now, 0.0F, -now}, now + 1, vec{1.0F, now, 0.5F}), argument{"min"},
                          argument<3>{"p"}, argument{"v1"}, argument<3>{"field_simplex3_slopes"}));

    // Arguments reach what the library estimates.
    const auto breathing = [](auto t) { return scale(fbm(simplex{}, {.octaves = 3}), 0.5 + 0.1 * sin(t)); };
    const auto paced = [=](auto t, auto strength) { return curl(with_speed(breathing(t), strength)); };
    all.push_back(made<2>({"speed in time", false, ", t, t - 1.0"}, paced, paced(now, now - 1)));
    const auto faded = [=](auto t) { return lod(breathing(t), 0.3); };
    all.push_back(made<2>({"lod in time", false, ", t"}, faded, faded(now)));
}

/// A shader is made at the parameters' defaults, and called with other values.
inline void add_graphs(std::vector<shader_case>& all) {
    static const std::vector<float> roads{1, 5, -9, 2};
    const node_library library = node_library().add_data("roads", roads, grid<2>{.size = 2, .step = 5});
    const auto parsed = [&](const std::string& text) {
        return parse("seed 9\nparam unused = 1\nparam min = 0.5\nparam count = 2\nparam at = [0, 1, 0]\nfield = " +
                         text,
                     library);
    };
    const auto changed = [](const graph& g) {
        return g.with("time", now).with("min", now - 1).with("at", {now, 0, -now});
    };

    const graph land =
        parsed("smoothstep(-min, sin(time), fbm(perlin(), octaves = count, frequency = min, gain = min / 2)) + "
               "warp(sampled(roads), value(), min * min)");
    all.push_back(made<2>({"graph of land", false, ", t, t - 1.0", {{"field_roads", {2, 2}, roads}}}, land,
                          changed(land).field<2>("field")));
    const graph wind = parsed("curl(boundary(with_speed(evolve(value(), time), min) + uniform_wind(at), "
                              "translate(moving(sphere([1, 0, 0], 3 * min), at), at), width = 4 * min))");
    all.push_back(made<3>({"graph of wind", false, ", t, t - 1.0, vec3(t, 0.0, -t)"}, wind,
                          changed(wind).vector_field<3>("field")));
}

inline void add_edges(std::vector<shader_case>& all) {
    static const std::vector<float> line{3, -1, 4};
    static const std::vector<float> volume{1, 5, -9, 2, 6, 0};
    const auto baked = [](auto strength) {
        const auto profile = project<1>(sampled(line, grid<1>{.size = 3, .step = 4, .origin = -3}));
        const auto solid = sampled(volume, grid<3>{.size = {2, 1, 3}, .step = 5, .origin = -4}, {.linear = true});
        return warp(solid + profile, value{}, strength);
    };
    all.push_back(made<3>({"two arrays", true, ", t", {{"field_line", {3}, line}, {"field_volume", {2, 1, 3}, volume}}},
                          baked, baked(now), data_name{"volume", volume}, data_name{"line", line}));

    // A matrix that is not square, and numbers that WGSL does not take as constants.
    const auto extremes = gradient([](auto p) {
        using limits = std::numeric_limits<float>;
        const auto huge = select(p.x < 0, limits::infinity(), (limits::max)());
        return vec{select(p.y < huge, p.x * p.y, 0), select((p.x < 1 || p.y < 1) && p.x > p.y, p.x, 0), p.y * 3};
    });
    all.push_back(made<2>({"extremes", true, ""}, extremes, extremes));
}

inline const std::vector<shader_case>& cases() {
    static const auto all = [] {
        std::vector<shader_case> found;
        add_catalogue(found);
        add_arguments(found);
        add_graphs(found);
        add_edges(found);
        return found;
    }();
    return all;
}

} // namespace gpu
