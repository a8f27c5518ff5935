// Text as people type and save it, and what is said about text that is wrong.
#include "../support/random_graphs.hpp"
#include "../support/test.hpp"
#include "exercise.hpp"
#include "samples.hpp"

#include <clocale>

using namespace eddy;
using support::contains;

namespace {

std::string times(int count, const std::string& text) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
}

} // namespace

TEST_CASE("untidy text gives the same field as clean text") {
    const double expected = (fbm(perlin{.seed = 7}, {.octaves = 3, .frequency = 0.1}) * -2.5)(0.3, 0.7);
    for (const char* text : {
             "a = fbm(perlin(seed = 7), octaves = 3, frequency = 0.1)\nb = a * -2.5",
             "\xEF\xBB\xBF"
             "eddy 1\r\na = fbm(perlin(seed = 7), octaves = 3, frequency = 0.1)\r\nb = a * -2.5\r\n",
             "\n\n\ta\t=\tfbm (perlin(seed=0x7,), # \xC3\xA9\n\n frequency=1/10,octaves=3.,\n)\rb=a*-25e-1 // end",
             "a = eddy::fbm(perlin(seed = 7.0), octaves = +3, frequency = .1f); b =\xC2\xA0"
             "a * \xE2\x88\x92"
             "2.5F;",
             "a = fbm(perlin(seed = 7), octaves = 3, frequency = 0.1)\nb = a * \xE2\x80\x93 2.5",
             "seed = 7\nparam = 3\nvalue = fbm(source = perlin(seed = seed), octaves = param, frequency = 1E-1)\nb = "
             "(value) * -(2 + 0.5)",
         }) {
        CAPTURE(text);
        const graph g = parse(text);
        REQUIRE(g.error() == "");
        CHECK(g.field<2>("b")(0.3, 0.7) == expected);
        CHECK(parse(g.text()).text() == g.text());
    }
    CHECK(parse("a = 1 - 2 - 3 * 4 / 8 + (1 < 2 && !0 || 0)").field<1>("a")(0.0) == -1.5);
    CHECK(parse("a = perlin(seed = (0x20000000000001 - 0x20000000000000) * 3.0)").field<1>("a")(0.5) ==
          perlin{.seed = 3}(0.5));
    CHECK(parse("").outputs().empty());
    CHECK(parse("").error() == "");
}

TEST_CASE("the locale changes nothing") {
    const std::string text = "param k = 0.5\na = 0.25 + k";
    const bool there = std::setlocale(LC_ALL, "de_DE") != nullptr;
    const graph g = parse(text).with("k", 1.5);
    const std::vector<std::string> found{g.text(), to_cpp<1>(g, "a"), parse("a = fbm(x, octaves = 0.5)").error()};
    static_cast<void>(std::setlocale(LC_ALL, "C"));
    if (!there) WARN("The locale de_DE is not installed, so this ran in the C locale");
    CHECK(g.field<1>("a")(0.0) == 1.75);
    CHECK(found[0] == "param k = 1.5\na = 0.25 + k");
    CHECK_THAT(found[1], contains("0.25 + k"));
    CHECK_THAT(found[2], contains("but is 0.5"));
}

