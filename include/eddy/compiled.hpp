// The optional compiled library. Define EDDY_COMPILED for the whole program, and include this in one optimised file.
// Other files then compile no kernels for their any_fields. CMake's target eddy::compiled does all this.
#pragma once

#include "lanes/compiler.hpp"

#if !defined(EDDY_COMPILED)
#error "eddy: <eddy/compiled.hpp> needs EDDY_COMPILED to be defined in every file of the program that uses eddy"
#endif

#include "eddy.hpp"

// With EDDY_COMPILED_PART from 1 to 8, a file builds just that part.
#if defined(EDDY_COMPILED_PART)
#define EDDY_BUILDS(part) (EDDY_COMPILED_PART == (part))
#else
#define EDDY_BUILDS(part) 1
#endif

#if EDDY_BUILDS(1)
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
#define EDDY_PART_IN(Part, N) template routine compiled_routine<part_routine<Part, N, true>>();

#if EDDY_BUILDS(2)
EDDY_CORE(lattice_formula<perlin_corners>)
#endif
#if EDDY_BUILDS(3)
EDDY_CORE_FROM_2D(cellular_formula)
#endif
#if EDDY_BUILDS(4)
EDDY_CORE(lattice_formula<value_corners>)
#endif
#if EDDY_BUILDS(5)
EDDY_CORE(simplex_formula)
#endif
#if EDDY_BUILDS(6)
EDDY_CORE_FROM_2D(centre_formula)
#endif
#if EDDY_BUILDS(7)
EDDY_CORE(white_formula)
EDDY_FUNCTION(op::sine<0>)
EDDY_FUNCTION(op::sine<1>)
EDDY_FUNCTION(op::sine<2>)
EDDY_FUNCTION(op::sine<3>)
EDDY_FUNCTION(op::exp)
EDDY_FUNCTION(op::logarithm<false>)
EDDY_FUNCTION(op::logarithm<true>)
EDDY_FUNCTION(op::arctangent)
EDDY_PART_IN(fixed_curve<0>, 1)
EDDY_PART_IN(sampled_field<2>, 2)
EDDY_PART_IN(sampled_field<3>, 3)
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
