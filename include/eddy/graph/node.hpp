// What a node of a graph is: a row of the table that the parser, the printer, editors and the manual all read.
#pragma once

#include "../core/summary.hpp"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace eddy {

/// What an argument of a node may be.
enum class argument_kind {
    field,        ///< A field, a number or a vector.
    scalar_field, ///< A scalar field or a number.
    number,
    vector,   ///< A number for each axis.
    per_axis, ///< That, or one number for all axes.
    seed,
    flag, ///< `true` or `false`.
    word, ///< One of its `words`.
    data, ///< The name of an array that the application has added.
    list, ///< Items in square brackets: a matrix or a knot.
    node, ///< A call of one of the nodes in its `words`.
};

/// What an argument means to its node, as far as a tool needs to know.
enum class argument_role {
    none,
    input,        ///< The field that it reshapes. Without this role, that is its first field.
    vectors,      ///< A field that must be one of vectors.
    zoom,         ///< The node reads its first argument at this times the point.
    frequency,    ///< The same, as an option that may range over many powers of ten.
    period,       ///< The node makes its first argument repeat after this length.
    length,       ///< Any other length.
    place,        ///< A position.
    displacement, ///< A field of lengths that move the point.
    shape,        ///< A signed distance.
    solid,        ///< A signed distance that a flow slides around.
    time,         ///< The node moves its first argument as this changes.
    gain,         ///< At 0, only the first octave of a fractal is left.
    detail,       ///< Any other option of a fractal that is usually tuned.
    knot,         ///< `[in, out]`, for a curve of its first argument.
};

struct node_argument {
    std::string name;
    argument_kind kind = argument_kind::field;
    std::string help{};
    std::optional<double> fallback{}; ///< Its value if it is left out. For a word, that is its place among the words.
    double low = -detail::unbounded;  ///< A number must be at least this,
    double high = detail::unbounded;  ///< and at most this.
    std::vector<std::string> words{}; ///< For a field or a list, these are nodes that may stand in its place.
    bool optional = false;            ///< Whether it may be left out although it has no `fallback`.
    bool by_name = false;             ///< Whether it is an option, which is written `name = value`.
    bool repeats = false;             ///< Whether any number of these may follow.
    argument_role role = argument_role::none;
    double share = 0; ///< An editor starts it at this share of its picture: a size, or a place's way from the middle.
    double first = 1; ///< Where an editor has no better value, it starts with this.
};

/// What an editor writes a node for, without being asked. One node has each of these.
enum class node_role {
    none,
    noise, ///< The usual core.
    scale, ///< It sizes a core's features, as in `(source, factor)`.
    churn, ///< It animates a field in place, as in `(source, time)`.
    curl,  ///< It makes a flow of a potential.
    speed, ///< It sets a potential's speed, as in `(source, speed)`.
    ball,  ///< The usual obstacle, as in `(place, length)`. It can be dragged.
};

/// How a node is written. C++ writes `braces` as in `perlin{}`, and a graph as it does a function.
enum class node_spelling { function, braces, infix, prefix, constant, list };

/// What shaders, other noise libraries or artists call a node, and what to write in place of that.
struct other_name {
    std::string name;
    std::string written;
};

struct node_info {
    std::string name;
    std::string help{};
    std::vector<node_argument> arguments{};
    int fewest_dimensions = 1;
    int most_dimensions = 4;
    std::string group = "Your own";
    node_spelling spelling = node_spelling::function; ///< A node of your own is always a function.
    node_role role = node_role::none;
    std::vector<other_name> other_names{};
};

namespace detail::graphs {

class call;
struct value;

using spelling = node_spelling;

struct node_row : node_info {
    std::function<value(const call&)> make{};
    bool users = false;
    /// The dimensions in which its first argument is read, from 1 to 4, once the others are built.
    /// If it is null, they are its own.
    int (*source_dimensions)(const call&) = nullptr;
};

} // namespace detail::graphs
} // namespace eddy
