// Fractals: sums of a field at rising frequencies.
#pragma once

#include "fractal_rules.hpp"
#include "gradient.hpp"
#include "octave.hpp"
#include "octave_lanes.hpp"
#include "shaping.hpp"

namespace eddy {
namespace detail {

template <class Rule, field F>
struct fractal : adaptor<fractal<Rule, F>, F> {
    static constexpr bool shares_walk = true;
    F source;
    octave_series series;

    EDDY_API constexpr fractal(const F& f, const fractal_options& options)
        : fractal::adaptor(f), source(f), series(options) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        using Result = decltype(detail::sample(source, p, q));
        auto state = started<Result>();
        if constexpr (octaves_fit_lanes<F, Real, Query>) {
            const auto add = [](const auto& sum, const Result& n, float weight)
                                 EDDY_LAMBDA { return added<Query>(sum, n, weight, {}); };
            if (!std::is_constant_evaluated() && sum_in_lanes(source, series, p, q, state, add)) return total(state);
        }
        octave<precision_t<Real>> o{series};
        do {
            const Query inner = o.template inside<N>(q);
            const fading fade = fading_of<N>(inner);
            Result n{};
            if (!fade.gone) n = pull_back<N, Query>(o, sample_turned(o, mapped(o, p), inner));
            state = added<Query>(state, n, o.weight(), fade);
        } while (o.advance());
        return total(state);
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(slab<Lane, N> s, const Query& q, Sink sink) const {
        using Result = sample_t<F, Lane, N, Query>;
        const int size = s.size();
        auto* states = s.memory.template take<decltype(started<Result>())>(size);
        octave<precision_t<Lane>> o{series};
        do {
            const Query inner = o.template inside<N>(q);
            const fading fade = fading_of<N>(inner);
            const Lane weight = o.weight();
            const bool last = o.index == series.count - 1;
            if (o.index == 0 && (last || fade.partly))
                storing(states)(0, size, [](int) EDDY_LAMBDA { return started<Result>(); });
            const auto add_fading = [&](int first, int count, auto get) EDDY_LAMBDA {
                storing(states)(first, count, [&](int i) EDDY_LAMBDA {
                    return added<Query>(states[first + i], get(i), weight, fade);
                });
            };
            // The first octave reads no state and the last writes none, which spares two passes over the slab.
            const auto add = [&](int first, int count, auto get) EDDY_LAMBDA {
                const auto onto = [&](const auto& state, int i)
                                      EDDY_LAMBDA { return added<query<>>(state, get(i), weight, fade); };
                const auto* before = states + first;
                if (Query::lengths && fade.partly) add_fading(first, count, get);
                else if (last) sink(first, count, [&](int i) EDDY_LAMBDA { return total(onto(before[i], i)); });
                else if (o.index == 0)
                    storing(states)(first, count, [&](int i) EDDY_LAMBDA { return onto(started<Result>(), i); });
                else storing(states)(first, count, [&](int i) EDDY_LAMBDA { return onto(before[i], i); });
            };
            if (fade.gone) {
                add_fading(0, size, [](int) EDDY_LAMBDA { return Result{}; });
            } else {
                sweep_through<Query>(o, s, add, [&](const slab<Lane, N>& moved, auto out) EDDY_LAMBDA {
                    detail::sweep(source, moved, inner, out);
                });
            }
            if (last && fade.partly) sink(0, size, [states](int i) EDDY_LAMBDA { return total(states[i]); });
        } while (o.advance());
    }

    EDDY_API constexpr summary describe(space domain) const {
        const summary one = Rule::describe(source.describe(domain));
        summary s = one;
        s.spread = s.slope = s.finest = s.coarsest = 0;
        octave<double> o{series};
        do {
            summary part = one;
            s.join(part.zoom(o.frequency()));
            s.spread = in_quadrature(s.spread, part.spread * o.weight());
            s.slope = in_quadrature(s.slope, part.slope * o.weight());
        } while (o.advance());

        s.mean = summary::capped(one.mean * series.total);
        s.spread = most(s.spread, abs(s.mean));
        s.span(one.low * series.total, one.high * series.total);
        if (Rule::damped) s.span(s.low, s.high, 0);
        // Normalised weights are summed exactly as octaves of 1 are. Anything else may round past its bound.
        const auto is_unit = [](const figure& x) { return any(x == 0 || abs(x) == 1); };
        // Terms of one sign never round past 0, though.
        if (!series.normalized || !is_unit(one.low) || !is_unit(one.high)) {
            const figure lowest = any(s.low < 0) ? -unbounded : 0;
            const figure highest = any(s.high > 0) ? unbounded : 0;
            s.loosen().keep_within(lowest, highest);
        }
        if (series.rotates) {
            s.sweeps = false;
            s.untileable = "tile: a fractal's rotation turns the lattice off the axes, so it cannot tile";
        }
        return s;
    }

private:
    /// How much of an octave is left at this level of detail, and what replaces the rest.
    struct fading {
        bool partly = false;
        bool gone = false;
        literal left{};
        literal mean{};
    };

