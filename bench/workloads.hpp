// Compositions of the kinds that games really use, for the tests and the benchmarks.
#pragma once

#include <eddy/eddy.hpp>

namespace workloads {

using namespace eddy;

constexpr auto octaves(int seed, int count, double size) {
    return fbm(perlin{.seed = seed}, {.octaves = count, .frequency = 1 / size});
}

/// The 2D height of a voxel world: continents, peaks that erosion wears down, and two more biomes.
template <int = 0>
constexpr auto voxel_height() {
    const auto land = curve(octaves(1, 6, 1024), {{-0.5, 25}, {-0.15, 45}, {-0.05, 62}, {0.02, 68}, {0.5, 95}});
    const auto erosion = curve(octaves(2, 4, 700), {{-0.4, 1}, {-0.1, 0.5}, {0.1, 0.1}, {0.4, 0.03}});
    const auto folds = 1 - abs(6 * abs(octaves(3, 4, 400)) - 2);
    const auto peaks = erosion * curve(folds, {{-1, -20}, {-0.3, 0}, {0.2, 40}, {1, 150}});
    const auto heat = octaves(4, 2, 900);
    const auto dunes = ridged(perlin{.seed = 5}, {.octaves = 2, .frequency = 1.0 / 40, .amplitude = 10});
    const auto mesas = terrace(70 * (max)(octaves(6, 3, 150), 0), 10);
    const auto biomes = mix(mix(peaks, mesas, smoothstep(0.1, 0.14, heat)), dunes, smoothstep(0.25, 0.29, heat));
    return land + biomes * smoothstep(55, 70, land);
}

/// Where a voxel world has caves: below 0.
template <int = 0>
constexpr auto voxel_caves() {
    const auto halls = 0.3 - scale(octaves(8, 3, 70), {1, 2, 1});
    const auto tunnels =
        (max)(abs(scale(perlin{.seed = 9}, 1.0 / 60)), abs(scale(perlin{.seed = 10}, 1.0 / 60))) - 0.045;
    return (min)(halls, tunnels);
}

/// Its density: above 0 in rock. y is up.
template <int Unused = 0>
constexpr auto voxel_world() {
    const auto rock = (project<0, 2>(voxel_height<Unused>()) - coord::y) / 24 + octaves(7, 4, 60);
    return (min)(rock, voxel_caves<Unused>());
}

/// A rough density with overhangs, as most public FastNoise2 graphs have.
template <int = 0>
constexpr auto mountains() {
    const auto rough =
        fbm(isotropic{}, {.octaves = 7, .frequency = 1.0 / 600, .lacunarity = 2.5, .gain = 0.6, .weighting = 1});
    return coord::y / 100 - scale(rough, {1, 0.66, 1});
}

template <int Unused = 0>
constexpr auto warped_mountains() {
    return warp(mountains<Unused>(), scale(isotropic{.seed = 1}, 1.0 / 600), {.strength = 60});
}

/// The potential of smoke in a breeze.
template <class Time>
constexpr auto smoke_air(const Time& time, double strength = 0.5, double breeze = 2) {
    return with_speed(evolve(fbm(simplex{.seed = 1}, {.octaves = 2, .frequency = 0.5}), 0.3 * time), strength) +
           uniform_wind({breeze, 0, 0});
}

/// Four channels of a 3D cloud texture that repeats every 128 units.
template <int = 0>
constexpr auto cloud_volume() {
    const auto cells = [](int seed, double count) {
        return fbm(1 - cellular{.seed = seed}, {.octaves = 3, .frequency = count / 128});
    };
    const auto billows = fbm(perlin{.seed = 1}, {.frequency = 4.0 / 128}) + 0.5;
    return tile(clamp(stack(mix(cells(2, 4), 1, billows), cells(3, 4), cells(4, 8), cells(5, 16)), 0, 1), 128);
}

constexpr auto biome(int number) { return octaves(100 + number, 5, 100) * (20 + number); }

/// `count` terrains, of which one slow field chooses one or two.
template <int Dimensions = 2>
any_field<Dimensions> biomes(int count) {
    const auto climate = scale(perlin{.seed = 99}, 1.0 / 40000);
    any_field<Dimensions> world = biome(0);
    for (int i = 1; i < count; ++i) {
        const double from = -0.5 + i / static_cast<double>(count);
        world = mix(world, biome(i), smoothstep(from, from + 0.1 / count, climate));
    }
    return world;
}

} // namespace workloads
