// The members of an obstacle that bear on a pack of points, and their distances in widths.
#pragma once

#include "survey.hpp"

#include <cstdint>

namespace eddy::detail {

template <class F>
concept may_change = may_hold<F, mark::users>;

template <class F>
concept quick_to_ask = F::kind.size == 0 && !may_change<F> && !holds<F, mark::data>;

template <class Members>
inline constexpr bool all_quick_to_ask = false;
template <class... F>
inline constexpr bool all_quick_to_ask<member_set<F...>> = (quick_to_ask<F> && ...);

/// A list has a ball around each member, which is always quick.
template <class Members>
inline constexpr bool any_quick_to_ask = true;
template <class... F>
inline constexpr bool any_quick_to_ask<member_set<F...>> = (quick_to_ask<F> || ...);

/// The number, from 1 to 255, of a member whose layer may hold the point, or 0. Those that are slow to ask are left
/// out.
template <member_range Members, class Survey, class Lane, int N>
EDDY_INLINE constexpr Lane member_near(const Members& members, const Survey& found, const vec<Lane, N>& p) {
    Lane number = 0;
    members.for_each([&]<class M>(int i, const member<M>& m) EDDY_LAMBDA {
        const auto& a = found.anchors[i];
        const auto note = [&](const mask_t<Lane>& there) EDDY_LAMBDA { number = select(there, i % 255 + 1, number); };
        const auto in_layer = [&]() EDDY_LAMBDA {
            return distance_to<false>(m.distance, p) * in_lanes<Lane>(a.inverse_width) < 1;
        };
        if constexpr (Members::fixed_count == 0) {
            if (any(a.layer_ends < 0x1p126))
                note(a.squared_distance_to(clamp(p, -0x1p60, 0x1p60)) < in_lanes<Lane>(a.layer_ends));
            else if (a.has.shaped) note(in_layer() & (number < 1));
        } else if constexpr (quick_to_ask<M>) {
            note(in_layer());
        }
    });
    return number;
}

/// The members of a set. `X` has slopes if the potential has, and with `Blends` the distances have them anyway.
template <member_range Members, class Survey, class X, bool Blends, class Real, int N>
class nearby_members {
    static constexpr bool slopes = Blends || !std::same_as<X, Real>;

public:
    array<output_t<Real, N, query<slopes>>, Members::fixed_count> distance;
    mask_t<Real> close = lane_t<Real>(1) < 0; ///< Whether any is within a width.
    ground_height<X> ground;

    EDDY_INLINE constexpr nearby_members(const Members& members, const Survey& found, const vec<Real, N>& p) {
        members.for_each([&](int i, const auto& m) EDDY_LAMBDA {
            const auto d = distance_to<slopes>(m.distance, p);
            if constexpr (!Members::only_shapes)
                ground.add(as_wanted(d), found.anchors[i].height_unit, found.hills.relief);
            distance[i] = d * in_lanes<lane_t<Real>>(found.anchors[i].inverse_width);
            close = close | (distance[i] < 1);
            entries_[count_] = i;
            // At 1 exactly, rounding can leave the ramp a slope.
            count_ += Members::fixed_count > 1 && none_set(distance[i] <= 1) ? 0 : 1;
        });
    }

    /// The entries are the members whose layers may hold a point.
    EDDY_INLINE constexpr int count() const { return Members::fixed_count > 1 ? count_ : 1; }
    EDDY_INLINE constexpr int member_at(int k) const { return Members::fixed_count > 1 ? entries_[k] : 0; }
    EDDY_INLINE static constexpr bool layers_meet(int /*k*/, int /*other*/) { return true; }

    /// The ramp of entry k. It is asked for each in turn with `first` set, before any is asked for again.
    EDDY_INLINE constexpr X ramp_at(int k, bool first = false) {
        return first ? ramps_[k] = ramp(as_wanted(distance[member_at(k)])) : ramps_[k];
    }

