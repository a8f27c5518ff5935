// Keeps a wind from racing along long obstacles in 3D.
//
// The flow slides along an obstacle if the potential on it is a gradient, which is called its gauge. The speed in the
// layer is about the residual, which is the potential less the gauge, over the width. A wind's potential grows without
// end, so the gauge has to follow it along a pole or a wall.
//
// One `common_gauge` serves a ground, or one direction of poles. Where that leaves too much, each obstacle gets the
// linear gauge that fits it best. Two such gauges differ by the gradient of a quadratic, so where two obstacles meet,
// blending that quadratic takes one gauge to the other, and what is between is a gradient too.
#pragma once

#include "../../adapt/shaping/shaping.hpp"
#include "../analytic.hpp"
#include "../obstacles/locate.hpp"
#include "list.hpp"

namespace eddy::detail {

/// A gradient that leaves the residual constant along the ground, or along a pole.
template <class Lane>
struct common_gauge {
    vec<Lane, 3> axis; ///< The ground's `up`, or without a ground, the longest shape's `along`.
    vec<Lane, 3> rise; ///< The potential's slope along that, negated for the ground.

    template <class X>
    EDDY_INLINE constexpr vec<X, 3> at(const vec<X, 3>& point) const {
        const vec<X, 3> p = offset_from(point, 0);
        const auto a = in_lanes<lane_t<X>>(axis);
        const auto r = in_lanes<lane_t<X>>(rise);
        return r * dot(a, p) + a * dot(r, p);
    }

    EDDY_API constexpr square<Lane, 3> slope() const { return outer(rise, axis) + outer(axis, rise); }
};

/// An affine vector field around an obstacle's middle.
template <class Lane>
struct affine_field {
    square<Lane, 3> slope;
    vec<Lane, 3> offset;

    /// `r` runs from the middle to the point.
    template <class X>
    EDDY_INLINE constexpr vec<X, 3> at(const vec<X, 3>& r) const {
        return product(in_lanes<lane_t<X>>(slope), r) + in_lanes<lane_t<X>>(offset);
    }

    /// About its greatest length on the obstacle.
    EDDY_API constexpr Lane peak_on(const placement<Lane, 3>& p) const {
        const auto spread = spread_of(p.form);
        const Lane squares = sum_over<3>([&](int r) { return dot(slope[r], product(spread, slope[r])); });
        return length(offset) + sqrt(most(squares, 0) * inverse_or_zero(trace(spread))) * p.reach;
    }
};

/// The potential of the uniform flow `velocity` that has the least mean square over the ellipsoid `form`.
template <class Lane>
EDDY_API constexpr affine_field<Lane> least_potential(const vec<Lane, 3>& velocity, const square<Lane, 3>& form) {
    const auto multiplier = product(inverted(diagonal<3>(Lane(1 + 0x1p-18)) - form), velocity);
    return {crossing(velocity * 0.5) + symmetric_part(product(crossing(multiplier), form)), zero_vec<Lane, 3>()};
}

/// From 0 to 1: how much is gained by a residual that peaks at `fitted` in place of `common`. It is 0 as long as the
/// common one, over `width`, keeps the flow below about four times `speed`.
template <class Lane>
EDDY_API constexpr Lane need_to_fit(const Lane& common, const Lane& fitted, const Lane& speed, const Lane& width) {
    const Lane excess = common - most(speed * width * 2.05, fitted * 1.25);
    return op::smoothstep::of(excess * inverse_or_zero(speed * width * 0.125));
}

/// How two obstacles lie to each other.
template <class Lane, int N>
struct contact {
    vec<Lane, N> point; ///< Where their long directions come closest.
    Lane parallel;      ///< 1 if they run side by side, and 0 if they meet in one place.
    Lane gap;           ///< In widths.
    bool apart;         ///< Whether they are sure to have no bearing on each other. Then only `gap` is known.

