// Marble: straight veins, pushed out of line by turbulence. Writes marble.png.
#include "draw/canvas.hpp"

#include <eddy/eddy.hpp>

namespace {

/// 0 on a vein, and 1 midway between two.
auto veins(int seed, glm::vec2 across) {
    const auto stripes = [=](auto p) { return eddy::dot(p, across); };
    const auto cracks = eddy::turbulence(eddy::perlin{.seed = seed}, {.octaves = 8, .amplitude = 8, .gain = 0.6});
    return eddy::abs(eddy::sin(stripes + cracks));
}

} // namespace

int main() {
    const auto bold = veins(1, {4.2, 6.4});
    const auto fine = veins(2, {3.4, 9.5});

    gallery::canvas picture({960, 400});
    picture.paint([&](glm::ivec2 pixel) {
        const glm::vec2 p = glm::vec2(pixel) / 480.0f;
        return gallery::ramp({0x404450, 0x8c9098, 0xc0c2c6, 0xdcdcdc, 0xf2f0ec}, glm::pow(bold(p), 0.8f)) *
               gallery::ramp({0xc8a870, 0xf4ecdc, 0xffffff}, 3.5f * fine(p));
    });
    picture.save("marble");
}
