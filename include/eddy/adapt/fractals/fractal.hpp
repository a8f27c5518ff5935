// Fractals: sums of a field at rising frequencies.
#pragma once

#include "../domain/carry.hpp"
#include "../gradient.hpp"
#include "lod_bias.hpp"
#include "octave.hpp"
#include "octave_lanes.hpp"
#include "octave_sum.hpp"
#include "varying_gain.hpp"

namespace eddy {
namespace detail {

template <class F>
inline constexpr bool is_smooth_core = false;
template <class Formula>
inline constexpr bool is_smooth_core<basic_core<Formula>> = requires { Formula::statistics; };

/// Every smooth core's average is known, unless its octaves damp each other.
template <class Rule, class F>
concept has_known_mean = is_smooth_core<F> && !Rule::damped;

template <class Rule, field F, field Gain = fixed_gain>
struct fractal : adaptor<fractal<Rule, F, Gain>, F, Gain> {
    static constexpr bool gain_varies = !std::same_as<Gain, fixed_gain>;
    static constexpr field_kind kind = (F::kind | Gain::kind)
                                           .swept_only_if(F::kind.swept)
                                           .giving_vectors(F::kind.vectors && !std::derived_from<Rule, rule::eroded>);
    static constexpr abilities handles{.channels = true, .origin = true, .outlined = kind.size <= 4};

    F source;
    octave_series series;
    Gain gain;
    Rule rule; ///< It is empty, unless a graph chooses it at run time.

    EDDY_API constexpr fractal(const F& f, const fractal_options& options, const Gain& g, const Rule& by)
        : fractal::adaptor(f, g), source(f), series(options), gain(g), rule(by) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        detail_level level = level_for<N>(q);
        auto sum = summed(p, q, level);
        if (level.shifts) sum = bias_for<Real, N>(q).added_to(sum);
        return sum;
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(slab<Lane, N> s, const Query& q, Sink sink) const {
        using Result = sample_t<F, Lane, N, Query>;
        using Sum = octave_sum<Rule, Result>;
        const int size = s.size();
        Sum* sums = s.memory.template take<Sum>(size);
        const detail_level level = level_for<N>(q);
        const lod_bias bias = level.shifts ? bias_for<Lane, N>(q) : lod_bias{};
        const bool damps = gain_varies || series.weighted;
        auto* dampings = s.memory.template take<typename Sum::damping>(damps ? size : 0);
        const auto gain_at = swept_gain(s, q);
        for (int i = 0; i < size && damps; ++i) dampings[i] = first_damping<Sum>(gain_at(i));

        octave o{series};
        do {
            const Query inner = o.inside<N>(q);
            const fading fade = level.fading_for(inner);
            const Lane weight = read<Lane>(series.weight(o.index));
            const bool last = o.index == series.count - 1;
            const bool plainly = !damps && !fade.partly && !(last && level.shifts);
            if (o.index == 0 && (last || !plainly))
                storing(sums)(0, size, [](int) EDDY_LAMBDA { return Sum::empty({}); });
            const auto add_slowly = [&](int first, int count, auto get) EDDY_LAMBDA {
                for (int i = 0, k = first; i < count; ++i, ++k) {
                    const Result n = get(i);
                    sums[k] = damps ? sums[k].plus(n, weight, fade, dampings[k], series, gain_at(k))
                                    : sums[k].plus(n, weight, fade);
                }
            };
            // The first octave reads no sum and the last writes none, which spares two passes over the slab.
            const auto add = [&](int first, int count, auto get) EDDY_LAMBDA {
                const auto onto = [&](const Sum& sum, int i) EDDY_LAMBDA { return sum.plus(get(i), weight); };
                const Sum* before = sums + first;
                if (!plainly) add_slowly(first, count, get);
                else if (last) sink(first, count, [&](int i) EDDY_LAMBDA { return onto(before[i], i).total(); });
                else if (o.index == 0)
                    storing(sums)(first, count, [&](int i) EDDY_LAMBDA { return onto(Sum::empty({}), i); });
                else storing(sums)(first, count, [&](int i) EDDY_LAMBDA { return onto(before[i], i); });
            };
            if (fade.gone) {
                add_slowly(0, size, [](int) EDDY_LAMBDA { return Result{}; });
            } else {
                sweep_through<Query>(o, s, add, [&](const slab<Lane, N>& moved, auto out) EDDY_LAMBDA {
                    detail::sweep(source, moved, inner, out);
                });
            }
            if (last && !plainly) sink(0, size, [&](int i) EDDY_LAMBDA { return bias.added_to(sums[i].total()); });
        } while (o.advance());
    }

