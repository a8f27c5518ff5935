// Offsets that may be too large to add to a float point. See `origin_part` in core/query.hpp.
#pragma once

#include "../core/twin.hpp"

namespace eddy::detail {

/// The field's finest lattice along each axis, for a field that is read in `dimensions` of them.
template <field F>
EDDY_API constexpr array<double, 4> cells_of(const F& f, int dimensions) {
    return f.describe(space(dimensions).roughly()).cells;
}

/// An offset for each axis, as a float point takes it.
template <class P, int Size>
struct split_offset {
    per_axis<P, Size> added;      ///< The offset, but 0 in float where it is large.
    array<double, 4> passed_on{}; ///< The offset where it is large, and otherwise 0.
    bool large = false;

    /// The offset is `factor` times `each`. PINNED: it is large from 1,024 of the field's finest cells on.
    EDDY_API constexpr split_offset(const per_axis<P, Size>& each, [[maybe_unused]] double factor,
                                    [[maybe_unused]] const array<double, 4>& cells)
        : added(each) {
        if constexpr (std::same_as<P, literal>) {
            const auto whole = [&](int a) { return repeatable(each[a].wide) * factor; };
            for (int a = 0; a < 4; ++a) {
                if ((Size > 0 && a >= Size) || any(abs(whole(a)) * cells[a] < 1024)) continue;
                large = true;
                added.values[Size > 0 ? a : 0].narrow = 0;
                // One number for every axis is large on all of them, or on none.
                for (int b = 0; b < 4; ++b) passed_on[b] = b == a || Size == 0 ? whole(a).lanes : passed_on[b];
            }
        }
    }

    /// The query for the field inside.
    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto inside(const Query& q) const {
        if constexpr (!std::same_as<P, literal> || !may_be_narrow<Real>) {
            return q;
        } else {
            auto inner = q.template with<feature::origin>();
            if (large && is_narrow<Real>()) [[unlikely]] {
                inner.displaced = true;
                EDDY_UNROLL
                for (int a = 0; a < N; ++a) inner.origin[a] = (repeatable(inner.origin[a]) + passed_on[a]).lanes;
            }
            return inner;
        }
    }
};

/// A moment for each point of a measurement, so that it averages over time. It has no slope.
template <class Real, int N>
EDDY_INLINE constexpr lane_t<Real> scattered_time(const vec<Real, N>& p) {
    return sum_over<N>([&](int a) EDDY_LAMBDA { return primal(p[a]) * channel_offset[1][a]; });
}

} // namespace eddy::detail
