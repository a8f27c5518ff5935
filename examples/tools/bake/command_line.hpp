// From arguments to a checked job.
#pragma once

#include "job.hpp"

#include <optional>

namespace tools {

/// Nothing if it printed the help or the version. It throws `std::invalid_argument` for a bad option.
std::optional<job> read_command_line(int argc, const char* const* argv);

} // namespace tools
