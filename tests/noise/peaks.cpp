// Repeats the searches behind the cores' ranges. At a point, the largest value that any seed could give is the
// sum over the corners of the weight times the best gradient's ramp. A climb from many starts finds its peak.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

template <int N>
double best_ramp(const vec<double, N>& from_corner) {
    double best = 0;
    for (int i = 0; i < 16; ++i) {
        double ramp = 0;
        for (int a = 0; a < N; ++a) ramp += detail::gradient_tables<N>[a].floats[i] * from_corner[a];
        best = std::max(best, ramp);
    }
    return best;
}

template <int N>
vec<double, N> cube_corner(int bits) {
    vec<double, N> corner{};
    for (int a = 0; a < N; ++a) corner[a] = bits >> a & 1;
    return corner;
}

/// The peak of `height` over the unit cube.
template <int N, class Height>
double climbed(const Height& height) {
    random_source roll;
    double peak = 0;
    for (int start = 0; start < 100; ++start) {
        vec<double, N> p = roll.point<N>(0.5) + 0.5;
        double here = height(p);
        for (int i = 0; i < 600; ++i) {
            const vec<double, N> next = clamp(p + roll.point<N>(0.3 * std::pow(0.98, i)), 0, 1);
            if (const double there = height(next); there > here) {
                p = next;
                here = there;
            }
        }
        peak = std::max(peak, here);
    }
    return peak;
}

} // namespace

TEST_CASE("no seed takes Perlin noise past 1") {
    in_dimensions<1, 2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        const double peak = climbed<dimensions>([](const vec<double, dimensions>& p) {
            double sum = 0;
            for (int bits = 0; bits < 1 << dimensions; ++bits) {
                const auto d = p - cube_corner<dimensions>(bits);
                double weight = 1;
                for (int a = 0; a < dimensions; ++a) {
                    const double t = 1 - std::abs(d[a]);
                    weight *= t * t * t * (10 - 15 * t + 6 * t * t);
                }
                sum += weight * best_ramp(d);
            }
            return sum;
        });
        CHECK(peak < 0.999);
        CHECK(peak > 0.96);
    });
}

TEST_CASE("no seed takes simplex noise past 1") {
    in_dimensions<1, 2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        using lattice = detail::simplex_lattice<dimensions>;
        const double peak = climbed<dimensions>([](const vec<double, dimensions>& skewed) {
            double sum = 0;
            for (int bits = 0; bits < 1 << dimensions; ++bits) {
                const vec<double, dimensions> d = lattice::unskew(skewed - cube_corner<dimensions>(bits));
                if (const double t = lattice::reach - dot(d, d); t > 0) sum += t * t * t * t * best_ramp(d);
            }
            return sum / detail::simplex_formula::peak[dimensions - 1];
        });
        CHECK(peak < 1 - 1e-5); // That leaves room for rounding in float.
        CHECK(peak > 0.999);
    });
}
