// What the files of nodes share. Each adds its rows in a template, so that only a file which parses a graph compiles
// them.
#pragma once

#include "../call.hpp"
#include "../terms.hpp"

namespace eddy::detail::graphs {

using kind = argument_kind;
using role = argument_role;

/// An argument that is written `name = value`, and may be left out.
EDDY_API inline node_argument option_of(node_argument a) {
    a.by_name = true;
    a.optional = !a.fallback;
    return a;
}

EDDY_API inline node_argument optional(node_argument a) {
    a.optional = true;
    return a;
}

EDDY_API inline node_argument repeated(node_argument a) {
    a.repeats = true;
    return a;
}

EDDY_API inline node_argument one_of_words(node_argument a, std::vector<std::string> words) {
    a.words = std::move(words);
    return a;
}

EDDY_API inline node_argument used_as(role use, node_argument a, double share = 0) {
    a.role = use;
    a.share = share;
    return a;
}

/// The low end of a range, which an editor starts at 0.
EDDY_API inline node_argument low_end(node_argument a) {
    a.first = 0;
    return a;
}

/// Adds the rows of one group.
struct rows {
    table& to;
    const char* group;

    EDDY_APART node_row& add(node_info about, value (*make)(const call&), spelling written = spelling::function) const {
        about.group = group;
        about.spelling = written;
        return to.add({std::move(about), make});
    }
};

/// `make.operator()<N>()`, where N is the call's dimensions, which the node's row keeps from `Low` to `High`.
template <int Low = 1, int High = 4, class Make>
EDDY_API value in_dimensions(const call& c, const Make& make) {
    return with_constant_size<Low, High>(c.dimensions, [&](auto n) -> value { return make.template operator()<n>(); });
}

/// Argument k as a field, even if it is a number.
EDDY_API inline value field_at(const call& c, int k) { return c.nodes().as_stored(c[k], c.dimensions_of(k)); }

/// The same for a scalar field.
template <int N>
EDDY_API any_field<N> scalar_at(const call& c, int k) {
    return any_field<N>(field_at(c, k).field);
}

EDDY_API inline scalar_input input_at(const call& c, int k) { return scalar_input(field_at(c, k).field); }

/// Whether options are within their limits. If not, it fails.
template <has_rules Options>
EDDY_API bool accepted(const Options& options) {
    const verdict fine = validate(options);
    if (!fine) fail(fine.message());
    return static_cast<bool>(fine);
}

} // namespace eddy::detail::graphs
