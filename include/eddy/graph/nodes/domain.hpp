// The nodes that move the point at which a field is read.
#pragma once

#include "../../adapt/domain/project.hpp"
#include "../../adapt/domain/tile.hpp"
#include "../../adapt/domain/time.hpp"
#include "../../adapt/domain/transform.hpp"
#include "../../adapt/domain/warp.hpp"
#include "../../adapt/sampling/interpolate.hpp"
#include "rows.hpp"

namespace eddy::detail::graphs {

/// The large part of an offset goes into the cores' keys, through every scale on the way.
EDDY_API inline void depend_on_offset(double passed_on, const built& source) {
    depend_on(passed_on, passed_on != 0 ? source.zooms : 0);
}

EDDY_RARE inline void depend_on_offset(const split_offset<literal, any_size>& offset, const built& source) {
    for (const double passed_on : offset.passed_on.at) depend_on_offset(passed_on, source);
}

/// Argument 1 scales or turns the domain of argument 0. Whether a flow's vectors change with it depends on its values.
EDDY_API inline void note_linear_map(const call& c) {
    zoom_by(c[1], c[0]);
    if (c[0].contents().curled) depend_on(c[1].whole);
}

struct chosen_axes {
    static constexpr int room = 4;
    int count;
    array<int, room> axes;
    template <int N>
    static constexpr bool fit = true;
};

EDDY_RARE inline value project_node(const call& c) {
    const std::vector<int> places = c.repeats_of(1);
    if (places.size() > 4) return c.refuse_at(places[4], "project takes 1 to 4 axes");
    chosen_axes read{count_of(places), {}};
    for (int i = 0; i < read.count; ++i) read.axes[i] = axis_at(c, at(places, i));
    return on_components(
        field_at(c, 0), [&](const scalar_input& f) { return projected<scalar_input, chosen_axes>(f, read); }, false);
}

EDDY_RARE inline value reseed_node(const call& c) {
    std::unique_ptr<view> copy = view_of_all(field_at(c, 0).field);
    copy->seed = c.seed(1);
    return field_value(adopted(copy.release()));
}

EDDY_RARE inline value scale_node(const call& c) {
    note_linear_map(c);
    const auto adapt = [&](const auto& f) { return scaled(f, axis_values(c[1]), false); };
    return c[1].width == 0 ? on_components(field_at(c, 0), adapt) : on_flow_or_components(field_at(c, 0), adapt);
}

EDDY_RARE inline value translate_node(const call& c) {
    return on_components(field_at(c, 0), [&](const scalar_input& f) {
        const auto made = translate(f, axis_values(c[1]));
        depend_on_offset(made.map.parts, c[0]);
        return made;
    });
}

EDDY_RARE inline value transform_node(const call& c) {
    const call given = c.inner(1);
    if (!given.is_list() && c.dimensions == 2) {
        building::current->of_output = true;
        return c.refuse_at(
            1, "oblique_xy and oblique_xz turn 3D noise. For a 2D slice, write evolve(transform(noise, oblique_xy), 0)",
            true);
    }
    const int size = given.is_list() ? given.count() : 3;
    array<per_axis<literal, any_size>, 4> columns{};
    for (int column = 0; column < size && column < 4; ++column) {
        if (given.is_list() && (!given[column].is_numbers() || given[column].width != size))
            return given.refuse_at(column,
                                   "a matrix is a list of columns, each with as many numbers as there are columns");
        columns[column] = {{size}, {}};
        for (int row = 0; row < size; ++row) {
            columns[column].values[row] =
                given.is_list() ? given[column].numbers[row]
                                : literal((given.is("oblique_xy") ? oblique_xy : oblique_xz)[column][row]);
        }
    }
    if (size != c.dimensions && size != c.dimensions + 1)
        return c.refuse_at(1,
                           "the matrix must have as many columns as the point has dimensions, which is " +
                               std::to_string(c.dimensions) + ", or one more for a translation. It has " +
                               std::to_string(size),
                           true);
    note_linear_map(c);
    for (auto& column : columns.at) column = parameters(column, matrix_rule);
    return on_flow_or_components(field_at(c, 0), [&]<class F>(const F& f) {
        const transformed<F, literal, any_size> made(f, columns);
        if (size > c.dimensions) depend_on_offset(made.last, c[0]);
        return carrying(made);
    });
}

EDDY_RARE inline value scroll_node(const call& c) {
    return on_components(field_at(c, 0), [&](const scalar_input& f) {
        const auto made = scroll(f, axis_values(c[1]), c.live_number(2));
        depend_on_offset(made.map.parts.passed_on, c[0]);
        if (made.map.parts.passed_on != 0) depend_on(c[1].whole);
        return made;
    });
}

EDDY_RARE inline value evolve_node(const call& c) {
    if (c[0].contents().curled) return c.refuse(evolved_curl_rule);
    return on_components(field_at(c, 0), [&](const scalar_input& f) {
        const auto made = evolve(f, c.live_number(1));
        depend_on_offset(made.parts[c.dimensions - 1].passed_on, c[0]);
        return made;
    });
}

EDDY_RARE inline value warp_node(const call& c) {
    value moves = field_at(c, 1);
    if (moves.width != 0 && moves.width != c.dimensions) {
        return c.refuse_at(1,
                           "displacement must be a scalar field, or a vector one with the point's " +
                               std::to_string(c.dimensions) + " dimensions, but is " + moves.in_words(),
                           true);
    }
    const bool varies = c.has(2) && c[2].is_field();
    if (varies) moves = (term{moves} * pinned(term{c[2]})).held;
    const literal strength = varies ? literal(1) : parameter(c.live_number(2), "strength must be finite in float");
    if (has_complaint()) return {};
    const vector_input guide(as_vectors(moves, c.dimensions).field);
    return on_flow_or_components(
        field_at(c, 0), [&]<class F>(const F& f) { return warped<F, vector_input, true>(f, guide, strength); });
}

EDDY_RARE inline value compose_node(const call& c) {
    const vector_input position(field_at(c, 1).field);
    return on_components(field_at(c, 0), [&](const scalar_input& f) { return compose(f, position); });
}

EDDY_RARE inline value tile_node(const call& c) {
    depend_on(c[0].zooms, c[1].whole);
    per_axis<literal, any_size> period{{c[1].width}, {}};
    for (int a = 0; a < period.count; ++a) period.values[a] = period_from(c[1].numbers[a].wide);
    return on_components(field_at(c, 0), [&](const scalar_input& f) { return tiled(f, period); });
}

EDDY_RARE inline value interpolate_node(const call& c) {
    // Its source runs as a program of its own, which no live number reaches.
    depend_on(c[0].whole, c[1].whole);
    const value source = field_at(c, 0);
    note_measurement();
    if ((building::current->result.taps += (c.number(2) != 0 ? 2 : 1) * c.dimensions) > 16)
        return c.refuse(
            "these interpolates lie so deep in each other that a point would read their source more than 65,536 times");
    return gathered(source.width, false, [&](int k, value& made) {
        made = in_dimensions(c, [&]<int N>() {
            const auto cell = make_vec<N>([&](int a) { return c[1].number(a).wide; });
            return stored<N>(interpolate(any_field<N>(component_of(source, k).source), cell, {c.number(2)}));
        });
    });
}

template <class Table>
EDDY_RARE void add_domain(Table& all) {
    const rows domain{all, "Domain"};
    const node_argument source{"source", kind::field, "The field to read"};
    const node_argument time = used_as(role::time, {"t", kind::number, "The time"});

    domain
        .add({"project",
              "Reads a field along some of the point's axes, as a 2D height is read in a 3D world",
              {source, repeated(one_of_words({"axis", kind::node, "1 to 4 of x, y, z and w"}, {"x", "y", "z", "w"}))}},
             &project_node)
        .source_dimensions = [](const call& c) { return c.count() < 5 ? c.count() - 1 : 4; };

    domain.add({"reseed",
                "An unrelated copy of a whole composition",
                {source, {"seed", kind::seed, "Which copy. 0 is the field itself."}}},
               &reseed_node);

    domain
        .add({"scale",
              "Reads a field at factor times the point",
              {source, used_as(role::zoom, {"factor", kind::per_axis, "A greater one gives finer noise."})}},
             &scale_node)
        .role = node_role::scale;

    domain.add({"translate",
                "Reads a field at the point plus an offset",
                {source, {"offset", kind::per_axis, "The picture moves the other way."}}},
               &translate_node);

    domain.add({"transform",
                "Reads a field at a matrix times the point",
                {source, one_of_words({"matrix", kind::list,
                                       "A square list of columns. One size larger than the point, it is affine."},
                                      {"oblique_xy", "oblique_xz"})}},
               &transform_node);

    domain.add({"scroll",
                "Lets a pattern drift",
                {source, {"velocity", kind::per_axis, "In units for each unit of time"}, time}},
               &scroll_node);

    node_row& churn = domain.add(
        {"evolve", "Lets a pattern churn in place, by reading it in one more dimension", {source, time}, 1, 3},
        &evolve_node);
    churn.role = node_role::churn;
    churn.source_dimensions = [](const call& c) { return c.dimensions < 4 ? c.dimensions + 1 : 4; };

    domain.add(
        {"warp",
         "Pushes the point by another field",
         {source,
          used_as(role::displacement, {"displacement", kind::field, "A scalar one gives each axis its own channel."},
                  1.0 / 16),
          {"strength", kind::scalar_field, "How far a displacement of 1 moves the point", warp_options{}.strength}}},
        &warp_node);

    domain
        .add({"compose",
              "Reads a field at the position that another gives",
              {source, {"position", kind::field, "Its components are the new point."}}},
             &compose_node)
        .source_dimensions = [](const call& c) { return c[1].components(); };

    domain
        .add({"tile",
              "Makes a field repeat exactly",
              {source,
               used_as(role::period, {"period", kind::per_axis, "0 leaves an axis unbounded.", {}, 0, 1e18}, 0.5)}},
             &tile_node)
        .other_names = {{"seamless", "tile(source, period)"}};

    domain.add(
        {"interpolate",
         "Evaluates a field on a coarse lattice, and blends it in between",
         {source,
          used_as(role::length, {"cell", kind::per_axis, "The size of the lattice's cells", {}, 1e-18, 1e18}, 1.0 / 16),
          option_of({"cubic", kind::flag, "A blend whose slopes have no jumps", 0})}},
        &interpolate_node);
}

} // namespace eddy::detail::graphs
