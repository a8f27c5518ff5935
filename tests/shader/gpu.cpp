// Runs the shader of every field in the catalogue, and has glslangValidator compile it for every target.
#include "../support/catalogue.hpp"
#include "../support/random_fields.hpp"

#include <eddy/shader.hpp>
#include <gl.hpp>

#include <cstdlib>
#include <fstream>

using namespace eddy;
using namespace support;

namespace {

constexpr float now = 1.75F;

struct generated {
    std::string name;
    bool exact;
    std::string desktop, es, hlsl;
    std::string call; ///< Statements that leave the numbers of the result in `v`, and the gradient's in `g`.
    std::vector<gl::vec4> points{};
    std::vector<std::vector<double>> expected{};
};

std::string type_of_size(int size) { return size == 1 ? "float" : "vec" + std::to_string(size); }

/// `source` is `field`, or a function of time that is `field` now.
template <int N, class Source, class Field>
generated generate(const char* name, bool exact, const Source& source, const Field& field) {
    generated g{
        name, exact, to_glsl<N>(source, "field"), to_glsl<N>(source, "field", glsl::es), to_hlsl<N>(source, "field"),
        {}};
    for (const auto& p : random_points<N, float>(2048)) {
        const auto at = g.points.size() % 8 == 0 ? floor(p) : g.points.size() % 8 == 1 && exact ? p * 5000 : p;
        g.points.emplace_back();
        for (int a = 0; a < N; ++a) g.points.back()[static_cast<std::size_t>(a)] = at[a];
        g.expected.push_back(numbers_of(field(at)));
    }
    constexpr bool pair = requires { field(vec<float, N>{}).gradient; };
    const int size = static_cast<int>(g.expected[0].size()) - (pair ? N : 0);
    g.call = (pair ? type_of_size(N) + " g; " : "") + type_of_size(size) + " v = field(p." + std::string("xyzw", N) +
             (std::is_same_v<Source, Field> ? "" : ", t") + (pair ? ", g" : "") + ");";
    return g;
}

const std::vector<generated>& shaders() {
    static const auto all = [] {
        std::vector<generated> found;
        catalogue::all([&]<class Entry>(const Entry& entry) {
            if constexpr (Entry::in_shaders)
                found.push_back(
                    generate<Entry::dimensions>(entry.name, Entry::exact_on_gpu, Entry::field, Entry::field));
        });
        const auto churn = [](auto t) { return with_gradient(scroll(evolve(value{}, t * 0.5), {1, 0.3}, t)); };
        found.push_back(generate<2>("time", true, churn, churn(now)));
        const auto stirred = [](auto t) {
            return curl(boundary(simplex{}, moving(sphere{vec{sin(t), 0, 0}, 3}, vec{cos(t), 0, 0}), {.width = 4}));
        };
        found.push_back(generate<3>("moving obstacle", false, stirred, stirred(now)));
        // Time reaches what the library estimates.
        const auto breathing = [](auto t) { return scale(fbm(simplex{}, {.octaves = 3}), 0.5 + 0.1 * sin(t)); };
        const auto paced = [=](auto t) { return curl(with_speed(breathing(t), 1)); };
        found.push_back(generate<2>("speed in time", false, paced, paced(now)));
        const auto faded = [=](auto t) { return lod(breathing(t), 0.3); };
        found.push_back(generate<2>("lod in time", false, faded, faded(now)));
        const auto measured = with_speed(lod(abs(fbm(perlin{})), 0.1), 1);
        found.push_back(generate<2>("measured", false, measured, measured));
        for (unsigned seed = 0; seed < 12; ++seed) {
            const any_field<2> random = random_fields<2>(seed).noise(2);
            found.push_back(generate<2>("random", false, random, random));
        }
        return found;
    }();
    return all;
}

/// The function `update`, which gives numbers `first` to `first + 3` of the result.
std::string update_function(const generated& g, std::size_t first) {
    const bool pair = g.call.find(" g;") != std::string::npos;
    const std::size_t count = g.expected[0].size();
    const std::string padding =
        std::string(", 0, 0, 0").substr(0, 3 * (first > 0 ? 3 : 4 - std::min<std::size_t>(count, 4)));
    const std::string numbers = first > 0 ? "g.w" : !pair ? "v" : count > 4 ? "v, g.xyz" : "v, g";
    return "vec4 update(vec4 p, float t) { " + g.call + " return vec4(" + numbers + padding + "); }\n";
}

/// `run(update, points)` must give the CPU's bits, or its values to 1e-5 of their range.
template <class Run>
void check_all(bool can_be_exact, const Run& run) {
    for (const generated& g : shaders()) {
        double low = HUGE_VAL;
        double high = -HUGE_VAL;
        double worst = 0;
        for (std::size_t first = 0; first < g.expected[0].size(); first += 4) {
            auto results = g.points;
            run(g, update_function(g, first), results);
            for (std::size_t i = 0; i < results.size(); ++i) {
                if (!can_be_exact && i % 8 == 1) continue; // Far out, one rounding of a coordinate shows.
                for (std::size_t k = first; k < std::min(first + 4, g.expected[i].size()); ++k) {
                    low = std::min(low, g.expected[i][k]);
                    high = std::max(high, g.expected[i][k]);
                    worst = std::max(worst, gap(results[i][k - first], g.expected[i][k]));
                }
            }
        }
        CAPTURE(g.name);
        CHECK(high > low);
        CHECK(worst <= (can_be_exact && g.exact ? 0 : 1e-5 * (high - low)));
    }
}

/// Writes one file for each shader, and compiles them all.
template <class Text>
void check_compiles(const std::string& options, const std::string& extension, const Text& text) {
    std::string command = "true";
    for (std::size_t i = 0; i < shaders().size(); ++i) {
        const std::string file = "shader" + std::to_string(i) + extension;
        std::ofstream(file) << text(shaders()[i], update_function(shaders()[i], 0));
        command.append(" && \"" EDDY_GLSLANG "\" --quiet ").append(options).append(" ").append(file);
    }
    CAPTURE(options, extension);
    CHECK(std::system(command.c_str()) == 0);
}

constexpr const char* es_precision = "precision highp float;\n"; // After the generated text, which must not need it.

} // namespace

