// White noise.
#pragma once

#include "core.hpp"

namespace eddy {
namespace detail {

/// An evenly spread number in [-1, 1] from a finished hash. It takes a second round, because users threshold these
/// values and may read their low digits.
template <class Real>
EDDY_INLINE constexpr lane_t<Real> random_number(const word_t<Real>& hash) {
    return to_real<precision_t<Real>>(fold(1, hash) * finisher[3]) * 0x1p-31;
}

struct white_formula : cubic_formula {
    static constexpr const char* name = "white";
    static constexpr unsigned family = 3;
    static constexpr usage use = usage::values;

    template <bool Slopes, int Code, class Site, class Real, int N>
    EDDY_INLINE static constexpr auto walk(const Site& at, const vec<Real, N>& p) {
        return [hash = at.hash_of(floor(primal_of(p)))](const word_t<Real>& finish)
                   EDDY_LAMBDA { return output_t<Real, N, query<Slopes>>(random_number<Real>(hash * finish)); };
    }

    EDDY_INLINE static constexpr summary describe(space /*domain*/) {
        return summary({.low = -1, .high = 1, .spread = 0.577}, {.blocks = one_cell_a_unit});
    }

    EDDY_API static constexpr limits limits_in(const range* box, int dimensions, bool /*wide*/) {
        bool one_cell = true;
        for (int a = 0; a < dimensions; ++a) one_cell = one_cell && floor(box[a].low) == floor(box[a].high);
        return one_cell ? limits{{-1, 1, true}, 0, 0, 0} : only_within({-1, 1, true});
    }
};

} // namespace detail

/// `white{.seed}`: an independent value in [-1, 1] for each unit cell, evenly spread. Its slope is 0. Use it
/// to scatter things by cell. It costs less than any other core.
using white = detail::basic_core<detail::white_formula>;

} // namespace eddy
