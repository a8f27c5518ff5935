// Gradients, alone or with the value.
#pragma once

#include "../core/callable.hpp"
#include "../core/derivative.hpp"
#include "../core/sweep.hpp"

#include <concepts>

namespace eddy {
namespace detail {

/// The summary of a field's derivatives. A core's second derivatives are about five times its first.
EDDY_API constexpr summary derivative_of(summary s) {
    s.span(-unbounded, unbounded);
    s.mean = 0;
    s.spread = s.slope;
    s.slope = capped(s.slope * s.finest) * 5;
    s.bell = false;
    return s;
}

template <field F, class Method, bool WithValue>
struct gradient_field : adaptor<gradient_field<F, Method, WithValue>, F> {
    static constexpr field_kind kind =
        F::kind.swept_only_if(std::same_as<Method, exact_derivative>).curled_only_if(false).giving_vectors(true);
    static constexpr abilities handles = passes_on;
    F source;
    Method method;

    EDDY_API constexpr gradient_field(const F& f, const Method& m) : gradient_field::adaptor(f), source(f), method(m) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        return per_channel([](const auto& x) EDDY_LAMBDA { return split(x); },
                           differentiate<WithValue>(source, p, q, method));
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(const slab<Lane, N>& s, const Query& q, Sink sink) const {
        if constexpr (Query::slopes) sweep_by_points(*this, s, q, sink);
        else
            detail::sweep(source, s, q.template with_slopes<true>(),
                          passing([](const auto& x) EDDY_LAMBDA { return split(x); }, sink));
    }

    EDDY_API constexpr summary describe(space domain) const {
        summary s = WithValue ? source.describe(domain) : derivative_of(source.describe(domain));
        s.slope_known = s.slope_known && WithValue;
        return s;
    }

private:
    template <class Duals>
    EDDY_INLINE static constexpr auto split(const Duals& duals) {
        static_assert(!is_value_gradient<Duals>,
                      "eddy: with_gradient gives a pair, which has no gradient. Differentiate the field inside it");
        const auto gradient =
            per_part([]<class X, int N>(const dual<X, N>& x)
                         EDDY_LAMBDA { return make_vec<N>([&](int a) EDDY_LAMBDA { return x.slope[a]; }); },
                     duals);
        if constexpr (WithValue) {
            const auto value = per_part([](const auto& x) EDDY_LAMBDA { return x.value; }, duals);
            return value_gradient<std::remove_const_t<decltype(value)>, std::remove_const_t<decltype(gradient)>>{
                value, gradient};
        } else {
            return gradient;
        }
    }
};

template <bool WithValue, field F, derivative_method Method>
EDDY_API constexpr auto make_gradient(const F& f, const Method& method) {
    return gradient_field<F, decltype(settled(method, f)), WithValue>(f, settled(method, f));
}

} // namespace detail

/// The vector of a field's partial derivatives. For a vector field it is the Jacobian, `[component][axis]`.
template <field_like F, derivative_method Method = exact_derivative>
EDDY_API constexpr auto gradient(const F& f, const Method& method = {}) {
    return detail::make_gradient<false>(as_field(f), method);
}

/// The pair `{value, gradient}` from one pass, for less than twice the cost of the value.
template <field_like F, derivative_method Method = exact_derivative>
EDDY_API constexpr auto with_gradient(const F& f, const Method& method = {}) {
    return detail::make_gradient<true>(as_field(f), method);
}

} // namespace eddy
