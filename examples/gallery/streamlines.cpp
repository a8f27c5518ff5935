// Streamlines of curl noise. Writes streamlines.png, and streamlines.obj for Houdini or Blender.
#include "draw/canvas.hpp"

#include <eddy/eddy.hpp>

#include <cstdio>
#include <fstream>

namespace {

using polyline = std::vector<glm::vec2>;

constexpr int particles = 900, steps = 70, pixels = 560;
constexpr float cells = 2.2f; // Across the frame.
constexpr float pixels_per_cell = pixels / cells;

std::vector<polyline> trace() {
    const auto flow = eddy::curl(eddy::fbm(eddy::value{.seed = 3}, {.octaves = 4}), eddy::central_difference{0.008});
    const auto anywhere = [] { return cells * glm::vec2{gallery::chance(), gallery::chance()}; };
    constexpr float stride = 2 / pixels_per_cell;

    std::vector<polyline> lines;
    for (int particle = 0; particle < particles; ++particle) {
        lines.push_back({anywhere()});
        for (int step = 0; step < steps; ++step) {
            // Steps of equal length follow the same curves as the flow, at another pace.
            glm::vec2 p = lines.back().back();
            p += stride * glm::normalize(flow(p + stride / 2 * glm::normalize(flow(p))));
            if (p.x >= 0 && p.y >= 0 && p.x <= cells && p.y <= cells) lines.back().push_back(p);
            else lines.push_back({anywhere()});
        }
    }
    std::erase_if(lines, [](const polyline& line) { return line.size() < 2; });
    return lines;
}

void draw(const std::vector<polyline>& lines) {
    gallery::canvas picture({pixels, pixels}, gallery::rgb(0x10141c));
    for (const polyline& line : lines) {
        const float phase = (line[0].x + line[0].y) / cells * 0.45f + 0.14f * gallery::chance() - 0.25f;
        const glm::vec3 ink = 0.68f + 0.32f * glm::cos(glm::radians(360.0f) * (phase + glm::vec3(0, 0.15, 0.32)));
        for (std::size_t i = 1; i < line.size(); ++i)
            picture.line(line[i - 1] * pixels_per_cell, line[i] * pixels_per_cell,
                         ink * ink * (0.2f + 1.1f * float(i) / float(line.size())), 1);
    }
    picture.save("streamlines");
}

void write_obj(const std::vector<polyline>& lines) {
    std::ofstream obj("streamlines.obj");
    int vertex = 0;
    for (const polyline& line : lines) {
        for (const glm::vec2 p : line) obj << "v " << p.x << ' ' << cells - p.y << " 0\n";
        obj << 'l';
        for (std::size_t i = 0; i < line.size(); ++i) obj << ' ' << ++vertex;
        obj << '\n';
    }
    if (!obj.flush()) gallery::fail("cannot write streamlines.obj in the current directory");
    std::printf("wrote streamlines.obj, with %zu polylines\n", lines.size());
}

} // namespace

int main() {
    const std::vector<polyline> lines = trace();
    draw(lines);
    write_obj(lines);
}
