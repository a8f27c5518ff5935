// Finds the two feature points nearest to a point.
//
// The 3^N cells around the point are always searched. With much jitter a further cell can win, so a second
// pass goes on through those that could still hold a nearer point. It is rarely needed.
#pragma once

#include "feature_points.hpp"

namespace eddy::detail {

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
        cellular_search search{measure, points};
        EDDY_UNROLL
        for (int i = 0; i < 3; ++i) search.row_[i] = search.stop_at(0, i - 1);
        search.template inner_cells<N - 1>({0, {}, 0});
        if (measure.radius(N) > 1) {
            points.scan(
                measure, 1, measure.radius(N), search.found_.numbers,
                [&]() EDDY_LAMBDA { return ranked(search.found_.measured(), wanted); },
                [&](const vec<Lane, N>& offsets, const word& hash) EDDY_LAMBDA {
                    search.visit({hash, points.middle + offsets,
                                  sum_over<N>([&](int a) EDDY_LAMBDA { return offsets[a] * points.place(a); })});
                });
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

    EDDY_INLINE constexpr cellular_search(const Ruler& measure, const feature_points<Lane, N, Site>& points)
        : ruler_(measure), points_(points) {}

    EDDY_INLINE constexpr stop stop_at(int a, const Lane& offset) const {
        return {points_.share(a, offset), points_.middle[a] + offset, offset * points_.place(a)};
    }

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

    Ruler ruler_;
    const feature_points<Lane, N, Site>& points_;

    array<stop, 3> row_{};
    nearest_two<Lane> found_{};
};

} // namespace eddy::detail
