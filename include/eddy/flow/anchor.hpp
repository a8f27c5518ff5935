// The constant that a potential is held to on each obstacle.
//
// Any constant makes the flow slide. The potential at the obstacle's centre also keeps it from racing, wherever
// the obstacle stands. Obstacles that touch are one body, and must share their constant: otherwise the
// difference would have to flow through a gap of no width.
#pragma once

#include "obstacle.hpp"

namespace eddy::detail {

template <class Lane, int N>
struct anchor : whereabouts<Lane, N> {
    static constexpr int levels = N == 2 ? 1 : 3;
    vec<Lane, levels> level;

    /// `level` in the shape of a potential.
    EDDY_INLINE constexpr auto constant() const {
        if constexpr (N == 2) return level.x;
        else return level;
    }
};

/// In 3D a wind's potential grows in both directions across the wind, so it is far from constant on the ground or
/// on a pole. `at` is a part of it with no curl. What is left is constant along the ground, or along the pole.
template <class Lane, int N>
struct wind_gauge {
    vec<Lane, N> axis; ///< The ground's `up`, or without a ground, the longest shape's `along`.
    vec<Lane, N> rise; ///< The potential's slope along that, negated for the ground.

    template <class X>
    EDDY_INLINE constexpr vec<X, N> at(const vec<X, N>& point) const {
        const vec<X, N> p = offset_from(point, 0);
        return rise * dot(axis, p) + axis * dot(rise, p);
    }
};

template <class Lane, int N, int Count>
struct mooring {
    array<anchor<Lane, N>, Count> anchors;
    wind_gauge<Lane, N> gauge;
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
    array<Lane, Count> lightness;
    group.members.for_each([&](int i, const auto& a) EDDY_LAMBDA {
        // The ground keeps its own level, or a ball on it would change the wind along all of it.
        lightness[i] = select(dot(anchors[i].up, anchors[i].up) > 0, 0x1p-20, 1);
        bond[i][i] = 1;
        group.members.for_each([&](int j, const auto& b) EDDY_LAMBDA {
            if (j <= i) return;
            // The search starts from the smaller one.
            const auto start = select(dot(anchors[j].up, anchors[j].up) > 0, anchors[i].centre, anchors[j].centre);
            const Lane gap = gap_between(a, b, start) * inverse_width;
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
        const auto share = [&](int j) EDDY_LAMBDA { return bond[i][j] / (bond[i][j] * (lightness[j] - 1) + 1); };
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
    bool gauged; ///< Whether a `wind_gauge` applies, if the point is 3D.

    /// A batch finds this once.
    template <class Lane, int N>
    EDDY_INLINE constexpr mooring<Lane, N, Group::count> moored([[maybe_unused]] memo* shared) const {
        if constexpr (tracing<typename Lane::isa>) {
            return find<Lane, N>();
        } else {
            using T = typename Lane::precision;
            const auto found =
                shared != nullptr ? shared->recall(this, [this] { return find_apart<T, N>(); }) : find_apart<T, N>();
            const auto spread = [](const auto& v) EDDY_LAMBDA {
                return per_part([](const single<T>& x) EDDY_LAMBDA { return Lane(x.lanes); }, v);
            };
            mooring<Lane, N, Group::count> all;
            EDDY_UNROLL
            for (int i = 0; i < Group::count; ++i) {
                const auto& one = found.anchors[i];
                all.anchors[i] = {{spread(one.centre), spread(one.up), spread(one.along)}, spread(one.level)};
            }
            all.gauge = {spread(found.gauge.axis), spread(found.gauge.rise)};
            return all;
        }
    }

    EDDY_API constexpr summary describe(space domain) const {
        summary s = ambient.describe(domain).join(group.describe(domain)).span(-unbounded, unbounded);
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
        const auto zero = make_vec<N>([](int) EDDY_LAMBDA { return Lane(0); });
        mooring<Lane, N, Group::count> m;
        auto up = zero;
        auto along = zero;
        group.members.for_each([&](int i, const auto& member) EDDY_LAMBDA {
            const anchor<Lane, N>& one = m.anchors[i] = {locate<Lane, N>(member), {}};
            up = select(dot(up, up) > 0, up, one.up);
            along = select(dot(along, along) < dot(one.along, one.along), one.along, along);
        });
        m.gauge = {select(dot(up, up) > 0, up, along), zero};

        // The potential at each centre, and then so far out along the axis that only a wind shows.
        constexpr double range = 0x1p20;
        array<decltype(m.anchors[0].level), Group::count + 2> psi;
        for (int i = 0; i < Group::count + (N == 3 && gauged ? 2 : 0); ++i) {
            const auto at =
                i < Group::count ? m.anchors[i].centre : m.gauge.axis * (i == Group::count ? range : -range);
            psi[i] = ambient.sample(at, query<>{});
        }
        for (int i = 0; i < Group::count; ++i) m.anchors[i].level = psi[i];
        if constexpr (N == 3) {
            if (gauged) {
                const auto rise = (psi[Group::count] - psi[Group::count + 1]) * (0.5 / range);
                m.gauge.rise = select(dot(rise, rise) < 0x1p40, select(dot(up, up) > 0, -rise, rise), 0);
                for (auto& one : m.anchors.at) one.level = one.level - m.gauge.at(one.centre);
            }
        }
        if constexpr (Group::count > 1) share_levels(m.anchors, group, read<Lane>(inverse_width));
        return m;
    }
};

} // namespace eddy::detail
