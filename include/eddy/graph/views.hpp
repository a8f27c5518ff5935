// Takes vector fields apart and puts them together. An adaptor is then compiled for scalar fields alone, and applied to
// each component. The tape shares the components' work, so that costs nothing when the field is run.
#pragma once

#include "../adapt/domain/reseed.hpp"
#include "../flow/obstacles/stored_obstacle.hpp"
#include "value.hpp"

#include <algorithm>

namespace eddy::detail::graphs {

/// Some components of a node.
struct piece {
    node_ptr field;
    int first;
    int count;
};

/// Pieces side by side, under a world's seed.
struct EDDY_API view final : node {
    std::vector<piece> pieces;
    u64 seed = 0;
    std::shared_ptr<const void> owner{}; ///< What holds its live numbers. See following.hpp.
    bool gives_slopes = false;           ///< Whether each number is followed by its slopes, as further components.

    EDDY_RARE view(std::vector<piece> all, int numbers)
        : node(all[0].field->dimensions, numbers, all.back().field->contents), pieces(std::move(all)) {}

    EDDY_RARE void record(const context& asked, bool slopes, const handle* point, handle* results) const override {
        const context q = reseeding{{}, seed}.inside<repeatable, 1>(asked);
        const int each = slopes || gives_slopes ? dimensions + 1 : 1;
        for (const piece& p : pieces) {
            array<handle, tape::most_results> all{};
            tape::record_node(p.field, q, each > 1, point, all.at);
            results = std::copy_n(all.at + p.first * each, p.count * each, results);
        }
    }

    /// A summary is of all components together, so the first piece has it.
    EDDY_RARE summary summarise(space domain) const override {
        const auto inside = [&](space inner) { return pieces[0].field->describe(inner); };
        summary s = seed != 0 ? reseeding{{}, seed}.describe(inside, domain) : inside(domain);
        return s.depend_on(pieces[0].first, type_number<view>());
    }
};

EDDY_RARE inline std::unique_ptr<view> view_of_all(const node_ptr& field) {
    return std::make_unique<view>(std::vector<piece>{{field, 0, field->components()}}, field->width);
}

/// Component k of a field. A scalar one is all its own components.
EDDY_RARE inline node_ptr component_of(const value& v, int k) {
    return v.width == 0 ? v.field : adopted(new view({{v.field, k, 1}}, 0));
}

template <int N, int Width>
EDDY_API value field_value(const erased_field<N, Width>& f) {
    return {.is = value::sort::field, .width = Width, .field = f.root()};
}

/// A field of N dimensions, stored.
template <int N, field F>
EDDY_RARE value stored(const F& f) {
    value made = field_value(erased_field<N, width_of<F, tape::recorded<true>::real, N, context>>(f));
    if constexpr (N == 2 || N == 3) {
        const auto* obstacle = static_cast<const stored_obstacle<N>*>(made.obstacle());
        if (obstacle != nullptr && obstacle->members[1]) made.solids = obstacle->members[1]->count();
    }
    return made;
}

/// The field whose component k is `make(k)`. With a `width` of 0 it is `make(0)`.
EDDY_APART inline value gathered(int width, bool is_flow, tape::callback<int, value&> make) {
    value all{};
    std::vector<piece> pieces;
    for (int k = 0; k < (width > 0 ? width : 1); ++k) {
        make(k, all);
        pieces.push_back({all.field, 0, 1});
    }
    if (width == 0) return all;
    all.width = width;
    view* whole = new view(std::move(pieces), width);
    whole->contents.curled = is_flow;
    all.field = adopted(whole);
    return all;
}

/// `adapt(field)` in N dimensions, for a source of any width that is read in M.
template <int N, int M = N, class Adapt>
EDDY_API value on_components(const value& source, const Adapt& adapt, bool keeps_flow = true) {
    return gathered(source.width, keeps_flow && source.contents().curled,
                    [&](int k, value& made) { made = stored<N>(adapt(any_field<M>(component_of(source, k)))); });
}

/// `on_components`, for an adaptor that has to see a flow whole.
template <int N, class Adapt>
EDDY_API value on_flow_or_components(const value& source, const Adapt& adapt) {
    if constexpr (N == 2 || N == 3) {
        if (source.contents().curled && source.width == N) return stored<N>(adapt(any_vector_field<N>(source.field)));
    }
    return on_components<N>(source, adapt);
}

/// `use(std::integral_constant<int, n>)`, for an n from `Low` to `High`.
template <int Low, int High, class Use>
EDDY_API auto with_constant_size(int n, const Use& use) {
    if constexpr (Low < High) {
        if (n > Low) return with_constant_size<Low + 1, High>(n, use);
    }
    return use(std::integral_constant<int, Low>{});
}

} // namespace eddy::detail::graphs
