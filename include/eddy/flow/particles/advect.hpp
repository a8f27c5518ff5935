// Moves particles through a flow. One step is a field itself, from where a particle is to where it will be.
#pragma once

#include "../../batch/evaluate.hpp"
#include "keep_out.hpp"

namespace eddy {

/// How a step is taken. They are of order 1, 2 and 4, and read the flow that many times.
enum class integrator { euler, midpoint, rk4 };

struct advect_options {
    option<double> dt = 1;                    ///< The step in time. A negative one runs backwards.
    integrator method = integrator::midpoint; ///< Euler's steps spiral out of eddies, and thin them out.

    template <class Demand>
    EDDY_API constexpr void rules(const Demand& demand) const {
        demand(detail::finite_in_float(dt), "dt must be finite in float", dt);
        demand(method >= integrator::euler && method <= integrator::rk4, "method must be euler, midpoint or rk4",
               static_cast<int>(method));
    }
};

namespace detail {

/// A flow with nothing in its particles' way. Like `kept_out`, it says where a step ends.
template <field Flow>
struct open_flow {
    Flow flow;

    template <class Real, int N>
    EDDY_INLINE static constexpr vec<Real, N> end_of(const vec<Real, N>& /*from*/, const vec<Real, N>& to,
                                                     const literal& /*elapsed*/) {
        return to;
    }
};

template <class F>
inline constexpr bool is_kept_out = false;
template <class F, class O>
inline constexpr bool is_kept_out<kept_out<F, O>> = true;

/// A flow at one moment: a vector field, a constant vector, or `keep_out(...)`.
template <class F>
concept steady = field_like<F> || vector<F> || is_kept_out<F>;

template <steady F>
EDDY_API constexpr auto as_moment(const F& f) {
    if constexpr (is_kept_out<F>) return f;
    else return open_flow<field_t<F>>{as_field(f)};
}

/// It is apart, so that the compiler says it once, and not for each instruction set.
template <bool Fits>
EDDY_INLINE constexpr void require_flow() {
    static_assert(Fits, "eddy: advect needs a vector field with the particles' dimensions, such as a curl");
}

/// An explicit Runge-Kutta step in which each stage looks ahead along the one before.
struct runge_kutta {
    struct stage {
        int moment;     ///< 0 for the start of the step, 1 for its middle and 2 for its end.
        literal ahead;  ///< Along the last stage's velocity, in time.
        literal weight; ///< Of its own velocity in the step, in time.
    };
    array<stage, 4> stages{};
    int count;

    EDDY_API constexpr explicit runge_kutta(const advect_options& o) : count(1 << static_cast<int>(o.method)) {
        constexpr int halves[4] = {0, 1, 1, 2};
        constexpr int sixths[3][4] = {{6}, {0, 6}, {1, 2, 2, 1}};
        const single<double> dt = o.dt.value;
        for (int s = 0; s < count; ++s)
            stages[s] = {halves[s], dt * (halves[s] / single<double>(2)),
                         dt * (sixths[static_cast<int>(o.method)][s] / single<double>(6))};
    }

    /// Adds the step from `from` to `move`. That and `velocity` start at 0, and `ahead` is scratch. They are vectors,
    /// or blocks of them: `advance(out, base, along, time)` sets out to base + along * time, and
    /// `read_flow(moment, at, velocity)` sets the velocity.
    template <class V, class Advance, class ReadFlow>
    EDDY_INLINE constexpr void add_step(const V& from, V& move, V& velocity, V& ahead, const Advance& advance,
                                        const ReadFlow& read_flow) const {
        // A loop that is not unrolled keeps the flow's code to one copy.
        for (int s = 0; s < count; ++s) {
            advance(ahead, from, velocity, stages[s].ahead);
            read_flow(stages[s].moment, ahead, velocity);
            advance(move, move, velocity, stages[s].weight);
        }
    }
};

/// The time of a moment, in the precision of the step's start.
template <numeric Time>
EDDY_API constexpr auto time_of(int moment, const Time& start, double dt) {
    return with_constant<op::add>(static_cast<common_t<Time>>(start), dt * (moment * 0.5));
}
/// With three `Moments`, it holds the flow at the start, the middle and the end of the step.
template <class Moment, int Moments, field Flow = decltype(Moment::flow)>
struct stepper : adaptor<stepper<Moment, Moments>, Flow> {
    static constexpr field_kind kind = Flow::kind.swept_only_if(false).curled_only_if(false);