TEST_CASE("compute shaders agree with the CPU") {
    const gl::context context(gl::api::desktop);
    check_all(true, [](const generated& g, const std::string& update, auto& points) {
        gl::run_compute(g.desktop + update, points, {now});
    });
}

TEST_CASE("fragment shaders agree with the CPU") {
    const gl::context context(gl::api::desktop);
    check_all(true, [](const generated& g, const std::string& update, auto& points) {
        gl::run_fragment(g.desktop + update, gl::api::desktop, points, now);
    });
}

TEST_CASE("GLSL ES fragment shaders agree with the CPU") {
    const gl::context context(gl::api::es);
    check_all(false, [](const generated& g, const std::string& update, auto& points) {
        gl::run_fragment(g.es + es_precision + update, gl::api::es, points, now);
    });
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

TEST_CASE("glslangValidator accepts every target") {
    const auto compute = [](const generated& g, const std::string& update) {
        return gl::compute_shader(g.desktop + update);
    };
    check_compiles("", ".comp", compute);
    check_compiles("-V -o shader.spv", ".comp", compute);
    check_compiles("", ".frag", [](const generated& g, const std::string& update) {
        return gl::fragment_shader(g.desktop + update, gl::api::desktop);
    });
    check_compiles("", ".frag", [](const generated& g, const std::string& update) {
        return gl::fragment_shader(g.es + es_precision + update, gl::api::es);
    });
    check_compiles("-D -V -S frag -e main -o shader.spv", ".hlsl", [](const generated& g, const std::string& update) {
        return g.hlsl + "typedef float2 vec2; typedef float3 vec3; typedef float4 vec4;\n" + update +
               "float4 main(float4 p : TEXCOORD0) : SV_Target { return update(p, p.w); }\n";
    });
}
