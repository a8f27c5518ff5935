// White noise.
#pragma once

#include "site.hpp"

namespace eddy {

/// `white{.seed}`: an independent value in [-1, 1] for each unit cell, evenly spread. Its slope is 0. Use it
/// to scatter things by cell. It costs less than any other core.
struct white {
    eddy::seed seed = 0;

    static constexpr const char* name = "white";
    static constexpr unsigned family = 3;
    static constexpr detail::field_kind kind{.cored = true};
    static constexpr bool shares_walk = true;

    template <class... A>
    EDDY_FLAT constexpr auto operator()(const A&... point) const {
        return detail::call(*this, point...);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        return detail::sample_core(*this, p, q);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto noise(const detail::site<detail::lane_t<Real>, N, Query>& at,
                                     const vec<Real, N>& p) const {
        using namespace detail;
        const auto hash = at.hash_of(floor(primal_of(p)));
        return for_channels<Query>([&](int c) EDDY_LAMBDA {
            // A second round, because users threshold these values and may read their low digits.
            const auto bits = fold(1, hash * at.finish[c]) * finisher[3];
            return output_t<Real, N, Query>(to_real<precision_t<Real>>(bits) * 0x1p-31);
        });
    }

    EDDY_INLINE constexpr detail::summary describe(detail::space /*domain*/) const {
        return {.low = -1, .high = 1, .spread = 0.577, .finest = 1, .coarsest = 1};
    }
};

} // namespace eddy
