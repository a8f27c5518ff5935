// Grids of single formulas against an installed FastNoise2, on one thread and the same instruction set.
// With an argument, only the rows whose name contains it are run.
#include "peer_nodes.hpp"

#include <string>
#include <vector>

namespace {

using namespace eddy;
namespace fn = FastNoise;
using bench::node;

/// Races on the grid at eight places, so that neither side learns one grid's branches.
template <int N, class Field>
void race(const std::string& name, grid<N> samples, const Field& ours, const node& theirs, int times = 1,
          int border = 0) {
    const std::int64_t places = samples.count() > 100000 ? 1 : 8;
    std::string size = std::to_string(samples.size[0]);
    for (int a = 1; a < N; ++a) size += 'x' + std::to_string(samples.size[a]);
    grid<N> larger = samples;
    larger.size = samples.size + vec<std::int64_t, N>(grid<N>{.size = 2 * border}.size);
    std::vector<decltype(ours(vec<float, N>{}))> out(samples.count());
    std::vector<float> numbers(larger.count());
    bench::row(
        name + ", " + size, out.size() * static_cast<std::size_t>(places),
        [&] {
            for (std::int64_t i = 0; i < places; ++i) {
                samples.first = i * 1217 - 4000;
                evaluate(ours, samples, out);
            }
        },
        [&] {
            for (std::int64_t i = 0; i < places * times; ++i) {
                larger.first = i * 1217 - 4000;
                bench::generate(theirs, larger, numbers);
            }
        });
}

template <class Field>
void map_and_chunk(const std::string& name, const Field& ours, const node& theirs, int side = 32) {
    race(name, grid<2>{.size = 512}, ours, theirs);
    race(name, grid<3>{.size = side}, ours, theirs);
}

void races(const bench::peer& peer) {
    const fractal_options usual{.frequency = 0.01};
    const auto hills = fbm(perlin{}, usual);
    const node their_hills = peer.octaves<fn::Perlin>(5, 100);
    map_and_chunk("Perlin fBm", hills, their_hills);
    for (const grid<3>& chunk : {grid<3>{.size = 16}, {.size = 18}, {.size = {16, 384, 16}}})
        race("Perlin fBm", chunk, hills, their_hills);
    for (const int side : {8, 16, 33}) race("Perlin fBm", grid<2>{.size = side}, hills, their_hills);
    race("Perlin fBm, step 4", grid<3>{.size = {5, 49, 5}, .step = 4}, hills, their_hills);
    for (const int side : {32, 128})
        race("Perlin fBm, 3 octaves, step 1/128", grid<3>{.size = side, .step = 1.0 / 128},
             fbm(perlin{}, {.octaves = 3}), peer.octaves<fn::Perlin>(3, 1));
    map_and_chunk("Perlin fBm, rotated", fbm(perlin{}, {.frequency = 0.01, .rotation = 0.5}), their_hills);
    map_and_chunk("Perlin fBm, warped", warp(hills, scale(perlin{.seed = 1}, 0.01), {.strength = 30}),
                  peer.warped(their_hills, 100, 30));
    // The peer has no derivatives, so it fills three potentials with a border. It is not charged for their differences.
    race("curl of Perlin fBm, 3 octaves", grid<3>{.size = 32}, curl(fbm(perlin{}, {.octaves = 3, .frequency = 0.01})),
         peer.octaves<fn::Perlin>(3, 100), 3, 1);
    map_and_chunk("isotropic fBm", fbm(isotropic{}, usual), peer.octaves<fn::SuperSimplex>(5, 100));
    map_and_chunk("simplex fBm", fbm(simplex{}, usual), peer.octaves<fn::Simplex>(5, 100));
    map_and_chunk("cellular, 32 samples a cell", scale(cellular{}, 1.0 / 32), peer.core<fn::CellularDistance>(32), 64);
}

} // namespace

int main(int argc, char** argv) {
    bench::start(argc, argv);
    bench::on_each_set(races);
}
