// The grid path of cellular noise, for Euclidean distances to the nearest two points.
//
// Lanes run along x, each in its own cell. The other axes are cut into runs that stay in one cell, and the 3^N feature
// points are made once for each box of runs. A squared distance is a sum of one term for each axis, so the sums over
// the earlier axes are shared too. A sample then costs four operations for each point.
#pragma once

#include "../core/sweep.hpp"
#include "cellular_search.hpp"

namespace eddy::detail {

template <class Lane, int N, class Site>
class cellular_sweep {
    using T = precision_t<Lane>;
    using word = word_t<Lane>;
    using euclid = fixed_ruler<metric::euclidean>;
    static constexpr int points = neighbourhood<N>;

public:
    /// `wanted` is 1 if the second nearest point counts too.
    EDDY_INLINE cellular_sweep(const Site& at, u32 finish, double jitter, int wanted, slab<Lane, N>& s)
        : at_(at), finish_(finish), jitter_(jitter), wanted_(wanted), count_(s.count) {
        for (int a = 0; a < N; ++a) {
            stop* stops = s.memory.template take<stop>(s.packs_on(a));
            for (int i = 0; i < s.packs_on(a); ++i) {
                stops[i].cell = floor(s.axis[a][i]);
                stops[i].middle = 0.5 - (s.axis[a][i] - stops[i].cell);
                for (int k = 0; k < 3; ++k) stops[i].shares[k] = at.mixed(a, at.wrapped(a, stops[i].cell + (k - 1)));
            }
            stops_[a] = stops;
            size_[a] = s.size(a);
            shifts_[a] = s.memory.template take<Lane>(points);
            sums_[a] = s.memory.template take<Lane>(points);
        }
    }

    /// Stores `result(nearest_two)` for each sample.
    template <class Result>
    EDDY_INLINE void run(Lane* out, const Result& result) {
        for (here_[0] = 0; here_[0] < count_[0]; ++here_[0]) boxes<N - 1>(out + here_[0], result);
    }

private:
    struct stop {
        Lane cell;
        Lane middle;
        array<word, 3> shares;
    };

    /// A member of coordinate j's stop along a later axis.
    template <class Number, class Pick>
    EDDY_INLINE Number single_at(int a, int j, const Pick& pick) const {
        return lane_of<Number>(pick(stops_[a][static_cast<unsigned>(j) / Lane::width]), j & (Lane::width - 1));
    }
    EDDY_INLINE T cell_at(int a, int j) const {
        return single_at<T>(a, j, [](const stop& s) EDDY_LAMBDA -> auto& { return s.cell; });
    }
    EDDY_INLINE T middle_at(int a, int j) const {
        return single_at<T>(a, j, [](const stop& s) EDDY_LAMBDA -> auto& { return s.middle; });
    }

    template <int Axis, class Result>
    EDDY_INLINE void boxes(Lane* out, const Result& result) {
        if constexpr (Axis == 0) {
            make_points();
            along<1>(out, result);
        } else {
            for (first_[Axis] = 0; first_[Axis] < count_[Axis]; first_[Axis] = end_[Axis]) {
                int& end = end_[Axis];
                for (end = first_[Axis] + 1; end < count_[Axis] && cell_at(Axis, end) == cell_at(Axis, first_[Axis]);)
                    ++end;
                boxes<Axis - 1>(out, result);
            }
        }
    }

