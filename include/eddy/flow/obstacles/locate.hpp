// Completes an obstacle's placement by sampling its distance. These estimates decide pinned values.
#pragma once

#include "distance.hpp"
#include "placement.hpp"

namespace eddy::detail {

template <class Lane, int N>
struct sighting {
    vec<Lane, N> centre;
    vec<Lane, N> up;
    vec<Lane, N> half_size; ///< Of the box around the obstacle.
    Lane steepness;
    Lane outside; ///< The distance far away. It is negative for a container.
    Lane cut_off; ///< 1 if it is a half space whose field stops rising.
};

/// Looks at an obstacle from far off on each axis. From there it looks like a point, and the two squared distances
/// differ by 4 * range * offset.
template <class Lane, int N, field F>
EDDY_API constexpr sighting<Lane, N> sight(const F& obstacle) {
    // The field may be scaled, so its steepness is measured too. A long stride sees past bumps on its surface.
    constexpr double range = 0x1p14;
    constexpr double stride = 0x1p10;
    const auto zero = zero_vec<Lane, N>();
    sighting<Lane, N> found{zero, zero, zero, 0, 0, 0};
    for (int round = 0; round < 3; ++round) {
        const auto from = found.centre;
        found.outside = found.cut_off = 0;
        for (int a = 0; a < N; ++a) {
            // A stride along each axis from the sighting ahead, then that sighting, then the one behind.
            array<Lane, N + 2> seen;
            for (int i = 0; i < N + 2; ++i) {
                auto at = from;
                at[a] = at[a] + (i <= N ? range : -range);
                if (i < N) at[i] = at[i] + stride;
                seen[i] = probe_distance(obstacle, at);
            }
            const Lane steepness = length(make_vec<N>([&](int i) { return seen[i] - seen[N]; })) * (1 / stride);
            const Lane inverse = inverse_or_zero(steepness);
            const Lane both = seen[N] + seen[N + 1];
            found.up[a] = (seen[N] - seen[N + 1]) * inverse * (0.5 / range);
            found.centre[a] = from[a] - found.up[a] * both * inverse * 0.5;
            found.half_size[a] = clamp(range - abs(both) * inverse * 0.5, 0, endless);
            found.steepness = a == 0 ? steepness : least(found.steepness, steepness);
            found.outside = found.outside + both;
            const Lane outer = most(seen[N], seen[N + 1]);
            found.cut_off = select((outer > 0) & (both < outer * -2), 1, found.cut_off);
        }
    }
    found.up = found.up * inverse_or_zero(length(found.up), 0.5);
    return found;
}

/// The height from the valleys to the tops of a half space's hills, from a spiral of samples that is 4,000 units wide.
template <class Lane, int N, field F>
EDDY_API constexpr Lane hill_height(const placement<Lane, N>& p, const F& obstacle) {
    if (none_set(p.is_half_space())) return 0;
    auto offset = make_vec<N>([](int a) { return Lane(1.3 + a); });
    Lane low = probe_distance(obstacle, p.middle);
    Lane high = low;
    for (int k = 0; k < 12; ++k) {
        offset = make_vec<N>([&](int a) { return offset[(a + 1) % N] * (a == 0 ? -1.7 : 1.7); });
        const Lane value = probe_distance(obstacle, p.middle + offset - p.up * dot(p.up, offset));
        low = least(low, value);
        high = most(high, value);
    }
    return (high - low) / p.steepness;
}

/// Finds the form from the normals around the middle: none of them points along a long direction.
template <class Lane, int N, field F>
EDDY_API constexpr void measure_shape(placement<Lane, N>& p, const F& obstacle) {
    // The field may be scaled, and has no slope in the very middle.
    const Lane value = probe_distance(obstacle, p.middle);
    const Lane radius = abs(value) + 0.5;
    square<Lane, N> normals = diagonal<N>(Lane(0x1p-20));
    Lane depth = 0;
    constexpr int corners = 1 << N;
    for (int k = 0; k < corners; ++k) {
        const auto direction = make_vec<N>([&](int a) { return Lane((k >> a & 1) != 0 ? 1 : -1); });
        const auto offset = direction * (radius * (N == 2 ? 0.75 : 0.625));
        const auto surface = probe_surface(obstacle, p.middle + offset);
        normals = normals + outer(surface.normal, surface.normal);
        depth = depth + abs(dot(surface.normal, offset) - surface.distance) * (1.0 / corners);
    }
    p.form = select(p.is_half_space(), outer(p.up, p.up), normals * (1 / trace(normals)));
    p.size = select(p.is_half_space(), -hill_height(p, obstacle), select(value > 0, -depth, depth));
    p.reach = select(p.is_half_space(), endless, least(p.reach, most(depth, 1) * sqrt(trace(spread_of(p.form)) * 0.4)));
}

template <class Lane, int N>
struct located : placement<Lane, N> {
    /// How far the centre that was found lies from the solid. It is endless if the field is flat there.
    Lane miss = 0;
};

/// `known` with the rest filled in, and with a form whose trace is 1.
template <class Lane, int N, field F>
EDDY_API constexpr located<Lane, N> locate(const placement<Lane, N>& known, const F& obstacle) {
    located<Lane, N> p{known};
    if (!p.has.shaped) {
        p.reach = endless;
        p.steepness = 1;
    }
    if (!p.has.centred) {
        const auto seen = sight<Lane, N>(obstacle);
        p.centre = seen.centre;
        p.up = seen.up;
        p.along = zero_vec<Lane, N>();
        if (p.has.shaped) {
            const auto agrees =
                (known.is_half_space() & p.is_half_space()) | (length(p.centre - p.middle) < most(p.size, 1) * 0.25);
            p.centre = select(agrees, p.centre, p.middle);
            p.up = select(agrees, p.up, known.up);
        } else {
            p.reach = length(seen.half_size);
            p.steepness = select(seen.steepness > 0x1p-20, seen.steepness, 1);
            const auto surface = probe_surface(obstacle, p.centre + 0x1p-4);
            const Lane away = select(dot(surface.normal, surface.normal) > 0, surface.distance, endless);
            p.miss = select(p.is_half_space() | (seen.outside < 0) | (surface.value <= 0), 0, away);
            p.miss = select((seen.cut_off > 0) & !p.is_half_space(), endless, p.miss);
        }
    }
    if (!p.has.shaped) {
        p.middle = p.centre;
        measure_shape(p, obstacle);
    }
    p.form = p.form * inverse_or_zero(trace(p.form), 0x1p-100);
    return p;
}

} // namespace eddy::detail
