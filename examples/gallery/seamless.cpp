// A texture that tiles in x and y and loops in time, shown 3 by 2 times. Writes seamless-000.png and on.
#include "draw/canvas.hpp"

#include <eddy/eddy.hpp>

int main() {
    constexpr int frames = 32, side = 128;
    // The third axis is time. tile reaches every core through the warp, so nothing is blended.
    const eddy::cellular cracks{.seed = 3, .result = eddy::cellular_result::difference};
    const auto crust = eddy::warp(cracks, eddy::fbm(eddy::perlin{.seed = 4}, {.octaves = 4}), {.strength = 0.45});
    const glm::vec3 period(4, 4, 2);
    const auto lava = eddy::tile(crust, period);

    gallery::canvas texture({side, side});
    for (int frame = 0; frame < frames; ++frame) {
        const auto gap = eddy::evolve(lava, period.z * float(frame) / frames);
        texture.paint([&](glm::ivec2 p) {
            return gallery::ramp({0xfff0a0, 0xffa020, 0xc8380c, 0x601410, 0x281418, 0x181418},
                                 1.5f * glm::sqrt(gap(glm::vec2(p) * period.x / float(side))));
        });

        gallery::canvas wall({3 * side, 2 * side});
        wall.paint([&](glm::ivec2 p) { return texture[p % side]; });
        wall.save("seamless", frame, frames);
    }
}
