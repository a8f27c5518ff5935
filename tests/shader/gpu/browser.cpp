// Runs WGSL in Chromium's WebGPU, and GLSL ES in its WebGL 2.
#include "jobs.hpp"

#include <gl.hpp>

#include <cstdlib>

using namespace gpu;

namespace {

/// `whole(source)` is the text of the shader that browser.mjs runs.
template <class Whole>
void check_in_chromium(const std::string& api, target language, const Whole& whole) {
    auto jobs = jobs_for(language);
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        write_file(api + std::to_string(i) + ".txt", whole(jobs[i].source));
        write_file(api + std::to_string(i) + ".bin", jobs[i].elements);
    }
    const std::string command = "\"" EDDY_NODE "\" \"" EDDY_BROWSER_SCRIPT "\" " + api + ' ' +
                                std::to_string(jobs.size()) + ' ' + std::to_string(now);
    REQUIRE(std::system(command.c_str()) == 0);
    for (std::size_t i = 0; i < jobs.size(); ++i)
        jobs[i].elements = read_file<element>(api + std::to_string(i) + ".bin");
    check_results(jobs, false);
}

} // namespace

TEST_CASE("WGSL agrees with the CPU in WebGPU") {
    check_in_chromium("webgpu", wgsl, [](const std::string& source) {
        return source + R"(
@group(0) @binding(0) var<storage, read_write> elements: array<vec4f>;
@group(0) @binding(1) var<uniform> time: f32;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
    elements[id.x] = update(elements[id.x], time);
}
)";
    });
}

TEST_CASE("GLSL ES agrees with the CPU in WebGL 2") {
    // The generated text must not need a default precision, so none is stated.
    check_in_chromium("webgl", es, [](const std::string& source) { return gl::fragment_shader(source, gl::api::es); });
}
