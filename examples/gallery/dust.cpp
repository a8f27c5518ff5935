// Dust that drifts and churns: scroll carries the eddies along, and evolve reshapes them. Writes dust-000.png and on.
#include "draw/canvas.hpp"

#include <eddy/eddy.hpp>

namespace {

struct mote {
    glm::vec2 position; // In units of 80 pixels.
    glm::vec2 home;
    int birthday; // The frame of the loop in which it starts again from home.
    float brightness;
};

} // namespace

int main() {
    constexpr int frames = 48;
    constexpr float dt = 1.0f / frames; // The loop lasts one unit of time.
    const glm::vec2 drift(2, 0);
    // In that time the pattern moves by its period along x, and by its period in time.
    const auto noise = eddy::tile(eddy::fbm(eddy::perlin{.seed = 8}, {.octaves = 3, .gain = 0.3}), {drift.x, 0, 2});
    const auto flow_at = [=](float t) {
        const auto churn = eddy::scroll(eddy::evolve(noise, 2 * t), drift, t);
        return eddy::curl(eddy::uniform_wind(drift) + eddy::with_speed(churn, 2));
    };

    // The dust starts in puffs, which the flow draws out into wisps.
    std::vector<mote> motes;
    for (int puff = 0; puff < frames; ++puff) {
        const glm::vec2 centre{6 * gallery::chance() - 1.5f, 2.8f * gallery::chance()};
        for (int i = 0; i < 2200; ++i) {
            const glm::vec2 home = centre + 0.42f * gallery::chance_in_disc() * gallery::chance();
            motes.push_back({home, home, puff % frames, i < 5 ? 3 : 0.1f});
        }
    }

    gallery::canvas room({384, 216});
    const auto sunbeam = [](glm::vec2 p) {
        return 0.2f + glm::smoothstep(2.2f, 0.2f, glm::abs(p.x - 0.8f * p.y - 1.2f));
    };
    room.paint([&](glm::ivec2 pixel) { return gallery::rgb(0x30241c) * sunbeam(glm::vec2(pixel) / 80.0f); });

    // The first pass lets every mote be born. The second is drawn.
    for (int now = 0; now < 2 * frames; ++now) {
        eddy::advect(flow_at, float(now) * dt, motes, &mote::position, {.dt = dt});
        for (mote& m : motes)
            if (m.birthday == now % frames) m.position = m.home;
        if (now < frames) continue;

        gallery::canvas picture = room;
        for (const mote& m : motes) {
            const float age = float((now - m.birthday) % frames) / frames;
            const float light = m.brightness * glm::smoothstep(0.0f, 0.5f, age) * (1 - age) * sunbeam(m.position);
            picture.glow(80.0f * m.position, gallery::rgb(0xffd8a0) * (1.7f * light));
        }
        picture.blurred().save("dust", now - frames, frames);
    }
}
