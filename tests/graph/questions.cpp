// What a graph says about its outputs and its text, against answers that are worked out by hand.
#include "../support/test.hpp"

#include <eddy/graph.hpp>

#include <cmath>

using namespace eddy;

namespace {

using names = std::vector<std::string>;
using lengths = std::array<double, 4>;

graph_output output_for(const std::string& expression, int dimensions) {
    return parse("out = " + expression).output("out", dimensions);
}

} // namespace

TEST_CASE("an output tells its width and its dimensions") {
    const graph g = parse("a = perlin()\nflow = curl(a)\nup = z\nball = sphere([0, 0], 1)\nm = [[1, 0], [0, 1]]");
    CHECK(g.dimensions("a") == std::vector{1, 2, 3, 4});
    CHECK(g.dimensions("flow") == std::vector{2, 3});
    CHECK(g.dimensions("up") == std::vector{3, 4});
    CHECK(g.dimensions("ball") == std::vector{2});
    CHECK(g.dimensions("m").empty());
    CHECK(g.dimensions("none").empty());
    CHECK(g.output("a", 4).width() == 0);
    CHECK(g.output("flow", 2).width() == 2);
    CHECK(g.output("flow", 3).width() == 3);
    CHECK(g.output("flow", 3).dimensions() == 3);
    CHECK(output_for("[x]", 2).width() == 1);
}

TEST_CASE("an output gives the field of its own shape, and no other") {
    const graph_output o = output_for("[x + y, 2 * y]", 2);
    CHECK(o.vector_field<2>()(1.0, 3.0)[0] == 4);
    CHECK(o.fields<2>().size() == 2);
    CHECK(o.field<2>().error() == "in 2D, 'out' is a field of 2 components, and not a scalar field");
    CHECK(o.fields<3>().error() == "in 2D, 'out' is no field of 3 dimensions");
}

TEST_CASE("an output that is not valid says why, and has no answers") {
    for (const graph_output& o : {output_for("z", 2), output_for("x", 0), output_for("x", 5), output_for("(", 2),
                                  parse("a = x").output("b", 2), graph_output()}) {
        CHECK(!o);
        CHECK(o.field<2>().error() == o.problem().message());
        CHECK(!o.problem().cause.empty());
        CHECK(o.dimensions() == 0);
        CHECK(o.bounds().high == HUGE_VAL);
        CHECK(o.feature_size() == 0);
        CHECK(o.periods() == lengths{});
        CHECK(!o.has_tile());
        CHECK((o.parameters().empty() && o.data().empty()));
    }
    CHECK(output_for("1 + z", 2).problem().column == 11);
}

TEST_CASE("an output tells its bounds and the size of its features") {
    const interval wave = output_for("10 + 3 * sin(x)", 1).bounds();
    CHECK((wave.low <= 7 && wave.low > 6.99 && wave.high >= 13 && wave.high < 13.01));
    CHECK(output_for("x", 1).bounds().low == -HUGE_VAL);
    CHECK(output_for("max(x, 2)", 1).bounds().low > 1.99);
    CHECK(output_for("fbm(perlin(), frequency = 1/64)", 2).feature_size() == 64);
    CHECK(output_for("perlin() + scale(value(), 1/8)", 3).feature_size() == 8);
    CHECK(output_for("x * y", 2).feature_size() == 0);
}

