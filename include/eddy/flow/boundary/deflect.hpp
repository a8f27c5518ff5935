// Changes a potential so that its curl slides along obstacles, once they are surveyed.
#pragma once

#include "nearby.hpp"

#include <cstdint>
#include <memory>

namespace eddy::detail {

/// The potential `psi` at p, without the wind that is blocked.
template <bool Windy, class Psi, class X, int N, class Lane>
EDDY_INLINE constexpr Psi unblocked(Psi psi, [[maybe_unused]] const vec<X, N>& p,
                                    [[maybe_unused]] const vec<Lane, N>& blocked) {
    if constexpr (Windy) {
        const auto wind = in_lanes<lane_t<X>>(blocked);
        const auto some = in_lanes<lane_t<X>>(dot(blocked, blocked)) > 0;
        if_needed(some, psi,
                  [&]() EDDY_LAMBDA { psi = select(some, psi - drift_potential(wind, offset_from(p, 0)), psi); });
    }
    return psi;
}

/// Blends the potential into the obstacles' own. With `open` the product of their ramps, that is
/// own + open * (psi - own). On a surface `open` is 0 and its gradient is normal, so it adds only sliding.
/// If they are `nested`, the members come from several calls of `boundary`.
template <member_range Members, bool Windy>
class deflection {
    static constexpr bool moves = may_hold<Members, mark::motion>;

public:
    static constexpr bool over_hills = (Windy || moves) && !Members::only_shapes;

    template <class Survey, class Psi, class Real, int N, class Query>
    EDDY_INLINE static constexpr Psi of(const Members& members, bool nested, const Survey& found, Psi psi,
                                        const vec<Real, N>& p, const Query& q) {
        using X = output_t<Real, N, Query>;
        const vec<X, N> at = variables(p, q);
        psi = unblocked<Windy>(psi, at, found.blocked);
        if constexpr (all_quick_to_ask<Members> && !tracing<isa_t<Real>>) {
            // Distances cost much less without their slopes.
            if (!(over_hills && any(found.hills.template in_use<Real>())) &&
                !any(member_near(members, found, primal_of(p)) > 0))
                return psi;
        }
        nearby_members<Members, Survey, X, blends<N>, Real, N> nearby(members, found, p);
        X height = 0; // At which the wind here blows over level ground.
        if constexpr (over_hills) {
            if (!none_set(found.hills.template in_use<Real>())) {
                const X lift = found.hills.lift(at, nearby.ground);
                psi = psi - found.hills.potential(lift);
                height = select(in_lanes<lane_t<Real>>(found.hills.relief) > 0, found.hills.height_of(at) - lift, 0);
            }
        }
        if_needed(nearby.close, psi, [&]() EDDY_LAMBDA {
            if constexpr (N == 3 && Windy) {
                const auto gauge = found.gauge.at(at);
                psi =
                    select(nearby.close,
                           slide(psi - gauge, p, at, height, nearby, found, members.count() == 1, nested) + gauge, psi);
            } else {
                psi = select(nearby.close, slide(psi, p, at, height, nearby, found, members.count() == 1, nested), psi);
            }
        });
        return psi;
    }

private:
    /// Whether members may have gauges of their own to blend.
    template <int N>
    static constexpr bool blends = N == 3 && Windy && Members::fixed_count != 1;

