// Small renderers that stand in for an engine. In all of them z is up.
#pragma once

#include "canvas.hpp"

#include <functional>
#include <span>

namespace gallery {

/// The unit normal of ground whose height has this gradient.
inline glm::vec3 normal_of(glm::vec2 slope) { return glm::normalize(glm::vec3(-slope, 1)); }

struct ground {
    colour paint;
    glm::vec3 normal;
};

/// A square height map with one sample per unit, seen from `altitude` above the middle of its edge y = 0.
/// Heights below 0 are drawn at 0. It adds sun, shadows and haze to what `ground_at(x, y)` returns.
canvas landscape(std::span<const float> heights, int side, float altitude,
                 const std::function<ground(glm::vec2)>& ground_at);

/// An isometric view of the voxels whose density is above 0, from the side of the greatest x, y and z.
canvas voxels(std::span<const float> density, glm::ivec3 extent, const std::function<colour(glm::ivec3)>& paint_at);

/// The unit vector to the point of a ball that is seen at `p`, in radii from its centre, with z towards the eye.
inline glm::vec3 on_ball(glm::vec2 p) { return {p, glm::sqrt(glm::max(1 - glm::dot(p, p), 0.0f))}; }

} // namespace gallery
