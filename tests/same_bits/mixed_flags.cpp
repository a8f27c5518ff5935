// Built twice with different flags, and linked together. The half with EDDY_UNUSED_HALF comes first, so the linker
// prefers its copy of every inline function. The other half must still run on a processor without AVX.
#include <eddy/eddy.hpp>

/// Not static: each half names this function, so it links only if the type is the same in both.
float sample_in_the_other_half(const eddy::any_field<1>& field);

namespace {

/// It leaves its members to their implicit constructors, which can't carry the file's flags.
struct settings {
    eddy::fractal_options fractal;
    eddy::central_difference difference;
    eddy::verdict verdict;
    eddy::perlin noise;
};

bool batches_match(float x) {
    settings chosen;
    chosen.noise.seed = x;
    chosen.fractal.frequency = x;
    chosen.verdict = eddy::validate(chosen.fractal);
    const auto hills = eddy::fbm(chosen.noise, chosen.fractal);
    const auto wind = eddy::curl(eddy::simplex{.seed = x}, chosen.difference);
    float heights[64 * 8];
    eddy::vec<float, 2> points[1] = {{x, x}};
    eddy::evaluate(hills, eddy::grid<2>{.size = {64, 8}, .step = 0.125}, heights);
    eddy::evaluate(wind, points, points);
    return chosen.verdict && heights[65] == hills(0.125F, 0.125F) && points[0] == wind(x, x);
}

} // namespace

#if defined(EDDY_UNUSED_HALF)
float sample_in_the_other_half(const eddy::any_field<1>& field) { return batches_match(field(0.5F)) ? 1 : 0; }
#else
int main(int argc, char** /*argv*/) {
    if (argc > 1) return sample_in_the_other_half({}) > 0 ? 0 : 1;
    return batches_match(0.3F * static_cast<float>(argc)) && !eddy::supports(eddy::simd::avx2) ? 0 : 1;
}
#endif
