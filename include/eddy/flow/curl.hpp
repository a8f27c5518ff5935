// Curl noise, from Bridson, Hourihan and Nordenstam, "Curl-Noise for Procedural Fluid Flow" (SIGGRAPH 2007).
#pragma once

#include "../adapt/channels.hpp"
#include "../adapt/gradient.hpp"
#include "../adapt/shaping/pointwise_summary.hpp"
#include "../batch/grouping.hpp"
#include "../core/measure.hpp"
#include "analytic.hpp"

namespace eddy {
namespace detail {

/// A field as a potential: a number in 2D, and a vector in 3D.
template <field F>
struct potential : adaptor<potential<F>, F> {
    static constexpr field_kind kind = F::kind.swept_only_if(false).giving_vectors(true);
    static constexpr abilities handles{.origin = true};
    F source;

    EDDY_API constexpr explicit potential(const F& f) : potential::adaptor(f), source(f) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        constexpr int width = width_of<F, Real, N, Query>;
        static_assert(width == 0 || (N == 3 && width == 3) || Query::has(feature::padded),
                      "eddy: a potential is a scalar field, or in 3D a field of 3D vectors");
        if constexpr (N == 3 && width == 0) return expanded<3>(source, p, q);
        else return detail::sample(source, p, q);
    }

    EDDY_INLINE constexpr const auto& grouping() const
        requires has_groups<F>
    {
        return source.grouping();
    }

    EDDY_API constexpr summary describe(space domain) const { return source.describe(domain); }
};

/// A curl's typical speed, over the typical slope of its potential. It sums 2 slopes in 2D, and 6 in 3D.
EDDY_API constexpr repeatable speed_per_slope(int dimensions) { return sqrt(repeatable(dimensions < 3 ? 2 : 6)); }

template <class Psi>
EDDY_INLINE constexpr auto curl_of(const Psi& psi) {
    if constexpr (is_vec<Psi>)
        return vec{psi.z.slope[1] - psi.y.slope[2], psi.x.slope[2] - psi.z.slope[0], psi.y.slope[0] - psi.x.slope[1]};
    else return vec{psi.slope[1], -psi.slope[0]};
}

template <field F, class Method>
struct curl_field : adaptor<curl_field<F, Method>, F> {
    static constexpr field_kind kind =
        F::kind.swept_only_if(sweeps_channels<F> && !F::kind.vectors && std::same_as<Method, exact_derivative>)
            .unmarked(mark::layer) |
        field_kind{.curled = true, .vectors = true};
    static constexpr abilities handles{.origin = true};
    potential<F> source;
    Method method;

    EDDY_API constexpr curl_field(const F& f, const Method& m) : curl_field::adaptor(f), source(f), method(m) {
        this->contents = this->contents.unmarked(mark::layer);
        this->contents.curled = true;
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        static_assert(N == 2 || N == 3 || Query::has(feature::padded), "eddy: curl needs a 2D or 3D point");
        if constexpr (N == 2 || N == 3) {
            return curl_of(differentiate<false>(source, p, inside(q), method));
        } else if constexpr (Query::has(feature::padded)) {
            const auto psi = differentiate<false>(source, p, inside(q), method);
            return q.axes == 2 ? resized<N>(curl_of(psi.x)) : resized<N>(curl_of(psi));
        } else {
            return variables(p, q);
        }
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(slab<Lane, N> s, const Query& q, Sink sink) const {
        if constexpr (Query::slopes || N > 3) {
            sweep_by_points(*this, s, q, sink);
        } else if constexpr (N == 2) {
            detail::sweep(source.source, s, inside(q).template with_slopes<true>(),
                          passing([](const auto& psi) EDDY_LAMBDA { return curl_of(psi); }, sink));
        } else {
            // Each channel's slopes along the two other axes, in the order that follows its own.
            const int size = s.size();
            auto* across = s.memory.template take<vec<Lane, 2>>(3 * size);
            sweep_channels<3>(source.source, s, q.template with_slopes<true>(),
                              [across, size](int c, int first, int count, const auto& get) EDDY_LAMBDA {
                                  storing(across + c * size)(first, count, [c, get](int i) EDDY_LAMBDA {
                                      const auto slope = get(i).slope;
                                      return c == 0   ? vec{slope[1], slope[2]}
                                             : c == 1 ? vec{slope[2], slope[0]}
                                                      : vec{slope[0], slope[1]};
                                  });
                              });
            sink(0, size, [across, size](int i) EDDY_LAMBDA {
                return curl_of(make_vec<3>([&](int c) EDDY_LAMBDA {
                    return dual<Lane, 3>(0,
                                         [&](int a) EDDY_LAMBDA { return across[c * size + i][(a + 3 - c) % 3 / 2]; });
                }));
            });
        }
    }

    EDDY_INLINE constexpr const auto& grouping() const
        requires has_groups<F>
    {
        return source.grouping();
    }

    /// Its spread is its typical speed.
    EDDY_API constexpr summary describe(space domain) const {
        summary s = derivative_of(source.describe(domain));
        s.spread = s.spread * speed_per_slope(domain.spatial());
        s.grows = s.growth_masked = false;
        s.slope_known = s.slope_known && !kind_of(source).curled;
        return s;
    }

private:
    template <class Query>
    EDDY_INLINE constexpr Query inside(Query q) const {
        q.curled = (kind_of(source).marks & mark::wind) != 0;
        return q;
    }
};

template <field A, field B>
struct crossed : adaptor<crossed<A, B>, A, B> {
    static constexpr field_kind kind =
        (A::kind | B::kind | field_kind{.curled = true, .vectors = true}).swept_only_if(false);
    static constexpr abilities handles{.origin = true};
    A first;
    B second;

