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

template <class P, int Size>
EDDY_API void depend_on_offset(const split_offset<P, Size>& offset, const built& source) {
    for (const double passed_on : offset.passed_on.at) depend_on_offset(passed_on, source);
}

/// Argument 1 scales or turns the domain of argument 0. Whether a flow's vectors change with it depends on its values.
EDDY_API inline void note_linear_map(const call& c) {
    zoom_by(c[1], c[0]);
    if (c[0].contents().curled) depend_on(c[1].whole);
}

/// `use(number)` or `use(vector)` in double, for an argument that the recording depends on.
template <int N, class Use>
EDDY_API value with_fixed_per_axis(const call& c, int k, const Use& use) {
    const double first = c.number(k);
    return c[k].width == 0 ? use(first) : use(make_vec<N>([&](int a) { return c[k].numbers[a].wide; }));
}

template <int Count>
struct chosen_axes {
    static constexpr int count = Count;
    array<int, Count> axes;

    template <int N>
    static constexpr bool fit = true;
};

template <int N>
EDDY_RARE value project_node(const call& c) {
    const std::vector<int> places = c.repeats_of(1);
    if (places.size() > 4) c.fail_at(places[4], "project takes 1 to 4 axes");
    return with_constant_size<1, 4>(count_of(places), [&](auto count) {
        chosen_axes<count> read{};
        for (int i = 0; i < count; ++i) read.axes[i] = axis_at(c, at(places, i));
        return on_components<N, count>(
            field_at(c, 0), [&]<class F>(const F& f) { return projected<F, decltype(read)>(f, read); }, false);
    });
}

template <int N>
EDDY_RARE value transform_node(const call& c) {
    const call given = c.inner(1);
    const int size = given.is_list() ? given.count() : 3;
    array<array<live, 4>, 4> entries{};
    for (int column = 0; column < size && column < 4; ++column) {
        if (given.is_list() && (!given[column].is_numbers() || given[column].width != size))
            given.fail_at(column, "a matrix is a list of columns, each with as many numbers as there are columns");
        for (int row = 0; row < size && row < 4; ++row) {
            entries[column][row] = given.is_list()
                                       ? live(given[column].numbers[row])
                                       : live((given.is("oblique_xy") ? oblique_xy : oblique_xz)[column][row]);
        }
    }
    if (size != N && size != N + 1)
        c.fail_at(1,
                  "the matrix must have as many columns as the point has dimensions, which is " + std::to_string(N) +
                      ", or one more for a translation. It has " + std::to_string(size),
                  true);
    if (has_complaint()) return {};
    note_linear_map(c);
    return with_constant_size<N, (N < 4 ? N + 1 : 4)>(size, [&](auto n) {
        const auto m =
            make_vec<n>([&](int column) { return make_vec<n>([&](int row) { return entries[column][row]; }); });
        return on_flow_or_components<N>(field_at(c, 0), [&]<class F>(const F& f) {
            const auto made = transform(f, m);
            if constexpr (n > N && F::kind.curled) depend_on_offset(made.source.last, c[0]);
            else if constexpr (n > N) depend_on_offset(made.last, c[0]);
            return made;
        });
    });
}

template <int N>
EDDY_RARE value warp_node(const call& c) {
    value moves = field_at(c, 1);
    if (moves.width != 0 && moves.width != N) {
        c.fail_at(1,
                  "displacement must be a scalar field, or a vector one with the point's " + std::to_string(N) +
                      " dimensions, but is " + moves.in_words(),
                  true);
        return {};
    }
    const bool varies = c.has(2) && c[2].is_field();
    if (varies) moves = (term{moves} * pinned(term{c[2]})).held;
    const literal strength = varies ? literal(1) : parameter(c.live_number(2), "strength must be finite in float");
    const auto by = [&]<class Guide>(const Guide& guide) {
        return on_flow_or_components<N>(
            field_at(c, 0), [&]<class F>(const F& f) { return warped<F, Guide, true>(f, guide, strength); });
    };
    if (has_complaint()) return {};
    return moves.width == 0 ? by(any_field<N>(moves.field)) : by(any_vector_field<N>(moves.field));
}

template <int N>
EDDY_RARE value interpolate_node(const call& c) {
    // Its source runs as a program of its own, which no live number reaches.
    depend_on(c[0].whole, c[1].whole);
    const value source = field_at(c, 0);
    note_measurement();
    if ((building::current->result.taps += c.number(2) != 0 ? 2 * N : N) > 16)
        fail(
            "these interpolates lie so deep in each other that a point would read their source more than 65,536 times");
    return with_fixed_per_axis<N>(c, 1, [&](const auto& cell) {
        return on_components<N>(source, [&](const auto& f) { return interpolate(f, cell, {c.number(2)}); }, false);
    });
}

