// The points that cellular noise measures to. Each unit cell holds one, within `jitter / 2` of its middle along each
// axis.
#pragma once

#include "../lanes/control.hpp"
#include "site.hpp"

#include <type_traits>

namespace eddy {

/// How cellular noise measures distance: in a straight line, as the sum over the axes, or as their maximum.
enum class metric { euclidean, manhattan, chebyshev };

namespace detail {

/// Orders points as a metric does: for Euclid's, by the distance squared. `Metric` is a `metric`, or a constant
/// that converts to one.
template <class Metric>
struct ruler {
    Metric by;

    template <class X>
    EDDY_INLINE constexpr X of(const X& d) const {
        return by == metric::euclidean ? d * d : abs(d);
    }
    template <class X>
    EDDY_INLINE constexpr X joined(const X& a, const X& b) const {
        return by == metric::chebyshev ? most(a, b) : a + b;
    }
    template <class X, int N>
    EDDY_INLINE constexpr X of(const vec<X, N>& d) const {
        X total = of(d[0]);
        EDDY_UNROLL
        for (int a = 1; a < N; ++a) total = joined(total, of(d[a]));
        return total;
    }
    template <class X>
    EDDY_INLINE constexpr X distance(const X& measured) const {
        return by == metric::euclidean ? sqrt(measured) : measured;
    }

    /// The point's own cell and the one across its nearest face hold two points. No cell further than this
    /// along any axis can beat those.
    EDDY_INLINE constexpr int radius(int dimensions) const {
        return by == metric::euclidean ? 2 : by == metric::manhattan ? dimensions : 1;
    }
};

template <metric Metric>
using fixed_ruler = ruler<std::integral_constant<metric, Metric>>;

/// The feature points around one point.
template <class Lane, int N, class Site>
struct feature_points {
    using word = word_t<Lane>;

    const Site& at;
    word finish;
    vec<Lane, N> cell;
    vec<Lane, N> middle; ///< From the point to the middle of its cell.
    Lane jitter;

    /// How far the feature point of a cell lies from that cell's middle.
    EDDY_INLINE constexpr vec<Lane, N> shift(const word& hash) const { return shift(hash, jitter); }

    /// The same for a jitter that may have slopes.
    template <number X>
    EDDY_INLINE constexpr vec<X, N> shift(const word& hash, const X& amount) const {
        const X unit = amount * 0x1p-32;
        return make_vec<N>(
            [&](int a) EDDY_LAMBDA { return unit * to_real<precision_t<Lane>>(hash * (finish * axis_multiplier[a])); });
    }

    /// One axis's share of the hash of the cell that lies `offset` cells from the point's own.
    EDDY_INLINE constexpr word share(int a, const Lane& offset) const {
        return at.mixed(a, at.wrapped(a, cell[a] + offset));
    }

    /// The least that one axis can add to a distance, for a cell whose middle is that far away.
    EDDY_INLINE constexpr Lane gap(const Lane& to_middle) const { return most(abs(to_middle) - jitter * 0.5, 0); }

    /// Calls `visit(offsets, hash)` for the cells more than `inside` and up to `radius` away that could hold a point
    /// whose measure is below `to_beat()`. It changes `state`.
    template <class Ruler, class State, class ToBeat, class Visit>
    EDDY_INLINE constexpr void scan(const Ruler& measure, int inside, int radius, State& state, const ToBeat& to_beat,
                                    const Visit& visit) const {
        Lane nearest_face = inside + 1;
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) nearest_face = least(nearest_face, (inside + 1) - abs(middle[a]));
        vec<Lane, N> offsets = cell;
        const auto along = [&]<int Axis>(const auto& self, std::integral_constant<int, Axis>, const word& hash,
                                         const Lane& at_least, const Lane& ring) EDDY_LAMBDA -> void {
            for_offsets<Lane>(radius, state, [&](const Lane& offset) EDDY_LAMBDA {
                const Lane bound = measure.joined(at_least, measure.of(gap(middle[Axis] + offset)));
                const Lane outermost = most(ring, abs(offset));
                // The bound is summed in another order than the measure. The factor allows for the rounding.
                auto could_win = bound * (1 - 0x1p-20) < to_beat();
                if constexpr (Axis == 0) could_win = could_win & (outermost > inside);
                if_needed(could_win, state, [&]() EDDY_LAMBDA {
                    offsets[Axis] = offset;
                    if constexpr (Axis == 0) visit(offsets, hash ^ share(0, offset));
                    else
                        self(self, std::integral_constant<int, Axis - 1>{}, hash ^ share(Axis, offset), bound,
                             outermost);
                });
            });
        };
        if_needed(measure.of(gap(nearest_face)) < to_beat(), state,
                  [&]() EDDY_LAMBDA { along(along, std::integral_constant<int, N - 1>{}, 0, 0, 0); });
    }

    /// A cell is named by its offsets from the point's own, as the digits of one number in base 16.
    EDDY_INLINE static constexpr double place(int a) { return 1 << 4 * a; }

    EDDY_INLINE static constexpr vec<Lane, N> offsets_of(Lane name) {
        vec<Lane, N> offsets;
        EDDY_UNROLL
        for (int a = N - 1; a >= 0; --a) {
            offsets[a] = floor(name * (1 / place(a)) + 0.5);
            name = name - offsets[a] * place(a);
        }
        return offsets;
    }
};

} // namespace detail
} // namespace eddy
