// Sweeps sizes, octave counts and steps, to show any at which the time per sample jumps. It prints one line for each
// measurement: the panel, the curve, the x value and the nanoseconds per sample. bench/chart.py plots them.
#include "race.hpp"

#include <eddy/eddy.hpp>

#include <cmath>
#include <span>
#include <string>
#include <vector>

namespace {

using namespace eddy;

/// The least time of several rounds, since a plot has no other side to share the machine's noise with.
void measure(const char* panel, const std::string& curve, double x, std::size_t samples,
             const std::function<void()>& work) {
    work();
    const int repeats = static_cast<int>(0.0002 / bench::seconds(work, 1)) + 1;
    double least = 1;
    for (int round = 0; round < 5; ++round) least = std::min(least, bench::seconds(work, repeats));
    std::printf("%s\t%s\t%g\t%.3f\n", panel, curve.c_str(), x, least * 1e9 / static_cast<double>(samples));
}

auto hills(int octaves = 5) { return fbm(perlin{}, {.octaves = octaves, .frequency = 0.01}); }

template <class Field, int N, class T>
void on_grid(const char* panel, const std::string& curve, double x, const Field& field, const grid<N, T>& samples) {
    std::vector<T> out(samples.count());
    measure(panel, curve, x, out.size(), [&] { evaluate(field, samples, out); });
}

/// `keep<N>(field)` gives the field inlined, or stored.
template <class T, class Keep>
void grids(const std::string& curve, const Keep& keep) {
    const auto flat = keep.template operator()<2>(hills());
    const auto solid = keep.template operator()<3>(hills());
    for (int n = 1; n <= 300; ++n) {
        on_grid("n x 64 grid", curve, n, flat, grid<2, T>{.size = {n, 64}});
        on_grid("64 x n grid", curve, n, flat, grid<2, T>{.size = {64, n}});
        on_grid("n x 32 x 32 grid", curve, n, solid, grid<3, T>{.size = {n, 32, 32}});
        on_grid("32 x n x 32 grid", curve, n, solid, grid<3, T>{.size = {32, n, 32}});
        on_grid("32 x 32 x n grid", curve, n, solid, grid<3, T>{.size = {32, 32, n}});
    }
    for (int n = 1; n <= 32; ++n)
        on_grid("32^3 grid, n octaves", curve, n, keep.template operator()<3>(hills(n)), grid<3, T>{.size = 32});
    for (int i = 0; i <= 48; ++i) {
        const double step = std::exp2(i / 4.0 - 3);
        on_grid("32^3 grid, step n", curve, step, solid, grid<3, T>{.size = 32, .step = step});
    }
}

template <class T, class Field>
void batches(const std::string& curve, const Field& field) {
    std::vector<std::vector<T>> rows;
    for (const unsigned seed : {1U, 2U, 3U, 4U}) {
        const auto numbers = bench::coordinates(300, seed);
        rows.emplace_back(numbers.begin(), numbers.end());
    }
    std::vector<vec<T, 3>> points;
    for (std::size_t n = 1; n <= 300; ++n) {
        points.emplace_back(rows[0][n - 1], rows[1][n - 1], rows[2][n - 1]);
        const auto row = [&](std::size_t a) { return std::span(rows[a]).first(n); };
        const auto x = static_cast<double>(n);
        measure("n points, as axes", curve, x, n, [&] { evaluate(field, axes(row(0), row(1), row(2)), row(3)); });
        measure("n points, as vectors", curve, x, n, [&] { evaluate(field, points, row(3)); });
    }
}

template <class T>
void precision(const std::string& name) {
    grids<T>(name + ", inlined", []<int N>(const auto& field) { return field; });
    grids<T>(name + ", stored", []<int N>(const auto& field) { return any_field<N>(field); });
    batches<T>(name + ", inlined", hills());
    batches<T>(name + ", stored", any_field<3>(hills()));
    for (int n = 1; n <= 32; ++n) {
        const auto field = hills(n);
        const auto numbers = bench::coordinates(300, 1);
        std::vector<T> out(100);
        measure("a point call, n octaves", name + ", inlined", n, out.size(), [&] {
            for (std::size_t i = 0; i < out.size(); ++i)
                out[i] = field(T{numbers[3 * i]}, T{numbers[3 * i + 1]}, T{numbers[3 * i + 2]});
        });
    }
}

} // namespace

int main() {
    precision<float>("float");
    precision<double>("double");
}
