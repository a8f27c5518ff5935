#include "command_line.hpp"

#include "../common/text.hpp"
#include "formats.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <iostream>
#include <stdexcept>

namespace tools {
namespace {

const std::vector<std::string> map_names = {"height", "normal", "curl"};

constexpr limits image_side{.low = 1, .high = 32769, .whole = true};
constexpr limits volume_side{.low = 1, .high = 2048, .whole = true};
constexpr std::int64_t most_voxels = std::int64_t{512} * 512 * 512;
/// With any size, indices stay below 2^24, where float still holds each of them.
constexpr limits first_index{.low = -16e6, .high = 16e6, .whole = true};

void declare(CLI::App& app) {
    const auto add = [&](const std::string& group, const std::string& name, const std::string& kind,
                         const std::string& help) {
        return app.add_option(name)->description(help)->type_name(kind)->group(group)->take_last();
    };
    add("Output", "-o,--output", "FILE", "The file to write: .png, .r16, .exr, .fga or .vf");
    add("Output", "--map", "WORD", "height, normal or curl. Default: height, but curl for .fga and .vf");
    add("Output", "--size", "SIZE", "Samples along each axis. Default: 512x512, but 32x32x32 for .fga and .vf");
    add("Output", "--step", "NUMBER", "Units between samples. Default: 1, but 16 for .fga and .vf");
    add("Output", "--first", "X,Y[,Z]", "The index of the first sample, to bake one tile of many. Default: 0");
    add("Output", "--bits", "8|16", "Bits per channel in a PNG. Default: " + std::to_string(job{}.bits));
    add("Output", "--relief", "NUMBER",
        "For normals: the units that the field's bounds span. Default: " + written(job{}.relief));
    add("Output", "--green", "up|down", "For normals: up as in OpenGL, down as in DirectX. Default: up");
    for (const choice& c : choices())
        add(c.matters({}, product::values) ? "Noise" : "Flow, for --map curl", "--" + c.name,
            c.words.empty() ? "NUMBER" : "WORD", c.help + ".\nTakes " + c.rule() + ". Default: " + c.text({}));
    add("Options", "--threads", "NUMBER", "How many threads to use. Default: 0, one for each hardware thread");
    app.add_flag("-q,--quiet")->description("Print only errors");
    app.set_version_flag("--version", "eddy-bake " EDDY_BAKE_VERSION);
    app.footer("Examples:\n"
               "  eddy-bake --basis perlin --fractal fbm --octaves 6 --size 513x513 -o hills.r16\n"
               "  eddy-bake --tile 512 --map normal --bits 8 -o bumps.png\n"
               "  eddy-bake --octaves 2 --size 32x32x32 -o wind.fga");
}

/// The text of the options that were given, read as what each stands for.
struct arguments {
    const CLI::App& app;

    std::optional<std::string> text(const std::string& name) const {
        if (app.count(name) == 0) return {};
        return app[name]->results().back();
    }

    [[noreturn]] void refuse(const std::string& name, const std::string& rule) const {
        throw std::invalid_argument(refusal(name, rule, text(name).value_or("")));
    }

    double number(const std::string& name, const limits& accepted, double usual) const {
        const auto typed = text(name);
        const auto x = typed ? accepted.read(*typed) : usual;
        if (!x) refuse(name, accepted.rule());
        return *x;
    }

    std::string word(const std::string& name, const std::vector<std::string>& words, const std::string& usual,
                     const std::string& context = "") const {
        std::string found = tidy(text(name).value_or(usual));
        if (std::ranges::count(words, found) == 0) refuse(name, either(words) + context);
        return found;
    }

