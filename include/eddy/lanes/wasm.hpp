// WebAssembly SIMD128, for builds with -msimd128: four lanes.
#pragma once

#include "compiler.hpp"
#include "table.hpp"

#if defined(EDDY_WASM)
#include <wasm_simd128.h>

#define EDDY_OP EDDY_API static

namespace eddy::detail {

struct wasm {
    static constexpr int width = 4;
    struct f32 {
        v128_t v;
    };
    struct f64 {
        v128_t low, high;
    };
    struct i32 {
        v128_t v;
    };
    using mask = i32;

    template <class Kernel>
    EDDY_FLAT EDDY_APART static void enter(const Kernel& kernel) {
        kernel.template run<wasm>();
    }

    EDDY_OP void splat(f32& r, float a) { r.v = wasm_f32x4_splat(a); }
    EDDY_OP void splat(f64& r, double a) { r.low = r.high = wasm_f64x2_splat(a); }
    EDDY_OP void splat(i32& r, u32 a) { r.v = wasm_u32x4_splat(a); }
    EDDY_OP void load(f32& r, const float* from) { r.v = wasm_v128_load(from); }
    EDDY_OP void load(f64& r, const double* from) { r = {wasm_v128_load(from), wasm_v128_load(from + 2)}; }
    EDDY_OP void store(float* to, const f32& a) { wasm_v128_store(to, a.v); }
    EDDY_OP void store(double* to, const f64& a) {
        wasm_v128_store(to, a.low);
        wasm_v128_store(to + 2, a.high);
    }

    EDDY_OP void add(f32& r, const f32& a, const f32& b) { r.v = rounded(wasm_f32x4_add(a.v, b.v)); }
    EDDY_OP void sub(f32& r, const f32& a, const f32& b) { r.v = rounded(wasm_f32x4_sub(a.v, b.v)); }
    EDDY_OP void mul(f32& r, const f32& a, const f32& b) { r.v = rounded(wasm_f32x4_mul(a.v, b.v)); }
    EDDY_OP void add(f64& r, const f64& a, const f64& b) {
        r = {rounded(wasm_f64x2_add(a.low, b.low)), rounded(wasm_f64x2_add(a.high, b.high))};
    }
    EDDY_OP void sub(f64& r, const f64& a, const f64& b) {
        r = {rounded(wasm_f64x2_sub(a.low, b.low)), rounded(wasm_f64x2_sub(a.high, b.high))};
    }
    EDDY_OP void mul(f64& r, const f64& a, const f64& b) {
        r = {rounded(wasm_f64x2_mul(a.low, b.low)), rounded(wasm_f64x2_mul(a.high, b.high))};
    }
    EDDY_OP void add(i32& r, const i32& a, const i32& b) { r.v = wasm_i32x4_add(a.v, b.v); }
    EDDY_OP void mul(i32& r, const i32& a, const i32& b) { r.v = wasm_i32x4_mul(a.v, b.v); }
    EDDY_OP void bit_and(i32& r, const i32& a, const i32& b) { r.v = wasm_v128_and(a.v, b.v); }
    EDDY_OP void bit_xor(i32& r, const i32& a, const i32& b) { r.v = wasm_v128_xor(a.v, b.v); }
    EDDY_OP void both(i32& r, const i32& a, const i32& b) { r.v = wasm_v128_and(a.v, b.v); }
    EDDY_OP void either(i32& r, const i32& a, const i32& b) { r.v = wasm_v128_or(a.v, b.v); }
    EDDY_OP void equal(i32& r, const i32& a, const i32& b) { r.v = wasm_i32x4_eq(a.v, b.v); }
    EDDY_OP void div(f32& r, const f32& a, const f32& b) { r.v = rounded(wasm_f32x4_div(unique(a.v), unique(b.v))); }
    EDDY_OP void div(f64& r, const f64& a, const f64& b) {
        r.low = rounded(wasm_f64x2_div(unique(a.low), unique(b.low)));
        r.high = rounded(wasm_f64x2_div(unique(a.high), unique(b.high)));
    }
    EDDY_OP void sqrt(f32& r, const f32& a) { r.v = rounded(wasm_f32x4_sqrt(a.v)); }
    EDDY_OP void sqrt(f64& r, const f64& a) { r = {rounded(wasm_f64x2_sqrt(a.low)), rounded(wasm_f64x2_sqrt(a.high))}; }
    EDDY_OP void floor(f32& r, const f32& a) { r.v = wasm_f32x4_floor(a.v); }
    EDDY_OP void floor(f64& r, const f64& a) { r = {wasm_f64x2_floor(a.low), wasm_f64x2_floor(a.high)}; }

