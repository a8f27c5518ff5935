#include "debug_build.hpp"

#include "workloads.hpp"

namespace bench {

std::function<void()> voxel_chunk_in_debug_build(const eddy::grid<3>& chunk, std::span<float> out) {
    return [chunk, out, field = eddy::any_field<3>(workloads::voxel_world())] { eddy::evaluate(field, chunk, out); };
}

std::function<void()> fbm_batch_in_debug_build(const std::array<std::vector<float>, 3>& points, std::span<float> out) {
    return [&points, out, field = eddy::any_field<3>(eddy::fbm(eddy::perlin{}))] {
        eddy::evaluate(field, eddy::axes(points[0], points[1], points[2]), out);
    };
}

} // namespace bench
