// What the nodes that take a potential share.
#pragma once

#include "../../flow/curl.hpp"
#include "../../flow/obstacles/members.hpp"
#include "rows.hpp"

namespace eddy::detail::graphs {

EDDY_API inline node_argument potential_argument() {
    return {"potential", kind::field, "A scalar field, or in 3D also a field of 3D vectors"};
}

/// Argument 0 as a potential: a number in 2D, and a vector in 3D. It is null if that is refused.
EDDY_RARE inline node_ptr potential_at(const call& c) {
    const value given = field_at(c, 0);
    if (given.width == 0 || (given.width == 3 && c.dimensions == 3))
        return (c.dimensions == 3 ? as_vectors(given, 3) : given).field;
    return c
        .refuse_at(0, "a potential is a scalar field, or in 3D a field of 3D vectors, but this is " + given.in_words(),
                   true)
        .field;
}

/// The groups of a field, which those that are made from it take over.
EDDY_API inline array<grouper, 2> groups_of(const value& v) {
    return v.is_field() ? v.field->groups : array<grouper, 2>{};
}

} // namespace eddy::detail::graphs
