// The definitions of all that entry.hpp declares.
#pragma once

#include "recorder.hpp"
#include "run_box.hpp"
#include "run_grid.hpp"
#include "run_points.hpp"
