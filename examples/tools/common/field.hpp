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

/// The curl of that field, around the obstacle if there is one.
template <int N>
eddy::any_vector_field<N> make_flow(const settings& s);

} // namespace tools
