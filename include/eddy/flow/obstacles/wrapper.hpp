// The adaptors that an obstacle is recognised through: those with one obstacle inside, and those that unite several.
#pragma once

#include "../../adapt/domain/time.hpp"
#include "../../adapt/domain/transform.hpp"
#include "fillet.hpp"
#include "obstacle.hpp"
#include "shapes.hpp"

#include <concepts>
#include <type_traits>

namespace eddy::detail {

/// Describes an adaptor F with one obstacle inside. A specialisation provides:
///
///   inner(f)            The obstacle inside.
///   carry(f, placement) The placement of f, given that of the obstacle inside.
///   around(f, other)    The same adaptor around another obstacle. Only an adaptor that can be applied to each
///                       member of a union on its own has this.
template <class F>
struct wrapper {};

template <class F>
concept wrapped = requires(const F& f) { wrapper<F>::inner(f); };

template <wrapped F>
using inner_t = std::remove_cvref_t<decltype(wrapper<F>::inner(std::declval<const F&>()))>;

template <class F>
concept distributes = wrapped<F> && requires(const F& f) { wrapper<F>::around(f, wrapper<F>::inner(f)); };

/// The base for an adaptor that keeps the obstacle in its member `source`.
struct wraps_source {
    template <field F>
    EDDY_API static constexpr const auto& inner(const F& f) {
        return f.source;
    }
    template <field F, class X, int N>
    EDDY_API static constexpr placement<X, N> carry(const F& /*f*/, const placement<X, N>& p) {
        return p;
    }
};

/// Whether F is a shape that is at most moved, turned or stretched.
template <class F>
consteval bool keeps_shape() {
    if constexpr (std::derived_from<wrapper<F>, wraps_source>) return keeps_shape<inner_t<F>>();
    else return library_shape<F>;
}

// The axis maps that are affine.

template <class X, int N, class P, int Size>
EDDY_API constexpr placement<X, N> placement_under(const translation<P, Size>& map, const placement<X, N>& p) {
    return seen_through_map(p, diagonal<N>(X(1)), map.offset.for_point(p.centre));
}

template <class X, int N, class P, int Size, class Time>
EDDY_API constexpr placement<X, N> placement_under(const drifting<P, Size, Time>& map, const placement<X, N>& p) {
    return seen_through_map(p, diagonal<N>(X(1)), map.offset.for_point(p.centre) * -read<X>(map.time));
}

template <class X, int N, class P, int Size>
EDDY_API constexpr placement<X, N> placement_under(const scaling<P, Size>& map, const placement<X, N>& p) {
    return seen_through_map(p, make_square<N>([&](int r, int c) { return r == c ? read<X>(map.factor[r]) : X(0); }),
                            zero_vec<X, N>());
}

template <class Map>
concept affine_map = requires(const Map& map, const placement<single<double>, 3>& p) { placement_under(map, p); };

template <class F, affine_map Map>
struct wrapper<through<F, Map>> : wraps_source {
    template <class X, int N>
    EDDY_API static constexpr placement<X, N> carry(const through<F, Map>& f, const placement<X, N>& p) {
        return placement_under(f.map, p);
    }
    template <field Other>
    EDDY_API static constexpr auto around(const through<F, Map>& f, const Other& other) {
        return through<Other, Map>(other, f.map);
    }
};

template <class F, class P, int Size, bool MayShift>
struct wrapper<transformed<F, P, Size, MayShift>> : wraps_source {
    template <class X, int N>
    EDDY_API static constexpr placement<X, N> carry(const transformed<F, P, Size, MayShift>& f,
                                                    const placement<X, N>& p) {
        return seen_through_map(
            p, make_square<N>([&](int r, int c) { return read<X>(f.columns[c][r]); }),
            make_vec<N>([&](int r) { return N < f.columns[0].size ? read<X>(f.columns[N][r]) : X(0); }));
    }
    template <field Other>
    EDDY_API static constexpr auto around(const transformed<F, P, Size, MayShift>& f, const Other& other) {
        return transformed<Other, P, Size, MayShift>(other, f.columns);
    }
};

template <class F, class W, int N, class Centre>
struct wrapper<moving_obstacle<F, rigid_motion<W, N, Centre>>> : wraps_source {
    using outer_field = moving_obstacle<F, rigid_motion<W, N, Centre>>;

    template <class X>
    EDDY_API static constexpr placement<X, N> carry(const outer_field& f, placement<X, N> p) {
        p.has.hidden_motion = p.has.hidden_motion || p.has.moves;
        p.has.moves = true;
        p.has.framed = false;
        p.frame = diagonal<N>(X(1));
        p.velocity = f.motion.velocity.for_point(p.velocity);
        p.spin = f.motion.spin.for_point(p.spin);
        if constexpr (!std::is_empty_v<Centre>) {
            p.has.centred = true;
            p.centre = f.motion.centre.for_point(p.centre);
            p.up = p.along = zero_vec<X, N>();
            if (p.has.shaped) move_centre_near(p);
        }
        return p;
    }

