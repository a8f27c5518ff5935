// Lets a test leave optimisations out, and count the work that is done. pipeline.cpp says how.
#pragma once

#include <cstddef>
#include <vector>

namespace support {

/// A set of optimisations has a bit for each.
inline constexpr unsigned every_optimisation = ~0U;

/// The empty set, each optimisation alone, and all of them.
std::vector<unsigned> optimisation_sets();

/// Leaves a set of optimisations out of the programs that this thread makes, until the end of the scope.
struct leaving_out {
    explicit leaving_out(unsigned optimisations);
    leaving_out(const leaving_out&) = delete;
    ~leaving_out();
};

/// How many samples of cores this thread's batches and grids have computed, with a shared walk counted once, and how
/// many fields it has recorded.
struct work_done {
    std::size_t scattered;
    std::size_t swept;
    std::size_t recordings;
};
work_done& work_so_far();

} // namespace support
