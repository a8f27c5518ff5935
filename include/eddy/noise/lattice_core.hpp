// The field protocol for a core that interpolates over the cubic lattice.
#pragma once

#include "lattice.hpp"
#include "lattice_sweep.hpp"

namespace eddy::detail {

/// `Corners` says what sits at a lattice point. This is an aggregate, so that `{.seed = 7}` works.
template <class Corners>
struct lattice_core {
    eddy::seed seed = 0;

    static constexpr const char* name = Corners::name;
    static constexpr unsigned family = Corners::family;
    static constexpr field_kind kind{.cored = true, .swept = true};
    static constexpr bool shares_walk = true;

    template <class... A>
    EDDY_FLAT constexpr auto operator()(const A&... point) const {
        return call(*this, point...);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        return sample_core(*this, p, q);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto noise(const site<lane_t<Real>, N, Query>& at, const vec<Real, N>& p) const {
        return lattice<Corners, Real, N, Query::slopes>::at_point(at, p);
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(const slab<Lane, N>& s, const Query& q, Sink sink) const {
        lattice_sweep<Corners, Lane, N, Query>::run(site_of<Lane, N>(*this, q), s, sink);
    }

    EDDY_INLINE constexpr summary describe(space domain) const {
        return summary_of_core(Corners::statistics, domain.dimensions);
    }
};

} // namespace eddy::detail
