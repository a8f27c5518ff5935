// Batches of scattered points. The kernel sees one array for each axis and each number of the result, so it is
// compiled once for a field, whatever the containers. Other layouts pass through a block on the stack.
#pragma once

#include "../core/slab_layout.hpp"
#include "../lanes/dispatch.hpp"
#include "buffers.hpp"
#include "overlap.hpp"
#include "reorder.hpp"
#include "stored_job.hpp"

namespace eddy::detail {

template <field F, class T, int N>
struct point_kernel {
    using result = sample_t<F, single<T>, N>;
    static constexpr int outputs = number_count<result>;
    /// Whether the field is compiled for eight lanes too, for a few points. A large one would take too long.
    static constexpr bool has_narrow_copy = point_lanes::width > 1 && F::kind.size <= 5;

    const F& source;
    array<const T*, N> in{};
    array<T*, outputs> out{};
    int count = 0;

    /// The kernel for this many points after its own.
    EDDY_API constexpr point_kernel rest(int more) const {
        point_kernel next = *this;
        for (auto& row : next.in.at) row += count;
        for (auto& row : next.out.at) row += count;
        next.count = more;
        return next;
    }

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

/// Evaluates `count` points from number `at` on. More than a block must be whole packs, with nothing to copy.
template <class F, class T, int N, class In, class Out>
EDDY_API constexpr void run_block(point_kernel<F, T, N> k, const In& in, const Out& out, std::size_t at, int count) {
    using kernel = decltype(k);
    alignas(64) array<array<T, points_block>, N> coordinates;
    alignas(64) array<array<T, points_block>, kernel::outputs> results;
    simd set = simd::scalar; // It is read once, because another thread may change it.
    if (!std::is_constant_evaluated()) set = active_simd();
    const int lanes = lanes_of<T>(set);
    // A last pack that would be at most half full runs on narrower ones.
    const bool narrow_tail = kernel::has_narrow_copy && lanes > point_lanes::width && count % lanes * 2 <= lanes;
    k.count = narrow_tail ? count / lanes * lanes : padded(count, lanes);
    const int all = narrow_tail ? padded(count, point_lanes::width) : k.count;
    bool copy_in = true;
    bool copy_out = true;
    for (int a = 0; a < N; ++a) k.in[a] = coordinates[a].at;
    for (int j = 0; j < kernel::outputs; ++j) k.out[j] = results[j].at;
    if (all == count) {
        if constexpr (In::template direct<T, N>) {
            for (int a = 0; a < N; ++a) k.in[a] = in.row(a) + at;
            copy_in = false;
        }
        if constexpr (Out::template direct<T, kernel::outputs>) {
            for (int j = 0; j < kernel::outputs; ++j) k.out[j] = out.row(j) + at;
            copy_out = false;
        }
    }
    if (copy_in) get_rows(in, at, count, all, coordinates);
    if (k.count > 0) dispatch<T>(k, set);
    if constexpr (kernel::has_narrow_copy) {
        if (all > k.count) point_lanes::enter(k.rest(all - k.count));
    }
    if (copy_out) put_rows<typename kernel::result>(out, at, count, [&](int j) EDDY_LAMBDA { return results[j].at; });
}

/// Evaluates the points from number `from` up to `to`.
template <field F, class In, class Out>
    requires(!is_stored<F>)
EDDY_API constexpr void run_points(const F& f, const In& in, const Out& out, std::size_t from, std::size_t to) {
    using T = common_t<typename In::number>;
    using kernel = point_kernel<F, T, In::dimensions>;
    constexpr bool direct = In::template direct<T, In::dimensions> && Out::template direct<T, kernel::outputs>;
    for (std::size_t count = 0; from < to; from += count) {
        count = direct && to - from >= points_piece ? points_piece
                : to - from < points_block          ? to - from
                                                    : points_block;
        run_block(kernel{f}, in, out, from, static_cast<int>(count));
    }
}

/// A job is a checked batch: `run(begin, end)` does some of its `size()` pieces, from any thread.
template <field F, class In, class Out>
class points_job {
    static_assert(numeric<typename In::number>, "eddy: points must be numbers or vectors. For a struct, name its "
                                                "member: evaluate(field, particles, &P::position, &P::velocity)");
    static_assert(In::dimensions <= 4, "eddy: a point has 1 to 4 dimensions");

public:
    EDDY_API constexpr points_job(const F& f, const In& in, const Out& out) : source_(f), in_(in), out_(out) {
        if constexpr (is_stored<F>) {
            F::template fits<In::dimensions>();
            f.held();
        }
        require_size("out", in.count, out.count);
        require_apart(in, out);
    }

    EDDY_API constexpr std::size_t size() const { return (in_.count + points_piece - 1) / points_piece; }

    EDDY_API constexpr void run(std::size_t begin, std::size_t end) const {
        if (begin == end) return;
        const auto some = [&](std::size_t from, std::size_t to, const auto& in, const auto& out) {
            run_points(source_, in, out, from, to);
        };
        by_groups(source_, begin * points_piece, end * points_piece < in_.count ? end * points_piece : in_.count, some,
                  in_, out_);
    }

private:
    const F& source_;
    In in_;
    Out out_;
};

template <field F, buffer Points, buffer Out>
EDDY_API constexpr auto make_job(const F& f, Points& points, Out& out) {
    const auto results = view_of(out); // It comes first, because an array that copies on write may move here.
    return points_job(f, view_of(for_reading(points)), results);
}

template <field F, indexed_range Particles, class Position, class P, buffer Out>
EDDY_API constexpr auto make_job(const F& f, Particles& particles, Position P::* position, Out& out) {
    return points_job(f, view_of(for_reading(particles), member_of<Position, P>{position}), view_of(out));
}

template <field F, indexed_range Particles, class Position, class P, class Result, class Q>
EDDY_API constexpr auto make_job(const F& f, Particles& particles, Position P::* position, Result Q::* result) {
    return points_job(f, view_of(particles, member_of<Position, P>{position}),
                      view_of(particles, member_of<Result, Q>{result}));
}

} // namespace eddy::detail
