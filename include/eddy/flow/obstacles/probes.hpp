// A stored obstacle remembers what a survey has read of it. A flow that is made again for each frame reads the same
// hundred points of its terrain, which would otherwise take longer than the rest of that work.
#pragma once

#include "../../adapt/any_field.hpp"
#include "distance.hpp"

#include <bit>

namespace eddy::detail {

/// `distance_to` for a stored field. A user's function or array may change, and a shape is quick anyway.
template <bool Slopes, class T, int N>
EDDY_APART auto remembered_distance(const any_field<N>& obstacle, const vec<single<T>, N>& p) {
    using result = output_t<single<T>, N, query<Slopes>>;
    const node& keeper = *obstacle.held().original;
    const bool keeps = (keeper.contents.marks & (mark::noise | mark::users | mark::data)) == mark::noise;
    node::sample_key key{sizeof(T) + Slopes};
    for (int a = 0; a < N; ++a) key[a + 1] = std::bit_cast<u64>(convert<double>(p[a]).lanes);
    const node::kept_sample* known = keeps ? keeper.find_sample(key) : nullptr;
    result found{};
    int k = 0;
    if (known != nullptr) {
        each_lane([&](single<T>& x) { x = static_cast<T>(known->numbers[k++]); }, found);
        return found;
    }
    found = distance_to<Slopes>(obstacle, p);
    node::kept_sample made{key, {}};
    each_lane([&](const single<T>& x) { made.numbers[k++] = convert<double>(x).lanes; }, found);
    if (keeps && !has_complaint()) keeper.keep_sample(made);
    return found;
}

template <class T, int N>
EDDY_API single<T> probe_distance(const any_field<N>& obstacle, const vec<single<T>, N>& p) {
    return remembered_distance<false>(obstacle, p);
}

template <class T, int N>
EDDY_API nearest_surface<single<T>, N> probe_surface(const any_field<N>& obstacle, const vec<single<T>, N>& p) {
    return nearest_surface<single<T>, N>(remembered_distance<true>(obstacle, p));
}

} // namespace eddy::detail
