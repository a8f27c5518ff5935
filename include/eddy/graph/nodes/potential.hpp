// What the nodes that take a potential share.
#pragma once

#include "../../flow/curl.hpp"
#include "../../flow/obstacles/members.hpp"
#include "rows.hpp"

namespace eddy::detail::graphs {

EDDY_API inline node_argument potential_argument() {
    return {"potential", kind::field, "A scalar field, or in 3D also a field of 3D vectors"};
}

/// Argument 0 as a potential: a number in 2D, and a vector in 3D. So each node has one type for each.
template <int N>
EDDY_RARE stored_potential<N> potential_at(const call& c) {
    const value given = field_at(c, 0);
    if (given.width == 3 && N == 3) return stored_potential<N>(given.field);
    if (given.width > 0)
        c.fail_at(0, "a potential is a scalar field, or in 3D a field of 3D vectors, but this is " + given.in_words(),
                  true);
    const any_field<N> scalar(component_of(given, 0));
    if constexpr (N == 2) return scalar;
    else return potential<any_field<N>>(scalar);
}

/// `made`, whose points are sorted by the obstacles in `source`.
EDDY_API inline value grouped_as(const value& source, value made) {
    if (source.is_field() && made.is_field()) const_cast<node&>(*made.field).groups = source.field->groups;
    return made;
}

} // namespace eddy::detail::graphs
