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

EDDY_API constexpr interval as_interval(const range& r) {
    const auto side = [](double x) {
        constexpr u64 infinity = 0x7FF0000000000000;
        return any(abs(repeatable(x)) < unbounded) ? x : __builtin_bit_cast(double, infinity | u64{x < 0} << 63);
    };
    return {side(r.low), side(r.high)};
}

/// A number that depends only on the point's dimension.
struct by_dimension : field_base<by_dimension> {
    static constexpr field_kind kind{};
    static constexpr abilities handles = passes_on;

    template <class F>
    EDDY_API constexpr explicit by_dimension(const F& value_in) {
        for (int n = 1; n <= 4; ++n) values_[n - 1] = value_in(n);
    }

    template <class Real>
    EDDY_INLINE constexpr auto plain(int dimensions) const {
        return read<Real>(values_[dimensions - 1]);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr output_t<Real, N, Query> sample(const vec<Real, N>& /*p*/, const Query& /*q*/) const {
        return plain<Real>(N);
    }

    EDDY_API constexpr summary describe(space domain) const {
        return constant<literal, 0>({{}, {values_[domain.dimensions < 4 ? domain.dimensions - 1 : 3]}})
            .describe(domain);
    }

private:
    array<literal, 4> values_{};
};

template <>
inline constexpr bool is_constant<by_dimension> = true;

} // namespace detail

/// No value of the field in N dimensions lies outside these, and for a vector field no component. Without N they
/// hold in every dimension. A side without a bound is infinite.
template <int N = 0, field_like F>
    requires(N >= 0 && N <= 4)
EDDY_API constexpr interval bounds(const F& source) {
    const auto f = as_field(source);
    const auto in_dimension = [&](int n) { return f.describe(detail::space(n).tightly().warily()).values(); };
    detail::range all = in_dimension(N > 0 ? N : 4);
    for (int n = 1; n < 4 && N == 0; ++n) all = detail::ranges::hull(all, in_dimension(n));
    return detail::as_interval(all);
}

/// The field with its bounds mapped to [0, 1]. Separate chunks therefore always match.
template <field_like F>
EDDY_API constexpr auto to_unit(const F& source) {
    using namespace detail;
    const auto f = as_field(source);
    // PINNED: a field that has bounds without those of the user's functions in it keeps them.
    const bool bounded = f.describe(space(4).roughly()).bounded();
    const auto in_dimension = [&](int n) {
        return f.describe(bounded ? space(n).roughly() : space(n).roughly().tightly());
    };
    const summary in[] = {in_dimension(1), in_dimension(2), in_dimension(3), in_dimension(4)};
    vet(in[3].bounded(), "to_unit: this field has no bounds. Clamp it first").of_meaning_only();
    const by_dimension low([&](int n) { return in[n - 1].low; });
    const by_dimension inverse([&](int n) { return 1 / most(in[n - 1].high - in[n - 1].low, 0x1p-126); });
    return clamp((f - low) * inverse, 0, 1); // The clamp only takes off rounding.
}

} // namespace eddy
