// A graph has the bits of the same C++, and its samples keep theirs.
#include "../../bench/workloads.hpp"
#include "../support/pipeline.hpp"
#include "../support/test.hpp"
#include "samples.hpp"

#include <map>
#include <set>

using namespace eddy;

TEST_CASE("the samples have their pinned digests") {
    const auto all = samples::all_pinned();
    REQUIRE(all.size() > 40);
    for (const samples::pinned& p : all) {
        CAPTURE(p.file, p.output);
        CHECK(samples::digest_of(samples::parsed(samples::text_of(p.file)), p.output, p.dimensions) == p.digest);
    }
}

TEST_CASE("the catalogue's entries have the digests of their C++") {
    std::map<std::string, std::string> of_cpp;
    std::istringstream lines(samples::contents_of("tests/same_bits/digests.txt"));
    for (std::string digest, name; lines >> digest >> std::ws && std::getline(lines, name);) {
        for (char& c : name) c = c == ' ' ? '_' : static_cast<char>(std::tolower(c));
        of_cpp[name] = digest;
    }
    for (const samples::pinned& p : samples::all_pinned()) {
        CAPTURE(p.output);
        if (p.file == "catalogue") CHECK(of_cpp[p.output] == p.digest);
    }
}

TEST_CASE("the samples use every node") {
    std::set<std::string> used{"[]"};
    for (const char* file : {"catalogue", "features"}) {
        const graph g = samples::parsed(samples::text_of(file));
        REQUIRE(g.error() == "");
        for (const auto& e : g.held()->doc().expressions) used.insert(e.called != nullptr ? e.called->name : "");
    }
    for (const node_info* n : node_library().nodes()) {
        CAPTURE(n->name);
        CHECK(used.contains(n->name));
    }
}

TEST_CASE("the workloads have the bits of their C++") {
    const auto digest = [](const char* file, const char* output) {
        return samples::digest_of(parse(samples::text_of(file)), output, 3);
    };
    CHECK(digest("voxel_world", "density") == samples::digest_of<3>(any_field<3>(workloads::voxel_world())));
    CHECK(digest("mountains", "warped") == samples::digest_of<3>(any_field<3>(workloads::warped_mountains())));
    CHECK(digest("cloud_volume", "clouds") == samples::digest_of<3>(any_vector_field<3, 4>(workloads::cloud_volume())));
    const graph smoke = parse(samples::text_of("smoke"));
    for (const double now : {0.0, 1.25, 7.5, 1e7 + 0.1, 1e7 + 0.2}) {
        CHECK(samples::digest_of(smoke.with("time", now).with("strength", 3).with_seed(42), "flow", 3) ==
              samples::digest_of<3>(any_vector_field<3>(reseed(curl(workloads::smoke_air(now, 3)), 42))));
    }
}

TEST_CASE("several outputs come from one pass that shares their work") {
    const graph g = parse("a = fbm(perlin())\nb = a * 2\nc = [a + 1, a * a]\nd = abs(a)\ne = 7");
    const field_set<2> all = g.fields<2>({"b", "c", "d", "e"});
    REQUIRE(all.size() == 5);
    const grid<2> map{.size = {32, 8}, .step = 0.3};
    std::vector<std::vector<float>> out(5, std::vector<float>(map.count()));
    auto& work = support::work_so_far();
    work = {};
    evaluate(all, map, out[0], out[1], out[2], out[3], out[4]);
    CHECK(work.swept + work.scattered == 5 * map.count());

    const auto points = support::points_of(map);
    auto scattered = out;
    evaluate(all, points, scattered);
    CHECK(scattered == out);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const float a = fbm(perlin{})(points[i]);
        CHECK(std::vector{out[0][i], out[1][i], out[2][i], out[3][i], out[4][i]} ==
              std::vector{a * 2, a + 1, a * a, abs(a), 7.0F});
    }
    CHECK_REFUSED("must be 5, but is 2", evaluate(all, map, out[0], out[1]));
    CHECK_REFUSED("overlaps", evaluate(all, map, out[0], out[1], out[2], out[3], out[0]));
    CHECK_REFUSED("size of out", evaluate(all, grid<2>{.size = 3}, out));
    CHECK_REFUSED("no output 'f'", evaluate(g.fields<2>({"a", "f"}), map, out[0], out[1]));
}

TEST_CASE("an output composes in C++, as an obstacle too") {
    const graph g = parse("param r = 1\nball = moving(sphere([0, 1, 0], r), [r, 0, 0])\nhills = fbm(perlin()) * r");
    for (const double r : {1.0, 2.0}) {
        const graph now = g.with("r", r);
        const any_vector_field<3> flow = curl(boundary(now.field<3>("hills"), now.field<3>("ball")));
        const any_field<3> hills = fbm(perlin{}) * r;
        const any_field<3> ball = moving(sphere{{0, 1, 0}, r}, {r, 0, 0});
        CHECK(samples::digest_of<3>(flow) == samples::digest_of<3>(any_vector_field<3>(curl(boundary(hills, ball)))));
        CHECK(bounds<3>(now.field<3>("hills")).high == r);
    }
}

