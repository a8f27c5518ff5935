// A 1D fBm curve as octaves are added. With normalize off, its outline stays put. Writes octaves.png.
#include "draw/canvas.hpp"

#include <eddy/eddy.hpp>

int main() {
    const auto curve = [](int octaves) {
        return eddy::fbm(eddy::perlin{.seed = 12},
                         {.octaves = octaves, .frequency = 1.0 / 130, .amplitude = 105, .normalize = false});
    };

    gallery::canvas picture({960, 540}, gallery::rgb(0x10141c));
    for (int octaves = 1; octaves <= 6; ++octaves) {
        gallery::canvas panel({465, 166}, gallery::rgb(0x1a202c));
        const auto plot = [&](const auto& f, gallery::colour ink) {
            const auto at = [&](int x) { return glm::vec2(x, 92 - f(x)); };
            for (int x = 0; x < panel.size().x; ++x) panel.line(at(x), at(x + 1), ink, 1.3f);
        };
        plot(curve(1), gallery::rgb(0x4c5870));
        plot(curve(octaves), gallery::ramp({0x58c8f0, 0x90e0a0, 0xffc060}, float(octaves - 1) / 5));
        panel.text({8, 8}, std::to_string(octaves) + (octaves == 1 ? " octave" : " octaves"), gallery::rgb(0xd0d8e4));
        picture.paste(10 + glm::ivec2((octaves - 1) / 3, (octaves - 1) % 3) * (panel.size() + 10), panel);
    }
    picture.save("octaves");
}