    /// The points are numbered with x fastest.
    EDDY_INLINE void make_points() const {
        array<u32, points / 3> rows;
        rows[0] = 0;
        EDDY_UNROLL
        for (int a = 1, made = 1; a < N; ++a, made *= 3) {
            for (int k = 2; k >= 0; --k) {
                const auto share =
                    single_at<u32>(a, first_[a], [k](const stop& s) EDDY_LAMBDA -> auto& { return s.shares[k]; });
                for (int r = 0; r < made; ++r) rows[k * made + r] = rows[r] ^ share;
            }
        }
        const stop& x = stops_[0][here_[0]];
        const feature_points<Lane, N, Site> around{at_, finish_, {}, {}, jitter_};
        const auto shifts = shifts_;
        Lane* const sums = sums_[0];
        for (int k = 0; k < 3; ++k) {
            const Lane middle = x.middle + (k - 1);
            const word share = x.shares[k];
            for (int r = 0; r < points / 3; ++r) {
                const vec<Lane, N> shift = around.shift(share ^ rows[r]);
                sums[3 * r + k] = euclid{}.of(middle + shift.x);
                EDDY_UNROLL
                for (int a = 1; a < N; ++a) shifts[a][3 * r + k] = shift[a];
            }
        }
    }

    /// Calls `use(c, sum)` with each point's squared distance over the axes up to this one.
    template <int Axis, class Use>
    EDDY_INLINE void each_sum(const Use& use) const {
        constexpr int run = Axis == 1 ? 3 : Axis == 2 ? 9 : 27;
        const Lane* const before = sums_[Axis - 1];
        const Lane* const shift = shifts_[Axis];
        const Lane middle = middle_at(Axis, here_[Axis]);
        for (int first = 0; first < points; first += 3 * run) {
            EDDY_UNROLL
            for (int k = 0; k < 3; ++k) {
                const Lane to_cell = middle + (k - 1);
                for (int row = first + k * run; row < first + (k + 1) * run; row += 3) {
                    EDDY_UNROLL
                    for (int c = row; c < row + 3; ++c) use(c, before[c] + euclid{}.of(to_cell + shift[c]));
                }
            }
        }
    }

    template <int Axis, class Result>
    EDDY_INLINE void along(Lane* out, const Result& result) {
        for (int j = first_[Axis], end = end_[Axis]; j < end; ++j) {
            here_[Axis] = j;
            if constexpr (Axis < N - 1) {
                each_sum<Axis>([sums = sums_[Axis]](int c, const Lane& sum) EDDY_LAMBDA { sums[c] = sum; });
                along<Axis + 1>(out + j * size_[Axis], result);
            } else {
                nearest_two<Lane> found{};
                if (wanted_ == 0)
                    each_sum<Axis>([&](int, const Lane& sum)
                                       EDDY_LAMBDA { found.measured().x = least(found.measured().x, sum); });
                else each_sum<Axis>([&](int, const Lane& sum) EDDY_LAMBDA { found.take(sum); });
                if (any((wanted_ == 0 ? found.measured().x : found.measured().y) > nearest_outer_cell)) [[unlikely]]
                    found = with_outer_cells(found);
                out[j * size_[Axis]] = result(found);
            }
        }
    }

    EDDY_INLINE nearest_two<Lane> with_outer_cells(nearest_two<Lane> found) const {
        return outlined<Lane>([&]() EDDY_LAMBDA {
            const stop& x = stops_[0][here_[0]];
            const feature_points<Lane, N, Site> around{
                at_, finish_,
                make_vec<N>([&](int a) EDDY_LAMBDA { return a == 0 ? x.cell : Lane(cell_at(a, here_[a])); }),
                make_vec<N>([&](int a) EDDY_LAMBDA { return a == 0 ? x.middle : Lane(middle_at(a, here_[a])); }),
                jitter_};
            return cellular_search<euclid, false, Lane, N, Site>::finish({}, around, wanted_, found);
        });
    }

    const Site& at_;
    word finish_;
    Lane jitter_;
    int wanted_;
    array<int, N> count_;
    array<int, N> size_;
    array<const stop*, N> stops_;
    array<Lane*, N> shifts_; ///< Of each point along an axis.
    array<Lane*, N> sums_;   ///< Each point's squared distance over the axes up to this one.
    array<int, N> first_{};  ///< The box, and the sample in it.
    array<int, N> end_{};
    array<int, N> here_{};
};

} // namespace eddy::detail
