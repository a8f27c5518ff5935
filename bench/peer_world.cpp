// Whole workloads in an any_field, against the same cores and octaves in an installed FastNoise2.
// With an argument, only the rows whose name contains it are run.
#include "peer_nodes.hpp"
#include "workloads.hpp"

#include <array>
#include <string>
#include <vector>

namespace {

using namespace eddy;
namespace fn = FastNoise;
using bench::node;

struct point {
    float in;
    float out;
};

struct builder : bench::peer {
    [[nodiscard]] node abs(const node& source) const { return around<fn::Abs>(source); }
    [[nodiscard]] node cached(const node& source) const { return around<fn::GeneratorCache>(source); }
    [[nodiscard]] node perlins(int seed, int count, float size) const { return octaves<fn::Perlin>(count, size, seed); }

    [[nodiscard]] node remap(const node& source, point from, point to, bool clamped = false) const {
        auto made = around<fn::Remap>(source);
        made->SetFromMin(from.in);
        made->SetFromMax(to.in);
        made->SetToMin(from.out);
        made->SetToMax(to.out);
        made->SetClampOutput(clamped);
        return made;
    }

    /// The peer has no curve, so this sums clamped straight pieces.
    [[nodiscard]] node curve(const node& source, const std::vector<point>& knots) const {
        const node once = cached(source);
        node sum = remap(once, knots[0], knots[1], true);
        for (std::size_t i = 2; i < knots.size(); ++i)
            sum = of<fn::Add>(sum,
                              remap(once, {knots[i - 1].in, 0}, {knots[i].in, knots[i].out - knots[i - 1].out}, true));
        return sum;
    }

    [[nodiscard]] node fade(const node& a, const node& b, const node& by, float from, float to) const {
        auto made = make<fn::Fade>();
        made->SetA(a);
        made->SetB(b);
        made->SetFade(by);
        made->SetFadeMin(from);
        made->SetFadeMax(to);
        made->SetInterpolation(fn::Fade::Interpolation::Hermite);
        return made;
    }

    [[nodiscard]] node times_y(float factor) const {
        auto made = make<fn::Gradient>();
        made->SetMultiplier<fn::Dim::Y>(factor);
        return made;
    }

