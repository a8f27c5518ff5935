// Fields whose value is a function of other fields' values at the same point.
#pragma once

#include "../core/sweep.hpp"
#include "channels.hpp"
#include "operands.hpp"
#include "parts.hpp"
#include "pointwise_summary.hpp"

#include <concepts>

namespace eddy {
namespace detail {

namespace op {
struct stack;
}

/// `Op` gives `traits`, `operator()(values...)` and `describe(summaries...)`.
template <class Op, field... Parts>
struct pointwise : adaptor<pointwise<Op, Parts...>, Parts...> {
    static constexpr field_kind kind = (Parts::kind | ...).curled_only_if(Op::traits.keeps_flow);
    static constexpr abilities handles = passes_on;
    static_assert(!Op::traits.sums || !kind.surely_curled() || !((Parts::kind.potential && !Parts::kind.curled) || ...),
                  "eddy: uniform_wind and vortex are potentials. Write curl(noise + uniform_wind(...))");
    static constexpr int varying = (int{!is_constant<Parts>} + ...);
    static constexpr bool may_mask = Op::traits.scales && varying == 2;

    Op op;
    parts<Parts...> operands;
    int mask = -1; ///< The operand that is the same in every channel, if there is one.

    EDDY_API constexpr explicit pointwise(const Op& o, const Parts&... p)
        : pointwise::adaptor(p...), op(o), operands(p...) {
        if constexpr (may_mask) mask = mask_among(p...);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, Query q) const {
        unsigned ignored = 0;
        if constexpr (Query::has(feature::measuring) && varying > 1) {
            if (q.measuring) ignored = prepare_measurement(space(N, q.times), q.offsets_count);
        }
        return operands.unpack_numbered([&](const auto&... f) EDDY_LAMBDA {
            return per_channel([&](const auto&... v)
                                   EDDY_LAMBDA { return as_result<output_t<Real, N, Query>>(op(v...)); },
                               operand(f, p, q, ignored)...);
        });
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(slab<Lane, N> s, const Query& q, Sink sink) const {
        if constexpr (((expands_to<Parts, Lane, N, Query>() > 0) || ...)) {
            sweep_by_points(*this, s, q, sink);
        } else {
            const auto values = [&]<class F>(const F& f) EDDY_LAMBDA {
                if constexpr (is_constant<F>)
                    return [same = f.template plain<Lane, N>()](int) EDDY_LAMBDA { return same; };
                else return [stored = swept_values(f, s, q)](int i) EDDY_LAMBDA { return stored[i]; };
            };
            const auto run = [&](auto... value) EDDY_LAMBDA {
                sink(0, s.size(),
                     [&](int i) EDDY_LAMBDA { return as_result<output_t<Lane, N, Query>>(op(value(i)...)); });
            };
            operands.unpack([&](const Parts&... f) EDDY_LAMBDA { run(values(f)...); });
        }
    }

    EDDY_API constexpr summary describe(space domain) const {
        auto each = summaries(domain);
        const operand_facts facts = compare_operands(Op::traits, each.at, roles.at, sizeof...(Parts));
        summary s = [&]<int... I>(std::integer_sequence<int, I...>) {
            return op.describe(each[I]...);
        }(std::make_integer_sequence<int, sizeof...(Parts)>{});
        facts.apply_to(s, kind_of(*this).curled);
        if constexpr (std::same_as<Op, combiner<op::stack>>) s.mean_known = false; // Each component has its own.
        s.masked = s.masked || mask >= 0;
        s.partly_swept = s.partly_swept || ((Parts::kind.size > 0 && !Parts::kind.swept) || ...);
        return s;
    }

private:
    static constexpr array<operand_role, sizeof...(Parts)> roles{
        (is_constant<Parts> ? operand_role::constant
         : Parts::kind.potential ? operand_role::potential : operand_role::varying)...};

    EDDY_API constexpr array<summary, sizeof...(Parts)> summaries(space domain) const {
        return operands.unpack([&](const Parts&... f) { return array<summary, sizeof...(Parts)>{f.describe(domain)...}; });
    }

    /// Returns a bit for each operand that counts as 1.
    EDDY_APART constexpr unsigned prepare_measurement(space domain, bool& offsets_count) const {
        auto each = summaries(domain.roughly());
        const operand_facts facts = compare_operands(Op::traits, each.at, roles.at, sizeof...(Parts));
        offsets_count = offsets_count || facts.repeats_core;
        return facts.ignored;
    }

    template <std::size_t I, class F, class Real, int N, class Query>
    EDDY_INLINE constexpr auto operand(const part<I, F>& numbered, const vec<Real, N>& p, const Query& q,
                                       [[maybe_unused]] unsigned ignored) const {
        const F& f = numbered.held;
        constexpr int count = I < 2 ? expands_to<F, Real, N, Query>() : 0; // The third of `mix` is a mask.
        const auto value = [&]() EDDY_LAMBDA {
            if constexpr (is_constant<F>) return f.template plain<Real, N>();
            else if constexpr (count > 0) return expanded<count>(f, p, q);
            else if constexpr (may_mask) return sample_pinned(mask == int{I}, f, p, q);
            else return detail::sample(f, p, q);
        };
        if constexpr (Query::has(feature::measuring) && varying > 1 && !is_constant<F>) {
            if ((ignored >> I & 1) != 0)
                return per_number([]<class X>(const X&) EDDY_LAMBDA { return X(1); }, decltype(value()){});
        }
        return value();
    }

    /// A scalar field that is added to a vector one, or mixed with it, has a channel for each component. Otherwise 0.
    template <class F, class Real, int N, class Query>
    EDDY_API static constexpr int expands_to() {
        if constexpr (!Op::traits.sums || is_constant<F>) return 0;
        else return width_of<F, Real, N, Query> == 0 ? (width_of<Parts, Real, N, Query> | ...) : 0;
    }
};

template <class Rule, class... Others>
concept one_of = (std::same_as<Rule, Others> || ...);

template <class Rule>
struct combiner {
    static constexpr operation_traits traits{
        .sums = one_of<Rule, op::add, op::subtract, op::mix>,
        .scales = one_of<Rule, op::multiply, op::divide>,
        .divides = one_of<Rule, op::divide>,
        .adds = one_of<Rule, op::add, op::subtract, op::stack>,
        .keeps_flow = !requires { Rule::takes_vectors; },
        .gentle = one_of<Rule, op::add, op::subtract, op::multiply, op::divide, op::mix, op::abs, op::extreme<false>,
                         op::extreme<true>, op::stack, op::dot, op::cross, op::length>};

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
    static constexpr operation_traits traits{};
    held<F> user;

    template <class... V>
    EDDY_FLAT EDDY_LAMBDA constexpr auto operator()(const V&... values) const {
        return user.function(values...);
    }

    template <class... S>
    EDDY_API constexpr summary describe(const S&... s) const {
        return user.named_in(unknown_function_of(s...));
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
/// derivatives, tiling and the grid path. It has no bounds until it is clamped.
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
