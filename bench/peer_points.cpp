// Scattered points against an installed FastNoise2, on one thread and the same instruction set.
// With an argument, only the rows whose name contains it are run.
#include "peer_nodes.hpp"

#include <array>
#include <span>
#include <string>
#include <vector>

namespace {

using namespace eddy;
namespace fn = FastNoise;
using bench::node;

constexpr std::size_t all = 65536;

class contest {
public:
    contest() {
        for (std::size_t i = 0; i < all; ++i) vectors_[i] = {p_[0][i], p_[1][i], p_[2][i]};
    }

    /// Both sides read one array for each axis, in batches of `size`. The peer goes over them `times` times.
    template <int N, class Field>
    void arrays(const std::string& name, const Field& ours, const node& theirs, std::size_t size = all, int times = 1) {
        const std::size_t count = size < all ? 64 * size : all;
        bench::row(
            name + ", " + std::to_string(N) + "D", count,
            [&] {
                for (std::size_t at = 0; at < count; at += size) {
                    const auto part = [&](std::vector<float>& whole) { return std::span(whole).subspan(at, size); };
                    if constexpr (N == 2) evaluate(ours, axes(part(p_[0]), part(p_[1])), part(out_[0]));
                    else if constexpr (vector<decltype(ours(0, 0, 0))>)
                        evaluate(ours, axes(p_[0], p_[1], p_[2]), axes(out_[0], out_[1], out_[2]));
                    else evaluate(ours, axes(part(p_[0]), part(p_[1]), part(p_[2])), part(out_[0]));
                }
            },
            [&] {
                for (std::size_t at = 0; at < count; at += size) sample<N>(theirs, at, size, times);
            });
    }

    /// eddy reads an array of vectors, and the peer still has its own layout.
    template <class Field>
    void vectors(const std::string& name, const Field& ours, const node& theirs, int times = 1) {
        std::vector<decltype(ours(vectors_[0]))> out(all);
        bench::row(
            name + ", from vec3s", all, [&] { evaluate(ours, vectors_, out); },
            [&] { sample<3>(theirs, 0, all, times); });
    }

private:
    template <int N>
    void sample(const node& source, std::size_t at, std::size_t size, int times) {
        const int count = static_cast<int>(size);
        for (int seed = 0; seed < times; ++seed) {
            if (N == 2) source->GenPositionArray2D(&out_[0][at], count, &p_[0][at], &p_[1][at], 0, 0, seed);
            else source->GenPositionArray3D(&out_[0][at], count, &p_[0][at], &p_[1][at], &p_[2][at], 0, 0, 0, seed);
        }
    }

    static std::vector<float> numbers(unsigned seed) { return bench::coordinates(all, seed); }

    std::array<std::vector<float>, 3> p_{numbers(1), numbers(2), numbers(3)};
    std::array<std::vector<float>, 3> out_{numbers(0), numbers(0), numbers(0)};
    std::vector<vec<float, 3>> vectors_{all};
};

void races(const bench::peer& peer) {
    contest c;
    const auto basis = [&](const std::string& name, const auto& core, const node& theirs) {
        c.arrays<2>(name + " fBm", fbm(core), theirs);
        c.arrays<3>(name + " fBm", fbm(core), theirs);
        c.vectors(name + " fBm", fbm(core), theirs);
    };
    basis("value", value{}, peer.octaves<fn::Value>(5, 1));
    basis("Perlin", perlin{}, peer.octaves<fn::Perlin>(5, 1));
    basis("simplex", simplex{}, peer.octaves<fn::Simplex>(5, 1));
    basis("isotropic", isotropic{}, peer.octaves<fn::SuperSimplex>(5, 1));
    for (const std::size_t size : {4U, 16U, 50U})
        c.arrays<3>("Perlin fBm, batches of " + std::to_string(size), fbm(perlin{}), peer.octaves<fn::Perlin>(5, 1),
                    size);
    // The peer has no derivatives. Central differences of three potentials along two axes each are 12 samples.
    c.arrays<3>("simplex curl", curl(simplex{}), peer.core<fn::Simplex>(1), all, 12);
    c.vectors("simplex curl", curl(simplex{}), peer.core<fn::Simplex>(1), 12);
    c.arrays<2>("cellular", cellular{}, peer.core<fn::CellularDistance>(1));
    c.arrays<3>("cellular", cellular{}, peer.core<fn::CellularDistance>(1));
}

} // namespace

int main(int argc, char** argv) {
    bench::start(argc, argv);
    bench::on_each_set(races);
}
