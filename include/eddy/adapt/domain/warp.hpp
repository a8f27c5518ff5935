// Domain warping: one field moves the point at which another is read.
#pragma once

#include "../../core/measure.hpp"
#include "../channels.hpp"
#include "../shaping/pointwise.hpp"
#include "carry.hpp"

namespace eddy {

struct warp_options {
    option<double> strength = 1; ///< How far a displacement of 1 moves the point, in the caller's units.

    template <class Demand>
    EDDY_API constexpr void rules(const Demand& demand) const {
        demand(detail::finite_in_float(strength), "strength must be finite in float", strength);
    }
};

namespace detail {

/// `source(p + strength * guide(p))`, or if not `Relative`, `source(guide(p))`.
template <field Source, field Guide, bool Relative>
struct warped : adaptor<warped<Source, Guide, Relative>, Source, Guide> {
    /// The grid path is for the displacement. The source then goes point by point.
    static constexpr bool sweeps = Relative && sweeps_channels<Guide> && !Guide::kind.vectors && !Source::kind.curled;
    static constexpr field_kind kind = (Source::kind | Guide::kind.curled_only_if(false) | field_kind{.walks = true})
                                           .swept_only_if(sweeps)
                                           .giving_vectors(Source::kind.vectors);
    static constexpr abilities handles{.channels = Source::kind.cored && !Source::kind.erased && !Source::kind.curled,
                                       .origin = Relative};
    Source source;
    Guide guide;
    literal strength;

