// From arguments to a checked job.
#pragma once

#include "job.hpp"

namespace tools {

/// Nothing if it printed the help, the version or the graph. It throws `std::invalid_argument` for a bad option or
/// graph. The words are in UTF-8, and do not include the program's name.
std::optional<job> read_command_line(std::vector<std::string> words);

} // namespace tools
