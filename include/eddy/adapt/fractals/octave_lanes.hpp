// A fractal of a plain core at a single point, with one octave in each lane. See lanes/across.hpp.
#pragma once

#include "../../lanes/across.hpp"
#include "../../noise/core.hpp"
#include "octave.hpp"

#include <concepts>
#include <type_traits>

namespace eddy::detail {

template <class F>
inline constexpr bool is_light_core = false;
template <class Formula>
inline constexpr bool is_light_core<basic_core<Formula>> = Formula::light;

template <class F, class Real, class Query>
concept octaves_fit_lanes = at_one_point<Real, precision_t<Real>> && is_light_core<F> && !Query::has(feature::periods);

/// `Count` octaves, as an axis map. If they are fewer than the lanes, they repeat.
template <class Lane, int Count>
struct octave_pack {
    using T = precision_t<Lane>;
    const octave_series& series;
    int first;

    EDDY_INLINE Lane of(const array<T, fractal_options::most_octaves>& each) const {
        return load_repeated<Count, Lane>(each.at + first);
    }
    EDDY_INLINE Lane axis(int a, const Lane& x) const {
        return slope(a, x) + (series.decorrelates ? of(octave_shifts<T>[a]) : 0);
    }
    EDDY_INLINE Lane slope(int /*a*/, const Lane& s) const { return s * of(series.in<T>().frequency); }

    template <int N>
    EDDY_INLINE vec<Lane, N> turn(const vec<Lane, N>& v, bool back = false) const {
        const Lane sine = of(series.in<T>().sine);
        return turned(v, of(series.in<T>().cosine), back ? -sine : sine);
    }

    EDDY_INLINE word_t<Lane> copies() const {
        return series.decorrelates ? to_index(lane_numbers<pack<float, isa_t<Lane>>, Count>()) + static_cast<u32>(first)
                                   : 0;
    }
};

/// One pack of `Count` octaves, from number `first` on. With a loop in it, compilers would first spill all that the
/// loop shares. `origin` is null unless the query is `Displaced`.
template <class Formula, class T, int N, class Query, int Count, bool Displaced>
struct octave_kernel {
    template <class Lane>
    using result = std::conditional_t<Query::channels == 1, output_t<Lane, N, Query>,
                                      channels<output_t<Lane, N, Query>, Query::channels>>;

    const Formula& formula;
    const octave_series& series;
    vec<single<T>, N> p;
    array<u32, 4> key;
    u32 salt_step;
    int channel;
    int channel_stride;
    int first;
    const double* origin;
    array<T, 8>* rows; ///< One for each number of a result.

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<T, Isa>;
        const octave_pack<Lane, Count> octaves{series, first};
        auto at = site_in_all<Lane, N>(key);
        at.key[0] = at.key[0] + octaves.copies() * in_all<Isa>(salt_step);
        auto point = mapped(octaves, make_vec<N>([&](int a) EDDY_LAMBDA { return in_all<Lane>(p[a]); }));
        if constexpr (Displaced) {
            const auto frequency = pack<double, Isa>::load(series.wide.frequency.at + first);
            const origin_split parts(formula, make_vec<N>([&](int a) EDDY_LAMBDA { return frequency * origin[a]; }));
            EDDY_UNROLL
            for (int a = 0; a < N; ++a) {
                at.key[a] = at.key[a] + parts.key[a];
                point[a] = point[a] + convert<float>(parts.rest[a]);
            }
        } else if (series.rotates) {
            point = octaves.turn(point);
        }

