// What a graph costs beside the same any_field, and how long it takes to parse, to record and to change.
// With an argument, only the rows whose name contains it are run.
#include "../tests/graph/samples.hpp"
#include "race.hpp"
#include "workloads.hpp"

#include <benchmark/benchmark.h>

namespace {

using namespace eddy;

/// A graph like Minecraft's: each copy has about 200 nodes, over 4,000 without sharing, and 432 knots.
std::string large_graph(int copies) {
    std::string text = "param level = 0.5\ntotal = 0\n";
    const auto add = [&](int copy, const std::string& pattern) {
        for (const char c : pattern)
            text += c == '@'   ? std::to_string(copy)
                    : c == '$' ? (copy > 0 ? std::to_string(copy - 1) : "")
                               : std::string(1, c);
        text += '\n';
    };
    for (int copy = 0; copy < copies; ++copy) {
        add(copy, "shift@ = scale(perlin(seed = @00), 1/16)");
        for (const std::string name : {"land", "wear", "fold"})
            add(copy, name + "@ = warp(fbm(perlin(seed = @" + std::to_string(int{name[0]}) +
                          "), octaves = 6, frequency = 1/700), shift@, 4)");
        const auto knots = [](int count, const auto& out) {
            std::string all;
            for (int k = 0; k < count; ++k) all += ", [" + std::to_string(k * 2 - count + 1) + "/12, " + out(k) + ']';
            return all + ')';
        };
        for (const std::string name : {"offset", "factor", "jagged"}) {
            add(copy, name + "@ = curve(land@" + knots(4, [&](int a) {
                          return "curve(wear@" + knots(7, [&](int b) {
                                     return "curve(fold@" + knots(4, [&](int c) {
                                                return std::to_string((a * 5 + b * 3 + c * name[0]) % 11) + "/11";
                                            });
                                 });
                      }));
        }
        add(copy,
            "depth@ = project(offset@ + level, x, z) - y / 128 + project(jagged@ * perlin(seed = @01), x, z) * 0.1");
        add(copy,
            "rock@ = 4 * depth@ * project(factor@, x, z) + fbm(perlin(seed = @02), octaves = 8, frequency = 1/200)");
        add(copy, "caves@ = min(abs(scale(perlin(seed = @03), 1/60)) - 0.05, clamp(rock@ - 1, 0, 1) + "
                  "scale(perlin(seed = @04), 1/90))");
        add(copy, "total@ = total$ + select(rock@ < 1.5, min(rock@, 5 * caves@), max(caves@, 0.1 * rock@))");
    }
    return text + "density = total" + std::to_string(copies - 1) + '\n';
}

/// Prints the median time of some work.
void timed(const std::string& name, const std::function<void()>& work) {
    if (name.find(bench::filter) == std::string::npos) return;
    std::printf("| %-60s | %9.1f |\n", name.c_str(), bench::race(1000, work, [] {}).ours);
}

template <int N, int Width>
void race(const std::string& name, const detail::erased_field<N, Width>& of_graph,
          const detail::erased_field<N, Width>& stored, const grid<N>& samples) {
    const auto points = support::points_of(samples);
    std::vector<decltype(stored(points[0]))> out(points.size());
    const auto on_grid = [&](const auto& f) { return [&] { evaluate(f, samples, out); }; };
    const auto in_batch = [&](const auto& f, std::size_t count) {
        return [&, count] { evaluate(f, std::span(points).first(count), std::span(out).first(count)); };
    };
    const auto at_points = [&](const auto& f) {
        return [&] {
            for (std::size_t i = 0; i < 256; ++i) benchmark::DoNotOptimize(out[i] = f(points[i]));
        };
    };
    bench::row(name + ": grid", points.size(), on_grid(of_graph), on_grid(stored));
    bench::row(name + ": batch", points.size(), in_batch(of_graph, points.size()), in_batch(stored, points.size()));
    bench::row(name + ": batch of 16", 16, in_batch(of_graph, 16), in_batch(stored, 16));
    bench::row(name + ": calls", 256, at_points(of_graph), at_points(stored));
}

void evaluation() {
    const auto sample = [](const char* name) { return parse(samples::text_of(name)); };
    const grid<3> chunk{.size = 32, .first = {700, 40, -300}};
    bench::heading("Graph", "C++");
    race<3, 0>("Voxel world", sample("voxel_world").field<3>("density"), workloads::voxel_world(),
               {.size = {16, 384, 16}, .first = {4096, -64, 0}});
    race<3, 0>("Mountains", sample("mountains").field<3>("density"), workloads::mountains(), chunk);
    race<3, 0>("Warped mountains", sample("mountains").field<3>("warped"), workloads::warped_mountains(), chunk);
    race<3, 4>("Cloud volume", sample("cloud_volume").vector_field<3, 4>("clouds"), workloads::cloud_volume(), chunk);

    std::string biomes =
        "climate = scale(perlin(seed = 99), 1/40000)\nb0 = fbm(perlin(seed = 100), frequency = 1/100) * 20\n";
    for (int i = 1; i < 32; ++i) {
        const std::string n = std::to_string(i);
        biomes += 'b' + n + " = mix(b" + std::to_string(i - 1) + ", fbm(perlin(seed = 100 + " + n +
                  "), frequency = 1/100) * (20 + " + n + "), smoothstep(-0.5 + " + n + "/32, -0.5 + " + n +
                  "/32 + 0.1/32, climate))\n";
    }
    race<2, 0>("32 biomes", parse(biomes).field<2>("b31"), workloads::biomes(32), {.size = 256, .first = 9000});

    const grid<3> cloud{.size = 32, .step = 0.3, .origin = -5};
    const std::string smoke = samples::text_of("smoke");
    race<3, 3>("Smoke", parse(smoke).with("time", 2).vector_field<3>("flow"), curl(workloads::smoke_air(2.0)), cloud);
    const std::string among = smoke + "param r = 1\nstirred = curl(boundary(air, obstacles(sphere([3, 0, 0], r), "
                                      "capsule([-3, -4, 0], [-3, 4, 0], r), "
                                      "moving(sphere([0, 3, 2], r), [1, 0, 0]))))";
    const std::vector<any_field<3>> solids{sphere{{3, 0, 0}, 1}, capsule{{-3, -4, 0}, {-3, 4, 0}, 1},
                                           moving(sphere{{0, 3, 2}, 1}, {1, 0, 0})};
    race<3, 3>("Smoke among 3 obstacles", parse(among).with("time", 2).vector_field<3>("stirred"),
               curl(boundary(workloads::smoke_air(2.0), obstacles(solids))), cloud);

    const std::string hilly = smoke + "ground = y + 3 + scale(perlin(), 0.2)\nstirred = curl(boundary(air, min(ground, "
                                      "translate(box([0, 0, 0], [1, 2, 1]), [3, 0, 0]))))";
    race<3, 3>("Smoke over terrain", parse(hilly).with("time", 2).vector_field<3>("stirred"),
               curl(boundary(workloads::smoke_air(2.0), (min)(coord::y + 3 + scale(perlin{}, 0.2),
                                                              translate(box{{0, 0, 0}, {1, 2, 1}}, {3, 0, 0})))),
               cloud);

    const graph tuned = parse(
        "param f = 1/60\nparam a = 30\nparam e = 0.1\nheat = fbm(perlin(), octaves = 2, frequency = f / 20)\n"
        "out = mix(fbm(perlin(seed = 1), frequency = f, amplitude = a), ridged(perlin(seed = 2), frequency = f) * a, "
        "smoothstep(e, 2 * e, heat)) - y");
    race<3, 0>("Parameters everywhere", tuned.field<3>("out"),
               mix(fbm(perlin{.seed = 1}, {.frequency = 1.0 / 60, .amplitude = 30}),
                   ridged(perlin{.seed = 2}, {.frequency = 1.0 / 60}) * 30,
                   smoothstep(0.1, 0.2, fbm(perlin{}, {.octaves = 2, .frequency = 1.0 / 1200}))) -
                   coord::y,
               chunk);

    std::printf("\n| %-60s | %9s |\n|---|--:|\n", "Work", "µs");
    std::vector<vec<float, 3>> few(16, {0.5F, 1.5F, 2.5F});
    std::vector<vec<float, 3>> velocities(16);
    double now = 0;
    for (const char* output : {"flow", "stirred"}) {
        const graph g = parse(among);
        const std::string name = output[0] == 'f' ? "Smoke" : "Smoke among 3 obstacles";
        for (const double start : {0.0, 1e6}) {
            timed(name + ": a new time and strength" + (start > 0 ? ", late" : "") + ", 16 points", [&] {
                now = now < 100 ? now + 1.0 / 60 : 0;
                evaluate(g.with("time", start + now).with("strength", 1 + now).vector_field<3>(output), few,
                         velocities);
            });
        }
    }
}

void loading() {
    std::string world = samples::text_of("voxel_world");
    world.replace(world.find("height  = "), 10, "param level = 0\nheight = level + ");
    std::vector<float> out(std::size_t{16} * 4 * 16);
    const auto first_use = [&](const graph& g) { evaluate(g.field<3>("density"), grid<3>{.size = {16, 4, 16}}, out); };
    for (const int copies : {0, 1, 10}) {
        const std::string name = copies == 0 ? "Voxel world" : copies == 1 ? "Minecraft's size" : "Ten times that";
        const std::string text = copies == 0 ? world : large_graph(copies);
        const graph g = parse(text);
        const graph fixed = g.with("level", 3);
        const any_field<3> density = fixed.field<3>("density");
        double level = 0;
        timed(name + ": parse", [&] { benchmark::DoNotOptimize(parse(text)); });
        timed(name + ": parse, record, 1,024 samples", [&] { first_use(parse(text)); });
        timed(name + ": a new parameter, 1,024 samples",
              [&] { first_use(g.with("level", level = level < 9 ? level + 0.1 : 0.1)); });
        timed(name + ": the samples alone", [&] { evaluate(density, grid<3>{.size = {16, 4, 16}}, out); });
    }
}

} // namespace

int main(int argc, char** argv) {
    bench::start(argc, argv);
    evaluation();
    loading();
}
