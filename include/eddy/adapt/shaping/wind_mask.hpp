// A wind under a mask. The curl of their product holds the wind's potential times the mask's slope, and that potential
// grows without end. So it is measured from the mask's centre. PINNED: the search for that centre decides values.
#pragma once

#include "../../core/once.hpp"
#include "../../tape/calls.hpp"

namespace eddy::detail {

/// What a mask does to the wind in the operands of a product, a quotient or a `mix`.
struct masked_wind {
    bool varies = true;        ///< Whether the mask does.
    unsigned axes = 0;         ///< A bit for each axis along which it has a centre.
    array<double, 4> centre{}; ///< It is 0 along the others.
    bool blows = false;        ///< Whether the potential under the mask grows without end.
    bool refused = false;      ///< Whether the flow would too.

    /// Whether the operands are to be measured from the centre.
    EDDY_INLINE bool applies(const seeding& q) const {
        vet(!refused || !q.curled,
            "under this mask a wind would grow without end. The mask must hold no noise or shader's argument, and vary "
            "only around one place, or only along axes across the wind. Multiply several masks together first. For a "
            "region write plume(potential, region), and for gusts add with_speed(noise, speed) to the wind")
            .of_meaning_only();
        return blows && axes != 0 && !q.calm;
    }
};

/// Shrinks a box around all that varies in a mask, by the bounds over its parts. With `divides` the mask is a divisor.
EDDY_ON_USE EDDY_RARE masked_wind place_of_mask(const node& mask, bool divides) {
    using region = array<range, 4>;
    constexpr range whole{-0x1p40, 0x1p40, true};
    const int n = mask.dimensions;
    const auto over = [&](const region& box) {
        const range r = tape::run_box(mask, {nullptr, true}, box.at);
        return divides ? ranges::divide({1, 1, true}, r) : r;
    };
    const auto size = [](const range& r) { return repeatable(r.high) - r.low; };
    const auto cut = [&](region box, unsigned axes, const repeatable& from, const repeatable& to) {
        for (int a = 0; a < n; ++a) {
            if ((axes >> a & 1) != 0)
                box[a] = ranges::between(box[a].low + size(box[a]) * from, box[a].low + size(box[a]) * to, true);
        }
        return box;
    };
    region box{whole, whole, whole, whole};
    const repeatable scale = least(magnitude(over(box)), 1);
    const auto is_level = [&](const region& part) { return any(size(over(part)) <= scale * 0x1p-16); };
    if (is_level(box)) return {.varies = false};

    const range distant[] = {ranges::widened(over(cut(box, 15, 0, 0)), scale * 0x1p-30),
                             ranges::widened(over(cut(box, 15, 1, 1)), scale * 0x1p-30)};
    // A mask that is turned has loose bounds, so a part in doubt is halved along each axis in turn.
    const auto is_outside = [&](const auto& self, const region& part, int side, int cuts) -> bool {
        if (const range r = over(part); r.low >= distant[side].low && r.high <= distant[side].high)
            return r.high < unbounded;
        return cuts > 0 && self(self, cut(part, 1U << cuts % n, 0, 0.5), side, cuts - 1) &&
               self(self, cut(part, 1U << cuts % n, 0.5, 1), side, cuts - 1);
    };
    const auto shrinks = [&](int halvings) {
        const region before = box;
        bool much = false;
        for (int a = 0; a < n; ++a) {
            repeatable low = 0, high = 1, step = 0.5;
            for (int i = 0; i < halvings; ++i, step = step * 0.5) {
                if (is_outside(is_outside, cut(before, 1U << a, low, low + step), 0, 2 * n)) low = low + step;
                if (is_outside(is_outside, cut(before, 1U << a, high - step, high), 1, 2 * n)) high = high - step;
            }
            box = cut(box, 1U << a, low, high);
            much = much || any(high - low < 0.875);
        }
        return much;
    };
    for (int round = 0; round < 128 && shrinks(6);) ++round;
    shrinks(26);

    masked_wind found{};
    const bool profile = distant[0].high < distant[1].low || distant[1].high < distant[0].low;
    for (int a = 0; a < n; ++a) {
        if (any(magnitude(box[a]) > whole.high / 4)) continue;
        found.axes |= 1U << a;
        // A profile is measured from the origin if it varies there, and otherwise from its lower end.
        const range from = profile ? box[a] : cut(box, 15, 0.5, 0.5)[a];
        if (any(most(from.low, -from.high) > size(box[a]) * 0x1p-12)) found.centre[a] = from.low;
        // Pieces that lie far apart have no one centre.
        for (int k = 1; k < 10 && !profile; k += 4) {
            if (is_outside(is_outside, cut(box, 1U << a, k / 16.0, (k + 6) / 16.0), 0, 0)) return {};
        }
    }
    for (int k = 1; k < 16; ++k) {
        if (!is_level(cut(box, found.axes, k / 16.0, k / 16.0))) return {};
    }
    return found;
}

/// `stored` is the mask, or null if its type holds noise. `wind(point, numbers)` gives a `wind_between`.
EDDY_ON_USE EDDY_RARE masked_wind survey_mask(const summary& mask, const node_ptr& stored, bool divides, int n,
                                              tape::callback<const double*, double*> wind) {
    if (!mask.cores.empty() && !(mask.most_cells() > 0)) return {.varies = false}; // Its noise follows only the time.
    bool timed = false;
    const scoped listening(tape::read_argument, &timed);
    masked_wind found = mask.cores.empty() && stored != nullptr ? place_of_mask(*stored, divides) : masked_wind{};
    if (!found.varies) return found;
    if (timed) found = {};
    repeatable growth = 0;
    repeatable felt = 0; // The part of it that the mask's slopes turn into a flow.
    for (int k = 0; k < 2 * n; ++k) {
        array<double, 4> distant = found.centre, there{};
        distant[k / 2] = k % 2 == 0 ? 0x1p58 : -0x1p58;
        wind(distant.at, there.at);
        for (int c = 0; c < (n == 2 ? 1 : 3); ++c) {
            const repeatable part = is_finite(there[c]) ? abs(there[c]) : 0;
            growth = most(growth, part);
            if ((found.axes >> k / 2 & 1) == 0 && (n == 2 || found.axes != 1U << c)) felt = most(felt, part);
        }
    }
    found.blows = any(growth > 0x1p16);
    found.refused = found.blows && any(felt > growth * 0x1p-20);
    return found;
}

template <class F>
concept may_be_windy = may_hold<F, mark::wind> && !F::kind.surely_curled();

/// Whether F may be a potential with a wind in it, at points of N dimensions.
template <class F, class Lane, int N>
concept windy_in = may_be_windy<F> &&
                   (F::kind.padded ? F::kind.vectors
                                   : (N == 2 || N == 3) && width_of<F, Lane, N, plain_query<Lane>> == (N == 2 ? 0 : 3));

EDDY_INLINE constexpr bool is_windy(const field_kind& k) { return (k.marks & mark::wind) != 0 && !k.curled; }

/// What the winds in a potential add to it at a point.
template <field F, class Lane, int N>
EDDY_FLAT EDDY_APART auto wind_in([[maybe_unused]] const F& f, [[maybe_unused]] const vec<Lane, N>& p) {
    if constexpr (windy_in<F, Lane, N>) {
        plain_query<Lane> q{};
        array<sample_t<F, Lane, N, plain_query<Lane>>, 2> each;
        for (int i = 0; i < 2; ++i, q.calm = true) each[i] = sample(f, p, q);
        return each[0] - each[1];
    } else {
        return Lane(0);
    }
}

template <class Lane, int N>
EDDY_API vec<Lane, N> centre_of(const masked_wind& mask) {
    return make_vec<N>([&](int a) { return read<Lane>(literal(mask.centre[a])); });
}

/// The wind that a mask weights: one operand's in a product, and the difference between the two in a `mix`.
template <field A, field B>
struct wind_between {
    static constexpr field_kind kind{};
    static constexpr abilities handles = passes_on;
    const A& first;
    const B& second;

