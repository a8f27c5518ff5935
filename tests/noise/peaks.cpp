// Repeats the searches behind the cores' ranges, and behind the limits on their derivatives. At a point, the most that
// any seed could give is the sum over the corners of what the best gradient gives. A climb from many starts finds its
// peak.
#include "../support/test.hpp"

#include <functional>

using namespace eddy;
using namespace support;

namespace {

/// What a corner with gradient number i adds, at a point that lies d from it.
template <int N>
using kernel = std::function<double(const vec<double, N>& d, int i)>;

template <int N>
double ramp(const vec<double, N>& d, int i) {
    double sum = 0;
    for (int a = 0; a < N; ++a) sum += detail::gradient_tables<N>[a].floats[i] * d[a];
    return sum;
}

template <int N>
struct corner_sum {
    kernel<N> each;
    int lattices;
    bool skewed;

    /// The peak of the sum of `f(each, d, i)`.
    template <class F>
    double peak(int starts, const F& f) const {
        const auto corners = points_of(grid<N, double>{.size = 2});
        const auto height = [&](const vec<double, N>& p) {
            double sum = 0;
            for (int l = 0; l < lattices; ++l) {
                const vec<double, N> within = l == 0 ? p : p + 0.5 - floor(p + 0.5);
                for (const auto& corner : corners) {
                    const vec<double, N> d =
                        skewed ? detail::simplex_lattice<N>::unskew(within - corner) : within - corner;
                    double best = -HUGE_VAL;
                    for (int i = 0; i < 16; ++i) best = std::max(best, f(each, d, i));
                    sum += best;
                }
            }
            return sum;
        };
        random_source roll;
        double highest = 0;
        for (int start = 0; start < starts; ++start) {
            vec<double, N> p = roll.point<N>(0.5) + 0.5;
            double here = height(p);
            for (int i = 0; i < 400; ++i) {
                const vec<double, N> next = clamp(p + roll.point<N>(0.3 * std::pow(0.975, i)), 0, 1);
                if (const double there = height(next); there > here) {
                    p = next;
                    here = there;
                }
            }
            highest = std::max(highest, here);
        }
        return highest;
    }

    void check(double least_peak, const detail::limits& stated) const {
        constexpr double h = 1e-4;
        CAPTURE(N);
        double value = 0;
        for (const double sign : {1, -1}) {
            value = std::max(value, peak(50, [&](const auto& k, const auto& d, int i) { return sign * k(d, i); }));
            for (const int a : {0, N - 1}) {
                vec<double, N> along{};
                vec<double, N> last{};
                along[a] = last[N - 1] = h;
                const auto slope = [&](const auto& k, const auto& d, int i) {
                    return sign * (k(d + along, i) - k(d - along, i)) / (2 * h);
                };
                CHECK(peak(3, slope) * std::sqrt(N) <= stated.slope);
                for (const auto& across : {along, last}) {
                    CHECK(peak(3, [&](const auto& k, const auto& d, int i) {
                              return (slope(k, d + across, i) - slope(k, d - across, i)) / (2 * h);
                          }) <= stated.bend);
                }
            }
        }
        CHECK(value < 1 - 1e-5); // That leaves room for rounding in float.
        CHECK(value > least_peak);
    }
};

} // namespace

TEST_CASE("no seed takes Perlin noise past its limits") {
    in_dimensions<1, 2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        const auto each = [](const vec<double, dimensions>& d, int i) {
            double weight = 1;
            for (int a = 0; a < dimensions; ++a) {
                const double t = 1 - std::abs(d[a]);
                weight *= t * t * t * (10 - 15 * t + 6 * t * t);
            }
            return weight * ramp(d, i);
        };
        corner_sum<dimensions>{each, 1, false}.check(0.96, detail::perlin_corners::steepest(dimensions));
    });
}

TEST_CASE("no seed takes simplex noise past its limits") {
    in_dimensions<1, 2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        const auto each = [](const vec<double, dimensions>& d, int i) {
            const double t = detail::simplex_lattice<dimensions>::reach - dot(d, d);
            return t > 0 ? t * t * t * t * ramp(d, i) / detail::simplex_formula::peak[dimensions - 1] : 0;
        };
        corner_sum<dimensions>{each, 1, true}.check(0.999,
                                                    detail::simplex_formula::limits_in(nullptr, dimensions, true));
    });
}

TEST_CASE("no seed takes isotropic noise past its limits") {
    in_dimensions<1, 2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        const auto each = [](const vec<double, dimensions>& d, int i) {
            double root = 1;
            for (int a = 0; a < dimensions; ++a) root *= 1 - d[a] * d[a];
            return root * root * root * (detail::corner_values[dimensions - 1].floats[i] + ramp(d, i)) /
                   detail::isotropic_peak[dimensions - 1];
        };
        corner_sum<dimensions>{each, 2, false}.check(0.999, detail::isotropic_corners::steepest(dimensions));
    });
}
