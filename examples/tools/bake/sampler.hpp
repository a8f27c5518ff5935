// Evaluates a job's map, a band of rows at a time.
#pragma once

#include "formats.hpp"

#include <functional>
#include <span>

namespace tools {

/// Whole rows of one slice, from row `y` on.
struct band {
    std::int64_t y;
    std::int64_t z;
    std::int64_t rows;
};

struct sampler {
    /// It comes from the field's bounds and never from the samples, so separately baked tiles agree.
    value_range range;
    std::function<void(band, std::span<float>)> fill;
};

sampler make_sampler(const job& j);

} // namespace tools
