// The series of octaves that a fractal's options describe.
#pragma once

#include "../../core/field.hpp"
#include "../../core/transcendental.hpp"
#include "fractal_options.hpp"

namespace eddy::detail {

/// Shifts that keep the octaves' lattices, and Perlin's zeros, from lining up. `[axis][0]` is zero. The others
/// follow Roberts's R4 sequence, in 256ths so that adding them is exact as often as possible.
template <class T>
inline constexpr auto octave_shifts = [] {
    constexpr int steps[4] = {219, 187, 161, 137}; // 256 / 1.1673^k, made odd
    array<array<T, fractal_options::most_octaves>, 4> shifts{};
    for (int a = 0; a < 4; ++a) {
        for (int i = 0; i < fractal_options::most_octaves; ++i) shifts[a][i] = static_cast<T>(i * steps[a] % 256) / 256;
    }
    return shifts;
}();

/// Turns v by the angle with this cosine and sine. In 3D the axis is (2, 3, 6) / 7, far from every coordinate
/// axis. In 4D it is the product with the quaternion of that axis, which turns every vector by the angle.
template <class Real, int N, class Lane>
EDDY_INLINE constexpr vec<Real, N> turned(const vec<Real, N>& v, const Lane& cosine, const Lane& sine) {
    const vec<Lane, 3> axis{2.0 / 7, 3.0 / 7, 6.0 / 7};
    if constexpr (N == 1) {
        return v;
    } else if constexpr (N == 2) {
        return v * cosine + vec<Real, 2>{-v.y, v.x} * sine;
    } else if constexpr (N == 3) {
        return v * cosine + cross(axis, v) * sine + axis * (dot(axis, v) * (1 - cosine));
    } else {
        const vec<Real, 3> part{v.x, v.y, v.z};
        const vec<Real, 3> across = cross(axis, part) + axis * v.w;
        return v * cosine + vec<Real, 4>{across.x, across.y, across.z, -dot(axis, part)} * sine;
    }
}

/// Every octave's frequency, weight and turn, in one precision.
template <class T>
struct octave_table {
    array<T, fractal_options::most_octaves> frequency{};
    array<T, fractal_options::most_octaves> weight{};
    array<T, fractal_options::most_octaves> cosine{};
    array<T, fractal_options::most_octaves> sine{};

    EDDY_API constexpr explicit octave_table(const fractal_options& o) {
        const auto own = [](const repeatable& x) { return convert<T>(x); };
        const int count = o.count();
        fill(frequency, count, own(o.frequency.value), own(o.lacunarity.value));
        if (o.rotation != 0) {
            const vec<single<T>, 2> step{own(cos(o.rotation.value)), own(sin(o.rotation.value))};
            vec<single<T>, 2> turn{1, 0};
            for (int i = 0; i < count; ++i, turn = turned(turn, step.x, step.y)) {
                cosine[i] = turn.x.lanes;
                sine[i] = turn.y.lanes;
            }
        }
        single<T> first = own(o.normalize ? o.amplitude.value / o.sum_of_gains() : o.amplitude.value);
        // Normalised weights are lowered until they, summed as a kernel sums them, are within the amplitude.
        for (single<T> cut = sizeof(T) == 4 ? 0x1p-23 : 0x1p-52;; cut = cut * 2) {
            fill(weight, count, first, own(o.gain.value));
            weight[count - 1] = (weight[count - 1] * own(o.last_share())).lanes;
            if (!o.normalize) return;
            single<T> sum = 0;
            for (int i = 0; i < count; ++i) sum = sum + weight[i];
            if (any(abs(sum) <= abs(own(o.amplitude.value)))) return;
            first = first * (1 - cut);
        }
    }

private:
    EDDY_API static constexpr void fill(array<T, fractal_options::most_octaves>& terms, int count,
                                        const single<T>& first, const single<T>& factor) {
        for (int i = 0; i < count; ++i) terms[i] = (i == 0 ? first : terms[i - 1] * factor).lanes;
    }
};

/// Checked options, in the form that kernels read.
struct octave_series {
    int count;
    octave_table<float> narrow;
    octave_table<double> wide;
    literal weighting;

