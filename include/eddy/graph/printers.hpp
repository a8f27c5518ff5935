// An output of a graph as C++ or as a shader. cpp.hpp and shader.hpp have the definitions.
#pragma once

#include "../shader.hpp"
#include "graph.hpp"

namespace eddy {
namespace detail::graphs {

EDDY_GRAPH_DECLARATION std::string cpp_of(const graph& g, std::string_view name, int dimensions);
EDDY_GRAPH_DECLARATION std::string shader_of(const graph& g, std::string_view name, int dimensions,
                                             const shader::language& speaks, std::string_view function);

/// The expression of an output. It refuses a name that is no output in these dimensions.
EDDY_API inline int root_of_valid(const graph& g, std::string_view name, int dimensions) {
    const output checked = g.output_of({&name, 1}, dimensions);
    if (checked.field == nullptr) refuse("eddy: " + checked.problem.message());
    return checked.root;
}

} // namespace detail::graphs

/// C++ for an output of a graph at points of N dimensions: a function from the parameters that it depends on to an
/// any_field with the same bits. The parameters' present values are its defaults.
template <int N>
    requires(N >= 1 && N <= 4)
EDDY_API std::string to_cpp(const graph& g, std::string_view output) {
    return detail::graphs::cpp_of(g, output, N);
}

/// GLSL for an output of a graph at a point of N dimensions. After the point come `time` and the graph's parameters, in
/// the order declared, as far as the output depends on them. One that can't be an argument is fixed, and a comment says
/// so. The function has the output's name, unless you give another.
template <int N>
    requires(N >= 1 && N <= 4)
EDDY_API std::string to_glsl(const graph& g, std::string_view output, glsl dialect = glsl::desktop,
                             std::string_view function = {}) {
    return detail::graphs::shader_of(g, output, N, detail::shader::language_of(dialect), function);
}

template <int N>
    requires(N >= 1 && N <= 4)
EDDY_API std::string to_hlsl(const graph& g, std::string_view output, std::string_view function = {}) {
    return detail::graphs::shader_of(g, output, N, detail::shader::hlsl_language, function);
}

template <int N>
    requires(N >= 1 && N <= 4)
EDDY_API std::string to_wgsl(const graph& g, std::string_view output, std::string_view function = {}) {
    return detail::graphs::shader_of(g, output, N, detail::shader::wgsl_language, function);
}

// Whether a shader's function may have this name. A program without exceptions can ask first.

EDDY_API inline bool is_glsl_name(std::string_view name, glsl dialect = glsl::desktop) {
    return detail::shader::rule_broken_by(name, detail::shader::language_of(dialect)) == nullptr;
}
EDDY_API inline bool is_hlsl_name(std::string_view name) {
    return detail::shader::rule_broken_by(name, detail::shader::hlsl_language) == nullptr;
}
EDDY_API inline bool is_wgsl_name(std::string_view name) {
    return detail::shader::rule_broken_by(name, detail::shader::wgsl_language) == nullptr;
}

} // namespace eddy
