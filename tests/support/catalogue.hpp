// One field for each core, adaptor and operator. The digests pin their values, and the batch, gradient and
// shader tests run them all. `visit(entry)` is called for each.
//
// Values are a promise to users, so never change an entry. Add one.
#pragma once

#include <eddy/eddy.hpp>

namespace catalogue {

enum traits : unsigned {
    plain = 0,
    swept = 1,        ///< It has a grid path.
    divides = 2,      ///< It divides or takes a root at run time, which a GPU does not round as IEEE 754 says.
    reads_memory = 4, ///< It reads `painted`, which a shader must be supplied with.
    measured = 8,     ///< It is measured, which takes a constant expression too long.
};

/// `Make` is a lambda, so that the field can be made in a constant expression too.
template <int N, unsigned Traits, class Make>
struct entry {
    static constexpr int dimensions = N;
    static constexpr bool sweeps = (Traits & swept) != 0;
    static constexpr bool exact_on_gpu = (Traits & divides) == 0;
    static constexpr bool reads_painted = (Traits & reads_memory) != 0;
    static constexpr bool in_constants = (Traits & measured) == 0;
    static constexpr auto field = Make{}();
    const char* name;
};

#define EDDY_ENTRY(name, dimensions, traits, ...)                                                                      \
    {                                                                                                                  \
        constexpr auto make = [] { return __VA_ARGS__; };                                                              \
        visit(entry<dimensions, traits, decltype(make)>{name});                                                        \
    }

using namespace eddy;

template <class Visit>
void cores(const Visit& visit) {
    EDDY_ENTRY("value 1D", 1, plain, with_gradient(value{.seed = 0xFEDCBA9876543210}))
    EDDY_ENTRY("value 2D", 2, swept, with_gradient(value{.seed = 2}))
    EDDY_ENTRY("value 3D", 3, plain, with_gradient(value{.seed = 3}))
    EDDY_ENTRY("value 4D", 4, plain, value{.seed = 4})
    EDDY_ENTRY("perlin 1D", 1, plain, with_gradient(perlin{.seed = -1}))
    EDDY_ENTRY("perlin 2D", 2, plain, with_gradient(perlin{.seed = 6}))
    EDDY_ENTRY("perlin 3D", 3, swept, with_gradient(perlin{.seed = 7}))
    EDDY_ENTRY("perlin 4D", 4, plain, perlin{.seed = 8})
    EDDY_ENTRY("simplex 1D", 1, plain, with_gradient(simplex{.seed = 9}))
    EDDY_ENTRY("simplex 2D", 2, plain, with_gradient(simplex{.seed = 10}))
    EDDY_ENTRY("simplex 3D", 3, plain, with_gradient(simplex{.seed = 11}))
    EDDY_ENTRY("simplex 4D", 4, plain, with_gradient(simplex{.seed = 12}))
    EDDY_ENTRY("white 3D", 3, plain, white{.seed = 13})
    EDDY_ENTRY("cellular 2D", 2, divides, with_gradient(cellular{.seed = 14, .result = cellular_result::difference}))
    EDDY_ENTRY("cellular 3D", 3, plain,
               cellular{.seed = 15, .metric = metric::manhattan, .result = cellular_result::second})
    EDDY_ENTRY("cellular 3D value", 3, plain, cellular{.seed = 16, .jitter = 0.7, .result = cellular_result::value})
    EDDY_ENTRY("cellular 4D centre", 4, plain, cell_centre({.seed = 17, .metric = metric::chebyshev}))
}

template <class Visit>
void adaptors(const Visit& visit) {
    EDDY_ENTRY(
        "fbm", 2, swept,
        fbm(perlin{.seed = 1}, {.octaves = 10, .frequency = 0.3, .amplitude = 3, .lacunarity = 1.9, .gain = 0.6}))
    EDDY_ENTRY("fbm plain sum", 2, swept,
               fbm(perlin{.seed = 1}, {.octaves = 3, .normalize = false, .decorrelate = false}))
    EDDY_ENTRY("turbulence turned", 3, plain, gradient(turbulence(value{.seed = 2}, {.octaves = 3, .rotation = 0.5})))
    EDDY_ENTRY("ridged turned", 4, plain, ridged(value{.seed = 3}, {.octaves = 3, .rotation = 0.5}))
    EDDY_ENTRY("multifractals", 2, plain,
               stack(ridged_multifractal(value{.seed = 4}, {.rotation = 0.5}), hybrid_multifractal(value{.seed = 5})))
    EDDY_ENTRY("eroded", 2, divides, eroded(value{.seed = 6}, {.octaves = 3}))
    EDDY_ENTRY("nested warp", 2, plain,
               with_gradient(warp(value{.seed = 7}, warp(value{.seed = 8}, value{.seed = 9}), {.strength = 0.7})))
    EDDY_ENTRY("domain and time", 1, plain,
               scroll(evolve(translate(scale(value{.seed = 10}, vec{0.7, 1.3}), 0.3), 2.6), 0.3, 7.1))
    EDDY_ENTRY("transform and compose", 3, plain,
               compose(value{.seed = 11}, transform(value{.seed = 12}, oblique_xy) * 3))
    EDDY_ENTRY("tile and lod", 2, swept, lod(tile(fbm(value{.seed = 13}, {.frequency = 0.37}), vec{10, 0}), 0.12))
    EDDY_ENTRY("tiled simplex", 3, plain, tile(simplex{.seed = 14}, vec{3, 4.4, 0}))
    EDDY_ENTRY("shaping", 1, plain, [] {
        constexpr value a{.seed = 15};
        constexpr perlin b{.seed = 16};
        return stack(terrace(a, 0.3) + ping_pong(b, 0.2),
                     mix(smooth_min(a, b, 0.3), smooth_abs(b, 0.2), smoothstep(-0.5, 0.5, a)),
                     to_unit((max)(abs(a), b) - smooth_max(a, 0.1, 0.2)), remap(clamp(a, -0.3, 0.4), -1, 1, 2, 5));
    }())
    EDDY_ENTRY("callable", 2, plain, gradient([](auto p) {
                   const auto q = clamp(p, -50, 50);
                   return sin(q.x) * cos(q.y) + select(q.x < q.y, exp(q.x * 0.01), floor(q.y));
               }))
    EDDY_ENTRY("powers", 1, divides,
               with_gradient(pow(value{.seed = 19} + 1, value{.seed = 20} + 3) + pow(value{.seed = 21}, 3)))
    EDDY_ENTRY(
        "roots and quotients", 1, divides,
        gradient(map([](auto a, auto b) { return sqrt(a + 2) / (b + 3); }, value{.seed = 17}, value{.seed = 18})))
}

template <class Visit>
void flows(const Visit& visit) {
    EDDY_ENTRY("curl 3D", 3, plain, curl(with_speed(fbm(simplex{.seed = 1}, {.octaves = 2}), 3)))
    EDDY_ENTRY("curl by differences", 2, divides,
               curl(value{.seed = 2}, central_difference{0.125}) + gradient(value{.seed = 3}, forward_difference{0.25}))
    EDDY_ENTRY("cross_gradients", 3, divides, cross_gradients(value{.seed = 4}, capsule{{0, 0, 0}, {1, 2, 3}, 1}))
    EDDY_ENTRY("boundary", 2, divides,
               curl(boundary(
                   value{.seed = 5} + uniform_wind(vec{1, 0.5}),
                   obstacles(moving(sphere{{2, 1}, 2}, vec{0, 1}, 0.5), box{{-4, -5}, {1, 2}}, plane{{0, -6}, {0, 1}}),
                   {.width = 3})))
    EDDY_ENTRY(
        "boundary on the ground", 3, divides,
        curl(boundary(uniform_wind({1, 0, 0.5}),
                      obstacles([](auto p) { return p.y + 6; }, capsule{{0, -6, 0}, {1, 2, 0}, 1}), {.width = 5})))
    EDDY_ENTRY("plume", 3, divides,
               curl(plume(vortex_ring(vec{0, 0, 0}, vec{0, 1, 0}, 4, {.radius = 3}) +
                              vortex(vec{1, 0, 0}, vec{0, 0, 1}, {.radius = 4}),
                          sphere{{0, 1, 0}, 5}, {.width = 6})))
    EDDY_ENTRY("advected", 2, divides,
               advected([](auto t) { return keep_out(curl(evolve(value{.seed = 6}, t)), sphere{{0, 0}, 4}); }, 1.5,
                        {.dt = 0.3, .method = integrator::rk4}))
    EDDY_ENTRY("wind past a pole on the ground", 3, divides,
               curl(boundary(uniform_wind({1, 0, 0.5}),
                             obstacles(plane{{0, -5, 0}, {0, 1, 0}}, capsule{{0, -6, 0}, {9, 60, 0}, 3}))))
    EDDY_ENTRY("kept from a thin wall", 2, divides, advected(keep_out(vec{5, 1}, box{{0, 0}, {0.1, 20}}), {}))
}

/// A random height for each cell, under a bump.
struct bumps {
    static constexpr const char* name = "bumps";
    static constexpr double low = -1, high = 1;

