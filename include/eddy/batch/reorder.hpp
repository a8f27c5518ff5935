// Takes a batch's points in the order of their groups. See batch/grouping.hpp.
#pragma once

#include "../adapt/any_field.hpp"
#include "../core/slab_layout.hpp"
#include "grouping.hpp"
#include "rows.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace eddy::detail {

/// Some elements of a view, in another order.
template <class View>
struct reordered {
    using number = typename View::number;
    static constexpr int dimensions = View::dimensions;
    template <class T, int K>
    static constexpr bool direct = false;

    View all;
    std::size_t first;
    const std::uint16_t* order; ///< Counted from `first`.

    EDDY_INLINE number get(std::size_t i, int axis) const { return all.get(first + order[i], axis); }

    template <class Result, class Get>
    EDDY_INLINE void put(std::size_t i, const Get& get) const {
        all.template put<Result>(first + order[i], get);
    }
};

template <class View>
inline constexpr bool is_column<reordered<View>> = is_column<View>;

/// Sorts `count` points from element `first` on by their groups.
template <class T, class In>
EDDY_APART void sort_by_group(group_finder find, const void* f, const In& in, std::size_t first, int count,
                              std::uint16_t* order) {
    array<std::uint8_t, points_piece> groups;
    alignas(64) array<array<T, points_block>, In::dimensions> coordinates;
    array<const void*, In::dimensions> rows;
    for (int a = 0; a < In::dimensions; ++a) rows[a] = coordinates[a].at;
    for (int at = 0; at < count; at += points_block) {
        const int size = count - at < points_block ? count - at : points_block;
        get_rows(in, first + static_cast<unsigned>(at), size, padded(size), coordinates);
        find(f, rows.at, padded(size), groups.at + at);
    }

    // Most points are in group 0. Setting the others aside first spares its counter a long chain of updates.
    array<std::uint16_t, points_piece> aside;
    int plain = 0;
    int others = 0;
    for (int i = 0; i < count; ++i) {
        order[plain] = aside[others] = static_cast<std::uint16_t>(i);
        plain += int{groups[i] == 0};
        others = i + 1 - plain;
    }
    array<int, 256> next{};
    for (int k = 0; k < others; ++k) ++next[groups[aside[k]]];
    for (int& start : next.at) plain += std::exchange(start, plain);
    for (int k = 0; k < others; ++k) order[next[groups[aside[k]]]++] = aside[k];
}

/// Fewer points than this do not repay sorting.
inline constexpr std::size_t fewest_sorted = 257;

/// Calls `run(first, order, count)` for each stretch of the points from `begin` up to `end`.
template <class T, class In, std::invocable<std::size_t, const std::uint16_t*, std::size_t> Run>
EDDY_API void in_sorted_stretches(group_finder find, const void* f, const In& in, std::size_t begin, std::size_t end,
                                  const Run& run) {
    array<std::uint16_t, points_piece> order;
    for (std::size_t at = begin; at < end; at += points_piece) {
        const std::size_t count = end - at < points_piece ? end - at : points_piece;
        sort_by_group<T>(find, f, in, at, static_cast<int>(count), order.at);
        run(at, order.at, count);
    }
}

/// Calls `run(from, to, views...)` for the elements from `begin` up to `end`. The first view holds the points. If the
/// field has groups, the views that `run` gets are reordered.
template <field F, class Run, class In, class... Others>
EDDY_API constexpr void by_groups(const F& f, std::size_t begin, std::size_t end, const Run& run, const In& in,
                                  const Others&... others) {
    if constexpr (has_groups<F> || (is_stored<F> && F::kind.curled)) {
        using T = common_t<typename In::number>;
        const auto sorted = [&](std::size_t at, const std::uint16_t* order, std::size_t count) {
            run(0, count, reordered<In>{in, at, order}, reordered<Others>{others, at, order}...);
        };
        if (!std::is_constant_evaluated() && end - begin >= fewest_sorted) {
            if constexpr (is_stored<F>) {
                const grouper found = f.held().groups[sizeof(T) == 8];
                if (found.find != nullptr)
                    return in_sorted_stretches<T>(found.find, found.field, in, begin, end, sorted);
            } else if constexpr (In::dimensions == 2 || In::dimensions == 3) {
                return in_sorted_stretches<T>(group_finder_for<F, T, In::dimensions>(), &f, in, begin, end, sorted);
            }
        }
    }
    run(begin, end, in, others...);
}

} // namespace eddy::detail
