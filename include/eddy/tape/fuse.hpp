// Joins steps into larger ones that do the same operations in the same order, with fewer passes over memory.
#pragma once

#include "draft.hpp"

namespace eddy::detail::tape {

/// Lets each core weight its results and add them to a sum. See `weights`.
class accumulator {
public:
    EDDY_RARE explicit accumulator(draft& g)
        : g_(g), order_(g.in_order()), uses_(g.use_counts(order_)), state_(g.vertices.size()) {
        for (int position = 0; position < count_of(order_); ++position) {
            const int id = at(order_, position);
            int& latest = at(state_, id).latest;
            for (const int operand : g_[id].in) latest = (std::max)(latest, at(state_, operand).latest);
            if (g_.is(opcode::call, id)) latest = position + 1;
            for (int k = count_of(g_[id].in); k-- > 0 && !g_.is(opcode::call, id) && !g_.is(opcode::result, id);)
                absorb(id, k);
        }
    }

private:
    /// How far along `sum + (base + sign * |result|) * first * second` a result is.
    enum class stage { bare, made_positive, creased, scaled, weighted, summed };

    struct facts {
        int latest; ///< Rises with the last call that the vertex needs. A call can only wait for earlier ones.
        stage reached;
    };

    /// If operand k is a result that only this vertex reads, and its core can do this vertex's work, the vertex becomes
    /// that result.
    EDDY_RARE void absorb(int id, int k) {
        vertex& n = g_[id];
        const int source = at(n.in, k);
        if (!g_.is(opcode::result, source) || at(uses_, source) != 1 || g_[source].axes != n.axes) return;
        vertex& call = g_[g_[source].in[0]];
        if (!g_.routine_of(call).is_core || g_[source].type != n.type) return;
        call_group& group = at(g_.groups, call.detail);
        const auto number = static_cast<int>(g_[source].bits);
        const int other = n.in.size() == 2 ? at(n.in, 1 - k) : 0;
        const bool with_constant = n.in.size() == 2 && g_.is_number(other);
        stage reached = at(state_, source).reached;

        if (n.op == opcode::abs && reached == stage::bare && group.weighted.size() == 1) {
            group.creased.on = true;
            reached = stage::made_positive;
        } else if (n.op == opcode::subtract && k == 1 && with_constant && reached == stage::made_positive) {
            group.creased = {true, g_.number(other), -1};
            reached = stage::creased;
        } else if (n.op == opcode::multiply && with_constant && reached < stage::weighted) {
            const bool first = group.slopes && reached < stage::scaled;
            (first ? at(group.weighted, number).first : at(group.weighted, number).second) = g_.number(other);
            reached = first ? stage::scaled : stage::weighted;
        } else if (n.op == opcode::add && reached < stage::summed &&
                   at(state_, other).latest < at(state_, source).latest) {
            at(call.in, g_.routine_of(call).inputs + number) = other;
            reached = stage::summed;
        } else {
            return;
        }
        at(state_, id).reached = reached;
        n.op = opcode::result;
        n.bits = g_[source].bits;
        n.in = {g_[source].in[0]};
    }

    draft& g_;
    std::vector<int> order_;
    std::vector<int> uses_;
    std::vector<facts> state_;
};

/// Turns `a * (1 - t) + b * t` into one step, which a block can skip if t is all 0 or all 1.
EDDY_RARE inline void find_mixes(draft& g) {
    const std::vector<int> order = g.in_order();
    const std::vector<int> uses = g.use_counts(order);
    const auto lone_product = [&](int id) { return g.is(opcode::multiply, id) && at(uses, id) == 1; };
    for (const int id : order) {
        if (!g.is(opcode::add, id) || g[id].type > value_type::f64 || !lone_product(g[id].in[0]) ||
            !lone_product(g[id].in[1]))
            continue;
        const std::vector<int>& first = g[g[id].in[0]].in;
        const std::vector<int>& second = g[g[id].in[1]].in;
        for (int choice = 0; choice < 4 && g.is(opcode::add, id); ++choice) {
            const vertex& rest = g[at(first, choice % 2)];
            const int t = at(second, choice / 2);
            if (rest.op != opcode::subtract || rest.in[1] != t || !g.is(opcode::constant, rest.in[0]) ||
                g.number(rest.in[0]).wide != 1)
                continue;
            g[id].op = opcode::mix;
            g[id].in = {at(first, 1 - choice % 2), at(second, 1 - choice / 2), t};
        }
    }
}

/// Finds `multiply_add`, and then the two steps that have a constant factor besides, as a damped octave needs.
EDDY_RARE inline void find_multiply_adds(draft& g) {
    const std::vector<int> order = g.in_order();
    std::vector<int> uses = g.use_counts(order);
    for (const int id : order) {
        if (g[id].measured >= 0) ++at(uses, g[g[id].measured].in[0]);
    }
    for (const int id : order) {
        vertex& n = g[id];
        if (n.type > value_type::f64 || n.measured >= 0) continue;
        // Operand k, if it is an `op` that this vertex alone reads.
        const auto part = [&](int k, opcode op) -> const vertex* {
            const vertex& operand = g[at(n.in, k)];
            return operand.op == op && at(uses, at(n.in, k)) == 1 && operand.axes == n.axes && operand.measured < 0
                       ? &operand
                       : nullptr;
        };
        for (int k = 0; k < 2 && n.op == opcode::add; ++k) {
            if (const vertex* product = part(k, opcode::multiply)) {
                n.op = opcode::multiply_add;
                n.in = {product->in[0], product->in[1], at(n.in, 1 - k)};
            }
        }
        for (int choice = 0; choice < 4 && (n.op == opcode::multiply || n.op == opcode::multiply_add); ++choice) {
            const bool adds = n.op == opcode::multiply_add;
            const vertex* scaled = part(choice / 2, adds ? opcode::multiply : opcode::multiply_add);
            if (scaled == nullptr || !g.is(opcode::constant, at(scaled->in, choice % 2))) continue;
            n.op = adds ? opcode::weighted_add : opcode::modulate;
            n.bits = g[at(scaled->in, choice % 2)].bits;
            n.in = {at(n.in, 1 - choice / 2), at(scaled->in, 1 - choice % 2), adds ? n.in[2] : scaled->in[2]};
        }
    }
}

} // namespace eddy::detail::tape
