#include "graph_source.hpp"

#include "../common/shorthand.hpp"
#include "formats.hpp"
#include "grid_options.hpp"
#include "system.hpp"

#include <eddy/graph.hpp>

#include <cerrno>
#include <cstring>

namespace tools {
namespace {

/// A file's text in UTF-8. It may also be in UTF-16 with a byte order mark, as Notepad and PowerShell save it.
std::string text_in(const std::string& name) {
    const auto unreadable = [&](const std::string& why) {
        return std::invalid_argument("cannot read " + name + ": " + why);
    };
    std::error_code ignored;
    if (std::filesystem::is_directory(path_of(name), ignored)) throw unreadable("it is a folder");
    std::ifstream file(path_of(name), std::ios::binary);
    if (!file) {
        const std::string why = std::strerror(errno);
        // Notepad adds this, and Explorer hides it.
        const bool as_text = std::filesystem::exists(path_of(name + ".txt"), ignored);
        throw unreadable(why + (as_text ? ". Did you mean " + name + ".txt?" : ""));
    }
    constexpr std::size_t most = (std::size_t{8} << 20) + 2; // The longest graph, in UTF-16.
    std::string bytes;
    for (char part[4096]; file.read(part, sizeof part).gcount() > 0;) {
        bytes.append(part, static_cast<std::size_t>(file.gcount()));
        if (bytes.size() > most) throw unreadable("a graph's text may have up to 4 MiB");
    }
    const bool big_endian = bytes.starts_with("\xFE\xFF");
    if (!big_endian && !bytes.starts_with("\xFF\xFE")) return bytes;

    std::u16string units(bytes.size() / 2, 0);
    for (std::size_t i = 0; i < 2 * units.size(); ++i)
        units[i / 2] |= static_cast<char16_t>(static_cast<unsigned char>(bytes[i]) << (i % 2 == big_endian ? 0 : 8));
    try {
        return in_utf8(units); // A path is the standard library's one converter that is not deprecated.
    } catch (const std::exception&) {
        throw unreadable("it starts as UTF-16, but is not valid as that. Save it as UTF-8");
    }
}

/// In the form that editors can jump to.
[[noreturn]] void refuse_graph(const arguments& given, const eddy::graph_problem& problem,
                               const std::string& note = "") {
    if (!given.has("graph")) throw std::invalid_argument(problem.cause + note);
    const std::string place =
        problem.line > 0 ? ':' + std::to_string(problem.line) + ':' + std::to_string(problem.column) : "";
    throw std::invalid_argument(trimmed(given.text("graph")) + place + ": " + problem.cause + note);
}

eddy::graph from_shorthand(const arguments& given, job& j) {
    std::vector<std::pair<std::string, std::string>> options;
    for (const shorthand_option& o : shorthand_options()) {
        if (given.has("--" + o.name)) options.emplace_back(o.name, given.text("--" + o.name));
    }
    const shorthand_graph made = graph_for(options, j.volume ? 3 : 2);
    if (!made.refusals.empty()) throw std::invalid_argument("--" + made.refusals[0]);
    const bool flows = j.map == map::curl || trimmed(given.text("--field")) == "flow";
    for (const shorthand_option& o : shorthand_options()) {
        if (given.has("--" + o.name) && ((o.flow_only && !flows) || std::ranges::count(made.idle, o.name) > 0))
            j.warnings.push_back(idle_warning("--" + o.name));
    }
    return eddy::parse(made.text);
}

bool sets_time(const arguments& given) { return tidy(given.text("--time", "off")) != "off"; }

eddy::graph from_file(const arguments& given) {
    for (const shorthand_option& o : shorthand_options()) {
        if (given.has("--" + o.name) && !applies_to_files(o.name))
            throw std::invalid_argument("--" + o.name + " cannot change the graph in " + given.text("graph") +
                                        ". Edit the file, or give it a param and use --set");
    }
    eddy::graph graph = eddy::parse(text_in(trimmed(given.text("graph"))));
    if (given.has("--seed")) {
        const auto seed = read_seed(given.text("--seed"));
        if (!seed) given.refuse("--seed", seed_rule);
        graph = graph.with_seed(*seed);
    }
    return sets_time(given) ? graph.with("time", given.number("--time", {-1e15, 1e15}, 0)) : graph;
}

std::string name_in(const std::string& setting) { return trimmed(setting.substr(0, setting.find('='))); }

eddy::graph with_setting(const eddy::graph& graph, const std::string& setting) {
    if (setting.find('=') == std::string::npos) throw std::invalid_argument(refusal("--set", "NAME=VALUE", setting));
    const std::string name = name_in(setting);
    const std::string typed = setting.substr(setting.find('=') + 1);
    const auto parameters = graph.parameters();
    const auto known = std::ranges::find(parameters, name, &eddy::graph_parameter::name);
    if (known == parameters.end()) return graph.with(name, 0); // The graph words the refusal.

    const std::size_t count = known->value.size();
    if (count == 1) {
        // A seed keeps the digits that a double would lose.
        if (const auto whole = read_seed(typed))
            return tidy(typed).starts_with('-') ? graph.with(name, static_cast<std::int64_t>(*whole))
                                                : graph.with(name, *whole);
        if (const auto x = read_number(typed)) return graph.with(name, *x);
        throw std::invalid_argument(refusal("--set " + name, "a number", typed));
    }
    const auto v = read_vector(typed);
    if (v.size() != count)
        throw std::invalid_argument(
            refusal("--set " + name, std::to_string(count) + " numbers with commas between", typed));
    return count == 2   ? graph.with(name, std::array{v[0], v[1]})
           : count == 3 ? graph.with(name, std::array{v[0], v[1], v[2]})
                        : graph.with(name, std::array{v[0], v[1], v[2], v[3]});
}

std::string output_name(const arguments& given, const eddy::graph& graph, map wanted) {
    const auto names = graph.outputs();
    if (names.empty()) refuse_graph(given, {0, 0, "the graph defines no output. Write one as in height = perlin()"});
    const std::string usual = wanted == map::curl ? "flow" : "height";
    if (given.has("--field") || std::ranges::count(names, usual) > 0) return trimmed(given.text("--field", usual));
    // Otherwise it is the last one that is a field, and not only a number or a vector.
    const eddy::graph_outline outline(graph);
    const auto& all = outline.document().definitions;
    const auto last = std::find_if(all.rbegin(), all.rend(), [&](const eddy::graph_definition& d) {
        return std::ranges::any_of(std::array{3, 2, 4, 1}, [&](int n) { return outline.width(d.root, n).has_value(); });
    });
    return last != all.rend() ? last->name : names.back();
}

void warn_of_idle_parameters(const arguments& given, job& j) {
    const auto check = [&](const std::string& option, const std::string& parameter) {
        if (std::ranges::count(j.field.output.parameters(), parameter) == 0)
            j.warnings.push_back(option + " has no effect, because " + j.field.name + " does not depend on it");
    };
    for (const std::string& setting : given.all("--set")) check("--set " + name_in(setting), name_in(setting));
    if (sets_time(given)) check("--time", "time");
}

} // namespace

bool applies_to_files(const std::string& name) { return name == "seed" || name == "time"; }

eddy::graph read_graph(const arguments& given, job& j) {
    eddy::graph graph = given.has("graph") ? from_file(given) : from_shorthand(given, j);
    if (graph.parameters().empty()) refuse_graph(given, graph.problem());
    for (const std::string& setting : given.all("--set")) graph = with_setting(graph, setting);
    if (!graph) refuse_graph(given, graph.problem());
    return graph;
}

void read_field(const arguments& given, job& j) {
    const eddy::graph graph = read_graph(given, j);
    const std::string name = output_name(given, graph, j.map);
    const auto exists_in = [&](int dimensions) { return static_cast<bool>(graph.output(name, dimensions)); };
    // An image is a slice if the field only exists in 3D, or if a z is given.
    const bool sliced = !j.volume && (first_of(given).size() == 3 || !exists_in(2)) && exists_in(3);
    const int dimensions = j.volume || sliced ? 3 : 2;
    const auto check = [&](const eddy::graph_problem& problem) {
        if (!problem.cause.empty()) refuse_graph(given, problem);
    };
    j.field = {graph, name, graph.output(name, dimensions)};
    if (const auto problem = j.field.output.problem(); !problem.cause.empty())
        refuse_graph(given, problem,
                     problem.line == 0 ? "\n--field takes " + either(graph.outputs())
                     : exists_in(2)
                         ? "\nA volume needs a 3D field, and " + name + " is 2D. Write its vectors as [x, y, z]"
                         : "");
    warn_of_idle_parameters(given, j);

    // A graph's own output is written as it is, if the format can do that and no other map is asked for.
    const bool chosen = given.has("graph") || given.has("--field");
    if (chosen && !given.has("--map") && std::ranges::count(j.format->maps, map::height) > 0) j.map = map::height;
    if (j.map == map::curl && j.field.components() == 1) {
        j.field = j.field.inside("curl");
        check({0, 0, j.field.output.problem().cause});
    }
    const std::string has = name + " has " + std::to_string(j.field.components()) +
                            (j.field.components() == 1 ? " component" : " components");
    if (j.map == map::normal && j.field.components() != 1) check({0, 0, "normals need a scalar field, but " + has});
    if (!j.format->holds(components_of(j)))
        check({0, 0,
               has + ", which is too many" + j.format->in_words() + ". Choose another --field, or use .exr or .dds"});
}

} // namespace tools
