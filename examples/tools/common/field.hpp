// From settings to a field. playground/snippets.cpp writes the same composition as C++.
#pragma once

#include "choices.hpp"

#include <eddy/eddy.hpp>

namespace tools {

/// The noise that a warp pushes each point by.
inline settings displacement_of(const settings& s) {
    settings push;
    push.basis = "simplex";
    push.seed = s.seed + 1;
    push.frequency = s.frequency;
    push.octaves = 2;
    return push;
}

/// The field of 2 or 3 dimensions that the settings describe. Only a 2D one has a time.
template <int N>
eddy::any_field<N> make_field(const settings& s);

/// Calls `use` with the curl of that field, which has one type with an obstacle and another without.
template <int N, class Use>
void with_flow(const settings& s, const Use& use) {
    const auto potential = eddy::with_speed(make_field<N>(s), s.speed);
    if (s.obstacle == 0) return use(eddy::curl(potential));
    eddy::vec<double, N> centre;
    centre.x = s.obstacle_x;
    centre.y = s.obstacle_y;
    if constexpr (N == 3) centre.z = s.obstacle_z;
    use(eddy::curl(eddy::boundary(potential, eddy::sphere{centre, s.obstacle}, {.width = s.obstacle})));
}

} // namespace tools
