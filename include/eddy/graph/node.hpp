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
    zoom,   ///< The node reads its first argument at this times the point.
    period, ///< The node makes its first argument repeat after this length.
};

struct node_argument {
    std::string name;
    argument_kind kind = argument_kind::field;
    std::string help{};
    std::optional<double> fallback{}; ///< Its value if it is left out. For a word, that is its place among the words.
    double low = -detail::unbounded;  ///< A number must be at least this,
    double high = detail::unbounded;  ///< and at most this.
    std::vector<std::string> words{}; ///< For a field, these are nodes that may stand in its place.
    bool optional = false;            ///< Whether it may be left out although it has no `fallback`.
    bool by_name = false;             ///< Whether it is an option, which is written `name = value`.
    bool repeats = false;             ///< Whether any number of these may follow.
};

struct node_info {
    std::string name;
    std::string help{};
    std::vector<node_argument> arguments{};
    int fewest_dimensions = 1;
    int most_dimensions = 4;
    std::string group = "Your own";
};

namespace detail::graphs {

class call;
struct value;

/// How C++ writes a node.
enum class spelling { function, braces, infix, prefix, constant };

struct node_row : node_info {
    std::function<value(const call&)> make{};
    graphs::spelling spelling = spelling::function;
    bool users = false;
    /// The dimensions in which its first argument is read, from 1 to 4, once the others are built.
    /// If it is null, they are its own.
    int (*source_dimensions)(const call&) = nullptr;
};

} // namespace detail::graphs
} // namespace eddy
