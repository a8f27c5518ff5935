// Prints what some links of release 1.0 showed, at every 37th sample along x and y. It writes each field as a user of
// 1.0 would, and samples it point by point, so it shares no code with graphs or with the page.
#include <eddy/eddy.hpp>

#include <cstdio>

namespace {

using namespace eddy;

void print(const char* link, const auto& field) {
    std::printf("%s", link);
    for (int y = 0; y < 512; y += 37)
        for (int x = 0; x < 512; x += 37) std::printf(" %.17g", static_cast<double>(field(x, y)));
    std::printf("\n");
}

} // namespace

int main() {
    print("view=texture", fbm(simplex{}, {.frequency = 0.005}));
    print("view=texture&basis=cellular&fractal=none&frequency=0,03", scale(cellular{}, 0.03));
    print("view=Texture&basis=perlin&fractal=turbulence&octaves=3&lacunarity=2.5&gain=0.6&rotation=0.5"
          "&seed=18446744073709551615",
          turbulence(perlin{.seed = -1},
                     {.octaves = 3, .frequency = 0.005, .lacunarity = 2.5, .gain = 0.6, .rotation = 0.5}));
    const auto ridges = ridged(value{.seed = 4}, {.frequency = 0.005});
    const auto push = fbm(simplex{.seed = 5}, {.octaves = 2, .frequency = 0.005});
    print("view=texture&basis=value&fractal=ridged&seed=4&warp=-30&tile=256&time=12.5",
          tile(evolve(warp(ridges, push, {.strength = -30}), 12.5), 256));
}
