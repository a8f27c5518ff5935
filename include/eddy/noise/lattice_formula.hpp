// The formula of a core that sums over the corners of the cubic lattice.
#pragma once

#include "core.hpp"
#include "lattice_lanes.hpp"
#include "lattice_sweep.hpp"

namespace eddy::detail {

/// `Corners` says what sits at a lattice point, and gives the `rule` that blends it.
template <class Corners>
struct lattice_formula : cubic_formula {
    static constexpr const char* name = Corners::name;
    static constexpr unsigned family = Corners::family;
    static constexpr bool sweeps = true;
    static constexpr bool spreads = true;
    static constexpr auto& statistics = Corners::statistics;

    template <bool Slopes, int Code, int Across = 0, class Site, class Real, int N>
    EDDY_INLINE static constexpr auto walk(const Site& at, const vec<Real, N>& p) {
        return lattice_walk<typename Corners::template rule<Real, N, Slopes>, N, Code, Across>(at, p);
    }

    template <bool Slopes, class Isa>
    EDDY_INLINE static auto walk_in_lanes(const array<u32, 3>& key, const vec<single<float>, 3>& p) {
        return lattice_lanes<typename Corners::template rule<pack<float, Isa>, 3, Slopes>>(key, p);
    }

    template <bool Slopes, int Code, class Site, class Lane, int N, class Sink>
    EDDY_INLINE static void sweep(const Site& at, u32 finish, const slab<Lane, N>& s, Sink sink) {
        lattice_sweep<typename Corners::template rule<Lane, N, Slopes>, N, Code>::run(at, finish, s, sink);
    }

    EDDY_INLINE static constexpr summary describe(space domain) {
        summary s = summary_of_core(statistics, domain.dimensions);
        if (!Corners::has_gradients) s.blocks = one_cell_a_unit;
        return s;
    }

    EDDY_API static constexpr limits limits_in(const range* /*box*/, int dimensions, bool /*wide*/) {
        return Corners::steepest(dimensions);
    }
};

} // namespace eddy::detail
