// A curve whose outs are fields. Only those of the knots around a point are evaluated.
#pragma once

#include "fixed_curve.hpp"
#include "knots.hpp"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

namespace eddy::detail {

/// Outs whose types are known at compile time.
template <field... F>
struct out_set : adaptor<out_set<F...>, F...> {
    static constexpr int room = sizeof...(F);
    template <class Real, int N, class Query>
    using result = decltype((std::declval<sample_t<F, Real, N, Query>>() + ...));

    parts<F...> all;

    EDDY_API constexpr explicit out_set(const F&... each) : out_set::adaptor(each...), all(each...) {}

    EDDY_API static constexpr int count() { return room; }

    /// `visit(k, out)` for each k from `first` to `last`.
    template <class Visit>
    EDDY_INLINE constexpr void for_each(int first, int last, const Visit& visit) const {
        all.for_each([&](int k, const auto& out) EDDY_LAMBDA {
            if (k >= first && k <= last) visit(k, out);
        });
    }
};

/// Any number of outs of one type. Copies share them.
template <field F>
struct out_list : adaptor<out_list<F>, F> {
    static constexpr int room = 0;
    template <class Real, int N, class Query>
    using result = sample_t<F, Real, N, Query>;

    std::shared_ptr<const std::vector<F>> all;

    EDDY_API explicit out_list(std::vector<F> each)
        : out_list::adaptor((demand(!each.empty(), "a curve needs at least one knot"), each[0])),
          all(std::make_shared<const std::vector<F>>(std::move(each))) {
        for (const F& out : *all) this->contents = this->contents | kind_of(out);
    }

    EDDY_API int count() const { return static_cast<int>(all->size()); }

    template <class Visit>
    EDDY_INLINE void for_each(int first, int last, const Visit& visit) const {
        for (int k = first < 0 ? 0 : first; k <= last && k < count(); ++k)
            visit(k, (*all)[static_cast<std::size_t>(k)]);
    }
};

/// `value(k)` for the last knot from `first` up to `end` that a lane has `reached`. The choices form a tree, because a
/// tape would nest a chain of them as deep as it is long, and guard each out by the whole nest.
template <std::invocable<int> Reached, std::invocable<int> Value>
EDDY_RARE std::invoke_result_t<Value, int> of_segment(int first, int end, const Reached& reached, const Value& value) {
    if (end - first == 1) return value(first);
    const int middle = (first + end) / 2;
    const auto below = of_segment(first, middle, reached, value);
    const auto above = of_segment(middle, end, reached, value);
    return select(reached(middle), above, below);
}

template <field X, field Outs>
struct field_curve : adaptor<field_curve<X, Outs>, X, Outs> {
    static constexpr field_kind kind = (X::kind | Outs::kind).swept_only_if(false).curled_only_if(false);
    static constexpr abilities handles{.origin = true};

    X source;
    Outs outs;
    segment_store<Outs::room> store;
    bool linear;

    template <class InAt>
    EDDY_API constexpr field_curve(const X& x, const Outs& each, const InAt& in_at, bool straight)
        : field_curve::adaptor(x, each), source(x), outs(each), store(each.count()), linear(straight) {
        place_segments(store.data(), outs.count(), in_at);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        using Lane = lane_t<Real>;
        using Result = typename Outs::template result<Real, N, Query>;
        static_assert(width_of<X, Real, N, Query> == 0, "eddy: a curve whose outs are fields takes a scalar field");
        const segment_view knots{store.data(), outs.count()};
        const auto x = knots.limited(detail::sample(source, p, q));
        const Lane where = primal(x);

        const Result zero = per_part([]<class Y>(const Y& /*y*/) EDDY_LAMBDA { return Y(0); }, Result{});
        const int beyond = linear ? 0 : 1;
        const auto reached = [&](int k) EDDY_LAMBDA {
            return k <= 0 ? Lane(0) < 1 : k >= knots.count ? Lane(1) < 0 : where >= knots.in<Lane>(k);
        };
        // For each lane: the outs before its segment, at its start, at its end and after it.
        array<Result, 4> around{zero, zero, zero, zero};
        array<Lane, segment::third> own;
        if constexpr (tracing<isa_t<Real>>) {
            std::vector<Result> values;
            outs.for_each(0, knots.count - 1, [&](int k, const auto& out) {
                const auto from = reached(k - 1 - beyond);
                const auto past = reached(k + 1 + beyond);
                const Result value = none_set(from & !past) ? zero : Result(zero + detail::sample(out, p, q));
                // These two choices let a tape skip the out, on either side.
                values.push_back(select(from, select(past, zero, value), zero));
            });
            for (int i = 1 - beyond; i < 3 + beyond; ++i) {
                around[i] = of_segment(0, knots.count, reached, [&](int k) {
                    return values[static_cast<std::size_t>(std::clamp(k + i - 1, 0, knots.count - 1))];
                });
            }
            for (int i = 0; i < segment::third; ++i)
                own[i] = of_segment(0, knots.count, reached, [&](int k) { return read<Lane>(knots.segments[k][i]); });
        } else {
            // Each is the last one whose knot, moved by that many places, the lane has reached.
            const array<int, 2> touched = knots.touched_by(where);
            outs.for_each(touched[0] - beyond, touched[1] + 1 + beyond, [&](int k, const auto& out) EDDY_LAMBDA {
                if (none_set(reached(k - 1 - beyond) & !reached(k + 1 + beyond))) return;
                const Result value = zero + detail::sample(out, p, q);
                EDDY_UNROLL
                for (int i = 0; i < 4; ++i) {
                    if (!linear || i == 1 || i == 2)
                        around[i] = select(reached(k == 0 ? 0 : k + 1 - i), value, around[i]);
                }
            });
            own = knots.numbers_at<segment::third>(where, touched);
        }

        const auto t = (x - own[segment::from]) * own[segment::inverse];
        return per_part(
            [&]<class Y>(const Y& before, const Y& start, const Y& end, const Y& after) EDDY_LAMBDA {
                if (linear) return along_segment(t, start, end, start, start, true);
                return along_segment(t, start, end, tangent_between(end - start, start - before, own[segment::first]),
                                     tangent_between(end - start, after - end, own[segment::second]), false);
            },
            around[0], around[1], around[2], around[3]);
    }

    EDDY_API constexpr summary describe(space domain) const {
        const summary in = source.describe(domain);
        summary s = unknown_function_of(in).shaped_by(in);
        outs.for_each(0, outs.count() - 1, [&](int k, const auto& out) {
            const summary own = out.describe(domain);
            const range all = k == 0 ? own.values() : ranges::hull(s.values(), own.values());
            s = unknown_function_of(s, own).shaped_by(own).span(all).depend_on(store.data()[k][segment::from].wide);
        });
        s.mean = clamp(s.mean, s.low, s.high);
        s.switches = true;
        return s.depend_on(linear);
    }
};

} // namespace eddy::detail
