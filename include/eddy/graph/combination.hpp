// `pointwise`, with its rule and its operands chosen at run time. One type for each rule, width and mix of numbers and
// fields would take many minutes to compile.
#pragma once

#include "components.hpp"

namespace eddy::detail::graphs {

/// The operands of a rule. A scalar stands in every component.
template <class X>
struct rule_operands {
    array<array<X, 4>, most_operands> each{};
    int width = 0;
};

/// A rule of adapt/shaping/pointwise.hpp.
struct operation {
    operation_traits traits;
    int count; ///< Of its operands.
    /// These two return the width of the result.
    int (*on_numbers)(const rule_operands<live>&, live* result);
    int (*on_recorded)(const rule_operands<recorded_real>&, recorded_real* result);
    summary (*describe)(summary* each, const operand_role* roles, bool is_flow, bool has_mask, space domain);
};

template <class Rule, class X, std::size_t... I>
EDDY_RARE int applied_to(const rule_operands<X>& in, X* result) {
    if constexpr (std::same_as<Rule, op::stack>) {
        ((result[I] = in.each[I][0]), ...);
        return sizeof...(I);
    } else if constexpr (takes_vectors<Rule>) {
        constexpr bool crosses = std::same_as<Rule, op::cross>;
        return with_constant_size<(crosses ? 2 : 1), (crosses ? 3 : 4)>(in.width, [&](auto width) {
            const auto r = Rule::of(make_vec<width>([&](int a) { return in.each[I][a]; })...);
            for (int a = 0; a < 4 && (a == 0 || a < size_of<decltype(r)>); ++a) result[a] = component(r, a);
            return size_of<std::remove_const_t<decltype(r)>>;
        });
    } else {
        for (int a = 0; a == 0 || a < in.width; ++a) result[a] = apply<Rule>(in.each[I][a]...);
        return in.width;
    }
}

template <class Rule, int Count>
EDDY_API const operation& operation_of() {
    static constexpr operation row = []<std::size_t... I>(std::index_sequence<I...>) {
        return operation{combiner<Rule>::traits, Count, &applied_to<Rule, live, I...>,
                         &applied_to<Rule, recorded_real, I...>,
                         [](summary* each, const operand_role* roles, bool is_flow, bool has_mask, space domain) {
                             return describe_function<Count>(combiner<Rule>{}, each, roles, is_flow, has_mask, domain);
                         }};
    }(std::make_index_sequence<Count>{});
    return row;
}

EDDY_RARE inline constant<literal, any_size> constant_of(const value& v) {
    return constant<literal, any_size>(parameters(axis_values(v), constant_rule));
}

/// The field that applies a rule. It gives four components, and its node says how many of them count.
struct combination {
    static constexpr field_kind kind = vector_input::kind;
    static constexpr abilities handles = passes_on;
    const operation* op;
    std::vector<value> operands;
    int width; ///< Of the operands that are vectors, or 0.
    field_kind contents{};
    array<grouper, 2> groups{};
    int fields = 0; ///< How many of the operands are.
    int mask = -1;  ///< See `pointwise::mask`.
    bool needs_digits = false;
    masked_wind wind{};

    EDDY_RARE combination(const operation& rule, std::vector<value> given, int shared_width)
        : op(&rule), operands(std::move(given)), width(shared_width) {
        bool bare_potential = false;
        for (int i = 0; i < op->count; ++i) {
            value& v = at(operands, i);
            if (v.is_numbers()) {
                constant_of(v); // It vets them.
                continue;
            }
            ++fields;
            contents = contents | v.contents();
            bare_potential = bare_potential || (v.contents().potential && !v.contents().curled);
            if (op->count == 2 && groups[0].find == nullptr) groups = v.field->groups;
            if (op->traits.sums && i < 2 && width > 0) v = as_vectors(v, width);
        }
        contents = contents.curled_only_if(op->traits.keeps_flow);
        vet(!op->traits.sums || !contents.curled || !bare_potential,
            "uniform_wind and vortex are potentials. Write curl(noise + uniform_wind(...))")
            .of_meaning_only();
        if ((op->traits.scales || op->traits.mixes) && (has_wind(0) || has_wind(1))) survey_wind();
        if (!op->traits.scales || fields < 2) return;
        mask = mask_among({operands[0].describe(space(4).roughly()), operands[1].describe(space(4).roughly())},
                          {operands[0].contents().cored, operands[1].contents().cored});
        depend_on(mask);
    }

