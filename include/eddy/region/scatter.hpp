// Points with a minimum spacing, which don't depend on the region that is asked for.
//
// Each cell of a lattice holds a few random candidates, each with a random rank. A candidate is kept unless one that is
// kept, and ranks higher, lies too near. That is dart throwing in the order of the ranks, but it can be worked out from
// any place: a chain of rising ranks soon ends. Positions are whole multiples of a power of two, so all of it is exact.
#pragma once

#include "../core/callable.hpp"
#include "../core/hash.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace eddy {

struct scatter_options {
    eddy::seed seed = 0;
    option<double> spacing = 1; ///< No two points are closer.

    template <class Demand>
    EDDY_API constexpr void rules(const Demand& demand) const {
        demand(detail::is_finite(spacing.value) && spacing >= 1e-18 && spacing <= 1e18,
               "spacing must be from 1e-18 to 1e18", spacing);
    }
};

namespace detail {

/// PINNED: all of this decides where the points are.
template <int N>
class scatterer {
    using whole = std::int64_t;
    using place = array<whole, N>;

public:
    EDDY_API explicit scatterer(const scatter_options& o) : seed_(hashed(0, u64{o.seed})) {
        constexpr u64 exponent = u64{0x7FF} << 52;
        unit_ = repeatable(__builtin_bit_cast(double, __builtin_bit_cast(u64, o.spacing.value) & exponent)) * 0x1p-6;
        const repeatable units = o.spacing.value / unit_;
        side_ = static_cast<int>(units.lanes) + 2;
        // The margin keeps the spacing true when a user measures it in float.
        too_near_ = static_cast<int>((units * units * (1 + 0x1p-16)).lanes);
    }

    /// `visit(position, id)` for each point that is at least `low` and below `high` on every axis.
    template <class T, class Visit>
    EDDY_API void run(const vec<double, N>& low, const vec<double, N>& high, const Visit& visit) {
        place from{};
        place to{};
        repeatable cells = 1;
        for (int a = 0; a < N; ++a) {
            const auto in_units = [&](double x) {
                demand(finite_in_float(x), "a region's corners must be finite in float", x);
                demand(any(abs(x) / unit_ <= (sizeof(T) == 4 ? 0x1p24 : 0x1p52)),
                       sizeof(T) == 4
                           ? "scatter: float can't keep the spacing so far out, so give the corners in double. "
                             "A float corner must be within about 100,000 spacings of the origin"
                           : "scatter: a region's corners must be within 1e13 spacings of the origin",
                       x);
                return -static_cast<whole>(floor(-x / unit_).lanes);
            };
            from[a] = in_units(low[a]);
            to[a] = in_units(high[a]);
            demand(low[a] <= high[a], "scatter: a region's high corner must not be below its low one", high[a]);
            cells = cells * (repeatable(to[a] - from[a]) / side_ + 1);
        }
        demand(any(cells <= 0x1p32), "scatter: a region may hold up to 2^32 squares or cubes of the spacing",
               cells.lanes);
        for (int a = 0; a < N; ++a) {
            if (from[a] == to[a]) return;
        }

        // Blocks of cells are small enough for all that they look at to stay remembered.
        place first{};
        place last{};
        int size = 1;
        for (int a = 0; a < N; ++a) {
            first[a] = cell_of(from[a]);
            last[a] = cell_of(to[a] - 1);
            for (span_[a] = 8; span_[a] < last[a] - first[a] + 5 && span_[a] < widest;) span_[a] *= 2;
            size *= span_[a];
        }
        known_.resize(static_cast<std::size_t>(size));
        for_each_place(first, last, widest - 4, [&](const place& start) {
            place end{};
            for (int a = 0; a < N; ++a) end[a] = last[a] - start[a] < widest - 4 ? last[a] : start[a] + widest - 5;
            for_each_place(start, end, 1, [&](const place& cell) {
                for (int k = 0; k < each; ++k) {
                    const candidate c = cell_at(cell).all[k];
                    const auto position = make_vec<N>([&](int a) { return cell[a] * side_ + c.offset[a]; });
                    bool inside = true;
                    for (int a = 0; a < N; ++a) inside = inside && position[a] >= from[a] && position[a] < to[a];
                    if (inside && is_kept(cell, k))
                        visit(make_vec<N>([&](int a) { return convert<T>(unit_ * position[a]); }), scrambled(c.rank));
                }
            });
        });
    }

private:
    static constexpr int each = N < 3 ? 3 : 2;     ///< Candidates in a cell.
    static constexpr int widest = N < 3 ? 64 : 16; ///< How many cells are remembered along an axis, at most.

    enum class fate : char { open, kept, dropped };

    struct candidate {
        u64 rank;
        array<short, N> offset;
        fate decided;
    };
    struct contents {
        place cell;
        bool made;
        array<candidate, each> all;
    };

    EDDY_API whole cell_of(whole x) const { return (x < 0 ? x - side_ + 1 : x) / side_; }

