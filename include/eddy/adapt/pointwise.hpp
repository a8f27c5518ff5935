// Fields whose value is a function of other fields' values at the same point.
#pragma once

#include "../core/sweep.hpp"
#include "channels.hpp"
#include "parts.hpp"
#include "pointwise_summary.hpp"

#include <concepts>

namespace eddy {
namespace detail {

/// `Op` gives `operator()(values...)` and `describe(summaries...)`.
template <class Op, field... Parts>
struct pointwise : adaptor<pointwise<Op, Parts...>, Parts...> {
    static constexpr field_kind kind = (Parts::kind | ...).curled_only_if(Op::keeps_flow);
    static constexpr bool shares_walk = true;
    static_assert(!Op::sums || !kind.curled || !((Parts::kind.potential && !Parts::kind.curled) || ...),
                  "eddy: uniform_wind and vortex are potentials. Write curl(noise + uniform_wind(...))");
    Op op;
    parts<Parts...> operands;

    EDDY_API constexpr explicit pointwise(const Op& o, const Parts&... p)
        : pointwise::adaptor(p...), op(o), operands(p...) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        return operands.unpack_numbered([&](const auto&... f) EDDY_LAMBDA {
            return per_channel([&](const auto&... v)
                                   EDDY_LAMBDA { return as_result<output_t<Real, N, Query>>(op(v...)); },
                               operand(f, p, q)...);
        });
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(slab<Lane, N> s, const Query& q, Sink sink) const {
        if constexpr (((expands_to<Parts, Lane, N, Query>() > 0) || ...)) {
            sweep_by_points(*this, s, q, sink);
        } else {
            const auto values = [&]<class F>(const F& f) EDDY_LAMBDA {
                if constexpr (is_constant<F>)
                    return [same = f.template plain<Lane, N>(q)](int) EDDY_LAMBDA { return same; };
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
        summary s = operands.unpack([&](const Parts&... f) { return op.describe(f.describe(domain)...); });
        s.partly_swept = s.partly_swept || ((Parts::kind.cored && !Parts::kind.swept) || ...);
        return s;
    }

private:
    template <std::size_t I, class F, class Real, int N, class Query>
    EDDY_INLINE static constexpr auto operand(const part<I, F>& numbered, const vec<Real, N>& p, const Query& q) {
        const F& f = numbered.held;
        constexpr int count = I < 2 ? expands_to<F, Real, N, Query>() : 0; // The third of `mix` is a mask.
        if constexpr (is_constant<F>) return f.template plain<Real, N>(q);
        else if constexpr (count > 0) return expanded<count>(f, p, q);
        else return detail::sample(f, p, q);
    }

    /// A scalar field that is added to a vector one, or mixed with it, has a channel for each component. Otherwise 0.
    template <class F, class Real, int N, class Query>
    EDDY_API static constexpr int expands_to() {
        if constexpr (!Op::sums || is_constant<F>) return 0;
        else return width_of<F, Real, N, Query> == 0 ? (width_of<Parts, Real, N, Query> | ...) : 0;
    }
};

template <class Rule>
struct combiner {
    static constexpr bool sums =
        std::same_as<Rule, op::add> || std::same_as<Rule, op::subtract> || requires { Rule::sums; };
    static constexpr bool keeps_flow = !requires { Rule::takes_vectors; };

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
    static constexpr bool sums = false;
    static constexpr bool keeps_flow = false;
    held<F> user;

    template <class... V>
    EDDY_FLAT EDDY_LAMBDA constexpr auto operator()(const V&... values) const {
        return user.function(values...);
    }

    template <class... S>
    EDDY_API constexpr summary describe(const S&... s) const {
        return unknown_function_of(s...);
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
        s.spread = s.spread / eddy::sqrt(figure(sizeof...(S)));
        s.slope = s.slope / eddy::sqrt(figure(sizeof...(S)));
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
    using op = detail::user_op<Function>;
    return detail::pointwise<op, field_t<F>...>(op{detail::held<Function>(function)}, as_field(fields)...);
}

} // namespace eddy
