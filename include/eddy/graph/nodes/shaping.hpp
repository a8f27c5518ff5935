// The nodes that reshape values.
#pragma once

#include "../../adapt/shaping/bounds.hpp"
#include "../../adapt/shaping/curve.hpp"
#include "../../adapt/shaping/equalize.hpp"
#include "rows.hpp"

namespace eddy::detail::graphs {

/// `use(arguments K...)`, which are limits, edges or widths. As in C++, a field among them changes the formula.
template <int... K, class Use>
EDDY_API value with_settings(const call& c, const Use& use) {
    const auto given = [&](int k) { return c.has(k) ? value(c[k]) : number_value(c.live_number(k)); };
    if ((given(K).is_field() || ...)) return use(term{given(K)}...).held;
    return use(c.live_number(K)...).held;
}

struct unchanged {
    template <number X>
    EDDY_INLINE static constexpr X of(const X& x) {
        return x;
    }
    EDDY_API static constexpr summary describe(const summary& s) { return s; }
};

/// A function of `source` that has a type of its own. A function of the coordinates alone is worked out in double under
/// a large offset, and an any_field can't tell that it is one.
EDDY_RARE inline value with_all_digits(value made, const value& source) {
    return source.holds(mark::noise) || !source.contents().positional ? made : combined_by<unchanged>(made);
}

EDDY_RARE inline value curve_of_fields(const call& c, const std::vector<call>& knots, const std::vector<double>& ins,
                                       int width) {
    bool masks = false;
    std::vector<value> outs;
    for (const call& k : knots) {
        masks = masks || k[1].holds(mark::noise) || k[1].contents().positional;
        outs.push_back(field_at(k, 1));
    }
    if (c[0].width > 0) return c.refuse_at(0, "a curve whose outs are fields or vectors takes a scalar field", true);
    const term x{field_at(c, 0)};
    const scalar_input along((masks ? pinned(x) : x).held.field);
    return gathered(width, false, [&](int component, value& made) {
        std::vector<scalar_input> each;
        for (const value& out : outs) each.push_back(component_of(out, component));
        made =
            padded(field_curve(along, out_list(std::move(each)), [&](int k) { return at(ins, k); }, c.number(2) != 0));
    });
}

EDDY_RARE inline value curve_node(const call& c) {
    const std::vector<call> knots = knots_of(c);
    if (!spend(std::int64_t{2} * count_of(knots))) return {};
    std::vector<double> ins;
    bool of_numbers = true;
    int width = 0;
    for (const call& k : knots) {
        if (!k.is_list() || k.count() != 2 || !k[0].is_numbers() || k[0].width > 0 || k[1].is == value::sort::other)
            return k.refuse("a knot is [in, out], where in is a number, and out a number, a vector or a field");
        if (k[1].width > 0 && width > 0 && k[1].width != width)
            return k.refuse_at(1, "these outs differ in size", true);
        if (!ins.empty() && !(k.number(0) > ins.back()))
            return k.refuse_at(0, "knots must rise: this one's in must be above the one before");
        ins.push_back(k.number(0));
        of_numbers = of_numbers && k[1].is_numbers() && k[1].width == 0;
        width = k[1].width > width ? k[1].width : width;
    }
    if (!of_numbers) return curve_of_fields(c, knots, ins, width);

    const fixed_curve<0> shape(
        count_of(ins), [&](int k) { return array<double, 2>{at(ins, k), at(knots, k).number(1)}; }, c.number(2) != 0);
    if (c[0].is_numbers()) {
        depend_on(c[0].whole);
        value made{.is = value::sort::numbers, .width = c[0].width};
        for (int a = 0; a < made.components(); ++a) made.numbers[a] = shape.of(c[0].numbers[a].wide);
        return made;
    }
    const auto curved = [&](const scalar_input& f) { return pointwise<curve_op<0>, scalar_input>({shape}, f); };
    return with_all_digits(on_components(c[0], curved, false), c[0]);
}

template <class Table>
EDDY_RARE void add_shaping(Table& all) {
    const rows shaping{all, "Shaping"};
    const node_argument x = used_as(role::input, {"x", kind::field, "The values to reshape"});
    const auto setting = [](const char* name, const char* help) {
        return node_argument{name, kind::scalar_field, help};
    };

    shaping.add({"remap",
                 "The linear map between two ranges, with no clamp",
                 {x, low_end(setting("from_low", "The start of the range to map from")),
                  setting("from_high", "The end of that range"), low_end(setting("to_low", "What from_low becomes")),
                  setting("to_high", "What from_high becomes")}},
                [](const call& c) {
                    return with_settings<1, 2, 3, 4>(c, [&](const auto&... s) { return remap(term{c[0]}, s...); });
                });
    node_row& step = shaping.add(
        {"smoothstep",
         "Rises smoothly from 0 to 1 between two edges",
         {low_end(setting("from", "Where it is 0. It may be the greater.")), setting("to", "Where it is 1"), x}},
        [](const call& c) {
            return with_settings<0, 1>(c, [&](const auto&... s) { return smoothstep(s..., term{c[2]}); });
        });
    step.other_names = {{"falloff", "smoothstep(from, to, x)"}};

    const node_argument width = setting("width", "How wide the crease is rounded. A number must be above 0.");
    shaping.add({"smooth_min", "The lesser of a and b, with the crease rounded off", {{"a"}, {"b"}, width}},
                [](const call& c) {
                    return with_settings<2>(c, [&](const auto& s) { return smooth_min(term{c[0]}, term{c[1]}, s); });
                });
    shaping.add({"smooth_max", "The greater of a and b, with the crease rounded off", {{"a"}, {"b"}, width}},
                [](const call& c) {
                    return with_settings<2>(c, [&](const auto& s) { return smooth_max(term{c[0]}, term{c[1]}, s); });
                });
    shaping.add({"smooth_abs", "The size of x, rounded off near 0", {x, width}}, [](const call& c) {
        return with_settings<1>(c, [&](const auto& s) { return smooth_abs(term{c[0]}, s); });
    });
    shaping.add({"terrace",
                 "Level ground at each multiple of a step",
                 {x,
                  setting("step", "The height of a step. A number must be above 0."),
                  {"smoothness", kind::scalar_field, "The share of a step that rises to the next", 0.25, 0, 1}}},
                [](const call& c) {
                    return with_settings<1, 2>(c, [&](const auto&... s) { return terrace(term{c[0]}, s...); });
                });
    shaping.add(
        {"ping_pong",
         "Bounces x between 0 and a length",
         {x, setting("length", "How far it rises before it turns. A number must be above 0.")}},
        [](const call& c) { return with_settings<1>(c, [&](const auto& s) { return ping_pong(term{c[0]}, s); }); });

    shaping
        .add({"curve",
              "A smooth curve through knots that never overshoots them, and is level beyond the ends",
              {x,
               used_as(role::knot, repeated({"knot", kind::list,
                                             "[in, out], where the ins rise. An out may be a vector or a field."})),
               option_of({"linear", kind::flag, "Straight lines between the knots", 0})}},
             &curve_node)
        .other_names = {{"spline", "curve(x, [in, out], ...)"}};
    shaping.add({"to_unit", "A field with its bounds mapped to 0 and 1", {x}}, [](const call& c) {
        const value source = field_at(c, 0);
        depend_on_statistics(source, c.dimensions);
        return with_all_digits(on_components(source, [](const scalar_input& f) { return to_unit(f); }), source);
    });
    shaping.add({"equalize",
                 "A field mapped in order to an even spread from 0 to 1",
                 {{"x", kind::scalar_field, "Noise that is alike everywhere"}}},
                [](const call& c) {
                    note_measurement();
                    depend_on_statistics(field_at(c, 0), c.dimensions);
                    return padded(equalize(input_at(c, 0)));
                });
}

} // namespace eddy::detail::graphs