    /// From 0 to 1: whether the gap is below `limit`.
    EDDY_API constexpr Lane narrower_than(double limit) const { return op::smoothstep::of((limit - gap) * 16); }
};

/// The contact of two obstacles, without its gap.
template <class Lane, int N>
EDDY_API constexpr contact<Lane, N> contact_of(const placement<Lane, N>& a, const placement<Lane, N>& b) {
    const auto start = select(a.reach < b.reach, a.middle, b.middle);
    const auto spread = spread_of(a.form + b.form);
    const auto pull = product(a.form, a.middle - start) + product(b.form, b.middle - start);
    return {start + product(spread, pull), op::smoothstep::of((trace(spread) - 24) * (1.0 / 48)), 0, false};
}

/// How far from an obstacle, in widths, its gauge is blended into the others' at most.
inline constexpr double blend_range = 2.5;

/// The gauges that fit each obstacle, as what they add to the common one.
template <class Lane, int Count>
class fitted_gauges {
public:
    fitted_gauges() = default;

    /// `common[i]` is the residual that the common gauge leaves on obstacle i. Hills take `rise` times its
    /// `lift` off both residuals.
    template <class Anchors>
    EDDY_API constexpr fitted_gauges(const Anchors& anchors, const pair_table<contact<Lane, 3>, Count>& contacts,
                                     const vec<Lane, 3>& wind, const list<affine_field<Lane>, Count>& common,
                                     const vec<Lane, 3>& rise)
        : wind_(wind), strength_(0), in_use_(0), own_(contacts.count), links_(contacts.count) {
        const int count = contacts.count;
        for (int i = 0; i < count; ++i) {
            own_[i].middle = anchors[i].middle;
            own_[i].inverse_range = 1 / blend_range;
            own_[i].residual = {least_potential(wind, anchors[i].form).slope, rise * anchors[i].lift};
        }
        if (count > 1) {
            share_offsets(anchors, contacts);
            link(contacts);
            if constexpr (Count != 2) close_triangles(anchors, contacts);
        }
        for (int i = 0; i < count; ++i) {
            const auto peak = [&](const affine_field<Lane>& f) {
                return affine_field<Lane>{f.slope, f.offset - rise * anchors[i].lift}.peak_on(anchors[i]);
            };
            strength_ = most(strength_, need_to_fit(peak(common[i]), peak(own_[i].residual), length(wind),
                                                    1 / anchors[i].inverse_depth));
        }
        in_use_ = strength_;
        for (int i = 0; i < count; ++i) {
            own_[i].change = {symmetric_part(common[i].slope - own_[i].residual.slope) * strength_,
                              (common[i].offset - own_[i].residual.offset) * strength_};
            if (anchors[i].has.moves) fit_motion(own_[i].change, anchors[i]);
        }
    }

    /// Whether `change` is other than zero.
    template <class Real>
    EDDY_INLINE constexpr mask_t<Real> in_use() const {
        return in_lanes<lane_t<Real>>(in_use_) > 0;
    }

    /// Whether `blend` is.
    template <class Real>
    EDDY_INLINE constexpr mask_t<Real> blends() const {
        return in_lanes<lane_t<Real>>(strength_) > 0;
    }

    /// What obstacle i adds to the common gauge, away from the others.
    template <class X>
    EDDY_INLINE constexpr vec<X, 3> change(int i, const vec<X, 3>& p) const {
        return own_[i].change.at(from_middle(i, p));
    }