template <class Table>
EDDY_RARE void add_domain(Table& all) {
    const rows domain{all, "Domain"};
    const node_argument source{"source", kind::field, "The field to read"};
    const node_argument time{"t", kind::number, "The time"};

    domain
        .add({"project",
              "Reads a field along some of the point's axes, as a 2D height is read in a 3D world",
              {source, repeated(one_of_words({"axis", kind::node, "1 to 4 of x, y, z and w"}, {"x", "y", "z", "w"}))}},
             [](const call& c) { return in_dimensions(c, [&]<int N>() { return project_node<N>(c); }); })
        .source_dimensions = [](const call& c) { return c.count() < 5 ? c.count() - 1 : 4; };

    domain.add({"reseed",
                "An unrelated copy of a whole composition",
                {source, {"seed", kind::seed, "Which copy. 0 is the field itself."}}},
               [](const call& c) {
                   value made = field_at(c, 0);
                   std::unique_ptr<view> copy = view_of_all(made.field);
                   copy->seed = c.seed(1);
                   made.field = adopted(copy.release());
                   return made;
               });

    domain.add({"scale",
                "Reads a field at factor times the point",
                {source, {"factor", kind::per_axis, "A greater one gives finer noise."}}},
               [](const call& c) {
                   note_linear_map(c);
                   return in_dimensions(c, [&]<int N>() {
                       if (c[1].width == 0)
                           return on_components<N>(field_at(c, 0),
                                                   [&](const auto& f) { return scale(f, c.live_number(1)); });
                       return on_flow_or_components<N>(field_at(c, 0),
                                                       [&](const auto& f) { return scale(f, live_vector<N>(c[1])); });
                   });
               });

    domain.add({"translate",
                "Reads a field at the point plus an offset",
                {source, {"offset", kind::per_axis, "The picture moves the other way."}}},
               [](const call& c) {
                   return in_dimensions(c, [&]<int N>() {
                       return with_per_axis<N>(c[1], [&](const auto& offset) {
                           return on_components<N>(field_at(c, 0), [&](const auto& f) {
                               const auto made = translate(f, offset);
                               depend_on_offset(made.map.parts, c[0]);
                               return made;
                           });
                       });
                   });
               });

    domain.add(
        {"transform",
         "Reads a field at a matrix times the point",
         {source, {"matrix", kind::list, "A square list of columns. One size larger than the point, it is affine."}}},
        [](const call& c) { return in_dimensions(c, [&]<int N>() { return transform_node<N>(c); }); });

    domain.add({"scroll",
                "Lets a pattern drift",
                {source, {"velocity", kind::per_axis, "In units for each unit of time"}, time}},
               [](const call& c) {
                   return in_dimensions(c, [&]<int N>() {
                       return with_per_axis<N>(c[1], [&](const auto& velocity) {
                           return on_components<N>(field_at(c, 0), [&](const auto& f) {
                               const auto made = scroll(f, velocity, c.live_number(2));
                               depend_on_offset(made.map.parts.passed_on, c[0]);
                               if (made.map.parts.passed_on != 0) depend_on(c[1].whole);
                               return made;
                           });
                       });
                   });
               });

    domain
        .add({"evolve", "Lets a pattern churn in place, by reading it in one more dimension", {source, time}, 1, 3},
             [](const call& c) {
                 vet(!c[0].contents().curled, evolved_curl_rule);
                 return in_dimensions<1, 3>(c, [&]<int N>() {
                     return on_components<N, N + 1>(field_at(c, 0), [&](const auto& f) {
                         const auto made = evolve(f, c.live_number(1));
                         depend_on_offset(made.parts[N - 1].passed_on, c[0]);
                         return made;
                     });
                 });
             })
        .source_dimensions = [](const call& c) { return c.dimensions < 4 ? c.dimensions + 1 : 4; };

    domain.add(
        {"warp",
         "Pushes the point by another field",
         {source,
          {"displacement", kind::field, "A scalar one gives each axis its own channel."},
          {"strength", kind::scalar_field, "How far a displacement of 1 moves the point", warp_options{}.strength}}},
        [](const call& c) { return in_dimensions(c, [&]<int N>() { return warp_node<N>(c); }); });

    domain
        .add({"compose",
              "Reads a field at the position that another gives",
              {source, {"position", kind::field, "Its components are the new point."}}},
             [](const call& c) {
                 return in_dimensions(c, [&]<int N>() {
                     return with_constant_size<1, 4>(c[1].components(), [&](auto m) {
                         const any_vector_field<N, m> position(field_at(c, 1).field);
                         return on_components<N, m>(field_at(c, 0),
                                                    [&](const auto& f) { return compose(f, position); });
                     });
                 });
             })
        .source_dimensions = [](const call& c) { return c[1].components(); };

    domain.add({"tile",
                "Makes a field repeat exactly",
                {source, {"period", kind::per_axis, "0 leaves an axis unbounded.", {}, 0, 1e18}}},
               [](const call& c) {
                   depend_on(c[0].zooms);
                   return in_dimensions(c, [&]<int N>() {
                       return with_fixed_per_axis<N>(c, 1, [&](const auto& period) {
                           return on_components<N>(field_at(c, 0), [&](const auto& f) { return tile(f, period); });
                       });
                   });
               });

    domain.add({"interpolate",
                "Evaluates a field on a coarse lattice, and blends it in between",
                {source,
                 {"cell", kind::per_axis, "The size of the lattice's cells", {}, 1e-18, 1e18},
                 option_of({"cubic", kind::flag, "A blend whose slopes have no jumps", 0})}},
               [](const call& c) { return in_dimensions(c, [&]<int N>() { return interpolate_node<N>(c); }); });
}

} // namespace eddy::detail::graphs
