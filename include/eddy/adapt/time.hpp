// Fields at a moment in time. Both adaptors are cheap enough to make every frame.
#pragma once

#include "domain.hpp"

namespace eddy {
namespace detail {

template <field F, class Time>
struct evolved : adaptor<evolved<F, Time>, F> {
    static constexpr bool shares_walk = true;
    F source;
    Time time;

    EDDY_API constexpr evolved(const F& f, const Time& t) : evolved::adaptor(f), source(f), time(t) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        static_assert(N < 4, "eddy: evolve adds a dimension, and there is no fifth");
        constexpr int more = N < 4 ? N + 1 : N;
        const auto at = make_vec<more>([&](int a) EDDY_LAMBDA { return a < N ? p[a] : Real(read<Real>(time)); });
        return in_space<N, Query>(detail::sample(source, at, in_time(q)));
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(const slab<Lane, N>& s, const Query& q, Sink sink) const {
        const Lane now = read<Lane>(time);
        slab<Lane, N + 1> more{{}, {}, s.memory};
        for (int a = 0; a <= N; ++a) {
            more.axis[a] = a < N ? s.axis[a] : &now;
            more.count[a] = a < N ? s.count[a] : 1;
        }
        detail::sweep(source, more, in_time(q),
                      passing([](const auto& result) EDDY_LAMBDA { return in_space<N, Query>(result); }, sink));
    }

    EDDY_API constexpr summary describe(space domain) const {
        summary s = source.describe({domain.dimensions + 1, domain.times + 1});
        s.tiled_axes &= (1U << domain.dimensions) - 1;
        return s;
    }

private:
    template <class Query>
    EDDY_INLINE static constexpr Query in_time(Query q) {
        ++q.times;
        return q;
    }

    /// Drops the slope along time.
    template <int N, class Query, class Result>
    EDDY_INLINE static constexpr auto in_space(const Result& result) {
        if constexpr (Query::slopes) {
            return per_number(
                []<class Real, int More>(const dual<Real, More>& x)
                    EDDY_LAMBDA { return dual<Real, N>(x.value, [&](int a) EDDY_LAMBDA { return x.slope[a]; }); },
                result);
        } else {
            return result;
        }
    }
};

/// The product is taken in the point's precision, so a shader with time as an argument has the same bits.
template <class P, int Size, class Time>
struct drifting : translation<P, Size> {
    Time time;

    template <class X>
    EDDY_INLINE constexpr X axis(int a, const X& x) const {
        return x - read<X>(this->offset[a]) * read<X>(time);
    }
};

} // namespace detail

/// `field(p, t)`: a slice of the field in one more dimension, so it churns in place as t moves. About one
/// unit of t replaces the pattern. It costs what the extra dimension costs.
template <field_like F, numeric T>
EDDY_API constexpr auto evolve(const F& f, const T& t) {
    static_assert(!field_t<F>::kind.curled,
                  "eddy: evolve of a curl would not be divergence-free. Write curl(evolve(potential, t))");
    if constexpr (field_t<F>::kind.erased)
        detail::require(!f.describe(4).curled,
                        "evolve of a curl would not be divergence-free. Write curl(evolve(potential, t))");
    return detail::evolved<field_t<F>, detail::parameter_t<T>>(as_field(f),
                                                               detail::parameter(t, "time must be finite in float"));
}

/// `field(p - velocity * t)`: the pattern drifts with `velocity`, a vector or one number for every axis.
template <field_like F, detail::number_or_vector V, numeric T>
EDDY_API constexpr auto scroll(const F& f, const V& velocity, const T& t) {
    using namespace detail;
    const auto time = parameter(t, "time must be finite in float");
    const auto drift = parameters(velocity, "velocity must be finite in float");
    if constexpr (arithmetic<T> && arithmetic<element_t<V>>)
        parameters(apply<op::multiply>(velocity, precise(t)), "velocity times time must be finite in float");
    return seen_through(f, drifting<parameter_t<element_t<V>>, size_of<V>, parameter_t<T>>{{{}, drift}, time});
}
template <field_like F, std::size_t N, numeric T>
EDDY_API constexpr auto scroll(const F& f, const detail::braced<N>& velocity, const T& t) {
    return scroll(f, detail::unbraced(velocity), t);
}

} // namespace eddy
