// How the operands of a function of fields bear on each other: which is a mask, and whether the estimates hold.
#pragma once

#include "../core/field.hpp"

namespace eddy::detail {

/// What an operation on fields does, beyond its formula.
struct operation_traits {
    bool sums = false;       ///< A scalar field among its first two operands gets channels if the other is a vector.
    bool scales = false;     ///< It is a product or a quotient, so one of its operands may be a mask.
    bool divides = false;    ///< Its second operand is a divisor.
    bool adds = false;       ///< Slopes and averages simply add up in it.
    bool keeps_flow = false; ///< A flow is still a flow after it.
    bool gentle = false;     ///< It makes no detail much finer than its operands'.
};

/// PINNED: which operand of a product or a quotient is a mask, or -1. That is one that is never negative, beside
/// noise that can be. Of two that are never negative, it is the one that switches on and off.
template <field A, field B>
EDDY_API constexpr int mask_among(const A& a, const B& b) {
    const summary each[] = {a.describe(space(4).roughly()), b.describe(space(4).roughly())};
    const bool cored[] = {kind_of(a).cored, kind_of(b).cored};
    for (int i = 0; i < 2; ++i) {
        const summary& other = each[1 - i];
        // A callable beside a mask that has no core may be the user's own noise.
        if (any(each[i].low < 0) || (cored[i] && !cored[1 - i])) continue;
        if (any(other.low < 0) || (each[i].switches && !other.switches)) return i;
    }
    return -1;
}

enum class operand_role { constant, potential, varying };

struct operand_facts {
    unsigned ignored = 0; ///< A bit for each callable or shape beside noise. In a measurement it counts as 1.
    int counted = 0;      ///< How many others vary.
    bool repeats_core = false;
    bool offset = false; ///< Whether a constant is added.
    bool mean_known = true;
    bool slope_known = true;
    bool finest_known = true;
    bool placed = false;

    EDDY_API constexpr void apply_to(summary& s, bool is_flow) const {
        s.mean_known = mean_known;
        s.slope_known = slope_known && !(is_flow && (offset || ignored != 0));
        s.finest_known = finest_known;
        s.placed = s.placed || placed;
        s.bell = false;
    }
};

/// The formulas for a sum and for a multiple are right for independent operands. Any other is only a first guess.
/// This also takes the ignored operands out of the field's identity.
EDDY_API constexpr operand_facts compare_operands(const operation_traits& op, summary* each, const operand_role* roles,
                                                  int count) {
    operand_facts facts{.finest_known = op.gentle};
    core_set cores{};
    for (int i = 0; i < count; ++i) facts.repeats_core = cores.merge(each[i].cores) || facts.repeats_core;
    for (int i = 0; i < count; ++i) {
        facts.finest_known = facts.finest_known && each[i].finest_known;
        if (roles[i] == operand_role::varying && each[i].cores.empty() && !cores.empty()) {
            facts.ignored |= 1U << i;
            each[i].identity = each[i].offsets = 0;
            each[i].unnamed = false;
            continue;
        }
        facts.counted += roles[i] == operand_role::constant ? 0 : 1;
        facts.offset = facts.offset || (op.adds && roles[i] == operand_role::constant);
        facts.mean_known = facts.mean_known && each[i].mean_known;
        facts.slope_known = facts.slope_known && each[i].slope_known;
    }
    const bool divides_by_noise = op.divides && roles[1] != operand_role::constant && (facts.ignored & 2) == 0;
    const bool linear = op.adds || (op.scales && facts.counted < 2 && !divides_by_noise);
    facts.finest_known = facts.finest_known && !divides_by_noise;
    facts.mean_known = facts.mean_known && linear && facts.ignored == 0;
    facts.slope_known = facts.slope_known && linear && !facts.repeats_core;
    facts.placed = facts.ignored != 0 && !op.adds;
    return facts;
}

} // namespace eddy::detail
