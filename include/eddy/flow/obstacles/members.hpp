// Takes an obstacle apart into its members: the single solids that it is the union of.
#pragma once

#include "baked.hpp"
#include "obstacle_list.hpp"
#include "plain_shape.hpp"
#include "room.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace eddy::detail {

template <field F>
struct member {
    F distance;
    literal inverse_width = 0; ///< Of the layer around it. It is 0 if the width is left out.
};

/// Members whose types are known at compile time.
template <field... F>
struct member_set {
    static constexpr int fixed_count = sizeof...(F);
    static constexpr field_kind kind = (F::kind | ...);
    static constexpr bool only_shapes = (keeps_shape<F>() && ...);
    parts<member<F>...> all;

    EDDY_API constexpr explicit member_set(const member<F>&... each) : all(each...) {}

    EDDY_INLINE static constexpr int count() { return fixed_count; }

    template <class Visit>
    EDDY_INLINE constexpr void for_each(const Visit& visit) const {
        all.for_each(visit);
    }
};

/// Members whose number is known only at run time.
template <int N>
struct member_list {
    static constexpr int fixed_count = 0;
    static constexpr int capacity = 256; ///< A scene keeps a table of all pairs.
    static constexpr field_kind kind = any_field<N>::kind;
    static constexpr bool only_shapes = false;
    std::vector<member<any_field<N>>> all;

    EDDY_INLINE int count() const { return static_cast<int>(all.size()); }

    template <class Visit>
    EDDY_INLINE void for_each(const Visit& visit) const {
        for (int i = 0; i < count(); ++i) visit(i, all[static_cast<std::size_t>(i)]);
    }

    EDDY_INLINE const any_field<N>& operator[](int i) const { return all[static_cast<std::size_t>(i)].distance; }

    template <field F>
    EDDY_RARE void add(const member<F>& m) {
        all.push_back({m.distance, m.inverse_width});
    }

    template <class Members>
    EDDY_RARE void append(const Members& more) {
        more.for_each([&](int, const auto& m) { add(m); });
    }
};

/// A `member_set` or a `member_list`.
template <class M>
concept member_range = requires { M::fixed_count; };

template <member_range Members>
EDDY_API constexpr Members joined(const Members& only) {
    return only;
}

/// The dimensions of a `member_list`, and 0 for a `member_set`.
template <class Members>
inline constexpr int list_dimensions = 0;
template <int N>
inline constexpr int list_dimensions<member_list<N>> = N;

template <member_range A, member_range B, member_range... Rest>
EDDY_API constexpr auto joined(const A& a, const B& b, const Rest&... rest) {
    if constexpr (A::fixed_count > 0 && B::fixed_count > 0) {
        return joined(a.all.unpack([&](const auto&... first) {
            return b.all.unpack([&](const auto&... second) { return member_set(first..., second...); });
        }),
                      rest...);
    } else {
        member_list<list_dimensions<A> | list_dimensions<B>> both;
        both.append(a);
        both.append(b);
        return joined(both, rest...);
    }
}

/// The members that `change` makes of each.
template <member_range Members, class Change>
EDDY_API constexpr auto changed(const Members& members, const Change& change) {
    if constexpr (Members::fixed_count > 0) {
        return members.all.unpack([&](const auto&... m) { return member_set(change(m)...); });
    } else {
        Members result;
        for (const auto& m : members.all) result.add(change(m));
        return result;
    }
}

template <field F>
EDDY_API constexpr member<F> as_member(const F& f) {
    return {f};
}

/// A potential of N dimensions, whatever it is made of.
template <int N>
using stored_potential = erased_field<N, N == 2 ? 0 : 3>;

/// What a node keeps if it is an obstacle, or a `boundary`. stored_obstacle.hpp and boundary.hpp make it.
template <int N>
struct stored_obstacle : obstacle_facts {
    placement<single<float>, N> in_float;
    placement<single<double>, N> in_double;
    plain_shape<N> shape;
    bool one_shape = false; ///< See `is_one_shape`.
    /// The members, without and with each `smooth_min` taken apart. There are none if it is its own only member.
    array<std::optional<member_list<N>>, 2> members;
    any_field<N> hollow; ///< If it is a box, wherever it is placed: its `room`.

    /// Records its placement, so that it follows a graph's parameters. That recurses, so it is null past `most_depth`.
    placement<tape::recorded<true>::real, N> (*record_placement)(const void* field) = nullptr;
    const void* field = nullptr;
    int depth = 0; ///< How many stored wrappers lie around its innermost shape.
    static constexpr int most_depth = 32;

