// Turns what a field's code does with recorded numbers into a tape.
//
// An any_field inside the field is not recorded on the spot. Its results are `pending`, and it waits in a queue. So
// recording never recurses, and a field that is used twice at one point is recorded once. At the end the tape is
// written again, in order and with the pending values filled in.
#pragma once

#include "../core/callable.hpp"
#include "../core/measure.hpp"
#include "fold.hpp"
#include "node.hpp"
#include "recorded.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

namespace eddy::detail::tape {

EDDY_ON_USE class basic_recorder {
public:
    recorder_state state;

    EDDY_RARE basic_recorder(const recording_options& options, writer::rule rule)
        : state{options.narrow, options.for_shader, nullptr, options.live}, keeps_control_(options.keeps_control),
          depth_(current != nullptr ? current->depth_ + 1 : 0), as_current_(current, this),
          write_(tape_, rule, options.for_shader) {
        vet(depth_ < 16, "measured fields and boundaries can't lie more than 15 deep in each other").of_meaning_only();
    }

    EDDY_API static basic_recorder& now() {
        demand(current != nullptr, "a shader's argument can only be used while that shader is being generated");
        return *current;
    }

    EDDY_API handle handle_of(int id) const { return id == 0 ? 0 : number_ << 32 | static_cast<u32>(id); }

    EDDY_API int id_of(handle value) {
        if (value != 0 && value >> 32 != number_ && read_argument_ != nullptr) {
            *read_argument_ = true;
            return constant(value_type::f64, static_cast<double>(64 + value % 64) / 64);
        }
        demand(value == 0 || value >> 32 == number_, "with_speed, lod and equalize can't measure a field whose shape "
                                                     "changes with a shader's argument. Apply them first");
        return static_cast<int>(value & 0xFFFFFFFF);
    }

    EDDY_API const instruction& operator[](int id) const { return write_[id]; }
    EDDY_API value_type real_type() const { return state.narrow ? value_type::f32 : value_type::f64; }
    EDDY_API bool timed(int id) const { return id < sources_.size() && sources_[id] == from_time; }

    EDDY_RARE handle input(int number, input_role role) {
        const value_type type = role == input_role::word ? value_type::word : real_type();
        const int id = write_.add({source_op::input, type, {}, static_cast<u64>(number)});
        return handle_of(noted(id, role == input_role::time ? from_time : from_point));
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
            return divisor == 1 ? id_of(value)
                                : math(math_op::divide, id_of(value), constant(value_type::f64, divisor));
        }
        const int use = lives_.find_or_add(hashed(0, number.tag, divisor), tape_.lives.size(), [&](int other) {
            return tape_.lives[other].tag == number.tag && tape_.lives[other].divisor == divisor;
        });
        if (use == tape_.lives.size()) {
            const double limit = over(live_limit(number.wide));
            tape_.lives.add({number.tag, divisor, limit < 0x1p100 ? range{-limit, limit, true} : any_value});
        }
        return add({source_op::live, real_type(), {}, static_cast<u64>(use)});
    }

    EDDY_RARE int math(math_op op, int a, int b = 0, int c = 0, u64 bits = 0) {
        if (gives_up()) return 0;
        if (is_twin(a) || is_twin(b) || is_twin(c)) {
            const int here = math(op, half(a, 0), half(b, 0), half(c, 0), bits);
            return twin(here, math(op, half(a, 1), half(b, 1), half(c, 1), bits), flags(a) | flags(b) | flags(c));
        }
        if (is_pair(a) || is_pair(b) || is_pair(c)) return with_tangents(op, a, b, c, bits);
        return op == math_op::copy ? a : typed(op, a, b, c, bits);
    }

    /// A twin may hold pairs, but a pair holds no twins.
    EDDY_RARE int pair(int a, int b) {
        if (gives_up()) return 0;
        if (!is_twin(a) && !is_twin(b)) return joined(recorder_op::pair, a, b, 0);
        const int here = pair(half(a, 0), half(b, 0));
        return twin(here, pair(half(a, 1), half(b, 1)), flags(a) | flags(b));
    }

    EDDY_RARE int twin(int here, int there, u64 bits) {
        return gives_up() ? 0 : here == there && bits == 0 ? here : joined(recorder_op::twin, here, there, bits);
    }

    EDDY_RARE bool split(recorder_op op, handle value, array<handle, 2>& halves) {
        const instruction& i = (*this)[id_of(value)];
        halves = {i.op == op ? handle_of(i.in[0]) : value, i.op == op ? handle_of(i.in[1]) : 0};
        return i.op == op;
    }

