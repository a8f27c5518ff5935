// Code that must not compile. misuse.sh builds each case, and looks for the text after its number.
#include <eddy/eddy.hpp>
#if CASE > 100
#include <eddy/shader.hpp>
#endif

#include <cmath>
#include <vector>

using namespace eddy;

int main() {
    [[maybe_unused]] constexpr perlin noise;
    [[maybe_unused]] std::vector<vec<float, 2>> points;
    [[maybe_unused]] std::vector<float> numbers;
#if CASE == 1 // curl needs a 2D or 3D point
    curl(noise)(1.0F);
#elif CASE == 2   // a point has 1 to 4 dimensions
    noise(1, 2, 3, 4, 5);
#elif CASE == 3   // evolve adds a dimension, and there is no fifth
    evolve(noise, 1)(1, 2, 3, 4);
#elif CASE == 4   // Write curl(evolve(potential, t))
    evolve(curl(noise) * 2, 1);
#elif CASE == 5   // octaves must be from 1 to 32
    [[maybe_unused]] constexpr auto field = fbm(noise, {.octaves = 0});
#elif CASE == 6   // differ in dimensions
    translate(noise, {1, 2, 3})(1, 2);
#elif CASE == 7   // warp needs a scalar displacement, or a vector one with the point's dimensions
    warp(noise, stack(noise, noise, noise))(1, 2);
#elif CASE == 8   // a potential is a scalar field, or in 3D a field of 3D vectors
    curl(stack(noise, noise))(1, 2);
#elif CASE == 9   // this field gives vectors, so the output must hold vectors of that size
    evaluate(curl(noise), points, numbers);
#elif CASE == 10  // this field gives numbers, so the output must hold float, double
    evaluate(noise, points, points);
#elif CASE == 11  // Write curl(boundary(potential, ...))
    boundary(curl(noise), sphere{{0, 0}, 1});
#elif CASE == 12  // advect needs a vector field
    advect(noise, points, {});
#elif CASE == 13  // cellular noise needs 2 to 4 dimensions
    cellular{}(1.0F);
#elif CASE == 14  // any_field<N> holds a scalar field
    const any_field<2> held = curl(noise);
#elif CASE == 15  // specialise eddy::vector_traits
    noise(numbers);
#elif CASE == 16  // an adaptor hides this obstacle's motion
    boundary(noise, warp(moving(sphere{{0, 0}, 1}, {1, 0}), noise));
#elif CASE == 17  // Write curl(noise + uniform_wind(...))
    curl(noise) + uniform_wind({1, 0});
#elif CASE == 18  // Write eddy::select(condition, a, b)
    as_field([](auto p) { return p.x > 0 ? p.x : p.y; })(1, 2);
#elif CASE == 19  // lambda_must_use_eddy_sin_not_std_sin
    as_field([](auto p) { return std::sin(p.x); })(1, 2);
#elif CASE == 20  // generic
    map([](float x) { return x * 2; }, noise)(1, 2);
#elif CASE == 21  // the point and this any_field differ in dimensions
    const any_field<3> density = any_field<2>(noise) - coord::y;
#elif CASE == 22  // the point and this any_field differ in dimensions
    evaluate(any_field<3>(noise), points, numbers);
#elif CASE == 23  // with_speed takes a potential or a flow
    with_speed(gradient(stack(noise, noise, noise)), 1)(1, 2, 3);
#elif CASE == 24  // write evolve(transform(noise, oblique_xy), 0)
    transform(noise, oblique_xz)(1, 2);
#elif CASE == 25  // comparisons can't be chained
    0 < noise < 0.5;
#elif CASE == 26  // comparisons can't be chained
    0.5 >= any_field<2>(noise) > 0;
#elif CASE == 101 // a callable of plain floats can't be traced
    to_glsl<1>([](float x) { return x; }, "f");
#endif
}
