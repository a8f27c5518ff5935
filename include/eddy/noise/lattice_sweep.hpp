// The grid path of the cores in lattice.hpp.
//
// Lanes run along x, so no pack cares where a cell ends. Along every other axis the sweep keeps two layers of
// partials, one for each end of the current cell, and only blends them until it leaves the cell. A lattice
// row is hashed when a layer is made, and the next cell reuses that layer.
#pragma once

#include "../core/sweep.hpp"
#include "lattice.hpp"

namespace eddy::detail {

template <class Rule, int N, int Code>
class lattice_sweep {
    using lane = typename Rule::real;
    using weights = typename Rule::weights;
    using word = word_t<lane>;
    using stop = array<lattice_stop<Rule>, Rule::lattices>;

public:
    template <class Site, class Sink>
    EDDY_INLINE static void run(const Site& at, u32 finish, slab<lane, N> s, Sink sink) {
        const lattice_sweep self(at, finish, s);
        constexpr int axis = N - 1;
        const int size = self.size_[axis];
        array<cell_ends<axis>, Rule::lattices> cells;
        for (auto& each : cells.at) each.take(size, s.memory);
        for (int j = 0; j < self.count_[axis]; ++j) {
            // A loop that is not unrolled keeps the lower axes to one copy of their code.
            for_indices<Rule::lattices, true>(
                [&](int l) EDDY_LAMBDA { self.move(cells[l], l, j, lattice_share(l), s.memory); });
            const auto first = self.blender(cells[0], 0, j);
            if constexpr (Rule::lattices == 1) {
                sink(j * size, size, [first](int i) EDDY_LAMBDA { return first(i)[0]; });
            } else {
                sink(j * size, size, [first, second = self.blender(cells[1], 1, j)](int i) EDDY_LAMBDA {
                    return first(i)[0] + second(i)[0];
                });
            }
        }
    }

private:
    /// The layers at both ends of the current cell along an axis.
    template <int Axis>
    struct cell_ends {
        using partial = typename Rule::template partial<Axis>;
        using rises = typename Rule::template rises<Axis>;

        array<partial*, 2> ends;
        rises* up;
        array<u64, 2> held; ///< The share that each end was made with.

        EDDY_INLINE void take(int size, scratch& memory) {
            ends[0] = memory.take<partial>(2 * size);
            ends[1] = ends[0] + size;
            up = memory.take<rises>(size);
            held = {~u64{0}, ~u64{0}};
        }
    };

    template <class Site>
    EDDY_INLINE lattice_sweep(const Site& at, u32 finish, slab<lane, N>& s) : finish_(finish), count_(s.count) {
        for_indices<N, Code != code::inlined>([&](int a) EDDY_LAMBDA {
            const int packs = s.packs_on(a);
            stop* stops = s.memory.template take<stop>(packs);
            for (int i = 0; i < packs; ++i) new (stops + i) stop(stops_at<Rule>(at, a, s.axis[a][i]));
            stops_[a] = stops;
            size_[a] = s.size(a);
        });
    }

    EDDY_INLINE const lattice_stop<Rule>& stop_for(int axis, int lattice, int j) const {
        return stops_[axis][static_cast<unsigned>(j) / lane::width][lattice];
    }

    /// Makes `cell` the one that holds coordinate j. `hash` holds the shares of the later axes.
    template <int Axis>
    EDDY_INLINE void move(cell_ends<Axis>& cell, int lattice, int j, u32 hash, const scratch& memory) const {
        const auto& shares = stop_for(Axis, lattice, j).shares;
        const array<u32, 2> wanted{lane_of<u32>(shares[0], j & (lane::width - 1)),
                                   lane_of<u32>(shares[1], j & (lane::width - 1))};
        if (wanted[0] == cell.held[0] && wanted[1] == cell.held[1]) return;
        if (wanted[0] == cell.held[1] || wanted[1] == cell.held[0]) {
            cell.ends = {cell.ends[1], cell.ends[0]};
            cell.held = {cell.held[1], cell.held[0]};
        }
        // One loop for both ends keeps the lower axes to one copy of their code.
        for (int end = wanted[0] == cell.held[0] ? 1 : 0; end < 2 && wanted[end] != cell.held[end]; ++end) {
            cell.held[end] = wanted[end];
            layer<Axis>(lattice, hash ^ wanted[end], memory, cell.ends[end]);
        }
        const cell_ends<Axis> now = cell;
        for (int i = 0, size = size_[Axis]; i < size; ++i)
            now.up[i] = Rule::template rise<Axis>(now.ends[0][i], now.ends[1][i]);
    }

    /// The function from an index in the cell's layers to the partial at coordinate j.
    template <int Axis>
    EDDY_INLINE auto blender(const cell_ends<Axis>& cell, int lattice, int j) const {
        const weights& stored = stop_for(Axis, lattice, j).w;
        weights w;
        EDDY_UNROLL
        for (int k = 0; k < int{sizeof w / sizeof w[0]}; ++k) w[k] = one_lane<lane>(stored[k], j & (lane::width - 1));
        return [low = cell.ends[0], high = cell.ends[1], up = cell.up, w](int i)
                   EDDY_LAMBDA { return Rule::template blend<Axis>(low[i], high[i], up[i], w); };
    }

    /// Stores the partials of the first `Axes` axes.
    template <int Axes>
    EDDY_INLINE void layer(int lattice, u32 hash, scratch memory, typename Rule::template partial<Axes>* out) const {
        constexpr int axis = Axes - 1;
        const int count = count_[axis];
        if constexpr (axis == 0) {
            storing(out)(0, count,
                         [stops = stops_[0], lattice, others = word(hash), finish = finish_](int i) EDDY_LAMBDA {
                             const lattice_stop<Rule>& here = stops[i][lattice];
                             const auto low = Rule::corner((others ^ here.shares[0]) * finish);
                             const auto high = Rule::corner((others ^ here.shares[1]) * finish);
                             return blend_ends<Rule, 0>(low, high, here.w);
                         });
        } else {
            const int size = size_[axis];
            cell_ends<axis> cell;
            cell.take(size, memory);
            for (int j = 0; j < count; ++j) {
                move(cell, lattice, j, hash, memory);
                storing(out)(j * size, size, blender(cell, lattice, j));
            }
        }
    }

    word finish_;
    array<int, N> count_;
    array<int, N> size_; ///< Partials in a layer of each axis.
    array<const stop*, N> stops_;
};

} // namespace eddy::detail
