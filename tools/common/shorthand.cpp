#include "shorthand.hpp"

#include "text.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tools {
namespace {

enum class scope { field, fractal, flow, obstacle, obstacle_3d };

struct option {
    std::string name;
    std::string usual;
    std::string help;
    tools::scope scope = scope::field;
    std::optional<limits> numbers = {};
    std::vector<std::string> words = {}; ///< With neither numbers nor words, it takes a seed.

    bool takes_seed() const { return !numbers && words.empty(); }

    std::string rule() const {
        if (takes_seed()) return seed_rule;
        std::vector<std::string> each = words;
        if (numbers) each.push_back(numbers->rule());
        return either(each);
    }

    /// The value as a graph spells it, if it is accepted.
    std::optional<std::string> read(const std::string& typed) const {
        if (std::ranges::count(words, tidy(typed)) > 0) return tidy(typed);
        if (const auto x = numbers ? numbers->read(typed) : std::nullopt) return written(*x);
        if (const auto seed = takes_seed() ? read_seed(typed) : std::nullopt) return std::to_string(*seed);
        return {};
    }
};

// The limits keep every octave's coordinates finite in float, so the library accepts any combination of them.
const std::vector<option>& all_options() {
    constexpr limits length{.low = -1e6, .high = 1e6};
    constexpr limits size{.low = 0.001, .high = 1e6, .or_zero = true};
    // clang-format off
    static const std::vector<option> all = {
        {"basis", "simplex", "The noise that each octave is made of", scope::field, {},
         {"value", "perlin", "simplex", "isotropic", "cellular"}},
        {"seed", "0", "Which of the 2^64 patterns"},
        {"frequency", "0.005", "Cells per unit in the first octave", scope::field, limits{1e-6, 1000}},
        {"fractal", "fbm", "How the octaves add up", scope::field, {}, {"none", "fbm", "turbulence", "ridged"}},
        {"octaves", "5", "Layers of ever finer detail", scope::fractal, limits{.low = 1, .high = 32, .whole = true}},
        {"lacunarity", "2", "The frequency's factor from octave to octave", scope::fractal, limits{0.25, 4}},
        {"gain", "0.5", "The weight's factor from octave to octave", scope::fractal, limits{0, 2}},
        {"rotation", "0", "Radians from octave to octave, to hide the lattice", scope::fractal, limits{-7, 7}},
        {"warp", "0", "How far a second noise pushes each point, in units", scope::field, length},
        {"tile", "0", "The period in units, or 0 for no repeats", scope::field, size},
        {"time", "off", "The graph's time. It slices noise of one more dimension at this depth", scope::field, length, {"off"}},
        {"speed", "60", "The flow's typical speed, in units per second", scope::flow, limits{0, 1e6}},
        {"obstacle", "0", "The radius of a ball that the flow slides around, or 0 for none", scope::flow, size},
        {"obstacle-x", "256", "The ball's centre along x", scope::obstacle, length},
        {"obstacle-y", "256", "The ball's centre along y", scope::obstacle, length},
        {"obstacle-z", "256", "The ball's centre along z", scope::obstacle_3d, length},
    };
    // clang-format on
    return all;
}

/// Each option's value, as `option::read` gives it.
using option_values = std::map<std::string, std::string>;

/// The gradient noise that serves unless another is named. Simplex noise cannot tile in 4D.
std::string usual_basis(const option_values& v, int dimensions) {
    return dimensions == 3 && v.at("time") != "off" && v.at("tile") != "0" ? "isotropic" : "simplex";
}

/// Why the values cannot be combined, or "".
std::string conflict_in(const option_values& v, int dimensions, bool names_basis) {
    const auto number = [&](const char* name) { return read_number(v.at(name)).value_or(0); };
    if (number("tile") == 0) return "";
    if (number("rotation") != 0) return "a rotation turns the lattice off the axes, so it cannot tile";
    if (names_basis && v.at("basis") == "simplex" && usual_basis(v, dimensions) != "simplex")
        return "a volume with a time is 4D, where simplex noise cannot tile. Leave the basis out, or choose another";
    const bool one_octave = v.at("fractal") == "none" || number("gain") == 0;
    const double rise = one_octave ? 1 : std::max(std::pow(number("lacunarity"), number("octaves") - 1), 1.0);
    if (v.at("basis") == "value" && number("tile") * (number("frequency") * rise) < 1.5)
        return "value noise with one cell in a tile is constant. Raise the frequency or the tile";
    return "";
}

bool has_effect(scope of, const option_values& v, int dimensions) {
    if (of == scope::fractal) return v.at("fractal") != "none";
    if (of == scope::obstacle_3d && dimensions != 3) return false;
    return of == scope::field || of == scope::flow || v.at("obstacle") != "0";
}

std::string core(const std::string& basis, const std::string& seed) {
    return basis + (seed == "0" ? "()" : "(seed = " + seed + ")");
}

std::string octaves_of(const option_values& v) {
    const std::string source = core(v.at("basis"), v.at("seed"));
    // A scale has the same values as one octave, but its bounds are rounded another way.
    if (v.at("fractal") == "none") return "fbm(" + source + ", octaves = 1, frequency = " + v.at("frequency") + ")";
    std::string call = v.at("fractal") + "(" + source;
    for (const std::string name : {"octaves", "frequency", "lacunarity", "gain"})
        call += ", " + name + " = " + v.at(name);
    return call + (v.at("rotation") == "0" ? ")" : ", rotation = " + v.at("rotation") + ")");
}

std::string text_of(const option_values& v, int dimensions) {
    std::string text = "eddy 1\n";
    const auto define = [&](std::string name, const std::string& expression) {
        name.resize(std::max<std::size_t>(name.size(), 6), ' ');
        text += name + " = " + expression + '\n';
    };
    if (v.at("time") != "off") define("param time", v.at("time"));

    std::string height = octaves_of(v);
    if (v.at("warp") != "0" || v.at("time") != "off" || v.at("tile") != "0")
        define("noise", std::exchange(height, "noise"));
    if (v.at("warp") != "0") {
        const std::string next_seed = std::to_string(read_seed(v.at("seed")).value_or(0) + 1);
        define("push", "fbm(" + core(usual_basis(v, dimensions), next_seed) +
                           ", octaves = 2, frequency = " + v.at("frequency") + ")");
        height = "warp(noise, push, strength = " + v.at("warp") + ")";
    }
    if (v.at("time") != "off") height = "evolve(" + height + ", time)";
    if (v.at("tile") != "0") height = "tile(" + height + ", " + v.at("tile") + ")";
    define("height", height);

    std::string potential = "with_speed(height, " + v.at("speed") + ")";
    if (const std::string& radius = v.at("obstacle"); radius != "0") {
        const std::string z = dimensions == 3 ? ", " + v.at("obstacle-z") : "";
        define("ball", "sphere([" + v.at("obstacle-x") + ", " + v.at("obstacle-y") + z + "], " + radius + ")");
        potential = "boundary(" + potential + ", ball, width = " + radius + ")";
    }
    define("flow", "curl(" + potential + ")");
    return text;
}

} // namespace

