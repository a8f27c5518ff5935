// Lets eddy's own functions, such as `smoothstep` and `terrace`, build a graph's values. They are written as rules
// applied to operands, and each rule that meets a `term` comes here.
#pragma once

#include "../adapt/shaping/shaping.hpp"
#include "combination.hpp"

namespace eddy::detail::graphs {

/// A value, as an operand that C++ takes for a field.
struct term {
    static constexpr field_kind kind{};
    static constexpr bool shaped_at_run_time = true;
    value held;
};

EDDY_API inline const value& value_of(const term& t) { return t.held; }
template <numeric X>
EDDY_API value value_of(const X& x) {
    return number_value(live(x));
}

// `Unused` is there only so that a file compiles these if it parses a graph.

/// A field as it is, and a number or a vector as a constant one.
template <class Unused = void>
EDDY_RARE value as_stored(const value& v, int dimensions) {
    if (v.is_field()) return v;
    return with_constant_size<1, 4>(dimensions, [&](auto n) {
        return with_constant_field(v, [](const auto& f) { return stored<decltype(n)::value>(f); });
    });
}

template <class Unused = void>
EDDY_RARE term pinned(const term& t) {
    if (!t.held.is_field()) return t;
    value made = with_constant_size<1, 4>(building::current->dimensions, [&](auto n) {
        return on_components<n>(t.held, [](const auto& f) { return eddy::pinned(f); });
    });
    made.noisy = t.held.noisy;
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

template <class Unused = void>
EDDY_RARE value combine(const operation& op, std::vector<value> operands) {
    const int width = width_among(op, operands);
    if (has_complaint()) return number_value(0);

    rule_operands<live> numbers{{}, width};
    value made{.is = value::sort::numbers};
    field_kind contents{};
    array<grouper, 2> groups{};
    bool bare_potential = false;
    int fields = 0;
    for (const value& v : operands) {
        fields += int{v.is_field()};
        contents = contents | v.contents();
        made.noisy = made.noisy || v.noisy;
        bare_potential = bare_potential || (v.contents().potential && !v.contents().curled);
        if (op.count == 2 && groups[0].find == nullptr && v.is_field()) groups = v.field->groups;
    }
    for (int i = 0; i < op.count && fields == 0; ++i) {
        for (int a = 0; a < 4; ++a) numbers.each[i][a] = live(at(operands, i).number(a));
    }
    // With fields among the operands, this runs on zeros, to find the width.
    array<live, 4> result{};
    made.width = fields == 0 || !op.traits.keeps_flow ? op.on_numbers(numbers, result.at) : width;
    if (fields == 0) {
        for (int a = 0; a < made.components(); ++a) made.numbers[a] = result[a];
        return made;
    }

    contents = contents.curled_only_if(op.traits.keeps_flow);
    contents.size = 0;
    vet(!op.traits.sums || !contents.curled || !bare_potential,
        "uniform_wind and vortex are potentials. Write curl(noise + uniform_wind(...))");
    for (const value& v : operands) {
        if (v.is_numbers()) with_constant_field(v, [](const auto& /*vetted*/) {});
    }
    combined all{&op, std::move(operands), width,
                 -1,  contents.curled,     contents.positional && (op.traits.repeats || !made.noisy)};
    if (op.traits.scales && fields == 2) {
        const value& a = all.operands[0];
        const value& b = all.operands[1];
        all.mask = mask_among({a.describe(space(4).roughly()), b.describe(space(4).roughly())},
                              {a.contents().cored, b.contents().cored});
        depend_on(all.mask);
    }
    made.is = value::sort::field;
    made.field = with_constant_size<1, 4>(building::current->dimensions, [&](auto n) {
        auto* own = new leaf<combination<n>, n>({std::move(all)}, made.width);
        own->contents = contents;
        own->groups = groups;
        return adopted(own);
    });
    return made;
}

/// The rules that an obstacle is recognised through need its own type: see flow/obstacles/wrapper.hpp.
template <class Rule, int N, class... Rest>
EDDY_RARE std::optional<value> on_obstacles(const value& a, const value& b, const Rest&... rest) {
    const auto made = [&](const auto& first, const auto& second) {
        value v = stored<N>(combiner<Rule>::combine(first, second, live(rest.numbers[0])...));
        v.noisy = a.noisy || b.noisy;
        return v;
    };
    constexpr bool scales = one_of<Rule, op::multiply, op::divide>;
    if (a.is_field() && b.is_field()) {
        if constexpr (!scales) return made(any_field<N>(a.field), any_field<N>(b.field));
    } else if constexpr (sizeof...(Rest) == 0) {
        if (a.is_field()) {
            depend_on(scales && b.numbers[0].wide < 0);
            return made(any_field<N>(a.field), live(b.numbers[0]));
        }
        if constexpr (std::same_as<Rule, op::multiply>) return made(live(a.numbers[0]), any_field<N>(b.field));
    }
    return {};
}

template <class Rule, class... V>
EDDY_RARE value combined_by(const V&... each) {
    if constexpr (one_of<Rule, op::add, op::subtract, op::multiply, op::divide, op::extreme<false>, op::smooth_least>) {
        if (((each.obstacle() != nullptr) || ...) && ((each.width == 0) && ...)) {
            const std::optional<value> obstacle = with_constant_size<2, 3>(
                building::current->dimensions, [&](auto n) { return on_obstacles<Rule, n>(each...); });
            if (obstacle) return *obstacle;
        }
    }
    return combine(operation_of<Rule, sizeof...(V)>(), {each...});
}

/// What `combiner::combine` gives.
template <class Rule, class... A>
EDDY_API term combined_at_run_time(combiner<Rule> /*rule*/, const A&... a) {
    return {combined_by<Rule>(value_of(a)...)};
}

} // namespace eddy::detail::graphs