    constexpr auto operator()(const auto& cells, const auto& p) const {
        const auto offset = p - floor(p) - 0.5;
        return cells.random(floor(p)) * (max)(1 - dot(offset, offset) * 4, 0);
    }
};

template <class Visit>
void worlds(const Visit& visit) {
    EDDY_ENTRY("project and reseed", 3, swept,
               reseed(project<0, 2>(value{.seed = 1}) - coord::y * 0.1, 0xFEDCBA9876543210))
    EDDY_ENTRY("masks", 3, plain,
               curl(value{.seed = 2} * smoothstep(0, 0.4, value{.seed = 3}) * pinned(value{.seed = 4})))
    EDDY_ENTRY("far offsets", 2, plain,
               translate(fbm(simplex{.seed = 5}, {.octaves = 3}), vec{1e7 + 0.3, -2e8}) +
                   evolve(value{.seed = 6}, 1e6 + 0.3))
    EDDY_ENTRY("stretched flow", 2, plain, scale(curl(value{.seed = 7}), vec{1, 0.25}))
    EDDY_ENTRY("own core and axis map", 2, plain,
               gradient(map_axes(core<bumps>{.seed = 8}, [](int axis, auto x) { return axis == 0 ? -x : x * 0.5; })))
}

inline constexpr std::uint8_t painted[] = {0, 255, 17, 90, 200, 3, 128, 64, 250, 31, 77, 160};

template <class Visit>
void effects(const Visit& visit) {
    EDDY_ENTRY("isotropic 1D", 1, plain, with_gradient(isotropic{.seed = 1}))
    EDDY_ENTRY("isotropic 2D", 2, swept, with_gradient(isotropic{.seed = 2}))
    EDDY_ENTRY("isotropic 3D", 3, plain, isotropic{.seed = 3})
    EDDY_ENTRY("isotropic 4D tiled", 4, plain, tile(isotropic{.seed = 4}, vec{3, 0, 2.2, 5}))
    EDDY_ENTRY("weighting and gain", 2, swept | divides,
               ridged(value{.seed = 5}, {.octaves = 2.5, .weighting = 0.7}, value{.seed = 6} + 1))
    EDDY_ENTRY("curves and choices", 1, divides, [] {
        constexpr value a{.seed = 7};
        constexpr value b{.seed = 8};
        return stack(curve(a, {{-0.6, 2}, {-0.1, 0}, {0.2, 1}, {0.7, 5}}),
                     curve(a, knot{-0.5, 1}, knot{0, b}, knot{0.5, -2}),
                     select(a > b || a == 0, log(a + 2), atan2(a, b)));
    }())
    EDDY_ENTRY("fields that shape", 1, divides, [] {
        constexpr value a{.seed = 9};
        constexpr auto b = value{.seed = 10} * 0.2 + 0.3;
        return stack(remap(a, -1, b, b, 2), smoothstep(-0.5, b, a), smooth_abs(a, b), terrace(a, b) + ping_pong(a, b));
    }())
    EDDY_ENTRY("equalize", 1, measured, equalize(value{.seed = 11}))
    EDDY_ENTRY("interpolate", 2, swept, interpolate(value{.seed = 12}, vec{0.125, 0.3}))
    EDDY_ENTRY("sampled", 2, swept | reads_memory,
               with_gradient(sampled(painted, grid<2>{.size = {4, 3}, .step = {3, 5}, .origin = -5})))
    EDDY_ENTRY("cell edges", 2, divides, [] {
        constexpr auto cells = [](cellular_result result) { return cellular{.seed = 13, .result = result}; };
        return stack(cells(cellular_result::edge), cells(cellular_result::third), cells(cellular_result::smooth));
    }())
}

template <class Visit>
void all(const Visit& visit) {
    cores(visit);
    adaptors(visit);
    flows(visit);
    worlds(visit);
    effects(visit);
}

#undef EDDY_ENTRY

} // namespace catalogue
