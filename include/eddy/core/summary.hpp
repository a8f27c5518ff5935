// What a field knows about itself before it is evaluated. This passes up from the cores.
#pragma once

#include "identity.hpp"
#include "range.hpp"

namespace eddy::detail {

/// The axes that a field is read over. The last `times` of them are those that `evolve` added.
struct space {
    int dimensions;
    int times;
    bool tiled = false;     ///< Whether a `tile` lies around the field.
    bool confined = false;  ///< Whether a `compose` reads the field only within some bounds.
    bool statistics = true; ///< If not, `spread` and `slope` are left rough, which is much quicker.
    /// Whether to find the bounds that take work: those of a user's function, and of sampled data. They decide no
    /// value that looser ones would.
    bool tight = false;
    /// Whether to find where NaN may arise, and widen the bounds for the numbers that replace it. PINNED: that is only
    /// a suspicion, so it decides no value.
    bool wary = false;

    EDDY_INLINE constexpr space(int all, int of_time = 0) : dimensions(all), times(of_time) {}
    EDDY_INLINE constexpr int spatial() const { return dimensions - times; }

    EDDY_INLINE constexpr space resized(int all, int of_time) const {
        space other = *this;
        other.dimensions = all;
        other.times = of_time;
        return other;
    }
    EDDY_INLINE constexpr space tightly() const {
        space other = *this;
        other.tight = true;
        return other;
    }
    EDDY_INLINE constexpr space warily() const {
        space other = *this;
        other.wary = true;
        return other;
    }
    EDDY_INLINE constexpr space roughly() const {
        space other = *this;
        other.statistics = false;
        return other;
    }
};

/// How large a field's values are, and how quickly they change.
struct statistics {
    // PINNED: the formulas for these seven decide the values of to_unit, with_speed, lod and default differences,
    // so they must not change. Where one can be wrong, a flag below says so, and the field is measured.
    repeatable low = -unbounded; ///< No value, and no component of one, lies outside [low, high].
    repeatable high = unbounded;
    repeatable mean = 0;   ///< The average value.
    estimate spread = 1;   ///< The typical (root mean square) value. A field without noise counts as 1.
    estimate slope = 0;    ///< The typical partial derivative. A field without noise counts as 0.
    estimate finest = 0;   ///< The highest frequency in the field, or 0 if it has none.
    estimate coarsest = 0; ///< The lowest.

    bool mean_known = true;   ///< Whether `mean` is right, and stays the same at every level of detail.
    bool slope_known = true;  ///< Whether `slope` is right, or for a flow `spread`.
    bool finest_known = true; ///< Whether no function in the field can make finer detail than `finest`.
    bool bell = false;        ///< Whether its values are spread around 0 as a smooth core's are.
    bool stretched = false;   ///< Whether its slopes are steeper along some axes than along others.

    // The bounds say nothing about NaN, but `min` and `max` can turn one into a number.
    bool undefined = false; ///< Whether it may be NaN. Only a `wary` summary tells.
    bool overflows = false; ///< Whether it may be infinite.
    bool fleeting = false;  ///< Whether its bounds come from a user's array, which may change.

    EDDY_INLINE constexpr repeatable magnitude() const { return most(abs(low), abs(high)); }
    EDDY_API constexpr bool bounded() const { return any(magnitude() < unbounded); }
    EDDY_API constexpr bool may_be_zero() const { return any(low < 0x1p-126 && high > -0x1p-126); }
    EDDY_API constexpr range values() const { return {low.lanes, high.lanes, bounded()}; }
    /// The same, but not `known` if it may be NaN.
    EDDY_API constexpr range results() const { return {low.lanes, high.lanes, bounded() && !undefined}; }

    /// Notes a map that is not the same in all directions. The slope is known after one, but not after two.
    EDDY_INLINE constexpr void stretch() {
        slope_known = slope_known && !stretched;
        stretched = true;
    }

    EDDY_API constexpr void join(const statistics& part) {
        finest = finest.at_least(part.finest);
        if (part.coarsest.above(0)) coarsest = coarsest.above(0) ? coarsest.at_most(part.coarsest) : part.coarsest;
        mean_known = mean_known && part.mean_known;
        slope_known = slope_known && part.slope_known;
        finest_known = finest_known && part.finest_known;
        stretched = stretched || part.stretched;
        undefined = undefined || part.undefined;
        overflows = overflows || part.overflows;
        fleeting = fleeting || part.fleeting;
    }
};

/// Which adaptors a field is made with.
struct makeup {
    // PINNED: these decide which factor of a product is a mask, and how a callable reads the field.
    bool switches = false;  ///< Whether it has a smoothstep, min or max in it.
    bool masked = false;    ///< Whether a part of it is the same in every channel.
    bool fades = false;     ///< Whether it has a fractal in it.
    bool placed = false;    ///< Whether its noise is shaped by something that has a place, such as a shape.
    bool uneven = false;    ///< Whether such a thing is combined with its noise in any way.
    int interpolations = 0; ///< How deep `interpolate`s lie in each other.

    /// PINNED: whether one channel and one seed may not show its statistics. It may show only a few of its cells, or
    /// lie flat along an axis.
    bool patchy = false;
    bool stacked = false; ///< PINNED: whether it has a vector in it whose components may differ.

    bool rests = false; ///< Whether a switch in it holds it at one value over whole regions.

    bool grows = false;         ///< Whether it has a uniform wind in it, whose potential grows without end.
    bool growth_masked = false; ///< Whether a field weights that.

