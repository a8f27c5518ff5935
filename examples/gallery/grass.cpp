// Wind over grass: each blade leans with the wind at its root. Writes grass-000.png and on.
#include "draw/canvas.hpp"

#include <eddy/eddy.hpp>

namespace {

struct blade {
    glm::vec2 root; // In metres: x to the right, and y away from the eye.
    glm::vec2 wind;
    float height;
    float lean; // With no wind.
};

void draw(gallery::canvas& picture, const blade& b) {
    const float zoom = 400 / b.root.y;
    const float bend = b.lean + 0.24f * b.wind.x;
    glm::vec2 p(240 + zoom * b.root.x, 20 + zoom * 2.4f);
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
    constexpr int frames = 40;
    constexpr float period = 10; // The gusts travel this far in one loop.
    const auto gusts =
        eddy::with_speed(eddy::tile(eddy::fbm(eddy::perlin{.seed = 2}, {.octaves = 2, .frequency = 0.3, .gain = 0.3}),
                                    glm::vec2(period, 0)),
                         2.4);

    // From far to near, the order in which they are drawn.
    std::vector<blade> blades(9000);
    float distance = 18;
    for (blade& b : blades) {
        distance *= 0.99981f;
        b = {.root = {(gallery::chance() - 0.55f) * 1.45f * distance, distance},
             .wind = {},
             .height = 0.35f + 0.3f * gallery::chance(),
             .lean = 0.6f * gallery::chance() - 0.3f};
    }

    gallery::canvas backdrop({480, 280});
    backdrop.paint([](glm::ivec2 p) {
        return p.y < 74 ? gallery::ramp({0x80b0e0, 0xe8ecdc}, float(p.y) / 74)
                        : gallery::ramp({0x7c9c74, 0x284420, 0x142810, 0x102010, 0x0c180c}, float(p.y - 74) / 206);
    });

    for (int frame = 0; frame < frames; ++frame) {
        const auto wind = eddy::curl(eddy::uniform_wind(glm::vec2(3.5, 0)) +
                                     eddy::scroll(gusts, glm::vec2(period, 0), float(frame) / frames));
        eddy::evaluate(wind, blades, &blade::root, &blade::wind);
        gallery::canvas picture = backdrop;
        for (const blade& b : blades) draw(picture, b);
        picture.save("grass", frame);
    }
}
