// Runs a program's steps on one block.
#pragma once

#include "../core/slab_layout.hpp"
#include "program.hpp"

#include <cstring>

namespace eddy::detail::tape {

/// Fills the lanes from `size` up to `count` with the last real one.
EDDY_API inline void fill_spare_lanes(void* numbers, bool wide, int size, int count) {
    const auto fill = [&](auto* lanes) {
        for (int i = size; i < count; ++i) lanes[i] = lanes[size - 1];
    };
    wide ? fill(static_cast<double*>(numbers)) : fill(static_cast<float*>(numbers));
}

/// Runs `count` of a call's uses, from number `first` on.
EDDY_APART inline void run_uses(const frame& f, const step& s, const call_step& c, int first, int count, simd set) {
    const program& p = *f.code;
    const bound_routine& routine = p.routines[c.routine];
    const slot* places = &p.call_slots[c.first_slot];
    const int each = c.results / c.use_count;
    kernel_call call;
    call.set = set;
    call.wide = s.type == value_type::f64;
    call.slopes = c.slopes;
    call.state = routine.state.get();
    call.uses = &p.uses[c.first_use + first];
    call.use_count = count;
    call.weighted = &p.weighted[c.first_weight + first * each];
    call.creased = &c.creased;
    call.size = f.size[s.axes];
    call.count = f.count[s.axes];
    call.memory = f.memory;
    for (int a = 0; a < routine.code.inputs; ++a) call.in[a] = f.read(places[a]);
    for (int k = 0; k < count * each; ++k) {
        call.onto[k] = f.read(places[routine.code.inputs + first * each + k]);
        // A kernel with narrower packs takes two rounds over one of ours, and may write where it reads.
        if (s.axes == 0) call.onto[k].mask = -1;
        call.out[k] = f.address(places[routine.code.inputs + c.results + first * each + k]);
    }
    if (!c.swept) return routine.code.run(call);
    for (int a = 0; a < routine.code.inputs; ++a) {
        const int pool = places[a].pool;
        call.extent[a] = pool >= first_input_pool ? f.extent[pool - first_input_pool] : f.size[pool % constant_pool];
    }
    const slot* out = places + routine.code.inputs + c.results + first * each;
    for (int k = 0; k < count * each; ++k) call.layer_gap[k] = out[k].pool >= first_result_pool ? f.layer_gap : 0;
    routine.code.sweep(call);
    for (int k = 0; k < count * each; ++k) {
        if (call.layer_gap[k] == 0) fill_spare_lanes(call.out[k], call.wide, call.size, call.count);
    }
}

/// A call at a single point. Its uses go side by side in lanes, or else one by one.
EDDY_APART inline void run_call_at_point(const frame& f, const step& s) {
    const program& p = *f.code;
    const call_step& c = p.calls[s.detail];
    if (c.lanes < 0 || !has_point_lanes()) {
        for (int use = 0; use < c.use_count; ++use) run_uses(f, s, c, use, 1, simd::scalar);
        return;
    }
    const bound_routine& routine = p.routines[c.routine];
    const slot* places = &p.call_slots[c.first_slot];
    array<float, 4> point;
    array<array<float, 8>, 5> results;
    for (int a = 0; a < routine.code.inputs; ++a) std::memcpy(&point[a], f.address(places[a]), sizeof(float));
    routine.code.run_lanes(routine.state.get(), c.slopes, p.lanes[c.lanes], point.at, results[0].at);
    const slot* out = places + routine.code.inputs + c.results;
    const int each = c.slopes ? routine.code.inputs + 1 : 1;
    for (int use = 0; use < c.use_count; ++use) {
        for (int k = 0; k < each; ++k) std::memcpy(f.address(*out++), &results[k][use], sizeof(float));
    }
}

/// With `One`, the block is a single point.
template <bool One>
struct interpreter {
    const frame& f;
    int first;
    int last;

