// The running sum of a fractal's octaves. Point calls, batches and grids all add them up with this.
#pragma once

#include "fractal_rules.hpp"

namespace eddy::detail {

/// How much of an octave is left at a level of detail, and what replaces the rest.
struct fading {
    bool partly = false;
    bool gone = false;
    estimate left = 1;
    estimate mean = 0;

    /// For an octave with `cells` of its own from one sample to the next.
    EDDY_INLINE static constexpr fading at(const estimate& cells, const repeatable& mean) {
        if (!cells.timed() && !cells.above(0.25)) return {};
        const estimate t = ((cells + -0.5) * -4).at_least(0).at_most(1);
        const estimate left = (t * t * (3 + t * -2)).at_most(1);
        return {left.timed() || any(left.value < 1), !left.timed() && !left.above(0), left, mean};
    }
};

/// `Result` is an octave's, which may have channels and components.
template <class Rule, class Result>
struct octave_sum {
    struct starting {
        template <class X>
        EDDY_INLINE constexpr auto operator()(const X& n) const {
            return Rule::start(n);
        }
    };
    decltype(per_part(starting{}, Result{})) state;

    EDDY_INLINE static constexpr octave_sum empty() { return {per_part(starting{}, Result{})}; }

    template <class Lane>
    EDDY_INLINE constexpr octave_sum plus(const Result& octave, const Lane& weight, const fading& fade = {}) const {
        Result shaped = per_part([](const auto& x) EDDY_LAMBDA { return Rule::shape(x); }, octave);
        if (fade.partly) {
            shaped = per_number(
                [&](const auto& x) EDDY_LAMBDA { return op::mix::of(read<Lane>(fade.mean), x, read<Lane>(fade.left)); },
                shaped);
        }
        return {per_part([&](const auto& sum, const auto& x) EDDY_LAMBDA { return Rule::add(sum, x, weight); }, state,
                         shaped)};
    }

    EDDY_INLINE constexpr auto total() const {
        return per_part([](const auto& sum) EDDY_LAMBDA { return Rule::total(sum); }, state);
    }
};

} // namespace eddy::detail
