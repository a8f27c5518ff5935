// What shapes and ready-made potentials share: a closed formula, and arguments of any number type.
#pragma once

#include "../core/callable.hpp"

#include <concepts>

namespace eddy::detail {

/// The type that arguments are prepared in: double, unless one is a `number`, such as a shader's argument.
template <class... A>
using argument_t = common_t<double, element_t<A>...>;

/// A vector argument, as a field stores it.
template <class W, int N>
using stored_vec = per_axis<parameter_t<W>, N>;

namespace mark {
inline constexpr unsigned solid = spare;      ///< A shape, or a group of obstacles.
inline constexpr unsigned motion = spare * 2; ///< A `moving` obstacle.
inline constexpr unsigned layer = spare * 4;  ///< A `boundary`.
} // namespace mark

/// `v` at length 1.
template <class W, int N>
EDDY_API constexpr stored_vec<W, N> direction(const vec<W, N>& v, const char* rule) {
    return parameters(v / above_zero<W>(length(v), rule), rule);
}

/// From `origin` to p. It is limited, so that its square is finite however far out p lies.
template <class X, int N, class Origin>
EDDY_INLINE constexpr vec<X, N> offset_from(const vec<X, N>& p, const Origin& origin) {
    return clamp(p - origin, -0x1p60, 0x1p60);
}

/// The base of a field that is the formula `Self::at(p)`, with slopes from dual numbers.
template <class Self, int N>
struct analytic : field_base<Self> {
    static constexpr field_kind kind{};
    u64 identity = 0; ///< See `summary::identity`.

    /// Makes these parameters a part of the identity.
    template <class P, int Size>
    EDDY_API constexpr void depend_on(const per_axis<P, Size>& each) {
        for (int a = 0; a < each.count; ++a) identity = hashed(identity, name_of(each[a]));
    }
    template <class P>
    EDDY_API constexpr void depend_on(const P& parameter) {
        identity = hashed(identity, name_of(parameter));
    }

    template <class Real, int M, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, M>& p, const Query& q) const {
        static_assert(M == N, "eddy: the point and this shape or potential differ in dimensions");
        if constexpr (M == N) return static_cast<const Self&>(*this).at(variables(p, q));
        else return variables(p, q).x;
    }

    EDDY_API constexpr summary describe(space /*domain*/) const {
        summary s({.mean_known = false, .slope_known = false},
                  {.cells = cells_without_lattice,
                   .untileable = "tile: a shape, wind or vortex has no lattice to wrap, so it cannot tile"});
        s.identity = identity;
        return s;
    }
};

} // namespace eddy::detail
