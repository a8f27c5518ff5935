// Graphs: fields as text, which is parsed at run time. They can also be written as shaders and as C++.
#pragma once

#include "eddy.hpp"
#include "graph/library.hpp"
#include "graph/outline.hpp"
#include "graph/printers.hpp"
#include "load.hpp"

#if !defined(EDDY_COMPILED_GRAPH)
#include "graph/cpp.hpp"
#include "graph/shader.hpp"
#endif
