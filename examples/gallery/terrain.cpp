// Terrain from fBm: a height map from one grid call, lit with exact normals. Writes terrain.png.
#include "draw/scenery.hpp"

#include <eddy/eddy.hpp>

using gallery::ramp;

int main() {
    // Both share a seed, so the second follows the first's outline: it flattens coasts and raises peaks.
    const eddy::perlin noise{.seed = 7};
    const auto land = eddy::fbm(noise, {.octaves = 9, .frequency = 1.0 / 420, .gain = 0.5});
    const auto relief = eddy::fbm(noise, {.octaves = 2, .frequency = 1.0 / 420});
    const auto height = (land + 0.02) * (90 + 120 * eddy::smoothstep(-0.1, 0.5, relief));

    constexpr int side = 2048;
    const eddy::grid<2> map{.size = {side, side}};
    std::vector<float> heights(map.count());
    eddy::evaluate(height, map, heights);

    const auto ground_at = [&](glm::vec2 p) -> gallery::ground {
        const auto [h, slope] = eddy::with_gradient(height)(p);
        if (h < 0) return {ramp({0xc8f0e0, 0x48c0c4, 0x2890b4, 0x1e6ca0, 0x1a5488}, glm::sqrt(-h / 28)), {0, 0, 1}};
        const float steep = glm::length(slope);
        gallery::colour paint = ramp({0x7c9c48, 0x487838, 0x38603a, 0x747850, 0x8c8070}, h / 60);
        paint = glm::mix(gallery::rgb(0xe4d4a4), paint, glm::smoothstep(0.6f, 1.8f, h));
        paint = glm::mix(paint, gallery::rgb(0x7c7874), glm::smoothstep(0.9f, 1.5f, steep + h / 110));
        paint = glm::mix(paint, gallery::rgb(0xf4f6fa), glm::smoothstep(38.0f, 48.0f, h - 24 * steep));
        return {paint, gallery::normal_of(slope)};
    };
    gallery::landscape(heights, side, 230, ground_at).save("terrain");
}
