#include "cores.hpp"

namespace tools {

template <int N>
eddy::any_field<N> cellular_core(std::uint64_t seed) {
    return eddy::cellular{.seed = seed};
}

template eddy::any_field<2> cellular_core<2>(std::uint64_t);
template eddy::any_field<3> cellular_core<3>(std::uint64_t);

} // namespace tools
