// What an any_field saves in large compositions, and what it costs in small ones.
// With an argument, only the rows whose name contains it are run.
#include "debug_build.hpp"
#include "race.hpp"
#include "workloads.hpp"

#include <benchmark/benchmark.h>

#include <array>
#include <span>
#include <string>
#include <vector>

namespace {

using namespace eddy;
using bench::row;
using workloads::octaves;

constexpr std::size_t count = 65536;

struct workbench {
    std::array<std::vector<float>, 3> p{bench::coordinates(count, 1), bench::coordinates(count, 2),
                                        bench::coordinates(count, 3)};
    std::vector<float> out = std::vector<float>(std::size_t{1} << 21);

    template <int N, class Field>
    auto on(const grid<N>& samples, const Field& field) {
        return [this, samples, field] { evaluate(field, samples, std::span(out).first(samples.count())); };
    }

    template <class Field>
    auto batch(std::size_t size, const Field& field) {
        return [this, size, field] {
            const auto part = [&](std::vector<float>& all) { return std::span(all).first(size); };
            evaluate(field, axes(part(p[0]), part(p[1]), part(p[2])), part(out));
        };
    }

    template <class Field>
    auto calls(const Field& field) {
        return [this, field] {
            for (std::size_t i = 0; i < 4096; ++i) {
                out[i] = field(p[0][i], p[1][i], p[2][i]);
                benchmark::ClobberMemory(); // Keeps the calls single.
            }
        };
    }
};

void hoisting(workbench& w) {
    const auto height = octaves(1, 8, 500) * 40;
    const auto detail = octaves(2, 3, 60);
    const grid<3> chunk{.size = 32, .first = 700};
    std::vector<float> heights(std::size_t{32} * 32);
    const auto by_hand = [&] {
        evaluate(height, grid<2>{.size = 32, .first = 700}, heights);
        w.on(chunk, detail)();
        for (std::size_t line = 0; line < std::size_t{32} * 32; ++line) {
            const float* __restrict column = &heights[line / 32 * 32];
            float* __restrict density = &w.out[line * 32];
            const auto y = static_cast<float>(700 + line % 32);
            for (int x = 0; x < 32; ++x) density[x] += column[x] - y;
        }
    };
    row("2D height in a 3D density: by hand / stored", chunk.count(), by_hand,
        w.on(chunk, any_field<3>(project<0, 2>(height) - coord::y + detail)));
}

void sharing_and_skipping(workbench& w) {
    const grid<2> map{.size = 256, .origin = 3000};
    const any_field<2> hills = fbm(simplex{}, {.frequency = 0.01});
    row("a field: used once / four times", count, w.on(map, hills),
        w.on(map, any_field<2>(hills * hills + abs(hills) - hills * 3)));
    const any_field<2> mask = smoothstep(0.8, 0.9, scale(perlin{.seed = 3}, 1e-4));
    const any_field<2> peaks = ridged_multifractal(simplex{.seed = 2}, {.octaves = 8, .frequency = 0.01});
    const any_field<2> plains = octaves(1, 5, 100);
    row("a mix whose mask is 0: what is needed / the mix", count, w.on(map, any_field<2>(plains + mask)),
        w.on(map, any_field<2>(mix(plains, peaks, mask))));
    row("biomes: one, inlined / 32", count, w.on(map, workloads::biome(0)), w.on(map, workloads::biomes(32)));

    const auto layers = [&](int how_many, int times) {
        return [&w, map, how_many, times] {
            for (int time = 0; time < times; ++time) {
                any_field<2> sum = 0;
                for (int i = 0; i < how_many; ++i) sum += scale(perlin{.seed = i}, 0.01);
                w.on(map, sum)();
            }
        };
    };
    row("adding and running layers: 10 x 100 / 1,000", count, layers(100, 10), layers(1000, 1));
}

void voxel_world(workbench& w) {
    const auto inlined = workloads::voxel_world();
    const any_field<3> stored = inlined;
    const grid<3> chunk{.size = {16, 384, 16}, .first = {4096, -64, -8000}};
    const grid<3> cube{.size = 32, .first = {4096, 48, -8000}};
    row("voxel world, 16x384x16: inlined / stored", chunk.count(), w.on(chunk, inlined), w.on(chunk, stored));
    row("voxel world, 32^3: inlined / stored", cube.count(), w.on(cube, inlined), w.on(cube, stored));
    row("voxel world, point calls: inlined / stored", 4096, w.calls(inlined), w.calls(stored));
    const grid<3> tiny{.size = {16, 2, 2}};
    row("voxel world, in us: a tiny grid / recording too", 1000, w.on(tiny, stored),
        [&] { w.on(tiny, any_field<3>(inlined))(); });
    row("voxel world: -O2 / a debug build", chunk.count(), w.on(chunk, stored),
        bench::voxel_chunk_in_debug_build(chunk, std::span(w.out).first(chunk.count())));
}

template <class Field>
void simple(const std::string& name, workbench& w, const Field& inlined) {
    const any_field<3> stored = inlined;
    for (const std::size_t size : {count, std::size_t{100}})
        row(name + ", " + std::to_string(size) + " points: inlined / stored", size, w.batch(size, inlined),
            w.batch(size, stored));
    for (const int side : {128, 33, 16}) {
        const grid<3> cube{.size = side, .step = 1.0 / 64};
        row(name + ", " + std::to_string(side) + "^3: inlined / stored", cube.count(), w.on(cube, inlined),
            w.on(cube, stored));
    }
    row(name + ", point calls: inlined / stored", 4096, w.calls(inlined), w.calls(stored));
}

} // namespace

int main(int argc, char** argv) {
    bench::start(argc, argv);
    bench::heading("first", "second");
    workbench w;
    hoisting(w);
    sharing_and_skipping(w);
    voxel_world(w);
    simple("Perlin fBm", w, fbm(perlin{}));
    simple("simplex fBm", w, fbm(simplex{}));
    simple("ridged value", w, ridged(value{}, {.octaves = 3}));
    simple("cellular", w, cellular{});
    const auto hills = fbm(perlin{});
    const auto shared = hills * hills + abs(hills) - hills * 3;
    row("fBm used four times, point calls: inlined / stored", 4096, w.calls(shared), w.calls(any_field<3>(shared)));
    row("Perlin fBm, 65536 points: -O2 / a debug build", count, w.batch(count, hills),
        bench::fbm_batch_in_debug_build(w.p, std::span(w.out).first(count)));
}
