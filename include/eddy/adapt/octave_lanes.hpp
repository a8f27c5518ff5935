// A point call has no other points to fill a pack with. So a fractal of a plain core puts one octave in each
// lane, which is two to five times as fast as the scalar loop, and has its bits.
#pragma once

#include "../lanes/dispatch.hpp"
#include "../noise/core.hpp"
#include "octave_sum.hpp"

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

/// One pack of octaves, from number `first` on. With a loop in it, compilers would first spill all that the loop
/// shares. `origin` is null unless the query is `Displaced`.
template <class Formula, int N, bool Slopes, int Channels, bool Displaced, class Sum>
struct octave_kernel {
    const Formula& formula;
    const octave_series& series;
    const vec<single<float>, N>& p;
    const double* origin;
    array<u32, 4> key;
    u32 salt_step;
    int channel;
    int channel_stride;
    int first;
    Sum& total;
    typename Sum::damping& damping;

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<float, Isa>;
        const octave_pack<Lane> octaves{Lane::load(series.narrow.frequency.at + first), first, series.decorrelates};
        site<Lane, N, false> at(lattice_keys{.key = key});
        at.key[0] = at.key[0] + octaves.copies() * salt_step;
        auto point = mapped(octaves, make_vec<N>([&](int a) EDDY_LAMBDA { return Lane(p[a].lanes); }));
        if constexpr (Displaced) {
            const auto frequency = pack<double, Isa>::load(series.wide.frequency.at + first);
            const origin_split parts(formula, make_vec<N>([&](int a) EDDY_LAMBDA { return frequency * origin[a]; }));
            EDDY_UNROLL
            for (int a = 0; a < N; ++a) {
                at.key[a] = at.key[a] + parts.key[a];
                point[a] = point[a] + convert<float>(parts.rest[a]);
            }
        }
        const query<Slopes, Channels> q{{.channel = channel, .channel_stride = channel_stride}, {}, {}, {}, {}, {}};
        const auto n = unmapped<Slopes>(octaves, in_each_channel(q, formula.template walk<Slopes, false>(at, point)));
        Sum sum = total;
        for (int i = 0; i < Lane::width && first + i < series.count; ++i) {
            const auto one = per_number([i](const auto& x) EDDY_LAMBDA { return one_lane<single<float>>(x, i); }, n);
            const single<float> weight = series.narrow.weight[first + i];
            sum = series.weighted ? sum.plus(one, weight, {}, damping, series, fixed_gain{}) : sum.plus(one, weight);
        }
        total = sum;
    }
};

/// Adds up all the octaves in `sum`. False if lanes would not help.
template <class Formula, int N, class Query, class Sum>
EDDY_INLINE bool sum_in_lanes(const basic_core<Formula>& core, const octave_series& series,
                              const vec<single<float>, N>& p, const Query& q, Sum& sum) {
    if (series.count < 3 || series.rotates || !has_point_lanes()) return false;
    const core_placement<N, query<>> place(core.formula, core.seed, q.template as<false, 1, 0>());
    // Copies, so that the caller's own stay in registers for the scalar loop.
    const auto point = make_vec<N>([&](int a) EDDY_LAMBDA { return p[a]; });
    Sum total = sum;
    auto damping = Sum::damping_of(1);
    const auto run = [&]<bool Displaced>(std::bool_constant<Displaced>, const double* origin) EDDY_LAMBDA {
        for (int first = 0; first < series.count; first += point_lanes::width) {
            point_lanes::enter(octave_kernel<Formula, N, Query::slopes, Query::channels, Displaced, Sum>{
                core.formula, series, point, origin, place.key, q.salt_step, q.channel, q.channel_stride, first, total,
                damping});
        }
    };
    if (!q.is_displaced()) [[likely]] {
        run(std::false_type{}, nullptr);
    } else if constexpr (Query::has(feature::origin)) {
        const array<double, 4> origin = q.origin;
        run(std::true_type{}, origin.at);
    }
    sum = total;
    return true;
}

} // namespace eddy::detail
