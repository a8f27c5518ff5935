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

    /// Takes in one more point's measure, without its name.
    EDDY_INLINE constexpr void take(const Lane& m) {
        measured()[1] = least(measured()[1], most(measured()[0], m));
        measured()[0] = least(measured()[0], m);
    }

    EDDY_INLINE constexpr vec<Lane, 2>& name() { return numbers.y; }
    EDDY_INLINE constexpr const vec<Lane, 2>& name() const { return numbers.y; }
};

/// `pair[rank]`. An index that is not a constant would force the pair out of registers.
template <class Lane>
EDDY_INLINE constexpr Lane ranked(const vec<Lane, 2>& pair, int rank) {
    return choose(Lane(rank) < 1, pair.x, pair.y);
}

template <int N>
inline constexpr int neighbourhood = N == 2   ? 9
                                     : N == 3 ? 27
                                              : 81;

/// No point in a cell beyond those is as near as this, by any metric.
inline constexpr double nearest_outer_cell = 0.99;

/// The least squared distance to the points in the 3^N cells around a point, at full jitter. That is the usual search.
/// It works in 2^-32 of a cell, where a shift is a whole number, and rounds just as it would in cells.
template <class Lane, int N, class Site>
EDDY_INLINE constexpr Lane usual_search(const feature_points<Lane, N, Site>& points) {
    using word = word_t<Lane>;
    array<word, N> multiplier;
    array<array<word, 3>, N> shares;
    array<array<Lane, 3>, N> middles;
    EDDY_UNROLL
    for (int a = 0; a < N; ++a) {
        multiplier[a] = points.finish * axis_multiplier[a];
        EDDY_UNROLL
        for (int i = 0; i < 3; ++i) {
            shares[a][i] = points.share(a, i - 1);
            middles[a][i] = (points.middle[a] + (i - 1)) * 0x1p32;
        }
    }
    Lane best = 0x1p80;
    for (int plane = 0; plane < neighbourhood<N> / 9; ++plane) {
        EDDY_UNROLL
        for (int cell = 0; cell < 9; ++cell) {
            const array<int, 4> at{cell % 3, cell / 3, plane % 3, plane / 3};
            word hash = shares[N - 1][at[N - 1]];
            EDDY_UNROLL
            for (int a = N - 2; a >= 0; --a) hash = hash ^ shares[a][at[a]];
            best = least(best, fixed_ruler<metric::euclidean>{}.of(make_vec<N>([&](int a) EDDY_LAMBDA {
                return middles[a][at[a]] + to_real<precision_t<Lane>>(hash * multiplier[a]);
            })));
        }
    }
    return best * 0x1p-64;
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
        if (!search.usual_inner_cells(wanted)) {
            EDDY_UNROLL
            for (int i = 0; i < 3; ++i) search.row_[i] = search.stop_at(0, i - 1);
            search.template inner_cells<N - 1>({0, {}, 0});
        }
        return search.with_outer_cells(wanted);
    }

    /// The same, given what the 3^N cells around the point hold.
    EDDY_INLINE static constexpr nearest_two<Lane> finish(const Ruler& measure,
                                                          const feature_points<Lane, N, Site>& points, int wanted,
                                                          const nearest_two<Lane>& inner) {
        cellular_search search{measure, points};
        search.found_ = inner;
        return search.with_outer_cells(wanted);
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
        found_.take(m);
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

    EDDY_INLINE constexpr nearest_two<Lane> with_outer_cells(int wanted) {
        if (ruler_.radius(N) == 1) return found_;
        points_.scan(
            ruler_, 1, ruler_.radius(N), found_.numbers,
            [&]() EDDY_LAMBDA { return ranked(found_.measured(), wanted); },
            [&](const vec<Lane, N>& offsets, const word& hash) EDDY_LAMBDA {
                visit({hash, points_.middle + offsets,
                       sum_over<N>([&](int a) EDDY_LAMBDA { return offsets[a] * points_.place(a); })});
            });
        return found_;
    }

    /// False if this is not the usual search.
    EDDY_INLINE constexpr bool usual_inner_cells([[maybe_unused]] int wanted) {
        if constexpr (!Names && std::same_as<Ruler, fixed_ruler<metric::euclidean>> && Lane::width > 1) {
            if (wanted != 0 || any(points_.jitter < 1)) return false;
            found_.measured().x = usual_search(points_);
            return true;
        }
        return false;
    }

    Ruler ruler_;
    const feature_points<Lane, N, Site>& points_;

    array<stop, 3> row_{};
    nearest_two<Lane> found_{};
};

} // namespace eddy::detail
