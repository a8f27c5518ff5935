// The definitions of what questions.hpp and outline.hpp declare.
#pragma once

#include "outline.hpp"
#include "output.hpp"
#include "periods.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): they are inline, or only one file includes them.
namespace eddy {

EDDY_GRAPH_DEFINITION std::string graph_output::misfit(int axes, int components) const {
    using detail::graphs::value;
    if (!*this) return made_.problem.message();
    if (axes == dimensions() && components == width()) return {};
    const std::string start = "in " + std::to_string(dimensions()) + "D, " +
                              detail::graphs::quote(definition_of(made_.of->doc(), made_.root).name);
    if (axes != dimensions()) return start + " is no field of " + std::to_string(axes) + " dimensions";
    const auto in_words = [](int n) { return value{.is = value::sort::field, .width = n}.in_words(); };
    return start + " is " + in_words(width()) + ", and not " + in_words(components);
}

EDDY_GRAPH_DEFINITION interval graph_output::bounds() const {
    using namespace detail;
    return as_interval(*this ? made_.field->describe(space(dimensions()).tightly().warily()).values() : any_value);
}

EDDY_GRAPH_DEFINITION double graph_output::feature_size() const {
    if (!*this) return 0;
    const detail::estimate frequency = made_.field->describe(detail::space(dimensions()).tightly()).coarsest;
    return frequency.above(0) ? 1 / frequency.value.lanes : 0;
}

EDDY_GRAPH_DEFINITION std::array<double, 4> graph_output::periods() const {
    std::array<double, 4> found{};
    // A length that the tiles and scales state goes before a shorter one that a map makes of it.
    for (const bool through_maps : {false, true}) {
        for (const double length : possible_periods(made_, through_maps)) {
            for (int a = 0; a < dimensions(); ++a) {
                if (found.data()[a] == 0 && repeats(made_, a, length)) found.data()[a] = length;
            }
        }
    }
    return found;
}

EDDY_GRAPH_DEFINITION bool graph_output::repeats_after(int axis, double length) const {
    return axis >= 0 && axis < dimensions() && repeats(made_, axis, length);
}

EDDY_GRAPH_DEFINITION bool graph_output::has_tile() const {
    const std::vector<int> parts = parts_of(made_);
    return std::any_of(parts.begin(), parts.end(),
                       [&](int id) { return made_.of->doc()[id].operand_for(argument_role::period) >= 0; });
}

EDDY_GRAPH_DEFINITION std::vector<std::string> graph_output::parameters() const {
    using namespace detail::graphs;
    std::vector<std::string> names;
    for (const int id : parts_of(made_)) {
        const document& doc = made_.of->doc();
        if (doc[id].is == expression::form::parameter)
            names.push_back(at(doc.definitions, at(doc.parameters, doc[id].target).definition).name);
    }
    return names;
}

EDDY_GRAPH_DEFINITION std::vector<std::string> graph_output::data() const {
    std::vector<std::string> names;
    for (const int id : parts_of(made_)) {
        const auto* read = made_.of->doc()[id].data;
        if (read != nullptr && std::count(names.begin(), names.end(), read->first) == 0) names.push_back(read->first);
    }
    return names;
}

EDDY_GRAPH_DEFINITION const graph_document& graph_outline::document() const {
    static const graph_document empty{nullptr, {}};
    return of_ != nullptr ? of_->doc() : empty;
}

EDDY_GRAPH_DEFINITION std::vector<double> graph_outline::numbers(int expression) const {
    if (!has(expression)) return {};
    const detail::graphs::built& b = detail::graphs::builder::value_of(*of_, expression, 3);
    return b.failed == nullptr && b.is_numbers() ? numbers_of(b) : std::vector<double>();
}

EDDY_GRAPH_DEFINITION std::optional<int> graph_outline::width(int expression, int dimensions) const {
    if (!has(expression) || dimensions < 1 || dimensions > 4) return {};
    const detail::graphs::built& b = detail::graphs::builder::value_of(*of_, expression, dimensions);
    return b.failed == nullptr && b.is_field() ? std::optional(b.width) : std::nullopt;
}

EDDY_GRAPH_DEFINITION graph_output graph_outline::output(int expression, int dimensions) const {
    if (!has(expression))
        return graph_output({.problem = {0, 0, "the graph has no expression " + std::to_string(expression)}});
    return graph_output(output_of(of_, {&expression, 1}, dimensions));
}

} // namespace eddy
// NOLINTEND(misc-definitions-in-headers)
