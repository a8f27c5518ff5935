// Adaptors that move each coordinate on its own, and so keep the grid path.
#pragma once

#include "../core/callable.hpp"
#include "../core/sweep.hpp"

namespace eddy {
namespace detail {

/// A field seen through an axis map. The map also gives `inside<N>(query)` and `describe(summary, domain)`.
template <field F, class Map>
struct through : adaptor<through<F, Map>, F> {
    static constexpr bool shares_walk = true;
    F source;
    Map map;

    EDDY_API constexpr through(const F& f, const Map& m) : through::adaptor(f), source(f), map(m) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        return pull_back<N, Query>(map, detail::sample(source, mapped(map, p), map.template inside<N>(q)));
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(const slab<Lane, N>& s, const Query& q, Sink sink) const {
        sweep_through<Query>(map, s, sink, [&](const slab<Lane, N>& moved, auto out) EDDY_LAMBDA {
            detail::sweep(source, moved, map.template inside<N>(q), out);
        });
    }

    EDDY_API constexpr summary describe(space domain) const { return map.describe(source.describe(domain), domain); }
};

template <operand F, class Map>
EDDY_API constexpr auto seen_through(const F& f, const Map& map) {
    return through<field_t<F>, Map>(as_field(f), map);
}

/// The map that changes nothing. Others derive from it, and hide what they do change.
struct identity_map {
    template <class X>
    EDDY_INLINE static constexpr X axis(int /*a*/, const X& x) {
        return x;
    }
    template <class X>
    EDDY_INLINE static constexpr X slope(int /*a*/, const X& s) {
        return s;
    }
    template <int N, class Query>
    EDDY_INLINE static constexpr Query inside(const Query& q) {
        return q;
    }
    EDDY_API static constexpr summary describe(const summary& s, space /*domain*/) { return s; }
};

template <class P, int Size>
struct scaling {
    per_axis<P, Size> factor;

    template <class X>
    EDDY_INLINE constexpr X axis(int a, const X& x) const {
        return x * read<X>(factor[a]);
    }
    template <class X>
    EDDY_INLINE constexpr X slope(int a, const X& s) const {
        return axis(a, s);
    }

    template <int N, class Query>
    EDDY_INLINE constexpr Query inside(const Query& q) const {
        factor.template fits<N>();
        return q.template zoomed<N>([&](int a) EDDY_LAMBDA { return nominal(factor[a]); });
    }

    EDDY_API constexpr summary describe(summary s, space domain) const {
        const int count = Size > domain.times ? Size - domain.times : 1;
        figure squares = 0;
        figure widest = 0;
        for (int a = 0; a < count; ++a) {
            squares = squares + nominal(factor[a]) * nominal(factor[a]);
            widest = most(widest, abs(nominal(factor[a])));
        }
        const figure slope = summary::capped(s.slope * sqrt(squares / count));
        s.zoom(widest).slope = slope;
        if (!std::same_as<P, literal>) s.untileable = "tile: a scale that changes with time cannot tile";
        return s;
    }
};

template <class P, int Size>
struct translation : identity_map {
    per_axis<P, Size> offset;

    template <class X>
    EDDY_INLINE constexpr X axis(int a, const X& x) const {
        return x + read<X>(offset[a]);
    }

    template <int N, class Query>
    EDDY_INLINE constexpr Query inside(const Query& q) const {
        offset.template fits<N>();
        return q;
    }
};

struct detail_limit : identity_map {
    double footprint;

    template <int N, class Query>
    EDDY_INLINE constexpr auto inside(const Query& q) const {
        auto limited = q.with_lengths();
        limited.footprint = most(q.footprint, footprint);
        return limited;
    }
};

} // namespace detail

/// `field(factor * p)`, so a greater factor gives finer noise. `factor` is a number, or a vector for each axis.
template <field_like F, detail::number_or_vector S>
EDDY_API constexpr auto scale(const F& f, const S& factor) {
    using namespace detail;
    return seen_through(
        f, scaling<parameter_t<element_t<S>>, size_of<S>>{parameters(factor, "scale must be finite in float")});
}
template <field_like F, std::size_t N>
EDDY_API constexpr auto scale(const F& f, const detail::braced<N>& factor) {
    return scale(f, detail::unbraced(factor));
}

/// `field(p + offset)`. `offset` is a vector, or a number for every axis.
template <field_like F, detail::number_or_vector V>
EDDY_API constexpr auto translate(const F& f, const V& offset) {
    using namespace detail;
    return seen_through(f, translation<parameter_t<element_t<V>>, size_of<V>>{
                               {}, parameters(offset, "an offset must be finite in float")});
}
template <field_like F, std::size_t N>
EDDY_API constexpr auto translate(const F& f, const detail::braced<N>& offset) {
    return translate(f, detail::unbraced(offset));
}

/// Level of detail. The fractals in `field` fade out octaves that samples `footprint` apart can't show: from
/// four samples a cell down to two. A faded octave is replaced by its average, and costs nothing.
template <field_like F, arithmetic A>
EDDY_API constexpr auto lod(const F& f, A footprint) {
    const auto size = static_cast<double>(footprint);
    detail::require(detail::finite_in_float(size) && size >= 0, "footprint must be at least 0 and finite", size);
    return detail::seen_through(f, detail::detail_limit{{}, size});
}

} // namespace eddy
