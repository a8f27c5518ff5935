// The generated text is short, and holds nothing of the user's but a legal name.
#include "../support/test.hpp"

#include <eddy/shader.hpp>

using namespace eddy;
using namespace support;

namespace {

int occurrences(const std::string& text, const std::string& word) {
    int count = 0;
    for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) ++count;
    return count;
}

} // namespace

TEST_CASE("a core appears once, however many octaves and seeds use it") {
    const std::string text = to_glsl<3>(fbm(perlin{.seed = 1}, {.octaves = 10}) * perlin{.seed = 2}, "hills");
    CHECK(occurrences(text, "float hills_perlin3(") == 1);
    CHECK(occurrences(text, "hills_perlin3(") == 12);
    CHECK(occurrences(text, "\n") < occurrences(to_glsl<3>(perlin{}, "hills"), "\n") + 50);
}

TEST_CASE("signatures") {
    CHECK_THAT(to_glsl<1>(value{}, "f"), contains("float f(float p) {"));
    CHECK_THAT(to_glsl<2>(with_gradient(value{}), "f"), contains("float f(vec2 p, out vec2 gradient) {"));
    CHECK_THAT(to_glsl<2>(gradient(stack(value{}, 1, 2)), "f"), contains("mat3x2 f(vec2 p) {"));
    CHECK_THAT(to_glsl<2>([](auto p) { return p.x * p.y; }, "f", glsl::es), contains("highp float f(highp vec2 p) {"));
    CHECK_THAT(to_hlsl<3>([](auto t) { return curl(evolve(value{}, t)); }, "f"),
               contains("float3 f(float3 p, float t) {"));
}

TEST_CASE("a name that is not a legal identifier is refused") {
    for (const char* name : {"", "2d", "my noise", "hills ", "höhe", "f(){} void g", "gl_noise", "a__b", "float",
                             "vec3", "main", "noise3", "texture2D"})
        CHECK_REFUSED("a shader function's name", to_glsl<2>(value{}, name));
    CHECK_REFUSED("keyword", to_hlsl<2>(value{}, "float4x4"));
    CHECK_REFUSED("1 to 200 characters", to_glsl<2>(value{}, std::string(201, 'a')));
    CHECK_THAT(to_glsl<2>(value{}, "vector_1"), contains("float vector_1(vec2 p)"));
}
