// The field protocol. A field provides:
//
//   kind                       What it holds, as far as its type tells. The base class `adaptor` fills it in.
//   handles                    What its `sample` can do by itself. The base class says nothing, which is always safe.
//   sample(p, query)           The value at a vec of numbers: a number, a vec of them, or a value_gradient.
//   describe(domain)           Its summary.
//   sweep(slab, query, sink)   The grid path, if `kind.swept` and its summary `sweeps`. See sweep.hpp.
//   grouping()                 Optional. See batch/grouping.hpp.
//
// Fields call each other through the free function `sample`, which makes up for what a field leaves out.
#pragma once

#include "kind.hpp"
#include "math.hpp"
#include "query.hpp"
#include "result.hpp"
#include "summary.hpp"

#include <concepts>
#include <type_traits>
#include <utility>

namespace eddy::detail {

struct abilities {
    bool channels = false; ///< It answers for several channels at once. Otherwise it is asked for each.
    bool origin = false;   ///< It follows a query's origin. Otherwise it is evaluated in double, with the origin added.
    bool outlined = false; ///< It is worth a function of its own in a large composition.
    bool needs_digits =
        false; ///< Float would lose a far coordinate's low digits in it, so it is then evaluated in double.
};

/// What an adaptor handles if it passes its query on to the fields inside it.
inline constexpr abilities passes_on{.channels = true, .origin = true};

/// What the user's own call asks. Past a few cores, a copy of each at every use would take minutes to compile.
template <field F>
using query_for = query<false, 1, (F::kind.size > 5 ? feature::outlined : 0)>;

/// What is asked of a field that is read afresh, whatever lies around it. A recording always asks with one type.
template <class Real, bool Slopes = false>
using plain_query = query<Slopes, 1, tracing<isa_t<Real>> ? feature::all : 0>;

/// The features of every query that a recording of F makes.
template <field F>
inline constexpr unsigned recorded_features = feature::all | (F::kind.padded ? feature::padded : 0);

template <field F, class Real, int N, class Query>
EDDY_INLINE constexpr auto sample(const F& f, const vec<Real, N>& p, const Query& q);

/// A kernel for `Isa::enter`, which runs `work()` in a function of its own, compiled for that instruction set.
template <class Work>
struct outlined_work {
    const Work& work;

