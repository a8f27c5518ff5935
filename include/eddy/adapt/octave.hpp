// The series of octaves that a fractal's options describe.
#pragma once

#include "../core/field.hpp"
#include "../core/transcendental.hpp"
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

/// Lowers the first of `count` weights until they, summed as a kernel sums them, are within `total`.
template <class T>
EDDY_API constexpr T rounded_down(T first, T gain, int count, const literal& total) {
    for (single<T> cut = sizeof(T) == 4 ? 0x1p-23 : 0x1p-52;; cut = cut * 2) {
        single<T> weight = first;
        single<T> sum = weight;
        for (int i = 1; i < count; ++i) {
            weight = weight * gain;
            sum = sum + weight;
        }
        if (any(abs(sum) <= abs(total.as<T>()))) return first;
        first = (first * (1 - cut)).lanes;
    }
}

/// Checked options, in the form that kernels read.
struct octave_series {
    int count;
    literal frequency;
    literal weight; ///< Of the first octave.
    literal lacunarity;
    literal gain;
    literal cosine;
    literal sine;
    double total; ///< The sum of the weights.
    bool normalized;
    bool rotates;
    bool decorrelates;
    array<float, fractal_options::most_octaves> frequencies{}; ///< Of every octave, for octave_lanes.hpp.

    EDDY_API constexpr explicit octave_series(const fractal_options& o)
        : count((enforce(o), static_cast<int>(o.octaves))), frequency(o.frequency.value), weight(o.amplitude.value),
          lacunarity(o.lacunarity.value), gain(o.gain.value), cosine(1), sine(0), total(o.amplitude), normalized(o.normalize),
          rotates(o.rotation != 0), decorrelates(o.decorrelate) {
        frequencies[0] = frequency.narrow;
        for (int i = 1; i < count; ++i) frequencies[i] = (single<float>(frequencies[i - 1]) * lacunarity.narrow).lanes;
        if (rotates) {
            cosine = cos(o.rotation.value);
            sine = sin(o.rotation.value);
        }
        if (normalized) {
            const literal first = total / o.sum_of_gains();
            weight.narrow = rounded_down(first.narrow, gain.narrow, count, total);
            weight.wide = rounded_down(first.wide, gain.wide, count, total);
        } else {
            total = (total * o.sum_of_gains()).lanes;
        }
    }
};

/// One octave, as an axis map.
template <class T, bool Lengths = false>
struct octave {
    int index = 0;
    single<T> frequency;
    single<T> weight;
    single<T> cosine = 1;
    single<T> sine = 0;
    figure exact_frequency; ///< For periods, so that both precisions round them alike.
    int copy = 0;           ///< Which seed and shift it has.

    EDDY_INLINE constexpr explicit octave(const octave_series& s) : frequency(s.frequency.as<T>()), weight(s.weight.as<T>()), exact_frequency(s.frequency.wide) {}

    /// Moves on to the next octave. False after the last.
    EDDY_INLINE constexpr bool advance(const octave_series& s) {
        if (++index == s.count) return false;
        frequency = frequency * s.lacunarity.as<T>();
        if constexpr (Lengths) exact_frequency = exact_frequency * s.lacunarity.wide;
        weight = weight * s.gain.as<T>();
        copy = s.decorrelates ? index : 0;
        if (s.rotates) [[unlikely]] {
            const auto next = turned(vec{cosine, sine}, single<T>(s.cosine.as<T>()), single<T>(s.sine.as<T>()));
            cosine = next.x;
            sine = next.y;
        }
        return true;
    }

    template <class X> EDDY_INLINE constexpr X axis(int a, const X& x) const { return x * frequency.lanes + octave_shifts<T>[a][copy]; }
    template <class X> EDDY_INLINE constexpr X slope(int /*a*/, const X& s) const { return s * frequency.lanes; }

    template <int N, class Query>
    EDDY_INLINE constexpr Query inside(const Query& q) const {
        return q.reseeded(copy).template zoomed<N>([&](int) EDDY_LAMBDA { return exact_frequency; });
    }
};

} // namespace eddy::detail
