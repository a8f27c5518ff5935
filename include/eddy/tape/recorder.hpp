// Turns what a field's code does with recorded numbers into a tape.
//
// An any_field inside the field is not recorded on the spot. Its results are `pending`, and it waits in a queue. So
// recording never recurses, and a field that is used twice at one point is recorded once. At the end the tape is
// written again, in order and with the pending values filled in.
#pragma once

#include "../core/callable.hpp"
#include "node.hpp"
#include "recorded.hpp"
#include "writer.hpp"

#include <atomic>
#include <cstring>

namespace eddy::detail::tape {

class recorder {
public:
    recorder_state state;

    EDDY_RARE explicit recorder(const recording_options& options)
        : state{options.narrow, options.for_shader, nullptr, options.live}, keeps_control_(options.keeps_control),
          depth_(current != nullptr ? current->depth_ + 1 : 0), as_current_(current, this) {
        vet(depth_ < 16, "measured fields and boundaries can't lie more than 15 deep in each other").of_meaning_only();
    }

    EDDY_API static recorder& now() {
        demand(current != nullptr, "a shader's argument can only be used while that shader is being generated");
        return *current;
    }

    EDDY_API handle handle_of(int id) const { return id == 0 ? 0 : number_ << 32 | static_cast<u32>(id); }

    EDDY_API int id_of(handle value) const {
        demand(value == 0 || value >> 32 == number_, "with_speed, lod and equalize can't measure a field whose shape "
                                                     "changes with a shader's argument. Apply them first");
        return static_cast<int>(value & 0xFFFFFFFF);
    }

    EDDY_API const instruction& operator[](int id) const { return write_[id]; }
    EDDY_API value_type real_type() const { return state.narrow ? value_type::f32 : value_type::f64; }
    EDDY_API bool timed(int id) const { return id < count_of(sources_) && at(sources_, id) == from_time; }

    EDDY_RARE int input(int number, input_role role) {
        const value_type type = role == input_role::word ? value_type::word : real_type();
        return noted(write_.add({opcode::input, type, {}, static_cast<u64>(number)}),
                     role == input_role::time ? from_time : from_point);
    }

    EDDY_RARE int constant(value_type type, double value) {
        return write_.constant(type == value_type::f64 ? real_type() : type, value);
    }

    EDDY_RARE int live(const literal& number, double divisor) {
        const auto over = [&](double x) { return (repeatable(x) / divisor).lanes; };
        if (number.tag == 0 || !state.live)
            return constant(value_type::f64, state.narrow && divisor == 1 ? number.narrow : over(number.wide));
        if (state.live_values != nullptr) {
            handle value = 0;
            (*state.live_values)(number.tag, value);
            return divisor == 1 ? id_of(value) : step(opcode::divide, id_of(value), constant(value_type::f64, divisor));
        }
        const int use = lives_.find_or_add(hashed(0, number.tag, divisor), count_of(tape_.lives), [&](int other) {
            return at(tape_.lives, other).tag == number.tag && at(tape_.lives, other).divisor == divisor;
        });
        if (use == count_of(tape_.lives)) {
            const double limit = over(live_limit(number.wide));
            tape_.lives.push_back({number.tag, divisor, limit < 0x1p100 ? range{-limit, limit, true} : any_value});
        }
        return add({opcode::live, real_type(), {}, static_cast<u64>(use)});
    }

    /// `copy` strips a value of its derivatives.
    EDDY_RARE int step(opcode op, int a, int b = 0, int c = 0, u64 bits = 0) {
        if (gives_up()) return 0;
        if (op == opcode::twin) return a == b && bits == 0 ? a : joined(op, a, b, bits);
        if (is(opcode::twin, a) || is(opcode::twin, b) || is(opcode::twin, c)) {
            const auto half = [&](int k) {
                return step(op, part(opcode::twin, a, k), part(opcode::twin, b, k), part(opcode::twin, c, k), bits);
            };
            const int here = half(0);
            return step(opcode::twin, here, half(1), 0, flags(a) | flags(b) | flags(c));
        }
        if (op == opcode::pair) return joined(op, a, b, 0);
        if (is(opcode::pair, a) || is(opcode::pair, b) || is(opcode::pair, c)) return with_tangents(op, a, b, c, bits);
        return op == opcode::copy ? a : typed(op, a, b, c, bits);
    }

