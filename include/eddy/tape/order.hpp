// Puts a draft's vertices in an order that keeps few values waiting.
#pragma once

#include "regions.hpp"

namespace eddy::detail::tape {

/// The deepest operand goes first. A measurement comes before all that it decides.
EDDY_RARE inline std::vector<int> deepest_first(const draft& g) {
    std::vector<int> height(g.vertices.size());
    for (const int id : g.in_order()) {
        for (const int operand : g[id].in) at(height, id) = (std::max)(at(height, id), at(height, operand) + 1);
    }
    return g.in_order([&](int id, std::vector<int>& stack) {
        const int first = count_of(stack);
        for (int k = count_of(g[id].in); k-- > 0;) {
            stack.push_back(at(g[id].in, k));
            for (int i = count_of(stack) - 1; i > first && at(height, at(stack, i)) < at(height, at(stack, i - 1)); --i)
                std::swap(at(stack, i), at(stack, i - 1));
        }
        if (g[id].measured >= 0) stack.push_back(g[id].measured);
    });
}

/// That order finishes one result before it starts the next, so all that they share would wait. This moves a step
/// up to where its operands and its guards are ready, if it is the last to read one of those operands.
EDDY_RARE inline std::vector<int> with_early_ends(const draft& g, const std::vector<int>& order, const regions& where) {
    std::vector<int> unread = g.use_counts(order);
    std::vector<std::vector<int>> readers(g.vertices.size());
    for (const int id : order) {
        for (const int operand : g[id].in) at(readers, operand).push_back(id);
        if (g[id].measured >= 0) at(readers, g[id].measured).push_back(id);
        if (where.of(id) != 0) at(readers, where[where.of(id)].measured).push_back(id);
    }
    std::vector<char> done(g.vertices.size());
    const auto is_due = [&](int id) {
        const vertex& n = g[id];
        if (n.op == opcode::result) return at(done, n.in[0]) != 0;
        bool ready = n.op != opcode::call && (n.measured < 0 || at(done, n.measured) != 0);
        bool frees = n.op == opcode::measure || n.type == value_type::truth; // These lead to steps that do.
        for (const int operand : n.in) {
            ready = ready && (at(done, operand) != 0 || g[operand].in.empty());
            frees = frees || (at(unread, operand) == 1 && g[operand].axes == n.axes && !g[operand].in.empty());
        }
        for (int r = where.of(id); r != 0 && ready && frees; r = where[r].parent)
            ready = at(done, where[r].measured) != 0;
        return ready && frees;
    };
    std::vector<int> steps;
    std::vector<int> stack;
    for (const int next : order) {
        for (stack.push_back(next); !stack.empty();) {
            const int id = stack.back();
            stack.pop_back();
            if (at(done, id) != 0) continue;
            at(done, id) = 1;
            steps.push_back(id);
            for (const int operand : g[id].in) --at(unread, operand);
            if (g[id].in.empty()) continue;
            for (const int reader : at(readers, id)) {
                if (at(done, reader) == 0 && is_due(reader)) stack.push_back(reader);
            }
        }
    }
    return steps;
}

} // namespace eddy::detail::tape
