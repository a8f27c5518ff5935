// Puts a draft's vertices in order as a program's steps, with guards around its regions, and gives each a register.
// A register is used again as soon as nothing is left to read it, so a sum of a thousand layers needs two.
#pragma once

#include "hoist.hpp"
#include "order.hpp"

namespace eddy::detail::tape {

class scheduler {
public:
    EDDY_RARE scheduler(const draft& g, program& p)
        : g_(g), p_(p), order_(deepest_first(g)), slots_(g.vertices.size(), {-1, 0}), last_read_(g.vertices.size(), -1),
          results_(g.groups.size()) {
        const bool on_grid = g.shape == layout::grid || g.shape == layout::thin_grid;
        p.depth_axis = on_grid && is_on(optimisation::hoisting) ? depth_axis_of(g, order_, p.inputs) : -1;
        const auto fixed = [&](int id) { return (g[id].axes & (p.depth_axis < 0 ? 15 : 1 << p.depth_axis)) == 0; };
        const regions where(g, order_, fixed);
        if (g.roots.size() > 1 && !g.is(opcode::measure, g.roots[1])) order_ = with_early_ends(g, order_, where);
        std::vector<int> steps;
        for (const bool stage : {true, false}) {
            for (const int id : order_) {
                if (fixed(id) == stage && g[id].op != opcode::result && !g[id].in.empty()) steps.push_back(id);
            }
            if (stage) p.fixed_steps = count_of(steps);
        }
        find_last_reads(steps, fixed);
        place_constants_and_ends(on_grid);

        const int fixed_count = p.fixed_steps;
        for (int position = 0; position <= count_of(steps); ++position) {
            if (position == fixed_count || position == count_of(steps)) move_to(0, where);
            if (position == fixed_count) p.fixed_steps = count_of(p.steps);
            if (position == count_of(steps)) break;
            move_to(where.of(at(steps, position)), where);
            add_step(at(steps, position), position);
        }
        for (const int root : g.roots)
            (g.is(opcode::measure, root) ? p.input_ranges : p.results).push_back(at(slots_, root));
    }

private:
    static constexpr int never = 1 << 30;

    template <class Fixed>
    EDDY_API void find_last_reads(const std::vector<int>& steps, const Fixed& fixed) {
        for (int position = 0; position < count_of(steps); ++position) {
            const int id = at(steps, position);
            const auto read = [&](int operand) {
                at(last_read_, operand) = fixed(operand) && !fixed(id) ? never : position;
            };
            for (const int operand : g_[id].in) read(operand);
            if (g_[id].measured >= 0) read(g_[id].measured);
        }
        for (const int root : g_.roots) at(last_read_, root) = never;
    }

    /// Gives constants, inputs and a grid's results their places, and finds each call's results.
    EDDY_RARE void place_constants_and_ends(bool on_grid) {
        for (const int id : order_) {
            if (g_[id].type == value_type::f64 && g_[id].op != opcode::measure) p_.element_size = 8;
        }
        p_.constant_pitch = g_.shape == layout::point ? 8 : static_cast<std::size_t>(lanes_of<float>(p_.set) * 8);
        p_.constants.resize(p_.constant_pitch / 8);
        for (const int id : order_) {
            const vertex& n = g_[id];
            if (n.op == opcode::input) at(slots_, id) = {first_input_pool + static_cast<int>(n.bits), 0};
            if (n.op == opcode::constant) at(slots_, id) = {constant_pool, n.bits == 0 ? 0 : add_constant(n)};
            if (n.op == opcode::live) {
                at(slots_, id) = {constant_pool, add_constant(n)};
                p_.live_constants.push_back({at(slots_, id).index, static_cast<int>(n.bits), n.type});
            }
            if (n.op == opcode::result) at(results_, g_[n.in[0]].detail).push_back(id);
        }
        const std::vector<int> reads = g_.use_counts(order_);
        for (int k = 0; k < count_of(g_.roots) && on_grid; ++k) {
            const int root = at(g_.roots, k);
            if (at(slots_, root).pool < 0 && !g_.is(opcode::measure, root))
                at(slots_, root) = {first_result_pool + k, 0};
            if (g_.is(opcode::spread, root)) p_.spread_results |= 1U << k;
            if (!g_.is(opcode::result, root) || at(reads, root) != 1) continue;
            const vertex& call = g_[g_[root].in[0]];
            const bool in_layers = g_[at(call.in, g_.routine_of(call).inputs - 1)].axes == 1 << (p_.inputs - 1);
            if (at(g_.groups, call.detail).swept && in_layers && g_.routine_of(call).is_core)
                p_.swept_results |= 1U << k;
        }
    }

    EDDY_RARE int add_constant(const vertex& n) {
        const std::size_t each = p_.constant_pitch / 8;
        const auto index = static_cast<int>(p_.constants.size() / each);
        p_.constants.resize(p_.constants.size() + each);
        p_.set_constant(index, n.type, n.bits);
        return index;
    }

