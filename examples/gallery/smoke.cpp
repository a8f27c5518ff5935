// Smoke that rises around a sphere: wind plus noise, a boundary, and advection. Writes smoke-000.png and on.
#include "draw/scenery.hpp"

#include <eddy/eddy.hpp>

#include <algorithm>

namespace {

constexpr int frames = 50, life = 110, births = 1400; // A particle's life in frames, and births in each frame.
constexpr float dt = 0.05f, radius = 0.55f;

void draw(const std::vector<glm::vec3>& particles, int now) {
    constexpr float zoom = 96;
    const glm::vec2 centre(160, 270);
    gallery::canvas smoke({320, 440});
    for (std::size_t i = 0; i < particles.size(); ++i) {
        const glm::vec3 p = particles[i];
        if (p.z < 0 && glm::length(glm::vec2(p)) < radius) continue;
        const float age = float((now - int(i) / births) % life) / life;
        smoke.glow(centre + zoom * glm::vec2(p.x, -p.y), gallery::ramp({0xffc890, 0xc8d4e8, 0x90b0e0, 0}, age));
    }
    smoke = smoke.blurred();
    smoke.paint([&](glm::ivec2 pixel) {
        const glm::vec2 p = (glm::vec2(pixel) + 0.5f - centre) / (zoom * radius);
        const float lit = glm::dot(gallery::on_ball(p), glm::vec3(-0.5, -0.6, 0.62));
        const gallery::colour scene = glm::mix(gallery::ramp({0x201818, 0x683828, 0xb86840}, lit),
                                               gallery::rgb(0x10141c), glm::smoothstep(0.98f, 1.01f, glm::length(p)));
        return 1.0f - (1.0f - scene) * glm::exp(-0.085f * smoke[pixel]);
    });
    smoke.save("smoke", now % frames);
}

} // namespace

int main() {
    const eddy::sphere ball{{0, 0, 0}, radius};
    // The eddies rise by one period while the frames play, so the animation loops.
    constexpr float period = 2;
    const auto eddies = eddy::with_speed(
        eddy::tile(eddy::fbm(eddy::perlin{.seed = 4}, {.octaves = 2, .frequency = 1.5}), glm::vec3(0, period, 0)), 0.6);
    const auto higher_up = [](auto p) { return 0.15 + eddy::smoothstep(-1.2, 1.6, p.y); };
    const auto flow_at = [=](float t) {
        const auto potential = eddy::uniform_wind(glm::vec3(0, 0.9, 0)) +
                               eddy::scroll(eddies, glm::vec3(0, period / (frames * dt), 0), t) * higher_up;
        // The boundary makes the flow slide past the ball. keep_out catches steps that would cut into it.
        return eddy::keep_out(eddy::curl(eddy::boundary(potential, ball, {.width = 0.5})), ball);
    };

    // Smoke leaves from a ring. A frame's particles start at different heights, to join up with the last's.
    std::vector<glm::vec3> source(frames * births);
    for (glm::vec3& p : source) {
        const glm::vec2 ring = 0.17f * glm::normalize(gallery::chance_in_disc());
        p = {ring.x, -1.8f + 0.9f * dt * gallery::chance(), ring.y};
    }

    std::vector<glm::vec3> particles(life * births);
    for (int now = 0; now < life + frames; ++now) {
        std::copy_n(source.begin() + now % frames * births, births, particles.begin() + now % life * births);
        const std::span alive(particles.data(), std::size_t(glm::min(now + 1, life)) * births);
        eddy::advect(flow_at, float(now) * dt, alive, {.dt = dt});
        if (now >= life) draw(particles, now);
    }
}
