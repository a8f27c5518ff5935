// Puts a draft's vertices in order as a program's steps, with guards around its sections, and gives each a register.
// A register is used again as soon as nothing is left to read it, so a sum of a thousand layers needs two.
#pragma once

#include "order.hpp"

namespace eddy::detail::tape {

class scheduler {
public:
    EDDY_RARE scheduler(const draft& d, program& p)
        : d_(d), p_(p), order_(deepest_first(d)), slots_(d.vertices.size(), {-1, 0}), last_read_(d.vertices.size(), -1),
          results_(d.groups.size()) {
        p.depth_axis = d.depth_axis;
        const auto fixed = [&](int id) { return (d[id].axes & (p.depth_axis < 0 ? 15 : 1 << p.depth_axis)) == 0; };
        const sections where(d, order_, fixed);
        if (d.roots.size() > 1 && !d.is(block_op::measure, d.roots[1])) order_ = with_early_ends(d, order_, where);
        series<int> steps;
        for (const bool stage : {true, false}) {
            for (const int id : order_) {
                if (fixed(id) == stage && d[id].op != source_op::result && !d[id].in.empty()) steps.add(id);
            }
            if (stage) p.fixed_steps = steps.size();
        }
        find_last_reads(steps, fixed);
        place_constants_and_ends();

        const int fixed_count = p.fixed_steps;
        for (int position = 0; position <= steps.size(); ++position) {
            if (position == fixed_count || position == steps.size()) move_to(0, where);
            if (position == fixed_count) p.fixed_steps = p.steps.size();
            if (position == steps.size()) break;
            move_to(where.of(steps[position]), where);
            add_step(steps[position], position);
        }
        for (const int root : d.roots) (d.is(block_op::measure, root) ? p.input_ranges : p.results).add(slots_[root]);
    }

private:
    static constexpr int never = 1 << 30;

    template <class Fixed>
    EDDY_API void find_last_reads(const series<int>& steps, const Fixed& fixed) {
        for (int position = 0; position < steps.size(); ++position) {
            const int id = steps[position];
            const auto read = [&](int operand) {
                last_read_[operand] = fixed(operand) && !fixed(id) ? never : position;
            };
            for (const int operand : d_[id].in) read(operand);
            if (d_[id].measured >= 0) read(d_[id].measured);
        }
        for (const int root : d_.roots) last_read_[root] = never;
    }

    /// Gives constants, inputs and a grid's results their places, and finds each call's results.
    EDDY_RARE void place_constants_and_ends() {
        p_.element_size = p_.wide ? 8 : 4;
        for (const int id : order_) {
            if (d_[id].type == value_type::f64 && d_[id].op != block_op::measure) p_.element_size = 8;
        }
        p_.constant_pitch = d_.runs_on == layout::point ? 8 : lanes_of<float>(p_.set) * 8;
        p_.constants.resize(p_.constant_pitch / 8);
        for (const int id : order_) {
            const vertex& n = d_[id];
            if (n.op == source_op::input) slots_[id] = {first_input_pool + static_cast<int>(n.bits), 0};
            if (n.op == source_op::constant) slots_[id] = {constant_pool, n.bits == 0 ? 0 : add_constant(n)};
            if (n.op == source_op::live) {
                slots_[id] = {constant_pool, add_constant(n)};
                p_.live_constants.add({slots_[id].index, static_cast<int>(n.bits), n.type});
            }
            if (n.op == source_op::result) results_[d_[n.in[0]].detail].add(id);
        }
        const series<int> reads = d_.use_counts(order_);
        for (int k = 0; k < d_.roots.size() && d_.on_grid(); ++k) {
            const int root = d_.roots[k];
            if (slots_[root].pool < 0 && !d_.is(block_op::measure, root)) slots_[root] = {first_result_pool + k, 0};
            if (d_.is(block_op::spread, root)) p_.spread_results |= 1U << k;
            if (!d_.is(source_op::result, root) || reads[root] != 1) continue;
            const vertex& call = d_[d_[root].in[0]];
            const bool in_layers = d_[call.in[d_.routine_of(call).inputs - 1]].axes == 1 << (p_.inputs - 1);
            if (d_.groups[call.detail].swept && in_layers && d_.routine_of(call).is_core) p_.swept_results |= 1U << k;
        }
    }

    EDDY_RARE int add_constant(const vertex& n) {
        const int each = p_.constant_pitch / 8;
        const int index = p_.constants.size() / each;
        p_.constants.resize(p_.constants.size() + each);
        p_.set_constant(index, n.type, n.bits);
        return index;
    }

