// Cuts a graph's text into tokens.
#pragma once

#include "../core/digits.hpp"
#include "source_text.hpp"

#include <charconv>

namespace eddy::detail::graphs {

inline constexpr const char* one_component = ". For one component of a vector, write dot(v, [1, 0, 0])";

struct token {
    enum class sort { name, quoted, number, symbol, line_end, text_end, bad };

    token::sort is = sort::text_end;
    int offset = 0;
    int end = 0;
    std::string_view text{}; ///< A name without its quotes or its C++ scope.
    double number = 0;
    std::optional<u64> exact{};
    std::string cause{}; ///< Why it is `bad`.

    EDDY_API bool is_symbol(std::string_view symbol) const { return is == sort::symbol && text == symbol; }
    EDDY_API bool is_word(std::string_view word) const { return is == sort::name && text == word; }
};

class tokenizer {
public:
    EDDY_API explicit tokenizer(std::string_view text) : text_(text) {}

    /// Inside brackets, the ends of lines are only space.
    EDDY_APART token next() {
        skip_space();
        const std::size_t start = at_;
        token t = at_ == text_.size() ? token{} : read();
        t.offset = static_cast<int>(start);
        t.end = static_cast<int>(at_);
        return t;
    }

private:
    EDDY_API char ahead(std::size_t by = 0) const { return at_ + by < text_.size() ? text_[at_ + by] : '\0'; }

    EDDY_API bool skip(std::string_view word) {
        const bool there = text_.substr(at_).starts_with(word);
        at_ += there ? word.size() : 0;
        return there;
    }

    /// Text that is pasted from a web page brings no-break spaces and spaces of no width.
    EDDY_APART void skip_space() {
        while (true) {
            if (skip("#") || skip("//")) at_ = (std::min)(text_.find('\n', at_), text_.size());
            else if (!(skip(" ") || skip("\t") || (open_ > 0 && skip("\n")) || skip("\xC2\xA0") ||
                       skip("\xE2\x80\x8B") || skip("\xEF\xBB\xBF")))
                return;
        }
    }

    EDDY_API static token bad(std::string cause) { return {.is = token::sort::bad, .cause = std::move(cause)}; }

    EDDY_API std::string_view word() {
        const std::size_t start = at_;
        while (is_letter(ahead()) || is_digit(ahead())) ++at_;
        return text_.substr(start, at_ - start);
    }

    EDDY_APART token read() {
        const char c = ahead();
        if (is_digit(c) || (c == '.' && is_digit(ahead(1)))) return read_number();
        if (is_letter(c) || c == '"') {
            const bool quoted = skip("\"");
            std::string_view name = word();
            while (!quoted && skip("::")) name = word();
            if (name.size() > longest_name) return bad("a name may have up to 64 characters");
            if (!is_name(name) || (quoted && !skip("\"")))
                return bad("a name is made of ASCII letters, digits and underscores");
            return {.is = quoted ? token::sort::quoted : token::sort::name, .text = name};
        }
        if (skip("\n") || (open_ == 0 && skip(";"))) return {.is = token::sort::line_end};
        // A typeset minus, or the en dash that word processors make of one.
        if (skip("\xE2\x88\x92") || skip("\xE2\x80\x93")) return {.is = token::sort::symbol, .text = "-"};
        for (const std::string_view symbol :
             {"(", ")", ",", "[", "]", "+", "-", "*", "/", "<=", ">=", "==", "!=", "=", "<", ">", "&&", "||", "!"}) {
            if (symbol[0] != c || !skip(symbol)) continue;
            open_ += int{c == '(' || c == '['} - int{open_ > 0 && (c == ')' || c == ']')};
            return {.is = token::sort::symbol, .text = symbol};
        }
        return bad(about_character(c));
    }

    EDDY_APART std::string about_character(char c) const {
        if (at_ < 2 && text_.substr(0, 4).find('\0') != std::string_view::npos)
            return "this text is in UTF-16, or is no text at all. Save it as UTF-8";
        if (c == '{' || c == '}')
            return "a node takes round brackets, as in perlin(seed = 1), and a vector square ones";
        if (c == '^') return "there is no operator '^'. For a power, write pow(x, y)";
        if (c == '.') return std::string("a name has no members") + one_component;
        if (c == ':') return "an option is written name = value";
        if (c == '?') return "there is no operator '?'. Write select(condition, a, b)";
        if (c > ' ' && c <= '~') return "the character " + quote({&c, 1}) + " has no meaning here";
        return "outside a comment, a graph is written in printable ASCII, and this character is not";
    }

    EDDY_APART token read_number() {
        const std::size_t start = at_;
        token t{.is = token::sort::number};
        const auto whole = [&](std::string_view digits, int base) {
            u64 n = 0;
            const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), n, base);
            if (read.ec == std::errc{} && read.ptr == digits.data() + digits.size()) t.exact = n;
        };
        if (skip("0x") || skip("0X")) {
            whole(word(), 16);
            if (!t.exact) return bad("after 0x come 1 to 16 hexadecimal digits");
            t.number = static_cast<double>(*t.exact);
            return t;
        }

        std::string digits;
        long long exponent = 0;
        for (; is_digit(ahead()); ++at_) digits += ahead();
        if (ahead() != '.' && (ahead() | 32) != 'e') whole(digits, 10);
        for (const bool point = skip("."); point && is_digit(ahead()); ++at_, --exponent) digits += ahead();
        if ((ahead() | 32) == 'e' && is_digit(ahead(ahead(1) == '-' || ahead(1) == '+' ? 2 : 1))) {
            ++at_;
            const int sign = !skip("+") && skip("-") ? -1 : 1;
            long long power = 0;
            for (; is_digit(ahead()); ++at_) power = (std::min)(power * 10 + (ahead() - '0'), 1LL << 40);
            exponent += sign * power;
        }
        const std::string_view suffix = word();
        if ((!suffix.empty() && suffix != "f" && suffix != "F") || ahead() == '.' || ahead() == '\'')
            return bad(quote(text_.substr(start, at_ - start + (suffix.empty() ? 1 : 0))) +
                       " is not a number. Write numbers as in 1000, 0.5 or 1e-3, and products with *");
        t.number = number_from(digits, exponent);
        return is_finite(t.number) ? t : bad("this number is too large");
    }

    std::string_view text_;
    std::size_t at_ = 0;
    int open_ = 0;
};

} // namespace eddy::detail::graphs
