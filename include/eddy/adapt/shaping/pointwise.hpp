// Fields whose value is a function of other fields' values at the same point.
#pragma once

#include "../../batch/grouping.hpp"
#include "../../core/sweep.hpp"
#include "../channels.hpp"
#include "../parts.hpp"
#include "operands.hpp"
#include "pointwise_summary.hpp"
#include "wind_mask.hpp"

#include <concepts>

namespace eddy {
namespace detail {

template <class Out, class Op, class... V>
EDDY_APART auto applied_apart(const Op& op, const V&... values) {
    return as_result<Out>(op(values...));
}

/// `op(values...)` as numbers of type Out, in each channel. It is shared by all nodes with these operands.
template <class Out, class Op, class... V>
EDDY_INLINE constexpr auto applied(const Op& op, const V&... values) {
    if constexpr ((channel_count<V> | ...) > 0)
        return per_channel([&](const auto&... v) EDDY_LAMBDA { return as_result<Out>(op(v...)); }, values...);
    else if constexpr (tracing<isa_t<Out>>) return applied_apart<Out>(op, values...);
    else return as_result<Out>(op(values...));
}

template <class Op, field... Parts>
consteval bool may_give_vectors() {
    if constexpr (Op::traits.measures) return false;
    else if constexpr ((Parts::kind.vectors || ...)) return true;
    else if constexpr (!Op::traits.users) return Op::traits.stacks;
    else return vector<std::invoke_result_t<const Op&, std::conditional_t<field<Parts>, ranged, void>...>>;
}

/// `Op` gives `traits`, `operator()(values...)` and `describe(summaries...)`.
template <class Op, field... Parts>
struct pointwise : adaptor<pointwise<Op, Parts...>, Parts...> {
    static constexpr field_kind kind = (Parts::kind | ...)
                                           .curled_only_if(Op::traits.keeps_flow)
                                           .giving_vectors(may_give_vectors<Op, Parts...>())
                                           .marked(Op::traits.users ? mark::users : 0);
    // Without cores, double costs little.
    static constexpr abilities handles{.channels = true,
                                       .origin = true,
                                       .needs_digits =
                                           kind.positional && (Op::traits.repeats || (kind.size == 0 && !kind.erased))};
    static_assert(!Op::traits.sums || !kind.surely_curled() || !((Parts::kind.potential && !Parts::kind.curled) || ...),
                  "eddy: uniform_wind and vortex are potentials. Write curl(noise + uniform_wind(...))");
    static constexpr int varying = (int{!is_constant<Parts>} + ...);
    static constexpr bool may_mask = Op::traits.scales && varying == 2;
    static constexpr bool may_mask_wind =
        (may_mask ||
         (Op::traits.mixes && !array<bool, sizeof...(Parts)>{is_constant<Parts>...}[sizeof...(Parts) - 1])) &&
        (may_be_windy<Parts> || ...);

    Op op;
    parts<Parts...> operands;
    int mask = -1; ///< The operand that is the same in every channel, if there is one.
    std::conditional_t<may_mask_wind, kept_wind, std::false_type> wind{};

