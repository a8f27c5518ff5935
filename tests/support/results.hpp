// Looks into results of any shape, through the public interface alone.
#pragma once

#include <eddy/eddy.hpp>

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace support {

/// Calls `f` with each number of a result.
template <class Result, class F>
constexpr void each_number(const Result& result, const F& f) {
    if constexpr (std::floating_point<Result>) {
        f(result);
    } else if constexpr (eddy::vector<Result>) {
        for (int a = 0; a < eddy::vector_traits<Result>::size; ++a)
            each_number(eddy::vector_traits<Result>::get(result, a), f);
    } else {
        each_number(result.value, f);
        each_number(result.gradient, f);
    }
}

/// A number's bits, less what the promise exempts: the sign of zero, NaN payloads, and values so small that
/// subnormals took part in them.
template <std::floating_point T>
constexpr std::uint64_t promised_bits(T x) {
    const auto bits = std::bit_cast<std::uint64_t>(static_cast<double>(x));
    const std::uint64_t magnitude = bits << 1 >> 1;
    constexpr std::uint64_t infinity = std::uint64_t{0x7FF} << 52;
    return magnitude > infinity ? infinity + 1 : magnitude < std::uint64_t{1023 - 100} << 52 ? 0 : bits;
}

template <class Result>
std::vector<std::uint64_t> bits_of(const Result& result) {
    std::vector<std::uint64_t> bits;
    each_number(result, [&](auto x) { bits.push_back(promised_bits(x)); });
    return bits;
}

template <class Result>
std::vector<double> numbers_of(const Result& result) {
    std::vector<double> numbers;
    each_number(result, [&](double x) { numbers.push_back(x); });
    return numbers;
}

/// How many results differ from the point call's bits.
template <class Field, class Points, class Results>
int mismatches(const Field& field, const Points& points, const Results& results) {
    int count = 0;
    for (std::size_t i = 0; i < points.size(); ++i) count += bits_of(field(points[i])) != bits_of(results[i]) ? 1 : 0;
    return count;
}

/// Every point of a grid, x fastest.
template <int N, class T>
std::vector<eddy::vec<T, N>> points_of(const eddy::grid<N, T>& grid) {
    std::vector<eddy::vec<T, N>> points(grid.count());
    for (std::size_t i = 0; i < points.size(); ++i) {
        auto rest = static_cast<std::int64_t>(i);
        for (int a = 0; a < N; rest /= grid.size[a], ++a) points[i][a] = grid.coordinate(a, rest % grid.size[a]);
    }
    return points;
}

/// Calls `f(set)` with batches capped to each instruction set that this machine has.
template <class F>
void on_each_simd(const F& f) {
    using eddy::simd;
    for (const simd set : {simd::scalar, simd::sse2, simd::neon, simd::wasm, simd::avx2, simd::avx512}) {
        if (!eddy::supports(set)) continue;
        eddy::cap_simd(set);
        f(set);
    }
    eddy::cap_simd();
}

} // namespace support
