// A graph's text, taken apart. outline.hpp gives these types public names.
#pragma once

#include "source_text.hpp"
#include "table.hpp"

namespace eddy::detail::graphs {

inline constexpr int format_version = 1;
inline constexpr int most_expressions = 1 << 18;
inline constexpr int most_nodes = 1 << 16;
inline constexpr int most_brackets = 200;
inline constexpr int most_parameters = 1024;

/// Where something is written. It is empty if it is not.
struct extent_in_text {
    int offset = 0;
    int end = 0;
};

/// An expression comes after all its operands, so a loop over them needs no recursion. `comma`, `exact`, `data`, `live`
/// and `slot` are for eddy's own use.
struct expression {
    enum class form {
        number,
        word,      ///< `number` is its place among its argument's words.
        parameter, ///< `target` is which.
        name,      ///< `target` is the definition, and its one operand is what that stands for.
        list,
        call, ///< It has an operand for each argument of the node, which is -1 if that is left out. Repeats follow.
    };

    expression::form is = form::number;
    int offset = 0; ///< Where a message about it points.
    int comma = 0;  ///< Where its brackets have a comma that may be meant as a decimal point, or 0.
    int target = 0;
    double number = 0;
    std::optional<u64> exact{};
    const node_row* called = nullptr;
    const std::pair<const std::string, data_source>* data = nullptr;
    std::vector<int> operands{};
    bool live = false;        ///< Whether it depends on a parameter.
    int slot = 0;             ///< Its place among the expressions that are live, or among those that are not.
    extent_in_text written{}; ///< With the round brackets that enclose it.

    /// The operand of a call that has this role, or -1.
    EDDY_API int operand_for(argument_role role) const {
        for (int k = 0; called != nullptr && k < count_of(called->arguments); ++k) {
            if (at(called->arguments, k).role == role) return at(operands, k);
        }
        return -1;
    }
};

struct definition {
    std::string name;
    int offset;
    int root; ///< Its expression.
    bool used = false;
    extent_in_text written{}; ///< Its whole statement.
};

struct declared_parameter {
    int definition;
    int fallback = -1; ///< These three are expressions, or -1.
    int low = -1;
    int high = -1;
    extent_in_text written{}; ///< Its value.
};

struct document {
    std::shared_ptr<const table> nodes;
    std::string text;
    std::vector<expression> expressions{};
    std::vector<definition> definitions{};
    std::map<std::string, int, std::less<>> by_name{};
    std::vector<declared_parameter> parameters{}; ///< The first is `time`.
    array<std::vector<int>, 2> in_slot{};         ///< The expressions that are not live, and those that are.
    u64 seed = 0;
    extent_in_text seed_written{};
    int after_version = 0; ///< Where a new first statement would go.

    EDDY_API const expression& operator[](int id) const { return at(expressions, id); }

    /// The expression that a name stands for. Any other stands for itself.
    EDDY_API int behind(int id) const {
        return (*this)[id].is == expression::form::name ? (*this)[id].operands[0] : id;
    }

    /// A cause, with advice if the expression has a comma that may be to blame.
    EDDY_API std::string with_advice(std::string cause, int comma) const {
        if (comma == 0) return cause;
        auto first = static_cast<std::size_t>(comma);
        auto last = first + 1;
        while (first > 0 && is_digit(text[first - 1])) --first;
        while (last < text.size() && is_digit(text[last])) ++last;
        std::string typed = text.substr(first, last - first);
        cause += ". If " + quote(typed) + " is one number with a decimal comma, write ";
        const std::size_t mark = static_cast<std::size_t>(comma) - first;
        typed[mark] = '.';
        cause += quote(typed);
        if (typed.size() - mark != 4 || typed[0] == '0') return cause;
        return cause + ", and if the comma marks thousands, " + quote(typed.erase(mark, 1));
    }
};

} // namespace eddy::detail::graphs