    template <class F>
    EDDY_API static void for_each_place(const place& first, const place& last, int step, const F& f) {
        place at = first;
        for (int a = 0; a < N;) {
            f(at);
            for (a = 0; a < N && (at[a] += step) > last[a]; ++a) at[a] = first[a];
        }
    }

    /// The reference holds until the next call.
    EDDY_API contents& cell_at(const place& cell) {
        whole slot = 0;
        for (int a = N; a-- > 0;) slot = slot * span_[a] + (cell[a] & (span_[a] - 1));
        contents& c = known_[static_cast<std::size_t>(slot)];
        bool same = c.made;
        for (int a = 0; a < N; ++a) same = same && c.cell[a] == cell[a];
        if (same) return c;

        c.cell = cell;
        c.made = true;
        u64 hash = seed_;
        for (int a = 0; a < N; ++a) hash = hashed(hash, cell[a]);
        for (int k = 0; k < each; ++k) {
            c.all[k].rank = hashed(hash, k);
            c.all[k].decided = fate::open;
            const u64 bits = hashed(c.all[k].rank, 1);
            for (int a = 0; a < N; ++a)
                c.all[k].offset[a] = static_cast<short>((bits >> 16 * a & 0xFFFF) * static_cast<u64>(side_) >> 16);
        }
        return c;
    }

    EDDY_API bool is_kept(const place& cell, int k) {
        const candidate own = cell_at(cell).all[k];
        if (own.decided != fate::open) return own.decided == fate::kept;
        place first{};
        place last{};
        for (int a = 0; a < N; ++a) {
            first[a] = cell[a] - 1;
            last[a] = cell[a] + 1;
        }
        bool kept = true;
        for_each_place(first, last, 1, [&](const place& beside) {
            if (!kept) return;
            const array<candidate, each> others = cell_at(beside).all;
            for (int j = 0; j < each && kept; ++j) {
                int squares = 0;
                for (int a = 0; a < N; ++a) {
                    const int apart =
                        static_cast<int>(beside[a] - cell[a]) * side_ + others[j].offset[a] - own.offset[a];
                    squares += apart * apart;
                }
                const bool rival =
                    squares <= too_near_ && others[j].rank > own.rank && others[j].decided != fate::dropped;
                kept = !rival || !is_kept(beside, j);
            }
        });
        cell_at(cell).all[k].decided = kept ? fate::kept : fate::dropped;
        return kept;
    }

    u64 seed_;
    repeatable unit_; ///< Positions are multiples of it. The spacing is 64 to 128 of them.
    int side_;        ///< Of a cell, in those units. It is more than the spacing.
    int too_near_;    ///< The largest squared distance that is.
    array<int, N> span_{};
    std::vector<contents> known_;
};

} // namespace detail

/// Calls `visit(position, id)` for points that are no closer than `spacing`, from `low` up to but not including `high`.
/// They don't depend on how the world is cut into regions, and nor does each one's random 64-bit `id`. Each is kept
/// with the chance that the field `density` gives at it, from 0 to 1. Positions are float if the corners are, or else
/// double.
template <vector Low, vector High, operand Density, class Visit>
EDDY_API void scatter(const Low& low, const High& high, const scatter_options& options, const Density& density,
                      Visit&& visit) {
    using namespace detail;
    constexpr int n = shared_size<Low, High>();
    static_assert(n <= 3, "eddy: scatter takes a region of 1 to 3 dimensions");
    using T =
        std::conditional_t<std::same_as<element_t<Low>, float> && std::same_as<element_t<High>, float>, float, double>;
    static_assert(std::is_invocable_v<Visit&, decltype(unpacked(low, vec<single<T>, n>{})), u64>,
                  "eddy: scatter calls visit(position, id). Write [&](auto position, std::uint64_t id) { ... }");
    enforce(options);
    const auto chance = as_field(density);
    scatterer<n>(options).template run<T>(vec<double, n>(low), vec<double, n>(high),
                                          [&](const vec<single<T>, n>& at, u64 id) {
                                              const auto position = unpacked(low, at);
                                              if (static_cast<double>(scrambled(id) >> 11) * 0x1p-53 < chance(position))
                                                  visit(position, id);
                                          });
}
template <std::size_t N, operand Density, class Visit>
EDDY_API void scatter(const detail::braced<N>& low, const detail::braced<N>& high, const scatter_options& options,
                      const Density& density, Visit&& visit) {
    scatter(detail::unbraced(low), detail::unbraced(high), options, density, visit);
}

/// The same with all the points kept.
template <vector Low, vector High, class Visit>
EDDY_API void scatter(const Low& low, const High& high, const scatter_options& options, Visit&& visit) {
    scatter(low, high, options, 1, visit);
}
template <std::size_t N, class Visit>
EDDY_API void scatter(const detail::braced<N>& low, const detail::braced<N>& high, const scatter_options& options,
                      Visit&& visit) {
    scatter(low, high, options, 1, visit);
}

} // namespace eddy
