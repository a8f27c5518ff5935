// A fractal's gain that varies through space. The series then has a gain of 1, and this one goes into the damping.
#pragma once

#include "../channels.hpp"
#include "fractal_options.hpp"

namespace eddy::detail {

/// The gain at one point.
template <class X>
struct local_gain {
    X value;

    template <class Y>
    EDDY_INLINE constexpr Y operator()(const Y& damping) const {
        return damping * value;
    }
};

template <field G>
struct varying_gain : adaptor<varying_gain<G>, pinned_field<G>> {
    static constexpr double largest = 8; ///< Its 31st power is finite in float, with room to spare.

    pinned_field<G> source;
    int count;
    literal last_share;
    bool normalized;

    EDDY_API constexpr varying_gain(const pinned_field<G>& gain, const fractal_options& o)
        : varying_gain::adaptor(gain), source(gain), count((enforce(o), o.count())), last_share(o.last_share()),
          normalized(o.normalize) {}

    /// From the source's value.
    template <class X>
    EDDY_INLINE static constexpr local_gain<X> of(const X& value) {
        static_assert(number<X>, "eddy: a fractal's gain is a scalar field");
        return {clamp(value, 0, largest)};
    }

    /// The first octave's damping.
    template <class X>
    EDDY_INLINE constexpr X first(const local_gain<X>& gain) const {
        return normalized ? 1 / sum_of_powers(gain.value) : X(1);
    }

    /// Turns the summary of the fractal at a gain of 1 into its own. `one` is an octave's.
    EDDY_API constexpr void apply_to(summary& s, const summary& one, const repeatable& amplitude, space domain) const {
        const summary gain = source.describe(domain);
        const repeatable lightest = normalized ? 1 : sum_of_powers(of(gain.low).value);
        const repeatable heaviest = normalized ? 1 : sum_of_powers(of(gain.high).value);
        const range weight =
            ranges::multiply({lightest.lanes, heaviest.lanes, true}, {amplitude.lanes, amplitude.lanes, true});
        s.join(gain).shaped_by(gain).span(ranges::multiply(one.values(), weight)).loosen();
        s.mean = capped(one.mean * amplitude * (lightest + heaviest) * 0.5);
        s.doubt().depend_on(normalized);
    }

private:
    template <class X>
    EDDY_INLINE constexpr X sum_of_powers(const X& gain) const {
        X sum = read<X>(last_share);
        for (int i = 1; i < count; ++i) sum = sum * gain + 1;
        return sum;
    }
};

} // namespace eddy::detail