    EDDY_API constexpr summary describe(space domain) const {
        const summary noise = source.describe(domain);
        const summary one = describe_octave(rule, noise);
        summary s = one;
        s.finest = capped(one.finest * series.highest);
        s.coarsest = capped(one.coarsest * series.lowest);
        for (int a = 0; a < 4; ++a) s.zoom_axis(a, series.highest);
        // Octaves are independent, so on average each damps the rest as its mean would.
        const repeatable damping = damping_by(rule, one.mean, repeatable(series.weighting.wide));
        repeatable share = 1;
        repeatable weights = 0;
        s.spread = s.slope = 0;
        for (int i = 0; i < series.count && (domain.statistics || series.weighted); ++i, share = share * damping) {
            const repeatable weight = series.weighted ? share * series.wide.weight[i] : series.wide.weight[i];
            const estimate slope = capped(one.slope * abs(series.wide.frequency[i]));
            s.spread = in_quadrature(s.spread, one.spread * weight);
            s.slope = in_quadrature(s.slope, slope * weight);
            weights = weights + weight;
        }
        s.mean = capped(one.mean * (series.weighted ? weights : series.total));
        s.spread = s.spread.at_least(abs(s.mean));
        set_bounds(s, one);

        s.mean_known = one.mean_known && (!series.weighted || noise.bell);
        s.slope_known = one.slope_known && !rule.damped && !series.weighted && series.decorrelates &&
                        (rule.linear || !kind_of(source).curled);
        s.fades = true;
        s.bell = false;
        if (series.rotates) {
            s.sweeps = false;
            s.untileable = "tile: a fractal's rotation turns the lattice off the axes, so it cannot tile";
            const double finest = s.most_cells();
            s.cells = {finest, finest, finest, finest};
        }
        if constexpr (gain_varies) {
            gain.apply_to(s, one, series.wide.weight[0], domain);
            if (rule.damped || series.weighted) s.span(s.low, s.high, 0);
        }
        return s.depend_on(series.identity);
    }

private:
    /// What a query's footprint means for this fractal.
    struct detail_level {
        estimate cells = 0; ///< The source's own frequency.
        repeatable mean = 0;
        bool shifts = false; ///< Whether it fades octaves whose average may not be `mean`.

        template <class Query>
        EDDY_INLINE constexpr fading fading_for([[maybe_unused]] const Query& inner) const {
            if constexpr (Query::has(feature::footprint)) return fading::at(cells * inner.footprint, mean);
            else return {};
        }
    };

    template <int N, class Query>
    EDDY_INLINE constexpr detail_level level_for([[maybe_unused]] const Query& q) const {
        if constexpr (Query::has(feature::footprint)) {
            if (!is_smooth_core<F> && !q.footprint.above(0)) return {};
            if constexpr (is_smooth_core<F>) {
                constexpr detail_level known = level_of(describe_octave(Rule{}, F{}.describe(N)));
                return at_footprint(known, q.footprint);
            } else {
                return at_footprint(level_in(q.template domain<N>()), q.footprint);
            }
        }
        return {};
    }

    /// The level at a footprint that fades every octave.
    EDDY_API static constexpr detail_level level_of(const summary& one) {
        return {one.coarsest, clamp(one.mean, one.low, one.high), !one.mean_known};
    }
    EDDY_APART constexpr detail_level level_in(space domain) const {
        return level_of(describe_octave(rule, source.describe(domain)));
    }

    EDDY_INLINE constexpr detail_level at_footprint(detail_level level, const estimate& footprint) const {
        if (!level.shifts) return level;
        level.shifts = fading::starts(level.cells * footprint * series.highest);
        return level;
    }

    /// The fractal without its `lod_bias`, for that to measure.
    struct unshifted : field_base<unshifted> {
        static constexpr field_kind kind{.padded = F::kind.padded};
        static constexpr abilities handles = passes_on;
        const fractal& whole;

