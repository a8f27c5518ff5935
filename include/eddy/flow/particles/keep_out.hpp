// Keeps a particle's step from ending inside an obstacle, or on the other side of one.
#pragma once

#include "../../lanes/control.hpp"
#include "../obstacles/distance.hpp"
#include "../obstacles/stored_obstacle.hpp"

namespace eddy {
namespace detail {

/// How far outside a surface a particle at p is put. On the surface itself it would round to either side.
template <class Real, int N>
EDDY_INLINE constexpr Real skin_at(const vec<Real, N>& p) {
    const auto share = by_precision<Real>(0x1p-21, 0x1p-50);
    return sum_over<N>([&](int a) EDDY_LAMBDA { return abs(p[a]) * share; }) + share;
}

/// `to`, moved just outside the obstacle if it is inside. Where that fails, as it can in a crease, `from`.
template <field Obstacle, class Real, int N>
EDDY_INLINE constexpr vec<Real, N> pushed_out(const Obstacle& obstacle, const vec<Real, N>& from, vec<Real, N> to) {
    if_needed(distance_to<false>(obstacle, to) < 0, to, [&]() EDDY_LAMBDA {
        const Real limit = length(to - from) * 4 + skin_at(to) * 8;
        for_offsets<lane_t<Real>>(1, to, [&](const auto& /*round*/) EDDY_LAMBDA {
            const nearest_surface<Real, N> surface(obstacle, to);
            to = select(surface.distance < 0, to + surface.normal * (skin_at(to) - surface.distance), to);
            // At a ball's centre, or on a capsule's axis, no way out is nearer than another. A small step picks one.
            constexpr double aside[] = {0x1p-7, 0x1p-6, 0x1p-8, 0};
            const auto stuck = (surface.value < 0) & (dot(surface.normal, surface.normal) <= 0);
            to = select(stuck, to - make_vec<N>([&](int a) EDDY_LAMBDA { return surface.value * aside[a]; }), to);
        });
        // Where a blurred distance is nearly flat, its slope flings a point far away.
        const auto fails = (distance_to<false>(obstacle, to) < 0) | (length(to - from) > limit);
        to = select(fails & (distance_to<false>(obstacle, from) >= 0), from, to);
    });
    return to;
}

/// What a walk along a step has found out about one solid.
template <class Real, int N>
struct passage {
    Real walked;         ///< As a share of the step.
    Real entry;          ///< The share at which the step enters the solid.
    vec<Real, N> normal; ///< There. It is zero until the step enters.
    Real crosses;        ///< 1 if the step goes on to where another side is the nearest, and otherwise 0.

