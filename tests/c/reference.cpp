// Prints hashes of what the C++ API gives for scene.eddy. bits.c and Bits.cs must print the same lines.
#include <eddy/graph.hpp>

// The C API's own file is generated, so the linter reads its headers here.
#if defined(__clang_analyzer__)
#include <eddy/c/compiled.hpp>
#endif

#include "inputs.h"

namespace {

template <class T>
void print(const char* name, const std::vector<T>& numbers) {
    print_hash(name, numbers.data(), numbers.size() * sizeof(T));
}

template <class T, int N>
std::vector<eddy::vec<T, N>> points() {
    std::vector<eddy::vec<T, N>> all(point_count);
    for (std::size_t i = 0; i < all.size() * N; ++i) all[i / N][static_cast<int>(i % N)] = T(coordinate(i));
    return all;
}

template <class T, int N, class F>
void print_points(const char* name, const F& f) {
    std::vector<decltype(f(eddy::vec<T, N>()))> out;
    for (const auto& p : points<T, N>()) out.push_back(f(p));
    print(name, out);
}

/// Three frames, each with a time and a dt of its own.
template <class T, int N, class FlowIn>
void print_frames(const char* name, const eddy::graph& g, eddy::integrator method, const FlowIn& flow_in) {
    auto particles = points<T, N>();
    for (int frame = 0; frame < 3; ++frame) {
        const auto flow_at = [&](double t) { return flow_in(g.with("time", t)); };
        const eddy::any_vector_field<N> step =
            eddy::advected(flow_at, frame * 0.75, {0.375 * (frame - 1) + 0.125, method});
        for (auto& p : particles) p = step(p);
    }
    print(name, particles);
}

template <class T>
void print_all(const eddy::graph& g) {
    const auto height = g.field<3>("height");
    print_points<T, 1>("1D", g.field<1>("heat"));
    print_points<T, 4>("4D", g.field<4>("heat"));
    print_points<T, 2>("sampled", g.field<2>("painted"));
    print_points<T, 3>("point", height);
    print_points<T, 3>("points", height);
    print_points<T, 3>("strided", g.vector_field<3>("flow"));
    print_points<T, 3>("gradient", eddy::with_gradient(height));
    print_points<T, 3>("two",
                       [heat = g.field<3>("heat"), height](auto p) { return eddy::vec<T, 2>(height(p), heat(p)); });

    const eddy::grid<3, T> chunk{.size = {9, 5, 3}, .step = 0.3, .origin = {0.1, 0, 0}, .first = {0, -7, 0}};
    std::vector<T> planes(2 * chunk.count());
    const std::span all(planes);
    eddy::evaluate(g.fields<3>({"height", "heat"}), chunk, all.first(chunk.count()), all.last(chunk.count()));
    print("planar", planes);
    std::vector<T> pairs;
    for (std::size_t i = 0; i < planes.size(); ++i) pairs.push_back(planes[i / 2 + i % 2 * chunk.count()]);
    print("interleaved", pairs);
    print("narrowed", std::vector<float>(pairs.begin(), pairs.end()));

    print("bounds", std::vector{eddy::bounds(height, eddy::vec<T, 3>(1, 2, 3), eddy::vec<T, 3>(1.25, 2.5, 3.125))});

    for (const auto method : {eddy::integrator::euler, eddy::integrator::midpoint, eddy::integrator::rk4})
        print_frames<T, 3>("advect", g, method, [](const eddy::graph& at) { return at.vector_field<3>("flow"); });
    print_frames<T, 3>("ball", g, eddy::integrator::midpoint, [](const eddy::graph& at) {
        return eddy::keep_out(at.vector_field<3>("flow"), at.field<3>("ball"));
    });
    print_frames<T, 2>("disc", g, eddy::integrator::rk4, [](const eddy::graph& at) {
        return eddy::keep_out(at.vector_field<2>("eddies"), at.field<2>("disc"));
    });
}

} // namespace

int main() {
    static char text[4096];
    const std::size_t length = read_scene(text, sizeof text);
    const eddy::grid<2, double> texture{.size = {3, 2}, .step = 2};
    const eddy::graph g = eddy::parse({text, length}, eddy::node_library().add_data("mask", mask, texture));
    const eddy::graph changed =
        g.with("lift", 1.25).with("wind", {1, -2, 0.25}).with("key", INT64_MAX - 2).with_seed(UINT64_MAX - 6);
    for (const eddy::graph& each : {g, g.with("lift", 0.75), changed}) {
        print_all<float>(each);
        print_all<double>(each);
    }
    const std::string saved = changed.text();
    print_hash("saved", saved.data(), saved.size());
}
