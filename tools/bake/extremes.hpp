// The lowest and the highest of many samples.
#pragma once

#include "batches.hpp"

#include <cmath>
#include <limits>

namespace tools {

/// Of the finite samples. While there are none, `low` is above `high`.
struct extremes {
    float low = std::numeric_limits<float>::max();
    float high = -std::numeric_limits<float>::max();
    bool all_finite = true;

    void add(const extremes& other) {
        *this = {std::min(low, other.low), std::max(high, other.high), all_finite && other.all_finite};
    }

    void add(std::span<const float> values) {
        in_batches(values, [&](const batch& some, std::size_t /*first*/, std::size_t /*count*/) {
            // Few batches hold a new extreme, and this finds the others in SIMD.
            int inside = 0;
            for (const float x : some) inside += int{x >= low} & int{x <= high};
            if (inside == batch_size) return;
            for (const float x : some) add(std::isfinite(x) ? extremes{x, x} : extremes{.all_finite = false});
        });
    }
};

} // namespace tools
