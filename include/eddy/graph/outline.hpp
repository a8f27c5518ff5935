// A graph's text, taken apart, for editors. answers.hpp has the definitions.
#pragma once

#include "document.hpp"
#include "graph.hpp"

namespace eddy {

// document.hpp describes their members.
using text_extent = detail::graphs::extent_in_text;
using graph_expression = detail::graphs::expression;
using graph_definition = detail::graphs::definition;
using parameter_declaration = detail::graphs::declared_parameter;
using graph_document = detail::graphs::document;

/// Finds the name that a misspelt one is nearest to, as a graph's own messages do.
using name_suggestion = detail::graphs::suggestion;

/// The expressions and statements of a graph, and what each stands for. An expression is given by its place in
/// `document().expressions`. Any other number stands for nothing.
class graph_outline {
public:
    EDDY_API explicit graph_outline(const graph& g) : of_(g.now_ != nullptr ? g.now_ : g.broken_->parsed) {}

    /// Whether the text could be taken apart. That holds too if a node refuses a value, so an editor can change it.
    EDDY_API explicit operator bool() const { return of_ != nullptr; }

    /// It is empty if the text could not be taken apart, and lasts as long as this outline or its graph.
    EDDY_GRAPH_DECLARATION const graph_document& document() const;

    /// The value of an expression that is a number or a vector. It is empty for any other.
    EDDY_GRAPH_DECLARATION std::vector<double> numbers(int expression) const;

    /// If an expression is a field at points of these dimensions, its components, or 0 for a scalar field. This
    /// records nothing, so it is quicker than `output`.
    EDDY_GRAPH_DECLARATION std::optional<int> width(int expression, int dimensions) const;

    /// Any expression as an output, whether or not it has a name.
    EDDY_GRAPH_DECLARATION graph_output output(int expression, int dimensions) const;

private:
    EDDY_API bool has(int expression) const {
        return expression >= 0 && expression < detail::graphs::count_of(document().expressions);
    }

    std::shared_ptr<const detail::graphs::version> of_;
};

} // namespace eddy
