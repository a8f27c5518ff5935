#include "snippets.hpp"

#include "../common/field.hpp"
#include "../common/text.hpp"

#include <cstdint>
#include <string>

namespace tools {
namespace {

std::string core(const std::string& basis, std::uint64_t seed) {
    return "eddy::" + basis + "{.seed = " + std::to_string(seed) + (seed > INT64_MAX ? "u}" : "}");
}

/// Options that have the library's default are left out, except for the first two.
std::string fractal(const settings& s) {
    if (s.fractal == "none") return "eddy::scale(" + core(s.basis, s.seed) + ", " + written(s.frequency) + ")";
    const eddy::fractal_options usual;
    std::string options = ".octaves = " + written(s.octaves) + ", .frequency = " + written(s.frequency);
    if (s.lacunarity != usual.lacunarity) options += ", .lacunarity = " + written(s.lacunarity);
    if (s.gain != usual.gain) options += ", .gain = " + written(s.gain);
    if (s.rotation != usual.rotation) options += ", .rotation = " + written(s.rotation);
    return "eddy::" + s.fractal + "(" + core(s.basis, s.seed) + ",\n    {" + options + "})";
}

/// A run of definitions, in which each builds on the one before.
struct definitions {
    std::string text;
    std::string last;

    void add(const std::string& name, const std::string& expression) {
        text += "constexpr auto " + name + " = " + expression + ";\n";
        last = name;
    }
};

definitions field_of(const settings& s) {
    definitions d;
    d.add("noise", fractal(s));
    if (s.warp != 0) {
        d.add("push", fractal(displacement_of(s)));
        d.add("warped", "eddy::warp(noise, push,\n    {.strength = " + written(s.warp) + "})");
    }
    if (s.time) d.add("now", "eddy::evolve(" + d.last + ", " + written(*s.time) + ")");
    if (s.tile > 0) d.add("tiled", "eddy::tile(" + d.last + ", " + written(s.tile) + ")");
    return d;
}

std::string flow_of(const settings& s) {
    definitions d = field_of(s);
    d.add("potential", "eddy::with_speed(" + d.last + ", " + written(s.speed) + ")");
    if (s.obstacle > 0) {
        const std::string radius = written(s.obstacle);
        d.add("ball", "eddy::sphere{\n    eddy::vec<double, 2>{" + written(s.obstacle_x) + ", " +
                          written(s.obstacle_y) + "}, " + radius + "}");
        d.add("around", "eddy::boundary(potential, ball,\n    {.width = " + radius + "})");
    }
    d.add("flow", "eddy::curl(" + d.last + ")");
    return d.text + "\nvoid step(std::vector<eddy::vec<float, 2>>& particles,\n          double dt) {\n"
                    "    eddy::advect(flow, particles, {.dt = dt});\n}\n";
}

std::string size_of(std::string_view view, const char* between) {
    return std::to_string(view_size) + between + std::to_string(view == "curve" ? 1 : view_size);
}

std::string values_of(const settings& s, std::string_view view) {
    const definitions d = field_of(s);
    return d.text + "\nstd::vector<float> sample() {\n    const eddy::grid<2> grid{.size = {" + size_of(view, ", ") +
           "}};\n    std::vector<float> values(grid.count());\n    eddy::evaluate(" + d.last +
           ", grid, values);\n    return values;\n}\n";
}

} // namespace

std::string cpp_for(const settings& s, std::string_view view) {
    return "#include <eddy/eddy.hpp>\n#include <vector>\n\n" + (view == "flow" ? flow_of(s) : values_of(s, view));
}

std::string command_for(const settings& s, std::string_view view) {
    std::string command = "eddy-bake";
    for (const choice& c : choices())
        if (c.matters(s, product_of(view)) && c.text(s) != c.text({})) command += " --" + c.name + " " + c.text(s);
    if (view == "flow") command += " --map curl";
    const char* extension = view == "texture" ? ".png" : view == "terrain" ? ".r16" : ".exr";
    return command + " --size " + size_of(view, "x") + " -o " + std::string(view) + extension;
}

} // namespace tools
