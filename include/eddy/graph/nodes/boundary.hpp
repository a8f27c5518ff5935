// `boundary` in a graph, whose obstacles and potential may follow its parameters.
#pragma once

#include "../../flow/boundary/boundary.hpp"
#include "../following.hpp"
#include "potential.hpp"

namespace eddy::detail::graphs {

/// The solids of argument 1. A `min` of shapes knows its own, but one of other distances looks like any other field.
template <int N>
EDDY_RARE member_list<N> solids_at(const call& c, bool in_wind) {
    const auto members = [&](const call& of, int k) {
        return in_wind ? members_of<true>(scalar_at<N>(of, k)) : members_of<false>(scalar_at<N>(of, k));
    };
    member_list<N> all;
    for (std::vector<std::pair<call, int>> left{{c, 1}}; !left.empty();) {
        if (all.count() + count_of(left) > all.capacity) return members(c, 1);
        const auto [of, k] = left.back();
        left.pop_back();
        const call inner = of.inner(k);
        if (inner.is("min") && of[k].obstacle() == nullptr && inner[0].is_field() && inner[1].is_field()) {
            left.emplace_back(inner, 1);
            left.emplace_back(inner, 0);
        } else {
            all.append(members(of, k));
        }
    }
    return all;
}

/// Whether a tape can follow the live numbers of an obstacle's placement.
template <int N>
EDDY_API bool can_follow(const any_field<N>& obstacle) {
    const stored_obstacle<N>* known = stored_obstacle<N>::of(obstacle);
    return known == nullptr || known->depth <= known->most_depth;
}

/// The `member::inverse_width` that argument 2 gives.
EDDY_APART inline literal inverse_width_of(const call& c) {
    if (!c.has(2) || !accepted(boundary_options{c.live_number(2).number.wide})) return 0;
    return apply<op::divide>(1, c.live_number(2));
}

/// Notes what a survey depends on where it is worked out on the tape, as it is for a shader.
EDDY_APART inline void depend_on_scene(const call& c, bool follows) {
    if (c[0].contents().curled)
        c.fail_at(0, "this takes a potential, not a flow. Write curl(boundary(potential, ...))");
    if (!follows) return depend_on(c[0].whole, c[1].whole);
    const eddy_sizes sizes(field_at(c, 0).describe(space(c.dimensions).roughly()));
    depend_on(sizes.coarsest.value.lanes, sizes.eddies.value.lanes);
}

/// A new value for a parameter needs a new survey, but no new recording. The survey evaluates the potential and the
/// obstacles, so it is taken of a twin whose fields share their programs with those of other versions.
template <int N>
struct live_boundary : listed_boundary<N> {
    using part = listed_deflection<N, true>;

    listed_boundary<N> surveyed;
    u32 tag;

    template <class Query>
    EDDY_RARE auto sample(const vec<recorded_real, N>& p, const Query& q) const {
        using Isa = recorded_real::isa;
        const auto psi = this->setting.ambient.sample(p, q);
        if (q.measuring || q.calm || !Isa::can_call_with(p, psi)) return listed_boundary<N>::sample(p, q);
        part made = surveyed.template as_part<N>(Isa::in_float());
        made.tag = tag;
        return Isa::call_part(made, p, q, psi);
    }

    EDDY_API const auto& grouping() const { return surveyed.grouping(); }

    EDDY_RARE static std::shared_ptr<const void> renew(const void* self, const void* before) {
        const auto& [old, q] = *static_cast<const tape::asked_part<part>*>(before);
        const listed_boundary<N>& now = static_cast<const live_boundary*>(self)->surveyed;
        return std::make_shared<const tape::asked_part<part>>(
            tape::asked_part<part>{now.template as_part<N>(old.narrow), q});
    }
};

template <int N>
EDDY_RARE value boundary_node(const call& c) {
    // A boundary of a boundary is one call with the obstacles of both.
    std::vector<call> nest{c};
    while (nest.back().inner(0).is("boundary")) nest.push_back(nest.back().inner(0));
    if (nest.size() == 1) note_measurement();
    if (has_complaint()) return {};
    member_list<N> members;
    for (auto each = nest.rbegin(); each != nest.rend(); ++each) {
        const literal inverse_width = inverse_width_of(*each);
        for (const auto& m : solids_at<N>(*each, may_blow(nest.back()[0])).all)
            members.all.push_back({m.distance, inverse_width});
    }
    const bool follows =
        std::all_of(members.all.begin(), members.all.end(), [](const auto& m) { return can_follow(m.distance); });
    for (const call& each : nest) depend_on_scene(each, follows);
    const node_ptr psi = potential_at(nest.back());
    if (psi == nullptr) return {};
    stored_potential<N> potential(psi);
    building::current->of_output = (psi->contents.marks & mark::layer) != 0; // Then `bounded` refuses it.
    const listed_boundary<N> plain(potential, members, nest.size() > 1);

    built& result = building::current->result;
    const bool is_live = building::current->live && !result.foreign && !has_complaint();
    if (is_live) {
        const auto below = std::make_shared<const live_operands>(c);
        spend(below->count());
        potential = decltype(potential)(live_operands::apart(below, potential.root(), members.count()));
        for (int i = 0; i < members.count(); ++i) {
            any_field<N>& distance = at(members.all, i).distance;
            distance = any_field<N>(live_operands::apart(below, distance.root(), i));
        }
    }
    value made = stored<N>(live_boundary<N>{plain, {potential, members, plain.nested}, is_live ? result.first_tag : 0});
    const live_boundary<N>& kept = static_cast<const leaf<live_boundary<N>, N>&>(*made.field).source;
    result.renew = &live_boundary<N>::renew;
    result.renewed_from = &kept;
    // A survey may be refused, and no recording would find that for a later version.
    building::current->of_output = !has_complaint() || building::current->of_output;
    if (is_live) kept.surveyed.template as_part<N>(true);
    return made;
}

} // namespace eddy::detail::graphs
