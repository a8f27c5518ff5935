// A sampled distance volume as an obstacle.
#pragma once

#include "../../adapt/sampling/sampled.hpp"
#include "../analytic.hpp"

namespace eddy::detail {

/// Beyond its grid a sampled field stays level, so a solid near the grid's face would seem near all the way out. This
/// adds the distance from the grid, which sets in smoothly over a cell.
template <int N>
struct baked_solid : adaptor<baked_solid<N>, sampled_field<N>> {
    static constexpr field_kind kind = sampled_field<N>::kind.swept_only_if(false);

    sampled_field<N> source;
    per_axis<literal, N> middle{};
    per_axis<literal, N> half_size{};
    literal cell = 0;

    EDDY_API constexpr explicit baked_solid(const sampled_field<N>& f) : baked_solid::adaptor(f), source(f) {
        for (int a = 0; a < N; ++a) {
            const blend_axis& axis = f.lattice.axes[a];
            const repeatable half = repeatable(axis.cell.wide) * axis.last * 0.5;
            middle.values[a] = half + axis.origin.wide;
            half_size.values[a] = abs(half);
            cell = most(cell.wide, abs(axis.cell.wide));
        }
    }

    template <class Real, int M, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, M>& p, const Query& q) const {
        const auto outside =
            length(most(abs(offset_from(variables(p, q), middle.for_point(p))) - half_size.for_point(p), 0));
        return detail::sample(source, p, q) + outside * (outside / (outside + read<Real>(cell)));
    }

    EDDY_API constexpr summary describe(space domain) const {
        summary s = source.describe(domain);
        return s.span(s.low, unbounded);
    }
};

template <class F>
inline constexpr bool is_sampled = false;
template <int N>
inline constexpr bool is_sampled<sampled_field<N>> = true;

} // namespace eddy::detail
