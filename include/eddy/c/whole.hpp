// The C API with all that it needs, as one file to compile. See docs/c-api.md.
#if !defined(EDDY_COMPILED)
#define EDDY_COMPILED
#endif
#if !defined(EDDY_COMPILED_GRAPH)
#define EDDY_COMPILED_GRAPH
#endif

#include "../compiled.hpp"
#include "../graph/compiled.hpp"
#include "compiled.hpp"
