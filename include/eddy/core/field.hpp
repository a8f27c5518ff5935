// The field protocol. A field provides:
//
//   kind                 What is known at compile time. The base class `adaptor` fills it in.
//   sample(p, query)     The value at a vec of numbers: a number, a vec of them, or a value_gradient.
//   describe(domain)     Its summary.
//   sweep(slab, query, sink)   Optional: the grid path. See sweep.hpp.
//
// Fields call each other through the free function `sample`, which makes up for what a field leaves out.
#pragma once

#include "math.hpp"
#include "query.hpp"
#include "result.hpp"
#include "summary.hpp"

#include <concepts>
#include <type_traits>
#include <utility>

namespace eddy::detail {

struct field_kind {
    bool cored = false;     ///< It has a core in it, so reseeding changes it.
    bool erased = false;    ///< It has an any_field in it, so `has_core` is known only at run time.
    bool swept = false;     ///< Some part of it gains from the grid path.
    bool curled = false;    ///< It is a divergence-free flow.
    bool potential = false; ///< It has a wind's or a vortex's potential in it.
    bool staged = false;    ///< It has `moving` or `obstacles` in it, which `boundary` must see directly.

    EDDY_API constexpr field_kind curled_only_if(bool keep) const {
        field_kind k = *this;
        k.curled = curled && keep;
        return k;
    }
    EDDY_API constexpr field_kind swept_only_if(bool keep) const {
        field_kind k = *this;
        k.swept = swept && keep;
        return k;
    }

    EDDY_API friend constexpr field_kind operator|(field_kind a, field_kind b) {
        return {a.cored || b.cored,   a.erased || b.erased,       a.swept || b.swept,
                a.curled || b.curled, a.potential || b.potential, a.staged || b.staged};
    }
};

template <field F>
EDDY_INLINE constexpr bool has_core([[maybe_unused]] const F& f) {
    if constexpr (F::kind.erased) return f.cored;
    else return F::kind.cored;
}

/// A field that declares `shares_walk` answers for several channels at once. Others are asked for each.
template <field F, class Real, int N, class Query>
EDDY_INLINE constexpr auto sample(const F& f, const vec<Real, N>& p, const Query& q) {
    if constexpr (Query::channels == 1 || (F::kind.cored && requires { requires F::shares_walk; })) {
        return f.sample(p, q);
    } else if constexpr (!F::kind.cored) {
        return f.sample(p, q.template for_channels<1>(0));
    } else {
        channels<decltype(f.sample(p, q.template for_channels<1>(0))), Query::channels> r;
        for (int c = 0; c < Query::channels; ++c) r[c] = f.sample(p, q.template for_channels<1>(q.channel + c));
        return r;
    }
}

template <class F, class Real, int N, class Query = query<>>
using sample_t =
    decltype(std::declval<const F&>().sample(std::declval<const vec<Real, N>&>(), std::declval<const Query&>()));

/// The point as the variables that the query differentiates by.
template <class Real, int N, class Query>
EDDY_INLINE constexpr vec<output_t<Real, N, Query>, N> variables(const vec<Real, N>& p, const Query& /*q*/) {
    if constexpr (Query::slopes) {
        return make_vec<N>([&](int a) EDDY_LAMBDA {
            return dual<Real, N>(p[a], [&](int b) EDDY_LAMBDA { return Real(a == b ? 1 : 0); });
        });
    } else {
        return p;
    }
}

/// The field at a position made of duals. The chain rule carries the field's slopes to the position's axes.
template <field F, class Real, int N, int M, class Query>
EDDY_INLINE constexpr auto sample_chained(const F& f, const vec<dual<Real, N>, M>& at, const Query& q) {
    const auto result =
        sample(f, make_vec<M>([&](int m) EDDY_LAMBDA { return at[m].value; }), q.template with_slopes<true>());
    return per_number(
        [&](const dual<Real, M>& x) EDDY_LAMBDA {
            return dual<Real, N>(x.value, [&](int a) EDDY_LAMBDA {
                return sum_over<M>([&](int m) EDDY_LAMBDA { return x.slope[m] * at[m].slope[a]; });
            });
        },
        result);
}

template <class Real, int N>
EDDY_INLINE constexpr vec<lane_t<Real>, N> primal_of(const vec<Real, N>& p) {
    return make_vec<N>([&](int a) EDDY_LAMBDA { return primal(p[a]); });
}

/// Keeps sums of a few coordinates from overflowing. Nothing is resolved that far out anyway.
template <class X>
EDDY_INLINE constexpr X within_reach(const X& x) {
    return clamp(x, -0x1p100, 0x1p100);
}

// An axis map moves each coordinate on its own: `axis(a, x)` is the new coordinate, and `slope(a, s)` the
// chain rule. Such maps keep the grid path.

/// A result at the mapped point, with its slopes along the axes from before the map.
template <int N, class Query, class Map, class Result>
EDDY_INLINE constexpr Result pull_back([[maybe_unused]] const Map& map, const Result& result) {
    if constexpr (Query::slopes) {
        return per_number(
            [&]<class Real>(const dual<Real, N>& x) EDDY_LAMBDA {
                return dual<Real, N>(x.value, [&](int a) EDDY_LAMBDA { return map.slope(a, x.slope[a]); });
            },
            result);
    } else {
        return result;
    }
}

template <class Map, class Real, int N>
EDDY_INLINE constexpr vec<Real, N> mapped(const Map& map, const vec<Real, N>& p) {
    return make_vec<N>([&](int a) EDDY_LAMBDA { return map.axis(a, p[a]); });
}

} // namespace eddy::detail
