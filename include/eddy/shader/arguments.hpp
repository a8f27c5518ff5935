// Records a field, or a C++ function from further arguments to a field, as a shader function.
#pragma once

#include "../core/containers.hpp"
#include "function.hpp"
#include "probe.hpp"

#include <concepts>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

namespace eddy {

/// Names an argument of a shader function. It is a float, or with a `Size` from 2 to 4 a vector.
template <int Size = 1>
    requires(Size >= 1 && Size <= 4)
struct argument {
    std::string name;
};
argument(std::string) -> argument<1>;

/// Names the function that a shader calls for the values of a `sampled` field.
struct data_name {
    std::string name;
    const void* first;

    template <detail::contiguous_range Values>
    EDDY_API data_name(std::string_view called, const Values& values)
        : name(called), first(std::ranges::data(detail::elements_of(detail::for_reading(values)))) {}
};

namespace detail::shader {

/// The size of an `argument`, and 0 for anything else.
template <class Label>
inline constexpr int argument_size = 0;
template <int Size>
inline constexpr int argument_size<eddy::argument<Size>> = Size;

template <class Label>
concept label = argument_size<Label> > 0 || std::same_as<Label, data_name>;

template <int... Sizes>
using sizes = std::integer_sequence<int, Sizes...>;

/// The sizes of the arguments among the labels.
template <int... Sizes>
EDDY_API constexpr sizes<Sizes...> sizes_among(sizes<Sizes...> found) {
    return found;
}
template <int... Sizes, label First, label... Rest>
EDDY_API constexpr auto sizes_among(sizes<Sizes...> found, const First& /*first*/, const Rest&... rest) {
    if constexpr (argument_size<First> == 0) return sizes_among(found, rest...);
    else return sizes_among(sizes<Sizes..., argument_size<First>>{}, rest...);
}

template <int Size>
using traced_argument = std::conditional_t<Size == 1, traced, vec<traced, Size>>;

inline constexpr int most_unnamed_arguments = 16;

/// A 1 for each number that `F` takes to give a field. There are none if it is a field or a function of the point. Only
/// a lone parameter can be the whole point, and needs a probe.
template <class F, int N, int... More>
EDDY_API constexpr auto unnamed_sizes() {
    using first = std::conditional_t<sizeof...(More) == 0, probe<N>, traced>;
    if constexpr (field<F> || has_fixed_parameters<F> || sizeof...(More) == most_unnamed_arguments) return sizes<>{};
    else if constexpr (!std::invocable<const F&, first&, traced_argument<More>&...>)
        return unnamed_sizes<F, N, More..., 1>();
    else if constexpr (field_like<std::invoke_result_t<const F&, first&, traced_argument<More>&...>>)
        return sizes<1, More...>{};
    else return sizes<>{};
}

template <class F, int... Sizes>
EDDY_API auto field_from(const F& f, sizes<Sizes...> /*each*/, [[maybe_unused]] const tape::handle* components) {
    if constexpr (sizeof...(Sizes) == 0) {
        return as_field(f);
    } else {
        static_assert(std::invocable<const F&, const traced_argument<Sizes>&...>,
                      "eddy: a shader's function must have one `auto` parameter for each eddy::argument");
        // Braces put the arguments in order.
        const std::tuple<traced_argument<Sizes>...> given{
            tape::from_handles<traced_argument<Sizes>>(std::exchange(components, components + Sizes))...};
        return as_field(std::apply(f, given));
    }
}

template <class Result>
EDDY_API constexpr result_shape shape_of() {
    static_assert(number<element_t<element_t<Result>>>,
                  "eddy: a shader function returns a number, a vector or a matrix");
    return {number_count<Result>, is_vec<element_t<Result>> ? size_of<Result> : 1};
}

/// Records the field at the point, for `generated`.
template <int N, field F>
EDDY_API result_shapes record_at(const F& f, const tape::handle* point, std::vector<tape::handle>& results) {
    const auto result = sample(f, tape::from_handles<vec<traced, N>>(point), context{});
    using Result = std::remove_const_t<decltype(result)>;
    results.resize(number_count<Result>);
    tape::handles_of(result, results.data());
    if constexpr (is_value_gradient<Result>)
        return {shape_of<decltype(Result::value)>(), shape_of<decltype(Result::gradient)>()};
    else return {shape_of<Result>(), {}};
}

template <int Size>
EDDY_API void add_to(request& asked, const eddy::argument<Size>& named) {
    asked.arguments.push_back({named.name, Size});
}
EDDY_API inline void add_to(request& asked, const data_name& named) {
    asked.data_names.emplace_back(named.first, named.name);
}

template <int N, field_like F, label... Labels>
EDDY_API std::string generate(const F& f, std::string_view name, const language& speaks, const Labels&... labels) {
    static_assert(N >= 1 && N <= 4, "eddy: a point has 1 to 4 dimensions");
    request asked{std::string(name), N};
    (add_to(asked, labels), ...);
    const auto each = [&] {
        if constexpr ((argument_size<Labels> + ... + 0) > 0) return sizes_among(sizes<>{}, labels...);
        else return unnamed_sizes<F, N>();
    }();
    for (std::size_t i = asked.arguments.size(); i < each.size(); ++i)
        asked.arguments.push_back({i == 0 ? "t" : 'a' + std::to_string(i), 1});
    return generated(asked, speaks,
                     [&](const tape::handle* point, const tape::handle* arguments, std::vector<tape::handle>& results) {
                         return record_at<N>(field_from(f, each, arguments), point, results);
                     });
}

} // namespace detail::shader
} // namespace eddy
