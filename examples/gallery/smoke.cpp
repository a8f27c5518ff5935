// Smoke that rises around a sphere: wind plus noise, a boundary, and advection. Writes smoke-000.png and on.
#include "draw/scenery.hpp"

#include <eddy/eddy.hpp>

#include <algorithm>

namespace {

constexpr int frames = 40, life = 100, births = 1400; // A particle's life in frames, and births in each frame.
constexpr float dt = 0.055f, radius = 0.55f;

void draw(const std::vector<glm::vec3>& particles, int now) {
    constexpr float zoom = 96;
    const glm::vec2 centre(160, 270);
    gallery::canvas smoke({320, 440});
    for (std::size_t i = 0; i < particles.size(); ++i) {
        const glm::vec3 p = particles[i];
        if (p.z < 0 && glm::length(glm::vec2(p)) < radius) continue;
        const float age = float((now - int(i) / births) % life) / life;
        smoke.glow(centre + zoom * glm::vec2(p.x, -p.y), gallery::ramp({0x98a4b8, 0xd0dcf0, 0xb0c4e8, 0}, age));
    }
    smoke = smoke.blurred();
    smoke.paint([&](glm::ivec2 pixel) {
        const glm::vec2 p = (glm::vec2(pixel) + 0.5f - centre) / (zoom * radius);
        const float lit = glm::dot(gallery::on_ball(p), glm::vec3(-0.5, -0.6, 0.62));
        const gallery::colour scene = glm::mix(gallery::ramp({0x181c24, 0x38404c, 0x687488}, lit),
                                               gallery::rgb(0x10141c), glm::smoothstep(0.98f, 1.01f, glm::length(p)));
        return 1.0f - (1.0f - scene) * glm::exp(-0.1f * smoke[pixel]);
    });
    smoke.save("smoke", now - life, frames);
}

} // namespace

int main() {
    const eddy::sphere ball{{0, 0, 0}, radius};
    // The eddies rise by one period while the frames play, so the animation loops.
    constexpr float period = 2;
    const auto eddies = eddy::with_speed(
        eddy::tile(eddy::fbm(eddy::perlin{.seed = 4}, {.octaves = 2, .frequency = 1.5}), {0, period, 0}), 0.5);
    const auto higher_up = [](auto p) { return 0.3 + eddy::smoothstep(-1.2, 1.6, p.y); };
    const auto flow_at = [=](float t) {
        const auto potential =
            eddy::uniform_wind({0, 0.9, 0}) + eddy::scroll(eddies, {0, period / (frames * dt), 0}, t) * higher_up;
        // The boundary comes last, so that the wind and the eddies both slide past the ball.
        return eddy::curl(eddy::boundary(potential, ball, {.width = 0.5}));
    };

    // Smoke leaves in thin threads. A frame's particles start at different heights, to join up with the last's.
    std::vector<glm::vec3> source(frames * births);
    for (glm::vec3& p : source) {
        const float angle = 2.4f * glm::floor(9 * gallery::chance());
        const glm::vec2 start = 0.24f * glm::vec2(glm::cos(angle), glm::sin(angle)) + 0.04f * gallery::chance_in_disc();
        p = {start.x, -1.85f + 0.9f * dt * gallery::chance(), start.y};
    }

    std::vector<glm::vec3> particles(life * births);
    for (int now = 0; now < life + frames; ++now) {
        std::copy_n(source.begin() + now % frames * births, births, particles.begin() + now % life * births);
        const std::span alive(particles.data(), std::size_t(glm::min(now + 1, life)) * births);
        eddy::advect(flow_at, float(now) * dt, alive, {.dt = dt});
        if (now >= life) draw(particles, now);
    }
}