    template <class Psi, class Real, class X, int N, class Nearby, class Survey>
    EDDY_INLINE static constexpr Psi slide(const Psi& psi, const vec<Real, N>& p, const vec<X, N>& at,
                                           [[maybe_unused]] const X& height, Nearby& nearby, const Survey& found,
                                           bool only_member, bool nested) {
        const int count = nearby.count();
        X open = 1;
        for (int k = 0; k < count; ++k) open = k == 0 ? nearby.ramp_at(k, true) : open * nearby.ramp_at(k, true);
        if constexpr (Members::fixed_count != 1) {
            const auto any_flush = in_lanes<lane_t<Real>>(found.flush) > 0;
            if_needed(any_flush, open, [&]() EDDY_LAMBDA {
                X others = 1;
                X shared = 1;
                for (int k = 0; k < count; ++k) {
                    const auto flush = in_lanes<lane_t<Real>>(found.anchors[nearby.member_at(k)].flush) > 0;
                    const X alpha = nearby.ramp_at(k);
                    others = select(flush, others, others * alpha);
                    shared = select(flush, shared_ramp(shared, alpha), shared);
                }
                open = select(any_flush, others * shared, open);
            });
        }

        // On one surface the others' weights vanish, and so do their gradients.
        const auto weight = [&](int k) EDDY_LAMBDA {
            X w = most(1 - nearby.ramp_at(k), 0);
            for (int j = 1; j < count; ++j) {
                const int next = k + j < count ? k + j : k + j - count;
                if (!nearby.layers_meet(k, next)) continue;
                const X other = nearby.ramp_at(next);
                w = w * (other * other);
            }
            return w;
        };
        X total = 0;
        lane_t<Real> surfaces = 0;
        const auto on_surface = [&](int k) EDDY_LAMBDA {
            return select(abs(primal(nearby.ramp_at(k))) < 0.0625, 1, lane_t<Real>(0));
        };
        for (int k = 0; k < count && !only_member; ++k) {
            total = k == 0 ? weight(k) : total + weight(k);
            surfaces = surfaces + on_surface(k);
        }
        // Where surfaces meet, all weights vanish. Those surfaces then share alike.
        const auto meet = (primal(total) < 0x1p-60) & (surfaces > 0);
        const X inverse = only_member ? X(1) : 1 / select(meet, X(surfaces), most(total, 0x1p-60));

        Psi blend = psi;
        Psi lone = psi;
        mask_t<Real> is_lone = lane_t<Real>(1) < 0;
        for (int k = 0; k < count; ++k) {
            Psi own = own_potential<Psi>(nearby.member_at(k), p, at, nearby, found);
            if constexpr (over_hills) {
                // A wind that follows the ground slides along it already, so the ground's layer leaves it alone.
                const auto unit = found.anchors[nearby.member_at(k)].height_unit * found.hills.relief;
                if (!none_set(unit > 0))
                    own = select(in_lanes<lane_t<Real>>(unit) > 0, own + found.hills.potential(height), own);
            }
            const auto alone = [&]() EDDY_LAMBDA { return own + (psi - own) * open; };
            if (only_member) return alone();
            const Psi term = (own - psi) * (select(meet, X(on_surface(k)), weight(k)) * inverse);
            blend = k == 0 ? term : blend + term;
            if (nested) {
                // In one member's layer alone, nested calls round as each would by itself.
                const X alpha = nearby.ramp_at(k);
                const auto only = (alpha < 1) & (alpha == open) & (open != 0);
                lone = select(only, alone(), lone);
                is_lone = is_lone | only;
            }
        }
        const Psi result = psi + blend * (1 - open);
        return nested ? select(is_lone, lone, result) : result;
    }

    /// The potential on member i, less the common gauge.
    template <class Psi, class Real, class X, int N, class Nearby, class Survey>
    EDDY_INLINE static constexpr Psi own_potential(int i, [[maybe_unused]] const vec<Real, N>& p,
                                                   [[maybe_unused]] const vec<X, N>& at,
                                                   [[maybe_unused]] const Nearby& nearby, const Survey& found) {
        const auto& anchor = found.anchors[i];
        Psi own = anchor.template constant<X>();
        if constexpr (moves) {
            if (anchor.has.moves) own = anchor.motion(at) + anchor.template constant<X>();
        }
        if constexpr (N == 3 && (Windy || moves)) {
            const auto in_use = found.fitted.template in_use<Real>();
            if_needed(in_use, own, [&]() EDDY_LAMBDA {
                Psi fitted = own + found.fitted.change(i, at);
                if constexpr (blends<N>) {
                    if (!none_set(found.fitted.template blends<Real>()))
                        fitted = fitted + found.fitted.blend(i, p, nearby);
                }
                own = select(in_use, fitted, own);
            });
        }
        return own;
    }
};

/// The deflection by a list, as a part of a tape. Its operations would have to serve for every pair of members.
template <int N, bool Windy>
struct listed_deflection {
    static constexpr const char* name = "boundary";
    static constexpr int width = N == 2 ? 0 : 3;
    static constexpr bool precompiled = Windy;
    static constexpr bool changes = true;

    member_list<N> members;
    bool nested;
    std::shared_ptr<list_surveys<N>> surveys;
    bool narrow; ///< Which of them is sure to be there.
    u32 tag = 0;

    EDDY_API u64 serial(const context& /*q*/) const {
        return reinterpret_cast<std::uintptr_t>(surveys.get()) + u64{narrow};
    }

    template <class Psi, class Lane, class Query>
    EDDY_INLINE Psi changed(const Psi& psi, const vec<Lane, N>& p, const Query& q) const {
        return deflection<member_list<N>, Windy>::of(members, nested, surveys->template in<precision_t<Lane>>(), psi, p,
                                                     q);
    }
};

} // namespace eddy::detail
