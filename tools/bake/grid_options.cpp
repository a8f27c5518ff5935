#include "grid_options.hpp"

#include "formats.hpp"
#include "sampler.hpp"

#include <cmath>

namespace tools {
namespace {

constexpr std::int64_t longest_image_side = 32769;
constexpr std::int64_t longest_volume_side = 2048;
constexpr std::int64_t most_voxels = std::int64_t{512} * 512 * 512;
/// With any size, indices stay below 2^24, where float still holds each of them.
constexpr limits first_index{.low = -16e6, .high = 16e6, .whole = true};

std::size_t axes_of(const job& j) { return j.volume ? 3 : 2; }
std::int64_t longest_side(const job& j) { return j.volume ? longest_volume_side : longest_image_side; }

/// The sides of a size, without their thousands separators. A lone "512,512" is no size, and keeps its comma.
std::vector<std::string> sides_of(const std::string& size) {
    auto sides = split(size, "x*");
    for (std::string& side : sides) {
        const std::size_t mark = side.find_first_of(",. ");
        if ((mark == 1 || mark == 2) && side.size() == mark + 4) side.erase(mark, 1);
    }
    return sides;
}

/// One number for each axis, or one for all.
void read_per_axis(const arguments& given, const std::string& name, std::vector<std::string> parts, std::size_t axes,
                   const limits& accepted, const std::string& shape, std::array<std::int64_t, 3>& out) {
    if (parts.size() == 1) parts.resize(axes, std::string(parts[0]));
    if (parts.size() != axes) given.refuse(name, shape);
    for (std::size_t a = 0; a < axes; ++a) {
        const auto x = accepted.read(parts[a]);
        if (!x) given.refuse(name, shape + ", each " + accepted.rule());
        out[a] = static_cast<std::int64_t>(*x);
    }
}

/// Whether the samples span whole periods, to within a hundredth of a step.
bool is_seamless(std::int64_t samples, double step, double period) {
    return period == 0 || std::abs(std::remainder(static_cast<double>(samples) * step, period)) <= 0.01 * step;
}

/// Gives each axis as many whole periods as its size holds, or else the fewest that there can be. If the step may be
/// changed, that is one.
void fit_whole_periods(job& j, const std::array<double, 4>& periods, bool may_change_step) {
    for (std::size_t a = 0; a < axes_of(j); ++a) {
        std::int64_t& side = j.size[a];
        while (side > 0 && !is_seamless(side, j.step[a], periods[a])) --side;
        if (side > 0) continue;
        if (may_change_step) {
            side = std::llround(std::clamp(periods[a] / j.step[a], 1.0, 1e9));
            j.step[a] = static_cast<float>(periods[a] / static_cast<double>(side));
        } else {
            for (side = 1; side <= longest_side(j) && !is_seamless(side, j.step[a], periods[a]);) ++side;
        }
    }
}

bool is_within_limits(const job& j) {
    return std::ranges::max(j.size) <= longest_side(j) && (!j.volume || j.samples() <= most_voxels);
}

bool samples_coincide(const job& j) {
    const eddy::grid<3> grid{.size = j.size, .step = j.step, .first = j.first};
    for (int a = 0; a < 3; ++a) {
        for (std::int64_t i = 1; i < grid.size[a]; ++i) {
            if (std::isfinite(grid.coordinate(a, i)) && grid.coordinate(a, i) == grid.coordinate(a, i - 1)) return true;
        }
    }
    return false;
}

/// Whether the field repeats after the file's side. It may do so without a known period, or before that.
bool wraps_around(const job& j, std::size_t a, double period) {
    const auto after = [&](std::int64_t samples) {
        return (period > 0 && is_seamless(samples, j.step[a], period)) ||
               j.field.output.repeats_after(static_cast<int>(a), static_cast<double>(samples) * j.step[a]);
    };
    // A terrain's last samples are its neighbour's first.
    return after(j.size[a]) || (j.format->terrain && after(j.size[a] - 1));
}

void warn_of_seams(job& j, const std::array<double, 4>& periods) {
    for (std::size_t a = 0; a < axes_of(j); ++a) {
        // One slice is no texture along its thin axis.
        if (j.size[a] == 1 || periods[a] == 0 || wraps_around(j, a, periods[a])) continue;
        job fitted = j;
        fit_whole_periods(fitted, periods, false);
        j.warnings.push_back("--size " + size_in_words(j) + " leaves a seam, because it spans " +
                             written(static_cast<float>(j.size[a]) * j.step[a]) + " units along " + "xyz"[a] +
                             " and the field repeats every " + written(static_cast<float>(periods[a])) +
                             (is_within_limits(fitted) ? ". --size " + size_in_words(fitted) + " has none" : ""));
        return;
    }
}

/// Makes each axis that repeats span `count` periods. The others take the step of the first that does.
void span_periods(job& j, const std::array<double, 4>& periods, double count) {
    const auto step_along = [&](std::size_t a) {
        return static_cast<float>(count * periods[a] / static_cast<double>(j.size[a]));
    };
    for (std::size_t a = axes_of(j); a-- > 0;) {
        if (periods[a] > 0) j.step.fill(step_along(a));
    }
    for (std::size_t a = 0; a < axes_of(j); ++a) {
        if (periods[a] > 0) j.step[a] = step_along(a);
    }
}

/// Whether neighbouring samples are far more alike than those 16 apart. A `compose` can make them so, however small the
/// cells of the noise that it reads.
bool is_smooth_at_its_step(job j) {
    constexpr std::size_t side = 64, far = 16;
    j.size = {side, side, 1};
    j.first = {1, 1, 1};
    for (float& step : j.step) step *= 0.93F; // This keeps the samples off the lattice.
    const std::vector<float> values = sampler_of(j, j.field)({0, 0, side, 1});
    const auto change_after = [&](std::size_t lag) {
        double sum = 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (i % side < side - far && i / side % side < side - far) sum += std::abs(values[i + lag] - values[i]);
        }
        return sum;
    };
    return 3 * change_after(1) <= change_after(far) && 3 * change_after(side) <= change_after(far * side) &&
           change_after(far) + change_after(far * side) > 0;
}

/// Decides the step, and the size if none is given.
void place_samples(const arguments& given, job& j) {
    j.step.fill(static_cast<float>(given.number("--step", {1e-6, 1e6}, j.volume ? 16 : 1)));
    const auto periods = j.field.output.periods();
    const double longest = std::ranges::max(std::span(periods).first(axes_of(j)));
    if (given.has("--periods") && given.has("--step"))
        throw std::invalid_argument("--periods sets the step, so it cannot go with --step");
    if (given.has("--periods") && longest == 0)
        throw std::invalid_argument("--periods needs a field that repeats, and " + j.field.name +
                                    " does not. Use tile");

    // A graph's units may be of any size. The shorthand's are pixels.
    const bool too_coarse = given.has("graph") && !given.has("--step") && j.field.output.feature_size() > 0 &&
                            j.field.output.feature_size() <= 2 * j.step[0] && !is_smooth_at_its_step(j);
    if (given.has("--periods") || (too_coarse && longest > 0)) {
        span_periods(j, periods, given.number("--periods", {.low = 1, .high = 4096, .whole = true}, 1));
        return;
    }
    j.too_coarse = too_coarse;
    if (too_coarse)
        j.warnings.push_back("the step is " + written(j.step[0]) + ", and the field's largest features are only " +
                             written(static_cast<float>(j.field.output.feature_size())) +
                             " across. Give a smaller --step");
    if (longest == 0 && j.field.output.has_tile() && !wraps_around(j, 0, 0) && !wraps_around(j, 1, 0) &&
        !(j.volume && wraps_around(j, 2, 0)))
        j.warnings.push_back(j.field.name + " has a tile in it, but does not repeat at this size, so the file has "
                                            "seams. Put the tile around all the rest");
    if (given.has("--size")) warn_of_seams(j, periods);
    else fit_whole_periods(j, periods, !given.has("--step"));
    if (!is_within_limits(j))
        throw std::invalid_argument("whole periods of " + written(static_cast<float>(longest)) +
                                    " units take more samples than a file may have. Give a larger --step, or a --size");
}

void read_columns(const arguments& given, job& j) {
    const std::int64_t depth = j.size[2];
    while (j.columns * j.columns < depth || depth % j.columns != 0) ++j.columns;
    j.columns = static_cast<std::int64_t>(given.number(
        "--columns", {.low = 1, .high = static_cast<double>(depth), .whole = true}, static_cast<double>(j.columns)));
    if (depth % j.columns != 0) given.refuse("--columns", "a divisor of the depth, " + std::to_string(depth));
    if (std::max(j.width(), j.height()) > longest_image_side)
        throw std::invalid_argument("an atlas of " + std::to_string(j.width()) + 'x' + std::to_string(j.height()) +
                                    " is past the limit of " + std::to_string(longest_image_side) +
                                    " a side. Choose another --columns or --size");
}

} // namespace

