// Bounds a stored field over a box, by interval arithmetic on its tape.
//
// A core's own range would be far too wide for a box of less than a cell. So the core is sampled on a small grid over
// the box, and its `limits` say how far it can stray between the samples.
#pragma once

#include "lone_call.hpp"
#include "ranges.hpp"
#include "session.hpp"

namespace eddy::detail::tape {

/// A grid of a few samples whose corners are those of a box.
class box_samples {
public:
    static constexpr int room = 2 * widest_pack;

    EDDY_API box_samples(const range* box, int dimensions, bool wide) : box_(box), dimensions_(dimensions) {
        array<repeatable, 4> width{};
        for (int a = 0; a < dimensions; ++a) {
            width[a] = repeatable(box[a].high) - box[a].low;
            gaps_[a] = box[a].low < box[a].high ? 1 : 0;
            size_ *= gaps_[a] + 1;
        }
        // Each new sample goes on the axis whose gaps are the widest. A square or a cube ends up with three on each.
        const bool even = dimensions > 1 && dimensions < 4 && size_ == 1 << dimensions &&
                          any(most(most(width[0], width[1]), width[dimensions - 1]) <
                              least(least(width[0], width[1]), width[dimensions - 1]) * 1.25);
        for (int a = 0; a < dimensions && even; ++a) {
            gaps_[a] = 3;
            size_ *= 2;
        }
        while (size_ > 1 && !even) {
            int a = 0;
            for (int b = 1; b < dimensions; ++b)
                a = gaps_[a] == 0 || any(width[b] * gaps_[a] > width[a] * gaps_[b]) ? b : a;
            const int more = size_ / (gaps_[a] + 1) * (gaps_[a] + 2);
            if (more > (dimensions < 3 ? 16 : room)) break;
            size_ = more;
            ++gaps_[a];
        }
        for (int a = 0; a < dimensions; ++a) {
            if (gaps_[a] == 0) continue;
            const repeatable reach = magnitude(box[a]);
            resolved_ = resolved_ && any(reach < (wide ? 0x1p50 : 0x1p22));
            step_[a] = width[a] / gaps_[a];
            const repeatable gap = step_[a] + reach * (wide ? 0x1p-50 : 0x1p-23); // A sample's position is rounded.
            squares_ = squares_ + gap * gap;
        }
    }

    /// How far a value can lie outside the range of the samples. Between them, a smooth function strays from its
    /// linear interpolation by an eighth of its bend times the square of the gap.
    EDDY_API repeatable value_error(const limits& of) const {
        if (!resolved_) return unbounded;
        const repeatable by_slope = of.slope < unbounded ? sqrt(squares_) * 0.5 * of.slope : unbounded;
        return least(by_slope, of.bend < unbounded ? squares_ * 0.125 * of.bend : unbounded) + repeatable(of.error) * 2;
    }

    /// The same for a slope.
    EDDY_API repeatable slope_error(const limits& of) const {
        return of.bend < unbounded ? (sqrt(squares_ * dimensions_) * 0.5 + of.error) * of.bend : unbounded;
    }

