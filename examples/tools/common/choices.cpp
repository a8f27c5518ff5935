#include "choices.hpp"

#include "text.hpp"

#include <algorithm>
#include <cmath>

namespace tools {
namespace {

template <class... F>
struct overloaded : F... {
    using F::operator()...;
};
template <class... F>
overloaded(F...) -> overloaded<F...>;

template <class T, class Found>
bool assign(T& value, const std::optional<Found>& found) {
    if (found) value = *found;
    return found.has_value();
}

double finest_frequency(const settings& s) {
    const bool one_octave = s.fractal == "none" || s.gain == 0;
    return s.frequency * (one_octave ? 1 : std::max(std::pow(s.lacunarity, s.octaves - 1), 1.0));
}

} // namespace

// The limits keep every octave's coordinates finite in float, so the library accepts any combination of them.
const std::vector<choice>& choices() {
    constexpr limits length{.low = -1e6, .high = 1e6};
    constexpr limits size{.low = 0.001, .high = 1e6, .or_zero = true};
    constexpr slider across{0, 512, 1};
    // clang-format off
    static const std::vector<choice> all = {
        {"basis", "The noise that each octave is made of", &settings::basis,
         scope::field, {}, {}, {"value", "perlin", "simplex", "cellular"}},
        {"seed", "Which of the 2^64 patterns", &settings::seed},
        {"frequency", "Cells per unit in the first octave", &settings::frequency,
         scope::field, {1e-6, 1000}, {0.002, 0.125, 0}},
        {"fractal", "How the octaves add up", &settings::fractal,
         scope::field, {}, {}, {"none", "fbm", "turbulence", "ridged"}},
        {"octaves", "Layers of ever finer detail", &settings::octaves,
         scope::fractal, {.low = 1, .high = 32, .whole = true}, {1, 10, 1}},
        {"lacunarity", "The frequency's factor from octave to octave", &settings::lacunarity,
         scope::fractal, {0.25, 4}, {1, 4, 0.01}},
        {"gain", "The weight's factor from octave to octave", &settings::gain,
         scope::fractal, {0, 2}, {0, 1, 0.01}},
        {"rotation", "Radians from octave to octave, to hide the lattice", &settings::rotation,
         scope::fractal, {-7, 7}, {0, 1.57, 0.01}},
        {"warp", "How far a second noise pushes each point, in units", &settings::warp,
         scope::field, length, {0, 150, 1}},
        {"tile", "The period in units, or 0 for no repeats", &settings::tile,
         scope::field, size, {0, 512, 16}},
        {"time", "Slices 3D noise at this depth in units, so a 2D picture can churn", &settings::time,
         scope::field, length, {0, 1000, 0.5}},
        {"speed", "The flow's typical speed, in units per second", &settings::speed,
         scope::flow, {0, 1e6}, {0, 200, 1}},
        {"obstacle", "The radius of a ball that the flow slides around, or 0 for none", &settings::obstacle,
         scope::flow, size, {0, 160, 1}},
        {"obstacle-x", "The ball's centre along x", &settings::obstacle_x, scope::obstacle, length, across},
        {"obstacle-y", "The ball's centre along y", &settings::obstacle_y, scope::obstacle, length, across},
        {"obstacle-z", "The ball's centre along z", &settings::obstacle_z, scope::obstacle_3d, length, across},
    };
    // clang-format on
    return all;
}

std::string choice::rule() const {
    return std::visit(
        overloaded{[&](std::string settings::*) { return either(words); },
                   [](std::uint64_t settings::*) { return std::string("a whole number of up to 64 bits"); },
                   [&](double settings::*) { return limits.rule(); },
                   [&](std::optional<double> settings::*) { return "off or " + limits.rule(); }},
        member);
}

std::string choice::text(const settings& s) const {
    const overloaded write{[](const std::string& word) { return word; },
                           [](std::uint64_t seed) { return std::to_string(seed); }, [](double x) { return written(x); },
                           [](const std::optional<double>& x) { return x ? written(*x) : "off"; }};
    return std::visit([&](auto m) { return write(s.*m); }, member);
}

std::optional<std::string> choice::read(std::string_view typed, settings& s) const {
    const std::string plain = tidy(typed);
    const overloaded set{[&](std::string& word) {
                             word = plain;
                             return std::ranges::count(words, plain) > 0;
                         },
                         [&](std::uint64_t& seed) { return assign(seed, read_seed(plain)); },
                         [&](double& x) { return assign(x, limits.read(plain)); },
                         [&](std::optional<double>& x) {
                             x = limits.read(plain);
                             return x || plain == "off";
                         }};
    settings changed = s;
    if (!std::visit([&](auto m) { return set(changed.*m); }, member)) return refusal(name, rule(), typed);
    if (changed.tile > 0 && changed.rotation != 0)
        return name + " is ruled out: a rotation turns the lattice off the axes, so it cannot tile";
    if (changed.basis == "value" && changed.tile > 0 && changed.tile * finest_frequency(changed) < 1.5)
        return name + " is ruled out: value noise with one cell in a tile is constant. Raise the frequency or the tile";
    s = changed;
    return {};
}

bool choice::matters(const settings& s, product made) const {
    switch (scope) {
    case scope::fractal:
        return s.fractal != "none";
    case scope::flow:
        return made != product::values;
    case scope::obstacle:
        return made != product::values && s.obstacle > 0;
    case scope::obstacle_3d:
        return made == product::flow_3d && s.obstacle > 0;
    default:
        return true;
    }
}

} // namespace tools
