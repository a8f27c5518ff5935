// How a grid is cut into slabs that stay in the cache, and which parts of them are worth sweeping.
#pragma once

#include "../core/grid.hpp"
#include "../core/slab_layout.hpp"
#include "../core/summary.hpp"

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
    const auto fresh = [&](const repeatable& frequency) {
        repeatable share = 1;
        for (int a = 1; a < N; ++a) share = share * least(abs(g.step[a]) * frequency + 1 / repeatable(g.size[a]), 1);
        return share;
    };
    const repeatable rows = static_cast<double>(g.count()) / static_cast<double>(g.size[0]);
    const repeatable mean = (fresh(field.coarsest.value) + fresh(sqrt(field.coarsest.value * field.finest.value)) * 2 +
                             fresh(field.finest.value)) /
                            4;
    const repeatable cost = 0.12 + 1 / rows + mean * (N == 2 ? 0.5 : 0.75);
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
        array<std::int64_t, 4> sizes{1, 1, 1, 1};
        for (int a = 0; a < N; ++a) sizes[a] = size[a];
        slabs_ = {sizes, N, (sweeps ? slab_bytes : 8 << 10) / bytes, widest_pack, sweeps};
        for (int a = 0; a < N; ++a) count_ *= static_cast<std::size_t>(slabs_.count[a]);
        if (!sweeps) cost_ = 1;
    }

    EDDY_API constexpr std::size_t count() const { return count_; }

    EDDY_API constexpr region<N> slab(std::size_t number) const {
        region<N> r{};
        auto rest = static_cast<std::int64_t>(number);
        for (int a = 0; a < N; rest /= slabs_.count[a], ++a) {
            r.first[a] = rest % slabs_.count[a] * slabs_.shape[a];
            r.count[a] = slabs_.extent_from(a, r.first[a], size_[a]);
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
    slab_layout slabs_{};
    std::size_t count_ = 0;
};

} // namespace eddy::detail
