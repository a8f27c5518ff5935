// A tape as a draft that can be rewritten. Building it folds each core's scale and shift into its call, and merges
// the calls that can share work.
#pragma once

#include "program.hpp"
#include "writer.hpp"

#include <algorithm>

namespace eddy::detail::tape {

struct vertex {
    opcode op;
    value_type type;
    u64 bits;
    std::vector<int> in;
    range values;
    int axes;          ///< A bit for each axis that it varies along.
    int detail = -1;   ///< Its `call_group`, or its shortcuts.
    int measured = -1; ///< The vertex that decides its shortcuts.
};

/// Uses of one routine that run as one step. Its vertex's operands are the inputs, and then a sum for each result.
struct call_group {
    int routine;
    bool slopes;
    int results_each;
    std::vector<core_use> uses;
    std::vector<weights> weighted;
    crease creased;
    bool swept;
};

class draft {
public:
    const recording& tape;
    const layout shape;
    std::vector<vertex> vertices;
    std::vector<call_group> groups;
    std::vector<shortcuts> choices;
    std::vector<int> roots;

    EDDY_RARE draft(const recording& from, layout of) : tape(from), shape(of), roots(from.results) {
        vertices.reserve(tape.code.size() + tape.code.size() / 4 + 16);
        std::vector<int> first_result(tape.code.size());
        for (int id = 0; id < count_of(tape.code); ++id) {
            const instruction& i = at(tape.code, id);
            vertex n{i.op, i.type, i.bits, {}, at(tape.ranges, id), 0};
            if (i.op == opcode::call) {
                at(first_result, id) = join_group(n, i);
            } else if (i.op == opcode::result) {
                n.in = {at(vertices, i.in[0]).op == opcode::call ? i.in[0] : at(vertices, i.in[0]).in[0]};
                n.bits += static_cast<u64>(at(first_result, i.in[0]));
            } else if (i.op == opcode::input) {
                n.axes = shape == layout::point ? 0 : shape == layout::points ? 1 : 1 << i.bits;
            } else if (i.op != opcode::constant && i.op != opcode::live && i.op != opcode::bundle) {
                n.in.assign(i.in.at, i.in.at + (i.op == opcode::select ? 3 : takes_one(i.op) ? 1 : 2));
            }
            add(std::move(n));
        }
    }

    EDDY_API vertex& operator[](int id) { return at(vertices, id); }
    EDDY_API const vertex& operator[](int id) const { return at(vertices, id); }
    EDDY_API bool is(opcode op, int id) const { return (*this)[id].op == op; }
    EDDY_API const routine& routine_of(const vertex& call) const {
        return at(tape.routines, at(groups, call.detail).routine).code;
    }

    EDDY_RARE int add(vertex n) {
        for (const int operand : n.in) n.axes |= (*this)[operand].axes;
        vertices.push_back(std::move(n));
        return count_of(vertices) - 1;
    }

    EDDY_API bool is_number(int id) const { return is(opcode::constant, id) || is(opcode::live, id); }

    /// The value of a real constant. A live one has no value yet, and its tag is one more than its `live_use`.
    EDDY_API literal number(int id) const {
        if (is(opcode::live, id)) return {0.0F, 0.0, static_cast<u32>((*this)[id].bits + 1)};
        const cell c = cell_of((*this)[id].type, (*this)[id].bits);
        return (*this)[id].type == value_type::f64 ? literal(0.0F, c.wide) : literal(c.narrow, c.narrow);
    }

    /// The vertices that the roots need, each after its operands. `operands_of(id, stack)` pushes those, last first.
    template <class Operands>
    EDDY_API std::vector<int> in_order(const Operands& operands_of) const {
        std::vector<int> order;
        std::vector<char> state(vertices.size()); // 1 once its operands are pushed, and 2 once it is in the order.
        std::vector<int> stack(roots.rbegin(), roots.rend());
        while (!stack.empty()) {
            const int id = stack.back();
            if (at(state, id) == 0) {
                at(state, id) = 1;
                operands_of(id, stack);
                continue;
            }
            if (at(state, id) == 1) order.push_back(id);
            at(state, id) = 2;
            stack.pop_back();
        }
        return order;
    }

    EDDY_RARE std::vector<int> in_order() const {
        return in_order([&](int id, std::vector<int>& stack) {
            for (int k = count_of((*this)[id].in); k-- > 0;) stack.push_back(at((*this)[id].in, k));
            if ((*this)[id].measured >= 0) stack.push_back((*this)[id].measured);
        });
    }

