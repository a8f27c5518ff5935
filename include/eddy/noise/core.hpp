// What makes a formula into a core. A formula holds no seed, and has:
//
//   name, family                   A name for shaders, and a number that no other formula has.
//   walk<Slopes, Compact>(site, p) Does the work that all channels share, and returns the function from a channel's
//                                  `finisher` to its value. A `Compact` one is kept small, at some cost in speed.
//   describe(domain)               Its summary.
//   sweep<Slopes>(site, finisher, slab, sink)   The grid path, if `sweeps`.
//   limits_in(box, dimensions, wide)   What it does over a box, if more is known than its range.
#pragma once

#include "../core/call.hpp"
#include "../core/sweep.hpp"
#include "site.hpp"

namespace eddy::detail {

/// The defaults for a formula on the cubic lattice.
struct cubic_formula {
    static constexpr bool sweeps = false;
    static constexpr bool precompiled = true;     ///< Whether the compiled library has its kernels.
    static constexpr bool gives_position = false; ///< Otherwise it gives a number.
    static constexpr bool light = true; ///< Whether it is cheap enough to run several octaves or channels at once.

    /// After how many cells along an axis the lattice looks the same again.
    EDDY_INLINE static constexpr int repeat(int /*dimensions*/, int /*axis*/) { return 1; }

    /// The lattice indices of a lattice point.
    template <class V>
    EDDY_INLINE static constexpr V skew(const V& p) {
        return p;
    }
};

/// The root mean square of a core's value, and of one partial derivative.
struct core_statistics {
    double spread;
    double slope;
};

/// The summary of a smooth core that lies in [-1, 1]. `measured` has an entry for each dimension.
EDDY_INLINE constexpr summary summary_of_core(const core_statistics (&measured)[4], int dimensions) {
    const core_statistics& own = measured[dimensions < 4 ? dimensions - 1 : 3];
    return {.low = -1, .high = 1, .spread = own.spread, .slope = own.slope, .bell = true};
}

/// The limits of such a core, whose first derivatives are within `slope`, and its second within `bend`.
EDDY_INLINE constexpr limits limits_of_core(double slope, double bend) {
    return {{-1, 1, true}, slope * 2, bend, 0x1p-16};
}

inline constexpr array<double, 4> one_cell_a_unit{1, 1, 1, 1};

/// What `walk` returns may derive from this. It then has `each(array of finishers)` too.
struct all_channels_at_once {};

/// `value_for(finisher)`, for each channel that the query wants.
template <class Query, class ValueFor>
EDDY_INLINE constexpr auto in_each_channel(const Query& q, const ValueFor& value_for) {
    if constexpr (Query::channels == 1) {
        return value_for(finisher[q.channel]);
    } else if constexpr (std::derived_from<ValueFor, all_channels_at_once>) {
        array<u32, Query::channels> finish;
        EDDY_UNROLL
        for (int c = 0; c < Query::channels; ++c) finish[c] = finisher[q.channel + c * q.channel_stride];
        return value_for.each(finish);
    } else {
        channels<decltype(value_for(finisher[0])), Query::channels> r;
        EDDY_UNROLL
        for (int c = 0; c < Query::channels; ++c) r[c] = value_for(finisher[q.channel + c * q.channel_stride]);
        return r;
    }
}

/// This is an aggregate, so that `{.seed = 7}` works.
template <class Formula>
struct basic_core {
    eddy::seed seed = 0;
    Formula formula{};

    static constexpr field_kind kind{
        .cored = true, .swept = Formula::sweeps, .size = Formula::light ? 1 : 4, .vectors = Formula::gives_position};
    static constexpr abilities handles{.channels = Formula::light, .origin = true, .outlined = true};

    template <class... A>
    EDDY_FLAT constexpr auto operator()(const A&... point) const {
        return call(*this, point...);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        const core_placement<N, Query> place(formula, seed, q);
        const auto value_for = [&]() EDDY_LAMBDA {
            if constexpr (tracing<isa_t<Real>>)
                return isa_t<Real>::template walk<Query::slopes>(formula, place, mapped(place, p));
            else return formula.template walk<Query::slopes, false>(site_for<Real>(place), mapped(place, p));
        }();
        return unmapped<Query::slopes>(place, in_each_channel(q, value_for));
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(const slab<Lane, N>& s, const Query& q, Sink sink) const {
        const core_placement<N, Query> place(formula, seed, q);
        const auto inner = [&](const slab<Lane, N>& fitted, auto out) EDDY_LAMBDA {
            formula.template sweep<Query::slopes>(site_for<Lane>(place), finisher[q.channel], fitted, out);
        };
        if constexpr (Query::has(feature::periods | feature::origin)) sweep_through<Query>(place, s, sink, inner);
        else inner(s, sink);
    }

    EDDY_INLINE constexpr summary describe(space domain) const {
        summary s = formula.describe(domain);
        s.finest = s.coarsest = 1;
        s.cells = one_cell_a_unit;
        s.cores.add(seed.key(0) + Formula::family);
        return s.depend_on(seed.key(0), seed.key(1));
    }

private:
    template <class Real, int N, class Query>
    EDDY_INLINE static constexpr auto site_for(const core_placement<N, Query>& place) {
        return site<lane_t<Real>, N, Query::has(feature::periods)>(place);
    }
};

} // namespace eddy::detail
