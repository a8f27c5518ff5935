// The grid path of value and Perlin noise.
//
// Lanes run along x, so no pack cares where a cell ends. Along every other axis the sweep keeps two layers of
// partials, one for each end of the current cell, and only blends them until it leaves the cell. A lattice
// row is hashed when a layer is made, and the next cell reuses that layer.
#pragma once

#include "../core/sweep.hpp"
#include "lattice.hpp"

namespace eddy::detail {

template <class Corners, class Lane, int N, bool Slopes>
class lattice_sweep {
    using formula = lattice<Corners, Lane, N, Slopes>;
    using weights = typename formula::weights;
    using word = word_t<Lane>;

public:
    template <class Site, class Sink>
    EDDY_INLINE static void run(const Site& at, u32 finish, slab<Lane, N> s, Sink sink) {
        const lattice_sweep self(at, finish, s);
        self.template layer<N>(0, s.memory, passing([](const auto& last) EDDY_LAMBDA { return last[0]; }, sink));
    }

private:
    /// What a pack of coordinates contributes.
    struct stop {
        array<word, 2> shares;
        weights w;
    };

    template <class Site>
    EDDY_INLINE lattice_sweep(const Site& at, u32 finish, slab<Lane, N>& s) : finish_(finish), count_(s.count) {
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) {
            const int packs = s.packs_on(a);
            stop* stops = s.memory.template take<stop>(packs);
            for (int i = 0; i < packs; ++i) {
                const split_t<Lane> x(s.axis[a][i]);
                stops[i] = {at.pair(a, x), formula::weigh(x.fraction)};
            }
            stops_[a] = stops;
            size_[a] = s.size(a);
        }
    }

    /// Sends `sink` the partials of the first `Axes` axes. `hash` holds the shares of the others.
    template <int Axes, class Sink>
    EDDY_INLINE void layer(u32 hash, scratch memory, Sink sink) const {
        constexpr int axis = Axes - 1;
        const stop* stops = stops_[axis];
        const int count = count_[axis];
        if constexpr (axis == 0) {
            sink(0, count, [stops, others = word(hash), finish = finish_](int i) EDDY_LAMBDA {
                const auto low = formula::corner((others ^ stops[i].shares[0]) * finish);
                const auto high = formula::corner((others ^ stops[i].shares[1]) * finish);
                return formula::template blend<0>(low, high, formula::template rise<0>(low, high), stops[i].w);
            });
        } else {
            using partial = typename formula::template partial<axis>;
            const int size = size_[axis];
            array<partial*, 2> ends{memory.take<partial>(size), memory.take<partial>(size)};
            auto* up = memory.take<typename formula::template rises<axis>>(size);
            array<u64, 2> held{~u64{0}, ~u64{0}}; // The share that each end was made with. None yet.
            for (int j = 0; j < count; ++j) {
                const stop& here = stops[static_cast<unsigned>(j) / Lane::width];
                const int lane = j & (Lane::width - 1);
                const array<u32, 2> wanted{lane_of<u32>(here.shares[0], lane), lane_of<u32>(here.shares[1], lane)};
                if (wanted[0] != held[0] || wanted[1] != held[1]) {
                    if (wanted[0] == held[1] || wanted[1] == held[0]) {
                        ends = {ends[1], ends[0]};
                        held = {held[1], held[0]};
                    }
                    // One loop for both ends keeps the lower axes to one copy of their code.
                    for (int end = wanted[0] == held[0] ? 1 : 0; end < 2 && wanted[end] != held[end]; ++end) {
                        held[end] = wanted[end];
                        layer<axis>(hash ^ wanted[end], memory, storing(ends[end]));
                    }
                    for (int i = 0; i < size; ++i) up[i] = formula::template rise<axis>(ends[0][i], ends[1][i]);
                }
                sink(j * size, size,
                     [low = ends[0], high = ends[1], up, w = broadcast(here.w, lane)](int i)
                         EDDY_LAMBDA { return formula::template blend<axis>(low[i], high[i], up[i], w); });
            }
        }
    }

    EDDY_INLINE static weights broadcast(const weights& stored, int lane) {
        weights w;
        EDDY_UNROLL
        for (int k = 0; k < (Corners::has_gradients ? 3 : 1); ++k) w[k] = one_lane<Lane>(stored[k], lane);
        return w;
    }

    word finish_;
    array<int, N> count_;
    array<int, N> size_; ///< Partials in a layer of each axis.
    array<const stop*, N> stops_;
};

} // namespace eddy::detail
