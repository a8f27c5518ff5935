// `bake-oracle CASE` prints what bake.py expects of eddy-bake, as raw floats with x fastest. It writes each field
// as a user would, and samples it point by point: no any_field, no grid and none of the tools' code.
#include <eddy/eddy.hpp>

#include <cstdio>
#include <string_view>

namespace {

using namespace eddy;

void put(float x) { std::fwrite(&x, sizeof x, 1, stdout); }

template <int N>
void put(const vec<float, N>& v) {
    for (int a = 0; a < 3; ++a) put(a < N ? v[a] : 0);
}

/// --size 37x21 --first -5,3 --step 2.5
void image(const auto& field) {
    for (int y = 3; y < 24; ++y)
        for (int x = -5; x < 32; ++x) put(field(static_cast<float>(x) * 2.5F, static_cast<float>(y) * 2.5F));
}

/// --size 7x5x3 --first 1,-2,3
void volume(const auto& field) {
    for (int z = 3; z < 6; ++z)
        for (int y = -2; y < 3; ++y)
            for (int x = 1; x < 8; ++x) put(field(x * 16, y * 16, z * 16));
}

} // namespace

int main(int argc, char** argv) {
    const std::string_view name = argc == 2 ? argv[1] : "";
    const auto usual = fbm(simplex{}, {.frequency = 0.005});
    const auto cells = scale(cellular{.seed = 3}, 0.05);
    const auto push = [](int seed) { return fbm(simplex{.seed = seed}, {.octaves = 2, .frequency = 0.005}); };
    const auto ridges = ridged(value{.seed = 4}, {.octaves = 3, .frequency = 0.005});
    const auto flames = turbulence(perlin{.seed = -1},
                                   {.octaves = 4, .frequency = 0.02, .lacunarity = 2.5, .gain = 0.6, .rotation = -0.5});

    if (name == "usual") image(usual);
    else if (name == "cells") image(cells);
    else if (name == "flames") image(flames);
    else if (name == "everything") image(tile(evolve(warp(ridges, push(5), {.strength = 20}), -7.5), 256));
    else if (name == "flow") image(curl(boundary(with_speed(usual, 60), sphere{vec{30.0, 20.0}, 15}, {.width = 15})));
    else if (name == "world") image(70 + 10 * reseed(usual, 42));
    else if (name == "later") volume(evolve(cells, 2.5));
    else if (name == "density") volume(cells);
    else if (name == "wind") volume(curl(with_speed(usual, 60)));
    else if (name == "gusts")
        volume(curl(boundary(with_speed(tile(warp(ridges, push(5), {.strength = 20}), 256), 3),
                             sphere{vec{60.0, 0.0, 70.0}, 25}, {.width = 25})));
    else return 1;
}