    /// `visit(j, distance)` for the members whose gauges may reach into the layer of member i.
    template <class Visit>
    EDDY_INLINE constexpr void each_around(int /*i*/, const Visit& visit) const {
        for (int j = 0; j < Members::fixed_count; ++j) visit(j, distance[j]);
    }

private:
    EDDY_INLINE static constexpr X as_wanted(const output_t<Real, N, query<slopes>>& d) {
        if constexpr (std::same_as<X, Real> && slopes) return d.value;
        else return d;
    }

    int count_ = 0;
    array<int, Members::fixed_count> entries_;
    array<X, Members::fixed_count> ramps_;
};

/// A list leaves out the members that are too far from every lane to change anything. A ball around each tells that.
template <class Survey, class X, bool Blends, class Real, int N>
class nearby_members<member_list<N>, Survey, X, Blends, Real, N> {
    using Lane = lane_t<Real>;
    static constexpr int kept = 12; ///< Ramps past these are worked out again, to spare the stack.

public:
    mask_t<Real> close = Lane(1) < 0;
    ground_height<X> ground;

    EDDY_INLINE nearby_members(const member_list<N>& members, const Survey& found, const vec<Real, N>& p)
        : members_(members), found_(found), p_(p), place_(clamp(primal_of(p), -0x1p60, 0x1p60)) {
        // The tests of the balls have no branch, since their results can't be predicted.
        int tried = 0;
        for (int i = 0, all = members.count(); i < all; ++i) {
            entries_[tried] = static_cast<std::uint8_t>(i);
            tried += none_set(within(i, found.anchors[i].layer_ends)) ? 0 : 1;
        }
        for (int k = 0; k < tried; ++k) {
            const auto& a = found.anchors[entries_[k]];
            const X own = distance_to<!std::same_as<X, Real>>(members[entries_[k]], p);
            ground.add(own, a.height_unit, found.hills.relief);
            const X d = own * in_lanes<Lane>(a.inverse_width);
            if (none_set(d <= 1)) continue;
            close = close | (d < 1);
            if (count_ < kept) ramps_[count_] = ramp(d);
            entries_[count_++] = entries_[k];
        }
    }

    EDDY_INLINE int count() const { return count_; }
    EDDY_INLINE int member_at(int k) const { return entries_[k]; }
    EDDY_INLINE bool layers_meet(int k, int other) const { return found_.meets(entries_[k], entries_[other]).layer; }

    EDDY_INLINE X ramp_at(int k, bool /*first*/ = false) const {
        if (k < kept) return ramps_[k];
        const auto again = [&]() EDDY_LAMBDA { return ramp(distance<!std::same_as<X, Real>>(entries_[k])); };
        if constexpr (tracing<isa_t<Real>>) return again();
        else return outlined<Real>(again);
    }

    template <class Visit>
    EDDY_INLINE void each_around(int i, const Visit& visit) const {
        const auto in_layer = within(i, found_.anchors[i].layer_ends);
        for (int j = 0, all = members_.count(); j < all; ++j) {
            if (found_.meets(i, j).blend && !none_set(in_layer & within(j, found_.anchors[j].blend_ends)))
                visit(j, distance<true>(j));
        }
    }

private:
    template <class Square>
    EDDY_INLINE mask_t<Real> within(int i, const Square& squared_radius) const {
        return found_.anchors[i].squared_distance_to(place_) < in_lanes<Lane>(squared_radius);
    }

    template <bool Slopes>
    EDDY_INLINE auto distance(int i) const {
        return distance_to<Slopes>(members_[i], p_) * in_lanes<Lane>(found_.anchors[i].inverse_width);
    }

    const member_list<N>& members_;
    const Survey& found_;
    vec<Real, N> p_;
    vec<Lane, N> place_;
    int count_ = 0;
    array<std::uint8_t, member_list<N>::capacity> entries_;
    array<X, kept> ramps_;
};

} // namespace eddy::detail
