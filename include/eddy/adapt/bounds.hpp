// The range of a field's values, known without sampling it.
#pragma once

#include "shaping.hpp"

namespace eddy {

/// The closed range [low, high].
struct interval {
    double low;
    double high;
};

namespace detail {

/// A number that depends only on the point's dimension, and on whether one of its axes is time.
struct by_domain : field_base<by_domain> {
    static constexpr field_kind kind{};

    template <class F>
    EDDY_API constexpr explicit by_domain(const F& value_in) {
        for (int n = 1; n <= 4; ++n) {
            values_[n - 1][0] = value_in(space(n));
            values_[n - 1][1] = n > 2 ? literal(value_in(space(n, 1))) : values_[n - 1][0];
        }
    }

    template <class Real, int N>
    EDDY_INLINE constexpr auto plain(const context& q) const {
        return read<Real>(in({N, q.times}));
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr output_t<Real, N, Query> sample(const vec<Real, N>& /*p*/, const Query& q) const {
        return plain<Real, N>(q);
    }

    EDDY_API constexpr summary describe(space domain) const {
        return constant<literal, 0>({in(domain)}).describe(domain);
    }

private:
    EDDY_INLINE constexpr const literal& in(space domain) const {
        return values_[domain.dimensions < 4 ? domain.dimensions - 1 : 3][domain.times > 0 ? 1 : 0];
    }

    array<array<literal, 2>, 4> values_{};
};

template <>
inline constexpr bool is_constant<by_domain> = true;

} // namespace detail

/// No value of the field in N dimensions lies outside these, and for a vector field no component. They are
/// the same in every dimension, except for cellular noise. A side without a bound is infinite.
template <int N = 4, field_like F>
    requires(N >= 1 && N <= 4)
EDDY_API constexpr interval bounds(const F& f) {
    const detail::summary s = as_field(f).describe(N);
    const auto side = [](const detail::figure& x) {
        constexpr detail::u64 infinity = 0x7FF0000000000000;
        const auto sign = __builtin_bit_cast(detail::u64, x.lanes) >> 63 << 63;
        return any(abs(x) < detail::unbounded) ? x.lanes : __builtin_bit_cast(double, infinity | sign);
    };
    return {side(s.low), side(s.high)};
}

/// The field with its bounds mapped to [0, 1]. Separate chunks therefore always match.
template <field_like F>
EDDY_API constexpr auto to_unit(const F& source) {
    using namespace detail;
    const auto f = as_field(source);
    const summary in[] = {f.describe(1), f.describe(2), f.describe(3), f.describe(4)};
    require(in[3].bounded(), "to_unit: this field has no bounds. Clamp it first");
    const by_domain low([&](space s) { return in[s.dimensions - 1].low; });
    const by_domain inverse(
        [&](space s) { return 1 / most(in[s.dimensions - 1].high - in[s.dimensions - 1].low, 0x1p-126); });
    return clamp((f - low) * inverse, 0, 1); // The clamp only takes off rounding.
}

} // namespace eddy
