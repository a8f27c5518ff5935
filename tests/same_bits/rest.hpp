// The pinned results that the catalogue leaves out: further forms of its fields, stored fields, and what is no field.
// They are worked out at run time, and mostly on value noise, so that every toolchain builds them quickly.
//
// Values are a promise to users, so never change an entry. Add one.
#pragma once

#include "../support/digest.hpp"

#include <array>
#include <vector>

namespace rest {

using namespace eddy;

template <class T, int N>
std::vector<vec<T, N>> pinned_points() {
    std::vector<vec<T, N>> points;
    for (std::size_t i = 0; i < support::point_count; ++i) points.push_back(support::point_number<T, N>(i));
    return points;
}

/// The digest of `results(points)`, for the pinned points in float and then in double.
template <int N, class Results>
std::uint64_t digest_of(const Results& results) {
    return support::digest_of(results(pinned_points<float, N>()), results(pinned_points<double, N>()));
}

template <int N, class Field>
std::uint64_t of_calls(const Field& f) {
    return digest_of<N>([&](const auto& points) {
        std::vector<decltype(f(points[0]))> each;
        for (const auto& p : points) each.push_back(f(p));
        return each;
    });
}

/// A stored field's point calls. It is 0 if a batch or a grid differs from those on any instruction set.
template <int N, int Width>
std::uint64_t of_stored(const detail::erased_field<N, Width>& f) {
    int differ = 0;
    const auto compare = [&](const auto& input, const auto& points) {
        std::vector<decltype(f(points[0]))> batch(points.size());
        evaluate(f, input, batch);
        differ += support::mismatches(f, points, batch);
    };
    const grid<N> box{.size = 9, .step = 0.375, .origin = -1};
    support::on_each_simd([&](simd) {
        compare(pinned_points<float, N>(), pinned_points<float, N>());
        compare(pinned_points<double, N>(), pinned_points<double, N>());
        compare(box, support::points_of(box));
    });
    return differ == 0 ? of_calls<N>(f) : 0;
}

inline constexpr value a{.seed = 1};
inline constexpr value b{.seed = 2};

template <class Print>
void fields(const Print& print) {
    const auto width = b * 0.2 + 0.3;
    print("with_jitter", of_calls<2>(with_jitter(cellular{.seed = 3}, to_unit(a))));
    print("fields as widths",
          of_calls<1>(stack(smooth_min(a, b, width), smooth_max(a, 0.1, width), terrace(a, 0.3, width))));
    print("comparisons", of_calls<4>((a < b) + (a <= coord::x) * 2 + (a >= coord::w && a != 0) * 4 + !(a > 0) * 8));
    print("default differences", of_calls<2>(gradient(a, central_difference{}) + curl(b, forward_difference{})));
    print("measured speed", of_calls<2>(with_speed(warp(a, b), 2)));
    print("measured lod", of_calls<1>(lod(abs(fbm(a)), 0.2)));
}

template <class Print>
void stored_fields(const Print& print) {
    const std::vector<std::array<double, 2>> knots{{-0.5, 1}, {0, 3}, {0.25, -2}};
    const any_field<2> land = fbm(a, {.octaves = 3});
    const any_field<2> hills =
        curve(land, knots) + curve(b, knots, {.linear = true}) + curve<2>(b, {{-0.5, 1}, {0, land}, {0.5, 2}});
    print("stored curves", of_stored(hills));
    const auto ground = project<0, 2>(mix(hills, land, smoothstep(0.1, 0.2, b))) - coord::y;
    print("stored world", of_stored(any_field<3>((min)(ground, warp(a, b, a + 1)))));
    print("stored cubic blend", of_stored(any_field<2>(interpolate(land, 0.3, {.cubic = true}))));

    const float heights[] = {3, 2, 2, 3, 1, -1, -2, 2, 3, 1, 2, 4};
    const grid<2> corners{.size = {4, 3}, .step = {3, 5}, .origin = -5};
    print("stored linear samples", of_stored(any_field<2>(sampled(heights, corners, {.linear = true}))));

    const any_vector_field<2> flow = curl(land);
    print("a warped and turned flow",
          of_stored(any_vector_field<2>(transform(warp(flow, b), std::array{vec{0.8, 0.6}, vec{-0.6, 0.8}}))));
}

template <class Print>
void others(const Print& print) {
    const any_vector_field<2> flow = curl(a);
    print("inertia", digest_of<2>([&](auto positions) {
              positions.resize(26); // The ordinary points.
              auto velocities = positions;
              advect(flow, positions, velocities, {.dt = 0.25, .drag = 3, .gravity = {0, -1}});
              positions.insert(positions.end(), velocities.begin(), velocities.end());
              return positions;
          }));

    std::vector<std::uint16_t> steps(support::point_count);
    evaluate(any_field<2>(a + 0.5), pinned_points<float, 2>(), steps);
    std::uint64_t digest = 0;
    for (const std::uint16_t step : steps) support::absorb(digest, step);
    print("integer results", digest);

    // Their order is not promised, and a sum does not depend on it.
    digest = 0;
    const auto visit = [&](const auto& position, std::uint64_t id) {
        for (const std::uint64_t bits : support::bits_of(position)) support::absorb(id, bits);
        digest += id;
    };
    scatter({-20}, {20}, {.seed = 4}, visit);
    scatter(vec{-9.0F, -9.0F}, vec{9.0F, 9.0F}, {.seed = 5, .spacing = 1.5}, to_unit(a), visit);
    scatter(vec{1e9, 0.0, 0.0}, vec{1e9 + 5, 5.0, 5.0}, {.seed = 6}, visit);
    print("scatter", digest);
}

/// Calls `print(name, digest)` for each.
template <class Print>
void all(const Print& print) {
    fields(print);
    stored_fields(print);
    others(print);
}

} // namespace rest