    array<Moment, Moments> moments;
    runge_kutta method;
    literal elapsed; ///< The time from the first moment to the last.

    EDDY_API constexpr stepper(const array<Moment, Moments>& m, const advect_options& o)
        : stepper::adaptor(m[0].flow), moments(m), method(o), elapsed(Moments > 1 ? o.dt.value : 0) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr vec<output_t<Real, N, Query>, N> sample(const vec<Real, N>& p, const Query& q) const {
        constexpr bool fits = width_of<Flow, Real, N, query<>> == N;
        require_flow<fits>();
        if constexpr (!fits) {
            return variables(p, q);
        } else if constexpr (Query::slopes) {
            return sample(variables(p, q), q.template with_slopes<false>());
        } else {
            using V = vec<Real, N>;
            V velocity = zero_vec<Real, N>(), move = velocity, ahead = velocity;
            method.add_step(
                p, move, velocity, ahead,
                [](V& out, const V& base, const V& along, const literal& time)
                    EDDY_LAMBDA { out = base + along * read<Real>(time); },
                [&](int moment, const V& at, V& found)
                    EDDY_LAMBDA { found = detail::sample(moments[Moments > 1 ? moment : 0].flow, at, q); });
            return moments[Moments - 1].end_of(p, p + move, elapsed);
        }
    }

    EDDY_INLINE constexpr const auto& grouping() const
        requires has_groups<Flow>
    {
        return moments[0].flow.grouping();
    }

    EDDY_API constexpr summary describe(space domain) const {
        summary s = unknown_function_of(moments[0].flow.describe(domain));
        s.untileable = "tile: advected gives a position, which does not repeat. Tile the flow";
        return s;
    }
};

/// The flow at the moments that a step reads: one for a steady flow, and otherwise its start, middle and end.
template <steady Flow>
EDDY_API constexpr auto moments_of(const Flow& flow) {
    return array<decltype(as_moment(flow)), 1>{as_moment(flow)};
}

template <class FlowAt, numeric Time, class Options>
EDDY_API constexpr auto moments_of(const FlowAt& flow_at, const Time& time, const Options& options) {
    static_assert(
        !field<FlowAt> && !is_kept_out<FlowAt>,
        "eddy: with a time, advect takes a function from time to a flow: [=](auto t) { return curl(evolve(f, t)); }");
    enforce(options);
    const auto at = [&](int moment) { return as_moment(flow_at(time_of(moment, time, options.dt))); };
    return array<decltype(at(0)), 3>{at(0), at(1), at(2)};
}

} // namespace detail

/// The field that gives a particle's position after one step through `flow`.
template <detail::steady Flow>
EDDY_API constexpr auto advected(const Flow& flow, const advect_options& options) {
    detail::enforce(options);
    return detail::stepper(detail::moments_of(flow), options);
}

/// The same from `time` to `time + dt`, where `flow_at(t)` is the flow at time t. t has the type of `time`.
template <class FlowAt, numeric Time>
EDDY_API constexpr auto advected(const FlowAt& flow_at, const Time& time, const advect_options& options) {
    return detail::stepper(detail::moments_of(flow_at, time, options), options);
}

/// Moves positions one step through a flow, in place and in SIMD. `positions` is any buffer of `evaluate`.
template <detail::steady Flow, detail::buffer Positions>
EDDY_API constexpr void advect(const Flow& flow, Positions&& positions, const advect_options& options) {
    evaluate(advected(flow, options), positions, positions);
}

/// The same for a member of the user's own particles.
template <detail::steady Flow, detail::indexed_range Particles, class V, class P>
EDDY_API constexpr void advect(const Flow& flow, Particles&& particles, V P::* position,
                               const advect_options& options) {
    evaluate(advected(flow, options), particles, position, position);
}

/// Both again, for a flow that changes with time.
template <class FlowAt, arithmetic Time, detail::buffer Positions>
EDDY_API constexpr void advect(const FlowAt& flow_at, Time time, Positions&& positions, const advect_options& options) {
    evaluate(advected(flow_at, time, options), positions, positions);
}

template <class FlowAt, arithmetic Time, detail::indexed_range Particles, class V, class P>
EDDY_API constexpr void advect(const FlowAt& flow_at, Time time, Particles&& particles, V P::* position,
                               const advect_options& options) {
    evaluate(advected(flow_at, time, options), particles, position, position);
}

} // namespace eddy
