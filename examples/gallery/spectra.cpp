// Each basis with its power spectrum and histogram: in 2D, and as the slice z = 0 of 3D noise, plain and oblique.
// Prints each one's mean, spread, range and anisotropy, and writes spectra.png.
#include "draw/canvas.hpp"

#include <eddy/eddy.hpp>

#include <algorithm>
#include <array>
#include <complex>
#include <cstdio>
#include <functional>

namespace {

constexpr int side = 256, patches = 16; // The spectrum is the average over square patches of samples.
constexpr int shown = 192;              // The width of a picture, and the bins of a spectrum that fit in it.
constexpr double step = 0.1237;         // Cells between samples. They must not keep time with the lattice.
constexpr double turn = 6.283185307179586;

using row = std::array<std::complex<float>, side>;
using noise_2d = std::function<double(glm::dvec2)>;

/// Replaces each column by its Fourier transform, then swaps rows and columns. Twice gives the 2D transform.
void fourier_pass(std::vector<row>& rows) {
    std::vector<row> next(side);
    for (std::size_t done = 1; done < side; done *= 2, rows.swap(next)) {
        for (std::size_t i = 0; i < side / 2; ++i) {
            const std::size_t k = i % done;
            const auto twiddle = std::polar(1.0f, float(-turn * double(k) / double(2 * done)));
            for (std::size_t x = 0; x < side; ++x) {
                const auto odd = twiddle * rows[i + side / 2][x];
                next[2 * i - k][x] = rows[i][x] + odd;
                next[2 * i - k + done][x] = rows[i][x] - odd;
            }
        }
    }
    for (std::size_t y = 0; y < side; ++y)
        for (std::size_t x = 0; x < y; ++x) std::swap(rows[y][x], rows[x][y]);
}

/// The strongest direction's power over the weakest's, in dB, from 1.1 to 1.6 cycles a cell, where a lattice shows.
double anisotropy(const std::vector<float>& power) {
    std::array<double, 12> mean{}, bins{};
    for (std::size_t i = 0; i < power.size(); ++i) {
        const glm::uvec2 bin(i % side, i / side);
        const glm::dvec2 cycles = (glm::fract(glm::dvec2(bin) / double(side) + 0.5) - 0.5) / step;
        if (glm::length(cycles) < 1.1 || glm::length(cycles) > 1.6) continue;
        const auto sector = std::size_t(std::lround(std::atan2(cycles.y, cycles.x) / turn * 24) + 12) % 12;
        mean[sector] += (power[i] - mean[sector]) / ++bins[sector];
    }
    return 10 * std::log10(std::ranges::max(mean) / std::ranges::min(mean));
}

gallery::canvas panel(const std::string& name, const noise_2d& noise) {
    std::array<float, side> window{}; // Hann's, so that a patch's edges draw no cross in the spectrum.
    for (std::size_t i = 0; i < side; ++i) window[i] = float(1 - std::cos(turn * double(i) / side));

    std::vector<float> power(side * side), histogram(shown);
    double sum = 0, squares = 0, low = 0, high = 0;
    for (int patch = 0; patch < patches; ++patch) {
        std::vector<row> rows(side);
        for (std::size_t y = 0; y < side; ++y) {
            for (std::size_t x = 0; x < side; ++x) {
                const double value =
                    noise(glm::dvec2(x, y) * step + glm::dvec2(41.37, 17.71) * (patch - patches / 2.0));
                rows[y][x] = float(value) * window[x] * window[y];
                ++histogram[std::size_t(std::lround((value + 1) / 2 * (shown - 1)))];
                sum += value, squares += value * value, low = std::min(low, value), high = std::max(high, value);
            }
        }
        fourier_pass(rows);
        fourier_pass(rows);
        for (std::size_t i = 0; i < power.size(); ++i) power[i] += std::norm(rows[i / side][i % side]);
    }
    constexpr double count = patches * side * side;
    std::printf("%-22s mean %6.3f  rms %.3f  range %.3f to %.3f  anisotropy %4.1f dB\n", name.c_str(), sum / count,
                std::sqrt(squares / count), low, high, anisotropy(power));

    gallery::canvas all({2 * shown + 4, shown + 88}, gallery::rgb(0x10141c)), square({shown, shown});
    all.text({0, 4}, name, gallery::rgb(0xd0d8e4));
    square.paint([&](glm::ivec2 p) {
        const auto grey = float(0.5 + 0.5 * noise(glm::dvec2(p) / 16.0));
        return gallery::colour(grey * grey);
    });
    all.paste({0, 28}, square);

    // Frequency 0 is in the middle, and the colours span 50 dB.
    const float peak = *std::max_element(power.begin(), power.end());
    square.paint([&](glm::ivec2 p) {
        const glm::uvec2 bin = (p + side - shown / 2) % side;
        return gallery::ramp({0x000008, 0x301060, 0x902870, 0xe85838, 0xfcb030, 0xfffcc0},
                             1 + std::log10(power[bin.y * side + bin.x] / peak) / 5);
    });
    all.paste({shown + 4, 28}, square);

    const float tallest = *std::max_element(histogram.begin(), histogram.end());
    all.rectangle({0, shown + 32}, {all.size().x, 56}, gallery::rgb(0x1a202c));
    for (int bin = 0; bin < shown; ++bin) {
        const int height = int(std::ceil(52 * histogram[std::size_t(bin)] / tallest));
        all.rectangle({2 + 2 * bin, all.size().y - height}, {2, height}, gallery::rgb(0x58a8d8));
    }
    return all;
}

} // namespace

int main() {
    gallery::canvas picture({1632, 892}, gallery::rgb(0x10141c));
    const auto column = [&](int left, const std::string& name, const auto& basis) {
        const auto turned = eddy::transform(basis, eddy::oblique_xy);
        picture.paste({left, 12}, panel(name + " 2D", basis));
        picture.paste({left, 304}, panel(name + " 3D", [&](glm::dvec2 p) { return basis(p.x, p.y, 0); }));
        picture.paste({left, 596}, panel(name + " 3D, oblique", [&](glm::dvec2 p) { return turned(p.x, p.y, 0); }));
    };
    column(16, "value", eddy::value{.seed = 1});
    column(420, "perlin", eddy::perlin{.seed = 1});
    column(824, "simplex", eddy::simplex{.seed = 1});
    column(1228, "isotropic", eddy::isotropic{.seed = 1});
    picture.save("spectra");
}
