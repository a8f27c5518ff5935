// The generated text is short, and holds nothing of the user's but legal names and comments.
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

/// The text of a function that gives the first coordinate.
std::string text_for(const detail::shader::request& asked, const detail::shader::language& speaks) {
    return detail::shader::generated(asked, speaks, [](const auto* point, const auto* /*arguments*/, auto& results) {
        results.push_back(point[0]);
        return detail::shader::result_shapes{{1}};
    });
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
    CHECK_THAT(to_wgsl<2>(with_gradient(value{}), "f"),
               contains("fn f(p: vec2f, gradient: ptr<function, vec2f>) -> f32 {"));
    CHECK_THAT(to_wgsl<2>(gradient(stack(value{}, 1, 2)), "f"), contains("fn f(p: vec2f) -> mat3x2f {"));
    CHECK_THAT(to_glsl<2>(gradient(stack(value{}, 1, 2)), "f", glsl::godot), contains("mat3 f(vec2 p) {"));
}

TEST_CASE("a function's parameters become arguments, unless they are a point's coordinates") {
    const auto scaled = [](auto a, auto b) { return value{} * a + b; };
    CHECK_THAT(to_glsl<2>(scaled, "f"), contains("float f(vec2 p, float t, float a1) {"));
    CHECK_THAT(to_glsl<2>(scaled, "f", argument{"gain"}, argument{"bias"}),
               contains("float f(vec2 p, float gain, float bias) {"));
    CHECK_THAT(to_glsl<2>([](auto centre) { return sphere{centre, 1}; }, "f", glsl::plain, argument<2>{"centre"}),
               contains("float f(vec2 p, vec2 centre) {"));
    CHECK_THAT(to_glsl<2>([](auto x, auto y) { return select(x < y, length(vec{x, y}), value{}(x, y)); }, "f"),
               contains("float f(vec2 p) {"));
}

TEST_CASE("an argument's name is respelled if it would be illegal or would clash") {
    using namespace detail::shader;
    const auto names_of = [](const std::vector<std::string>& wanted, const language& speaks) {
        request asked{"f", 1};
        for (const std::string& name : wanted) asked.arguments.push_back({name, 1});
        return text_for(asked, speaks);
    };
    CHECK_THAT(names_of({"time", "min", "p", "v1", "gradient", "a__b", "gl_x", "f"}, hlsl_language),
               contains("float time, float arg_min, float arg_p, float arg_v1, float arg_gradient, float arg_a_b, "
                        "float arg_gl_x, float arg_f)"));
    CHECK_THAT(names_of({"float", "arg_float", "x", "x", "", "1) {"}, language_of(glsl::es)),
               contains("arg_float_n2, highp float arg_float, highp float x, highp float arg_x, highp float arg_, "
                        "highp float arg_1_)"));
    CHECK_THAT(names_of({"float", "target", "_"}, wgsl_language), contains("float: f32, arg_target: f32, arg_: f32)"));
    CHECK_THAT(names_of({"TIME", "light"}, language_of(glsl::godot)), contains("float arg_TIME, float arg_light)"));
    CHECK_REFUSED("from 1 to 4", text_for({"f", 1, {{"a", 5}}}, hlsl_language));
}

TEST_CASE("a note stays one line of comment") {
    CHECK_THAT(text_for({"f", 1, {}, {"a\nb\r\xE2\x80\xA8.", "c\\ ", "d?\?/"}}, detail::shader::hlsl_language),
               contains("\n// a b    .\n// c\\.\n// d?\?/.\nfloat f(float p) {"));
}

TEST_CASE("the text says which functions to supply for sampled data") {
    const float values[6]{};
    const auto map = sampled(values, grid<2>{.size = {3, 2}});
    CHECK_THAT(to_glsl<2>(map, "f"), contains("size 3 x 2:\n//     float f_data1(ivec2 index)\n"));
    CHECK_THAT(to_hlsl<2>(map, "f", data_name{"my map", values}), contains("float f_my_map(int2 index)\n"));
    CHECK_THAT(to_wgsl<2>(map, "f", data_name{"map", values}), contains("fn f_map(index: vec2i) -> f32\n"));

    // A helper gives way to the user's name, and the same values in another shape have their own function.
    const std::string text =
        to_glsl<2>(map + sampled(values, grid<2>{.size = {2, 3}}) + value{}, "f", data_name{"value2", values});
    CHECK_THAT(text, contains("float f_value2(ivec2 index)") && contains("float f_value2_n2(vec2 p,") &&
                         contains("float f_data2(ivec2 index)"));
}

TEST_CASE("the dialects leave out what their compilers refuse or round") {
    CHECK_THAT(to_glsl<2>(value{} * 0.125 + 1.0F / 3, "f", glsl::godot),
               contains("* 0.125 + uintBitsToFloat(1051372203u)") && !contains("precise") && !contains("e-"));
    CHECK_THAT(to_glsl<2>(value{}, "gl"), !contains("gl_"));
}

TEST_CASE("a name that is not a legal identifier is refused") {
    for (const char* name : {"", "2d", "my noise", "hills ", "höhe", "f(){} void g", "gl_noise", "a__b", "float",
                             "vec3", "main", "noise3", "texture2D"})
        CHECK_REFUSED("a shader function's name", to_glsl<2>(value{}, name));
    CHECK_REFUSED("keyword", to_hlsl<2>(value{}, "float4x4"));
    CHECK_REFUSED("1 to 200 characters", to_glsl<2>(value{}, std::string(201, 'a')));
    CHECK_THAT(to_glsl<2>(value{}, "vector_1"), contains("float vector_1(vec2 p)"));
}

TEST_CASE("each language refuses its own keywords and built-ins, and no others") {
    for (const char* name : {"lerp", "saturate", "frac", "mul", "noise", "tex2D", "WaveActiveSum", "min16float"}) {
        CHECK_REFUSED("built-in", to_hlsl<2>(value{}, name));
        CHECK(detail::shader::name_refusal(name, detail::shader::language_of(glsl::desktop)).empty());
    }
    for (const char* name : {"fn", "f32", "vec3f", "mat2x2h", "select", "target", "textureLoad", "_"})
        CHECK_REFUSED("keyword", to_wgsl<2>(value{}, name));
    for (const char* name : {"sky", "fog", "fragment", "shader_type", "TIME", "uvec2"})
        CHECK_REFUSED("keyword", to_glsl<2>(value{}, name, glsl::godot));
    CHECK_THAT(to_hlsl<2>(value{}, "mix"), contains("float mix(float2 p)"));
    CHECK_THAT(to_wgsl<2>(value{}, "lerp"), contains("fn lerp(p: vec2f)"));
    CHECK_THAT(to_glsl<2>(value{}, "sky"), contains("float sky(vec2 p)"));
}

TEST_CASE("a lambda may capture a shader's argument") {
    const auto flow = [](auto t) { return curl([t](auto p) { return simplex{}(p)*t; }); };
    CHECK_THAT(to_glsl<3>(flow, "flow"), support::contains("vec3 flow(vec3 p, float t)"));
}