    /// Narrows `results` to what the samples allow.
    template <class T>
    EDDY_API void narrow(const bound_routine& by, const routine_call& made, const limits& of, range* results) const {
        array<array<T, room>, 4> points;
        array<array<T, room>, most_results> values;
        array<const void*, 4> in{};
        array<void*, most_results> out{};
        for (int a = 0, run = 1; a < dimensions_; run *= gaps_[a] + 1, ++a) {
            int filled = 0;
            for (int i = 0; i <= gaps_[a]; ++i) {
                const repeatable x = i == gaps_[a] ? box_[a].high : least(box_[a].low + step_[a] * i, box_[a].high);
                for (int j = 0; j < run; ++j) points[a][filled++] = convert<T>(x).lanes;
            }
            for (int i = filled, end = padded(size_); i < end; ++i) points[a][i] = points[a][i - filled];
            in[a] = &points[a];
        }
        const int count = by.code.results(made.slopes);
        for (int k = 0; k < count; ++k) out[k] = &values[k];
        call_alone(by, made, active_simd(), sizeof(T) == 8, size_, in.at, out.at);

        for (int k = 0; k < count; ++k) {
            // The spare lanes repeat real samples.
            using Lane = pack<T, baseline>;
            Lane lows = Lane::load(values[k].at);
            Lane highs = lows;
            for (int i = Lane::width; i < size_; i += Lane::width) {
                lows = least(lows, Lane::load(values[k].at + i));
                highs = most(highs, Lane::load(values[k].at + i));
            }
            T low = lane_of<T>(lows, 0);
            T high = lane_of<T>(highs, 0);
            for (int i = 1; i < Lane::width; ++i) {
                low = least(low, lane_of<T>(lows, i));
                high = most(high, lane_of<T>(highs, i));
            }
            const repeatable error = by.code.is_slope(made.slopes, k) ? slope_error(of) : value_error(of);
            results[k] = ranges::overlap(results[k], ranges::widened({low, high, true}, error));
        }
    }

private:
    const range* box_;
    int dimensions_;
    array<int, 4> gaps_{};
    array<repeatable, 4> step_{};
    int size_ = 1;
    repeatable squares_ = 0; ///< The sum of the squares of one gap along each axis.
    bool resolved_ = true;
};

/// The range of each result of a call whose inputs lie in `box`.
EDDY_ON_USE EDDY_APART void bound_call(const bound_routine& by, const routine_call& made, value_type type,
                                       const range* box, range* results) {
    const bool wide = type == value_type::f64;
    const limits of =
        by.code.limits_in != nullptr ? by.code.limits_in(by.state.get(), box, wide) : only_within(by.values);
    bool known = of.values.known;
    for (int a = 0; a < by.code.inputs; ++a) known = known && box[a].known;
    const int count = by.code.results(made.slopes);
    for (int k = 0; k < count; ++k) {
        results[k] = by.code.is_slope(made.slopes, k) ? ranges::between(-of.slope, of.slope, known)
                                                      : range{of.values.low, of.values.high, known};
    }
    if (known && !of.tight && of.slope < unbounded) {
        const box_samples samples(box, by.code.inputs, wide);
        if (any(samples.value_error(of) * 2.5 < repeatable(of.values.high) - of.values.low))
            wide ? samples.narrow<double>(by, made, of, results) : samples.narrow<float>(by, made, of, results);
    }
    for (int k = 0; k < count; ++k) results[k] = rounded_to(type, results[k]);
}

// NOLINTNEXTLINE(misc-definitions-in-headers)
EDDY_DEFINITION range run_box(const node& field, const request& asked, const range* box) {
    session held;
    const recording& tape = held.program_for(field, asked, layout::box, simd::scalar).source;
    scratch memory(held.space().memory);
    range* const found = memory.take<range>(tape.code.size());
    range** const of_call = memory.take<range*>(tape.code.size());

    for (int id = 0; id < tape.code.size(); ++id) {
        const instruction& i = tape.code[id];
        if (i.op.is<math_op>()) {
            // It is made in place, because a copy would have to wait for its parts to be stored.
            new (found + id)
                range(range_of(i.op.as<math_op>(), i.type, found[i.in[0]], found[i.in[1]], found[i.in[2]]));
        } else if (i.op == source_op::input) {
            found[id] = box[i.bits];
        } else if (i.op == source_op::call) {
            const routine_call& made = tape.calls[static_cast<int>(i.bits)];
            const bound_routine& by = tape.routines[made.routine];
            const range inputs[] = {found[i.in[0]], found[i.in[1]], found[i.in[2]], found[i.in[3]]};
            of_call[id] = memory.take<range>(by.code.results(made.slopes));
            bound_call(by, made, i.type, inputs, of_call[id]);
        } else if (i.op == source_op::result) {
            found[id] = of_call[i.in[0]][i.bits];
        } else {
            found[id] = tape.ranges[id];
        }
    }
    range all = found[tape.results[0]];
    for (const int result : tape.results) all = ranges::hull(all, found[result]);
    return all;
}

// NOLINTNEXTLINE(misc-definitions-in-headers)
EDDY_DEFINITION unsigned axes_read(const node& field, const request& asked) {
    session held;
    const recording& tape = held.program_for(field, asked, layout::box, simd::scalar).source;
    scratch memory(held.space().memory);
    unsigned* const axes = memory.take<unsigned>(tape.code.size());
    const auto is_zero = [&](int id) { return is_only(tape.ranges[id], 0); };
    for (int id = 0; id < tape.code.size(); ++id) {
        const instruction& i = tape.code[id];
        axes[id] = i.op == source_op::input ? 1U << i.bits : 0;
        if (i.op == math_op::multiply && (is_zero(i.in[0]) || is_zero(i.in[1]))) continue;
        for (const int operand : i.in.at) axes[id] |= axes[operand];
    }
    unsigned all = 0;
    for (const int result : tape.results) all |= axes[result];
    return all;
}

} // namespace eddy::detail::tape
