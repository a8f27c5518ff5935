#include "scenery.hpp"

#include <algorithm>
#include <cmath>

namespace gallery {
namespace {

/// A square map, read between its samples.
float blended(std::span<const float> map, int side, glm::vec2 p) {
    p = glm::clamp(p, 0.0f, float(side) - 1.01f);
    const glm::ivec2 cell(p);
    const glm::vec2 past = p - glm::vec2(cell);
    const float* row = map.data() + cell.y * side + cell.x;
    return glm::mix(glm::mix(row[0], row[1], past.x), glm::mix(row[side], row[side + 1], past.x), past.y);
}

/// How far each sample lies below the edge of the shadow, for a sun on the side of x = 0.
std::vector<float> shadow_depths(std::span<const float> heights, int side, glm::vec3 sun) {
    std::vector<float> depths(heights.size());
    float edge = 0;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const float height = std::max(heights[i], 0.0f);
        edge = i % std::size_t(side) == 0 ? height : std::max(edge + sun.z / sun.x, height);
        depths[i] = edge - height;
    }
    return depths;
}

} // namespace

canvas landscape(std::span<const float> heights, int side, float altitude,
                 const std::function<ground(glm::vec2)>& ground_at) {
    const glm::vec3 sun = glm::normalize(glm::vec3(-1, 0, 0.5));
    const std::vector<float> shadows = shadow_depths(heights, side, sun);
    const auto depth = float(side);
    canvas picture({2400, 1080});
    const glm::vec2 size = picture.size();
    const float focus = size.x; // The view is as wide as the map at its far edge.
    const float horizon = 0.2f * size.y - focus * altitude / depth;

    for (int x = 0; x < picture.size().x; ++x) {
        const float across = float(x) / size.x - 0.5f;
        const colour haze = ramp({0xfbe6cc, 0xdfe0e0, 0xc2d5e8}, across + 0.5f);
        const auto under = [&](float y) { return glm::vec2(depth / 2 + across * y, y); };
        // From near to far, each step fills the rows that it adds to the column.
        int row = picture.size().y - 1;
        float last = size.y;
        for (int step = side / 8; step < side; ++step) {
            const auto y = float(step);
            const float top = horizon + focus * (altitude - std::max(blended(heights, side, under(y)), 0.0f)) / y;
            for (; row >= 0 && float(row) > top; --row) {
                const glm::vec2 p = under(y - (float(row) - top) / (last - top));
                const auto [paint, normal] = ground_at(p);
                const float lit = std::max(glm::dot(normal, sun), 0.0f) * std::exp(-0.4f * blended(shadows, side, p));
                const colour light =
                    colour(1.65, 1.4, 1.05) * lit + colour(0.27, 0.37, 0.52) * (0.3f + 0.7f * normal.z);
                const float far = y / depth;
                const colour air = glm::mix(rgb(0x8fb4dc), haze, far * far);
                // Bright colours are compressed, so that sunlit snow keeps its relief.
                const colour seen = paint * light;
                picture[{x, row}] = glm::mix(seen / glm::sqrt(0.8f + 0.75f * seen * seen), air, std::pow(far, 4.5f));
            }
            last = top;
        }
        for (; row >= 0; --row)
            picture[{x, row}] =
                glm::mix(rgb(0x86b0de), haze, std::sqrt(std::min(float(row) / size.y * 5 + 0.1f, 1.0f)));
    }
    return picture.halved();
}

canvas voxels(std::span<const float> density, glm::ivec3 extent, const std::function<colour(glm::ivec3)>& paint_at) {
    const auto solid = [&](glm::ivec3 v) {
        if (glm::clamp(v, glm::ivec3(0), extent - 1) != v) return false;
        const int index = (v.z * extent.y + v.y) * extent.x + v.x;
        return density[std::size_t(index)] > 0;
    };
    // The share of short rays from a face that hit nothing.
    const auto openness = [&](glm::ivec3 v, int axis) {
        int open = 0;
        for (int ray = 0; ray < 25; ++ray) {
            glm::vec3 heading(1);
            heading[(axis + 1) % 3] = 0.6f * float(ray % 5 - 2);
            heading[(axis + 2) % 3] = 0.6f * float(int(ray / 5) - 2);
            int step = 1;
            while (step < 16 && !solid(v + glm::ivec3(glm::round(heading * float(step))))) ++step;
            open += step == 16 ? 1 : 0;
        }
        return float(open) / 25;
    };

    constexpr int half = 8; // Half a cube's width, and the height of its edges, in pixels.
    constexpr int margin = 48;
    const glm::vec3 brightness(0.4, 0.7, 1.15); // Of the faces towards x, y and z.
    canvas picture(glm::ivec2(2 * (extent.x + extent.y), extent.x + extent.y + 2 * extent.z) * (half / 2) + 2 * margin,
                   rgb(0x10141c));
    for (int i = 0; i < extent.x * extent.y * extent.z; ++i) {
        const glm::ivec3 v(i % extent.x, i / extent.x % extent.y, i / (extent.x * extent.y));
        if (!solid(v)) continue;
        // Where the cube's nearest corner is seen.
        const glm::ivec2 corner =
            margin + glm::ivec2(2 * (extent.y + v.x - v.y), v.x + v.y + 2 * (extent.z - v.z)) * (half / 2);
        for (int axis = 0; axis < 3; ++axis) {
            glm::ivec3 next = v;
            ++next[axis];
            if (solid(next)) continue;
            const colour ink = paint_at(v) * brightness[axis] * (0.1f + 0.9f * openness(v, axis));
            for (int column = 0; column < half; ++column) {
                const int rise = (column + 1) / 2;
                for (int y = axis == 2 ? rise - half : -rise; y < (axis == 2 ? 0 : half) - rise; ++y) {
                    if (axis != 1) picture[corner + glm::ivec2(column, y)] = ink;
                    if (axis != 0) picture[corner + glm::ivec2(-1 - column, y)] = ink;
                }
            }
        }
    }
    return picture.halved();
}

} // namespace gallery
