// A voxel world: chunks that hold only air or only rock are never evaluated, and trees grow on the rest.
// Writes voxels.png.
#include "draw/scenery.hpp"

#include <eddy/eddy.hpp>

#include <cstdio>

int main() {
    using eddy::fbm, eddy::isotropic;
    // A curve turns even noise into a sea bed, a shore, plains and a plateau. z is up.
    const auto land =
        eddy::equalize(fbm(isotropic{.seed = 12}, {.octaves = 4, .frequency = 1.0 / 150, .weighting = 0.6}));
    const auto height = eddy::curve(land, {{0, 16}, {0.25, 29}, {0.6, 36}, {0.75, 52}, {1, 60}});
    const auto crags = fbm(isotropic{.seed = 2}, {.octaves = 2, .frequency = 1.0 / 14, .amplitude = 9});
    const eddy::any_field<3> density =
        eddy::project<0, 1>(height) - eddy::coord::z + crags * eddy::smoothstep(36, 50, eddy::coord::z);

    constexpr int side = 16, sea = 28;
    const glm::ivec3 extent = side * glm::ivec3(9, 7, 5);
    std::vector<float> volume(eddy::grid<3>{.size = extent}.count());
    const auto index = [&](glm::ivec3 v) {
        const int number = (v.z * extent.y + v.y) * extent.x + v.x;
        return std::size_t(number);
    };
    int skipped = 0;
    for (int i = 0; i < 9 * 7 * 5; ++i) {
        const glm::ivec3 corner = side * glm::ivec3(i % 9, i / 9 % 7, i / 63);
        const eddy::grid<3> chunk{.size = side, .first = corner};
        const eddy::block<3> place{.extent = extent, .offset = corner};
        const auto [low, high] = eddy::bounds(density, corner, corner + (side - 1));
        if (low > 0 || high <= 0) {
            eddy::evaluate(eddy::as_field(low > 0 ? 1 : -1), chunk, volume, place);
            ++skipped;
        } else {
            eddy::evaluate(density, chunk, volume, place);
        }
    }
    std::printf("Skipped %d of %d chunks\n", skipped, 9 * 7 * 5);

    std::vector<unsigned> paint(volume.size());
    const auto put = [&](glm::ivec3 v, unsigned colour) {
        if (glm::clamp(v, glm::ivec3(0), extent - 1) != v || volume[index(v)] > 0) return;
        volume[index(v)] = 1;
        paint[index(v)] = colour;
    };
    for (int i = 0; i < extent.x * extent.y * sea; ++i)
        put({i % extent.x, i / extent.x % extent.y, i / (extent.x * extent.y)}, 0x3890c0);

    const auto forest = eddy::smoothstep(-0.15, 0.15, eddy::scale(isotropic{.seed = 3}, 1.0 / 40));
    eddy::scatter(glm::vec2(0), glm::vec2(extent), {.seed = 4, .spacing = 6}, forest,
                  [&](glm::vec2 p, std::uint64_t id) {
                      const glm::vec3 sky(glm::floor(p), extent.z);
                      const glm::ivec3 root(
                          sky - glm::vec3(0, 0, eddy::raycast(density, sky, {0, 0, -1}, extent.z).value_or(sky.z)));
                      if (root.z <= sea + 1) return;
                      const int tall = 4 + int(id % 4);
                      for (int z = 1; z <= tall; ++z) put(root + glm::ivec3(0, 0, z), 0x6c4c30);
                      for (int i = 0; i < 125; ++i) {
                          const glm::ivec3 leaf = glm::ivec3(i % 5, i / 5 % 5, i / 25) - 2;
                          if (glm::length(glm::vec3(leaf)) < 2.4f)
                              put(root + leaf + glm::ivec3(0, 0, tall + 1), id % 7 == 0 ? 0xc89038 : 0x3c7c38);
                      }
                  });

    gallery::voxels(volume, extent, [&](glm::ivec3 v) {
        const bool buried = density(v + glm::ivec3(0, 0, 2)) > 0;
        const unsigned ground = buried ? 0x948c84 : v.z <= sea + 1 ? 0xdcc898 : 0x78a848;
        return gallery::rgb(paint[index(v)] != 0 ? paint[index(v)] : ground) * (1 + 0.08f * eddy::white{}(v));
    }).save("voxels");
}
