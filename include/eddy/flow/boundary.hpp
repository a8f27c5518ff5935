// Potentials shaped by a signed distance: flow that slides around obstacles, or stays in a region.
#pragma once

#include "scene.hpp"

namespace eddy {
namespace detail {

/// A width that reads as 1 until it is stated or changed.
struct optional_width : option<double> {
    bool stated = false;

    EDDY_API constexpr optional_width() : option(1) {}
    template <arithmetic A>
    EDDY_API constexpr optional_width(A width) : option(width), stated(true) {}
    EDDY_API constexpr optional_width(const option<double>& width) : option(width), stated(true) {}

    /// Its inverse, or 0 if it is left out.
    EDDY_API constexpr literal inverse() const { return stated || value != 1 ? 1 / single<double>(value) : 0; }
};

} // namespace detail

struct boundary_options {
    /// How far from the surface the flow changes, in the caller's units. Above 0. Left out, it is 1, or for `boundary`
    /// as much more as a large obstacle needs.
    detail::optional_width width{};

    template <class Demand>
    EDDY_API constexpr void rules(const Demand& demand) const {
        demand(detail::positive(width), "width must be above 0 and finite", width);
    }
};

namespace detail {

/// (15r - 10r^3 + 3r^5) / 8, clamped at +-1, where its first two derivatives vanish.
template <class X>
EDDY_INLINE constexpr X ramp(const X& x) {
    const X r = clamp(x, -1, 1);
    const X squared = r * r;
    return r * (squared * (squared * 0.375 - 1.25) + 1.875);
}

/// The distances to the members, in widths. A run-time list leaves out those that are too far from every lane
/// to change anything.
template <member_range Members, bool Slopes, class Real, int N>
struct nearby_members {
    static constexpr bool listed = Members::fixed_count == 0;
    array<output_t<Real, N, query<Slopes>>, Members::capacity> distance;
    mask_t<Real> close = lane_t<Real>(1) < 0; ///< Whether any is within a width.

    template <class Anchors>
    EDDY_INLINE constexpr nearby_members(const Members& members, const Anchors& anchors, const vec<Real, N>& p) {
        members.for_each([&](int i, const auto& m) EDDY_LAMBDA {
            const auto d = distance_to<Slopes>(m.distance, p) * in_lanes<lane_t<Real>>(anchors[i].inverse_width);
            close = close | (d < 1);
            if (listed && none_set(d < blend_range)) return;
            distance[listed ? count_ : i] = d;
            if constexpr (listed) indices_[count_++] = i;
        });
    }

    EDDY_INLINE constexpr int count() const { return listed ? count_ : Members::fixed_count; }

    /// Which member entry k is.
    EDDY_INLINE constexpr int index(int k) const { return listed ? indices_[k] : k; }

    /// Entry k's distance, with slopes only if X has them.
    template <class X>
    EDDY_INLINE constexpr const X& as(int k) const {
        if constexpr (std::same_as<X, Real> && Slopes) return distance[k].value;
        else return distance[k];
    }

private:
    int count_ = 0;
    array<int, Members::capacity> indices_;
};

/// Blends the potential into the obstacles' own. With `open` the product of their ramps, that is
/// own + open * (psi - own). On a surface `open` is 0 and its gradient is normal, so it adds only sliding.
/// With `Nested`, the members come from several calls of `boundary`.
template <field F, member_range Members, bool Nested>
struct bounded : adaptor<bounded<F, Members, Nested>, F> {
    static constexpr field_kind kind = F::kind.swept_only_if(false);
    using scene_t = scene<F, Members, true>;
    scene_t setting;

