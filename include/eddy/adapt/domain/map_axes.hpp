// Axis maps of the user's own.
#pragma once

#include "../../core/measure.hpp"
#include "through.hpp"

namespace eddy {
namespace detail {

template <field F, class Function>
struct axes_mapped : adaptor<axes_mapped<F, Function>, F> {
    static constexpr field_kind kind = F::kind.curled_only_if(false);
    static constexpr abilities handles{.channels = true};
    F source;
    held<Function> user;

    EDDY_API constexpr axes_mapped(const F& f, const Function& function)
        : axes_mapped::adaptor(f), source(f), user(function) {}

    template <class X>
    EDDY_FLAT EDDY_LAMBDA constexpr X axis(int a, const X& x) const {
        return user.function(a, x);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        const auto at = make_vec<N>([&](int a) EDDY_LAMBDA {
            const auto x = variables(vec<Real, 1>(p[a]), q).x;
            if constexpr (Query::has(feature::measuring)) {
                if (q.thorough && !q.confined)
                    return roamed(axis(a, x), axis(a, x * far_afield), source.describe(space(4).roughly()), q);
            }
            return axis(a, x);
        });
        if constexpr (Query::slopes) {
            return pull_back<true>(
                detail::sample(source, make_vec<N>([&](int a) EDDY_LAMBDA { return at[a].value; }), inside(q)),
                [&](const auto& slopes)
                    EDDY_LAMBDA { return make_vec<N>([&](int a) EDDY_LAMBDA { return slopes[a] * at[a].slope[0]; }); });
        } else {
            return detail::sample(source, at, inside(q));
        }
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(const slab<Lane, N>& s, const Query& q, Sink sink) const {
        if constexpr (Query::slopes) {
            sweep_by_points(*this, s, q, sink);
        } else if (q.is_displaced()) {
            sweep_by_points(*this, s, q, sink);
        } else {
            detail::sweep(source, mapped(*this, s), inside(q.template without<feature::origin>()), sink);
        }
    }

    EDDY_API constexpr summary describe(space domain) const {
        summary s = user.named_in(source.describe(domain));
        s.slope_known = s.fades = false;
        s.patchy = true;
        s.untileable = "tile: map_axes may not repeat, so it cannot tile. Tile the field inside it";
        return s;
    }

private:
    /// How far the map stretches is not known, so the field inside keeps all its detail.
    template <class Query>
    EDDY_INLINE static constexpr auto inside(const Query& q) {
        return q.template without<feature::footprint | feature::shift>();
    }
};

} // namespace detail

/// `field(function(0, p.x), function(1, p.y), ...)`, for a generic `function(int axis, auto x)`. Each coordinate moves
/// on its own, so it keeps the grid path.
template <field_like F, detail::function_object Function>
EDDY_API constexpr auto map_axes(const F& f, const Function& function) {
    return detail::axes_mapped<field_t<F>, Function>(as_field(f), function);
}

} // namespace eddy