    EDDY_API constexpr explicit pointwise(const Op& o, const Parts&... p)
        : pointwise::adaptor(p...), op(o), operands(p...) {
        if constexpr (may_mask) mask = mask_among({p.describe(space(4).roughly())...}, {kind_of(p).cored...});
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        vet_masks<Real, N>(q);
        if constexpr (Query::has(feature::measuring) && varying > 1) {
            Query inner = q;
            const unsigned ignored = q.measuring ? note_operands(describe(q.template domain<N>().roughly()), inner) : 0;
            return sample_each(p, inner, Op::traits.adds && Query::slopes ? 0 : ignored, numbers{});
        } else {
            return sample_each(p, q, 0, numbers{});
        }
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(slab<Lane, N> s, const Query& q, Sink sink) const {
        vet_masks<Lane, N>(q);
        if constexpr (((expands_to<Parts, Lane, N, Query>() > 0) || ...)) {
            sweep_by_points(*this, s, q, sink);
        } else {
            if constexpr (Query::has(feature::origin) && handles.needs_digits) {
                if (q.displaced && kind_of(*this).positional) return sweep_by_points(*this, s, q, sink);
            }
            const auto values = [&]<class F>(const F& f, int i) EDDY_LAMBDA {
                if constexpr (is_constant<F>)
                    return [same = f.template plain<Lane>(N)](int) EDDY_LAMBDA { return same; };
                else if constexpr (may_mask_wind && windy_in<F, Lane, N>)
                    return [&, i, stored = swept_values(f, s, pinned_query(mask == i, q))](int k)
                               EDDY_LAMBDA { return centred<Lane, N>(f, i, stored[k], q); };
                else
                    return [stored = swept_values(f, s, pinned_query(may_mask && mask == i, q))](int k)
                               EDDY_LAMBDA { return stored[k]; };
            };
            const auto run = [&](auto... value) EDDY_LAMBDA {
                sink(0, s.size(),
                     [&](int i) EDDY_LAMBDA { return as_result<output_t<Lane, N, Query>>(op(value(i)...)); });
            };
            [&]<std::size_t... I>(std::index_sequence<I...>)
                EDDY_LAMBDA { run(values(operand_at<I>(operands), int{I})...); }(numbers{});
        }
    }

    /// A flow that is scaled, or added to another, keeps its groups.
    EDDY_INLINE constexpr const auto& grouping() const
        requires(sizeof...(Parts) == 2 && (has_groups<Parts> || ...))
    {
        if constexpr (has_groups<std::remove_cvref_t<decltype(operand_at<0>(operands))>>)
            return operand_at<0>(operands).grouping();
        else return operand_at<1>(operands).grouping();
    }

    EDDY_API constexpr summary describe(space domain) const { return describe_each(domain, numbers{}); }

private:
    using numbers = std::index_sequence_for<Parts...>;

    struct search_on {
        const pointwise& mapped;
        space domain;

        EDDY_RARE range operator()(mask_search& search) const {
            return [&]<std::size_t... I>(std::index_sequence<I...>) {
                return mapped.op.bounds_for(search.read(operand_at<I>(mapped.operands), domain)...);
            }(numbers{});
        }
    };

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr void vet_masks([[maybe_unused]] const Query& q) const {
        if constexpr (Op::traits.users && (int{Parts::kind.cored} + ...) > 1 && !(Parts::kind.vectors || ...)) {
            if (q.channel_stride != 0)
                mask_search::vet_function<Real>(op.user.serial, search_on{*this, q.template domain<N>()});
        }
    }

    template <std::size_t... I>
    EDDY_API constexpr summary describe_each(space domain, std::index_sequence<I...> /*numbers*/) const {
        summary each[] = {operand_at<I>(operands).describe(domain)...};
        const operand_role roles[] = {role_of(operand_at<I>(operands))...};
        summary s = describe_function<sizeof...(I)>(op, each, roles, kind_of(*this).curled, mask >= 0, domain);
        if constexpr (Op::traits.users && !(Parts::kind.vectors || ...)) {
            if (domain.tight) {
                const range found = op.bounds_for(each[I]...);
                s.span(found).undefined = domain.wary && !found.known;
            }
        }
        return s;
    }

    template <class Real, int N, class Query, std::size_t... I>
    EDDY_INLINE constexpr auto sample_each(const vec<Real, N>& p, const Query& q, [[maybe_unused]] unsigned ignored,
                                           std::index_sequence<I...> /*numbers*/) const {
        return applied<output_t<Real, N, Query>>(op, operand<I>(operand_at<I>(operands), p, q, ignored)...);
    }

    /// The result of `f`, which is operand i, with any wind in it measured from the mask's centre. See wind_mask.hpp.
    template <class Lane, int N, field F, class Result, class Query>
    EDDY_INLINE constexpr Result centred(const F& f, int i, const Result& result, const Query& q) const {
        if (i > (Op::traits.divides ? 0 : 1) || !is_windy(kind_of(f)) || q.is_measuring()) return result;
        const masked_wind found = wind.survey.get([this] { return survey<measuring_t<Lane>, N>(); });
        if (!found.applies(q)) return result;
        const auto level = wind.template level<Lane, N>(f, i, found);
        return per_channel([&](const auto& one) EDDY_LAMBDA { return one - level; }, result);
    }

    template <class Lane, int N>
    EDDY_RARE masked_wind survey() const {
        const wind_between both(operand_at<0>(operands), operand_at<1>(operands));
        if constexpr (!Op::traits.mixes && windy_in<std::remove_cvref_t<decltype(both.second)>, Lane, N>) {
            if (!is_windy(kind_of(both.first))) return both.template under<Lane, N>(both.first, false);
        }
        return both.template under<Lane, N>(operand_at<sizeof...(Parts) - 1>(operands), Op::traits.divides);
    }

    template <std::size_t I, class F, class Real, int N, class Query>
    EDDY_INLINE constexpr auto operand(const F& f, const vec<Real, N>& p, const Query& q,
                                       [[maybe_unused]] unsigned ignored) const {
        if constexpr (is_constant<F>) {
            return f.template plain<Real>(q.template domain<N>().dimensions);
        } else {
            constexpr int count =
                I < 2 ? expands_to<F, Real, N, Query>() : 0; // The third of `mix` or a choice is a mask.
            if constexpr (Query::has(feature::measuring) && varying > 1) {
                using Own = sample_t<F, Real, N, Query>;
                if ((ignored >> I & 1) != 0)
                    return all_ones<std::conditional_t<(count > 0), vec<Own, (count > 0 ? count : 1)>, Own>>();
            }
            if constexpr (count > 0) return expanded<count>(f, p, q);
            else if constexpr (may_mask_wind && I < 2 && windy_in<F, lane_t<Real>, N>)
                return centred<lane_t<Real>, N>(f, I, sample_pinned(mask == int{I}, f, p, q), q);
            else if constexpr (may_mask) return sample_pinned(mask == int{I}, f, p, q);
            else return detail::sample(f, p, q);
        }
    }

    /// A scalar field that is added to a vector one, or mixed with it, has a channel for each component. Otherwise 0.
    template <class F, class Real, int N, class Query>
    EDDY_API static constexpr int expands_to() {
        if constexpr (!Op::traits.sums || is_constant<F>) return 0;
        else return width_of<F, Real, N, Query> == 0 ? (width_of<Parts, Real, N, Query> | ...) : 0;
    }
};

namespace op {
struct stack;
struct choice;
} // namespace op

template <class Rule, class... Others>
concept one_of = (std::same_as<Rule, Others> || ...);

template <class Rule>
concept takes_vectors = requires { Rule::takes_vectors; };
template <class Rule>
concept repeats = Rule::repeats;

template <class Rule>
struct combiner {
    static constexpr operation_traits traits{
        .sums = one_of<Rule, op::add, op::subtract, op::mix, op::choice>,
        .scales = one_of<Rule, op::multiply, op::divide>,
        .divides = one_of<Rule, op::divide>,
        .mixes = one_of<Rule, op::mix>,
        .adds = one_of<Rule, op::add, op::subtract, op::stack>,
        .stacks = one_of<Rule, op::stack>,
        .keeps_flow = !takes_vectors<Rule>,
        .gentle = one_of<Rule, op::add, op::subtract, op::multiply, op::divide, op::mix, op::abs, op::extreme<false>,
                         op::extreme<true>, op::stack, op::dot, op::cross, op::length>,
        .repeats = repeats<Rule>,
        .measures = one_of<Rule, op::dot, op::length>,
        .blends = one_of<Rule, op::mix, op::dot, op::cross>};

