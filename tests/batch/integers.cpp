// Batches that write normalised integers.
#include "../support/test.hpp"

#include <array>
#include <cstdint>
#include <limits>

using namespace eddy;
using namespace support;

TEMPLATE_TEST_CASE("integers get the nearest step to the clamped value", "", std::uint8_t, std::int16_t) {
    constexpr double unit = std::numeric_limits<TestType>::max();
    const auto field = perlin{} * 3;
    const grid<2> samples{.size = {150, 3}, .step = 0.13};
    auto points = points_of(samples);
    std::vector<TestType> on_grid(points.size());
    std::vector<TestType> scattered(points.size());
    evaluate(field, samples, on_grid);
    evaluate(field, points, scattered);
    CHECK(on_grid == scattered);
    for (std::size_t i = 0; i < points.size(); ++i)
        CHECK(gap(std::clamp<double>(field(points[i]), std::is_signed_v<TestType> ? -1 : 0, 1) * unit,
                  1.0 * on_grid[i]) <= 0.502);

    points[3].x = points.back().y = NAN;
    evaluate(field + 5, points, scattered);
    CHECK(scattered[2] == unit);
    CHECK(scattered[3] == 0);
    CHECK(scattered.back() == 0);
}

TEST_CASE("colours go to vectors of bytes, or into one 32-bit number") {
    const auto colour = stack(coord::x / 255, 0.2, -1, 1);
    const grid<1, double> row{.size = 256};
    std::vector<std::array<std::uint8_t, 4>> bytes(256);
    std::vector<std::uint32_t> packed(256);
    evaluate(colour, row, bytes);
    evaluate(colour, row, packed);
    for (std::uint32_t i = 0; i < 256; ++i) {
        CHECK(bytes[i] == std::array<std::uint8_t, 4>{static_cast<std::uint8_t>(i), 51, 0, 255});
        CHECK(packed[i] == 0xFF003300 + i);
    }
}