    template <class Isa>
    EDDY_INLINE constexpr void run() const {
        work();
    }
};

/// `work()`, in a function of its own that is compiled for the instruction set of `Real`.
template <class Real, class Work>
EDDY_INLINE constexpr auto outlined(const Work& work) {
    if constexpr (std::is_void_v<decltype(work())>) {
        isa_t<Real>::enter(outlined_work<Work>{work});
    } else {
        decltype(work()) result;
        outlined<Real>([&]() EDDY_LAMBDA { result = work(); });
        return result;
    }
}

template <field F, class Real, int N, class Query>
EDDY_INLINE constexpr auto sample_outlined(const F& f, const vec<Real, N>& p, const Query& q) {
    return outlined<Real>([&]() EDDY_LAMBDA { return f.sample(p, q); });
}

/// A recording runs each part once, so inlining would only take time.
template <field F, class Real, int N, class Query>
EDDY_RARE auto sample_recorded(const F& f, const vec<Real, N>& p, const Query& q) {
    return f.sample(p, q);
}

/// `f.sample(p, q)`, of which a recording compiles one copy.
template <field F, class Real, int N, class Query>
EDDY_INLINE constexpr auto sample_once(const F& f, const vec<Real, N>& p, const Query& q) {
    if constexpr (tracing<isa_t<Real>>) return sample_recorded(f, p, q);
    else return f.sample(p, q);
}

/// The field at the query's origin plus a float point, for a field that can't follow the origin. It is worked out
/// in double.
template <field F, class Real, int N, class Query>
EDDY_INLINE constexpr auto sample_in_double(const F& f, const vec<Real, N>& p, const Query& q) {
    const auto at_origin = [&](const auto& point) EDDY_LAMBDA {
        return sample_once(f, point + make_vec<N>([&](int a) EDDY_LAMBDA { return q.origin[a]; }),
                           q.template without<feature::origin>());
    };
    if constexpr (tracing<isa_t<Real>>) {
        return isa_t<Real>::in_double(p, at_origin, q.origin, f.describe(q.template domain<N>().roughly()));
    } else {
        return outlined<Real>([&]() EDDY_LAMBDA {
            const auto wide = at_origin(per_lane([](const auto& x) EDDY_LAMBDA { return convert<double>(x); }, p));
            return per_lane([](const auto& x) EDDY_LAMBDA { return convert<float>(x); }, wide);
        });
    }
}

template <field F, class Real, int N, class Query>
EDDY_INLINE constexpr auto sample(const F& f, const vec<Real, N>& p, const Query& q) {
    if constexpr (Query::channels > 1 && !F::kind.cored) {
        return sample(f, p, q.one_channel(0).first_channel());
    } else if constexpr (Query::channels > 1 && !F::handles.channels) {
        channels<decltype(sample(f, p, q.one_channel(0))), Query::channels> r;
        for (int c = 0; c < Query::channels; ++c) r[c] = sample(f, p, q.one_channel(c));
        return r;
    } else if constexpr (Query::has(feature::origin) && !F::handles.origin) {
        if constexpr (may_be_narrow<Real>) {
            if (q.displaced) [[unlikely]]
                return sample_in_double(f, p, q);
        }
        return sample_once(f, p, q.template without<feature::origin>());
    } else if constexpr (Query::has(feature::origin) && F::handles.needs_digits && may_be_narrow<Real>) {
        return q.displaced && kind_of(f).positional ? sample_in_double(f, p, q) : sample_once(f, p, q);
    } else if constexpr (tracing<isa_t<Real>> && F::kind.size > 0) {
        return sample_recorded(f, p, q);
    } else if constexpr (Query::has(feature::outlined) && F::handles.outlined) {
        return sample_outlined(f, p, q.template without<feature::outlined>());
    } else {
        return f.sample(p, q);
    }
}

template <class F, class Real, int N, class Query = query_for<F>>
using sample_t =
    decltype(sample(std::declval<const F&>(), std::declval<const vec<Real, N>&>(), std::declval<const Query&>()));

/// The number of components of a field's value in N dimensions, or 0 for a scalar field.
template <class F, class Real, int N, class Query>
inline constexpr int width_of = size_of<sample_t<F, Real, N, query<Query::slopes, 1, Query::features>>>;

/// The point as the variables that the query differentiates by.
template <class Real, int N, class Query>
EDDY_INLINE constexpr vec<output_t<Real, N, Query>, N> variables(const vec<Real, N>& p, const Query& /*q*/) {
    if constexpr (Query::slopes) {
        // With loops, GCC would build these in memory.
        return [&]<int... A>(std::integer_sequence<int, A...>) EDDY_LAMBDA {
            const auto along = [&](int a) EDDY_LAMBDA {
                dual<Real, N> x;
                x.value = p[a];
                ((x.slope[A] = a == A ? 1 : 0), ...);
                return x;
            };
            return vec<dual<Real, N>, N>(along(A)...);
        }(std::make_integer_sequence<int, N>{});
    } else {
        return p;
    }
}

/// The chain rule, for every adaptor that moves the point. `result` is at the moved point. `back` takes the vec of
/// a number's slopes there, and gives its slopes along the axes from before the move.
template <bool Slopes, class Result, class Back>
EDDY_INLINE constexpr auto pull_back(const Result& result, [[maybe_unused]] const Back& back) {
    if constexpr (Slopes) {
        return per_number(
            [&]<class Real, int M>(const dual<Real, M>& x) EDDY_LAMBDA {
                const auto slopes = back(make_vec<M>([&](int m) EDDY_LAMBDA { return x.slope[m]; }));
                return dual<Real, slopes.size()>(x.value, [&](int a) EDDY_LAMBDA { return slopes[a]; });
            },
            result);
    } else {
        return result;
    }
}

/// `pull_back` for a move whose partial derivative of coordinate m along axis a is `partial(m, a)`.
template <bool Slopes, int N, class Result, class Partial>
EDDY_INLINE constexpr auto pull_back_by(const Result& result, const Partial& partial) {
    return pull_back<Slopes>(result, [&]<class Real, int M>(const vec<Real, M>& slopes) EDDY_LAMBDA {
        return make_vec<N>([&](int a) EDDY_LAMBDA {
            return sum_over<M>([&](int m) EDDY_LAMBDA { return slopes[m] * partial(m, a); });
        });
    });
}

/// The field at a position made of duals, with its slopes along the position's axes.
template <field F, class Real, int N, int M, class Query>
EDDY_INLINE constexpr auto sample_chained(const F& f, const vec<dual<Real, N>, M>& at, const Query& q) {
    return pull_back_by<true, N>(
        sample(f, make_vec<M>([&](int m) EDDY_LAMBDA { return at[m].value; }), q.template with_slopes<true>()),
        [&](int m, int a) EDDY_LAMBDA { return at[m].slope[a]; });
}

template <class Real, int N>
EDDY_INLINE constexpr vec<lane_t<Real>, N> primal_of(const vec<Real, N>& p) {
    return make_vec<N>([&](int a) EDDY_LAMBDA { return lane_t<Real>(primal(p[a])); });
}

/// A result with NaN in the lanes where a coordinate is NaN or infinite.
template <number Real, int N, class V>
EDDY_INLINE constexpr V nan_unless_finite(const vec<Real, N>& p, const V& result) {
    // 0 * x is 0 or NaN. The barrier after the sum hides the zero, so -ffast-math keeps the products.
    lane_t<Real> poison = lane_t<Real>(0) + 0;
    EDDY_UNROLL
    for (int a = 0; a < N; ++a) poison = poison * primal(p[a]);
    return per_lane([&](const lane_t<Real>& x) EDDY_LAMBDA { return x + poison; }, result);
}

/// Keeps sums of a few coordinates from overflowing. Nothing is resolved that far out anyway.
template <class X>
EDDY_INLINE constexpr X within_reach(const X& x) {
    return clamp(x, -0x1p100, 0x1p100);
}

// An axis map moves each coordinate on its own: `axis(a, x)` is the new coordinate, and `slope(a, s)` the
// chain rule. Such maps keep the grid path.

template <class Map, class Real, int N>
EDDY_INLINE constexpr vec<Real, N> mapped(const Map& map, const vec<Real, N>& p) {
    return make_vec<N>([&](int a) EDDY_LAMBDA { return map.axis(a, p[a]); });
}

/// `pull_back` for an axis map.
template <bool Slopes, class Map, class Result>
EDDY_INLINE constexpr auto unmapped(const Map& map, const Result& result) {
    return pull_back<Slopes>(result, [&]<class Real, int N>(const vec<Real, N>& slopes) EDDY_LAMBDA {
        return make_vec<N>([&](int a) EDDY_LAMBDA { return map.slope(a, slopes[a]); });
    });
}

/// The point as it was before it was shifted for a channel.
template <class Real, int N, class Query>
EDDY_INLINE constexpr vec<Real, N> unshifted(const vec<Real, N>& p, [[maybe_unused]] const Query& q) {
    if constexpr (Query::has(feature::shift)) return p - make_vec<N>([&](int a) EDDY_LAMBDA { return q.shift[a]; });
    else return p;
}

} // namespace eddy::detail
