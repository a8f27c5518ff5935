// The operators are found from a user's own namespace, with no using-directive.
#include "../support/test.hpp"

TEST_CASE("arithmetic on fields needs no using-directive") {
    constexpr eddy::value a;
    STATIC_REQUIRE((-(a * 2 + a) / 4 - 1)(1, 2) == -(a(1, 2) * 2 + a(1, 2)) / 4 - 1);
    STATIC_REQUIRE(eddy::curl(eddy::uniform_wind({1, 0}) + eddy::uniform_wind({0, 2}))(3, 4) == eddy::vec{1, 2});
    STATIC_REQUIRE((eddy::simplex{} * 0 + eddy::as_field(2))(1, 2) == 2);
}
