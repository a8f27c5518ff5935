// What every unit test includes: Catch2 2 or 3, and seeded random input.
#pragma once

#if EDDY_CATCH_VERSION >= 3
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include "results.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace support {

using Catch::Matchers::WithinAbs;

#if EDDY_CATCH_VERSION >= 3
inline auto contains(const std::string& text) { return Catch::Matchers::ContainsSubstring(text); }
#else
inline auto contains(const std::string& text) { return Catch::Matchers::Contains(text); }
#endif

/// The message of the std::invalid_argument that `f` throws, or "accepted".
template <class F>
std::string refusal(const F& f) {
    try {
        f();
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return "accepted";
}

#define CHECK_REFUSED(text, ...)                                                                                       \
    CHECK_THAT(support::refusal([&] { static_cast<void>(__VA_ARGS__); }), support::contains(text))

/// Random numbers that are the same with every standard library.
class random_source {
public:
    explicit random_source(unsigned seed = 1) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
    }
    int below(int limit) { return static_cast<int>(between(0, limit)); }

    template <int N, class T = double>
    eddy::vec<T, N> point(double reach) {
        eddy::vec<T, N> p{};
        for (int a = 0; a < N; ++a) p[a] = static_cast<T>(between(-reach, reach));
        return p;
    }

    template <int N>
    eddy::vec<double, N> direction() {
        const auto v = point<N>(1);
        return v / length(v);
    }

private:
    std::mt19937_64 engine_;
};

template <int N, class T = double>
std::vector<eddy::vec<T, N>> random_points(std::size_t count, double reach = 8, unsigned seed = 1) {
    random_source roll(seed);
    std::vector<eddy::vec<T, N>> points(count);
    for (auto& p : points) p = roll.point<N, T>(reach);
    return points;
}

/// The largest difference between matching numbers of two results. It is infinite if one is NaN.
template <class A, class B>
double gap(const A& a, const B& b) {
    const auto first = numbers_of(a);
    const auto second = numbers_of(b);
    double largest = 0;
    for (std::size_t i = 0; i < first.size(); ++i) {
        const double difference = std::abs(first[i] - second.at(i));
        largest = std::isnan(difference) ? HUGE_VAL : std::max(largest, difference);
    }
    return largest;
}

/// The largest gap between two functions of a point, over random points in double.
template <int N, class F, class G>
double worst_gap(const F& f, const G& g, std::size_t count = 50, double reach = 8) {
    double largest = 0;
    for (const auto& p : random_points<N>(count, reach)) largest = std::max(largest, gap(f(p), g(p)));
    return largest;
}

/// The partial derivative of `f` along an axis, by a fourth-order difference.
template <class F, int N>
auto slope_of(const F& f, const eddy::vec<double, N>& p, int axis, double h = 0x1p-17) {
    const auto at = [&](double steps) {
        auto moved = p;
        moved[axis] += steps * h;
        return f(moved);
    };
    return ((at(1) - at(-1)) * 8 - (at(2) - at(-2))) / (12 * h);
}

/// The largest gap between a field's exact gradient and differences of its values, over random points.
template <int N, class Field>
double worst_slope_error(const Field& field, std::size_t count = 20) {
    double largest = 0;
    for (const auto& p : random_points<N>(count)) {
        const auto [value, gradient] = eddy::with_gradient(field)(p);
        const auto slopes = numbers_of(gradient);
        largest = std::max(largest, gap(value, field(p)));
        for (int a = 0; a < N; ++a) {
            const auto column = numbers_of(slope_of(field, p, a));
            for (std::size_t c = 0; c < column.size(); ++c)
                largest = std::max(largest, gap(slopes.at(c * N + static_cast<std::size_t>(a)), column[c]));
        }
    }
    return largest;
}

/// Calls `f(std::integral_constant<int, N>)` for each N.
template <int... N, class F>
void in_dimensions(const F& f) {
    (f(std::integral_constant<int, N>{}), ...);
}

/// The divergence of a flow by differences, as a share of the size of its derivatives: the worst over `points`.
template <class Flow, int N>
double relative_divergence(const Flow& flow, const std::vector<eddy::vec<double, N>>& points) {
    double worst = 0;
    double squares = 0;
    for (const auto& p : points) {
        double divergence = 0;
        for (int a = 0; a < N; ++a) {
            const auto column = slope_of(flow, p, a);
            divergence += column[a];
            squares += dot(column, column);
        }
        worst = std::max(worst, gap(divergence, 0.0));
    }
    return worst / std::sqrt(squares / static_cast<double>(points.size()) / (N * N));
}

} // namespace support
