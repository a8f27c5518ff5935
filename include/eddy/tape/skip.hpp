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
    EDDY_RARE explicit shortcut_finder(draft& g) : g_(g), facts_(g.vertices.size()) {
        for (const int id : g.in_order()) {
            learn(id);
            if (is_on(optimisation::skipping)) find_shortcuts(id);
        }
    }

    /// The vertex that measures another. There is one for each.
    EDDY_RARE int measure_of(int id) {
        if (at(facts_, id).measure == 0)
            at(facts_, id).measure = g_.add({opcode::measure, value_type::f64, 0, {id}, any_value, 0});
        return at(facts_, id).measure;
    }

private:
    static constexpr int cost_of_a_call = 30;
    static constexpr int longest_curve = 24;

    struct facts {
        int base;    ///< The one value that it is a curve of. That may be itself.
        int length;  ///< The steps in that curve.
        int cost;    ///< The steps that it takes in all, counted up to a limit.
        int measure; ///< 0 if it has none yet.
    };

    EDDY_RARE void learn(int id) {
        const vertex& n = g_[id];
        facts& own = at(facts_, id);
        own = {-1, 1, n.op == opcode::call ? cost_of_a_call : 1, 0};
        // Past an abs or a floor, the ranges that give one value would come in several pieces.
        bool curve = n.op >= opcode::add && n.op <= opcode::invert && n.op != opcode::abs && n.op != opcode::floor &&
                     n.type != value_type::word;
        for (const int operand : n.in) {
            if (g_.is(opcode::constant, operand)) continue;
            const facts& part = at(facts_, operand);
            curve = curve && (own.base < 0 || own.base == part.base) && g_[operand].type != value_type::word;
            own.base = part.base;
            own.length += part.length;
            own.cost = (std::min)(own.cost + part.cost, 1000);
        }
        if (!curve || own.base < 0 || own.length > longest_curve) own = {id, 0, own.cost, 0};
    }

    /// The range of a curve, when its base is in `of_base`.
    EDDY_RARE range along(int id, const range& of_base) const {
        const vertex& n = g_[id];
        if (n.op == opcode::constant) return n.values;
        if (at(facts_, id).base == id) return of_base;
        array<range, 3> in{range{0, 0, true}, {0, 0, true}, {0, 0, true}};
        for (int k = 0; k < count_of(n.in); ++k) in[k] = along(at(n.in, k), of_base);
        return range_of(n.op, n.type, in[0], in[1], in[2]);
    }

    /// Adds the shortcut to `operand` for the longest range, from one end of the base's own, over which `gate` is
    /// exactly `value`.
    EDDY_RARE void add_where(shortcuts& found, int gate, double value, int operand) const {
        const vertex& base = g_[at(facts_, gate).base];
        if (g_.is(opcode::live, gate)) {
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
        const bool saturates = base.op == opcode::smoothstep || base.op == opcode::most || base.op == opcode::least ||
                               base.op == opcode::select ||
                               (base.op == opcode::result && !g_.routine_of(g_[base.in[0]]).is_core);
        if (any(abs(repeatable(end) - start) < 0x1p-100) && base.type != value_type::truth && !saturates) return;
        found.each[found.count++] = {from_below ? start : end, from_below ? end : start, operand};
    }

    EDDY_RARE void find_shortcuts(int id) {
        const vertex n = g_[id];
        const auto cost = [&](int k) { return at(facts_, at(n.in, k)).cost; };
        const auto finite = [&](int k) { return g_[at(n.in, k)].values.known; };
        if (n.op == opcode::call || n.type == value_type::word || at(facts_, id).cost < cost_of_a_call) return;
        shortcuts found{};
        int base = -1;
        const auto gated_by = [&](int k, double value, int operand) {
            if (g_.is(opcode::constant, at(n.in, k))) return;
            add_where(found, at(n.in, k), value, operand);
            base = at(facts_, at(n.in, k)).base;
        };
        if (n.op == opcode::mix && cost(0) + cost(1) >= cost_of_a_call) {
            // NaN times 0 is NaN, so what is left out must be finite.
            if (finite(1)) gated_by(2, 0, 0);
            if (finite(0)) gated_by(2, 1, 1);
        } else if (n.op == opcode::select && cost(1) + cost(2) >= cost_of_a_call) {
            gated_by(0, 1, 1);
            gated_by(0, 0, 2);
        } else if (n.op == opcode::multiply) {
            const int dearer = cost(0) >= cost(1) ? 0 : 1;
            for (const int k : {dearer, 1 - dearer}) {
                if (found.count == 0 && finite(k) && cost(k) >= cost_of_a_call) gated_by(1 - k, 0, -1);
            }
        } else if (n.op == opcode::least || n.op == opcode::most) {
            for (int k = 0; k < 2 && found.count == 0; ++k) {
                // Operand k loses wherever the other is past its bound.
                const range& loser = g_[at(n.in, k)].values;
                const range& winner = g_[at(n.in, 1 - k)].values;
                const bool lesser = n.op == opcode::least;
                if (!finite(k) || cost(k) < cost_of_a_call ||
                    (winner.known && (lesser ? winner.low >= loser.low : winner.high <= loser.high)))
                    continue;
                found.each[found.count++] = {lesser ? -unbounded : loser.high, lesser ? loser.low : unbounded, 1 - k};
                base = at(n.in, 1 - k);
            }
        }
        if (found.count == 0) return;
        const int measure = measure_of(base);
        g_[id].measured = measure;
        g_[id].detail = count_of(g_.choices);
        g_.choices.push_back(found);
    }

    draft& g_;
    std::vector<facts> facts_;
};

} // namespace eddy::detail::tape
