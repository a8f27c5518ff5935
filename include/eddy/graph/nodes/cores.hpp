// The cores, the coordinates and an application's arrays.
#pragma once

#include "../../adapt/domain/project.hpp"
#include "../../adapt/jitter.hpp"
#include "../../noise/isotropic.hpp"
#include "../../noise/perlin.hpp"
#include "../../noise/simplex.hpp"
#include "../../noise/value.hpp"
#include "../../noise/white.hpp"
#include "rows.hpp"

namespace eddy::detail::graphs {

template <class Core>
EDDY_RARE value core_node(const call& c) {
    return in_dimensions(c, [&]<int N>() { return stored<N>(Core{.seed = c.seed(0)}); });
}

EDDY_APART inline cellular cellular_of(const call& c) {
    cellular cells{c.seed(0), c.number(1), c.choice<metric>(2), c.choice<cellular_result>(3), c.number(4)};
    if (cells.result == cellular_result::edge && cells.metric != metric::euclidean) {
        c.fail_at(3, "the result edge needs the metric euclidean. With another metric, use difference");
        cells.result = cellular_result::difference;
    }
    return cells;
}

template <int Axis>
EDDY_RARE value coordinate_node(const call& /*c*/) {
    return padded(coordinate<Axis>{});
}

template <class Table>
EDDY_RARE void add_cores(Table& all) {
    const rows cores{all, "Cores"};
    const node_argument seed = option_of({"seed", kind::seed, "Which of the 2^64 patterns", 0});
    const auto add = [&](const char* name, const char* help, value (*make)(const call&)) -> node_row& {
        return cores.add({name, help, {seed}}, make, spelling::braces);
    };
    add("value", "A random value at each lattice point, blended smoothly", &core_node<eddy::value>);
    add("perlin", "A random slope at each lattice point, where the noise is 0", &core_node<perlin>).role =
        node_role::noise;
    add("simplex", "Gradient noise on triangles or tetrahedra", &core_node<simplex>);
    add("isotropic", "Noise that is about equally strong everywhere, with no bands and no dots", &core_node<isotropic>);
    add("white", "An independent value for each unit cell", &core_node<white>);

    const cellular usual{}; // GCC 16.2 crashes on a constexpr one in a template.
    node_row& cellular_row = cores.add(
        {"cellular",
         "Distances to points that are scattered one to a cell",
         {seed,
          option_of({"jitter", kind::number, "0 is a regular grid, and 1 anywhere in the cell", usual.jitter, 0, 1}),
          option_of(one_of_words({"metric", kind::word, "How distance is measured", 0},
                                 {"euclidean", "manhattan", "chebyshev"})),
          option_of(one_of_words({"result", kind::word, "What it gives", 0},
                                 {"nearest", "second", "difference", "value", "edge", "third", "smooth"})),
          option_of(
              {"smoothness", kind::number, "How wide the result smooth rounds a crease", usual.smoothness, 0.001, 1})},
         2},
        [](const call& c) { return in_dimensions<2, 4>(c, [&]<int N>() { return stored<N>(cellular_of(c)); }); },
        spelling::braces);
    cellular_row.other_names = {{"voronoi", "cellular()"}, {"worley", "cellular()"}};

    const node_argument cells = one_of_words({"cells", kind::node, "The cellular noise"}, {"cellular"});
    cores.add({"cell_centre", "The position of the nearest point of cellular noise", {cells}, 2}, [](const call& c) {
        return in_dimensions<2, 4>(c, [&]<int N>() { return stored<N>(cell_centre(cellular_of(c.inner(0)))); });
    });
    cores.add({"with_jitter",
               "Cellular noise whose jitter varies through space",
               {cells, {"jitter", kind::scalar_field, "The jitter at each point, which is kept from 0 to 1"}},
               2,
               3},
              [](const call& c) {
                  return in_dimensions<2, 3>(
                      c, [&]<int N>() { return stored<N>(with_jitter(cellular_of(c.inner(0)), scalar_at<N>(c, 1))); });
              });

    cores.add({"sampled",
               "A field from an array that the application has added",
               {{"data", kind::data, "The array's name"},
                option_of({"linear", kind::flag, "A blend that never overshoots, but whose slopes jump", 0})}},
              [](const call& c) {
                  const auto& [name, data] = *c.inner(0).written().data;
                  if (data.dimensions != c.dimensions) {
                      fail("the data " + quote(name) + " has " + std::to_string(data.dimensions) +
                               " dimensions, but is read in " + std::to_string(c.dimensions) + ". Use project",
                           true);
                  }
                  return field_value(data.blended[c.choice<int>(1)]);
              });

    const rows constants{all, "Constants"};
    constants.add({"x", "The point's first coordinate"}, &coordinate_node<0>, spelling::constant);
    constants.add({"y", "The point's second coordinate", {}, 2}, &coordinate_node<1>, spelling::constant);
    constants.add({"z", "The point's third coordinate", {}, 3}, &coordinate_node<2>, spelling::constant);
    constants.add({"w", "The point's fourth coordinate", {}, 4}, &coordinate_node<3>, spelling::constant);
    constants.add({"true", "The number 1"}, [](const call&) { return number_value(1); }, spelling::constant);
    constants.add({"false", "The number 0"}, [](const call&) { return number_value(0); }, spelling::constant);
    const auto matrix = [](const call&) { return value{}; };
    constants.add({"oblique_xy", "A matrix that hides the lattice in slices of 3D noise at a fixed z"}, matrix,
                  spelling::constant);
    constants.add({"oblique_xz", "A matrix that hides it in slices at a fixed y"}, matrix, spelling::constant);
}

} // namespace eddy::detail::graphs
