// The C++ and the eddy-bake command for what the page shows.
#pragma once

#include "../common/choices.hpp"

#include <string>
#include <string_view>

namespace tools {

/// The page shows this many units along each axis, from the origin.
inline constexpr int view_size = 512;

/// `view` is "curve", "texture", "terrain" or "flow".
inline product product_of(std::string_view view) { return view == "flow" ? product::flow_2d : product::values; }

std::string cpp_for(const settings& s, std::string_view view);
std::string command_for(const settings& s, std::string_view view);

} // namespace tools
