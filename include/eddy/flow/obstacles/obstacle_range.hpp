// Makes a list of obstacles from the user's own range of them.
#pragma once

#include "../../core/containers.hpp"
#include "stored_obstacle.hpp"

#include <iterator>
#include <utility>
#include <variant>
#include <vector>

namespace eddy {
namespace detail {

template <class Self, int N>
std::integral_constant<int, N> dimensions_of_formula(const analytic<Self, N>&);

template <class F>
struct dimensions_told {
    static consteval int find() {
        if constexpr (library_shape<F>) return decltype(dimensions_of_formula(std::declval<F>()))::value;
        else if constexpr (wrapped<F>) return dimensions_told<inner_t<F>>::find();
        else return stored_dimensions<F>;
    }
};
template <int N>
struct dimensions_told<sampled_field<N>> {
    static consteval int find() { return N; }
};
template <class First, class... Rest>
struct dimensions_told<std::variant<First, Rest...>> : dimensions_told<First> {};

template <class Range>
concept obstacle_range =
    !field_like<Range> && (indexed_range<const Range> || requires(const Range& r) { std::begin(r) != std::end(r); });

} // namespace detail

/// Several obstacles for one `boundary`, from a range of them, which it copies and which may be empty. They are shapes
/// of one type, `std::variant`s of shapes, or `any_field`s.
template <detail::obstacle_range Range>
EDDY_API auto obstacles(const Range& range) {
    using namespace detail;
    const auto& all = [&]() -> decltype(auto) {
        if constexpr (indexed_range<const Range>) return elements_of(range);
        else return (range);
    }();
    constexpr int n = dimensions_told<std::remove_cvref_t<decltype(*std::begin(all))>>::find();
    static_assert(n > 0, "eddy: obstacles takes a range of shapes, of variants of shapes, or of any_fields");
    std::vector<any_field<(n > 0 ? n : 3)>> entries;
    for (const auto& entry : all) {
        if constexpr (requires { entry.valueless_by_exception(); })
            std::visit([&](const auto& shape) { entries.emplace_back(shape); }, entry);
        else entries.emplace_back(entry);
    }
    return obstacle_list(std::move(entries));
}

} // namespace eddy
