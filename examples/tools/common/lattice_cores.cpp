#include "cores.hpp"

namespace tools {

template <int N>
eddy::any_field<N> lattice_core(std::string_view basis, std::uint64_t seed) {
    if (basis == "value") return eddy::value{.seed = seed};
    if (basis == "perlin") return eddy::perlin{.seed = seed};
    return eddy::simplex{.seed = seed};
}

template eddy::any_field<2> lattice_core<2>(std::string_view, std::uint64_t);
template eddy::any_field<3> lattice_core<3>(std::string_view, std::uint64_t);

} // namespace tools
