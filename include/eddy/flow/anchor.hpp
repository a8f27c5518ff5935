// The constant that a potential is held to on each obstacle.
//
// Any constant makes the flow slide. The potential at the obstacle's centre also keeps it from racing, wherever
// the obstacle stands. Obstacles that touch are one body, and must share their constant: otherwise the
// difference would have to flow through a gap of no width.
#pragma once

#include "obstacle.hpp"

namespace eddy::detail {

template <class Lane, int N>
struct anchor {
    static constexpr int levels = N == 2 ? 1 : 3;
    vec<Lane, N> centre;
    vec<Lane, levels> level;

    /// `level` in the shape of a potential.
    EDDY_INLINE constexpr auto constant() const {
        if constexpr (N == 2) return level.x;
        else return level;
    }
};

/// About how far apart two obstacles are, from stepping to and fro between their surfaces.
template <field A, field B, class Lane, int N>
EDDY_INLINE constexpr Lane gap_between(const A& a, const B& b, vec<Lane, N> p) {
    const auto enter = [&](const auto& obstacle) EDDY_LAMBDA {
        const bearing<Lane, N> surface(obstacle, p);
        const Lane step = most(surface.distance, 0);
        p = p - surface.normal * step;
        return step;
    };
    Lane gap = 0;
    for (int round = 0; round < 3; ++round) {
        enter(a);
        gap = enter(b);
    }
    return gap;
}

/// Averages the levels of obstacles that are less than a width apart, and fully at an eighth of that.
template <class Lane, int N, int Count, class Group>
EDDY_INLINE constexpr void share_levels(array<anchor<Lane, N>, Count>& anchors, const Group& group,
                                        const Lane& inverse_width) {
    array<array<Lane, Count>, Count> bond;
    array<double, Count> weight;
    group.members.for_each([&]<class A>(int i, const A& a) EDDY_LAMBDA {
        // A plane keeps its own level, or a ball on the floor would change the wind along all of it.
        weight[i] = requires { A::endless; } ? 0x1p20 : 1;
        bond[i][i] = 1;
        group.members.for_each([&](int j, const auto& b) EDDY_LAMBDA {
            if (j <= i) return;
            const Lane gap = gap_between(a, b, anchors[j].centre) * inverse_width;
            bond[i][j] = bond[j][i] = op::smoothstep::of((1 - gap) * (8.0 / 7));
        });
    });
    // A chain is as strong as its weakest link. Then obstacles that touch have the same bonds to all others.
    for (int k = 0; k < Count; ++k) {
        for (int i = 0; i < Count; ++i) {
            for (int j = 0; j < i; ++j) bond[i][j] = bond[j][i] = most(bond[i][j], least(bond[i][k], bond[k][j]));
        }
    }
    const auto own = anchors;
    for (int i = 0; i < Count; ++i) {
        // The heaviest would otherwise win at the first hint of a bond.
        const auto share = [&](int j) EDDY_LAMBDA { return bond[i][j] / (bond[i][j] * (1 / weight[j] - 1) + 1); };
        anchors[i].level =
            sum_over<Count>([&](int j) EDDY_LAMBDA { return own[j].level * share(j); }) / sum_over<Count>(share);
    }
}

/// A potential, the obstacles in it, and the width of the layer around them in which it changes.
template <field F, field Group>
struct anchored {
    potential<F> ambient;
    Group group;
    literal inverse_width;

    /// An anchor for each obstacle. A batch finds them once.
    template <class Lane, int N>
    EDDY_INLINE constexpr array<anchor<Lane, N>, Group::count> anchors([[maybe_unused]] memo* shared) const {
        if constexpr (tracing<typename Lane::isa>) {
            return find<Lane, N>();
        } else {
            using T = typename Lane::precision;
            const auto found =
                shared != nullptr ? shared->recall(this, [this] { return find_apart<T, N>(); }) : find_apart<T, N>();
            const auto spread = [](const single<T>& x) EDDY_LAMBDA { return Lane(x.lanes); };
            array<anchor<Lane, N>, Group::count> each;
            EDDY_UNROLL
            for (int i = 0; i < Group::count; ++i)
                each[i] = {per_part(spread, found[i].centre), per_part(spread, found[i].level)};
            return each;
        }
    }

    EDDY_API constexpr summary describe(int dimensions) const {
        summary s = ambient.describe(dimensions).join(group.describe(dimensions)).span(-unbounded, unbounded);
        s.finest = most(s.finest, inverse_width.wide);
        s.untileable = "tile: an obstacle or a plume does not repeat. Tile the potential inside it";
        return s;
    }

private:
    template <class T, int N>
    EDDY_FLAT EDDY_APART constexpr auto find_apart() const {
        return find<single<T>, N>();
    }

    template <class Lane, int N>
    EDDY_INLINE constexpr auto find() const {
        array<anchor<Lane, N>, Group::count> each;
        group.members.for_each([&](int i, const auto& member)
                                   EDDY_LAMBDA { each[i].centre = centre_of<Lane, N>(member); });
        for (auto& one : each.at) one.level = ambient.sample(one.centre, query<>{});
        if constexpr (Group::count > 1) share_levels(each, group, read<Lane>(inverse_width));
        return each;
    }
};

} // namespace eddy::detail
