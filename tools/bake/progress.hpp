// A progress bar on the terminal, for long work.
#pragma once

#include "system.hpp"

#include <chrono>
#include <cstdint>
#include <iostream>
#include <string>

namespace tools {

/// Work is long if it has many samples, or has taken half a second. The destructor erases the bar.
class progress {
public:
    progress(std::int64_t samples, bool quiet) : samples_(samples), wanted_(!quiet && errors_go_to_a_terminal()) {}
    progress(const progress&) = delete;
    progress& operator=(const progress&) = delete;
    ~progress() {
        if (shown_ >= 0) std::cerr << '\r' + std::string(width + 7, ' ') + '\r';
    }

    void add(std::int64_t samples) {
        done_ += samples;
        const auto percent = static_cast<int>(done_ * 100 / samples_);
        const bool long_work = samples_ >= 1 << 24 || clock::now() - start_ > std::chrono::milliseconds(500);
        if (!wanted_ || !long_work || percent == shown_) return;
        shown_ = percent;
        std::string bar(static_cast<std::size_t>(percent * width / 100), '#');
        bar.resize(width, '.');
        std::cerr << "\r[" + bar + "] " + std::to_string(percent) + '%';
    }

private:
    using clock = std::chrono::steady_clock;
    static constexpr int width = 40;

    std::int64_t samples_;
    bool wanted_;
    std::int64_t done_ = 0;
    int shown_ = -1;
    clock::time_point start_ = clock::now();
};

} // namespace tools
