// Reads numbers and words as people type them, and writes them back in one form.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tools {

/// Without the spaces around it.
std::string trimmed(std::string_view text);

/// In lower case, without spaces around it, and with typographic minus and times signs as "-" and "x".
std::string tidy(std::string_view text);

/// The parts between any of the separators, tidied. Empty parts count.
std::vector<std::string> split(std::string_view text, std::string_view separators);

/// A finite number, such as "0.5", "0,5", "5e-1" or "1/2". Not "1,000", which may mean 1 or 1000.
std::optional<double> read_number(std::string_view text);

/// Numbers such as "1,2.5", "[1, 2.5]", "1; 2,5" or "1 2.5". It is empty if any is not a number.
std::vector<double> read_vector(std::string_view text);

/// A whole number in decimal or with "0x", from -2^63 to 2^64 - 1. A negative one wraps, as in C++.
std::optional<std::uint64_t> read_seed(std::string_view text);
inline constexpr const char* seed_rule = "a whole number of up to 64 bits";

/// The numbers that an option accepts.
struct limits {
    double low = 0;
    double high = 0;
    bool whole = false;
    bool or_zero = false; ///< Whether 0 is accepted too, below `low`.

    std::optional<double> read(std::string_view text) const;
    std::string rule() const;
};

/// The shortest text without an exponent that reads back as exactly `x`.
std::string written(double x);
std::string written(float x);

/// "a, b or c".
std::string either(const std::vector<std::string>& words);

/// A user's text for a message. A long one is cut short.
std::string in_quotes(std::string_view text);

/// `<name> must be <rule>, but is "<text>"`.
std::string refusal(std::string_view name, std::string_view rule, std::string_view text);

} // namespace tools
