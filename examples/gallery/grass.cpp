// Wind over grass: each blade leans with the wind at its root. Writes grass-000.png and on.
#include "draw/canvas.hpp"

#include <eddy/eddy.hpp>

namespace {

struct blade {
    glm::vec2 root; // In metres: x to the right, and y away from the eye.
    float height;
    float lean; // With no wind.
};

void draw(gallery::canvas& picture, const blade& b, glm::vec2 wind) {
    const float zoom = 320 / b.root.y;
    const float bend = b.lean + 0.24f * wind.x;
    glm::vec2 p(192 + zoom * b.root.x, 16 + zoom * 2.4f);
    for (const float up : {0.15f, 0.4f, 0.65f, 0.9f}) {
        const glm::vec2 next = p + zoom * b.height / 4 * glm::vec2(glm::sin(bend * up), -glm::cos(bend * up));
        // Bent blades catch the light, which is what shows a gust.
        const auto ink = gallery::ramp({0x102410, 0x2c5820, 0x689434, 0xb4c864, 0xecf0b4}, up * (0.3f + 0.4f * bend));
        picture.line(p, next, glm::mix(ink, gallery::rgb(0xb4c8b0), b.root.y * b.root.y / 900),
                     zoom * 0.03f * (1.05f - up));
        p = next;
    }
}

} // namespace

int main() {
    constexpr int frames = 24;
    constexpr float period = 7; // The gusts travel this far in one loop.
    const auto gusts = eddy::with_speed(
        eddy::tile(eddy::fbm(eddy::perlin{.seed = 2}, {.octaves = 2, .frequency = 0.3, .gain = 0.3}), {period, 0}),
        2.4);

    // From far to near, the order in which they are drawn.
    std::vector<blade> blades(9000);
    float distance = 18;
    for (blade& b : blades) {
        distance *= 0.99981f;
        b = {.root = {(gallery::chance() - 0.55f) * 1.45f * distance, distance},
             .height = 0.35f + 0.3f * gallery::chance(),
             .lean = 0.6f * gallery::chance() - 0.3f};
    }

    gallery::canvas backdrop({384, 216});
    backdrop.paint([](glm::ivec2 p) {
        return p.y < 59 ? gallery::ramp({0xb4d0e4, 0xd4e0e0}, float(p.y) / 59)
                        : gallery::ramp({0x7c9c74, 0x284420, 0x142810, 0x102010, 0x0c180c}, float(p.y - 59) / 157);
    });

    for (int frame = 0; frame < frames; ++frame) {
        const auto wind =
            eddy::curl(eddy::uniform_wind({3.5, 0}) + eddy::scroll(gusts, {period, 0}, float(frame) / frames));
        gallery::canvas picture = backdrop;
        for (const blade& b : blades) draw(picture, b, wind(b.root));
        picture.save("grass", frame, frames);
    }
}
