// Which values a picture or a file of integers spans.
#pragma once

#include <eddy/load.hpp>

#include <algorithm>

namespace tools {

/// The values that become black and white. `values` holds a field's, and is either its bounds or its samples' extremes.
inline eddy::interval range_around(eddy::interval values, bool are_bounds, int components, bool is_flow) {
    const bool are_colours = are_bounds && components > 1 && values.low >= 0 && values.high <= 1;
    if (are_colours) return {0, 1};
    // The middle integer then stands for 0, as shaders expect of a vector.
    if (components > 1 && (values.low < 0 || is_flow)) {
        values.high = std::max(-values.low, values.high);
        values.low = -values.high;
    }
    return values.low < values.high ? values : eddy::interval{std::min(values.low, 0.0), std::max(values.high, 1.0)};
}

} // namespace tools
