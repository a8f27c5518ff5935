// All that a file needs to load graphs, ask about their outputs and evaluate them. With the compiled library it holds
// no parser and no nodes, so it is quick to compile. graph.hpp adds the rest.
#pragma once

#include "lanes/compiler.hpp"

#include "graph/graph.hpp"
#include "region/box.hpp"

#if !defined(EDDY_COMPILED_GRAPH)
#include "graph/loader.hpp"
#endif