    template <class F>
    EDDY_API void each_part(const F& f) {
        f(walked), f(entry), f(normal), f(crosses);
    }
};

/// A walk takes no notice of a solid that is this many steps from its start.
inline constexpr double walk_range = 1.5;

/// Walks from `from` to `to`. No stride goes past the tangent plane of the nearest surface, so none jumps into a convex
/// solid, however thin. For other solids, no stride is longer than both the distance and a fifth of the step.
/// A `scout` finds the thin parts that such strides miss.
template <field Solid, class Real, int N>
EDDY_INLINE constexpr passage<Real, N> walk(const Solid& solid, const vec<Real, N>& from, const vec<Real, N>& to) {
    const vec<Real, N> step = offset_from(to, from);
    const Real span = length(step);
    const Real inverse_span = inverse_or_zero(span);
    const Real touch = span * 0x1p-7 + skin_at(from) * 2;
    passage<Real, N> found{0, 0, zero_vec<Real, N>(), 0};
    const nearest_surface<Real, N> start(solid, from);
    // A particle that starts inside has no side to keep to.
    const auto in_range = (start.clearance() < span * walk_range) & (start.clearance() > skin_at(from) * -2);
    if_needed(in_range, found, [&]() EDDY_LAMBDA {
        constexpr int half_rounds = 4;
        for_offsets<lane_t<Real>>(half_rounds, found, [&](const auto& round) EDDY_LAMBDA {
            const Real share = select(round < half_rounds, found.walked, 1);
            const nearest_surface<Real, N> surface(solid, from + step * share);
            const Real clearance = surface.clearance();
            const Real approach = -dot(surface.normal, step);
            const auto was_in = dot(found.normal, found.normal) > 0;
            const auto enters = !was_in & (clearance < touch) & (clearance < most(approach, 0) * (1 - share));
            const auto turned = dot(found.normal, surface.normal) < 0.5;
            // A stride that lands inside, past the middle, sees only the side that it leaves by.
            const auto overshot = enters & (approach < 0);
            const Real to_plane = clearance * inverse_or_zero(approach);
            found.crosses = select((was_in & turned) | overshot, 1, found.crosses);
            found.entry = select(enters & !overshot, share + to_plane, select(was_in | enters, found.entry, share));
            found.normal = select(enters, select(overshot, -surface.normal, surface.normal), found.normal);
            const Real careful = least(most(surface.distance * inverse_span, 0.2), select(approach > 0, to_plane, 1));
            found.walked = least(share + select(was_in | enters, most(careful, 0.2), careful), 1);
        });
        found.crosses = select(in_range, found.crosses, 0);
    });
    return found;
}

/// `to`, unless the step there crosses to another side of the solid. Then it `slides` along the side that it enters,
/// or stays at `from`.
template <field Solid, class Real, int N>
EDDY_INLINE constexpr vec<Real, N> on_own_side(const Solid& solid, const vec<Real, N>& from, const vec<Real, N>& to,
                                               bool slides) {
    const passage<Real, N> found = walk(solid, from, to);
    // The entry is far off where a blurred distance is nearly flat.
    const vec<Real, N> back = offset_from(from, to);
    const Real depth = least(dot(back, found.normal) * (1 - found.entry), length(back) * 2);
    return select(found.crosses > 0, slides ? to + found.normal * (depth + skin_at(to)) : from, to);
}

/// A point that looks for a clear way from a step's start to its end.
template <class Real, int N>
struct scout {
    vec<Real, N> at, aim;
    vec<Real, N> end; ///< The last place at which it was outside.
    Real slope;       ///< Of the field. It is remembered, because a blurred distance is flatter on its ridges.
    Real reach;       ///< The longest that its last stride could be.
    Real going;       ///< 1 or 0.

    template <class F>
    EDDY_API void each_part(const F& f) {
        f(at), f(aim), f(end), f(slope), f(reach), f(going);
    }
};

/// How much further than the distance a scout strides, as a share of the step. It can't pass a wall twice as thick.
inline constexpr double scout_slack = 0x1p-8;

/// `to` if a scout gets there, and otherwise a place near it on the side of `from`. A surface that a particle slides
/// along hides all others, so the scout climbs an eighth of the step away, where the distance allows long strides. If
/// it is late, something is in its way, and its aim slides along each surface that it finds the aim behind.
template <field Solid, class Real, int N>
EDDY_INLINE constexpr vec<Real, N> scouted(const Solid& solid, const vec<Real, N>& from, const vec<Real, N>& to,
                                           const mask_t<Real>& needed) {
    const Real span = length(offset_from(to, from));
    const Real skin = skin_at(from);
    const Real slack = span * scout_slack + skin * 2;
    scout<Real, N> s{from, to, to, 0, 0, select(needed, Real(1), Real(0))};
    // A stored field takes every round, so there are few.
    constexpr int half_rounds = 16, late = 5;
    for_offsets<lane_t<Real>>(half_rounds, s, [&](const auto& round) EDDY_LAMBDA {
        if_needed(s.going > 0, s, [&]() EDDY_LAMBDA {
            const nearest_surface<Real, N> surface(solid, s.at);
            const Real before = s.slope;
            s.slope = most(surface.slope, least(s.slope, 1));
            const Real clear = surface.value / select(s.slope > 0x1p-40, s.slope, 1);
            // A particle that starts inside has no side to keep to.
            const auto first = round <= -half_rounds;
            const auto going = (s.going > 0) & (clear > select(first, 0, -span) - skin * 2);
            // The last stride is taken back if the slope that it trusted was too gentle to show it clear.
            const auto rash =
                s.reach * (least(s.slope, 1) - before) > (most(clear, 0) + slack * 0.25) * least(s.slope, 1);
            const auto outside = going & !rash & (first | (clear >= 0));
            s.end = select(outside, s.at, s.end);
            const Real behind = -clear - dot(surface.normal, s.aim - s.at);
            s.aim = select((round > late) & !rash & (behind > 0), s.aim + surface.normal * (behind + skin), s.aim);
            const Real left = length(s.aim - s.at);
            s.going = select(going & !(outside & (left <= 0)), Real(1), Real(0));

            s.reach = most(least(clear, span * 0.25) + slack, 0);
            const vec<Real, N> ahead = (s.aim - s.at) * (s.reach * inverse_or_zero(left, 0x1p-60));
            const Real climb = least(span * 0.125, (left - s.reach) * 0.5) - clear - dot(surface.normal, ahead);
            const vec<Real, N> stride = ahead + surface.normal * clamp(climb, 0, s.reach * 1.5);
            const Real share = least(s.reach * inverse_or_zero(length(stride), 0x1p-60), 1);
            s.at = select(rash, s.end, select(left <= s.reach, s.aim, s.at + stride * share));
        });
    });
    return s.end;
}

/// A flow, and the obstacle that its particles must stay out of.
template <field Flow, field Obstacle>
struct kept_out {
    Flow flow;
    Obstacle obstacle;
    decltype(members_of<false>(std::declval<const Obstacle&>())) members;

