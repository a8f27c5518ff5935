// eddy against an installed FastNoise2, on one thread and the same instruction set.
// With an argument, only the rows whose name contains it are run.
#include "race.hpp"

#include <FastNoise/FastNoise.h>
#include <eddy/eddy.hpp>

#include <array>
#include <cmath>
#include <string>
#include <vector>

namespace {

constexpr int scattered = 65536;

class contest {
public:
    explicit contest(FastSIMD::FeatureSet features) : features_(features) {}

    template <class Peer, int N, class Core>
    void grid(const std::string& name, const Core& core, int octaves, int side, int per_cell) {
        const float step = 1 / static_cast<float>(per_cell);
        const eddy::grid<N> samples{.size = side, .step = step};
        std::vector<float> out(samples.count());
        const auto ours = eddy::fbm(core, {.octaves = octaves});
        const auto theirs = fbm<Peer>(octaves);
        bench::row(
            name + " fBm, " + std::to_string(octaves) + " octaves, " + std::to_string(side) + "^" + std::to_string(N) +
                " grid, step 1/" + std::to_string(per_cell),
            out.size(), [&] { eddy::evaluate(ours, samples, out); },
            [&] {
                if (N == 2) theirs->GenUniformGrid2D(out.data(), 0, 0, side, side, step, step, 1);
                else theirs->GenUniformGrid3D(out.data(), 0, 0, 0, side, side, side, step, step, step, 1);
            });
    }

    template <class Peer, class Core>
    void points(const std::string& name, const Core& core) {
        const auto ours = eddy::fbm(core, {.octaves = 5});
        const auto theirs = fbm<Peer>(5);
        fbm_ratios_.push_back(scatter<2>(name + " fBm, 5 octaves", ours, *theirs));
        fbm_ratios_.push_back(scatter<3>(name + " fBm, 5 octaves", ours, *theirs));
        fbm_ratios_.push_back(scatter<4>(name + " fBm, 5 octaves", ours, *theirs));
    }

    void report_mean() const {
        double product = 1;
        for (const double ratio : fbm_ratios_) product *= ratio;
        if (product > 0)
            std::printf("| %-52s | | | %6.2f |\n", "Geometric mean of scattered fBm",
                        std::pow(product, 1.0 / static_cast<double>(fbm_ratios_.size())));
    }

    /// The peer has no derivatives. Central differences of three potentials along two axes each are 12 samples.
    /// It is not charged for subtracting them.
    void curl() {
        const auto ours = eddy::curl(eddy::simplex{.seed = 1});
        const auto theirs = core<FastNoise::Simplex>();
        bench::row(
            "simplex curl, 3D points", scattered,
            [&] { eddy::evaluate(ours, eddy::axes(p_[0], p_[1], p_[2]), eddy::axes(out_[0], out_[1], out_[2])); },
            [&] {
                for (int i = 0; i < 12; ++i) sample<3>(*theirs, i % 2 == 0 ? 0.01F : -0.01F, i / 4);
            });
    }

    void cellular() {
        auto theirs = core<FastNoise::CellularDistance>();
        theirs->SetDistanceFunction(FastNoise::DistanceFunction::Euclidean);
        scatter<2>("cellular nearest distance", eddy::cellular{}, *theirs);
        scatter<3>("cellular nearest distance", eddy::cellular{}, *theirs);
        theirs->SetReturnType(FastNoise::CellularDistance::ReturnType::Index0Sub1);
        scatter<2>("cellular difference", eddy::cellular{.result = eddy::cellular_result::difference}, *theirs);
        scatter<3>("cellular difference", eddy::cellular{.result = eddy::cellular_result::difference}, *theirs);
    }

private:
    template <class Peer>
    [[nodiscard]] FastNoise::SmartNode<Peer> core() const {
        auto node = FastNoise::New<Peer>(features_);
        node->SetScale(1);
        return node;
    }

    template <class Peer>
    [[nodiscard]] FastNoise::SmartNode<FastNoise::FractalFBm> fbm(int octaves) const {
        auto node = FastNoise::New<FastNoise::FractalFBm>(features_);
        node->SetSource(core<Peer>());
        node->SetOctaveCount(octaves);
        return node;
    }

    template <int N>
    void sample(const FastNoise::Generator& node, float offset, int seed) {
        float* out = out_[0].data();
        if (N == 2) node.GenPositionArray2D(out, scattered, p_[0].data(), p_[1].data(), offset, 0, seed);
        if (N == 3)
            node.GenPositionArray3D(out, scattered, p_[0].data(), p_[1].data(), p_[2].data(), offset, 0, 0, seed);
        if (N == 4)
            node.GenPositionArray4D(out, scattered, p_[0].data(), p_[1].data(), p_[2].data(), p_[3].data(), offset, 0,
                                    0, 0, seed);
    }

    template <int N, class Field>
    double scatter(const std::string& name, const Field& ours, const FastNoise::Generator& theirs) {
        return bench::row(
            name + ", " + std::to_string(N) + "D points", scattered,
            [&] {
                if constexpr (N == 2) eddy::evaluate(ours, eddy::axes(p_[0], p_[1]), out_[0]);
                if constexpr (N == 3) eddy::evaluate(ours, eddy::axes(p_[0], p_[1], p_[2]), out_[0]);
                if constexpr (N == 4) eddy::evaluate(ours, eddy::axes(p_[0], p_[1], p_[2], p_[3]), out_[0]);
            },
            [&] { sample<N>(theirs, 0, 1); });
    }

    static std::vector<float> numbers(unsigned seed) { return bench::coordinates(scattered, seed); }

    FastSIMD::FeatureSet features_;
    std::array<std::vector<float>, 4> p_{numbers(1), numbers(2), numbers(3), numbers(4)};
    std::array<std::vector<float>, 3> out_{numbers(0), numbers(0), numbers(0)};
    std::vector<double> fbm_ratios_;
};

void compare(eddy::simd set, FastSIMD::FeatureSet features) {
    if (!eddy::supports(set)) return;
    eddy::cap_simd(set);
    std::printf("\n%s\n\n", eddy::name(set));
    bench::heading("eddy", "peer");
    contest c(features);
    c.grid<FastNoise::Value, 2>("value", eddy::value{}, 3, 1024, 128);
    c.grid<FastNoise::Perlin, 2>("Perlin", eddy::perlin{}, 3, 1024, 128);
    c.grid<FastNoise::Value, 3>("value", eddy::value{}, 3, 128, 128);
    c.grid<FastNoise::Perlin, 3>("Perlin", eddy::perlin{}, 3, 128, 128);
    c.grid<FastNoise::Perlin, 3>("Perlin", eddy::perlin{}, 5, 32, 64);
    c.curl();
    c.points<FastNoise::Value>("value", eddy::value{});
    c.points<FastNoise::Perlin>("Perlin", eddy::perlin{});
    c.points<FastNoise::Simplex>("simplex", eddy::simplex{});
    c.report_mean();
    c.cellular();
}

} // namespace

int main(int argc, char** argv) {
    bench::start(argc, argv);
    compare(eddy::simd::avx2, FastSIMD::FeatureSet::AVX2);
    compare(eddy::simd::avx512, FastSIMD::FeatureSet::AVX512);
}
