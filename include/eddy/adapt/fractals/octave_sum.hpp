// The running sum of a fractal's octaves. Point calls, batches and grids all add them up with this.
#pragma once

#include "fractal_rules.hpp"
#include "octave.hpp"

namespace eddy::detail {

/// How much of an octave is left at a level of detail, and what replaces the rest.
struct fading {
    bool partly = false;
    bool gone = false;
    estimate left = 1;
    estimate mean = 0;

    /// Whether an octave with `cells` of its own from one sample to the next may fade.
    EDDY_INLINE static constexpr bool starts(const estimate& cells) { return cells.timed() || cells.above(0.25); }
    EDDY_INLINE static constexpr fading at(const estimate& cells, const repeatable& mean) {
        if (!starts(cells)) return {};
        const estimate t = ((cells + -0.5) * -4).at_least(0).at_most(1);
        const estimate left = (t * t * (3 + t * -2)).at_most(1);
        return {left.timed() || any(left.value < 1), !left.timed() && !left.above(0), left, mean};
    }
};

/// The factor by which a shaped octave damps those after it: 1 at the top of its range, and 1 - weighting at the
/// bottom.
template <class Rule, number X, class Lane>
EDDY_INLINE constexpr X damping_by(const Rule& rule, const X& shaped, const Lane& weighting) {
    const Lane slope = rule.signed_octaves ? weighting * 0.5 : weighting;
    return clamp(shaped * slope + (1 - slope), 1 - weighting, 1);
}

/// `Result` is an octave's, which may have channels and components.
template <class Rule, class Result>
struct octave_sum : Rule {
    struct starting {
        template <class X>
        EDDY_INLINE constexpr auto operator()(const X& n) const {
            return Rule::start(n);
        }
    };
    struct value_of {
        template <class X>
        EDDY_INLINE constexpr auto operator()(const X& n) const {
            if constexpr (is_value_gradient<X>) return n.value;
            else return n;
        }
    };
    /// What each part of the next octave is multiplied by, besides its weight.
    using damping = decltype(per_part(value_of{}, Result{}));

    decltype(per_part(starting{}, Result{})) state;

    EDDY_INLINE static constexpr octave_sum empty(const Rule& rule) { return {rule, per_part(starting{}, Result{})}; }

    template <class X>
    EDDY_INLINE static constexpr damping damping_of(const X& all) {
        return per_part([&]<class Part>(const Part& /*part*/) EDDY_LAMBDA { return Part(all); }, damping{});
    }

    template <class Lane>
    EDDY_INLINE constexpr octave_sum plus(const Result& octave, const Lane& weight, const fading& fade = {}) const {
        const Rule& rule = *this;
        if (!fade.partly)
            return {rule, per_part([&](const auto& sum, const auto& x)
                                       EDDY_LAMBDA { return rule.add(sum, rule.shape(x), weight); },
                                   state, octave)};
        return {rule, per_part([&](const auto& sum, const auto& x) EDDY_LAMBDA { return rule.add(sum, x, weight); },
                               state, shaped<Lane>(octave, fade))};
    }

    /// The same for an octave that is damped `by`. That becomes the next one's damping, with `gain(damping)` applied.
    template <class Lane, class Gain>
    EDDY_INLINE constexpr octave_sum plus(const Result& octave, const Lane& weight, const fading& fade, damping& by,
                                          const octave_series& series, const Gain& gain) const {
        const Result n = shaped<Lane>(octave, fade);
        const Rule& rule = *this;
        const octave_sum sum{rule, per_part([&](const auto& before, const auto& x, const auto& left)
                                                EDDY_LAMBDA { return rule.add(before, x, left * weight); },
                                            state, n, by)};
        by = per_part(
            [&](auto left, const auto& x) EDDY_LAMBDA {
                if (series.weighted) left = left * damping_by(rule, value_of{}(x), read<Lane>(series.weighting));
                return gain(left);
            },
            by, n);
        return sum;
    }

    EDDY_INLINE constexpr auto total() const {
        return per_part([](const auto& sum) EDDY_LAMBDA { return Rule::total(sum); }, state);
    }

private:
    template <class Lane>
    EDDY_INLINE constexpr Result shaped(const Result& octave, const fading& fade) const {
        const Rule& rule = *this;
        Result whole = per_part([&](const auto& x) EDDY_LAMBDA { return rule.shape(x); }, octave);
        if (!fade.partly) return whole;
        return per_number([&](const auto& x)
                              EDDY_LAMBDA { return op::mix::of(read<Lane>(fade.mean), x, read<Lane>(fade.left)); },
                          whole);
    }
};

/// The gain of a fractal whose series has it in its weights already.
struct fixed_gain {
    static constexpr field_kind kind{};

    template <class X>
    EDDY_INLINE constexpr X operator()(const X& damping) const {
        return damping;
    }
};

} // namespace eddy::detail
