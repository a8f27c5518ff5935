// Signed distance fields for obstacles, in 2D and 3D: negative inside, and exact. `-shape` is its inside.
// Each shape has a member `placed<X>()`, which gives its `placement` in numbers of type X.
#pragma once

#include "../analytic.hpp"
#include "placement.hpp"

#include <cstddef>
#include <utility>

namespace eddy {
namespace detail {

template <class Self, class W, int N>
class shape : public analytic<Self, N> {
public:
    static constexpr field_kind kind{.marks = mark::solid};

protected:
    EDDY_API constexpr explicit shape(const vec<W, N>& c)
        : centre_(parameters(c, "a shape's position must be finite in float")) {
        this->depend_on(centre_);
    }

    template <class X>
    EDDY_INLINE constexpr vec<X, N> local(const vec<X, N>& p) const {
        return offset_from(p, centre_.for_point(p));
    }

    /// The placement of a ball at this shape's centre. The other shapes start from it.
    template <class X>
    EDDY_API constexpr placement<X, N> ball(const X& radius, bool round = true) const {
        placement<X, N> p{.has = {.centred = true, .shaped = true, .round = round}};
        p.centre = p.middle = centre_.for_point(p.centre);
        p.size = radius;
        p.reach = radius * sqrt(X(N));
        p.hull = radius;
        p.gentlest = 1;
        return p;
    }

private:
    stored_vec<W, N> centre_;
};

template <class Self, class W, int N>
void derived_from_shape(const shape<Self, W, N>&);

/// A sphere, a box, a plane or a capsule.
template <class F>
concept library_shape = requires(const F& f) { derived_from_shape(f); };

template <class W, numeric R>
EDDY_API constexpr parameter_t<W> checked_size(const R& size) {
    return static_cast<W>(not_negative(size, "a shape's radius or half size must be at least 0 and finite"));
}

} // namespace detail

/// `sphere{centre, radius}`: a ball, or in 2D a disc.
template <class W, int N>
class sphere : public detail::shape<sphere<W, N>, W, N> {
public:
    template <numeric R>
    EDDY_API constexpr sphere(const vec<W, N>& centre, const R& radius)
        : sphere::shape(centre), radius_(detail::checked_size<W>(radius)) {
        this->depend_on(radius_);
    }

    template <class X>
    EDDY_INLINE constexpr X at(const vec<X, N>& p) const {
        return length(this->local(p)) - detail::read<X>(radius_);
    }

    template <class X>
    EDDY_API constexpr detail::placement<X, N> placed() const {
        return this->ball(detail::read<X>(radius_));
    }

private:
    detail::parameter_t<W> radius_;
};

/// `box{centre, half_size}`, lined up with the axes. `transform` turns it.
template <class W, int N>
class box : public detail::shape<box<W, N>, W, N> {
public:
    EDDY_API constexpr box(const vec<W, N>& centre, const vec<W, N>& half_size) : box::shape(centre), half_size_{} {
        for (int a = 0; a < N; ++a) half_size_.values[a] = detail::checked_size<W>(half_size[a]);
        this->depend_on(half_size_);
    }

    template <class X>
    EDDY_INLINE constexpr X at(const vec<X, N>& p) const {
        const vec<X, N> past = abs(this->local(p)) - half_size_.for_point(p);
        X furthest = past[0];
        EDDY_UNROLL
        for (int a = 1; a < N; ++a) furthest = detail::most(furthest, past[a]);
        return select(furthest > 0, length(detail::most(past, 0)), furthest);
    }

    /// How far p lies inside the low face and the high face on each axis.
    template <class X>
    EDDY_INLINE constexpr std::pair<vec<X, N>, vec<X, N>> depths(const vec<X, N>& p) const {
        return {this->local(p) + half_size_.for_point(p), half_size_.for_point(p) - this->local(p)};
    }

