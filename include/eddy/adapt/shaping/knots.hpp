// The mathematics of a curve through knots: a cubic between each two, after Fritsch and Butland, "A Method for
// Constructing Local Monotone Piecewise Cubic Interpolants" (1984).
#pragma once

#include "../../core/call.hpp"
#include "../../lanes/control.hpp"

namespace eddy::detail {

/// What a curve keeps for the stretch from one knot to the next. That of the last knot has no width.
struct segment {
    enum number { from, inverse, first, second, third, fourth, count };

    /// The knot's `in`, and 1 / width. Then, if the outs are numbers, this knot's out, the next one's, and the tangents
    /// at both. If they are fields, the segment's width over that of the one before, and over that of the one after.
    array<literal, count> numbers;

    EDDY_INLINE constexpr const literal& operator[](int k) const { return numbers[k]; }
};

/// Fills in where the segments lie, from `in_at(k)`.
template <class InAt>
EDDY_API constexpr void place_segments(segment* segments, int count, const InAt& in_at) {
    demand(count > 0, "a curve needs at least one knot");
    for (int k = 0; k < count; ++k) {
        segments[k] = {};
        segments[k].numbers[segment::from] = parameter(in_at(k), "a knot's in must be finite in float");
        if (k == 0) continue;
        const repeatable width = repeatable(in_at(k)) - in_at(k - 1);
        const vetted rises =
            vet(segments[k - 1][segment::from].narrow < segments[k][segment::from].narrow && positive(width.lanes),
                "knots must rise, in float too: this one's in must be above the one before", in_at(k));
        segments[k - 1].numbers[segment::inverse] = rises ? 1 / width : 1;
    }
    for (int k = 0; k < count; ++k) {
        const auto over = [&](int other) -> repeatable {
            if (k == count - 1 || other < 0 || other == count - 1) return 1;
            return clamp(repeatable(segments[other][segment::inverse].wide) / segments[k][segment::inverse].wide,
                         0x1p-30, 0x1p30);
        };
        segments[k].numbers[segment::first] = over(k - 1);
        segments[k].numbers[segment::second] = over(k + 1);
    }
}

/// The tangent at one end of a segment that goes up by `rise`, beside one that goes up by `other` and is `ratio` times
/// narrower. It is a harmonic mean of the two slopes, which is never steep enough to overshoot.
template <number X, class Lane>
EDDY_INLINE constexpr X tangent_between(const X& rise, const X& other, const Lane& ratio) {
    const X beside = other * ratio;
    const auto onward = ((rise > 0x1p-100) & (beside > 0x1p-100)) | ((rise < -0x1p-100) & (beside < -0x1p-100));
    const Lane share = (ratio * 2 + 1) / (ratio * 3 + 3);
    return choose(onward, rise * (beside / choose(onward, rise * share + beside * (1 - share), X(1))), X(0));
}

/// The curve at a share t of a segment. The clamp takes off rounding.
template <number X, number Y>
EDDY_INLINE constexpr auto along_segment(const X& t, const Y& start, const Y& end, const Y& leaving, const Y& arriving,
                                         bool linear) {
    const Y rise = end - start;
    common_t<X, Y> pace = rise;
    if (!linear) {
        const Y bend = leaving + arriving - rise * 2;
        pace = (bend * t + (rise - leaving - bend)) * t + leaving;
    }
    return clamp(pace * t + start, least(start, end), most(start, end));
}

/// Segments that are kept elsewhere.
struct segment_view {
    const segment* segments;
    int count;

    template <class Lane>
    EDDY_INLINE constexpr Lane in(int k) const {
        return read<Lane>(segments[k][segment::from]);
    }

    /// x, kept between the first knot and the last.
    template <number X>
    EDDY_INLINE constexpr X limited(const X& x) const {
        return clamp(x, in<lane_t<X>>(0), in<lane_t<X>>(count - 1));
    }

    /// The first and the last segment that a lane of x may lie in.
    template <class Lane>
    EDDY_INLINE constexpr array<int, 2> touched_by(const Lane& x) const {
        const auto last_where = [&](int low, const auto& holds) EDDY_LAMBDA {
            for (int high = count; high - low > 1;) {
                const int middle = (low + high) / 2;
                (holds(in<Lane>(middle)) ? low : high) = middle;
            }
            return low;
        };
        const int first = last_where(0, [&](const Lane& knot) EDDY_LAMBDA { return none_set(x < knot); });
        if constexpr (Lane::width == 1) return {first, first};
        else return {first, last_where(first, [&](const Lane& knot) EDDY_LAMBDA { return !none_set(x >= knot); })};
    }

    /// The first `Count` numbers of each lane's segment.
    template <int Count, class Lane>
    EDDY_INLINE constexpr array<Lane, Count> numbers_at(const Lane& x, const array<int, 2>& touched) const {
        array<Lane, Count> own;
        EDDY_UNROLL
        for (int i = 0; i < Count; ++i) own[i] = read<Lane>(segments[touched[0]][i]);
        for (int k = touched[0] + 1; k <= touched[1]; ++k) {
            const auto reached = x >= in<Lane>(k);
            EDDY_UNROLL
            for (int i = 0; i < Count; ++i) own[i] = choose(reached, read<Lane>(segments[k][i]), own[i]);
        }
        return own;
    }
};

} // namespace eddy::detail
