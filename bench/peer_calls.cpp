// One call for each point, against an installed FastNoiseLite. Both sides get their options at run time.
// With an argument, only the rows whose name contains it are run.
#include "race.hpp"

#include <FastNoiseLite.h>
#include <benchmark/benchmark.h>
#include <eddy/eddy.hpp>

#include <array>
#include <string>
#include <vector>

namespace {

using namespace eddy;

constexpr std::size_t count = 4096;

const std::array<std::vector<float>, 3> p{bench::coordinates(count, 1), bench::coordinates(count, 2),
                                          bench::coordinates(count, 3)};

template <class T, class Call>
auto calls(Call call) {
    return [call] {
        benchmark::DoNotOptimize(&call);
        for (std::size_t i = 0; i < count; ++i) {
            auto result = call(T{p[0][i]}, T{p[1][i]}, T{p[2][i]});
            benchmark::DoNotOptimize(result);
        }
    };
}

FastNoiseLite lite(FastNoiseLite::NoiseType type, int octaves = 1) {
    FastNoiseLite noise;
    noise.SetNoiseType(type);
    noise.SetFrequency(1);
    noise.SetCellularDistanceFunction(FastNoiseLite::CellularDistanceFunction_Euclidean);
    noise.SetFractalType(octaves > 1 ? FastNoiseLite::FractalType_FBm : FastNoiseLite::FractalType_None);
    noise.SetFractalOctaves(octaves);
    return noise;
}

/// The peer is called `samples` times for each of ours.
template <class T = float, class Field>
void race(const std::string& name, const Field& ours, const FastNoiseLite& theirs, int samples = 1) {
    bench::row(name, count, calls<T>(ours), calls<T>([theirs, samples](T x, T y, T z) {
                   float sum = theirs.GetNoise(x, y, z);
                   for (int i = 1; i < samples; ++i) sum += theirs.GetNoise(x + static_cast<T>(i) / 64, y, z);
                   return sum;
               }));
}

} // namespace

int main(int argc, char** argv) {
    bench::start(argc, argv);
    bench::heading("eddy", "peer");
    constexpr auto their_perlin = FastNoiseLite::NoiseType_Perlin;
    race("value", value{}, lite(FastNoiseLite::NoiseType_Value));
    race("Perlin", perlin{}, lite(their_perlin));
    race("simplex", simplex{}, lite(FastNoiseLite::NoiseType_OpenSimplex2));
    race("isotropic", isotropic{}, lite(FastNoiseLite::NoiseType_OpenSimplex2S));
    race("cellular", cellular{}, lite(FastNoiseLite::NoiseType_Cellular));
    race("cellular fBm, 3 octaves", fbm(cellular{}, {.octaves = 3}), lite(FastNoiseLite::NoiseType_Cellular, 3));
    race("simplex fBm", fbm(simplex{}), lite(FastNoiseLite::NoiseType_OpenSimplex2, 5));
    race("Perlin fBm", fbm(perlin{}), lite(their_perlin, 5));
    race("Perlin fBm, 2 octaves", fbm(perlin{}, {.octaves = 2}), lite(their_perlin, 2));
    race("Perlin fBm, rotated", fbm(perlin{}, {.rotation = 0.5}), lite(their_perlin, 5));
    race<double>("Perlin fBm, in double", fbm(perlin{}), lite(their_perlin, 5));
    race("Perlin fBm, under lod", lod(fbm(perlin{}), 0.02), lite(their_perlin, 5));
    race("Perlin fBm, in an any_field", any_field<3>(fbm(perlin{})), lite(their_perlin, 5));
    const auto swirls = fbm(perlin{}, {.octaves = 3});
    race("curl of Perlin fBm, 3 octaves", curl(swirls), lite(their_perlin, 3), 12);
    race("the same by central differences", curl(swirls, central_difference{}), lite(their_perlin, 3), 12);
}