    /// Only a `boundary` has this, and nothing else but `field`. It gives the same one with more obstacles.
    node_ptr (*with_members)(const void* field, const member_list<N>& more) = nullptr;

    template <class T>
    EDDY_INLINE const placement<single<T>, N>& in() const {
        if constexpr (sizeof(T) == 4) return in_float;
        else return in_double;
    }

    template <class X>
    EDDY_APART placement<X, N> placed() const {
        if constexpr (!tracing<isa_t<X>>) {
            return in<precision_t<X>>();
        } else {
            if constexpr (X::isa::runs) {
                if (record_placement != nullptr && X::isa::keeps_live()) return record_placement(field);
            }
            return per_number_of<X>(
                [](const single<float>& a, const single<double>& b) { return by_precision<X>(a.lanes, b.lanes); },
                in_float, in_double);
        }
    }

    template <stored_as<N> F>
    EDDY_INLINE static const stored_obstacle* of(const F& f) {
        return static_cast<const stored_obstacle*>(f.obstacle());
    }
};

template <int N>
struct obstacle_sampler<any_field<N>> {
    template <class Real, int M, class Query>
    EDDY_INLINE static output_t<Real, M, Query> at(const any_field<N>& f, const vec<Real, M>& p, const Query& q) {
        // A recording of duals would compile every shape again, and takes their slopes through the node just as well.
        if constexpr (M == N && (N == 2 || N == 3) && !(tracing<isa_t<Real>> && is_dual<Real>)) {
            const auto* stored = stored_obstacle<N>::of(f);
            if (stored != nullptr && stored->shape) return stored->shape.at(variables(p, q));
        }
        return sample(f, p, q);
    }
};

/// Whether anything in an obstacle moves.
template <class X, int N>
EDDY_API constexpr bool has_motion(const placement<X, N>& p) {
    return p.has.moves || p.has.hidden_motion;
}

/// What the composition itself says about an obstacle's placement.
template <class X, int N, field F>
EDDY_API constexpr placement<X, N> known_placement(const F& f) {
    if constexpr (library_shape<F>) {
        if constexpr (std::same_as<decltype(f.template placed<X>()), placement<X, N>>) return f.template placed<X>();
        else return {}; // Sampling the shape says that the dimensions differ.
    } else if constexpr (wrapped<F>) {
        return wrapper<F>::carry(f, known_placement<X, N>(wrapper<F>::inner(f)));
    } else if constexpr (united<F>) {
        return {.has = {.hidden_motion = union_of<F>::unpack(
                            f, [&](const auto&... each) { return (has_motion(known_placement<X, N>(each)) || ...); })}};
    } else if constexpr (is_obstacle_list<F>) {
        bool moves = false;
        for (const auto& entry : *f.entries) moves = moves || has_motion(known_placement<X, N>(entry));
        return {.has = {.hidden_motion = moves}};
    } else if constexpr (stored_as<F, N>) {
        const auto* stored = stored_obstacle<N>::of(f);
        return stored != nullptr ? stored->template placed<X>() : placement<X, N>{};
    } else {
        return {.has = {.hidden_motion = holds<F, mark::motion>}};
    }
}

template <class F>
inline constexpr bool is_sum = false;
template <one_of<op::add, op::subtract> Rule, class A, class B>
inline constexpr bool is_sum<binary<Rule, A, B>> = true;

/// Whether f is one of the library's shapes or its container, wherever it is placed, with nothing added.
template <int N, field F>
EDDY_INLINE constexpr bool is_one_shape([[maybe_unused]] const F& f) {
    if constexpr (wrapped<F>) return !is_sum<F> && is_one_shape<N>(wrapper<F>::inner(f));
    else if constexpr (stored_as<F, N>) return f.obstacle() != nullptr && stored_obstacle<N>::of(f)->one_shape;
    else return library_shape<F>;
}

/// Whether F is a union that is taken apart. A `smooth_min` is only with `Smooth`, or if a side of it moves.
template <class F, bool Smooth>
concept separable = united<F> && (Smooth || !union_of<F>::smooth || holds<F, mark::motion>);

/// Whether F is an any_field times a number. If that holds a box and the number is negative, it is a container.
template <class F>
inline constexpr bool is_signed_stored = false;
template <class F>
    requires stored_as<F, 2> || stored_as<F, 3>
inline constexpr bool is_signed_stored<binary<op::multiply, F, constant<literal, 0>>> = true;

