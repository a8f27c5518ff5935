// `evaluate` and `advect` on several threads, with the bits of the single-threaded calls.
#pragma once

#include "batch/executor.hpp"
#include "eddy.hpp"

namespace eddy {

/// Any form of `evaluate`, spread over `threads` or `jobs`. It returns when all is written. A user's callable
/// is called from several threads at once, and the first exception it throws reaches the caller.
template <executor Executor, field_like F, class... Buffers>
EDDY_API void evaluate(const Executor& workers, const F& f, Buffers&&... buffers) {
    static_assert(
        (!std::same_as<std::remove_cvref_t<Buffers>, workspace> && ...),
        "eddy: threads can't share a workspace. Evaluate one chunk in each of your jobs, with a workspace of its own");
    detail::with_job([&](const auto& job) { detail::run_on(workers, job); }, f, buffers...);
}

/// Each form of `advect`, spread over `threads` or `jobs`.
template <executor Executor, detail::steady Flow, detail::buffer Positions>
EDDY_API void advect(const Executor& workers, const Flow& flow, Positions&& positions, const advect_options& options) {
    evaluate(workers, advected(flow, options), positions, positions);
}

template <executor Executor, detail::steady Flow, detail::indexed_range Particles, class V, class P>
EDDY_API void advect(const Executor& workers, const Flow& flow, Particles&& particles, V P::* position,
                     const advect_options& options) {
    evaluate(workers, advected(flow, options), particles, position, position);
}

template <executor Executor, class FlowAt, arithmetic Time, detail::buffer Positions>
EDDY_API void advect(const Executor& workers, const FlowAt& flow_at, Time time, Positions&& positions,
                     const advect_options& options) {
    evaluate(workers, advected(flow_at, time, options), positions, positions);
}

template <executor Executor, class FlowAt, arithmetic Time, detail::indexed_range Particles, class V, class P>
EDDY_API void advect(const Executor& workers, const FlowAt& flow_at, Time time, Particles&& particles, V P::* position,
                     const advect_options& options) {
    evaluate(workers, advected(flow_at, time, options), particles, position, position);
}

template <executor Executor, detail::steady Flow, detail::buffer Positions, detail::buffer Velocities>
EDDY_API void advect(const Executor& workers, const Flow& flow, Positions&& positions, Velocities&& velocities,
                     const inertia_options& options) {
    detail::run_on(workers, detail::with_inertia(detail::moments_of(flow), options, positions, velocities));
}

template <executor Executor, detail::steady Flow, detail::indexed_range Particles, class V, class P, class W, class Q>
EDDY_API void advect(const Executor& workers, const Flow& flow, Particles&& particles, V P::* position, W Q::* velocity,
                     const inertia_options& options) {
    detail::run_on(workers, detail::with_inertia(detail::moments_of(flow), options, particles, position, velocity));
}

template <executor Executor, class FlowAt, arithmetic Time, detail::buffer Positions, detail::buffer Velocities>
EDDY_API void advect(const Executor& workers, const FlowAt& flow_at, Time time, Positions&& positions,
                     Velocities&& velocities, const inertia_options& options) {
    detail::run_on(workers,
                   detail::with_inertia(detail::moments_of(flow_at, time, options), options, positions, velocities));
}

template <executor Executor, class FlowAt, arithmetic Time, detail::indexed_range Particles, class V, class P, class W,
          class Q>
EDDY_API void advect(const Executor& workers, const FlowAt& flow_at, Time time, Particles&& particles, V P::* position,
                     W Q::* velocity, const inertia_options& options) {
    detail::run_on(workers, detail::with_inertia(detail::moments_of(flow_at, time, options), options, particles,
                                                 position, velocity));
}

} // namespace eddy