bool is_volume(const arguments& given, const format& of) {
    const std::size_t sides = sides_of(given.text("--size")).size();
    return (std::ranges::count(of.axes, sides) > 0 ? sides : of.axes[0]) == 3;
}

std::vector<std::string> first_of(const arguments& given) { return split(given.text("--first", "0"), ",x"); }

void read_grid(const arguments& given, job& j) {
    std::vector<std::string> shapes;
    for (const std::size_t axes : j.format->axes)
        shapes.emplace_back(axes == 2 ? "WIDTHxHEIGHT" : "WIDTHxHEIGHTxDEPTH");
    read_per_axis(given, "--size", sides_of(given.text("--size", j.volume ? "32" : "512")), axes_of(j),
                  {.low = 1, .high = static_cast<double>(longest_side(j)), .whole = true},
                  either(shapes) + j.format->in_words(), j.size);
    if (!is_within_limits(j)) given.refuse("--size", "at most as many voxels as 512x512x512");
    const auto first = first_of(given);
    const bool slice_is_named = j.field.output.dimensions() == 3 && first.size() == 3;
    read_per_axis(given, "--first", first, slice_is_named ? 3 : axes_of(j), first_index,
                  j.volume ? "X,Y,Z for a volume" : "X,Y for an image", j.first);
    place_samples(given, j);
    if (samples_coincide(j))
        given.refuse("--first", "nearer to 0 with this step, or neighbouring samples fall on one float coordinate");
    if (j.volume && j.format->image) read_columns(given, j);
}

std::string size_in_words(const job& j) {
    return std::to_string(j.size[0]) + 'x' + std::to_string(j.size[1]) +
           (j.volume ? 'x' + std::to_string(j.size[2]) : "");
}

} // namespace tools
