// The output of a graph that a file is made from.
#pragma once

#include <eddy/load.hpp>

#include <algorithm>
#include <string>

namespace tools {

struct baked_field {
    eddy::graph graph;
    std::string name;
    eddy::graph_output output; ///< At points of 2 or 3 dimensions.

    int components() const { return std::max(output.width(), 1); }

    /// `node(field)`, as a further output of its graph.
    baked_field inside(const std::string& node) const {
        const std::string text = graph.text();
        std::string fresh = node + "_of_field";
        for (int i = 0; text.find(fresh) != std::string::npos; ++i) fresh = node + "_of_field_" + std::to_string(i);
        const eddy::graph extended = eddy::parse(text + '\n' + fresh + " = " + node + '(' + name + ')');
        return {extended, fresh, extended.output(fresh, output.dimensions())};
    }
};

} // namespace tools
