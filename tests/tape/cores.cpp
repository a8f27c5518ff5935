// No kernel gives second derivatives, so for those a core is written out operation by operation. Whatever that calls
// must run in both precisions, as the exponentials of smooth cellular noise and the sines of a user's core do.
#include "compare.hpp"

using namespace eddy;
using namespace support;

namespace {

struct ripples {
    static constexpr const char* name = "ripples";
    static constexpr double low = -2;
    static constexpr double high = 2;

    auto operator()(const auto& cells, const auto& p) const {
        const auto cell = floor(p);
        return sin((p.x - cell.x) * 6) * cells.random(cell) + exp(cell.y - p.y);
    }
};

/// `eroded` reads its source's slopes, so its own gradient holds the value and both orders of derivative.
template <int N, class Core>
void check_second_derivatives(const Core& core) {
    const auto inlined = with_gradient(eroded(core, {.octaves = 2}));
    const auto stored = with_gradient(any_field<N>(inlined.source));
    const any_vector_field<N> slopes = gradient(stored.source);
    const auto check_in = [&]<class T>(T /*precision*/) {
        CAPTURE(N, sizeof(T));
        auto points = random_points<N, T>(5, 3);
        points[0][0] = T(0.3);
        points[0][1] = T(0.7);
        std::vector<vec<T, N>> batch(points.size());
        evaluate(slopes, points, batch);
        for (std::size_t i = 0; i < points.size(); ++i) {
            const auto expected = inlined(points[i]);
            CHECK(bits_of(stored(points[i])) == bits_of(expected));
            CHECK(bits_of(batch[i]) == bits_of(expected.gradient));
        }
    };
    check_in(0.0F);
    check_in(0.0);
}

} // namespace

TEST_CASE("every core has the same second derivatives stored as inlined") {
    const auto check = [](const auto&... cores) {
        (check_second_derivatives<2>(cores), ...);
        (check_second_derivatives<3>(cores), ...);
    };
    check(perlin{}, simplex{}, value{}, isotropic{}, white{}, core<ripples>{}, cellular{});
}

TEST_CASE("so has every result and metric of cellular noise") {
    using kind = cellular_result;
    for (const auto result :
         {kind::nearest, kind::second, kind::difference, kind::value, kind::edge, kind::third, kind::smooth}) {
        for (const auto by : {metric::euclidean, metric::manhattan, metric::chebyshev}) {
            CAPTURE(result, by);
            if (result == kind::edge && by != metric::euclidean) continue;
            check_second_derivatives<2>(cellular{.metric = by, .result = result});
            check_second_derivatives<3>(cellular{.metric = by, .result = result});
        }
    }
}
