// Engines' vectors work with no trait. These are stand-ins, and libraries.cpp has real ones.
#include "mocks.hpp"
#include "vector_check.hpp"

using eddy::vec;
using support::check_vector;

TEST_CASE("Unreal's vectors go in and out, in their own precision") {
    const auto read = [](const auto& v) { return vec{v.X, v.Y, v.Z}; };
    check_vector<mock::FVector, double>(read);
    check_vector<mock::FVector3f, float>(read);

    constexpr eddy::value noise;
    CHECK(noise(mock::FVector2D{0.5, 1.25}) == noise(0.5, 1.25));
    CHECK(noise(mock::FIntVector{1, 2, 3}) == noise(1, 2, 3));
    const mock::FVector4 slope = eddy::gradient(noise)(mock::FVector4{0.5, 1.25, 2.5, 3.75});
    CHECK(vec{slope.X, slope.Y, slope.Z, slope.W} == eddy::gradient(noise)(0.5, 1.25, 2.5, 3.75));
}

TEST_CASE("DirectXMath's and Jolt's vectors go in and out") {
    check_vector<mock::XMFLOAT3, float>([](const auto& v) { return vec{v.x, v.y, v.z}; });
    const auto read = [](const auto& v) { return vec{v[0], v[1], v[2]}; };
    check_vector<mock::JoltVec3<float>, float>(read);
    check_vector<mock::JoltVec3<double>, double>(read);
}
