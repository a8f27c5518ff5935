// Lets an any_field keep an obstacle's placement, motion and members.
#pragma once

#include "members.hpp"

#include <memory>
#include <type_traits>

namespace eddy::detail {

/// Whether F can be nothing but an obstacle.
template <class F>
concept is_obstacle = library_shape<F> || is_moving<F> || is_group<F> || is_obstacle_list<F> || is_sampled<F>;

/// The marks that those have.
inline constexpr unsigned solid_marks = mark::solid | mark::motion | mark::data;

/// Whether F is a shape or a union, or an any_field that may hold one, under any number of wrappers.
template <class F>
consteval bool may_be_obstacle() {
    if constexpr (is_obstacle<F> || holds<F, mark::motion>) return true;
    else if constexpr (wrapped<F>) return may_be_obstacle<inner_t<F>>();
    else if constexpr (united<F>) return may_hold<F, solid_marks>;
    else return stored_dimensions<F> != 0;
}

template <class F>
concept wraps_stored = wrapped<F> && (stored_dimensions<inner_t<F>> != 0);

template <class F>
inline constexpr bool is_stored_union = false;
template <class Op, class F, class... Rest>
    requires(stored_dimensions<F> != 0)
inline constexpr bool is_stored_union<pointwise<Op, F, F, Rest...>> = united<pointwise<Op, F, F, Rest...>>;

/// Whether storing F's members compiles nothing new for a composition that may be only noise. The members of a wrapper
/// around an any_field have its own type, and those of a `min` of any_fields are stored already.
template <class F>
concept keeps_members = holds<F, solid_marks> || wraps_stored<F> || is_stored_union<F>;

template <int N>
EDDY_RARE std::shared_ptr<stored_obstacle<N>> placed_at(const placement<single<float>, N>& in_float,
                                                        const placement<single<double>, N>& in_double) {
    const auto stored = std::make_shared<stored_obstacle<N>>();
    stored->in_float = in_float;
    stored->in_double = in_double;
    return stored;
}

/// Past what `boundary` takes, a union is one distance field. Otherwise each level would copy all before.
template <member_range Members, int N>
EDDY_RARE void keep_members(const Members& members, std::optional<member_list<N>>& list) {
    if (members.count() <= member_list<N>::capacity) list.emplace().append(members);
}

/// A graph gives an obstacle's adaptors only scalar fields.
template <class F, int N>
concept scalar_in = F::kind.padded || width_of<F, tape::recorded<true>::real, N, context> == 0;

template <class F, int N>
struct obstacle_finder {
    EDDY_API static std::nullptr_t of(const F& /*f*/) { return nullptr; }
};

template <class F, int N>
    requires((N == 2 || N == 3) && may_be_obstacle<F>() && scalar_in<F, N>)
struct obstacle_finder<F, N> {
    EDDY_RARE static std::shared_ptr<const obstacle_facts> of(const F& f) {
        if (!holds_obstacle(f)) return nullptr;
        const auto stored = placed_at(known_placement<single<float>, N>(f), known_placement<single<double>, N>(f));
        stored->shape.take(f);
        stored->one_shape = is_one_shape<N>(f);
        if constexpr (is_moving<F> && wraps_stored<F>) {
            if (const auto* inner = stored_obstacle<N>::of(f.source)) stored->shape = inner->shape;
        }
        stored->hollow = hollow_of<N>(f);
        keep_recorder(f, *stored);
        if constexpr (keeps_members<F>) {
            if (has_members<false, N>(f)) keep_members(members_of<false, N>(f), stored->members[0]);
            if (has_members<true, N>(f)) keep_members(members_of<true, N>(f), stored->members[1]);
            if (stored->members[1]) stored->member_count = stored->members[1]->count();
        }
        return stored;
    }

private:
    /// A graph's obstacles are shapes, and wrappers around any_fields.
    EDDY_API static void keep_recorder([[maybe_unused]] const F& f, [[maybe_unused]] stored_obstacle<N>& stored) {
        if constexpr (library_shape<F> || wraps_stored<F>) {
            if constexpr (wraps_stored<F>) {
                if (const auto* inner = stored_obstacle<N>::of(wrapper<F>::inner(f))) stored.depth = inner->depth + 1;
            }
            stored.field = &f;
            if (stored.depth > stored.most_depth) return;
            stored.record_placement = [](const void* own) {
                return known_placement<tape::recorded<true>::real, N>(*static_cast<const F*>(own));
            };
        }
    }

    /// False for any_fields of plain noise, however they are combined.
    template <field Part>
    EDDY_API static bool holds_obstacle([[maybe_unused]] const Part& f) {
        if constexpr (stored_dimensions<Part> != 0) return f.obstacle() != nullptr;
        else if constexpr (is_obstacle<Part>) return true;
        else if constexpr (wrapped<Part>) return holds_obstacle(wrapper<Part>::inner(f));
        else if constexpr (united<Part>)
            return union_of<Part>::unpack(f, [](const auto&... each) { return (holds_obstacle(each) || ...); });
        else return holds<Part, mark::motion>;
    }
};

} // namespace eddy::detail
