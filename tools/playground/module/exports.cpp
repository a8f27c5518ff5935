// What the WebAssembly module offers to page/worker/engine.ts. It holds one graph, and one field chosen from it.
// Text comes in as UTF-8 with a length. It goes out as JSON that ends in a zero, and lasts until the next call.
#include "../../common/range.hpp"
#include "../../common/shorthand.hpp"
#include "description.hpp"
#include "json.hpp"

#include <eddy/graph.hpp>

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#if defined(__wasm__)
#define EXPORTED(name) __attribute__((export_name(#name))) name
#else
#define EXPORTED(name) name
#endif

namespace {

using namespace playground;

eddy::graph current;
eddy::graph_output chosen;
std::vector<std::pair<std::string, std::string>> old_settings;

const char* answer(std::string text) {
    static std::string kept;
    kept = std::move(text);
    return kept.c_str();
}

int components() { return std::max(chosen.width(), 1); }

/// A grid of up to three axes, as the page lays it out in a Float64Array.
struct grid_numbers {
    double size[3];
    double first[3];
    double origin[3];
    double step;
};

template <int N>
void sample_in(const grid_numbers& asked, float* out) {
    eddy::grid<N> grid{.size = 1, .step = asked.step};
    for (int a = 0; a < std::min(N, 3); ++a) {
        grid.size[a] = static_cast<int>(asked.size[a]);
        grid.first[a] = static_cast<int>(asked.first[a]);
        grid.origin[a] = static_cast<float>(asked.origin[a]);
    }
    std::vector<std::span<float>> rows;
    for (int k = 0; k < components(); ++k, out += grid.count()) rows.emplace_back(out, grid.count());
    eddy::evaluate(chosen.fields<N>(), grid, rows);
}

template <int N>
void advect_in(float* positions, unsigned count, double dt) {
    const eddy::any_vector_field<N> step = eddy::advected(chosen.vector_field<N>(), {.dt = dt});
    const std::span particles(reinterpret_cast<eddy::vec<float, N>*>(positions), count);
    eddy::evaluate(step, particles, particles);
}

template <int N>
std::string written_in(const std::string& name, int language) {
    const auto function = [&](bool is_allowed) { return is_allowed ? name : "graph_output"; };
    return language == 0   ? eddy::to_cpp<N>(current, name)
           : language == 1 ? eddy::to_glsl<N>(current, name, eddy::glsl::desktop, function(eddy::is_glsl_name(name)))
           : language == 2 ? eddy::to_hlsl<N>(current, name, function(eddy::is_hlsl_name(name)))
                           : eddy::to_wgsl<N>(current, name, function(eddy::is_wgsl_name(name)));
}

} // namespace

extern "C" {

const char* EXPORTED(eddy_nodes)() { return answer(describe_nodes()); }

/// Parses a graph, and returns its problem.
const char* EXPORTED(eddy_load)(const char* text, unsigned length) {
    current = eddy::parse({text, length});
    return answer(describe(current.problem()));
}

const char* EXPORTED(eddy_document)() { return answer(describe(current)); }

void EXPORTED(eddy_set_time)(double time) { current = current.with("time", time); }

/// Chooses an expression of a graph that parsed, at points of `n` dimensions. Returns a problem, or what it is like.
const char* EXPORTED(eddy_choose)(int expression, int n) {
    chosen = eddy::graph_outline(current).output(expression, n);
    if (!chosen) return answer(json::object({{"problem", describe(chosen.problem())}}));
    return answer(json::object({{"components", json::number(components())},
                                {"low", json::number(chosen.bounds().low)},
                                {"high", json::number(chosen.bounds().high)},
                                {"largestCell", json::number(chosen.feature_size())}}));
}

/// What black and white stand for in a picture of the chosen field, as they do in eddy-bake.
const char* EXPORTED(eddy_range)(double low, double high, bool are_bounds) {
    const eddy::interval range = tools::range_around({low, high}, are_bounds, components(), false);
    return answer(json::list(std::array{range.low, range.high}, json::number));
}

/// The periods of the chosen field along x, y and z.
const char* EXPORTED(eddy_periods)() {
    const auto periods = chosen.periods();
    return answer(json::list(std::span(periods).first<3>(), json::number));
}

/// Fills `out` with one whole grid for each component of the chosen field.
void EXPORTED(eddy_sample)(const grid_numbers* grid, float* out) {
    constexpr std::array by_dimensions{sample_in<1>, sample_in<2>, sample_in<3>, sample_in<4>};
    by_dimensions.at(static_cast<std::size_t>(chosen.dimensions() - 1))(*grid, out);
}

/// Moves particles for `dt` seconds through the chosen field, which is a flow in 2D or 3D.
void EXPORTED(eddy_advect)(float* positions, unsigned count, double dt) {
    (chosen.dimensions() == 2 ? advect_in<2> : advect_in<3>)(positions, count, dt);
}

/// The chosen field, which is this definition, in C++ (0), GLSL (1), HLSL (2) or WGSL (3).
const char* EXPORTED(eddy_write)(int definition, int language) {
    constexpr std::array by_dimensions{written_in<1>, written_in<2>, written_in<3>, written_in<4>};
    const std::string name =
        eddy::graph_outline(current).document().definitions.at(static_cast<std::size_t>(definition)).name;
    return answer(json::text(by_dimensions.at(static_cast<std::size_t>(chosen.dimensions() - 1))(name, language)));
}

/// Notes one setting of a link from release 1.0.
void EXPORTED(eddy_old_setting)(const char* name, unsigned name_length, const char* value, unsigned value_length) {
    old_settings.emplace_back(std::string(name, name_length), std::string(value, value_length));
}

/// The graph for the settings that were noted, and why any were refused.
const char* EXPORTED(eddy_old_graph)() {
    const tools::shorthand_graph made = tools::graph_for(std::exchange(old_settings, {}), 2);
    return answer(json::object({{"text", json::text(made.text)}, {"refusals", json::list(made.refusals, json::text)}}));
}

} // extern "C"
