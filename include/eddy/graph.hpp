// Graphs: fields as text. See docs/graphs.md.
#pragma once

#include "eddy.hpp"
#include "graph/graph.hpp"
