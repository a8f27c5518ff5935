// A real use of eddy after the macros of engines and systems. headers.sh does the same for every header.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "host_macros.hpp"

#include <eddy/parallel.hpp>
#include <eddy/shader.hpp>

int main() {
    const eddy::fractal_options options{.octaves = 3};
    const auto hills = eddy::clamp(eddy::fbm(eddy::value{.seed = 7}, options), -0.9, 0.9);
    std::vector<float> map(64);
    eddy::evaluate(eddy::threads{2}, hills, eddy::grid<1>{.size = 64, .step = 0.125}, map);
    const auto wind = eddy::curl(eddy::boundary(hills, eddy::sphere{{0, 0}, 1}));
    const bool slides = std::abs(wind(1.0F, 0.0F).x) < 1e-4F;
    const bool printed = eddy::to_hlsl<2>(hills, "hills").find("float hills(float2 p)") != std::string::npos;
    return eddy::validate(options) && map[3] == hills(0.375F) && slides && printed ? 0 : 1;
}
