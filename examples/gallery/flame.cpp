// A flickering flame: a still shape, warped and eaten away by noise that rises. Writes flame-000.png and on.
#include "draw/canvas.hpp"

#include <eddy/eddy.hpp>

int main() {
    // The flame stands at the origin, and is about 3 units high. Any generic function of a point is a field.
    const auto teardrop = [](auto p) {
        const auto up = eddy::max(p.y, 0);
        const auto down = eddy::min(p.y, 0);
        return 1.3 - 0.04 * up * up - eddy::length(eddy::vec{p.x * (1.45 + 0.15 * up), 0.35 * up + 2.4 * down});
    };
    const auto towards_tip = [](auto p) { return 0.12 + eddy::smoothstep(-0.6, 2.8, p.y); };

    constexpr int frames = 40;
    constexpr float period = 6;
    const auto rising = [](const auto& noise, float speed, float t) {
        return eddy::scroll(eddy::tile(eddy::scale(noise, {1, 0.5}), {0, period}), {0, speed}, t);
    };
    const auto sway = eddy::fbm(eddy::perlin{.seed = 1}, {.octaves = 3});
    const auto tongues = eddy::turbulence(eddy::perlin{.seed = 2}, {.octaves = 4, .frequency = 1.7});

    gallery::canvas picture({260, 360});
    const eddy::grid<2> pixels{.size = picture.size(), .step = {0.01, -0.01}, .origin = {-1.3, 2.95}};
    std::vector<float> heat(pixels.count());
    for (int frame = 0; frame < frames; ++frame) {
        // Each layer rises by whole periods, so the animation loops. Their speeds differ, so it churns.
        const float t = float(frame) / frames;
        const auto fire = teardrop - 1.6 * rising(tongues, 2 * period, t) * towards_tip;
        eddy::evaluate(eddy::warp(fire, rising(sway, period, t) * towards_tip, {.strength = 1.1}), pixels, heat);
        picture.paint([&](glm::ivec2 p) {
            const float h = heat[picture.index(p)];
            const float halo = glm::smoothstep(210.0f, 0.0f, glm::distance(glm::vec2(p), glm::vec2(130, 240)));
            return gallery::rgb(0x381408) * halo * halo +
                   gallery::ramp({0x080608, 0x9c2408, 0xf06810, 0xffb030, 0xffe488, 0xfffce8}, 0.85f * h);
        });
        picture.save("flame", frame, frames);
    }
}
