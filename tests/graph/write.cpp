// Writes what is made from the table of nodes and from the samples.
//
//   graph-write nodes FILE   the manual's page of nodes
//   graph-write cpp FILE     a test that the samples, written as C++, have their pinned digests
#include "samples.hpp"

#include <eddy/graph/builder.hpp>

#include <iostream>

namespace {

using eddy::argument_kind;
using eddy::detail::graphs::any_of;

std::string takes(const eddy::node_argument& a) {
    constexpr const char* kinds[] = {"Field", "Scalar field", "Number", "Vector", "Number or vector", "Seed", "Flag",
                                     "",      "Name",         "List",   ""};
    std::vector<std::string> words;
    for (const std::string& word : a.words) words.push_back('`' + word + '`');
    if (a.kind == argument_kind::word || a.kind == argument_kind::node) return any_of(words);
    const bool limited = a.low > -eddy::detail::unbounded;
    return kinds[static_cast<int>(a.kind)] + (limited ? ", " + eddy::detail::graphs::builder::range_in_words(a) : "");
}

std::string signature(const eddy::node_info& n) {
    if (n.group == "Constants" || n.name == "!x" || n.name == "-x") return n.name;
    if (n.group == "Operators")
        return n.name == "[]" ? "[a, b, ...]" : "a " + (n.name == "||" ? "\\|\\|" : n.name) + " b";
    std::vector<std::string> each;
    for (const eddy::node_argument& a : n.arguments) {
        const std::string fallback = !a.fallback                     ? ""
                                     : a.kind == argument_kind::word ? a.words[static_cast<std::size_t>(*a.fallback)]
                                     : a.kind == argument_kind::flag ? (*a.fallback != 0 ? "true" : "false")
                                                                     : eddy::detail::digits_of(*a.fallback);
        each.push_back(a.name + (a.fallback   ? " = " + fallback
                                 : a.by_name  ? " = ?"
                                 : a.optional ? "?"
                                 : a.repeats  ? ", ..."
                                              : ""));
    }
    return n.name + '(' + any_of(each, ", ") + ')';
}

void write_nodes(std::ostream& out) {
    out << "# Nodes\n\nEvery node of a [graph](graphs.md), with its arguments and their defaults. An argument with `?` "
           "may be left "
           "out, and one with\n`...` may repeat. A number may stand wherever a field can. The "
           "[reference](reference.md) says more "
           "about each.\n\nThis page is written from the library's table of nodes: see [Work on "
           "eddy](architecture.md#work-on-eddy).\n";
    const eddy::node_library library;
    const std::vector<const eddy::node_info*> all = library.nodes();
    for (std::size_t first = 0, next = 0; first < all.size(); first = next) {
        out << "\n## " << all[first]->group << "\n\n| Node | Dimensions | Meaning |\n|---|---|---|\n";
        // Nodes that have an argument in common share its row.
        std::vector<std::pair<std::string, std::vector<std::string>>> arguments;
        std::string before;
        for (; next < all.size() && all[next]->group == all[first]->group; ++next) {
            const eddy::node_info& n = *all[next];
            const std::string own = signature(n).substr(std::min(n.name.size(), signature(n).size()));
            out << "| `" << (own.size() > 80 && own == before ? n.name + "(...)" : signature(n)) << "` | "
                << n.fewest_dimensions
                << (n.fewest_dimensions < n.most_dimensions ? " to " + std::to_string(n.most_dimensions) : "") << " | "
                << n.help << " |\n";
            before = own;
            for (const eddy::node_argument& a : n.arguments) {
                if (a.kind == argument_kind::field && (a.help.empty() || a.name == "source" || a.name == "x")) continue;
                const std::string row = '`' + a.name + "` | " + takes(a) + " | " + a.help;
                auto found = std::find_if(arguments.begin(), arguments.end(),
                                          [&](const auto& other) { return other.first == row; });
                if (found == arguments.end()) found = arguments.insert(found, {row, {}});
                found->second.push_back('`' + n.name + '`');
            }
        }
        if (!arguments.empty()) out << "\n| Of | Argument | Takes | Meaning |\n|---|---|---|---|\n";
        for (const auto& [row, nodes] : arguments)
            out << "| " << (nodes.size() > 4 ? "All that have it" : any_of(nodes, ", ")) << " | " << row << " |\n";
    }
}

void write_cpp(std::ostream& out) {
    std::string checks;
    out << "#include \"" EDDY_ROOT "/tests/support/test.hpp\"\n#include \"" EDDY_ROOT "/tests/graph/samples.hpp\"\n\n"
           "namespace written {\nusing samples::painted_grid, samples::painted_values;\n\n";
    for (const samples::pinned& p : samples::all_pinned()) {
        if (p.file != "features" && p.file != "catalogue") continue;
        const eddy::graph g = samples::parsed(samples::text_of(p.file));
        out << samples::in_dimensions(p.dimensions, [&](auto n) { return eddy::to_cpp<n>(g, p.output); }) << '\n';
        checks += "    CHECK(samples::digest_of<" + std::to_string(p.dimensions) +
                  ">(written::eddy_graph::" + p.output + "()) == \"" + p.digest + "\");\n";
    }
    // The C library has a function of this name, which only the global namespace would show.
    out << "} // namespace written\n\n" << eddy::to_cpp<1>(eddy::parse("random = x"), "random");
    checks += "    CHECK(eddy_graph::random()(2) == 2);\n";
    // C++ would read these as chains.
    out << eddy::to_cpp<1>(eddy::parse("nested = (((0 < x) < 0.5) && (1 > x)) + 2 * !(3 < x)"), "nested");
    checks += "    CHECK((eddy_graph::nested()(-1) == 3 && eddy_graph::nested()(2) == 2));\n";
    out << "\nTEST_CASE(\"a graph that is written as C++ keeps its bits\") {\n" << checks << "}\n";
}

} // namespace

int main(int argc, char** argv) {
    const std::string what = argc == 3 ? argv[1] : "";
    if (what != "nodes" && what != "cpp") {
        std::cerr << "Usage: graph-write nodes|cpp FILE\n";
        return 2;
    }
    std::ofstream out(argv[2], std::ios::binary);
    what == "nodes" ? write_nodes(out) : write_cpp(out);
    return out.flush() ? 0 : 1;
}
