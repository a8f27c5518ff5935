// A field that is evaluated on a coarse lattice, and blended in between.
#pragma once

#include "../../tape/index.hpp"
#include "../any_field.hpp"
#include "blend_sweep.hpp"

namespace eddy {

struct interpolate_options {
    option<bool> cubic = false; ///< A blend whose slopes have no jumps. It reads 4^N corners, and may overshoot them.
};

namespace detail {

template <field F, int Size>
struct interpolated;

/// An `interpolate` of a stored field, as a part of a tape. Its source runs as a program of its own, on fewer points.
template <int N, int Width>
struct stored_interpolation : interpolated<erased_field<N, Width>, N> {
    static constexpr const char* name = "interpolate";
    static constexpr int width = Width;
    static constexpr bool precompiled = Width == 0;
    static constexpr usage use = N == 2 || N == 3 ? usage::hot : usage::rare;

    range known; ///< What the source's summary says.

    EDDY_API u64 serial(const context& q) const { return hashed(tape::query_key(q, this->copy_of).hash()) | 1; }
    EDDY_API range values() const { return known; }
    EDDY_API static double steepest() { return unbounded; }

    EDDY_API limits limits_in(const range* box, bool wide, const context& q) const {
        const blend_lattice<N> lattice = this->template lattice_for<N>(q);
        array<range, 4> corners{};
        for (int a = 0; a < N; ++a) {
            const double size = wide ? lattice.axes[a].cell.wide : lattice.axes[a].cell.narrow;
            corners[a] = ranges::multiply(lattice.points_read(a, box[a]), {size, size, true});
            if (!wide) corners[a] = ranges::narrowed(corners[a]);
        }
        return lattice.limits_in(tape::run_box(this->source.held(), {&q, wide}, corners.at), box, wide);
    }
};

template <field F, int Size>
struct interpolated : adaptor<interpolated<F, Size>, F> {
    static constexpr field_kind kind = F::kind.curled_only_if(false) | field_kind{.swept = true};

    F source;
    per_axis<literal, Size> cell;
    bool cubic;
    bool source_sweeps;
    u64 copy_of; ///< Copies share it, so that a tape computes them once. It is 0 if a constant expression made the
                 ///< field.

