// Lets an any_field keep an obstacle's placement, motion and members.
#pragma once

#include "members.hpp"

#include <memory>
#include <type_traits>

namespace eddy::detail {

/// Whether F can be nothing but an obstacle.
template <class F>
struct is_obstacle : std::bool_constant<library_shape<F> || is_moving<F>::value || is_group<F> || is_obstacle_list<F> ||
                                        is_sampled<F>::value> {};

/// Whether F is a shape or a union, or an any_field that may hold one, under any number of wrappers.
template <class F>
consteval bool may_be_obstacle() {
    if constexpr (is_obstacle<F>::value || contains<is_moving, F>) return true;
    else if constexpr (wrapped<F>) return may_be_obstacle<inner_t<F>>();
    else if constexpr (united<F>) return contains<is_obstacle, F> || F::kind.erased;
    else return stored_dimensions<F> > 0;
}

template <class F>
concept wraps_stored = wrapped<F> && (stored_dimensions<inner_t<F>> > 0);

template <class F>
inline constexpr bool is_stored_union = false;
template <class Op, int N, class... Rest>
inline constexpr bool is_stored_union<pointwise<Op, any_field<N>, any_field<N>, Rest...>> =
    united<pointwise<Op, any_field<N>, any_field<N>, Rest...>>;

/// Whether storing F's members compiles nothing new for a composition that may be only noise. The members of a wrapper
/// around an any_field have its own type, and those of a `min` of any_fields are stored already.
template <class F>
concept keeps_members = contains<is_obstacle, F> || wraps_stored<F> || is_stored_union<F>;

template <class F, int N>
struct obstacle_finder {
    EDDY_API static std::nullptr_t of(const F& /*f*/) { return nullptr; }
};

template <class F, int N>
    requires((N == 2 || N == 3) && may_be_obstacle<F>() && width_of<F, single<float>, N, query<>> == 0)
struct obstacle_finder<F, N> {
    EDDY_API static std::shared_ptr<const obstacle_facts> of(const F& f) {
        if (!holds_obstacle(f)) return nullptr;
        const auto stored = std::make_shared<stored_obstacle<N>>();
        stored->in_float = known_placement<single<float>, N>(f);
        stored->in_double = known_placement<single<double>, N>(f);
        stored->shape.take(f);
        if constexpr (is_moving<F>::value && wraps_stored<F>) {
            if (const auto* inner = stored_obstacle<N>::of(f.source)) stored->shape = inner->shape;
        }
        stored->hollow = hollow_of<N>(f);
        keep_recorder(f, *stored);
        if constexpr (keeps_members<F>) {
            if (has_members<false>(f)) stored->members[0].emplace().append(members_of<false>(f));
            if (has_members<true>(f)) stored->members[1].emplace().append(members_of<true>(f));
            // Past what `boundary` takes, a union is one distance field. Otherwise each level would copy all before.
            for (auto& list : stored->members.at) {
                if (list && list->count() > list->capacity) list.reset();
            }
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
        if constexpr (stored_dimensions<Part> > 0) return f.obstacle() != nullptr;
        else if constexpr (is_obstacle<Part>::value) return true;
        else if constexpr (wrapped<Part>) return holds_obstacle(wrapper<Part>::inner(f));
        else if constexpr (united<Part>)
            return union_of<Part>::unpack(f, [](const auto&... each) { return (holds_obstacle(each) || ...); });
        else return contains<is_moving, Part>;
    }
};

} // namespace eddy::detail
