// Builds FastNoise2's nodes for one instruction set, and races on each set that both libraries have here.
#pragma once

#include "race.hpp"

#include <FastNoise/FastNoise.h>
#include <eddy/eddy.hpp>

#include <span>

namespace bench {

namespace fn = FastNoise;
using node = fn::SmartNode<>;

class peer {
public:
    explicit peer(FastSIMD::FeatureSet features) : features_(features) {}

    template <class Node>
    [[nodiscard]] fn::SmartNode<Node> make() const {
        return fn::New<Node>(features_);
    }

    template <class Node>
    [[nodiscard]] fn::SmartNode<Node> around(const node& source) const {
        auto made = make<Node>();
        made->SetSource(source);
        return made;
    }

    template <class Operator, class Right>
    [[nodiscard]] node of(const node& left, const Right& right) const {
        auto made = make<Operator>();
        made->SetLHS(left);
        made->SetRHS(right);
        return made;
    }

    /// A core whose cells have this size.
    template <class Core>
    [[nodiscard]] fn::SmartNode<Core> core(float size, int seed = 0) const {
        auto made = make<Core>();
        made->SetSeedOffset(seed);
        made->SetScale(size);
        if constexpr (std::same_as<Core, fn::CellularDistance>)
            made->SetDistanceFunction(fn::DistanceFunction::Euclidean);
        return made;
    }

    template <class Core, class Fractal = fn::FractalFBm>
    [[nodiscard]] fn::SmartNode<Fractal> octaves(int count, float size, int seed = 0) const {
        auto made = around<Fractal>(core<Core>(size, seed));
        made->SetOctaveCount(count);
        return made;
    }

    /// The peer's cheapest warp.
    [[nodiscard]] node warped(const node& source, float size, float strength) const {
        auto made = around<fn::DomainWarpGradient>(source);
        made->SetScale(size);
        made->SetWarpAmplitude(strength);
        return made;
    }

private:
    FastSIMD::FeatureSet features_;
};

template <int N>
void generate(const node& source, const eddy::grid<N>& g, std::span<float> out) {
    const auto size = [&](int a) { return static_cast<int>(g.size[a]); };
    if constexpr (N == 2) {
        source->GenUniformGrid2D(out.data(), g.coordinate(0, 0), g.coordinate(1, 0), size(0), size(1), g.step[0],
                                 g.step[1], 1);
    } else {
        source->GenUniformGrid3D(out.data(), g.coordinate(0, 0), g.coordinate(1, 0), g.coordinate(2, 0), size(0),
                                 size(1), size(2), g.step[0], g.step[1], g.step[2], 1);
    }
}

/// Calls `races(peer)` with eddy capped to the peer's instruction set.
template <class Races>
void on_each_set(const Races& races) {
    for (const auto& [set, features] : {std::pair{eddy::simd::avx2, FastSIMD::FeatureSet::AVX2},
                                        {eddy::simd::avx512, FastSIMD::FeatureSet::AVX512}}) {
        if (!eddy::supports(set)) continue;
        eddy::cap_simd(set);
        std::printf("\n%s\n\n", eddy::name(set));
        heading("eddy", "peer");
        races(peer(features));
    }
}

} // namespace bench