        const Query q{{.channel = channel, .channel_stride = channel_stride}, {}, {}, {}, {}, {}};
        result<Lane> raw = [&]() EDDY_LAMBDA {
            if constexpr (Count == 8)
                return in_each_channel(q, formula.template walk<Query::slopes, code::inlined>(at, point));
            else
                return in_each_channel(q, formula.template walk<Query::slopes, false, (Count == 4 ? 1 : 2)>(at, point));
        }();
        const auto store = [to = rows](const result<Lane>& n) EDDY_LAMBDA {
            EDDY_UNROLL
            for (int c = 0, k = 0; c < Query::channels; ++c)
                each_lane([&](const Lane& x) EDDY_LAMBDA { x.store(to[k++].at); }, detail::channel(n, c));
        };
        if (Query::slopes && series.rotates) [[unlikely]]
            store(unmapped<Query::slopes>(octaves, pull_back<Query::slopes>(raw, [&](const auto& slopes) EDDY_LAMBDA {
                                              return octaves.turn(slopes, true);
                                          })));
        else store(unmapped<Query::slopes>(octaves, raw));
    }
};

/// The results of eight octaves at a point, from number `first` on.
template <class Formula, class T, int N, class Query>
class octaves_at_point {
    /// A few octaves of a lattice core leave lanes for the corners of a cell.
    static constexpr bool has_room = Formula::spreads && N == 3 && sizeof(T) == 4;
    static constexpr int few = !has_room ? 8 : Query::slopes || Query::channels > 1 ? 4 : 2;
    using number = output_t<single<T>, N, Query>;

public:
    /// Whether lanes would be quicker than the scalar loop, and give its bits.
    EDDY_INLINE static bool help(const octave_series& series, const vec<single<T>, N>& p, const Query& q) {
        if (series.count < (has_room || sizeof(T) == 8 ? 2 : 3) ||
            (q.is_displaced() && (sizeof(T) == 8 || series.rotates)))
            return false;
        // The first octave is turned too, by nothing, so a point that would overflow is left to the scalar loop.
        return !series.rotates || (series.highest <= 0x1p40 &&
                                   any(sum_over<N>([&](int a) EDDY_LAMBDA { return abs(p[a]) * 0.25; }) < 0x1p50));
    }

    EDDY_INLINE constexpr octaves_at_point(const basic_core<Formula>& core, const octave_series& series,
                                           const vec<single<T>, N>& p, const Query& q, int first) {
        if (!q.is_displaced()) [[likely]] {
            if (series.count <= few) run<few, false>(core, series, p, q, first, nullptr);
            else run<8, false>(core, series, p, q, first, nullptr);
        } else if constexpr (Query::has(feature::origin) && sizeof(T) == 4) {
            const array<double, 4> origin = q.origin; // A copy, so that the query stays in registers.
            run<8, true>(core, series, p, q, first, origin.at);
        }
    }

    EDDY_INLINE auto operator[](int i) const {
        if constexpr (Query::channels == 1) return in_channel(0, rows_.at, i);
        else
            return make_channels<Query::channels>([](int c, const array<T, 8>* rows, int at)
                                                      EDDY_LAMBDA { return in_channel(c, rows, at); },
                                                  +rows_.at, i);
    }

private:
    template <int Count, bool Displaced>
    EDDY_INLINE void run(const basic_core<Formula>& core, const octave_series& series, const vec<single<T>, N>& p,
                         const Query& q, int first, const double* origin) {
        core_placement<N, query<>> place(core.formula, core.seed, q.template as<false, 1, 0>());
        point_lanes::enter(octave_kernel<Formula, T, N, query<Query::slopes, Query::channels>, Count, Displaced>{
            core.formula, series, p, place.key, q.salt_step, q.channel, q.channel_stride, first, origin, rows_.at});
    }

    EDDY_INLINE static number in_channel(int c, const array<T, 8>* rows, int i) {
        const array<T, 8>* own = rows + c * lane_count<number>;
        if constexpr (Query::slopes) return {own[0][i], [own, i](int a) EDDY_LAMBDA { return own[1 + a][i]; }};
        else return own[0][i];
    }

    alignas(32) array<array<T, 8>, lane_count<number> * Query::channels> rows_;
};

} // namespace eddy::detail