    [[nodiscard]] node stretched(const node& source, float along_y) const {
        auto made = around<fn::DomainAxisScale>(source);
        made->SetScaling<fn::Dim::Y>(along_y);
        return made;
    }
};

/// Races on eight chunks of one shape, spread over 20 km. `theirs(chunk, out)` fills one.
template <class Theirs>
void race(const std::string& name, const any_field<3>& ours, grid<3> chunk, const Theirs& theirs) {
    std::vector<float> out(chunk.count());
    const auto each_chunk = [&](const auto& work) {
        return [&chunk, work] {
            for (int i = 0; i < 8; ++i) {
                chunk.origin.x = static_cast<float>(i * 2496 - 10000);
                chunk.origin.z = static_cast<float>(i * 7 % 8 * 2496 - 10000);
                work();
            }
        };
    };
    bench::row(name, 8 * out.size(), each_chunk([&] { evaluate(ours, chunk, out); }),
               each_chunk([&] { theirs(chunk, out); }));
}

auto whole(const node& graph) {
    return [graph](const grid<3>& chunk, std::vector<float>& out) { bench::generate(graph, chunk, out); };
}

void voxel_world(const builder& b) {
    const node land =
        b.cached(b.curve(b.perlins(1, 6, 1024), {{-0.5F, 25}, {-0.15F, 45}, {-0.05F, 62}, {0.02F, 68}, {0.5F, 95}}));
    const node erosion = b.curve(b.perlins(2, 4, 700), {{-0.4F, 1}, {-0.1F, 0.5F}, {0.1F, 0.1F}, {0.4F, 0.03F}});
    const node folds = b.remap(b.abs(b.remap(b.abs(b.perlins(3, 4, 400)), {0, -2}, {1, 4})), {0, 1}, {1, 0});
    const node peaks = b.of<fn::Multiply>(erosion, b.curve(folds, {{-1, -20}, {-0.3F, 0}, {0.2F, 40}, {1, 150}}));
    const node heat = b.cached(b.perlins(4, 2, 900));
    const node dunes = b.of<fn::Multiply>(b.octaves<fn::Perlin, fn::FractalRidged>(2, 40, 5), 10.0F);
    auto mesas = b.around<fn::Terrace>(b.of<fn::Multiply>(b.of<fn::Max>(b.perlins(6, 3, 150), 0.0F), 70.0F));
    mesas->SetStepCount(0.1F);
    mesas->SetSmoothness(0.25F);
    const node biomes = b.fade(b.fade(peaks, mesas, heat, 0.1F, 0.14F), dunes, heat, 0.25F, 0.29F);
    const node height = b.of<fn::Add>(land, b.fade(b.make<fn::Constant>(), biomes, land, 55, 70));

    const node detail = b.perlins(7, 4, 60);
    const node tunnels =
        b.of<fn::Add>(b.of<fn::Max>(b.abs(b.core<fn::Perlin>(60, 9)), b.abs(b.core<fn::Perlin>(60, 10))), -0.045F);
    const node caves = b.of<fn::Min>(b.remap(b.stretched(b.perlins(8, 3, 70), 2), {0, 0.3F}, {1, -0.7F}), tunnels);
    auto columns = b.around<fn::RemoveDimension>(height);
    columns->SetRemoveDimension(fn::Dim::Y);
    const node density = b.of<fn::Min>(
        b.of<fn::Add>(b.of<fn::Multiply>(b.of<fn::Add>(columns, b.times_y(-1)), 1.0F / 24), detail), caves);

    std::vector<float> hollows(std::size_t{16} * 384 * 16);
    std::vector<float> heights(std::size_t{32} * 32);
    const auto staged = [&](const grid<3>& chunk, std::vector<float>& out) {
        bench::generate(height, grid<2>{.size = chunk.size.x, .origin = {chunk.origin.x, chunk.origin.z}}, heights);
        bench::generate(detail, chunk, out);
        bench::generate(caves, chunk, hollows);
        const auto width = static_cast<std::size_t>(chunk.size.x);
        const auto lines = static_cast<std::size_t>(chunk.size.y);
        for (std::size_t line = 0; line < lines * width; ++line) {
            const float y = chunk.origin.y + static_cast<float>(line % lines);
            const float* column = &heights[line / lines * width];
            for (std::size_t i = 0, at = line * width; i < width; ++i, ++at)
                out[at] = std::min((column[i] - y) * (1.0F / 24) + out[at], hollows[at]);
        }
    };
    const any_field<3> ours = workloads::voxel_world();
    for (const auto& [name, chunk] :
         {std::pair{std::string("voxel world, 16x384x16"), grid<3>{.size = {16, 384, 16}, .origin = -64}},
          {"voxel world, 32x32x32", {.size = 32, .origin = 48}}}) {
        race(name + ", as one graph", ours, chunk, whole(density));
        race(name + ", staged by hand", ours, chunk, staged);
    }
}

void mountains(const builder& b) {
    auto rough = b.octaves<fn::SuperSimplex>(7, 600);
    rough->SetLacunarity(2.5F);
    rough->SetGain(0.6F);
    rough->SetWeightedStrength(1);
    const node density = b.of<fn::Subtract>(b.times_y(0.01F), b.stretched(rough, 0.66F));
    auto warped = b.around<fn::DomainWarpSuperSimplex>(density);
    warped->SetScale(600);
    warped->SetWarpAmplitude(60);
    for (const int side : {32, 34}) {
        const std::string size = std::to_string(side) + " a side";
        race("mountains, " + size, workloads::mountains(), {.size = side, .step = 4, .origin = -64}, whole(density));
        race("mountains with the warp, " + size, workloads::warped_mountains(),
             {.size = side, .step = 4, .origin = -64}, whole(warped));
    }
}

void biomes(const builder& b) {
    const node climate = b.cached(b.core<fn::Perlin>(40000, 99));
    const auto biome = [&](int i) {
        return b.of<fn::Multiply>(b.perlins(100 + i, 5, 100), static_cast<float>(20 + i));
    };
    node world = biome(0);
    for (int i = 1; i < 32; ++i) {
        const float from = static_cast<float>(i) / 32 - 0.5F;
        world = b.fade(world, biome(i), climate, from, from + 0.1F / 32);
    }
    const any_field<2> ours = workloads::biomes(32);
    const grid<2> map{.size = 256, .origin = 3000};
    std::vector<float> out(map.count());
    bench::row(
        "32 biomes, 256x256", out.size(), [&] { evaluate(ours, map, out); }, [&] { bench::generate(world, map, out); });
}

/// The peer can't tile in 3D, and is not charged for clamping or interleaving its four channels.
void cloud_volume(const builder& b) {
    const auto cells = [&](int seed, float count) { return b.octaves<fn::CellularDistance>(3, 128 / count, seed); };
    const std::array<node, 4> channels{b.fade(cells(2, 4), b.make<fn::Constant>(), b.perlins(1, 5, 32), -0.5F, 0.5F),
                                       cells(3, 4), cells(4, 8), cells(5, 16)};
    const any_vector_field<3, 4> ours = workloads::cloud_volume();
    const grid<3> cube{.size = 128};
    std::vector<vec<float, 4>> texels(cube.count());
    std::vector<float> out(cube.count());
    bench::row(
        "cloud volume, 128x128x128", out.size(), [&] { evaluate(ours, cube, texels); },
        [&] {
            for (const node& channel : channels) bench::generate(channel, cube, out);
        });
}

} // namespace

int main(int argc, char** argv) {
    bench::start(argc, argv);
    bench::on_each_set([](const bench::peer& peer) {
        for (const auto races : {voxel_world, mountains, biomes, cloud_volume}) races({peer});
    });
}
