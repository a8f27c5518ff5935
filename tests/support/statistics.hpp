// Averages of a field over many points. The field is stored, so that an unoptimised test is quick.
#pragma once

#include "test.hpp"

#include <numeric>

namespace support {

template <int N, class T = double>
std::vector<T> values_of(const eddy::any_field<N>& field, const std::vector<eddy::vec<T, N>>& points) {
    std::vector<T> out(points.size());
    eddy::evaluate(field, points, out);
    return out;
}

template <int N>
double mean_of(const eddy::any_field<N>& field, double reach = 3000, std::size_t count = 20000) {
    const std::vector<double> values = values_of<N>(field, random_points<N>(count, reach, 77));
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(count);
}

/// The root-mean-square length of a flow.
template <int N>
double speed_of(const eddy::any_vector_field<N>& flow, double reach = 3000, std::size_t count = 8000) {
    return std::sqrt(mean_of<N>(eddy::dot(flow, flow), reach, count));
}

/// The root-mean-square difference between two flows' float results, as a share of the second's length.
template <int N>
double relative_error(const eddy::any_vector_field<N>& flow, const eddy::any_vector_field<N>& exact,
                      const eddy::vec<double, N>& around = {}) {
    double errors = 0;
    double squares = 0;
    for (const auto& offset : random_points<N>(500)) {
        const eddy::vec<float, N> p(around + offset);
        const auto right = exact(eddy::vec<double, N>(p));
        const auto error = eddy::vec<double, N>(flow(p)) - right;
        errors += dot(error, error);
        squares += dot(right, right);
    }
    return std::sqrt(errors / squares);
}

} // namespace support
