// The fractals, and level of detail.
#pragma once

#include "../../adapt/fractals/fractal.hpp"
#include "../../adapt/fractals/lod.hpp"
#include "rows.hpp"

namespace eddy::detail::graphs {

/// The options of a fractal's node. Its frequencies and its weights may be live.
class fractal_arguments {
public:
    enum place { source, octaves, frequency, amplitude, lacunarity, gain, rotation, normalize, decorrelate, weighting };

    const bool gain_varies;
    fractal_options options{};

    EDDY_APART explicit fractal_arguments(const call& c) : gain_varies(c.has(gain) && c[gain].is_field()), c_(c) {
        const auto now = [&](place k) { return c.live_number(k).number.wide; };
        options = {c.number(octaves),  now(frequency),      now(amplitude),        now(lacunarity),    now(gain),
                   c.number(rotation), c.number(normalize), c.number(decorrelate), c.number(weighting)};
        if (gain_varies) options.gain = fractal_options{}.gain;
        for (const place k : {frequency, lacunarity}) {
            if (c.has(k)) zoom_by(c[k], c[source]);
        }
    }

    /// Tags a fractal's table. The components of a vector share their tags.
    EDDY_APART void tag(octave_series& series) {
        if (frequency_tag_ == 0)
            frequency_tag_ =
                tagged(series, &octave_series::frequency, c_.live_number(frequency), c_.live_number(lacunarity), 1);
        if (weight_tag_ == 0) {
            const live factor = gain_varies ? live(1) : c_.live_number(gain);
            const double share = options.last_share().lanes;
            live sum = series.normalized ? share : 1;
            for (int i = 1; i < series.count && series.normalized; ++i)
                sum = apply<op::add>(apply<op::multiply>(sum, factor), 1);
            weight_tag_ = tagged(series, &octave_series::weight, apply<op::divide>(c_.live_number(amplitude), sum),
                                 factor, share);
        }
        series.frequency_tag = frequency_tag_;
        series.weight_tag = weight_tag_;
    }

private:
    /// Notes the terms of a geometric series one after another, and returns the first one's tag.
    EDDY_APART static u32 tagged(const octave_series& series, literal (octave_series::*exact)(int) const,
                                 const live& first, const live& factor, double last_share) {
        if (first.number.tag == 0 && factor.number.tag == 0) return 0;
        std::vector<live> terms{first};
        while (count_of(terms) < series.count) terms.push_back(apply<op::multiply>(terms.back(), factor));
        terms.back() = apply<op::multiply>(terms.back(), last_share);
        const u32 tag = following((series.*exact)(0), terms[0]).tag;
        for (int i = 1; i < series.count; ++i) following((series.*exact)(i), at(terms, i));
        return tag;
    }

    const call& c_;
    u32 frequency_tag_ = 0;
    u32 weight_tag_ = 0;
};

/// Any of the rules whose octaves are plain values. A type for each would take five times as long to compile.
class chosen_rule {
public:
    bool damped, linear, signed_octaves;

    template <class Rule>
    EDDY_API explicit chosen_rule(Rule /*rule*/)
        : damped(Rule::damped), linear(Rule::linear), signed_octaves(Rule::signed_octaves), describe(&described<Rule>),
          on_value_(&shaped<Rule, recorded_real>), on_dual_(&shaped<Rule, sloped>) {}

    summary (*describe)(const summary&);
    template <class X>
    EDDY_API X shape(const X& n) const {
        if constexpr (is_dual<X>) return on_dual_(n);
        else return on_value_(n);
    }
    template <class X>
    EDDY_API static rule::running<X, X> start(const X& n) {
        return rule::multifractal::start(n);
    }
    template <class X, class W>
    EDDY_RARE rule::running<X, X> add(const rule::running<X, X>& state, const X& octave, const W& weight) const {
        if (damped) return rule::multifractal::add(state, octave, weight);
        return {rule::fbm::add(state.sum, octave, weight), state.carry};
    }
    template <class X>
    EDDY_API static X total(const rule::running<X, X>& state) {
        return state.sum;
    }

private:
    using sloped = dual<recorded_real, 4>;
    recorded_real (*on_value_)(const recorded_real&);
    sloped (*on_dual_)(const sloped&);

    template <class Rule>
    EDDY_RARE static summary described(const summary& s) {
        return Rule::describe(s);
    }
    template <class Rule, class X>
    EDDY_RARE static X shaped(const X& n) {
        return Rule::shape(n);
    }
};

/// Fading moves each number of an octave towards the mean, and so also its slopes along the axes that the point lacks.
struct padded_eroded : rule::eroded {
    int axes;

