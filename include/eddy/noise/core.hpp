// What makes a formula into a core. A formula holds no seed, and has:
//
//   name, family                   A name for shaders, and a number that no other formula has.
//   walk<Slopes, Code>(site, p)    Does the work that all channels share, and returns the function from a channel's
//                                  `finisher` to its value. That may refer to the site. For `Code`, see control.hpp.
//   describe(domain)               Its summary.
//   sweep<Slopes, Code>(site, finisher, slab, sink)   The grid path, if `sweeps`, and `can_sweep` for these options.
//   walk_in_lanes<Slopes, Isa>(keys, p)         The walk at a single 3D point, if it `spreads`. Such a formula's
//                                  `walk` also takes the `Across` of lattice.hpp.
//   expands_as                     Optional: a base of the formula, whose walk a tape writes out in place of its own.
//   limits_in(box, dimensions, wide)   What it does over a box, if more is known than its range.
#pragma once

#include "../core/call.hpp"
#include "../core/sweep.hpp"
#include "../lanes/across.hpp"
#include "site.hpp"

namespace eddy::detail {

/// The defaults for a formula on the cubic lattice.
struct cubic_formula {
    static constexpr bool sweeps = false;
    static constexpr bool sweeps_slopes = true;
    static constexpr bool by_rows = false; ///< Whether it is worth taking a row at a time, although it has no `sweep`.
    static constexpr bool spreads = false;
    static constexpr bool precompiled = true; ///< Whether the compiled library has its kernels.
    static constexpr usage use = usage::hot;
    static constexpr int extra_inputs = 0;        ///< How many of the point's last coordinates are not axes.
    static constexpr bool gives_position = false; ///< Otherwise it gives a number.
    static constexpr bool light = true; ///< Whether it is cheap enough to run several octaves or channels at once.

    /// A formula that is not `light` may rule the grid path out for some of its options.
    EDDY_INLINE static constexpr bool can_sweep() { return true; }

    /// After how many cells along an axis the lattice looks the same again.
    EDDY_INLINE static constexpr int repeat(int /*dimensions*/, int /*axis*/) { return 1; }

    /// The lattice indices of a lattice point.
    template <class V>
    EDDY_INLINE static constexpr V skew(const V& p) {
        return p;
    }
};

/// The root mean square of a core's value, and of one partial derivative.
struct core_statistics {
    double spread;
    double slope;
};

/// The summary of a smooth core that lies in [-1, 1]. `measured` has an entry for each dimension.
EDDY_INLINE constexpr summary summary_of_core(const core_statistics (&measured)[4], int dimensions) {
    const core_statistics& own = measured[dimensions < 4 ? dimensions - 1 : 3];
    return summary({.low = -1, .high = 1, .spread = own.spread, .slope = own.slope, .bell = true});
}

/// The limits of such a core, whose first derivatives are within `slope`, and its second within `bend`.
EDDY_INLINE constexpr limits limits_of_core(double slope, double bend) {
    return {{-1, 1, true}, slope * 2, bend, 0x1p-16};
}

inline constexpr array<double, 4> one_cell_a_unit{1, 1, 1, 1};

/// What `walk` returns may derive from this. It then has `each(array of finishers)` too.
struct all_channels_at_once {};

template <class Query>
EDDY_INLINE constexpr array<u32, Query::channels> finishers_for(const Query& q) {
    array<u32, Query::channels> finish;
    EDDY_UNROLL
    for (int c = 0; c < Query::channels; ++c) finish[c] = finisher[q.channel + c * q.channel_stride];
    return finish;
}

/// `value_for(finisher)`, for each channel that the query wants.
template <class Query, class ValueFor>
EDDY_INLINE constexpr auto in_each_channel(const Query& q, const ValueFor& value_for) {
    if constexpr (Query::channels == 1) {
        return value_for(finisher[q.channel]);
    } else if constexpr (std::derived_from<ValueFor, all_channels_at_once>) {
        return value_for.each(finishers_for(q));
    } else {
        return make_channels<Query::channels>(
            [&](int c) EDDY_LAMBDA { return value_for(finisher[q.channel + c * q.channel_stride]); });
    }
}

/// This is an aggregate, so that `{.seed = 7}` works.
template <class Formula>
struct basic_core {
    eddy::seed seed = 0;
    Formula formula{};

