// What to say about a name that the parser does not know.
#pragma once

#include "document.hpp"

namespace eddy::detail::graphs {

/// What to write in place of a name that other programs have, or "". Only a few of those are numbers.
EDDY_RARE inline std::string in_place_of(const table& all, std::string_view name, bool as_number = false) {
    constexpr struct {
        const char *name, *written;
        bool is_number;
    } without_node[] = {{"fract", "x - floor(x)", false}, {"persistence", "gain", false}, {"pi", "3.14159265", true}};
    for (const auto& other : without_node) {
        if (name == other.name && (other.is_number || !as_number)) return std::string(". Write ") + other.written;
    }
    for (const auto& n : all.nodes) {
        for (const other_name& other : n->other_names) {
            if (name == other.name && !as_number) return ". Write " + other.written;
        }
    }
    return {};
}

EDDY_RARE inline std::string usage_of(const node_row& n) {
    std::vector<std::string> each;
    for (const node_argument& a : n.arguments)
        each.push_back(a.name + (a.by_name ? " = ..." : a.repeats ? ", ..." : ""));
    return ". Write " + n.name + '(' + any_of(each, ", ") + ')';
}

EDDY_RARE inline std::string about_unknown_name(const document& doc, std::string_view name) {
    const std::string typed(name);
    if (doc.nodes->find(name) != nullptr) return quote(name) + " is a node, so it needs brackets: " + typed + "()";
    if (doc.nodes->data.contains(name))
        return quote(name) + " is an array. To read it as a field, write sampled(" + typed + ')';
    suggestion nearest(name);
    for (const definition& d : doc.definitions) nearest.consider(d.name);
    for (const auto& n : doc.nodes->nodes) {
        if (n->spelling == spelling::constant) nearest.consider(n->name);
    }
    return quote(name) + " is not defined above this line" + nearest.text(in_place_of(*doc.nodes, name, true));
}

EDDY_RARE inline std::string about_unknown_node(const document& doc, std::string_view name) {
    if (doc.by_name.contains(name) || doc.nodes->find(name) != nullptr) {
        return quote(name) + " is no node, so it takes no brackets. To read a field at another place, use compose, "
                             "project or translate";
    }
    suggestion nearest(name);
    for (const auto& n : doc.nodes->nodes) {
        if (n->spelling <= spelling::braces) nearest.consider(n->name);
    }
    const std::string other = in_place_of(*doc.nodes, name);
    return "there is no node " + quote(name) + (other.empty() ? nearest.text() : other);
}

EDDY_RARE inline std::string about_unknown_argument(const table& all, const node_row& n, std::string_view name) {
    suggestion nearest(name);
    for (const node_argument& a : n.arguments) nearest.consider(a.name);
    const std::string other = n.group == "Fractals" ? in_place_of(all, name) : "";
    const std::string otherwise = name == "frequency" && n.group == "Cores"
                                      ? ". Write scale(" + n.name + "(), 0.1), or put it in a fractal"
                                  : other.empty() ? usage_of(n)
                                                  : other;
    return n.name + " has no argument " + quote(name) + nearest.text(otherwise);
}

} // namespace eddy::detail::graphs