    EDDY_API constexpr bounded(const F& f, const Members& members) : bounded::adaptor(f), setting(f, members) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        static_assert(N == 2 || N == 3, "eddy: boundary and plume need a 2D or 3D point");
        auto psi = setting.ambient.sample(p, q);
        if (q.is_measuring()) return psi;
        const auto& found = setting.template surveyed<lane_t<Real>, N>();
        const auto at = variables(p, q);
        psi = scene_t::unblocked(psi, at, found.blocked);
        const nearby_members<Members, Query::slopes || blends<N>, Real, N> nearby(setting.members, found.anchors, p);
        if_needed(nearby.close, psi, [&]() EDDY_LAMBDA {
            if constexpr (N == 3 && scene_t::windy) {
                const auto gauge = found.gauge.at(at);
                psi = select(nearby.close, slide(psi - gauge, p, at, nearby, found) + gauge, psi);
            } else {
                psi = select(nearby.close, slide(psi, p, at, nearby, found), psi);
            }
        });
        return psi;
    }

    EDDY_API constexpr summary describe(space domain) const { return setting.describe(domain); }

private:
    /// Whether members may have gauges of their own to blend.
    template <int N>
    static constexpr bool blends = N == 3 && scene_t::windy && Members::fixed_count != 1;

    template <class Psi, class Real, class X, int N, class Nearby, class Survey>
    EDDY_INLINE constexpr Psi slide(const Psi& psi, const vec<Real, N>& p, const vec<X, N>& at, const Nearby& nearby,
                                    const Survey& found) const {
        const int count = nearby.count();
        // A set keeps its ramps. A list finds them again, to spare the stack.
        array<X, Nearby::listed ? 1 : Members::fixed_count> kept;
        const auto alpha = [&](int k) EDDY_LAMBDA {
            if constexpr (Nearby::listed) return ramp(nearby.template as<X>(k));
            else return kept[k];
        };
        X open = 1;
        for (int k = 0; k < count; ++k) {
            if constexpr (!Nearby::listed) kept[k] = ramp(nearby.template as<X>(k));
            open = k == 0 ? alpha(k) : open * alpha(k);
        }

        // On one surface the others' weights vanish, and so do their gradients.
        const auto weight = [&](int k) EDDY_LAMBDA {
            X w = most(1 - alpha(k), 0);
            for (int j = 1; j < count; ++j) {
                const X other = alpha(k + j < count ? k + j : k + j - count);
                w = w * (other * other);
            }
            return w;
        };
        const auto alone = [&](const Psi& own) EDDY_LAMBDA { return own + (psi - own) * open; };
        if (setting.members.count() == 1) return alone(own_potential<Psi>(nearby.index(0), p, at, nearby, found));

        X total = weight(0);
        for (int k = 1; k < count; ++k) total = total + weight(k);
        const X inverse = 1 / most(total, 0x1p-60);
        Psi blend = psi;
        Psi lone = psi;
        mask_t<Real> is_lone = lane_t<Real>(1) < 0;
        for (int k = 0; k < count; ++k) {
            const Psi own = own_potential<Psi>(nearby.index(k), p, at, nearby, found);
            const Psi term = (own - psi) * (weight(k) * inverse);
            blend = k == 0 ? term : blend + term;
            if constexpr (Nested) {
                // In one member's layer alone, nested calls round as each would by itself.
                const auto only = (alpha(k) < 1) & (alpha(k) == open) & (open != 0);
                lone = select(only, alone(own), lone);
                is_lone = is_lone | only;
            }
        }
        const Psi result = psi + blend * (1 - open);
        if constexpr (Nested) return select(is_lone, lone, result);
        else return result;
    }

