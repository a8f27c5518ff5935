// What must work for every library's 3D vector.
#pragma once

#include "../support/test.hpp"

namespace support {

inline constexpr auto swirl = eddy::curl(eddy::value{.seed = 3});

/// `read` gives a vector's numbers through the library's own interface. Loose coordinates give the expected ones.
template <class V, class T, std::invocable<V> Read>
void check_vector(const Read& read) {
    const eddy::vec<T, 3> p{0.25, -1.5, 2.75};
    const V point(p.x, p.y, p.z);
    const auto expected = swirl(p.x, p.y, p.z);

    STATIC_REQUIRE(std::same_as<decltype(swirl(point)), V>);
    CHECK(read(swirl(point)) == expected);

    const V converted = expected;
    CHECK(read(converted) == expected);
    CHECK(eddy::vec<T, 3>(point) == p);
    CHECK(eddy::sphere{point, 1}(p.x, p.y + 3, p.z) == 2);

    std::vector<V> batch{V(1, 2, 3), point};
    eddy::evaluate(swirl, batch, batch);
    CHECK(read(batch[0]) == swirl(T{1}, T{2}, T{3}));
    CHECK(read(batch[1]) == expected);
}

} // namespace support
