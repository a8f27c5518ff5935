// GLSL and HLSL from any float field, printed from its tape.
#pragma once

#include "eddy.hpp"
#include "shader/function.hpp"
#include "shader/identifier.hpp"
#include "shader/probe.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace eddy {

enum class glsl {
    desktop, ///< GLSL 4.30 or later, and Vulkan. It is `precise`.
    es,      ///< GLSL ES 3.00 or later, and WebGL 2, which have no `precise`.
};

namespace detail::shader {

/// An `estimate::record`.
inline u64 record_estimate(estimate::step by, const estimate& a, const estimate& b) {
    using tape::opcode;
    constexpr opcode steps[] = {opcode::add,  opcode::multiply, opcode::divide, opcode::least,
                                opcode::most, opcode::abs,      opcode::sqrt};
    const auto handle_of = [](const estimate& e) {
        return e.timed() ? e.recorded : traced(clamp(e.value, -largest_float, largest_float).lanes).lanes.id;
    };
    return tape::record_step(steps[static_cast<int>(by)], handle_of(a), handle_of(b));
}

template <class Result>
constexpr result_shape shape_of() {
    static_assert(number<element_t<element_t<Result>>>,
                  "eddy: a shader function returns a number, a vector or a matrix");
    return {number_count<Result>, is_vec<element_t<Result>> ? size_of<Result> : 1};
}

template <int N, field_like F>
std::string generate(const F& f, std::string_view name, const language& speaks) {
    static_assert(N >= 1 && N <= 4, "eddy: a point has 1 to 4 dimensions");
    require_identifier(name, speaks);
    signature declared{std::string(name), {{"p", type::real, N}}};
    const auto run = [&]<class Field>(const Field& made, std::vector<tape::handle>& results) {
        const auto p = make_vec<N>(
            [](int a) { return tape::recorded<false>::at(tape::record_input(a, tape::input_role::point)); });
        const auto result = sample(made, p, context{});
        using Result = std::remove_const_t<decltype(result)>;
        if constexpr (is_value_gradient<Result>) {
            declared.value = shape_of<decltype(Result::value)>();
            declared.gradient = shape_of<decltype(Result::gradient)>();
        } else {
            declared.value = shape_of<Result>();
        }
        results.resize(number_count<Result>);
        tape::handles_of(result, results.data());
    };

    const tape::scoped timed_estimates(estimate::record, &record_estimate);
    tape::recording steps{};
    tape::record(
        {.narrow = true, .for_shader = true},
        [&](std::vector<tape::handle>& results) {
            if constexpr (function_of_time<F, N>) {
                declared.parameters.push_back({"t", type::real, 1});
                run(as_field(f(tape::recorded<false>::at(tape::record_input(N, tape::input_role::time)))), results);
            } else {
                run(as_field(f), results);
            }
        },
        steps);
    return shader_text(speaks, declared.name).with_main(declared, steps);
}

} // namespace detail::shader

/// GLSL that defines `name(p)` for a point of N dimensions. Paste it after the `#version` line. It needs no
/// texture or buffer, and its helpers' names start with `name`, so several can share a shader.
///
/// `f` is a field or a generic callable, or a function from time to a field, which gives `name(p, t)`.
/// For `with_gradient`, the function returns the value and has a last parameter `out gradient`.
template <int N, field_like F>
std::string to_glsl(const F& f, std::string_view name, glsl dialect = glsl::desktop) {
    return detail::shader::generate<N>(f, name, {.es = dialect == glsl::es});
}

/// The same in HLSL, for shader model 5 or later.
template <int N, field_like F>
std::string to_hlsl(const F& f, std::string_view name) {
    return detail::shader::generate<N>(f, name, {.hlsl = true});
}

} // namespace eddy
