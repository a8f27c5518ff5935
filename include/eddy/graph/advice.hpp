// What to say about a name that the parser does not know.
#pragma once

#include "document.hpp"

namespace eddy::detail::graphs {

/// A name that shaders, other noise libraries or artists use.
struct other_name {
    std::string_view name;
    std::string_view node;    ///< The node that an editor's search finds by it, if there is one.
    std::string_view written; ///< What to write in its place.
};

inline constexpr other_name other_names[] = {
    {"add", "+", "a + b"},
    {"billow", "turbulence", "turbulence"},
    {"blend", "mix", "mix(a, b, t)"},
    {"divide", "/", "a / b"},
    {"erosion", "eroded", "eroded(source)"},
    {"falloff", "smoothstep", "smoothstep(from, to, x)"},
    {"fract", "", "x - floor(x)"},
    {"invert", "-x", "-x or 1 - x"},
    {"lerp", "mix", "mix(a, b, t)"},
    {"multiply", "*", "a * b"},
    {"persistence", "", "gain"},
    {"pi", "", "3.14159265"},
    {"saturate", "clamp", "clamp(x, 0, 1)"},
    {"seamless", "tile", "tile(source, period)"},
    {"spline", "curve", "curve(x, [in, out], ...)"},
    {"step", ">=", "x >= edge"},
    {"subtract", "-", "a - b"},
    {"vec2", "[]", "[a, b]"},
    {"vec3", "[]", "[a, b, c]"},
    {"vec4", "[]", "[a, b, c, d]"},
    {"voronoi", "cellular", "cellular()"},
    {"worley", "cellular", "cellular()"},
};

/// What to write in place of one of those, or "".
EDDY_RARE inline std::string in_place_of(std::string_view name) {
    for (const other_name& other : other_names) {
        if (name == other.name) return ". Write " + std::string(other.written);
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
    return quote(name) + " is not defined above this line" + nearest.text(name == "pi" ? in_place_of(name) : "");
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
    return "there is no node " + quote(name) + (in_place_of(name).empty() ? nearest.text() : in_place_of(name));
}

EDDY_RARE inline std::string about_unknown_argument(const node_row& n, std::string_view name) {
    suggestion nearest(name);
    for (const node_argument& a : n.arguments) nearest.consider(a.name);
    const std::string otherwise = name == "frequency" && n.group == "Cores"
                                      ? ". Write scale(" + n.name + "(), 0.1), or put it in a fractal"
                                  : n.group == "Fractals" && !in_place_of(name).empty() ? in_place_of(name)
                                                                                        : usage_of(n);
    return n.name + " has no argument " + quote(name) + nearest.text(otherwise);
}

} // namespace eddy::detail::graphs