    // pmin(b, a) is `a < b ? a : b`.
    EDDY_OP void lesser(f32& r, const f32& a, const f32& b) { r.v = wasm_f32x4_pmin(b.v, a.v); }
    EDDY_OP void lesser(f64& r, const f64& a, const f64& b) {
        r = {rounded(wasm_f64x2_pmin(b.low, a.low)), rounded(wasm_f64x2_pmin(b.high, a.high))};
    }
    EDDY_OP void greater(f32& r, const f32& a, const f32& b) { r.v = wasm_f32x4_pmax(b.v, a.v); }
    EDDY_OP void greater(f64& r, const f64& a, const f64& b) {
        r = {rounded(wasm_f64x2_pmax(b.low, a.low)), rounded(wasm_f64x2_pmax(b.high, a.high))};
    }

    EDDY_OP void less(mask& r, const f32& a, const f32& b) { r.v = wasm_f32x4_lt(a.v, b.v); }
    EDDY_OP void less_equal(mask& r, const f32& a, const f32& b) { r.v = wasm_f32x4_le(a.v, b.v); }
    EDDY_OP void less(mask& r, const f64& a, const f64& b) {
        to_bits(r, f64{wasm_f64x2_lt(a.low, b.low), wasm_f64x2_lt(a.high, b.high)});
    }
    EDDY_OP void less_equal(mask& r, const f64& a, const f64& b) {
        to_bits(r, f64{wasm_f64x2_le(a.low, b.low), wasm_f64x2_le(a.high, b.high)});
    }
    EDDY_OP void invert(mask& r, const mask& a) { r.v = wasm_v128_not(a.v); }
    EDDY_OP bool any(const mask& a) { return wasm_v128_any_true(a.v); }

    EDDY_OP void select(f32& r, const mask& m, const f32& a, const f32& b) { r.v = wasm_v128_bitselect(a.v, b.v, m.v); }
    EDDY_OP void select(i32& r, const mask& m, const i32& a, const i32& b) { r.v = wasm_v128_bitselect(a.v, b.v, m.v); }
    EDDY_OP void select(f64& r, const mask& m, const f64& a, const f64& b) {
        r.low = wasm_v128_bitselect(a.low, b.low, wasm_i64x2_extend_low_i32x4(m.v));
        r.high = wasm_v128_bitselect(a.high, b.high, wasm_i64x2_extend_high_i32x4(m.v));
    }

    template <int Bits>
    EDDY_OP void shift_right(i32& r, const i32& a) {
        r.v = wasm_u32x4_shr(a.v, Bits);
    }
    EDDY_OP void to_int(i32& r, const f32& a) {
        const v128_t fits = wasm_f32x4_lt(a.v, wasm_f32x4_splat(0x1p31F));
        r.v = wasm_v128_bitselect(wasm_i32x4_trunc_sat_f32x4(a.v), wasm_u32x4_splat(0x80000000), fits);
    }
    EDDY_OP void to_float(f32& r, const i32& a) { r.v = rounded(wasm_f32x4_convert_i32x4(a.v)); }
    EDDY_OP void to_bits(i32& r, const f32& a) { r.v = a.v; }
    EDDY_OP void to_bits(i32& r, const f64& a) { r.v = wasm_i32x4_shuffle(a.low, a.high, 0, 2, 4, 6); }
    EDDY_OP void from_bits(f32& r, const i32& a) { r.v = a.v; }
    EDDY_OP void widen(f64& r, const f32& a) {
        r.low = wasm_f64x2_promote_low_f32x4(a.v);
        r.high = wasm_f64x2_promote_low_f32x4(wasm_i64x2_shuffle(a.v, a.v, 1, 1));
    }
    EDDY_OP void narrow(f32& r, const f64& a) {
        const v128_t low = wasm_f32x4_demote_f64x2_zero(a.low);
        const v128_t high = wasm_f32x4_demote_f64x2_zero(a.high);
        r.v = rounded(wasm_i64x2_shuffle(low, high, 0, 2));
    }
    EDDY_OP void lookup(f32& r, const i32& index, const table& t) {
        const v128_t biased = wasm_i8x16_swizzle(wasm_v128_load(t.bytes), index.v);
        r.v = rounded(wasm_f32x4_sub(biased, wasm_f32x4_splat(t.bias)));
    }

private:
    /// Clang has no `asm` operand for vectors here. It cannot see through this shuffle either, which moves nothing.
    /// Its bytes are a quarter of a kernel's. A build that has no flag which lets the compiler regroup or fuse
    /// arithmetic can say so with EDDY_STRICT_MATH, since Clang has no macro that tells.
    EDDY_OP v128_t rounded(v128_t a) {
#if defined(EDDY_STRICT_MATH) && !defined(__FAST_MATH__)
        return a;
#else
        return wasm_i32x4_shuffle(a, a, 0, 1, 2, 3);
#endif
    }

    EDDY_OP v128_t unique(v128_t a) {
        int zero = 0;
        EDDY_UNIQUE(zero);
        return wasm_v128_xor(a, wasm_i32x4_splat(zero));
    }
};

} // namespace eddy::detail

#undef EDDY_OP
#endif
