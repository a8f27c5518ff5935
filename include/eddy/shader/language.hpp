// How GLSL, GLSL ES and HLSL spell types and numbers.
#pragma once

#include "../lanes/pack.hpp"

#include <bit>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <string>
#include <vector>

namespace eddy::detail::shader {

enum class type { real, word, truth };

/// `items`, separated by commas.
inline std::string listed(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) text += (text.empty() ? "" : ", ") + item;
    return text;
}

struct language {
    bool hlsl = false;
    bool es = false;

    /// A type of `size` components. With several `columns` it is a matrix, indexed `[column][component]`.
    [[nodiscard]] std::string name(type of, int size = 1, int columns = 1) const {
        if (size == 1 && columns > 1) return name(of, columns);
        std::string scalar = of == type::real ? "float" : of == type::word ? "uint" : "bool";
        if (size == 1) return scalar;
        const std::string shape = (columns > 1 ? std::to_string(columns) + 'x' : "") + std::to_string(size);
        return (hlsl ? scalar : columns > 1 ? "mat" : of == type::real ? "vec" : "uvec") + shape;
    }

    /// The type as a declaration states it. GLSL ES would otherwise use the shader's default precision.
    [[nodiscard]] std::string declared(type of, int size = 1, int columns = 1) const {
        return (es && of != type::truth ? "highp " : "") + name(of, size, columns);
    }

    /// `precise` stops the compiler from fusing and regrouping. GLSL ES 3.00 does not have it.
    [[nodiscard]] std::string local(type of, int size = 1) const {
        return (!es && of == type::real ? "precise " : "") + declared(of, size);
    }

    [[nodiscard]] std::string gathered(type of, const std::vector<std::string>& components, int columns = 1) const {
        if (components.size() == 1) return components[0];
        return name(of, static_cast<int>(components.size()) / columns, columns) + '(' + listed(components) + ')';
    }

    [[nodiscard]] std::string spelled(type of, u32 bits) const {
        if (of == type::truth) return bits != 0 ? "true" : "false";
        if (of == type::word) return (bits < 256 ? digits(bits) : "0x" + digits(bits, 16)) + 'u';
        const auto x = std::bit_cast<float>(bits);
        if (!is_finite(x)) return (hlsl ? "asfloat(" : "uintBitsToFloat(") + spelled(type::word, bits) + ')';
        const std::string text = digits(x);
        return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
    }

    [[nodiscard]] std::string defined(const std::string& table_name, const table& entries) const {
        std::string text = hlsl ? "static const float " + table_name + "[16] = {"
                                : "const " + declared(type::real) + ' ' + table_name + "[16] = float[16](";
        for (int i = 0; i < 16; ++i)
            text += (i == 0   ? "\n    "
                     : i == 8 ? ",\n    "
                              : ", ") +
                    spelled(type::real, std::bit_cast<u32>(entries.floats[i]));
        return text + (hlsl ? "};\n" : ");\n");
    }

private:
    EDDY_API static std::string digits(u32 whole, int base = 10) {
        char buffer[16];
        return {buffer, std::to_chars(buffer, std::end(buffer), whole, base).ptr};
    }

    /// A short text that reads back the same. Apple has no `to_chars` for floats before macOS 13.3.
    EDDY_API static std::string digits(float x) {
        char buffer[32];
        for (int precision = 6; precision <= 9; ++precision) {
            static_cast<void>(std::snprintf(buffer, sizeof buffer, "%.*g", precision, static_cast<double>(x)));
            if (std::strtof(buffer, nullptr) == x) break;
        }
        // The locale chooses the decimal point, which may take several bytes.
        std::string text = buffer;
        const auto point = text.find_first_not_of("0123456789e+-");
        if (point != std::string::npos) text.replace(point, text.find_first_of("0123456789", point) - point, 1, '.');
        return text;
    }
};

} // namespace eddy::detail::shader
