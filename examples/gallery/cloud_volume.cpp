// A 3D texture for volumetric clouds, which tiles. It shows a slice of each channel, and clouds made from all four.
// Writes cloud_volume.png.
#include "draw/canvas.hpp"

#include <eddy/eddy.hpp>

#include <array>
#include <cstdint>

int main() {
    const auto puffs = [](int seed, double count) {
        return eddy::fbm(1 - eddy::cellular{.seed = seed}, {.octaves = 3, .frequency = count / 128});
    };
    const auto billows = eddy::fbm(eddy::perlin{.seed = 1}, {.frequency = 4.0 / 128}) + 0.5;
    const eddy::any_vector_field<3, 4> clouds =
        eddy::tile(eddy::stack(eddy::mix(puffs(2, 4), 1, billows), puffs(3, 4), puffs(4, 8), puffs(5, 16)), 128);

    // Bytes are clamped to [0, 1] and rounded as they are written.
    const eddy::grid<3> cube{.size = 128};
    std::vector<std::array<std::uint8_t, 4>> texture(cube.count());
    eddy::evaluate(clouds, cube, texture);

    // The rest stands in for a shader that reads the texture.
    const auto texel = [&](glm::ivec3 v) {
        const glm::uvec3 at = glm::uvec3(v) % 128U;
        const auto& bytes = texture[(at.z * 128 + at.y) * 128 + at.x];
        return glm::vec4(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0f;
    };
    const auto fog = [&](glm::vec3 p) {
        const glm::vec3 t = glm::fract(p);
        const auto along_x = [&](int y, int z) {
            const glm::ivec3 v = glm::ivec3(glm::floor(p)) + glm::ivec3(0, y, z);
            return glm::mix(texel(v), texel(v + glm::ivec3(1, 0, 0)), t.x);
        };
        const glm::vec4 c =
            glm::mix(glm::mix(along_x(0, 0), along_x(1, 0), t.y), glm::mix(along_x(0, 1), along_x(1, 1), t.y), t.z);
        const float layer = glm::smoothstep(0.0f, 4.0f, p.z) * glm::smoothstep(44.0f, 6.0f, p.z);
        return glm::clamp(((c.x + 0.1f * c.y + 0.2f * c.z + 0.15f * c.w) * glm::pow(layer, 0.2f) - 0.97f) * 6, 0.0f,
                          1.0f);
    };

    gallery::canvas picture({1060, 700}, gallery::rgb(0x10141c)), slice({256, 256}), sky({1036, 408});
    for (int channel = 0; channel < 4; ++channel) {
        slice.paint([&](glm::ivec2 p) { return gallery::colour(glm::pow(texel({p, 40})[channel], 2.0f)); });
        picture.paste({12 + 260 * channel, 432}, slice);
    }
    sky.paint([&](glm::ivec2 pixel) {
        const glm::vec3 ray = glm::normalize(glm::vec3(float(pixel.x - 518) / 700, 1, 0.75f - float(pixel.y) / 700));
        gallery::colour light(0);
        float clear = 1;
        for (int step = 0; step < 88 && clear > 0.02f; ++step) {
            const glm::vec3 p = glm::vec3(20, 70, -70) + ray * ((70 + 0.5f * float(step)) / ray.z);
            const float absorbed = 1 - glm::exp(-0.3f * fog(p) / ray.z);
            if (absorbed == 0) continue;
            const float shade = fog(p + glm::vec3(-2, -2, 1.5)) + fog(p + glm::vec3(-6, -6, 5));
            light +=
                clear * absorbed * glm::mix(gallery::rgb(0x8c9cb8), gallery::rgb(0xfff8ec), glm::exp(-1.6f * shade));
            clear *= 1 - absorbed;
        }
        const gallery::colour blue = gallery::ramp({0x3c78c8, 0x78a8dc, 0xc0d4e8}, float(pixel.y) / 408);
        return glm::mix(blue, light + clear * blue, glm::smoothstep(0.05f, 0.35f, ray.z));
    });
    picture.paste({12, 12}, sky);
    picture.save("cloud_volume");
}
