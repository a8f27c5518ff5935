// How the operands of a function of fields bear on each other: which is a mask, and whether the estimates hold.
#pragma once

#include "../../core/constant.hpp"

namespace eddy::detail {

/// What an operation on fields does, beyond its formula.
struct operation_traits {
    bool sums = false;       ///< A scalar field among its first two operands gets channels if the other is a vector.
    bool scales = false;     ///< It is a product or a quotient, so one of its operands may be a mask.
    bool divides = false;    ///< Its second operand is a divisor.
    bool mixes = false;      ///< Its third operand weights the first two.
    bool adds = false;       ///< Slopes and averages simply add up in it.
    bool stacks = false;     ///< Each operand is a component of its result.
    bool keeps_flow = false; ///< A flow is still a flow after it.
    bool gentle = false;     ///< It makes no detail much finer than its operands'.
    bool repeats = false;    ///< It may repeat, as a sine does, so the low digits of a large operand matter.
    bool measures = false;   ///< It makes vectors into a number.
    bool blends = false;     ///< It weights its operands, and a weight may be 0.
    bool users = false;      ///< It is a user's function.
};

/// PINNED: which operand of a product or a quotient is a mask, or -1. That is one that is never negative, beside
/// noise that can be. Of two that are never negative, it is the one that switches on and off, or if both do, the one
/// with much the larger features. A switch that is never positive counts too.
EDDY_APART constexpr int mask_among(const array<summary, 2>& each, const array<bool, 2>& cored) {
    const auto one_sign = [](const summary& s) { return any(s.low >= 0) || (s.switches && any(s.high <= 0)); };
    for (int i = 0; i < 2; ++i) {
        const summary& other = each[1 - i];
        // A callable beside a mask that has no core may be the user's own noise.
        if (!one_sign(each[i]) || (cored[i] && !cored[1 - i])) continue;
        const bool larger = any(each[i].finest.value * 4 <= other.finest.value);
        if (!one_sign(other) || (each[i].switches && (!other.switches || larger))) return i;
    }
    return -1;
}

struct operand_role {
    bool constant;
    bool potential;
    bool unswept; ///< It has cores, and no grid path.
};

template <field F>
EDDY_API constexpr operand_role role_of(const F& f) {
    return {is_constant<F>, kind_of(f).potential, F::kind.size > 0 && !F::kind.swept};
}

/// What the operands of a function tell about it, beyond its formula.
struct operand_facts {
    unsigned ignored = 0; ///< See `summary::ignored`.
    bool repeats_core = false;
    bool offset = false; ///< Whether a constant is added.
    bool mean_known = true;
    bool slope_known = true;
    bool finest_known = true;
    bool placed = false;
    bool unswept = false;
    bool weighted = false;       ///< Whether one field weights another.
    bool mixes_infinity = false; ///< Whether an infinite operand may give NaN, as in sin(x), x - y and 0 * x.

    /// The formulas for a sum and for a multiple are right for independent operands. Any other is only a first guess.
    /// This also takes the ignored operands out of the field's identity.
    EDDY_APART constexpr operand_facts(const operation_traits& op, summary* each, const operand_role* roles,
                                       int count) {
        core_set cores{};
        for (int i = 0; i < count; ++i) repeats_core = cores.merge(each[i].cores) || repeats_core;
        for (int i = 0; i < count; ++i) {
            const summary& other = each[i < 2 && count > 1 ? 1 - i : 0];
            mixes_infinity = mixes_infinity ||
                             (each[i].overflows && (op.repeats || op.blends || (op.scales && other.may_be_zero()) ||
                                                    ((op.sums || op.divides) && other.overflows)));
        }
        int counted = 0;
        for (int i = 0; i < count; ++i) {
            finest_known = finest_known && each[i].finest_known;
            unswept = unswept || roles[i].unswept;
            if (!roles[i].constant && !roles[i].potential && each[i].cores.empty() && !cores.empty()) {
                ignored |= 1U << i;
                // A term's slopes add to the noise's, so they are measured.
                slope_known = slope_known && !op.adds;
                if (op.adds) continue;
                each[i].identity = each[i].offsets = 0;
                each[i].unnamed = false;
                continue;
            }
            counted += roles[i].constant ? 0 : 1;
            offset = offset || (op.adds && roles[i].constant);
            mean_known = mean_known && each[i].mean_known;
            slope_known = slope_known && each[i].slope_known;
        }
        const bool divides_by_noise = op.divides && !roles[1].constant && (ignored & 2) == 0;
        const bool linear = op.adds || (op.scales && counted < 2 && !divides_by_noise);
        finest_known = finest_known && op.gentle && !divides_by_noise;
        mean_known = mean_known && linear && ignored == 0 && !op.stacks;
        slope_known = slope_known && linear && !repeats_core;
        placed = ignored != 0 && !op.adds;
        weighted = op.scales ? !roles[0].constant && !roles[1].constant : op.mixes && !roles[2].constant;
    }

    EDDY_APART constexpr void apply_to(summary& s, bool is_flow, bool has_mask) const {
        s.mean_known = mean_known;
        s.slope_known = slope_known && !(is_flow && (offset || ignored != 0));
        s.finest_known = finest_known;
        s.bell = false;
        s.masked = s.masked || has_mask;
        s.placed = s.placed || placed;
        s.growth_masked = s.growth_masked || (s.grows && weighted);
        s.uneven = s.uneven || ignored != 0;
        s.partly_swept = s.partly_swept || unswept;
        s.repeats_core = repeats_core;
        s.ignored = ignored;
    }
};

/// The summary of `op` of operands with these summaries.
template <int Count, class Op>
EDDY_APART constexpr summary describe_function(const Op& op, summary* each, const operand_role* roles, bool is_flow,
                                               bool has_mask, space domain) {
    const operand_facts facts(Op::traits, each, roles, Count);
    summary s = [&]<std::size_t... I>(std::index_sequence<I...>) {
        return op.describe(each[I]...);
    }(std::make_index_sequence<Count>{});
    facts.apply_to(s, is_flow, has_mask);
    s.undefined = domain.wary && (s.undefined || facts.mixes_infinity || Op::traits.users);
    s.overflows = s.overflows && !s.bounded();
    return s;
}

/// Prepares a measuring query for the operands of a function with this summary, and returns those to ignore.
EDDY_API constexpr unsigned note_operands(const summary& function, measuring_part& q) {
    q.offsets_count = q.offsets_count || function.repeats_core;
    return function.ignored;
}

template <class Result>
EDDY_API constexpr Result all_ones() {
    return per_number([]<class X>(const X& /*x*/) { return X(1); }, Result{});
}

} // namespace eddy::detail