    EDDY_API u64 flags(int id) const { return is_twin(id) ? (*this)[id].bits : 0; }

    EDDY_RARE void scope(int condition, int radius, handle* values, int count, const callback<handle>& body) {
        if (!keeps_control_) {
            const bool needless = is(source_op::constant, condition) && radius == 0 && (*this)[condition].bits == 0;
            for (int i = -radius; i <= radius && !needless; ++i) body(handle_of(constant(value_type::f64, i)));
            return;
        }
        series<int> variables;
        for (int i = 0; i < count; ++i) variables.add(control(control_op::variable, id_of(values[i])));
        const int opening = write_.append({radius > 0 ? control_op::loop : control_op::branch,
                                           value_type::f32,
                                           {condition},
                                           static_cast<u64>(radius)});
        const int outer = write_.enter(opening);
        for (int i = 0; i < count && radius > 0; ++i) values[i] = handle_of(variables[i]);
        body(handle_of(opening));
        // All new values are worked out before any is assigned, because one may read another's variable.
        for (int i = 0; i < count && radius > 0; ++i) values[i] = handle_of(control(math_op::copy, id_of(values[i])));
        for (int i = 0; i < count; ++i) {
            const int assignment = control(control_op::assignment, variables[i], id_of(values[i]), opening);
            tape_.code[variables[i]].in[1] = assignment;
            values[i] = handle_of(variables[i]);
        }
        write_.enter(outer);
        control(control_op::end, opening);
    }

    EDDY_RARE void call_routine(const routine& code, const call_arguments& given, handle* results) {
        if (gives_up()) return;
        instruction made{source_op::call, real_type(), {}, 0};
        bool has_tangents = false;
        for (int a = 0; a < code.inputs; ++a) {
            made.in[a] = math(math_op::widen, half(id_of(given.in[a]), 1));
            has_tangents = has_tangents || is_pair(made.in[a]);
        }
        if (has_tangents) return expand(code, given, made.in, results);

        const int count = code.results(given.slopes);
        for (int first = (count - 1) / 3 * 3; first >= 0 && code.takes_before; first -= 3) {
            instruction more{source_op::bundle, value_type::word, {0, 0, 0, made.in[3]}, 0};
            for (int k = first; k < first + 3 && k < count; ++k)
                more.in[k - first] = math(math_op::widen, id_of(given.before[k]));
            made.in[3] = add(more);
        }
        made.bits =
            static_cast<u64>(call_number({routine_number(code, given), given.slopes, given.keys, given.finish}));
        const int id = add(made);
        for (int k = 0; k < count; ++k)
            results[k] = handle_of(add({source_op::result, made.type, {id}, static_cast<u64>(k)}));
    }

    EDDY_RARE void defer(const node_ptr& field, const context& q, bool slopes, const handle* point, handle* results) {
        if (gives_up() && !measurements::postponed) return;
        // Another graph's tags mean nothing here.
        const bool live = state.live && field->live.programs == nullptr;
        waiting next{field, q, slopes, state.narrow, live, {}, promised_.size()};
        int deepest = 0;
        for (int a = 0; a < field->dimensions; ++a) {
            next.point[a] = half(id_of(point[a]), 1);
            if (order(next.point[a]) > order(deepest)) deepest = next.point[a];
        }
        const query_key key = next.key();
        const u64 hash = hashed(key.hash(), next.point[0], next.point[1], next.point[2], next.point[3]);
        const int number = queued_.find_or_add(hash, queue_.size(), [&](int other) {
            return queue_[other].key().matches(key) &&
                   std::memcmp(&queue_[other].point, &next.point, sizeof next.point) == 0;
        });
        if (number == queue_.size()) {
            demand(number < most_instructions / 8,
                   "this field is too large to record: it reads any_fields more than "
                   "524,288 times. Each level of a fractal or a warp multiplies those inside it");
            for (int k = 0; k < next.result_count(); ++k) promised_.add(promise(order(deepest)));
            queue_.add(std::move(next));
        }
        const waiting& w = queue_[number];
        for (int k = 0; k < w.result_count(); ++k) results[k] = handle_of(promised_[w.first_result + k]);
    }

    EDDY_API void refuse_if(handle bad, const char* why) { refusals_.add({math(math_op::copy, id_of(bad)), why}); }

