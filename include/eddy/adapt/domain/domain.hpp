// Scales and offsets.
#pragma once

#include "carry.hpp"
#include "offset.hpp"
#include "through.hpp"

namespace eddy {
namespace detail {

template <class P, int Size>
struct scaling : identity_map {
    per_axis<P, Size> factor;

    template <class X>
    EDDY_INLINE constexpr X axis(int a, const X& x) const {
        return x * read<X>(factor[a]);
    }
    template <class X>
    EDDY_INLINE constexpr X slope(int a, const X& s) const {
        return axis(a, s);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr Query inside(const Query& q) const {
        factor.template fits<N>();
        return q.template zoomed<N>([&](int a) EDDY_LAMBDA { return estimate_of(factor[a]); });
    }

    template <class Inside>
    EDDY_API constexpr summary describe(const Inside& describe_inside, space domain) const {
        summary s = describe_inside(domain);
        const int count = factor.size > domain.times ? factor.size - domain.times : 1;
        estimate squares = 0;
        estimate widest = 0;
        bool uniform = true;
        for (int a = 0; a < count; ++a) {
            squares = squares + estimate_of(factor[a]) * estimate_of(factor[a]);
            widest = widest.at_least(estimate_of(factor[a]).size());
            uniform = uniform && std::same_as<P, literal> && name_of(factor[a]) == name_of(factor[0]);
        }
        const estimate slope = capped(s.slope * (squares / count).root());
        s.zoom(widest).slope = slope;
        if (!uniform && count > 1) s.stretch();
        for (int a = 0; a < factor.axes(); ++a) {
            s.zoom_axis(a, estimate_of(factor[a]).value);
            s.depend_on(name_of(factor[a]));
            if constexpr (std::same_as<P, literal>)
                s.patchy = s.patchy || (factor[a].wide == 0 && any(widest.value > 0));
        }
        if constexpr (!std::same_as<P, literal>) {
            s.untileable = "tile: a scale that changes with time cannot tile";
            s.cells = {}; // No offset can be passed down through it.
        }
        return s;
    }
};

/// The base of a map that moves a field, and changes nothing else about it.
template <class P, int Size>
struct offset_map : identity_map {
    static constexpr bool places = true;
    per_axis<P, Size> offset;

    template <class Inside>
    EDDY_API constexpr summary describe(const Inside& describe_inside, space domain) const {
        summary s = describe_inside(domain);
        for (int a = 0; a < offset.count; ++a) s.offsets = hashed(s.offsets, name_of(offset[a]));
        for (int a = 0; a < offset.count && domain.confined; ++a) s.depend_on(name_of(offset[a]));
        return s;
    }
};

template <class P, int Size>
struct translation : offset_map<P, Size> {
    split_offset<P, Size> parts;

    template <class X>
    EDDY_INLINE constexpr X axis(int a, const X& x) const {
        return x + read<X>(parts.added[a]);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto inside(const Query& q) const {
        this->offset.template fits<N>();
        return parts.template inside<Real, N>(q);
    }

    template <class Real, int N>
    EDDY_INLINE constexpr vec<Real, N> measured_at(const vec<Real, N>& p, bool offsets_count) const {
        return offsets_count ? mapped(*this, p) : p;
    }
};

template <field_like F, class P, int Size>
EDDY_API constexpr auto scaled(const F& f, const per_axis<P, Size>& factor) {
    const auto field = seen_through(f, scaling<P, Size>{{}, factor});
    if constexpr (Size != 0) return carrying(field);
    else return field;
}

template <field_like F, axis_numbers S>
EDDY_API constexpr auto scaled(const F& f, const S& factor, bool integer_zeros) {
    demand(!integer_zeros, "scale is an integer 0 on every axis, which gives a constant. For a fraction write "
                           "1.0 / 64, since 1/64 is 0. For a constant write 0.0");
    return scaled(f, parameters(factor, "scale must be finite in float"));
}

template <field F, class P, int Size>
EDDY_API constexpr auto translated(const F& f, const per_axis<P, Size>& by) {
    return seen_through(f, translation<P, Size>{{{}, by}, {by, cells_of(f)}});
}

} // namespace detail

/// `field(factor * p)`, so a greater factor gives finer noise. `factor` is a number, or a vector for each axis.
/// The vectors of a flow are stretched with it, so it keeps its typical speed and has no divergence.
template <field_like F, detail::number_or_vector S>
EDDY_API constexpr auto scale(const F& f, const S& factor) {
    bool integer_zeros = std::integral<detail::element_t<S>>;
    if constexpr (std::integral<detail::element_t<S>>) {
        for (int a = 0; a < (vector<S> ? detail::size_of<S> : 1); ++a)
            integer_zeros = integer_zeros && detail::component(factor, a) == 0;
    }
    return detail::scaled(f, factor, integer_zeros);
}
template <field_like F, std::size_t N>
EDDY_API constexpr auto scale(const F& f, const detail::braced<N>& factor) {
    bool integer_zeros = true;
    for (const auto& each : factor) integer_zeros = integer_zeros && each.integer_zero;
    return detail::scaled(f, detail::unbraced(factor), integer_zeros);
}

/// `field(p + offset)`. `offset` is a vector, or a number for every axis. A large one costs a float point no
/// precision, so it can serve as a floating origin.
template <field_like F, detail::axis_numbers V>
EDDY_API constexpr auto translate(const F& source, const V& offset) {
    return detail::translated(as_field(source), detail::parameters(offset, "an offset must be finite in float"));
}
template <field_like F, std::size_t N>
EDDY_API constexpr auto translate(const F& f, const detail::braced<N>& offset) {
    return translate(f, detail::unbraced(offset));
}

} // namespace eddy
