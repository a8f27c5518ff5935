// Bounds over a box.
#pragma once

#include "../adapt/any_field.hpp"
#include "../adapt/shaping/bounds.hpp"

#include <cstddef>

namespace eddy {
namespace detail {

/// The field as an any_field of N dimensions. One that is stored already is not recorded again.
template <int N, field_like F>
EDDY_API decltype(auto) stored_in(const F& f) {
    if constexpr (is_stored<F>) {
        F::template fits<N>();
        return (f);
    } else {
        using Result = sample_t<field_t<F>, repeatable, N>;
        static_assert(number<element_t<Result>>, "eddy: this takes a field of numbers or vectors");
        return erased_field<N, size_of<Result>>(f);
    }
}

/// The range of a field's results in precision T, at points between two corners.
template <class T, int N>
EDDY_API range range_between(const node& field, const vec<T, N>& corner, const vec<T, N>& opposite) {
    array<range, 4> box{};
    for (int a = 0; a < N; ++a)
        box[a] = ranges::between(least(corner[a], opposite[a]), most(corner[a], opposite[a]), true);
    return tape::run_box(field, {nullptr, sizeof(T) == 8}, box.at);
}

} // namespace detail

/// An interval that holds every value in the box between two corners, and for a vector field every component, rounding
/// included. It is unbounded if the box may give NaN. With float corners it is for float points. With doubles it is for
/// double points too, and past 2^24 from the origin only for those. Store the field in an any_field first if you ask
/// often.
template <field_like F, vector Low, vector High>
EDDY_API interval bounds(const F& f, const Low& low, const High& high) {
    using namespace detail;
    constexpr int n = shared_size<Low, High>();
    const auto& field = stored_in<n>(f);
    const vec<double, n> from(low);
    const vec<double, n> to(high);
    bool resolved = true;
    for (int a = 0; a < n; ++a) {
        for (const double x : {from[a], to[a]}) {
            demand(finite_in_float(x), "a box's corners must be finite in float", x);
            resolved = resolved && abs(x) <= 0x1p24;
        }
    }
    const auto in_float = [&] { return range_between(field.held(), vec<float, n>(from), vec<float, n>(to)); };
    range found = any_value;
    if constexpr (std::same_as<common_t<element_t<Low>, element_t<High>>, float>) {
        found = in_float();
    } else {
        found = range_between(field.held(), from, to);
        if (resolved) found = ranges::hull(found, in_float());
    }
    const summary anywhere = field.describe(space(n).roughly().warily());
    return as_interval(!found.known && anywhere.undefined ? any_value : ranges::overlap(found, anywhere.values()));
}
template <field_like F, std::size_t N>
EDDY_API interval bounds(const F& f, const detail::braced<N>& low, const detail::braced<N>& high) {
    return bounds(f, detail::unbraced(low), detail::unbraced(high));
}

} // namespace eddy