    /// What it adds to that where others are near, so that its gauge is theirs where they meet. `nearby` has their
    /// distances, with slopes. The result is a gradient, and has no slopes of its own, since they add nothing to a
    /// curl.
    template <class Real, class Nearby>
    EDDY_INLINE constexpr vec<Real, 3> blend(int i, const vec<Real, 3>& p, const Nearby& nearby) const {
        using Pack = lane_t<Real>;
        dual<Real, 3> sum = 0;
        dual<Real, 3> total = 0x1p-20;
        nearby.each_around(i, [&](int j, const auto& distance) EDDY_LAMBDA {
            const auto closeness = clamp(1 - distance * in_lanes<Pack>(own_[j].inverse_range), 0, 2);
            auto weight = closeness * closeness * closeness;
            if (j != i) {
                weight = weight * in_lanes<Pack>(links_(i, j).weight);
                sum = sum + difference(i, j, p) * weight;
            } else {
                // Its own gauge must count in the whole of its layer, even where its range is shorter.
                const auto shortfall = own_[i].inverse_range - 1 / blend_range;
                weight = weight + op::smoothstep::of(distance) * in_lanes<Pack>(shortfall * 0.25);
            }
            total = total + weight;
        });
        const auto mean = sum / total;
        return make_vec<3>([&](int a) EDDY_LAMBDA { return mean.slope[a] * -in_lanes<Pack>(strength_); });
    }

private:
    struct own_gauge {
        vec<Lane, 3> middle;
        affine_field<Lane> residual;
        affine_field<Lane> change;
        Lane inverse_range; ///< Of its gauge in the others', in widths.
    };

    struct pair_link {
        Lane weight;   ///< 0 if the two run side by side with room for the wind between, and otherwise 1.
        Lane constant; ///< Of their `difference`.
    };

    template <class X>
    EDDY_INLINE constexpr vec<X, 3> from_middle(int i, const vec<X, 3>& p) const {
        return clamp(p - in_lanes<lane_t<X>>(own_[i].middle), -0x1p24, 0x1p24);
    }

    /// The quadratic whose gradient is the residual of j less that of i.
    template <class Real>
    EDDY_INLINE constexpr dual<Real, 3> difference(int i, int j, const vec<Real, 3>& p) const {
        using Pack = lane_t<Real>;
        const auto from = from_middle(i, p);
        const auto to = from_middle(j, p);
        const auto first = own_[i].residual.at(from);
        const auto second = own_[j].residual.at(to);
        const auto twist = in_lanes<Pack>(cross(wind_, own_[j].middle - own_[i].middle) + own_[i].residual.offset);
        const Real twice = dot(second + in_lanes<Pack>(own_[j].residual.offset), to) - dot(first + twist, from);
        return {twice * 0.5 + in_lanes<Pack>(links_(i, j).constant),
                [&](int a) EDDY_LAMBDA { return second[a] - first[a]; }};
    }

    EDDY_FLAT EDDY_APART constexpr dual<Lane, 3> probe_difference(int i, int j, const vec<Lane, 3>& p) const {
        return difference(i, j, p);
    }

    /// Obstacles that run side by side must have one residual along their contact, or the difference would grow with
    /// its length. The smaller gives way, and a half space never does.
    template <class Anchors>
    EDDY_API constexpr void share_offsets(const Anchors& anchors, const pair_table<contact<Lane, 3>, Count>& contacts) {
        const int count = contacts.count;
        bool bonded = true;
        for (int round = 0; round < 4 * (count - 1) - 3 && round < 16 && bonded; ++round) {
            bonded = false;
            list<vec<Lane, 3>, Count> moves(count);
            for (int i = 0; i < count; ++i) {
                Lane total = 0;
                moves[i] = zero_vec<Lane, 3>();
                for (int j = 0; j < count; ++j) {
                    const auto& c = contacts(i, j);
                    if (j == i || c.apart) continue;
                    const Lane bond = c.parallel * c.narrower_than(0.875);
                    if (none_set(bond > 0)) continue;
                    bonded = true;
                    const Lane share = select(anchors[j].is_half_space(), 1,
                                              anchors[j].reach * inverse_or_zero(anchors[i].reach + anchors[j].reach));
                    const auto mismatch = probe_difference(i, j, c.point).slope;
                    moves[i] = moves[i] + vec{mismatch[0], mismatch[1], mismatch[2]} * (bond * share);
                    total = total + bond * share;
                }
                moves[i] = select(anchors[i].is_half_space(), 0, moves[i] / most(total, 1));
            }
            for (int i = 0; i < count; ++i) own_[i].residual.offset = own_[i].residual.offset + moves[i];
        }
    }

