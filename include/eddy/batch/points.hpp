// Batches of scattered points. The kernel sees one array for each axis and each number of the result, so it is
// compiled once for a field, whatever the containers. Other layouts pass through a block on the stack.
#pragma once

#include "../core/slab_layout.hpp"
#include "../lanes/dispatch.hpp"
#include "buffers.hpp"
#include "overlap.hpp"
#include "rows.hpp"
#include "stored_job.hpp"

namespace eddy::detail {

template <field F, class T, int N>
struct point_kernel {
    using result = sample_t<F, single<T>, N>;
    static constexpr int outputs = number_count<result>;

    const F& source;
    array<const T*, N> in{};
    array<T*, outputs> out{};
    int count = 0;

    template <class Isa>
    EDDY_INLINE constexpr void run() const {
        using Lane = pack<T, Isa>;
        // A copy, because for all the compiler knows, stores to the output could change the members.
        const point_kernel self = *this;
        const query_for<F> q{};
        for (int i = 0; i < self.count; i += Lane::width) {
            const auto r = sample_checked(
                self.source, make_vec<N>([&](int a) EDDY_LAMBDA { return Lane::load(self.in[a] + i); }), q);
            EDDY_UNROLL
            for (int k = 0; k < outputs; ++k) nth_number(r, k).store(self.out[k] + i);
        }
    }
};

/// A job is a checked batch: `run(begin, end)` does some of its `size()` pieces, from any thread.
template <field F, class In, class Out>
class points_job {
    static_assert(numeric<typename In::number>, "eddy: points must be numbers or vectors. For a struct, name its "
                                                "member: evaluate(field, particles, &P::position, &P::velocity)");
    static_assert(In::dimensions <= 4, "eddy: a point has 1 to 4 dimensions");
    static constexpr int dimensions = In::dimensions;
    using T = common_t<typename In::number>;
    using kernel = point_kernel<F, T, dimensions>;
    static constexpr bool in_direct = In::template direct<T, dimensions>;
    static constexpr bool out_direct = Out::template direct<T, kernel::outputs>;
    static constexpr int block = 256;

public:
    EDDY_API constexpr points_job(const F& f, const In& in, const Out& out) : source_(f), in_(in), out_(out) {
        require_size("out", in.count, out.count);
        require_apart(in, out);
    }

    /// Pieces are whole blocks, and large enough to be worth a thread.
    static constexpr std::size_t piece = 16 * block;
    EDDY_API constexpr std::size_t size() const { return (in_.count + piece - 1) / piece; }

    EDDY_API constexpr void run(std::size_t begin, std::size_t end) const {
        kernel k{source_};
        const std::size_t stop = end * piece < in_.count ? end * piece : in_.count;
        for (std::size_t at = begin * piece; at < stop;) {
            // With nothing to copy, there is no need for blocks.
            const bool whole = in_direct && out_direct && stop - at >= piece;
            const std::size_t count = whole ? piece : stop - at < block ? stop - at : block;
            run_block(k, at, static_cast<int>(count));
            at += count;
        }
    }

private:
    EDDY_API constexpr void run_block(kernel& k, std::size_t at, int count) const {
        alignas(64) array<array<T, block>, dimensions> coordinates;
        alignas(64) array<array<T, block>, kernel::outputs> results;
        k.count = std::is_constant_evaluated() ? count : padded(count);
        bool copy_in = true;
        bool copy_out = true;
        for (int a = 0; a < dimensions; ++a) k.in[a] = coordinates[a].at;
        for (int j = 0; j < kernel::outputs; ++j) k.out[j] = results[j].at;
        if (k.count == count) {
            if constexpr (in_direct) {
                for (int a = 0; a < dimensions; ++a) k.in[a] = in_.row(a) + at;
                copy_in = false;
            }
            if constexpr (out_direct) {
                for (int j = 0; j < kernel::outputs; ++j) k.out[j] = out_.row(j) + at;
                copy_out = false;
            }
        }
        if (copy_in) get_rows(in_, at, count, k.count, coordinates);
        dispatch<T>(k);
        if (copy_out)
            put_rows<typename kernel::result>(out_, at, count, [&](int j) EDDY_LAMBDA { return results[j].at; });
    }

    const F& source_;
    In in_;
    Out out_;
};

template <field F, class In, class Out>
EDDY_API constexpr auto job_for(const F& f, const In& in, const Out& out) {
    if constexpr (is_stored<F>) return stored_points_job(f, in, out);
    else return points_job(f, in, out);
}

template <field F, buffer Points, buffer Out>
EDDY_API constexpr auto make_job(const F& f, Points& points, Out& out) {
    const auto results = view_of(out); // It comes first, because an array that copies on write may move here.
    return job_for(f, view_of(for_reading(points)), results);
}

template <field F, indexed_range Particles, class Position, class P, buffer Out>
EDDY_API constexpr auto make_job(const F& f, Particles& particles, Position P::* position, Out& out) {
    return job_for(f, view_of(for_reading(particles), member_of<Position, P>{position}), view_of(out));
}

template <field F, indexed_range Particles, class Position, class P, class Result, class Q>
EDDY_API constexpr auto make_job(const F& f, Particles& particles, Position P::* position, Result Q::* result) {
    return job_for(f, view_of(particles, member_of<Position, P>{position}),
                   view_of(particles, member_of<Result, Q>{result}));
}

} // namespace eddy::detail
