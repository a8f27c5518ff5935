// `pointwise`, with its rule and its operands chosen at run time. One type for each rule, width and mix of numbers and
// fields would take many minutes to compile.
#pragma once

#include "numbers.hpp"
#include "views.hpp"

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
    summary (*describe)(summary* each, const operand_role* roles, bool is_flow, bool has_mask);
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
                         [](summary* each, const operand_role* roles, bool is_flow, bool has_mask) {
                             return describe_function<Count>(combiner<Rule>{}, each, roles, is_flow, has_mask);
                         }};
    }(std::make_index_sequence<Count>{});
    return row;
}

/// A number or a vector as a field, with `use(field)`.
template <class Use>
EDDY_API auto with_constant_field(const value& v, const Use& use) {
    if (v.width == 0) return use(as_field(live(v.numbers[0])));
    return with_constant_size<1, 4>(v.width, [&](auto width) { return use(as_field(live_vector<width>(v))); });
}

/// The part of a combination that is the same for points of every dimension.
struct combined {
    const operation* op;
    std::vector<value> operands;
    int width;     ///< Of the operands that are vectors, or 0.
    int mask = -1; ///< See `pointwise::mask`.
    bool curled = false;
    bool needs_digits = false;

    /// The numbers of each operand: for each component its value, and then its `slopes`.
    using numbers = array<array<handle, tape::most_results>, most_operands>;

    EDDY_API bool expands(int i) const {
        return op->traits.sums && i < 2 && width > 0 && at(operands, i).is_field() && at(operands, i).width == 0;
    }

    /// The rule runs once for each slope, on `pair`s, which follow the rules of dual numbers.
    EDDY_RARE void record(const numbers& in, int slopes, handle* results) const {
        for (int slope = slopes > 0 ? 1 : 0; slope <= slopes; ++slope) {
            rule_operands<recorded_real> packed{{}, width};
            for (int i = 0; i < op->count; ++i) {
                const value& operand = at(operands, i);
                for (int a = 0; a == 0 || a < width; ++a) {
                    const handle* own = &in[i][(operand.width > 0 || expands(i) ? a : 0) * (slopes + 1)];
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
                results[a * (slopes + 1) + slope] = parts[1];
                results[a * (slopes + 1)] = parts[0];
            }
        }
    }

    EDDY_RARE summary describe(space domain) const {
        array<summary, most_operands> each{};
        array<operand_role, most_operands> roles{};
        for (int i = 0; i < op->count; ++i) {
            const value& v = at(operands, i);
            each[i] = v.is_field() ? v.describe(domain)
                                   : with_constant_field(v, [&](const auto& f) { return f.describe(domain); });
            roles[i] = {v.is_numbers(), v.contents().potential, false};
        }
        return op->describe(each.at, roles.at, curled, mask >= 0).depend_on(reinterpret_cast<std::uintptr_t>(op));
    }
};

/// It gives four components. Its node says how many of them count.
template <int N>
struct combination : combined {
    static constexpr field_kind kind{};
    static constexpr abilities handles = passes_on;

    template <class Query>
    EDDY_RARE vec<output_t<recorded_real, N, Query>, 4> sample(const vec<recorded_real, N>& p, Query q) const {
        using Out = output_t<recorded_real, N, Query>;
        if (q.displaced && needs_digits) return sample_in_double(*this, p, q);
        const auto fields =
            std::count_if(operands.begin(), operands.end(), [](const value& v) { return v.is_field(); });
        unsigned ignored = q.measuring && fields > 1 ? note_operands(describe(space(N, q.times).roughly()), q) : 0;
        if (op->traits.adds && Query::slopes) ignored = 0;

        numbers in{};
        for (int i = 0; i < op->count; ++i) {
            const node_ptr& f = at(operands, i).field;
            if (f == nullptr) continue;
            if ((ignored >> i & 1) != 0) {
                tape::handles_of(all_ones<vec<Out, 4>>(), in[i].at);
            } else if (expands(i)) {
                with_constant_size<1, 4>(
                    width, [&](auto count) { tape::handles_of(expanded<count>(any_field<N>(f), p, q), in[i].at); });
            } else {
                tape::handles_of(sample_pinned(mask == i, erased_field<N, 4>(f), p, q), in[i].at);
            }
        }
        array<handle, tape::most_results> results{};
        record(in, Query::slopes ? N : 0, results.at);
        return tape::from_handles<vec<Out, 4>>(results.at);
    }
};

} // namespace eddy::detail::graphs
