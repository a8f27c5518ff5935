// The choices that both tools offer. eddy-bake makes its options from `choices()`, and the playground its
// controls and links.
#pragma once

#include "text.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tools {

/// A value for each choice. It starts with the defaults.
struct settings {
    std::string basis = "simplex";
    std::uint64_t seed = 0;
    double frequency = 0.005;
    std::string fractal = "fbm";
    double octaves = 5;
    double lacunarity = 2;
    double gain = 0.5;
    double rotation = 0;
    double warp = 0;
    double tile = 0;
    std::optional<double> time;
    double speed = 60;
    double obstacle = 0;
    double obstacle_x = 256;
    double obstacle_y = 256;
    double obstacle_z = 256;
};

/// The useful part of those numbers. A step of 0 makes the slider logarithmic.
struct slider {
    double low = 0;
    double high = 0;
    double step = 0;
};

/// What a choice has an effect on.
enum class scope { field, fractal, flow, obstacle, obstacle_3d };

/// What is made from the field.
enum class product { values, flow_2d, flow_3d };

struct choice {
    std::string name;
    std::string help;
    std::variant<std::string settings::*, std::uint64_t settings::*, double settings::*,
                 std::optional<double> settings::*>
        member;
    tools::scope scope = scope::field;
    tools::limits limits = {};
    tools::slider slider = {};
    std::vector<std::string> words = {}; ///< All that it accepts, if it is a word.

    /// What it accepts, such as "a number from 0 to 2".
    std::string rule() const;

    /// Its value, as text that `read` turns back into exactly that.
    std::string text(const settings& s) const;

    /// Sets it from a user's text. If that is refused, it changes nothing and returns why.
    std::optional<std::string> read(std::string_view typed, settings& s) const;

    /// Whether it has any effect, given the other settings.
    bool matters(const settings& s, product made) const;
};

const std::vector<choice>& choices();

} // namespace tools
