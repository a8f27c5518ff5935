// Offsets that may be too large to add to a float point. See `origin_part` in core/query.hpp.
#pragma once

#include "../../core/twin.hpp"

namespace eddy::detail {

/// The field's finest lattice along each axis.
template <field F>
EDDY_API constexpr array<double, 4> cells_of(const F& f) {
    return f.describe(space(4).roughly()).cells;
}

/// PINNED: an offset is large from 1,024 of the field's finest cells on.
EDDY_API constexpr bool is_large(const repeatable& offset, const repeatable& cells) {
    return any(abs(offset) * cells >= 1024);
}

/// The query for a field inside an offset, whose large part along each axis is `passed_on(axis)`, if it has one.
template <class Real, int N, class Query, class PassedOn>
EDDY_INLINE constexpr auto displaced_by(const Query& q, [[maybe_unused]] bool large,
                                        [[maybe_unused]] const PassedOn& passed_on) {
    if constexpr (!may_be_narrow<Real>) {
        return q;
    } else {
        auto inner = q.template with<feature::origin>();
        if (large && is_narrow<Real>()) [[unlikely]] {
            inner.displaced = true;
            EDDY_UNROLL
            for (int a = 0; a < N; ++a) inner.origin[a] = (repeatable(inner.origin[a]) + passed_on(a)).lanes;
        }
        return inner;
    }
}

/// An offset for each axis, as a float point takes it.
template <class P, int Size>
struct split_offset {
    per_axis<P, Size> added;      ///< The offset, but 0 in float where it is large.
    array<double, 4> passed_on{}; ///< The offset where it is large, and otherwise 0.
    bool large = false;

    EDDY_API constexpr split_offset(const per_axis<P, Size>& each, [[maybe_unused]] const array<double, 4>& cells)
        : added(each) {
        if constexpr (std::same_as<P, literal>) {
            for (int a = 0; a < each.axes(); ++a) {
                if (!is_large(each[a].wide, cells[a])) continue;
                large = true;
                added.values[each.size > 0 ? a : 0] = {0.0F, each[a].wide};
                // One number for every axis is large on all of them, or on none.
                for (int b = 0; b < 4; ++b) passed_on[b] = b == a || each.size == 0 ? each[a].wide : passed_on[b];
            }
        }
    }

    /// The query for the field inside.
    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto inside(const Query& q) const {
        if constexpr (!std::same_as<P, literal>) return q;
        else return displaced_by<Real, N>(q, large, [&](int a) EDDY_LAMBDA { return passed_on[a]; });
    }
};

/// A time, as a float point takes it. Of a large one, whole steps pass down and the rest stays in float. So what passes
/// down is the same for many frames, and a graph needs no new recording for each.
template <class Time>
struct split_time {
    Time rest;
    double passed_on = 0;

    /// `cells` is how many of the field's finest cells go by in a unit of time. PINNED: a step is the power of two in
    /// which 128 to 256 of them do.
    template <numeric T>
    EDDY_API constexpr split_time(const T& t, [[maybe_unused]] const repeatable& cells) : rest(t) {
        if constexpr (known_number<T>) {
            if (!finite_in_float(rest.wide) || !is_large(rest.wide, cells)) return;
            const auto step = __builtin_bit_cast(double, __builtin_bit_cast(u64, (256 / cells).lanes) >> 52 << 52);
            passed_on = (floor(repeatable(rest.wide) / step + 0.5) * step).lanes;
            rest = apply<op::subtract>(precise(t), passed_on);
        }
    }
};

/// A moment for each point of a measurement, so that it averages over time. It has no slope.
template <class Real, int N>
EDDY_INLINE constexpr lane_t<Real> scattered_time(const vec<Real, N>& p) {
    return sum_over<N>([&](int a) EDDY_LAMBDA { return primal(p[a]) * channel_offset[1][a]; });
}

} // namespace eddy::detail