    EDDY_API constexpr kept_out(const Flow& f, const Obstacle& o)
        : flow(f), obstacle(o), members(members_of<false>(o)) {}

    /// Where a step from `from` to `to` ends. The obstacle has moved for the time `elapsed` during it.
    template <class Real, int N>
    EDDY_INLINE constexpr vec<Real, N> end_of(const vec<Real, N>& from, vec<Real, N> to, const literal& elapsed) const {
        const vec<Real, N> wanted = to;
        // Sliding along one side, or being pushed out, may take the step across another. So a step that has changed is
        // walked again, and the third time, one that still crosses is taken back.
        mask_t<Real> changing = lane_t<Real>(0) < 1;
        for (int pass = 0; pass < 3; ++pass) {
            const vec<Real, N> before = to;
            if_needed(changing, to, [&]() EDDY_LAMBDA {
                bool any_near = false;
                members.for_each([&](int, const auto& m) EDDY_LAMBDA {
                    if (is_far(m.distance, from, to, elapsed)) return;
                    any_near = true;
                    to = on_own_side(m.distance, carried_along(m.distance, from, elapsed), to, pass < 2);
                });
                if (pass < 2 && any_near) to = pushed_out(obstacle, from, to);
                to = select(changing, to, before);
            });
            if (pass == 1) to = held_by_thin_parts(from, wanted, to, elapsed);
            changing = sum_over<N>([&](int a) EDDY_LAMBDA { return abs(to[a] - before[a]); }) > 0;
        }
        return to;
    }

    /// False where `end_of` is sure to give `to`: the step ends outside, and no solid is within the range of its walk.
    template <class Real, int N>
    EDDY_INLINE constexpr mask_t<Real> may_change(const vec<Real, N>& from, const vec<Real, N>& to,
                                                  const literal& elapsed) const {
        mask_t<Real> changes = distance_to<false>(obstacle, to) < 0;
        members.for_each([&](int, const auto& m) EDDY_LAMBDA {
            changes = changes | is_in_range(m.distance, carried_along(m.distance, from, elapsed), to);
        });
        return changes;
    }

    /// About the greatest speed of any point on the obstacle.
    template <int N>
    EDDY_API constexpr literal top_speed() const {
        repeatable fastest = 0;
        members.for_each([&](int, const auto& m) {
            const auto place = known_placement<repeatable, N>(m.distance);
            const repeatable arm = place.has.shaped ? place.reach + length(place.middle - place.centre) : endless;
            fastest = most(fastest, length(place.velocity) + length(place.spin) * arm);
        });
        return fastest;
    }

private:
    /// Whether a walk or a scout may take notice of a solid.
    template <field F, class Real, int N>
    EDDY_INLINE static constexpr mask_t<Real> is_in_range(const F& solid, const vec<Real, N>& from,
                                                          const vec<Real, N>& to) {
        const nearest_surface<Real, N> start(solid, from);
        const Real clear = is_one_shape<N>(solid) ? start.clearance() : least(start.clearance(), start.value);
        return clear < length(offset_from(to, from)) * walk_range;
    }

