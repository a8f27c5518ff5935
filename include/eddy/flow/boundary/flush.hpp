// Obstacles whose surfaces coincide, as the tops of two slabs may. PINNED: this test decides the flow's values.
//
// The ramps of several members multiply. Two that both vanish on one surface would leave it no slope, and so no flow.
#pragma once

#include "../obstacles/locate.hpp"

namespace eddy::detail {

/// Whether two obstacles that touch at p share a face, to an eighth of a width. It looks just past each side of the
/// smaller one. Balls and capsules have no faces, so they count only if they share their axis.
template <class Lane, int N, field A, field B>
EDDY_API constexpr auto are_flush(const placement<Lane, N>& first, const A& a, const placement<Lane, N>& second,
                                  const B& b, const vec<Lane, N>& p, const Lane& gap, const Lane& width) {
    auto may = gap < 0.125;
    if (first.has.round || second.has.round) {
        const auto axis = first.along + second.along * select(dot(first.along, second.along) < 0, -1, Lane(1));
        const auto across = [&](const vec<Lane, N>& v) {
            return length(v - axis * (dot(axis, v) * inverse_or_zero(dot(axis, axis))));
        };
        may = may & (across(first.middle - second.middle) < width * 0.125) & (across(first.along) < 0x1p-6) &
              (length(first.along) * length(second.along) >= length(axis) * 0.125);
    }
    auto flush = Lane(1) < 0;
    if (none_set(may)) return flush;
    const auto smaller = first.reach < second.reach;
    const auto middle = select(smaller, first.middle, second.middle);
    const auto half_size = select(smaller, half_size_of(first), half_size_of(second));
    for (int k = 0; k < N * 2; ++k) {
        auto at = p;
        at[k / 2] = middle[k / 2] + (half_size[k / 2] + width * 0.25) * (k % 2 == 0 ? 1 : -1);
        const auto one = probe_surface(a, at);
        const auto other = probe_surface(b, at);
        flush =
            flush | ((dot(one.normal, other.normal) > 0.999) & (abs(one.distance - other.distance) < width * 0.125));
    }
    return may & flush;
}

/// One ramp for two that may be flush. It is 0 where either is, and is either where the other is 1 or the same.
template <class X>
EDDY_INLINE constexpr X shared_ramp(const X& a, const X& b) {
    const X for_b = (1 - b) * (a * a);
    const X total = (1 - a) * (b * b) + for_b;
    return select(b < 1, a + (b - a) * select(total > 0x1p-24, for_b / most(total, 0x1p-24), 0.5), a);
}

} // namespace eddy::detail
