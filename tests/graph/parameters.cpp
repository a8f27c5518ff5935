// A new value for a parameter gives the bits of a graph that has that number in its text, mostly with no new recording.
#include "../support/pipeline.hpp"
#include "../support/random_graphs.hpp"
#include "../support/test.hpp"
#include "samples.hpp"

#include <regex>

using namespace eddy;

namespace {

/// The bits of an output at points and on a grid, in both precisions, and its bounds over a box.
template <int N>
std::vector<std::uint64_t> bits_of(const graph& g, const char* name) {
    const field_set<N> set = g.fields<N>({name});
    if (!set) return {};
    const auto points = support::random_points<N, float>(9, 4);
    const grid<N> slab{.size = N < 3 ? 9 : 2, .step = 0.4, .origin = -1};
    std::vector<std::uint64_t> bits;
    const auto run = [&]<class T>(T /*precision*/, const auto& where, std::size_t count) {
        std::vector<std::vector<T>> out(static_cast<std::size_t>(set.size()), std::vector<T>(count));
        evaluate(set, where, out);
        for (const auto& row : out) {
            for (const T x : row) bits.push_back(support::promised_bits(x));
        }
    };
    run(0.0F, points, points.size());
    run(0.0F, slab, slab.count());
    run(0.0, support::random_points<N>(3, 4), 3);
    if (const any_field<N> f = g.field<N>(name)) {
        const float at_point = f(points[0]);
        const interval around = bounds(f, points[0] - 0.125F, points[0] + 0.125F);
        CHECK(!(at_point < around.low || at_point > around.high));
        bits.push_back(support::promised_bits(at_point));
    }
    return bits;
}

template <int N>
std::size_t recordings_for(const graph& g, const char* name) {
    auto& work = support::work_so_far();
    work = {};
    REQUIRE(!bits_of<N>(g, name).empty());
    return work.recordings;
}

#if !defined(EDDY_RANDOM_GRAPHS)
#define EDDY_RANDOM_GRAPHS 150
#endif

} // namespace

TEST_CASE("a parameter has the bits of its number") {
    constexpr double values[] = {-2.5, -0.3, 0, 0.26, 0.25, 1, 1.75, 3, 5000.5, 5000.6, 1e5};
    int compared = 0;
    for (unsigned seed = 0; seed < EDDY_RANDOM_GRAPHS; ++seed) {
        const int n = seed % 8 == 0 ? 1 : seed % 8 == 1 ? 4 : 2 + static_cast<int>(seed % 2);
        const std::string body = support::random_graphs(seed).text(n, 1 + static_cast<int>(seed % 3));
        support::random_source roll(seed);
        graph g = parse("param a = 0.5\nparam b = 1\nparam c = 1\n" + body);
        for (int round = 0; round < 4 && g; ++round) {
            const int which = roll.below(4);
            g = g.with(std::array{"time", "a", "b", "c"}[static_cast<std::size_t>(which)],
                       which == 0  ? values[roll.below(11)]
                       : which < 3 ? values[roll.below(8)]
                                   : values[3 + roll.below(5)]);
            std::string fixed;
            for (const graph_parameter& p : g.parameters())
                fixed += (p.name == "time" ? "now" : p.name) + " = " + detail::digits_of(p.value[0]) + '\n';
            fixed += std::regex_replace(body, std::regex("time"), "now");
            CAPTURE(seed, n, round, fixed);
            samples::in_dimensions(n, [&](auto size) {
                const auto live = bits_of<size>(g, "out");
                CHECK(live == bits_of<size>(parse(fixed), "out"));
                if (round == 3) CHECK(live == bits_of<size>(parse(g.text()), "out"));
                compared += live.empty() ? 0 : 1;
            });
        }
    }
    CHECK(compared > 3 * EDDY_RANDOM_GRAPHS);
}

