// The grid path of blend.hpp. The lattice's values are found once for the slab, and then widened one axis at a time.
#pragma once

#include "blend.hpp"

namespace eddy::detail {

template <class Lane, int N, bool Slopes>
class blend_sweep {
    using T = precision_t<Lane>;
    static constexpr int width = Lane::width;

public:
    /// The numbers of the lattice's points that the slab reads.
    slab<Lane, N> points;

    /// If it is not `worthwhile`, the slab's samples are too far apart to share points, or too far out to count them.
    bool worthwhile = true;

    EDDY_INLINE blend_sweep(const blend_lattice<N>& lattice, const slab<Lane, N>& s)
        : points(s), reads_(lattice.reads()), count_(s.count) {
        for (int a = 0; a < N && worthwhile; ++a) {
            const int packs = s.packs_on(a);
            const int count = a == 0 ? packs * width : s.count[a];
            taps<Lane>* each = points.memory.template take<taps<Lane>>(packs);
            T* first = points.memory.template take<T>(packs * width);
            for (int i = 0; i < packs; ++i) {
                each[i] = lattice.template taps_at<Slopes>(a, s.axis[a][i]);
                each[i].first.store(first + i * width);
            }
            taps_[a] = each;
            list_points(a, first, count);
        }
    }

    /// Sends `sink` the blend of `values`, which are at the `points`.
    template <class Value, class Sink>
    EDDY_INLINE void run(const Value* values, Sink sink) {
        constexpr int each = Slopes ? N + 1 : 1;
        int size = 1;
        for (int a = 0; a < N; ++a) size *= count_[a];
        array<Lane*, number_count<Value> * each> results;
        for (int k = 0; k < number_count<Value> * each; ++k) {
            results[k] = points.memory.template take<Lane>(size);
            widen(values, k / each, k % each - 1, results[k]);
        }
        sink(0, size, [results](int i) EDDY_LAMBDA {
            auto result =
                per_part([](const Lane& /*x*/) EDDY_LAMBDA { return output_t<Lane, N, query<Slopes>>{}; }, Value{});
            int k = 0;
            each_lane([&](Lane& x) EDDY_LAMBDA { x = results[k++][i]; }, result);
            return result;
        });
    }

private:
    EDDY_INLINE void list_points(int a, const T* first, int count) {
        T low = first[0];
        T high = low;
        for (int i = 0; i < count; ++i) {
            worthwhile = worthwhile && scalar::below<22>(first[i]);
            low = first[i] < low ? first[i] : low;
            high = first[i] > high ? first[i] : high;
        }
        worthwhile = worthwhile && static_cast<int>(high) - static_cast<int>(low) <= 2 * count;
        if (!worthwhile) return;

        int* from = points.memory.template take<int>(count);
        for (int i = 0; i < count; ++i) from[i] = static_cast<int>(first[i]) - static_cast<int>(low);
        from_[a] = from;
        const int listed = static_cast<int>(high) - static_cast<int>(low) + reads_;
        const int packs = (listed + width - 1) / width;
        T* numbers = points.memory.template take<T>(packs * width);
        for (int i = 0; i < packs * width; ++i)
            numbers[i] = static_cast<T>(static_cast<int>(low) + (i < listed ? i : listed - 1));
        Lane* axis = points.memory.template take<Lane>(packs);
        for (int i = 0; i < packs; ++i) axis[i] = Lane::load(numbers + i * width);
        points.axis[a] = axis;
        points.count[a] = a == 0 ? packs : listed;
    }

    /// Blends number k of the values. Along the axis `sloped`, it takes the slopes of the weights.
    template <class Value>
    EDDY_INLINE void widen(const Value* values, int k, int sloped, Lane* result) const {
        scratch memory = points.memory;
        const int packs = count_[0];
        int rows = points.size() / points.count[0];
        T* row = memory.take<T>(points.count[0] * width);
        T* picked = memory.take<T>(reads_ * packs * width);
        Lane* to = N == 1 ? result : memory.take<Lane>(rows * packs);
        for (int r = 0; r < rows; ++r) {
            for (int i = 0; i < points.count[0]; ++i)
                nth_number(values[r * points.count[0] + i], k).store(row + i * width);
            for (int i = 0; i < packs * width; ++i) {
                for (int tap = 0; tap < reads_; ++tap) picked[tap * packs * width + i] = row[from_[0][i] + tap];
            }
            for (int i = 0; i < packs; ++i) {
                const auto& weights = sloped == 0 ? taps_[0][i].slope : taps_[0][i].weight;
                Lane sum = 0;
                for (int tap = 0; tap < reads_; ++tap)
                    sum = sum + weights[tap] * Lane::load(picked + (tap * packs + i) * width);
                to[r * packs + i] = sum;
            }
        }
        for (int a = 1, layer = packs; a < N; layer *= count_[a], ++a) {
            const Lane* from = to;
            rows /= points.count[a];
            to = a == N - 1 ? result : memory.take<Lane>(rows * count_[a] * layer);
            for (int j = 0; j < count_[a]; ++j) {
                const auto& weights = sloped == a ? taps_[a][j / width].slope : taps_[a][j / width].weight;
                array<Lane, 4> w;
                for (int tap = 0; tap < 4; ++tap) w[tap] = one_lane<Lane>(weights[tap], j % width);
                for (int r = 0; r < rows; ++r)
                    blend_layers(from + (r * points.count[a] + from_[a][j]) * layer, w, layer,
                                 to + (r * count_[a] + j) * layer);
            }
        }
    }

    EDDY_INLINE void blend_layers(const Lane* from, const array<Lane, 4>& w, int layer, Lane* to) const {
        for (int i = 0; i < layer; ++i) {
            const Lane two = w[0] * from[i] + w[1] * from[layer + i];
            to[i] = reads_ == 2 ? two : two + w[2] * from[2 * layer + i] + w[3] * from[3 * layer + i];
        }
    }

    int reads_;
    array<int, N> count_;
    array<const taps<Lane>*, N> taps_{};
    array<const int*, N> from_{}; ///< For each coordinate, which of the `points` it reads first.
};

} // namespace eddy::detail
