#include "sampler.hpp"

#include "../common/field.hpp"

#include <eddy/parallel.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace tools {
namespace {

template <int N, class Field, class Out>
void evaluate_band(const job& j, const Field& field, band b, Out&& out) {
    eddy::grid<N> grid{.step = j.step};
    if constexpr (N == 2) {
        grid.size = {j.size[0], b.rows};
        grid.first = {j.first[0], j.first[1] + b.y};
    } else {
        grid.size = {j.size[0], b.rows, 1};
        grid.first = {j.first[0], j.first[1] + b.y, j.first[2] + b.z};
    }
    eddy::evaluate(eddy::threads{.count = j.threads}, field, grid, out);
}

/// Samples a vector field, and stores the three numbers of `shape(vector)`.
template <int N, class Field, class Shape>
sampler of_vectors(const job& j, const Field& field, const Shape& shape) {
    return {{-1, 1}, [=](band b, std::span<float> out) {
                std::vector<eddy::vec<float, N>> vectors(out.size() / 3);
                evaluate_band<N>(j, field, b, vectors);
                auto next = out.begin();
                for (const auto& v : vectors) next = std::ranges::copy(shape(v), next).out;
            }};
}

template <int N>
sampler of_heights(const job& j) {
    const auto field = make_field<N>(j.settings);
    const auto [low, high] = eddy::bounds<N>(field);
    return {{low, high}, [=](band b, std::span<float> out) { evaluate_band<N>(j, field, b, out); }};
}

sampler of_normals(const job& j) {
    const auto field = make_field<2>(j.settings);
    const auto [low, high] = eddy::bounds<2>(field);
    const double rise = j.relief / (high - low);
    // Rows run down the picture, so "up" is -y.
    const double green = j.green_up ? rise : -rise;
    return of_vectors<2>(j, eddy::any_vector_field<2>(eddy::gradient(field)), [=](const eddy::vec<float, 2>& slope) {
        const double x = -rise * slope.x;
        const double y = green * slope.y;
        const double z = 1 / std::hypot(x, y, 1.0);
        return std::array{static_cast<float>(x * z), static_cast<float>(y * z), static_cast<float>(z)};
    });
}

template <int N>
sampler of_flow(const job& j) {
    return of_vectors<N>(j, make_flow<N>(j.settings), [](const eddy::vec<float, N>& v) {
        if constexpr (N == 2) return std::array{v.x, v.y, 0.0F};
        else return std::array{v.x, v.y, v.z};
    });
}

} // namespace

sampler make_sampler(const job& j) {
    if (j.map == map::normal) return of_normals(j);
    if (j.map == map::curl) return j.dimensions == 2 ? of_flow<2>(j) : of_flow<3>(j);
    return j.dimensions == 2 ? of_heights<2>(j) : of_heights<3>(j);
}

} // namespace tools
