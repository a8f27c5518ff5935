// Keeps a field's average the same at every level of detail. Faded octaves are replaced by an estimate of their
// average. Where that may be wrong, or a curve is applied to what is left, the shift is measured and taken back.
#pragma once

#include "../../core/measure.hpp"

namespace eddy::detail {

/// The mean of `full - faded`, which are probes, for number k of their results. PINNED: a shift below 1.2% of the
/// range is left as it is.
template <class Probe>
EDDY_API constexpr double shift_between(const Probe& full, const Probe& faded, int k, const summary& field) {
    average shift;
    repeatable low = field.low;
    repeatable high = field.high;
    for (int i = 0; i < 16384; ++i) {
        const auto p = measuring_point(i, field);
        array<double, 20> with{};
        array<double, 20> without{};
        full(p.at, with.at);
        faded(p.at, without.at);
        shift.add(repeatable(with[k]) - without[k]);
        if (!field.bounded() && finite_in_float(with[k])) {
            low = i == 0 ? with[k] : least(low, with[k]);
            high = i == 0 ? with[k] : most(high, with[k]);
        }
        const repeatable percent = (high - low) * 0.01;
        if (i % 64 == 63 && any(shift.error() * 4 <= percent || abs(shift.mean()) + shift.error() * 3 <= percent * 1.6))
            break;
    }
    const repeatable share = abs(shift.mean()) / most(high - low, 0x1p-126);
    return (shift.mean() * op::smoothstep::of((share - 0.012) * 250)).lanes;
}

/// What to add to each component of a field at one footprint.
struct lod_bias {
    array<double, 4> shift{};
    double low = 0;
    double high = 0;

    /// For a field that does not add it itself. It is measured at eight footprints to an octave, and interpolated
    /// between them.
    template <class Real, int N, field F>
    EDDY_APART static constexpr lod_bias of(const F& f, const estimate& footprint, space domain) {
        demand(!footprint.timed(), "lod can't measure a field whose scale changes with a shader's argument. Apply lod "
                                   "first, or use a plain fbm, turbulence or ridged of a core");
        const summary field = f.describe(domain.roughly());
        using asking =
            query<false, 1, tracing<isa_t<Real>> ? recorded_features<F> : feature::footprint | feature::measuring>;
        const auto shift_at = [&](u64 knot, int k) {
            return repeatable(measured<F>(hashed(field.identity, domain.dimensions, domain.times, knot, k), [&] {
                asking q{};
                q.times = domain.times;
                q.axes = domain.dimensions;
                const auto full = measuring_probe<Real, N>(f, q);
                q.footprint = __builtin_bit_cast(double, knot);
                return shift_between(full, measuring_probe<Real, N>(f, q), k, field);
            }));
        };
        constexpr u64 spacing = u64{1} << 49;
        const auto bits = __builtin_bit_cast(u64, footprint.value.lanes);
        const u64 below = bits / spacing * spacing;
        lod_bias bias{{}, most(field.low, -largest_float).lanes, least(field.high, largest_float).lanes};
        using result = sample_t<F, Real, N, asking>;
        for (int k = 0; k < components<result>(); ++k) {
            const repeatable first = shift_at(below, k);
            const repeatable next = below == bits ? first : shift_at(below + spacing, k);
            bias.shift[k] = (first + (next - first) * (repeatable(bits - below) * 0x1p-49)).lanes;
        }
        return bias;
    }

    template <class Result>
    EDDY_INLINE constexpr Result added_to(Result result) const {
        if constexpr (channel_count<Result> > 0) {
            return per_channel([&](const auto& one) EDDY_LAMBDA { return added_to(one); }, result);
        } else if constexpr (is_value_gradient<Result>) {
            return {added_to(result.value), result.gradient};
        } else if constexpr (number<Result>) {
            return added_to(result, 0);
        } else {
            if constexpr (number<element_t<Result>>) {
                EDDY_UNROLL
                for (int k = 0; k < size_of<Result>; ++k) result[k] = added_to(result[k], k);
            }
            return result;
        }
    }

private:
    /// A Jacobian has none to shift.
    template <class Result>
    EDDY_API static constexpr int components() {
        if constexpr (is_value_gradient<Result>) return components<decltype(Result::value)>();
        else return number<element_t<Result>> ? number_count<Result> : 0;
    }

    /// A number that replaces a NaN may lie outside these bounds, and is not pulled into them.
    template <number X>
    EDDY_INLINE constexpr X added_to(const X& x, int k) const {
        return shift[k] == 0 ? x : X(clamp(x + shift[k], least(primal(x), low), most(primal(x), high)));
    }
};

} // namespace eddy::detail
