// The three ways to differentiate a field: exactly, and by central or forward differences.
#pragma once

#include "../lanes/across.hpp"
#include "../lanes/control.hpp"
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

    EDDY_API EDDY_PLAIN constexpr optional_step() : value(0) {}
    template <arithmetic A>
    EDDY_API constexpr optional_step(A eps) : value(static_cast<double>(eps)) {
        demand(positive(value), "eps must be above 0 and finite", value);
    }
};

} // namespace detail

/// (f(p + eps) - f(p - eps)) / (2 eps): second order, 2N samples. `eps` is in the caller's units.
/// Left out, it is 1/128 of the field's finest feature in float, and 1/8192 in double. Wherever that would be more
/// than 1% off, the exact derivative takes its place.
struct central_difference {
    detail::optional_step eps{};
};

/// (f(p + eps) - f(p)) / eps: first order, N + 1 samples.
/// Left out, `eps` is 1/1024 of the field's finest feature in float, and 1/8192 in double. Wherever that would be
/// more than 5% off, the exact derivative takes its place.
struct forward_difference {
    detail::optional_step eps{};
};

template <class M>
concept derivative_method =
    std::same_as<M, exact_derivative> || std::same_as<M, central_difference> || std::same_as<M, forward_difference>;

namespace detail {

/// Differences as a field stores them, with their step chosen.
template <bool Central>
struct differences {
    estimate in_float;
    estimate in_double;
    bool checked = false;  ///< Whether the step is ours, so that the result must be near the exact one.
    bool doubtful = false; ///< Whether the field may have finer detail than the step allows for.
};

template <derivative_method M, field F>
EDDY_API constexpr auto settled([[maybe_unused]] const M& method, [[maybe_unused]] const F& f) {
    if constexpr (std::same_as<M, exact_derivative>) {
        return method;
    } else {
        constexpr bool central = std::same_as<M, central_difference>;
        if (method.eps.value > 0) return differences<central>{method.eps.value, method.eps.value};
        const summary s = f.describe(4);
        const estimate feature = s.finest.above(0) ? 1 / s.finest.at_least(0x1p-100).at_most(0x1p100) : 1;
        return differences<central>{feature * (central ? 0x1p-7 : 0x1p-10), feature * 0x1p-13, true, !s.finest_known};
    }
}

/// The samples of a difference, and what they give.
template <class Result, class Lane>
struct differenced {
    Result result; ///< Each number is a dual of the value and its gradient.
    Lane largest;  ///< The largest value among the samples.
    Lane bend;     ///< For central differences with the value: the sum of the sizes of the second differences.
};

/// Differences of `value_at(point)` with a step of `eps`. With `Spread`, a point call puts the samples in lanes.
/// The slopes along the axes from `axes` on are 0.
template <bool Central, bool NeedsValue, bool Spread = false, class Real, int N, class ValueAt>
EDDY_INLINE constexpr auto difference(const ValueAt& value_at, const vec<Real, N>& point, const lane_t<Real>& eps,
                                      int axes = N) {
    using Lane = lane_t<Real>;
    // Far from the origin eps would round to nothing, so the step is at least four units in the last place.
    // Dividing by the distance actually moved cancels the rounding of p + step.
    const Lane resolution = by_precision<Real>(0x1p-21, 0x1p-50);
    const vec<Real, N> p = within_reach(point);
    const auto step = make_vec<N>([&](int a) EDDY_LAMBDA { return most(eps, abs(primal(p[a])) * resolution); });
    const vec<Real, N> ahead = p + step;
    const vec<Real, N> behind = Central ? p - step : p;

    // Samples 0 to N - 1 lie ahead, the next N (if central) behind, and the last at p. A loop that is not
    // unrolled keeps the field's code to one copy.
    constexpr int centre = Central ? 2 * N : N;
    array<decltype(value_at(p)), centre + 1> values;
    bool done = false;
    if constexpr (Spread && at_one_point<Real> && centre < 8) {
        done = can_spread();
        const auto in_lanes = [&]() EDDY_LAMBDA {
            using Wide = pack<float, point_lanes>;
            const Wide i = lane_numbers<Wide>();
            const auto all = value_at(make_vec<N>([&](int a) EDDY_LAMBDA {
                return select(i == a, ahead[a].lanes, select(i == N + a, behind[a].lanes, p[a].lanes));
            }));
            for (int k = 0; k <= centre; ++k)
                values[k] = per_lane([k](const Wide& x) EDDY_LAMBDA { return one_lane<Real>(x, k); }, all);
        };
        if (done) outlined<pack<float, point_lanes>>(in_lanes);
    }
    for (int i = 0; i < centre + (NeedsValue || !Central) && !done; ++i) {
        if (i < centre && i % N >= axes) continue;
        values[i] = value_at(make_vec<N>([&](int a) EDDY_LAMBDA {
            return i == a ? ahead[a] : i == N + a && Central ? behind[a] : p[a];
        }));
    }

    const auto inverse = make_vec<N>([&](int a) EDDY_LAMBDA { return 1 / (primal(ahead[a]) - primal(behind[a])); });
    Lane largest = 0;
    Lane bend = 0;
    auto result = per_part(
        [&]<class Out>(const Out& x) EDDY_LAMBDA {
            largest = most(largest, abs(primal(x)));
            return dual<Out, N>(x);
        },
        values[NeedsValue ? centre : 0]);
    EDDY_UNROLL
    for (int a = 0; a < N; ++a) {
        if (a >= axes) continue;
        result = per_part(
            [&]<class Out>(dual<Out, N> r, const Out& high, const Out& low) EDDY_LAMBDA {
                r.slope[a] = (high - low) * inverse[a];
                if constexpr (Central && NeedsValue)
                    bend = bend + abs((primal(high) - primal(r)) + (primal(low) - primal(r)));
                return r;
            },
            result, values[a], values[Central ? N + a : centre]);
    }
    return differenced<decltype(result), Lane>{result, largest, bend};
}

/// The sum of the sizes of all the slopes in a result of duals.
template <class Lane, class Result>
EDDY_INLINE constexpr Lane steepness(const Result& result) {
    Lane sum = 0;
    per_part(
        [&]<class X, int N>(const dual<X, N>& x)
            EDDY_LAMBDA { return sum = sum + sum_over<N>([&](int a) EDDY_LAMBDA { return abs(primal(x.slope[a])); }); },
        result);
    return sum;
}

/// `rough`, with the slopes of `better` in the lanes that are `in_doubt` and where they differ by more than `slack`.
template <class Result, class Mask, class Lane>
EDDY_INLINE constexpr Result corrected(const Result& rough, const Result& better, const Mask& in_doubt,
                                       const Lane& slack) {
    const auto error = per_part([](const auto& a, const auto& b) EDDY_LAMBDA { return a - b; }, rough, better);
    const Mask wrong = in_doubt & (steepness<Lane>(error) > slack);
    return per_part(
        [&]<class X, int N>(const dual<X, N>& a, const dual<X, N>& b) EDDY_LAMBDA {
            return dual<X, N>(a.value, [&](int k) EDDY_LAMBDA {
                // The outer choice lets a tape skip `better` where nothing is in doubt.
                return choose(in_doubt, choose(wrong, b.slope[k], a.slope[k]), a.slope[k]);
            });
        },
        rough, better);
}

/// The field's result, with each number x as a dual of x and its gradient. If the query itself wants slopes,
/// the point is made of duals, and so the gradient has slopes too.
template <bool NeedsValue, field F, class Real, int N, class Query>
EDDY_INLINE constexpr auto differentiate(const F& f, const vec<Real, N>& p, const Query& q,
                                         exact_derivative /*method*/) {
    return sample(f, variables(p, q), q.template with_slopes<true>());
}

template <bool NeedsValue, field F, class Real, int N, class Query, bool Central>
EDDY_INLINE constexpr auto differentiate(const F& f, const vec<Real, N>& p, const Query& q,
                                         const differences<Central>& method) {
    using Lane = lane_t<Real>;
    const auto exactly = [&]() EDDY_LAMBDA { return differentiate<NeedsValue>(f, p, q, exact_derivative{}); };
    // While a field is measured its time changes from point to point, which a difference would take for a slope.
    if constexpr (Query::has(feature::measuring)) {
        if (q.measuring) return exactly();
    }
    const Lane eps = read<Real>(is_narrow<Real>() ? method.in_float : method.in_double);
    const auto found =
        difference<Central, NeedsValue, (F::kind.size > 0 && !F::kind.erased && !Query::has(feature::measuring))>(
            [&](const auto& at) EDDY_LAMBDA { return sample(f, at, q); }, p, eps, q.template domain<N>().dimensions);
    auto result = found.result;
    if (!method.checked) return result;

    // The rounding of the point, and of the values, each as a share of what one step changes them by.
    constexpr double tolerance = Central ? 0.01 : 0.05;
    const Lane rounding = by_precision<Real>(0x1p-22 / tolerance, 0x1p-51 / tolerance);
    Lane furthest = 0;
    EDDY_UNROLL
    for (int a = 0; a < N; ++a) furthest = most(furthest, abs(primal(p[a])));
    const auto in_doubt = (Lane(method.doubtful ? 1 : 0) > 0) | (furthest * rounding > eps) |
                          (found.largest * rounding > steepness<Lane>(result) * eps * 8);
    if_needed(in_doubt, result, [&]() EDDY_LAMBDA {
        const auto exact = exactly();
        result = corrected(result, exact, in_doubt, steepness<Lane>(exact) * tolerance);
    });
    return result;
}

} // namespace detail
} // namespace eddy