shorthand_graph graph_for(const std::vector<std::pair<std::string, std::string>>& options, int dimensions) {
    shorthand_graph made;
    option_values now;
    for (const option& o : all_options()) now[o.name] = o.usual;
    option_values typed;
    for (const auto& [name, text] : options) {
        if (now.contains(tidy(name))) typed[tidy(name)] = text;
        else made.refusals.push_back("there is no setting named " + in_quotes(name));
    }
    // In the table's order, an option comes after those that decide whether it conflicts or has an effect.
    for (const option& o : all_options()) {
        if (!typed.contains(o.name)) continue;
        const auto value = o.read(typed[o.name]);
        now[o.name] = value.value_or(o.usual);
        if (!value) {
            made.refusals.push_back(refusal(o.name, o.rule(), typed[o.name]));
        } else if (const std::string conflict = conflict_in(now, dimensions, typed.contains("basis"));
                   !conflict.empty()) {
            made.refusals.push_back(o.name + " is ruled out: " + conflict);
            now[o.name] = o.usual;
        } else if (!has_effect(o.scope, now, dimensions)) {
            made.idle.push_back(o.name);
        }
    }
    if (now["basis"] == "simplex") now["basis"] = usual_basis(now, dimensions);
    made.text = text_of(now, dimensions);
    return made;
}

std::vector<shorthand_option> shorthand_options() {
    std::vector<shorthand_option> all;
    for (const option& o : all_options())
        all.push_back({o.name, o.help + ".\nTakes " + o.rule() + ". Default: " + o.usual, !o.numbers && !o.takes_seed(),
                       o.scope >= scope::flow});
    return all;
}

} // namespace tools
