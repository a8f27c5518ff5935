// Takes vector fields apart and puts them together. An adaptor is then compiled for scalar fields alone, and applied to
// each component. The tape shares the components' work, so that costs nothing when the field is run.
#pragma once

#include "padded.hpp"
#include "views.hpp"

namespace eddy::detail::graphs {

/// Component k of a field. A scalar one is all its own components.
EDDY_RARE inline scalar_input component_of(const value& v, int k) {
    return scalar_input(v.width == 0 ? v.field : adopted(new view({{v.field, k, 1}}, 0)));
}

/// The field whose component k is `make(k)`. With a `width` of 0 it is `make(0)`.
EDDY_RARE inline value gathered(int width, bool is_flow, tape::callback<int, value&> make) {
    value one{};
    std::vector<piece> pieces;
    for (int k = 0; k < (width > 0 ? width : 1); ++k) {
        make(k, one);
        if (width == 0) return one;
        pieces.push_back({one.field, 0, 1});
    }
    view* whole = new view(std::move(pieces), width);
    whole->contents.curled = is_flow;
    return field_value(adopted(whole));
}

/// `adapt(field)`, for a source of any width.
template <std::invocable<scalar_input> Adapt>
EDDY_RARE value on_components(const value& source, const Adapt& adapt, bool keeps_flow = true) {
    return gathered(source.width, keeps_flow && source.contents().curled,
                    [&](int k, value& made) { made = padded(adapt(component_of(source, k))); });
}

/// Whether a field's vectors are velocities at the points that are being built for.
EDDY_API inline bool is_flow(const value& v) {
    const int n = building::current->dimensions;
    return v.contents().curled && v.width == n && (n == 2 || n == 3);
}

/// `on_components`, for an adaptor that has to see a flow whole.
template <std::invocable<scalar_input> Adapt>
EDDY_RARE value on_flow_or_components(const value& source, const Adapt& adapt) {
    return is_flow(source) ? padded(adapt(vector_input(source.field)), source.width) : on_components(source, adapt);
}

/// The vector whose components are the channels of a scalar field.
struct channel_vector : adaptor<channel_vector, scalar_input> {
    static constexpr abilities handles{.origin = true};
    scalar_input source;
    int count;

    EDDY_API channel_vector(const scalar_input& f, int channels) : adaptor(f), source(f), count(channels) {}

    template <class Real, class Query>
    EDDY_API auto sample(const vec<Real, 4>& p, const Query& q) const {
        return expanded<4>(source, p, q, count);
    }
    EDDY_API summary describe(space domain) const { return source.describe(domain); }
};

/// A vector field as it is, and a scalar one with a channel for each of `width` components.
EDDY_RARE inline value as_vectors(const value& v, int width) {
    return v.width > 0 ? v : padded(channel_vector(scalar_input(v.field), width), width);
}

} // namespace eddy::detail::graphs
