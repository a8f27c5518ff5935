// Loads, changes, lists and saves the C API's graphs.
#pragma once

#include "data.hpp"
#include "handles.hpp"

namespace eddy::detail::c {

EDDY_RARE inline eddy_graph* load(const char* text, std::size_t length, const eddy_data* data, std::size_t count) {
    const auto shared = std::make_shared<eddy_graph::contents>();
    node_library library;
    for (std::size_t i = 0; i < count; ++i) shared->arrays.push_back(add_data(library, given(data, "data")[i]));
    graph parsed = parse({given(text, "text"), length}, library);
    if (!parsed) refuse_problem(parsed.problem());
    shared->outputs = parsed.outputs();
    shared->declared = parsed.parameters();
    return new eddy_graph(shared, std::move(parsed));
}

EDDY_RARE inline graph with_numbers(const graph& g, const char* name, const double* value, std::size_t size) {
    demand(size >= 1 && size <= 4, "the size of a parameter's value must be from 1 to 4", static_cast<double>(size));
    const auto as_vector = [&](auto n) { return g.with(name, make_vec<n>([&](int a) { return value[a]; })); };
    if (size > 1) return graphs::with_constant_size<2, 4>(static_cast<int>(size), as_vector);
    // In C, a number and a vector of one component look alike.
    graph number = g.with(name, *value);
    if (number.held() != nullptr) return number;
    const graph vector = as_vector(std::integral_constant<int, 1>{});
    return vector.held() != nullptr ? vector : number;
}

EDDY_RARE inline void save(const graph& g, char* text, std::size_t size, std::size_t& length) {
    const std::string all = g.text();
    length = all.size();
    if (text == nullptr && size == 0) return;
    demand(size > length, "the size of text must exceed the graph's length", static_cast<double>(size));
    std::copy_n(all.c_str(), length + 1, given(text, "text"));
}

EDDY_API inline void require_index(std::size_t index, std::size_t count) {
    demand(index < count, "index must be below the count that eddy_graph_describe gives", static_cast<double>(index));
}

EDDY_RARE inline eddy_parameter parameter_at(const eddy_graph& g, std::size_t index) {
    require_index(index, g.shared->declared.size());
    const graph_parameter now = std::move(g.now().parameters()[index]);
    const interval hint = now.range.value_or(as_interval(any_value));
    eddy_parameter found{g.shared->declared[index].name.c_str(), now.value.size(), {}, hint.low, hint.high};
    std::copy(now.value.begin(), now.value.end(), found.value);
    return found;
}

} // namespace eddy::detail::c