    /// How often each vertex is read.
    EDDY_RARE std::vector<int> use_counts(const std::vector<int>& order) const {
        std::vector<int> counts(vertices.size());
        for (const int root : roots) ++at(counts, root);
        for (const int id : order) {
            for (const int operand : (*this)[id].in) ++at(counts, operand);
        }
        return counts;
    }

private:
    /// Takes `x * scale + shift` apart, and returns x.
    EDDY_API int without_affine(int x, literal& scale, literal& shift) const {
        const auto peel = [&](opcode op, literal& constant) {
            if (!is(op, x) || !is_number((*this)[x].in[1])) return;
            constant = number((*this)[x].in[1]);
            x = (*this)[x].in[0];
        };
        peel(opcode::add, shift);
        peel(opcode::multiply, scale);
        return x;
    }

    /// In a block, uses of a core that differ only in their channel share a walk. At a single point, uses that
    /// differ in their octave too go side by side in lanes.
    EDDY_API bool can_join(const call_group& group, const core_use& use) const {
        const core_use& first = group.uses[0];
        if (shape == layout::point) return true;
        bool same = first.keys.matches(use.keys);
        const auto alike = [](const literal& a, const literal& b) { return a.wide == b.wide && a.tag == b.tag; };
        for (int a = 0; a < 4; ++a)
            same = same && alike(first.scale[a], use.scale[a]) && alike(first.shift[a], use.shift[a]);
        return same;
    }

    /// Makes `n` a call, or a copy of an earlier call that takes on its work. Returns the number of its first result.
    EDDY_RARE int join_group(vertex& n, const instruction& i) {
        const routine_call& c = at(tape.calls, static_cast<int>(i.bits));
        const routine& code = at(tape.routines, c.routine).code;
        core_use use{c.keys, c.finish, {1, 1, 1, 1}, {0, 0, 0, 0}};
        // The fourth key tells seeds apart, and the first their octaves.
        u64 hash = hashed(shape == layout::point ? c.keys.key[3] : c.keys.hash(), c.routine);
        for (int a = 0; a < code.inputs; ++a) {
            n.in.push_back(code.is_core && is_on(optimisation::fusing)
                               ? without_affine(i.in[a], use.scale[a], use.shift[a])
                               : i.in[a]);
            hash =
                hashed(hash, n.in.back(), shape == layout::point ? 0 : hashed(0, use.scale[a].wide, use.shift[a].wide));
        }
        int leader = count_of(vertices);
        if (code.light && is_on(optimisation::merging) && (shape != layout::point || c.keys.wraps == 0)) {
            leader = leaders_.find_or_add(hash, leader, [&](int other) {
                const call_group& group = at(groups, (*this)[other].detail);
                return group.routine == c.routine && group.slopes == c.slopes && can_join(group, use) &&
                       std::equal(n.in.begin(), n.in.end(), (*this)[other].in.begin());
            });
            const int room = shape == layout::point ? 8 : 4;
            if (leader < count_of(vertices) && count_of(at(groups, (*this)[leader].detail).uses) == room) {
                leaders_.replace(hash, leader, count_of(vertices));
                leader = count_of(vertices);
            }
        }
        if (leader == count_of(vertices)) {
            n.detail = count_of(groups);
            groups.push_back({c.routine, c.slopes, code.results(c.slopes), {}, {}, {false, 0, 1}, false});
        }
        vertex& call = leader == count_of(vertices) ? n : (*this)[leader];
        call_group& group = at(groups, call.detail);
        group.uses.push_back(use);
        group.weighted.resize(group.weighted.size() + static_cast<std::size_t>(group.results_each), {1, 1});
        call.in.resize(call.in.size() + static_cast<std::size_t>(group.results_each), 0);
        for (int k = 0, more = i.in[3]; k < group.results_each && code.takes_before; ++k) {
            at(call.in, code.inputs + k) = at(tape.code, more).in[k % 3];
            if (k % 3 == 2) more = at(tape.code, more).in[3];
        }
        if (&call != &n) n = {opcode::copy, n.type, 0, {leader}, n.values, 0};
        return count_of(group.weighted) - group.results_each;
    }

    hash_index leaders_{};
};

} // namespace eddy::detail::tape