    repeatable total;   ///< The sum of the weights.
    double highest = 0; ///< The largest of the frequencies, and the smallest, without their signs.
    double lowest = 0;
    u64 identity;
    u32 frequency_tag = 0; ///< In a graph, the first octave's `literal::tag`. Those of the others follow it.
    u32 weight_tag = 0;
    bool normalized;
    bool rotates;
    bool decorrelates;
    bool weighted;

    EDDY_API constexpr explicit octave_series(const fractal_options& o)
        : count((enforce(o), o.count())), narrow(o), wide(o), weighting(o.weighting.value),
          total(o.amplitude.value * (o.normalize ? 1 : o.sum_of_gains())),
          identity(hashed(0, o.octaves.value, o.frequency.value, o.amplitude.value, o.lacunarity.value, o.gain.value,
                          o.rotation.value, o.normalize.value, o.decorrelate.value, o.weighting.value)),
          normalized(o.normalize), rotates(o.rotation != 0), decorrelates(o.decorrelate),
          weighted(o.weighting > 0 && count > 1) {
        highest = most(abs(wide.frequency[0]), abs(wide.frequency[count - 1]));
        lowest = least(abs(wide.frequency[0]), abs(wide.frequency[count - 1]));
    }

    template <class T>
    EDDY_INLINE constexpr const octave_table<T>& in() const {
        if constexpr (sizeof(T) == 4) return narrow;
        else return wide;
    }
    EDDY_INLINE constexpr literal frequency(int i) const {
        return {narrow.frequency[i], wide.frequency[i], frequency_tag != 0 ? frequency_tag + static_cast<u32>(i) : 0};
    }
    EDDY_INLINE constexpr literal weight(int i) const {
        return {narrow.weight[i], wide.weight[i], weight_tag != 0 ? weight_tag + static_cast<u32>(i) : 0};
    }
};

/// One octave, as an axis map.
struct octave {
    const octave_series& series;
    int index = 0;
    int copy = 0; ///< Which seed and shift it has.

    EDDY_INLINE constexpr bool turns() const { return series.rotates && index > 0; }

    /// Moves on to the next octave. False after the last.
    EDDY_INLINE constexpr bool advance() {
        if (++index == series.count) return false;
        copy = series.decorrelates ? index : 0;
        return true;
    }

    template <class X>
    EDDY_INLINE constexpr X axis(int a, const X& x) const {
        return x * read<X>(series.frequency(index)) +
               read<X>(literal{octave_shifts<float>[a][copy], octave_shifts<double>[a][copy]});
    }
    template <class X>
    EDDY_INLINE constexpr X slope(int /*a*/, const X& s) const {
        return s * read<X>(series.frequency(index));
    }

    /// v turned by this octave's angle, or back by it.
    template <class X, int N, class Query>
    EDDY_INLINE constexpr vec<X, N> turn(const vec<X, N>& v, const Query& q, bool back = false) const {
        const auto cosine = read<X>(literal{series.narrow.cosine[index], series.wide.cosine[index]});
        const auto sine = read<X>(literal{series.narrow.sine[index], series.wide.sine[index]});
        const auto signed_sine = back ? -sine : sine;
        return q.template on_true_axes<1, 4>(v, [&](const auto& own)
                                                    EDDY_LAMBDA { return turned(own, cosine, signed_sine); });
    }

    /// Periods are scaled in double, so that both precisions round them alike.
    template <int N, class Query>
    EDDY_INLINE constexpr Query inside(const Query& q) const {
        Query inner =
            q.salted(copy).template zoomed<N>([&](int) EDDY_LAMBDA { return estimate(series.wide.frequency[index]); });
        if (turns()) [[unlikely]]
            inner.template move_by<N>([&](const vec<repeatable, N>& v) EDDY_LAMBDA { return turn(v, q); });
        return inner;
    }
};

} // namespace eddy::detail
