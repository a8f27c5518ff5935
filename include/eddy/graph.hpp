// Graphs: fields as text, which is parsed at run time. They can also be written as shaders and as C++.
#pragma once

#include "eddy.hpp"
#include "graph/cpp.hpp"
#include "graph/graph.hpp"
#include "graph/shader.hpp"
