// Runs the GLSL dialects on OpenGL and OpenGL ES.
#include "jobs.hpp"

#include <gl.hpp>

using namespace gpu;

TEST_CASE("desktop GLSL agrees with the CPU in compute shaders") {
    const gl::context context(gl::api::desktop);
    auto jobs = jobs_for(desktop);
    for (job& j : jobs) gl::run_compute(j.source, j.elements, {now});
    check_results(jobs, true);
}

TEST_CASE("plain GLSL is desktop GLSL without precise, and runs in a fragment shader") {
    for (const shader_case& c : cases()) {
        std::string text = c.text[desktop];
        for (auto at = text.find("precise "); at != std::string::npos; at = text.find("precise ", at))
            text.erase(at, 8);
        CHECK(c.text[plain] == text);
    }
    const gl::context context(gl::api::desktop);
    job last = jobs_for(plain).back();
    gl::run_fragment(last.source, gl::api::desktop, last.elements, now);
    check_results({last}, false);
}

TEST_CASE("Godot's dialect agrees with the CPU as GLSL ES, which has no implicit casts either") {
    const gl::context context(gl::api::es);
    auto jobs = jobs_for(godot);
    for (job& j : jobs)
        gl::run_fragment("precision highp float;\nprecision highp int;\n" + j.source, gl::api::es, j.elements, now);
    check_results(jobs, false);
}

TEST_CASE("a default difference step follows the shader's time") {
    const gl::context context(gl::api::desktop);
    const auto zoomed = [](auto t) { return scale(simplex{}, t * 40); };
    const auto slopes = [=](auto t) { return gradient(zoomed(t), central_difference{}); };
    std::vector<gl::vec4> results;
    const auto points = random_points<2, float>(64, 0.1);
    for (const auto& p : points) results.push_back({p.x, p.y});
    gl::run_compute(to_glsl<2>(slopes, "f") + "vec4 update(vec4 p, float t) { return vec4(f(p.xy, t), 0, 0); }\n",
                    results, {now});
    for (std::size_t i = 0; i < points.size(); ++i)
        CHECK(gap(vec{results[i][0], results[i][1]}, gradient(zoomed(now))(points[i])) < 0.02 * 40 * now);
}

TEST_CASE("several generated functions share a shader") {
    const gl::context context(gl::api::desktop);
    const auto first = fbm(perlin{.seed = 1});
    const auto second = curl(perlin{.seed = 2});
    std::vector<gl::vec4> result{{0.3F, 0.4F}};
    gl::run_compute(to_glsl<2>(first, "a") + to_glsl<2>(second, "a_b") + to_glsl<2>(first, "a_") +
                        "vec4 update(vec4 p, float t) { return vec4(a(p.xy), a_b(p.xy), a_(p.yx)); }\n",
                    result, {0});
    CHECK(result[0] == gl::vec4{first(0.3F, 0.4F), second(0.3F, 0.4F).x, second(0.3F, 0.4F).y, first(0.4F, 0.3F)});
}
