// A camera shake after two hits, with Perlin noise and with isotropic noise. Writes shake.png.
#include "draw/canvas.hpp"

#include <eddy/eddy.hpp>

namespace {

constexpr int beats = 12; // The noise's cells in a second.

/// One angle of the camera at each moment. Its strength is the square of the trauma, which a hit raises.
template <class Core>
auto shake(const Core& core) {
    const auto trauma =
        eddy::curve(eddy::coord::x, {{0, 0}, {0.05, 0.8}, {0.9, 0.5}, {0.95, 1}, {2.5, 0.2}}, {.linear = true});
    return eddy::scale(core, beats) * trauma * trauma;
}

template <class Core>
void plot(gallery::canvas& picture, int top, const std::string& name) {
    const auto place = [&](float t, float angle) { return glm::vec2(20 + 400 * t, float(top) + 110 - 120 * angle); };
    picture.text({20, top}, name, gallery::rgb(0xd0d8e4));
    for (int beat = 0; beat <= 30; ++beat)
        picture.line(place(float(beat) / beats, -0.7f), place(float(beat) / beats, 0.7f), gallery::rgb(0x283040));
    for (int angle = 0; angle < 3; ++angle) { // Yaw, pitch and roll.
        const auto motion = shake(Core{.seed = angle});
        for (int frame = 0; frame < 1000; ++frame) {
            const float t = float(frame) / 400, next = float(frame + 1) / 400;
            picture.line(place(t, motion(t)), place(next, motion(next)),
                         gallery::ramp({0x58a8d8, 0xfcb030, 0x80c878}, float(angle) / 2), 1.6f);
        }
    }
}

} // namespace

int main() {
    gallery::canvas picture({1040, 450}, gallery::rgb(0x10141c));
    plot<eddy::perlin>(picture, 12, "perlin");
    plot<eddy::isotropic>(picture, 232, "isotropic");
    picture.save("shake");
}
