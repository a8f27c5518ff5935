// Writes the JSON that the page reads. Each function takes its parts as JSON already.
#pragma once

#include <charconv>
#include <cmath>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace playground::json {

inline std::string text(std::string_view plain) {
    std::string quoted = "\"";
    for (const char c : plain) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte >= ' ' && c != '"' && c != '\\') quoted += c;
        else quoted += {'\\', 'u', '0', '0', "0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
    }
    return quoted + '"';
}

/// It is null if it is not finite.
inline std::string number(double x) {
    char digits[32];
    return std::isfinite(x) ? std::string(digits, std::to_chars(digits, digits + sizeof digits, x).ptr) : "null";
}

inline std::string flag(bool holds) { return holds ? "true" : "false"; }

template <class Items, class Write>
std::string list(const Items& items, const Write& write) {
    std::string all = "[";
    for (const auto& item : items) all.append(all.size() > 1 ? "," : "").append(write(item));
    return all + ']';
}

inline std::string object(std::initializer_list<std::pair<const char*, std::string>> members) {
    std::string all = "{";
    for (const auto& [name, value] : members)
        all.append(all.size() > 1 ? ",\"" : "\"").append(name).append("\":").append(value);
    return all + '}';
}

} // namespace playground::json