    /// One number for each axis, or one for all.
    void per_axis(const std::string& name, std::vector<std::string> parts, int dimensions, const limits& accepted,
                  const std::string& shape, std::array<std::int64_t, 3>& out) const {
        if (parts.size() == 1) parts.resize(static_cast<std::size_t>(dimensions), std::string(parts[0]));
        if (std::ssize(parts) != dimensions) refuse(name, shape);
        for (std::size_t a = 0; a < parts.size(); ++a) {
            const auto x = accepted.read(parts[a]);
            if (!x) refuse(name, shape + ", each " + accepted.rule());
            out[a] = static_cast<std::int64_t>(*x);
        }
    }
};

void read_file(const arguments& given, job& j) {
    const auto typed = given.text("--output");
    if (!typed) throw std::invalid_argument("name a file to write, as in: eddy-bake -o noise.png");
    const auto start = std::min(typed->find_first_not_of(' '), typed->size());
    j.path = typed->substr(start, typed->find_last_not_of(' ') + 1 - start);

    const std::string extension = tidy(j.path.extension().string());
    std::vector<std::string> names;
    for (const format& f : formats()) {
        if (f.extension == extension) j.format = &f;
        names.push_back(f.extension);
    }
    if (j.format == nullptr) throw std::invalid_argument(refusal("--output's extension", either(names), extension));
    j.dimensions = j.format->dimensions;

    names.clear();
    for (const map m : j.format->maps) names.push_back(map_names[static_cast<std::size_t>(m)]);
    const std::string context = " for a " + extension + " file";
    j.map = static_cast<map>(std::ranges::find(map_names, given.word("--map", names, names[0], context)) -
                             map_names.begin());
    if (extension == ".png") j.bits = std::stoi(given.word("--bits", {"8", "16"}, std::to_string(j.bits)));
    else if (given.text("--bits")) given.refuse("--bits", "left out" + context);
}

/// The sides of a size, without their thousands separators. A lone "512,512" is no size, and keeps its comma.
std::vector<std::string> sides_of(const std::string& size) {
    auto sides = split(size, "x*");
    for (std::string& side : sides) {
        const std::size_t mark = side.find_first_of(",. ");
        if ((mark == 1 || mark == 2) && side.size() == mark + 4) side.erase(mark, 1);
    }
    return sides;
}

void read_grid(const arguments& given, job& j) {
    const bool flat = j.dimensions == 2;
    const std::string context = " for a " + j.format->extension + " file";
    given.per_axis("--size", sides_of(given.text("--size").value_or(flat ? "512" : "32")), j.dimensions,
                   flat ? image_side : volume_side, (flat ? "WIDTHxHEIGHT" : "WIDTHxHEIGHTxDEPTH") + context, j.size);
    if (!flat && j.samples() > most_voxels) given.refuse("--size", "at most as many voxels as 512x512x512");
    given.per_axis("--first", split(given.text("--first").value_or("0"), ",x"), j.dimensions, first_index,
                   (flat ? "X,Y" : "X,Y,Z") + context, j.first);
    j.step = static_cast<float>(given.number("--step", {1e-6, 1e6}, flat ? 1 : 16));
}

void read_choices(const arguments& given, job& j) {
    for (const choice& c : choices()) {
        const auto typed = given.text("--" + c.name);
        if (const auto problem = typed ? c.read(*typed, j.settings) : std::nullopt)
            throw std::invalid_argument("--" + *problem);
    }
    if (j.settings.time && j.dimensions == 3)
        given.refuse("--time", "off for a volume, which has no dimension to spare for it");
}

void warn_of_idle_options(const arguments& given, const job& j) {
    const auto warn = [&](const std::string& name, bool matters) {
        if (!matters && given.text(name)) std::cerr << "eddy-bake: " << name << " has no effect with these options\n";
    };
    const product made = j.map != map::curl ? product::values : j.dimensions == 2 ? product::flow_2d : product::flow_3d;
    for (const choice& c : choices()) warn("--" + c.name, c.matters(j.settings, made));
    warn("--relief", j.map == map::normal);
    warn("--green", j.map == map::normal);
}

} // namespace

std::optional<job> read_command_line(int argc, const char* const* argv) {
    CLI::App app("Bakes eddy's noise to a heightmap, a normal map or a vector field.", "eddy-bake");
    app.option_defaults()->ignore_case();
    declare(app);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& done) {
        app.exit(done);
        return {};
    } catch (const CLI::ParseError& error) {
        throw std::invalid_argument(error.what());
    }

    const arguments given{app};
    job j;
    read_file(given, j);
    read_grid(given, j);
    read_choices(given, j);
    j.relief = given.number("--relief", {-1e6, 1e6}, j.relief);
    j.green_up = given.word("--green", {"up", "down"}, "up") == "up";
    j.threads = static_cast<int>(given.number("--threads", {.low = 0, .high = 4096, .whole = true}, j.threads));
    j.quiet = app.count("--quiet") > 0;
    if (!j.quiet) warn_of_idle_options(given, j);
    return j;
}

} // namespace tools
