#include "text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace tools {
namespace {

bool may_be_thousands(std::string_view text) {
    const std::size_t comma = text.find(',');
    return comma != std::string_view::npos && text.size() - comma == 4 && text.find_first_of("123456789") < comma &&
           text.find_first_not_of("0123456789", comma + 1) == std::string_view::npos;
}

std::optional<double> read_decimal(std::string text) {
    if (may_be_thousands(text)) return {};
    std::ranges::replace(text, ',', '.');
    if (text.empty() || text.find_first_not_of("0123456789+-.e") != std::string::npos) return {};
    char* end = nullptr;
    const double x = std::strtod(text.c_str(), &end); // The tools never leave the "C" locale.
    if (*end != '\0' || !std::isfinite(x)) return {};
    return x;
}

template <class T>
std::string shortest(T x) {
    char digits[400]; // The longest double without an exponent has 327 characters.
    return {digits, std::to_chars(digits, digits + sizeof digits, x, std::chars_format::fixed).ptr};
}

} // namespace

std::string trimmed(std::string_view text) {
    constexpr const char* spaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(spaces) + 1));
}

std::string tidy(std::string_view text) {
    // In UTF-8: the minus sign, the times sign and the no-break space.
    constexpr std::pair<std::string_view, char> typographic[] = {
        {"\xE2\x88\x92", '-'}, {"\xC3\x97", 'x'}, {"\xC2\xA0", ' '}};
    std::string plain;
    while (!text.empty()) {
        const auto* sign = std::ranges::find_if(typographic, [&](const auto& s) { return text.starts_with(s.first); });
        const bool found = sign != std::end(typographic);
        const char c = found ? sign->second : text[0];
        plain += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
        text.remove_prefix(found ? sign->first.size() : 1);
    }
    return trimmed(plain);
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
    const std::string plain = tidy(text);
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= plain.size();) {
        const std::size_t end = std::min(plain.find_first_of(separators, start), plain.size());
        parts.push_back(tidy(plain.substr(start, end - start)));
        start = end + 1;
    }
    return parts;
}

std::optional<double> read_number(std::string_view text) {
    const auto parts = split(text, "/");
    const auto above = read_decimal(parts[0]);
    const auto below = parts.size() == 1 ? 1 : read_decimal(parts[1]);
    if (parts.size() > 2 || !above || !below || *below == 0 || !std::isfinite(*above / *below)) return {};
    return *above / *below + 0.0; // Adding 0 turns -0 into 0.
}

std::vector<double> read_vector(std::string_view text) {
    std::string plain = tidy(text);
    if ((plain.starts_with('[') && plain.ends_with(']')) || (plain.starts_with('(') && plain.ends_with(')')))
        plain = plain.substr(1, plain.size() - 2);
    const auto has = [&](char c) { return plain.find(c) != std::string::npos; };
    std::vector<double> numbers;
    for (const std::string& part : split(plain, has(';') ? ";" : has(',') ? "," : " ")) {
        const auto x = read_number(part);
        if (!x) return {};
        numbers.push_back(*x);
    }
    return numbers;
}

std::optional<std::uint64_t> read_seed(std::string_view text) {
    const std::string plain = tidy(text);
    std::string_view digits = plain;
    const bool negative = digits.starts_with('-');
    if (negative || digits.starts_with('+')) digits.remove_prefix(1);
    const bool hexadecimal = digits.starts_with("0x");
    if (hexadecimal) digits.remove_prefix(2);

    std::uint64_t seed = 0;
    const char* const last = plain.data() + plain.size();
    const auto [end, error] = std::from_chars(last - digits.size(), last, seed, hexadecimal ? 16 : 10);
    if (error != std::errc{} || end != last || (negative && seed > std::uint64_t{1} << 63)) return {};
    return negative ? 0 - seed : seed;
}

std::optional<double> limits::read(std::string_view text) const {
    const auto x = read_number(text);
    if (!x || (whole && *x != std::floor(*x))) return {};
    return (*x >= low && *x <= high) || (or_zero && *x == 0) ? x : std::nullopt;
}

std::string limits::rule() const {
    return std::string(or_zero ? "0 or " : "") + (whole ? "a whole number" : "a number") + " from " + written(low) +
           " to " + written(high);
}

std::string written(double x) { return shortest(x); }
std::string written(float x) { return shortest(x); }

std::string either(const std::vector<std::string>& words) {
    std::string list;
    for (std::size_t i = 0; i < words.size(); ++i)
        list += (i == 0 ? "" : i + 1 < words.size() ? ", " : " or ") + words[i];
    return list;
}

std::string in_quotes(std::string_view text) {
    std::size_t shown = std::min<std::size_t>(text.size(), 40);
    while (shown < text.size() && shown > 0 && (text[shown] & 0xC0) == 0x80) --shown; // Keep UTF-8 whole.
    return '"' + std::string(text.substr(0, shown)) + (shown < text.size() ? "...\"" : "\"");
}

std::string refusal(std::string_view name, std::string_view rule, std::string_view text) {
    return std::string(name) + " must be " + std::string(rule) + ", but is " + in_quotes(text) +
           (may_be_thousands(tidy(text)) ? ", where the comma could mean more than one thing" : "");
}

} // namespace tools
