// The voxel world against an installed FastNoise2: as one graph, and with its 2D part staged by hand.
#include "../tests/support/workloads.hpp"
#include "race.hpp"

#include <FastNoise/FastNoise.h>

#include <initializer_list>
#include <string>
#include <vector>

namespace {

namespace fn = FastNoise;
using node = fn::SmartNode<>;

/// The peer's nodes for the same cores, octaves and arithmetic.
class peer_world {
public:
    node height, detail, caves, density;

    explicit peer_world(FastSIMD::FeatureSet features) : features_(features) {
        const node land =
            cached(curve(octaves(1, 6, 1024), {{-0.5, 25}, {-0.15, 45}, {-0.05, 62}, {0.02, 68}, {0.5, 95}}));
        const node erosion = curve(octaves(2, 4, 700), {{-0.4, 1}, {-0.1, 0.5}, {0.1, 0.1}, {0.4, 0.03}});
        const node folds = remap(abs(remap(abs(octaves(3, 4, 400)), {0, -2}, {1, 4})), {0, 1}, {1, 0});
        const node peaks = of<fn::Multiply>(erosion, curve(folds, {{-1, -20}, {-0.3, 0}, {0.2, 40}, {1, 150}}));
        const node heat = cached(octaves(4, 2, 900));
        const node dunes = of<fn::Multiply>(octaves<fn::FractalRidged>(5, 2, 40), 10.0F);
        auto mesas = around<fn::Terrace>(of<fn::Multiply>(of<fn::Max>(octaves(6, 3, 150), 0.0F), 70.0F));
        mesas->SetStepCount(0.1F);
        mesas->SetSmoothness(0.25F);
        const node biomes = fade(fade(peaks, mesas, heat, 0.1F, 0.14F), dunes, heat, 0.25F, 0.29F);
        height = of<fn::Add>(land, fade(fn::New<fn::Constant>(features_), biomes, land, 55, 70));

        detail = octaves(7, 4, 60);
        auto stretched = around<fn::DomainAxisScale>(octaves(8, 3, 70));
        stretched->SetScaling<fn::Dim::Y>(2);
        const node tunnels = of<fn::Add>(of<fn::Max>(abs(core(9, 60)), abs(core(10, 60))), -0.045F);
        caves = of<fn::Min>(remap(stretched, {0, 0.3}, {1, -0.7}), tunnels);

        auto columns = around<fn::RemoveDimension>(height);
        columns->SetRemoveDimension(fn::Dim::Y);
        auto down = fn::New<fn::Gradient>(features_);
        down->SetMultiplier<fn::Dim::Y>(-1);
        density = of<fn::Min>(of<fn::Add>(of<fn::Multiply>(of<fn::Add>(columns, down), 1.0F / 24), detail), caves);
    }

private:
    template <class Node>
    [[nodiscard]] fn::SmartNode<Node> around(const node& source) const {
        auto made = fn::New<Node>(features_);
        made->SetSource(source);
        return made;
    }
    [[nodiscard]] node abs(const node& source) const { return around<fn::Abs>(source); }
    [[nodiscard]] node cached(const node& source) const { return around<fn::GeneratorCache>(source); }

    template <class Operator, class Right>
    [[nodiscard]] node of(const node& left, const Right& right) const {
        auto made = fn::New<Operator>(features_);
        made->SetLHS(left);
        made->SetRHS(right);
        return made;
    }

    [[nodiscard]] node core(int seed, float size) const {
        auto made = fn::New<fn::Perlin>(features_);
        made->SetSeedOffset(seed);
        made->SetScale(size);
        return made;
    }

    template <class Fractal = fn::FractalFBm>
    [[nodiscard]] node octaves(int seed, int count, float size) const {
        auto made = around<Fractal>(core(seed, size));
        made->SetOctaveCount(count);
        return made;
    }

    [[nodiscard]] node remap(const node& source, workloads::knot from, workloads::knot to, bool clamped = false) const {
        auto made = around<fn::Remap>(source);
        made->SetFromMin(static_cast<float>(from.in));
        made->SetFromMax(static_cast<float>(to.in));
        made->SetToMin(static_cast<float>(from.out));
        made->SetToMax(static_cast<float>(to.out));
        made->SetClampOutput(clamped);
        return made;
    }