    static constexpr field_kind kind{.cored = true,
                                     .swept = Formula::sweeps || Formula::by_rows,
                                     .size = Formula::light ? 1 : 4,
                                     .vectors = Formula::gives_position,
                                     .walks = !Formula::sweeps,
                                     .marks = mark::noise};
    static constexpr abilities handles{.channels = Formula::light, .origin = true, .outlined = true};

    template <class... A>
    EDDY_FLAT constexpr auto operator()(const A&... point) const {
        return point_call(*this, point...);
    }

    template <int Code = code::inlined, class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        core_placement<N, Query> place(formula, seed, q);
        if constexpr (Formula::spreads && N == 3 && at_one_point<Real>) {
            if (place.wraps == 0 && can_spread()) [[likely]]
                return sample_in_lanes(place, mapped(place, p), q);
        }
        const auto in_channels = [&](const auto& value_for) EDDY_LAMBDA {
            return unmapped<Query::slopes>(place, in_each_channel(q, value_for));
        };
        if constexpr (tracing<isa_t<Real>>) {
            return in_channels(isa_t<Real>::template walk<Query::slopes>(formula, place, mapped(place, p)));
        } else {
            auto at = site_for<Real>(place);
            return in_channels(formula.template walk<Query::slopes, Code>(at, mapped(place, p)));
        }
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(const slab<Lane, N>& s, const Query& q, Sink sink) const {
        constexpr bool has_sweep = Formula::sweeps && (Formula::sweeps_slopes || !Query::slopes);
        if constexpr (has_sweep) {
            if (formula.can_sweep()) {
                core_placement<N, Query> place(formula, seed, q);
                const auto inner = [&](const slab<Lane, N>& fitted, auto out) EDDY_LAMBDA {
                    formula.template sweep<Query::slopes, code::inlined>(site_for<Lane>(place), finisher[q.channel],
                                                                         fitted, out);
                };
                if constexpr (Query::has(feature::periods | feature::origin))
                    return sweep_through<Query>(place, s, sink, inner);
                else return inner(s, sink);
            }
        }
        if constexpr (!Formula::light)
            for_each_point(s, sink,
                           [&](const vec<Lane, N>& p, int /*index*/) EDDY_LAMBDA { return sample_apart(p, q); });
        else if constexpr (!has_sweep) sweep_by_points(*this, s, q, sink);
    }

    EDDY_INLINE constexpr summary describe(space domain) const {
        summary s = formula.describe(domain);
        s.finest = s.coarsest = 1;
        s.cells = one_cell_a_unit;
        s.partly_swept = !Formula::sweeps || !formula.can_sweep();
        s.cores.add(seed.key(0) + Formula::family);
        return s.depend_on(seed.key(0), seed.key(1));
    }

private:
    /// A heavy formula would take long to compile again for each sink.
    template <class Lane, int N, class Query>
    EDDY_INLINE auto sample_apart(const vec<Lane, N>& p, const Query& q) const {
        return outlined<Lane>([&]() EDDY_LAMBDA { return sample<code::compact>(p, q); });
    }

    template <class Query>
    EDDY_INLINE static auto sample_in_lanes(const lattice_keys& keys, const vec<single<float>, 3>& p, const Query& q) {
        using Out = output_t<single<float>, 3, Query>;
        std::conditional_t<Query::channels == 1, Out, channels<Out, Query::channels>> result;
        point_lanes::enter(corners_in_lanes<Query::slopes, decltype(result), Query::channels>{
            {keys.key[0], keys.key[1], keys.key[2]}, finishers_for(q), p, &result});
        return result;
    }

    template <bool Slopes, class Result, int Channels>
    struct corners_in_lanes {
        array<u32, 3> key;
        array<u32, Channels> finish;
        vec<single<float>, 3> p;
        Result* result;

        template <class Isa>
        EDDY_INLINE void run() const {
            const auto value_for = Formula::template walk_in_lanes<Slopes, Isa>(key, p);
            if constexpr (Channels == 1) {
                *result = value_for(finish[0]);
            } else {
                for (int c = 0; c < Channels; ++c) (*result)[c] = value_for(finish[c]);
            }
        }
    };

    template <class Real, int N, class Query>
    EDDY_INLINE static constexpr auto site_for(const core_placement<N, Query>& place) {
        return site<lane_t<Real>, N - Formula::extra_inputs, Query::has(feature::periods)>(place);
    }
};

} // namespace eddy::detail