    /// The potential on member i, less the common gauge.
    template <class Psi, class Real, class X, int N, class Nearby, class Survey>
    EDDY_INLINE static constexpr Psi own_potential(int i, [[maybe_unused]] const vec<Real, N>& p,
                                                   [[maybe_unused]] const vec<X, N>& at,
                                                   [[maybe_unused]] const Nearby& nearby, const Survey& found) {
        const auto& anchor = found.anchors[i];
        Psi own = anchor.template constant<X>();
        if constexpr (scene_t::moves) {
            if (anchor.has.moves) own = anchor.motion(at) + anchor.template constant<X>();
        }
        if constexpr (N == 3 && scene_t::fitted_in_3d) {
            const auto in_use = found.fitted.template in_use<Real>();
            if_needed(in_use, own, [&]() EDDY_LAMBDA {
                Psi fitted = own + found.fitted.change(i, at);
                if constexpr (blends<N>) fitted = fitted + found.fitted.blend(i, p, nearby);
                own = select(in_use, fitted, own);
            });
        }
        return own;
    }
};

template <class F>
inline constexpr bool is_bounded = false;
template <class F, class Members, bool Nested>
inline constexpr bool is_bounded<bounded<F, Members, Nested>> = true;

/// Keeps the potential inside a region, and lets it fade to 0 outside.
template <field F, field Region>
struct confined : adaptor<confined<F, Region>, F> {
    static constexpr field_kind kind = F::kind.swept_only_if(false);
    scene<F, member_set<Region>, false> setting;

    EDDY_API constexpr confined(const F& f, const member<Region>& region)
        : confined::adaptor(f), setting(f, member_set(region)) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        static_assert(N == 2 || N == 3, "eddy: boundary and plume need a 2D or 3D point");
        const auto psi = setting.ambient.sample(p, q);
        if (q.is_measuring()) return psi;
        const auto& found = setting.template surveyed<lane_t<Real>, N>();
        const nearby_members<member_set<Region>, Query::slopes, Real, N> region(setting.members, found.anchors, p);
        const auto inside = 0.5 - ramp(region.distance[0] * 2 - 1) * 0.5;
        return select(region.close, (psi - found.anchors[0].template constant<Real>()) * inside, 0);
    }

    EDDY_API constexpr summary describe(space domain) const { return setting.describe(domain); }
};

template <field_like F>
EDDY_API constexpr auto as_potential(const F& f) {
    static_assert(!field_t<F>::kind.surely_curled(),
                  "eddy: boundary and plume take a potential, not a flow. Write curl(boundary(potential, ...))");
    return as_field(f);
}

/// Whether each `moving` in a single solid is under nothing but wrappers, which carry its motion.
template <class F>
consteval bool shows_motion() {
    if constexpr (wrapped<F>) return shows_motion<inner_t<F>>();
    else return !contains<is_moving, F>;
}

} // namespace detail

/// A potential whose curl slides along `obstacle`, and is unchanged more than `width` from it. The obstacle is any
/// signed distance field, `moving(...)` or `obstacles(...)`. A half space turns the whole of a wind to run along it.
template <field_like F, field_like Obstacle>
EDDY_API constexpr auto boundary(const F& potential, const Obstacle& obstacle, const boundary_options& options = {}) {
    using namespace detail;
    enforce(options);
    const auto f = as_potential(potential);
    const auto members = changed(members_of<may_have_wind<field_t<F>>>(as_field(obstacle)), [&]<class M>(member<M> m) {
        static_assert(shows_motion<M>(), "eddy: an adaptor hides this obstacle's motion. Apply moving outside it");
        m.inverse_width = options.width.inverse();
        return m;
    });
    if constexpr (is_bounded<field_t<F>>) {
        // A second layer on top of the first would push the flow through the first's surfaces.
        const auto all = joined(f.setting.members, members);
        const auto& ambient = f.setting.ambient.source;
        return bounded<std::remove_cvref_t<decltype(ambient)>, std::remove_const_t<decltype(all)>, true>(ambient, all);
    } else {
        return bounded<field_t<F>, std::remove_const_t<decltype(members)>, false>(f, members);
    }
}

/// A potential whose curl is unchanged inside `region`, a signed distance field, and dies out within `width`
/// outside it. Nothing may be lost, so what a wind carries up a plume comes back down in that layer.
template <field_like F, field_like Region>
EDDY_API constexpr auto plume(const F& potential, const Region& region, const boundary_options& options = {}) {
    using namespace detail;
    enforce(options);
    return confined<field_t<F>, field_t<Region>>(as_potential(potential), {as_field(region), options.width.inverse()});
}

} // namespace eddy
