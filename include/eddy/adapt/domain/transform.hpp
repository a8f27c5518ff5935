// Linear and affine maps of the domain.
#pragma once

#include "../../core/callable.hpp"
#include "carry.hpp"
#include "offset.hpp"

namespace eddy {
namespace detail {

template <class M>
using column_t = std::remove_cvref_t<decltype(std::declval<const M&>()[0])>;

/// A square matrix whose `m[column]` is a vector, as in glm.
template <class M>
concept matrix = requires(const M& m) { m[0]; } && vector<column_t<M>>;

inline constexpr const char* matrix_rule = "a matrix entry must be finite in float";

/// A matrix that is a rotation in 3D, and so has no meaning as an affine map in 2D.
struct oblique_matrix : vec<vec<double, 3>, 3> {};

template <field F, class P, int Size, bool MayShift = true>
struct transformed : adaptor<transformed<F, P, Size, MayShift>, F> {
    static constexpr field_kind kind = F::kind.swept_only_if(false);
    static constexpr abilities handles = passes_on;
    F source;
    using matrix_t = array<per_axis<P, Size>, Size == any_size ? 4 : Size>;
    matrix_t columns;
    split_offset<P, Size> last; ///< The last column, as the offset that it is if the matrix is affine.

    EDDY_API constexpr transformed(const F& f, const matrix_t& c)
        : transformed::adaptor(f), source(f), columns(c), last(c[c[0].size - 1], cells_of(f)) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& point, const Query& q) const {
        static_assert(N == Size || N + 1 == Size || Size == any_size,
                      "eddy: transform needs a matrix of the point's size, or one larger for a translation");
        static_assert(MayShift || N != 2, "eddy: oblique_xy and oblique_xz turn 3D noise. For a 2D slice, write "
                                          "evolve(transform(noise, oblique_xy), 0)");
        const auto entry = [&](int row, int column) EDDY_LAMBDA { return read<Real>(columns[column][row]); };
        auto at = times_matrix(within_reach(point), entry);
        Query inner = q;
        inner.template stretch_by<N>([&](int a) EDDY_LAMBDA { return stretch(a, q.template domain<N>().dimensions); });
        inner.template move_by<N>([&](const vec<repeatable, N>& v) EDDY_LAMBDA {
            return times_matrix(v, [&](int row, int column)
                                       EDDY_LAMBDA { return estimate_of(columns[column][row]).value; });
        });
        const auto result = [&]() EDDY_LAMBDA {
            if constexpr (N == Size) {
                return detail::sample(source, at, inner);
            } else {
                if (Size == any_size && q.axes == columns[0].size) return detail::sample(source, at, inner);
                at = at + make_vec<N>([&](int row) EDDY_LAMBDA { return read<Real>(last.added[row]); });
                return detail::sample(source, at, last.template inside<Real, N>(inner));
            }
        }();
        return pull_back_by<Query::slopes, N>(result, entry);
    }

    EDDY_API constexpr summary describe(space domain) const {
        const int size = columns[0].size;
        const int n = domain.dimensions < size ? domain.dimensions : size;
        const int spatial = n > domain.times ? n - domain.times : 1;
        estimate stretches = 0;
        for (int a = 0; a < spatial; ++a) stretches = in_quadrature(stretches, stretch(a, n));
        summary s = source.describe(domain).zoom(stretches / sqrt(repeatable(spatial)));
        s.stretch();
        const array<double, 4> cells = s.cells;
        for (int a = 0; a < size; ++a) {
            repeatable along = 0;
            for (int row = 0; row < size; ++row) {
                if constexpr (std::same_as<P, literal>)
                    along = most(along, abs(repeatable(columns[a][row].wide)) * cells[row]);
                s.depend_on(name_of(columns[a][row]));
            }
            s.cells[a] = capped(along).lanes;
            if constexpr (std::same_as<P, literal>) s.patchy = s.patchy || (a < n && !stretch(a, n).above(0));
        }
        s.untileable = "tile: a matrix transform turns the lattice off the axes, so it cannot tile";
        return s;
    }

    /// For `carried`: `use` of an entry.
    template <class Use>
    EDDY_INLINE constexpr auto with_entry(int column, int row, const Use& use) const {
        return use(columns[column][row]);
    }

private:
    template <class X, int N, class Entry>
    EDDY_INLINE static constexpr vec<X, N> times_matrix(const vec<X, N>& v, const Entry& entry) {
        return make_vec<N>(
            [&](int row) EDDY_LAMBDA { return sum_over<N>([&](int a) EDDY_LAMBDA { return v[a] * entry(row, a); }); });
    }

    /// The length of an axis's image.
    EDDY_INLINE constexpr estimate stretch(int a, int dimensions) const {
        estimate squares = 0;
        for (int row = 0; row < dimensions; ++row)
            squares = squares + estimate_of(columns[a][row]) * estimate_of(columns[a][row]);
        return squares.root();
    }
};

} // namespace detail

/// `field(m * p)`, where `m[column][row]` is an entry, as in glm. A matrix one size larger than the point is
/// affine: its last column is added, and its last row ignored. The vectors of a flow turn with it.
template <field_like F, detail::matrix M>
EDDY_API constexpr auto transform(const F& f, const M& m) {
    using namespace detail;
    using column = column_t<M>;
    constexpr int size = size_of<column>;
    static_assert(sizeof(M) == size * sizeof(column), "eddy: transform needs a square matrix");
    array<per_axis<parameter_t<element_t<column>>, size>, size> columns{};
    [&]<int... I>(std::integer_sequence<int, I...>) {
        ((columns[I] = parameters(m[I], matrix_rule)), ...);
    }(std::make_integer_sequence<int, size>{});
    return carrying(transformed<field_t<F>, parameter_t<element_t<column>>, size, !std::same_as<M, oblique_matrix>>(
        as_field(f), columns));
}

/// A rotation for `transform` that hides the lattice in slices of 3D noise at a fixed z, or at a fixed time under
/// `evolve`. It is the least turn that puts z along the cubes' diagonal: its entries are (3 +- sqrt(3)) / 6 and
/// 1 / sqrt(3).
inline constexpr detail::oblique_matrix oblique_xy{
    {vec<double, 3>{0.7886751345948129, -0.2113248654051871, -0.5773502691896258},
     vec<double, 3>{-0.2113248654051871, 0.7886751345948129, -0.5773502691896258},
     vec<double, 3>{0.5773502691896258, 0.5773502691896258, 0.5773502691896258}}};

/// The same for slices at a fixed y.
inline constexpr detail::oblique_matrix oblique_xz{{oblique_xy.y, oblique_xy.z, oblique_xy.x}};

} // namespace eddy
