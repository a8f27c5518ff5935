// What the parts of a world or an effect cost, each against the work that it goes with.
// With an argument, only the rows whose name contains it are run.
#include "race.hpp"
#include "workloads.hpp"

#include <benchmark/benchmark.h>

#include <cstdint>
#include <string>
#include <vector>

namespace {

using namespace eddy;
using bench::row;
using vec3 = vec<float, 3>;

void regions() {
    const any_field<3> world = workloads::voxel_world();
    std::vector<float> out(std::size_t{32} * 32 * 32);
    const auto each_chunk = [](const auto& work) {
        return [work] {
            for (int i = 0; i < 8; ++i) work(vec3{i * 2496 - 10000, 48, i * 7 % 8 * 2496 - 10000});
        };
    };
    const auto chunks = each_chunk([&](const vec3& low) { evaluate(world, grid<3>{.size = 32, .origin = low}, out); });
    row("in us: a voxel chunk / its bounds", 8000, chunks,
        each_chunk([&](const vec3& low) { benchmark::DoNotOptimize(bounds(world, low, low + 31.0F)); }));
    row("in us: a voxel chunk / bounds in double", 8000, chunks,
        each_chunk([&](const vec<double, 3>& low) { benchmark::DoNotOptimize(bounds(world, low, low + 31)); }));
    row("in us: a voxel chunk / a ray to the ground", 8000, chunks, each_chunk([&](const vec3& low) {
            benchmark::DoNotOptimize(raycast(world, low + vec3{0, 272, 0}, {0, -1, 0}, 384));
        }));
    row("in us: a voxel chunk / its trees, 4 apart", 8000, chunks, each_chunk([&](const vec3& low) {
            scatter(vec{low.x, low.z}, vec{low.x, low.z} + 32.0F, {.spacing = 4},
                    [](auto, auto id) { benchmark::DoNotOptimize(id); });
        }));
}

void shaping() {
    const grid<3> chunk{.size = 32, .origin = 700};
    std::vector<float> out(chunk.count());
    std::vector<std::uint8_t> bytes(chunk.count());
    const auto on_chunk = [&](const any_field<3>& field) { return [&, field] { evaluate(field, chunk, out); }; };
    const any_field<3> hills = fbm(perlin{}, {.frequency = 0.01});
    const any_field<3> rough = fbm(simplex{}, {.frequency = 0.01});
    row("Perlin fBm on a grid / equalized", out.size(), on_chunk(hills), on_chunk(equalize(hills)));
    row("Perlin fBm on a grid / with weighting", out.size(), on_chunk(hills),
        on_chunk(fbm(perlin{}, {.frequency = 0.01, .weighting = 1})));
    row("Perlin fBm on a grid / into bytes", out.size(), on_chunk(hills), [&] { evaluate(hills, chunk, bytes); });
    row("simplex fBm on a grid / interpolated, 4x8x4", out.size(), on_chunk(rough),
        on_chunk(interpolate(rough, {4, 8, 4})));
    for (const auto& [name, result] : {std::pair{"edge", cellular_result::edge},
                                       {"third", cellular_result::third},
                                       {"smooth", cellular_result::smooth}})
        row(std::string("cellular, a cell a sample / ") + name, out.size(), on_chunk(scale(cellular{}, 1.1)),
            on_chunk(scale(cellular{.result = result}, 1.1)));
}

struct particle {
    vec3 position;
    vec3 velocity;
    float age;
};

/// 100,000 particles in a cube of 20 units. Each frame makes its obstacles and its flow again.
void smoke() {
    std::vector<particle> particles(100000);
    const auto numbers = bench::coordinates(particles.size() * 3, 1);
    for (std::size_t i = 0; i < particles.size(); ++i)
        particles[i].position = vec3{numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]} / 10.0F;
    const auto crowd = [&](std::size_t count) {
        std::vector<any_field<3>> all;
        for (std::size_t i = 0; i < count; ++i) {
            const vec3 centre = particles[i].position;
            const vec3 arm = particles[i + 100].position / 10.0F;
            if (i % 2 == 0) all.emplace_back(moving(sphere{centre, 0.7}, arm));
            else
                all.emplace_back(moving(capsule{centre - arm, centre + arm, 0.3}, particles[i + 200].position / 10.0F));
        }
        return obstacles(all);
    };
    const auto air = workloads::smoke_air(1.5);
    const auto batch = [&](const auto& flow) { evaluate(flow, particles, &particle::position, &particle::velocity); };
    const auto among = [&](std::size_t count) { return [&, count] { batch(curl(boundary(air, crowd(count)))); }; };
    const auto stored = [&](std::size_t count) {
        return [&, count] { batch(any_vector_field<3>(curl(boundary(air, crowd(count))))); };
    };
    row("smoke: 1 obstacle in a list / 50", particles.size(), among(1), among(50));
    row("smoke, stored: 1 obstacle in a list / 50", particles.size(), stored(1), stored(50));

    const sphere ball{{0, 0, 0}, 4};
    const grid<3> voxels{.size = 64, .step = 0.3125, .origin = -10};
    std::vector<float> distances(voxels.count());
    evaluate(ball, voxels, distances);
    row(
        "smoke: round a sphere / a baked volume", particles.size(), [&] { batch(curl(boundary(air, ball))); },
        [&] { batch(curl(boundary(air, sampled(distances, voxels)))); });
    row(
        "smoke: a step / one with inertia", particles.size(),
        [&] { advect(curl(air), particles, &particle::position, {.dt = 1e-3}); },
        [&] { advect(curl(air), particles, &particle::position, &particle::velocity, {.dt = 1e-3}); });
    row(
        "smoke: a step / through a stored flow", particles.size(),
        [&] { advect(curl(air), particles, &particle::position, {.dt = 1e-3}); },
        [&, flow = any_vector_field<3>(curl(air))] { advect(flow, particles, &particle::position, {.dt = 1e-3}); });
}

} // namespace

int main(int argc, char** argv) {
    bench::start(argc, argv);
    bench::heading("first", "second");
    regions();
    shaping();
    smoke();
}
