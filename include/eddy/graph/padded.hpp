// Makes nodes of eddy's own adaptors. Each is compiled once, around an `input` that may be any node, and for a point
// that is padded to four axes. See `feature::padded`.
#pragma once

#include "../flow/obstacles/stored_obstacle.hpp"
#include "numbers.hpp"

#include <algorithm>

namespace eddy::detail {
namespace graphs {

/// Copies the numbers of a result between two layouts, in which each takes this many places with its slopes.
EDDY_RARE inline void copy_numbers(const handle* from, int from_each, handle* to, int to_each, int count) {
    for (int k = 0; k < count; ++k) std::copy_n(from + k * from_each, (std::min)(from_each, to_each), to + k * to_each);
}

/// Reads a node at a padded point. It gets nothing that was worked out for the axes which it lacks.
EDDY_RARE inline void read_padded(const node_ptr& source, context q, bool slopes, const handle* point,
                                  handle* results) {
    for (int a = source->dimensions; a < 4; ++a) q.period[a] = q.origin[a] = q.shift[a] = 0;
    array<handle, tape::most_results> own{};
    tape::record_node(source, q, slopes, point, own.at);
    copy_numbers(own.at, slopes ? source->dimensions + 1 : 1, results, slopes ? 5 : 1, source->components());
}

/// A node as the source of an adaptor. A vector is padded to four components.
template <bool Vector>
struct input {
    static constexpr field_kind kind{
        .cored = true, .erased = true, .curled = Vector, .positional = true, .vectors = Vector, .padded = true};
    static constexpr abilities handles{.origin = true};
    node_ptr source;
    field_kind contents;

    EDDY_RARE explicit input(const node_ptr& n) : source(n), contents(n->contents) {}

    EDDY_API const node_ptr& root() const { return source; }
    EDDY_API const obstacle_facts* obstacle() const { return source->obstacle.get(); }
    EDDY_API summary describe(space domain) const { return source->describe(domain); }

    template <class Real, class Query, class Out = output_t<Real, 4, Query>>
    EDDY_RARE std::conditional_t<Vector, vec<Out, 4>, Out> sample(const vec<Real, 4>& p, const Query& q) const {
        if constexpr (is_dual<Real>) {
            return tape::routines<isa_t<Real>>::along_each_slope(
                p, [&](const auto& point) { return sample(point, q); }, source->dimensions);
        } else {
            array<handle, 4> point;
            array<handle, tape::most_results> results{};
            tape::handles_of(p, point.at);
            read_padded(source, q.template as<false, 1, feature::all>(), Query::slopes, point.at, results.at);
            return tape::from_handles<decltype(sample(p, q))>(results.at);
        }
    }
};
using scalar_input = input<false>;
using vector_input = input<true>;

class padded_node : public node {
public:
    using node::node;

    EDDY_RARE void record(const context& asked, bool slopes, const handle* point, handle* results) const final {
        context q = asked;
        q.axes = dimensions;
        array<handle, tape::most_results> padded;
        record_padded(q, slopes, point, padded.at);
        copy_numbers(padded.at, slopes ? 5 : 1, results, slopes ? dimensions + 1 : 1, components());
    }

private:
    virtual void record_padded(const context& q, bool slopes, const handle* point, handle* results) const = 0;
};

template <field F>
struct EDDY_API padded_leaf : padded_node {
    F source;

    EDDY_RARE padded_leaf(const F& f, int axes, int components)
        : padded_node(axes, components, kind_of(f)), source(f) {}

    EDDY_RARE void record_padded(const context& q, bool slopes, const handle* point, handle* results) const override {
        tape::record_either<F, 4>(source, q, slopes, point, results);
    }

    EDDY_RARE summary summarise(space domain) const override {
        return source.describe(domain).depend_on(type_number<F>(), dimensions);
    }
};

} // namespace graphs

template <>
inline constexpr int stored_dimensions<graphs::scalar_input> = any_size;

namespace graphs {

/// The node for a scalar field that may be an obstacle of N dimensions.
template <int N, field F>
    requires(F::kind.padded)
EDDY_RARE node_ptr as_node(const F& f) {
    auto* made = new padded_leaf<F>(f, N, 0);
    const node_ptr owner = adopted(made);
    made->obstacle = obstacle_finder<F, N>::of(made->source);
    return owner;
}
template <int N>
EDDY_API node_ptr as_node(const scalar_input& f) {
    return f.source;
}

EDDY_RARE inline value field_value(const node_ptr& n) {
    return {.is = value::sort::field, .width = n->width, .field = n};
}

/// A composition of N dimensions as a value.
template <int N, field F>
EDDY_RARE value stored(const F& f) {
    using detail::as_node;
    value made = field_value(as_node<N>(f));
    made.marks = F::kind.marks;
    return made;
}

/// An adaptor of inputs as a value of this width, at the points that are being built for.
template <field F>
EDDY_RARE value padded(const F& f, int width = 0, const array<grouper, 2>& groups = {}) {
    const int n = building::current->dimensions;
    if constexpr (may_be_obstacle<F>()) {
        if (n == 2 || n == 3) return n == 2 ? stored<2>(f) : stored<3>(f);
    }
    node* made = new padded_leaf<F>(f, n, width);
    made->groups = groups;
    return field_value(adopted(made));
}

/// A number for every axis, or one for each.
EDDY_API inline per_axis<literal, any_size> axis_values(const value& v) { return {{v.width}, v.numbers}; }

} // namespace graphs
} // namespace eddy::detail
