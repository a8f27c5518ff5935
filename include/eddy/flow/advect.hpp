// Moves particles through a flow. One step is a field itself, from where a particle is to where it will be.
#pragma once

#include "../batch/evaluate.hpp"
#include "../lanes/control.hpp"
#include "obstacle.hpp"

namespace eddy {

/// How a step is taken. They are of order 1, 2 and 4, and read the flow that many times.
enum class integrator { euler, midpoint, rk4 };

struct advect_options {
    option<double> dt = 1;                    ///< The step in time. A negative one runs backwards.
    integrator method = integrator::midpoint; ///< Euler's steps spiral out of eddies, and thin them out.

    template <class Require>
    EDDY_API constexpr void rules(const Require& require) const {
        require(detail::finite_in_float(dt), "dt must be finite in float", dt);
        require(method >= integrator::euler && method <= integrator::rk4, "method must be euler, midpoint or rk4",
                static_cast<int>(method));
    }
};

namespace detail {

struct no_obstacle {};

/// A flow, and what its particles must stay out of.
template <field Flow, class Obstacle>
struct fenced {
    Flow flow;
    Obstacle obstacle;
};

template <class F>
inline constexpr bool is_fenced = false;
template <class F, class O>
inline constexpr bool is_fenced<fenced<F, O>> = true;

/// A flow at one moment: a vector field, a constant vector, or `keep_out(...)`.
template <class F>
concept steady = field_like<F> || vector<F> || is_fenced<F>;

template <steady F>
EDDY_API constexpr auto as_fenced(const F& f) {
    if constexpr (is_fenced<F>) return f;
    else return fenced<field_t<F>, no_obstacle>{as_field(f), {}};
}

/// `to`, moved just outside the obstacle if it is inside. Where that fails, as it can in a crease, `from`.
template <field Obstacle, class Real, int N>
EDDY_INLINE constexpr vec<Real, N> kept_out(const Obstacle& obstacle, const vec<Real, N>& from, vec<Real, N> to) {
    // Landing on the surface itself would round to either side.
    constexpr double skin = sizeof(precision_t<Real>) == 4 ? 0x1p-21 : 0x1p-50;
    if_needed(distance_to<false>(obstacle, to) < 0, to, [&]() EDDY_LAMBDA {
        for_offsets<lane_t<Real>>(1, to, [&](const auto& /*round*/) EDDY_LAMBDA {
            const bearing<Real, N> surface(obstacle, to);
            const Real size = sum_over<N>([&](int a) EDDY_LAMBDA { return abs(to[a]); }) + 1;
            to = select(surface.distance < 0, to + surface.normal * (size * skin - surface.distance), to);
        });
        to = select((distance_to<false>(obstacle, to) < 0) & (distance_to<false>(obstacle, from) >= 0), from, to);
    });
    return to;
}

/// An explicit Runge-Kutta step in which each stage looks ahead along the one before.
/// With three `Moments`, it holds the flow at the start, the middle and the end of the step.
template <field Flow, class Obstacle, int Moments>
struct stepper : adaptor<stepper<Flow, Obstacle, Moments>, Flow> {
    static constexpr field_kind kind = Flow::kind.swept_only_if(false).curled_only_if(false);

    struct stage {
        int moment;
        literal ahead;  ///< Along the last stage's velocity, in time.
        literal weight; ///< Of its own velocity in the step, in time.
    };

    array<fenced<Flow, Obstacle>, Moments> moments;
    array<stage, 4> stages{};
    int count;

    EDDY_API constexpr stepper(const array<fenced<Flow, Obstacle>, Moments>& m, const advect_options& o)
        : stepper::adaptor(m[0].flow), moments(m), count(1 << static_cast<int>(o.method)) {
        constexpr int halves[4] = {0, 1, 1, 2};
        constexpr int sixths[3][4] = {{6}, {0, 6}, {1, 2, 2, 1}};
        const figure dt = o.dt.value;
        for (int s = 0; s < count; ++s)
            stages[s] = {halves[s] % Moments, dt * (halves[s] / figure(2)),
                         dt * (sixths[static_cast<int>(o.method)][s] / figure(6))};
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr vec<output_t<Real, N, Query>, N> sample(const vec<Real, N>& p, const Query& q) const {
        constexpr bool fits = width_of<Flow, Real, N, query<>> == N;
        static_assert(fits, "eddy: advect needs a vector field with the particles' dimensions, such as a curl");
        if constexpr (!fits) {
            return variables(p, q);
        } else if constexpr (Query::slopes) {
            return sample(variables(p, q), q.template with_slopes<false>());
        } else {
            vec<Real, N> velocity = make_vec<N>([](int) EDDY_LAMBDA { return Real(0); });
            vec<Real, N> move = velocity;
            // A loop that is not unrolled keeps the flow's code to one copy.
            for (int s = 0; s < count; ++s) {
                const stage& now = stages[s];
                velocity = detail::sample(moments[now.moment].flow, p + velocity * read<Real>(now.ahead), q);
                move = move + velocity * read<Real>(now.weight);
            }
            if constexpr (field<Obstacle>) return kept_out(moments[Moments - 1].obstacle, p, p + move);
            else return p + move;
        }
    }

    EDDY_API constexpr summary describe(space domain) const {
        summary s = unknown_function_of(moments[0].flow.describe(domain));
        s.untileable = "tile: advected gives a position, which does not repeat. Tile the flow";
        return s;
    }
};

template <field Flow, class Obstacle, class... Later>
EDDY_API constexpr auto make_stepper(const advect_options& options, const fenced<Flow, Obstacle>& first,
                                     const Later&... later) {
    return stepper<Flow, Obstacle, 1 + sizeof...(Later)>({first, later...}, options);
}

} // namespace detail

/// For `advect`: the flow, with particles that would end a step inside `obstacle` put on its surface instead.
/// A step that jumps right over an obstacle is not caught.
template <class Flow, field_like Obstacle>
    requires(field_like<Flow> || vector<Flow>)
EDDY_API constexpr auto keep_out(const Flow& flow, const Obstacle& obstacle) {
    return detail::fenced<field_t<Flow>, field_t<Obstacle>>{as_field(flow), as_field(obstacle)};
}

/// The field that gives a particle's position after one step through `flow`.
template <detail::steady Flow>
EDDY_API constexpr auto advected(const Flow& flow, const advect_options& options) {
    detail::enforce(options);
    return detail::make_stepper(options, detail::as_fenced(flow));
}

/// The same from `time` to `time + dt`, where `flow_at(t)` is the flow at time t. t has the type of `time`.
template <class FlowAt, numeric Time>
EDDY_API constexpr auto advected(const FlowAt& flow_at, const Time& time, const advect_options& options) {
    using namespace detail;
    static_assert(
        !field<FlowAt> && !is_fenced<FlowAt>,
        "eddy: with a time, advect takes a function from time to a flow: [=](auto t) { return curl(evolve(f, t)); }");
    enforce(options);
    const common_t<Time> start = static_cast<common_t<Time>>(time);
    const auto after = [&](double fraction) {
        return as_fenced(flow_at(with_constant<op::add>(start, options.dt * fraction)));
    };
    return make_stepper(options, after(0), after(0.5), after(1));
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
