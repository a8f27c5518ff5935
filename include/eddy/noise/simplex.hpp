// Simplex noise: the sum over a simplex's N + 1 corners of (reach - |d|^2)^4 (g . d), where d runs from the
// corner to the point and g is the corner's gradient.
#pragma once

#include "core.hpp"
#include "gradients.hpp"
#include "simplex_lattice.hpp"

namespace eddy {
namespace detail {

/// The simplex that holds a point. Its corners run from `cell` to `cell + 1` in skewed coordinates, a step
/// along one axis at a time, largest fraction first.
template <class Real, int N>
struct simplex_cell {
    using lane = lane_t<Real>;
    using grid = simplex_lattice<N>;

    vec<lane, N> cell;
    array<word_t<Real>, N> index;
    vec<Real, N> from_first; ///< The point, seen from corner 0.
    vec<lane, N> lead{};     ///< How many other axes each one beats, less its own number.

    EDDY_INLINE constexpr explicit simplex_cell(const vec<Real, N>& point) {
        // Skewing rounds, which would show in a large world. So in double the part that skews exactly goes
        // apart.
        const bool apart = !is_narrow<Real>();
        vec<Real, N> p = within_reach(point);
        vec<lane, N> coarse{};
        if (apart) {
            coarse = floor(primal_of(p) * (1.0 / 128)) * 128;
            p = p - coarse;
            coarse = grid::skew(coarse);
        }
        const vec<Real, N> skewed = grid::skew(p);
        vec<Real, N> fraction;
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) {
            const split_t<Real> x(primal(skewed[a]));
            fraction[a] = fraction_of(skewed[a], x);
            cell[a] = x.whole;
            index[a] = x.index;
            if (apart) {
                cell[a] = cell[a] + coarse[a];
                index[a] = to_index(cell[a]);
            }
        }
        from_first = grid::unskew(fraction);

        // Ties go to the earlier axis.
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) {
            EDDY_UNROLL
            for (int b = a + 1; b < N; ++b) {
                const lane won = choose(primal(fraction[b]) <= primal(fraction[a]), lane(1), lane(0));
                lead[a] = b == 1 ? won : lead[a] + won;
                lead[b] = a == 0 ? -won : lead[b] - won;
            }
        }
    }

    /// `after` where corner k has stepped along axis a, and otherwise `before`. It has if a beats N - k
    /// others.
    template <class X>
    EDDY_INLINE constexpr X at_corner(int k, int a, const X& before, const X& after) const {
        return k == 0 ? before : k == N ? after : choose(lead[a] >= N - k - a, after, before);
    }

    EDDY_INLINE constexpr vec<Real, N> from_corner(int k) const {
        if (k == 0) return from_first;
        return make_vec<N>([&](int a) EDDY_LAMBDA {
            return from_first[a] - at_corner<lane>(k, a, corner_offsets<N>[k][a][0], corner_offsets<N>[k][a][1]);
        });
    }

    /// A corner's hash, before it is finished. `shares` are those of `index`, for a lattice that does not
    /// wrap.
    template <bool Tiles>
    EDDY_INLINE constexpr word_t<Real> hash_of(int k, const site<lane, N, Tiles>& at,
                                               const array<array<word_t<Real>, 2>, N>& shares) const {
        word_t<Real> hash = 0;
        if constexpr (Tiles) {
            if constexpr (N == 4) {
                demand(at.wraps == 0, "tile: 4D simplex noise cannot tile");
            } else if (at.wraps != 0) {
                // Periods lie along the real axes, so the corner goes there to be wrapped.
                const auto corner =
                    grid::unskew(make_vec<N>([&](int a) EDDY_LAMBDA { return cell[a] + at_corner<lane>(k, a, 0, 1); }));
                const auto wrapped =
                    grid::skew(make_vec<N>([&](int a) EDDY_LAMBDA { return at.wrapped(a, corner[a]); }));
                EDDY_UNROLL
                for (int a = 0; a < N; ++a) hash = hash ^ at.mixed(a, wrapped[a]);
                return hash;
            }
        }
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) hash = hash ^ at_corner(k, a, shares[a][0], shares[a][1]);
        return hash;
    }
};

struct simplex_formula : cubic_formula {
    static constexpr const char* name = "simplex";
    static constexpr unsigned family = 2;
    /// Skewing leaves one lattice axis the same along a row, so even a walk at each point gains on a grid.
    static constexpr bool by_rows = true;

    /// The largest sum when every corner has the gradient that suits it best, found by search and rounded
    /// up. The tests repeat the search.
    static constexpr double peak[4] = {0.61308, 0.127968, 0.0113472, 0.00986985};

    /// Measured. The tests measure them again.
    static constexpr core_statistics statistics[4] = {{0.349, 1.411}, {0.482, 1.821}, {0.391, 1.750}, {0.252, 1.095}};

    EDDY_INLINE static constexpr int repeat(int dimensions, int axis) {
        return dimensions == 4 ? 128 : dimensions == 2 && axis == 1 ? 2 : 1;
    }

