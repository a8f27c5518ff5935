#include "bake.hpp"

#include "../common/range.hpp"
#include "command_line.hpp"
#include "extremes.hpp"
#include "formats.hpp"
#include "grid_options.hpp"
#include "progress.hpp"
#include "replacement.hpp"
#include "sampler.hpp"

#include <deque>
#include <future>

namespace tools {
namespace {

struct baked_band {
    extremes found;
    std::string bytes;
};

void warn(const job& j, const std::string& text) {
    if (!j.quiet) std::cerr << "eddy-bake: " << text << '\n';
}

template <class Ends>
std::string span_in_words(const Ends& ends) {
    return written(ends.low) + " to " + written(ends.high);
}

/// Makes the bands on other threads, while this one takes their bytes in order.
extremes for_all_bands(const job& j, const std::function<baked_band(band)>& make,
                       const std::function<void(const std::string&)>& take) {
    const std::vector<band> bands = bands_of(j);
    progress bar(j.samples(), j.quiet);
    extremes found;
    std::deque<std::future<baked_band>> started;
    auto next = bands.begin();
    const auto start_more = [&] {
        while (next != bands.end() && std::ssize(started) < j.threads)
            started.push_back(std::async(j.threads > 1 ? std::launch::async : std::launch::deferred, make, *next++));
    };
    start_more();
    for (const band& b : bands) {
        const baked_band made = started.front().get();
        started.pop_front();
        start_more();
        found.add(made.found);
        take(made.bytes);
        bar.add(j.size[0] * b.rows * b.slices);
    }
    return found;
}

eddy::interval extremes_of(const job& j) {
    const sampler source = sampler_of(j, j.field);
    const auto survey = [&](band b) {
        baked_band made;
        made.found.add(source(b));
        return made;
    };
    const extremes found = for_all_bands(j, survey, [](const std::string&) {});
    return found.low <= found.high ? eddy::interval{found.low, found.high} : eddy::interval{0, 1};
}

/// The field's values that become 0 and the largest integer, or that a normal map's relief spans.
eddy::interval range_for(const job& j) {
    if (j.range) return *j.range;
    const bool bounded = std::isfinite(j.field.output.bounds().high - j.field.output.bounds().low);
    const bool of_bounds = bounded && !j.range_of_samples;
    const eddy::interval values = of_bounds ? j.field.output.bounds() : extremes_of(j);
    if (!bounded && !j.range_of_samples) {
        const std::string advice = "Give every tile the same --range LOW,HIGH, or use --range samples for a file that "
                                   "stands alone. These samples run from " +
                                   span_in_words(values);
        // Of any two tiles, one starts away from 0.
        if (j.first[0] != 0 || j.first[1] != 0 || (j.volume && j.first[2] != 0))
            throw std::invalid_argument("the field has no bounds, so a tile that --first places would not meet its "
                                        "neighbours. " +
                                        advice);
        warn(j, "the field has no bounds, so the range is this file's own. " + advice);
    }
    return range_around(values, of_bounds, j.field.components(), j.map == map::curl);
}

extremes write_file(const job& j, const sampler& source, eddy::interval range, replacement& file) {
    const auto out = j.format->open(j, file.stream());
    const auto make = [&](band b) {
        std::vector<float> planes = source(b);
        baked_band made;
        made.found.add(planes);
        const float opaque = j.bits == 32 ? 1 : std::numeric_limits<float>::max();
        made.bytes = encoded(j, range, interleaved(j, b, std::move(planes), opaque));
        return made;
    };
    const extremes found = for_all_bands(j, make, [&](const std::string& bytes) {
        out->write(bytes);
        file.check();
    });
    out->finish();
    return found;
}

void report(const job& j, eddy::interval range, const extremes& found) {
    if (!found.all_finite) warn(j, "some samples are infinite or not a number");
    if (found.low == found.high && j.samples() > 1)
        warn(j, "every sample is " + written(found.low) +
                    ". Noise has one cell per unit, so lower its frequency or the --step");
    const double slack = (range.high - range.low) / 0x20000;
    if (j.range && j.bits < 32 && j.map != map::normal &&
        (found.low < range.low - slack || found.high > range.high + slack))
        warn(j, "--range clips the samples, which run from " + span_in_words(found));
    if (j.quiet) return;
    std::cout << "Wrote " << j.path << ": " << size_in_words(j);
    if (j.volume && j.format->image)
        std::cout << ", in " << j.columns << " columns and " << j.size[2] / j.columns << " rows";
    if (j.field.output.dimensions() == 3 && !j.volume)
        std::cout << ", at z = " << written(static_cast<float>(j.first[2]) * j.step[2]);
    const bool of_bounds = range.low == j.field.output.bounds().low && range.high == j.field.output.bounds().high;
    if (j.map != map::normal && std::isfinite(range.high - range.low))
        std::cout << (of_bounds ? ", with bounds " : ", with the range ") << span_in_words(range);
    std::cout << '\n';
}

void bake(const job& j) {
    for (const std::string& text : j.warnings) warn(j, text);
    try {
        replacement file(path_of(j.path));
        const eddy::interval range = j.needs_range() ? range_for(j) : j.field.output.bounds();
        const extremes found = j.map == map::normal ? write_file(j, normals_of(j, range), {-1, 1}, file)
                                                    : write_file(j, sampler_of(j, j.field), range, file);
        if (j.too_coarse && found.low == found.high && j.samples() > 1)
            throw std::invalid_argument("every sample is " + written(found.low) +
                                        ", because the default step jumps over the field's features. Give --step " +
                                        written(static_cast<float>(j.field.output.feature_size() / 32)) +
                                        ", or lower the field's frequency");
        file.commit();
        report(j, range, found);
    } catch (const std::invalid_argument&) {
        throw;
    } catch (const std::exception& error) {
        throw std::runtime_error("cannot write " + j.path + ": " + error.what());
    }
}

} // namespace

int run(std::vector<std::string> words) {
    try {
        if (const auto j = read_command_line(std::move(words))) bake(*j);
        return 0;
    } catch (const std::invalid_argument& error) {
        std::cerr << "eddy-bake: " << error.what() << "\nRun eddy-bake --help for the options.\n";
        return 2;
    } catch (const std::exception& error) {
        std::cerr << "eddy-bake: " << error.what() << '\n';
        return 1;
    }
}

} // namespace tools
