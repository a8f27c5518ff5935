#include "description.hpp"

#include "json.hpp"

#include <eddy/graph.hpp>
#include <vector>

namespace playground {
namespace {

std::string describe_argument(const eddy::node_argument& a) {
    constexpr const char* kinds[] = {"field", "scalar_field", "number", "vector", "per_axis", "seed",
                                     "flag",  "word",         "data",   "list",   "node"};
    constexpr const char* roles[] = {"none",   "input",  "vectors", "zoom",         "frequency",
                                     "period", "length", "place",   "displacement", "shape",
                                     "solid",  "time",   "gain",    "detail",       "knot"};
    const auto limit = [](double x) { return std::abs(x) < eddy::node_argument{}.high ? json::number(x) : "null"; };
    return json::object({{"name", json::text(a.name)},
                         {"kind", json::text(kinds[static_cast<int>(a.kind)])},
                         {"help", json::text(a.help)},
                         {"fallback", a.fallback ? json::number(*a.fallback) : "null"},
                         {"low", limit(a.low)},
                         {"high", limit(a.high)},
                         {"words", json::list(a.words, json::text)},
                         {"optional", json::flag(a.optional || a.fallback)},
                         {"byName", json::flag(a.by_name)},
                         {"repeats", json::flag(a.repeats)},
                         {"role", json::text(roles[static_cast<int>(a.role)])},
                         {"share", json::number(a.share)},
                         {"first", json::number(a.first)}});
}

class describer {
public:
    /// The library counts bytes of UTF-8, and JavaScript counts units of UTF-16.
    explicit describer(const eddy::graph_outline& outline) : outline_(outline), doc_(outline.document()), units_(1) {
        for (const char c : doc_.text) {
            const auto byte = static_cast<unsigned char>(c);
            const int units = (byte & 0xC0) == 0x80 ? 0 : byte >= 0xF0 ? 2 : 1;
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
    std::string place(int offset) const { return whole(units_[static_cast<std::size_t>(offset)]); }

    std::string extent(eddy::text_extent e) const {
        return e.end == 0 ? "null" : json::object({{"from", place(e.offset)}, {"to", place(e.end)}});
    }

    std::string expression(const eddy::graph_expression& e) const {
        constexpr const char* forms[] = {"number", "word", "parameter", "name", "list", "call"};
        const std::vector<double> numbers = outline_.numbers(static_cast<int>(&e - doc_.expressions.data()));
        return json::object({{"form", json::text(forms[static_cast<int>(e.is)])},
                             {"node", json::text(e.called != nullptr ? e.called->name : "[]")},
                             {"at", place(e.offset)},
                             {"from", place(e.written.offset)},
                             {"to", place(e.written.end)},
                             {"target", whole(e.target)},
                             {"operands", json::list(e.operands, whole)},
                             {"numbers", json::list(numbers, json::number)}});
    }

    /// Most graphs are for 2D or 3D, so the other dimensions are tried only if those fail.
    std::string definition(const eddy::graph_definition& d) const {
        std::vector<std::string> shapes;
        for (const int dimensions : {2, 3, 4, 1}) {
            if (dimensions != 3 && !shapes.empty()) break;
            if (const auto width = outline_.width(d.root, dimensions))
                shapes.push_back(json::object({{"dimensions", whole(dimensions)}, {"width", whole(*width)}}));
        }
        return json::object({{"name", json::text(d.name)},
                             {"at", place(d.offset)},
                             {"root", whole(d.root)},
                             {"used", json::flag(d.used)},
                             {"written", extent(d.written)},
                             {"shapes", json::list(shapes, std::identity{})}});
    }

    static std::string parameter(const eddy::parameter_declaration& p) {
        return json::object({{"definition", whole(p.definition)},
                             {"value", whole(p.fallback)},
                             {"low", whole(p.low)},
                             {"high", whole(p.high)}});
    }

    const eddy::graph_outline& outline_;
    const eddy::graph_document& doc_;
    std::vector<int> units_;
};

} // namespace

std::string describe_nodes() {
    constexpr const char* spellings[] = {"function", "function", "infix", "prefix", "constant", "list"};
    constexpr const char* roles[] = {"none", "noise", "scale", "churn", "curl", "speed", "ball"};
    const eddy::node_library library;
    return json::list(library.nodes(), [&](const eddy::node_info* n) {
        return json::object(
            {{"name", json::text(n->name)},
             {"otherNames", json::list(n->other_names, [](const auto& o) { return json::text(o.name); })},
             {"role", json::text(roles[static_cast<int>(n->role)])},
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
    const eddy::graph_outline outline(graph);
    return outline ? describer(outline).document() : "null";
}

} // namespace playground