    EDDY_RARE void block(int condition, int radius, handle* values, int count, const callback<handle>& body) {
        if (!keeps_control_) {
            const bool needless = is(opcode::constant, condition) && radius == 0 && (*this)[condition].bits == 0;
            for (int i = -radius; i <= radius && !needless; ++i) body(handle_of(constant(value_type::f64, i)));
            return;
        }
        std::vector<int> variables;
        for (int i = 0; i < count; ++i) variables.push_back(control(opcode::variable, id_of(values[i])));
        const int opening = write_.append(
            {radius > 0 ? opcode::loop : opcode::branch, value_type::f32, {condition}, static_cast<u64>(radius)});
        const int outer = write_.enter(opening);
        for (int i = 0; i < count && radius > 0; ++i) values[i] = handle_of(at(variables, i));
        body(handle_of(opening));
        // All new values are worked out before any is assigned, because one may read another's variable.
        for (int i = 0; i < count && radius > 0; ++i) values[i] = handle_of(control(opcode::copy, id_of(values[i])));
        for (int i = 0; i < count; ++i) {
            const int assignment = control(opcode::assignment, at(variables, i), id_of(values[i]), opening);
            at(tape_.code, at(variables, i)).in[1] = assignment;
            values[i] = handle_of(at(variables, i));
        }
        write_.enter(outer);
        control(opcode::end, opening);
    }

    EDDY_RARE void call_routine(const routine& code, const call_arguments& given, handle* results) {
        if (gives_up()) return;
        instruction made{opcode::call, real_type(), {}, 0};
        bool has_tangents = false;
        for (int a = 0; a < code.inputs; ++a) {
            made.in[a] = step(opcode::widen, part(opcode::twin, id_of(given.in[a]), 1));
            has_tangents = has_tangents || is(opcode::pair, made.in[a]);
        }
        if (has_tangents) return expand(code, given, made.in, results);

        const int count = code.results(given.slopes);
        for (int first = (count - 1) / 3 * 3; first >= 0 && code.takes_before; first -= 3) {
            instruction more{opcode::bundle, value_type::word, {0, 0, 0, made.in[3]}, 0};
            for (int k = first; k < first + 3 && k < count; ++k)
                more.in[k - first] = step(opcode::widen, id_of(given.before[k]));
            made.in[3] = add(more);
        }
        made.bits =
            static_cast<u64>(call_number({routine_number(code, given), given.slopes, given.keys, given.finish}));
        const int id = add(made);
        for (int k = 0; k < count; ++k)
            results[k] = handle_of(add({opcode::result, made.type, {id}, static_cast<u64>(k)}));
    }

    EDDY_RARE void defer(const node_ptr& field, const context& q, bool slopes, const handle* point, handle* results) {
        if (gives_up()) return;
        // Another graph's tags mean nothing here.
        const bool live = state.live && field->live.programs == nullptr;
        waiting next{field, q, slopes, state.narrow, live, {}, count_of(promised_)};
        int deepest = 0;
        for (int a = 0; a < field->dimensions; ++a) {
            next.point[a] = part(opcode::twin, id_of(point[a]), 1);
            if (order(next.point[a]) > order(deepest)) deepest = next.point[a];
        }
        const query_key key = next.key();
        const u64 hash = hashed(key.hash(), next.point[0], next.point[1], next.point[2], next.point[3]);
        const int number = queued_.find_or_add(hash, count_of(queue_), [&](int other) {
            return is_on(optimisation::sharing) && at(queue_, other).key().matches(key) &&
                   std::memcmp(&at(queue_, other).point, &next.point, sizeof next.point) == 0;
        });
        if (number == count_of(queue_)) {
            demand(number < most_instructions / 8,
                   "this field is too large to record: it reads any_fields more than "
                   "524,288 times. Each level of a fractal or a warp multiplies those inside it");
            for (int k = 0; k < next.result_count(); ++k) promised_.push_back(promise(order(deepest)));
            queue_.push_back(std::move(next));
        }
        const waiting& w = at(queue_, number);
        for (int k = 0; k < w.result_count(); ++k) results[k] = handle_of(at(promised_, w.first_result + k));
    }