    template <class Query>
    EDDY_RARE vec<output_t<recorded_real, 4, Query>, 4> sample(const vec<recorded_real, 4>& p, Query q) const {
        using Result = vec<output_t<recorded_real, 4, Query>, 4>;
        if (q.displaced && needs_digits) return sample_in_double(*this, p, q);
        unsigned ignored = q.measuring && fields > 1 ? note_operands(describe(q.template domain<4>().roughly()), q) : 0;
        if (op->traits.adds && Query::slopes) ignored = 0;
        numbers in;
        for (int i = 0; i < op->count; ++i) {
            const node_ptr& f = at(operands, i).field;
            if (f == nullptr) continue;
            Result own = (ignored >> i & 1) != 0 ? all_ones<Result>() : sample_pinned(mask == i, vector_input(f), p, q);
            if (!q.measuring && wind.applies(q) && has_wind(i))
                own = own - wind_in(vector_input(f), centre_of<recorded_real, 4>(wind));
            tape::handles_of(own, in[i].at);
        }
        array<handle, tape::most_results> results{};
        record(in, Query::slopes ? q.axes : 0, results.at);
        return tape::from_handles<Result>(results.at);
    }

    EDDY_RARE summary describe(space domain) const {
        array<summary, most_operands> each{};
        array<operand_role, most_operands> roles{};
        for (int i = 0; i < op->count; ++i) {
            const value& v = at(operands, i);
            each[i] = v.is_field() ? v.describe(domain) : constant<literal, any_size>(axis_values(v)).describe(domain);
            roles[i] = {v.is_numbers(), v.contents().potential, false};
        }
        return op->describe(each.at, roles.at, contents.curled, mask >= 0, domain)
            .depend_on(reinterpret_cast<std::uintptr_t>(op));
    }

private:
    /// The numbers of each operand: for each component its value, and then any slopes.
    using numbers = array<array<handle, tape::most_results>, most_operands>;

    EDDY_RARE bool has_wind(int i) const {
        const value& v = at(operands, i);
        return i < (op->traits.divides ? 1 : 2) && is_windy(v.contents()) &&
               v.field->dimensions == (v.width == 0 ? 2 : 3) && v.width % 3 == 0;
    }

    /// It is taken now, because the recording depends on what it finds.
    EDDY_RARE void survey_wind() {
        const value& by = at(operands, op->traits.mixes ? 2 : has_wind(0) ? 1 : 0);
        if (!by.is_field() || !spend(4096)) return;
        const auto input_of = [](const value& v) {
            return vector_input((v.is_field() ? v : padded(constant_of(v))).field);
        };
        const vector_input first = input_of(operands[0]), second = input_of(operands[1]);
        const summary about = by.describe(space(by.field->dimensions).roughly());
        std::string later; // What an operand is refused for, its output is refused for too.
        const scoped listening(complaint, &later);
        wind = survey_mask(about, by.field, op->traits.divides, by.field->dimensions,
                           measuring_probe<recorded_real, 4>(wind_between(first, second), query<>{}));
        if (wind.blows)
            depend_on(wind.refused, wind.radius > 0, wind.centre[0], wind.centre[1], wind.centre[2], by.written);
    }

    /// The rule runs once for each slope, on pairs, which follow the rules of dual numbers.
    EDDY_RARE void record(const numbers& in, int slopes, handle* results) const {
        const int each = slopes > 0 ? 5 : 1;
        for (int slope = slopes > 0 ? 1 : 0; slope <= slopes; ++slope) {
            rule_operands<recorded_real> packed{{}, width};
            for (int i = 0; i < op->count; ++i) {
                const value& operand = at(operands, i);
                for (int a = 0; a == 0 || a < width; ++a) {
                    const handle* own = &in[i][operand.width > 0 ? a * each : 0];
                    packed.each[i][a].lanes.id = operand.is_numbers() ? read<recorded_real>(operand.number(a)).lanes.id
                                                 : slope == 0         ? own[0]
                                                                      : tape::record_pair(own[0], own[slope]);
                }
            }
            array<recorded_real, 4> result{};
            op->on_recorded(packed, result.at);
            for (int a = 0; a < 4; ++a) {
                array<handle, 2> parts{result[a].lanes.id, 0};
                if (slope > 0) tape::split_pair(result[a].lanes.id, parts);
                results[a * each + slope] = parts[1];
                results[a * each] = parts[0];
            }
        }
    }
};

} // namespace eddy::detail::graphs
