// Job systems run their work on fibers with small stacks.
#include "../../bench/workloads.hpp"
#include "../support/test.hpp"

#include <functional>
#include <pthread.h>

using namespace eddy;
using namespace support;

TEST_CASE("a recorded field runs on a stack of 64 KB") {
    const any_vector_field<3> normals = gradient(any_field<3>(workloads::voxel_world()));
    const grid<3> chunk{.size = {16, 64, 16}};
    const auto points = points_of(chunk);
    std::vector<vec<float, 3>> on_grid(points.size());
    std::vector<vec<float, 3>> listed(points.size());
    const any_vector_field<2> flow = curl(boundary(value{}, sphere{{0, 0}, 3}));
    auto motes = random_points<2>(500);
    auto velocities = motes;
    std::function<void()> work = [&] {
        advect(flow, motes, velocities, {});
        evaluate(normals, chunk, on_grid);
        evaluate(normals, points, listed);
        listed[7] = normals(points[7]);
    };
    work();
    listed.assign(points.size(), {});

    // A thread may be given more than it asks for, so this one's stack is painted to see how much was used.
    std::vector<char> stack(1 << 20, 'x');
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack.data(), stack.size());
    pthread_t thread{};
    const auto start = [](void* f) -> void* { return (*static_cast<std::function<void()>*>(f))(), nullptr; };
    REQUIRE(pthread_create(&thread, &attributes, start, &work) == 0);
    pthread_join(thread, nullptr);
    CHECK(stack.end() - std::find_if(stack.begin(), stack.end(), [](char c) { return c != 'x'; }) < 64 << 10);
    CHECK(listed == on_grid);
}
