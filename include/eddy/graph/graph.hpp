// A graph: fields as text that designers change without a compiler.
#pragma once

#include "../adapt/shaping/bounds.hpp"
#include "field_set.hpp"
#include "library.hpp"
#include "parser.hpp"
#include "rewrite.hpp"

#include <initializer_list>

namespace eddy {
namespace detail::graphs {

/// A text that has been parsed, before its nodes are built. It has either a `first` version, or has `failed`.
struct reading {
    std::shared_ptr<family> all;
    std::optional<failure> failed;
    std::shared_ptr<const version> first{};

    EDDY_APART reading(std::string_view text, const node_library& library)
        : all(std::make_shared<family>(document{library.table(), tidied(text)})), failed(parser(all->doc).failed) {
        if (!failed) failed = read_parameters(all);
        if (!failed) first = std::make_shared<const version>(all, all->declared, all->doc.seed);
    }
};

} // namespace detail::graphs

struct graph_parameter {
    std::string name;
    std::vector<double> value;     ///< One number, or the components of a vector.
    std::optional<interval> range; ///< A hint for editors.
};

/// An immutable value that is cheap to copy, and safe to share among threads. None of its members throws or aborts.
class graph {
public:
    EDDY_API graph() : graph({0, 0, "this graph is empty. Assign the result of eddy::parse to it"}, {}) {}

    /// See `parse`.
    EDDY_APART graph(std::string_view text, const node_library& library) {
        using namespace detail::graphs;
        if (text.size() > most_bytes) {
            *this = graph(
                {0, 0, "a graph's text may have up to 4 MiB, but this has " + std::to_string(text.size()) + " bytes"},
                {});
            return;
        }
        const reading read(text, library);
        now_ = read.first;
        const graph_problem found = read.failed ? problem_of(read.all->doc, *read.failed) : first_problem(*now_);
        if (!found.cause.empty()) *this = graph(found, read.all->doc.text);
    }

    /// Whether it is valid, with the parameters that it has now.
    EDDY_API explicit operator bool() const { return problem().cause.empty(); }

    /// If it is not, the line, the column and the cause. Otherwise "".
    EDDY_API std::string error() const { return problem().message(); }
    EDDY_API graph_problem problem() const {
        return now_ != nullptr ? detail::graphs::first_problem(*now_) : broken_->problem;
    }

    /// The graph with another value for a parameter, or for `time`. That is a number or a vector.
    template <detail::number_or_vector V>
        requires arithmetic<detail::element_t<V>>
    [[nodiscard]] EDDY_API graph with(std::string_view name, const V& given) const {
        detail::graphs::value v{.is = detail::graphs::value::sort::numbers, .width = detail::size_of<V>};
        static_assert(detail::size_of<V> <= 4, "eddy: a parameter has 1 to 4 components");
        for (int a = 0; a < v.components(); ++a) v.numbers[a] = static_cast<double>(detail::component(given, a));
        if constexpr (arithmetic<V>) {
            const double x = v.numbers[0].wide;
            if (std::integral<V> || (detail::is_whole(x) && x >= -0x1p63 && x < 0x1p64)) v.exact = eddy::seed(given);
        }
        return with_value(name, v);
    }
    template <std::size_t N>
    [[nodiscard]] EDDY_API graph with(std::string_view name, const detail::braced<N>& given) const {
        return with(name, detail::unbraced(given));
    }

    /// The graph with another seed for the whole world. Each output is then its `reseed`.
    [[nodiscard]] EDDY_API graph with_seed(const eddy::seed& world) const {
        if (now_ == nullptr) return *this;
        const auto next = now_->apart_from(-1);
        next->seed = world;
        return graph(next);
    }

    /// An output as a scalar field of N dimensions. If it is missing, of another shape or not valid, the result is
    /// empty: it converts to false, and its `error()` says why.
    template <int N>
    EDDY_API any_field<N> field(std::string_view name) const {
        return field_of<N, 0>(name);
    }

    /// The same for a field of vectors that have M components.
    template <int N, int M = N>
    EDDY_API any_vector_field<N, M> vector_field(std::string_view name) const {
        return field_of<N, M>(name);
    }

    /// The same for several outputs that are evaluated in one pass.
    template <int N>
    EDDY_API field_set<N> fields(std::span<const std::string_view> names) const {
        const detail::graphs::output made = output_of(names, N);
        return {as_any_field<N, 0>(made), made.numbers};
    }
    template <int N>
    EDDY_API field_set<N> fields(std::initializer_list<std::string_view> names) const {
        return fields<N>(std::span(names.begin(), names.size()));
    }

    /// The names that it defines, in order and without its parameters.
    EDDY_APART std::vector<std::string> outputs() const {
        std::vector<std::string> names;
        if (now_ == nullptr) return names;
        for (const detail::graphs::definition& d : now_->doc().definitions) {
            if (now_->doc()[d.root].is != detail::graphs::expression::form::parameter) names.push_back(d.name);
        }
        return names;
    }

