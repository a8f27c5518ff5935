// The level of each obstacle: the constant that the potential is held to on it.
//
// Any constant makes the flow slide. The potential at the obstacle's centre also keeps it from racing, wherever
// the obstacle stands. Obstacles that touch are one body, and must share their level: otherwise the
// difference would have to flow through a gap of no width.
#pragma once

#include "../obstacles/members.hpp"
#include "../potentials.hpp"
#include "flush.hpp"
#include "gauge.hpp"

namespace eddy::detail {

/// (15r - 10r^3 + 3r^5) / 8, clamped at +-1, where its first two derivatives vanish.
template <class X>
EDDY_INLINE constexpr X ramp(const X& x) {
    const X r = clamp(x, -1, 1);
    const X squared = r * r;
    return r * (squared * (squared * 0.375 - 1.25) + 1.875);
}

template <class Lane, int N>
struct anchor : located<Lane, N> {
    Lane inverse_width = 0; ///< Of the layer, in the units of the distance field.
    Lane inverse_depth = 0; ///< The same in units of length.
    vec<Lane, potential_size<N>> level = zero_vec<Lane, potential_size<N>>();
    vec<Lane, N> level_from = zero_vec<Lane, N>(); ///< The mean of the centres that the level was read at.
    Lane layer_ends = 0; ///< The square of a distance from the middle past which no point is in the layer.
    Lane blend_ends = 0; ///< The same for the range in which its gauge is blended.
    Lane flush = 0;      ///< 1 if it shares a face with another member.
    /// If it is a part of the ground under a wind, the height of one unit of its field. For a roof, that is negative.
    Lane height_unit = 0;
    Lane lift = 0;        ///< For a solid, how far the hills lift the wind at its middle.
    Lane least_width = 0; ///< What its layer needs for those hills.

    /// The level, in the shape of a potential.
    template <class X>
    EDDY_INLINE constexpr auto constant() const {
        if constexpr (N == 2) return in_lanes<lane_t<X>>(level.x);
        else return in_lanes<lane_t<X>>(level);
    }

    /// The potential of the obstacle's own motion.
    template <class X>
    EDDY_INLINE constexpr auto motion(const vec<X, N>& p) const {
        using Pack = lane_t<X>;
        const vec<X, N> r = clamp(p - in_lanes<Pack>(this->centre), -0x1p40, 0x1p40);
        const vec<X, N> rigid = this->has.framed ? product(in_lanes<Pack>(this->frame), r) : r;
        const X turning = dot(rigid, rigid) * -0.5;
        const auto drift = drift_potential(in_lanes<Pack>(this->velocity), r);
        if constexpr (N == 2) return drift + turning * in_lanes<Pack>(this->spin.x);
        else return drift + in_lanes<Pack>(this->spin) * turning;
    }
};

/// The contact of each pair of members. It also notes those that are flush.
template <class Lane, int N, int Count, member_range Members>
EDDY_API constexpr auto find_contacts(list<anchor<Lane, N>, Count>& anchors, const Members& members) {
    pair_table<contact<Lane, N>, Count> contacts(members.count());
    if constexpr (Count != 1) {
        members.for_each([&](int i, const auto& a) {
            members.for_each([&](int j, const auto& b) {
                if (j == 0 || j <= i) return; // The first test spares GCC a false warning.
                const Lane inverse_width = least(anchors[i].inverse_depth, anchors[j].inverse_depth);
                // The gap is at least this, and no more needs to be known of two that are far apart.
                const Lane between = length(anchors[i].middle - anchors[j].middle);
                const Lane gap = (between - anchors[i].reach - anchors[j].reach) * inverse_width;
                const auto distant = (gap > blend_range * 2) & (most(anchors[i].reach, anchors[j].reach) < endless);
                const bool exact = anchors[i].has.shaped && anchors[j].has.shaped;
                if (exact && none_set(!distant)) {
                    contacts(i, j) = contacts(j, i) = {anchors[i].middle, 0, gap, true};
                    return;
                }
                // Hilly ground meets a solid at the height that it has there.
                const auto seen_by = [](const anchor<Lane, N>& own, const anchor<Lane, N>& other) {
                    placement<Lane, N> seen = own;
                    seen.middle = select(own.height_unit > 0, own.middle + own.up * other.lift, own.middle);
                    return seen;
                };
                contact<Lane, N> c = contact_of(seen_by(anchors[i], anchors[j]), seen_by(anchors[j], anchors[i]));

                // The search from the smaller one's centre decides pinned values. It is slow to find where slender
                // obstacles meet at a slant, so a second one starts there.
                auto centre = select(anchors[j].is_half_space(), anchors[i].centre, anchors[j].centre);
                auto nearest = c.point;
                const Lane first = gap_between(a.distance, b.distance, centre) * inverse_width;
                const Lane second = gap_between(a.distance, b.distance, nearest) * inverse_width;
                const Lane searched = select(second < first - 0.0625, second, first);
                c.gap = exact ? select(distant, gap, searched) : searched;
                contacts(i, j) = contacts(j, i) = c;
                const auto flush = are_flush<Lane, N>(anchors[i], a.distance, anchors[j], b.distance, nearest, c.gap,
                                                      1 / inverse_width);
                for (const int k : {i, j}) anchors[k].flush = select(flush, 1, anchors[k].flush);
            });
        });
    }
    return contacts;
}

/// Averages the levels of obstacles that are less than a width apart, and fully at an eighth of that.
template <class Lane, int N, int Count>
EDDY_API constexpr void share_levels(list<anchor<Lane, N>, Count>& anchors,
                                     const pair_table<contact<Lane, N>, Count>& contacts) {
    const int count = contacts.count;
    pair_table<Lane, Count> bond(count);
    for (int i = 0; i < count; ++i) {
        for (int j = 0; j < count; ++j)
            bond(i, j) = i == j                 ? Lane(1)
                         : contacts(i, j).apart ? Lane(0)
                                                : op::smoothstep::of((1 - contacts(i, j).gap) * (8.0 / 7));
    }
    // A chain is as strong as its weakest link. Then obstacles that touch have the same bonds to all others.
    for (int k = 0; k < count; ++k) {
        for (int i = 0; i < count; ++i) {
            if (none_set(bond(i, k) > 0)) continue;
            for (int j = 0; j < i; ++j) bond(i, j) = bond(j, i) = most(bond(i, j), least(bond(i, k), bond(k, j)));
        }
    }
    const auto own = anchors;
    for (int i = 0; i < count; ++i) {
        auto level = zero_vec<Lane, potential_size<N>>();
        auto offset = zero_vec<Lane, N>();
        Lane total = 0;
        for (int j = 0; j < count; ++j) {
            if (none_set(bond(i, j) > 0)) continue;
            // The ground keeps its own level, or a ball on it would change the wind along all of it.
            const Lane lightness = select(own[j].is_half_space(), 0x1p-20, 1);
            // The heaviest would otherwise win at the first hint of a bond.
            const Lane share = bond(i, j) / (bond(i, j) * (lightness - 1) + 1);
            level = level + own[j].level * share;
            offset = offset + (own[j].level_from - own[i].level_from) * share;
            total = total + share;
        }
        anchors[i].level = level / total;
        anchors[i].level_from = own[i].level_from + offset / total;
    }
}

} // namespace eddy::detail