    EDDY_API void refuse_if(int condition, const char* reason) {
        refusals_.push_back({step(opcode::copy, condition), reason});
    }

    /// Records the any_fields that wait, and writes the finished tape.
    EDDY_RARE void finish(const std::vector<handle>& results, recording& to) {
        for (int i = 0; i < count_of(queue_) && !gives_up(); ++i) record_waiting(i);
        for (const handle result : results) tape_.results.push_back(step(opcode::widen, id_of(result)));
        if (keeps_control_) {
            to = std::move(tape_);
            return;
        }
        to.routines = std::move(tape_.routines);
        to.calls = std::move(tape_.calls);
        to.lives = std::move(tape_.lives);
        writer again(to, state.for_shader);
        std::vector<int> now(tape_.code.size(), -1);
        for (const int result : tape_.results) to.results.push_back(gives_up() ? 0 : rewritten(result, again, now));
        for (const auto& [condition, reason] : refusals_)
            vet(gives_up() || !is_only(at(to.ranges, rewritten(condition, again, now)), 1), reason).of_meaning_only();
    }

private:
    using real = recorded<false>::real;
    static constexpr unsigned char from_time = 1, from_point = 2;
    static inline thread_local recorder* current = nullptr;
    static inline std::atomic<u32> recordings{0};

    struct waiting {
        node_ptr field;
        context q;
        bool slopes;
        bool narrow;
        bool live;
        array<int, 4> point;
        int first_result;

        EDDY_API query_key key() const {
            return {q, field->serial << 3 | u64{live} << 2 | u64{slopes} << 1 | u64{narrow}};
        }
        EDDY_API int result_count() const { return field->components() * (slopes ? field->dimensions + 1 : 1); }
    };

    /// A graph's limits are lower than those of other fields, which leaves room for its derivatives. Past
    /// them, or after any other refusal, every value is 0.
    EDDY_API bool gives_up() const {
        if (complaint == nullptr) return false;
        return has_complaint() ||
               !vet(write_.size() <= most_instructions / 8 && count_of(queue_) <= most_instructions / 32,
                    "it is too large to record: it takes more than 524,288 operations, or reads nodes more than "
                    "131,072 times. "
                    "Each level of a fractal or a warp multiplies those inside it");
    }

    EDDY_API bool is(opcode op, int id) const { return (*this)[id].op == op; }
    EDDY_API int part(opcode op, int id, int k) const { return is(op, id) ? (*this)[id].in[k] : id; }
    EDDY_API u64 flags(int id) const { return is(opcode::twin, id) ? (*this)[id].bits : 0; }

    /// How many times a value has been differentiated.
    EDDY_API int order(int id) const { return is(opcode::pair, id) ? 1 + order((*this)[id].in[0]) : 0; }

    EDDY_API int noted(int id, unsigned char source) {
        if (!state.for_shader) return id;
        sources_.resize(tape_.code.size());
        if (!is(opcode::constant, id)) at(sources_, id) |= source;
        return id;
    }

    EDDY_RARE int add(const instruction& i) {
        unsigned char source = 0;
        for (const int operand : i.in.at) {
            if (operand < count_of(sources_)) source |= at(sources_, operand);
        }
        const int before = write_.size();
        const int id = write_.add(i);
        return id >= before ? noted(id, source) : id;
    }

    EDDY_API int joined(opcode op, int a, int b, u64 bits) { return add({op, real_type(), {a, b}, bits}); }
    EDDY_API int control(opcode op, int a, int b = 0, int c = 0) {
        return write_.append({op, value_type::f32, {a, b, c}, 0});
    }

