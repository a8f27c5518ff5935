// One seed for a whole composition.
#pragma once

#include "../../core/hash.hpp"
#include "through.hpp"

namespace eddy {
namespace detail {

struct reseeding : identity_map {
    u64 seed;

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto inside(const Query& q) const {
        auto inner = q.template with<feature::world>();
        if (seed != 0) inner.world = scrambled(scrambled(q.world) + seed);
        return inner;
    }

    template <class Inside>
    EDDY_API constexpr summary describe(const Inside& describe_inside, space domain) const {
        summary s = describe_inside(domain);
        s.offsets = hashed(s.offsets, seed);
        return s.depend_on(seed); // A measurement reads this seed's noise, so no other seed may share it.
    }
};

} // namespace detail

/// An unrelated copy of a whole composition, for a world's seed. All 64 bits count, and 0 gives the field itself.
template <field_like F>
EDDY_API constexpr auto reseed(const F& f, const seed& world) {
    return detail::seen_through(f, detail::reseeding{{}, world});
}

} // namespace eddy
