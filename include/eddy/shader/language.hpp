// How each shading language spells types, numbers and declarations.
#pragma once

#include "../core/digits.hpp"
#include "../lanes/pack.hpp"

#include <bit>
#include <charconv>
#include <iterator>
#include <string>
#include <vector>

namespace eddy {

enum class glsl {
    desktop, ///< GLSL 4.30 or later, and Vulkan. It is `precise`.
    es,      ///< GLSL ES 3.00 or later, and WebGL 2, which have no `precise`.
    plain,   ///< Desktop GLSL with no `precise`, for wgpu's naga.
    godot,   ///< Godot 4's shading language.
};

namespace detail::shader {

enum class type { real, word, truth, index };

/// `items`, separated by commas.
EDDY_API inline std::string listed(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) text += (text.empty() ? "" : ", ") + item;
    return text;
}

/// A parameter of one to four components. Together, a function's parameters hold its tape's inputs in order.
struct shader_parameter {
    std::string name;
    type of;
    int size;
    int columns = 1;
};

struct language {
    bool hlsl = false;
    bool wgsl = false;
    bool es = false;
    bool godot = false;
    bool has_precise = false; ///< `precise` stops the compiler from fusing and regrouping.

    /// A type of `size` components. With several `columns` it is a matrix, indexed `[column][component]`.
    [[nodiscard]] EDDY_API std::string name(type of, int size = 1, int columns = 1) const {
        if (size == 1 && columns > 1) return name(of, columns);
        constexpr const char* scalars[][4] = {{"float", "uint", "bool", "int"}, {"f32", "u32", "bool", "i32"}};
        std::string scalar = scalars[wgsl ? 1 : 0][static_cast<int>(of)];
        if (size == 1) return scalar;
        if (godot && columns > 1) return "mat" + std::to_string(side(size, columns));
        const std::string shape = (columns > 1 ? std::to_string(columns) + 'x' : "") + std::to_string(size);
        if (hlsl) return scalar + shape;
        const std::string shaped = (columns > 1 ? "mat" : "vec") + shape;
        return wgsl ? shaped + scalar[0] : of == type::real ? shaped : scalar[0] + shaped;
    }

    /// The type as a declaration states it. GLSL ES would otherwise use the shader's default precision.
    [[nodiscard]] EDDY_API std::string declared(type of, int size = 1, int columns = 1) const {
        return (es && of != type::truth ? "highp " : "") + name(of, size, columns);
    }

    [[nodiscard]] EDDY_API std::string declared(const shader_parameter& p) const {
        const std::string as = declared(p.of, p.size, p.columns);
        return wgsl ? p.name + ": " + as : as + ' ' + p.name;
    }

    [[nodiscard]] EDDY_API std::string local(const shader_parameter& p, bool changes) const {
        const char* keyword = wgsl ? (changes ? "var " : "let ") : has_precise && p.of == type::real ? "precise " : "";
        return keyword + declared(p);
    }

    // WGSL has pointers in place of `out` parameters.

    [[nodiscard]] EDDY_API std::string passed_out(const std::string& variable) const {
        return (wgsl ? "&" : "") + variable;
    }
    [[nodiscard]] EDDY_API std::string assigned_out(const std::string& output) const {
        return (wgsl ? "*" : "") + output;
    }

    /// All of a function before its body. It returns nothing if its size is 0.
    [[nodiscard]] EDDY_API std::string heading(const shader_parameter& function,
                                               const std::vector<shader_parameter>& inputs,
                                               const std::vector<shader_parameter>& outputs = {}) const {
        std::vector<std::string> all;
        for (const shader_parameter& p : inputs) all.push_back(declared(p));
        for (const shader_parameter& p : outputs)
            all.push_back(wgsl ? p.name + ": ptr<function, " + name(p.of, p.size, p.columns) + '>'
                               : "out " + declared(p));
        const std::string called = function.name + '(' + listed(all) + ')';
        if (function.size == 0) return (wgsl ? "fn " : "void ") + called;
        const std::string returned = declared(function.of, function.size, function.columns);
        return wgsl ? "fn " + called + " -> " + returned : returned + ' ' + called;
    }

    [[nodiscard]] EDDY_API std::string gathered(type of, const std::vector<std::string>& components,
                                                int columns = 1) const {
        const int size = static_cast<int>(components.size()) / columns;
        if (components.size() == 1) return components[0];
        if (size == 1 || columns == 1) return name(of, size, columns) + '(' + listed(components) + ')';
        std::vector<std::string> each;
        for (int c = 0; c < (godot ? side(size, columns) : columns); ++c) {
            std::vector<std::string> column;
            if (c < columns) column.assign(components.begin() + c * size, components.begin() + (c + 1) * size);
            if (godot) column.resize(static_cast<std::size_t>(side(size, columns)), "0.0");
            each.push_back(gathered(of, column));
        }
        return name(of, size, columns) + '(' + listed(each) + ')';
    }

    [[nodiscard]] EDDY_API std::string from_bits(const std::string& word) const {
        return (hlsl ? "asfloat(" : wgsl ? "bitcast<f32>(" : "uintBitsToFloat(") + word + ')';
    }

    [[nodiscard]] EDDY_API std::string spelled(type of, u32 bits) const {
        if (of == type::truth) return bits != 0 ? "true" : "false";
        if (of == type::word) return (bits < 256 || godot ? digits(bits) : "0x" + digits(bits, 16)) + 'u';
        const auto x = std::bit_cast<float>(bits);
        // The digits of the largest float stand for a number just above it, which WGSL refuses. Godot writes each
        // number out again, in some versions with six digits and in others with 14 decimals.
        const std::string text = (bits & 0x7FFFFFFF) < 0x7F7FFFFF ? digits(x, godot ? 6 : 9) : "";
        if (text.empty() || (godot && text.find('e') != std::string::npos)) return from_bits(spelled(type::word, bits));
        return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
    }

    /// For Godot a table holds its numbers' bits, which keeps all their digits.
    [[nodiscard]] EDDY_API std::string defined(const std::string& table_name, const table& entries) const {
        const type of = godot ? type::word : type::real;
        std::string text = hlsl   ? "static const float " + table_name + "[16] = {"
                           : wgsl ? "const " + table_name + " = array<f32, 16>("
                                  : "const " + declared(of) + ' ' + table_name + "[16] = " + name(of) + "[16](";
        for (int i = 0; i < 16; ++i)
            text += (i == 0   ? "\n    "
                     : i == 8 ? ",\n    "
                              : ", ") +
                    spelled(of, std::bit_cast<u32>(entries.floats[i]));
        return text + (hlsl ? "};\n" : ");\n");
    }

private:
    /// Godot has only square matrices, so the others are filled up with zeros.
    EDDY_API static int side(int size, int columns) { return size > columns ? size : columns; }

    EDDY_API static std::string digits(u32 whole, int base = 10) {
        char buffer[16];
        return {buffer, std::to_chars(buffer, std::end(buffer), whole, base).ptr};
    }

    /// A short text that reads back the same, or none if that takes more than `limit` digits.
    EDDY_API static std::string digits(float x, int limit) {
        const std::string text = digits_of(x);
        return limit >= 9 || text == digits_of(x, limit) ? text : "";
    }
};

inline constexpr language hlsl_language{.hlsl = true, .has_precise = true};
inline constexpr language wgsl_language{.wgsl = true};

EDDY_API constexpr language language_of(glsl dialect) {
    return {.es = dialect == glsl::es, .godot = dialect == glsl::godot, .has_precise = dialect == glsl::desktop};
}

} // namespace detail::shader
} // namespace eddy
