// Blends values that sit on a regular lattice: linearly, or by Catmull and Rom's cubic. The axes go in turn, x first,
// at a point and on a grid alike, so both have the same bits.
#pragma once

#include "../../core/sweep.hpp"
#include "../../lanes/control.hpp"

namespace eddy::detail {

/// The points along one axis that a coordinate reads, and how much of each.
template <class Real>
struct taps {
    lane_t<Real> first; ///< The number of the first of them.
    array<Real, 4> weight;
    array<Real, 4> slope;
};

/// One axis of the lattice. Point k of it lies at `origin + k * cell`.
struct blend_axis {
    literal origin;
    literal cell;
    literal inverse;
    double last; ///< The number of its last point, beyond which the values stay level. -1 if it has no ends.

    template <bool Slopes, class Real>
    EDDY_INLINE constexpr taps<Real> taps_at(bool cubic, const Real& x) const {
        using Lane = lane_t<Real>;
        Lane per_unit = read<Real>(inverse);
        Real u = (clamp(x, -0x1p60, 0x1p60) - read<Real>(origin)) * per_unit;
        Lane whole = floor(primal(u));
        if (last >= 0) {
            per_unit = select((primal(u) >= 0) & (primal(u) <= last), per_unit, 0);
            u = clamp(u, 0, last);
            whole = clamp(whole, 0, last < 1 ? 0 : last - 1);
        }
        const Real t = u - whole;
        taps<Real> r{cubic ? whole - 1 : whole, {1 - t, t, 0, 0}, {-per_unit, per_unit, 0, 0}};
        if (!cubic) return r;
        const Real square = t * t;
        r.weight = {((1 - t * 0.5) * t - 0.5) * t, (t * 1.5 - 2.5) * square + 1, ((2 - t * 1.5) * t + 0.5) * t,
                    (t * 0.5 - 0.5) * square};
        if constexpr (Slopes) {
            r.slope = {((2 - t * 1.5) * t - 0.5) * per_unit, (t * 4.5 - 5) * t * per_unit,
                       ((4 - t * 4.5) * t + 0.5) * per_unit, (t * 1.5 - 1) * t * per_unit};
        }
        return r;
    }
};

template <int N>
struct blend_lattice {
    array<blend_axis, N> axes;
    bool cubic;

    /// How many points a coordinate reads along each axis.
    EDDY_INLINE constexpr int reads() const { return cubic ? 4 : 2; }

    template <bool Slopes, class Real>
    EDDY_INLINE constexpr array<taps<Real>, N> taps_at(const vec<Real, N>& p) const {
        array<taps<Real>, N> each;
        for_indices<N, (N > 2 && isa_t<Real>::width != 1)>(
            [&](int a) EDDY_LAMBDA { each[a] = axes[a].template taps_at<Slopes>(cubic, p[a]); });
        return each;
    }

    template <class Lane>
    EDDY_INLINE constexpr Lane position(int a, const Lane& number) const {
        return number * read<Lane>(axes[a].cell);
    }

    /// The blend of `fetch(which)`, where `which` counts from each axis's `first` point.
    template <bool Slopes, class Real, class Fetch>
    EDDY_INLINE constexpr auto blend(const array<taps<Real>, N>& each, const Fetch& fetch) const {
        array<int, N> which{};
        return over<N, Slopes>(each, which, fetch);
    }

    /// The numbers of the points that coordinates in this range may read. It allows for their rounding.
    EDDY_API constexpr range points_read(int a, const range& x) const {
        const range inverse{axes[a].inverse.wide, axes[a].inverse.wide, true};
        const range reached{clamp(x.low, -0x1p60, 0x1p60), clamp(x.high, -0x1p60, 0x1p60), x.known};
        range u =
            ranges::multiply(ranges::subtract(reached, range{axes[a].origin.wide, axes[a].origin.wide, true}), inverse);
        u = ranges::floored(
            ranges::widened(u, (magnitude(u) + abs(repeatable(axes[a].origin.wide) * inverse.low)) * 0x1p-21));
        if (axes[a].last >= 0) {
            const double last_cell = most(axes[a].last - 1, 0.0);
            u = {clamp(u.low, 0, last_cell), clamp(u.high, 0, last_cell), true};
        }
        return ranges::add(u, {cubic ? -1.0 : 0.0, cubic ? 2.0 : 1.0, true});
    }

    /// The limits of a blend of values in this range, in a number of `dimensions`. Along each axis a cubic's weights
    /// add up to at most 1.25 in size, and their slopes to 3.
    EDDY_API constexpr limits limits_for(const range& values, int dimensions) const {
        repeatable growth = 1;
        repeatable squares = 0;
        for (int a = 0; a < dimensions; ++a) {
            growth = growth * (cubic ? 1.25 : 1);
            squares = squares + repeatable(axes[a].inverse.wide) * axes[a].inverse.wide;
        }
        if (!finite_in_float(values.low) || !finite_in_float(values.high)) return only_within(any_value);
        const repeatable half = (repeatable(values.high) - values.low) * 0.5;
        const repeatable error = magnitude(values) * 0x1p-17;
        range all = ranges::widened(values, half * (growth - 1) + error);
        // Linear weights are never negative, and so keep a sign.
        if (!cubic)
            all = ranges::overlap(all, {values.low < 0 ? -unbounded : 0, values.high > 0 ? unbounded : 0, false});
        return {all, capped((half * growth * (cubic ? 3 : 2) + error * 4) * sqrt(squares)).lanes, unbounded,
                error.lanes};
    }

    /// The same over a box. Rounding moves a point along the lattice too.
    EDDY_API constexpr limits limits_in(const range& values, const range* box, bool wide) const {
        limits found = limits_for(values, N);
        for (int a = 0; a < N && found.slope < unbounded; ++a) {
            const repeatable reach = least(magnitude(box[a]), largest_float) + abs(axes[a].origin.wide);
            found.error = capped(found.error + reach * (wide ? 0x1p-50 : 0x1p-21) * found.slope).lanes;
        }
        return found;
    }

private:
    /// Loops that are not unrolled keep `fetch` to one copy of its code.
    template <int Axes, bool Slopes, class Real, class Fetch>
    EDDY_INLINE constexpr auto over(const array<taps<Real>, N>& each, array<int, N>& which, const Fetch& fetch) const {
        if constexpr (Axes == 0) {
            return fetch(which);
        } else {
            using Sum = std::conditional_t<Slopes, dual<Real, Axes>, Real>;
            const taps<Real>& here = each[Axes - 1];
            using Inner = decltype(over<Axes - 1, Slopes>(each, which, fetch));
            auto sum = per_part([](const auto& /*x*/) EDDY_LAMBDA { return Sum(0); }, Inner{});
            for (int k = 0; k < reads(); ++k) {
                which[Axes - 1] = k;
                const auto add = [&](const Sum& before, const auto& x) EDDY_LAMBDA -> Sum {
                    if constexpr (!Slopes) {
                        return before + here.weight[k] * x;
                    } else if constexpr (Axes == 1) {
                        return before + Sum(here.weight[k] * x, [&](int) EDDY_LAMBDA { return here.slope[k] * x; });
                    } else {
                        return before + Sum(here.weight[k] * x.value, [&](int a) EDDY_LAMBDA {
                                   return a < Axes - 1 ? here.weight[k] * x.slope[a] : here.slope[k] * x.value;
                               });
                    }
                };
                sum = per_part(add, sum, over<Axes - 1, Slopes>(each, which, fetch));
            }
            return sum;
        }
    }
};

} // namespace eddy::detail