    EDDY_API constexpr warped(const Source& s, const Guide& g, const literal& by)
        : warped::adaptor(s, g), source(s), guide(g), strength(by) {
        this->contents.curled = kind_of(s).curled;
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        if constexpr (Relative && Source::kind.curled) {
            if constexpr (flow_result<sample_t<Source, Real, N, Query>, N, Query>) {
                if (kind_of(source).curled) return bent_flow(p, q);
            }
        }
        auto at = position(p, for_guide(q));
        if constexpr (!Relative && Query::has(feature::measuring)) {
            Query inner = q;
            if (q.thorough && guide.describe(q.template domain<N>().roughly()).bounded()) {
                inner.confined = true;
            } else if (q.thorough && !q.confined) {
                const auto afield = position(p * far_afield, for_guide(q));
                const summary about = source.describe(space(4).roughly());
                for (int m = 0; m < at.size(); ++m) at[m] = roamed(at[m], afield[m], about, q);
            }
            return read_at(at, inner);
        } else {
            return read_at(at, q);
        }
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(slab<Lane, N> s, const Query& q, Sink sink) const {
        const int size = s.size();
        auto* moves = s.memory.template take<output_t<Lane, N, Query>>(N * size);
        sweep_channels<N>(guide, s, for_guide(q),
                          [moves, size](int c, int first, int count, const auto& get)
                              EDDY_LAMBDA { storing(moves + c * size)(first, count, get); });
        // In a function of its own, the source has all the registers to itself.
        const auto apart = q.template with<feature::outlined>();
        for_each_point(s, sink, [&](const vec<Lane, N>& p, int i) EDDY_LAMBDA {
            return read_at(displaced(p, make_vec<N>([&](int c) EDDY_LAMBDA { return moves[c * size + i]; }), q), apart);
        });
    }

    EDDY_API constexpr summary describe(space domain) const {
        const summary moves = guide.describe(domain);
        const estimate shear = capped(moves.slope * abs(strength.wide) * sqrt(repeatable(domain.dimensions)));
        domain.confined = domain.confined || (!Relative && moves.bounded());
        summary s = source.describe(Relative ? domain : domain.resized(4, 0))
                        .zoom(Relative ? in_quadrature(1, shear) : shear.at_least(1));
        s.slope_known = false;
        if constexpr (!Relative) {
            // A position may have any dimension, and has its own units.
            for (int n = 1; n < 4; ++n) {
                const summary other = source.describe(domain.resized(n, 0).roughly());
                s.span(s.low, s.high, other.low, other.high);
            }
            s.finest_known = s.fades = false;
            s.patchy = true;
            s.blocks = {};
            // A coordinate in the position is taken to reach the source at about its own scale.
            const double finest = s.most_cells();
            for (int a = 0; a < 4; ++a) s.cells[a] = (moves.endless_axes >> a & 1) != 0 ? finest : 0;
            s.endless_axes = 0;
        }
        const bool mean_known = s.mean_known && Relative && !s.cores.empty();
        s.sweeps = true;
        s.partly_swept = sweeps || s.partly_swept;
        s.join(moves).depend_on(strength.wide).mean_known = mean_known;
        s.undefined = s.undefined || (domain.wary && moves.overflows); // At an infinite point a core gives NaN.
        if (!Relative) s.untileable = moves.untileable;
        return s;
    }

private:
    /// The channels of a source with a core are read at one position, in one lattice walk.
    template <class Query>
    EDDY_INLINE constexpr auto for_guide(const Query& q) const {
        return kind_of(source).cored ? q.one_channel(0).first_channel() : q.one_channel(0);
    }

    template <class Position, class Query>
    EDDY_INLINE constexpr auto read_at(const Position& at, const Query& q) const {
        auto inner = q.template without<(Relative ? 0 : feature::periods | feature::footprint | feature::shift)>();
        // A position repeats by itself, and has its own units.
        if constexpr (!Relative) inner.times = 0;
        if constexpr (Query::slopes) return sample_chained(source, at, inner);
        else return detail::sample(source, at, inner);
    }

    /// A flow's vectors bend with its domain, so that it still has no divergence.
    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto bent_flow(const vec<Real, N>& p, const Query& q) const {
        const auto at = position(variables(p, q), for_guide(q).template with_slopes<true>());
        const auto v = read_at(make_vec<N>([&](int a) EDDY_LAMBDA { return at[a].value; }), q);
        return q.template on_true_axes<2, 3>(v, [&]<class X, int M>(const vec<X, M>& own) EDDY_LAMBDA {
            const auto columns = make_vec<M>(
                [&](int a) EDDY_LAMBDA { return make_vec<M>([&](int row) EDDY_LAMBDA { return at[row].slope[a]; }); });
            return times_adjugate(columns, own);
        });
    }

    template <class Real, int N, class Move, class Query>
    EDDY_INLINE constexpr auto displaced(const vec<Real, N>& p, const Move& move, const Query& q) const {
        return variables(p, q) + move * read<Real>(strength);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto position(const vec<Real, N>& p, const Query& q) const {
        constexpr int width = width_of<Guide, Real, N, Query>;
        if constexpr (!Relative) {
            const auto at = detail::sample(guide, p, q);
            return vec<output_t<Real, N, Query>, (width > 0 ? width : 1)>(at);
        } else if constexpr (width == 0) {
            return displaced(p, expanded<N>(guide, p, q), q);
        } else {
            static_assert(width == N,
                          "eddy: warp needs a scalar displacement, or a vector one with the point's dimensions");
            return displaced(p, detail::sample(guide, p, q), q);
        }
    }
};

} // namespace detail

/// `source(p + strength * displacement(p))`. A scalar displacement gives each axis its own channel, and the
/// channels share one lattice walk. It keeps the source's range, and it nests. A flow's vectors bend with it.
template <field_like Source, field_like Displacement>
EDDY_API constexpr auto warp(const Source& source, const Displacement& displacement, const warp_options& options = {}) {
    detail::enforce(options);
    return detail::warped<field_t<Source>, field_t<Displacement>, true>(as_field(source), as_field(displacement),
                                                                        options.strength.value);
}

/// The same with the strength as a number, a field or a shader's argument.
template <field_like Source, field_like Displacement, class Strength>
    requires(field_like<Strength> || numeric<Strength>)
EDDY_API constexpr auto warp(const Source& source, const Displacement& displacement, const Strength& strength) {
    if constexpr (arithmetic<Strength>) return warp(source, displacement, {.strength = static_cast<double>(strength)});
    else return warp(source, as_field(displacement) * pinned(as_field(strength)));
}

/// `source(position(p))`. With `cell_centre` it gives each cell one value of the source.
template <field_like Source, field_like Position>
EDDY_API constexpr auto compose(const Source& source, const Position& position) {
    return detail::warped<field_t<Source>, field_t<Position>, false>(as_field(source), as_field(position), 1);
}

} // namespace eddy
