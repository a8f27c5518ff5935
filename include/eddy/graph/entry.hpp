// What the declarations of graphs share. A function that is marked EDDY_GRAPH_DECLARATION is defined in a header that
// compiled.hpp names: inline, or with EDDY_COMPILED_GRAPH once in the compiled library.
#pragma once

#include "../tape/entry.hpp"

#include <string>

#if defined(EDDY_COMPILED_GRAPH)
#define EDDY_GRAPH_DECLARATION
#define EDDY_GRAPH_DEFINITION
#else
#define EDDY_GRAPH_DECLARATION EDDY_API
#define EDDY_GRAPH_DEFINITION EDDY_APART inline
#endif

namespace eddy {

/// Why a graph is not valid.
struct graph_problem {
    int line = 0; ///< From 1. It is 0 if the cause has no place in the text.
    int column = 0;
    std::string cause{};

    /// For example "line 3, column 7: there is no node 'prelin'. Did you mean 'perlin'?"
    EDDY_GRAPH_DECLARATION std::string message() const;
};

namespace detail::graphs {

struct table;
struct version;

/// The table of eddy's own nodes. It is a template so that only a file which parses a graph compiles the nodes.
template <std::same_as<table> Table>
EDDY_GRAPH_DECLARATION const std::shared_ptr<const table>& built_in_nodes();

/// Some of a graph's expressions, side by side, at points of one dimension.
struct output {
    node_ptr field{}; ///< If it is null, there is a `problem`.
    int width = 0;    ///< That of the last expression.
    int numbers = 0;  ///< The components of all.
    u64 structure = 0;
    std::shared_ptr<const version> of{};
    int root = 0; ///< The last expression.
    graph_problem problem{};
};

} // namespace detail::graphs
} // namespace eddy
