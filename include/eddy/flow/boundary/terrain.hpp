// Makes a wind follow the hills of a half space. PINNED: these estimates decide the flow's values.
//
// Along level ground, a wind's potential is a constant, its `rise`, times the height. With the height above the hills
// in its place, the wind keeps its speed over the map, and climbs and falls with the ground. No layer has to turn it.
#pragma once

#include "anchor.hpp"
#include "wind.hpp"

namespace eddy::detail {

/// The height of a point above the ground, which is the union of the half spaces that face as the terrain does, and
/// its depth below those that face the other way.
template <class X>
struct ground_height {
    X above = 0x1p60;
    X below = 0x1p60;
    bool has_ground = false;
    bool has_roof = false;

    /// Takes in a member's distance, which its `anchor::height_unit` makes a length. Among hills the union is smooth
    /// away from its surfaces, so that the wind has no jump above a shore.
    template <class Lane>
    EDDY_INLINE constexpr void add(const X& distance, const Lane& unit, const Lane& relief) {
        if (none_set(unit != 0)) return;
        const auto scale = in_lanes<lane_t<X>>(unit);
        X height = clamp(distance * scale, -0x1p60, 0x1p60);
        if (!none_set(unit < 0)) {
            below = select(scale < 0, least(below, -height), below);
            has_roof = true;
        }
        if (none_set(unit > 0)) return;
        if (has_ground) {
            const X width = most((above + height) * in_lanes<lane_t<X>>(select(relief > 0, 0.25, Lane(0))), 0x1p-20);
            height = op::smooth_least::of(above, height, width, 1 / width);
        }
        above = select(scale > 0, height, above);
        has_ground = true;
    }
};

template <class Lane, int N>
struct terrain {
    vec<Lane, N> up = zero_vec<Lane, N>();   ///< It is zero if there is no wind, or no half space but planes.
    vec<Lane, N> base = zero_vec<Lane, N>(); ///< A point at the middle height of the hills.
    vec<Lane, potential_size<N>> rise = zero_vec<Lane, potential_size<N>>();
    Lane relief = 0;  ///< From the base to the tops. It is 0 if the ground was level wherever it was tried.
    Lane ceiling = 0; ///< Up to this height above the ground, the wind follows it in full.

    template <class X>
    EDDY_INLINE constexpr mask_t<X> in_use() const {
        return in_lanes<lane_t<X>>(dot(up, up)) > 0;
    }

    template <class X>
    EDDY_INLINE constexpr X height_of(const vec<X, N>& p) const {
        return dot(offset_from(p, in_lanes<lane_t<X>>(base)), in_lanes<lane_t<X>>(up));
    }

    /// How far the hills lift the wind at p. Past the ceiling, that dies away over at least six times the height of the
    /// hill itself, which changes the wind's speed by less than a third. Under a roof it also falls evenly to nothing.
    template <class X>
    EDDY_INLINE constexpr X lift(const vec<X, N>& p, const ground_height<X>& at) const {
        using Pack = lane_t<X>;
        const X hill = height_of(p) - at.above;
        const X half_depth = sqrt(hill * hill + in_lanes<Pack>(most(relief * relief, 1))) * 3;
        X lifted = hill * (0.5 - ramp((at.above - in_lanes<Pack>(ceiling)) / half_depth - 1) * 0.5);
        if (at.has_roof)
            lifted = select(at.below < 0x1p59, lifted * (at.below / most(at.above + at.below, 0x1p-4)), lifted);
        // Ground that seemed level may have a hill where it was not tried. Elsewhere its `hill` is only rounding.
        const Pack size =
            sum_over<N>([&](int a) EDDY_LAMBDA { return abs(primal(p[a])) + in_lanes<Pack>(abs(base[a])); });
        return select(in_use<X>() & ((in_lanes<Pack>(relief) > 0) | (abs(primal(hill)) > size * 0x1p-18 + 0x1p-12)),
                      lifted, 0);
    }

    /// Sets the `rise` for a wind. What counts is the wind that a moving ground meets.
    template <class Anchors>
    EDDY_API constexpr void blow(vec<Lane, N> wind, const Anchors& anchors, int count) {
        auto motion = zero_vec<Lane, N>();
        for (int i = count; i-- > 0;) motion = select(anchors[i].height_unit > 0, anchors[i].velocity, motion);
        rise = vec<Lane, potential_size<N>>(cross(wind - motion, up));
    }

