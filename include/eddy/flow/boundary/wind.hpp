// The uniform wind in a potential, and the part of it that half spaces leave no way for.
#pragma once

#include "../obstacles/placement.hpp"
#include "../potentials.hpp"

namespace eddy::detail {

/// A distance so great that only a wind shows in the potential there.
inline constexpr double wind_range = 0x1p20;

template <class Lane, int N>
struct measured_wind {
    vec<vec<Lane, N>, potential_size<N>> slope; ///< The potential's, as `[component][axis]`.

    EDDY_API constexpr vec<Lane, N> velocity() const {
        if constexpr (N == 2) return {slope.x.y, -slope.x.x};
        else return {slope.z.y - slope.y.z, slope.x.z - slope.z.x, slope.y.x - slope.x.y};
    }
};

/// The part of `potential_at` that grows in proportion far away. It is zero if there is none, as under a mask.
template <class Lane, int N, class Potential>
EDDY_API constexpr measured_wind<Lane, N> measure_wind(const Potential& potential_at) {
    constexpr int size = potential_size<N>;
    const auto total = [](const vec<Lane, size>& v) { return sum_over<size>([&](int c) { return abs(v[c]); }); };
    const auto at_origin = potential_at(zero_vec<Lane, N>());
    const auto oblique = make_vec<N>([](int a) { return Lane(wind_range * (a == 1 ? -0.125 : 0.25)); });
    auto unexplained = potential_at(oblique) - at_origin;
    measured_wind<Lane, N> wind{make_vec<size>([](int) { return zero_vec<Lane, N>(); })};
    Lane growth = 0;
    Lane error = 0;
    for (int a = 0; a < N; ++a) {
        auto at = zero_vec<Lane, N>();
        at[a] = wind_range;
        const auto ahead = potential_at(at) - at_origin;
        const auto behind = potential_at(-at) - at_origin;
        const auto slope = (ahead - behind) * (0.5 / wind_range);
        for (int c = 0; c < size; ++c) wind.slope[c][a] = slope[c];
        unexplained = unexplained - slope * oblique[a];
        growth = growth + total(slope);
        error = error + total(ahead + behind);
    }
    const auto uniform = (error + total(unexplained) < growth * (wind_range / 64)) & (growth < 0x1p20);
    wind.slope = select(uniform, wind.slope, 0);
    return wind;
}

/// The part of a wind that blows into half spaces, or out of them. No layer could turn it, since they have no end.
template <class Lane, int N, class Placements>
EDDY_API constexpr vec<Lane, N> blocked_part(const vec<Lane, N>& wind, const Placements& placed, int count,
                                             const Lane& relief) {
    square<Lane, N> normals = diagonal<N>(Lane(0)); // It projects onto all the normals so far.
    Lane into = 0;
    for (int i = 0; i < count; ++i) {
        const vec<Lane, N>& up = placed[i].up;
        const auto fresh = up - product(normals, up);
        const auto unit = fresh * inverse_or_zero(length(fresh), 0x1p-6);
        normals = normals + outer(unit, unit);
        // A sampled normal is a little off, unless it is that of hills, which are seen from much further away.
        into = most(into, abs(dot(wind, up)) * select(relief > 0, 0x1p10, Lane(placed[i].has.shaped ? 0x1p10 : 0x1p6)));
    }
    return select(into > length(wind), product(normals, wind), 0);
}

} // namespace eddy::detail
