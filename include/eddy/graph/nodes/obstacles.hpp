// Shapes, and the potentials that they bound.
#pragma once

#include "../../flow/obstacles/obstacle_range.hpp"
#include "boundary.hpp"

namespace eddy::detail::graphs {

template <int N>
EDDY_RARE value moving_node(const call& c) {
    const scalar_input obstacle = input_at(c, 0);
    const vec<live, N> velocity = live_vector<N>(c[1]);
    if (!c.has(2) && !c.has(3)) return stored<N>(moving(obstacle, velocity));
    if (!c.has(2) || (c[2].width == 0) != (N == 2)) return c.refuse_at(2, "spin is a number in 2D, and a vector in 3D");
    if (!c.has(3) && c.inner(0).is("obstacles")) return c.refuse("state the centre that a group spins about");
    const auto spin = [&] {
        if constexpr (N == 2) return c.live_number(2);
        else return live_vector<3>(c[2]);
    }();
    return c.has(3) ? stored<N>(moving(obstacle, velocity, spin, live_vector<N>(c[3])))
                    : stored<N>(moving(obstacle, velocity, spin));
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
    const node_argument centre = used_as(role::place, {"centre", kind::vector, "Where its middle is"});
    const node_argument radius = used_as(role::length, {"radius", kind::number, "How far it reaches", {}, 0}, 0.125);
    const auto add = [&](const char* name, const char* help, std::vector<node_argument> arguments,
                         value (*make)(const call&), spelling written = spelling::function) -> node_row& {
        return obstacles.add({name, help, std::move(arguments), 2, 3}, make, written);
    };
    add("sphere", "The signed distance to a ball or a disc", {centre, radius}, &shape_node<sphere, 0>, spelling::braces)
        .role = node_role::ball;
    add("box", "The signed distance to a box that is lined up with the axes",
        {centre, used_as(role::length, {"half_size", kind::vector, "From the centre to the faces", {}, 0}, 0.125)},
        &shape_node<box, 0, 1>, spelling::braces);
    add("plane", "The signed distance to a half space",
        {used_as(role::place, {"point", kind::vector, "Any point on its surface"}),
         {"normal", kind::vector, "It points away from the solid."}},
        &shape_node<plane, 0, 1>, spelling::braces);
    add("capsule", "The signed distance to everything within a radius of a line segment",
        {used_as(role::place, low_end({"from", kind::vector, "One end of the segment"}), -0.2),
         used_as(role::place, {"to", kind::vector, "The other end"}, 0.2), radius},
        &shape_node<capsule, 0, 1>, spelling::braces);

    const node_argument obstacle =
        used_as(role::shape, {"obstacle", kind::scalar_field, "A signed distance, which is negative inside"}, 0.125);
    add("obstacles", "Several obstacles for one boundary", {repeated(obstacle)}, [](const call& c) {
        return in_dimensions<2, 3>(c, [&]<int N>() {
            std::vector<any_field<N>> each;
            for (const int k : c.repeats_of(0)) each.push_back(scalar_at<N>(c, k));
            return stored<N>(obstacle_list<N>(std::move(each)));
        });
    });
    add("moving", "States how an obstacle is moving, so that it pushes the flow aside",
        {obstacle,
         {"velocity", kind::vector, "In units for each unit of time"},
         optional({"spin", kind::per_axis, "Radians for each unit of time: a number in 2D, and a vector in 3D"}),
         optional({"centre", kind::vector, "What it spins about. Left out, that is its own centre."})},
        [](const call& c) { return in_dimensions<2, 3>(c, [&]<int N>() { return moving_node<N>(c); }); });

    add("boundary", "A potential whose curl slides along an obstacle",
        {potential_argument(), used_as(role::solid, obstacle, obstacle.share),
         option_of({"width",
                    kind::number,
                    "How far out the flow changes. It must be above 0. Left out, it follows the obstacle's size.",
                    {},
                    0})},
        [](const call& c) { return in_dimensions<2, 3>(c, [&]<int N>() { return boundary_node<N>(c); }); });
    add("plume", "A potential whose curl dies out beyond a region",
        {potential_argument(), used_as(role::shape, {"region", kind::scalar_field, obstacle.help}, obstacle.share),
         option_of({"width",
                    kind::number,
                    "How far outside the region it dies out. It must be above 0. Left out, it is 1.",
                    {},
                    0})},
        [](const call& c) {
            return in_dimensions<2, 3>(c, [&]<int N>() {
                const any_field<N> region = scalar_at<N>(c, 1);
                depend_on_scene(c, can_follow(region));
                const node_ptr psi = potential_at(c);
                if (psi == nullptr) return value{};
                return stored<N>(confined<stored_potential<N>, any_field<N>>(stored_potential<N>(psi),
                                                                             {region, inverse_width_of(c)}));
            });
        });
}

} // namespace eddy::detail::graphs
