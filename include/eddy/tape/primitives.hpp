// What each operation computes, on any back end.
#pragma once

#include "../core/math.hpp"
#include "instruction.hpp"

namespace eddy::detail::tape {

/// How packs of each type lie in memory. A word is a float with its bits, and a truth is the float 1 or 0.
template <class X>
struct in_memory {
    using element = precision_t<X>;
    EDDY_INLINE static X load(const element* from) { return X::load(from); }
    EDDY_INLINE static void store(const X& x, element* to) { x.store(to); }
};

template <class Isa>
struct in_memory<word<Isa>> {
    using element = float;
    EDDY_INLINE static word<Isa> load(const float* from) { return to_bits(pack<float, Isa>::load(from)); }
    EDDY_INLINE static void store(const word<Isa>& x, float* to) { from_bits(x).store(to); }
};

template <class T, class Isa>
struct in_memory<mask<T, Isa>> {
    using element = float;
    using Lane = pack<float, Isa>;
    EDDY_INLINE static mask<T, Isa> load(const float* from) { return {(Lane::load(from) > 0).lanes}; }
    EDDY_INLINE static void store(const mask<T, Isa>& x, float* to) { choose(x, Lane(1), Lane(0)).store(to); }
};

/// The operands of one step. With `One` there is a single lane, whatever `count` says.
template <class Isa, bool One>
struct primitive {
    array<lane_input, 3> in;
    void* out;
    int count;

    /// `op` of operands of type `type`. For a `select` that is the type of what it chooses between.
    EDDY_INLINE void run(math_op op, value_type type, u64 bits) const {
        if (type == value_type::f32) on_reals<float>(op);
        else if (type == value_type::f64) on_reals<double>(op);
        else on_bits(op, bits);
    }

    EDDY_INLINE void run(fused_op op, value_type type, u64 bits) const {
        if (type == value_type::f32) fused(op, __builtin_bit_cast(float, static_cast<u32>(bits)));
        else fused(op, __builtin_bit_cast(double, bits));
    }

private:
    using Float = pack<float, Isa>;
    using Word = word<Isa>;
    using Mask = mask<float, Isa>;

    template <class T>
    EDDY_INLINE void on_reals(math_op op) const {
        using R = pack<T, Isa>;
        switch (op) {
        case math_op::add:
            return each<R, R>([](const R& a, const R& b) EDDY_LAMBDA { return a + b; });
        case math_op::subtract:
            return each<R, R>([](const R& a, const R& b) EDDY_LAMBDA { return a - b; });
        case math_op::multiply:
            return each<R, R>([](const R& a, const R& b) EDDY_LAMBDA { return a * b; });
        case math_op::divide:
            return each<R, R>([](const R& a, const R& b) EDDY_LAMBDA { return a / b; });
        case math_op::least:
            return each<R, R>([](const R& a, const R& b) EDDY_LAMBDA { return op::extreme<false>::of(a, b); });
        case math_op::most:
            return each<R, R>([](const R& a, const R& b) EDDY_LAMBDA { return op::extreme<true>::of(a, b); });
        case math_op::sqrt:
            return each<R>([](const R& a) EDDY_LAMBDA { return op::sqrt::of(a); });
        case math_op::floor:
            return each<R>([](const R& a) EDDY_LAMBDA { return op::floor::of(a); });
        case math_op::abs:
            return each<R>([](const R& a) EDDY_LAMBDA { return op::abs::formula(a); });
        case math_op::smoothstep:
            return each<R>([](const R& a) EDDY_LAMBDA { return op::smoothstep::formula(a); });
        case math_op::less:
            return each<R, R>([](const R& a, const R& b) EDDY_LAMBDA { return a < b; });
        case math_op::less_equal:
            return each<R, R>([](const R& a, const R& b) EDDY_LAMBDA { return a <= b; });
        case math_op::select:
            return each<Mask, R, R>([](const Mask& m, const R& a, const R& b) EDDY_LAMBDA { return choose(m, a, b); });
        case math_op::to_int:
            return each<R>([](const R& a) EDDY_LAMBDA { return to_index(a); });
        case math_op::widen:
        case math_op::narrow:
            return each<R>([](const R& a)
                               EDDY_LAMBDA { return convert<std::conditional_t<sizeof(T) == 4, double, float>>(a); });
        default: // A copy, or a float's bits.
            return each<R>([](const R& a) EDDY_LAMBDA { return a; });
        }
    }

