// How a query reaches the fields that a user's generic callable calls.
//
// A callable shows no cores, so its channels come from reading it at shifted points. That suits the noise in it, but
// would move a mask in it too. So it is given twins: numbers that hold one value worked out `here`, at the true
// point, and one `there`, at the shifted point. Noise is read there, and the rest of the formula here. A callable
// that calls no noise of ours is taken to be the user's own noise, and is read there altogether.
#pragma once

#include "field.hpp"

namespace eddy::detail {

/// What a callable passes on from its query.
struct enclosing {
    u64 world = 0;
    int channel = 0;
    bool shifted = false;
};

template <class X>
struct twin {
    X here;
    X there;
    const enclosing* outer = nullptr;
    bool noisy = false; ///< Whether noise went into it.
};

#define EDDY_TWINNED(name)                                                                                             \
    template <class R, class... A>                                                                                     \
    EDDY_INLINE static constexpr void name(R& r, const A&... a) {                                                      \
        Isa::name(r.here.lanes, a.here.lanes...);                                                                      \
        Isa::name(r.there.lanes, a.there.lanes...);                                                                    \
        ((r.outer = a.outer != nullptr ? a.outer : r.outer, r.noisy = r.noisy || a.noisy), ...);                       \
    }

/// The back end whose numbers are twins. Only a callable's own arithmetic runs on it.
template <class Isa>
struct twinned {
    using inner = Isa;
    static constexpr int width = Isa::width;
    using f32 = twin<pack<float, Isa>>;
    using f64 = twin<pack<double, Isa>>;
    using mask = twin<eddy::mask<float, Isa>>;

    template <class X, class T>
    EDDY_INLINE static constexpr void splat(twin<X>& r, T a) {
        r.here = r.there = a;
    }

    template <class Op, class Lane>
    EDDY_INLINE static constexpr Lane elementary(Lane x) {
        x.lanes.here = Op::of(x.lanes.here);
        x.lanes.there = Op::of(x.lanes.there);
        return x;
    }
    EDDY_INLINE static constexpr bool any(const mask& a) { return detail::any(a.here | a.there); }

    EDDY_TWINNED(add)
    EDDY_TWINNED(sub)
    EDDY_TWINNED(mul)
    EDDY_TWINNED(div)
    EDDY_TWINNED(sqrt)
    EDDY_TWINNED(floor)
    EDDY_TWINNED(lesser)
    EDDY_TWINNED(greater)
    EDDY_TWINNED(less)
    EDDY_TWINNED(less_equal)
    EDDY_TWINNED(both)
    EDDY_TWINNED(either)
    EDDY_TWINNED(invert)
    EDDY_TWINNED(select)
};

#undef EDDY_TWINNED

/// The halves of a number. A recording keeps them on its tape, and not in the number's type.
template <class Lane>
EDDY_INLINE constexpr auto halves_of(const Lane& x) {
    if constexpr (tracing<isa_t<Lane>>) return isa_t<Lane>::halves_of(x);
    else return x.lanes;
}

/// The inverse of that.
template <class Lane>
EDDY_INLINE constexpr auto twin_of(const twin<Lane>& halves) {
    if constexpr (tracing<isa_t<Lane>>) {
        return isa_t<Lane>::twin_of(halves);
    } else {
        pack<precision_t<Lane>, twinned<isa_t<Lane>>> x;
        x.lanes = halves;
        return x;
    }
}

/// A point or a result of twins, from its two halves.
template <class V>
EDDY_INLINE constexpr auto twins_of(const V& here, const V& there, const enclosing* outer, bool noisy) {
    auto both = per_lane([]<class Lane>(const Lane& x) EDDY_LAMBDA { return twin_of<Lane>({x, x}); }, here);
    each_lane([&]<class Lane>(auto& to, const Lane& a, const Lane& b)
                  EDDY_LAMBDA { to = twin_of<Lane>({a, b, outer, noisy}); },
              both, here, there);
    return both;
}

/// One half of a point or a result of twins.
template <class V>
EDDY_INLINE constexpr auto half_of(const V& twins, bool here) {
    return per_lane([&](const auto& x) EDDY_LAMBDA { return here ? halves_of(x).here : halves_of(x).there; }, twins);
}

/// `function(point)`, for a callable that is asked `q`.
template <class Function, class Real, int N, class Query>
EDDY_INLINE constexpr auto call_with_twins(const Function& function, const vec<Real, N>& p, const Query& q) {
    enclosing outer{.world = q.world};
    if constexpr (Query::has(feature::shift)) outer = {q.world, q.shift_channel, q.shifted};
    const auto run = [&]() EDDY_LAMBDA {
        return function(twins_of(variables(unshifted(p, q), q), variables(p, q), &outer, false));
    };
    const auto result = [&]() EDDY_LAMBDA {
        if constexpr (tracing<isa_t<Real>>) return isa_t<Real>::inside(outer, run);
        else return run();
    }();
    bool noisy = false;
    each_lane([&](const auto& x) EDDY_LAMBDA { noisy = noisy || halves_of(x).noisy; }, result);
    return half_of(result, noisy);
}

/// Where a field with no core is read for each channel. They are exact in float, and not whole, so that they miss a
/// lattice. A thousand units parts features up to that size, and still leaves float 13 bits for the fraction.
inline constexpr double channel_offset[4][4] = {{0, 0, 0, 0},
                                                {932.625, -747.875, 412.75, 627.5},
                                                {-823.125, -519.625, 853.375, -738.25},
                                                {-643.625, 935.125, -729.875, 517.375}};

/// `field(point)` inside a callable, where the point's numbers may be duals.
template <field F, class Real, int N, class Query>
EDDY_INLINE constexpr auto sample_from_callable(const F& f, const vec<Real, N>& p, const Query& q) {
    if constexpr (is_dual<Real>) return sample_chained(f, p, q);
    else return sample(f, p, q);
}

/// The same at a point of twins.
template <field F, class Real, int N>
EDDY_INLINE constexpr auto sample_from_twins(const F& f, const vec<Real, N>& p) {
    const enclosing* outer = nullptr;
    each_lane([&](const auto& x) EDDY_LAMBDA { outer = outer != nullptr ? outer : halves_of(x).outer; }, p);
    query<false, 1, tracing<isa_t<Real>> ? feature::all : feature::world> q{};
    q.world = outer != nullptr ? outer->world : 0;

    auto point = half_of(p, true);
    bool noisy = false;
    bool moves = false;
    if (outer != nullptr && outer->shifted) {
        const summary about = f.describe(space(N).roughly());
        noisy = kind_of(f).cored || about.fades;
        moves = !about.masked;
        if (noisy && about.masked) {
            // Its own masks must stay, so it gets a true channel.
            q.channel = outer->channel;
            q.channel_stride = 1;
        } else if (noisy) {
            // Noise whose cells are larger than the shift is shifted by as many cells.
            const auto there = half_of(p, false);
            const repeatable cell = 1 / most(about.coarsest.value, 0x1p-40);
            const auto apart = sum_over<N>([&](int a) EDDY_LAMBDA { return abs(primal(there[a]) - primal(point[a])); });
            point = there + make_vec<N>([&](int a) EDDY_LAMBDA {
                        return select(apart < cell.lanes, (cell * channel_offset[outer->channel][a]).lanes, 0);
                    });
        }
    }
    const auto here = sample_from_callable(f, point, q);
    if constexpr (!F::kind.cored || F::kind.erased) {
        if (moves && !noisy) return twins_of(here, sample_from_callable(f, half_of(p, false), q), outer, false);
    }
    return twins_of(here, here, outer, noisy);
}

} // namespace eddy::detail
