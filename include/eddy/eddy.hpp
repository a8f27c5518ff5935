// eddy: procedural noise for game engines. Threads are in parallel.hpp, and shaders in shader.hpp.
#pragma once

// This comes first, so that its message about an older C++ is not buried in a long chain of includes.
#include "lanes/compiler.hpp"

#include "adapt/any_field.hpp"
#include "adapt/bounds.hpp"
#include "adapt/domain.hpp"
#include "adapt/fractal.hpp"
#include "adapt/gradient.hpp"
#include "adapt/shaping.hpp"
#include "adapt/tile.hpp"
#include "adapt/time.hpp"
#include "adapt/transform.hpp"
#include "adapt/warp.hpp"
#include "batch/evaluate.hpp"
#include "flow/advect.hpp"
#include "flow/boundary.hpp"
#include "flow/curl.hpp"
#include "flow/potentials.hpp"
#include "flow/shapes.hpp"
#include "noise/cellular.hpp"
#include "noise/perlin.hpp"
#include "noise/simplex.hpp"
#include "noise/value.hpp"
#include "noise/white.hpp"
#include "same_bits.hpp"
