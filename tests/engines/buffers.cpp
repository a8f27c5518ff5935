// Engines' arrays and interleaved vertices are buffers as they are. Point calls give the expected values.
#include "../support/test.hpp"
#include "mocks.hpp"

using eddy::evaluate;
using eddy::strided;
using eddy::vec;

namespace {

constexpr eddy::value noise{.seed = 5};
constexpr auto slope = eddy::gradient(noise);
const auto points = support::random_points<3, float>(300);

struct vertex {
    vec<float, 3> position;
    vec<float, 3> normal;
    float shade;
};

std::vector<vertex> vertices_at_points() {
    std::vector<vertex> vertices;
    for (const auto& p : points) vertices.push_back({p, {7, 7, 7}, 7});
    return vertices;
}

} // namespace

TEST_CASE("a TArray holds points, results, axes or particles") {
    mock::TArray<mock::FVector3f> positions;
    mock::TArray<vertex> particles;
    mock::TArray<float> xs;
    for (const auto& p : points) {
        positions.Add({p.x, p.y, p.z});
        particles.Add({p, {}, 0});
        xs.Add(p.x);
    }
    mock::TArray<float> values;
    mock::TArray<float> diagonal;
    values.SetNum(300);
    diagonal.SetNum(300);
    evaluate(noise, std::as_const(positions), values);
    evaluate(noise, eddy::axes(xs, xs, std::as_const(xs)), diagonal);
    evaluate(slope, particles, &vertex::position, &vertex::normal);
    for (int i = 0; const auto& p : points) {
        CHECK(values[i] == noise(p));
        CHECK(diagonal[i] == noise(p.x, p.x, p.x));
        CHECK(particles[i++].normal == slope(p));
    }

    evaluate(noise, eddy::grid<3>{.size = {10, 10, 3}, .step = 0.25}, values);
    CHECK(values[123] == noise(0.75F, 0.5F, 0.25F));

    mock::TArray<float> empty;
    CHECK_REFUSED("must be 300, but is 0", evaluate(noise, positions, empty));
    CHECK_NOTHROW(evaluate(noise, mock::TArray<mock::FVector3f>{}, empty));
}

TEST_CASE("a packed array is copied only where it is written to") {
    mock::PackedArray<mock::Vector3> positions;
    for (const auto& p : points) positions.push_back({p.x, p.y, p.z});
    const auto original = positions;
    mock::PackedArray<float> values;
    values.resize(300);
    const auto zeros = values;

    evaluate(noise, positions, values);
    CHECK(positions.ptr() == original.ptr());
    evaluate(slope, positions, positions);
    for (int i = 0; const auto& p : points) {
        CHECK(values[i] == noise(p));
        CHECK(positions[i].z == slope(p).z);
        CHECK(original[i].z == p.z);
        CHECK(zeros[i++] == 0);
    }
}

TEST_CASE("strided reads one attribute of interleaved vertices, and writes another") {
    auto vertices = vertices_at_points();
    const auto positions = strided(&std::as_const(vertices)[0].position, 300, sizeof(vertex));
    evaluate(slope, positions, strided(&vertices[0].normal, vertices.size(), sizeof(vertex)));
    evaluate(noise, eddy::grid<3>{.size = {300, 1, 1}, .step = 0.25}, strided(&vertices[0].shade, 300, sizeof(vertex)));
    for (std::size_t i = 0; i < points.size(); ++i) {
        CHECK(vertices[i].position == points[i]);
        CHECK(vertices[i].normal == slope(points[i]));
        CHECK(vertices[i].shade == noise(static_cast<float>(i) / 4, 0, 0));
    }
}

TEST_CASE("strided takes plain floats as vectors, in place too") {
    std::vector<float> floats;
    for (const auto& p : points) floats.insert(floats.end(), {7, p.x, p.y, p.z});
    const auto positions = strided<3>(floats.data() + 1, 300, 4 * sizeof(float));
    eddy::advect(vec{1, 2, 4}, positions, {.dt = 1, .method = eddy::integrator::euler});
    for (std::size_t i = 0; i < points.size(); ++i) {
        CHECK(floats[4 * i] == 7);
        CHECK(floats[4 * i + 1] == points[i].x + 1);
        CHECK(floats[4 * i + 3] == points[i].z + 4);
    }
}

TEST_CASE("a bad stride, count or overlap is refused") {
    auto vertices = vertices_at_points();
    auto* first = &vertices[0].position;
    CHECK_REFUSED("a stride is in bytes", strided(first, 300, 0));
    CHECK_REFUSED("but is 7", strided(first, 300, 7));
    CHECK_REFUSED("but is 30", strided(first, 300, 30));
    CHECK_REFUSED("but is -28", strided(first, 300, -28));
    CHECK_REFUSED("count must be at least 0", strided(first, -1, 28));
    CHECK_REFUSED("fit in memory", strided(first, SIZE_MAX, 28));
    CHECK_REFUSED("pointer is null", strided<3>(static_cast<float*>(nullptr), 1, 28));
    CHECK_REFUSED("overlaps", evaluate(slope, strided(first, 299, 28), strided(&vertices[1].position, 299, 28)));
    CHECK_REFUSED("overlaps", evaluate(slope, strided(first, 100, 28), strided(first, 100, 56)));
}