TEST_CASE("an error has its line, its column and its cause") {
    const std::pair<std::string, const char*> cases[] = {
        {"a = 1\r\nb = prelin()", "line 2, column 5: there is no node 'prelin'. Did you mean 'perlin'?"},
        {"a = Perlin()", "Did you mean 'perlin'?"},
        {"a = fbm(x, octave = 2)", "column 12: fbm has no argument 'octave'. Did you mean 'octaves'?"},
        {"height = 1\nb = hieght", "line 2, column 5: 'hieght' is not defined above this line. Did you mean 'height'?"},
        {"a = b\nparam b = 1", "'b' is defined only further down"},
        {"a = a + 1", "'a' is not defined above this line"},
        {"a = 1\n\na = 2", "line 3, column 1: 'a' is defined already, on line 1"},
        {"x = 1", "'x' is built in"},
        {"time = 1", "write param time ="},
        {"parm a = 1", "Did you mean 'param'?"},
        {"perlin()", "this has no name"},
        {"a = perlin", "needs brackets: perlin()"},
        {"a = perlin{.seed = 1}", "column 11: a node takes round brackets"},
        {"a = perlin(1)", "Write perlin(seed = ...)"},
        {"a = perlin(seed = 1, seed = 2)", "'seed' is given twice"},
        {"a = perlin(seed = 1e30)", "whole number of up to 64 bits"},
        {"a = cellular(metric = manhatan)", "Did you mean 'manhattan'?"},
        {"a = cellular(metric = manhattan, result = edge)", "needs the metric euclidean"},
        {"a = mix(x, y)", "mix needs its argument 't'"},
        {"a = fbm(perlin()\nb = 2", "line 1, column 8: this bracket is not closed"},
        {"a = 1 +\n 2", "line 1, column 8: expected a number, a name or a node, but the line ends"},
        {"a = 2x", "'2x' is not a number"},
        {"a = 1e999", "too large"},
        {"a = x ^ 2", "write pow(x, y)"},
        {"a = 0 < x < 1", "can't be chained"},
        {"# \xC3\xA9\na = \xC3\xA9", "line 2, column 5: outside a comment"},
        {std::string("\xFF\xFE"
                     "a\0 \0",
                     6),
         "UTF-16"},
        {"a = 0,5", "column 6: expected the end of the line, but found ','. If '0,5' is one number with a decimal "
                    "comma, write '0.5'"},
        {"a = fbm(x, frequency = 0,25)", "decimal comma, write '0.25'"},
        {"a = terrace(x, smoothness = 0,5)", "decimal comma"},
        {"a = terrace(x, 1,5)", "decimal comma"},
        {"a = 1,000", "marks thousands, '1000'"},
        {"a = multiply(x, y)", "Write a * b"},
        {"a = curve(x, [0,5, 1], [1, 2])", "decimal comma"},
        {"eddy 2\na = new_thing{}", "line 1, column 6: this graph is of version '2', which is newer"},
        {"a = 1\neddy 1", "the version must be the first statement"},
        {"param a = 1\nparam b = a", "can't depend on a parameter"},
        {"param a = perlin()", "must be a finite number or vector, but is a scalar field"},
        {"a = fbm(x, octaves = 40)", "column 22: octaves must be from 1 to 32, but is 40"},
        {"a = fbm(x, octaves = perlin())", "octaves must be a number, but is a scalar field"},
        {"a = fbm(x, lacunarity = 1e30)", "lacunarity must keep every octave's frequency finite"},
        {"a = x + 1/0", "must be finite, but is inf"},
        {"a = x + 1e300", "must be finite in float"},
        {"a = [x, y] + [1, 2, 3]", "column 12: these vectors differ in size: 2 and 3"},
        {"a = dot(x, y)", "takes vectors"},
        {"a = smoothstep(1, 1, x)", "the distance between its edges must be above 0"},
        {"a = curve(x, [1, 0], [0, 1])", "column 23: knots must rise"},
        {"a = tile(fbm(perlin(), rotation = 1), 8)", "column 5: tile: a fractal's rotation"},
        {"seed = 42\na = perlin()", "To seed the whole world, write it with no '='"},
        {"param a = 5 in 10 to 0", "from its low end to its high end"},
        {"a = advected(uniform_wind([1, 0]))", "this is a potential"},
        {"a = lerp(x, y, z)", "Write mix(a, b, t)"},
        {"a = fbm(x, freq = 2)", "Did you mean 'frequency'?"},
        {"a = perlin(frequency = 2)", "Write scale(perlin(), 0.1)"},
        {"a = fbm(x, octaves: 4)", "name = value"},
        {"a = fbm(x,\nb = 2", "line 1, column 8: this bracket is not closed"},
        {"a = x\n + y", "can't start with an operator"},
        {"a = to_unit(x)", "has no bounds"},
        {"a = equalize(x)", "equalize needs noise"},
        {"a = with_speed(3, 1)", "no noise or flow"},
        {"a = evolve(curl(perlin()), time)", "would not be divergence-free"},
        {"a = curl(perlin()) + uniform_wind([1, 0, 0])", "are potentials"},
        {"a = sphere([0, 0], 1) + box([0, 0, 0], [1, 1, 1])", "must be a vector of 3 components"},
        {"a = cross_gradients(perlin(), perlin())", "with itself"},
    };
    for (const auto& [text, expected] : cases) {
        CAPTURE(text);
        const graph g = parse(text);
        CHECK(!g);
        CHECK_THAT(g.error(), contains(expected));
        CHECK(g.with("time", 1).with_seed(1).field<2>("a").error() == g.error());
    }
    CHECK(parse("a = box([0,0,0], 1)").error() ==
          "line 1, column 18: half_size must be a vector of numbers, but is a number");
    CHECK(parse("sea level = 3").error() == "line 1, column 1: expected '=' after 'sea'");
    CHECK(parse("a = (").text() == "a = (");
    CHECK_THAT(graph().error(), contains("empty"));
}