    template <class X>
    EDDY_API constexpr detail::placement<X, N> placed() const {
        using namespace detail;
        const auto half = half_size_.for_point(zero_vec<X, N>());
        placement<X, N> p = this->ball(extent_to_pass(half), false);
        p.reach = p.hull = length(least(half, 0x1p60));
        for (int a = 0; a < N; ++a) {
            const X across = most(most(half[(a + 1) % N], half[(a + N - 1) % N]), 0x1p-60);
            const X ratio = across / most(half[a], across);
            p.along[a] = sqrt(1 - ratio * ratio);
            const X thinness = p.reach / most(half[a], most(p.reach * 0x1p-12, 0x1p-60));
            p.form[a][a] = thinness * thinness;
        }
        return p;
    }

private:
    detail::stored_vec<W, N> half_size_;
};

/// `plane{point, normal}`: solid on the side that `normal` points away from. The normal may have any length.
template <class W, int N>
class plane : public detail::shape<plane<W, N>, W, N> {
public:
    EDDY_API constexpr plane(const vec<W, N>& point, const vec<W, N>& normal)
        : plane::shape(point),
          normal_(detail::direction(normal, "the length of a plane's normal must be above 0 and finite")) {
        this->depend_on(normal_);
    }

    template <class X>
    EDDY_INLINE constexpr X at(const vec<X, N>& p) const {
        return dot(this->local(p), normal_.for_point(p));
    }

    template <class X>
    EDDY_API constexpr detail::placement<X, N> placed() const {
        detail::placement<X, N> p = this->ball(X(0), false);
        p.up = normal_.for_point(p.up);
        p.form = detail::outer(p.up, p.up);
        p.reach = detail::endless;
        p.gentlest = 0;
        return p;
    }

private:
    detail::stored_vec<W, N> normal_;
};

/// `capsule{from, to, radius}`: all points within `radius` of a line segment.
template <class W, int N>
class capsule : public detail::shape<capsule<W, N>, W, N> {
public:
    template <numeric R>
    EDDY_API constexpr capsule(const vec<W, N>& from, const vec<W, N>& to, const R& radius)
        : capsule::shape((from + to) * 0.5),
          half_(detail::parameters((to - from) * 0.5, "a shape's position must be finite in float")),
          radius_(detail::checked_size<W>(radius)) {
        this->depend_on(half_);
        this->depend_on(radius_);
    }

    template <class X>
    EDDY_INLINE constexpr X at(const vec<X, N>& p) const {
        const auto half = half_.for_point(p);
        const vec<X, N> r = this->local(p);
        const X share = clamp(dot(r, half) * (1 / detail::most(dot(half, half), 0x1p-60)), -1, 1);
        return length(r - half * share) - detail::read<X>(radius_);
    }

    template <class X>
    EDDY_API constexpr detail::placement<X, N> placed() const {
        using namespace detail;
        const auto half = half_.for_point(zero_vec<X, N>());
        const X radius = read<X>(radius_);
        placement<X, N> p = this->ball(N == 2 ? length(half) + radius : radius);
        p.along = half / most(sqrt(dot(half, half) + radius * radius), 0x1p-60);
        p.form = p.form - outer(p.along, p.along);
        p.reach = length(half) + radius * sqrt(X(N));
        p.hull = length(half) + radius;
        return p;
    }

private:
    detail::stored_vec<W, N> half_;
    detail::parameter_t<W> radius_;
};

// A shape takes vectors of any type, or lists in braces.
template <vector V, numeric R>
sphere(const V&, const R&) -> sphere<detail::argument_t<V, R>, detail::size_of<V>>;
template <vector V, vector H>
box(const V&, const H&) -> box<detail::argument_t<V, H>, detail::size_of<V>>;
template <vector V, vector D>
plane(const V&, const D&) -> plane<detail::argument_t<V, D>, detail::size_of<V>>;
template <vector A, vector B, numeric R>
capsule(const A&, const B&, const R&) -> capsule<detail::argument_t<A, B, R>, detail::size_of<A>>;
template <std::size_t N, numeric R>
sphere(const detail::braced<N>&, const R&) -> sphere<detail::argument_t<R>, int{N}>;
template <std::size_t N>
box(const detail::braced<N>&, const detail::braced<N>&) -> box<double, int{N}>;
template <std::size_t N>
plane(const detail::braced<N>&, const detail::braced<N>&) -> plane<double, int{N}>;
template <std::size_t N, numeric R>
capsule(const detail::braced<N>&, const detail::braced<N>&, const R&) -> capsule<detail::argument_t<R>, int{N}>;

} // namespace eddy
