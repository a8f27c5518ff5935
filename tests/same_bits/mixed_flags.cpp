// Built twice and linked together: with -mavx2 and EDDY_UNUSED_HALF, and plainly. The program must run on a
// processor without AVX, whichever copy of an inline function the linker keeps.
#include <eddy/eddy.hpp>

#if defined(EDDY_UNUSED_HALF)
bool never_called(float x) {
#else
static bool batches_match(float x) {
#endif
    const auto hills = eddy::fbm(eddy::perlin{.seed = x}, {.octaves = 3, .frequency = x});
    const auto wind = eddy::curl(eddy::simplex{.seed = x});
    float heights[64 * 8];
    eddy::vec<float, 2> points[1] = {{x, x}};
    eddy::evaluate(hills, eddy::grid<2>{.size = {64, 8}, .step = 0.125}, heights);
    eddy::evaluate(wind, points, points);
    return heights[65] == hills(0.125F, 0.125F) && points[0] == wind(x, x);
}

#if !defined(EDDY_UNUSED_HALF)
int main(int argc, char** /*argv*/) {
    return batches_match(0.3F * static_cast<float>(argc)) && !eddy::supports(eddy::simd::avx2) ? 0 : 1;
}
#endif
