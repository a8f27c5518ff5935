// A point call has no other points to fill a pack with. So a fractal of a plain core puts one octave in each
// lane, which is two to five times as fast as the scalar loop, and has its bits.
#pragma once

#include "../lanes/dispatch.hpp"
#include "../noise/site.hpp"
#include "octave.hpp"

namespace eddy::detail {

template <class F, class Real, class Query>
concept octaves_fit_lanes =
    (point_lanes::width > 1) && std::same_as<Real, single<float>> && !Query::lengths && requires(const F& core) {
        core.seed;
        requires F::shares_walk;
    };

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

template <class Core, int N, class Query, class State, class Add>
struct octave_kernel {
    const Core& core;
    const octave_series& series;
    const vec<single<float>, N>& p;
    u32 salt;
    u32 salt_step;
    int channel;
    State& state;
    Add add;

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<float, Isa>;
        const Query q{{.salt = salt, .channel = channel}};
        State sum = state;
        for (int first = 0; first < series.count; first += Lane::width) {
            const octave_pack<Lane> octaves{Lane::load(series.narrow.frequency.at + first), first, series.decorrelates};
            auto at = site_of<Lane, N>(core, q);
            at.key[0] = at.key[0] + octaves.copies() * salt_step;
            const auto n = pull_back<N, Query>(
                octaves,
                core.noise(at, mapped(octaves, make_vec<N>([&](int a) EDDY_LAMBDA { return Lane(p[a].lanes); }))));
            for (int i = 0; i < Lane::width && first + i < series.count; ++i) {
                sum = add(sum, per_number([i](const auto& x) EDDY_LAMBDA { return one_lane<single<float>>(x, i); }, n),
                          series.narrow.weight[first + i]);
            }
        }
        state = sum;
    }
};

/// Adds up all the octaves with `state = add(state, octave, weight)`. False if lanes would not help.
template <class Core, int N, class Query, class State, class Add>
EDDY_INLINE bool sum_in_lanes(const Core& core, const octave_series& series, const vec<single<float>, N>& p,
                              const Query& q, State& state, const Add& add) {
    if (series.count < 3 || series.rotates || !has_point_lanes()) return false;
    // Copies, so that the caller's own stay in registers for the scalar loop.
    const auto point = p;
    State sum = state;
    point_lanes::enter(
        octave_kernel<Core, N, Query, State, Add>{core, series, point, q.salt, q.salt_step, q.channel, sum, add});
    state = sum;
    return true;
}

} // namespace eddy::detail