    /// Makes each pair's difference 0 at its contact. Two that run side by side with room between keep apart: neither's
    /// gauge reaches the other.
    EDDY_API constexpr void link(const pair_table<contact<Lane, 3>, Count>& contacts) {
        for (int j = 1; j < contacts.count; ++j) {
            for (int i = 0; i < j; ++i) {
                const auto& c = contacts(i, j);
                if (c.apart) continue;
                // As a gap opens, the link has gone before the residuals begin to differ.
                const Lane apart = c.parallel * (1 - c.narrower_than(0.8125));
                const Lane constant = -probe_difference(i, j, c.point).value;
                links_(i, j) = {1 - apart, constant};
                links_(j, i) = {1 - apart, -constant};
                const Lane inverse = 1 / op::mix::of(Lane(blend_range), most(c.gap, 0.75), least(apart * 4, 1));
                own_[i].inverse_range = most(own_[i].inverse_range, inverse);
                own_[j].inverse_range = most(own_[j].inverse_range, inverse);
            }
        }
    }

    /// Around a loop of obstacles, the differences add up to the flow through the loop. Three that meet leave no room
    /// for any, and must agree, so the pair that is furthest apart gives way.
    template <class Anchors>
    EDDY_API constexpr void close_triangles(const Anchors& anchors,
                                            const pair_table<contact<Lane, 3>, Count>& contacts) {
        const auto close = [&](const array<int, 4>& corner) {
            Lane flow = 0;
            array<Lane, 3> gap;
            for (int e = 0; e < 3; ++e) {
                const auto& c = contacts(corner[e], corner[e + 1]);
                flow = flow + probe_difference(corner[e], corner[e + 1], contacts(corner[0], corner[1]).point).value;
                gap[e] = select(links_(corner[e], corner[e + 1]).weight > 0, most(c.gap, 0.0625), blend_range);
            }
            const Lane widest = most(most(gap[0], gap[1]), gap[2]);
            const Lane width = 1 / anchors[corner[0]].inverse_depth;
            flow = select((widest < blend_range) & (abs(flow) < length(wind_) * width * width * 12), flow, 0);
            for (int e = 0; e < 3; ++e) {
                const Lane part = select(gap[e] == widest, flow, 0);
                links_(corner[e], corner[e + 1]).constant -= part;
                links_(corner[e + 1], corner[e]).constant += part;
                flow = flow - part;
            }
        };
        for (int k = 2; k < contacts.count; ++k) {
            for (int j = 1; j < k; ++j) {
                if (none_set(contacts(j, k).gap < blend_range)) continue;
                for (int i = j - 1; i >= 0; --i) {
                    if (!contacts(i, j).apart && !contacts(i, k).apart) close({j, k, i, j});
                }
            }
        }
    }

    /// A long obstacle that moves meets a wind of its own.
    template <class Anchor>
    EDDY_API constexpr void fit_motion(affine_field<Lane>& change, const Anchor& anchor) {
        const auto fitted = least_potential(anchor.velocity, anchor.form);
        const affine_field<Lane> plain{crossing(anchor.velocity * 0.5), fitted.offset};
        const Lane need = need_to_fit(plain.peak_on(anchor), fitted.peak_on(anchor), length(anchor.velocity),
                                      1 / anchor.inverse_depth);
        change.slope = change.slope + symmetric_part(fitted.slope) * need;
        in_use_ = most(in_use_, need);
    }

    vec<Lane, 3> wind_;
    Lane strength_; ///< From 0 for the common gauge to 1 for the fitted ones.
    Lane in_use_;
    list<own_gauge, Count> own_;
    pair_table<pair_link, Count> links_;
};

} // namespace eddy::detail
