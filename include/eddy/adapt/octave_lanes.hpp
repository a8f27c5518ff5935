// A point call has no other points to fill a pack with. So a fractal of a plain core puts one octave in each
// lane, which is two to five times as fast as the scalar loop, and has its bits.
#pragma once

#include "../lanes/dispatch.hpp"
#include "../noise/core.hpp"
#include "octave.hpp"

namespace eddy::detail {

template <class F>
inline constexpr bool is_light_core = false;
template <class Formula>
inline constexpr bool is_light_core<basic_core<Formula>> = Formula::light;

template <class F, class Real, class Query>
concept octaves_fit_lanes = (point_lanes::width > 1) && std::same_as<Real, single<float>> && is_light_core<F> &&
                            !Query::has(feature::periods | feature::footprint);

/// Several octaves, as an axis map.
template <class Lane>
struct octave_pack {
    Lane frequency;
    int first;
    bool decorrelates;

    EDDY_INLINE Lane axis(int a, const Lane& x) const {
        return x * frequency + (decorrelates ? Lane::load(octave_shifts<float>[a].at + first) : 0);
    }
    EDDY_INLINE Lane slope(int /*a*/, const Lane& s) const { return s * frequency; }

    EDDY_INLINE word_t<Lane> copies() const {
        static constexpr float counting[] = {0, 1, 2, 3, 4, 5, 6, 7};
        return decorrelates ? to_index(Lane::load(counting) + first) : 0;
    }
};

template <class Core, int N, class Query, class Sum>
struct octave_kernel {
    const Core& core;
    const octave_series& series;
    vec<single<float>, N> p;
    const Query& q;
    Sum& total;

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<float, Isa>;
        const core_placement place = lay_out(q.template as<false, 1, 0>());
        Sum sum = Sum::empty();
        for (int first = 0; first < series.count; first += Lane::width) {
            const octave_pack<Lane> octaves{Lane::load(series.narrow.frequency.at + first), first, series.decorrelates};
            site<Lane, N, false> at(place);
            at.key[0] = at.key[0] + octaves.copies() * q.salt_step;
            auto point = mapped(octaves, make_vec<N>([&](int a) EDDY_LAMBDA { return Lane(p[a].lanes); }));
            if constexpr (Query::has(feature::origin)) {
                if (q.displaced) displace(at, point, pack<double, Isa>::load(series.wide.frequency.at + first));
            }
            const auto value_for = core.formula.template walk<Query::slopes, false>(at, point);
            const auto n = unmapped<Query::slopes>(octaves, in_each_channel(q, value_for));
            for (int i = 0; i < Lane::width && first + i < series.count; ++i) {
                sum = sum.plus(per_number([i](const auto& x) EDDY_LAMBDA { return one_lane<single<float>>(x, i); }, n),
                               single<float>(series.narrow.weight[first + i]));
            }
        }
        total = sum;
    }

private:
    EDDY_INLINE core_placement<N, query<>> lay_out(const query<>& seeds) const {
        return {core.formula, core.seed, seeds};
    }

    template <class Site, class Point, class Wide>
    EDDY_INLINE void displace(Site& at, Point& point, const Wide& frequency) const {
        const origin_split parts(core.formula, make_vec<N>([&](int a) EDDY_LAMBDA { return frequency * q.origin[a]; }));
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) {
            at.key[a] = at.key[a] + parts.key[a];
            point[a] = point[a] + convert<float>(parts.rest[a]);
        }
    }
};

/// Adds up all the octaves in `sum`. False if lanes would not help.
template <class Core, int N, class Query, class Sum>
EDDY_INLINE bool sum_in_lanes(const Core& core, const octave_series& series, const vec<single<float>, N>& p,
                              const Query& q, Sum& sum) {
    if (series.count < 3 || series.rotates || !has_point_lanes()) return false;
    // Copies, so that the caller's own stay in registers for the scalar loop.
    const auto asked = q.template as<Query::slopes, Query::channels, Query::features & feature::origin>();
    Sum total;
    point_lanes::enter(
        octave_kernel<Core, N, std::remove_const_t<decltype(asked)>, Sum>{core, series, p, asked, total});
    sum = total;
    return true;
}

} // namespace eddy::detail
