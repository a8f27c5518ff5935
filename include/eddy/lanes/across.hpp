// A point call has no other points to fill a pack with. So it spreads its own work across eight lanes: the corners of a
// cell, a fractal's octaves, or the samples of a difference. The bits are those of the scalar code.
#pragma once

#include "dispatch.hpp"
#include "pack.hpp"

#include <concepts>
#include <type_traits>

namespace eddy::detail {

/// Whether a kernel that computes in `Real` is at a single point, on a processor that may have such lanes.
template <class Real, class T = float>
concept at_one_point = point_lanes::width == 8 && std::same_as<Real, single<T>>;

/// Whether it has them now.
EDDY_INLINE constexpr bool can_spread() { return !std::is_constant_evaluated() && has_point_lanes(); }

/// A number that the caller has just stored, in every lane. Without the barrier Clang reads several at once, which has
/// to wait until their stores are done.
template <class Lane, class T>
EDDY_INLINE Lane in_all(const single<T>& x) {
    T number = x.lanes;
    EDDY_OPAQUE(number);
    return number;
}

template <class Isa>
EDDY_INLINE word<Isa> in_all(u32 bits) {
    return to_bits(in_all<pack<float, Isa>>(from_bits(word<scalar>(bits))));
}

/// `Count` numbers, again and again: 2, 4 or all 8. At least four must be there to read.
template <int Count, class Lane>
EDDY_INLINE Lane load_repeated(const typename Lane::precision* from) {
    Lane r;
    if constexpr (Count == 8) r = Lane::load(from);
    else Lane::isa::template load_repeated<Count>(r.lanes, from);
    return r;
}

/// 0 up to `Count`, again and again.
template <class Lane, int Count = 8>
EDDY_INLINE Lane lane_numbers() {
    static constexpr
        typename Lane::precision numbers[] = {0, 1, 2 % Count, 3 % Count, 4 % Count, 5 % Count, 6 % Count, 7 % Count};
    return Lane::load(numbers);
}

/// The lanes whose numbers have this bit set.
template <int Bit, class Isa>
EDDY_INLINE mask<float, Isa> lanes_with_bit() {
    return (to_index(lane_numbers<pack<float, Isa>>()) & (1U << Bit)) == 1U << Bit;
}

/// Lane `Which` of each four, in all four.
template <int Which, class Isa>
EDDY_INLINE pack<float, Isa> from_lane(const pack<float, Isa>& x) {
    pack<float, Isa> r;
    Isa::template permute_fours<Which * 0x55>(r.lanes, x.lanes);
    return r;
}

/// For each lane, the one whose number differs from its own in this bit.
template <int Bit, class Isa>
EDDY_INLINE pack<float, Isa> partner(const pack<float, Isa>& x) {
    pack<float, Isa> r;
    if constexpr (Bit == 2) Isa::swap_fours(r.lanes, x.lanes);
    else Isa::template permute_fours<(Bit == 0 ? 0xB1 : 0x4E)>(r.lanes, x.lanes);
    return r;
}

} // namespace eddy::detail