    /// Reals are converted to the precision being recorded. `widen` is that conversion, and `narrow` one to float.
    EDDY_RARE int typed(opcode op, int a, int b, int c, u64 bits) {
        const auto in_type = [&](int id, value_type wanted) {
            const value_type type = (*this)[id].type;
            if (type == wanted || type > value_type::f64) return id;
            return add({wanted == value_type::f64 ? opcode::widen : opcode::narrow, wanted, {id}, 0});
        };
        if (op == opcode::widen || op == opcode::narrow)
            return in_type(a, op == opcode::widen ? real_type() : value_type::f32);
        instruction i{op, value_type::word, {op == opcode::to_bits ? a : in_type(a, real_type())}, bits};
        if (!takes_one(op)) i.in[1] = in_type(b, real_type());
        if (op == opcode::select) i.in[2] = in_type(c, real_type());
        if (op == opcode::to_float || op == opcode::from_bits || op == opcode::lookup) i.type = value_type::f32;
        else if (op >= opcode::less && op <= opcode::equal) i.type = value_type::truth;
        else if (op != opcode::to_int && op != opcode::to_bits)
            i.type = (*this)[i.in[op == opcode::select ? 1 : 0]].type;
        return add(i);
    }

    /// A step on values that carry derivatives. It follows the rules of `dual`, and so has its bits.
    EDDY_RARE int with_tangents(opcode code, int a, int b, int c, u64 bits) {
        using tangent = dual<real, 1>;
        const auto plain = [&](int id) { return recorded<false>::at(handle_of(id)); };
        const auto both = [&](int id) {
            if (!is(opcode::pair, id)) return tangent(plain(id));
            return tangent(plain((*this)[id].in[0]), [&](int) { return plain((*this)[id].in[1]); });
        };
        const auto pair = [&](const tangent& x) {
            return joined(opcode::pair, id_of(x.value.lanes.id), id_of(x.slope[0].lanes.id), 0);
        };
        const auto arithmetic = [&]<class Op>(Op /*op*/) {
            if (!is(opcode::pair, a)) return pair(Op::of(plain(a), both(b)));
            return pair(is(opcode::pair, b) ? Op::of(both(a), both(b)) : Op::of(both(a), plain(b)));
        };
        switch (code) {
        case opcode::add:
            return arithmetic(op::add{});
        case opcode::subtract:
            return arithmetic(op::subtract{});
        case opcode::multiply:
            return arithmetic(op::multiply{});
        case opcode::divide:
            return arithmetic(op::divide{});
        case opcode::least:
            return pair(op::extreme<false>::of(both(a), both(b)));
        case opcode::most:
            return pair(op::extreme<true>::of(both(a), both(b)));
        case opcode::sqrt:
            return pair(op::sqrt::of(both(a)));
        case opcode::abs:
            return pair(op::abs::of(both(a)));
        case opcode::smoothstep:
            return pair(op::smoothstep::of(both(a)));
        case opcode::select:
            return pair(choose(mask<double, recorded<false>>{{handle_of(a)}}, both(b), both(c)));
        case opcode::widen:
        case opcode::narrow: {
            const int value = step(code, (*this)[a].in[0]);
            return joined(opcode::pair, value, step(code, (*this)[a].in[1]), 0);
        }
        default: // Its result has no slope.
            return step(code, part(opcode::pair, a, 0), part(opcode::pair, b, 0), 0, bits);
        }
    }