    template <int N, class Query>
    EDDY_INLINE constexpr fading fading_of([[maybe_unused]] const Query& q) const {
        if constexpr (Query::lengths) {
            if (q.footprint > 0) return fading_at(q.footprint, {N, q.times});
        }
        return {};
    }

    EDDY_APART constexpr fading fading_at(double footprint, space domain) const {
        const summary one = Rule::describe(source.describe(domain));
        const figure left = smoothstep(0.5, 0.25, one.coarsest * footprint);
        return {any(left < 1), any(left <= 0), left, one.mean};
    }

    template <class Octave, class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample_turned(const Octave& o, vec<Real, N> p, const Query& q) const {
        using Lane = lane_t<Real>;
        const bool turns = series.rotates && o.index > 0;
        if (turns) [[unlikely]]
            p = turned(within_reach(p), Lane(o.cosine.lanes), Lane(o.sine.lanes));
        auto n = detail::sample(source, p, q);
        if constexpr (Query::slopes) {
            if (turns) [[unlikely]] {
                n = per_number(
                    [&](const dual<Real, N>& x) EDDY_LAMBDA {
                        const auto back = turned(make_vec<N>([&](int a) EDDY_LAMBDA { return x.slope[a]; }),
                                                 Lane(o.cosine.lanes), Lane((-o.sine).lanes));
                        return dual<Real, N>(x.value, [&](int a) EDDY_LAMBDA { return back[a]; });
                    },
                    n);
            }
        }
        return n;
    }

    template <class Result>
    EDDY_INLINE static constexpr auto started() {
        return per_part([](const auto& n) EDDY_LAMBDA { return Rule::start(n); }, Result{});
    }

    template <class Query, class State, class Result, class Weight>
    EDDY_INLINE static constexpr State added(const State& state, const Result& n, const Weight& weight,
                                             [[maybe_unused]] const fading& fade) {
        Result shaped = per_part([](const auto& x) EDDY_LAMBDA { return Rule::shape(x); }, n);
        if constexpr (Query::lengths) {
            if (fade.partly) {
                shaped = per_number([&]<class X>(const X& x)
                                        EDDY_LAMBDA { return mix(read<X>(fade.mean), x, read<X>(fade.left)); },
                                    shaped);
            }
        }
        return per_part([&](const auto& sum, const auto& x) EDDY_LAMBDA { return Rule::add(sum, x, weight); }, state,
                        shaped);
    }

    template <class State>
    EDDY_INLINE static constexpr auto total(const State& state) {
        return per_part([](const auto& sum) EDDY_LAMBDA { return Rule::total(sum); }, state);
    }
};

template <class Rule, field_like F>
EDDY_API constexpr auto make_fractal(const F& f, const fractal_options& options) {
    return fractal<Rule, field_t<F>>(as_field(f), options);
}

} // namespace detail

// The ranges below are for a field in [-1, 1], with `normalize` on.

/// Fractional Brownian motion: the weighted sum of the octaves. It lies within +-amplitude.
template <field_like F>
EDDY_API constexpr auto fbm(const F& f, const fractal_options& options = {}) {
    return detail::make_fractal<detail::rule::fbm>(f, options);
}

/// The weighted sum of |octave|, for billows and flames. It lies in [0, amplitude], and has creases.
template <field_like F>
EDDY_API constexpr auto turbulence(const F& f, const fractal_options& options = {}) {
    return detail::make_fractal<detail::rule::turbulence>(f, options);
}

/// The weighted sum of 1 - |octave|, for ridges. It lies in [0, amplitude], and has creases.
template <field_like F>
EDDY_API constexpr auto ridged(const F& f, const fractal_options& options = {}) {
    return detail::make_fractal<detail::rule::ridged>(f, options);
}

/// Sharp ridges with smooth valleys: each (1 - |octave|)^2 is weighted by those before. In [0, amplitude].
template <field_like F>
EDDY_API constexpr auto ridged_multifractal(const F& f, const fractal_options& options = {}) {
    return detail::make_fractal<detail::rule::ridged_multifractal>(f, options);
}

/// Rough heights with smooth lowlands: each (1 + octave) / 2 is weighted by those before. In [0, amplitude].
template <field_like F>
EDDY_API constexpr auto hybrid_multifractal(const F& f, const fractal_options& options = {}) {
    return detail::make_fractal<detail::rule::hybrid_multifractal>(f, options);
}

/// fBm whose detail is damped on slopes, for an eroded look. It lies within +-amplitude, and costs a gradient.
template <field_like F>
EDDY_API constexpr auto eroded(const F& f, const fractal_options& options = {}) {
    return detail::make_fractal<detail::rule::eroded>(with_gradient(f), options);
}

} // namespace eddy
