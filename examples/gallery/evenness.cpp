// Curl noise keeps particles evenly spread, and steering them by an angle read from noise does not.
// Prints how uneven each ends up, and writes evenness.png.
#include "draw/canvas.hpp"

#include <eddy/eddy.hpp>

#include <algorithm>
#include <cstdio>

namespace {

using particles = std::vector<glm::vec2>;

/// The variance of the counts in the cells that lie wholly in the container, over its value by chance.
double unevenness(const particles& all) {
    constexpr int half = 24; // Cells from the centre to the wall.
    std::vector<int> counts(4 * half * half);
    for (const glm::vec2 p : all) {
        const glm::uvec2 cell = glm::clamp((p + 1.0f) * float(half), 0.0f, 2.0f * half - 1);
        ++counts[cell.y * 2 * half + cell.x];
    }
    // By chance, counts have a Poisson distribution, whose variance is its mean.
    const double mean = double(all.size()) / (glm::radians(180.0) * half * half);
    double squares = 0;
    int cells = 0;
    for (unsigned i = 0; i < counts.size(); ++i) {
        const glm::vec2 centre = glm::vec2(i % (2 * half), i / (2 * half)) + 0.5f - float(half);
        if (glm::length(glm::abs(centre) + 0.5f) > half) continue;
        squares += (counts[i] - mean) * (counts[i] - mean);
        ++cells;
    }
    return squares / cells / mean;
}

gallery::canvas drawn(const particles& all, const std::string& title) {
    gallery::canvas panel({340, 370}, gallery::rgb(0x10141c));
    const glm::vec2 centre(170);
    panel.line(centre, centre, gallery::rgb(0x4c5870), 322);
    panel.line(centre, centre, gallery::rgb(0x080a10), 319);
    // The colours began as eight upright stripes.
    for (std::size_t i = 0; i < all.size(); ++i)
        panel.glow(centre + 158.0f * all[i], gallery::rgb(i * 8 / all.size() % 2 == 0 ? 0x407cb0 : 0xb87838));
    panel.text({90, 342}, title, gallery::rgb(0xd0d8e4));
    return panel;
}

} // namespace

int main() {
    const auto wall = -eddy::sphere{{0, 0}, 1};
    const auto noise = eddy::scale(eddy::perlin{.seed = 1}, 4);
    const auto curled = eddy::curl(eddy::boundary(eddy::with_speed(noise, 1), wall, {.width = 0.25}));
    const auto angle = noise * glm::radians(360.0);
    const auto steered = eddy::stack(eddy::cos(angle), eddy::sin(angle));

    particles in_curl(100'000);
    for (glm::vec2& p : in_curl) p = gallery::chance_in_disc();
    std::ranges::sort(in_curl, {}, [](glm::vec2 p) { return p.x; });
    particles by_angle = in_curl;

    gallery::canvas picture({680, 740});
    for (int step = 1; step <= 1000; ++step) {
        eddy::advect(eddy::keep_out(curled, wall), in_curl, {.dt = 0.002});
        eddy::advect(eddy::keep_out(steered, wall), by_angle, {.dt = 0.002});
        if (step != 100 && step != 1000) continue;
        const int top = step == 100 ? 0 : 370;
        picture.paste({0, top}, drawn(in_curl, "curl, step " + std::to_string(step)));
        picture.paste({340, top}, drawn(by_angle, "angle, step " + std::to_string(step)));
        std::printf("step %4d: cell counts vary %.2f times as much as by chance with curl, and %.1f with an angle\n",
                    step, unevenness(in_curl), unevenness(by_angle));
    }
    picture.save("evenness");
    if (unevenness(in_curl) > 1.2) gallery::fail("the particles in the curl flow are no longer even");
}
