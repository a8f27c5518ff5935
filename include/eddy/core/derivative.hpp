// The three ways to differentiate a field: exactly, and by central or forward differences.
#pragma once

#include "field.hpp"
#include "option.hpp"

#include <concepts>

namespace eddy {

/// Exact derivatives, from the same pass as the value.
struct exact_derivative {};

namespace detail {

/// A step that the user may leave out.
struct optional_step {
    double value; ///< 0 if it is left out.

    optional_step() = default;
    template <arithmetic A>
    EDDY_API constexpr optional_step(A eps) : value(static_cast<double>(eps)) {
        require(positive(value), "eps must be above 0 and finite", value);
    }
};

} // namespace detail

/// (f(p + eps) - f(p - eps)) / (2 eps): second order, 2N samples. `eps` is in the caller's units.
/// Left out, it is 1/128 of the field's finest feature in float, and 1/8192 in double.
struct central_difference {
    detail::optional_step eps{};
};

/// (f(p + eps) - f(p)) / eps: first order, N + 1 samples.
/// Left out, `eps` is 1/1024 of the field's finest feature in float, and 1/8192 in double.
struct forward_difference {
    detail::optional_step eps{};
};

template <class M>
concept derivative_method =
    std::same_as<M, exact_derivative> || std::same_as<M, central_difference> || std::same_as<M, forward_difference>;

namespace detail {

template <bool Central>
struct differences {
    literal eps;
};

/// A method as a field stores it, with its step chosen.
template <derivative_method M, field F>
EDDY_API constexpr auto settled([[maybe_unused]] const M& method, [[maybe_unused]] const F& f) {
    if constexpr (std::same_as<M, exact_derivative>) {
        return method;
    } else {
        constexpr bool central = std::same_as<M, central_difference>;
        if (method.eps.value > 0) return differences<central>{method.eps.value};
        const figure finest = f.describe(4).finest;
        const figure feature = any(finest > 0) ? 1 / clamp(finest, 0x1p-100, 0x1p100) : 1;
        literal eps = feature * 0x1p-13;
        eps.narrow = literal(feature * (central ? 0x1p-7 : 0x1p-10)).narrow;
        return differences<central>{eps};
    }
}

/// The field's result, with each number x as a dual of x and its gradient. If the query itself wants slopes,
/// the point is made of duals, and so the gradient has slopes too.
template <bool NeedsValue, field F, class Real, int N, class Query>
EDDY_INLINE constexpr auto differentiate(const F& f, const vec<Real, N>& p, const Query& q,
                                         exact_derivative /*method*/) {
    return sample(f, variables(p, q), q.template with_slopes<true>());
}

template <bool NeedsValue, field F, class Real, int N, class Query, bool Central>
EDDY_INLINE constexpr auto differentiate(const F& f, const vec<Real, N>& point, const Query& q,
                                         const differences<Central>& method) {
    // Far from the origin eps would round to nothing, so the step is at least four units in the last place.
    // Dividing by the distance actually moved cancels the rounding of p + step.
    constexpr double resolution = sizeof(precision_t<Real>) == 4 ? 0x1p-21 : 0x1p-50;
    const vec<Real, N> p = within_reach(point);
    const auto step =
        make_vec<N>([&](int a) EDDY_LAMBDA { return most(read<Real>(method.eps), abs(primal(p[a])) * resolution); });
    const vec<Real, N> ahead = p + step;
    const vec<Real, N> behind = Central ? p - step : p;

    // Samples 0 to N - 1 lie ahead, the next N (if central) behind, and the last at p. A loop that is not
    // unrolled keeps the field's code to one copy.
    constexpr int centre = Central ? 2 * N : N;
    array<decltype(sample(f, p, q)), centre + 1> values;
    for (int i = 0; i < centre + (NeedsValue || !Central); ++i) {
        const auto at = make_vec<N>([&](int a) EDDY_LAMBDA {
            return i == a ? ahead[a] : i == N + a && Central ? behind[a] : p[a];
        });
        values[i] = sample(f, at, q);
    }

    const auto inverse = make_vec<N>([&](int a) EDDY_LAMBDA { return 1 / (primal(ahead[a]) - primal(behind[a])); });
    using Out = output_t<Real, N, Query>;
    auto result = per_part([](const Out& x) EDDY_LAMBDA { return dual<Out, N>(x); }, values[NeedsValue ? centre : 0]);
    EDDY_UNROLL
    for (int a = 0; a < N; ++a) {
        result = per_part(
            [&](dual<Out, N> r, const Out& high, const Out& low) EDDY_LAMBDA {
                r.slope[a] = (high - low) * inverse[a];
                return r;
            },
            result, values[a], values[Central ? N + a : centre]);
    }
    return result;
}

} // namespace detail
} // namespace eddy
