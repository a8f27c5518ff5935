// A field from the user's own array: a painted mask, a heightmap or a baked distance volume.
#pragma once

#include "../../core/containers.hpp"
#include "../../core/grid.hpp"
#include "blend_sweep.hpp"
#include "texels.hpp"

namespace eddy {

struct sampled_options {
    option<bool> linear = false; ///< A blend that never overshoots the values, but whose slopes jump.
};

namespace detail {

template <int N>
struct sampled_field : field_base<sampled_field<N>> {
    static constexpr field_kind kind{.swept = true, .marks = mark::data};
    static constexpr const char* name = "sampled";
    static constexpr int width = 0;
    static constexpr bool precompiled = true;
    static constexpr usage use = N > 1 ? usage::hot : usage::rare;

    texels<N> source;
    blend_lattice<N> lattice;

    EDDY_API constexpr sampled_field(const texels<N>& values, const blend_lattice<N>& over)
        : source(values), lattice(over) {}

    template <class Real, int M, class Query>
    EDDY_INLINE constexpr output_t<Real, M, Query> sample(const vec<Real, M>& p, const Query& q) const {
        static_assert(M == N, "eddy: the point and the grid of this sampled field differ in dimensions. To read a 2D "
                              "field in 3D, use project<0, 2>(field)");
        if constexpr (M == N) {
            if constexpr (tape::may_call_parts<Real>) {
                if (isa_t<Real>::can_call_with(p)) return isa_t<Real>::call_part(*this, p, q);
            }
            return blended_at<Query::slopes>(p);
        } else {
            return 0;
        }
    }

    template <class Lane, class Query, class Sink>
    EDDY_INLINE void sweep(const slab<Lane, N>& s, const Query& q, Sink sink) const {
        if (q.is_displaced() || !try_sweep(s, q, sink)) sweep_by_points(*this, s, q, sink);
    }

    template <class Lane, class Query, class Sink>
    EDDY_INLINE bool try_sweep(const slab<Lane, N>& s, const Query& /*q*/, Sink sink) const {
        return sweep_blend<output_t<Lane, N, Query>, Query::slopes>(
            lattice, s, sink,
            [&](slab<Lane, N>& points) EDDY_LAMBDA { return swept_values(source, points, query<>{}); });
    }

    EDDY_API constexpr summary describe(space domain) const {
        summary s(
            {.mean_known = false, .slope_known = false, .finest_known = false},
            {.untileable = "tile: sampled data has ends, so it cannot tile. Use compose to wrap its coordinates"});
        for (int a = 0; a < N; ++a) {
            s.cells[a] = abs(lattice.axes[a].inverse.wide);
            s.finest = s.coarsest = s.finest.at_least(s.cells[a]);
        }
        const range everywhere[] = {any_value, any_value, any_value};
        const range held = domain.tight ? source.values_in(everywhere) : source.values();
        s.span(lattice.limits_for(held, N).values);
        s.undefined = domain.wary && !held.known;
        s.fleeting = domain.wary && domain.tight;
        if (std::is_constant_evaluated()) s.unnamed = true;
        else s.identity = serial({});
        return s;
    }

    // As a part of a tape.
    EDDY_API u64 serial(const context& q) const {
        u64 hash = hashed(source.serial(q), lattice.cubic);
        for (const blend_axis& axis : lattice.axes.at) hash = hashed(hash, axis.origin.wide, axis.cell.wide);
        return hash | 1;
    }
    EDDY_API range values() const { return lattice.limits_for(source.values(), N).values; }
    EDDY_API double steepest() const { return lattice.limits_for(source.values(), N).slope; }
    EDDY_API limits limits_in(const range* box, bool wide, const context& /*q*/) const {
        array<range, N> points;
        for (int a = 0; a < N; ++a) points[a] = lattice.points_read(a, box[a]);
        return lattice.limits_in(source.values_in(points.at), box, wide);
    }

private:
    template <bool Slopes, class Real>
    EDDY_INLINE constexpr auto blended_at(const vec<Real, N>& p) const {
        const auto each = lattice.template taps_at<Slopes>(p);
        const auto first = make_vec<N>([&](int a) EDDY_LAMBDA { return each[a].first; });
        if constexpr (tracing<isa_t<Real>>) {
            return lattice.template blend<Slopes>(each, [&](const array<int, N>& which) {
                return source.sample(first + make_vec<N>([&](int a) { return which[a]; }), context{});
            });
        } else {
            const auto values = source.template gather<4>(first, lattice.reads());
            int next = 0;
            return lattice.template blend<Slopes>(each, [&](const array<int, N>& /*which*/)
                                                            EDDY_LAMBDA { return values[next++]; });
        }
    }
};

} // namespace detail

/// A field that has these `values` at the samples of the grid, with x fastest, and is smooth between them. Beyond the
/// grid it stays level. It reads the values where they are, so they must outlive it. They are floats, doubles, or
/// 8- or 16-bit integers that stand for 0 to 1, or for -1 to 1 if they are signed.
template <detail::contiguous_range Values, int N, class T>
EDDY_API constexpr auto sampled(Values&& values, const grid<N, T>& samples, const sampled_options& options = {}) {
    using namespace detail;
    const auto& all = elements_of(for_reading(values));
    static_assert(N <= 3, "eddy: sampled takes a grid of 1 to 3 dimensions");
    static_assert(std::is_lvalue_reference_v<Values> || std::ranges::enable_borrowed_range<std::remove_cvref_t<Values>>,
                  "eddy: sampled does not copy its values, so they can't be a temporary. Keep them in a variable");
    static_assert(texel_type<std::remove_cvref_t<decltype(*std::ranges::data(all))>>,
                  "eddy: sampled takes float, double, or 8- or 16-bit integers");
    require_size("a sampled field's values", samples.count(), static_cast<std::size_t>(std::ranges::size(all)));
    array<int, N> size{};
    blend_lattice<N> lattice{{}, !options.linear};
    for (int a = 0; a < N; ++a) {
        demand(samples.size[a] >= 1 && samples.size[a] <= 1 << 22,
               "sampled: a grid's size must be from 1 to 4,194,304 on each axis", static_cast<double>(samples.size[a]));
        const repeatable step = samples.step[a];
        demand(is_finite(step.lanes) && any(abs(step) >= 1e-18 && abs(step) <= 1e18),
               "sampled: a grid's step must be from 1e-18 to 1e18 in size", step.lanes);
        const repeatable origin = samples.origin[a] + step * samples.first[a];
        demand(is_finite(origin.lanes) && any(abs(origin) <= 1e18),
               "sampled: a grid must start within 1e18 of the origin", origin.lanes);
        size[a] = static_cast<int>(samples.size[a]);
        lattice.axes[a] = {origin, step, 1 / step, static_cast<double>(size[a] - 1)};
    }
    return sampled_field<N>({std::ranges::data(all), size}, lattice);
}

} // namespace eddy
