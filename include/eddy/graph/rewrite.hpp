// A graph's parameters, from its text and back into it. All else in the text stays as it was typed.
#pragma once

#include "builder.hpp"

namespace eddy::detail::graphs {

EDDY_API inline bool is_finite_value(const value& v) {
    return std::all_of(v.numbers.at, v.numbers.at + v.components(), [](const literal& x) { return is_finite(x.wide); });
}

/// Whether a number needs its `exact` form, because a double has too few digits for it.
EDDY_API inline bool is_long(const value& v) {
    return v.exact && (!v.is_small() || *v.exact != eddy::seed(v.numbers[0].wide));
}

EDDY_API inline bool same_numbers(const value& a, const value& b) {
    return is_long(a) == is_long(b) && (!is_long(a) || a.exact == b.exact) &&
           std::equal(a.numbers.at, a.numbers.at + a.components(), b.numbers.at,
                      [](const literal& x, const literal& y) { return x.wide == y.wide; });
}

/// Makes room for a parsed graph's values, and works out those of its parameters.
EDDY_APART inline std::optional<failure> read_parameters(const std::shared_ptr<family>& all) {
    const document& doc = all->doc;
    all->constant = std::vector<slot>(doc.in_slot[0].size() * 4);
    const version without(all, {}, 0);
    for (const declared_parameter& p : doc.parameters) {
        all->declared.push_back({.is = value::sort::numbers, .exact = 0});
        for (const int id : {p.fallback, p.low, p.high}) {
            if (id < 0) continue;
            const built& b = builder::value_of(without, id, 3);
            const bool may_be_vector = id == p.fallback && p.definition != 0;
            if (b.failed != nullptr) return *b.failed;
            if (!b.is_numbers() || (b.width > 0 && !may_be_vector) || !is_finite_value(b)) {
                return failure{doc[id].offset,
                               std::string("this must be a finite number") + (may_be_vector ? " or vector" : "") +
                                   (b.is_numbers() && !is_finite_value(b) ? "" : ", but is " + b.in_words()),
                               false};
            }
            if (id == p.fallback) all->declared.back() = b;
            if (id == p.high && b.numbers[0].wide < builder::value_of(without, p.low, 3).numbers[0].wide)
                return failure{doc[id].offset, "a range runs from its low end to its high end", false};
        }
    }
    return {};
}

EDDY_APART inline std::string written_value(const value& v) {
    if (is_long(v)) return v.numbers[0].wide < 0 ? '-' + std::to_string(0 - *v.exact) : std::to_string(*v.exact);
    std::vector<std::string> each;
    for (int a = 0; a < v.components(); ++a) each.push_back(digits_of(v.numbers[a].wide));
    return v.width > 0 ? '[' + any_of(each, ", ") + ']' : each[0];
}

EDDY_APART inline std::string text_of(const version& v) {
    const document& doc = v.doc();
    std::multimap<int, std::pair<int, std::string>> changes; // From an offset, up to an end, with a new text.
    const auto change = [&](const extent_in_text& written, const char* statement, const std::string& now) {
        const bool after_line =
            doc.after_version == 0 || doc.text[static_cast<unsigned>(doc.after_version) - 1] == '\n';
        if (written.end > 0) changes.insert({written.offset, {written.end, now}});
        else
            changes.insert(
                {doc.after_version, {doc.after_version, (after_line ? "" : "\n") + (statement + now) + '\n'}});
    };
    if (v.seed != doc.seed) change(doc.seed_written, "seed ", std::to_string(v.seed));
    for (int i = 0; i < count_of(v.parameters); ++i) {
        if (!same_numbers(at(v.parameters, i), at(v.family->declared, i)))
            change(at(doc.parameters, i).written, "param time = ", written_value(at(v.parameters, i)));
    }
    std::string text;
    std::size_t copied = 0;
    for (const auto& [offset, replacement] : changes) {
        text.append(doc.text, copied, static_cast<unsigned>(offset) - copied).append(replacement.second);
        copied = static_cast<unsigned>(replacement.first);
    }
    return text.append(doc.text, copied);
}

} // namespace eddy::detail::graphs
