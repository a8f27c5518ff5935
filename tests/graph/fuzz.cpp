// The target of scripts/fuzz.
#include "exercise.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string broken = exercise({reinterpret_cast<const char*>(data), size});
    if (broken.empty()) return 0;
    std::puts(broken.c_str());
    std::abort();
}
