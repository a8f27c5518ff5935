// Level of detail. The fractals do the fading; this passes them the footprint.
#pragma once

#include "../../core/once.hpp"
#include "../domain/through.hpp"
#include "lod_bias.hpp"

namespace eddy {
namespace detail {

template <field F>
struct detail_limit : adaptor<detail_limit<F>, F> {
    static constexpr abilities handles = passes_on;
    F source;
    double footprint;
    bool may_shift; ///< Whether a curve may be applied to a fractal in it, so that fading shifts its average.

    EDDY_API constexpr detail_limit(const F& f, double size)
        : detail_limit::adaptor(f), source(f), footprint(size), may_shift(false) {
        const summary s = f.describe(space(4).roughly());
        may_shift = size > 0 && s.fades && !s.mean_known && !s.placed && !kind_of(f).curled;
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        const auto result = detail::sample(source, p, inside(q));
        return may_shift ? correction<Real, N>(q).added_to(result) : result;
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(slab<Lane, N> s, const Query& q, Sink sink) const {
        auto* values = swept_values(source, s, inside(q));
        const lod_bias bias = may_shift ? correction<Lane, N>(q) : lod_bias{};
        for (int i = 0; i < s.size() && may_shift; ++i) values[i] = bias.added_to(values[i]);
        replay(values, s.size(), sink);
    }

    EDDY_API constexpr summary describe(space domain) const {
        summary s = source.describe(domain);
        // What is left after fading is gentler.
        s.slope_known = s.slope_known && !(s.fades && footprint > 0);
        return s.depend_on(footprint);
    }

private:
    struct first_use {
        lod_bias bias;
        int dimensions;
        int times;
    };
    once<first_use> first_{};

    template <class Query>
    EDDY_INLINE constexpr auto inside(const Query& q) const {
        auto limited = q.template with<feature::footprint>();
        limited.footprint = limited.footprint.at_least(footprint);
        return limited;
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto correction(const Query& q) const {
        const auto find = [&] { return lod_bias::of<measuring_t<Real>, N>(source, footprint, q.template domain<N>()); };
        if constexpr (!tracing<isa_t<Real>>) {
            const first_use kept = first_.get([&] { return first_use{find(), N, q.times}; });
            if (kept.dimensions == N && kept.times == q.times) return kept.bias;
        }
        return find();
    }
};

} // namespace detail

/// Level of detail. The fractals in `field` fade out octaves that samples `footprint` apart can't show: from
/// four samples a cell down to two. A faded octave costs nothing, and the field keeps its average and its bounds.
template <field_like F, arithmetic A>
EDDY_API constexpr auto lod(const F& f, A footprint) {
    const double size = detail::not_negative(static_cast<double>(footprint), "footprint must be at least 0 and finite");
    return detail::detail_limit<field_t<F>>(as_field(f), size);
}

} // namespace eddy
