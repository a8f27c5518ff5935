// Sums over the corners of a cubic lattice's cell, for the cores that can take one axis at a time.
//
// The axes are blended away in turn, x first. What is left after an axis is a `partial`: the value so far and, for
// noise with gradients, their components along the axes to come. It depends on no later coordinate, so a grid
// computes it once for a whole cell and gets the point call's bits. See lattice_sweep.hpp.
//
// A `Rule` says how. It has:
//
//   lattices                         1, or 2 if a second lattice lies half a cell further along every axis.
//   corner(hash)                     The `partial<0>` at a lattice point.
//   weigh(axis, t)                   The `weights` that an axis contributes at a fraction t of the cell.
//   rise<Axis>(low, high)            What `blend` can work out before it knows the weights.
//   blend<Axis>(low, high, rise, w)  The partial between two neighbours.
#pragma once

#include "../lanes/across.hpp"
#include "site.hpp"

namespace eddy::detail {

/// A number after `Axes` axes are blended. It has slopes along those alone.
template <class Real, bool Slopes, int Axes>
using blended = std::conditional_t<(Slopes && Axes > 0), dual<Real, Axes>, Real>;

/// x * w, where x varies along the axes before `Axis` alone, and w along that one.
template <bool Slopes, int Axis, class X, class W>
EDDY_INLINE constexpr auto weighted_along(const X& x, const W& w) {
    if constexpr (!Slopes || Axis == 0) {
        return x * w;
    } else {
        return dual<decltype(W::value), Axis + 1>(x.value * w.value, [&](int a) EDDY_LAMBDA {
            return a < Axis ? x.slope[a] * w.value : x.value * w.slope[0];
        });
    }
}

/// What one coordinate contributes on one lattice.
template <class Rule>
struct lattice_stop {
    array<word_t<typename Rule::real>, 2> shares;
    typename Rule::weights w;
};

/// Moves a coordinate's cell, and its fraction t, to the second lattice. That follows from the first, so that the two
/// stay half a cell apart however the point rounds.
template <class Real>
EDDY_INLINE constexpr void to_second_lattice(split_t<Real>& cell, Real& t) {
    const auto lower = primal(t) < 0.5;
    const lane_t<Real> onward = choose(lower, lane_t<Real>(0), lane_t<Real>(1));
    cell.whole = cell.whole + onward;
    cell.index = cell.index + choose(lower, word_t<Real>(0), word_t<Real>(1));
    t = t + (0.5 - onward);
}

/// A coordinate's stop on each of the rule's lattices.
template <class Rule, class Site, class Real>
EDDY_INLINE constexpr array<lattice_stop<Rule>, Rule::lattices> stops_at(const Site& at, int a, const Real& x) {
    split_t<Real> cell(primal(x));
    Real t = fraction_of(x, cell);
    const auto here = [&]() EDDY_LAMBDA { return lattice_stop<Rule>{at.pair(a, cell), Rule::weigh(a, t)}; };
    if constexpr (Rule::lattices == 1) return {{here()}};
    else return {{here(), (to_second_lattice(cell, t), here())}};
}

/// What sets the hashes of a lattice apart.
EDDY_INLINE constexpr u32 lattice_share(int lattice) { return lattice == 0 ? 0 : 0x9B05688D; }

/// `f` of each pack in an array of numbers.
template <class F, class X, int Count>
EDDY_INLINE array<X, Count> for_lanes_of(const F& f, const array<X, Count>& numbers) {
    array<X, Count> r;
    EDDY_UNROLL
    for (int k = 0; k < Count; ++k) r[k] = per_lane(f, numbers[k]);
    return r;
}

/// The partial between two neighbours along an axis.
template <class Rule, int Axis, class Partial>
EDDY_INLINE constexpr auto blend_ends(const Partial& low, const Partial& high, const typename Rule::weights& w) {
    return Rule::template blend<Axis>(low, high, Rule::template rise<Axis>(low, high), w);
}

/// Blends each of eight lanes, as the low end along an axis, with its partner across `Bit`.
template <class Rule, int Axis, int Bit, class Partial>
EDDY_INLINE auto blend_partners(const Partial& low, const typename Rule::weights& w) {
    const Partial high = for_lanes_of([](const typename Rule::real& x) EDDY_LAMBDA { return partner<Bit>(x); }, low);
    return blend_ends<Rule, Axis>(low, high, w);
}

/// If there are only 4 or 2 points, which repeat through eight lanes, the two ends of the last 1 or 2 axes can lie
/// `Across` the lanes. The results are then in the first lanes alone.
template <class Rule, int N, int Code, int Across>
class lattice_walk {
    using real = typename Rule::real;
    using word = word_t<real>;
    /// The corners along this many axes are written out. A loop takes the two ends of each later axis.
    static constexpr int unrolled = Code == code::looped ? 1 : Code == code::compact ? 3 : 4;

public:
    template <class Site>
    EDDY_INLINE constexpr lattice_walk(const Site& at, const vec<real, N>& p) {
        for_indices<N, Code == code::looped>([&](int a) EDDY_LAMBDA { stops_[a] = stops_at<Rule>(at, a, p[a]); });
    }

    EDDY_INLINE constexpr auto operator()(const word& finish) const {
        using result = std::remove_cvref_t<decltype(over<N>(0, 0, finish)[0])>;
        if constexpr (Rule::lattices == 1) {
            return over<N>(0, 0, finish)[0];
        } else if constexpr (N < 4 && !is_dual<result> && Code != code::looped) {
            return over<N>(0, 0, finish)[0] + over<N>(1, lattice_share(1), finish)[0];
        } else {
            // A loop that is not unrolled keeps so many corners to one copy of their code.
            array<result, 2> each;
            for_indices<2, true>([&](int l) EDDY_LAMBDA { each[l] = over<N>(l, lattice_share(l), finish)[0]; });
            return each[0] + each[1];
        }
    }

private:
    /// Blends the corners of the first `Axes` axes. `hash` holds the shares of the others.
    template <int Axes>
    EDDY_INLINE constexpr typename Rule::template partial<Axes> over(int lattice, const word& hash,
                                                                     const word& finish) const {
        if constexpr (Axes == 0) {
            return Rule::corner(hash * finish);
        } else if constexpr (Axes > N - Across) {
            constexpr int bit = 2 - (N - Axes);
            const lattice_stop<Rule>& here = stops_[Axes - 1][lattice];
            const word share = choose(lanes_with_bit<bit, isa_t<real>>(), here.shares[1], here.shares[0]);
            return blend_partners<Rule, Axes - 1, bit>(over<Axes - 1>(lattice, hash ^ share, finish), here.w);
        } else if constexpr (Axes > unrolled) {
            const lattice_stop<Rule>& here = stops_[Axes - 1][lattice];
            array<typename Rule::template partial<Axes - 1>, 2> ends;
            for_indices<2, true>(
                [&](int end) EDDY_LAMBDA { ends[end] = over<Axes - 1>(lattice, hash ^ here.shares[end], finish); });
            return blend_ends<Rule, Axes - 1>(ends[0], ends[1], here.w);
        } else {
            const lattice_stop<Rule>& here = stops_[Axes - 1][lattice];
            const auto low = over<Axes - 1>(lattice, hash ^ here.shares[0], finish);
            const auto high = over<Axes - 1>(lattice, hash ^ here.shares[1], finish);
            return blend_ends<Rule, Axes - 1>(low, high, here.w);
        }
    }

    array<array<lattice_stop<Rule>, Rule::lattices>, N> stops_;
};

} // namespace eddy::detail