    template <class T>
    EDDY_INLINE void fused(fused_op op, T k) const {
        using R = pack<T, Isa>;
        switch (op) {
        case fused_op::mix:
            return each<R, R, R>([](const R& a, const R& b, const R& t) EDDY_LAMBDA { return op::mix::of(a, b, t); });
        case fused_op::multiply_add:
            return each<R, R, R>([](const R& a, const R& b, const R& c) EDDY_LAMBDA { return a * b + c; });
        case fused_op::weighted_add:
            return each<R, R, R>([k](const R& a, const R& b, const R& c) EDDY_LAMBDA { return a * (b * k) + c; });
        case fused_op::modulate:
            return each<R, R, R>([k](const R& a, const R& b, const R& c) EDDY_LAMBDA { return a * (b * k + c); });
        }
    }

    /// Only the second derivatives of cores need most of these.
    EDDY_INLINE void on_bits(math_op op, u64 bits) const {
        switch (op) {
        case math_op::add:
            return each<Word, Word>([](const Word& a, const Word& b) EDDY_LAMBDA { return a + b; });
        case math_op::multiply:
            return each<Word, Word>([](const Word& a, const Word& b) EDDY_LAMBDA { return a * b; });
        case math_op::bit_and:
        case math_op::both: // The bits of 1 and 0 combine as truths do.
            return each<Word, Word>([](const Word& a, const Word& b) EDDY_LAMBDA { return a & b; });
        case math_op::bit_xor:
            return each<Word, Word>([](const Word& a, const Word& b) EDDY_LAMBDA { return a ^ b; });
        case math_op::either:
            return each<Mask, Mask>([](const Mask& a, const Mask& b) EDDY_LAMBDA { return a | b; });
        case math_op::invert:
            return each<Float>([](const Float& a) EDDY_LAMBDA { return 1 - a; });
        case math_op::equal:
            return each<Word, Word>([](const Word& a, const Word& b) EDDY_LAMBDA { return a == b; });
        case math_op::select:
            return each<Mask, Word, Word>([](const Mask& m, const Word& a, const Word& b)
                                              EDDY_LAMBDA { return choose(m, a, b); });
        case math_op::shift_right:
            return each<Word>([bits](const Word& a) EDDY_LAMBDA { return shifted<16>(a, bits); });
        case math_op::to_float:
            return each<Word>([](const Word& a) EDDY_LAMBDA { return to_real<float>(a); });
        case math_op::lookup:
            return each<Word>([entries = reinterpret_cast<const table*>(static_cast<std::uintptr_t>(bits))](
                                  const Word& a) EDDY_LAMBDA { return lookup<float>(*entries, a); });
        default: // A copy, or the float with a word's bits.
            return each<Float>([](const Float& a) EDDY_LAMBDA { return a; });
        }
    }

    template <int By>
    EDDY_INLINE static Word shifted(const Word& a, u64 bits) {
        if constexpr (By == 0) return a;
        else return shifted<By / 2>((bits & By) != 0 ? a.template shifted_right<By>() : a, bits);
    }

    template <class X>
    EDDY_INLINE static X load(const lane_input& from, int i) {
        return in_memory<X>::load(static_cast<const typename in_memory<X>::element*>(from.numbers) + (i & from.mask));
    }

    /// Stores `f` of operands of the types A.
    template <class... A, class F>
    EDDY_INLINE void each(const F& f) const {
        each_of<A...>(f, std::make_integer_sequence<int, sizeof...(A)>{});
    }

    template <class... A, class F, int... K>
    EDDY_INLINE void each_of(const F& f, std::integer_sequence<int, K...> /*operands*/) const {
        // Copies, because for all the compiler knows, stores to the output could change the members.
        const primitive self = *this;
        int i = 0;
        do {
            const auto r = f(load<A>(self.in[K], i)...);
            using stored_as = in_memory<std::remove_const_t<decltype(r)>>;
            stored_as::store(r, static_cast<typename stored_as::element*>(self.out) + i);
            i += Isa::width;
        } while (!One && i < self.count);
    }
};

/// One number of any type, as a primitive reads and writes it.
union cell {
    float narrow;
    double wide;
};

EDDY_API inline cell cell_of(value_type type, u64 bits) {
    cell c;
    if (type == value_type::f64) c.wide = __builtin_bit_cast(double, bits);
    else c.narrow = __builtin_bit_cast(float, static_cast<u32>(bits));
    return c;
}

/// Which operand's type `primitive::run` is told.
EDDY_API constexpr int typed_operand(bool selects) { return selects ? 1 : 0; }

} // namespace eddy::detail::tape