/// The dimensions of a stored F. Where its type does not say, they are N.
template <class F, int N>
inline constexpr int dimensions_or = stored_dimensions<F> == any_size ? N : stored_dimensions<F>;

/// A part of an obstacle of type Whole. If that is a graph's, so is the part, and its adaptors have the same types.
template <field Whole, field Part>
EDDY_API constexpr auto as_part_of(const Part& part) {
    if constexpr (stored_dimensions<Whole> == any_size) return Whole(part.root());
    else return part;
}

/// The `room` of a box that is stored, or placed by wrappers around that. For anything else it is empty.
template <int N, field F>
EDDY_API any_field<N> hollow_of([[maybe_unused]] const F& f) {
    if constexpr (is_placed_box<F>()) {
        return box_as_room(f, true);
    } else if constexpr (stored_as<F, N>) {
        return f.obstacle() != nullptr ? stored_obstacle<N>::of(f)->hollow : any_field<N>();
    } else if constexpr (distributes<F>) {
        if constexpr (stored_as<inner_t<F>, N>) {
            if (const any_field<N> inside = hollow_of<N>(wrapper<F>::inner(f)))
                return wrapper<F>::around(f, as_part_of<inner_t<F>>(inside));
        }
    }
    return {};
}

/// Whether `members_of` would give anything but f itself.
template <bool Smooth, int N = 0, field F>
EDDY_API constexpr bool has_members([[maybe_unused]] const F& f) {
    if constexpr (distributes<F>) {
        return has_members<Smooth, N>(wrapper<F>::inner(f));
    } else if constexpr (stored_dimensions<F> != 0) {
        const auto* stored = stored_obstacle<dimensions_or<F, N>>::of(f);
        return stored != nullptr && stored->members[Smooth].has_value();
    } else if constexpr (is_signed_stored<F>) {
        return operand_at<1>(f.operands).values[0].wide < 0 &&
               hollow_of<dimensions_or<inner_t<F>, N>>(wrapper<F>::inner(f));
    } else {
        return separable<F, Smooth> || is_signed_box<F> || is_obstacle_list<F> || is_sampled<F>;
    }
}

template <int N>
EDDY_RARE member_list<N> stored_members(const node_ptr& solid, bool smooth) {
    const auto* known = static_cast<const stored_obstacle<N>*>(solid->obstacle.get());
    if (known != nullptr && known->members[smooth]) return *known->members[smooth];
    return {{as_member(any_field<N>(solid))}};
}

/// The members of an obstacle. Adaptors around a union are applied to each member. Only a graph's fields need N.
template <bool Smooth, int N = 0, field F>
EDDY_API constexpr auto members_of(const F& f) {
    if constexpr (distributes<F>) {
        return changed(members_of<Smooth, N>(wrapper<F>::inner(f)), [&](const auto& m) {
            return as_member(wrapper<F>::around(f, as_part_of<inner_t<F>>(m.distance)));
        });
    } else if constexpr (stored_dimensions<F> != 0) {
        return stored_members<dimensions_or<F, N>>(f.root(), Smooth);
    } else if constexpr (is_obstacle_list<F>) {
        decltype(members_of<Smooth>(f.entries->front())) all;
        for (const auto& entry : *f.entries) all.append(members_of<Smooth>(entry));
        return all;
    } else if constexpr (is_signed_box<F>) {
        return member_set(as_member(without_creases(f)));
    } else if constexpr (is_signed_stored<F>) {
        if (!has_members<Smooth, N>(f)) return member_set(as_member(f));
        const auto inside = hollow_of<dimensions_or<inner_t<F>, N>>(wrapper<F>::inner(f));
        return member_set(as_member(as_part_of<inner_t<F>>(inside) * operand_at<1>(f.operands)));
    } else if constexpr (is_sampled<F>) {
        return member_set(as_member(baked_solid(f)));
    } else if constexpr (!separable<F, Smooth>) {
        return member_set(as_member(f));
    } else if constexpr (union_of<F>::smooth) {
        const auto side = [&]<class Own>(const Own& own, const auto& other) {
            return changed(members_of<Smooth, N>(own), [&](const auto& m) {
                return as_member(filleted(as_part_of<Own>(m.distance), other, operand_at<2>(f.operands)));
            });
        };
        return union_of<F>::unpack(f, [&](const auto& a, const auto& b) { return joined(side(a, b), side(b, a)); });
    } else {
        return union_of<F>::unpack(f, [](const auto&... each) { return joined(members_of<Smooth, N>(each)...); });
    }
}

} // namespace eddy::detail