    /// Records the any_fields that wait, and writes the finished tape.
    EDDY_RARE void finish(const series<handle>& results, recording& to) {
        for (int i = 0; i < queue_.size() && !gives_up(); ++i) record_waiting(i);
        for (const handle result : results) tape_.results.add(math(math_op::widen, id_of(result)));
        if (keeps_control_) {
            to = std::move(tape_);
            return;
        }
        to.routines = std::move(tape_.routines);
        to.calls = std::move(tape_.calls);
        to.lives = std::move(tape_.lives);
        writer again(to, write_.by, state.for_shader);
        for (const refusal& r : refusals_) tape_.results.add(r.condition);
        const series<int> now = gives_up() ? series<int>(write_.size()) : rewritten(again);
        for (int k = 0; k < results.size(); ++k) to.results.add(now[tape_.results[k]]);
        for (const refusal& r : refusals_) vet(!is_only(to.ranges[now[r.condition]], 1), r.reason).of_meaning_only();
    }

    /// Takes the measurements that the any_fields inside a field need, innermost first. Each would otherwise be taken
    /// in the middle of the one around it, and the stack would grow with their depth.
    EDDY_RARE static void measure_inside(const node& field, const context& q, bool slopes) {
        series<waiting> found = basic_recorder({.narrow = false}, folded_or_shared).unmeasured_in(field, q, slopes);
        // A node is made after those that it holds.
        std::sort(found.begin(), found.end(),
                  [](const waiting& a, const waiting& b) { return a.field->serial < b.field->serial; });
        for (const waiting& w : found)
            basic_recorder({.narrow = false}, folded_or_shared).record_alone(*w.field, w.q, w.slopes);
    }

private:
    using real = recorded<false>::real;
    static constexpr unsigned char from_time = 1, from_point = 2;
    static inline thread_local basic_recorder* current = nullptr;
    static inline std::atomic<u32> recordings{0};