    /// Members that each spun about their own centre would not move as one body.
    template <field Other>
        requires(!std::same_as<Centre, own_centre>)
    EDDY_API static constexpr auto around(const outer_field& f, const Other& other) {
        return moving_obstacle<Other, rigid_motion<W, N, Centre>>(other, f.motion);
    }

private:
    /// The potential is read at the centre, so one far from the solid gives way to the middle. The motion is the same.
    template <class X>
    EDDY_API static constexpr void move_centre_near(placement<X, N>& p) {
        const vec<X, N> arm = p.middle - p.centre;
        const auto distant = length(arm) > p.reach + 1;
        if constexpr (N == 2) p.velocity = select(distant, p.velocity + vec{-arm.y, arm.x} * p.spin.x, p.velocity);
        else p.velocity = select(distant, p.velocity + cross(p.spin, arm), p.velocity);
        p.centre = select(distant, p.middle, p.centre);
    }
};

template <class F, class Other, class Width>
struct wrapper<filleted<F, Other, Width>> : wraps_source {
    template <class X, int N>
    EDDY_API static constexpr placement<X, N> carry(const filleted<F, Other, Width>& f, placement<X, N> p) {
        p.reach = p.reach + sample(f.width, p.middle, query<>{});
        p.gentlest = 0;
        return p;
    }
};

template <class Rule, class A, class B>
using binary = pointwise<combiner<Rule>, A, B>;

/// Arithmetic that changes a distance, which is operand I: bumps, an offset, a factor, a sign or a limit. The motion
/// stays, and the shape is left to be sampled.
template <std::size_t I>
struct wraps_operand {
    template <field F>
    EDDY_API static constexpr const auto& inner(const F& f) {
        return operand_at<I>(f.operands);
    }
    template <field F, class X, int N>
    EDDY_API static constexpr placement<X, N> carry(const F& /*f*/, placement<X, N> p) {
        p.has.centred = p.has.centred && p.has.moves;
        p.has.shaped = false;
        return p;
    }
};

template <one_of<op::add, op::subtract> Rule, class A, class B>
    requires(!holds<B, mark::motion>)
struct wrapper<binary<Rule, A, B>> : wraps_operand<0> {
    template <field Other>
    EDDY_API static constexpr auto around(const binary<Rule, A, B>& f, const Other& other) {
        return binary<Rule, Other, B>(f.op, other, operand_at<1>(f.operands));
    }
};

template <one_of<op::multiply, op::divide> Rule, class A, class B>
    requires is_constant<B>
struct wrapper<binary<Rule, A, B>> : wraps_operand<0> {};

template <class A, class B>
    requires(is_constant<A> && !is_constant<B>)
struct wrapper<binary<op::multiply, A, B>> : wraps_operand<1> {};

/// A distance that is cut off keeps its shape.
template <class A, class B>
    requires is_constant<B>
struct wrapper<binary<op::extreme<false>, A, B>> : wraps_operand<0> {
    template <field F, class X, int N>
    EDDY_API static constexpr placement<X, N> carry(const F& /*f*/, placement<X, N> p) {
        p.gentlest = 0;
        return p;
    }
    template <field Other>
    EDDY_API static constexpr auto around(const binary<op::extreme<false>, A, B>& f, const Other& other) {
        return binary<op::extreme<false>, Other, B>(f.op, other, operand_at<1>(f.operands));
    }
};

/// Describes a union F of obstacles. A specialisation's `unpack(f, use)` gives `use(obstacles...)`.
/// A `smooth` one is the union of its two `filleted` sides.
template <class F>
struct union_of {};

template <class F>
concept united = requires { union_of<F>::smooth; };

template <class... F>
struct union_of<obstacle_group<F...>> {
    static constexpr bool smooth = false;
    template <class Use>
    EDDY_API static constexpr auto unpack(const obstacle_group<F...>& f, const Use& use) {
        return f.members.unpack(use);
    }
};

template <class A, class B>
    requires(!is_constant<A> && !is_constant<B>)
struct union_of<binary<op::extreme<false>, A, B>> {
    static constexpr bool smooth = false;
    template <class Use>
    EDDY_API static constexpr auto unpack(const binary<op::extreme<false>, A, B>& f, const Use& use) {
        return f.operands.unpack(use);
    }
};

template <class A, class B, class Width, class Inverse>
    requires(!is_constant<A> && !is_constant<B>)
struct union_of<pointwise<combiner<op::smooth_least>, A, B, Width, Inverse>> {
    static constexpr bool smooth = true;
    template <field F, class Use>
    EDDY_API static constexpr auto unpack(const F& f, const Use& use) {
        return use(operand_at<0>(f.operands), operand_at<1>(f.operands));
    }
};

} // namespace eddy::detail
