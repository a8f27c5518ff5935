// A field seen through an axis map: one that moves each coordinate on its own, and so keeps the grid path.
#pragma once

#include "../../core/callable.hpp"
#include "../../core/sweep.hpp"

namespace eddy::detail {

/// The map that changes nothing. Others derive from it, and hide what they do change. Each adds `inside<Real, N>(q)`,
/// the query for the field inside, and `describe(describe_inside, domain)`, the summary outside.
struct identity_map {
    /// The new coordinate.
    template <class X>
    EDDY_INLINE static constexpr X axis(int /*a*/, const X& x) {
        return x;
    }
    /// The chain rule.
    template <class X>
    EDDY_INLINE static constexpr X slope(int /*a*/, const X& s) {
        return s;
    }

    /// Whether it has `measured_at`, which stands in for `axis` in a measurement.
    static constexpr bool places = false;
};

template <field F, class Map>
struct through : adaptor<through<F, Map>, F> {
    static constexpr abilities handles = passes_on;
    F source;
    Map map;

    EDDY_API constexpr through(const F& f, const Map& m) : through::adaptor(f), source(f), map(m) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        const auto at = [&]() EDDY_LAMBDA {
            if constexpr (Map::places && Query::has(feature::measuring)) {
                if (q.measuring) return map.measured_at(p, q.offsets_count || q.confined);
            }
            return mapped(map, p);
        }();
        return unmapped<Query::slopes>(map, detail::sample(source, at, map.template inside<Real, N>(q)));
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(const slab<Lane, N>& s, const Query& q, Sink sink) const {
        sweep_through<Query>(map, s, sink, [&](const slab<Lane, N>& moved, auto out) EDDY_LAMBDA {
            detail::sweep(source, moved, map.template inside<Lane, N>(q), out);
        });
    }

    EDDY_API constexpr summary describe(space domain) const {
        return map.describe([&](space inner) { return source.describe(inner); }, domain);
    }

    /// For `carried`: `use` of an entry of a linear map's matrix.
    template <class Use>
    EDDY_INLINE constexpr auto with_entry(int column, int row, const Use& use) const {
        return column == row ? use(map.factor[row]) : use(literal(0));
    }
};

template <operand F, class Map>
EDDY_API constexpr auto seen_through(const F& f, const Map& map) {
    return through<field_t<F>, Map>(as_field(f), map);
}

} // namespace eddy::detail
