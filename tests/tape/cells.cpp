// Cellular noise has a grid path, and a quicker search at full jitter. Both give the point call's bits, also at the few
// points whose nearest lies two cells away.
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

TEST_CASE("cellular grids and batches") {
    in_dimensions<2, 3, 4>([](auto n) {
        constexpr int dimensions = decltype(n)::value;
        grid<dimensions> samples{.size = dimensions == 2 ? 100 : dimensions == 3 ? 12 : 4, .step = -0.37, .origin = 2};
        samples.size[0] = 43;
        samples.step[0] = 0.9F;
        const auto points = points_of(samples);
        for (const auto result : {cellular_result::nearest, cellular_result::difference}) {
            for (const double jitter : {1.0, 0.6}) {
                const any_field<dimensions> cells = cellular{.seed = 5, .jitter = jitter, .result = result};
                std::vector<float> swept(points.size());
                std::vector<float> listed(points.size());
                evaluate(cells, samples, swept);
                evaluate(cells, points, listed);
                CAPTURE(dimensions, result, jitter);
                CHECK(swept == listed);
                CHECK(mismatches(cells, points, swept) == 0);
            }
        }
    });
}
