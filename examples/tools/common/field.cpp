// Each adaptor wraps an any_field and is stored as one, so the types to compile add up and do not multiply.
#include "field.hpp"

#include "cores.hpp"

namespace tools {
namespace {

template <int N>
eddy::any_field<N> summed(const settings& s) {
    const auto core = s.basis == "cellular" ? cellular_core<N>(s.seed) : lattice_core<N>(s.basis, s.seed);
    // One octave has the bits of `scale`, and spares a stored type.
    const eddy::fractal_options options{.octaves = s.fractal == "none" ? 1 : s.octaves,
                                        .frequency = s.frequency,
                                        .lacunarity = s.lacunarity,
                                        .gain = s.gain,
                                        .rotation = s.rotation};
    if (s.fractal == "turbulence") return eddy::turbulence(core, options);
    if (s.fractal == "ridged") return eddy::ridged(core, options);
    return eddy::fbm(core, options);
}

template <int N>
eddy::any_field<N> warped(const settings& s) {
    if (s.warp == 0) return summed<N>(s);
    return eddy::warp(summed<N>(s), summed<N>(displacement_of(s)), {.strength = s.warp});
}

template <int N>
eddy::any_field<N> at_time(const settings& s) {
    if constexpr (N == 2) {
        if (s.time) return eddy::evolve(warped<3>(s), *s.time);
    }
    return warped<N>(s);
}

} // namespace

template <int N>
eddy::any_field<N> make_field(const settings& s) {
    if (s.tile == 0) return at_time<N>(s);
    return eddy::tile(at_time<N>(s), s.tile);
}

template eddy::any_field<2> make_field<2>(const settings&);
template eddy::any_field<3> make_field<3>(const settings&);

} // namespace tools
