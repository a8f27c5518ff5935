// Obstacles whose number is known only at run time.
#pragma once

#include "../../adapt/any_field.hpp"
#include "../analytic.hpp"
#include "distance.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace eddy::detail {

/// The dimensions of an any_field, `any_size` for a graph's scalar field, and otherwise 0.
template <class F>
inline constexpr int stored_dimensions = 0;
template <int N>
inline constexpr int stored_dimensions<any_field<N>> = N;

/// Whether F is a node's scalar field that may have N dimensions.
template <class F, int N>
concept stored_as = stored_dimensions<F> == N || stored_dimensions<F> == any_size;

/// As a field, a list is the distance to its nearest entry. Copies share the entries.
template <int N>
struct obstacle_list : field_base<obstacle_list<N>> {
    static constexpr field_kind kind = any_field<N>::kind.swept_only_if(false).marked(mark::solid);

    std::shared_ptr<const std::vector<any_field<N>>> entries;
    field_kind contents{};

    EDDY_API explicit obstacle_list(std::vector<any_field<N>> all)
        : entries(std::make_shared<const std::vector<any_field<N>>>(std::move(all))) {
        for (const auto& entry : *entries) contents = contents | kind_of(entry);
    }

    template <class Real, int M, class Query>
    EDDY_INLINE auto sample(const vec<Real, M>& p, const Query& q) const {
        output_t<Real, M, Query> nearest = 0x1p60;
        for (const auto& entry : *entries) nearest = least(nearest, obstacle_sampler<any_field<N>>::at(entry, p, q));
        return nearest;
    }

    EDDY_API summary describe(space domain) const {
        summary s{};
        for (const auto& entry : *entries) s.join(entry.describe(domain));
        return s;
    }
};

template <class F>
inline constexpr bool is_obstacle_list = false;
template <int N>
inline constexpr bool is_obstacle_list<obstacle_list<N>> = true;

} // namespace eddy::detail
