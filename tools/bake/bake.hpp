// eddy-bake: writes noise to the files that engines import. See docs/bake.md.
#pragma once

#include <string>
#include <vector>

namespace tools {

/// Runs the program, and returns its exit status. The words are in UTF-8, and do not include the program's name.
int run(std::vector<std::string> words);

} // namespace tools
