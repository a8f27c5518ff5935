// The cores as any_fields of 2 or 3 dimensions. They have files of their own so that they compile in parallel.
#pragma once

#include <eddy/eddy.hpp>

#include <cstdint>
#include <string_view>

namespace tools {

/// `basis` is "value", "perlin" or "simplex".
template <int N>
eddy::any_field<N> lattice_core(std::string_view basis, std::uint64_t seed);

template <int N>
eddy::any_field<N> cellular_core(std::uint64_t seed);

} // namespace tools
