// Turns a flow's vectors along with its domain. If v has no divergence, then nor has adj(J) v(m(p)), where J is the
// Jacobian of the map m. That is the Piola transform.
#pragma once

#include "../../core/call.hpp"

namespace eddy::detail {

/// adj(J) v, where `columns` are J's.
template <class Column, class X, int N>
EDDY_INLINE constexpr vec<X, N> times_adjugate(const vec<Column, N>& columns, const vec<X, N>& v) {
    if constexpr (N == 2) return {cross(v, columns.y), cross(columns.x, v)};
    else
        return make_vec<3>([&](int a)
                               EDDY_LAMBDA { return dot(cross(columns[(a + 1) % 3], columns[(a + 2) % 3]), v); });
}

/// Whether a result can be a flow at a point of N numbers.
template <class Result, int N, class Query>
concept flow_result = is_vec<Result> && size_of<Result> == N && (N == 2 || N == 3 || Query::has(feature::padded)) &&
                      number<element_t<Result>>;

/// A flow under a linear map, whose `entry<Real>(column, row)` F gives. The vectors keep their typical length.
template <field F>
struct carried : adaptor<carried<F>, F> {
    static constexpr field_kind kind = F::kind.swept_only_if(false);
    static constexpr abilities handles{.origin = true};
    F source;

    EDDY_API constexpr explicit carried(const F& f) : carried::adaptor(f), source(f) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        auto v = detail::sample(source, p, q);
        if constexpr (flow_result<decltype(v), N, Query>) {
            if (kind_of(source).curled && !is_uniform(q.template domain<N>().dimensions))
                v = q.template on_true_axes<2, 3>(v, [&](const auto& own)
                                                         EDDY_LAMBDA { return turned_back<lane_t<Real>>(own); });
        }
        return v;
    }

    EDDY_API constexpr summary describe(space domain) const { return source.describe(domain); }

private:
    /// A uniform scale brings no divergence, and leaves the vectors as they are.
    EDDY_INLINE constexpr bool is_uniform(int dimensions) const {
        for (int column = 0; column < dimensions; ++column) {
            for (int row = 0; row < dimensions; ++row) {
                const double entry = source.with_entry(column, row, [](const auto& e) { return name_of(e); });
                const double first = source.with_entry(0, 0, [](const auto& e) { return name_of(e); });
                if (entry != (row == column ? first : 0) || !finite_in_float(entry)) return false;
            }
        }
        return true;
    }

    template <class Lane, class X, int N>
    EDDY_INLINE constexpr vec<X, N> turned_back(const vec<X, N>& v) const {
        Lane largest = 0x1p-100;
        auto columns = make_vec<N>([&](int column) EDDY_LAMBDA {
            return make_vec<N>([&](int row) EDDY_LAMBDA {
                const Lane entry = source.with_entry(column, row, [](const auto& e) { return read<Lane>(e); });
                largest = most(largest, abs(entry));
                return entry;
            });
        });
        const Lane inverse = 1 / largest;
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) columns[a] = columns[a] * inverse;
        const Lane squares = sum_over<N>([&](int a) EDDY_LAMBDA {
            const auto image = times_adjugate(columns, make_vec<N>([&](int b) EDDY_LAMBDA { return Lane(a == b); }));
            return dot(image, image);
        });
        const Lane determinant = times_adjugate(columns, columns.x).x;
        return times_adjugate(columns, v) *
               (select(determinant < 0, -1, 1) / sqrt(most(squares * (1.0 / N), 0x1p-100)));
    }
};

/// `f`, a field under a linear map, with its vectors carried along if it may be a flow.
template <field F>
EDDY_API constexpr auto carrying(const F& f) {
    if constexpr (F::kind.curled) return carried<F>(f);
    else return f;
}

} // namespace eddy::detail