TEST_CASE("an application adds its own nodes and data") {
    const graph other = parse("param k = 1\nout = perlin(seed = 3) * k").with("k", 5);
    std::vector<float> heights{1, 2, 3, 4};
    const grid<2> corners{.size = 2};
    node_library library;
    library.add_data("heights", heights, corners);
    library.add({"dunes", "", {{"source"}, {"height", argument_kind::number, "", 10, 0, 100}}},
                [&]<int N>(const node_call<N>& given) {
                    if (given.number("height") == 13) given.refuse("13 is unlucky");
                    if (given.number("height") == 14) throw std::runtime_error("so is 14");
                    return abs(given.field("source")) * given.number("height") + other.field<N>("out");
                });
    const graph g = parse("param h = 2\nout = dunes(perlin() + h, height = h) + dunes(sampled(heights)) * h", library);
    for (const double h : {2.0, 3.0}) {
        const auto dunes = [](const auto& f, double height) { return abs(f) * height + perlin{.seed = 3} * 5; };
        CHECK(g.with("h", h).field<2>("out")(0.3, 0.6) ==
              (dunes(perlin{} + h, h) + dunes(sampled(heights, corners), 10) * h)(0.3, 0.6));
    }
    CHECK(g.with("h", 13).error() == "line 2, column 7: 13 is unlucky");
    CHECK(g.with("h", 14).error() == "line 2, column 7: so is 14");
    CHECK(g.with("h", 101).error() == "line 2, column 36: height must be from 0 to 100, but is 101");
    CHECK_THAT(g.field<3>("out").error(), support::contains("has 2 dimensions, but is read in 3"));
    CHECK_THAT(parse("a = dunes([x, y])", library).error(), support::contains("source must be a scalar field"));
    CHECK_THAT(parse("a = sampled(hieghts)", library).error(), support::contains("Did you mean 'heights'?"));
    CHECK_THAT(parse("a = dunes(x)").error(), support::contains("there is no node 'dunes'"));
    CHECK_REFUSED("'perlin' is taken", library.add({"perlin"}, [](const auto&) { return 1; }));
    CHECK_REFUSED(
        "the fallback of a word",
        library.add({"moody", "", {{.name = "mode", .kind = argument_kind::word, .fallback = 2, .words = {"a", "b"}}}},
                    [](const auto&) { return 1; }));
    CHECK_THAT(to_cpp<2>(parse("heights_grid = x\nout = sampled(heights) + heights_grid", library), "out"),
               support::contains("heights_grid_2 ="));
    CHECK_REFUSED("must be 1 to 64 ASCII", library.add_data("two words", heights, corners));
}

TEST_CASE("an oblique matrix in 2D refuses the outputs that it is in, and no others") {
    const graph g = parse("turn = oblique_xz\nturned = transform(perlin(), turn)\nground = project(turned, x, z)\n"
                          "slice = evolve(transform(perlin(), oblique_xy), 0)");
    REQUIRE(g.error() == "");
    CHECK_THAT(g.field<2>("turned").error(), support::contains("write evolve(transform(noise, oblique_xy), 0)"));
    CHECK_THAT(g.field<3>("ground").error(), support::contains("line 2, column 30: oblique_xy and oblique_xz"));
    CHECK(g.field<3>("turned"));
    CHECK(support::worst_gap<2>(g.field<2>("slice"), [](const auto& p) {
              return perlin{}(oblique_xy.x * p.x + oblique_xy.y * p.y);
          }) < 1e-13);
}

TEST_CASE("a boundary that is hidden from another refuses the outputs that it is in, and no others") {
    const graph g =
        parse("inner = boundary(uniform_wind([1, 0, 0]), sphere([0, 0, 0], 1))\nball = sphere([2.2, 0, 0], 1)\n"
              "hidden = curl(boundary(inner * 1, ball))\nboth = curl(boundary(inner, ball))");
    REQUIRE(g.error() == "");
    CHECK_THAT(g.vector_field<3>("hidden").error(), support::contains("obstacles(a, b)"));
    CHECK(std::abs(g.vector_field<3>("both")(0.8, 0.6, 0.0).x * 0.8 +
                   g.vector_field<3>("both")(0.8, 0.6, 0.0).y * 0.6) < 1e-9);
    CHECK_REFUSED("graph's output", boundary(g.vector_field<3>("inner"), sphere{{2.2, 0, 0}, 1}));
}

TEST_CASE("a measured lod of a fractal that reads slopes has the bits of its C++") {
    const graph g = parse("out = lod(eroded(abs(simplex()), octaves = 3), 0.2)");
    CHECK(samples::digest_of(g, "out", 3) == samples::digest_of<3>(lod(eroded(abs(simplex{}), {.octaves = 3}), 0.2)));
}
