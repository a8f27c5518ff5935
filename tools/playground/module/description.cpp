#include "description.hpp"

#include "json.hpp"

#include <span>
#include <vector>

namespace playground {
namespace {

namespace graphs = eddy::detail::graphs;
using graphs::at;

std::string describe_argument(const eddy::node_argument& a) {
    constexpr const char* kinds[] = {"field", "scalar_field", "number", "vector", "per_axis", "seed",
                                     "flag",  "word",         "data",   "list",   "node"};
    const auto limit = [](double x) { return std::abs(x) < eddy::detail::unbounded ? json::number(x) : "null"; };
    return json::object({{"name", json::text(a.name)},
                         {"kind", json::text(kinds[static_cast<int>(a.kind)])},
                         {"help", json::text(a.help)},
                         {"fallback", a.fallback ? json::number(*a.fallback) : "null"},
                         {"low", limit(a.low)},
                         {"high", limit(a.high)},
                         {"words", json::list(a.words, json::text)},
                         {"optional", json::flag(a.optional || a.fallback)},
                         {"byName", json::flag(a.by_name)},
                         {"repeats", json::flag(a.repeats)}});
}

class describer {
public:
    /// The library counts bytes of UTF-8, and JavaScript counts units of UTF-16.
    explicit describer(const graphs::version& v) : v_(v), doc_(v.doc()), units_(1) {
        for (const char c : doc_.text) {
            const int units = graphs::continues_character(c) ? 0 : static_cast<unsigned char>(c) >= 0xF0 ? 2 : 1;
            units_.push_back(units_.back() + units);
        }
    }

    std::string document() const {
        return json::object(
            {{"expressions", json::list(doc_.expressions, [&](const auto& e) { return expression(e); })},
             {"definitions", json::list(doc_.definitions, [&](const auto& d) { return definition(d); })},
             {"parameters", json::list(doc_.parameters, [&](const auto& p) { return parameter(p); })},
             {"seed", extent(doc_.seed_written)},
             {"start", place(doc_.after_version)}});
    }

private:
    static std::string whole(int n) { return std::to_string(n); }
    std::string place(int offset) const { return whole(at(units_, offset)); }

    std::string extent(graphs::extent_in_text e) const {
        return e.end == 0 ? "null" : json::object({{"from", place(e.offset)}, {"to", place(e.end)}});
    }

    std::string expression(const graphs::expression& e) const {
        constexpr const char* forms[] = {"number", "word", "parameter", "name", "list", "call"};
        const auto& v = graphs::builder::value_of(v_, static_cast<int>(&e - doc_.expressions.data()), 3);
        const int count = v.failed == nullptr && v.is_numbers() ? v.components() : 0;
        return json::object({{"form", json::text(forms[static_cast<int>(e.is)])},
                             {"node", json::text(e.called != nullptr ? e.called->name : "[]")},
                             {"at", place(e.offset)},
                             {"from", place(e.written.offset)},
                             {"to", place(e.written.end)},
                             {"target", whole(e.target)},
                             {"operands", json::list(e.operands, whole)},
                             {"numbers", json::list(std::span(v.numbers.at, static_cast<std::size_t>(count)),
                                                    [](const auto& x) { return json::number(x.wide); })}});
    }

    /// Most graphs are for 2D or 3D, so the other dimensions are tried only if those fail.
    std::string definition(const graphs::definition& d) const {
        std::vector<std::string> shapes;
        for (const int dimensions : {2, 3, 4, 1}) {
            if (dimensions != 3 && !shapes.empty()) break;
            const auto& v = graphs::builder::value_of(v_, d.root, dimensions);
            if (v.failed == nullptr && v.is_field())
                shapes.push_back(json::object({{"dimensions", whole(dimensions)}, {"width", whole(v.width)}}));
        }
        return json::object({{"name", json::text(d.name)},
                             {"at", place(d.offset)},
                             {"root", whole(d.root)},
                             {"used", json::flag(d.used)},
                             {"written", extent(d.written)},
                             {"shapes", json::list(shapes, std::identity{})}});
    }

    static std::string parameter(const graphs::declared_parameter& p) {
        return json::object({{"definition", whole(p.definition)},
                             {"value", whole(p.fallback)},
                             {"low", whole(p.low)},
                             {"high", whole(p.high)}});
    }

    const graphs::version& v_;
    const graphs::document& doc_;
    std::vector<int> units_;
};

} // namespace

std::string describe_nodes() {
    constexpr const char* spellings[] = {"function", "function", "infix", "prefix", "constant"};
    const eddy::node_library library;
    return json::list(library.table()->nodes, [&](const auto& n) {
        std::string other_names;
        for (const graphs::other_name& other : graphs::other_names) {
            if (other.node == n->name) other_names.append(other.name).append(" ");
        }
        return json::object({{"name", json::text(n->name)},
                             {"otherNames", json::text(other_names)},
                             {"help", json::text(n->help)},
                             {"group", json::text(n->group)},
                             {"fewestDimensions", json::number(n->fewest_dimensions)},
                             {"spelling", json::text(spellings[static_cast<int>(n->spelling)])},
                             {"arguments", json::list(n->arguments, describe_argument)}});
    });
}

std::string describe(const eddy::graph_problem& problem) {
    if (problem.cause.empty()) return "null";
    return json::object({{"line", json::number(problem.line)},
                         {"column", json::number(problem.column)},
                         {"cause", json::text(problem.cause)}});
}

std::string describe(const eddy::graph& graph) {
    if (graph.held() != nullptr) return describer(*graph.held()).document();
    // A graph that is not valid keeps no document, and the page needs one so that a refused value can be changed back.
    const graphs::reading read(graph.text(), eddy::node_library());
    return read.failed ? "null" : describer(*read.first).document();
}

} // namespace playground