    /// The peer has no curve, so this sums clamped pieces, as ours does.
    [[nodiscard]] node curve(const node& source, const std::vector<workloads::knot>& knots) const {
        const node once = cached(source);
        node sum = remap(once, knots[0], knots[1], true);
        for (std::size_t i = 2; i < knots.size(); ++i)
            sum = of<fn::Add>(sum,
                              remap(once, {knots[i - 1].in, 0}, {knots[i].in, knots[i].out - knots[i - 1].out}, true));
        return sum;
    }

    [[nodiscard]] node fade(const node& a, const node& b, const node& by, float from, float to) const {
        auto made = fn::New<fn::Fade>(features_);
        made->SetA(a);
        made->SetB(b);
        made->SetFade(by);
        made->SetFadeMin(from);
        made->SetFadeMax(to);
        made->SetInterpolation(fn::Fade::Interpolation::Hermite);
        return made;
    }

    FastSIMD::FeatureSet features_;
};

/// Eight chunks of one shape, spread over 20 km.
void race(const peer_world& peer, const std::string& name, int side, int tall, int bottom) {
    const eddy::any_field<3> ours = workloads::voxel_world();
    const auto area = static_cast<std::size_t>(side) * static_cast<std::size_t>(side);
    std::vector<float> out(area * static_cast<std::size_t>(tall));
    std::vector<float> caves(out.size());
    std::vector<float> heights(area);
    const auto each_chunk = [](const auto& work) {
        return [work] {
            for (int i = 0; i < 8; ++i) work(i * 2496 - 10000, i * 7 % 8 * 2496 - 10000);
        };
    };
    const auto generate = [&](const node& n, std::vector<float>& to, int x, int z) {
        n->GenUniformGrid3D(to.data(), static_cast<float>(x), static_cast<float>(bottom), static_cast<float>(z), side,
                            tall, side, 1, 1, 1, 1);
    };
    const auto eddy_chunks = each_chunk([&](int x, int z) {
        eddy::evaluate(ours, eddy::grid<3>{.size = {side, tall, side}, .first = {x, bottom, z}}, out);
    });
    bench::row("voxel world, " + name + ", as one graph", 8 * out.size(), eddy_chunks,
               each_chunk([&](int x, int z) { generate(peer.density, out, x, z); }));
    bench::row("voxel world, " + name + ", staged by hand", 8 * out.size(), eddy_chunks, each_chunk([&](int x, int z) {
                   peer.height->GenUniformGrid2D(heights.data(), static_cast<float>(x), static_cast<float>(z), side,
                                                 side, 1, 1, 1);
                   generate(peer.detail, out, x, z);
                   generate(peer.caves, caves, x, z);
                   const auto width = static_cast<std::size_t>(side);
                   const auto lines = static_cast<std::size_t>(tall);
                   for (std::size_t line = 0; line < lines * width; ++line) {
                       const float y = static_cast<float>(bottom) + static_cast<float>(line % lines);
                       const float* column = &heights[line / lines * width];
                       for (std::size_t i = 0, at = line * width; i < width; ++i, ++at)
                           out[at] = std::min((column[i] - y) * (1.0F / 24) + out[at], caves[at]);
                   }
               }));
}

void compare(eddy::simd set, FastSIMD::FeatureSet features) {
    if (!eddy::supports(set)) return;
    eddy::cap_simd(set);
    std::printf("\n%s\n\n", eddy::name(set));
    bench::heading("eddy", "peer");
    const peer_world peer(features);
    race(peer, "16x384x16", 16, 384, -64);
    race(peer, "32^3", 32, 32, 48);
}

} // namespace

int main(int argc, char** argv) {
    bench::start(argc, argv);
    compare(eddy::simd::avx2, FastSIMD::FeatureSet::AVX2);
    compare(eddy::simd::avx512, FastSIMD::FeatureSet::AVX512);
}
