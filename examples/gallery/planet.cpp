// A planet the size of Earth, with biomes and exact normals, from 3D noise on a sphere. Writes planet.png.
// Positions are metres in double. Floats this large are half a metre apart, too coarse to walk on.
#include "draw/scenery.hpp"

#include <eddy/eddy.hpp>

namespace {

using gallery::ramp;

constexpr double radius = 6'371'000;

gallery::colour biome(float height, float warmth, float wetness) {
    const gallery::colour ice = gallery::rgb(0xf0f4f8);
    if (height < 0)
        return glm::mix(ice, ramp({0x40a8b8, 0x1c6098, 0x123c78, 0x0e2c60}, glm::sqrt(-height / 2500)),
                        glm::smoothstep(0.14f, 0.16f, warmth));
    const gallery::colour dry = ramp({0x908878, 0x98905c, 0xc0a468, 0xdcb878}, warmth); // From tundra to desert.
    const gallery::colour wet = ramp({0x607058, 0x2c5438, 0x447830, 0x205824}, warmth); // From taiga to jungle.
    return glm::mix(ice, glm::mix(dry, wet, glm::smoothstep(-0.15f, 0.1f, wetness)),
                    glm::smoothstep(0.14f, 0.22f, warmth));
}

} // namespace

int main() {
    constexpr int pixels = 300; // In the planet's radius.
    // 22 octaves reach down to a few metres. lod drops those that this view can't show.
    const auto elevation = eddy::fbm(eddy::simplex{.seed = 11},
                                     {.octaves = 22, .frequency = 0.8 / radius, .amplitude = 9000, .gain = 0.55}) +
                           150;
    const auto terrain = eddy::with_gradient(eddy::lod(elevation, radius / pixels / 2));
    const auto rain = eddy::fbm(eddy::simplex{.seed = 12}, {.octaves = 6, .frequency = 1.2 / radius});

    const glm::vec3 sun = glm::normalize(glm::vec3(-0.65, -0.35, 0.7));
    const glm::vec3 pole = glm::normalize(glm::vec3(0.25, -0.9, 0.35));
    gallery::canvas picture({680, 680});
    picture.paint([&](glm::ivec2 pixel) {
        const glm::vec2 seen = glm::vec2(pixel - 340) / float(pixels);
        const glm::vec3 up = glm::normalize(gallery::on_ball(seen));
        const float outside = (glm::length(seen) - 1) * pixels;
        const gallery::colour air = gallery::rgb(0x68a8f8) * glm::smoothstep(-0.3f, 0.7f, glm::dot(up, sun));
        const gallery::colour space = gallery::rgb(0x080a10) + air * glm::exp(-glm::max(outside, 0.0f) / 4);
        if (outside > 0) return space;

        const glm::dvec3 p = glm::dvec3(up) * radius;
        const auto [metres, gradient] = terrain(p);
        const auto height = float(metres);
        // Only the part of the gradient along the ground tilts the normal. It is exaggerated, to show from orbit.
        const glm::vec3 slope = glm::vec3(gradient) * glm::clamp(height / 50, 0.0f, 35.0f);
        const glm::vec3 normal = glm::normalize(up - (slope - up * glm::dot(slope, up)));
        const float latitude = glm::dot(up, pole);
        const float warmth = 1 - latitude * latitude - height / 9000 * (height > 0 ? 1.0f : 0.4f);
        const float light = 0.01f + 1.3f * glm::max(glm::dot(normal, sun), 0.0f);
        return glm::mix(biome(height, warmth, float(rain(p))) * light, space, glm::pow(1 - up.z, 3.0f));
    });
    picture.save("planet");
}
