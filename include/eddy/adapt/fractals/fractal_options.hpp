// The options that every fractal takes, and their limits.
#pragma once

#include "../../core/option.hpp"
#include "../../core/summary.hpp"

namespace eddy {

/// Octave i is `amplitude * gain^i * field(frequency * lacunarity^i * p)`.
struct fractal_options {

    option<double> octaves = 5;    ///< From 1 to 32. A fraction fades the last one in.
    option<double> frequency = 1;  ///< Cells per unit in the first octave.
    option<double> amplitude = 1;  ///< With `normalize` the result's bound, and otherwise the first weight.
    option<double> lacunarity = 2; ///< The frequency's factor from octave to octave. Above 0.
    option<double> gain = detail::one_over<2>{}; ///< The weight's factor, 0.5 by default. At least 0.
    option<double> rotation = 0;     ///< Radians from octave to octave. It rules out tiling and the grid path.
    option<bool> normalize = true;   ///< Divide by the sum of gain^i.
    option<bool> decorrelate = true; ///< Give each octave after the first its own seed and shift.
    option<double> weighting = 0;    ///< From 0 to 1: how much a low octave damps those after it.

    static constexpr int most_octaves = 32;

    template <class Demand>
    EDDY_API constexpr void rules(const Demand& demand) const {
        using namespace detail;
        const bool counted = is_finite(octaves.value) && octaves >= 1 && octaves <= most_octaves;
        demand(counted, "octaves must be from 1 to 32", octaves);
        demand(finite_in_float(frequency), "frequency must be finite in float", frequency);
        demand(!frequency.integer_zero || frequency != 0,
               "frequency must not be an integer 0 (write 1.0 / 64, since 1/64 is 0, or 0.0 for a constant)",
               frequency);
        demand(finite_in_float(amplitude), "amplitude must be finite in float", amplitude);
        demand(positive(lacunarity), "lacunarity must be above 0 and finite in float", lacunarity);
        demand(finite_in_float(gain) && gain >= 0, "gain must be at least 0 and finite in float", gain);
        demand(finite_in_float(rotation), "rotation must be finite in float", rotation);
        demand(is_finite(weighting.value) && weighting >= 0 && weighting <= 1, "weighting must be from 0 to 1",
               weighting);
        if (!counted || !finite_in_float(frequency) || !finite_in_float(amplitude) || !finite_in_float(lacunarity) ||
            !finite_in_float(gain))
            return;

        // The margin covers the rounding of up to 31 products in float.
        constexpr double limit = largest_float * (1 - 0x1p-17);
        repeatable finest = abs(frequency.value);
        for (int i = 1; i < octaves; ++i) finest = capped(finest * lacunarity.value);
        demand(octaves == 1 || any(finest <= limit), "lacunarity must keep every octave's frequency finite in float",
               lacunarity);
        demand(octaves == 1 || any(sum_of_gains() * most(abs(amplitude.value), normalize ? 1 : 0) <= limit),
               "gain must keep every octave's amplitude, and their sum, finite in float", gain);
    }

    /// How many octaves are evaluated, and the share that the last of them counts for.
    EDDY_API constexpr int count() const { return -static_cast<int>(floor(-octaves.value)); }
    EDDY_API constexpr detail::repeatable last_share() const {
        return detail::repeatable(octaves.value) - (count() - 1);
    }

    /// The sum of gain^i over the octaves.
    EDDY_API constexpr detail::repeatable sum_of_gains() const {
        detail::repeatable sum = last_share();
        for (int i = 1; i < count(); ++i) sum = detail::capped(sum * gain.value + 1);
        return sum;
    }
};

} // namespace eddy
