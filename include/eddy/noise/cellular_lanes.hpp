// The distances from a single point to the nearest two feature points in the 3^N cells around it, eight cells at a
// time. See lanes/across.hpp.
#pragma once

#include "../lanes/across.hpp"
#include "cellular_search.hpp"

namespace eddy::detail {

/// Unless `Second`, only the nearest is found.
template <class Ruler, bool Second, int N>
struct cells_in_lanes {
    Ruler measure;
    array<u32, 4> key;
    u32 finish;
    vec<single<float>, N> p;
    single<float> jitter;
    array<float, 8>* distances; ///< Two rows, each with its distance first.

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<float, Isa>;
        auto at = site_in_all<Lane, N>(key);
        const auto point = make_vec<N>([&](int a) EDDY_LAMBDA { return in_all<Lane>(p[a]); });
        const auto cell = floor(point);
        feature_points<Lane, N, site<Lane, N, false>> points{at, in_all<Isa>(finish), cell, 0.5 - (point - cell),
                                                             in_all<Lane>(jitter)};
        nearest_two<Lane> found{};
        EDDY_UNROLL
        for (int k = 0; k < packs; ++k) {
            // The first packs have the same x and y, which the compiler can see if they come from one place.
            const auto by =
                make_vec<N>([&](int a) EDDY_LAMBDA { return Lane::load(offsets[a][a < 2 && k < planes ? 0 : k].at); });
            const Lane m = measure.of(points.middle + by + points.shift(at.hash_of(points.cell + by)));
            if (k == 0) found.measured().x = m;
            else found.take(m);
        }
        merge<0>(found);
        merge<1>(found);
        merge<2>(found);
        measure.distance(found.measured().x).store(distances[0].at);
        if constexpr (Second) measure.distance(found.measured().y).store(distances[1].at);
    }

private:
    static constexpr int planes = neighbourhood<N> / 9;
    static constexpr int packs = planes + (planes + 7) / 8;

    /// The cells' offsets along each axis. A plane's first eight cells are a pack, and the ninth cells of all planes
    /// come after those. Lanes that are left over lie far away.
    static constexpr auto offsets = [] {
        array<array<array<float, 8>, packs>, N> all{};
        for (int i = 0; i < 8 * packs; ++i) {
            int cell = i < 8 * planes ? i / 8 * 9 + i % 8 : (i - 8 * planes) * 9 + 8;
            for (int a = 0; a < N; ++a, cell /= 3)
                all[a][i / 8][i % 8] = static_cast<float>(i < neighbourhood<N> ? cell % 3 - 1 : 64);
        }
        return all;
    }();

    template <int Bit, class Lane>
    EDDY_INLINE static void merge(nearest_two<Lane>& found) {
        const Lane first = partner<Bit>(found.measured().x);
        found.measured().y = least(found.measured().y, partner<Bit>(found.measured().y));
        found.take(first);
    }
};

} // namespace eddy::detail
