// The short table that scripts/demo prints: what each basis costs on this machine.
#include "race.hpp"

#include <benchmark/benchmark.h>
#include <eddy/eddy.hpp>

#include <vector>

namespace {

constexpr std::size_t count = 65536;

template <class Core>
void print_row(const char* name) {
    const auto x = bench::coordinates(count, 1);
    const auto y = bench::coordinates(count, 2);
    const auto z = bench::coordinates(count, 3);
    std::vector<float> u(count);
    std::vector<float> v(count);
    std::vector<float> w(count);
    const auto noise = eddy::fbm(Core{});
    const auto calls = bench::race(
        count,
        [&] {
            for (std::size_t i = 0; i < count; ++i) benchmark::DoNotOptimize(u[i] = noise(x[i], y[i], z[i]));
        },
        [&] { eddy::evaluate(noise, eddy::axes(x, y, z), u); });
    const auto others = bench::race(
        count, [&] { eddy::evaluate(noise, eddy::grid<3>{.size = {64, 32, 32}, .step = 1.0 / 64}, u); },
        [&] { eddy::evaluate(eddy::curl(Core{}), eddy::axes(x, y, z), eddy::axes(u, v, w)); });
    std::printf("%-9s %12.2f %12.2f %12.2f %12.2f\n", name, calls.ours, calls.theirs, others.ours, others.theirs);
}

} // namespace

int main() {
    std::printf("Nanoseconds per 3D sample, on one thread with %s. fBm has 5 octaves.\n\n",
                eddy::name(eddy::active_simd()));
    std::printf("%-9s %12s %12s %12s %12s\n", "basis", "fBm point", "fBm batch", "fBm grid", "curl batch");
    print_row<eddy::value>("value");
    print_row<eddy::perlin>("perlin");
    print_row<eddy::simplex>("simplex");
    print_row<eddy::isotropic>("isotropic");
}
