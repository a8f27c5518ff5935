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

/// Without `MayNest`, it has no code for members that come from several calls of `boundary`.
template <field F, member_range Members, bool MayNest>
struct bounded : adaptor<bounded<F, Members, MayNest>, F> {
    static constexpr field_kind kind = potential<F>::kind.swept_only_if(false).marked(mark::layer);
    using scene_t = scene<F, Members, true>;
    scene_t setting;
    bool nested;
    bool done; ///< Whether the potential is a stored `boundary` that has taken in these members already.

    EDDY_API constexpr bounded(const F& f, const Members& members, bool from_several, bool taken_in = false)
        : bounded::adaptor(f), setting(f, members), nested(from_several), done(taken_in) {
        vet(taken_in || (kind_of(f).marks & mark::layer) == 0,
            "this potential has a boundary inside an adaptor or a graph's output, and a second one would push the flow "
            "through its obstacles. Write one boundary(potential, obstacles(a, b)), with the adaptors inside it")
            .of_meaning_only();
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        static_assert(N == 2 || N == 3, "eddy: boundary and plume need a 2D or 3D point");
        const auto psi = setting.ambient.sample(p, q);
        if (q.is_measuring() || q.calm || (is_stored<F> && done)) return psi;
        if constexpr (Members::fixed_count == 0 && tape::may_call_parts<Real>) {
            if (isa_t<Real>::can_call_with(p, psi))
                return isa_t<Real>::call_part(as_part<N>(is_narrow<Real>()), p, q, psi);
        }
        return setting.template with_survey<lane_t<Real>, N>([&](const auto& found) EDDY_LAMBDA {
            return deflection<Members, scene_t::windy>::of(setting.members, MayNest && nested, found, psi, p, q);
        });
    }

    /// For a list. The survey is taken now, because the part keeps no potential.
    template <int N>
    EDDY_API listed_deflection<N, scene_t::windy> as_part(bool narrow) const {
        const auto take = [](const auto& /*found*/) {};
        if (narrow) setting.template with_survey<single<float>, N>(take);
        else setting.template with_survey<single<double>, N>(take);
        return {setting.members, nested, setting.surveys(), narrow};
    }

    EDDY_INLINE constexpr const scene_t& grouping() const
        requires any_quick_to_ask<Members>
    {
        return setting;
    }

    EDDY_API constexpr summary describe(space domain) const { return setting.describe(domain); }
};

template <class F>
inline constexpr bool is_bounded = false;
template <class F, class Members, bool MayNest>
inline constexpr bool is_bounded<bounded<F, Members, MayNest>> = true;

template <int N>
using listed_boundary = bounded<stored_potential<N>, member_list<N>, true>;

/// If the potential is a stored `boundary`, this adds the members to it, and returns true.
template <field F, member_range Members>
EDDY_API constexpr bool take_in(F& /*f*/, const Members& /*members*/) {
    return false;
}
template <int N, member_range Members>
    requires(N == 2 || N == 3)
EDDY_API bool take_in(stored_potential<N>& f, const Members& members) {
    const auto* known = static_cast<const stored_obstacle<N>*>(f.obstacle());
    if (known == nullptr || known->with_members == nullptr) return false;
    member_list<N> more;
    more.append(members);
    f = stored_potential<N>(known->with_members(known->field, more));
    return true;
}

template <field F, member_range Members, bool MayNest, int N>
    requires(N == 2 || N == 3)
struct obstacle_finder<bounded<F, Members, MayNest>, N> {
    EDDY_API static std::shared_ptr<const obstacle_facts> of(const bounded<F, Members, MayNest>& f) {
        const auto stored = std::make_shared<stored_obstacle<N>>();
        stored->field = &f;
        stored->with_members = &with_members;
        return stored;
    }

private:
    EDDY_RARE static node_ptr with_members(const void* field, const member_list<N>& more) {
        const auto& setting = static_cast<const bounded<F, Members, MayNest>*>(field)->setting;
        stored_potential<N> ambient;
        if constexpr (width_of<F, single<float>, N, query<>> == (N == 2 ? 0 : 3)) ambient = setting.ambient.source;
        else ambient = setting.ambient;
        if (take_in(ambient, more)) return ambient.root();
        member_list<N> own;
        own.append(setting.members);
        return stored_potential<N>(listed_boundary<N>(ambient, joined(own, more), true)).root();
    }
};

/// Keeps the potential inside a region, and lets it fade to 0 outside.
template <field F, field Region>
struct confined : adaptor<confined<F, Region>, F> {
    static constexpr field_kind kind = potential<F>::kind.swept_only_if(false);
    scene<F, member_set<Region>, false> setting;

    EDDY_API constexpr confined(const F& f, const member<Region>& region)
        : confined::adaptor(f), setting(f, member_set(region)) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        static_assert(N == 2 || N == 3, "eddy: boundary and plume need a 2D or 3D point");
        const auto psi = setting.ambient.sample(p, q);
        if (q.is_measuring() || q.calm) return psi;
        return setting.template with_survey<lane_t<Real>, N>([&]<class Survey>(const Survey& found) EDDY_LAMBDA {
            const nearby_members<member_set<Region>, Survey, output_t<Real, N, Query>, false, Real, N> region(
                setting.members, found, p);
            const auto inside = 0.5 - ramp(region.distance[0] * 2 - 1) * 0.5;
            return select(region.close, (psi - found.anchors[0].template constant<Real>()) * inside, 0);
        });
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
    else return !holds<F, mark::motion>;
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
    // A second layer on top of the first would push the flow through the first's surfaces, so two calls become one.
    if constexpr (is_bounded<field_t<F>>) {
        const auto all = joined(f.setting.members, members);
        auto ambient = f.setting.ambient.source;
        const bool done = take_in(ambient, members);
        return bounded<decltype(ambient), std::remove_const_t<decltype(all)>, true>(ambient, all, true, done);
    } else {
        using Members = std::remove_const_t<decltype(members)>;
        auto ambient = f;
        const bool done = take_in(ambient, members);
        return bounded < field_t<F>, Members, Members::fixed_count == 0 > (ambient, members, false, done);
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