    /// No kernel is compiled for derivatives of derivatives, so the core is written out operation by operation.
    EDDY_RARE void expand(const routine& code, const call_arguments& given, const array<int, 4>& in, handle* results) {
        expansion operands{true, given.keys.wraps, {}, {}, handle_of(constant(value_type::word, given.finish)), {}, {}};
        for (int a = 0; a < 4; ++a) {
            operands.in[a] = handle_of(in[a]);
            operands.key[a] = handle_of(constant(value_type::word, given.keys.key[a]));
            operands.cells[a] = handle_of(constant(value_type::f64, given.keys.cells[a]));
            operands.inverse[a] = handle_of(constant(value_type::f64, given.keys.inverse[a]));
        }
        array<handle, most_results> all{};
        code.expand(given.state, operands, all.at);
        const int stride = given.slopes ? 1 : code.inputs + 1;
        for (int k = 0; k * stride < code.width * (code.inputs + 1); ++k) results[k] = all[k * stride];
    }

    EDDY_RARE int routine_number(const routine& code, const call_arguments& given) {
        const u64 hash = given.serial != 0 ? hashed(code.type, given.serial)
                                           : hash_of_bytes(hashed(code.type), given.state, code.state_size);
        const int number = routines_.find_or_add(scrambled(hash), count_of(tape_.routines), [&](int other) {
            const bound_routine& r = at(tape_.routines, other);
            return r.code.type == code.type &&
                   ((given.serial != 0 && r.serial == given.serial) || code.state_size == 0 ||
                    std::memcmp(r.state.get(), given.state, code.state_size) == 0);
        });
        if (number == count_of(tape_.routines))
            tape_.routines.push_back({code, code.copy_state(given.state), given.serial, given.values, given.steepest,
                                      state.live ? given.tag : 0});
        return number;
    }

    EDDY_RARE int call_number(const routine_call& c) {
        const u64 hash = hashed(static_cast<u64>(c.routine), c.keys.hash(), c.finish);
        const int number = calls_.find_or_add(hash, count_of(tape_.calls), [&](int other) {
            const routine_call& o = at(tape_.calls, other);
            return o.routine == c.routine && o.slopes == c.slopes && o.finish == c.finish && o.keys.matches(c.keys);
        });
        if (number == count_of(tape_.calls)) tape_.calls.push_back(c);
        return number;
    }

    EDDY_RARE int promise(int derivatives) {
        if (derivatives == 0) return noted(write_.append({opcode::pending, real_type(), {}, 0}), from_point);
        const int value = promise(derivatives - 1);
        return joined(opcode::pair, value, promise(derivatives - 1), 0);
    }

    EDDY_RARE void keep_promise(int promised, int actual) {
        if (is(opcode::pending, promised)) {
            const int value = step(opcode::widen, actual);
            at(tape_.code, promised).bits = static_cast<u64>(value);
            return;
        }
        keep_promise((*this)[promised].in[0], part(opcode::pair, actual, 0));
        keep_promise((*this)[promised].in[1], is(opcode::pair, actual) ? (*this)[actual].in[1] : 0);
    }

    EDDY_RARE void record_waiting(int number) {
        const waiting w = at(queue_, number); // A copy, because recording it may add to the queue.
        const scoped precision(state.narrow, w.narrow);
        const scoped live(state.live, w.live);
        array<handle, 4> point{};
        for (int a = 0; a < 4; ++a) point[a] = handle_of(w.point[a]);
        array<handle, most_results> results{};
        w.field->record(w.q, w.slopes, point.at, results.at);
        for (int k = 0; k < w.result_count() && !gives_up(); ++k)
            keep_promise(at(promised_, w.first_result + k), id_of(results[k]));
    }

    /// Writes a value again after all that it needs. `now` holds the new index of each value that has one.
    EDDY_RARE int rewritten(int root, writer& again, std::vector<int>& now) const {
        now[0] = 0;
        std::vector<int> stack{root};
        while (!stack.empty()) {
            const int id = stack.back();
            instruction i = (*this)[id];
            if (i.op == opcode::pending) i.in[0] = static_cast<int>(i.bits);
            const std::size_t before = stack.size();
            for (int k = 3; k >= 0 && at(now, id) < 0; --k) {
                if (at(now, i.in[k]) < 0) stack.push_back(i.in[k]);
                else i.in[k] = at(now, i.in[k]);
            }
            if (stack.size() > before) continue;
            if (at(now, id) < 0) at(now, id) = i.op == opcode::pending ? i.in[0] : again.add(i);
            stack.pop_back();
        }
        return at(now, root);
    }

