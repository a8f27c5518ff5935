// A check that users can run on a compiler or a console that eddy has not been tested with.
#pragma once

#include "adapt/domain/warp.hpp"
#include "adapt/fractals/fractal.hpp"
#include "adapt/shaping/shaping.hpp"
#include "batch/evaluate.hpp"
#include "flow/curl.hpp"
#include "noise/cellular.hpp"
#include "noise/perlin.hpp"
#include "noise/simplex.hpp"
#include "noise/value.hpp"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace eddy {
namespace detail {

/// A hash of the values of a few fields. Its member functions are compiled only where they are called.
template <std::integral Seed>
class bits_digest {
public:
    /// Later releases keep this value. A constant expression gives it too, which no compiler flag can change.
    static constexpr u64 pinned = 0x842FB4A6298F95E4;

    EDDY_API static constexpr u64 of(Seed seed) {
        bits_digest digest;
        const auto hills = fbm(core<perlin>(seed), {.octaves = 4, .frequency = 0.3});
        digest.take<float, 2>(hills);
        digest.take<double, 2>(hills);
        digest.take<float, 3>(curl(core<simplex>(seed)));
        digest.take<float, 2>(warp(core<cellular>(seed), core<value>(seed)) / (abs(core<value>(seed)) + 2));
        return digest.hash_;
    }

private:
    /// The seed's type makes each use of this depend on the template's parameter, which puts off its compilation.
    template <field Core>
    EDDY_API static constexpr Core core(Seed seed) {
        return {.seed = seed};
    }

    /// Takes in a grid of the field, and the point call at each of its samples.
    template <std::floating_point T, int N, field F>
    EDDY_API constexpr void take(const F& f) {
        constexpr int columns = 32;
        constexpr int rows = 4;
        grid<N, T> samples{.size = 1, .step = 0.07, .origin = -0.123};
        samples.size[0] = columns;
        samples.size[1] = rows;
        decltype(f(vec<T, N>{})) results[columns * rows]{};
        evaluate(f, samples, results);
        for (int i = 0; i < columns * rows; ++i) {
            absorb(results[i]);
            absorb(f(make_vec<N>([&](int a) {
                return samples.coordinate(a, a == 0 ? i % columns : a == 1 ? i / columns : 0);
            })));
        }
    }

    template <class Result>
    EDDY_API constexpr void absorb(const Result& result) {
        for (int k = 0; k < number_count<Result>; ++k) {
            const auto bits = __builtin_bit_cast(u64, static_cast<double>(nth_number(result, k)));
            hash_ = (hash_ ^ (bits << 1 == 0 ? 0 : bits)) * 0x100000001B3; // The sign of zero is not promised.
            hash_ ^= hash_ >> 32;
        }
    }

    u64 hash_ = 0;
};

} // namespace detail

/// Evaluates a few fields, per point and on the active instruction set, and says whether this build gives the
/// pinned values. It checks the flags of the file that calls it. Other files don't pay for compiling it.
template <std::integral Seed = int>
EDDY_API bool same_bits_hold() {
    const volatile Seed seed = 7; // The compiler must not work out the answer itself.
    return detail::bits_digest<Seed>::of(seed) == detail::bits_digest<Seed>::pinned;
}

} // namespace eddy
