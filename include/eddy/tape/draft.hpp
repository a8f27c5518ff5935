// A tape as a draft of a program, which passes rewrite. Its vertices need not be in order.
#pragma once

#include "index.hpp"
#include "program.hpp"
#include "ranges.hpp"

namespace eddy::detail::tape {

struct vertex {
    program_op op;
    value_type type;
    u64 bits;
    series<int> in;
    range values;
    int axes;          ///< A bit for each axis that it varies along.
    int detail = -1;   ///< Its `call_group`, or its shortcuts.
    int measured = -1; ///< The vertex that decides its shortcuts.
    int measure = -1;  ///< The vertex that measures this one.
};

/// Uses of one routine that run as one step. Its vertex's operands are the inputs, and then a sum for each result.
struct call_group {
    int routine;
    bool slopes;
    series<core_use> uses;
    series<weights> weighted;
    crease creased;
    bool swept;
};

class draft {
public:
    const recording& tape;
    const layout runs_on;
    const simd set;
    const int inputs;
    int depth_axis = -1; ///< See `program::depth_axis`.
    series<vertex> vertices;
    series<call_group> groups;
    series<shortcuts> choices;
    series<int> roots;

    EDDY_RARE draft(const recording& from, layout points, simd isa, int input_count)
        : tape(from), runs_on(points), set(isa), inputs(input_count), roots(from.results) {
        vertices.reserve(tape.code.size() + tape.code.size() / 4 + 16);
        for (int id = 0; id < tape.code.size(); ++id) {
            const instruction& i = tape.code[id];
            const bool computes = i.op.is<math_op>();
            const int count = computes ? operand_count(i.op.as<math_op>()) : i.op == source_op::result ? 1 : 0;
            vertex n{computes ? program_op(i.op.as<math_op>()) : i.op.as<source_op>(),
                     i.type,
                     i.bits,
                     series<int>(i.in.at, count),
                     tape.ranges[id],
                     0};
            if (i.op == source_op::call) start_group(n, i);
            if (i.op == source_op::input) n.axes = on_grid() ? 1 << i.bits : all_axes();
            for (const int operand : n.in) n.axes |= vertices[operand].axes;
            vertices.add(std::move(n));
        }
    }

    EDDY_API bool on_grid() const { return runs_on == layout::grid || runs_on == layout::thin_grid; }
    EDDY_API int all_axes() const { return on_grid() ? (1 << inputs) - 1 : runs_on == layout::points ? 1 : 0; }

    EDDY_API vertex& operator[](int id) { return vertices[id]; }
    EDDY_API const vertex& operator[](int id) const { return vertices[id]; }
    EDDY_API bool is(program_op op, int id) const { return (*this)[id].op == op; }
    EDDY_API const routine& routine_of(const vertex& call) const {
        return tape.routines[groups[call.detail].routine].code;
    }

    /// Adds a vertex that has one operand.
    EDDY_RARE int add_reader(program_op op, value_type type, int operand, int axes) {
        return vertices.add({op, type, 0, {operand}, any_value, axes});
    }

    /// The vertex that measures another. There is one for each.
    EDDY_RARE int measure_of(int id) {
        if (vertices[id].measure >= 0) return vertices[id].measure;
        const int added = add_reader(block_op::measure, value_type::f64, id, vertices[id].axes);
        return vertices[id].measure = added;
    }

    EDDY_API bool is_number(int id) const { return is(source_op::constant, id) || is(source_op::live, id); }

    /// The value of a real constant. A live one has no value yet, and its tag is one more than its `live_use`.
    EDDY_API literal number(int id) const {
        if (is(source_op::live, id)) return {0.0F, 0.0, static_cast<u32>((*this)[id].bits + 1)};
        const cell c = cell_of((*this)[id].type, (*this)[id].bits);
        return (*this)[id].type == value_type::f64 ? literal(0.0F, c.wide) : literal(c.narrow, c.narrow);
    }

    /// The vertices that the roots need, each after its operands.
    EDDY_RARE series<int> in_order() const {
        return tape::in_order(vertices.size(), roots, [&](int id, series<int>& stack) {
            for (int k = (*this)[id].in.size(); k-- > 0;) stack.add((*this)[id].in[k]);
            if ((*this)[id].measured >= 0) stack.add((*this)[id].measured);
        });
    }

    /// How often each vertex is read.
    EDDY_RARE series<int> use_counts(const series<int>& order) const {
        series<int> counts(vertices.size());
        for (const int root : roots) ++counts[root];
        for (const int id : order) {
            for (const int operand : (*this)[id].in) ++counts[operand];
        }
        return counts;
    }

private:
    /// Each call starts as a group of its own, which adds its results to 0.
    EDDY_RARE void start_group(vertex& n, const instruction& i) {
        const routine_call& c = tape.calls[static_cast<int>(i.bits)];
        const routine& code = tape.routines[c.routine].code;
        const int results = code.results(c.slopes);
        const literal one(1.0F, 1.0);
        const literal zero(0.0F, 0.0);
        const core_use use{c.keys, c.finish, {one, one, one, one}, {zero, zero, zero, zero}};
        n.detail =
            groups.add({c.routine, c.slopes, {use}, series<weights>(results, {one, one}), {false, zero, one}, false});
        n.in.resize(code.inputs + results);
        for (int a = 0; a < code.inputs; ++a) n.in[a] = i.in[a];
        for (int k = 0, more = i.in[3]; k < results && code.takes_before; ++k) {
            n.in[code.inputs + k] = tape.code[more].in[k % 3];
            if (k % 3 == 2) more = tape.code[more].in[3];
        }
    }
};

} // namespace eddy::detail::tape
