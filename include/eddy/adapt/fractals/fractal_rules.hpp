// How each kind of fractal shapes its octaves and adds them up. A rule has:
//
//   shape(n)                  An octave's value, before it is weighted.
//   describe(summary)         The summary of that.
//   start(n), add(state, shaped, weight), total(state)   The running sum.
//   signed_octaves            Whether a shaped octave lies in [-1, 1], and not in [0, 1], for a field in [-1, 1].
#pragma once

#include "../shaping/pointwise_summary.hpp"

#include "../../core/result.hpp"

namespace eddy::detail::rule {

/// A plain weighted sum.
struct fbm {
    template <class X>
    EDDY_INLINE static constexpr const X& shape(const X& n) {
        return n;
    }
    EDDY_API static constexpr summary describe(const summary& s) { return s; }

    template <class X>
    EDDY_INLINE static constexpr X start(const X& /*n*/) {
        return 0;
    }
    template <class X, class W>
    EDDY_INLINE static constexpr X add(const X& sum, const X& shaped, const W& weight) {
        return sum + shaped * weight;
    }
    template <class X>
    EDDY_INLINE static constexpr X total(const X& sum) {
        return sum;
    }
    static constexpr bool damped = false; ///< Whether an octave can count for less than its weight.
    static constexpr bool linear = true;  ///< Whether `shape` leaves an octave as it is.
    static constexpr bool signed_octaves = true;
};

struct turbulence : fbm {
    static constexpr bool linear = false;
    static constexpr bool signed_octaves = false;

    template <class X>
    EDDY_INLINE static constexpr X shape(const X& n) {
        return abs(n);
    }
    EDDY_API static constexpr summary describe(const summary& s) { return summarise(op::abs{}, s); }
};

struct ridged : fbm {
    static constexpr bool linear = false;
    static constexpr bool signed_octaves = false;

    template <class X>
    EDDY_INLINE static constexpr X shape(const X& n) {
        return 1 - abs(n);
    }
    EDDY_API static constexpr summary describe(const summary& noise) {
        summary s = turbulence::describe(noise);
        s.mean = 1 - s.mean;
        s.spread = abs(s.mean);
        return s.span(1 - s.high, 1 - s.low);
    }
};

template <class X, class Carry>
struct running {
    X sum;
    Carry carry;
};

/// Each octave is scaled by twice the one before, up to 1, so low ground stays smooth. After Musgrave, in
/// "Texturing and Modeling: A Procedural Approach".
struct multifractal {
    template <class X>
    EDDY_INLINE static constexpr running<X, X> start(const X& /*n*/) {
        return {0, 1};
    }
    template <class X, class W>
    EDDY_INLINE static constexpr running<X, X> add(const running<X, X>& state, const X& shaped, const W& weight) {
        const X signal = shaped * state.carry;
        return {state.sum + signal * weight, clamp(signal * 2, 0, 1)};
    }
    template <class State>
    EDDY_INLINE static constexpr auto total(const State& state) {
        return state.sum;
    }
    static constexpr bool damped = true;
    static constexpr bool linear = false;
    static constexpr bool signed_octaves = false;
};

struct ridged_multifractal : multifractal {
    template <class X>
    EDDY_INLINE static constexpr X shape(const X& n) {
        const X ridge = ridged::shape(n);
        return ridge * ridge;
    }
    EDDY_API static constexpr summary describe(const summary& noise) {
        const summary ridge = ridged::describe(noise);
        summary s = summarise(op::multiply{}, ridge, ridge);
        return s.span(0, s.high);
    }
};

struct hybrid_multifractal : multifractal {
    template <class X>
    EDDY_INLINE static constexpr X shape(const X& n) {
        return (n + 1) * 0.5;
    }
    EDDY_API static constexpr summary describe(summary s) {
        s.mean = shape(s.mean);
        s.spread = abs(s.mean);
        s.slope = s.slope * 0.5;
        return s.span(shape(s.low), shape(s.high));
    }
};

/// Each octave is divided by 1 + |g|^2, where g sums the gradients of the octaves so far, each in its own
/// cells. After Quilez, "Value Noise Derivatives" (2008). Its octaves are `value_gradient`s.
struct eroded : fbm {
    template <class X, class G>
    EDDY_INLINE static constexpr running<X, G> start(const value_gradient<X, G>& /*n*/) {
        static_assert(number<X>, "eddy: eroded needs a scalar field");
        return {0, make_vec<size_of<G>>([](int) EDDY_LAMBDA { return X(0); })};
    }
    template <class X, class G, class W>
    EDDY_INLINE static constexpr running<X, G> add(const running<X, G>& state, const value_gradient<X, G>& n,
                                                   const W& weight) {
        const G slopes = state.carry + n.gradient;
        return {state.sum + n.value / (1 + dot(slopes, slopes)) * weight, slopes};
    }
    template <class State>
    EDDY_INLINE static constexpr auto total(const State& state) {
        return state.sum;
    }
    static constexpr bool damped = true;
};

} // namespace eddy::detail::rule
