// Numbers as text, the same in every locale. Apple and WebAssembly lack `to_chars` and `from_chars` for them.
#pragma once

#include "../lanes/compiler.hpp"

#include <concepts>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace eddy::detail {

/// A short text that reads back as x, or else the nearest one of `most` digits.
template <std::floating_point T>
EDDY_API std::string digits_of(T x, int most = 17) {
    char buffer[40];
    for (int precision = sizeof(T) == 4 ? 6 : most < 15 ? most : 15; precision <= most; ++precision) {
        static_cast<void>(std::snprintf(buffer, sizeof buffer, "%.*g", precision, static_cast<double>(x)));
        if (sizeof(T) == 4 ? std::strtof(buffer, nullptr) == x : std::strtod(buffer, nullptr) == x) break;
    }
    // The locale chooses the decimal point, which may take several bytes.
    std::string text = buffer;
    const auto point = text.find_first_not_of("0123456789e+-infa");
    if (point != std::string::npos) text.replace(point, text.find_first_of("0123456789", point) - point, 1, '.');
    return text;
}

/// The double nearest to `digits` times ten to a power. With no decimal point in it, the locale has no say.
EDDY_API inline double number_from(const std::string& digits, long long exponent) {
    return std::strtod((digits + 'e' + std::to_string(exponent)).c_str(), nullptr);
}

} // namespace eddy::detail
