// Two registers of a back end as one pack.
//
// Noise is a long chain of dependent operations. Two chains side by side keep more of the processor's units
// busy, and they halve the cost of loops and calls.
#pragma once

#include "compiler.hpp"
#include "table.hpp"

namespace eddy::detail {

template <class Half>
struct halves {
    Half low;
    Half high;
};

#define EDDY_PAIRED(name)                                                                                              \
    template <class R, class... A>                                                                                     \
    EDDY_INLINE static void name(R& r, const A&... a) {                                                                \
        Isa::name(r.low, a.low...);                                                                                    \
        Isa::name(r.high, a.high...);                                                                                  \
    }

template <class Isa, class Half>
struct paired {
    using half = Half; ///< The back end for one such register alone.
    static constexpr int width = 2 * Isa::width;
    using f32 = halves<typename Isa::f32>;
    using f64 = halves<typename Isa::f64>;
    using i32 = halves<typename Isa::i32>;
    using mask = halves<typename Isa::mask>;

    template <class Kernel>
    EDDY_API static void enter(const Kernel& kernel) {
        Isa::template enter<paired>(kernel);
    }

    template <class R, class T>
    EDDY_INLINE static void splat(R& r, T a) {
        Isa::splat(r.low, a);
        Isa::splat(r.high, a);
    }
    template <class R, class T>
    EDDY_INLINE static void load(R& r, const T* from) {
        Isa::load(r.low, from);
        Isa::load(r.high, from + Isa::width);
    }
    template <class T, class A>
    EDDY_INLINE static void store(T* to, const A& a) {
        Isa::store(to, a.low);
        Isa::store(to + Isa::width, a.high);
    }
    EDDY_INLINE static bool any(const mask& a) {
        typename Isa::mask joined;
        Isa::either(joined, a.low, a.high);
        return Isa::any(joined);
    }
    template <int Bits>
    EDDY_INLINE static void shift_right(i32& r, const i32& a) {
        Isa::template shift_right<Bits>(r.low, a.low);
        Isa::template shift_right<Bits>(r.high, a.high);
    }
    EDDY_INLINE static void lookup(f32& r, const i32& index, const table& t) {
        Isa::lookup(r.low, index.low, t);
        Isa::lookup(r.high, index.high, t);
    }

    EDDY_PAIRED(add)
    EDDY_PAIRED(sub)
    EDDY_PAIRED(mul)
    EDDY_PAIRED(div)
    EDDY_PAIRED(sqrt)
    EDDY_PAIRED(floor)
    EDDY_PAIRED(lesser)
    EDDY_PAIRED(greater)
    EDDY_PAIRED(less)
    EDDY_PAIRED(less_equal)
    EDDY_PAIRED(equal)
    EDDY_PAIRED(both)
    EDDY_PAIRED(either)
    EDDY_PAIRED(invert)
    EDDY_PAIRED(select)
    EDDY_PAIRED(bit_and)
    EDDY_PAIRED(bit_xor)
    EDDY_PAIRED(to_int)
    EDDY_PAIRED(to_float)
    EDDY_PAIRED(to_bits)
    EDDY_PAIRED(from_bits)
    EDDY_PAIRED(widen)
    EDDY_PAIRED(narrow)
};

#undef EDDY_PAIRED

} // namespace eddy::detail
