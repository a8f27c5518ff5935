// Puts a draft's vertices in an order that keeps few values waiting.
#pragma once

#include "sections.hpp"

namespace eddy::detail::tape {

/// The deepest operand goes first. A measurement comes before all that it decides.
EDDY_RARE inline series<int> deepest_first(const draft& d) {
    series<int> height(d.vertices.size());
    for (const int id : d.in_order()) {
        for (const int operand : d[id].in)
            if (height[operand] >= height[id]) height[id] = height[operand] + 1;
    }
    return in_order(d.vertices.size(), d.roots, [&](int id, series<int>& stack) {
        const int first = stack.size();
        for (int k = d[id].in.size(); k-- > 0;) {
            stack.add(d[id].in[k]);
            for (int i = stack.size() - 1; i > first && height[stack[i]] < height[stack[i - 1]]; --i)
                std::swap(stack[i], stack[i - 1]);
        }
        if (d[id].measured >= 0) stack.add(d[id].measured);
    });
}

/// That order finishes one result before it starts the next, so all that they share would wait. This moves a step
/// up to where its operands and its guards are ready, if it is the last to read one of those operands.
EDDY_RARE inline series<int> with_early_ends(const draft& d, const series<int>& order, const sections& where) {
    series<int> unread = d.use_counts(order);
    series<series<int>> readers(d.vertices.size());
    for (const int id : order) {
        for (const int operand : d[id].in) readers[operand].add(id);
        if (d[id].measured >= 0) readers[d[id].measured].add(id);
        if (where.of(id) != 0) readers[where[where.of(id)].measured].add(id);
    }
    series<int> done(d.vertices.size());
    const auto is_due = [&](int id) {
        const vertex& n = d[id];
        if (n.op == source_op::result) return done[n.in[0]] != 0;
        bool ready = n.op != source_op::call && (n.measured < 0 || done[n.measured] != 0);
        bool frees = n.op == block_op::measure || n.type == value_type::truth; // These lead to steps that do.
        for (const int operand : n.in) {
            ready = ready && (done[operand] != 0 || d[operand].in.empty());
            frees = frees || (unread[operand] == 1 && d[operand].axes == n.axes && !d[operand].in.empty());
        }
        for (int r = where.of(id); r != 0 && ready && frees; r = where[r].parent) ready = done[where[r].measured] != 0;
        return ready && frees;
    };
    series<int> steps;
    series<int> stack;
    for (const int next : order) {
        for (stack.add(next); !stack.empty();) {
            const int id = stack.pop();
            if (done[id] != 0) continue;
            done[id] = 1;
            steps.add(id);
            for (const int operand : d[id].in) --unread[operand];
            if (d[id].in.empty()) continue;
            for (const int reader : readers[id]) {
                if (done[reader] == 0 && is_due(reader)) stack.add(reader);
            }
        }
    }
    return steps;
}

} // namespace eddy::detail::tape
