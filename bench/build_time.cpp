// A file as a game would have it, for bench/build-times. WORK picks what it does.
#if WORK == 7
#include <eddy/load.hpp>
#else
#include "workloads.hpp"
#endif

#include <span>

using namespace eddy;

#if WORK == 1 // Point calls to fBm and simplex noise
float work(float x, float y) { return fbm(perlin{})(x, y) + simplex{}(x, y); }
#elif WORK == 2 // A 3D grid of Perlin fBm
void work(const grid<3>& samples, std::span<float> out) { evaluate(fbm(perlin{}), samples, out); }
#elif WORK == 3 // The voxel world, inlined
void work(const grid<3>& samples, std::span<float> out) { evaluate(workloads::voxel_world(), samples, out); }
#elif WORK == 4 // The cloud volume, inlined
void work(const grid<3>& samples, std::span<vec<float, 4>> out) { evaluate(workloads::cloud_volume(), samples, out); }
#elif WORK == 5 // The voxel world in an any_field
void work(const grid<3>& samples, std::span<float> out) {
    evaluate(any_field<3>(workloads::voxel_world()), samples, out);
}
#elif WORK == 6 // The cloud volume in an any_field
void work(const grid<3>& samples, std::span<vec<float, 4>> out) {
    evaluate(any_vector_field<3, 4>(workloads::cloud_volume()), samples, out);
}
#elif WORK == 7
int main(int count, char** arguments) {
    const any_field<2> height = parse(count > 1 ? arguments[1] : "").field<2>("height");
    if (!height) return 1;
    float map[16 * 16];
    evaluate(height, grid<2>{.size = 16, .step = 0.3}, std::span(map));
    return map[0] == height(0.0F, 0.0F) ? 0 : 1;
}
#endif
