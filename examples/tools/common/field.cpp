// Each adaptor wraps an any_field and is stored as one, so the types to compile add up and do not multiply.
#include "field.hpp"

namespace tools {
namespace {

template <int N>
eddy::any_field<N> core_of(const settings& s) {
    if (s.basis == "cellular") return eddy::cellular{.seed = s.seed};
    if (s.basis == "value") return eddy::value{.seed = s.seed};
    if (s.basis == "perlin") return eddy::perlin{.seed = s.seed};
    return eddy::simplex{.seed = s.seed};
}

template <int N>
eddy::any_field<N> summed(const settings& s) {
    const auto core = core_of<N>(s);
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

template <int N>
eddy::any_vector_field<N> make_flow(const settings& s) {
    const auto potential = eddy::with_speed(make_field<N>(s), s.speed);
    if (s.obstacle == 0) return eddy::curl(potential);
    eddy::vec<double, N> centre;
    centre.x = s.obstacle_x;
    centre.y = s.obstacle_y;
    if constexpr (N == 3) centre.z = s.obstacle_z;
    return eddy::curl(eddy::boundary(potential, eddy::sphere{centre, s.obstacle}, {.width = s.obstacle}));
}

template eddy::any_vector_field<2> make_flow<2>(const settings&);
template eddy::any_vector_field<3> make_flow<3>(const settings&);
template eddy::any_field<2> make_field<2>(const settings&);
template eddy::any_field<3> make_field<3>(const settings&);

} // namespace tools
