#include "command_line.hpp"

#include "../common/shorthand.hpp"
#include "formats.hpp"
#include "graph_source.hpp"
#include "grid_options.hpp"
#include "system.hpp"

#include <CLI/CLI.hpp>
#include <eddy/graph.hpp>

#include <iostream>
#include <thread>

namespace tools {
namespace {

const std::vector<std::string> map_names = {"height", "normal", "curl"};

std::string extensions() {
    std::vector<std::string> names;
    for (const format& f : formats()) names.push_back(f.extension);
    return either(names);
}

void declare(CLI::App& app) {
    const auto add = [&](const std::string& group, const std::string& name, const std::string& kind,
                         const std::string& help) {
        return app.add_option(name)->description(help)->type_name(kind)->group(group)->take_all();
    };
    app.add_option("graph")->description("A graph's .eddy file. Without one, the options under Noise make a graph");
    add("Graph", "--field", "NAME", "The output to bake. Default: height, flow for a curl, or else the last one");
    add("Graph", "--set", "NAME=VALUE", "Sets a parameter to a number, or to a vector X,Y[,Z]. It may be repeated");
    app.add_flag("--print-graph")->description("Print the graph, and bake nothing")->group("Graph");
    add("Output", "-o,--output", "FILE", "The file to write: " + extensions());
    add("Output", "--map", "WORD",
        "height, normal or curl. Default: height, but curl for .fga, and for .vf with no graph or --field");
    add("Output", "--size", "SIZE",
        "Samples along each axis. Default: whole periods of a tile, or else 512x512, or 32x32x32 for a volume");
    add("Output", "--step", "NUMBER", "Units between samples. Default: 1, but 16 for a volume");
    add("Output", "--periods", "NUMBER",
        "For a field that repeats: sets the step so that the file spans this many periods");
    add("Output", "--first", "X,Y[,Z]", "The index of the first sample, to bake one tile of many. Default: 0");
    add("Output", "--columns", "NUMBER", "For a volume in an image: the slices side by side. Default: near a square");
    add("Output", "--bits", "8|16|32", "Bits per channel in a PNG or a DDS. Default: 16, but 32-bit floats for a DDS");
    add("Output", "--range", "LOW,HIGH",
        "The values that become 0 and the largest integer, or the word samples. Default: the field's bounds");
    add("Output", "--compression", "small|fast", "For a PNG: whether to save bytes or time. Default: small");
    add("Output", "--relief", "NUMBER",
        "For normals: the units that the range spans. Default: 64, or a graph's largest features' size if that is "
        "less");
    add("Output", "--green", "up|down", "For normals: up as in OpenGL, down as in DirectX. Default: up");
    for (const shorthand_option& o : shorthand_options()) {
        const std::string group = o.flow_only ? "Flow, for --map curl" : applies_to_files(o.name) ? "Graph" : "Noise";
        add(group, "--" + o.name, o.takes_word ? "WORD" : "NUMBER", o.help);
    }
    add("Options", "--threads", "NUMBER", "How many threads to use. Default: 0, one for each hardware thread");
    app.add_flag("-q,--quiet")->description("Print only errors");
    app.set_version_flag("--version", "eddy-bake " EDDY_BAKE_VERSION);
    app.footer("Examples:\n"
               "  eddy-bake world.eddy --field height --set sea_level=70 --seed 42 -o world.r16\n"
               "  eddy-bake --basis perlin --fractal fbm --octaves 6 --size 513x513 -o hills.r16\n"
               "  eddy-bake --tile 512 --map normal --bits 8 -o bumps.png\n"
               "  eddy-bake --octaves 2 --size 32x32x32 -o wind.fga");
}

[[noreturn]] void refuse_extra(const CLI::App& app, const std::string& word) {
    if (!word.starts_with('-'))
        throw std::invalid_argument(in_quotes(word) + " is a second file. Name the one to write with -o");
    const std::string name = word.substr(0, word.find('='));
    eddy::name_suggestion nearest(name);
    for (const CLI::Option* option : app.get_options()) nearest.consider(option->get_name());
    throw std::invalid_argument("there is no option " + in_quotes(name) + nearest.text());
}

std::optional<arguments> parsed(std::vector<std::string> words) {
    CLI::App app("Bakes eddy's noise to a heightmap, a normal map, a texture or a volume.", "eddy-bake");
    app.option_defaults()->ignore_case();
    app.allow_windows_style_options(false);
    app.allow_extras();
    declare(app);
    try {
        std::ranges::reverse(words);
        app.parse(words);
    } catch (const CLI::Success& done) {
        app.exit(done);
        return {};
    } catch (const CLI::ParseError& error) {
        throw std::invalid_argument(error.what());
    }
    if (const auto extras = app.remaining(); !extras.empty()) refuse_extra(app, extras[0]);
    arguments given;
    for (const CLI::Option* option : app.parse_order()) given.typed[option->get_name()] = option->results();
    return given;
}

void read_output(const arguments& given, job& j) {
    if (!given.has("--output") && !given.has("--print-graph"))
        throw std::invalid_argument("name a file to write, as in: eddy-bake -o noise.png");
    j.path = trimmed(given.text("--output", "noise.png"));
    const std::string extension = tidy(in_utf8(path_of(j.path).extension()));
    const auto found = std::ranges::find(formats(), extension, &format::extension);
    if (found == formats().end()) throw std::invalid_argument(refusal("--output's extension", extensions(), extension));
    j.format = &*found;

    std::vector<std::string> names;
    for (const map m : j.format->maps) names.push_back(map_names[static_cast<std::size_t>(m)]);
    j.map = j.format->maps[given.word("--map", names, j.format->in_words())];
    names.clear();
    for (const int bits : j.format->bits) names.push_back(std::to_string(bits));
    j.bits = j.format->bits[given.word("--bits", names, j.format->in_words())];
    j.fast = given.word("--compression", {"small", "fast"}) == 1;
}

void read_range(const arguments& given, job& j) {
    j.range_of_samples = tidy(given.text("--range")) == "samples";
    if (!given.has("--range") || j.range_of_samples) return;
    const auto ends = read_vector(given.text("--range"));
    if (ends.size() != 2 || !(ends[1] - ends[0] >= 1e-30 && ends[1] - ends[0] <= 1e39))
        given.refuse("--range", "the word samples, or LOW,HIGH with LOW below HIGH");
    j.range = {ends[0], ends[1]};
}

void warn_of_idle_options(const arguments& given, job& j) {
    const auto warn = [&](const std::string& name, bool matters) {
        if (!matters && given.has(name)) j.warnings.push_back(idle_warning(name));
    };
    warn("--relief", j.map == map::normal);
    warn("--green", j.map == map::normal);
    warn("--range", j.needs_range());
    warn("--columns", j.volume && j.format->image);
    warn("--compression", j.format->extension == ".png");
}

} // namespace

std::optional<job> read_command_line(std::vector<std::string> words) {
    const auto given = parsed(std::move(words));
    if (!given) return {};
    job j;
    read_output(*given, j);
    j.volume = is_volume(*given, *j.format);
    if (given->has("--print-graph")) {
        if (!(std::cout << read_graph(*given, j).text() << std::flush))
            throw std::runtime_error("cannot print the graph");
        return {};
    }
    read_field(*given, j);
    read_grid(*given, j);
    read_range(*given, j);
    // A graph's features may be so small that the usual relief would lay every normal flat.
    if (given->has("graph") && j.field.output.feature_size() > 0)
        j.relief = std::min(j.relief, j.field.output.feature_size());
    j.relief = given->number("--relief", {-1e6, 1e6}, j.relief);
    j.green_up = given->word("--green", {"up", "down"}) == 0;
    j.threads = static_cast<int>(given->number("--threads", {.low = 0, .high = 4096, .whole = true}, 0));
    if (j.threads == 0) j.threads = static_cast<int>(std::thread::hardware_concurrency());
    j.threads = std::clamp(j.threads, 1, 64); // Each holds a band of samples, and one thread writes them all.
    j.quiet = given->has("--quiet");
    warn_of_idle_options(*given, j);
    return j;
}

} // namespace tools
