// One run of eddy-bake, after its options are checked.
#pragma once

#include "../common/choices.hpp"

#include <array>
#include <cstdint>
#include <filesystem>

namespace tools {

struct format;

enum class map { height, normal, curl };

struct job {
    tools::settings settings;
    tools::map map = map::height;
    const tools::format* format = nullptr;
    std::filesystem::path path;
    int dimensions = 2;
    std::array<std::int64_t, 3> size{1, 1, 1};
    std::array<std::int64_t, 3> first{};
    float step = 1;
    int bits = 16;
    double relief = 64;
    bool green_up = true;
    int threads = 0;
    bool quiet = false;

    /// The numbers in one sample. A 2D flow has a z of 0.
    int channels() const { return map == map::height ? 1 : 3; }
    std::int64_t samples() const { return size[0] * size[1] * size[2]; }
};

} // namespace tools
