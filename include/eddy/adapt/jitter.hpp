// Cellular noise whose jitter varies through space.
#pragma once

#include "../noise/cellular.hpp"
#include "channels.hpp"

namespace eddy {
namespace detail {

/// Cellular noise that takes its jitter as one more coordinate.
struct jitter_formula : cellular_formula {
    static constexpr const char* name = "jittered";
    static constexpr bool sweeps = false;
    static constexpr int extra_inputs = 1;

    template <bool Slopes, int Code, class Site, class Real, int M>
    EDDY_INLINE constexpr auto walk(const Site& at, const vec<Real, M>& p) const {
        return [this, &at, p](const word_t<Real>& finish) EDDY_LAMBDA {
            if constexpr (Code == code::inlined || tracing<isa_t<Real>>)
                return with_jitter_at<Slopes, M - 1, code::compact>(at, finish, p);
            else return with_jitter_apart<Slopes, M - 1>(at, finish, p);
        };
    }

    EDDY_API constexpr summary describe(space domain) const {
        return cellular_formula::describe(domain.resized(domain.dimensions - 1, 0)).doubt();
    }

    /// A point moves half as far as the jitter changes, on every axis. A border between two close ones may move
    /// further.
    EDDY_API constexpr limits limits_in(const range* box, int dimensions, bool wide) const {
        limits found = cellular_formula::limits_in(box, dimensions - 1, wide);
        found.slope = result == cellular_result::edge ? unbounded : capped(repeatable(found.slope) * 1.35).lanes;
        return found;
    }
};

template <field J>
struct jittered : adaptor<jittered<J>, basic_core<jitter_formula>, pinned_field<J>> {
    static constexpr field_kind kind =
        (basic_core<jitter_formula>::kind | pinned_field<J>::kind).swept_only_if(false).giving_vectors(false);
    static constexpr abilities handles{.origin = true};

    basic_core<jitter_formula> cells;
    pinned_field<J> jitter;

    EDDY_API constexpr jittered(const basic_core<jitter_formula>& core, const pinned_field<J>& amount)
        : jittered::adaptor(core, amount), cells(core), jitter(amount) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        static_assert((N == 2 || N == 3) && width_of<J, Real, N, Query> == 0,
                      "eddy: with_jitter needs a 2D or 3D point, and a scalar field");
        const auto amount = least(most(detail::sample(jitter, p, q), 0), 1);
        const auto point = variables(p, q);
        const auto at = make_vec<(N < 4 ? N + 1 : N)>([&](int a) EDDY_LAMBDA { return a < N ? point[a] : amount; });
        // The last coordinate is no place, so it has neither a period nor an origin.
        Query inner = q;
        if constexpr (Query::has(feature::periods)) inner.period[N % 4] = 0;
        if constexpr (Query::has(feature::origin)) inner.origin[N % 4] = 0;
        if constexpr (Query::slopes) return sample_chained(cells, at, inner);
        else return detail::sample(cells, at, inner);
    }

    EDDY_API constexpr summary describe(space domain) const {
        summary s = cells.describe(domain.resized(domain.dimensions + 1, 0));
        const summary amount = jitter.describe(domain);
        s.join(amount).shaped_by(amount).sweeps = true; // It always goes point by point.
        return s;
    }
};

} // namespace detail

/// `cells` with the jitter that a field gives at each point, kept from 0 to 1. It has 2 or 3 dimensions.
template <field_like J>
EDDY_API constexpr auto with_jitter(cellular cells, const J& jitter) {
    cells.jitter = 1;
    return detail::jittered<field_t<J>>({cells.seed, {cells.formula()}}, pinned(jitter));
}

} // namespace eddy
