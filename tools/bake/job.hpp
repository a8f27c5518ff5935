// One run of eddy-bake, after its options are checked.
#pragma once

#include "baked_field.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tools {

struct format;

enum class map { height, normal, curl };

struct job {
    baked_field field;
    tools::map map = map::height;
    const tools::format* format = nullptr;
    std::string path; ///< In UTF-8.
    bool volume = false;
    std::array<std::int64_t, 3> size{1, 1, 1};
    std::array<std::int64_t, 3> first{};
    std::array<float, 3> step{1, 1, 1};
    bool too_coarse = false;  ///< Whether the step is the default, and jumps over the field's features.
    std::int64_t columns = 1; ///< How many slices lie side by side in an atlas.
    int bits = 16;            ///< 32 stands for floats, which are not mapped from a range.
    std::optional<eddy::interval> range;
    bool range_of_samples = false;
    bool fast = false;
    double relief = 64; ///< In units.
    bool green_up = true;
    int threads = 1;
    bool quiet = false;
    std::vector<std::string> warnings;

    std::int64_t samples() const { return size[0] * size[1] * size[2]; }

    /// The sides of the image that holds all slices.
    std::int64_t width() const { return size[0] * columns; }
    std::int64_t height() const { return size[1] * size[2] / columns; }

    bool needs_range() const { return bits < 32 || map == map::normal; }
};

} // namespace tools
