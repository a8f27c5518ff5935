// Has glslangValidator compile HLSL and GLSL for Vulkan, and runs the HLSL.
#include "jobs.hpp"
#include "vulkan_device.hpp"

#include <gl.hpp>

#include <cstdlib>

using namespace gpu;

namespace {

std::vector<std::uint32_t> spirv_of(const std::string& source, const std::string& options) {
    write_file("vulkan.comp", source);
    REQUIRE(std::system(("\"" EDDY_GLSLANG "\" --quiet -V -o vulkan.spv vulkan.comp " + options).c_str()) == 0);
    return read_file<std::uint32_t>("vulkan.spv");
}

} // namespace

TEST_CASE("HLSL agrees with the CPU on Vulkan") {
    // The time follows the points in the buffer.
    const std::string entry = "RWStructuredBuffer<float4> elements;\n"
                              "[numthreads(64, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {\n"
                              "    elements[id.x] = update(elements[id.x], elements[" +
                              std::to_string(point_count) + "].x);\n}\n";
    const vulkan_device device((point_count + 1) * sizeof(element));
    auto jobs = jobs_for(hlsl);
    for (job& j : jobs) {
        CAPTURE(j.of->name);
        j.elements.push_back({now});
        device.run(spirv_of("typedef float3 vec3;\n" + j.source + entry, "-D -e main"), point_count / 64,
                   j.elements.data());
    }
    check_results(jobs, true);
}

TEST_CASE("desktop GLSL compiles for Vulkan") {
    for (const job& j : jobs_for(desktop)) {
        CAPTURE(j.of->name);
        CHECK(!spirv_of(gl::compute_shader(j.source), "").empty());
    }
}
