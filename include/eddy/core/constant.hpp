// Numbers and vectors as fields.
#pragma once

#include "call.hpp"
#include "option.hpp"

#include <concepts>

namespace eddy::detail {

inline constexpr const char* constant_rule = "a constant must be finite in float";

/// A number or a vector that is the same everywhere.
template <class P, int Size>
struct constant : field_base<constant<P, Size>> {
    static constexpr field_kind kind{.vectors = Size != 0, .padded = Size == any_size};
    static constexpr abilities handles = passes_on;
    per_axis<P, Size> values;

    EDDY_API constexpr explicit constant(const per_axis<P, Size>& v) : values(v) {}

    /// The value without slopes, which is cheaper to compute with.
    template <class Real>
    EDDY_INLINE constexpr auto plain(int /*dimensions*/) const {
        if constexpr (Size == 0) return read<Real>(values[0]);
        else return make_vec < Size == any_size ? 4 : Size > ([&](int a) EDDY_LAMBDA { return read<Real>(values[a]); });
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& /*p*/, const Query& /*q*/) const {
        return per_number([](const auto& x) EDDY_LAMBDA { return output_t<Real, N, Query>(x); }, plain<Real>(N));
    }

    EDDY_API constexpr summary describe(space /*domain*/) const {
        summary s({.spread = estimate_of(values[0]).size()});
        for (int a = 0; a < values.count; ++a) s.depend_on(name_of(values[a]));
        if constexpr (std::same_as<P, literal>) {
            s.span(values[0].wide);
            for (int a = 1; a < values.size; ++a) {
                s.span(s.low, s.high, values[a].wide);
                if (values[a].wide != values[0].wide) s.doubt();
            }
            s.spread = s.magnitude();
            s.mean = values[0].wide;
        } else {
            s.mean_known = false;
            s.slope_known = values.size < 2;
        }
        return s;
    }
};

/// Whether a field is the same at every point. It then has `plain`.
template <class F>
inline constexpr bool is_constant = false;
template <class P, int Size>
inline constexpr bool is_constant<constant<P, Size>> = true;

} // namespace eddy::detail
