// Marble: straight veins, pushed out of line by turbulence. Writes marble.png.
#include "draw/canvas.hpp"

#include <eddy/eddy.hpp>

namespace {

/// 0 on a vein, and 1 midway between two.
auto veins(int seed, glm::vec2 across) {
    const auto stripes = [=](auto p) { return eddy::dot(p, across); };
    const auto cracks = eddy::turbulence(eddy::perlin{.seed = seed}, {.octaves = 8, .amplitude = 7, .gain = 0.52});
    return eddy::abs(eddy::sin(stripes + cracks));
}

} // namespace

int main() {
    gallery::canvas picture({960, 480});
    const eddy::grid<2> slab{.size = picture.size(), .step = 1.0 / 340};
    std::vector<float> bold(slab.count()), fine(slab.count());
    eddy::evaluate(veins(1, {3.2, 4.6}), slab, bold);
    eddy::evaluate(veins(2, {2, 5.5}), slab, fine);

    picture.paint([&](glm::ivec2 p) {
        const std::size_t i = picture.index(p);
        return gallery::ramp({0x404450, 0x8c9098, 0xc0c2c6, 0xdcdcdc, 0xf2f0ec}, glm::pow(bold[i], 0.65f)) *
               gallery::ramp({0xc8a870, 0xf4ecdc, 0xffffff}, 4 * fine[i]);
    });
    picture.save("marble");
}