    /// Ends the guards that the next step is outside of, and starts those that it is inside.
    EDDY_RARE void move_to(int region, const regions& where) {
        const int shared = where.common(open_, region);
        for (; open_ != shared; open_ = where[open_].parent) {
            at(p_.steps, guards_.back()).bits = p_.steps.size();
            guards_.pop_back();
        }
        std::vector<int> entered;
        for (int r = region; r != shared; r = where[r].parent) entered.push_back(r);
        for (int i = count_of(entered); i-- > 0;) {
            const regions::region& r = where[at(entered, i)];
            guards_.push_back(count_of(p_.steps));
            p_.steps.push_back(
                {opcode::guard, value_type::f32, 0, count_of(p_.choices), 0, {}, {}, at(slots_, r.measured)});
            p_.choices.push_back(r.unless);
        }
        open_ = region;
    }

    EDDY_RARE slot fresh(int pool) {
        if (free_[pool].empty()) return {pool, p_.registers[pool]++};
        const int index = free_[pool].back();
        free_[pool].pop_back();
        return {pool, index};
    }

    /// Whether a value's register is free after this step.
    EDDY_API bool ends_at(int id, int position) const {
        return at(last_read_, id) == position && at(slots_, id).pool < constant_pool;
    }

    /// A register for `id`: that of `operand` if this is the last step to read it, and it is of the same kind.
    EDDY_RARE slot place(int id, int operand, int position) {
        slot& own = at(slots_, id);
        const int pool = g_.is(opcode::measure, id) ? 0 : g_[id].axes;
        if (own.pool >= 0) return own;
        if (!ends_at(operand, position) || at(slots_, operand).pool != pool || g_[operand].type != g_[id].type ||
            g_.is(opcode::measure, id))
            return own = fresh(pool);
        at(last_read_, operand) = never;
        return own = at(slots_, operand);
    }

    EDDY_RARE void add_step(int id, int position) {
        const vertex& n = g_[id];
        step s{n.op,   working_type(n.op, n.in.data(), [&](int operand) { return g_[operand].type; }),
               n.axes, -1,
               n.bits, {},
               {},     {}};
        if (n.op == opcode::call) {
            s.detail = add_call(n, position);
        } else {
            for (int k = 0; k < 3; ++k) s.in[k] = k < count_of(n.in) ? at(slots_, at(n.in, k)) : slot{constant_pool, 0};
            if (n.op == opcode::spread) s.bits = static_cast<u64>(g_[n.in[0]].axes);
            int reused = n.in[0];
            for (int k = count_of(n.in); k-- > 0;)
                reused = ends_at(at(n.in, k), position) && g_[at(n.in, k)].type == n.type ? at(n.in, k) : reused;
            s.out = place(id, reused, position);
        }
        if (n.measured >= 0) {
            s.measured = at(slots_, n.measured);
            s.detail = count_of(p_.choices);
            p_.choices.push_back(at(g_.choices, n.detail));
            release(n.measured, position);
        }
        for (const int operand : n.in) release(operand, position);
        p_.steps.push_back(s);
    }

    EDDY_RARE void release(int id, int position) {
        if (!ends_at(id, position)) return;
        free_[at(slots_, id).pool].push_back(at(slots_, id).index);
        at(last_read_, id) = never;
    }

    EDDY_RARE int add_call(const vertex& n, int position) {
        const call_group& group = at(g_.groups, n.detail);
        const routine& code = g_.routine_of(n);
        const int results = count_of(group.weighted);
        const bool in_lanes = g_.shape == layout::point && n.type == value_type::f32 && code.run_lanes != nullptr &&
                              group.uses[0].keys.wraps == 0;
        p_.sweeps = p_.sweeps || group.swept;
        p_.walks = p_.walks || (!group.swept && (n.axes & 1) != 0 && g_.routine_of(n).is_core);
        p_.calls.push_back({group.routine, group.slopes, group.swept, count_of(p_.uses), count_of(group.uses), results,
                            count_of(p_.weighted), count_of(p_.call_slots), in_lanes ? count_of(p_.lanes) : -1,
                            group.creased});
        for (const core_use& use : group.uses) p_.uses.push_back(use);
        for (const weights& w : group.weighted) p_.weighted.push_back(w);
        if (in_lanes) p_.lanes.push_back(side_by_side(group.uses.data(), count_of(group.uses)));
        for (const int operand : n.in) p_.call_slots.push_back(at(slots_, operand));

        // Results that nothing reads all go to one register.
        const int first = count_of(p_.call_slots);
        const bool spare = count_of(at(results_, n.detail)) < results;
        const slot unread = spare ? fresh(n.axes) : slot{};
        p_.call_slots.resize(p_.call_slots.size() + group.weighted.size(), unread);
        for (const int result : at(results_, n.detail)) {
            const auto k = static_cast<int>(g_[result].bits);
            const int sum = at(n.in, code.inputs + k);
            at(p_.call_slots, first + k) =
                place(result, std::count(n.in.begin(), n.in.end(), sum) == 1 ? sum : 0, position);
        }
        if (spare) free_[n.axes].push_back(unread.index);
        return count_of(p_.calls) - 1;
    }

    const draft& g_;
    program& p_;
    std::vector<int> order_;
    std::vector<slot> slots_;
    std::vector<int> last_read_;
    std::vector<std::vector<int>> results_; ///< Of each call group.
    array<std::vector<int>, 16> free_{};
    std::vector<int> guards_;
    int open_ = 0;
};

} // namespace eddy::detail::tape