    EDDY_API wind_between(const A& a, const B& b) : first(a), second(b) {}

    template <class Lane, int N, class Query>
    EDDY_API auto sample(const vec<Lane, N>& p, const Query& /*q*/) const {
        return wind_in(first, p) - wind_in(second, p);
    }

    template <class Lane, int N, field Mask>
    EDDY_API masked_wind under(const Mask& mask, bool divides) const {
        using Isa = std::conditional_t<tracing<isa_t<Lane>>, isa_t<Lane>, tape::recorded<true>>;
        node_ptr stored;
        if constexpr (Mask::kind.size == 0) stored = Isa::template function_of<N>(mask, context{}).field;
        return survey_mask(mask.describe(space(N).roughly()), stored, divides, N,
                           measuring_probe<Lane, N>(*this, query<>{}));
    }
};

/// What a `pointwise` keeps about its wind, from its first use on.
struct kept_wind {
    once<masked_wind> survey;
    array<once<vec<double, 3>>, 4> levels; ///< The wind of each of two operands at the centre, in each precision.

    /// A recording works it out on its tape, where the wind may follow a shader's arguments.
    template <class Lane, int N, field F>
    EDDY_INLINE auto level(const F& f, [[maybe_unused]] int i, const masked_wind& mask) const {
        if constexpr (tracing<isa_t<Lane>>) {
            return wind_in(f, centre_of<Lane, N>(mask));
        } else {
            using T = precision_t<Lane>;
            const vec<T, 3> kept(levels[i * 2 + (sizeof(T) == 8 ? 1 : 0)].get([&] {
                const auto found = wind_in(f, centre_of<single<T>, N>(mask));
                return make_vec<3>([&](int c) { return double{component(found, c).lanes}; });
            }));
            if constexpr (N == 2) return Lane(kept.x);
            else return vec<Lane, 3>(kept);
        }
    }
};

} // namespace eddy::detail
