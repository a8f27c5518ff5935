// The grid path. A sweep evaluates a field on a slab: every combination of a few coordinates on each axis.
// It does the same operations as `sample`, but each only once for all the samples that share it.
//
// Results are packs, numbered with x fastest. They go to `sink(first, count, get)` in order, some whole rows at
// a time, where `get(i)` computes result `first + i`. So the loop is the sink's, and each adaptor on the way
// adds its own step to the loop's body.
#pragma once

#include "field.hpp"
#include "scratch.hpp"

namespace eddy::detail {

template <class Lane, int N>
struct slab {

    array<const Lane*, N> axis; ///< The coordinates on each axis, in whole packs.
    array<int, N> count;        ///< Packs on axis 0, and single coordinates on the others.
    scratch memory;

    EDDY_INLINE int packs_on(int a) const { return a == 0 ? count[0] : (count[a] + Lane::width - 1) / Lane::width; }

    /// The number of result packs that the first `axes` axes span.
    EDDY_INLINE int size(int axes = N) const {
        int product = 1;
        for (int a = 0; a < axes; ++a) product *= count[a];
        return product;
    }
};

/// A slab from plain coordinates. Each array is padded to whole packs, and `count[0]` counts that padding.
template <class Lane, int N>
EDDY_INLINE slab<Lane, N> slab_of(const array<const precision_t<Lane>*, N>& axis, const array<int, N>& count,
                                  scratch memory) {
    slab<Lane, N> s{{}, count, memory};
    s.count[0] /= Lane::width;
    for (int a = 0; a < N; ++a) {
        Lane* packs = s.memory.template take<Lane>(s.packs_on(a));
        for (int i = 0; i < s.packs_on(a); ++i) packs[i] = Lane::load(axis[a] + i * Lane::width);
        s.axis[a] = packs;
    }
    return s;
}

template <class Map, class Lane, int N>
EDDY_INLINE slab<Lane, N> mapped(const Map& map, slab<Lane, N> s) {
    EDDY_UNROLL
    for (int a = 0; a < N; ++a) {
        const int packs = s.packs_on(a);
        Lane* moved = s.memory.template take<Lane>(packs);
        for (int i = 0; i < packs; ++i) moved[i] = map.axis(a, s.axis[a][i]);
        s.axis[a] = moved;
    }
    return s;
}

/// The sink that stores results in `values`.
template <class Result>
EDDY_INLINE auto storing(Result* values) {
    // NOLINTNEXTLINE(performance-unnecessary-value-param): a store could alias what a reference points to.
    return [values](int first, int count, auto get) EDDY_LAMBDA {
        Result* to = values + first;
        for (int i = 0; i < count; ++i) to[i] = get(i);
    };
}

/// The sink that passes `f(result)` on to another.
template <class F, class Sink>
EDDY_INLINE auto passing(F f, Sink sink) {
    return [f, sink](int first, int count, const auto& get)
               EDDY_LAMBDA { sink(first, count, [f, get](int i) EDDY_LAMBDA { return f(get(i)); }); };
}

/// Sends `sink` the result of `f(point, index)` for each pack, a layer at a time. Along a row only x changes, so the
/// compiler takes what depends on the other axes alone out of the loop.
template <class Lane, int N, class Sink, class F>
EDDY_INLINE void for_each_point(slab<Lane, N> s, Sink sink, const F& f) {
    const int length = s.count[0];
    const int layer = s.size(N > 1 ? N - 1 : 1);
    auto* results = s.memory.template take<decltype(f(vec<Lane, N>{}, 0))>(layer);
    array<int, N> at{};
    for (int first = 0, size = s.size(); first < size; first += layer) {
        for (int row = 0; row < layer; row += length) {
            auto p = make_vec<N>(
                [&](int a) EDDY_LAMBDA { return one_lane<Lane>(s.axis[a][at[a] / Lane::width], at[a] % Lane::width); });
            int i = 0;
            do {
                p.x = s.axis[0][i];
                results[row + i] = f(p, first + row + i);
            } while (++i < length);
            for (int a = 1; a < N && ++at[a] == s.count[a]; ++a) at[a] = 0;
        }
        // Sinks may copy `get`, so it only reads a buffer.
        sink(first, layer, [results](int i) EDDY_LAMBDA { return results[i]; });
    }
}

/// A sweep that shares nothing: one `sample` for each pack.
template <field F, class Lane, int N, class Query, class Sink>
EDDY_INLINE void sweep_by_points(const F& f, const slab<Lane, N>& s, const Query& q, Sink sink) {
    for_each_point(s, sink, [&](const vec<Lane, N>& p, int /*index*/) EDDY_LAMBDA { return sample(f, p, q); });
}

/// A sweep into `values`, in a function of its own.
template <field F, class Lane, int N, class Query, class Result>
EDDY_INLINE void sweep_outlined(const F& f, const slab<Lane, N>& s, const Query& q, Result* values) {
    outlined<Lane>([&]() EDDY_LAMBDA { f.sweep(s, q, storing(values)); });
}

/// Sends `sink` results that are stored already.
template <class Result, class Sink>
EDDY_INLINE void replay(const Result* values, int count, Sink sink) {
    sink(0, count, [values](int i) EDDY_LAMBDA { return values[i]; });
}

template <field F, class Lane, int N, class Query, class Sink>
EDDY_INLINE void sweep(const F& f, slab<Lane, N> s, const Query& q, Sink sink) {
    if constexpr (!F::kind.swept) {
        sweep_by_points(f, s, q, sink);
    } else if constexpr (Query::has(feature::outlined) && F::handles.outlined) {
        auto* values = s.memory.template take<sample_t<F, Lane, N, Query>>(s.size());
        sweep_outlined(f, s, q.template without<feature::outlined>(), values);
        replay(values, s.size(), sink);
    } else {
        f.sweep(s, q, sink);
    }
}

/// Sweeps into the slab's scratch memory.
template <field F, class Lane, int N, class Query>
EDDY_INLINE auto* swept_values(const F& f, slab<Lane, N>& s, const Query& q) {
    auto* values = s.memory.template take<sample_t<F, Lane, N, Query>>(s.size());
    if constexpr (F::kind.swept && Query::has(feature::outlined) && F::handles.outlined)
        sweep_outlined(f, s, q.template without<feature::outlined>(), values);
    else sweep(f, s, q, storing(values));
    return values;
}

/// `inner(mapped slab, sink)`, with the map's chain rule applied to what it gives.
template <class Query, class Map, class Lane, int N, class Sink, class Inner>
EDDY_INLINE void sweep_through(const Map& map, const slab<Lane, N>& s, Sink sink, const Inner& inner) {
    if constexpr (!Query::slopes) inner(mapped(map, s), sink);
    else
        inner(mapped(map, s),
              passing([map](const auto& result) EDDY_LAMBDA { return unmapped<true>(map, result); }, sink));
}

} // namespace eddy::detail
