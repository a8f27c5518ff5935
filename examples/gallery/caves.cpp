// Voxel caves, generated chunk by chunk into one volume. Writes caves.png.
#include "draw/scenery.hpp"

#include <eddy/eddy.hpp>

int main() {
    // Rock is where the density is above 0. A tunnel runs where two noises are both near 0.
    const auto noise = [](int seed) { return eddy::scale(eddy::isotropic{.seed = seed}, 1.0 / 23); };
    const auto tunnels = eddy::length(eddy::stack(noise(1), noise(2))) - 0.19;
    const auto hills = noise(3) + [](auto p) { return (52 - p.z) / 15; };
    const auto density = eddy::smooth_min(hills, tunnels, 0.05);

    constexpr int side = 32;
    const glm::ivec3 extent = side * glm::ivec3(4, 3, 2);
    std::vector<float> volume(eddy::grid<3>{.size = extent}.count());
    for (int z = 0; z < extent.z; z += side) {
        for (int y = 0; y < extent.y; y += side) {
            for (int x = 0; x < extent.x; x += side) {
                if (x == 3 * side && y == 2 * side) continue; // Left out, to show the inside.
                // `first` places the chunk in the world, and the block places it in the buffer.
                eddy::evaluate(density, eddy::grid<3>{.size = side, .first = {x, y, z}}, volume,
                               eddy::block<3>{.extent = extent, .offset = {x, y, z}});
            }
        }
    }

    const auto paint_at = [&](glm::ivec3 v) {
        const glm::ivec3 chunk = v / side;
        const float depth = hills(v);
        const gallery::colour rock = gallery::ramp({0x9c7450, 0xa89c90, 0x8c909c, 0x747c90}, depth / 2.4f);
        const gallery::colour paint = depth < 0.1f         ? gallery::rgb(0x689c48)
                                      : tunnels(v) < 0.02f ? gallery::rgb(0xf0a858)
                                                           : rock;
        return paint * ((chunk.x + chunk.y + chunk.z) % 2 == 0 ? 1 : 0.8f) * (1 + 0.08f * eddy::white{}(v));
    };
    gallery::voxels(volume, extent, paint_at).save("caves");
}
