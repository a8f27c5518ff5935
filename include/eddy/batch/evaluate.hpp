// Batches on the calling thread.
#pragma once

#include "../core/callable.hpp"
#include "grid_job.hpp"
#include "points.hpp"

namespace eddy {
namespace detail {

template <class Job>
EDDY_API constexpr void run_whole(const Job& job) {
    job.run(0, job.size());
}

/// Checks the arguments of `evaluate`, and calls `run(job)`.
template <class Run, field_like F, class... Buffers>
EDDY_API constexpr void with_job(const Run& run, const F& source, Buffers&... buffers) {
    if constexpr (!field<F>) {
        with_job(run, as_field(source), buffers...);
    } else if constexpr (requires { make_job(source, buffers...); }) {
        run(make_job(source, buffers...));
    } else {
        static_assert(sizeof(F) == 0, "eddy: evaluate takes (points, out), (particles, &P::in, &P::out), (particles, "
                                      "&P::in, out), (grid, out) or (grid, out, block), the last two with a workspace "
                                      "at the end or none. Ranges must be random-access");
    }
}

} // namespace detail

/// Evaluates a field at many points in SIMD, with the bits of the point call.
///
///     evaluate(field, points, out);                 // Ranges of numbers or vectors, or `axes(xs, ys)`.
///     evaluate(field, particles, &P::pos, &P::vel); // Members of the user's own struct.
///     evaluate(field, particles, &P::pos, out);
///     evaluate(field, grid, out);
///     evaluate(field, grid, out, block);            // Part of a larger buffer.
///     evaluate(field, grid, out, workspace);        // In the memory that you lend. It may follow a block too.
///
/// `out` holds floats, doubles, or normalised integers, and must have exactly one element for each point. It may be
/// `points` itself, but must not otherwise overlap it. Scattered points and small grids work on the stack. A large
/// one takes a little working memory, whatever its size.
template <field_like F, class... Buffers>
EDDY_API constexpr void evaluate(const F& f, Buffers&&... buffers) {
    detail::with_job([](const auto& job) { detail::run_whole(job); }, f, buffers...);
}

} // namespace eddy
