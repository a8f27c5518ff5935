// Prints a digest of each field in the catalogue, which must match digests.txt on every platform.
//
// The digest is of point calls. Batches and grids on each instruction set must give those bits too, or the
// program says so and fails. With EDDY_CONSTANT defined, the values are worked out by the compiler instead.
// EDDY_PART limits it to one part of the catalogue, such as `flows`.
#if defined(_WIN32)
#include <windows.h>
#endif

#include "../support/catalogue.hpp"
#include "../support/results.hpp"

#include <array>
#include <cinttypes>
#include <cstdio>
#include <utility>

#if !defined(EDDY_PART)
#define EDDY_PART all
#endif

namespace {

constexpr std::size_t point_count = 40;
int failures = 0;

/// Under -ffast-math a compiler may drop a NaN or an infinity that it can see, before eddy gets it.
std::uint32_t hidden(std::uint32_t bits) {
    const volatile std::uint32_t copy = bits;
    return copy;
}

/// Ordinary coordinates, then whole, tiny, large, huge and not finite ones. All are exact in T.
template <class T, int N>
constexpr eddy::vec<T, N> point_number(std::size_t i) {
    constexpr T sizes[] = {0,      1,      0x1p-40F, 0x1p-15F, 0x1p-8F, 0x1p3F,
                           0x1p8F, 0x1p9F, 0x1p17F,  0x1p29F,  0x1p50F, 0x1p70F};
    eddy::vec<T, N> p{};
    std::uint32_t state = static_cast<std::uint32_t>(i) * 0x9E3779B1 + 1;
    for (int a = 0; a < N; ++a) {
        state = (state ^ (state >> 15)) * 0x2C9277B5 + 1;
        p[a] = static_cast<T>(static_cast<std::int32_t>(state) >> 8) * (i < 26 ? 0x1p-20F : sizes[(i - 26) % 12]);
    }
    if (i >= 38) {
        const std::uint32_t bits = i == 38 ? 0x7FC00000 : 0xFF800000;
        p[N - 1] = static_cast<T>(std::bit_cast<float>(std::is_constant_evaluated() ? bits : hidden(bits)));
    }
    return p;
}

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

/// FNV-1a, a word at a time, with a shift so that high bits count too.
void absorb(std::uint64_t& digest, std::uint64_t word) {
    digest = (digest ^ word) * 0x100000001B3;
    digest ^= digest >> 32;
}

} // namespace

int main() {
    std::uint64_t whole = 0;
    catalogue::EDDY_PART([&](const auto& entry) {
        std::uint64_t digest = 0xCBF29CE484222325;
        const auto take = [&](auto x) { absorb(digest, support::promised_bits(x)); };
        for (const auto& result : results<float>(entry)) support::each_number(result, take);
        for (const auto& result : results<double>(entry)) support::each_number(result, take);
        std::printf("%016" PRIx64 " %s\n", digest, entry.name);
        absorb(whole, digest);
    });
    std::printf("%016" PRIx64 " all\n", whole);
    static_cast<void>(std::fflush(stdout));
    static_cast<void>(std::fprintf(stderr, "widest instruction set: %s\n", eddy::name(eddy::active_simd())));
    return failures;
}