    EDDY_API constexpr interpolated(const F& f, const per_axis<literal, Size>& sizes, bool smooth, u64 serial)
        : interpolated::adaptor(f), source(f), cell(sizes), cubic(smooth),
          source_sweeps(f.describe(space(4).roughly()).sweeps), copy_of(serial) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        using Lane = lane_t<Real>;
        cell.template fits<N>();
        const auto plainly = q.template with_slopes<false>();
        static_assert(number<element_t<sample_t<F, Lane, N, decltype(plainly)>>>,
                      "eddy: interpolate takes a field of numbers or vectors");
        if constexpr (tape::may_call_parts<Real>) {
            if (isa_t<Real>::can_call_with(p)) {
                // A graph's trial must meet all that the source's own recording would be refused for.
                if (complaint != nullptr) detail::sample(source, p, plainly);
                return isa_t<Real>::call_part(stored<N, width_of<F, Lane, N, decltype(plainly)>>(q), p, q);
            }
        }
        const blend_lattice<N> lattice = lattice_for<N>(q);
        const auto each = lattice.template taps_at<Query::slopes>(p);
        return lattice.template blend<Query::slopes>(each, [&](const array<int, N>& which) EDDY_LAMBDA {
            return detail::sample(
                source, make_vec<N>([&](int a) EDDY_LAMBDA { return lattice.position(a, each[a].first + which[a]); }),
                plainly);
        });
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(const slab<Lane, N>& s, const Query& q, Sink sink) const {
        if (q.is_displaced() || !try_sweep(s, q, sink)) sweep_by_points(*this, s, q, sink);
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE bool try_sweep(const slab<Lane, N>& s, const Query& q, Sink sink) const {
        struct positions {
            blend_lattice<N> lattice;

            EDDY_INLINE Lane axis(int a, const Lane& x) const { return lattice.position(a, x); }
        };
        const positions map{lattice_for<N>(q)};
        using Result = sample_t<interpolated, Lane, N, Query>;
        return sweep_blend<Result, Query::slopes>(map.lattice, s, sink, [&](slab<Lane, N>& corners) EDDY_LAMBDA {
            corners = mapped(map, corners);
            const auto plainly = q.template as<false, 1, Query::features & ~feature::origin>();
            auto* values = corners.memory.template take<sample_t<F, Lane, N, decltype(plainly)>>(corners.size());
            if (F::kind.swept && !is_stored<F> && !source_sweeps)
                sweep_by_points(source, corners, plainly, storing(values));
            else detail::sweep(source, corners, plainly, storing(values));
            return values;
        });
    }

    EDDY_API constexpr summary describe(space domain) const {
        summary s = source.describe(domain);
        const blend_lattice<4> lattice = lattice_for<4>(query<>{});
        s.span(lattice.limits_for(s.values(), domain.dimensions < 4 ? domain.dimensions : 4).values).doubt();
        for (int a = 0; a < 4; ++a) {
            s.cells[a] = most(s.cells[a], lattice.axes[a].inverse.wide);
            s.depend_on(lattice.axes[a].cell.wide);
        }
        s.finest_known = s.partly_swept = false;
        s.sweeps = true;
        ++s.interpolations;
        return s.depend_on(cubic);
    }

    /// In a tile, each cell is stretched to the nearest size that fits a whole number of them.
    template <int N, class Query>
    EDDY_INLINE constexpr blend_lattice<N> lattice_for([[maybe_unused]] const Query& q) const {
        blend_lattice<N> lattice{{}, cubic};
        for_indices<N, Query::has(feature::periods)>([&](int a) EDDY_LAMBDA {
            repeatable size = cell[a < cell.count ? a : 0].wide;
            if constexpr (Query::has(feature::periods)) {
                if (q.period[a] > 0) size = q.period[a] / most(floor(q.period[a] / size + 0.5), 1);
            }
            lattice.axes[a] = {0, size, 1 / size, -1};
        });
        return lattice;
    }

private:
    template <int N, int Width, class Query>
    EDDY_RARE stored_interpolation<N, Width> stored(const Query& q) const {
        per_axis<literal, N> sizes{};
        for (int a = 0; a < N; ++a) sizes.values[a] = cell[a];
        const u64 serial = copy_of != 0 ? copy_of : hash_of_bytes(type_number<interpolated>(), this, sizeof *this);
        return {{source, sizes, cubic, serial}, describe(space(N, q.times).roughly().warily()).results()};
    }
};

} // namespace detail

/// The field at the corners of a lattice whose cells have the size `cell`, blended in between. That is one number, or
/// a vector. A grid evaluates the field only at those corners, and a point call at each of those around it.
template <field_like F, detail::number_or_vector V>
    requires arithmetic<detail::element_t<V>>
EDDY_API constexpr auto interpolate(const F& source, const V& cell, const interpolate_options& options = {}) {
    using namespace detail;
    constexpr const char* rule = "interpolate: a cell's size must be from 1e-18 to 1e18";
    auto sizes = parameters(cell, rule);
    for (literal& size : sizes.values.at)
        size = vet(size.wide >= 1e-18 && size.wide <= 1e18, rule, size.wide) ? size : 1;
    const auto f = as_field(source);
    vet(f.describe(space(4).roughly()).interpolations < 4, "interpolate may lie at most 4 deep in itself")
        .of_meaning_only();
    return interpolated<field_t<F>, size_of<V>>(f, sizes, options.cubic,
                                                std::is_constant_evaluated() ? 0 : ++functions_held);
}
template <field_like F, std::size_t N>
EDDY_API constexpr auto interpolate(const F& source, const detail::braced<N>& cell,
                                    const interpolate_options& options = {}) {
    return interpolate(source, detail::unbraced(cell), options);
}

} // namespace eddy
