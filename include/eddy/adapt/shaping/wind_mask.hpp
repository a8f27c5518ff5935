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
    double radius = 0;         ///< How far from the centre it varies, or 0 if the wind is left as it is.
    bool blows = false;        ///< Whether the potential under the mask grows without end.
    bool refused = false;      ///< Whether the flow would too.
    const char* cause = "a wind would grow under a mask with no end along the wind or no one centre, such as an "
                        "endless upright cylinder. Use a tall capsule, or write plume(potential, region)";

    /// Whether the operands are to be measured from the centre.
    EDDY_INLINE bool applies(const seeding& q) const {
        vet(!refused || !q.curled, cause).of_meaning_only();
        return blows && radius > 0 && !q.calm;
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
    const auto is_level = [&](const range& r, double by) { return any(size(r) <= most(scale, magnitude(r)) * by); };
    const unsigned read = tape::axes_read(mask, {nullptr, true});
    if (read == 0 || is_level(over(box), 0x1p-16)) return {.varies = false};
    const bool profile = (read & (read - 1)) == 0;

    const range distant[] = {ranges::widened(over(cut(box, 15, 0, 0)), scale * 0x1p-30),
                             ranges::widened(over(cut(box, 15, 1, 1)), scale * 0x1p-30)};
    // A mask that is turned has loose bounds, so a part in doubt is halved along each axis in turn.
    const auto is_outside = [&](const auto& self, const region& part, int side, int cuts) -> bool {
        if (const range r = over(part); r.low >= distant[side].low && r.high <= distant[side].high)
            return is_level(distant[side], 0x1p-8);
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
    shrinks(profile ? 52 : 26);

    const bool rises = distant[0].high < distant[1].low || distant[1].high < distant[0].low;
    masked_wind lost{}, found{};
    if (constexpr range one{1, 1, true}; !is_level(over({one, one, one, one}), 0x1p-4))
        lost.cause = "a wind can't be centred on a mask with no bounds, such as a callable of plain floats. Make its "
                     "parameter `auto`, or write plume(potential, region)";
    for (int a = 0; a < n; ++a) {
        const bool starts = box[a].low > whole.low / 4, ends = box[a].high < whole.high / 4;
        if (profile ? read != 1U << a : !starts || !ends || rises) continue;
        found.axes |= 1U << a;
        const double middle = cut(box, 15, 0.5, 0.5)[a].low;
        const repeatable from = starts && ends && !rises ? middle : starts ? box[a].low : ends ? box[a].high : 0;
        const repeatable slack = profile ? most(abs(from) / 4, least(size(box[a]) / 8, 1)) : size(box[a]) * 0x1p-12;
        if (any(abs(from) > slack)) found.centre[a] = from.lanes;
        // A profile is measured from the origin, unless it is level all around there.
        const range home = ranges::between(-slack, slack, true);
        if (profile && (found.centre[a] == 0 || !is_level(over({home, home, home, home}), 0x1p-16)))
            return {.axes = read};
        found.radius = most(size(box[a]) / 2, most(repeatable(found.radius), 0x1p-126)).lanes;
        if (profile) return found;
        // Pieces that lie far apart have no one centre.
        for (int k = 1; k < 10; k += 4) {
            if (is_outside(is_outside, cut(box, 1U << a, k / 16.0, (k + 6) / 16.0), 0, 0)) return lost;
        }
    }
    for (int k = 1; k < 16; ++k) {
        if (!is_level(over(cut(box, found.axes, k / 16.0, k / 16.0)), 0x1p-16)) return lost;
    }
    return found;
}

/// Whether an earlier mask has left a step in the wind, which no one level takes out. A component of a plain wind's
/// potential is the same all along its own axis, and a step in it is as high as it is far from that mask's centre.
EDDY_ON_USE EDDY_RARE bool is_uneven(const masked_wind& mask, tape::callback<const double*, double*> wind) {
    array<double, 4> level{}, there{};
    wind(mask.centre.at, level.at);
    array<repeatable, 2> change{0, 0}; // Across a component's axis, and along it.
    for (int k = 0; k < 27; ++k) {
        array<double, 4> p = mask.centre;
        p[k / 9] = (repeatable(mask.radius) * (k % 9 - 4) / 4 + p[k / 9]).lanes;
        wind(p.at, there.at);
        for (int c = 0; c < 3; ++c) {
            repeatable& largest = change[c == k / 9 && mask.axes != 1U << c ? 1 : 0];
            largest = most(largest, abs(repeatable(there[c]) - level[c]));
        }
    }
    return any(change[1] > change[0] * (mask.blows ? 4 : 16) + repeatable(mask.radius) * 0x1p-16);
}

/// `stored` is the mask, or null if its type holds noise. `wind(point, numbers)` gives a `wind_between`.
EDDY_ON_USE EDDY_RARE masked_wind survey_mask(const summary& mask, const node_ptr& stored, bool divides, int n,
                                              tape::callback<const double*, double*> wind) {
    if (!mask.cores.empty() && !(mask.most_cells() > 0)) return {.varies = false}; // Its noise follows only the time.
    bool timed = false;
    const scoped listening(tape::read_argument, &timed);
    masked_wind found{.cause = "a wind would grow under a mask that holds noise. For gusts add with_speed(noise, "
                               "speed) to the wind, and for a region write plume(potential, region)"};
    if (mask.cores.empty() && stored != nullptr) found = place_of_mask(*stored, divides);
    if (!found.varies) return found;
    if (timed)
        found = {.cause = "a wind can't be centred on a mask that follows a shader's argument. Fix the mask, or write "
                          "plume(potential, region)"};
    repeatable growth = 0, felt = 0; // The second is the part that the mask's slopes turn into a flow.
    for (int k = 1; k < (n == 2 ? 9 : 27); ++k) {
        array<double, 4> distant = found.centre, there{};
        bool within = true;
        for (int a = 0, way = k; a < n; ++a, way /= 3) {
            if (way % 3 != 0) distant[a] = way % 3 == 1 ? 0x1p58 : -0x1p58;
            within = within && (way % 3 == 0 || (found.axes >> a & 1) == 0);
        }
        wind(distant.at, there.at);
        for (int c = 0; c < (n == 2 ? 1 : 3); ++c) {
            const repeatable part = is_finite(there[c]) ? abs(there[c]) : 0;
            growth = most(growth, part);
            if (within && (n == 2 || found.axes != 1U << c)) felt = most(felt, part);
        }
    }
    found.blows = any(growth > 0x1p16);
    found.refused = found.blows && any(felt > growth * 0x1p-20);
    if (found.refused || n == 2 || found.radius == 0 || !is_uneven(found, wind)) return found;
    return {.blows = true,
            .refused = true,
            .cause = "a wind would grow under one mask after another. Multiply the masks together first"};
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
