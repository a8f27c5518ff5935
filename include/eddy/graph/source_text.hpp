// A graph's text, and how messages point into it.
#pragma once

#include "entry.hpp"
#include "value.hpp"

#include <algorithm>
#include <string>
#include <string_view>

namespace eddy::detail::graphs {

inline constexpr std::size_t most_bytes = std::size_t{4} << 20;
inline constexpr std::size_t longest_name = 64;

EDDY_API constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
EDDY_API constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
EDDY_API constexpr bool continues_character(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

EDDY_API inline bool is_name(std::string_view text) {
    return !text.empty() && text.size() <= longest_name && !is_digit(text[0]) &&
           std::all_of(text.begin(), text.end(), [](char c) { return is_letter(c) || is_digit(c); });
}

/// The text without a byte order mark, and with each line ended by \n.
EDDY_APART inline std::string tidied(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    std::string tidy;
    tidy.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\r') tidy += text[i];
        else if (i + 1 == text.size() || text[i + 1] != '\n') tidy += '\n';
    }
    return tidy;
}

/// A column counts characters, not bytes.
EDDY_RARE inline graph_problem problem_at(std::string_view text, int offset, std::string cause) {
    graph_problem found{1, 1, std::move(cause)};
    for (const char c : text.substr(0, static_cast<std::size_t>(offset))) {
        found.line += int{c == '\n'};
        found.column = c == '\n' ? 1 : found.column + int{!continues_character(c)};
    }
    return found;
}

/// A user's word in a message. It is cut short, and anything but printable ASCII becomes a question mark.
EDDY_RARE inline std::string quote(std::string_view word) {
    std::string text(word.substr(0, longest_name));
    for (char& c : text) c = c >= ' ' && c <= '~' ? c : '?';
    return '\'' + text + (word.size() > longest_name ? "...'" : "'");
}

/// Finds the name that a misspelt one is nearest to.
class suggestion {
public:
    EDDY_API explicit suggestion(std::string_view typed)
        : typed_(typed.substr(0, longest_name)), distance_((std::max)(typed_.size() / 3, std::size_t{1}) + 1) {}

    /// The distance counts letters that are added, dropped, changed or swapped, in either case.
    EDDY_RARE void consider(std::string_view name) {
        if (nearest_.empty() && typed_.size() > 3 && name.starts_with(typed_)) nearest_ = name;
        if (name.size() + distance_ <= typed_.size() || typed_.size() + distance_ <= name.size()) return;
        const auto same = [&](std::size_t i, std::size_t j) { return (name[i - 1] | 32) == (typed_[j - 1] | 32); };
        std::size_t rows[3][longest_name + 1];
        for (std::size_t i = 0; i <= name.size(); ++i) {
            std::size_t* row = rows[i % 3];
            const std::size_t* before = rows[(i + 2) % 3];
            for (std::size_t j = 0; j <= typed_.size(); ++j) {
                row[j] = i == 0 || j == 0
                             ? i + j
                             : (std::min)({before[j] + 1, row[j - 1] + 1, before[j - 1] + (same(i, j) ? 0 : 1)});
                if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
                    row[j] = (std::min)(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
        const std::size_t distance = rows[name.size() % 3][typed_.size()];
        if (distance >= distance_ || distance >= (std::max)(name.size(), typed_.size())) return;
        distance_ = distance;
        nearest_ = name;
    }

    /// What follows a message that has no full stop. If no name is near, that is `otherwise`.
    EDDY_RARE std::string text(const std::string& otherwise = "") const {
        return nearest_.empty() ? otherwise : ". Did you mean " + quote(nearest_) + '?';
    }

private:
    std::string_view typed_;
    std::size_t distance_;
    std::string nearest_;
};

/// "a, b or c"
EDDY_RARE inline std::string any_of(const std::vector<std::string>& words, const char* last = " or ") {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i)
        text += (i == 0 ? "" : i + 1 < words.size() ? ", " : last) + words[i];
    return text;
}

} // namespace eddy::detail::graphs
