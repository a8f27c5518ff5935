// Scales a potential or a flow to a typical speed.
#pragma once

#include "../adapt/shaping/pointwise.hpp"
#include "../core/measure.hpp"
#include "../core/once.hpp"
#include "analytic.hpp"
#include "curl.hpp"

namespace eddy {
namespace detail {

/// The root-mean-square speed that a probe shows. It gives the `width` components of a flow, or with `slopes` those
/// of a potential, each with its n slopes, of which the first are `spatial`. PINNED: `expected` is returned if it is
/// near enough. A `thorough` measurement is more exact about that, and so allows more.
template <class Probe>
EDDY_API constexpr double speed_shown(const Probe& probe, int n, int spatial, int width, bool slopes,
                                      const summary& field, const repeatable& expected, bool thorough) {
    average squares;
    repeatable ratio = 0;
    for (int i = 0; i < 32768; ++i) {
        array<double, 20> numbers{};
        probe(measuring_point(i, field).at, numbers.at);
        const auto slope = [&](int component, int axis) { return repeatable(numbers[component * (n + 1) + 1 + axis]); };
        repeatable sum = 0;
        for (int a = 0; a < (slopes ? spatial : width); ++a) {
            const repeatable part = !slopes ? numbers[a]
                                    : width == 3 && spatial == 3
                                        ? slope((a + 2) % 3, (a + 1) % 3) - slope((a + 1) % 3, (a + 2) % 3)
                                        : slope(0, a);
            sum = sum + (part / expected) * (part / expected);
        }
        // Each component of a 3D curl takes the slopes of two channels.
        squares.add(slopes && width != 3 && spatial > 2 ? sum * 2 : sum);
        if (i < 255 || i % 128 != 127) continue;
        ratio = sqrt(squares.mean());
        const repeatable error = squares.error() / most(squares.mean(), 0x1p-200) * 0.5;
        if (any(abs(ratio - 1) + error * 2.5 < 0.08)) return expected.lanes;
        const bool close = thorough && any(abs(abs(ratio - 1) - 0.09) < error * 3);
        if (any(error < (close ? 0.003 : 0.0125) && ratio > 0)) break;
    }
    return (any(abs(ratio - 1) < (thorough ? 0.09 : 0.06)) ? expected : expected * ratio).lanes;
}

template <field F>
struct speed_scaled : adaptor<speed_scaled<F>, F> {
    static constexpr abilities handles = passes_on;
    F source;
    literal speed;

