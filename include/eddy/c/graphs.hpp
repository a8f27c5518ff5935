// Loads, changes, lists and saves the C API's graphs, and answers its questions about their outputs.
#pragma once

#include "data.hpp"
#include "handles.hpp"

namespace eddy::detail::c {

EDDY_RARE inline eddy_graph* load(const char* text, std::size_t length, const eddy_data* data, std::size_t count) {
    const auto shared = std::make_shared<contents>();
    node_library library;
    for (std::size_t i = 0; i < count; ++i) shared->arrays.push_back(add_data(library, given(data, "data")[i]));
    graph parsed = parse({given(text, "text"), length}, library);
    if (!parsed) refuse_problem(parsed.problem());
    for (std::size_t i = 0; i < count; ++i) shared->names.emplace_back(data[i].name);
    for (const graph_parameter& p : parsed.parameters()) shared->names.push_back(p.name);
    shared->outputs = parsed.outputs();
    shared->parameters = shared->names.size() - count;
    return new eddy_graph(shared, std::move(parsed));
}

EDDY_RARE inline graph with_numbers(const graph& g, const char* name, const double* value, std::size_t size) {
    demand(size >= 1 && size <= 4, "the size of a parameter's value must be from 1 to 4", static_cast<double>(size));
    if (size > 1) return g.with_numbers(name, value, static_cast<int>(size));
    // In C, a number and a vector of one component look alike.
    graph number = g.with_numbers(name, value, 0);
    if (number.held() != nullptr) return number;
    const graph vector = g.with_numbers(name, value, 1);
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
    require_index(index, g.shared->parameters);
    const graph_parameter now = std::move(g.now().parameters()[index]);
    const interval hint = now.range.value_or(as_interval(any_value));
    eddy_parameter found{g.shared->lasting(now.name), now.value.size(), {}, hint.low, hint.high};
    std::copy(now.value.begin(), now.value.end(), found.value);
    return found;
}

EDDY_RARE inline void find_dimensions(const graph& g, const char* name, std::int32_t* bits) {
    *given(bits, "dimensions") = 0;
    for (const int n : g.dimensions(given(name, "name"))) *bits |= 1 << n;
    if (*bits == 0) refuse_problem(g.output(name, 3).problem());
}

EDDY_RARE inline graph_output one_output(const eddy_field* field) {
    demand(given(field, "field")->is_plain(), "this question is about one output, without its gradient");
    return graph_output(field->now());
}

EDDY_RARE inline void describe_field(const eddy_field* field, eddy_field_info* info) {
    const graph_output o = one_output(field);
    const auto [low, high] = o.bounds();
    const auto [x, y, z, w] = o.periods();
    *given(info, "info") = {o.dimensions(),        o.width(),      {low, high}, o.feature_size(), {x, y, z, w},
                            o.parameters().size(), o.data().size()};
}

EDDY_RARE inline const char* input_at(const eddy_field* field, std::size_t index) {
    const graph_output o = one_output(field);
    const std::vector<std::string> parameters = o.parameters(), data = o.data();
    demand(index < parameters.size() + data.size(),
           "index must be below the sum of the counts that eddy_field_describe gives", static_cast<double>(index));
    return field->shared.lasting(index < parameters.size() ? parameters[index] : data[index - parameters.size()]);
}

} // namespace eddy::detail::c
