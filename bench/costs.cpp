// What eddy's features cost next to each other: the ratios in docs/performance.md that need no peer.
// With an argument, only the rows whose name contains it are run.
#include "race.hpp"

#include <benchmark/benchmark.h>
#include <eddy/parallel.hpp>

#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>

#include <array>
#include <string>
#include <vector>

namespace {

using bench::row;
using eddy::axes;
using eddy::evaluate;

constexpr std::size_t count = 65536;

struct particle {
    eddy::vec<float, 3> position;
    eddy::vec<float, 3> velocity;
};

struct cloud {
    std::size_t size = count;
    std::array<std::vector<float>, 3> p{bench::coordinates(size, 1), bench::coordinates(size, 2),
                                        bench::coordinates(size, 3)};
    std::array<std::vector<float>, 4> out{p[0], p[0], p[0], p[0]};

    auto points() { return axes(p[0], p[1], p[2]); }

    template <class Field>
    auto batch(const Field& field) {
        return [this, field] { evaluate(field, points(), out[0]); };
    }

    template <class Function>
    auto loop(const Function& f) {
        return [this, f] {
            for (std::size_t i = 0; i < size; ++i) {
                out[0][i] = f(p[0][i], p[1][i], p[2][i]);
                benchmark::ClobberMemory(); // Keeps the calls single.
            }
        };
    }