TEST_CASE("an output tells its periods") {
    CHECK(output_for("tile(perlin(), 8)", 1).periods() == lengths{8});
    CHECK(output_for("tile(perlin(), 9) + tile(perlin(seed = 1), 10)", 1).periods() == lengths{90});
    CHECK(output_for("tile(perlin(), [4, 0, 6])", 3).periods() == lengths{4, 0, 6});
    CHECK(output_for("tile(value(), [2, 3, 4, 5])", 4).periods() == lengths{2, 3, 4, 5});
    CHECK(output_for("scale(tile(perlin(), 8), [1/4, 2])", 2).periods() == lengths{32, 4});
    CHECK(output_for("tile(perlin(), 4) + tile(value(), 6)", 2).periods() == lengths{12, 12});
    CHECK(output_for("curl(fbm(tile(perlin(), 4), frequency = 1/2))", 2).periods() == lengths{8, 8});
    CHECK(output_for("compose(tile(perlin(), 8), [y / 32 + 5, x / 64])", 2).periods() == lengths{512, 256});
    CHECK(output_for("compose(tile(perlin(), [8, 4]), [x, z] / 64)", 3).periods() == lengths{512, 0, 256});
    CHECK(output_for("transform(tile(perlin(), 8), [[1/32, 1/32], [0, 1/64]])", 2).periods() == lengths{256, 512});

    const graph_output wave = output_for("sin(x * 6.283185307179586 / 5) + y", 2);
    CHECK((wave.repeats_after(0, 5) && wave.repeats_after(0, 15)));
    CHECK((!wave.repeats_after(0, 6) && !wave.repeats_after(1, 5) && !wave.repeats_after(2, 5)));

    const graph_output spoilt = output_for("tile(perlin(), 4) + value()", 2);
    CHECK(spoilt.periods() == lengths{});
    CHECK(spoilt.has_tile());
    CHECK(!output_for("perlin()", 2).has_tile());
}

TEST_CASE("an output tells its inputs, through any names") {
    const std::vector<float> values(4);
    node_library library;
    for (const char* name : {"a", "b", "unread"}) library.add_data(name, values, grid<2>{.size = 2});
    const graph g = parse("param first = 1\nparam unused = 2\nparam last = [1, 2]\n"
                          "inner = translate(sampled(b), last) + time\n"
                          "out = inner * first + sampled(a) + sampled(b) * first\nplain = x",
                          library);
    CHECK(g.output("out", 2).parameters() == names{"time", "first", "last"});
    CHECK(g.output("out", 2).data() == names{"b", "a"});
    CHECK(g.output("inner", 2).parameters() == names{"time", "last"});
    CHECK(g.output("plain", 2).parameters().empty());
}

TEST_CASE("an outline has a text's expressions, with their places and values") {
    const std::string text = "param k = 2\nout = abs(x - k * 3)";
    const graph_outline outline(parse(text).with("k", 5));
    const graph_document& doc = outline.document();
    const auto written = [&](int id) {
        return std::string(text.begin() + doc[id].written.offset, text.begin() + doc[id].written.end);
    };
    REQUIRE(doc.definitions.size() == 3);
    const int root = doc.definitions[2].root;
    const int difference = doc[root].operands[0];
    const int product = doc[difference].operands[1];
    CHECK(doc[root].called->name == "abs");
    CHECK(written(difference) == "x - k * 3");
    CHECK(written(doc.parameters[1].fallback) == "2");
    CHECK(outline.numbers(product) == std::vector{15.0});
    CHECK(outline.numbers(difference).empty());
    CHECK(outline.width(difference, 2) == 0);
    CHECK(!outline.width(product, 2));
    CHECK(outline.output(difference, 1).field<1>()(1.0) == -14);
    for (const int none : {-1, root + 1}) {
        CHECK(outline.numbers(none).empty());
        CHECK(!outline.width(none, 2));
        CHECK(!outline.output(none, 2));
    }
    CHECK(!outline.width(root, 5));
}

TEST_CASE("a refused value leaves an outline, and bad grammar leaves none") {
    const graph refused = parse("out = fbm(perlin(), octaves = 99)");
    CHECK(!refused);
    CHECK(graph_outline(refused).document().definitions.back().name == "out");
    const graph_outline none(parse("out = fbm("));
    CHECK(!none);
    CHECK(none.document().expressions.empty());
    CHECK(!none.output(0, 2));
}

TEST_CASE("each language tells which names a shader's function may have") {
    CHECK((is_glsl_name("height") && is_hlsl_name("height") && is_wgsl_name("height")));
    CHECK((!is_glsl_name("vec3") && !is_hlsl_name("float4x4") && !is_wgsl_name("fn")));
    CHECK(!is_glsl_name("TIME", glsl::godot));
}
