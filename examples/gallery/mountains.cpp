// Ridged mountains, shaded with exact normals from the pass that gives the height. Writes mountains.png.
#include "draw/scenery.hpp"

#include <eddy/eddy.hpp>

int main() {
    const auto height = eddy::ridged_multifractal(
        eddy::isotropic{.seed = 5}, {.octaves = 9, .frequency = 1.0 / 400, .amplitude = 175, .gain = 0.46});

    constexpr int side = 2048;
    const eddy::grid<2> map{.size = {side, side}};
    std::vector<float> heights(map.count());
    eddy::evaluate(height, map, heights);

    const auto ground_at = [&](glm::vec2 p) -> gallery::ground {
        const auto [h, slope] = eddy::with_gradient(height)(p);
        const gallery::colour rock = gallery::ramp({0x4c6440, 0x5c6848, 0x706860, 0x6c686c, 0x64626c}, h / 170);
        // Snow lies high up, where the ground is not too steep.
        const float snow = glm::smoothstep(70.0f, 80.0f, h - 45 * glm::length(slope));
        return {glm::mix(rock, gallery::rgb(0xe8ecf4), snow), gallery::normal_of(slope)};
    };
    gallery::landscape(heights, side, 370, ground_at).save("mountains");
}
