// Makes a vector from a scalar field: a warp's displacement, or a 3D potential.
#pragma once

#include "../core/callable.hpp"

namespace eddy::detail {

/// Where a field with no core is read for each channel. They are exact in float, and not whole, so that they miss a
/// lattice. A thousand units parts features up to that size, and still leaves float 13 bits for the fraction.
inline constexpr double channel_offset[4][4] = {{0, 0, 0, 0},
                                                {932.625, -747.875, 412.75, 627.5},
                                                {-823.125, -519.625, 853.375, -738.25},
                                                {-643.625, 935.125, -729.875, 517.375}};

/// `Count` independent values of a scalar field. The first is the field itself.
template <int Count, field F, class Real, int N, class Query>
EDDY_INLINE constexpr auto expanded(const F& f, const vec<Real, N>& p, const Query& q) {
    using Out = output_t<Real, N, Query>;
    if constexpr (Query::channels > 1) {
        channels<vec<Out, Count>, Query::channels> r;
        for (int c = 0; c < Query::channels; ++c)
            r[c] = expanded<Count>(f, p, q.template for_channels<1>(q.channel + c));
        return r;
    } else {
        const auto by_offsets = [&](auto) EDDY_LAMBDA {
            array<Out, Count> r;
            for (int c = 0; c < Count; ++c) {
                r[c] = sample(f, p + make_vec<N>([&](int a) EDDY_LAMBDA { return channel_offset[c][a]; }), q);
            }
            return make_vec<Count>([&](int c) EDDY_LAMBDA { return r[c]; });
        };
        if constexpr (!F::kind.cored) {
            return by_offsets(0);
        } else {
            if constexpr (F::kind.erased) {
                if (!has_core(f)) return by_offsets(0);
            }
            // The channels are taken, so if this vector is itself a channel, that is told apart by seed.
            const auto r = sample(f, p, q.apart_from_channel().template for_channels<Count>(0));
            return make_vec<Count>([&](int c) EDDY_LAMBDA { return channel(r, c); });
        }
    }
}

/// The number of components of a field's value in N dimensions, or 0 for a scalar field.
template <class F, class Real, int N, class Query>
inline constexpr int width_of = size_of<sample_t<F, Real, N, query<Query::slopes, 1, Query::lengths>>>;

} // namespace eddy::detail
