// Evaluates an output whose number of components is known only at run time.
#pragma once

#include <eddy/graph/field_set.hpp>

#include <vector>

namespace tools {

/// The first component at all `count` points of a grid or a list, then the second, and so on.
template <class T, int N, class Where>
std::vector<T> planes_of(const eddy::field_set<N>& field, const Where& where, std::size_t count) {
    std::vector<T> all(count * static_cast<std::size_t>(field.size()));
    const auto plane = [&](std::size_t k) { return std::span(all).subspan(k * count, count); };
    if (field.size() == 1) eddy::evaluate(field, where, plane(0));
    else if (field.size() == 2) eddy::evaluate(field, where, plane(0), plane(1));
    else if (field.size() == 3) eddy::evaluate(field, where, plane(0), plane(1), plane(2));
    else eddy::evaluate(field, where, plane(0), plane(1), plane(2), plane(3));
    return all;
}

} // namespace tools
