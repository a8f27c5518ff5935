// Finds the two feature points nearest to a point. Each unit cell holds one, within `jitter / 2` of its middle
// along each axis.
//
// The 3^N cells around the point are always searched. With much jitter a further cell can win, so a second
// pass goes on through those that could still hold a nearer point. It is rarely needed.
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
    EDDY_INLINE constexpr vec<Lane, N> shift(const word& hash) const {
        const Lane unit = jitter * 0x1p-32;
        return make_vec<N>(
            [&](int a) EDDY_LAMBDA { return to_real<precision_t<Lane>>(hash * (finish * axis_multiplier[a])) * unit; });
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

template <class Lane>
struct nearest_two {
    vec<vec<Lane, 2>, 2> numbers;

    EDDY_INLINE constexpr nearest_two() : numbers(vec<Lane, 2>(0x1p20, 0x1p20), vec<Lane, 2>(0, 0)) {}

    EDDY_INLINE constexpr vec<Lane, 2>& measured() { return numbers.x; }
    EDDY_INLINE constexpr const vec<Lane, 2>& measured() const { return numbers.x; }
    EDDY_INLINE constexpr vec<Lane, 2>& name() { return numbers.y; }
    EDDY_INLINE constexpr const vec<Lane, 2>& name() const { return numbers.y; }
};

/// `pair[rank]`. An index that is not a constant would force the pair out of registers.
template <class Lane>
EDDY_INLINE constexpr Lane ranked(const vec<Lane, 2>& pair, int rank) {
    return choose(Lane(rank) < 1, pair.x, pair.y);
}

/// With `Names`, the search also notes which cells won.
template <class Ruler, bool Names, class Lane, int N, class Site>
class cellular_search {
    using word = word_t<Lane>;

public:
    /// `wanted` is 0 if only the nearest point has to be right, and 1 if the second has to be too.
    EDDY_INLINE static constexpr nearest_two<Lane> run(const Ruler& measure,
                                                       const feature_points<Lane, N, Site>& points, int wanted) {
        cellular_search search{measure, points, wanted};
        EDDY_UNROLL
        for (int i = 0; i < 3; ++i) search.row_[i] = search.stop_at(0, i - 1);
        search.template inner_cells<N - 1>({0, {}, 0});
        if (measure.radius(N) > 1) {
            Lane nearest_face = 2;
            EDDY_UNROLL
            for (int a = 0; a < N; ++a) nearest_face = least(nearest_face, 2 - abs(points.middle[a]));
            if_needed(measure.of(search.gap(nearest_face)) < search.to_beat(), search.found_.numbers,
                      [&]() EDDY_LAMBDA { search.template outer_cells<N - 1>({0, {}, 0}, 0, 0); });
        }
        return search.found_;
    }

private:
    /// One axis of a cell.
    struct stop {
        word share;
        Lane middle;
        Lane name;
    };

    /// A cell, as far as its axes are chosen.
    struct path {
        word hash;
        vec<Lane, N> middle;
        Lane name;

        EDDY_INLINE constexpr path then(int a, const stop& s) const {
            path next{hash ^ s.share, middle, name + s.name};
            next.middle[a] = s.middle;
            return next;
        }
    };

    EDDY_INLINE constexpr cellular_search(const Ruler& measure, const feature_points<Lane, N, Site>& points, int wanted)
        : ruler_(measure), points_(points), wanted_(wanted) {}

    EDDY_INLINE constexpr stop stop_at(int a, const Lane& offset) const {
        return {points_.at.mixed(a, points_.at.wrapped(a, points_.cell[a] + offset)), points_.middle[a] + offset,
                offset * points_.place(a)};
    }

    /// The least that one axis can add, for a cell whose middle is that far away.
    EDDY_INLINE constexpr Lane gap(const Lane& middle) const { return most(abs(middle) - points_.jitter * 0.5, 0); }

    EDDY_INLINE constexpr Lane to_beat() const { return ranked(found_.measured(), wanted_); }

    EDDY_INLINE constexpr void visit(const path& cell) {
        const Lane m = ruler_.of(cell.middle + points_.shift(cell.hash));
        if constexpr (Names) {
            const auto wins = m < found_.measured()[0];
            found_.name()[1] =
                choose(wins, found_.name()[0], choose(m < found_.measured()[1], cell.name, found_.name()[1]));
            found_.name()[0] = choose(wins, cell.name, found_.name()[0]);
        }
        found_.measured()[1] = least(found_.measured()[1], most(found_.measured()[0], m));
        found_.measured()[0] = least(found_.measured()[0], m);
    }

    template <int Axis>
    EDDY_INLINE constexpr void inner_cells(const path& so_far) {
        if constexpr (Axis == 0) {
            EDDY_UNROLL
            for (int i = 0; i < 3; ++i) visit(so_far.then(0, row_[i]));
        } else {
            for_offsets<Lane>(1, found_.numbers, [&](const Lane& offset) EDDY_LAMBDA {
                inner_cells<Axis - 1>(so_far.then(Axis, stop_at(Axis, offset)));
            });
        }
    }

    /// `at_least` bounds the measure of these cells from below. `ring` is their largest offset so far.
    template <int Axis>
    EDDY_INLINE constexpr void outer_cells(const path& so_far, const Lane& at_least, const Lane& ring) {
        for_offsets<Lane>(ruler_.radius(N), found_.numbers, [&](const Lane& offset) EDDY_LAMBDA {
            const Lane bound = ruler_.joined(at_least, ruler_.of(gap(points_.middle[Axis] + offset)));
            const Lane outermost = most(ring, abs(offset));
            // The bound is summed in another order than the measure. The factor allows for the rounding.
            auto could_win = bound * (1 - 0x1p-20) < to_beat();
            if constexpr (Axis == 0) could_win = could_win & (outermost > 1);
            if_needed(could_win, found_.numbers, [&]() EDDY_LAMBDA {
                const path next = so_far.then(Axis, stop_at(Axis, offset));
                if constexpr (Axis == 0) visit(next);
                else outer_cells<Axis - 1>(next, bound, outermost);
            });
        });
    }

    Ruler ruler_;
    const feature_points<Lane, N, Site>& points_;
    int wanted_;
    array<stop, 3> row_{};
    nearest_two<Lane> found_{};
};

} // namespace detail
} // namespace eddy
