// Fields whose type is chosen at run time. An any_field records the field that it holds on a tape, optimises that,
// and runs it on kernels that are compiled once for each core. See tape/.
#pragma once

#include "../core/sweep.hpp"
#include "../tape/calls.hpp"
#include "shaping/pointwise.hpp"

#include <concepts>
#include <memory>
#include <string>

namespace eddy {
namespace detail {

/// The base of what a node keeps if it is an obstacle.
struct obstacle_facts {
    int member_count = 1;
};

/// The node that holds a composition of any type.
template <field F, int N>
struct EDDY_API leaf : node {
    using recorded = tape::recorded<true>;
    F source;

    EDDY_RARE explicit leaf(const F& f) : node(N, width_of<F, recorded::real, N, context>, kind_of(f)), source(f) {
        obstacle = obstacle_finder<F, N>::of(source);
        groups = {grouper{group_finder_for<F, float, N>(), &source}, {group_finder_for<F, double, N>(), &source}};
    }

    EDDY_RARE void record(const context& q, bool slopes, const tape::handle* point,
                          tape::handle* results) const override {
        tape::record_either<F, N>(source, q, slopes, point, results);
    }

    EDDY_RARE summary summarise(space domain) const override {
        return source.describe(domain).depend_on(type_number<F>());
    }
};

/// The node for a field of N dimensions. graph/padded.hpp has the one for a graph's own fields.
template <int N, field F>
    requires(!F::kind.padded)
EDDY_API node_ptr as_node(const F& f) {
    return adopted(new leaf<F, N>(f));
}

/// Why a graph has no field to give.
struct failed_output {
    std::string message;
};

/// `Width` is the number of components, or 0 for a scalar field.
template <int N, int Width>
class erased_field {
    static_assert(N >= 1 && N <= 4 && Width >= 0 && Width <= 4, "eddy: points and vectors have 1 to 4 dimensions");
    using recorded = tape::recorded<true>;
    static constexpr int components = Width > 0 ? Width : 1;

public:
    template <class X>
    using result = std::conditional_t<Width == 0, X, vec<X, components>>;

    static constexpr field_kind kind{
        .cored = true, .erased = true, .swept = true, .curled = Width == N, .positional = true, .vectors = Width > 0};
    static constexpr abilities handles{.origin = true};
    field_kind contents{};

    /// An empty field, which refuses to be evaluated.
    EDDY_API erased_field() {}

    template <class Source>
        requires(!std::same_as<Source, erased_field> && operand<Source>)
    EDDY_API erased_field(const Source& source) {
        using F = field_t<Source>;
        constexpr bool fits = can_hold<F>();
        static_assert(
            fits, "eddy: any_field<N> holds a scalar field, and any_vector_field<N, M = N> one of M-component vectors");
        if constexpr (fits) {
            root_ = as_node<N>(as_field(source));
            contents = root_->contents;
        }
    }

    EDDY_API explicit erased_field(node_ptr root) : contents(root->contents), root_(std::move(root)) {}
    EDDY_API explicit erased_field(const failed_output& why)
        : why_empty_(std::make_shared<const std::string>(why.message)) {}

    // These store the new composition in place of the old.
    template <operand B>
    EDDY_API erased_field& operator+=(const B& b) {
        return *this = *this + b;
    }
    template <operand B>
    EDDY_API erased_field& operator-=(const B& b) {
        return *this = *this - b;
    }
    template <operand B>
    EDDY_API erased_field& operator*=(const B& b) {
        return *this = *this * b;
    }
    template <operand B>
    EDDY_API erased_field& operator/=(const B& b) {
        return *this = *this / b;
    }

    /// Whether it holds a field.
    EDDY_API explicit operator bool() const { return root_ != nullptr; }

    /// If it is empty, why: what a graph said when it was asked for this field. Otherwise "".
    EDDY_API std::string error() const {
        if (root_ != nullptr) return {};
        return why_empty_ != nullptr ? *why_empty_ : "this any_field is empty. Assign a field to it first";
    }

    /// The field at N coordinates, or at a vector. The result has their precision.
    template <class... A>
    EDDY_FLAT auto operator()(const A&... point) const {
        return point_call(*this, point...);
    }

    EDDY_INLINE const obstacle_facts* obstacle() const { return root_ != nullptr ? root_->obstacle.get() : nullptr; }

    EDDY_INLINE const node_ptr& root() const {
        if (root_ == nullptr) [[unlikely]]
            refuse_use();
        return root_;
    }
    EDDY_INLINE const node& held() const { return *root(); }

    template <int M>
    EDDY_INLINE static constexpr void fits() {
        static_assert(M == N, "eddy: the point and this any_field differ in dimensions. To read a 2D field in 3D, "
                              "use project<0, 2>(field)");
    }

    template <class Real, int M, class Query>
    EDDY_INLINE auto sample(const vec<Real, M>& p, const Query& q) const {
        using Result = result<output_t<Real, M, Query>>;
        fits<M>();
        if constexpr (M != N) {
            return Result{};
        } else if constexpr (tracing<isa_t<Real>>) {
            return recorded_at<Result>(p, q);
        } else if constexpr (number_traits<Real>::depth > 2) {
            // Not a compile error, because code that is never run can ask for this.
            refuse("an any_field inside an inlined field has no third derivatives. Store the whole composition");
            return Result{};
        } else {
            return evaluated_at<Result>(p, q);
        }
    }

