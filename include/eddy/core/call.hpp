// The point call: from the user's coordinates to a kernel, and from its result back to the user's types.
#pragma once

#include "field.hpp"
#include "mask_search.hpp"
#include "twin.hpp"

#include <concepts>
#include <type_traits>

namespace eddy::detail {

template <class Like, class T, int N>
concept same_layout = result_vector<Like, N> && std::same_as<element_t<Like>, T>;

/// A result in built-in numbers. A vector takes the type of `like`, where that can hold it.
template <class Like, class V>
EDDY_INLINE constexpr auto unpacked([[maybe_unused]] const Like& like, const V& result) {
    if constexpr (is_value_gradient<V>) {
        auto value = unpacked(like, result.value);
        auto gradient = unpacked(like, result.gradient);
        return value_gradient<decltype(value), decltype(gradient)>{value, gradient};
    } else if constexpr (!is_vec<V>) {
        return result.lanes;
    } else if constexpr (same_layout<Like, decltype(unpacked(like, result.x)), size_of<V>>) {
        Like v = like;
        EDDY_UNROLL
        for (int a = 0; a < size_of<V>; ++a) vector_traits<Like>::set(v, a, result[a].lanes);
        return v;
    } else {
        return make_vec<size_of<V>>([&](int a) EDDY_LAMBDA { return unpacked(like, result[a]); });
    }
}

/// The field at a point of packs, as a user sees it.
template <field F, class Lane, int N, class Query>
EDDY_INLINE constexpr auto sample_checked(const F& f, const vec<Lane, N>& p, const Query& q) {
    if constexpr (Lane::width == 1) {
        bool finite = true;
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) finite = finite && is_finite(p[a].lanes);
        if (finite) [[likely]]
            return sample(f, p, q);
        return per_number([](const Lane&) EDDY_LAMBDA { return Lane(not_a_number<typename Lane::precision>); },
                          sample_t<F, Lane, N, Query>{});
    } else {
        return nan_unless_finite(p, sample(f, p, q));
    }
}

/// What a field may give to a user's function that runs on ranges.
template <field F, int N>
EDDY_API constexpr range range_at(const F& f, const vec<ranged, N>& p) {
    if (!std::is_constant_evaluated() && mask_search::current != nullptr) {
        u64 place = 0;
        for (int a = 0; a < N; ++a) place = hashed(place, p[a].lanes.low, p[a].lanes.high);
        return mask_search::current->read(f, N, place).values();
    }
    range values = f.describe(space(N).tightly().warily()).results();
    // At a NaN it gives NaN. A coordinate that merely has no bounds does not count.
    for (int a = 0; a < N; ++a)
        values.known = values.known && (p[a].lanes.known || any(magnitude(p[a].lanes) >= unbounded));
    return values;
}

/// `field(coordinates...)` or `field(vector)`. In a generic callable the coordinates are `number`s.
template <field F, class... A>
EDDY_INLINE constexpr auto point_call(const F& f, const A&... arguments) {
    constexpr int count = sizeof...(A) == 1 && (vector<A> && ...) ? (size_of<A> + ... + 0) : sizeof...(A);
    constexpr bool fits = count >= 1 && count <= 4;
    constexpr bool numbers = sizeof...(A) == 1 ? (numeric<element_t<A>> && ...) : (numeric<A> && ...);
    static_assert(fits, "eddy: a point has 1 to 4 dimensions");
    static_assert(
        numbers,
        "eddy: a point is some numbers or one vector. For another vector type, specialise eddy::vector_traits");
    if constexpr (sizeof...(A) == 1 && (undecided<A> && ...)) {
        return point_call(f, A::as_point()...);
    } else if constexpr (fits && numbers) {
        using Real = common_t<element_t<A>...>;
        if constexpr (std::same_as<Real, ranged>) {
            using Result = sample_t<F, repeatable, count>;
            const range values = is_value_gradient<Result> ? any_value : range_at(f, vec<ranged, count>(arguments...));
            return per_number([&](const auto& /*x*/) { return as_ranged(values); }, Result{});
        } else if constexpr (number<Real>) {
            if constexpr (twinned_number<Real> || tracing<isa_t<Real>>)
                return sample_from_twins(f, vec<Real, count>(arguments...));
            else return sample_from_callable(f, vec<Real, count>(arguments...), query_for<F>{});
        } else {
            const auto result = sample_checked(f, vec<single<Real>, count>(arguments...), query_for<F>{});
            if constexpr (sizeof...(A) == 1) return unpacked(arguments..., result);
            else return unpacked(0, result);
        }
    }
}

/// Gives a field its call operator.
template <class Self>
struct field_base {
    static constexpr abilities handles{};

    /// The field at 1 to 4 coordinates, or at a vector. The result has their precision.
    template <class... A>
    EDDY_FLAT constexpr auto operator()(const A&... point) const {
        return point_call(static_cast<const Self&>(*this), point...);
    }
};

/// The base of a field made from other fields.
template <class Self, field... Parts>
struct adaptor : field_base<Self> {
    static constexpr field_kind kind = (Parts::kind | ... | field_kind{});
    field_kind contents; ///< What its parts hold. Only `kind_of` reads it, and only if one is an any_field.

    EDDY_API constexpr explicit adaptor(const Parts&... parts) : contents((kind_of(parts) | ...)) {}
};

} // namespace eddy::detail
