// A core's lattice as one query sees it: the keys that it is hashed with, and the periods that it wraps at.
#pragma once

#include "../core/field.hpp"
#include "../core/hash.hpp"
#include "../lanes/across.hpp"
#include "../lanes/control.hpp"

namespace eddy::detail {

/// All that a core's kernel needs besides the point and the channel, as plain numbers.
struct lattice_keys {
    array<u32, 4> key{};
    unsigned wraps = 0;         ///< A bit for each axis that has a period.
    array<double, 4> cells{};   ///< The period, in cells.
    array<double, 4> inverse{}; ///< 1 / cells

    EDDY_API constexpr u64 hash() const {
        u64 sum = 0;
        for (int a = 0; a < 4; ++a) sum = wraps != 0 ? hashed(sum, key[a], cells[a]) : hashed(sum, key[a]);
        return sum;
    }

    EDDY_API constexpr bool matches(const lattice_keys& other) const {
        bool same = wraps == other.wraps;
        for (int a = 0; a < 4; ++a) same = same && key[a] == other.key[a] && cells[a] == other.cells[a];
        return same;
    }
};

/// `x` modulo `period`, for lattice coordinates: multiples of 1/2. The quarter keeps the product's rounding
/// away from whole numbers.
template <class Lane>
EDDY_INLINE constexpr Lane wrap_cell(const Lane& x, const Lane& period, const Lane& inverse) {
    return x - period * floor((x + 0.25) * inverse);
}

/// The same in lanes, with the hashes that they give. Without `Tiles` it has no code for periods.
template <class Lane, int N, bool Tiles>
struct site {
    using word = word_t<Lane>;
    static constexpr int keys = N > 1 ? N : 2;

    array<word, keys> key;
    unsigned wraps;
    array<Lane, Tiles ? N : 1> cells;
    array<Lane, Tiles ? N : 1> inverse;

    EDDY_INLINE constexpr explicit site(const lattice_keys& from) : wraps(Tiles ? from.wraps : 0) {
        EDDY_UNROLL
        for (int a = 0; a < keys; ++a) key[a] = from.key[a];
        EDDY_UNROLL
        for (int a = 0; a < (Tiles ? N : 1); ++a) {
            cells[a] = from.cells[a];
            inverse[a] = from.inverse[a];
        }
    }

    EDDY_INLINE constexpr bool wraps_on(int a) const { return Tiles && (wraps >> a & 1) != 0; }

    EDDY_INLINE constexpr Lane wrapped(int a, const Lane& cell) const {
        return wraps_on(a) ? wrap_cell(cell, cells[Tiles ? a : 0], inverse[Tiles ? a : 0]) : cell;
    }

    /// One axis's share of a point's hash, at a lattice index.
    EDDY_INLINE constexpr word mixed(int a, const Lane& index) const {
        return folded(a, spread_index(a, to_index(index), key[a]));
    }

    /// The hash of a point of the cubic lattice, before it is finished.
    template <int M>
    EDDY_INLINE constexpr word hash_of(const vec<Lane, M>& cell) const {
        word hash = mixed(0, wrapped(0, cell[0]));
        EDDY_UNROLL
        for (int a = 1; a < M; ++a) hash = hash ^ mixed(a, wrapped(a, cell[a]));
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

/// A site for the lanes of one point, from keys that the caller has just stored.
template <class Lane, int N>
EDDY_INLINE site<Lane, N, false> site_in_all(const array<u32, 4>& key) {
    site<Lane, N, false> at(lattice_keys{});
    EDDY_UNROLL
    for (int a = 0; a < at.keys; ++a) at.key[a] = in_all<isa_t<Lane>>(key[a]);
    return at;
}

/// A far origin, split in two. The hash's first step is linear, so whole cells fold into its keys.
template <class Wide, int N>
struct origin_split {
    array<word_t<Wide>, N> key; ///< To add to the keys.
    vec<Wide, N> rest;          ///< To add to the point.

    template <class Formula>
    EDDY_INLINE constexpr origin_split(const Formula& /*formula*/, const vec<Wide, N>& origin) {
        const auto whole = make_vec<N>([&](int a) EDDY_LAMBDA {
            return floor(origin[a] * (1.0 / Formula::repeat(N, a))) * Formula::repeat(N, a);
        });
        const auto index = Formula::skew(whole);
        rest = origin - whole;
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) key[a] = to_index(index[a]) * axis_multiplier[a];
    }
};

/// Lays a core's lattice out for a query. It is also the axis map from the query's point to the lattice's.
template <int N, class Query>
struct core_placement : lattice_keys {
    array<literal, 4> stretch{}; ///< The period in whole cells, over the period that was asked for.
    array<literal, 4> rest{};    ///< What is left of the origin.

    /// Each formula has its own `family` number, so that different cores with one seed are unrelated.
    template <class Formula>
    EDDY_INLINE constexpr core_placement(const Formula& formula, const seed& from, const Query& q) : lattice_keys{} {
        EDDY_UNROLL
        for (int a = 0; a < 4; ++a) key[a] = from.key(a) + static_cast<u32>(q.world >> a % 2 * 32);
        key[0] += q.salt + q.channel_salt + Formula::family * 0x3C6EF373; // 2^32 (sqrt(5) - 2)
        if constexpr (Query::has(feature::periods)) {
            EDDY_UNROLL
            for (int a = 0; a < N; ++a) {
                if (q.period[a] >= 0x1p-60 && q.period[a] <= 0x1p60) fit(a, q.period[a], Formula::repeat(N, a));
            }
        }
        if constexpr (Query::has(feature::origin)) {
            if (q.displaced) displace(formula, q.origin);
        }
    }

    template <class X>
    EDDY_INLINE constexpr X axis(int a, const X& x) const {
        const X stretched = wraps_on(a) ? within_reach(x * read<X>(stretch[a])) : x;
        if constexpr (Query::has(feature::origin)) return stretched + read<X>(rest[a]);
        else return stretched;
    }
    template <class X>
    EDDY_INLINE constexpr X slope(int a, const X& s) const {
        return wraps_on(a) ? s * read<X>(stretch[a]) : s;
    }

private:
    EDDY_INLINE constexpr bool wraps_on(int a) const { return Query::has(feature::periods) && (wraps >> a & 1) != 0; }

    /// The period is rounded to a multiple of `repeat` cells, and the lattice stretched to match.
    EDDY_INLINE constexpr void fit(int a, double period, int repeat) {
        const repeatable whole = most(floor(repeatable(period) * (1.0 / repeat) + 0.5), 1) * repeat;
        wraps |= 1U << a;
        cells[a] = whole.lanes;
        inverse[a] = (1 / whole).lanes;
        stretch[a] = whole / period;
    }

    template <class Formula>
    EDDY_INLINE constexpr void displace(const Formula& formula, const array<double, 4>& origin) {
        const origin_split parts(
            formula, make_vec<N>([&](int a) EDDY_LAMBDA { return repeatable(wraps_on(a) ? 0 : origin[a]); }));
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) {
            key[a] += parts.key[a].lanes;
            rest[a] = wraps_on(a) ? wrap_cell<repeatable>(repeatable(origin[a]) * stretch[a].wide, cells[a], inverse[a])
                                  : parts.rest[a];
        }
    }
};

} // namespace eddy::detail
