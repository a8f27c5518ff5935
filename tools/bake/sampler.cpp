#include "sampler.hpp"

#include "formats.hpp"

#include <cmath>
#include <span>

namespace tools {
namespace {

template <int N>
sampler sampler_in(const job& j, const baked_field& field) {
    return [&j, set = field.output.fields<N>()](band b) {
        const std::array size{j.size[0], b.rows, b.slices};
        const std::array first{j.first[0], j.first[1] + b.y, j.first[2] + b.z};
        eddy::grid<N> grid{};
        if constexpr (N == 2) {
            grid = {.size = {size[0], size[1]}, .step = {j.step[0], j.step[1]}, .first = {first[0], first[1]}};
        } else {
            grid = {.size = size, .step = j.step, .first = first};
        }
        const std::size_t count = grid.count();
        std::vector<float> all(count * static_cast<std::size_t>(set.size()));
        std::vector<std::span<float>> planes;
        for (std::size_t start = 0; start < all.size(); start += count) planes.emplace_back(&all[start], count);
        eddy::evaluate(set, grid, planes);
        return all;
    };
}

} // namespace

std::vector<band> bands_of(const job& j) {
    // A small file still gives each thread work, and memory does not grow with a large one.
    const std::int64_t samples = std::clamp<std::int64_t>(j.samples() / (4 * j.threads), 1 << 12, 1 << 19);
    const std::int64_t rows = std::max<std::int64_t>(samples / j.width(), 1);
    const std::int64_t slices = j.columns > 1 ? j.columns : std::max<std::int64_t>(rows / j.size[1], 1);
    std::vector<band> all;
    for (std::int64_t z = 0; z < j.size[2]; z += slices) {
        for (std::int64_t y = 0; y < j.size[1]; y += rows)
            all.push_back({y, z, std::min(rows, j.size[1] - y), std::min(slices, j.size[2] - z)});
    }
    return all;
}

sampler sampler_of(const job& j, const baked_field& field) {
    return field.output.dimensions() == 2 ? sampler_in<2>(j, field) : sampler_in<3>(j, field);
}

sampler normals_of(const job& j, eddy::interval heights) {
    const baked_field gradient = j.field.inside("gradient");
    const int dimensions = j.field.output.dimensions();
    if (!gradient.output)
        throw std::invalid_argument(j.field.name + " has no normals: " + gradient.output.problem().cause);
    const double rise = j.relief / (heights.high - heights.low);
    // Rows run down the picture, so "up" is -y.
    const double green = j.green_up ? rise : -rise;
    return [=, slopes = sampler_of(j, gradient)](band b) {
        std::vector<float> planes = slopes(b);
        const std::size_t count = planes.size() / static_cast<std::size_t>(dimensions);
        planes.resize(3 * count);
        for (std::size_t i = 0; i < count; ++i) {
            const double x = -rise * planes[i];
            const double y = green * planes[count + i];
            const double z = 1 / std::hypot(x, y, 1.0);
            planes[i] = static_cast<float>(x * z);
            planes[count + i] = static_cast<float>(y * z);
            planes[2 * count + i] = static_cast<float>(z);
        }
        return planes;
    };
}

std::vector<float> interleaved(const job& j, band b, std::vector<float> planes, float opaque) {
    const std::int64_t channels = channels_of(j);
    if (channels == 1 && j.columns == 1) return planes;
    const std::int64_t width = j.size[0];
    const std::int64_t count = width * b.rows * b.slices;
    planes.resize(static_cast<std::size_t>(count * channels), channels == 4 ? opaque : 0);
    std::vector<float> out(planes.size());
    const float* next = planes.data();
    for (std::int64_t c = 0; c < channels; ++c) {
        for (std::int64_t z = 0; z < b.slices; ++z) {
            for (std::int64_t y = 0; y < b.rows; ++y) {
                float* row = out.data() + (j.columns > 1 ? y * b.slices + z : z * b.rows + y) * width * channels;
                for (std::int64_t x = 0; x < width; ++x) row[x * channels + c] = *next++;
            }
        }
    }
    return out;
}

} // namespace tools