TEST_CASE("an output that is missing or of another shape is an empty field that says why") {
    const graph g = parse("height = perlin() + z\nwind = curl(perlin())\nball = sphere([0, 0], 1)\n"
                          "lost = boundary(perlin(), abs(moving(ball, [1, 0])) + uniform_wind([1, 0]) * 0)\n"
                          "hidden = boundary(uniform_wind([1, 0]), min(length([x, y] - 900) - 1, 4))");
    REQUIRE(g);
    CHECK(g.field<3>("heigth").error() == "the graph has no output 'heigth'. Did you mean 'height'?");
    CHECK(g.field<2>("height").error() == "line 1, column 21: z needs a point of 3 to 4 dimensions, but is read in 2");
    CHECK(g.field<2>("wind").error() == "in 2D, 'wind' is a field of 2 components, and not a scalar field");
    CHECK(!g.vector_field<3, 2>("wind"));
    CHECK(!g.vector_field<3>("height"));
    CHECK(g.vector_field<3>("wind").error() == "");
    for (int again = 0; again < 2; ++again) CHECK_THAT(g.field<2>("hidden").error(), contains("can't find the centre"));
    for (const char* text : {"a = tile(evolve(simplex(), time), 8)", "a = evolve(tile(simplex(), 8), time)"}) {
        CHECK(parse(text).field<2>("a"));
        CHECK_THAT(parse(text).field<3>("a").error(), contains("4D simplex noise cannot tile"));
    }
    CHECK_REFUSED("no output 'nothing'", g.field<2>("nothing")(0, 0));
    CHECK_REFUSED("no output 'nothing'", to_cpp<2>(g, "nothing"));
    CHECK_REFUSED("no output 'nothing'", to_glsl<2>(g, "nothing"));
}

TEST_CASE("text past a limit is refused, and text up to it is not") {
    CHECK_THAT(parse(std::string((4 << 20) + 1, ' ')).error(), contains("up to 4 MiB"));
    CHECK_THAT(parse("a = " + times(201, "(") + "x" + times(201, ")")).error(), contains("up to 200 deep"));
    CHECK_THAT(parse("a = " + times(100000, "-") + "x").error(), contains("up to 200 deep"));
    CHECK_THAT(parse("a = 1" + times(65537, "+1")).error(), contains("65,536 nodes"));
    CHECK_THAT(parse("a = [1" + times(262144, ",1") + "]").error(), contains("262,144"));
    CHECK_THAT(parse(std::string(65, 'a') + " = 1").error(), contains("64 characters"));
    CHECK(parse("a = " + times(200, "abs(") + "x" + times(200, ")")).field<1>("a")(-2.0) == 2);
    CHECK(parse("a = x" + times(10000, " + 1")).field<1>("a")(0.5) == 10000.5);

    const graph nested = parse("a = " + times(6, "fbm(") + "perlin()" + times(6, ", octaves = 32, lacunarity = 1.1)"));
    CHECK_THAT(nested.field<2>("a").error(), contains("line 1, column 1: 'a' can't be evaluated: it is too large"));
    const std::string dear = "fbm(fbm(perlin(), octaves = 32, lacunarity = 1.1), octaves = 32, lacunarity = 1.1)";
    CHECK_THAT(parse("a = fbm(fbm(interpolate(" + dear + ", 1), octaves = 32), octaves = 8)").field<1>("a").error(),
               contains("too large"));
    CHECK_THAT(parse("a = " + times(13, "equalize(") + "perlin()" + times(13, ")")).error(), contains("12 deep"));
    CHECK_THAT(parse("a = " + times(3, "interpolate(") + "z" + times(3, ", 1, cubic = true)")).error(),
               contains("65,536 times"));

    // Without sharing, this would be 2^100 nodes.
    std::string shared = "a0 = perlin()\n";
    for (int i = 1; i <= 100; ++i)
        shared += 'a' + std::to_string(i) + " = max(a" + std::to_string(i - 1) + ", a" + std::to_string(i - 1) + ")\n";
    CHECK(parse(shared).field<2>("a100")(0.3, 0.4) == perlin{}(0.3, 0.4));
    CHECK(to_cpp<2>(parse(shared), "a100").size() < 10000);
}

TEST_CASE("damaged text is refused or evaluates") {
    const std::string letters = "()[],=+-*/<!.# \n0159eaxyz\"";
    int valid = 0;
    for (unsigned seed = 0; seed < 600; ++seed) {
        support::random_source roll(seed);
        const auto anywhere = [&](const std::string& in) {
            return static_cast<std::size_t>(roll.below(static_cast<int>(in.size())));
        };
        std::string text = "param a = 1 in 0 to 2\nparam b = 2\nparam c = 3\n" +
                           support::random_graphs(seed).text(2 + roll.below(2), 2);
        const std::size_t place = anywhere(text);
        if (seed % 3 == 0) text[place] = letters[anywhere(letters)];
        else if (seed % 3 == 1) text.erase(place, anywhere("one to nine") + 1);
        else text.insert(place, text.substr(anywhere(text), anywhere("one to nine") + 1));
        CAPTURE(text);
        CHECK(exercise(text) == "");
        valid += parse(text) ? 1 : 0;
    }
    CHECK(valid > 30);
}
