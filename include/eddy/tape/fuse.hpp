// Joins steps into larger ones that do the same operations in the same order, with fewer passes over memory.
#pragma once

#include "draft.hpp"

namespace eddy::detail::tape {

/// Lets each core weight its results and add them to a sum. See `weights`.
class accumulator {
public:
    EDDY_RARE explicit accumulator(draft& d)
        : d_(d), order_(d.in_order()), uses_(d.use_counts(order_)), state_(d.vertices.size()) {
        for (int position = 0; position < order_.size(); ++position) {
            const int id = order_[position];
            int& latest = state_[id].latest;
            for (const int operand : d_[id].in)
                if (state_[operand].latest > latest) latest = state_[operand].latest;
            if (d_.is(source_op::call, id)) latest = position + 1;
            for (int k = d_[id].in.size(); k-- > 0 && !d_.is(source_op::call, id) && !d_.is(source_op::result, id);)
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
        vertex& n = d_[id];
        const int source = n.in[k];
        if (!d_.is(source_op::result, source) || uses_[source] != 1 || d_[source].axes != n.axes) return;
        vertex& call = d_[d_[source].in[0]];
        if (!d_.routine_of(call).is_core || d_[source].type != n.type) return;
        call_group& group = d_.groups[call.detail];
        const auto number = static_cast<int>(d_[source].bits);
        const int other = n.in.size() == 2 ? n.in[1 - k] : 0;
        const bool with_constant = n.in.size() == 2 && d_.is_number(other);
        stage reached = state_[source].reached;

        if (n.op == math_op::abs && reached == stage::bare && group.weighted.size() == 1) {
            group.creased.on = true;
            reached = stage::made_positive;
        } else if (n.op == math_op::subtract && k == 1 && with_constant && reached == stage::made_positive) {
            group.creased = {true, d_.number(other), -1};
            reached = stage::creased;
        } else if (n.op == math_op::multiply && with_constant && reached < stage::weighted) {
            const bool first = group.slopes && reached < stage::scaled;
            (first ? group.weighted[number].first : group.weighted[number].second) = d_.number(other);
            reached = first ? stage::scaled : stage::weighted;
        } else if (n.op == math_op::add && reached < stage::summed && state_[other].latest < state_[source].latest) {
            call.in[d_.routine_of(call).inputs + number] = other;
            reached = stage::summed;
        } else {
            return;
        }
        state_[id].reached = reached;
        n.op = source_op::result;
        n.bits = d_[source].bits;
        n.in = {d_[source].in[0]};
    }

    draft& d_;
    series<int> order_;
    series<int> uses_;
    series<facts> state_;
};

EDDY_RARE inline void accumulate(draft& d) {
    if (d.runs_on != layout::point) accumulator{d};
}

/// Turns `a * (1 - t) + b * t` into one step, which a block can skip if t is all 0 or all 1.
EDDY_RARE inline void find_mixes(draft& d) {
    const series<int> order = d.in_order();
    const series<int> uses = d.use_counts(order);
    const auto lone_product = [&](int id) { return d.is(math_op::multiply, id) && uses[id] == 1; };
    for (const int id : order) {
        if (!d.is(math_op::add, id) || !is_real(d[id].type) || !lone_product(d[id].in[0]) || !lone_product(d[id].in[1]))
            continue;
        const series<int>& first = d[d[id].in[0]].in;
        const series<int>& second = d[d[id].in[1]].in;
        for (int choice = 0; choice < 4 && d.is(math_op::add, id); ++choice) {
            const vertex& rest = d[first[choice % 2]];
            const int t = second[choice / 2];
            if (rest.op != math_op::subtract || rest.in[1] != t || !d.is(source_op::constant, rest.in[0]) ||
                d.number(rest.in[0]).wide != 1)
                continue;
            d[id].op = fused_op::mix;
            d[id].in = {first[1 - choice % 2], second[1 - choice / 2], t};
        }
    }
}

/// Finds `multiply_add`, and then the two steps that have a constant factor besides, as a damped octave needs.
EDDY_RARE inline void find_multiply_adds(draft& d) {
    const series<int> order = d.in_order();
    series<int> uses = d.use_counts(order);
    for (const int id : order) {
        if (d[id].measured >= 0) ++uses[d[d[id].measured].in[0]];
    }
    for (const int id : order) {
        vertex& n = d[id];
        if (!is_real(n.type) || n.measured >= 0) continue;
        // Operand k, if it is an `op` that this vertex alone reads.
        const auto lone = [&](int k, program_op op) -> const vertex* {
            const vertex& operand = d[n.in[k]];
            return operand.op == op && uses[n.in[k]] == 1 && operand.axes == n.axes && operand.measured < 0 ? &operand
                                                                                                            : nullptr;
        };
        for (int k = 0; k < 2 && n.op == math_op::add; ++k) {
            if (const vertex* product = lone(k, math_op::multiply)) {
                n.op = fused_op::multiply_add;
                n.in = {product->in[0], product->in[1], n.in[1 - k]};
            }
        }
        for (int choice = 0; choice < 4 && (n.op == math_op::multiply || n.op == fused_op::multiply_add); ++choice) {
            const bool adds = n.op == fused_op::multiply_add;
            const vertex* scaled = lone(choice / 2, adds ? program_op(math_op::multiply) : fused_op::multiply_add);
            if (scaled == nullptr || !d.is(source_op::constant, scaled->in[choice % 2])) continue;
            n.op = adds ? fused_op::weighted_add : fused_op::modulate;
            n.bits = d[scaled->in[choice % 2]].bits;
            n.in = {n.in[1 - choice / 2], scaled->in[1 - choice % 2], adds ? n.in[2] : scaled->in[2]};
        }
    }
}

} // namespace eddy::detail::tape