        template <class Real, int N, class Query>
        EDDY_API constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
            return whole.summed(p, q, whole.template level_for<N>(q));
        }
        EDDY_API constexpr summary describe(space domain) const { return whole.describe(domain); }
    };

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr lod_bias bias_for([[maybe_unused]] const Query& q) const {
        if constexpr (Query::has(feature::footprint) && !has_known_mean<Rule, F>)
            return lod_bias::of<measuring_t<Real>, N>(unshifted{{}, *this}, q.footprint, q.template domain<N>());
        else return {};
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto summed(const vec<Real, N>& p, const Query& q, const detail_level& level) const {
        using Result = decltype(detail::sample(source, p, q));
        using Sum = octave_sum<Rule, Result>;
        Sum sum = Sum::empty(rule);
        const auto gain_here = [&]() EDDY_LAMBDA {
            if constexpr (gain_varies) return gain.of(detail::sample(gain.source, p, q));
            else return gain;
        }();
        auto damping = first_damping<Sum>(gain_here);
        if constexpr (octaves_fit_lanes<F, Real, Query>) {
            if (can_spread() && octaves_at_point<decltype(F::formula), precision_t<Real>, N, Query>::help(series, p, q))
                return summed_in_lanes(sum, damping, gain_here, p, q, level);
        }
        octave o{series};
        do {
            Query inner = o.inside<N>(q); // GCC keeps a const local in memory.
            const fading fade = level.fading_for(inner);
            add<Real>(sum, damping, gain_here, o.index,
                      fade.gone ? Result{} : unmapped<Query::slopes>(o, sample_turned(o, mapped(o, p), inner)), fade);
        } while (o.advance());
        return sum.total();
    }

    /// The rest of `summed` at a single point, whose octaves lie side by side in the lanes.
    template <class Sum, class Damping, class Local, class Real, int N, class Query>
    EDDY_INLINE auto summed_in_lanes(Sum sum, Damping& damping, const Local& gain_here, const vec<Real, N>& p,
                                     const Query& q, const detail_level& level) const {
        repeatable footprint = 0;
        if constexpr (Query::has(feature::footprint)) footprint = N > q.times ? q.footprint.value : 0;
        const auto cells_in = [&](double frequency)
                                  EDDY_LAMBDA { return level.cells.value * (abs(repeatable(frequency)) * footprint); };
        const bool fades = Query::has(feature::footprint) && fading::starts(cells_in(series.highest));
        int first = 0;
        do {
            octaves_at_point<decltype(F::formula), precision_t<Real>, N, Query> found(source, series, p, q, first);
            const int end = series.count - first < 8 ? series.count : first + 8;
            if (!gain_varies && !series.weighted && !fades) {
                for (int i = first; i < end; ++i) sum = sum.plus(found[i - first], read<Real>(series.weight(i)));
                continue;
            }
            for (int i = first; i < end; ++i) {
                const fading fade = fades ? fading::at(cells_in(series.wide.frequency[i]), level.mean) : fading{};
                add<Real>(sum, damping, gain_here, i, found[i - first], fade);
            }
        } while ((first += 8) < series.count);
        return sum.total();
    }

    template <class Real, class Result, class Damping, class Local>
    EDDY_INLINE constexpr void add(octave_sum<Rule, Result>& sum, Damping& damping, const Local& gain_here, int index,
                                   const Result& n, const fading& fade) const {
        const auto weight = read<Real>(series.weight(index));
        if (gain_varies || series.weighted) sum = sum.plus(n, weight, fade, damping, series, gain_here);
        else sum = sum.plus(n, weight, fade);
    }

    /// The function from a result's index in the slab to the gain there.
    template <class Lane, int N, class Query>
    EDDY_INLINE auto swept_gain([[maybe_unused]] slab<Lane, N>& s, [[maybe_unused]] const Query& q) const {
        if constexpr (gain_varies)
            return [values = swept_values(gain.source, s, q)](int i) EDDY_LAMBDA { return Gain::of(values[i]); };
        else return [](int) EDDY_LAMBDA { return fixed_gain{}; };
    }

    template <class Sum, class Local>
    EDDY_INLINE constexpr auto first_damping([[maybe_unused]] const Local& here) const {
        if constexpr (gain_varies) return Sum::damping_of(gain.first(here));
        else return Sum::damping_of(1);
    }

    /// The summary of one octave, shaped.
    EDDY_API static constexpr summary describe_octave(const Rule& by, const summary& noise) {
        summary one = by.describe(noise);
        // The average of |n| is known for a smooth core, and damping keeps only an average of 0.
        one.mean_known = noise.mean_known && (by.linear || noise.bell) && (!by.damped || (by.linear && noise.bell));
        one.slope_known = noise.slope_known;
        one.finest_known = noise.finest_known;
        return one;
    }

    EDDY_API constexpr void set_bounds(summary& s, const summary& one) const {
        s.span(one.low * series.total, one.high * series.total);
        if (rule.damped || series.weighted) s.span(s.low, s.high, 0);
        // Normalised weights are summed exactly as octaves of 1 are. Anything else may round past its bound.
        const auto is_unit = [](const repeatable& x) { return any(x == 0 || abs(x) == 1); };
        // Terms of one sign never round past 0, though.
        if (!series.normalized || !is_unit(one.low) || !is_unit(one.high)) {
            const repeatable lowest = any(s.low < 0) ? -unbounded : 0;
            const repeatable highest = any(s.high > 0) ? unbounded : 0;
            s.loosen().keep_within(lowest, highest);
        }
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample_turned(const octave& o, vec<Real, N> p, const Query& q) const {
        if (o.turns()) [[unlikely]]
            p = o.turn(within_reach(p), q);
        auto n = detail::sample(source, p, q);
        if (o.turns()) [[unlikely]] {
            n = pull_back<Query::slopes>(n, [&](const auto& slopes) EDDY_LAMBDA { return o.turn(slopes, q, true); });
            n = per_channel([&](const auto& one) EDDY_LAMBDA { return carried_back<N>(o, one, q); }, n);
        }
        return n;
    }

    /// The vectors of a flow turn with their octave, so that the sum has no divergence.
    template <int N, class Result, class Query>
    EDDY_INLINE constexpr Result carried_back([[maybe_unused]] const octave& o, const Result& v,
                                              [[maybe_unused]] const Query& q) const {
        if constexpr (F::kind.curled && flow_result<Result, N, Query>) {
            if (rule.linear && kind_of(source).curled) return o.turn(v, q, true);
        }
        return v;
    }
};

template <class Rule, field_like F>
EDDY_API constexpr auto make_fractal(const Rule& rule, const F& f, const fractal_options& options) {
    return fractal<Rule, field_t<F>>(as_field(f), options, {}, rule);
}

template <class Rule, field_like F, field_like G>
EDDY_API constexpr auto make_fractal(const Rule& rule, const F& f, const fractal_options& options, const G& gain) {
    fractal_options level = options;
    level.gain = 1;
    level.normalize = false;
    return fractal<Rule, field_t<F>, varying_gain<field_t<G>>>(as_field(f), level, {pinned(gain), options}, rule);
}

} // namespace detail

// The ranges below are for a field in [-1, 1], with `normalize` on. A field after the options takes the place of
// their `gain`, and is kept from 0 to 8.

/// Fractional Brownian motion: the weighted sum of the octaves. It lies within +-amplitude.
template <field_like F, field_like... Gain>
EDDY_API constexpr auto fbm(const F& f, const fractal_options& options = {}, const Gain&... gain) {
    return detail::make_fractal(detail::rule::fbm{}, f, options, gain...);
}

/// The weighted sum of |octave|, for billows and flames. It lies in [0, amplitude], and has creases.
template <field_like F, field_like... Gain>
EDDY_API constexpr auto turbulence(const F& f, const fractal_options& options = {}, const Gain&... gain) {
    return detail::make_fractal(detail::rule::turbulence{}, f, options, gain...);
}

/// The weighted sum of 1 - |octave|, for ridges. It lies in [0, amplitude], and has creases.
template <field_like F, field_like... Gain>
EDDY_API constexpr auto ridged(const F& f, const fractal_options& options = {}, const Gain&... gain) {
    return detail::make_fractal(detail::rule::ridged{}, f, options, gain...);
}

/// Sharp ridges with smooth valleys: each (1 - |octave|)^2 is weighted by those before. In [0, amplitude].
template <field_like F, field_like... Gain>
EDDY_API constexpr auto ridged_multifractal(const F& f, const fractal_options& options = {}, const Gain&... gain) {
    return detail::make_fractal(detail::rule::ridged_multifractal{}, f, options, gain...);
}

/// Rough heights with smooth lowlands: each (1 + octave) / 2 is weighted by those before. In [0, amplitude].
template <field_like F, field_like... Gain>
EDDY_API constexpr auto hybrid_multifractal(const F& f, const fractal_options& options = {}, const Gain&... gain) {
    return detail::make_fractal(detail::rule::hybrid_multifractal{}, f, options, gain...);
}

/// fBm whose detail is damped on slopes, for an eroded look. It lies within +-amplitude, and costs a gradient.
template <field_like F, field_like... Gain>
EDDY_API constexpr auto eroded(const F& f, const fractal_options& options = {}, const Gain&... gain) {
    return detail::make_fractal(detail::rule::eroded{}, with_gradient(f), options, gain...);
}

} // namespace eddy
