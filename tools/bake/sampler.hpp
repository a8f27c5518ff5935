// Evaluates a job's map, a band of rows at a time.
#pragma once

#include "job.hpp"

#include <functional>

namespace tools {

/// Whole rows of some slices.
struct band {
    std::int64_t y;
    std::int64_t z;
    std::int64_t rows;
    std::int64_t slices;
};

/// All samples, in the file's order.
std::vector<band> bands_of(const job& j);

/// Gives a band's samples, with one component after another. Any thread may call it.
using sampler = std::function<std::vector<float>(band)>;

sampler sampler_of(const job& j, const baked_field& field);

/// The same for the normals of the job's field, whose `heights` span the job's relief.
sampler normals_of(const job& j, eddy::interval heights);

/// A band's samples in the file's order, with the channels of each together. A missing blue is 0, and a missing alpha
/// is `opaque`.
std::vector<float> interleaved(const job& j, band b, std::vector<float> planes, float opaque);

} // namespace tools
