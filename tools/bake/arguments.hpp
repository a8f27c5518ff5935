// The text of the options that were given, read as what each stands for.
#pragma once

#include "../common/text.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

namespace tools {

struct arguments {
    std::map<std::string, std::vector<std::string>> typed; ///< By long name. The graph's file is "graph".

    bool has(const std::string& name) const { return typed.contains(name); }

    std::vector<std::string> all(const std::string& name) const {
        return has(name) ? typed.at(name) : std::vector<std::string>();
    }

    /// If an option is repeated, the last counts.
    std::string text(const std::string& name, const std::string& usual = "") const {
        return has(name) ? typed.at(name).back() : usual;
    }

    [[noreturn]] void refuse(const std::string& name, const std::string& rule) const {
        throw std::invalid_argument(refusal(name, rule, text(name)));
    }

    double number(const std::string& name, const limits& accepted, double usual) const {
        const auto x = has(name) ? accepted.read(text(name)) : usual;
        if (!x) refuse(name, accepted.rule());
        return *x;
    }

    /// The place of the option's word among `words`. The first is the default.
    std::size_t word(const std::string& name, const std::vector<std::string>& words,
                     const std::string& context = "") const {
        const auto found = std::ranges::find(words, tidy(text(name, words[0])));
        if (found == words.end()) refuse(name, either(words) + context);
        return static_cast<std::size_t>(found - words.begin());
    }
};

inline std::string idle_warning(const std::string& option) { return option + " has no effect with these options"; }

} // namespace tools