    struct refusal {
        int condition;
        const char* reason;
    };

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
               !vet(write_.size() <= most_instructions / 8 && queue_.size() <= most_instructions / 32,
                    "it is too large to record: it takes more than 524,288 operations, or reads nodes more than "
                    "131,072 times. "
                    "Each level of a fractal or a warp multiplies those inside it");
    }

    EDDY_API bool is(tape_op op, int id) const { return (*this)[id].op == op; }
    EDDY_API bool is_pair(int id) const { return is(recorder_op::pair, id); }
    EDDY_API bool is_twin(int id) const { return is(recorder_op::twin, id); }
    EDDY_API int primal(int id) const { return is_pair(id) ? (*this)[id].in[0] : id; }
    EDDY_API int half(int id, int k) const { return is_twin(id) ? (*this)[id].in[k] : id; }

    /// How many times a value has been differentiated.
    EDDY_API int order(int id) const { return is_pair(id) ? 1 + order((*this)[id].in[0]) : 0; }

    EDDY_API int noted(int id, unsigned char source) {
        if (!state.for_shader) return id;
        sources_.resize(tape_.code.size());
        if (!is(source_op::constant, id)) sources_[id] |= source;
        return id;
    }

    EDDY_RARE int add(const instruction& i) {
        unsigned char source = 0;
        for (const int operand : i.in.at) {
            if (operand < sources_.size()) source |= sources_[operand];
        }
        const int before = write_.size();
        const int id = write_.add(i);
        return id >= before ? noted(id, source) : id;
    }

    EDDY_API int joined(recorder_op op, int a, int b, u64 bits) { return add({op, real_type(), {a, b}, bits}); }
    EDDY_API int control(tape_op op, int a, int b = 0, int c = 0) {
        return write_.append({op, value_type::f32, {a, b, c}, 0});
    }

    /// Reals are converted to the precision being recorded. `widen` is that conversion, and `narrow` one to float.
    EDDY_RARE int typed(math_op op, int a, int b, int c, u64 bits) {
        const auto in_type = [&](int id, value_type wanted) {
            const value_type type = (*this)[id].type;
            if (type == wanted || !is_real(type)) return id;
            return add({wanted == value_type::f64 ? math_op::widen : math_op::narrow, wanted, {id}, 0});
        };
        if (op == math_op::widen || op == math_op::narrow)
            return in_type(a, op == math_op::widen ? real_type() : value_type::f32);
        instruction i{op, value_type::word, {op == math_op::to_bits ? a : in_type(a, real_type())}, bits};
        if (operand_count(op) > 1) i.in[1] = in_type(b, real_type());
        if (operand_count(op) > 2) i.in[2] = in_type(c, real_type());
        if (op == math_op::to_float || op == math_op::from_bits || op == math_op::lookup) i.type = value_type::f32;
        else if (op == math_op::less || op == math_op::less_equal || op == math_op::equal) i.type = value_type::truth;
        else if (op != math_op::to_int && op != math_op::to_bits)
            i.type = (*this)[i.in[typed_operand(op == math_op::select)]].type;
        return add(i);
    }

    /// An operation on values that carry derivatives. It follows the rules of `dual`, and so has its bits.
    EDDY_RARE int with_tangents(math_op code, int a, int b, int c, u64 bits) {
        using tangent = dual<real, 1>;
        const auto plain = [&](int id) { return recorded<false>::at(handle_of(id)); };
        const auto both = [&](int id) {
            if (!is_pair(id)) return tangent(plain(id));
            return tangent(plain((*this)[id].in[0]), [&](int) { return plain((*this)[id].in[1]); });
        };
        const auto joint = [&](const tangent& x) {
            return joined(recorder_op::pair, id_of(x.value.lanes.id), id_of(x.slope[0].lanes.id), 0);
        };
        const auto arithmetic = [&]<class Op>(Op /*op*/) {
            if (!is_pair(a)) return joint(Op::of(plain(a), both(b)));
            return joint(is_pair(b) ? Op::of(both(a), both(b)) : Op::of(both(a), plain(b)));
        };
        switch (code) {
        case math_op::add:
            return arithmetic(op::add{});
        case math_op::subtract:
            return arithmetic(op::subtract{});
        case math_op::multiply:
            return arithmetic(op::multiply{});
        case math_op::divide:
            return arithmetic(op::divide{});
        case math_op::least:
            return joint(op::extreme<false>::of(both(a), both(b)));
        case math_op::most:
            return joint(op::extreme<true>::of(both(a), both(b)));
        case math_op::sqrt:
            return joint(op::sqrt::of(both(a)));
        case math_op::abs:
            return joint(op::abs::of(both(a)));
        case math_op::smoothstep:
            return joint(op::smoothstep::of(both(a)));
        case math_op::select:
            return joint(choose(mask<double, recorded<false>>{{handle_of(a)}}, both(b), both(c)));
        case math_op::widen:
        case math_op::narrow: {
            const int value = math(code, (*this)[a].in[0]);
            return joined(recorder_op::pair, value, math(code, (*this)[a].in[1]), 0);
        }
        default: // Its result has no slope.
            return math(code, primal(a), primal(b), 0, bits);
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
        const int number = routines_.find_or_add(scrambled(hash), tape_.routines.size(), [&](int other) {
            const bound_routine& r = tape_.routines[other];
            return r.code.type == code.type &&
                   ((given.serial != 0 && r.serial == given.serial) || code.state_size == 0 ||
                    std::memcmp(r.state.get(), given.state, code.state_size) == 0);
        });
        if (number == tape_.routines.size())
            tape_.routines.add({code, code.copy_state(given.state), given.serial, given.values, given.steepest,
                                state.live ? given.tag : 0});
        return number;
    }

    EDDY_RARE int call_number(const routine_call& c) {
        const u64 hash = hashed(static_cast<u64>(c.routine), c.keys.hash(), c.finish);
        const int number = calls_.find_or_add(hash, tape_.calls.size(), [&](int other) {
            const routine_call& o = tape_.calls[other];
            return o.routine == c.routine && o.slopes == c.slopes && o.finish == c.finish && o.keys.matches(c.keys);
        });
        if (number == tape_.calls.size()) tape_.calls.add(c);
        return number;
    }

    EDDY_RARE int promise(int derivatives) {
        if (derivatives == 0) return noted(write_.append({recorder_op::pending, real_type(), {}, 0}), from_point);
        const int value = promise(derivatives - 1);
        return joined(recorder_op::pair, value, promise(derivatives - 1), 0);
    }

    EDDY_RARE void keep_promise(int promised, int actual) {
        if (is(recorder_op::pending, promised)) {
            const int value = math(math_op::widen, actual);
            tape_.code[promised].in[0] = value;
            return;
        }
        keep_promise((*this)[promised].in[0], primal(actual));
        keep_promise((*this)[promised].in[1], is_pair(actual) ? (*this)[actual].in[1] : 0);
    }

    EDDY_RARE void record_waiting(int number) {
        const waiting w = queue_[number]; // A copy, because recording it may add to the queue.
        const scoped precision(state.narrow, w.narrow);
        const scoped live(state.live, w.live);
        array<handle, 4> point{};
        for (int a = 0; a < 4; ++a) point[a] = handle_of(w.point[a]);
        array<handle, most_results> results{};
        w.field->record(w.q, w.slopes, point.at, results.at);
        for (int k = 0; k < w.result_count() && !gives_up(); ++k)
            keep_promise(promised_[w.first_result + k], id_of(results[k]));
    }

    /// Records a node and drops its results. The any_fields in it are left waiting.
    EDDY_RARE void record_alone(const node& field, const context& q, bool slopes) {
        array<handle, 4> point{};
        for (int a = 0; a < field.dimensions; ++a) point[a] = input(a, input_role::point);
        array<handle, most_results> results{};
        field.record(q, slopes, point.at, results.at);
    }

    EDDY_RARE series<waiting> unmeasured_in(const node& field, const context& q, bool slopes) {
        std::string cause;
        const scoped listening(complaint, &cause);
        const scoped later(measurements::postponed, true);
        record_alone(field, q, slopes);
        series<waiting> found;
        for (int i = 0; i < queue_.size(); ++i) {
            cause.clear();
            if (gives_up()) return {};
            record_waiting(i);
            if (has_complaint()) found.add(queue_[i]);
        }
        return found;
    }

    /// Writes all that the results need again, in order, and returns the new index of each value.
    EDDY_RARE series<int> rewritten(writer& again) const {
        const auto operands_of = [&](int id, series<int>& stack) {
            for (int k = 4; k-- > 0;) {
                if ((*this)[id].in[k] != 0) stack.add((*this)[id].in[k]);
            }
        };
        series<int> now(write_.size());
        for (const int id : in_order(write_.size(), tape_.results, operands_of)) {
            instruction i = (*this)[id];
            for (int& operand : i.in.at) operand = now[operand];
            now[id] = i.op == recorder_op::pending ? i.in[0] : again.add(i);
        }
        return now;
    }

    bool keeps_control_;
    int depth_;
    scoped<basic_recorder*> as_current_;
    bool* read_argument_ = read_argument;
    scoped<bool*> only_here_{read_argument, nullptr};
    u64 number_ = ++recordings;
    recording tape_{};
    writer write_;
    series<unsigned char> sources_; ///< In a shader, what each value depends on.
    hash_index routines_{};
    hash_index calls_{};
    hash_index lives_{};
    series<waiting> queue_;
    hash_index queued_{};
    series<int> promised_;
    series<refusal> refusals_;
};