    template <class X, int N>
    EDDY_INLINE static constexpr vec<X, N> skew(const vec<X, N>& p) {
        return simplex_lattice<N>::skew(p);
    }

    template <bool Slopes, int Code, class Site, class Real, int N>
    EDDY_INLINE static constexpr auto walk(const Site& at, const vec<Real, N>& p) {
        if constexpr (Code != code::inlined) {
            // Its channels come one after another, so it keeps the corners.
            constexpr bool rolled = Code == code::looped;
            array<corner<Real, N>, N + 1> corners;
            visit_corners<rolled>(at, p, [&](int k, const corner<Real, N>& here) EDDY_LAMBDA { corners[k] = here; });
            return [corners](const word_t<Real>& finish) EDDY_LAMBDA {
                output_t<Real, N, query<Slopes>> sum{};
                for_indices<N + 1, rolled>([&](int k) EDDY_LAMBDA {
                    const auto term = corners[k].template term<Slopes>(finish);
                    sum = k == 0 ? term : sum + term;
                });
                return sum * to_unit_range<N>;
            };
        } else {
            return corner_sum<Slopes, Site, Real, N>{{}, at, p};
        }
    }

    EDDY_INLINE static constexpr summary describe(space domain) {
        summary s = summary_of_core(statistics, domain.dimensions);
        if (domain.dimensions >= 4) s.untileable = "tile: 4D simplex noise cannot tile";
        return s;
    }

    /// Found by search. The tests repeat it. In float, skewing also moves the point by some units in its last place.
    EDDY_API static constexpr limits limits_in(const range* box, int dimensions, bool wide) {
        constexpr double bends[4] = {21.5, 34, 43.5, 37};
        limits found = limits_of_core(6.3, bends[dimensions - 1]);
        for (int a = 0; a < dimensions && !wide; ++a) found.error = (found.error + magnitude(box[a]) * 0x1p-19).lanes;
        return found;
    }

private:
    template <class Real, int N>
    struct corner;

    template <int N>
    static constexpr double to_unit_range = 1 / peak[N - 1];

    template <bool Rolled, class Site, class Real, int N, class Visit>
    EDDY_INLINE static constexpr void visit_corners(const Site& at, const vec<Real, N>& p, const Visit& visit) {
        const simplex_cell<Real, N> cell(p);
        array<array<word_t<Real>, 2>, N> shares;
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) shares[a] = at.unwrapped_pair(a, cell.index[a]);
        for_indices<N + 1, Rolled>([&](int k) EDDY_LAMBDA {
            const vec<Real, N> d = cell.from_corner(k);
            const auto hash = cell.hash_of(k, at, shares);
            visit(k, corner<Real, N>{d, most(simplex_lattice<N>::reach - dot(d, d), 0), hash});
        });
    }

    /// All channels finish with one corner before the next, which keeps few numbers in registers.
    template <bool Slopes, class Site, class Real, int N>
    struct corner_sum : all_channels_at_once {
        Site at;
        vec<Real, N> p;

        template <class Finish, int Count>
        EDDY_INLINE constexpr auto each(const array<Finish, Count>& finish) const {
            array<output_t<Real, N, query<Slopes>>, Count> sum;
            visit_corners<false>(at, p, [&](int k, const corner<Real, N>& here) EDDY_LAMBDA {
                EDDY_UNROLL
                for (int c = 0; c < Count; ++c) {
                    const auto term = here.template term<Slopes>(finish[c]);
                    sum[c] = k == 0 ? term : sum[c] + term;
                }
            });
            return make_channels<Count>([&](int c) EDDY_LAMBDA { return sum[c] * to_unit_range<N>; });
        }
        EDDY_INLINE constexpr auto operator()(const word_t<Real>& finish) const {
            return each(array<word_t<Real>, 1>{finish})[0];
        }
    };

    template <class Real, int N>
    struct corner {
        vec<Real, N> d;
        Real t;
        word_t<Real> hash;

        template <bool Slopes>
        EDDY_INLINE constexpr output_t<Real, N, query<Slopes>> term(const word_t<Real>& finish) const {
            const Real t2 = t * t;
            const Real t4 = t2 * t2;
            const auto g = gradient_at<Real, N>(hash * finish);
            const Real ramp = sum_over<N>([&](int a) EDDY_LAMBDA { return g[a] * d[a]; });
            if constexpr (Slopes) {
                const Real falloff = t2 * t * 8 * ramp;
                return {t4 * ramp, [&](int a) EDDY_LAMBDA { return t4 * g[a] - falloff * d[a]; }};
            } else {
                return t4 * ramp;
            }
        }
    };
};

} // namespace detail

/// `simplex{.seed}`: gradient noise on a lattice of triangles or tetrahedra, which hides its axes best. It
/// lies in [-1, 1], with one cell per unit. It reads N + 1 corners, and is the fastest gradient noise for curl and 4D.
using simplex = detail::basic_core<detail::simplex_formula>;

} // namespace eddy
