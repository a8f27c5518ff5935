// Smoke among obstacles that move, and sparks that have inertia. Writes crowd-000.png and on.
#include "draw/canvas.hpp"

#include <eddy/eddy.hpp>

namespace {

constexpr int frames = 48, life = 96, births = 900; // A particle's life in frames, and births in each frame.
constexpr float dt = 4.0f / frames, zoom = 32, turn = 6.2831853f;

struct particle {
    glm::vec2 position{-9, -9};
    glm::vec2 velocity{};
};

/// Balls that bob up and down, and paddles that spin. All are back where they were after 4 units of time.
std::vector<eddy::any_field<2>> crowd_at(float t) {
    std::vector<eddy::any_field<2>> crowd;
    for (int i = 0; i < 8; ++i) {
        const float angle = turn * t / 4 + 2.4f * float(i);
        const glm::vec2 home(2.6f + 1.25f * float(i), i % 2 == 0 ? 2.2f : 4.6f);
        const glm::vec2 arm = 0.6f * glm::vec2(glm::cos(angle), glm::sin(angle));
        if (i % 3 == 1)
            crowd.emplace_back(eddy::moving(eddy::capsule{home - arm, home + arm, 0.12}, glm::vec2(0), turn / 4));
        else
            crowd.emplace_back(
                eddy::moving(eddy::sphere{home + glm::vec2(0, arm.y), 0.4}, glm::vec2(0, arm.x * turn / 4)));
    }
    return crowd;
}

} // namespace

int main() {
    const auto eddies = eddy::with_speed(eddy::tile(eddy::scale(eddy::isotropic{.seed = 3}, 0.7), {7, 0}), 0.45);
    const auto flow_at = [=](float t) {
        const auto solid = eddy::obstacles(crowd_at(t));
        const auto air = eddy::scroll(eddies, {1.75, 0}, t) + eddy::uniform_wind({1.75, 0});
        return eddy::keep_out(eddy::curl(eddy::boundary(air, solid, {.width = 0.6})), solid);
    };

    std::vector<particle> source(frames * births), smoke(life * births), sparks(life * 2);
    for (particle& p : source)
        p = {{-0.15f * gallery::chance(), 1.2f + 0.55f * glm::floor(9 * gallery::chance()) + 0.08f * gallery::chance()},
             {3, -1.5}};
    for (int now = 0; now < life + frames; ++now) {
        std::copy_n(source.begin() + now % frames * births, births, smoke.begin() + now % life * births);
        std::copy_n(source.begin() + now % frames * births, 2, sparks.begin() + now % life * 2);
        const float t = float(now % frames) * dt;
        eddy::advect(flow_at, t, smoke, &particle::position, {.dt = dt});
        eddy::advect(flow_at, t, sparks, &particle::position, &particle::velocity,
                     {.dt = dt, .drag = 1.5, .gravity = {0, 0.9}});
        if (now < life) continue;

        gallery::canvas picture({420, 220});
        for (const particle& p : smoke) picture.glow(zoom * p.position, gallery::rgb(0xb0c4e8));
        picture = picture.blurred();
        const auto solid = eddy::obstacles(crowd_at(t + dt));
        picture.paint([&](glm::ivec2 pixel) {
            const gallery::colour air = 1.0f - (1.0f - gallery::rgb(0x10141c)) * glm::exp(-0.12f * picture[pixel]);
            return glm::mix(gallery::rgb(0x50889c), air,
                            glm::smoothstep(-0.02f, 0.02f, solid((glm::vec2(pixel) + 0.5f) / zoom)));
        });
        for (const particle& p : sparks)
            picture.line(zoom * p.position, zoom * (p.position - 0.05f * p.velocity), gallery::rgb(0xffa838), 1.5f);
        picture.save("crowd", now - life, frames);
    }
}
