// Water ripples: the exact slope of evolving noise bends the light on a pool's floor. Writes ripples-000.png and on.
#include "draw/scenery.hpp"

#include <eddy/eddy.hpp>

namespace {

gallery::colour pool_tiles(glm::vec2 p) {
    const glm::vec2 inside = glm::abs(glm::fract(p / 40.0f) - 0.5f);
    const auto tile = gallery::ramp({0x1884b0, 0x30acc8}, 0.5f + 0.5f * eddy::white{}(p / 40.0f));
    return glm::mix(tile, gallery::rgb(0x14608c), glm::smoothstep(0.44f, 0.49f, glm::max(inside.x, inside.y)));
}

} // namespace

int main() {
    constexpr int frames = 32, border = 30;
    constexpr float period = 128; // In time, which has the units of space here: pixels.
    const auto waves = eddy::tile(
        eddy::fbm(eddy::isotropic{.seed = 6}, {.octaves = 2, .frequency = 1.0 / 55, .amplitude = 5, .gain = 0.22}),
        {0, 0, period});

    // Light also comes in from beyond the picture's edges.
    gallery::canvas picture({384, 216});
    const eddy::grid<2> surface{.size = picture.size() + 2 * border, .first = -border};
    std::vector<glm::vec2> slopes(surface.count());
    for (int frame = 0; frame < frames; ++frame) {
        eddy::evaluate(eddy::gradient(eddy::evolve(waves, period * float(frame) / frames)), surface, slopes);

        // A ray through the surface at p meets the floor here, whether it comes from the sun or the eye.
        gallery::canvas light(picture.size() + 2 * border);
        const auto refracted = [&](glm::ivec2 p, float depth) { return glm::vec2(p) + depth * slopes[light.index(p)]; };
        for (int y = 0; y < light.size().y; ++y)
            for (int x = 0; x < light.size().x; ++x) light.glow(refracted({x, y}, 150), gallery::colour(1));
        light = light.blurred();

        picture.paint([&](glm::ivec2 pixel) {
            const glm::ivec2 p = pixel + border;
            return pool_tiles(refracted(p, 40)) * (0.5f + 0.35f * light[p]) + 0.012f * light[p] * light[p];
        });
        picture.save("ripples", frame, frames);
    }
}
