// Shapes, and the potentials that they bound.
#pragma once

#include "../../flow/boundary.hpp"
#include "../../flow/obstacle_range.hpp"
#include "potential.hpp"

namespace eddy::detail::graphs {

template <int N>
EDDY_RARE value moving_node(const call& c) {
    const any_field<N> obstacle = scalar_at<N>(c, 0);
    const vec<live, N> velocity = live_vector<N>(c[1]);
    if (!c.has(2) && !c.has(3)) return stored<N>(moving(obstacle, velocity));
    if (!c.has(2) || (c[2].width == 0) != (N == 2)) c.fail_at(2, "spin is a number in 2D, and a vector in 3D");
    if (!c.has(3) && c.inner(0).is("obstacles")) fail("state the centre that a group spins about");
    if (has_complaint()) return {};
    const auto spin = [&] {
        if constexpr (N == 2) return c.live_number(2);
        else return live_vector<3>(c[2]);
    }();
    return c.has(3) ? stored<N>(moving(obstacle, velocity, spin, live_vector<N>(c[3])))
                    : stored<N>(moving(obstacle, velocity, spin));
}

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
        if (inner.is("min") && of[k].field.attached == nullptr && inner[0].is_field() && inner[1].is_field()) {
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

EDDY_API inline boundary_options boundary_options_of(const call& c) {
    const boundary_options options = c.has(2) ? boundary_options{c.number(2)} : boundary_options{};
    return accepted(options) ? options : boundary_options{};
}

/// Notes what a survey depends on. One that `follows` the parameters is worked out on the tape.
EDDY_APART inline void depend_on_scene(const call& c, bool follows) {
    if (c[0].field.contents.curled)
        c.fail_at(0, "this takes a potential, not a flow. Write curl(boundary(potential, ...))");
    if (follows) depend_on(field_at(c, 0).describe(space(c.dimensions).roughly()).coarsest.value.lanes);
    else depend_on(c[0].whole, c[1].whole);
}

template <int N>
EDDY_RARE value boundary_node(const call& c) {
    // A boundary of a boundary is one call with the obstacles of both.
    std::vector<call> nest{c};
    while (nest.back().inner(0).is("boundary")) nest.push_back(nest.back().inner(0));
    const call& innermost = nest.back();
    member_list<N> members;
    for (auto each = nest.rbegin(); each != nest.rend(); ++each) {
        for (member<any_field<N>>& m : solids_at<N>(*each, may_blow(innermost[0])).all)
            members.all.push_back({m.distance, boundary_options_of(*each).width.inverse()});
    }
    const auto potential = potential_at<N>(innermost);
    bounded<std::remove_const_t<decltype(potential)>, member_list<N>, true> made(potential, members, nest.size() > 1);

    // On the tape, each point pays for each obstacle. Past a few, a new recording costs less than that.
    made.follows_parameters =
        building::current->live && (members.count() <= 4 || building::current->for_shader) &&
        std::all_of(members.all.begin(), members.all.end(), [](const auto& m) { return can_follow(m.distance); });
    for (const call& each : nest) depend_on_scene(each, made.follows_parameters);
    value result = stored<N>(made);
    for (int wide = 0; wide < 2 && !made.follows_parameters; ++wide)
        result.groups[wide] = tape::grouper_of(*result.field.stored, wide != 0);
    return result;
}

template <template <class, int> class Shape, int... Vectors>
EDDY_RARE value shape_node(const call& c) {
    return in_dimensions<2, 3>(c, [&]<int N>() {
        constexpr int count = sizeof...(Vectors);
        if constexpr (std::constructible_from<Shape<live, N>, decltype(live_vector<N>(c[Vectors]))...>)
            return stored<N>(Shape<live, N>(live_vector<N>(c[Vectors])...));
        else return stored<N>(Shape<live, N>(live_vector<N>(c[Vectors])..., c.live_number(count)));
    });
}

template <class Table>
EDDY_RARE void add_obstacles(Table& all) {
    const rows obstacles{all, "Obstacles"};
    const node_argument centre{"centre", kind::vector};
    const node_argument radius{"radius", kind::number, "", {}, 0};
    const auto add = [&](const char* name, const char* help, std::vector<node_argument> arguments,
                         value (*make)(const call&), spelling written = spelling::function) {
        obstacles.add({name, help, std::move(arguments), 2, 3}, make, written);
    };
    add("sphere", "The signed distance to a ball or a disc", {centre, radius}, &shape_node<sphere, 0>,
        spelling::braces);
    add("box", "The same for a box that is lined up with the axes", {centre, {"half_size", kind::vector, "", {}, 0}},
        &shape_node<box, 0, 1>, spelling::braces);
    add("plane", "The same for a half space",
        {{"point", kind::vector}, {"normal", kind::vector, "It points away from the solid."}}, &shape_node<plane, 0, 1>,
        spelling::braces);
    add("capsule", "The same for everything within a radius of a line segment",
        {{"from", kind::vector}, {"to", kind::vector}, radius}, &shape_node<capsule, 0, 1>, spelling::braces);

    const node_argument obstacle{"obstacle", kind::scalar_field, "A signed distance, which is negative inside"};
    add("obstacles", "Several obstacles for one boundary", {repeated(obstacle)}, [](const call& c) {
        return in_dimensions<2, 3>(c, [&]<int N>() {
            std::vector<any_field<N>> each;
            for (const int k : c.repeats_of(0)) each.push_back(scalar_at<N>(c, k));
            return stored<N>(obstacle_list<N>(std::move(each)));
        });
    });
    add("moving", "States how an obstacle is moving, so that it pushes the flow aside",
        {obstacle,
         {"velocity", kind::vector},
         optional({"spin", kind::per_axis, "Radians for each unit of time: a number in 2D, and a vector in 3D"}),
         optional({"centre", kind::vector, "What it spins about. Left out, that is its own centre."})},
        [](const call& c) { return in_dimensions<2, 3>(c, [&]<int N>() { return moving_node<N>(c); }); });

    add("boundary", "A potential whose curl slides along an obstacle",
        {potential_argument(), obstacle,
         option_of({"width",
                    kind::number,
                    "How far out the flow changes. Left out, it follows the obstacle's size.",
                    {},
                    0})},
        [](const call& c) { return in_dimensions<2, 3>(c, [&]<int N>() { return boundary_node<N>(c); }); });
    add("plume", "A potential whose curl dies out beyond a region",
        {potential_argument(),
         {"region", kind::scalar_field, obstacle.help},
         option_of({"width", kind::number, "How far outside the region it dies out. Left out, it is 1.", {}, 0})},
        [](const call& c) {
            return in_dimensions<2, 3>(c, [&]<int N>() {
                const any_field<N> region = scalar_at<N>(c, 1);
                depend_on_scene(c, can_follow(region));
                return stored<N>(plume(potential_at<N>(c), region, boundary_options_of(c)));
            });
        });
}

} // namespace eddy::detail::graphs