    template <class Isa>
    EDDY_INLINE void run() const {
        const program& p = *f.code;
        const step* const steps = p.steps.begin();
        for (const step *s = steps + first, *const end = steps + last; s != end; ++s) {
            if constexpr (One) {
                // At a single point, most steps add an octave to a sum.
                if (s->op == fused_op::multiply_add && s->type == value_type::f32) {
                    const auto operand = [&](int k) {
                        return single<float>::load(reinterpret_cast<const float*>(f.address(s->in[k])));
                    };
                    (operand(0) * operand(1) + operand(2)).store(reinterpret_cast<float*>(f.address(s->out)));
                    continue;
                }
            }
            const shortcut* taken = s->detail < 0 || s->op == source_op::call
                                        ? nullptr
                                        : f.measured(s->measured).among(p.choices[s->detail]);
            if (s->op == block_op::guard) {
                if (taken != nullptr) s = steps + s->bits - 1;
            } else if (s->op == source_op::call) {
                if constexpr (One) run_call_at_point(f, *s);
                else run_uses(f, *s, p.calls[s->detail], 0, p.calls[s->detail].use_count, p.set);
            } else if (s->op == block_op::measure) {
                s->type == value_type::f64 ? measure<pack<double, Isa>>(*s) : measure<pack<float, Isa>>(*s);
            } else if (!One && s->op == block_op::spread) {
                s->type == value_type::f64 ? spread<pack<double, Isa>>(*s) : spread<pack<float, Isa>>(*s);
            } else {
                primitive<Isa, One> on{
                    {f.read(s->in[0]), f.read(s->in[1]), f.read(s->in[2])}, f.address(s->out), f.count[s->axes]};
                if (taken != nullptr)
                    on.in[0] = f.read(taken->operand < 0 ? slot{constant_pool, 0} : s->in[taken->operand]);
                if (taken == nullptr && s->op.is<fused_op>()) on.run(s->op.as<fused_op>(), s->type, s->bits);
                else if (taken == nullptr || on.in[0].numbers != on.out)
                    on.run(taken != nullptr ? math_op::copy : s->op.as<math_op>(), s->type, s->bits);
            }
        }
    }

private:
    template <class Lane>
    EDDY_INLINE void measure(const step& s) const {
        using T = precision_t<Lane>;
        const T* numbers = reinterpret_cast<const T*>(f.address(s.in[0]));
        Lane low = Lane::load(numbers);
        Lane high = low;
        auto ordered = low <= low + 0; // The sum hides from -ffast-math that the two are the same.
        for (int i = Lane::width, count = f.count[s.axes]; !One && i < count; i += Lane::width) {
            const Lane x = Lane::load(numbers + i);
            low = least(low, x);
            high = most(high, x);
            ordered = ordered & (x <= x + 0);
        }
        array<T, Lane::width> lows;
        array<T, Lane::width> highs;
        if constexpr (Lane::width > 1) {
            low.store(lows.at);
            high.store(highs.at);
            for (int i = 1; i < Lane::width; ++i) {
                lows[0] = lows[i] < lows[0] ? lows[i] : lows[0];
                highs[0] = highs[i] > highs[0] ? highs[i] : highs[0];
            }
        } else {
            lows[0] = low.lanes;
            highs[0] = high.lanes;
        }
        const bool finite = !any(!ordered) && is_finite(lows[0]) && is_finite(highs[0]);
        *reinterpret_cast<block_range*>(f.address(s.out)) = finite ? block_range{lows[0], highs[0]} : block_range{1, 0};
    }

    /// A pack that overshoots a row is overwritten by the next.
    template <class Lane>
    EDDY_INLINE void spread(const step& s) const {
        using T = precision_t<Lane>;
        array<int, 4> count;
        array<int, 4> stride;
        for (int a = 0, size = 1; a < 4; ++a) {
            count[a] = (s.axes >> a & 1) != 0 ? f.extent[a] : 1;
            stride[a] = (s.bits >> a & 1) != 0 ? size : 0;
            size *= (s.bits >> a & 1) != 0 ? count[a] : 1;
        }
        const T* const from = reinterpret_cast<const T*>(f.address(s.in[0]));
        T* to = reinterpret_cast<T*>(f.address(s.out));
        const int length = count[0];
        for (int plane = 0; plane < count[2] * count[3]; ++plane) {
            const T* row = from + plane % count[2] * stride[2] + plane / count[2] * stride[3];
            for (int y = count[1], next = stride[1]; y > 0; --y, row += next, to += length) {
                if (stride[0] != 0) {
                    for (int x = 0; x < length; x += Lane::width) Lane::load(row + x).store(to + x);
                } else {
                    const Lane same = *row;
                    for (int x = 0; x < length; x += Lane::width) same.store(to + x);
                }
            }
        }
        fill_spare_lanes(f.address(s.out), sizeof(T) == 8, f.size[s.axes], f.count[s.axes]);
    }
};

/// Runs the steps from `first` up to `last`.
EDDY_ON_USE EDDY_APART void run_steps(const frame& f, int first, int last) {
    with_isa<float>(f.code->set, [&](auto isa) { decltype(isa)::enter(interpreter<false>{f, first, last}); });
}

} // namespace eddy::detail::tape