    [[nodiscard]] std::vector<particle> particles() const {
        std::vector<particle> all(size);
        for (std::size_t i = 0; i < size; ++i) all[i].position = {p[0][i], p[1][i], p[2][i]};
        return all;
    }
};

template <class Core>
void basis(const std::string& name, cloud& c) {
    const auto noise = eddy::fbm(Core{});
    row(name + " fBm: a batch / point calls", count, c.batch(noise), c.loop(noise));
    row(name + " fBm: the value / with_gradient", count, c.batch(noise),
        [&] { evaluate(eddy::with_gradient(noise), c.points(), axes(c.out[0], c.out[1], c.out[2], c.out[3])); });
}

template <int N, class Field>
void grid_or_points(const std::string& name, const Field& field, const eddy::grid<N>& samples) {
    std::vector<eddy::vec<float, N>> listed(samples.count());
    evaluate([](auto p) { return p; }, samples, listed);
    std::array<std::vector<float>, 3> p;
    for (const auto& point : listed) {
        for (std::size_t a = 0; a < std::size_t{N}; ++a) p[a].push_back(point[a]);
    }
    std::vector<float> out(listed.size());
    row(
        name + ": grid / points", out.size(), [&] { evaluate(field, samples, out); },
        [&] {
            if constexpr (N == 2) evaluate(field, axes(p[0], p[1]), out);
            else evaluate(field, axes(p[0], p[1], p[2]), out);
        });
}

void hard_grids() {
    const auto noise = eddy::fbm(eddy::perlin{});
    grid_or_points<2>("Perlin fBm, 256^2, step 3.7", noise, {.size = 256, .step = 3.7});
    grid_or_points<2>("Perlin fBm, 4096x1", noise, {.size = {4096, 1}, .step = 3.7});
    grid_or_points<2>("Perlin fBm, 9x4096, step 3.7", noise, {.size = {9, 4096}, .step = 3.7});
    grid_or_points<2>("Perlin fBm, 33^2, step 3.7", noise, {.size = 33, .step = 3.7});
    grid_or_points<3>("Perlin fBm, 40^3, step 3.7", noise, {.size = 40, .step = 3.7});
    grid_or_points<3>("Perlin fBm, 17^3, step 1/16", noise, {.size = 17, .step = 0.0625});
    grid_or_points<3>("Perlin fBm, 33^3, step 1/64", noise, {.size = 33, .step = 1.0 / 64});
    grid_or_points<3>("Perlin fBm, 64x1x256, step 3.7", noise, {.size = {64, 1, 256}, .step = 3.7});
    grid_or_points<3>("Perlin fBm, 64x256x1, step 1/64", noise, {.size = {64, 256, 1}, .step = 1.0 / 64});
    grid_or_points<3>("Perlin fBm, 1x256x256", noise, {.size = {1, 256, 256}, .step = 0.01});
    grid_or_points<3>("simplex fBm, 40^3", eddy::fbm(eddy::simplex{}), {.size = 40, .step = 0.01});
}

void scaling(cloud& c) {
    const auto simplex = eddy::fbm(eddy::simplex{});
    const auto perlin = eddy::fbm(eddy::perlin{}, {.octaves = 3});
    cloud large{10 * count};
    const auto ten_times = [](const auto& work) {
        return [work] {
            for (int i = 0; i < 10; ++i) work();
        };
    };
    row("simplex fBm: 65,536 points / ten times as many", large.size, ten_times(c.batch(simplex)),
        large.batch(simplex));

    const eddy::grid<3> cube{.size = 128, .step = 1.0 / 128};
    const eddy::grid<3> tower{.size = {128, 128, 1280}, .step = 1.0 / 128};
    std::vector<float> out(tower.count());
    const std::span part(out.data(), cube.count());
    row("Perlin fBm: a 128^3 grid / ten times as large", out.size(), ten_times([&] { evaluate(perlin, cube, part); }),
        [&] { evaluate(perlin, tower, out); });
    row(
        "simplex fBm, 128^3 grid: two threads / one", part.size(),
        [&] { evaluate(eddy::threads{2}, simplex, cube, part); }, [&] { evaluate(simplex, cube, part); });
}

/// Threads must not cost more than they gain, whatever the batch's size.
void small_batches() {
    for (const std::size_t size : {5000U, 10000U, 20000U, 50000U, 200000U}) {
        cloud c{size};
        const auto race = [&](const std::string& name, const auto& field) {
            row(
                name + ", " + std::to_string(size) + " points: threads / one", size,
                [&] { evaluate(eddy::threads{}, field, c.points(), c.out[0]); }, c.batch(field));
        };
        race("value", eddy::value{});
        race("simplex fBm", eddy::fbm(eddy::simplex{}));
    }
}

void compositions(cloud& c) {
    const auto hills = eddy::fbm(eddy::perlin{});
    row("Perlin fBm: a point call / under lod", count, c.loop(hills), c.loop(eddy::lod(hills, 0.01)));
    row("Perlin fBm: a point call / lod fades an octave", count, c.loop(hills), c.loop(eddy::lod(hills, 0.02)));
    const auto masked = eddy::warp(hills, eddy::perlin{.seed = 1}) * eddy::smoothstep(0, 0.3, eddy::perlin{.seed = 2});
    row("warped, masked fBm: the value / its curl", count, c.batch(masked),
        [&] { evaluate(eddy::curl(masked), c.points(), axes(c.out[0], c.out[1], c.out[2])); });
}

/// A million particles, one midpoint step. Nanoseconds per sample are milliseconds per frame.
void advection() {
    cloud c{1000000};
    auto particles = c.particles();
    const auto potential = [](float t) { return eddy::evolve(eddy::simplex{}, t); };
    const auto open = [=](float t) { return eddy::curl(potential(t)); };
    const auto rocks = eddy::obstacles(eddy::sphere{{0, 0, 0}, 30}, eddy::box{{60, 0, 0}, {10, 20, 10}},
                                       eddy::plane{{0, -90, 0}, {0, 1, 0}});
    const auto blocked = [=](float t) { return eddy::curl(eddy::boundary(potential(t), rocks, {.width = 10})); };
    const eddy::threads two{2};
    const auto step = [&](const auto& flow) {
        return [&] { eddy::advect(two, flow, 1.0F, particles, &particle::position, {.dt = 1.0 / 60}); };
    };
    row("advect, two threads: open / three obstacles", c.size, step(open), step(blocked));
    row(
        "advect, two threads: its two evaluations / advect", c.size,
        [&] {
            for (const float t : {1.0F, 1.01F})
                evaluate(two, open(t), particles, &particle::position, &particle::velocity);
        },
        step(open));
    row(
        "advect, arrays: its two evaluations / advect", c.size,
        [&] {
            for (const float t : {1.0F, 1.01F}) evaluate(two, open(t), c.points(), axes(c.out[0], c.out[1], c.out[2]));
        },
        [&] { eddy::advect(two, open, 1.0F, c.points(), {.dt = 1.0 / 60}); });
}

} // namespace

int main(int argc, char** argv) {
    bench::start(argc, argv);
    bench::heading("first", "second");
    cloud c;
    basis<eddy::value>("value", c);
    basis<eddy::perlin>("Perlin", c);
    basis<eddy::simplex>("simplex", c);
    row("one 3D Perlin call: eddy / stb_perlin", count, c.loop(eddy::perlin{}),
        c.loop([](float x, float y, float z) { return stb_perlin_noise3(x, y, z, 0, 0, 0); }));
    auto particles = c.particles();
    const auto simplex = eddy::fbm(eddy::simplex{});
    row("simplex fBm: arrays / a struct's member", count, c.batch(simplex),
        [&] { evaluate(simplex, particles, &particle::position, c.out[0]); });
    hard_grids();
    scaling(c);
    small_batches();
    compositions(c);
    advection();
}