TEST_CASE("time, and a parameter that scales, offsets or blends, is not recorded again") {
    const char* const fields[] = {"k + perlin() * k",
                                  "mix(perlin(), simplex(), k) * smoothstep(k, 9, value())",
                                  "fbm(perlin(), frequency = k / 64, amplitude = k, gain = 1 / k)",
                                  "warp(translate(scale(perlin(), k), [k, 0, 1]), simplex(), k)",
                                  "terrace(scroll(perlin(), [1, 0, 2], k), k)",
                                  "evolve(fbm(perlin()), 1e6 + k / 60)",
                                  "curl(with_speed(evolve(abs(simplex()), k), k) + uniform_wind([k, 0, 0]))",
                                  "curl(boundary(evolve(simplex(), k), moving(sphere([k, 0, 0], k), [k, 1, 0])))"};
    for (const std::string field : fields) {
        CAPTURE(field);
        const graph g = parse("param k = 1.5\nout = " + field);
        CHECK(recordings_for<3>(g, "out") > 0);
        for (const double k : {1.25, 2.0, 3.5}) CHECK(recordings_for<3>(g.with("k", k), "out") == 0);
    }
    const graph g = parse("param k = 2\nout = fbm(perlin(), octaves = k)\nother = perlin()");
    CHECK(recordings_for<2>(g, "out") + recordings_for<2>(g, "other") > 0);
    CHECK(recordings_for<2>(g.with("k", 3), "out") > 0);
    CHECK(recordings_for<2>(g.with("k", 3), "other") == 0);
}

TEST_CASE("an output follows its parameters inside a tile, a large offset or a level of detail") {
    const graph g = parse("param k = 1\nout = fbm(perlin(), octaves = 4, frequency = k)");
    for (const double k : {1.0, 2.5}) {
        const any_field<2> out = g.with("k", k).field<2>("out");
        const auto same = fbm(perlin{}, {.octaves = 4, .frequency = k});
        CHECK(tile(out, 8)(7.87F, 1.21F) == tile(same, 8)(7.87F, 1.21F));
        CHECK(translate(out, 100001)(0.37F, 1.21F) == translate(same, 100001)(0.37F, 1.21F));
        CHECK(lod(out, 0.1)(0.37F, 1.21F) == lod(same, 0.1)(0.37F, 1.21F));
    }
}

TEST_CASE("a shader's arguments are the parameters that can be") {
    const graph g = parse("param unused = 1\nparam count = 3\nparam at = [1, 2]\nparam lift = 0\nparam period = 8\n"
                          "out = lift + translate(evolve(tile(fbm(perlin(), octaves = count), period), time), at)");
    CHECK_THAT(to_glsl<2>(g.with("count", 4), "out", glsl::desktop, "hills"),
               support::contains("// count is fixed at 4, because this code depends on it.\n"
                                 "// period is fixed at 8, because this code depends on it.\n"
                                 "float hills(vec2 p, float time, vec2 at, float lift) {"));
    CHECK_REFUSED("must not be a keyword", to_hlsl<2>(g, "out"));
}

TEST_CASE("parameters are listed, set and saved") {
    const graph g =
        parse("eddy 1 # version\n\nparam level = 1/2 in 0 to 2 * 2 # Sea level.\nparam at = [1, 2]\nparam s = 1\n"
              "h = translate(perlin(seed = s), at) + level + time\n");
    REQUIRE(g.parameters().size() == 4);
    CHECK(g.parameters()[1].name == "level");
    CHECK(g.parameters()[1].range->high == 4);
    CHECK(g.parameters()[2].value == std::vector{1.0, 2.0});
    CHECK(g.outputs() == std::vector<std::string>{"h"});

    const graph changed =
        g.with("level", 0.1).with("at", {3, -4}).with("s", UINT64_MAX - 1).with("time", 2).with_seed(-1);
    CHECK(changed.text() == "eddy 1 # version\nseed 18446744073709551615\nparam time = 2\n\n"
                            "param level = 0.1 in 0 to 2 * 2 # Sea level.\nparam at = [3, -4]\n"
                            "param s = 18446744073709551614\nh = translate(perlin(seed = s), at) + level + time\n");
    const auto expected = reseed(translate(perlin{.seed = -2}, {3, -4}) + 0.1 + 2, -1);
    CHECK(changed.field<2>("h")(0.3, 0.4) == expected(0.3, 0.4));
    CHECK(parse(changed.text()).field<2>("h")(0.3, 0.4) == expected(0.3, 0.4));
    CHECK(parse(changed.text())
              .with_seed(5)
              .with("time", 3)
              .text()
              .starts_with("eddy 1 # version\nseed 5\nparam time = 3\n"));
    CHECK(parse("eddy 1").with_seed(5).text() == "eddy 1\nseed 5\n");
    CHECK(g.parameters()[1].value[0] == 0.5);

    CHECK(g.with("levle", 1).error() == "the graph has no parameter 'levle'. Did you mean 'level'?");
    CHECK(g.with("h", 1).error() == "the graph has no parameter 'h'");
    CHECK(g.with("at", 1).error() == "the parameter 'at' is a vector of 2 components, but is given a number");
    CHECK(g.with("level", NAN).error() == "the parameter 'level' must be finite");
    CHECK(g.with("level", NAN).text() == g.text());
}
