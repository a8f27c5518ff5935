// One side of a `smooth_min`, as an obstacle of its own.
#pragma once

#include "../../adapt/shaping/shaping.hpp"

namespace eddy::detail {

/// `source`, with its half of the fillet that joins it to `other`. It is their `smooth_min` where `source` is the
/// nearer, and rises above that where it is not. So the two sides together have just the surface of the whole.
template <field F, field Other, field Width>
struct filleted : adaptor<filleted<F, Other, Width>, F, Other> {
    static constexpr field_kind kind = (F::kind | Other::kind).swept_only_if(false);
    F source;
    Other other;
    Width width;

    EDDY_API constexpr filleted(const F& f, const Other& o, const Width& w)
        : filleted::adaptor(f, o), source(f), other(o), width(w) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        const auto own = detail::sample(source, p, q);
        const auto rest = detail::sample(other, p, q);
        const auto span = detail::sample(width, p, q.template with_slopes<false>());
        const auto inverse = 1 / span;
        const auto behind = most(own - rest, 0);
        const auto onset = least(behind, span);
        return op::smooth_least::of(own, rest, span, inverse) + onset * onset * (inverse * 0.5) + (behind - onset);
    }

    EDDY_API constexpr summary describe(space domain) const {
        return unknown_function_of(source.describe(domain), other.describe(domain));
    }
};

} // namespace eddy::detail