    template <class... A>
    EDDY_API static constexpr auto combine(const A&... a) {
        return pointwise<combiner, field_t<A>...>({}, as_field(a)...);
    }

    template <class... V>
    EDDY_INLINE constexpr auto operator()(const V&... values) const {
        return apply<Rule>(values...);
    }

    template <class... S>
    EDDY_API constexpr summary describe(const S&... s) const {
        return summarise(Rule{}, s...);
    }
};

template <class F>
struct user_op {
    static constexpr operation_traits traits{.repeats = true, .users = true};
    held<F> user;

    template <class... V>
    EDDY_FLAT EDDY_LAMBDA constexpr auto operator()(const V&... values) const {
        return user.function(values...);
    }

    template <class... S>
    EDDY_API constexpr summary describe(const S&... s) const {
        return user.named_in(unknown_function_of(s...));
    }

    /// The function's bounds, from running it on the bounds of scalar operands.
    template <class... S>
    EDDY_API constexpr range bounds_for(const S&... s) const {
        return hull_of(as_result<ranged>(user.function(as_ranged({s.low.lanes, s.high.lanes, !s.undefined})...)));
    }
};

namespace op {

struct stack {
    static constexpr bool takes_vectors = true;

    template <class... X>
    EDDY_INLINE static constexpr auto of(const X&... x) {
        static_assert((numeric<X> && ...), "eddy: stack takes scalar fields");
        return vec{x...};
    }

    template <class... S>
    EDDY_API static constexpr summary describe(const S&... each) {
        summary s = unknown_function_of(each...).span(each.low..., each.high...);
        s.stacked = true;
        s.spread = s.slope = 0;
        ((s.spread = in_quadrature(s.spread, each.spread), s.slope = in_quadrature(s.slope, each.slope)), ...);
        s.spread = s.spread / eddy::sqrt(repeatable(sizeof...(S)));
        s.slope = s.slope / eddy::sqrt(repeatable(sizeof...(S)));
        return s;
    }
};

} // namespace op
} // namespace detail

/// A vector field from 1 to 4 scalar fields or numbers.
template <operand... F>
EDDY_API constexpr auto stack(const F&... components) {
    static_assert(sizeof...(F) >= 1 && sizeof...(F) <= 4, "eddy: stack takes 1 to 4 fields");
    return detail::combiner<detail::op::stack>::combine(components...);
}

/// The field `function(fields(p)...)`, for a generic function of numbers and vecs. It keeps SIMD, exact
/// derivatives, tiling and the grid path. It has bounds if those fields are scalar.
template <class Function, operand... F>
    requires(sizeof...(F) > 0)
EDDY_API constexpr auto map(const Function& function, const F&... fields) {
    constexpr bool generic = !detail::has_fixed_parameters<std::decay_t<Function>>;
    static_assert(generic, "eddy: map needs a generic function, so that it runs in SIMD and has derivatives. Write "
                           "[](auto x) { ... } in place of [](float x) { ... }");
    if constexpr (generic) {
        using op = detail::user_op<Function>;
        return detail::pointwise<op, field_t<F>...>(op{detail::held<Function>(function)}, as_field(fields)...);
    } else {
        return as_field(0);
    }
}

} // namespace eddy
