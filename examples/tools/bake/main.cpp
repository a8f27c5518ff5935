// eddy-bake: writes noise to the files that engines import. See docs/bake.md.
#include "../common/text.hpp"
#include "command_line.hpp"
#include "progress.hpp"
#include "replacement.hpp"
#include "sampler.hpp"

#include <algorithm>
#include <iostream>
#include <stdexcept>
#include <vector>

namespace {

using namespace tools;

/// Enough to keep many threads busy. Memory does not grow with the file.
constexpr std::int64_t samples_per_band = 1 << 19;

void write_bands(const job& j, const sampler& source, replacement& file) {
    const auto out = j.format->open(j, source.range, file.stream());
    progress bar(j.samples(), j.quiet);
    const std::int64_t rows = samples_per_band / j.size[0];
    std::vector<float> values;
    for (std::int64_t z = 0; z < j.size[2]; ++z) {
        for (std::int64_t y = 0; y < j.size[1]; y += rows) {
            const band b{y, z, std::min(rows, j.size[1] - y)};
            values.resize(static_cast<std::size_t>(j.size[0] * b.rows * j.channels()));
            source.fill(b, values);
            out->write(values);
            file.check();
            bar.add(j.size[0] * b.rows);
        }
    }
    out->finish();
}

void bake(const job& j) {
    const sampler source = make_sampler(j);
    try {
        replacement file(j.path);
        write_bands(j, source, file);
        file.commit();
    } catch (const std::exception& error) {
        throw std::runtime_error("cannot write " + j.path.string() + ": " + error.what());
    }
    if (j.quiet) return;
    std::cout << "Wrote " << j.path.string() << ": " << j.size[0] << 'x' << j.size[1];
    if (j.dimensions == 3) std::cout << 'x' << j.size[2];
    if (j.map == map::height)
        std::cout << ", with bounds " << written(source.range.low) << " to " << written(source.range.high);
    std::cout << '\n';
}

} // namespace

int main(int argc, char** argv) {
    try {
        if (const auto j = read_command_line(argc, argv)) bake(*j);
        return 0;
    } catch (const std::invalid_argument& error) {
        std::cerr << "eddy-bake: " << error.what() << "\nRun eddy-bake --help for the options.\n";
        return 2;
    } catch (const std::exception& error) {
        std::cerr << "eddy-bake: " << error.what() << '\n';
        return 1;
    }
}
