// A tape has different kernels for different calls: see tape/kernel_policy.hpp. All must give the inlined field's bits.
#include "compare.hpp"

using namespace eddy;
using namespace support;

namespace {

/// At single points, in a batch and on a grid, in both precisions and on each instruction set.
template <int N, class Inlined>
void check_kernels(const Inlined& inlined) {
    constexpr int width = detail::size_of<decltype(inlined(vec<float, N>{}))>;
    const detail::erased_field<N, width> stored = inlined;
    CHECK(expectation<N, float, stored_result<N, width, float>>(inlined).mismatches(stored) == 0);
    CHECK(expectation<N, double, stored_result<N, width, double>>(inlined).mismatches(stored) == 0);
}

template <int N, class Inlined>
void check_with_slopes(const Inlined& inlined) {
    check_kernels<N>(inlined);
    check_kernels<N>(gradient(inlined));
}

/// Each result, with each metric that it allows.
template <class Use>
void for_each_cellular(const Use& use) {
    for (int result = 0; result <= static_cast<int>(cellular_result::smooth); ++result) {
        for (const metric by : {metric::euclidean, metric::manhattan, metric::chebyshev}) {
            const cellular cells{.seed = 3, .jitter = 0.9, .metric = by, .result = cellular_result{result}};
            CAPTURE(result, by);
            if (cells.result != cellular_result::edge || by == metric::euclidean) use(cells);
        }
    }
}

} // namespace

TEST_CASE("kernels of the light cores") {
    in_dimensions<1, 2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        CAPTURE(dimensions);
        check_with_slopes<dimensions>(value{});
        check_with_slopes<dimensions>(perlin{});
        check_with_slopes<dimensions>(isotropic{});
        check_with_slopes<dimensions>(simplex{});
        check_with_slopes<dimensions>(white{});
    });
}

TEST_CASE("kernels that tile, that crease and sum octaves, or that serve several channels") {
    check_with_slopes<2>(ridged(perlin{}, {.octaves = 2}));
    check_kernels<4>(ridged(value{}, {.octaves = 2}));
    check_with_slopes<3>(tile(isotropic{}, 4));
    check_with_slopes<3>(tile(simplex{}, 4));
    check_with_slopes<2>(tile(cellular{.result = cellular_result::edge}, 4));
    check_kernels<4>(warp(value{}, simplex{}));
}

TEST_CASE("kernels of cellular noise") {
    in_dimensions<2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        CAPTURE(dimensions);
        check_kernels<dimensions>(cell_centre(cellular{}));
        for_each_cellular([&](const cellular& cells) {
            check_with_slopes<dimensions>(cells);
            if constexpr (dimensions < 4) check_with_slopes<dimensions>(with_jitter(cells, value{} + 0.5));
        });
    });
}

TEST_CASE("kernels of blends") {
    // These cells are too small for a grid's samples to share corners, so the sweep goes point by point.
    check_with_slopes<2>(interpolate(value{}, 0.01));
    check_with_slopes<3>(interpolate(value{}, {1, 1, 0.01}));
    in_dimensions<1, 2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        for (const bool cubic : {false, true}) {
            CAPTURE(dimensions, cubic);
            check_with_slopes<dimensions>(interpolate(value{}, 0.7, {.cubic = cubic}));
            if constexpr (dimensions < 4) {
                const grid<dimensions> samples{.size = 5, .step = 0.6, .origin = -1};
                std::vector<float> data(samples.count());
                evaluate(any_field<dimensions>(value{}), samples, data);
                check_with_slopes<dimensions>(sampled(data, samples, {.linear = !cubic}));
            }
        }
    });
}
