// Derivatives, potentials and advection.
#pragma once

#include "../../flow/particles/advect.hpp"
#include "../../flow/potentials.hpp"
#include "../../flow/speed.hpp"
#include "potential.hpp"

namespace eddy::detail::graphs {

/// `use(method)`, for the method of differentiation in argument 1.
template <class Use>
EDDY_API value with_method(const call& c, const Use& use) {
    if (!c.has(1) || c.inner(1).is("exact_derivative")) return use(exact_derivative{});
    const call method = c.inner(1);
    const optional_step eps = method.has(0) ? optional_step(method.number(0)) : optional_step();
    if (!method.has(0)) {
        const summary s = field_at(c, 0).describe(4);
        depend_on(s.finest.value.lanes, s.finest_known);
    }
    return method.is("central_difference") ? use(central_difference{eps}) : use(forward_difference{eps});
}

EDDY_RARE inline value gradient_node(const call& c) {
    return with_method(c, [&](const auto& by) { return padded(gradient(input_at(c, 0), by), c.dimensions); });
}

EDDY_RARE inline value curl_node(const call& c) {
    return with_method(c, [&](const auto& by) {
        const node_ptr psi = potential_at(c);
        return psi != nullptr ? padded(curl(vector_input(psi), by), c.dimensions, groups_of(c[0])) : value{};
    });
}

EDDY_RARE inline value with_speed_node(const call& c) {
    const value source = field_at(c, 0);
    note_measurement();
    depend_on_statistics(source, c.dimensions);
    const auto scaled = [&](const auto& f) {
        return padded(with_speed(f, c.live_number(1)), source.width, groups_of(source));
    };
    if (source.width == 0) return scaled(scalar_input(source.field));
    if (source.width == c.dimensions && (source.width == 2 || source.width == 3))
        return scaled(vector_input(source.field));
    return c.refuse_at(0, "source must be a potential or a flow, but is " + source.in_words(), true);
}

/// The profile of a vortex whose radius and speed are the arguments from k on.
EDDY_APART inline void follow_profile(swirl& profile, const call& c, int k) {
    const live height = apply<op::multiply>(apply<op::multiply>(c.live_number(k + 1), c.live_number(k)), exp(0.5));
    if (height.number.tag == 0) return;
    profile.height = following(profile.height, height);
    profile.inverse = following(profile.inverse, apply<op::divide>(1, c.live_number(k)));
}

EDDY_API inline vortex_options vortex_options_at(const call& c, int k) {
    const vortex_options options{c.live_number(k).number.wide, c.live_number(k + 1).number.wide};
    return accepted(options) ? options : vortex_options{};
}

template <int N>
EDDY_RARE value vortex_node(const call& c) {
    if (c.has(1) != (N == 3)) return c.refuse("a vortex has an axis in 3D, and none in 2D");
    auto made = [&] {
        if constexpr (N == 2) return vortex(live_vector<2>(c[0]), vortex_options_at(c, 2));
        else return vortex(live_vector<3>(c[0]), live_vector<3>(c[1]), vortex_options_at(c, 2));
    }();
    follow_profile(made.profile, c, 2);
    return stored<N>(made);
}

template <int N>
EDDY_RARE value advected_node(const call& c) {
    const bool kept = c.inner(0).is("keep_out");
    const call holder = kept ? c.inner(0) : c;
    if (holder.inner(0).is("boundary") || holder.inner(0).is("plume") ||
        (holder[0].contents().potential && !holder[0].contents().curled))
        return holder.refuse_at(0, "this is a potential, and not a flow. Write curl(...) around it");
    if (holder[0].is == value::sort::other || holder[0].width != N) {
        return holder.refuse_at(
            0, "flow must have the point's " + std::to_string(N) + " components, but is " + holder[0].in_words(), true);
    }
    const live dt = c.live_number(1);
    const advect_options options{dt.number.wide, c.choice<integrator>(2)};
    if (!accepted(options)) return {};
    const auto following_dt = [&](auto step) {
        const runge_kutta per_dt({1, options.method});
        for (int s = 0; s < per_dt.count && dt.number.tag != 0; ++s) {
            runge_kutta::stage& own = step.method.stages[s];
            own.ahead = following(own.ahead, apply<op::multiply>(dt, per_dt.stages[s].ahead.wide));
            own.weight = following(own.weight, apply<op::multiply>(dt, per_dt.stages[s].weight.wide));
        }
        node* made = new leaf<decltype(step), N>(step);
        made->groups = groups_of(holder[0]);
        return field_value(adopted(made));
    };
    const any_vector_field<N> flow(field_at(holder, 0).field);
    return kept ? following_dt(advected(keep_out(flow, scalar_at<N>(holder, 1)), options))
                : following_dt(advected(flow, options));
}

template <class Table>
EDDY_RARE void add_flows(Table& all) {
    const rows derivatives{all, "Derivatives"};
    const node_argument method =
        optional(one_of_words({"method", kind::node, "How to differentiate. Left out, it is exact."},
                              {"exact_derivative", "central_difference", "forward_difference"}));
    derivatives.add({"gradient",
                     "The vector of a field's partial derivatives",
                     {{"source", kind::scalar_field, "The field to differentiate"}, method}},
                    &gradient_node);
    const auto setting = [](const call&) { return value{}; };
    const node_argument eps =
        optional({"eps", kind::number, "The step. Left out, it follows the finest feature.", {}, 1e-37, 1e37});
    derivatives.add({"exact_derivative", "A method: derivatives from the same pass as the value"}, setting,
                    spelling::braces);
    derivatives.add({"central_difference", "A method: differences between the samples on both sides", {eps}}, setting,
                    spelling::braces);
    derivatives.add({"forward_difference", "A method: differences from the sample ahead", {eps}}, setting,
                    spelling::braces);

    const rows flow{all, "Flow"};
    flow.add({"curl", "A flow with no divergence", {potential_argument(), method}, 2, 3}, &curl_node).role =
        node_role::curl;
    flow.add({"cross_gradients",
              "A flow with no divergence that runs along the level surfaces of two fields",
              {{"a", kind::scalar_field, "Noise, say"},
               {"b", kind::scalar_field, "Other noise, or the distance to a surface"}},
              3,
              3},
             [](const call& c) {
                 return in_dimensions<3, 3>(
                     c, [&]<int N>() { return stored<N>(cross_gradients(scalar_at<N>(c, 0), scalar_at<N>(c, 1))); });
             });
    flow.add({"with_speed",
              "Scales a potential or a flow to a typical speed",
              {{"source", kind::field, "A potential or a flow"},
               {"speed", kind::number, "The root mean square, in units for each unit of time", {}, 0}}},
             &with_speed_node)
        .role = node_role::speed;
    flow.add({"uniform_wind",
              "The potential of a constant velocity",
              {{"velocity", kind::vector, "In units for each unit of time"}},
              2,
              3},
             [](const call& c) {
                 return in_dimensions<2, 3>(c, [&]<int N>() { return stored<N>(uniform_wind(live_vector<N>(c[0]))); });
             });

    const node_argument centre = used_as(role::place, {"centre", kind::vector, "Where its middle is"});
    const node_argument radius = option_of(
        {"radius", kind::number, "Where the vortex is fastest. It must be above 0.", vortex_options{}.radius, 0});
    const node_argument speed = option_of({"speed", kind::number, "How fast it is there", vortex_options{}.speed});
    flow.add({"vortex",
              "The potential of a vortex",
              {centre, optional({"axis", kind::vector, "In 3D, the line that it turns around"}), radius, speed},
              2,
              3},
             [](const call& c) { return in_dimensions<2, 3>(c, [&]<int N>() { return vortex_node<N>(c); }); });
    flow.add({"vortex_ring",
              "The potential of a smoke ring",
              {centre,
               {"axis", kind::vector, "The way that the flow passes through the hole"},
               used_as(role::length,
                       {"ring_radius", kind::number, "The radius of the ring. It must be above 0.", {}, 0}, 0.25),
               radius,
               speed},
              3,
              3},
             [](const call& c) {
                 return in_dimensions<3, 3>(c, [&]<int N>() {
                     auto made = vortex_ring(live_vector<N>(c[0]), live_vector<N>(c[1]), c.live_number(2).number.wide,
                                             vortex_options_at(c, 3));
                     made.radius = c.live_number(2);
                     follow_profile(made.tube.profile, c, 3);
                     return stored<N>(made);
                 });
             });

    const advect_options usual{}; // GCC 16.2 crashes on a constexpr one in a template.
    flow.add(
        {"advected",
         "A particle's position after one step through a flow",
         {used_as(role::vectors, one_of_words({"flow", kind::field, "A flow, or a call of keep_out"}, {"keep_out"})),
          option_of({"dt", kind::number, "The step in time", usual.dt}),
          option_of(one_of_words({"method", kind::word, "The integrator", static_cast<int>(usual.method)},
                                 {"euler", "midpoint", "rk4"}))},
         2,
         3},
        [](const call& c) { return in_dimensions<2, 3>(c, [&]<int N>() { return advected_node<N>(c); }); });
    flow.add({"keep_out",
              "For advected, in place of a flow: particles stay on their own side of an obstacle",
              {{"flow"}, used_as(role::shape, {"obstacle", kind::scalar_field, "A signed distance"}, 0.125)},
              2,
              3},
             setting);
}

} // namespace eddy::detail::graphs