    template <class X, class G, class W>
    EDDY_API rule::running<X, G> add(const rule::running<X, G>& state, value_gradient<X, G> n, const W& weight) const {
        for (int a = axes; a < 4; ++a) n.gradient[a] = 0;
        return rule::eroded::add(state, n, weight);
    }
};

template <class Rule>
EDDY_RARE value fractal_by(const Rule& by, const call& c) {
    fractal_arguments given(c);
    if (!accepted(given.options)) return {};
    ++building::current->result.fractals;
    const value source = field_at(c, 0);
    const auto with_gain = [&](const auto&... gain) {
        const auto adapt = [&](const auto& f) {
            auto made = [&] {
                if constexpr (std::same_as<Rule, padded_eroded>)
                    return make_fractal(by, with_gradient(f), given.options, gain...);
                else return make_fractal(by, f, given.options, gain...);
            }();
            given.tag(made.series);
            return made;
        };
        if constexpr (std::same_as<Rule, chosen_rule>) {
            if (by.linear) return on_flow_or_components(source, adapt);
        }
        return on_components(source, adapt);
    };
    return given.gain_varies ? with_gain(input_at(c, given.gain)) : with_gain();
}

template <class Rule>
EDDY_RARE value fractal_node(const call& c) {
    if constexpr (std::same_as<Rule, rule::eroded>) return fractal_by(padded_eroded{{}, c.dimensions}, c);
    else return fractal_by(chosen_rule(Rule{}), c);
}

EDDY_RARE inline value lod_node(const call& c) {
    const value source = field_at(c, 0);
    depend_on_statistics(source, c.dimensions);
    depend_on(c[0].zooms);
    note_measurement(1 + c[0].fractals);
    return on_components(source, [&](const scalar_input& f) {
        auto made = lod(f, c.number(1));
        made.may_shift = made.may_shift && !is_flow(source); // A component does not show that it is a flow's.
        return made;
    });
}

template <class Table>
EDDY_RARE void add_fractals(Table& all) {
    const rows fractals{all, "Fractals"};
    const fractal_options usual{}; // GCC 16.2 crashes on a constexpr one in a template.
    std::vector<node_argument> arguments{
        {"source", kind::field, "What each octave is made of"},
        used_as(role::detail,
                option_of({"octaves", kind::number, "Layers of ever finer detail. A fraction fades the last one in.",
                           usual.octaves, 1, usual.most_octaves})),
        used_as(role::frequency,
                option_of({"frequency", kind::number, "Cells per unit in the first octave", usual.frequency})),
        option_of({"amplitude", kind::number, "With normalize the result's bound, and otherwise the first weight",
                   usual.amplitude}),
        used_as(role::detail,
                option_of({"lacunarity", kind::number,
                           "The frequency's factor from octave to octave. It must be above 0.", usual.lacunarity, 0})),
        used_as(role::gain,
                option_of({"gain", kind::scalar_field,
                           "The weight's factor from octave to octave. A field is kept from 0 to 8.", usual.gain, 0})),
        option_of({"rotation", kind::number, "Radians from octave to octave. It rules out tiling.", usual.rotation}),
        option_of({"normalize", kind::flag, "Divide by the sum of the weights", usual.normalize}),
        option_of({"decorrelate", kind::flag, "Give each octave its own seed and shift", usual.decorrelate}),
        option_of({"weighting", kind::number, "How much a low octave damps those after it", usual.weighting, 0, 1})};
    fractals.add({"fbm", "The weighted sum of the octaves", arguments}, &fractal_node<rule::fbm>);
    fractals
        .add({"turbulence", "The sum of the octaves' sizes, for billows and flames", arguments},
             &fractal_node<rule::turbulence>)
        .other_names = {{"billow", "turbulence"}};
    fractals.add({"ridged", "The sum of 1 less each octave's size, for ridges", arguments},
                 &fractal_node<rule::ridged>);
    fractals.add({"ridged_multifractal", "Sharp ridges with smooth valleys", arguments},
                 &fractal_node<rule::ridged_multifractal>);
    fractals.add({"hybrid_multifractal", "Rough heights with smooth lowlands", arguments},
                 &fractal_node<rule::hybrid_multifractal>);
    arguments[0].kind = kind::scalar_field;
    fractals.add({"eroded", "A sum whose detail is damped on slopes", arguments}, &fractal_node<rule::eroded>)
        .other_names = {{"erosion", "eroded(source)"}};

    fractals.add(
        {"lod",
         "Fades out the octaves that are too fine to show",
         {{"source", kind::field, "A field with fractals in it"},
          used_as(role::length, {"footprint", kind::number, "The distance between samples", {}, 0}, 1.0 / 32)}},
        &lod_node);
}

} // namespace eddy::detail::graphs
