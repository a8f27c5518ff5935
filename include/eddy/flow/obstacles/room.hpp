// The inside of a box, as a container. The true distance there has creases, across which a flow's velocity would jump.
#pragma once

#include "shapes.hpp"
#include "wrapper.hpp"

namespace eddy::detail {

/// A box whose distance inside is smooth, if it is `hollow`. It is never nearer to 0 than the true one.
template <class W, int N>
struct room : adaptor<room<W, N>, box<W, N>> {
    box<W, N> source;
    bool hollow;

    EDDY_API constexpr room(const box<W, N>& b, bool is_hollow) : room::adaptor(b), source(b), hollow(is_hollow) {}

    template <class Real, int M, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, M>& p, const Query& q) const {
        const auto exact = source.sample(p, q);
        if (!hollow) return exact;
        const auto [low, high] = source.depths(variables(p, q));
        auto depth = lesser(low[0], high[0]);
        for (int a = 1; a < N; ++a) depth = lesser(depth, lesser(low[a], high[a]));
        return select(exact < 0, -depth, exact);
    }

    EDDY_API constexpr summary describe(space domain) const { return source.describe(domain); }

private:
    /// The lesser of two depths, or where they are within a factor of 3, a mean of both.
    template <class X>
    EDDY_INLINE static constexpr X lesser(const X& a, const X& b) {
        return op::mix::of(a, b, op::smoothstep::of((a - b) / most(abs(a) + abs(b), 0x1p-30) + 0.5));
    }
};

template <class W, int N>
struct wrapper<room<W, N>> : wraps_source {};

template <class F>
inline constexpr bool is_box = false;
template <class W, int N>
inline constexpr bool is_box<box<W, N>> = true;

/// Whether F is a box, under any number of wrappers that can be made again.
template <class F>
consteval bool is_placed_box() {
    if constexpr (distributes<F>) return is_placed_box<inner_t<F>>();
    else return is_box<F>;
}

template <field F>
EDDY_API constexpr auto box_as_room(const F& f, bool hollow) {
    if constexpr (is_box<F>) return room(f, hollow);
    else return wrapper<F>::around(f, box_as_room(wrapper<F>::inner(f), hollow));
}

/// Whether F is a box times a number, as `-box` is.
template <class F>
inline constexpr bool is_signed_box = false;
template <class F>
inline constexpr bool is_signed_box<binary<op::multiply, F, constant<literal, 0>>> = is_placed_box<F>();

template <field F>
    requires is_signed_box<F>
EDDY_API constexpr auto without_creases(const F& f) {
    const auto& factor = operand_at<1>(f.operands);
    return box_as_room(operand_at<0>(f.operands), factor.values[0].wide < 0) * factor;
}

} // namespace eddy::detail
