// Evaluates an output whose number of components is known only at run time.
#pragma once

#include <eddy/graph/field_set.hpp>

#include <span>
#include <vector>

namespace tools {

/// The first component at all `count` points of a grid or a list, then the second, and so on.
template <class T, int N, class Where>
std::vector<T> planes_of(const eddy::field_set<N>& field, const Where& where, std::size_t count) {
    std::vector<T> all(count * static_cast<std::size_t>(field.size()));
    std::vector<std::span<T>> planes;
    for (std::size_t first = 0; first < all.size(); first += count) planes.emplace_back(&all[first], count);
    eddy::evaluate(field, where, planes);
    return all;
}

} // namespace tools
