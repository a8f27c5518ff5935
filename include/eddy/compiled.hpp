// The optional compiled library. Define EDDY_COMPILED for the whole program, and include this in one optimised file.
// Other files then compile no kernels for their any_fields. CMake's target eddy::compiled does all this.
#pragma once

#include "lanes/compiler.hpp"

#if !defined(EDDY_COMPILED)
#error "eddy: <eddy/compiled.hpp> needs EDDY_COMPILED to be defined in every file of the program that uses eddy"
#endif

#include "adapt/jitter.hpp"
#include "adapt/sampling/interpolate.hpp"
#include "adapt/sampling/sampled.hpp"
#include "adapt/shaping/fixed_curve.hpp"
#include "noise/isotropic.hpp"
#include "noise/perlin.hpp"
#include "noise/simplex.hpp"
#include "noise/value.hpp"
#include "noise/white.hpp"

// With EDDY_COMPILED_PART from 1 to 8, a file builds just that part.
#if defined(EDDY_COMPILED_PART)
#define EDDY_BUILDS(part) (EDDY_COMPILED_PART == (part))
#else
#define EDDY_BUILDS(part) 1
#endif

#if EDDY_BUILDS(7)
#include "flow/boundary/deflect.hpp"
#endif
#if EDDY_BUILDS(1)
#include "eddy.hpp"
#include "tape/definitions.hpp"
#endif

namespace eddy::detail::tape {

template <class Routine>
routine compiled_routine() {
    return Routine::make();
}

#define EDDY_CORE(Formula, N) template routine compiled_routine<core_routine<Formula, N, true>>();
#define EDDY_CORES(Formula) EDDY_CORE(Formula, 1) EDDY_CORE(Formula, 2) EDDY_CORE(Formula, 3) EDDY_CORE(Formula, 4)
#define EDDY_CELLS(N) EDDY_CORE(near_formula, N) EDDY_CORE(scan_formula, N) EDDY_CORE(centre_formula, N)
#define EDDY_FUNCTION(Op) template routine compiled_routine<function_routine<Op, true>>();
#define EDDY_PART(N, ...) template routine compiled_routine<part_routine<__VA_ARGS__, N, true>>();
#define EDDY_BLENDS(N) EDDY_PART(N, stored_interpolation<N, 0>) EDDY_PART(N, sampled_field<N>) EDDY_PART(N, texels<N>)

// Routines that share code are in one part, and the parts take about equally long.
#if EDDY_BUILDS(2)
EDDY_CORES(lattice_formula<perlin_corners>)
EDDY_CORES(white_formula)
#endif
#if EDDY_BUILDS(3)
EDDY_CELLS(3)
EDDY_CORE(jitter_formula, 4)
#endif
#if EDDY_BUILDS(4)
EDDY_CELLS(4)
EDDY_PART(1, fixed_curve<0>)
#endif
#if EDDY_BUILDS(5)
EDDY_CORES(simplex_formula)
EDDY_CORES(lattice_formula<value_corners>)
#endif
#if EDDY_BUILDS(6)
EDDY_CELLS(2)
EDDY_CORE(jitter_formula, 3)
EDDY_FUNCTION(op::sine<0>)
EDDY_FUNCTION(op::sine<1>)
EDDY_FUNCTION(op::sine<2>)
EDDY_FUNCTION(op::sine<3>)
EDDY_FUNCTION(op::exp)
EDDY_FUNCTION(op::logarithm<false>)
EDDY_FUNCTION(op::logarithm<true>)
EDDY_FUNCTION(op::arctangent)
#endif
#if EDDY_BUILDS(7)
EDDY_BLENDS(1)
EDDY_BLENDS(2)
EDDY_BLENDS(3)
EDDY_PART(4, stored_interpolation<4, 0>)
EDDY_PART(2, listed_deflection<2, true>)
EDDY_PART(3, listed_deflection<3, true>)
#endif
#if EDDY_BUILDS(8)
EDDY_CORES(lattice_formula<isotropic_corners>)
#endif

#undef EDDY_BUILDS
#undef EDDY_CORE
#undef EDDY_CORES
#undef EDDY_CELLS
#undef EDDY_FUNCTION
#undef EDDY_PART
#undef EDDY_BLENDS

} // namespace eddy::detail::tape
