// How bad input is refused: a compile error in a constant expression, and otherwise an exception or an abort.
#pragma once

#include "../lanes/pack.hpp"
#include "digits.hpp"

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace eddy {

/// What `validate` found. It converts to true if the options are fine, and otherwise `message` says why not.
struct verdict {
    const char* broken_rule = nullptr;
    double value = 0;

    EDDY_API EDDY_PLAIN constexpr verdict() = default;
    EDDY_API constexpr verdict(const char* rule, double given) : broken_rule(rule), value(given) {}

    EDDY_API constexpr explicit operator bool() const { return broken_rule == nullptr; }

    /// For example "eddy: octaves must be from 1 to 32, but is 0". Empty if all is well.
    EDDY_API std::string message() const {
        if (broken_rule == nullptr) return {};
        return std::string("eddy: ") + broken_rule + ", but is " + detail::digits_of(value, 12);
    }
};

namespace detail {

[[noreturn]] EDDY_APART inline void refuse(const std::string& message) {
#if defined(EDDY_EXCEPTIONS)
    throw std::invalid_argument(message);
#else
    static_cast<void>(std::fprintf(stderr, "%s\n", message.c_str()));
    std::abort();
#endif
}

[[noreturn]] EDDY_APART inline void refuse(const char* reason) { refuse(std::string("eddy: ") + reason); }

[[noreturn]] EDDY_APART inline void refuse(const char* rule, double value) { refuse(verdict{rule, value}.message()); }

/// In a constant expression the compiler quotes this call, and so the rule.
EDDY_API constexpr void demand(bool holds, const char* rule, double value) {
    if (!holds) refuse(rule, value);
}

EDDY_API constexpr void demand(bool holds, const char* reason) {
    if (!holds) refuse(reason);
}

/// While input is tried out, this is where the first refusal of `vet` goes.
inline thread_local std::string* complaint = nullptr;

EDDY_API inline bool has_complaint() { return complaint != nullptr && !complaint->empty(); }

EDDY_APART inline void complain(const char* rule, const double* value) {
    const std::string message = value != nullptr ? verdict{rule, *value}.message() : std::string("eddy: ") + rule;
    if (complaint == nullptr) refuse(message);
    if (complaint->empty()) *complaint = message;
}

/// Whether a rule held. It can't be dropped, so the code after a refusal has to leave, or go on with other input.
class [[nodiscard]] vetted {
public:
    EDDY_API constexpr explicit vetted(bool held) : held_(held) {}
    EDDY_API constexpr explicit operator bool() const { return held_; }

    /// For a rule about what a field means, where the field is whole and its numbers are safe either way.
    EDDY_API constexpr void of_meaning_only() const {}

private:
    bool held_;
};

/// `demand`, for input that may be tried out. It returns if there is a `complaint` to fill in, so that no exception is
/// needed. Whatever is made after that is thrown away.
EDDY_API constexpr vetted vet(bool holds, const char* rule, double value) {
    if (!holds) complain(rule, &value);
    return vetted(holds);
}

EDDY_API constexpr vetted vet(bool holds, const char* reason) {
    if (!holds) complain(reason, nullptr);
    return vetted(holds);
}

[[noreturn]] EDDY_APART inline void refuse_size(const char* what, std::size_t needed, std::size_t given) {
    refuse(std::string("eddy: the size of ") + what + " must be " + std::to_string(needed) + ", but is " +
           std::to_string(given));
}

EDDY_API constexpr void require_size(const char* what, std::size_t needed, std::size_t given) {
    if (needed != given) refuse_size(what, needed, given);
}

inline constexpr double largest_float = 0x1.fffffep127;

EDDY_API constexpr bool finite_in_float(double x) { return is_finite(x) && x >= -largest_float && x <= largest_float; }

/// Above 0, and safe to divide by in float.
EDDY_API constexpr bool positive(double x) { return finite_in_float(x) && x >= 0x1p-126; }

EDDY_API constexpr bool is_whole(double x) {
    double whole = 0;
    scalar::floor(whole, x);
    return is_finite(x) && whole == x;
}

/// An options struct states its rules once, as calls to the function it is given.
template <class Options>
concept has_rules = requires(const Options& options, void (*rule)(bool, const char*, double)) { options.rules(rule); };

template <has_rules Options>
EDDY_API constexpr void enforce(const Options& options) {
    options.rules([](bool holds, const char* rule, double value) { demand(holds, rule, value); });
}

} // namespace detail

/// Whether options would be accepted, and if not, why. It neither throws nor aborts, so an editor can ask first.
template <detail::has_rules Options>
EDDY_API constexpr verdict validate(const Options& options) {
    verdict first{};
    options.rules([&](bool holds, const char* rule, double value) {
        if (first && !holds) first = {rule, value};
    });
    return first;
}

} // namespace eddy
