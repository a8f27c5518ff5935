// Moves a million particles through evolving curl noise in a compute shader, and checks them against the CPU.
#include "gl.hpp"

#include <eddy/parallel.hpp>
#include <eddy/shader.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <exception>

int main() try {
    const auto wind_at = [](auto t) { return eddy::curl(eddy::evolve(eddy::isotropic{.seed = 7}, t)); };
    constexpr eddy::advect_options frame{.dt = 1.0 / 64};
    const std::vector<float> times{0, 1.0F / 64, 2.0F / 64, 3.0F / 64};

    std::vector<eddy::vec<float, 3>> on_cpu(1000000);
    eddy::evaluate([](auto p) { return p; }, eddy::grid<3>{.size = 100, .step = 0.13}, on_cpu);
    std::vector<gl::vec4> on_gpu(on_cpu.size());
    std::ranges::transform(on_cpu, on_gpu.begin(), [](const auto& p) { return gl::vec4{p.x, p.y, p.z}; });

    // One step is a field too, so the integrator is generated along with the noise.
    const std::string source = eddy::to_glsl<3>([&](auto t) { return eddy::advected(wind_at, t, frame); }, "moved") +
                               "vec4 update(vec4 particle, float t) { return vec4(moved(particle.xyz, t), 0); }\n";
    const gl::context context(gl::api::desktop);
    const double seconds = gl::run_compute(source, on_gpu, times);
    for (const float t : times) eddy::advect(eddy::threads{}, wind_at, t, on_cpu, frame);

    std::size_t identical = 0;
    std::size_t close = 0;
    for (std::size_t i = 0; i < on_cpu.size(); ++i) {
        const float apart = length(on_cpu[i] - eddy::vec{on_gpu[i][0], on_gpu[i][1], on_gpu[i][2]});
        identical += apart == 0 ? 1 : 0;
        close += apart < 1e-4F ? 1 : 0;
    }
    std::printf("%s: %.1f million particles per second\n", gl::context::renderer().c_str(),
                static_cast<double>(on_gpu.size() * times.size()) / seconds / 1e6);
    std::printf("After %zu steps, %zu of %zu particles are within 1e-4 of the CPU's, and %zu have its bits.\n",
                times.size(), close, on_cpu.size(), identical);
    return close == on_cpu.size() ? 0 : 1;
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 1;
}
