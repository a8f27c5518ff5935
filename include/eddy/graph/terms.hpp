// Lets eddy's own functions, such as `smoothstep` and `terrace`, build a graph's values. They are written as rules
// applied to operands, and each rule that meets a `term` comes here.
#pragma once

#include "../adapt/shaping/shaping.hpp"
#include "combination.hpp"

namespace eddy::detail::graphs {

/// A value, as an operand that C++ takes for a field.
struct term {
    static constexpr field_kind kind{};
    template <class... A>
    static constexpr bool applies_to = true;
    value held;

    /// What `apply` gives.
    template <class Rule, class... A>
    EDDY_API static term applied(const A&... a);
};

EDDY_API inline const value& value_of(const term& t) { return t.held; }
template <numeric X>
EDDY_API value value_of(const X& x) {
    return number_value(live(x));
}

EDDY_API inline value value_of(const scalar_input& f) { return field_value(f.source); }
EDDY_API inline value value_of(const constant<literal, 0>& f) { return number_value(f.values[0]); }

/// A field as it is, and a number or a vector as a constant one.
EDDY_RARE inline value as_stored(const value& v, int dimensions) {
    if (v.is_field()) return v;
    return field_value(adopted(new padded_leaf<constant<literal, any_size>>(constant_of(v), dimensions, v.width)));
}

EDDY_RARE inline term pinned(const term& t) {
    if (!t.held.is_field()) return t;
    value made = on_components(t.held, [](const scalar_input& f) { return eddy::pinned(f); });
    made.marks = t.held.marks;
    made.written = t.held.written;
    return {made};
}

/// The width that the vectors among some operands share. It fails if the rule can't take them.
EDDY_RARE inline int width_among(const operation& op, const std::vector<value>& operands) {
    int width = 0;
    for (const value& v : operands) {
        if (v.width > 0 && width > 0 && v.width != width)
            fail("these vectors differ in size: " + std::to_string(width) + " and " + std::to_string(v.width), true);
        if (!op.traits.keeps_flow && (v.width > 0) == op.traits.stacks)
            fail((op.traits.stacks ? "a component must be a number or a scalar field, but is "
                                   : "this takes vectors or vector fields, but is given ") +
                     v.in_words(),
                 v.is_field());
        width = v.width > width ? v.width : width;
    }
    return width;
}

EDDY_RARE inline value combine(const operation& op, std::initializer_list<const value*> given) {
    std::vector<value> operands;
    for (const value* v : given) operands.push_back(*v);
    const int width = width_among(op, operands);
    if (has_complaint()) return number_value(0);
    const bool of_fields = std::any_of(given.begin(), given.end(), [](const value* v) { return v->is_field(); });
    rule_operands<live> numbers{{}, width};
    for (int i = 0; i < op.count && !of_fields; ++i) {
        for (int a = 0; a < 4; ++a) numbers.each[i][a] = live(at(operands, i).number(a));
    }
    // With fields among the operands, this runs on zeros, to find the width.
    array<live, 4> result{};
    value made{.is = value::sort::numbers};
    made.width = !of_fields || !op.traits.keeps_flow ? op.on_numbers(numbers, result.at) : width;
    if (!of_fields) {
        for (int a = 0; a < made.components(); ++a) made.numbers[a] = result[a];
        return made;
    }
    unsigned marks = 0;
    for (const value* v : given) marks |= v->marks;
    combination all(op, std::move(operands), width);
    all.needs_digits = all.contents.positional && (op.traits.repeats || (marks & mark::noise) == 0);
    made = padded(all, made.width, all.groups);
    made.marks = marks;
    return made;
}

/// A combination that may be an obstacle. flow/ finds that out from the type that the same rule has in C++.
template <field F>
struct EDDY_API solid_combination final : padded_leaf<combination> {
    F typed;
    EDDY_API solid_combination(const combination& all, int axes, const F& f) : padded_leaf(all, axes, 0), typed(f) {}
};

template <int N, class Rule, class... Parts, class F = pointwise<combiner<Rule>, Parts...>>
    requires(F::kind.padded)
EDDY_RARE node_ptr as_node(const pointwise<combiner<Rule>, Parts...>& f) {
    const auto values = [](const Parts&... each) { return std::vector<value>{value_of(each)...}; };
    auto* made = new solid_combination<F>({operation_of<Rule, sizeof...(Parts)>(), f.operands.unpack(values), 0}, N, f);
    const node_ptr owner = adopted(made);
    made->obstacle = obstacle_finder<F, N>::of(made->typed);
    return owner;
}

/// The rules that an obstacle is recognised through. See flow/obstacles/wrapper.hpp.
template <class Rule, class... Rest>
EDDY_RARE std::optional<value> on_obstacles(const value& a, const value& b, const Rest&... rest) {
    const auto made = [&](const auto& first, const auto& second) {
        const auto f = combiner<Rule>::combine(first, second, live(rest.numbers[0])...);
        value v = building::current->dimensions == 2 ? stored<2>(f) : stored<3>(f);
        v.marks = a.marks | b.marks;
        return v;
    };
    constexpr bool scales = one_of<Rule, op::multiply, op::divide>;
    if (a.is_field() && b.is_field()) {
        if constexpr (!scales) return made(scalar_input(a.field), scalar_input(b.field));
    } else if constexpr (sizeof...(Rest) == 0) {
        if (a.is_field()) {
            depend_on(scales && b.numbers[0].wide < 0);
            return made(scalar_input(a.field), live(b.numbers[0]));
        }
        if constexpr (std::same_as<Rule, op::multiply>) return made(live(a.numbers[0]), scalar_input(b.field));
    }
    return {};
}

template <class Rule, class... V>
EDDY_RARE value combined_by(const V&... each) {
    if constexpr (one_of<Rule, op::add, op::subtract, op::multiply, op::divide, op::extreme<false>, op::smooth_least>) {
        if (((each.obstacle() != nullptr) || ...) && ((each.width == 0) && ...)) {
            if (const std::optional<value> obstacle = on_obstacles<Rule>(each...)) return *obstacle;
        }
    }
    return combine(operation_of<Rule, sizeof...(V)>(), {&each...});
}

template <class Rule, class... A>
EDDY_API term term::applied(const A&... a) {
    return {combined_by<Rule>(value_of(a)...)};
}

} // namespace eddy::detail::graphs
