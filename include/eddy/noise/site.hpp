// What all cores share: the keys of a seed, the lattice that wraps when tiled, and the way into a kernel.
#pragma once

#include "../core/call.hpp"
#include "../core/hash.hpp"
#include "../core/option.hpp"
#include "../core/sweep.hpp"

namespace eddy::detail {

/// `x` modulo `period`, for lattice coordinates: multiples of 1/2. The quarter keeps the product's rounding
/// away from whole numbers.
template <class Lane>
EDDY_INLINE constexpr Lane wrap_cell(const Lane& x, const Lane& period, const Lane& inverse) {
    return x - period * floor((x + 0.25) * inverse);
}

/// All that a core's kernel needs besides the point.
template <class Lane, int N, class Query>
struct site {
    using word = word_t<Lane>;

    using length = std::conditional_t<tracing<isa_t<Lane>>, Lane, literal>; ///< A shader passes these in.

    array<word, (N > 1 ? N : 2)> key;
    array<word, Query::channels> finish;
    array<bool, N> wraps{};
    array<length, N> cells{};    ///< The period, where the axis wraps.
    array<length, N> inverse{};  ///< 1 / cells
    array<literal, N> stretch{}; ///< cells / the period that was asked for

    /// The period on each axis is rounded to a multiple of `repeat(axis)`, and the lattice stretched to match.
    template <class Repeat>
    EDDY_INLINE constexpr site(const seed& from, const Query& q, [[maybe_unused]] const Repeat& repeat) {
        EDDY_UNROLL
        for (int a = 0; a < (N > 1 ? N : 2); ++a) key[a] = from.key(a) + (a == 0 ? q.salt : 0);
        EDDY_UNROLL
        for (int c = 0; c < Query::channels; ++c) finish[c] = finisher[q.channel + c];
        if constexpr (Query::lengths) {
            EDDY_UNROLL
            for (int a = 0; a < N; ++a) {
                wraps[a] = q.period[a] >= 0x1p-60 && q.period[a] <= 0x1p60;
                if (!wraps[a]) continue;
                const figure whole = most(floor(figure(q.period[a]) * (repeat(a) == 2 ? 0.5 : 1) + 0.5), 1) * repeat(a);
                cells[a] = whole.lanes;
                inverse[a] = (1 / whole).lanes;
                stretch[a] = whole / q.period[a];
            }
        }
    }

    EDDY_INLINE constexpr bool wraps_on(int a) const { return Query::lengths && wraps[a]; }

    EDDY_INLINE constexpr bool wraps_anywhere() const {
        bool found = false;
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) found = found || wraps_on(a);
        return found;
    }

    // The site is the axis map that stretches the lattice.
    template <class X>
    EDDY_INLINE constexpr X axis(int a, const X& x) const {
        return wraps_on(a) ? within_reach(x * read<X>(stretch[a])) : x;
    }
    template <class X>
    EDDY_INLINE constexpr X slope(int a, const X& s) const {
        return wraps_on(a) ? s * read<X>(stretch[a]) : s;
    }

    EDDY_INLINE constexpr Lane wrapped(int a, const Lane& cell) const {
        return wraps_on(a) ? wrap_cell(cell, read<Lane>(cells[a]), read<Lane>(inverse[a])) : cell;
    }

    /// One axis's share of a point's hash, at a lattice index.
    EDDY_INLINE constexpr word mixed(int a, const Lane& index) const {
        return folded(a, spread_index(a, to_index(index), key[a]));
    }

    /// The hash of a point of the cubic lattice, before it is finished.
    EDDY_INLINE constexpr word hash_of(const vec<Lane, N>& cell) const {
        word hash = mixed(0, wrapped(0, cell[0]));
        EDDY_UNROLL
        for (int a = 1; a < N; ++a) hash = hash ^ mixed(a, wrapped(a, cell[a]));
        return hash;
    }

    /// The shares at `index` and the next, on a lattice that does not wrap.
    EDDY_INLINE constexpr array<word, 2> unwrapped_pair(int a, const word& index) const {
        const word first = spread_index(a, index, key[a]);
        return {folded(a, first), folded(a, first + axis_multiplier[a])};
    }

    EDDY_INLINE constexpr array<word, 2> pair(int a, const split_t<Lane>& x) const {
        if (!wraps_on(a)) return unwrapped_pair(a, x.index);
        return {mixed(a, wrapped(a, x.whole)), mixed(a, wrapped(a, x.whole + 1))};
    }

private:
    /// A single axis holds half the seed, so in 1D the second key joins in.
    EDDY_INLINE constexpr word folded(int a, const word& x) const {
        if constexpr (N == 1) return fold(a, x) ^ key[1];
        else return fold(a, x);
    }
};

/// Each core has its own `family` number, so that different cores with one seed are unrelated.
template <class Real, int N, class Core, class Query>
EDDY_INLINE constexpr site<lane_t<Real>, N, Query> site_of(const Core& core, Query q) {
    q.salt += Core::family * 0x3C6EF373; // 2^32 (sqrt(5) - 2)
    return {core.seed, q, [](int a) EDDY_LAMBDA {
                if constexpr (requires { Core::repeat(N, a); }) return Core::repeat(N, a);
                else return 1;
            }};
}

/// A core's `sample`. Its kernel is `core.noise(site, p)`, which a shader has as a function.
template <class Core, class Real, int N, class Query>
EDDY_INLINE constexpr auto sample_core(const Core& core, const vec<Real, N>& p, const Query& q) {
    const auto at = site_of<Real, N>(core, q);
    if constexpr (tracing<isa_t<Real>>)
        return pull_back<N, Query>(at, isa_t<Real>::outlined(core, at, mapped(at, p), Query::slopes));
    else return pull_back<N, Query>(at, core.noise(at, mapped(at, p)));
}

/// `f(c)` for each channel that the query wants.
template <class Query, class F>
EDDY_INLINE constexpr auto for_channels(const F& f) {
    if constexpr (Query::channels == 1) {
        return f(0);
    } else {
        channels<decltype(f(0)), Query::channels> r;
        EDDY_UNROLL
        for (int c = 0; c < Query::channels; ++c) r[c] = f(c);
        return r;
    }
}

/// The root mean square of a core's value, and of one partial derivative.
struct core_statistics {
    double spread;
    double slope;
};

/// The summary of a core that lies in [-1, 1]. `measured` has an entry for each dimension.
EDDY_INLINE constexpr summary summary_of_core(const core_statistics (&measured)[4], int dimensions) {
    const core_statistics& own = measured[dimensions < 4 ? dimensions - 1 : 3];
    return {.low = -1, .high = 1, .spread = own.spread, .slope = own.slope, .finest = 1, .coarsest = 1};
}

} // namespace eddy::detail
