// The operators, and the functions of values.
#pragma once

#include "../../adapt/shaping/compare.hpp"
#include "rows.hpp"

namespace eddy::detail::graphs {

template <class Rule, int... K>
EDDY_RARE value rule_node(const call& c) {
    return combined_by<Rule>(static_cast<const value&>(c[K])...);
}

/// A whole number stays exact, so that `seed + 1` keeps all 64 bits.
template <class Rule>
EDDY_RARE value whole_number_node(const call& c) {
    value made = rule_node<Rule, 0, 1>(c);
    if (!c[0].exact || !c[1].exact) return made;
    const u64 a = *c[0].exact;
    const u64 b = *c[1].exact;
    made.exact = std::same_as<Rule, op::add> ? a + b : std::same_as<Rule, op::subtract> ? a - b : a * b;
    return made;
}

EDDY_RARE inline value stack_of(const call& c) {
    return with_constant_size<1, 4>(c.count(), [&](auto count) {
        return [&]<int... K>(std::integer_sequence<int, K...>) {
            return rule_node<op::stack, K...>(c);
        }(std::make_integer_sequence<int, count>{});
    });
}

/// Argument k of a choice between two others. It is a mask, unless those are both numbers.
EDDY_API inline term chooser(const call& c, int k) {
    return c[(k + 1) % 3].is_field() || c[(k + 2) % 3].is_field() ? pinned(term{c[k]}) : term{c[k]};
}

template <class Table>
EDDY_RARE void add_arithmetic(Table& all) {
    all.as_stored = &as_stored;
    const auto operand = [](const char* name) { return node_argument{name}; };
    const auto vectors = [](const char* name) { return used_as(role::vectors, {name}); };
    const rows operators{all, "Operators"};
    const auto binary = [&](const char* symbol, const char* help, value (*make)(const call&)) -> node_row& {
        return operators.add({symbol, help, {operand("a"), operand("b")}}, make, spelling::infix);
    };
    using op::compare, op::relation;
    binary("+", "The sum", &whole_number_node<op::add>).other_names = {{"add", "a + b"}};
    binary("-", "The difference", &whole_number_node<op::subtract>).other_names = {{"subtract", "a - b"}};
    binary("*", "The product", &whole_number_node<op::multiply>).other_names = {{"multiply", "a * b"}};
    binary("/", "The quotient", &rule_node<op::divide, 0, 1>).other_names = {{"divide", "a / b"}};
    binary("<", "1 where a is less than b, and 0 elsewhere", &rule_node<compare<relation::less>, 0, 1>);
    binary("<=", "1 where a is at most b", &rule_node<compare<relation::less_equal>, 0, 1>);
    binary(">", "1 where a is greater than b", &rule_node<compare<relation::less>, 1, 0>);
    binary(">=", "1 where a is at least b", &rule_node<compare<relation::less_equal>, 1, 0>).other_names = {
        {"step", "x >= edge"}};
    binary("==", "1 where they are equal", &rule_node<compare<relation::equal>, 0, 1>);
    binary("!=", "1 where they differ", &rule_node<compare<relation::unequal>, 0, 1>);
    binary("&&", "1 where both are above 0", &rule_node<compare<relation::both>, 0, 1>);
    binary("||", "1 where either is above 0", &rule_node<compare<relation::either>, 0, 1>);
    operators.add(
        {"!x", "1 where x is not above 0", {operand("x")}},
        [](const call& c) { return apply<compare<relation::less_equal>>(term{c[0]}, 0).held; }, spelling::prefix);
    node_row& negative = operators.add(
        {"-x", "The negative. Of a shape, it is a container.", {operand("x")}},
        [](const call& c) {
            value made = (-term{c[0]}).held;
            if (c[0].exact) made.exact = 0 - *c[0].exact;
            return made;
        },
        spelling::prefix);
    negative.other_names = {{"invert", "-x or 1 - x"}};
    node_row& list = operators.add(
        {"[]", "A vector of 1 to 4 numbers or scalar fields, a knot or a matrix", {repeated(operand("item"))}},
        [](const call& c) {
            for (int k = 0; k < c.count(); ++k) {
                if (k > 3 || c[k].is == value::sort::other || c[k].width > 0) return value{};
            }
            return stack_of(c);
        },
        spelling::list);
    list.other_names = {{"vec2", "[a, b]"}, {"vec3", "[a, b, c]"}, {"vec4", "[a, b, c, d]"}};

    const rows functions{all, "Arithmetic"};
    const auto unary = [&](const char* name, const char* help, value (*make)(const call&)) {
        functions.add({name, help, {operand("x")}}, make);
    };
    unary("abs", "The size of x, without its sign", &rule_node<op::abs, 0>);
    unary("floor", "The largest whole number that is not above x", &rule_node<op::floor, 0>);
    unary("sqrt", "The square root", &rule_node<op::sqrt, 0>);
    unary("sin", "The sine of x radians", &rule_node<op::sine<0>, 0>);
    unary("cos", "The cosine of x radians", &rule_node<op::sine<1>, 0>);
    unary("exp", "e to the power of x", &rule_node<op::exp, 0>);
    unary("log", "The natural logarithm", &rule_node<op::logarithm<true>, 0>);
    functions.add({"atan2", "The angle of the point (x, y)", {operand("y"), used_as(role::input, {"x"})}},
                  &rule_node<op::angle, 0, 1>);
    functions.add({"pow", "x to the power of y", {operand("x"), operand("y")}}, &rule_node<op::power, 0, 1>);
    functions.add({"min", "The lesser", {operand("a"), operand("b")}}, &rule_node<op::extreme<false>, 0, 1>);
    functions.add({"max", "The greater", {operand("a"), operand("b")}}, &rule_node<op::extreme<true>, 0, 1>);
    functions
        .add({"clamp", "x, kept from low to high", {operand("x"), low_end({"low"}), operand("high")}},
             [](const call& c) { return clamp(term{c[0]}, term{c[1]}, term{c[2]}).held; })
        .other_names = {{"saturate", "clamp(x, 0, 1)"}};
    functions
        .add({"mix", "a where t is 0, and b where it is 1", {operand("a"), operand("b"), operand("t")}},
             [](const call& c) { return apply<op::mix>(term{c[0]}, term{c[1]}, chooser(c, 2)).held; })
        .other_names = {{"blend", "mix(a, b, t)"}, {"lerp", "mix(a, b, t)"}};
    functions.add({"select",
                   "a where the condition is above 0, and b elsewhere",
                   {operand("condition"), operand("a"), operand("b")}},
                  [](const call& c) { return apply<op::choice>(term{c[1]}, term{c[2]}, chooser(c, 0)).held; });
    functions.add({"pinned", "A mask: the field, the same in every channel", {operand("source")}},
                  [](const call& c) { return pinned(term{field_at(c, 0)}).held; });
    functions.add({"stack",
                   "A vector of 1 to 4 components",
                   {repeated({"component", kind::scalar_field, "One for each axis of the result"})}},
                  [](const call& c) {
                      if (c.count() > 4) return c.refuse_at(4, "stack takes 1 to 4 components");
                      return stack_of(c);
                  });
    functions.add({"dot", "The dot product of two vectors", {vectors("a"), vectors("b")}}, &rule_node<op::dot, 0, 1>);
    functions.add({"length", "The length of a vector", {vectors("v")}}, &rule_node<op::length, 0>);
    functions.add({"cross", "The cross product: a vector in 3D, and a number in 2D", {vectors("a"), vectors("b")}},
                  [](const call& c) {
                      if (c[0].width == 1 || c[0].width == 4)
                          return c.refuse_at(0, "a cross product needs 2D or 3D vectors", true);
                      return rule_node<op::cross, 0, 1>(c);
                  });
}

} // namespace eddy::detail::graphs
