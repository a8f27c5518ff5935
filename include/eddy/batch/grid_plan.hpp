// How a grid is cut into slabs that stay in the cache, and which parts of them are worth sweeping.
#pragma once

#include "../core/summary.hpp"
#include "grid.hpp"
#include "points.hpp"

namespace eddy::detail {

/// A box of a grid's samples.
template <int N>
struct region {
    array<std::int64_t, N> first;
    array<int, N> count;

    EDDY_INLINE constexpr int size() const { return rows() * count[0]; }

    EDDY_INLINE constexpr int rows() const {
        int product = 1;
        for (int a = 1; a < N; ++a) product *= count[a];
        return product;
    }

    /// Columns `from` up to `to` of it.
    EDDY_API constexpr region columns(int from, int to) const {
        region part = *this;
        part.first[0] += from;
        part.count[0] = to - from;
        return part;
    }
};

/// What a swept sample costs, as a share of a scattered one. 1 or more if a sweep cannot gain. The factors are
/// from bench/costs.cpp, rounded up: blending a layer is cheap, and making one costs about a row of points.
template <int N, class T>
EDDY_API double sweep_cost(const grid<N, T>& g, const summary& field) {
    if (!field.sweeps) return 1;
    for (int a = 0; a < N; ++a) {
        if (!is_finite(g.coordinate(a, 0)) || !is_finite(g.coordinate(a, g.size[a] - 1))) return 1;
    }
    // New layers are made this often on every axis after x.
    const auto fresh = [&](const figure& frequency) {
        figure share = 1;
        for (int a = 1; a < N; ++a) share = share * least(abs(g.step[a]) * frequency + 1 / figure(g.size[a]), 1);
        return share;
    };
    const figure rows = static_cast<double>(g.count()) / static_cast<double>(g.size[0]);
    const figure mean =
        (fresh(field.coarsest) + fresh(sqrt(field.coarsest * field.finest)) * 2 + fresh(field.finest)) / 4;
    const figure cost = 0.12 + 1 / rows + mean * (N == 2 ? 0.5 : 1.2);
    return (field.partly_swept ? (cost + 7) / 8 : cost).lanes;
}

template <int N>
class grid_plan {
public:
    /// A plan with no slabs.
    EDDY_API constexpr grid_plan() = default;

    /// `size` is not empty. A sample's result has `bytes`, and sweeping it in packs of `width` has `cost`.
    EDDY_API constexpr grid_plan(const vec<std::int64_t, N>& size, int bytes, double cost, int width)
        : size_(size), cost_(cost), width_(width), count_(1) {
        const bool sweeps = swept_columns(size[0] < width ? static_cast<int>(size[0]) : width) > 0;
        const int samples = (sweeps ? 256 << 10 : 8 << 10) / bytes;
        for (int a = 0; a < N; ++a) shape_[a] = 1;
        const auto divide = [&](int a, int wanted) {
            int room = samples;
            for (int b = 0; b < N; ++b) room /= b == a ? 1 : shape_[b];
            const int unit = a == 0 ? widest_pack : 1;
            const int fits = (wanted < room ? wanted : room) / unit * unit;
            const int limit = fits > unit ? fits : unit;
            slabs_[a] = (size[a] + limit - 1) / limit;
            shape_[a] =
                padded(static_cast<int>((size[a] + slabs_[a] - 1) / slabs_[a]), sweeps || slabs_[a] > 1 ? unit : 1);
            slabs_[a] = (size[a] + shape_[a] - 1) / shape_[a];
        };
        // A sweep's slab is deep along the last axis, to share each layer's work, and then has long rows. The
        // limits are a little over powers of two, because chunks often have a border of one or two samples.
        for (int a = N - 1; a > 0 && sweeps; --a) divide(a, a < N - 1 ? 8 : N < 4 ? 66 : 10);
        for (int a = 0; a < N; ++a) divide(a, samples);
        for (int a = 0; a < N; ++a) count_ *= static_cast<std::size_t>(slabs_[a]);
        if (!sweeps) cost_ = 1;
    }

    EDDY_API constexpr std::size_t count() const { return count_; }

    EDDY_API constexpr region<N> slab(std::size_t number) const {
        region<N> r{};
        auto rest = static_cast<std::int64_t>(number);
        for (int a = 0; a < N; rest /= slabs_[a], ++a) {
            r.first[a] = rest % slabs_[a] * shape_[a];
            const std::int64_t left = size_[a] - r.first[a];
            r.count[a] = left < shape_[a] ? static_cast<int>(left) : shape_[a];
        }
        return r;
    }

    /// How many of a slab's columns to sweep. A last pack with few samples costs less as scattered points.
    EDDY_API constexpr int swept_columns(int columns) const {
        const int spare = columns % width_;
        return cost_ >= 1 ? 0 : cost_ * width_ < spare ? columns : columns - spare;
    }

private:
    vec<std::int64_t, N> size_{};
    double cost_ = 1;
    int width_ = 1;
    array<int, N> shape_{};
    array<std::int64_t, N> slabs_{};
    std::size_t count_ = 0;
};

} // namespace eddy::detail
