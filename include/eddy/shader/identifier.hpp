// Keeps the user's text from becoming code: names are checked or respelled, and notes stay comments.
#pragma once

#include "reserved.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace eddy::detail::shader {

inline constexpr std::size_t longest_name = 200;

EDDY_API inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
EDDY_API inline bool is_letter_or_digit(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

EDDY_API inline bool has_reserved_prefix(std::string_view name) {
    return name.starts_with("gl_") || name.starts_with("GL_") || name.starts_with("webgl_") ||
           name.starts_with("_webgl_");
}

/// The rule for identifiers that `name` breaks, or null.
EDDY_API inline const char* rule_broken_by(std::string_view name, const language& speaks) {
    if (name.empty() || name.size() > longest_name) return "must have 1 to 200 characters";
    if (is_digit(name[0]) ||
        !std::all_of(name.begin(), name.end(), [](char c) { return is_letter_or_digit(c) || c == '_'; }))
        return "must be ASCII letters, digits and underscores, and not start with a digit";
    if (has_reserved_prefix(name) || name.find("__") != std::string_view::npos)
        return "must not start with gl_ or webgl_, or hold two underscores in a row";
    if (!is_reserved(name, speaks)) return nullptr;
    return speaks.godot ? "must not be a keyword or a built-in function, or all in capitals"
                        : "must not be a keyword or a built-in function";
}

/// Why a function can't have this name. It is empty if it can.
EDDY_API inline std::string name_refusal(std::string_view name, const language& speaks) {
    const char* rule = rule_broken_by(name, speaks);
    if (rule == nullptr) return {};
    return "eddy: a shader function's name " + std::string(rule) + ", but is \"" +
           std::string(name.substr(0, longest_name)) + '"';
}

/// One line of comment. Only printable ASCII is kept, because WGSL ends a line at some other characters too.
EDDY_API inline std::string commented(std::string_view note) {
    std::string text = "// ";
    for (const char c : note) text += c >= ' ' && c <= '~' ? c : ' ';
    text.erase(text.find_last_not_of(' ') + 1);
    // A backslash or its trigraph would join the next line to this one.
    return text + (text.ends_with('\\') || text.ends_with("?/") ? ".\n" : "\n");
}

/// Gives out the names in one function's text, each of them once.
class names {
public:
    EDDY_API names(const language& speaks, const std::string& function)
        : speaks_(speaks),
          prefix_(function + (function.back() == '_' || has_reserved_prefix(function + '_') ? "own_" : "_")),
          given_{function, "p", "gradient"} {}

    /// A name beside the function's, and starting with it.
    EDDY_API std::string global(std::string_view wanted) { return unique(prefix_, wanted); }

    /// The names of the function's arguments. Those that are fine stay as they are.
    EDDY_API std::vector<std::string> arguments(const std::vector<std::string>& wanted) {
        std::vector<std::string> all;
        for (const std::string& name : wanted) {
            const bool fine = rule_broken_by(name, speaks_) == nullptr && is_free(name);
            all.push_back(fine ? given_.emplace_back(name) : "");
        }
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (all[i].empty()) all[i] = unique("arg_", wanted[i]);
        }
        return all;
    }

private:
    /// The printer's own variables are v1, v2, v2_0 and so on.
    [[nodiscard]] EDDY_API bool is_free(const std::string& name) const {
        const bool is_local = name.starts_with('v') && name.size() > 1 && is_digit(name[1]) &&
                              name.find_first_not_of("0123456789_", 1) == std::string::npos;
        return !is_local && std::find(given_.begin(), given_.end(), name) == given_.end();
    }

    /// `start` and the letters and digits of `wanted`, and then a number if that is taken.
    EDDY_API std::string unique(std::string start, std::string_view wanted) {
        for (const char c : wanted.substr(0, longest_name)) {
            if (is_letter_or_digit(c) || start.back() != '_') start += is_letter_or_digit(c) ? c : '_';
        }
        std::string name = start;
        if (start.back() != '_') start += '_';
        for (int n = 2; !is_free(name) || is_reserved(name, speaks_); ++n) name = start + 'n' + std::to_string(n);
        return given_.emplace_back(name);
    }

    language speaks_;
    std::string prefix_;
    std::vector<std::string> given_;
};

} // namespace eddy::detail::shader
