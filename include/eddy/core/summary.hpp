// What a field knows about itself before it is evaluated. This passes up from the cores, at construction.
#pragma once

#include "error.hpp"
#include "math.hpp"

namespace eddy::detail {

/// Summaries decide values (in `to_unit`, say), so their arithmetic is as repeatable as the kernels'.
using figure = single<double>;

/// Stands for "no bound". Unlike infinity it survives -ffast-math, and its square is finite.
inline constexpr double unbounded = 1e150;

/// The axes that a field is read over. The last `times` of them are those that `evolve` added.
struct space {
    int dimensions;
    int times;

    EDDY_INLINE constexpr space(int all, int of_time = 0) : dimensions(all), times(of_time) {}
    EDDY_INLINE constexpr int spatial() const { return dimensions - times; }
};

struct summary {
    figure low = -unbounded; ///< No value, and no component of one, lies outside [low, high].
    figure high = unbounded;
    figure mean = 0;                  ///< Roughly the average value.
    figure spread = 1;                ///< The typical (root mean square) value. A field without noise counts as 1.
    figure slope = 0;                 ///< The typical partial derivative. A field without noise counts as 0.
    figure finest = 0;                ///< The highest frequency in the field, or 0 if it has none.
    figure coarsest = 0;              ///< The lowest.
    bool sweeps = true;               ///< False if an option rules out the grid path.
    bool partly_swept = false;        ///< Whether the grid path leaves some of its cores to go point by point.
    bool curled = false;              ///< Whether an any_vector_field in it holds a flow, which `kind` can't say.
    bool windy = false;               ///< Whether it has a uniform wind in it, whose potential grows without end.
    unsigned tiled_axes = 0;          ///< A bit for each axis that has a period already.
    const char* untileable = nullptr; ///< Why `tile` must refuse the field.

    EDDY_INLINE constexpr figure magnitude() const { return most(abs(low), abs(high)); }
    EDDY_API constexpr bool bounded() const { return any(magnitude() < unbounded); }

    /// Sets the bounds to hold `ends` however they were rounded, to double or to float. Rounding keeps
    /// order, so bounds that are computed as the values are hold the values. The ends are copies, because the
    /// present bounds may be among them.
    template <class... Ends>
    EDDY_API constexpr summary& span(figure end, Ends... ends) {
        low = high = end;
        ((low = least(low, ends), high = most(high, ends)), ...);
        low = -rounded_up(-low);
        high = rounded_up(high);
        return *this;
    }

    /// Allows for the several roundings of a formula whose bounds were found by another route.
    EDDY_API constexpr summary& loosen() { return span(low - magnitude() * 0x1p-17, high + magnitude() * 0x1p-17); }

    /// Narrows the bounds to limits that hold however values round.
    EDDY_API constexpr summary& keep_within(const figure& lowest, const figure& highest) {
        return span(most(low, lowest), least(high, highest));
    }

    /// The summary of `field(factor * p)`.
    EDDY_API constexpr summary& zoom(const figure& factor) {
        slope = capped(slope * abs(factor));
        finest = capped(finest * abs(factor));
        coarsest = capped(coarsest * abs(factor));
        return *this;
    }

    /// Takes in what another part of the same field says about frequencies, grids and tiling.
    EDDY_API constexpr summary& join(const summary& part) {
        finest = most(finest, part.finest);
        if (any(coarsest == 0 || (part.coarsest > 0 && part.coarsest < coarsest))) coarsest = part.coarsest;
        sweeps = sweeps && part.sweeps;
        partly_swept = partly_swept || part.partly_swept;
        curled = curled || part.curled;
        windy = windy || part.windy;
        tiled_axes |= part.tiled_axes;
        if (untileable == nullptr) untileable = part.untileable;
        return *this;
    }

    EDDY_API static constexpr figure capped(const figure& x) { return clamp(x, -unbounded, unbounded); }

private:
    EDDY_API static constexpr figure rounded_up(const figure& x) {
        if (any(x > largest_float)) return unbounded;
        if (any(x < -largest_float)) return -largest_float;
        return most(x, convert<double>(convert<float>(x)));
    }
};

/// How independent slopes, or values, add up.
EDDY_API constexpr figure in_quadrature(const figure& a, const figure& b) {
    return summary::capped(length(vec{summary::capped(a), summary::capped(b)}));
}

} // namespace eddy::detail