    bool keeps_control_;
    int depth_;
    scoped<recorder*> as_current_;
    u64 number_ = ++recordings;
    recording tape_{};
    writer write_{tape_, state.for_shader};
    std::vector<unsigned char> sources_; ///< In a shader, what each value depends on.
    hash_index routines_{};
    hash_index calls_{};
    hash_index lives_{};
    std::vector<waiting> queue_;
    hash_index queued_{};
    std::vector<int> promised_;
    std::vector<std::pair<int, const char*>> refusals_;
};

EDDY_DEFINITION void record(const recording_options& options, callback<std::vector<handle>&> body, recording& tape) {
    ++work_so_far().recordings;
    recorder r(options);
    std::vector<handle> results;
    body(results);
    r.finish(results, tape);
}

EDDY_DEFINITION handle record_input(int number, input_role role) {
    recorder& r = recorder::now();
    return r.handle_of(r.input(number, role));
}

EDDY_DEFINITION handle record_constant(value_type type, double value) {
    recorder& r = recorder::now();
    return r.handle_of(r.constant(type, value));
}

EDDY_DEFINITION handle record_live(const literal& number, double divisor) {
    recorder& r = recorder::now();
    return r.handle_of(r.live(number, divisor));
}

EDDY_DEFINITION handle record_step(opcode op, handle a, handle b, handle c, u64 bits) {
    recorder& r = recorder::now();
    return r.handle_of(r.step(op, r.id_of(a), r.id_of(b), r.id_of(c), bits));
}

EDDY_DEFINITION void record_block(handle condition, int radius, handle* state, int count, callback<handle> body) {
    recorder& r = recorder::now();
    r.block(r.id_of(condition), radius, state, count, body);
}

EDDY_DEFINITION void record_refusal(handle condition, const char* reason) {
    recorder& r = recorder::now();
    r.refuse_if(r.id_of(condition), reason);
}

EDDY_DEFINITION void record_call(const routine& code, const call_arguments& arguments, handle* results) {
    recorder::now().call_routine(code, arguments, results);
}

EDDY_DEFINITION void record_node(const node_ptr& field, const context& q, bool slopes, const handle* point,
                                 handle* results) {
    recorder::now().defer(field, q, slopes, point, results);
}

EDDY_DEFINITION recorder_state& recorder_now() { return recorder::now().state; }

EDDY_DEFINITION bool is_timed(handle value) { return recorder::now().timed(static_cast<int>(value & 0xFFFFFFFF)); }

EDDY_DEFINITION bool is_never(handle condition) {
    const recorder& r = recorder::now();
    const instruction& i = r[r.id_of(condition)];
    return i.op == opcode::constant && i.bits == 0;
}

EDDY_API inline bool parts_of(handle value, opcode op, array<handle, 2>& parts, u64* flags) {
    const recorder& r = recorder::now();
    const instruction& i = r[r.id_of(value)];
    parts = {i.op == op ? r.handle_of(i.in[0]) : value, i.op == op ? r.handle_of(i.in[1]) : 0};
    if (flags != nullptr) *flags = i.op == op ? i.bits : 0;
    return i.op == op;
}

EDDY_DEFINITION handle record_pair(handle a, handle b) { return record_step(opcode::pair, a, b); }
EDDY_DEFINITION handle record_twin(handle a, handle b, u64 flags) { return record_step(opcode::twin, a, b, 0, flags); }
EDDY_DEFINITION bool split_pair(handle x, array<handle, 2>& halves) {
    return parts_of(x, opcode::pair, halves, nullptr);
}
EDDY_DEFINITION bool split_twin(handle x, array<handle, 2>& halves, u64* flags) {
    return parts_of(x, opcode::twin, halves, flags);
}

EDDY_DEFINITION void leave_out(unsigned optimisations) { left_out = optimisations; }

} // namespace eddy::detail::tape
