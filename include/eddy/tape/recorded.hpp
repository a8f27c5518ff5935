// The back end that records operations in place of doing them. Its one number type, `pack<double, recorded>`, serves
// both precisions, so a field is compiled once for it: the recording knows which precision is meant.
#pragma once

#include "../core/scoped.hpp"
#include "../core/transcendental.hpp"
#include "entry.hpp"

#include <concepts>
#include <utility>

namespace eddy::detail::tape {

/// Records calls of cores, functions, callables and parts. They are in calls.hpp.
template <class Isa>
struct routines;

template <class T>
struct recorded_value {
    handle id;
};

/// Copies the handles of a result's numbers out of it, or into it.
template <class Result>
EDDY_API void handles_of(const Result& result, handle* to) {
    each_lane([&](const auto& x) { *to++ = x.lanes.id; }, result);
}
template <class Result>
EDDY_API Result from_handles(const handle* from) {
    Result result{};
    each_lane([&](auto& x) { x.lanes.id = *from++; }, result);
    return result;
}

#define EDDY_RECORDED(name, code)                                                                                      \
    template <class R, class... A>                                                                                     \
    EDDY_API static void name(R& r, const A&... a) {                                                                   \
        r.id = record_math(math_op::code, a.id...);                                                                    \
    }

/// Without `Runs`, the tape is only for a shader, so no SIMD kernels are compiled for it.
template <bool Runs>
struct recorded {
    static constexpr int width = 0;
    static constexpr bool runs = Runs;
    using f32 = recorded_value<float>;
    using f64 = recorded_value<double>;
    using i32 = recorded_value<u32>;
    using mask = recorded_value<bool>;
    using real = pack<double, recorded>;

    template <class T>
    EDDY_API static void splat(recorded_value<T>& r, T a) {
        r.id = record_constant(std::same_as<T, u32> ? value_type::word
                               : sizeof(T) == 4     ? value_type::f32
                                                    : value_type::f64,
                               a);
    }

    EDDY_RECORDED(add, add)
    EDDY_RECORDED(sub, subtract)
    EDDY_RECORDED(mul, multiply)
    EDDY_RECORDED(div, divide)
    EDDY_RECORDED(sqrt, sqrt)
    EDDY_RECORDED(floor, floor)
    EDDY_RECORDED(lesser, least)
    EDDY_RECORDED(greater, most)
    EDDY_RECORDED(less, less)
    EDDY_RECORDED(less_equal, less_equal)
    EDDY_RECORDED(equal, equal)
    EDDY_RECORDED(both, both)
    EDDY_RECORDED(either, either)
    EDDY_RECORDED(invert, invert)
    EDDY_RECORDED(select, select)
    EDDY_RECORDED(bit_and, bit_and)
    EDDY_RECORDED(bit_xor, bit_xor)
    EDDY_RECORDED(to_int, to_int)
    EDDY_RECORDED(to_float, to_float)
    EDDY_RECORDED(to_bits, to_bits)
    EDDY_RECORDED(from_bits, from_bits)
    EDDY_RECORDED(widen, widen)
    EDDY_RECORDED(narrow, narrow)

    template <int Bits>
    EDDY_API static void shift_right(i32& r, i32 a) {
        r.id = record_math(math_op::shift_right, a.id, 0, 0, Bits);
    }
    EDDY_API static void lookup(f32& r, i32 index, const table& entries) {
        r.id = record_math(math_op::lookup, index.id, 0, 0, reinterpret_cast<std::uintptr_t>(&entries));
    }

    template <class State, class Body>
    EDDY_API static void for_offsets(int radius, State& state, const Body& body) {
        in_scope(0, radius, state, [&](handle offset) { body(at(offset)); });
    }
    template <class Mask, class State, class Body>
    EDDY_API static void if_needed(const Mask& needed, State& state, const Body& body) {
        in_scope(needed.lanes.id, 0, state, [&](handle /*opening*/) { body(); });
    }

    // What the rest of the library asks of a tracing back end, beyond arithmetic.

    EDDY_API static bool in_float() { return recorder_now().narrow; }

    EDDY_API static real at(handle id) {
        real x;
        x.lanes.id = id;
        return x;
    }
    EDDY_API static real live(const literal& number, double divisor = 1) { return at(record_live(number, divisor)); }
    EDDY_API static bool keeps_live() { return recorder_now().live; }
    EDDY_API static handle place_if_timed(const real& x) { return is_timed(x.lanes.id) ? x.lanes.id : 0; }

    template <class Mask>
    EDDY_API static bool is_never(const Mask& condition) {
        return tape::is_never(condition.lanes.id);
    }

    template <class Mask>
    EDDY_API static void refuse_where(const Mask& bad, const char* reason) {
        record_refusal(bad.lanes.id, reason);
    }

    /// The number without the derivatives that a `pair` carries.
    template <class Lane>
    EDDY_API static Lane primal(Lane x) {
        x.lanes.id = record_math(math_op::copy, x.lanes.id);
        return x;
    }

