// The width of each obstacle's layer, where it is left out. PINNED: these estimates decide the flow's values.
#pragma once

#include "anchor.hpp"

namespace eddy::detail {

/// The share of an obstacle's size that a wind has to get round. It is small for a slab that lies along the wind.
template <class Lane, int N>
EDDY_API constexpr Lane share_across(const square<Lane, N>& form, const vec<Lane, N>& wind) {
    const vec<Lane, N> direction = wind * inverse_or_zero(length(wind));
    const Lane along = dot(direction, product(form, direction));
    // The form's trace is 1. In 3D, `pairs` is about its middle eigenvalue.
    const Lane pairs = (1 - trace(product(form, form))) * 0.5;
    return least(sqrt(most(N == 2 ? along : pairs / most(1 - along, 0x1p-20), 0)) * 2, 1);
}

/// The sizes in a potential that its layers depend on.
struct eddy_sizes {
    estimate coarsest; ///< The frequency of its largest features.
    estimate eddies;   ///< That of its noise's largest cells, or 0. Under a mask, only the finest are sure to be those.

    EDDY_API constexpr explicit eddy_sizes(const summary& s)
        : coarsest(s.coarsest), eddies(s.cores.empty() ? estimate(0)
                                       : s.masked      ? s.finest
                                                       : s.coarsest) {}
};

/// The width that keeps the flow from racing round one obstacle. Noise needs no more than one of its largest cells. A
/// half space or a container turns whole eddies, which takes a quarter of that.
template <class Lane, int N>
EDDY_API constexpr Lane width_needed(const anchor<Lane, N>& a, const vec<Lane, N>& wind, const eddy_sizes& sizes) {
    const Lane quarter = inverse_or_zero(read<Lane>(sizes.eddies)) * 0.25;
    const Lane fewest = most(a.least_width, select(a.is_half_space(), quarter, least(-a.size, quarter)));
    if (a.has.moves) return most(select(length(wind) > 0, abs(a.size), a.size), fewest);
    const Lane for_wind = select(a.size < 0, -a.size, a.size * share_across(a.form, wind));
    return most(most(select(length(wind) > 0, for_wind, 0), least(a.size, inverse_or_zero(read<Lane>(sizes.coarsest)))),
                fewest);
}

/// Turns the width that was stated, if one was, into the one that is used.
template <class Lane, int N, class Mask>
EDDY_API constexpr void settle_width(anchor<Lane, N>& a, const Lane& needed, const Mask& blows) {
    // Sizes and steepnesses of 1 may have been rounded, or sampled.
    const auto snapped = [](const Lane& x) { return select(abs(x - 1) < 0x1p-5, 1, x); };
    const Lane steepness = snapped(a.steepness);
    const Lane fitting = 1 / most(snapped(needed * steepness), 1);
    // A field that is steeper than a distance would squeeze a wind into less than the width that was stated.
    const Lane widened = clamp(fitting, a.inverse_width / most(steepness, 1), a.inverse_width);
    a.inverse_width = select(a.inverse_width > 0, select(blows, widened, a.inverse_width), fitting);
    a.inverse_depth = select(blows, a.inverse_width * steepness, a.inverse_width);
}

/// An obstacle in another's layer takes that width too, since a pebble on a rock is in the flow that the rock turns.
template <class Lane, int N, int Count, member_range Members>
EDDY_API constexpr void settle_widths(list<anchor<Lane, N>, Count>& anchors, const Members& members,
                                      const vec<Lane, N>& wind, const eddy_sizes& sizes) {
    const int count = members.count();
    list<Lane, Count> own(count);
    for (int i = 0; i < count; ++i) own[i] = width_needed(anchors[i], wind, sizes);
    list<Lane, Count> needed = own;
    members.for_each([&](int i, const auto& m) {
        for (int j = 0; j < count && Count != 1; ++j) {
            if (j == i || none_set(most(own[i], own[j]) > 1)) continue;
            // An endless obstacle has no middle to speak of, so that pair is judged from the other side.
            const Lane gap = probe_distance(m.distance, anchors[j].middle) / anchors[i].steepness - anchors[j].reach;
            const auto counts = (anchors[j].reach < endless) | (anchors[i].reach >= endless);
            needed[i] = select(counts & (gap < own[j]), most(needed[i], own[j]), needed[i]);
            needed[j] = select(counts & (gap < own[i]), most(needed[j], own[i]), needed[j]);
        }
    });
    for (int i = 0; i < count; ++i) settle_width(anchors[i], needed[i], length(wind) > 0);
}

} // namespace eddy::detail
