// Compares a stored field with the point calls of an inlined one, in every way that it can be run.
#pragma once

#include "../support/pipeline.hpp"
#include "../support/test.hpp"

namespace support {

/// The results of point calls at some scattered points and on a grid.
template <int N, class T, class Result>
struct expectation {
    eddy::grid<N, T> grid{.size = N < 3 ? 6 : 2, .step = 0.19, .origin = -0.4, .first = -1};
    std::vector<eddy::vec<T, N>> points = random_points<N, T>(37);
    std::vector<std::vector<std::uint64_t>> bits;

    template <class Field>
    explicit expectation(const Field& inlined) {
        grid.size[0] = 11;
        points[3][0] = 0;
        points[4] = floor(points[4]);
        points[5] = points[5] * 1000;
        points[6][N - 1] = NAN;
        for (const auto& p : points) bits.push_back(bits_of(inlined(p)));
        for (const auto& p : points_of(grid)) bits.push_back(bits_of(inlined(p)));
    }

    /// How many of a field's results differ from them.
    template <class Field>
    [[nodiscard]] int mismatches(const Field& stored) const {
        int count = 0;
        for (std::size_t i = 0; i < points.size(); ++i) count += bits_of(stored(points[i])) != bits[i] ? 1 : 0;
        on_each_simd([&](eddy::simd) {
            std::vector<Result> out(bits.size());
            eddy::evaluate(stored, points, std::span(out).first(points.size()));
            eddy::evaluate(stored, grid, std::span(out).subspan(points.size()));
            for (std::size_t i = 0; i < out.size(); ++i) count += bits_of(out[i]) != bits[i] ? 1 : 0;
        });
        return count;
    }
};

template <int N, int Width, class T>
using stored_result = std::conditional_t<Width == 0, T, eddy::vec<T, (Width > 0 ? Width : 1)>>;

/// `store()` makes a fresh any_field, which must give the inlined field's bits with each set of optimisations.
template <int N, class Inlined, class Store>
void check_same_bits(const Inlined& inlined, const Store& store) {
    constexpr int width = eddy::detail::size_of<decltype(inlined(eddy::vec<float, N>{}))>;
    const expectation<N, float, stored_result<N, width, float>> narrow(inlined);
    const expectation<N, double, stored_result<N, width, double>> wide(inlined);
    for (const unsigned left_out : optimisation_sets()) {
        CAPTURE(left_out);
        const leaving_out scope(left_out);
        const eddy::detail::erased_field<N, width> stored = store();
        CHECK(narrow.mismatches(stored) == 0);
        CHECK(wide.mismatches(stored) == 0);
    }
}

template <int N, class Inlined>
void check_same_bits(const Inlined& inlined) {
    check_same_bits<N>(inlined, [&] { return inlined; });
}

} // namespace support