    bool sweeps = true;        ///< False if an option rules out the grid path.
    bool partly_swept = false; ///< Whether the grid path leaves some of its cores to go point by point.

    EDDY_API constexpr void join(const makeup& part) {
        switches = switches || part.switches;
        masked = masked || part.masked;
        fades = fades || part.fades;
        placed = placed || part.placed;
        uneven = uneven || part.uneven;
        interpolations = interpolations < part.interpolations ? part.interpolations : interpolations;
        patchy = patchy || part.patchy;
        stacked = stacked || part.stacked;
        rests = rests || part.rests;
        grows = grows || part.grows;
        growth_masked = growth_masked || part.growth_masked;
        sweeps = sweeps && part.sweeps;
        partly_swept = partly_swept || part.partly_swept;
    }
};

/// How a field's lattices lie along its axes, and whether they can repeat.
struct lattices {
    /// PINNED: the most lattice cells in a unit along each axis, which decide whether an offset is large.
    array<double, 4> cells{};
    /// The same for the coarsest part that a tile of one cell would make constant. 0 if there is none.
    array<double, 4> blocks{};

    unsigned tiled_axes = 0;          ///< A bit for each axis that has a period already.
    unsigned endless_axes = 0;        ///< A bit for each axis whose coordinate it reads, and so can't repeat along.
    const char* untileable = nullptr; ///< Why `tile` must refuse the field.

    EDDY_API constexpr double most_cells() const {
        double greatest = 0;
        for (const double each : cells.at) greatest = each > greatest ? each : greatest;
        return greatest;
    }

    /// Scales the cells along one axis.
    EDDY_API constexpr void zoom_axis(int a, const repeatable& factor) {
        cells[a] = capped(abs(factor) * cells[a]).lanes;
        blocks[a] = capped(abs(factor) * blocks[a]).lanes;
    }

    EDDY_API constexpr void join(const lattices& part) {
        for (int a = 0; a < 4; ++a) {
            cells[a] = cells[a] < part.cells[a] ? part.cells[a] : cells[a];
            if (part.blocks[a] > 0 && !(blocks[a] > 0 && blocks[a] < part.blocks[a])) blocks[a] = part.blocks[a];
        }
        tiled_axes |= part.tiled_axes;
        endless_axes |= part.endless_axes;
        if (untileable == nullptr) untileable = part.untileable;
    }
};

struct summary : statistics, makeup, lattices, identification {
    EDDY_INLINE constexpr summary() : summary(statistics{}) {}
    EDDY_INLINE constexpr explicit summary(const statistics& values, const lattices& layout = {})
        : statistics(values), makeup{}, lattices(layout), identification{} {}

    /// Sets the bounds to hold `ends` however they were rounded, to double or to float. Rounding keeps
    /// order, so bounds that are computed as the values are hold the values. The ends are copies, because the
    /// present bounds may be among them.
    template <class... Ends>
    EDDY_API constexpr summary& span(repeatable end, Ends... ends) {
        low = high = end;
        ((low = least(low, ends), high = most(high, ends)), ...);
        low = -rounded_up(-low);
        high = rounded_up(high);
        return *this;
    }

    EDDY_API constexpr summary& span(const range& r) { return span(r.low, r.high); }

    /// Allows for the several roundings of a formula whose bounds were found by another route.
    EDDY_API constexpr summary& loosen() { return span(low - magnitude() * 0x1p-17, high + magnitude() * 0x1p-17); }

    /// Narrows the bounds to limits that hold however values round.
    EDDY_API constexpr summary& keep_within(const repeatable& lowest, const repeatable& highest) {
        return span(most(low, lowest), least(high, highest));
    }

    /// Scales the slope and the frequencies as `field(factor * p)` does.
    EDDY_API constexpr summary& zoom(const estimate& factor) {
        slope = capped(slope * factor.size());
        finest = capped(finest * factor.size());
        coarsest = capped(coarsest * factor.size());
        return *this;
    }

    /// Notes parameters that the statistics depend on.
    template <arithmetic... A>
    EDDY_INLINE constexpr summary& depend_on(A... each) {
        identity = hashed(identity, each...);
        return *this;
    }

    /// Notes that the estimates may be wrong, so that whatever needs them measures the field.
    EDDY_INLINE constexpr summary& doubt() {
        mean_known = slope_known = bell = false;
        return *this;
    }

    /// Notes a field that shapes this one's noise. One that has no noise and can't tile is a callable, a shape or data.
    EDDY_INLINE constexpr summary& shaped_by(const summary& part) {
        uneven = uneven || (part.cores.empty() && part.untileable != nullptr);
        return *this;
    }

    /// Takes in all that another part of the same field says, except for its bounds and typical sizes.
    EDDY_APART constexpr summary& join(const summary& part) {
        statistics::join(part);
        makeup::join(part);
        lattices::join(part);
        identification::join(part);
        return *this;
    }

private:
    EDDY_API static constexpr repeatable rounded_up(const repeatable& x) {
        if (any(x > largest_float)) return unbounded;
        if (any(x < -largest_float)) return -largest_float;
        return most(x, convert<double>(convert<float>(x)));
    }
};

/// A field with no lattice counts as having this many cells in a unit. An offset is then large from 8,192 units on,
/// where a float's steps reach a thousandth of a unit.
inline constexpr array<double, 4> cells_without_lattice{0.125, 0.125, 0.125, 0.125};

} // namespace eddy::detail
