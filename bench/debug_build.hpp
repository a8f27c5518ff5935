// Work that is stored and run by a file which is compiled without optimisation.
#pragma once

#include <eddy/eddy.hpp>

#include <array>
#include <functional>
#include <span>
#include <vector>

namespace bench {

std::function<void()> voxel_chunk_in_debug_build(const eddy::grid<3>& chunk, std::span<float> out);
std::function<void()> fbm_batch_in_debug_build(const std::array<std::vector<float>, 3>& points, std::span<float> out);

} // namespace bench