    /// Sends a scout near any solid that may not be convex. One scout sees the whole obstacle, unless something moves:
    /// then each solid has its own start.
    template <class Real, int N>
    EDDY_INLINE constexpr vec<Real, N> held_by_thin_parts(const vec<Real, N>& from, const vec<Real, N>& wanted,
                                                          vec<Real, N> to, const literal& elapsed) const {
        // A step that `pushed_out` took back, as it can in a hollow, gets another try. A particle at rest stays put.
        const auto aim = [&]() EDDY_LAMBDA { return select(length(to - from) > 0, to, wanted); };
        const auto send = [&](const auto& solid, const vec<Real, N>& start, const mask_t<Real>& needed) EDDY_LAMBDA {
            if_needed(needed, to, [&]() EDDY_LAMBDA {
                const vec<Real, N> end = scouted(solid, start, aim(), needed);
                const auto moves = (length(to - from) > 0) | (length(end - from) > length(wanted - from) * scout_slack);
                to = select(needed & moves, end, to);
            });
        };
        mask_t<Real> any_in_range = lane_t<Real>(1) < 0;
        members.for_each([&](int, const auto& m) EDDY_LAMBDA {
            if (is_one_shape<N>(m.distance)) return;
            const vec<Real, N> start = carried_along(m.distance, from, elapsed);
            const auto in_range = is_in_range(m.distance, start, aim());
            if constexpr (may_hold<Obstacle, mark::motion>) {
                using X = std::conditional_t<tracing<isa_t<Real>>, lane_t<Real>, single<double>>;
                if (elapsed.wide != 0 && has_motion(known_placement<X, N>(obstacle))) {
                    send(m.distance, start, in_range);
                    to = select(in_range, pushed_out(obstacle, from, to), to);
                    return;
                }
            }
            any_in_range = any_in_range | in_range;
        });
        if (!none_set(any_in_range)) send(obstacle, from, any_in_range);
        return to;
    }

    /// Whether a stored shape is sure to be too far from every lane's step to change it.
    template <field F, class Real, int N>
    EDDY_INLINE static constexpr bool is_far([[maybe_unused]] const F& solid, [[maybe_unused]] const vec<Real, N>& from,
                                             [[maybe_unused]] const vec<Real, N>& to,
                                             [[maybe_unused]] const literal& elapsed) {
        if constexpr (stored_dimensions<F> == N && !tracing<isa_t<Real>>) {
            const auto* stored = stored_obstacle<N>::of(solid);
            if (stored == nullptr || !stored->shape) return false;
            const auto& place = stored->template in<precision_t<Real>>();
            // The walk's start lies a step from the end. A tenth more allows for rounding.
            const auto size = [](const auto& v)
                                  EDDY_LAMBDA { return sum_over<N>([&](int a) EDDY_LAMBDA { return abs(v[a]); }); };
            const lane_t<Real> step = size(primal_of(to) - primal_of(from)) +
                                      in_lanes<lane_t<Real>>(size(place.velocity) * abs(elapsed.wide));
            return none_set(place.squared_distance_to(clamp(primal_of(to), -0x1p60, 0x1p60)) <
                            place.clear_beyond(step * (walk_range + 1.1)));
        } else {
            return false;
        }
    }

    /// Where p would be if it had moved with the solid.
    template <field F, class Real, int N>
    EDDY_INLINE static constexpr vec<Real, N> carried_along([[maybe_unused]] const F& solid, const vec<Real, N>& p,
                                                            [[maybe_unused]] const literal& elapsed) {
        if constexpr (may_hold<F, mark::motion>) {
            using Lane = lane_t<Real>;
            if (elapsed.wide == 0) return p;
            if constexpr (tracing<isa_t<Real>>)
                return p + known_placement<Lane, N>(solid).velocity * read<Real>(elapsed);
            else return p + in_lanes<Lane>(probe_velocity<precision_t<Real>, N>(solid)) * read<Real>(elapsed);
        } else {
            return p;
        }
    }

    template <class T, int N, field F>
    EDDY_APART static constexpr vec<single<T>, N> probe_velocity(const F& solid) {
        return known_placement<single<T>, N>(solid).velocity;
    }
};

} // namespace detail

/// For `advect`: the flow, with particles that a step would take into `obstacle`, or through it, put on the side that
/// they came from.
template <class Flow, field_like Obstacle>
    requires(field_like<Flow> || vector<Flow>)
EDDY_API constexpr auto keep_out(const Flow& flow, const Obstacle& obstacle) {
    return detail::kept_out<field_t<Flow>, field_t<Obstacle>>(as_field(flow), as_field(obstacle));
}

} // namespace eddy
