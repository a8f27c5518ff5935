// Several outputs of a graph from one pass, which computes what they share once.
#pragma once

#include "../batch/evaluate.hpp"

#include <span>
#include <vector>

namespace eddy {

/// What `graph::fields` gives. `evaluate` takes it.
template <int N>
class field_set {
public:
    EDDY_API field_set() {}
    EDDY_API field_set(any_field<N> all, int numbers) : all_(std::move(all)), size_(numbers) {}

    EDDY_API explicit operator bool() const { return static_cast<bool>(all_); }
    /// If it is empty, why.
    EDDY_API std::string error() const { return all_.error(); }

    /// How many numbers it gives at a point: one for each scalar output, and one for each component of a vector.
    EDDY_API int size() const { return size_; }

    EDDY_API const detail::node& held() const { return all_.held(); }

private:
    any_field<N> all_{}; ///< Its stored type has all the components.
    int size_ = 0;
};

namespace detail {

/// `use(rows)`, where each row is an array for one number of the set's results.
template <int N, class T, class Use>
EDDY_API void with_rows(const field_set<N>& set, std::span<const std::span<T>> outs, std::size_t count,
                        const Use& use) {
    static_assert(one_of<T, float, double>, "eddy: a field_set writes to arrays of floats or of doubles");
    set.held();
    require_size("the list of arrays", static_cast<std::size_t>(set.size()), outs.size());
    array<char*, tape::most_results> first{};
    for (std::size_t k = 0; k < outs.size(); ++k) {
        require_size("out", count, outs[k].size());
        first.at[k] = reinterpret_cast<char*>(outs[k].data());
        for (std::size_t j = 0; j < k && count > 0; ++j)
            demand(!extent_of(outs[k].data(), count).meets(extent_of(outs[j].data(), count)), overlap_rule);
    }
    if (count > 0) use(tape::buffer{first.at, sizeof(T), sizeof(T) == 8});
}

template <int N, class G, class T>
EDDY_API void evaluate_set(const field_set<N>& set, const grid<N, G>& samples, std::span<const std::span<T>> outs) {
    with_rows(set, outs, samples.count(), [&](const tape::buffer& rows) {
        const tape::grid_request asked =
            request_for(samples, grid_place<N>(samples, view_of(outs[0]), {.extent = samples.size}));
        tape::run_grid(set.held(), {nullptr, sizeof(G) == 8}, asked, rows, 0, ~std::size_t{0});
    });
}

template <int N, buffer Points, class T>
EDDY_API void evaluate_set(const field_set<N>& set, Points& points, std::span<const std::span<T>> outs) {
    const auto in = view_of(for_reading(points));
    any_field<N>::template fits<decltype(in)::dimensions>();
    with_rows(set, outs, in.count, [&](const tape::buffer& rows) {
        for (const std::span<T>& out : outs) require_apart(in, view_of(out));
        as_input(in, [&](const tape::buffer& from, bool wide) {
            tape::run_points(set.held(), {nullptr, wide}, from, rows, 0, in.count);
        });
    });
}

template <class Array>
using item_t = std::remove_pointer_t<decltype(std::ranges::data(elements_of(std::declval<Array&>())))>;

} // namespace detail

/// Evaluates several outputs on a grid or at points. Each number of the results goes to an array of its own, and these
/// are all of floats or all of doubles. They are the last arguments, or the items of one range.
template <int N, class Where, detail::contiguous_range First, detail::contiguous_range... Rest>
EDDY_API void evaluate(const field_set<N>& set, Where&& where, First&& first, Rest&&... rest) {
    using namespace detail;
    if constexpr (sizeof...(Rest) == 0 && contiguous_range<item_t<First>>) {
        std::vector<std::span<item_t<item_t<First>>>> outs;
        for (auto& each : elements_of(first)) outs.push_back(elements_of(each));
        evaluate_set(set, where, std::span(std::as_const(outs)));
    } else {
        const std::span<item_t<First>> outs[] = {elements_of(first), elements_of(rest)...};
        evaluate_set(set, where, std::span<const std::span<item_t<First>>>(outs));
    }
}

} // namespace eddy
