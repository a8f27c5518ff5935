// Makes a vector from a scalar field: a warp's displacement, or a 3D potential. Each component is a channel: an
// unrelated copy of the field, in which only the masks are the same.
#pragma once

#include "../core/callable.hpp"
#include "../core/sweep.hpp"

namespace eddy {
namespace detail {

/// `Count` independent values of a scalar field. The first is the field itself. A recording may want fewer of
/// them, and the rest are then 0.
template <int Count, field F, class Real, int N, class Query>
EDDY_INLINE constexpr auto expanded(const F& f, const vec<Real, N>& p, const Query& q, int wanted = Count) {
    using Out = output_t<Real, N, Query>;
    if constexpr (Query::channels > 1) {
        channels<vec<Out, Count>, Query::channels> r;
        for (int c = 0; c < Query::channels; ++c) r[c] = expanded<Count>(f, p, q.one_channel(c));
        return r;
    } else {
        const auto one_by_one = [&](const auto& channel_at) EDDY_LAMBDA {
            array<Out, Count> r;
            for (int c = 0; c < Count; ++c) r[c] = c < wanted ? channel_at(c) : Out(0);
            return make_vec<Count>([&](int c) EDDY_LAMBDA { return r[c]; });
        };
        if constexpr (!F::kind.cored || F::kind.erased) {
            const auto shifted = [&](int c) EDDY_LAMBDA {
                auto inner = q.template with<feature::shift>();
                inner.shifted = true;
                inner.shift_channel = c;
                EDDY_UNROLL
                for (int a = 0; a < N; ++a) inner.shift[a] = (repeatable(inner.shift[a]) + channel_offset[c][a]).lanes;
                return sample(f, p + make_vec<N>([&](int a) EDDY_LAMBDA { return channel_offset[c][a]; }), inner);
            };
            if (!kind_of(f).cored) return one_by_one(shifted);
        }
        const auto inner = q.template new_channels<Count>();
        if constexpr (!F::kind.cored) {
            return vec<Out, Count>{};
        } else if constexpr (tracing<isa_t<Real>>) {
            // The tape shares their work by itself.
            return one_by_one([&](int c) EDDY_LAMBDA { return sample(f, p, inner.one_channel(c)); });
        } else {
            const auto r = sample(f, p, inner);
            return make_vec<Count>([&](int c) EDDY_LAMBDA { return channel(r, c); });
        }
    }
}

/// Whether the channels of a scalar field can be swept.
template <field F>
inline constexpr bool sweeps_channels = F::kind.swept && F::kind.cored && !F::kind.erased && !F::kind.walks;

/// `expanded` on a slab. `sink(c, first, count, get)` gets the results of channel c.
template <int Count, field F, class Lane, int N, class Query, class Sink>
EDDY_INLINE void sweep_channels(const F& f, const slab<Lane, N>& s, const Query& q, const Sink& sink) {
    for (int c = 0; c < Count; ++c) {
        sweep(f, s, q.template new_channels<1>().one_channel(c),
              [&sink, c](int first, int count, const auto& get) EDDY_LAMBDA { sink(c, first, count, get); });
    }
}

/// The query for a mask, if `pin` is set: it is what it is in the first channel, whichever is asked for.
template <class Query>
EDDY_INLINE constexpr Query pinned_query(bool pin, Query q) {
    if (!pin) return q;
    q = q.first_channel();
    q.channel_salt = q.channel_step = 0;
    if constexpr (Query::has(feature::shift)) static_cast<shift_part&>(q) = {};
    return q;
}

template <field F, class Real, int N, class Query>
EDDY_INLINE constexpr auto sample_pinned(bool pin, const F& f, const vec<Real, N>& p, const Query& q) {
    if constexpr (Query::has(feature::shift)) return sample(f, pin ? unshifted(p, q) : p, pinned_query(pin, q));
    else return sample(f, p, pinned_query(pin, q));
}

template <field F>
struct pinned_field : adaptor<pinned_field<F>, F> {
    static constexpr field_kind kind = [] {
        field_kind k = F::kind;
        k.cored = false;
        return k;
    }();
    static constexpr abilities handles = passes_on;
    F source;

    EDDY_API constexpr explicit pinned_field(const F& f) : pinned_field::adaptor(f), source(f) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        return sample_pinned(true, source, p, q);
    }

    /// A point is shifted for a channel only by `expanded`, which is not swept.
    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(const slab<Lane, N>& s, const Query& q, Sink sink) const {
        detail::sweep(source, s, pinned_query(true, q), sink);
    }

    EDDY_API constexpr summary describe(space domain) const {
        summary s = source.describe(domain);
        s.masked = true;
        return s;
    }
};

} // namespace detail

/// The field, made the same in every channel. As a factor in a 3D potential or in a warp's displacement, it then
/// masks all components alike. Most masks are pinned without being told: see "Channels" in the reference.
template <field_like F>
EDDY_API constexpr auto pinned(const F& f) {
    return detail::pinned_field<field_t<F>>(as_field(f));
}

} // namespace eddy
