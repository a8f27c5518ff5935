// The grid path of blend.hpp. The lattice's values are found once for the slab, and then widened one axis at a time.
#pragma once

#include "blend.hpp"

namespace eddy::detail {

/// One axis of a slab, and the points of the lattice that it reads. Its functions serve for every dimension.
template <class Lane>
class blend_line {
    using T = precision_t<Lane>;
    static constexpr int width = Lane::width;

public:
    const Lane* numbers; ///< Of those points.
    int points;          ///< How many there are. Like the samples, they are counted in packs along x.

    /// False if the samples are too far apart to share points, or too far out to count them.
    EDDY_INLINE bool place(const blend_axis& axis, bool cubic, bool along_x, const Lane* coordinates, int samples,
                           scratch& memory) {
        return outlined<Lane>([&]() EDDY_LAMBDA {
            const int count = along_x ? samples * width : samples;
            const int packs = (count + width - 1) / width;
            taps<Lane>* each = memory.take<taps<Lane>>(packs);
            T* first = memory.take<T>(packs * width);
            for (int i = 0; i < packs; ++i) {
                each[i] = axis.taps_at<true>(cubic, coordinates[i]);
                each[i].first.store(first + i * width);
            }
            taps_ = each;
            samples_ = samples;
            reads_ = cubic ? 4 : 2;
            return list_points(first, count, along_x, memory);
        });
    }

    /// Blends every `stride`th of the values along all the lines. Along the axis `sloped`, it takes the slopes of the
    /// weights.
    EDDY_INLINE static void widen(const blend_line* lines, int axes, const Lane* values, int stride, int sloped,
                                  Lane* result, scratch memory) {
        outlined<Lane>([&]() EDDY_LAMBDA {
            int rows = 1;
            for (int a = 1; a < axes; ++a) rows *= lines[a].points;
            Lane* to = axes == 1 ? result : memory.take<Lane>(rows * lines[0].samples_);
            lines[0].widen_rows(values, stride, rows, sloped == 0, to, memory);
            for (int a = 1, layer = lines[0].samples_; a < axes; layer *= lines[a].samples_, ++a) {
                const Lane* from = to;
                rows /= lines[a].points;
                to = a == axes - 1 ? result : memory.take<Lane>(rows * lines[a].samples_ * layer);
                lines[a].widen_layers(from, layer, rows, sloped == a, to);
            }
        });
    }

private:
    EDDY_INLINE bool list_points(const T* first, int count, bool along_x, scratch& memory) {
        T low = first[0];
        T high = low;
        for (int i = 0; i < count; ++i) {
            if (!scalar::below<22>(first[i])) return false;
            low = first[i] < low ? first[i] : low;
            high = first[i] > high ? first[i] : high;
        }
        const int lowest = static_cast<int>(low);
        if (static_cast<int>(high) - lowest > 2 * count) return false;
        int* from = memory.take<int>(count);
        for (int i = 0; i < count; ++i) from[i] = static_cast<int>(first[i]) - lowest;
        from_ = from;

        const int listed = static_cast<int>(high) - lowest + reads_;
        const int packs = (listed + width - 1) / width;
        T* all = memory.take<T>(packs * width);
        for (int i = 0; i < packs * width; ++i) all[i] = static_cast<T>(lowest + (i < listed ? i : listed - 1));
        Lane* packed = memory.take<Lane>(packs);
        for (int i = 0; i < packs; ++i) packed[i] = Lane::load(all + i * width);
        numbers = packed;
        points = along_x ? packs : listed;
        return true;
    }

    EDDY_INLINE void widen_rows(const Lane* values, int stride, int rows, bool sloped, Lane* to, scratch memory) const {
        const int packs = samples_;
        const int reads = reads_;
        T* row = memory.take<T>(points * width);
        T* picked = memory.take<T>(reads * packs * width);
        for (int r = 0; r < rows; ++r) {
            for (int i = 0; i < points; ++i) values[(r * points + i) * stride].store(row + i * width);
            for (int i = 0; i < packs * width; ++i) {
                for (int tap = 0; tap < reads; ++tap) picked[tap * packs * width + i] = row[from_[i] + tap];
            }
            for (int i = 0; i < packs; ++i) {
                const auto& weights = sloped ? taps_[i].slope : taps_[i].weight;
                Lane sum = 0;
                for (int tap = 0; tap < reads; ++tap)
                    sum = sum + weights[tap] * Lane::load(picked + (tap * packs + i) * width);
                to[r * packs + i] = sum;
            }
        }
    }

    EDDY_INLINE void widen_layers(const Lane* values, int layer, int rows, bool sloped, Lane* result) const {
        const bool linear = reads_ == 2;
        for (int j = 0; j < samples_; ++j) {
            const auto& weights = sloped ? taps_[j / width].slope : taps_[j / width].weight;
            array<Lane, 4> w;
            for (int tap = 0; tap < 4; ++tap) w[tap] = one_lane<Lane>(weights[tap], j % width);
            for (int r = 0; r < rows; ++r) {
                const Lane* from = values + (r * points + from_[j]) * layer;
                Lane* to = result + (r * samples_ + j) * layer;
                for (int i = 0; i < layer; ++i) {
                    const Lane two = w[0] * from[i] + w[1] * from[layer + i];
                    to[i] = linear ? two : two + w[2] * from[2 * layer + i] + w[3] * from[3 * layer + i];
                }
            }
        }
    }

    const taps<Lane>* taps_;
    const int* from_; ///< For each sample, which of the points it reads first.
    int samples_;
    int reads_;
};

/// Sends `sink` the `Result`s of a blend on this lattice, or else returns false: see `place`. `values_at(points)` gives
/// the values at a slab of the lattice's numbers, and keeps them in that slab's memory.
template <class Result, bool Slopes, class Lane, int N, class Sink, class ValuesAt>
EDDY_INLINE bool sweep_blend(const blend_lattice<N>& lattice, const slab<Lane, N>& s, Sink sink,
                             const ValuesAt& values_at) {
    array<blend_line<Lane>, N> lines;
    slab<Lane, N> points = s;
    for (int a = 0; a < N; ++a) {
        if (!lines[a].place(lattice.axes[a], lattice.cubic, a == 0, s.axis[a], s.count[a], points.memory)) return false;
        points.axis[a] = lines[a].numbers;
        points.count[a] = lines[a].points;
    }
    const Lane* values = reinterpret_cast<const Lane*>(values_at(points));
    constexpr int each = Slopes ? N + 1 : 1;
    const int size = s.size();
    Lane* results = points.memory.template take<Lane>(size * lane_count<Result>);
    for (int k = 0; k < lane_count<Result>; ++k) {
        blend_line<Lane>::widen(lines.at, N, values + k / each, lane_count<Result> / each, k % each - 1,
                                results + k * size, points.memory);
    }
    sink(0, size, [results, size](int i) EDDY_LAMBDA {
        Result result;
        int k = 0;
        each_lane([&](Lane& x) EDDY_LAMBDA { x = results[k++ * size + i]; }, result);
        return result;
    });
    return true;
}

} // namespace eddy::detail
