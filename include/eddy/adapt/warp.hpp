// Domain warping: one field moves the point at which another is read.
#pragma once

#include "channels.hpp"

namespace eddy {

struct warp_options {
    option<double> strength = 1; ///< How far a displacement of 1 moves the point, in the caller's units.

    template <class Require>
    EDDY_API constexpr void rules(const Require& require) const {
        require(detail::finite_in_float(strength), "strength must be finite in float", strength);
    }
};

namespace detail {

/// `source(p + strength * guide(p))`, or if not `Relative`, `source(guide(p))`.
template <field Source, field Guide, bool Relative>
struct warped : adaptor<warped<Source, Guide, Relative>, Source, Guide> {
    static constexpr field_kind kind = (Source::kind | Guide::kind.curled_only_if(false)).swept_only_if(false);
    static constexpr bool shares_walk = Source::kind.cored && !Source::kind.erased;
    Source source;
    Guide guide;
    literal strength;

    EDDY_API constexpr warped(const Source& s, const Guide& g, double by)
        : warped::adaptor(s, g), source(s), guide(g), strength(by) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        // The channels of a source with a core are read at one position, in one lattice walk.
        const auto at = position(p, q.template for_channels<1>(has_core(source) ? 0 : q.channel));
        Query inner = q;
        if constexpr (!Relative) {
            // The position repeats by itself, and has its own units.
            inner.period = {};
            inner.footprint = 0;
            inner.times = 0;
        }
        if constexpr (Query::slopes) return sample_chained(source, at, inner);
        else return detail::sample(source, at, inner);
    }

    EDDY_API constexpr summary describe(space domain) const {
        summary moves = guide.describe(domain);
        moves.curled = false;
        const figure shear = summary::capped(moves.slope * abs(strength.wide) * sqrt(figure(domain.dimensions)));
        // A position may have any dimension, and the bounds in 4D hold in all.
        summary s = source.describe(Relative ? domain : 4)
                        .zoom(Relative ? in_quadrature(1, shear) : most(shear, 1))
                        .join(moves);
        if (!Relative) s.untileable = moves.untileable;
        return s;
    }

private:
    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto position(const vec<Real, N>& p, const Query& q) const {
        constexpr int width = width_of<Guide, Real, N, Query>;
        if constexpr (!Relative) {
            const auto at = detail::sample(guide, p, q);
            return vec<output_t<Real, N, Query>, (width > 0 ? width : 1)>(at);
        } else if constexpr (width == 0) {
            return variables(p, q) + expanded<N>(guide, p, q) * read<Real>(strength);
        } else {
            static_assert(width == N,
                          "eddy: warp needs a scalar displacement, or a vector one with the point's dimensions");
            return variables(p, q) + detail::sample(guide, p, q) * read<Real>(strength);
        }
    }
};

} // namespace detail

/// `source(p + strength * displacement(p))`. A scalar displacement gives each axis its own channel, and the
/// channels share one lattice walk. It keeps the source's range, and it nests.
template <field_like Source, field_like Displacement>
EDDY_API constexpr auto warp(const Source& source, const Displacement& displacement, const warp_options& options = {}) {
    detail::enforce(options);
    return detail::warped<field_t<Source>, field_t<Displacement>, true>(as_field(source), as_field(displacement),
                                                                        options.strength);
}

/// `source(position(p))`. With `cell_centre` it gives each cell one value of the source.
template <field_like Source, field_like Position>
EDDY_API constexpr auto compose(const Source& source, const Position& position) {
    return detail::warped<field_t<Source>, field_t<Position>, false>(as_field(source), as_field(position), 1);
}

} // namespace eddy
