// Job systems run their work on fibers with small stacks, and any of them may be the first to use a field.
#include "../support/stack.hpp"
#include "../../bench/workloads.hpp"
#include "../support/test.hpp"

using namespace eddy;
using namespace support;

namespace {

/// Each kind of call is the field's first. They must also agree.
template <class T, int N>
void check_first_calls(const any_field<N>& field) {
    grid<N, T> samples{.size = 1, .step = 0.37};
    samples.size[0] = 24;
    samples.size[1] = 2;
    const auto points = points_of(samples);
    std::vector<T> listed(points.size());
    std::vector<T> on_grid(points.size());
    T alone = 0;
    CHECK(stack_taken_by([&] { evaluate(field, points, listed); }) < small_stack);
    CHECK(stack_taken_by([&] { evaluate(field, samples, on_grid); }) < small_stack);
    CHECK(stack_taken_by([&] { alone = field(points[7]); }) < small_stack);
    CHECK(listed == on_grid);
    CHECK(alone == listed[7]);
}

template <int N, class Wrap>
void check_nested(int depth, any_field<N> field, const Wrap& wrap) {
    for (int level = 0; level < depth; ++level) field = wrap(field);
    check_first_calls<double>(field);
    check_first_calls<float>(field);
}

constexpr auto coarser = [](const auto& field) { return interpolate(field, 0.3); };

} // namespace

TEST_CASE("a world and a flow run on a stack of 64 KB") {
    const any_vector_field<3> normals = gradient(any_field<3>(workloads::voxel_world()));
    const grid<3> chunk{.size = {16, 64, 16}};
    const auto points = points_of(chunk);
    std::vector<vec<float, 3>> on_grid(points.size());
    std::vector<vec<float, 3>> listed(points.size());
    const any_vector_field<2> flow = curl(boundary(value{}, sphere{{0, 0}, 3}));
    auto motes = random_points<2>(500);
    auto velocities = motes;
    CHECK(stack_taken_by([&] {
              advect(flow, motes, velocities, {});
              evaluate(normals, chunk, on_grid);
              evaluate(normals, points, listed);
              listed[7] = normals(points[7]);
          }) < small_stack);
    CHECK(listed == on_grid);
}

TEST_CASE("interpolates run on it as deep as they may lie, around the largest kernels") {
    const std::vector<float> values(27, 0.5F);
    for (int depth = 2; depth <= 4; ++depth) {
        CAPTURE(depth);
        check_nested<3>(depth, sampled(values, grid<3>{.size = 3}), coarser);
        check_nested<3>(depth, equalize(any_field<3>(isotropic{.seed = depth})), coarser);
    }
    check_nested<4>(2, cellular{}, coarser);
    check_nested<4>(3, cellular{}, coarser);
}

TEST_CASE("measured fields are measured on it, however deep they lie") {
    const any_field<2> noise = value{};
    check_nested<2>(15, noise, [&](const any_field<2>& f) { return equalize(any_field<2>(f + noise)); });
    check_nested<2>(15, noise, [&](const any_field<2>& f) { return with_speed(any_field<2>(abs(f) * noise), 1); });
    check_nested<2>(15, fbm(value{}), [&](const any_field<2>& f) { return lod(any_field<2>(sin(f * 3)), 0.1); });
}
