// Moves numbers between the user's buffers and a kernel's rows: one array for each axis, or each number of the result.
#pragma once

#include "../lanes/dispatch.hpp"
#include "buffers.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace eddy::detail {

inline constexpr int points_block = 256; ///< So many points at a time pass through rows on the stack.
/// So many are worth a thread, and are sorted together. The more they are, the fewer groups share a pack.
inline constexpr std::size_t points_piece = 16 * points_block;

/// Reads `count` points from element `index` on. Spare lanes, up to `lanes`, repeat the last point, so that a user's
/// callable sees only real ones.
template <class In, class T, int Room, int N>
// NOLINTNEXTLINE(performance-unnecessary-value-param): a store could alias what a reference points to.
EDDY_INLINE constexpr void get_rows(In in, std::size_t index, int count, int lanes, array<array<T, Room>, N>& rows) {
    for (int i = 0; i < count; ++i) {
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) rows[a][i] = static_cast<T>(in.get(index + static_cast<unsigned>(i), a));
    }
    for (int a = 0; a < N; ++a) {
        for (int i = count; i < lanes; ++i) rows[a][i] = rows[a][count - 1];
    }
}

inline constexpr int rounding_block = 128;

/// Rounds `count` numbers, which are at most a `rounding_block`.
template <normalised_integer Whole, class T>
EDDY_FLAT EDDY_APART constexpr void round_row(const T* from, int count, array<Whole, rounding_block>& to) {
    using Lane = pack<T, baseline>;
    constexpr int group = 16; // A loop of a fixed length is narrowed in SIMD too.
    int i = 0;
    for (; !std::is_constant_evaluated() && i + group <= count; i += group) {
        array<word_t<Lane>, group / Lane::width> words;
        EDDY_UNROLL
        for (int k = 0; k < group / Lane::width; ++k)
            words[k] = to_normalised<Whole>(Lane::load(from + i + k * Lane::width));
        for (int k = 0; k < group; ++k) to[i + k] = static_cast<Whole>(lane_of<u32>(words, k));
    }
    for (; i < count; ++i) to[i] = static_cast<Whole>(to_normalised<Whole>(single<T>(from[i])).lanes);
}

/// Writes `count` results from element `index` on. `row(k)` points to number k of each.
template <class Result, class Out, class Row>
// NOLINTNEXTLINE(performance-unnecessary-value-param)
EDDY_INLINE constexpr void put_rows(Out out, std::size_t index, int count, const Row& row) {
    using Number = std::conditional_t<is_column<Out> && holds_rgba<typename Out::number, Result>, std::uint8_t,
                                      element_t<typename Out::number>>;
    if constexpr (normalised_integer<Number>) {
        array<array<Number, rounding_block>, number_count<Result>> rounded;
        for (int first = 0; first < count; first += rounding_block) {
            const int size = count - first < rounding_block ? count - first : rounding_block;
            for (int k = 0; k < number_count<Result>; ++k) round_row(row(k) + first, size, rounded[k]);
            for (int i = 0; i < size; ++i)
                out.template put<Result>(index + static_cast<unsigned>(first + i),
                                         [&](int k) EDDY_LAMBDA { return rounded[k][i]; });
        }
    } else {
        for (int i = 0; i < count; ++i)
            out.template put<Result>(index + static_cast<unsigned>(i), [&](int k) EDDY_LAMBDA { return row(k)[i]; });
    }
}

} // namespace eddy::detail
