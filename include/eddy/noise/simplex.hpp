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
    vec<Real, N> from_first;                 ///< The point, seen from corner 0.
    array<array<mask_t<Real>, N>, N> stepped; ///< `[a][k]`: whether corner k has stepped along a, for k > 0.

    EDDY_INLINE constexpr explicit simplex_cell(const vec<Real, N>& point) {
        // Skewing rounds, which would show in a large world. So in double the part that skews exactly goes apart.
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

        // Corner k has stepped along an axis that beats at least N - k others. Ties go to the earlier axis.
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) {
            EDDY_UNROLL
            for (int met = 1; met < N; ++met) {
                const int b = (a + met) % N;
                const auto wins = a < b ? primal(fraction[b]) <= primal(fraction[a]) : primal(fraction[b]) < primal(fraction[a]);
                EDDY_UNROLL
                for (int k = N - met; k < N; ++k) {
                    const auto with_this = k + 1 < N ? stepped[a][k + 1] & wins : wins;
                    stepped[a][k] = k == N - met ? with_this : stepped[a][k] | with_this;
                }
            }
        }
    }

    /// `after` where corner k has stepped along axis a, and otherwise `before`.
    template <class X>
    EDDY_INLINE constexpr X at_corner(int k, int a, const X& before, const X& after) const {
        return k == 0 ? before : k == N ? after : choose(stepped[a][k], after, before);
    }

    EDDY_INLINE constexpr vec<Real, N> from_corner(int k) const {
        if (k == 0) return from_first;
        return make_vec<N>([&](int a) EDDY_LAMBDA {
            return from_first[a] - at_corner<lane>(k, a, corner_offsets<N>[k][a][0], corner_offsets<N>[k][a][1]);
        });
    }

    /// Each corner's hash, before it is finished.
    template <class Query>
    EDDY_INLINE constexpr auto hashes(const site<lane, N, Query>& at) const {
        array<word_t<Real>, N + 1> hash;
        if constexpr (Query::lengths) {
            if (at.wraps_anywhere()) {
                // Periods lie along the real axes, so each corner goes there to be wrapped.
                require(N < 4, "tile: 4D simplex noise cannot tile");
                EDDY_UNROLL
                for (int k = 0; k <= N; ++k) {
                    const auto corner = grid::unskew(make_vec<N>([&](int a) EDDY_LAMBDA { return cell[a] + at_corner<lane>(k, a, 0, 1); }));
                    const auto wrapped = grid::skew(make_vec<N>([&](int a) EDDY_LAMBDA { return at.wrapped(a, corner[a]); }));
                    hash[k] = 0;
                    EDDY_UNROLL
                    for (int a = 0; a < N; ++a) hash[k] = hash[k] ^ at.mixed(a, wrapped[a]);
                }
                return hash;
            }
        }
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) {
            const auto shares = at.unwrapped_pair(a, index[a]);
            EDDY_UNROLL
            for (int k = 0; k <= N; ++k) {
                const auto share = at_corner(k, a, shares[0], shares[1]);
                hash[k] = a == 0 ? share : hash[k] ^ share;
            }
        }
        return hash;
    }
};

} // namespace detail

/// `simplex{.seed}`: gradient noise on a lattice of triangles or tetrahedra, which hides its axes best. It
/// lies in [-1, 1], with one cell per unit. It reads N + 1 corners, and is the best choice for curl and 4D.
struct simplex {
    eddy::seed seed = 0;

    static constexpr const char* name = "simplex";
    static constexpr detail::field_kind kind{.cored = true};
    static constexpr bool shares_walk = true;

    /// The largest sum when every corner has the gradient that suits it best, found by search and rounded
    /// up. The tests repeat the search.
    static constexpr double peak[4] = {0.61308, 0.127968, 0.0113472, 0.00986985};

    /// Measured. The tests measure them again.
    static constexpr detail::core_statistics statistics[4] = {{0.3, 1}, {0.3, 1}, {0.3, 1}, {0.3, 1}};

    /// The 2D lattice repeats after two rows.
    EDDY_INLINE static constexpr int repeat(int dimensions, int axis) { return dimensions == 2 && axis == 1 ? 2 : 1; }

    template <class... A>
    EDDY_FLAT constexpr auto operator()(const A&... point) const { return detail::call(*this, point...); }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const { return detail::sample_core(*this, p, q); }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto noise(const detail::site<detail::lane_t<Real>, N, Query>& at, const vec<Real, N>& p) const {
        using namespace detail;
        using Out = output_t<Real, N, Query>;
        const simplex_cell<Real, N> cell(p);
        const auto hash = cell.hashes(at);
        array<Out, Query::channels> sum;
        EDDY_UNROLL
        for (int k = 0; k <= N; ++k) {
            const vec<Real, N> d = cell.from_corner(k);
            const Real t = most(simplex_lattice<N>::reach - dot(d, d), 0);
            const Real t2 = t * t;
            const Real t4 = t2 * t2;
            EDDY_UNROLL
            for (int c = 0; c < Query::channels; ++c) {
                const auto g = gradient_at<Real, N>(hash[k] * at.finish[c]);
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

    EDDY_INLINE constexpr detail::summary describe(int dimensions) const {
        auto s = detail::summary_of_core(statistics, dimensions);
        if (dimensions >= 4) s.untileable = "tile: 4D simplex noise cannot tile";
        return s;
    }
};

} // namespace eddy