    EDDY_API constexpr speed_scaled(const F& f, const literal& wanted)
        : speed_scaled::adaptor(f), source(f), speed(wanted) {
        for (int n = 1; n <= 4; ++n) {
            for (int times = 0; times < (n > 2 ? 2 : 1); ++times) {
                const summary s = f.describe(space(n, times));
                const estimate now = usable(speed_in(s, space(n, times)));
                first_[n - 1][times] = {wanted.wide / now, now.value.lanes,
                                        s.identity,        s.slope_known && !is_deceptive(s),
                                        is_deceptive(s),   s.unnamed};
            }
        }
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        return scaled(detail::sample(source, p, q), factor<Real, N>(q));
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(const slab<Lane, N>& s, const Query& q, Sink sink) const {
        detail::sweep(
            source, s, q,
            passing([by = factor<Lane, N>(q)](const auto& result) EDDY_LAMBDA { return scaled(result, by); }, sink));
    }

    EDDY_INLINE constexpr const auto& grouping() const
        requires has_groups<F>
    {
        return source.grouping();
    }

    EDDY_API constexpr summary describe(space domain) const {
        const first_guess& guess = first_in(domain);
        summary s = source.describe(domain);
        const bool known = guess.known && !domain.tiled && !guess.factor.timed();
        s.span(known            ? s.low * guess.factor.value
               : any(s.low < 0) ? -unbounded
                                : 0,
               known             ? s.high * guess.factor.value
               : any(s.high > 0) ? unbounded
                                 : 0);
        s.mean = capped(s.mean * guess.factor.value);
        s.mean_known = s.mean_known && known;
        // A summary rounds a constant up to float.
        const estimate by{summary{}.span(guess.factor.value).high, guess.factor.recorded};
        s.spread = capped(s.spread * by);
        s.slope = capped(s.slope * by);
        s.slope_known = true;
        s.patchy = s.stacked = false;
        return s.depend_on(speed.wide);
    }

private:
    /// What the summary says, for one dimension.
    struct first_guess {
        estimate factor = 0;
        double now = 0; ///< The speed before it is scaled.
        u64 identity = 0;
        bool known = false;
        bool deceptive = false;
        bool unnamed = false;
    };
    struct first_use {
        double speed;
        int dimensions;
        int times;
        u64 world;
    };
    once<first_use> measured_{};

    // Each element is spelled out, because Clang 14 can't fill in the rest of such an array in a constant expression.
    using guesses = array<first_guess, 2>;
    EDDY_API static constexpr guesses none() { return {first_guess{}, first_guess{}}; }
    array<guesses, 4> first_{none(), none(), none(), none()};

    EDDY_INLINE constexpr const first_guess& first_in(space domain) const {
        return first_[domain.dimensions < 4 ? domain.dimensions - 1 : 3]
                     [domain.times > 0 && domain.dimensions > 2 ? 1 : 0];
    }

    /// Whether neither the formulas nor one channel of the first seed can be trusted to give the field's speed.
    EDDY_API static constexpr bool is_deceptive(const summary& s) { return s.patchy || (s.stacked && s.stretched); }

    EDDY_API constexpr estimate speed_in(const summary& s, space domain) const {
        return kind_of(source).curled ? s.spread : s.slope * speed_per_slope(domain.spatial());
    }

    template <class Result, class Lane>
    EDDY_INLINE static constexpr Result scaled(const Result& result, const Lane& by) {
        return per_number([&](const auto& x) EDDY_LAMBDA { return x * by; }, result);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr lane_t<Real> factor(const Query& q) const {
        const first_guess& guess = first_in(q.template domain<N>());
        // Of all that lies around it, only a tile and time change the field's speed, and the seed if it shows few
        // cells.
        query<false, 1, Query::features&(feature::periods | feature::padded | feature::world)> around{};
        around.axes = q.axes;
        around.times = q.times;
        bool tiled = false;
        if constexpr (Query::has(feature::periods)) {
            around.period = q.period;
            for (int a = 0; a < N; ++a) tiled = tiled || q.period[a] != 0;
        }
        const bool known = guess.known && !tiled;
        around.world = guess.deceptive || tiled ? q.world : 0;
        if (known && speed.tag == 0) return read<Real>(guess.factor);
        const auto measure_now = [&]() EDDY_LAMBDA { return measured_speed<measuring_t<Real>, N>(guess, around); };
        double now = guess.now;
        if constexpr (Query::has(feature::periods)) {
            if (!known) now = measure_now();
        } else if (!known) {
            const first_use kept = measured_.get([&] { return first_use{measure_now(), N, q.times, around.world}; });
            now = kept.dimensions == N && kept.times == q.times && kept.world == around.world ? kept.speed
                                                                                              : measure_now();
        }
        if constexpr (tracing<isa_t<Real>>) return isa_t<Real>::live(speed, now);
        else return read<Real>(estimate(repeatable(speed.wide) / now));
    }

    template <class Lane, int N, class Query>
    EDDY_APART constexpr double measured_speed(const first_guess& guess, const Query& around) const {
        const space domain = around.template domain<N>();
        u64 key = hashed(guess.unnamed ? source.describe(domain.roughly()).identity : guess.identity, domain.dimensions,
                         domain.times, around.world);
        if constexpr (Query::has(feature::periods)) {
            for (int a = 0; a < N; ++a) key = hashed(key, around.period[a]);
        }
        return usable(measured<speed_scaled>(key, [&] { return measure<Lane, N>(around); })).value.lanes;
    }

    EDDY_API static constexpr estimate usable(const estimate& speed) {
        return vet(speed.above(0x1p-100), "with_speed: this field has no noise or flow whose speed is known") ? speed
                                                                                                              : 1;
    }

    /// PINNED: a deceptive field is measured a second time, thoroughly, and the first answer stands if that bears it
    /// out.
    template <class Lane, int N, class Query>
    EDDY_API constexpr double measure(const Query& around) const {
        const space domain = around.template domain<N>();
        const summary s = source.describe(domain);
        bool wrapped = false;
        if constexpr (Query::has(feature::periods)) {
            for (int a = 0; a < N; ++a) wrapped = wrapped || around.period[a] != 0;
        }
        repeatable speed_now = speed_in(s, domain).value;
        if (wrapped || !s.slope_known) speed_now = measure<Lane, N>(around, s, speed_now, wrapped, false);
        if (any(speed_now > 0x1p-100) && (wrapped || is_deceptive(s)))
            speed_now = measure<Lane, N>(around, s, speed_now, wrapped, true);
        return speed_now.lanes;
    }

    template <class Lane, int N, class Query>
    EDDY_API constexpr double measure(const Query& around, const summary& s, const repeatable& expected, bool wrapped,
                                      bool thorough) const {
        const space domain = around.template domain<N>();
        const auto shown = [&]<bool Slopes>(std::bool_constant<Slopes>) {
            auto q = around.template as<
                Slopes, 1, tracing<isa_t<Lane>> ? recorded_features<F> : Query::features | feature::measuring>();
            q.thorough = thorough;
            q.world = thorough ? q.world : 0;
            constexpr int room = width_of<F, Lane, N, decltype(q)>;
            const int width = F::kind.padded && room > 0 ? domain.dimensions : room;
            static_assert(lane_count<sample_t<F, Lane, N, decltype(q)>> <= 20,
                          "eddy: with_speed takes a potential or a flow");
            // A few cells hold so few slopes that the channels of a 3D potential differ, so all three are measured.
            const bool few = thorough || wrapped || s.tiled_axes != 0;
            const bool each = few && Slopes && width == 0 && domain.spatial() == 3 && kind_of(source).cored;
            const auto channel = [&](int c) {
                return measuring_probe<Lane, N>(source, each ? q.template new_channels<1>().one_channel(c) : q);
            };
            const auto first = channel(0);
            const decltype(first) probes[] = {first, each ? channel(1) : first, each ? channel(2) : first};
            const auto probe = [&](const double* point, double* numbers) {
                for (int c = 0; c < (each ? 3 : 1); ++c, numbers += N + 1) probes[c](point, numbers);
            };
            return speed_shown(probe, N, domain.spatial(), each ? 3 : width, Slopes, s, expected, thorough);
        };
        if constexpr (F::kind.curled) {
            if (kind_of(source).curled) return shown(std::false_type{});
        }
        if constexpr (!F::kind.surely_curled()) return shown(std::true_type{});
        else return 0;
    }
};

} // namespace detail

/// Scales a potential so that its curl has this root-mean-square speed, in units per second, averaged over space and
/// time. It takes a flow too. A callable or a shape that multiplies the noise counts as 1.
template <field_like F, numeric A>
EDDY_API constexpr auto with_speed(const F& source, const A& speed) {
    if constexpr (detail::known_number<A>) {
        const A wanted = detail::not_negative(speed, "speed must be at least 0 and finite in float");
        return detail::speed_scaled<field_t<F>>(as_field(source), wanted);
    } else {
        return with_speed(source, 1) * speed;
    }
}

} // namespace eddy
