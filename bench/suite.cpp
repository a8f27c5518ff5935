// The Google Benchmark suite. Names read field/dimensions/call/instruction set, so a filter such as
// --benchmark_filter='3D/batch/avx2' compares the bases. Items are samples.
#include "race.hpp"

#include <benchmark/benchmark.h>
#include <eddy/eddy.hpp>
#include <glm/glm.hpp>
#include <glm/gtc/noise.hpp>

#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>

#include <array>
#include <string>
#include <utility>
#include <vector>

namespace {

using eddy::simd;

constexpr std::size_t count = 4096;

std::array<std::vector<float>, 4> in{bench::coordinates(count, 1), bench::coordinates(count, 2),
                                     bench::coordinates(count, 3), bench::coordinates(count, 4)};
std::array<std::vector<float>, 4> out = in;

template <std::size_t N>
auto first_axes(std::array<std::vector<float>, 4>& rows) {
    return [&]<std::size_t... A>(std::index_sequence<A...>) {
        return eddy::axes(rows[A]...);
    }(std::make_index_sequence<N>{});
}

template <int N>
std::string named(const std::string& field, const char* call) {
    return field + '/' + std::to_string(N) + "D/" + call;
}

void add(const std::string& name, std::size_t samples, simd cap, const std::function<void()>& work) {
    benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
        eddy::cap_simd(cap);
        for ([[maybe_unused]] auto round : state) work();
        state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(samples));
    });
}

void add_for_each_simd(const std::string& name, std::size_t samples, const std::function<void()>& work) {
    for (const simd set : {simd::scalar, simd::sse2, simd::neon, simd::wasm, simd::avx2, simd::avx512}) {
        if (eddy::supports(set)) add(name + '/' + eddy::name(set), samples, set, work);
    }
}

template <int N, class Function>
void point(const std::string& name, const Function& f) {
    add(named<N>(name, "point"), count, simd::avx512, [f] {
        for (std::size_t i = 0; i < count; ++i) {
            glm::vec<N, float> p;
            for (int a = 0; a < N; ++a) p[a] = in[static_cast<std::size_t>(a)][i];
            auto result = f(p);
            benchmark::DoNotOptimize(result);
        }
    });
}

template <int N, std::size_t Outputs = 1, class Field>
void point_and_batch(const std::string& name, const Field& field) {
    point<N>(name, field);
    add_for_each_simd(named<N>(name, "batch"), count,
                      [field] { eddy::evaluate(field, first_axes<N>(in), first_axes<Outputs>(out)); });
}

template <int N, class Field>
void every_call(const std::string& name, const Field& field) {
    point_and_batch<N>(name, field);
    constexpr int sides[] = {65536, 256, 64, 32};
    constexpr eddy::grid<N> samples{.size = sides[N - 1], .step = 1.0 / 32};
    static std::vector<float> values(samples.count());
    add_for_each_simd(named<N>(name, "grid"), values.size(), [=] { eddy::evaluate(field, samples, values); });
}

template <class Core>
void basis(const std::string& name) {
    every_call<1>(name, Core{});
    every_call<2>(name, Core{});
    every_call<3>(name, Core{});
    every_call<4>(name, Core{});
    point_and_batch<3>(name + "_fbm", eddy::fbm(Core{}));
}

template <int N>
void glm_noise() {
    point<N>("glm_perlin", [](const auto& p) { return glm::perlin(p); });
    point<N>("glm_simplex", [](const auto& p) { return glm::simplex(p); });
}

} // namespace

int main(int argc, char** argv) {
    constexpr eddy::simplex noise;
    basis<eddy::value>("value");
    basis<eddy::perlin>("perlin");
    basis<eddy::simplex>("simplex");
    point_and_batch<2>("cellular", eddy::cellular{});
    point_and_batch<3>("cellular", eddy::cellular{});
    point_and_batch<3>("simplex_turbulence", eddy::turbulence(noise));
    point_and_batch<3>("simplex_ridged", eddy::ridged(noise));
    point_and_batch<3>("simplex_warp", eddy::warp(noise, noise));
    point_and_batch<3, 3>("curl_exact", eddy::curl(noise));
    point_and_batch<3, 3>("curl_central", eddy::curl(noise, eddy::central_difference{}));
    point_and_batch<3, 3>("curl_forward", eddy::curl(noise, eddy::forward_difference{}));
    glm_noise<2>();
    glm_noise<3>();
    glm_noise<4>();
    point<3>("stb_perlin", [](const glm::vec3& p) { return stb_perlin_noise3(p.x, p.y, p.z, 0, 0, 0); });

    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
    benchmark::RunSpecifiedBenchmarks();
}
