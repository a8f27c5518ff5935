// Perlin's gradient noise, with the quintic of his "Improving Noise" (2002).
#pragma once

#include "gradients.hpp"
#include "lattice_formula.hpp"
#include "quintic.hpp"

namespace eddy {
namespace detail {

struct perlin_corners {
    static constexpr const char* name = "perlin";
    static constexpr unsigned family = 0;
    static constexpr bool has_gradients = true;

    /// Measured. The tests measure them again.
    static constexpr core_statistics statistics[4] = {{0.294, 1.065}, {0.307, 0.890}, {0.235, 0.612}, {0.181, 0.444}};
    /// Found by search. The tests repeat it.
    EDDY_API static constexpr limits steepest(int dimensions) {
        return limits_of_core(3.3, dimensions < 2 ? 14.6 : 11.7);
    }

    template <class Real, int N, bool Slopes>
    using rule = quintic_rule<perlin_corners, Real, N, Slopes>;

    template <class Real, int N>
    EDDY_INLINE static constexpr array<Real, N + 1> corner(const word_t<Real>& hash) {
        const auto g = gradient_at<Real, N>(hash);
        array<Real, N + 1> partial;
        partial[0] = 0;
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) partial[N - a] = g[a];
        return partial;
    }
};

} // namespace detail

/// `perlin{.seed}`: a random slope at each lattice point, where the noise is 0. It lies in [-1, 1], with one
/// cell per unit. It reads 2^N corners, and is the fastest gradient noise on grids.
using perlin = detail::basic_core<detail::lattice_formula<detail::perlin_corners>>;

} // namespace eddy
