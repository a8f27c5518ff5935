// Potentials shaped by a signed distance: flow that slides around obstacles, or stays in a region.
#pragma once

#include "../lanes/control.hpp"
#include "anchor.hpp"

namespace eddy {

struct boundary_options {
    option<double> width = 1; ///< How far from the surface the flow changes, in the caller's units. Above 0.

    template <class Require>
    EDDY_API constexpr void rules(const Require& require) const {
        require(detail::positive(width), "width must be above 0 and finite", width);
    }
};

namespace detail {

/// (15r - 10r^3 + 3r^5) / 8, clamped at +-1, where its first two derivatives vanish.
template <class X>
EDDY_INLINE constexpr X ramp(const X& x) {
    const X r = clamp(x, -1, 1);
    const X square = r * r;
    return r * (square * (square * 0.375 - 1.25) + 1.875);
}

/// Blends the potential into the obstacles' own. With `open` the product of their ramps, that is
/// own + open * (psi - own). On a surface `open` is 0 and its gradient is normal, so it adds only sliding.
struct sliding {
    template <class Psi, class X, int N, int Count, class Group>
    EDDY_INLINE static constexpr Psi shaped(const Psi& psi, const vec<X, N>& p, const array<X, Count>& distance,
                                            const array<anchor<lane_t<X>, N>, Count>& anchors, const Group& group) {
        array<X, Count> alpha;
        array<Psi, Count> own;
        X open;
        group.members.for_each([&](int i, const auto& member) EDDY_LAMBDA {
            alpha[i] = ramp(distance[i]);
            open = i == 0 ? alpha[i] : open * alpha[i];
            if constexpr (requires { member.motion(p); })
                own[i] = member.motion(clamp(p - anchors[i].centre, -0x1p40, 0x1p40)) + anchors[i].constant();
            else own[i] = anchors[i].constant();
        });
        Psi blend = own[0];
        if constexpr (Count > 1) {
            // On one surface the others' weights vanish, and so do their gradients.
            array<X, Count> weight;
            EDDY_UNROLL
            for (int i = 0; i < Count; ++i) {
                weight[i] = most(1 - alpha[i], 0);
                EDDY_UNROLL
                for (int j = 1; j < Count; ++j)
                    weight[i] = weight[i] * (alpha[(i + j) % Count] * alpha[(i + j) % Count]);
            }
            const X inverse = 1 / most(sum_over<Count>([&](int i) EDDY_LAMBDA { return weight[i]; }), 0x1p-60);
            blend = sum_over<Count>([&](int i) EDDY_LAMBDA { return (own[i] - psi) * (weight[i] * inverse); });
            return psi + blend * (1 - open);
        } else {
            return blend + (psi - blend) * open;
        }
    }

    template <class Psi>
    EDDY_INLINE static constexpr Psi far_off(const Psi& psi) {
        return psi;
    }
};

/// Keeps the potential inside a region, and lets it fade to 0 outside.
struct confining {
    template <class Psi, class X, int N, class Group>
    EDDY_INLINE static constexpr Psi shaped(const Psi& psi, const vec<X, N>& /*p*/, const array<X, 1>& distance,
                                            const array<anchor<lane_t<X>, N>, 1>& anchors, const Group& /*group*/) {
        return (psi - anchors[0].constant()) * (0.5 - ramp(distance[0] * 2 - 1) * 0.5);
    }

    template <class Psi>
    EDDY_INLINE static constexpr Psi far_off(const Psi& psi) {
        return per_number([]<class X>(const X&) EDDY_LAMBDA { return X(0); }, psi);
    }
};

/// `Rule` gives the potential within a width of the group, and further off. Distances are in widths.
template <class Rule, field F, field Group>
struct bounded : adaptor<bounded<Rule, F, Group>, F> {
    static constexpr field_kind kind = F::kind.swept_only_if(false);
    static_assert(!F::kind.curled,
                  "eddy: boundary and plume take a potential, not a flow. Write curl(boundary(potential, ...))");
    anchored<F, Group> scene;

    EDDY_API constexpr bounded(const F& f, const Group& group, const boundary_options& o)
        : bounded::adaptor(f), scene{potential<F>(f), group, 1 / figure((enforce(o), o.width.value)),
                                     std::same_as<Rule, sliding> && f.describe(3).windy} {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        static_assert(N == 2 || N == 3, "eddy: boundary and plume need a 2D or 3D point");
        const auto psi = scene.ambient.sample(p, q);
        array<output_t<Real, N, Query>, Group::count> distance;
        mask_t<Real> close;
        scene.group.members.for_each([&](int i, const auto& member) EDDY_LAMBDA {
            distance[i] = distance_to<Query::slopes>(member, p) * read<Real>(scene.inverse_width);
            close = i == 0 ? distance[i] < 1 : close | (distance[i] < 1);
        });
        auto result = Rule::far_off(psi);
        if_needed(close, result, [&]() EDDY_LAMBDA {
            const auto moored = scene.template moored<lane_t<Real>, N>(q.shared);
            const auto at = variables(p, q);
            auto gauge = per_number([]<class X>(const X&) EDDY_LAMBDA { return X(0); }, psi);
            if constexpr (N == 3) {
                if (scene.gauged) gauge = moored.gauge.at(at);
            }
            result =
                select(close, Rule::shaped(psi - gauge, at, distance, moored.anchors, scene.group) + gauge, result);
        });
        return result;
    }

    EDDY_API constexpr summary describe(space domain) const { return scene.describe(domain); }
};

template <class Rule, field F, field Group>
EDDY_API constexpr auto make_bounded(const F& f, const Group& group, const boundary_options& options) {
    return bounded<Rule, F, Group>(f, group, options);
}

} // namespace detail

/// A potential whose curl slides along `obstacle`, and is unchanged more than `width` from it. The obstacle is
/// any signed distance field, `moving(...)` or `obstacles(...)`. Add winds and masks first, and apply this last.
template <field_like F, field_like Obstacle>
EDDY_API constexpr auto boundary(const F& potential, const Obstacle& obstacle, const boundary_options& options = {}) {
    static_assert(decltype(obstacles(obstacle))::all_in_sight,
                  "eddy: apply moving and obstacles last, as in moving(translate(shape, ...), velocity)");
    return detail::make_bounded<detail::sliding>(as_field(potential), obstacles(obstacle), options);
}

/// A potential whose curl is unchanged inside `region`, a signed distance field, and dies out within `width`
/// outside it. Nothing may be lost, so what a wind carries up a plume comes back down in that layer.
template <field_like F, field_like Region>
EDDY_API constexpr auto plume(const F& potential, const Region& region, const boundary_options& options = {}) {
    return detail::make_bounded<detail::confining>(as_field(potential),
                                                   detail::obstacle_group<field_t<Region>>(as_field(region)), options);
}

} // namespace eddy