    /// Ends the guards that the next step is outside of, and starts those that it is inside.
    EDDY_RARE void move_to(int section, const sections& where) {
        const int shared = where.common(open_, section);
        for (; open_ != shared; open_ = where[open_].parent)
            p_.steps[guards_.pop()].bits = static_cast<u64>(p_.steps.size());
        series<int> entered;
        for (int r = section; r != shared; r = where[r].parent) entered.add(r);
        for (int i = entered.size(); i-- > 0;) {
            const sections::section& r = where[entered[i]];
            const int unless = p_.choices.add(r.unless);
            guards_.add(p_.steps.add({block_op::guard, value_type::f32, 0, unless, 0, {}, {}, slots_[r.measured]}));
        }
        open_ = section;
    }

    EDDY_RARE slot fresh(int pool) { return {pool, free_[pool].empty() ? p_.registers[pool]++ : free_[pool].pop()}; }

    /// Whether a value's register is free after this step.
    EDDY_API bool ends_at(int id, int position) const {
        return last_read_[id] == position && slots_[id].pool < constant_pool;
    }

    /// A register for `id`: that of `operand` if this is the last step to read it, and it is of the same kind.
    EDDY_RARE slot place(int id, int operand, int position) {
        slot& own = slots_[id];
        const int pool = d_.is(block_op::measure, id) ? 0 : d_[id].axes;
        if (own.pool >= 0) return own;
        if (!ends_at(operand, position) || slots_[operand].pool != pool || d_[operand].type != d_[id].type ||
            d_.is(block_op::measure, id))
            return own = fresh(pool);
        last_read_[operand] = never;
        return own = slots_[operand];
    }

    EDDY_RARE void add_step(int id, int position) {
        const vertex& n = d_[id];
        step s{n.op, d_[n.in[typed_operand(n.op == math_op::select)]].type, n.axes, -1, n.bits, {}, {}, {}};
        if (n.op == source_op::call) {
            s.detail = add_call(n, position);
        } else {
            for (int k = 0; k < 3; ++k) s.in[k] = k < n.in.size() ? slots_[n.in[k]] : slot{constant_pool, 0};
            if (n.op == block_op::spread) s.bits = static_cast<u64>(d_[n.in[0]].axes);
            int reused = n.in[0];
            for (int k = n.in.size(); k-- > 0;)
                reused = ends_at(n.in[k], position) && d_[n.in[k]].type == n.type ? n.in[k] : reused;
            s.out = place(id, reused, position);
        }
        if (n.measured >= 0) {
            s.measured = slots_[n.measured];
            s.detail = p_.choices.add(d_.choices[n.detail]);
            release(n.measured, position);
        }
        for (const int operand : n.in) release(operand, position);
        p_.steps.add(s);
    }

    EDDY_RARE void release(int id, int position) {
        if (!ends_at(id, position)) return;
        free_[slots_[id].pool].add(slots_[id].index);
        last_read_[id] = never;
    }

    EDDY_RARE int add_call(const vertex& n, int position) {
        const call_group& group = d_.groups[n.detail];
        const routine& code = d_.routine_of(n);
        const int results = group.weighted.size();
        const bool in_lanes = d_.runs_on == layout::point && n.type == value_type::f32 && code.run_lanes != nullptr &&
                              group.uses[0].keys.wraps == 0;
        p_.sweeps = p_.sweeps || group.swept;
        p_.walks = p_.walks || (!group.swept && (n.axes & 1) != 0 && d_.routine_of(n).is_core);
        p_.calls.add({group.routine, group.slopes, group.swept, p_.uses.size(), group.uses.size(), results,
                      p_.weighted.size(), p_.call_slots.size(), in_lanes ? p_.lanes.size() : -1, group.creased});
        p_.uses.append(group.uses.begin(), group.uses.size());
        p_.weighted.append(group.weighted.begin(), results);
        if (in_lanes) p_.lanes.add(side_by_side(group.uses.begin(), group.uses.size()));
        for (const int operand : n.in) p_.call_slots.add(slots_[operand]);

        // Results that nothing reads all go to one register.
        const int first = p_.call_slots.size();
        const bool spare = results_[n.detail].size() < results;
        const slot unread = spare ? fresh(n.axes) : slot{};
        p_.call_slots.resize(p_.call_slots.size() + group.weighted.size(), unread);
        for (const int result : results_[n.detail]) {
            const auto k = static_cast<int>(d_[result].bits);
            const int sum = n.in[code.inputs + k];
            int reads = 0;
            for (const int operand : n.in) reads += operand == sum ? 1 : 0;
            p_.call_slots[first + k] = place(result, reads == 1 ? sum : 0, position);
        }
        if (spare) free_[n.axes].add(unread.index);
        return p_.calls.size() - 1;
    }

    const draft& d_;
    program& p_;
    series<int> order_;
    series<slot> slots_;
    series<int> last_read_;
    series<series<int>> results_; ///< Of each call group.
    array<series<int>, 16> free_{};
    series<int> guards_;
    int open_ = 0;
};

} // namespace eddy::detail::tape