    EDDY_API constexpr crossed(const A& a, const B& b) : crossed::adaptor(a, b), first(a), second(b) {
        this->contents.curled = true;
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        static_assert(N == 3, "eddy: cross_gradients needs a 3D point");
        return cross(detail::sample(first, p, q), detail::sample(second, p, q));
    }

    /// The cross product sums 6 products. A field without noise is taken to be a distance, with slope 1.
    EDDY_API constexpr summary describe(space domain) const {
        const auto slope = [](const summary& g) { return g.spread.above(0) ? g.spread : sqrt(repeatable(1) / 3); };
        const summary a = first.describe(domain);
        const summary b = second.describe(domain);
        summary s = unknown_function_of(a, b);
        s.spread = capped(slope(a) * slope(b)) * speed_per_slope(3);
        return s;
    }
};

/// Whether two gradients are parallel wherever they are tried, as those of a field and of a function of it are.
template <field A, field B>
EDDY_API constexpr bool always_parallel(const A& a, const B& b) {
    summary both = a.describe(space(3).roughly());
    const summary other = b.describe(space(3).roughly());
    const bool same_callable = std::same_as<A, B> && both.cores.empty() && both.identity == other.identity &&
                               both.offsets == other.offsets && !both.unnamed && both.finest.above(0);
    if (same_callable) return true;
    const bool placed_alike = both.offsets == other.offsets;
    if (!both.join(other).repeats_core || !placed_alike) return false;
    // A measurement reads no time, which may be a shader's.
    query<false, 1, feature::measuring> q{};
    q.measuring = true;
    bool tried = false;
    for (int i = 0; i < 16; ++i) {
        const auto at = measuring_point(i, both);
        const vec<repeatable, 3> p{at[0], at[1], at[2]};
        const auto u = sample(a, p, q);
        const auto v = sample(b, p, q);
        if (any(length(cross(u, v)) > length(u) * length(v) * 1e-9)) return false;
        tried = tried || any(length(u) * length(v) > 0);
    }
    return tried;
}

} // namespace detail

/// The curl of a potential: a flow with no divergence, in 2D or 3D by the point it is called with.
/// In 2D it is (d/dy, -d/dx) of a scalar. In 3D a scalar potential gives three independent channels, from one
/// lattice walk. To shape the flow, shape the potential: scaling the velocity by a mask brings divergence back.
template <field_like F, derivative_method Method = exact_derivative>
EDDY_API constexpr auto curl(const F& potential, const Method& method = {}) {
    const auto f = as_field(potential);
    return detail::curl_field<field_t<F>, decltype(detail::settled(method, f))>(f, detail::settled(method, f));
}

/// gradient(a) x gradient(b), a 3D flow with no divergence. It runs along the level surfaces of both fields,
/// so with a signed distance as `b` it flows along that surface. Give `a` and `b` different seeds.
template <field_like A, field_like B>
EDDY_API constexpr auto cross_gradients(const A& a, const B& b) {
    const detail::crossed<decltype(gradient(a)), decltype(gradient(b))> flow(gradient(a), gradient(b));
    detail::vet(!detail::always_parallel(flow.first, flow.second),
                "cross_gradients of a field with itself is 0 everywhere. Give the two different seeds")
        .of_meaning_only();
    return flow;
}

} // namespace eddy
