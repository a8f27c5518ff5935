// Curves through knots, in all the ways that they can be written.
#pragma once

#include "../../core/containers.hpp"
#include "../any_field.hpp"
#include "field_curve.hpp"
#include "fixed_curve.hpp"

#include <cstddef>
#include <vector>

namespace eddy {

struct curve_options {
    option<bool> linear = false; ///< Straight lines between the knots, in place of a smooth curve.
};

/// Where the curve's input is `in`, it gives `out`: a number, a vector or a field.
template <class Out = option<double>>
struct knot {
    option<double> in;
    Out out;
};
template <arithmetic In, class Out>
knot(In, Out) -> knot<std::conditional_t<arithmetic<Out>, option<double>, Out>>;

namespace detail {

inline constexpr std::size_t most_knots = 65536;

template <class Out>
concept number_out = std::convertible_to<Out, double> && !field_like<Out>;

template <class Out>
EDDY_API constexpr auto out_as_field(const Out& out) {
    if constexpr (number_out<Out>) return as_field(static_cast<double>(out));
    else return as_field(out);
}

/// A `knot`, from one or from any other pair.
template <class Pair>
EDDY_API constexpr auto as_knot(const Pair& pair) {
    if constexpr (vector<Pair>) {
        static_assert(size_of<Pair> == 2, "eddy: a knot is a pair of an in and an out");
        return knot<>{component(pair, 0), component(pair, 1)};
    } else {
        const auto& [in, out] = pair;
        return knot{static_cast<double>(in), out};
    }
}

/// The curve of x through `count` knots whose outs are numbers.
template <int Room, operand X, class KnotAt>
EDDY_API constexpr auto through_numbers(const X& x, int count, const KnotAt& knot_at, const curve_options& options) {
    const fixed_curve<Room> shape(
        count, [&](int k) { return array<double, 2>{knot_at(k).in, knot_at(k).out}; }, options.linear);
    if constexpr (field_like<X>) return pointwise<curve_op<Room>, field_t<X>>({shape}, as_field(x));
    else return shape.of(x);
}

/// The same for outs that are fields. Their input is then a mask.
template <operand X, field Outs, class InAt>
EDDY_API constexpr auto through_fields(const X& x, const Outs& outs, const InAt& in_at, const curve_options& options) {
    const auto input = [&] {
        if constexpr (Outs::kind.size > 0 || Outs::kind.positional) return pinned(as_field(x));
        else return as_field(x);
    }();
    return field_curve<std::remove_const_t<decltype(input)>, Outs>(input, outs, in_at, options.linear);
}

template <operand X, class... Out>
EDDY_API constexpr auto through_each(const X& x, const curve_options& options, const knot<Out>&... knots) {
    if constexpr ((number_out<Out> && ...)) {
        const knot<> all[] = {{knots.in, knots.out}...};
        return through_numbers<sizeof...(Out)>(x, sizeof...(Out), [&](int k) { return all[k]; }, options);
    } else {
        const double ins[] = {knots.in...};
        return through_fields(x, out_set(out_as_field(knots.out)...), [&](int k) { return ins[k]; }, options);
    }
}

} // namespace detail

/// A smooth curve of x through `{{in, out}, ...}`, whose ins rise. It never overshoots the knots, and is level beyond
/// the ends. Its slope has no jump.
template <operand X, std::size_t Count>
EDDY_API constexpr auto curve(const X& x, const knot<> (&knots)[Count], const curve_options& options = {}) {
    return detail::through_numbers<int{Count}>(x, int{Count}, [&](int k) { return knots[k]; }, options);
}

/// The same through a range of knots or other pairs, which it copies. Their outs are numbers, vectors or fields.
template <operand X, class Knots>
    requires detail::indexed_range<const Knots>
EDDY_API auto curve(const X& x, const Knots& knots, const curve_options& options = {}) {
    using namespace detail;
    const auto& all = elements_of(knots);
    const auto size = static_cast<std::size_t>(std::ranges::size(all));
    demand(size <= most_knots, "a curve may have up to 65,536 knots", static_cast<double>(size));
    const auto count = static_cast<int>(size);
    const auto knot_at = [&](int k) { return as_knot(std::ranges::begin(all)[k]); };
    if constexpr (number_out<decltype(knot_at(0).out)>) {
        return through_numbers<0>(x, count, knot_at, options);
    } else {
        std::vector<field_t<decltype(knot_at(0).out)>> outs;
        for (int k = 0; k < count; ++k) outs.push_back(as_field(knot_at(k).out));
        return through_fields(x, out_list(std::move(outs)), [&](int k) { return knot_at(k).in.value; }, options);
    }
}

/// `curve<N>(x, {{in, out}, ...})` takes any mix of numbers and scalar fields of N dimensions, and stores each.
template <int N, operand X, std::size_t Count>
EDDY_API auto curve(const X& x, const knot<any_field<N>> (&knots)[Count], const curve_options& options = {}) {
    return curve(x, std::span(knots), options);
}

/// `curve(x, knot{in, out}, ...)` takes any mix of numbers, vectors and fields, and keeps their types.
template <operand X, class First, class... Out>
EDDY_API constexpr auto curve(const X& x, const knot<First>& first, const knot<Out>&... rest) {
    return detail::through_each(x, {}, first, rest...);
}
template <operand X, class First, class... Out>
EDDY_API constexpr auto curve(const X& x, const curve_options& options, const knot<First>& first,
                              const knot<Out>&... rest) {
    return detail::through_each(x, options, first, rest...);
}

} // namespace eddy
