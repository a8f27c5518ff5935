// Simplex noise: the sum over a simplex's N + 1 corners of (reach - |d|^2)^4 (g . d), where d runs from the
// corner to the point and g is the corner's gradient.
#pragma once

#include "gradients.hpp"
#include "simplex_lattice.hpp"
#include "site.hpp"

#include <concepts>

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
    vec<lane, N> lead;       ///< How many other axes each one beats, less its own number.

    EDDY_INLINE constexpr explicit simplex_cell(const vec<Real, N>& point) {
        // Skewing rounds, which would show in a large world. So in double the part that skews exactly goes
        // apart.
        constexpr bool apart = std::same_as<precision_t<Real>, double>;
        vec<Real, N> p = within_reach(point);
        vec<lane, N> coarse;
        if constexpr (apart) {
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
            if constexpr (apart) {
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
    template <class Query>
    EDDY_INLINE constexpr word_t<Real> hash_of(int k, const site<lane, N, Query>& at,
                                               const array<array<word_t<Real>, 2>, N>& shares) const {
        word_t<Real> hash = 0;
        if constexpr (Query::lengths) {
            if (at.wraps_anywhere()) {
                // Periods lie along the real axes, so the corner goes there to be wrapped.
                require(N < 4, "tile: 4D simplex noise cannot tile");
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

} // namespace detail

/// `simplex{.seed}`: gradient noise on a lattice of triangles or tetrahedra, which hides its axes best. It
/// lies in [-1, 1], with one cell per unit. It reads N + 1 corners, and is the best choice for curl and 4D.
struct simplex {
    eddy::seed seed = 0;

    static constexpr const char* name = "simplex";
    static constexpr unsigned family = 2;
    static constexpr detail::field_kind kind{.cored = true};
    static constexpr bool shares_walk = true;

    /// The largest sum when every corner has the gradient that suits it best, found by search and rounded
    /// up. The tests repeat the search.
    static constexpr double peak[4] = {0.61308, 0.127968, 0.0113472, 0.00986985};

    /// Measured. The tests measure them again.
    static constexpr detail::core_statistics statistics[4] = {
        {0.349, 1.411}, {0.482, 1.821}, {0.391, 1.750}, {0.252, 1.095}};

    /// The 2D lattice repeats after two rows.
    EDDY_INLINE static constexpr int repeat(int dimensions, int axis) { return dimensions == 2 && axis == 1 ? 2 : 1; }

    template <class... A>
    EDDY_FLAT constexpr auto operator()(const A&... point) const {
        return detail::call(*this, point...);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        return detail::sample_core(*this, p, q);
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto noise(const detail::site<detail::lane_t<Real>, N, Query>& at,
                                     const vec<Real, N>& p) const {
        using namespace detail;
        using Out = output_t<Real, N, Query>;
        const simplex_cell<Real, N> cell(p);
        array<array<word_t<Real>, 2>, N> shares;
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) shares[a] = at.unwrapped_pair(a, cell.index[a]);
        array<Out, Query::channels> sum;
        EDDY_UNROLL
        for (int k = 0; k <= N; ++k) {
            const vec<Real, N> d = cell.from_corner(k);
            const auto hash = cell.hash_of(k, at, shares);
            const Real t = most(simplex_lattice<N>::reach - dot(d, d), 0);
            const Real t2 = t * t;
            const Real t4 = t2 * t2;
            EDDY_UNROLL
            for (int c = 0; c < Query::channels; ++c) {
                const auto g = gradient_at<Real, N>(hash * at.finish[c]);
                const Real ramp = sum_over<N>([&](int a) EDDY_LAMBDA { return g[a] * d[a]; });
                Out term;
                if constexpr (Query::slopes) {
                    const Real falloff = t2 * t * 8 * ramp;
                    term = {t4 * ramp, [&](int a) EDDY_LAMBDA { return t4 * g[a] - falloff * d[a]; }};
                } else {
                    term = t4 * ramp;
                }
                sum[c] = k == 0 ? term : sum[c] + term;
            }
        }
        constexpr double scale = 1 / peak[N - 1];
        return for_channels<Query>([&](int c) EDDY_LAMBDA { return sum[c] * scale; });
    }

    EDDY_INLINE constexpr detail::summary describe(detail::space domain) const {
        auto s = detail::summary_of_core(statistics, domain.dimensions);
        if (domain.dimensions >= 4) s.untileable = "tile: 4D simplex noise cannot tile";
        return s;
    }
};

} // namespace eddy
