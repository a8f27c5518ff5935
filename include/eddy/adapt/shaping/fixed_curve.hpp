// A curve whose outs are numbers. It is a 1D field, and on a tape one instruction.
#pragma once

#include "../../tape/part.hpp"
#include "knots.hpp"
#include "pointwise.hpp"

#include <cstddef>
#include <memory>
#include <vector>

namespace eddy::detail {

/// Room for `Count` segments. With a `Count` of 0 it is on the heap, and copies share it.
template <int Count>
struct segment_store {
    array<segment, Count> all{};

    EDDY_API constexpr explicit segment_store(int /*count*/) {}
    EDDY_API constexpr segment* data() { return all.at; }
    EDDY_INLINE constexpr const segment* data() const { return all.at; }
};
template <>
struct segment_store<0> {
    std::shared_ptr<std::vector<segment>> all;

    EDDY_API explicit segment_store(int count)
        : all(std::make_shared<std::vector<segment>>(static_cast<std::size_t>(count))) {}
    EDDY_INLINE segment* data() const { return all->data(); }
};

template <int Room>
class fixed_curve : public field_base<fixed_curve<Room>> {
public:
    static constexpr field_kind kind{};
    static constexpr abilities handles = passes_on;
    static constexpr const char* name = "curve";
    static constexpr int width = 0;
    static constexpr bool precompiled = true;
    static constexpr usage use = usage::hot;

    EDDY_API constexpr fixed_curve() : store_(0) {}

    /// `knot_at(k)` gives the in and the out of knot k.
    template <class KnotAt>
    EDDY_API constexpr fixed_curve(int count, const KnotAt& knot_at, bool linear)
        : store_(count), count_(count), linear_(linear) {
        segment* const segments = store_.data();
        place_segments(segments, count, [&](int k) { return knot_at(k)[0]; });
        const auto out = [&](int k) -> repeatable {
            return vetted_number(knot_at(k < 0       ? 0
                                         : k < count ? k
                                                     : count - 1)[1],
                                 "a knot's out must be finite, and below 1e36 in size",
                                 [](double y) { return is_finite(y) && y > -0x1p120 && y < 0x1p120; });
        };
        identity_ = hashed(0, linear);
        for (int k = 0; k < count; ++k) {
            auto& numbers = segments[k].numbers;
            const repeatable rise = out(k + 1) - out(k);
            numbers[segment::third] =
                tangent_between(rise, out(k) - out(k - 1), repeatable(numbers[segment::first].wide));
            numbers[segment::fourth] =
                tangent_between(rise, out(k + 2) - out(k + 1), repeatable(numbers[segment::second].wide));
            numbers[segment::first] = out(k);
            numbers[segment::second] = out(k + 1);
            steepest_ = most(steepest_, capped(abs(rise) * numbers[segment::inverse].wide * 4).lanes);
            identity_ = hashed(identity_, numbers[segment::from].wide, out(k).lanes);
        }
    }

    template <class Real, class Query>
    EDDY_INLINE constexpr output_t<Real, 1, Query> sample(const vec<Real, 1>& p, const Query& q) const {
        if constexpr (tape::may_call_parts<Real>) {
            if (isa_t<Real>::can_call_with(p)) return isa_t<Real>::call_part(on_heap(), p, q);
        }
        const segment_view all = view();
        const auto x = all.limited(variables(p, q).x);
        const lane_t<Real> where = primal(x);
        const auto own = all.template numbers_at<segment::count>(where, all.touched_by(where));
        return along_segment((x - own[segment::from]) * own[segment::inverse], own[segment::first],
                             own[segment::second], own[segment::third], own[segment::fourth], linear_);
    }

    /// The curve of each number of x.
    template <class X>
    EDDY_INLINE constexpr auto of(const X& x) const {
        if constexpr (vector<X>) return make_vec<size_of<X>>([&](int a) EDDY_LAMBDA { return of(component(x, a)); });
        else if constexpr (arithmetic<X>) return of(single<common_t<X>>(x)).lanes;
        else return sample_from_callable(*this, vec<X, 1>(x), plain_query<X>{});
    }

    /// All that the curve gives, computed in T, for an x in this range. It only turns at its knots.
    template <class T>
    EDDY_API constexpr range over(const range& x) const {
        const segment_view all = view();
        const single<T> low = most(x.low, -largest_float);
        const single<T> high = least(x.high, largest_float);
        const auto only = [](const single<T>& y) { return range{y.lanes, y.lanes, true}; };
        const int first = all.touched_by(low)[0];
        range met = ranges::hull(only(of(low)), only(of(high)));
        range allowed = met;
        for (int k = first, last = all.touched_by(high)[0]; k <= last; ++k) {
            const range start = only(read<single<T>>(all.segments[k][segment::first]));
            if (k > first) met = ranges::hull(met, start);
            allowed =
                ranges::hull(ranges::hull(allowed, start), only(read<single<T>>(all.segments[k][segment::second])));
        }
        if (any(high <= all.template in<single<T>>(0))) return met;
        return ranges::overlap(allowed, ranges::widened(met, magnitude(allowed) * 0x1p-18));
    }

    // As a part of a tape.
    EDDY_API constexpr u64 serial(const context& /*q*/) const { return identity_ | 1; }
    EDDY_API range values() const { return ranges::hull(over<float>(any_value), over<double>(any_value)); }
    EDDY_API double steepest() const { return steepest_; }
    EDDY_API limits limits_in(const range* box, bool wide, const context& /*q*/) const {
        return {wide ? over<double>(box[0]) : over<float>(box[0]), steepest_, unbounded, 0, true};
    }

private:
    template <int Other>
    friend class fixed_curve;

    EDDY_INLINE constexpr segment_view view() const { return {store_.data(), count_}; }

    EDDY_API auto on_heap() const {
        if constexpr (Room == 0) {
            return *this;
        } else {
            const auto knot_at = [&](int k) {
                return array<double, 2>{store_.data()[k][segment::from].wide, store_.data()[k][segment::first].wide};
            };
            return fixed_curve<0>(count_, knot_at, linear_);
        }
    }

    segment_store<Room> store_;
    int count_ = 0;
    bool linear_ = false;
    double steepest_ = 0;
    u64 identity_ = 0;
};

/// The operation of a `pointwise` field that applies such a curve.
template <int Room>
struct curve_op {
    static constexpr operation_traits traits{};

    fixed_curve<Room> shape;

    template <class X>
    EDDY_INLINE constexpr auto operator()(const X& x) const {
        return shape.of(x);
    }

    EDDY_API constexpr summary describe(const summary& x) const {
        summary s = unknown_function_of(x);
        s.span(ranges::hull(shape.template over<float>(x.values()), shape.template over<double>(x.values())));
        s.mean = shape.of(x.mean);
        s.slope = capped(x.slope * ((s.high - s.low) / most(x.spread.value * 4, 0x1p-60)));
        s.spread = s.magnitude() * 0.5;
        s.switches = true;
        const repeatable margin = (x.high - x.low) / 16;
        s.rests = s.rests ||
                  any(shape.of(x.low) == shape.of(x.low + margin) || shape.of(x.high) == shape.of(x.high - margin));
        return s.depend_on(shape.serial({}));
    }
};

} // namespace eddy::detail
