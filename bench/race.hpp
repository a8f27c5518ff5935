// Times two pieces of work in turns, so that whatever else the machine does slows both alike.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <random>
#include <string>
#include <vector>

namespace bench {

struct result {
    double ours;   ///< Median nanoseconds per sample.
    double theirs; ///< The same for the other side.
    double ratio;  ///< The median over the rounds of theirs / ours.
};

inline double seconds(const std::function<void()>& work, int repeats) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < repeats; ++i) work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / repeats;
}

inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

/// Each of 21 rounds gives each side about 5 ms, and at least one call.
inline result race(std::size_t samples, const std::function<void()>& ours, const std::function<void()>& theirs) {
    const auto repeats_for = [](const std::function<void()>& work) {
        work();
        return static_cast<int>(0.005 / seconds(work, 1)) + 1;
    };
    const int our_repeats = repeats_for(ours);
    const int their_repeats = repeats_for(theirs);
    std::vector<double> our_times;
    std::vector<double> their_times;
    std::vector<double> ratios;
    for (int round = 0; round < 21; ++round) {
        our_times.push_back(seconds(ours, our_repeats));
        their_times.push_back(seconds(theirs, their_repeats));
        ratios.push_back(their_times.back() / our_times.back());
    }
    const double per_sample = 1e9 / static_cast<double>(samples);
    return {median(our_times) * per_sample, median(their_times) * per_sample, median(ratios)};
}

inline std::string filter;

/// The program's argument, if it has one, picks the rows whose name contains it.
inline void start(int argc, char** argv) { filter = argc > 1 ? argv[1] : ""; }

/// Runs a race and prints it as a row of a Markdown table. Returns the ratio, or 0 if the row is not wanted.
inline double row(const std::string& work, std::size_t samples, const std::function<void()>& ours,
                  const std::function<void()>& theirs) {
    if (work.find(filter) == std::string::npos) return 0;
    const result r = race(samples, ours, theirs);
    std::printf("| %-52s | %7.3f | %7.3f | %6.2f |\n", work.c_str(), r.ours, r.theirs, r.ratio);
    static_cast<void>(std::fflush(stdout));
    return r.ratio;
}

inline void heading(const char* ours, const char* theirs) {
    std::printf("| %-52s | %7s | %7s | %6s |\n|---|--:|--:|--:|\n", "Work, in ns per sample", ours, theirs, "Ratio");
}

/// Coordinates spread evenly over [-100, 100].
inline std::vector<float> coordinates(std::size_t count, unsigned seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<float> anywhere(-100, 100);
    std::vector<float> values(count);
    for (float& x : values) x = anywhere(random);
    return values;
}

} // namespace bench
