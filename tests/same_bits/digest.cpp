// Prints a digest of each field in the catalogue and each entry of rest.hpp, which must match digests.txt on every
// platform.
//
// The digest is of point calls. Batches and grids on each instruction set must give those bits too, or the
// program says so and fails. With EDDY_CONSTANT defined, the values are worked out by the compiler instead.
// EDDY_PART limits it to one part of the catalogue, such as `flows`, and EDDY_REST to rest.hpp.
#if defined(_WIN32)
#include <windows.h>
#endif

#include "../support/catalogue.hpp"
#include "../support/digest.hpp"
#if !defined(EDDY_PART)
#include "rest.hpp"
#endif

#include <array>
#include <cinttypes>
#include <cstdio>
#include <utility>

namespace {

using support::point_count, support::point_number;
int failures = 0;

#if defined(EDDY_CONSTANT)
template <class Entry, class T, std::size_t I>
constexpr auto constant_result = Entry::field(point_number<T, Entry::dimensions>(I));

template <class T, class Entry>
auto results(const Entry& /*entry*/) {
    return []<std::size_t... I>(std::index_sequence<I...>) {
        if constexpr (Entry::in_constants) return std::array{constant_result<Entry, T, I>...};
        else return std::array{Entry::field(point_number<T, Entry::dimensions>(I))...};
    }(std::make_index_sequence<point_count>{});
}
#else
template <class Entry, class Input, class Points>
void compare_batches(const Entry& entry, const Input& input, const Points& points) {
    std::vector<decltype(Entry::field(points[0]))> batch(points.size());
    support::on_each_simd([&](eddy::simd set) {
        eddy::evaluate(Entry::field, input, batch);
        if (support::mismatches(Entry::field, points, batch) == 0) return;
        std::printf("%s: a batch on %s differs from the point call\n", entry.name, eddy::name(set));
        ++failures;
    });
}

template <class T, class Entry>
auto results(const Entry& entry) {
    constexpr int n = Entry::dimensions;
    std::vector<eddy::vec<T, n>> points;
    std::vector<decltype(Entry::field(points[0]))> each;
    for (std::size_t i = 0; i < point_count; ++i) {
        points.push_back(point_number<T, n>(i));
        each.push_back(Entry::field(points[i]));
    }
    compare_batches(entry, points, points);
    if constexpr (Entry::sweeps) {
        eddy::grid<n, T> grid{.size = 12, .step = 0x1.8p-7, .origin = -0.0625, .first = -3};
        grid.size[0] = 57;
        compare_batches(entry, grid, support::points_of(grid));
    }
    return each;
}
#endif

} // namespace

int main() {
    std::uint64_t whole = 0;
    const auto print = [&](const char* name, std::uint64_t digest) {
        std::printf("%016" PRIx64 " %s\n", digest, name);
        support::absorb(whole, digest);
    };
    [[maybe_unused]] const auto print_entry = [&](const auto& entry) {
        print(entry.name, support::digest_of(results<float>(entry), results<double>(entry)));
    };
#if defined(EDDY_REST)
    rest::all(print);
#elif defined(EDDY_PART)
    catalogue::EDDY_PART(print_entry);
#else
    catalogue::all(print_entry);
    rest::all(print);
#endif
    std::printf("%016" PRIx64 " all\n", whole);
    static_cast<void>(std::fflush(stdout));
    static_cast<void>(std::fprintf(stderr, "widest instruction set: %s\n", eddy::name(eddy::active_simd())));
    return failures;
}
