// The definitions of what graph.hpp declares, with all that they need.
#pragma once

#include "answers.hpp"
#include "built_in.hpp"
#include "parser.hpp"
#include "rewrite.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): they are inline, or only one file includes them.
namespace eddy {

EDDY_GRAPH_DEFINITION std::string graph_problem::message() const {
    return line == 0 ? cause : "line " + std::to_string(line) + ", column " + std::to_string(column) + ": " + cause;
}

EDDY_GRAPH_DEFINITION graph::graph(broken why) : broken_(std::make_shared<const broken>(std::move(why))) {}

EDDY_GRAPH_DEFINITION graph::graph()
    : graph(broken{{0, 0, "this graph is empty. Assign the result of eddy::parse to it"}, {}}) {}

EDDY_GRAPH_DEFINITION graph::graph(std::string_view text, const std::shared_ptr<const detail::graphs::table>& nodes) {
    using namespace detail::graphs;
    if (text.size() > most_bytes) {
        *this = graph(broken{
            {0, 0, "a graph's text may have up to 4 MiB, but this has " + std::to_string(text.size()) + " bytes"}, {}});
        return;
    }
    const auto all = std::make_shared<family>(document{nodes, tidied(text)});
    std::optional<failure> failed = parser(all->doc).failed;
    if (!failed) failed = read_parameters(all);
    if (!failed) now_ = std::make_shared<const version>(all, all->declared, all->doc.seed);
    const graph_problem found = failed ? problem_of(all->doc, *failed) : first_problem(*now_);
    if (!found.cause.empty()) *this = graph(broken{found, all->doc.text, now_});
}

EDDY_GRAPH_DEFINITION graph_problem graph::problem() const {
    return now_ != nullptr ? detail::graphs::first_problem(*now_) : broken_->problem;
}

EDDY_GRAPH_DEFINITION graph graph::with_numbers(std::string_view name, const double* numbers, int width,
                                                std::optional<std::uint64_t> exact) const {
    using namespace detail::graphs;
    if (now_ == nullptr) return *this;
    detail::graphs::value given{.is = detail::graphs::value::sort::numbers, .width = width, .exact = exact};
    for (int a = 0; a < given.components(); ++a) given.numbers[a] = numbers[a];
    if (width == 0 && !exact && detail::is_whole(*numbers) && *numbers >= -0x1p63 && *numbers < 0x1p64)
        given.exact = eddy::seed(*numbers);

    const auto refused = [&](const std::string& cause) { return graph(broken{{0, 0, cause}, text()}); };
    const document& doc = now_->doc();
    const auto found = doc.by_name.find(name);
    const expression* named = found != doc.by_name.end() ? &doc[at(doc.definitions, found->second).root] : nullptr;
    if (named == nullptr || named->is != expression::form::parameter) {
        suggestion nearest(name);
        for (const declared_parameter& p : doc.parameters) nearest.consider(at(doc.definitions, p.definition).name);
        return refused("the graph has no parameter " + quote(name) + nearest.text());
    }
    const auto& before = at(now_->parameters, named->target);
    if (given.width != before.width)
        return refused("the parameter " + quote(name) + " is " + before.in_words() + ", but is given " +
                       given.in_words());
    if (!is_finite_value(given)) return refused("the parameter " + quote(name) + " must be finite");
    if (same_numbers(given, before)) return *this;
    const auto next = now_->apart_from(named->target);
    at(next->parameters, named->target) = given;
    return graph(next);
}

EDDY_GRAPH_DEFINITION graph graph::with_seed(const eddy::seed& world) const {
    if (now_ == nullptr) return *this;
    const auto next = now_->apart_from(-1);
    next->seed = world;
    return graph(next);
}

EDDY_GRAPH_DEFINITION detail::graphs::output graph::output_of(std::span<const std::string_view> names,
                                                              int dimensions) const {
    using namespace detail::graphs;
    if (now_ == nullptr) return {.problem = broken_->problem};
    if (names.empty() || names.size() > detail::tape::most_results)
        return {.problem = {0, 0, "one pass takes 1 to 20 outputs"}};
    const document& doc = now_->doc();
    int roots[detail::tape::most_results];
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto found = doc.by_name.find(names[i]);
        if (found == doc.by_name.end()) {
            suggestion nearest(names[i]);
            for (const definition& d : doc.definitions) nearest.consider(d.name);
            return {.problem = {0, 0, "the graph has no output " + quote(names[i]) + nearest.text()}};
        }
        roots[i] = at(doc.definitions, found->second).root;
    }
    return detail::graphs::output_of(now_, {roots, names.size()}, dimensions);
}

EDDY_GRAPH_DEFINITION graph_output graph::output(std::string_view name, int dimensions) const {
    return graph_output(output_of({&name, 1}, dimensions));
}

EDDY_GRAPH_DEFINITION std::vector<int> graph::dimensions(std::string_view name) const {
    std::vector<int> all;
    for (int n = 1; n <= 4; ++n) {
        if (output(name, n)) all.push_back(n);
    }
    return all;
}

EDDY_GRAPH_DEFINITION std::vector<std::string> graph::outputs() const {
    std::vector<std::string> names;
    if (now_ == nullptr) return names;
    for (const detail::graphs::definition& d : now_->doc().definitions) {
        if (now_->doc()[d.root].is != detail::graphs::expression::form::parameter) names.push_back(d.name);
    }
    return names;
}

EDDY_GRAPH_DEFINITION std::vector<graph_parameter> graph::parameters() const {
    using namespace detail::graphs;
    std::vector<graph_parameter> all;
    for (int i = 0; now_ != nullptr && i < count_of(now_->parameters); ++i) {
        const declared_parameter& p = at(now_->doc().parameters, i);
        all.push_back({at(now_->doc().definitions, p.definition).name, numbers_of(at(now_->parameters, i)), {}});
        const auto end = [&](int id) { return builder::value_of(*now_, id, 3).numbers[0].wide; };
        if (p.low >= 0) all.back().range = interval{end(p.low), end(p.high)};
    }
    return all;
}

EDDY_GRAPH_DEFINITION std::uint64_t graph::seed() const { return now_ != nullptr ? now_->seed : 0; }

EDDY_GRAPH_DEFINITION std::string graph::text() const {
    return now_ != nullptr ? detail::graphs::text_of(*now_) : broken_->text;
}

} // namespace eddy
// NOLINTEND(misc-definitions-in-headers)
