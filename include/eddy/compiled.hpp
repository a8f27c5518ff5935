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

#if EDDY_BUILDS(1)
#include "eddy.hpp"
#include "tape/definitions.hpp"
#endif

namespace eddy::detail::tape {

template <class Routine>
routine compiled_routine() {
    return Routine::make();
}

#define EDDY_CORE_IN(Formula, N) template routine compiled_routine<core_routine<Formula, N, true>>();
#define EDDY_CORE_FROM_2D(Formula) EDDY_CORE_IN(Formula, 2) EDDY_CORE_IN(Formula, 3) EDDY_CORE_IN(Formula, 4)
#define EDDY_CORE(Formula) EDDY_CORE_IN(Formula, 1) EDDY_CORE_FROM_2D(Formula)
#define EDDY_FUNCTION(Op) template routine compiled_routine<function_routine<Op, true>>();
#define EDDY_PART_IN(N, ...) template routine compiled_routine<part_routine<__VA_ARGS__, N, true>>();

#if EDDY_BUILDS(2)
EDDY_CORE(lattice_formula<perlin_corners>)
#endif
#if EDDY_BUILDS(3)
EDDY_CORE_FROM_2D(near_formula)
EDDY_CORE_FROM_2D(scan_formula)
EDDY_CORE_FROM_2D(centre_formula)
EDDY_CORE_IN(jitter_formula, 3)
EDDY_CORE_IN(jitter_formula, 4)
#endif
#if EDDY_BUILDS(4)
EDDY_CORE(lattice_formula<value_corners>)
#endif
#if EDDY_BUILDS(5)
EDDY_CORE(simplex_formula)
EDDY_CORE(white_formula)
EDDY_FUNCTION(op::sine<0>)
EDDY_FUNCTION(op::sine<1>)
EDDY_FUNCTION(op::sine<2>)
EDDY_FUNCTION(op::sine<3>)
EDDY_FUNCTION(op::exp)
EDDY_FUNCTION(op::logarithm<false>)
EDDY_FUNCTION(op::logarithm<true>)
EDDY_FUNCTION(op::arctangent)
EDDY_PART_IN(1, fixed_curve<0>)
#endif
#if EDDY_BUILDS(6)
EDDY_PART_IN(1, stored_interpolation<1, 0>)
EDDY_PART_IN(2, stored_interpolation<2, 0>)
EDDY_PART_IN(3, stored_interpolation<3, 0>)
EDDY_PART_IN(4, stored_interpolation<4, 0>)
#endif
#if EDDY_BUILDS(7)
EDDY_PART_IN(1, sampled_field<1>)
EDDY_PART_IN(2, sampled_field<2>)
EDDY_PART_IN(3, sampled_field<3>)
EDDY_PART_IN(1, texels<1>)
EDDY_PART_IN(2, texels<2>)
EDDY_PART_IN(3, texels<3>)
#endif
#if EDDY_BUILDS(8)
EDDY_CORE(lattice_formula<isotropic_corners>)
#endif

#undef EDDY_BUILDS
#undef EDDY_CORE_IN
#undef EDDY_CORE_FROM_2D
#undef EDDY_CORE
#undef EDDY_FUNCTION
#undef EDDY_PART_IN

} // namespace eddy::detail::tape
