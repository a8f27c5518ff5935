// Takes vector fields apart and puts them together. An adaptor is then compiled for scalar fields alone, and applied to
// each component. The tape shares the components' work, so that costs nothing when the field is run.
#pragma once

#include "../adapt/domain/reseed.hpp"
#include "../flow/obstacles/stored_obstacle.hpp"
#include "value.hpp"

#include <algorithm>

namespace eddy::detail::graphs {

/// Some components of stored fields, side by side.
struct view {
    struct piece {
        std::shared_ptr<const tape::stored> field;
        int first;
        int count;
    };

    std::vector<piece> pieces;
    u64 seed = 0;
    std::shared_ptr<const void> owner{}; ///< What holds its live numbers. See following.hpp.

    EDDY_API tape::stored_type type() const {
        tape::stored_type made = tape::type_of(*pieces[0].field);
        made = {made.dimensions, 0, type_number<view>(), {&record<false>, &record<true>}, &describe, made.at_point,
                made.in_blocks};
        for (const piece& p : pieces) made.components += p.count;
        return made;
    }

private:
    template <bool Slopes>
    EDDY_RARE static void record(const void* self, const context& asked, const handle* point, handle* results) {
        const view& v = *static_cast<const view*>(self);
        const context q = reseeding{{}, v.seed}.inside<repeatable, 1>(asked);
        for (const piece& p : v.pieces) {
            const int each = Slopes ? tape::type_of(*p.field).dimensions + 1 : 1;
            array<handle, tape::most_results> all{};
            tape::record_stored(p.field, q, Slopes, point, all.at);
            results = std::copy_n(all.at + p.first * each, p.count * each, results);
        }
    }

    /// A summary is of all components together, so the first piece has it.
    EDDY_RARE static summary describe(const void* self, space domain) {
        const view& v = *static_cast<const view*>(self);
        const auto inside = [&](space inner) { return tape::describe(*v.pieces[0].field, inner); };
        summary s = v.seed != 0 ? reseeding{{}, v.seed}.describe(inside, domain) : inside(domain);
        return s.depend_on(v.pieces[0].first);
    }
};

EDDY_APART inline std::shared_ptr<const tape::stored> stored_view(view v) {
    const tape::stored_type type = v.type();
    return tape::store(std::make_shared<const view>(std::move(v)), type);
}

/// Component k of a field. A scalar one is all its own components.
EDDY_APART inline stored_parts component_of(const value& v, int k) {
    if (v.width == 0) return v.field;
    return {stored_view({{{v.field.stored, k, 1}}}), nullptr, v.field.contents};
}

template <int N, int Width>
EDDY_API value field_value(const erased_field<N, Width>& f) {
    return {.is = value::sort::field, .width = Width, .field = f.parts()};
}

/// A field of N dimensions, stored.
template <int N, field F>
EDDY_RARE value stored(const F& f) {
    value made = field_value(erased_field<N, width_of<F, tape::recorded<true>::real, N, context>>(f));
    if constexpr (N == 2 || N == 3) {
        const auto* obstacle = static_cast<const stored_obstacle<N>*>(made.field.attached.get());
        if (obstacle != nullptr && obstacle->members[1]) made.solids = obstacle->members[1]->count();
    }
    return made;
}

/// The field whose component k is `make(k)`. With a `width` of 0 it is `make(0)`.
EDDY_APART inline value gathered(int width, bool is_flow, tape::callback<int, value&> make) {
    value all{};
    view v{};
    for (int k = 0; k < (width > 0 ? width : 1); ++k) {
        make(k, all);
        v.pieces.push_back({all.field.stored, 0, 1});
    }
    if (width == 0) return all;
    all.width = width;
    all.field = {stored_view(std::move(v)), nullptr, all.field.contents};
    all.field.contents.curled = is_flow;
    return all;
}

/// `adapt(field)` in N dimensions, for a source of any width that is read in M.
template <int N, int M = N, class Adapt>
EDDY_API value on_components(const value& source, const Adapt& adapt, bool keeps_flow = true) {
    return gathered(source.width, keeps_flow && source.field.contents.curled,
                    [&](int k, value& made) { made = stored<N>(adapt(any_field<M>(component_of(source, k)))); });
}

/// `on_components`, for an adaptor that has to see a flow whole.
template <int N, class Adapt>
EDDY_API value on_flow_or_components(const value& source, const Adapt& adapt) {
    if constexpr (N == 2 || N == 3) {
        if (source.field.contents.curled && source.width == N)
            return stored<N>(adapt(any_vector_field<N>(source.field)));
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
