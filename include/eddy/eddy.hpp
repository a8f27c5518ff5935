// eddy: procedural noise for game engines. Threads are in parallel.hpp, and shaders in shader.hpp.
#pragma once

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
#include "flow/curl.hpp"
#include "noise/cellular.hpp"
#include "noise/perlin.hpp"
#include "noise/simplex.hpp"
#include "noise/value.hpp"
#include "noise/white.hpp"
