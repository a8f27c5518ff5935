// Release 1.0's options and link settings, which are shorthand for a graph.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace tools {

struct shorthand_graph {
    std::string text; ///< It defines `height`, and `flow`, which is the curl of that.
    std::vector<std::string> refusals;
    std::vector<std::string> idle{}; ///< The options that were given, but that the others leave without an effect.
};

/// From 1.0's options or link settings, as (name, typed value) pairs, to graph text. A refused one keeps its default.
shorthand_graph graph_for(const std::vector<std::pair<std::string, std::string>>& options, int dimensions);

struct shorthand_option {
    std::string name;
    std::string help; ///< What it means, what it takes and its default.
    bool takes_word;
    bool flow_only; ///< Whether `height` is the same without it.
};

std::vector<shorthand_option> shorthand_options();

} // namespace tools
