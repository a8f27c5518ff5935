// The back end that records operations in place of doing them. Operations on constants are done at once.
#pragma once

#include "../lanes/pack.hpp"
#include "definitions.hpp"

#include <bit>
#include <concepts>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

namespace eddy::detail::shader {

/// A recorded value of type T: float, u32 or bool.
template <class T>
struct handle {
    int id;
};

template <class T>
inline constexpr type type_of = std::same_as<T, float> ? type::real
                                : std::same_as<T, u32> ? type::word
                                                       : type::truth;

/// The values in a struct that holds nothing but traced numbers, in the order they are declared.
template <class Numbers>
std::vector<int> ids_of(const Numbers& numbers) {
    std::vector<int> ids(sizeof(Numbers) / sizeof(handle<float>));
    std::memcpy(ids.data(), &numbers, sizeof numbers);
    return ids;
}

template <class Numbers>
void set_ids(Numbers& numbers, const std::vector<int>& ids) {
    static_assert(std::is_trivially_copyable_v<Numbers>);
    std::memcpy(static_cast<void*>(&numbers), ids.data(), sizeof numbers);
}

template <class T>
int constant_id(T x) {
    if constexpr (std::same_as<T, bool>) return steps().constant(type::truth, x ? 1 : 0);
    else return steps().constant(type_of<T>, std::bit_cast<u32>(x));
}

template <class T>
bool is_known(handle<T> a) {
    return steps()[a.id].is == role::constant;
}

template <class T>
T known(handle<T> a) {
    if constexpr (std::same_as<T, bool>) return steps()[a.id].bits != 0;
    else return std::bit_cast<T>(steps()[a.id].bits);
}

template <class T>
bool equals(handle<T> a, int x) {
    return is_known(a) && known(a) == static_cast<T>(x);
}

/// Records `op`, or if the operands are known, has `work_out` find the result.
template <class R, class WorkOut, class... A>
int recorded(const operation& op, const WorkOut& work_out, handle<A>... a) {
    if (!(is_known(a) && ...))
        return steps().shared({.is = role::expression, .of = type_of<R>, .operands = {a.id...}, .op = &op});
    R r{};
    work_out(r, known(a)...);
    return constant_id(r);
}

// Defines the operation `name`, as `scalar` has it. The other arguments are those of an `operation`.
#define EDDY_TRACED(name, ...)                                                                                         \
    static constexpr operation name##_text{__VA_ARGS__};                                                               \
    template <class R, class... A>                                                                                     \
    EDDY_APART static void name(handle<R>& r, handle<A>... a) {                                                        \
        r.id = recorded<R>(name##_text, [](R& to, A... from) { scalar::name(to, from...); }, a...);                    \
    }

struct plainly_traced {
    EDDY_TRACED(add, "%0 + %1", 6)
    EDDY_TRACED(sub, "%0 - %1", 6)
    EDDY_TRACED(mul, "%0 * %1", 5)
    EDDY_TRACED(div, "%0 / %1", 5)
    EDDY_TRACED(sqrt, "sqrt(%0)")
    EDDY_TRACED(floor, "floor(%0)")
    EDDY_TRACED(lesser, "min(%0, %1)")
    EDDY_TRACED(greater, "max(%0, %1)")
    EDDY_TRACED(less, "%0 < %1", 9)
    EDDY_TRACED(less_equal, "%0 <= %1", 9)
    EDDY_TRACED(equal, "%0 == %1", 9)
    EDDY_TRACED(both, "%0 && %1", 14)
    EDDY_TRACED(either, "%0 || %1", 15)
    EDDY_TRACED(invert, "!%0", 3)
    EDDY_TRACED(select, "%0 ? %1 : %2", 16)
    EDDY_TRACED(bit_and, "%0 & %1", 11)
    EDDY_TRACED(bit_xor, "%0 ^ %1", 12)
    EDDY_TRACED(to_int, "abs(%0) < 2147483648.0 ? uint(int(%0)) : 0x80000000u", 16)
    EDDY_TRACED(to_float, "float(int(%0))")
    EDDY_TRACED(to_bits, "floatBitsToUint(%0)", 0, "asuint(%0)")
    EDDY_TRACED(from_bits, "uintBitsToFloat(%0)", 0, "asfloat(%0)")
};

#undef EDDY_TRACED

/// Dual numbers multiply by many zeros and ones. Leaving those out changes no finite result.
struct traced : plainly_traced {
    static constexpr int width = 0;
    using f32 = handle<float>;
    using f64 = handle<double>;
    using i32 = handle<u32>;
    using mask = handle<bool>;
    using real = pack<float, traced>;

    template <class T>
    EDDY_APART static void splat(handle<T>& r, T a) {
        r.id = constant_id(a);
    }

    template <class T>
    EDDY_APART static void add(handle<T>& r, handle<T> a, handle<T> b) {
        if (equals(a, 0) || equals(b, 0)) r = equals(a, 0) ? b : a;
        else plainly_traced::add(r, a, b);
    }

    EDDY_APART static void sub(f32& r, f32 a, f32 b) {
        static constexpr operation negate{"-%0", 3};
        if (equals(b, 0)) r = a;
        else if (equals(a, 0)) r.id = recorded<float>(negate, [](float& to, float x) { to = -x; }, b);
        else plainly_traced::sub(r, a, b);
    }

    template <class T>
    EDDY_APART static void mul(handle<T>& r, handle<T> a, handle<T> b) {
        if (equals(a, 0) || equals(b, 1)) r = a;
        else if (equals(b, 0) || equals(a, 1)) r = b;
        else plainly_traced::mul(r, a, b);
    }

    EDDY_APART static void bit_xor(i32& r, i32 a, i32 b) {
        if (equals(a, 0)) r = b;
        else plainly_traced::bit_xor(r, a, b);
    }

    template <class T>
    EDDY_APART static void select(handle<T>& r, mask m, handle<T> a, handle<T> b) {
        if (is_known(m) || a.id == b.id) r = a.id == b.id || known(m) ? a : b;
        else plainly_traced::select(r, m, a, b);
    }

    /// Kernels take |x| by clearing its sign bit, which reads better as `abs`.
    EDDY_APART static void from_bits(f32& r, i32 a) {
        static constexpr operation abs{"abs(%0)"};
        const node masked = steps()[a.id];
        if (masked.op == &bit_and_text && equals(i32{masked.operands[1]}, 0x7FFFFFFF) &&
            steps()[masked.operands[0]].op == &to_bits_text) {
            r.id =
                steps().shared({.is = role::expression, .operands = steps()[masked.operands[0]].operands, .op = &abs});
        } else {
            plainly_traced::from_bits(r, a);
        }
    }

    template <int Bits>
    EDDY_APART static void shift_right(i32& r, i32 a) {
        static constexpr operation shift{"%0 >> %1", 7};
        r.id = recorded<u32>(shift, [](u32& to, u32 x, u32 by) { to = x >> by; }, a, i32{constant_id(u32{Bits})});
    }

    EDDY_APART static void lookup(f32& r, i32 index, const table& entries) {
        static constexpr operation entry{"%t[%0]"};
        r.id = steps().shared(
            {.is = role::expression, .operands = {index.id}, .bits = table_number(entries), .op = &entry});
    }

    template <class State, class Body>
    static void for_offsets(int radius, State& state, const Body& body) {
        in_block({.is = role::loop, .bits = static_cast<u32>(radius)}, state, [&](int counter) {
            real offset;
            offset.lanes.id = counter;
            body(offset);
        });
    }

    template <class Mask, class State, class Body>
    static void if_needed(const Mask& needed, State& state, const Body& body) {
        in_block({.is = role::branch, .operands = {needed.lanes.id}}, state, [&](int /*opening*/) { body(); });
    }

    /// `core.noise(at, p)`, as a call. All that differs between seeds, octaves and channels is a parameter.
    template <class Core, class Site, class Point>
    EDDY_APART static auto outlined(const Core& core, Site at, Point p, bool slopes) {
        recording body;
        std::vector<int> arguments;
        const auto pass = [&](const char* name, type of, auto& numbers) {
            const std::vector<int> ids = ids_of(numbers);
            arguments.insert(arguments.end(), ids.begin(), ids.end());
            set_ids(numbers, body.inputs(name, of, static_cast<int>(ids.size())));
        };
        pass("p", type::real, p);
        pass("key", type::word, at.key);
        pass("channel", type::word, at.finish);
        if (at.wraps_anywhere()) {
            pass("period", type::real, at.cells);
            pass("per_period", type::real, at.inverse);
        }
        auto result = [&] {
            const scoped inside(current_function, body);
            return core.noise(at, p);
        }();
        std::vector<int> ids = ids_of(result);
        const std::string name =
            Core::name + std::to_string(p.size()) + (at.wraps_anywhere() ? "_tiled" : "") + (slopes ? "_slopes" : "");
        const int call =
            steps().shared({.is = role::call, .operands = arguments, .bits = helper_number(name, body, ids)});
        for (u32 k = 0; k < ids.size(); ++k)
            ids[k] = steps().shared({.is = role::result, .operands = {call}, .bits = k});
        set_ids(result, ids);
        return result;
    }

private:
    template <class State, class Body>
    static void in_block(const node& opening, State& state, const Body& body) {
        set_ids(state, steps().in_block(opening, ids_of(state), [&](int id, const std::vector<int>& values) {
            set_ids(state, values);
            body(id);
            return ids_of(state);
        }));
    }
};

} // namespace eddy::detail::shader
