// Where an obstacle stands, what shape it has, and how it moves.
#pragma once

#include "../../core/result.hpp"
#include "../../lanes/control.hpp"
#include "square.hpp"

#include <concepts>

namespace eddy::detail {

/// The number of components of a potential, and of a spin.
template <int N>
inline constexpr int potential_size = N == 2 ? 1 : 3;

/// The same numbers in every lane. They were found in one lane, or in the tracing type itself.
template <class Lane, class V>
EDDY_INLINE constexpr auto in_lanes(const V& found) {
    return per_part(
        []<class X>(const X& x) EDDY_LAMBDA {
            if constexpr (std::same_as<X, Lane>) return x;
            else return Lane(x.lanes);
        },
        found);
}

/// Which parts of a `placement` are known. The others are found by sampling the distance.
struct knowledge {
    bool centred = false;       ///< `centre`, `up` and `along` are known.
    bool shaped = false;        ///< `middle`, `form`, `size`, `reach` and `steepness` are known.
    bool moves = false;         ///< `velocity` and `spin` are stated.
    bool framed = false;        ///< `frame` is not the identity.
    bool hidden_motion = false; ///< Some part moves, under an adaptor that does not say how.
    bool round = false;         ///< It has no flat face.
};

/// The `reach` of an obstacle that has no end.
inline constexpr double endless = 1024;

template <class X, int N>
struct placement {
    knowledge has{};

    vec<X, N> centre = zero_vec<X, N>(); ///< Where the potential is read, and what the obstacle spins about.
    vec<X, N> up = centre;               ///< The normal of a half space, such as the ground, and otherwise zero.
    vec<X, N> along = centre; ///< The direction in which it is long, with a length from 0 for a ball to 1 for a pole.

    vec<X, N> middle = centre; ///< The middle of the solid, or a point on a half space's surface.
    /// The quadratic form of an ellipsoid with the obstacle's proportions. It is small along the long directions.
    square<X, N> form = diagonal<N>(X(1));
    /// Half of the thickness that a flow may have to pass. For a container, or the hills on a ground, it is negative.
    X size = 0;
    X reach = 0;     ///< About the distance from the middle to a corner of the box around it.
    X steepness = 1; ///< How much the field grows in a unit of length.
    /// If it is `shaped`, the field is at least `gentlest` times the distance from the ball of radius `hull` around the
    /// middle. A `gentlest` of 0 promises nothing.
    X hull = 0;
    X gentlest = 0;

    vec<X, N> velocity = centre;
    vec<X, potential_size<N>> spin = zero_vec<X, potential_size<N>>();
    square<X, N> frame = form; ///< Takes an offset to the coordinates in which the spin is rigid.

    /// The square of a distance from the middle past which the field is above `value`. It allows for rounding.
    template <number Y>
    EDDY_INLINE constexpr Y clear_beyond(const Y& value) const {
        if (!has.shaped) return 0x1p126;
        const X rounding = sum_over<N>([&](int a) EDDY_LAMBDA { return abs(middle[a]); }) * 0x1p-18;
        const Y distance = value * in_lanes<Y>(1 / most(gentlest, 0x1p-20)) + in_lanes<Y>(hull + rounding);
        return select(in_lanes<Y>(gentlest) > 0x1p-20,
                      least(distance, 0x1p63) * least(distance, 0x1p63) * (1 + 0x1p-10), 0x1p126);
    }

    template <number Y>
    EDDY_INLINE constexpr Y squared_distance_to(const vec<Y, N>& p) const {
        const vec<Y, N> r = p - in_lanes<Y>(middle);
        return dot(r, r);
    }

    EDDY_API constexpr auto is_half_space() const { return dot(up, up) > 0; }
};

/// The placement whose every number is `f` of the matching numbers of the others.
template <class To, class F, class X, class... Y, int N>
EDDY_API constexpr placement<To, N> per_number_of(const F& f, const placement<X, N>& p, const placement<Y, N>&... q) {
    return {p.has,
            per_part(f, p.centre, q.centre...),
            per_part(f, p.up, q.up...),
            per_part(f, p.along, q.along...),
            per_part(f, p.middle, q.middle...),
            per_part(f, p.form, q.form...),
            f(p.size, q.size...),
            f(p.reach, q.reach...),
            f(p.steepness, q.steepness...),
            f(p.hull, q.hull...),
            f(p.gentlest, q.gentlest...),
            per_part(f, p.velocity, q.velocity...),
            per_part(f, p.spin, q.spin...),
            per_part(f, p.frame, q.frame...)};
}

/// Of a solid's half extents, the one that a wind from the worst side has to get round. In 3D the wind goes round the
/// shorter way, so that is the middle one.
template <class X, int N>
EDDY_API constexpr X extent_to_pass(const vec<X, N>& half) {
    if constexpr (N == 3) return most(least(half.x, half.y), least(most(half.x, half.y), half.z));
    else return most(half[0], half[N - 1]);
}

/// The placement of `obstacle(linear * p + offset)`, given the obstacle's own.
template <class X, int N>
EDDY_API constexpr placement<X, N> seen_through_map(placement<X, N> p, const square<X, N>& linear,
                                                    const vec<X, N>& offset) {
    const square<X, N> columns = transposed(linear);
    const square<X, N> back = product(inverted(product(columns, linear)), columns);
    const auto stretch = make_vec<N>([&](int a) { return 1 / most(length(columns[a]), 0x1p-20); });

    // The centre of an obstacle at rest is sampled. It decides pinned values.
    p.has.centred = p.has.centred && p.has.moves;
    p.centre = product(back, p.centre - offset);
    p.up = product(columns, p.up);
    p.up = p.up * inverse_or_zero(length(p.up));
    p.along = zero_vec<X, N>();

    p.middle = product(back, p.middle - offset);
    p.form = product(columns, product(p.form, linear));
    p.size = p.size * extent_to_pass(stretch);
    p.steepness = p.steepness / extent_to_pass(stretch);
    p.reach = p.reach * most(most(stretch[0], stretch[1]), stretch[N - 1]);
    // No length grows by more than this on the way back. The bound is exact for a turn, or a scale of each axis.
    X growth = 0;
    for (int r = 0; r < N; ++r) growth = most(growth, sum_over<N>([&](int c) { return abs(dot(back[r], back[c])); }));
    growth = sqrt(growth) * (1 + 0x1p-8);
    const auto kept = abs(determinant(back) * determinant(linear) - 1) < 0x1p-12;
    p.hull = p.hull * growth;
    p.gentlest = select(kept, p.gentlest / most(growth, 0x1p-60), 0);

    p.velocity = product(back, p.velocity);
    if constexpr (N == 3) p.spin = product(columns, p.spin);
    p.spin = p.spin * determinant(back);
    p.frame = product(p.frame, linear);
    p.has.framed = true;
    return p;
}

/// The inverse of a form whose trace is about 1. It is large along the long directions, and finite.
template <class X, int N>
EDDY_API constexpr square<X, N> spread_of(const square<X, N>& form) {
    return inverted(form + diagonal<N>(X(0x1p-14)));
}

/// About how far a solid reaches from its middle along each axis.
template <class X, int N>
EDDY_API constexpr vec<X, N> half_size_of(const placement<X, N>& p) {
    const auto spread = spread_of(p.form);
    return make_vec<N>([&](int a) { return sqrt(spread[a][a] / trace(spread)) * p.reach; });
}

} // namespace eddy::detail
