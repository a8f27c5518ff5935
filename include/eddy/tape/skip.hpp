// Finds the steps that may not need all their operands: a mix, a select, a product with a mask, a min or a max.
//
// A mask is usually a curve of one number, as `smoothstep(0.1, 0.2, heat)` is of `heat`. That number is its base.
// The range of the base over which the mask is exactly 0 is worked out here, once. A block then only has to measure
// the base, and however many masks share it, none of them is computed where it is 0 or 1.
#pragma once

#include "draft.hpp"

namespace eddy::detail::tape {

class shortcut_finder {
public:
    EDDY_RARE explicit shortcut_finder(draft& d) : d_(d), facts_(d.vertices.size()) {
        for (const int id : d.in_order()) {
            learn(id);
            add_shortcuts(id);
        }
    }

private:
    static constexpr int cost_of_a_call = 30;
    static constexpr int longest_curve = 24;

    struct facts {
        int base;   ///< The one value that it is a curve of. That may be itself.
        int length; ///< The steps in that curve.
        int cost;   ///< The steps that it takes in all, counted up to a limit.
    };

    /// Past an abs or a floor, the ranges that give one value would come in several pieces. A conversion ends a curve
    /// too.
    EDDY_API static bool can_be_in_curve(const vertex& n) {
        for (const math_op op : {math_op::abs, math_op::floor, math_op::widen, math_op::narrow}) {
            if (n.op == op) return false;
        }
        return n.op.is<math_op>() && n.type != value_type::word;
    }

    EDDY_RARE void learn(int id) {
        const vertex& n = d_[id];
        facts& own = facts_[id];
        own = {-1, 1, n.op == source_op::call ? cost_of_a_call : 1};
        bool curve = can_be_in_curve(n);
        for (const int operand : n.in) {
            if (d_.is(source_op::constant, operand)) continue;
            const facts& before = facts_[operand];
            curve = curve && (own.base < 0 || own.base == before.base) && d_[operand].type != value_type::word;
            own.base = before.base;
            own.length += before.length;
            own.cost = own.cost + before.cost < 1000 ? own.cost + before.cost : 1000;
        }
        if (!curve || own.base < 0 || own.length > longest_curve) own = {id, 0, own.cost};
    }

    /// The range of a curve, when its base is in `of_base`.
    EDDY_RARE range along(int id, const range& of_base) const {
        const vertex& n = d_[id];
        if (n.op == source_op::constant) return n.values;
        if (facts_[id].base == id) return of_base;
        array<range, 3> in{range{0, 0, true}, {0, 0, true}, {0, 0, true}};
        for (int k = 0; k < n.in.size(); ++k) in[k] = along(n.in[k], of_base);
        return range_of(n.op.as<math_op>(), n.type, in[0], in[1], in[2]);
    }

    /// Adds the shortcut to `operand` for the longest range, from one end of the base's own, over which `gate` is
    /// exactly `value`.
    EDDY_RARE void add_where(shortcuts& found, int gate, double value, int operand) const {
        const vertex& base = d_[facts_[gate].base];
        if (d_.is(source_op::live, gate)) {
            found.each[found.count++] = {value, value, operand};
            return;
        }
        const range whole = base.values.known ? base.values : any_coordinate;
        const auto gives_value = [&](double a, double b) {
            return is_only(along(gate, {a < b ? a : b, a < b ? b : a, true}), value);
        };
        const bool from_below = gives_value(whole.low, whole.low);
        if (!from_below && !gives_value(whole.high, whole.high)) return;
        // Floats are in the order of these whole numbers.
        const auto rank = [](double x) {
            const auto bits = __builtin_bit_cast(std::int32_t, convert<float>(repeatable(x)).lanes);
            return std::int64_t{bits < 0 ? -(bits & 0x7FFFFFFF) : bits};
        };
        const auto value_at = [](std::int64_t r) -> double {
            return __builtin_bit_cast(float, static_cast<u32>(r < 0 ? 0x80000000 - r : r));
        };
        const double start = from_below ? whole.low : whole.high;
        double end = start;
        for (std::int64_t good = rank(start), bad = rank(from_below ? whole.high : whole.low);
             good - bad > 1 || bad - good > 1;) {
            const std::int64_t middle = (good + bad) / 2;
            const bool holds = gives_value(start, value_at(middle));
            (holds ? good : bad) = middle;
            if (holds) end = value_at(middle);
        }
        // A gate that is 0 only where its base is or nearly so, as any factor is, is not worth measuring.
        const bool saturates = base.op == math_op::smoothstep || base.op == math_op::most ||
                               base.op == math_op::least || base.op == math_op::select ||
                               (base.op == source_op::result && !d_.routine_of(d_[base.in[0]]).is_core);
        if (any(abs(repeatable(end) - start) < 0x1p-100) && base.type != value_type::truth && !saturates) return;
        found.each[found.count++] = {from_below ? start : end, from_below ? end : start, operand};
    }

    EDDY_RARE void add_shortcuts(int id) {
        const vertex& n = d_[id];
        const auto cost = [&](int k) { return facts_[n.in[k]].cost; };
        const auto finite = [&](int k) { return d_[n.in[k]].values.known; };
        if (n.op == source_op::call || n.type == value_type::word || facts_[id].cost < cost_of_a_call) return;
        shortcuts found{};
        int base = -1;
        const auto gated_by = [&](int k, double value, int operand) {
            if (d_.is(source_op::constant, n.in[k])) return;
            add_where(found, n.in[k], value, operand);
            base = facts_[n.in[k]].base;
        };
        if (n.op == fused_op::mix && cost(0) + cost(1) >= cost_of_a_call) {
            // NaN times 0 is NaN, so what is left out must be finite.
            if (finite(1)) gated_by(2, 0, 0);
            if (finite(0)) gated_by(2, 1, 1);
        } else if (n.op == math_op::select && cost(1) + cost(2) >= cost_of_a_call) {
            gated_by(0, 1, 1);
            gated_by(0, 0, 2);
        } else if (n.op == math_op::multiply) {
            const int dearer = cost(0) >= cost(1) ? 0 : 1;
            for (const int k : {dearer, 1 - dearer}) {
                if (found.count == 0 && finite(k) && cost(k) >= cost_of_a_call) gated_by(1 - k, 0, -1);
            }
        } else if (n.op == math_op::least || n.op == math_op::most) {
            for (int k = 0; k < 2 && found.count == 0; ++k) {
                // Operand k loses wherever the other is past its bound.
                const range& loser = d_[n.in[k]].values;
                const range& winner = d_[n.in[1 - k]].values;
                const bool lesser = n.op == math_op::least;
                if (!finite(k) || cost(k) < cost_of_a_call ||
                    (winner.known && (lesser ? winner.low >= loser.low : winner.high <= loser.high)))
                    continue;
                found.each[found.count++] = {lesser ? -unbounded : loser.high, lesser ? loser.low : unbounded, 1 - k};
                base = n.in[1 - k];
            }
        }
        if (found.count == 0) return;
        const int measure = d_.measure_of(base); // This may move `n`.
        d_[id].measured = measure;
        d_[id].detail = d_.choices.add(found);
    }

    draft& d_;
    series<facts> facts_;
};

EDDY_RARE inline void find_shortcuts(draft& d) { shortcut_finder{d}; }

} // namespace eddy::detail::tape
