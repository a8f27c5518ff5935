// Value noise.
#pragma once

#include "lattice_formula.hpp"
#include "quintic.hpp"

namespace eddy {
namespace detail {

struct value_corners {
    static constexpr const char* name = "value";
    static constexpr unsigned family = 1;
    static constexpr bool has_gradients = false;

    /// Corners lie within 2^31. The margin is several times what rounding can add in four blends.
    static constexpr double scale = 0x1p-31 * (1 - 0x1p-15);

    /// The spread is sqrt(k^N / 3) and the slope sqrt(20/21 k^(N-1)), where k = 181/231.
    static constexpr core_statistics statistics[4] = {{0.511, 0.976}, {0.452, 0.864}, {0.400, 0.765}, {0.354, 0.677}};
    /// The quintic's slope is at most 15/8, and corners differ by up to 2.
    EDDY_API static constexpr limits steepest(int /*dimensions*/) { return limits_of_core(3.75, 14.0625); }

    template <class Real, int N, bool Slopes>
    using rule = quintic_rule<value_corners, Real, N, Slopes>;

    template <class Real, int N>
    EDDY_INLINE static constexpr array<Real, 1> corner(const word_t<Real>& hash) {
        return {to_real<precision_t<Real>>(hash)};
    }
};

} // namespace detail

/// `value{.seed}`: a random value at each lattice point, blended smoothly. It lies in [-1, 1], with one cell
/// per unit. It is the cheapest core, and the one whose lattice shows most.
using value = detail::basic_core<detail::lattice_formula<detail::value_corners>>;

} // namespace eddy