    template <class Lane, int M, class Query, class Sink>
    EDDY_INLINE void sweep(slab<Lane, M> s, const Query& q, Sink sink) const {
        using Result = result<output_t<Lane, M, Query>>;
        tape::grid_request grid{{1, 1, 1, 1}, {}, {}, {}, {}, 0, {}};
        for (int a = 0; a < M; ++a) {
            grid.size[a] = a == 0 ? s.count[0] * Lane::width : s.count[a];
            grid.listed[a] = s.axis[a];
            grid.pitch[a] = a == 0 ? 1 : grid.pitch[a - 1] * grid.size[a - 1];
        }
        array<char*, lane_count<Result>> rows;
        for (char*& row : rows.at) row = reinterpret_cast<char*>(s.memory.template take<Lane>(s.size()));
        const context asked = q.template as<false, 1, feature::all>();
        constexpr bool wide = sizeof(precision_t<Lane>) == 8;
        tape::run_grid(held(), {&asked, wide, Query::slopes}, grid, tape::buffer{rows.at, wide ? 8 : 4, wide}, 0,
                       ~std::size_t{0});
        sink(0, s.size(), [rows](int i) EDDY_LAMBDA {
            Result r;
            int k = 0;
            each_lane(
                [&](Lane& x) EDDY_LAMBDA {
                    x = Lane::load(reinterpret_cast<const precision_t<Lane>*>(rows[k++]) + i * Lane::width);
                },
                r);
            return r;
        });
    }

    EDDY_API summary describe(space domain) const { return held().describe(domain); }

private:
    template <field F>
    static consteval bool can_hold() {
        if constexpr (F::kind.padded) return true;
        else return std::same_as<sample_t<F, recorded::real, N, context>, result<recorded::real>>;
    }

    [[noreturn]] EDDY_APART void refuse_use() const { refuse("eddy: " + error()); }

    template <class Result, class Real, class Query>
    EDDY_API Result recorded_at(const vec<Real, N>& p, const Query& q) const {
        if constexpr (is_dual<Real>) {
            return tape::routines<isa_t<Real>>::along_each_slope(p, [&]<class Inner>(const vec<Inner, N>& point) {
                return recorded_at<result<output_t<Inner, N, Query>>>(point, q);
            });
        } else {
            array<tape::handle, 4> point{};
            array<tape::handle, tape::most_results> results{};
            tape::handles_of(p, point.at);
            tape::record_node(root(), q.template as<false, 1, feature::all>(), Query::slopes, point.at, results.at);
            return tape::from_handles<Result>(results.at);
        }
    }

    /// Inside an inlined field it is run a pack at a time.
    template <class Result, class Real, class Query>
    EDDY_INLINE Result evaluated_at(const vec<Real, N>& p, const Query& q) const {
        using Lane = lane_t<Real>;
        using T = precision_t<Lane>;
        array<array<T, Lane::width>, lane_count<vec<Real, N>>> in;
        array<array<T, Lane::width>, lane_count<Result>> out;
        int k = 0;
        each_lane([&](const Lane& x) EDDY_LAMBDA { x.store(in[k++].at); }, p);
        run_on(in, out, q, lane_count<Real> - 1);
        Result r;
        k = 0;
        each_lane([&](Lane& x) EDDY_LAMBDA { x = Lane::load(out[k++].at); }, r);
        return r;
    }

    template <class T, int Lanes, int In, int Out, class Query>
    EDDY_INLINE void run_on(array<array<T, Lanes>, In>& in, array<array<T, Lanes>, Out>& out, const Query& q,
                            int tangents) const {
        constexpr bool wide = sizeof(T) == 8;
        if constexpr (Lanes == 1 && !Query::slopes && Query::features == 0 && In == N) {
            // The user's own point call needs no search for its program.
            if (q.is_default()) return tape::run_point(held(), {nullptr, wide}, &in, &out);
        }
        const context asked = q.template as<false, 1, feature::all>();
        const tape::request request{&asked, wide, Query::slopes, tangents};
        if constexpr (Lanes == 1) {
            tape::run_point(held(), request, &in, &out);
        } else {
            array<char*, In> from;
            array<char*, Out> to;
            for (int k = 0; k < In; ++k) from[k] = reinterpret_cast<char*>(&in[k]);
            for (int k = 0; k < Out; ++k) to[k] = reinterpret_cast<char*>(&out[k]);
            tape::run_points(held(), request, tape::buffer{from.at, sizeof(T), wide},
                             tape::buffer{to.at, sizeof(T), wide}, 0, Lanes);
        }
    }

    node_ptr root_;
    std::shared_ptr<const std::string> why_empty_;
};

template <class F>
inline constexpr bool is_stored = false;
template <int N, int Width>
inline constexpr bool is_stored<erased_field<N, Width>> = true;

} // namespace detail

/// Holds any scalar field of N dimensions, with its bits and all its properties. Copies are cheap, and share it.
/// Parts that are used twice are computed once, and parts that a region does not need are skipped.
template <int N>
using any_field = detail::erased_field<N, 0>;

/// The same for a field of M-component vectors: a flow, a displacement, a 3D potential or a colour.
template <int N, int M = N>
    requires(M > 0)
using any_vector_field = detail::erased_field<N, M>;

} // namespace eddy