    /// The wind's potential at a height.
    template <class X>
    EDDY_INLINE constexpr auto potential(const X& height) const {
        if constexpr (N == 2) return height * in_lanes<lane_t<X>>(rise.x);
        else return in_lanes<lane_t<X>>(rise) * height;
    }
};

/// A half space's normal times its steepness, from so far above that hills hardly tilt it, and no edge of a map shows.
template <class Lane, int N, field F>
EDDY_API constexpr vec<Lane, N> slope_from_afar(const F& obstacle, const vec<Lane, N>& up) {
    auto slope = zero_vec<Lane, N>();
    for (int k = 0; k < N * 2; ++k) {
        const double side = k % 2 == 0 ? 0.5 : -0.5;
        auto at = up * (wind_range * 2);
        at[k / 2] = at[k / 2] + side * wind_range;
        slope[k / 2] = slope[k / 2] + probe_distance(obstacle, at) * (side * 2 / wind_range);
    }
    return slope;
}

template <class Lane, int N, int Count, member_range Members>
EDDY_API constexpr ground_height<Lane> height_above_ground(const list<anchor<Lane, N>, Count>& anchors,
                                                           const Members& members, const Lane& relief,
                                                           const vec<Lane, N>& p) {
    ground_height<Lane> ground;
    members.for_each([&](int i, const auto& m) {
        if (!none_set(anchors[i].height_unit != 0))
            ground.add(probe_distance(m.distance, p), anchors[i].height_unit, relief);
    });
    return ground;
}

/// The terrain under a wind, without its `rise`. It is the roughest half space that is no plane, and its own motion
/// counts as a wind. If it has hills, the members of the ground are placed at its base, and the others learn how far it
/// lifts them.
template <class Lane, int N, int Count, member_range Members, class Mask>
EDDY_API constexpr terrain<Lane, N> find_terrain(list<anchor<Lane, N>, Count>& anchors, const Members& members,
                                                 const Mask& blows, const Lane& frequency) {
    terrain<Lane, N> t;
    const int count = members.count();
    list<vec<Lane, N>, Count> slopes(count);
    Lane roughest = -1;
    members.for_each([&](int i, const auto& m) {
        const auto& a = anchors[i];
        const auto in_wind = blows | (length(a.velocity) > 0);
        slopes[i] = a.has.shaped || none_set(in_wind & a.is_half_space()) ? a.up * a.steepness
                                                                          : slope_from_afar(m.distance, a.up);
        if (a.has.shaped) return;
        const auto chosen = in_wind & a.is_half_space() & (-a.size > roughest);
        roughest = select(chosen, -a.size, roughest);
        t.base = select(chosen, a.middle, t.base);
        t.up = select(chosen, slopes[i] * inverse_or_zero(length(slopes[i])), t.up);
    });
    if (none_set(t.template in_use<Lane>())) return {};
    for (int i = 0; i < count; ++i) {
        const Lane inverse = inverse_or_zero(length(slopes[i]));
        const Lane facing = select(anchors[i].is_half_space(), dot(slopes[i], t.up) * inverse, 0);
        anchors[i].height_unit = select(abs(facing) > 1 - 0x1p-13, select(facing > 0, inverse, -inverse), 0);
    }

    // The heights come from a spiral that is 60,000 units wide.
    const auto above = [&](const vec<Lane, N>& p) { return height_above_ground(anchors, members, t.relief, p).above; };
    auto offset = make_vec<N>([](int a) { return Lane(1.3 + a); });
    Lane low = above(t.base);
    Lane high = low;
    const Lane at_base = low;
    for (int k = 0; k < 23; ++k) {
        offset = make_vec<N>([&](int a) { return offset[(a + 1) % N] * (a == 0 ? -1.5 : 1.5); });
        const Lane height = above(t.base + offset - t.up * dot(t.up, offset));
        low = least(low, height);
        high = most(high, height);
    }
    const auto hilly = t.template in_use<Lane>() & (high - low > 0x1p-5);
    t.relief = select(hilly, (high - low) * 0.5, 0);
    t.base = select(t.template in_use<Lane>(), t.base - t.up * select(hilly, low + t.relief, at_base), 0);
    // A tilt that the hills can account for is none.
    t.up =
        make_vec<N>([&](int a) { return select(abs(t.up[a]) < least(t.relief * (4 / wind_range), 0.25), 0, t.up[a]); });
    t.up = t.up * inverse_or_zero(length(t.up));

    t.ceiling = t.relief;
    for (int i = 0; i < count && !none_set(hilly); ++i) {
        auto& a = anchors[i];
        // The gauge of a pole fits an even wind, so the ceiling lies above all solids.
        const auto solid = hilly & !a.is_half_space();
        const auto lift_at = [&](const vec<Lane, N>& p) { return t.height_of(p) - above(p); };
        const Lane height = none_set(solid) ? 0 : above(a.middle);
        t.ceiling = most(t.ceiling, select(solid, t.relief + height + least(a.reach, endless), 0));
        a.lift = select(solid, t.height_of(a.middle) - height, 0);
        // No gauge fits the hills under a wide solid, so its layer must carry the wind that they lift.
        for (int k = 0; k < N * 2 && !none_set(solid & (a.reach > 4)); ++k) {
            auto end = a.middle;
            end[k / 2] = end[k / 2] + half_size_of(a)[k / 2] * (k % 2 == 0 ? 1 : -1);
            a.least_width = most(a.least_width, select(solid & (a.reach > 4), abs(lift_at(end) - a.lift), 0));
        }

        const auto ground = hilly & (a.height_unit > 0);
        a.up = select(ground, t.up, a.up);
        a.form = select(ground, outer(t.up, t.up), a.form);
        a.centre = select(ground, t.base, a.centre);
        a.middle = select(ground, t.base, a.middle);
        // Only the noise in the wind needs a layer.
        a.size = select(ground, -least(t.relief * 2, inverse_or_zero(frequency)), a.size);
    }
    return t;
}

/// Corrects the level of a member that is not ground, for the lift at its centre.
template <class Lane, int N, int Count, member_range Members>
EDDY_API constexpr void lift_level(anchor<Lane, N>& a, const terrain<Lane, N>& t,
                                   const list<anchor<Lane, N>, Count>& anchors, const Members& members) {
    const auto lifted = t.template in_use<Lane>() & (a.height_unit <= 0);
    if (none_set(lifted)) return;
    const Lane lift = select(lifted, t.lift(a.centre, height_above_ground(anchors, members, t.relief, a.centre)), 0);
    a.level = a.level - t.rise * lift;
    a.level_from = a.level_from - t.up * lift;
}

} // namespace eddy::detail