using recorder = basic_recorder<>;

// NOLINTBEGIN(misc-definitions-in-headers): they are templates, or only one file includes them.
EDDY_DEFINITION void record(const recording_options& options, callback<series<handle>&> body, recording& tape) {
    recorder r(options, folded_or_shared);
    series<handle> results;
    body(results);
    r.finish(results, tape);
}

EDDY_DEFINITION handle record_input(int number, input_role role) { return recorder::now().input(number, role); }

EDDY_DEFINITION handle record_constant(value_type type, double value) {
    recorder& r = recorder::now();
    return r.handle_of(r.constant(type, value));
}

EDDY_DEFINITION handle record_live(const literal& number, double divisor) {
    recorder& r = recorder::now();
    return r.handle_of(r.live(number, divisor));
}

EDDY_DEFINITION handle record_math(math_op op, handle a, handle b, handle c, u64 bits) {
    recorder& r = recorder::now();
    return r.handle_of(r.math(op, r.id_of(a), r.id_of(b), r.id_of(c), bits));
}

EDDY_DEFINITION void record_scope(handle condition, int radius, handle* state, int count, callback<handle> body) {
    recorder& r = recorder::now();
    r.scope(r.id_of(condition), radius, state, count, body);
}

EDDY_DEFINITION void record_refusal(handle bad, const char* why) { recorder::now().refuse_if(bad, why); }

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
    recorder& r = recorder::now();
    const instruction& i = r[r.id_of(condition)];
    return i.op == source_op::constant && i.bits == 0;
}

EDDY_DEFINITION handle record_pair(handle value, handle derivative) {
    recorder& r = recorder::now();
    return r.handle_of(r.pair(r.id_of(value), r.id_of(derivative)));
}
EDDY_DEFINITION handle record_twin(handle here, handle there, u64 flags) {
    recorder& r = recorder::now();
    return r.handle_of(r.twin(r.id_of(here), r.id_of(there), flags));
}
EDDY_DEFINITION bool split_pair(handle value, array<handle, 2>& halves) {
    return recorder::now().split(recorder_op::pair, value, halves);
}
EDDY_DEFINITION bool split_twin(handle value, array<handle, 2>& halves, u64* flags) {
    recorder& r = recorder::now();
    if (flags != nullptr) *flags = r.flags(r.id_of(value));
    return r.split(recorder_op::twin, value, halves);
}
// NOLINTEND(misc-definitions-in-headers)

} // namespace eddy::detail::tape
