// Clouds from a twice-nested warp: noise displaced by noise that is itself displaced. Writes clouds.png.
#include "draw/canvas.hpp"

#include <eddy/eddy.hpp>

int main() {
    const auto layer = [](int seed, int octaves) {
        return eddy::fbm(eddy::perlin{.seed = seed}, {.octaves = octaves, .gain = 0.55});
    };
    const auto swirls = eddy::warp(layer(2, 5), layer(3, 4), {.strength = 0.8});
    const auto clouds = eddy::warp(layer(1, 7), swirls, {.strength = 0.7});

    gallery::canvas picture({960, 480});
    picture.paint([&](glm::ivec2 pixel) {
        // The clouds lie on a ceiling, seen in perspective.
        const glm::vec2 view = glm::vec2(pixel - glm::ivec2(480, 0)) / 480.0f;
        const glm::vec2 p = glm::vec2(view.x, 1.6f) * (1.7f / (1.5f - view.y));
        const float density = clouds(p);
        // A cloud is dark where there is more of it towards the sun.
        const float shade = 1.3f * density + 1.5f * (clouds(p + glm::vec2(-0.03, -0.04)) - density);
        const gallery::colour sky = gallery::ramp({0x2860b4, 0x5090d4, 0xb0d0ec}, view.y);
        const gallery::colour cloud = gallery::ramp({0xfffcf4, 0xe4e8f0, 0x9cacc8}, shade * 1.4f);
        return glm::mix(sky, cloud, glm::smoothstep(-0.08f, 0.24f, density) * (1 - 0.4f * view.y * view.y));
    });
    picture.save("clouds");
}
