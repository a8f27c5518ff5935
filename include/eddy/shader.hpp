// GLSL, HLSL and WGSL from any float field, printed from its tape.
#pragma once

#include "eddy.hpp"
#include "shader/arguments.hpp"

#include <string>
#include <string_view>

namespace eddy {

/// GLSL that defines `name(p)` for a point of N dimensions. Paste it after the `#version` line. Its helpers' names
/// start with `name`, so several can share a shader.
///
/// `f` is a field or a generic callable, or a function from numbers to a field, which gives `name(p, t, a1, ...)`.
/// The `labels` are an `argument` for each of its parameters, which names it and may make it a vector, and a
/// `data_name` for any sampled array. For `with_gradient`, the function returns the value and has a last parameter
/// `out gradient`.
template <int N, field_like F, detail::shader::label... Labels>
EDDY_API std::string to_glsl(const F& f, std::string_view name, glsl dialect, const Labels&... labels) {
    return detail::shader::generate<N>(f, name, detail::shader::language_of(dialect), labels...);
}

template <int N, field_like F, detail::shader::label... Labels>
EDDY_API std::string to_glsl(const F& f, std::string_view name, const Labels&... labels) {
    return to_glsl<N>(f, name, glsl::desktop, labels...);
}

/// The same in HLSL, for shader model 5 or later.
template <int N, field_like F, detail::shader::label... Labels>
EDDY_API std::string to_hlsl(const F& f, std::string_view name, const Labels&... labels) {
    return detail::shader::generate<N>(f, name, detail::shader::hlsl_language, labels...);
}

/// The same in WGSL, where `gradient` is a pointer.
template <int N, field_like F, detail::shader::label... Labels>
EDDY_API std::string to_wgsl(const F& f, std::string_view name, const Labels&... labels) {
    return detail::shader::generate<N>(f, name, detail::shader::wgsl_language, labels...);
}

} // namespace eddy