    /// `time`, and then the parameters that it declares, in order.
    EDDY_APART std::vector<graph_parameter> parameters() const {
        using namespace detail::graphs;
        std::vector<graph_parameter> all;
        for (int i = 0; now_ != nullptr && i < count_of(now_->parameters); ++i) {
            const declared_parameter& p = at(now_->doc().parameters, i);
            all.push_back({at(now_->doc().definitions, p.definition).name, {}, {}});
            const auto& v = at(now_->parameters, i);
            for (int a = 0; a < v.components(); ++a) all.back().value.push_back(v.numbers[a].wide);
            const auto end = [&](int id) { return builder::value_of(*now_, id, 3).numbers[0].wide; };
            if (p.low >= 0) all.back().range = interval{end(p.low), end(p.high)};
        }
        return all;
    }

    EDDY_API std::uint64_t seed() const { return now_ != nullptr ? now_->seed : 0; }

    /// The text that it was parsed from, with the present parameters and seed. It parses back to the same bits.
    EDDY_API std::string text() const { return now_ != nullptr ? detail::graphs::text_of(*now_) : broken_->text; }

    // For eddy's own use.

    EDDY_API const std::shared_ptr<const detail::graphs::version>& held() const { return now_; }

    EDDY_APART detail::graphs::output output_of(std::span<const std::string_view> names, int dimensions) const {
        if (now_ == nullptr) return {.problem = broken_->problem};
        if (names.empty() || names.size() > detail::tape::most_results)
            return {.problem = {0, 0, "one pass takes 1 to 20 outputs"}};
        return detail::graphs::output_of(now_, names.data(), static_cast<int>(names.size()), dimensions);
    }

private:
    struct broken {
        graph_problem problem;
        std::string text;
    };

    EDDY_API explicit graph(std::shared_ptr<const detail::graphs::version> v) : now_(std::move(v)) {}
    EDDY_API graph(graph_problem problem, std::string text)
        : broken_(std::make_shared<const broken>(broken{std::move(problem), std::move(text)})) {}

    template <int N, int Width>
    EDDY_API static detail::erased_field<N, Width> as_any_field(const detail::graphs::output& made) {
        if (made.field != nullptr) return detail::erased_field<N, Width>(made.field);
        return detail::erased_field<N, Width>(detail::failed_output{made.problem.message()});
    }

    template <int N, int Width>
    EDDY_API detail::erased_field<N, Width> field_of(std::string_view name) const {
        return as_any_field<N, Width>(output_of_width(name, N, Width));
    }

    EDDY_APART detail::graphs::output output_of_width(std::string_view name, int dimensions, int width) const {
        using detail::graphs::value;
        detail::graphs::output made = output_of({&name, 1}, dimensions);
        if (made.field == nullptr || made.width == width) return made;
        const auto in_words = [](int components) {
            return value{.is = value::sort::field, .width = components}.in_words();
        };
        return {.problem = {0, 0,
                            "in " + std::to_string(dimensions) + "D, " + detail::graphs::quote(name) + " is " +
                                in_words(made.width) + ", and not " + in_words(width)}};
    }

    EDDY_APART graph with_value(std::string_view name, const detail::graphs::value& given) const {
        using namespace detail::graphs;
        if (now_ == nullptr) return *this;
        const document& doc = now_->doc();
        const auto found = doc.by_name.find(name);
        const expression* named = found != doc.by_name.end() ? &doc[at(doc.definitions, found->second).root] : nullptr;
        if (named == nullptr || named->is != expression::form::parameter) {
            suggestion nearest(name);
            for (const declared_parameter& p : doc.parameters) nearest.consider(at(doc.definitions, p.definition).name);
            return {{0, 0, "the graph has no parameter " + quote(name) + nearest.text()}, text()};
        }
        const auto& before = at(now_->parameters, named->target);
        if (given.width != before.width)
            return {
                {0, 0,
                 "the parameter " + quote(name) + " is " + before.in_words() + ", but is given " + given.in_words()},
                text()};
        if (!is_finite_value(given)) return {{0, 0, "the parameter " + quote(name) + " must be finite"}, text()};
        if (same_numbers(given, before)) return *this;
        const auto next = now_->apart_from(named->target);
        at(next->parameters, named->target) = given;
        return graph(next);
    }

    std::shared_ptr<const detail::graphs::version> now_;
    std::shared_ptr<const broken> broken_; ///< It has one of these two.
};

namespace detail::graphs {

/// The expression of a definition that the graph has.
EDDY_API inline int root_of(const graph& g, std::string_view name) {
    const document& doc = g.held()->doc();
    return at(doc.definitions, doc.by_name.find(name)->second).root;
}

/// The same for any name. It refuses one that is no output in these dimensions.
EDDY_APART inline int root_of_valid(const graph& g, std::string_view name, int dimensions) {
    const output checked = g.output_of({&name, 1}, dimensions);
    if (checked.field == nullptr) refuse("eddy: " + checked.problem.message());
    return root_of(g, name);
}

} // namespace detail::graphs

/// Reads a graph. It never throws or aborts on bad text: the graph then converts to false, and has an `error()`.
EDDY_API inline graph parse(std::string_view text, const node_library& library) { return {text, library}; }

/// The same with eddy's own nodes alone.
template <class Table = detail::graphs::table>
EDDY_API graph parse(std::string_view text) {
    return parse(text, std::conditional_t<sizeof(Table) != 0, node_library, void>());
}

} // namespace eddy