    /// `Op::of(x)` as one instruction.
    template <class Op, class Lane>
    EDDY_API static Lane elementary(Lane x) {
        if constexpr (std::same_as<Op, op::abs>) x.lanes.id = record_math(math_op::abs, x.lanes.id);
        else if constexpr (!std::same_as<Op, op::smoothstep>)
            x.lanes.id = routines<recorded>::template function<Op>(x.lanes.id);
        else if (recorder_now().for_shader) x = Op::formula(x); // A shader's own smoothstep rounds differently.
        else x.lanes.id = record_math(math_op::smoothstep, x.lanes.id);
        return x;
    }

    /// A core's `walk`, as one instruction for each channel.
    template <bool Slopes, class Formula, class Real, int N>
    EDDY_API static auto walk(const Formula& formula, const lattice_keys& keys, const vec<Real, N>& p) {
        return [&formula, keys, p](u32 finish) {
            return routines<recorded>::template core<Slopes>(formula, keys, finish, p);
        };
    }

    /// A plain callable, as one instruction.
    template <class F, int N>
    EDDY_API static auto opaque(const F& f, const vec<real, N>& p) {
        return routines<recorded>::callable(f, p);
    }

    /// Whether a part can be one instruction at these numbers. A shader needs its operations, and so do numbers that
    /// carry derivatives or twins.
    template <class... Results>
    EDDY_API static bool can_call_with(const Results&... results) {
        bool plain = !recorder_now().for_shader;
        array<handle, 2> halves;
        const auto look = [&](const auto& x) {
            plain = plain && !split_pair(x.lanes.id, halves) && !split_twin(x.lanes.id, halves);
        };
        (each_lane(look, results), ...);
        return plain;
    }

    /// A part of a field as one instruction. See part.hpp.
    template <class Part, int N, class Query, class... Before>
    EDDY_API static auto call_part(const Part& part, const vec<real, N>& p, const Query& q, const Before&... before) {
        return routines<recorded>::call_part(part, p, q, before...);
    }

    /// See `measuring_probe`.
    template <int N, class F, class Query>
    EDDY_API static auto function_of(const F& f, const Query& q) {
        return routines<recorded>::template probe<N>(f, q);
    }

    /// `work(p)`, recorded in double. It adds `origin` to p, and reads a field with that summary.
    template <class Point, class Work>
    EDDY_API static auto in_double(const Point& p, const Work& work, const array<double, 4>& origin,
                                   const summary& field) {
        require_doubles(origin, field);
        const auto result = [&] {
            const scoped wide(recorder_now().narrow, recorder_now().for_shader);
            return work(p);
        }();
        return per_lane([](const real& x) { return at(record_math(math_op::narrow, x.lanes.id)); }, result);
    }

    // Twins. See core/twin.hpp.

    template <class Work>
    EDDY_API static auto inside(const enclosing& outer, const Work& work) {
        const scoped within(recorder_now().outer, &outer);
        return work();
    }

    EDDY_RARE static twin<real> halves_of(const real& x) {
        array<handle, 2> halves;
        u64 flags = 0;
        const bool two = split_twin(x.lanes.id, halves, &flags);
        return {at(halves[0]), at(halves[two ? 1 : 0]),
                (flags & twin_flag::enclosed) != 0 ? recorder_now().outer : nullptr, (flags & twin_flag::noisy) != 0};
    }

    EDDY_RARE static real twin_of(const twin<real>& halves) {
        const bool enclosed = halves.outer != nullptr && (halves.outer->world != 0 || halves.outer->shifted);
        const u64 flags = (halves.noisy ? twin_flag::noisy : 0) | (enclosed ? twin_flag::enclosed : 0);
        return at(record_twin(halves.here.lanes.id, halves.there.lanes.id, flags));
    }

private:
    EDDY_RARE static void require_doubles(const array<double, 4>& origin, const summary& field) {
        for (int a = 0; a < 4; ++a) {
            demand(!recorder_now().for_shader || any(detail::repeatable(eddy::abs(origin[a])) * field.cells[a] < 4096),
                   "a shader has no doubles, which so large an offset needs for a callable, a shape, a boundary or a "
                   "compose. Apply the offset to the noise inside it");
        }
    }
    template <class State, class Body>
    EDDY_API static void in_scope(handle condition, int radius, State& state, const Body& body) {
        constexpr int count = sizeof(State) / sizeof(real); // NOLINT(*-sizeof-expression): a State may be one real.
        array<handle, count> values;
        const auto exchange = [&](bool to_state) {
            handle* value = values.at;
            const auto visit = [&](auto& numbers) {
                each_lane([&](auto& x) { (to_state ? x.lanes.id : *value) = to_state ? *value : x.lanes.id, ++value; },
                          numbers);
            };
            if constexpr (requires { state.each_part(visit); }) state.each_part(visit);
            else visit(state);
        };
        exchange(false);
        record_scope(condition, radius, values.at, count, [&](handle opening) {
            exchange(true);
            body(opening);
            exchange(false);
        });
        exchange(true);
    }
};

#undef EDDY_RECORDED

} // namespace eddy::detail::tape
