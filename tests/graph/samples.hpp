// The sample graphs, and the outputs of them that are pinned.
#pragma once

#include "../support/digest.hpp"

#include <eddy/graph.hpp>

#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace samples {

inline constexpr std::uint8_t painted_values[] = {0, 255, 17, 90, 200, 3, 128, 64, 250, 31, 77, 160};
inline constexpr eddy::grid<2> painted_grid{.size = {4, 3}, .step = {3, 5}, .origin = -5};

/// A file, by its path from the project's root.
inline std::string contents_of(const std::string& path) {
    std::ifstream file(EDDY_ROOT "/" + path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

inline std::string text_of(const std::string& name) { return contents_of("tests/graph/samples/" + name + ".eddy"); }

inline eddy::graph parsed(const std::string& text) {
    static const auto library = eddy::node_library().add_data("painted", painted_values, painted_grid);
    return eddy::parse(text, library);
}

/// A line of samples/digests.txt.
struct pinned {
    std::string digest, file, output;
    int dimensions = 0;
};

inline std::vector<pinned> all_pinned() {
    std::vector<pinned> all;
    std::istringstream lines(contents_of("tests/graph/samples/digests.txt"));
    for (pinned p; lines >> p.digest >> p.file >> p.output >> p.dimensions;) all.push_back(p);
    return all;
}

/// `use(std::integral_constant<int, n>)`
template <class Use>
auto in_dimensions(int n, const Use& use) {
    return eddy::detail::with_constant_size<1, 4>(n, use);
}

/// The numbers of each result, one after another, at the pinned points.
template <class T, int N>
std::vector<T> results_of(const eddy::field_set<N>& set) {
    std::vector<T> all;
    for (std::size_t i = 0; i < support::point_count; ++i) {
        const auto p = support::point_number<T, N>(i);
        all.resize(all.size() + static_cast<std::size_t>(set.size()));
        std::vector<std::span<T>> each;
        for (int k = set.size(); k > 0; --k) each.emplace_back(&*(all.end() - k), 1);
        eddy::evaluate(set, std::span(&p, 1), each);
    }
    return all;
}

inline std::string in_hex(std::uint64_t digest) {
    std::ostringstream text;
    text.width(16);
    text.fill('0');
    text << std::hex << digest;
    return text.str();
}

/// The digest of an output, or why it has none.
inline std::string digest_of(const eddy::graph& g, const std::string& output, int dimensions) {
    return in_dimensions(dimensions, [&](auto n) {
        const eddy::field_set<n> set = g.fields<n>({output});
        return set ? in_hex(support::digest_of(results_of<float>(set), results_of<double>(set))) : set.error();
    });
}

template <int N, class Field>
std::string digest_of(const Field& f) {
    std::vector<decltype(f(eddy::vec<float, N>{}))> in_float;
    std::vector<decltype(f(eddy::vec<double, N>{}))> in_double;
    for (std::size_t i = 0; i < support::point_count; ++i) {
        in_float.push_back(f(support::point_number<float, N>(i)));
        in_double.push_back(f(support::point_number<double, N>(i)));
    }
    return in_hex(support::digest_of(in_float, in_double));
}

} // namespace samples
