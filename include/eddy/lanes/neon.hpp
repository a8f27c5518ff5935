// NEON on AArch64: four lanes.
#pragma once

#include "compiler.hpp"
#include "table.hpp"

#if defined(EDDY_NEON)
#include <arm_neon.h>

#define EDDY_OP EDDY_API static

EDDY_PRECISE_BEGIN
namespace eddy::detail {

struct neon {
    static constexpr int width = 4;
    struct f32 {
        float32x4_t v;
    };
    struct f64 {
        float64x2_t low, high;
    };
    struct i32 {
        uint32x4_t v;
    };
    using mask = i32;

    template <class Kernel>
    EDDY_FLAT EDDY_APART static void enter(const Kernel& kernel) {
        kernel.template run<neon>();
    }

    EDDY_OP void splat(f32& r, float a) { r.v = vdupq_n_f32(a); }
    EDDY_OP void splat(f64& r, double a) { r.low = r.high = vdupq_n_f64(a); }
    EDDY_OP void splat(i32& r, u32 a) { r.v = vdupq_n_u32(a); }
    EDDY_OP void load(f32& r, const float* from) { r.v = vld1q_f32(from); }
    EDDY_OP void load(f64& r, const double* from) { r = {vld1q_f64(from), vld1q_f64(from + 2)}; }
    EDDY_OP void store(float* to, const f32& a) { vst1q_f32(to, a.v); }
    EDDY_OP void store(double* to, const f64& a) {
        vst1q_f64(to, a.low);
        vst1q_f64(to + 2, a.high);
    }

    EDDY_OP void add(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r.v, vaddq_f32(a.v, b.v)); }
    EDDY_OP void sub(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r.v, vsubq_f32(a.v, b.v)); }
    EDDY_OP void mul(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r.v, vmulq_f32(a.v, b.v)); }
    EDDY_OP void add(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, vaddq_f64, a, b); }
    EDDY_OP void sub(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, vsubq_f64, a, b); }
    EDDY_OP void mul(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, vmulq_f64, a, b); }
    EDDY_OP void add(i32& r, const i32& a, const i32& b) { r.v = vaddq_u32(a.v, b.v); }
    EDDY_OP void mul(i32& r, const i32& a, const i32& b) { r.v = vmulq_u32(a.v, b.v); }
    EDDY_OP void bit_and(i32& r, const i32& a, const i32& b) { r.v = vandq_u32(a.v, b.v); }
    EDDY_OP void bit_xor(i32& r, const i32& a, const i32& b) { r.v = veorq_u32(a.v, b.v); }
    EDDY_OP void both(i32& r, const i32& a, const i32& b) { r.v = vandq_u32(a.v, b.v); }
    EDDY_OP void either(i32& r, const i32& a, const i32& b) { r.v = vorrq_u32(a.v, b.v); }
    EDDY_OP void equal(i32& r, const i32& a, const i32& b) { r.v = vceqq_u32(a.v, b.v); }
    EDDY_OP void div(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r.v, vdivq_f32(unique(a.v), unique(b.v))); }
    EDDY_OP void div(f64& r, const f64& a, const f64& b) {
        EDDY_ROUNDED(r.low, vdivq_f64(unique(a.low), unique(b.low)));
        EDDY_ROUNDED(r.high, vdivq_f64(unique(a.high), unique(b.high)));
    }
    EDDY_OP void sqrt(f32& r, const f32& a) { EDDY_ROUNDED(r.v, vsqrtq_f32(a.v)); }
    EDDY_OP void sqrt(f64& r, const f64& a) {
        EDDY_ROUNDED(r.low, vsqrtq_f64(a.low));
        EDDY_ROUNDED(r.high, vsqrtq_f64(a.high));
    }
    EDDY_OP void floor(f32& r, const f32& a) { r.v = vrndmq_f32(a.v); }
    EDDY_OP void floor(f64& r, const f64& a) { r = {vrndmq_f64(a.low), vrndmq_f64(a.high)}; }

    // NEON's own minimum and maximum treat NaN differently from `a < b ? a : b`.
    template <class Real>
    EDDY_OP void lesser(Real& r, const Real& a, const Real& b) {
        mask m;
        less(m, a, b);
        select(r, m, a, b);
    }
    template <class Real>
    EDDY_OP void greater(Real& r, const Real& a, const Real& b) {
        mask m;
        less(m, b, a);
        select(r, m, a, b);
    }

    EDDY_OP void less(mask& r, const f32& a, const f32& b) { r.v = vcltq_f32(a.v, b.v); }
    EDDY_OP void less_equal(mask& r, const f32& a, const f32& b) { r.v = vcleq_f32(a.v, b.v); }
    EDDY_OP void less(mask& r, const f64& a, const f64& b) {
        r.v = low_words(vcltq_f64(a.low, b.low), vcltq_f64(a.high, b.high));
    }
    EDDY_OP void less_equal(mask& r, const f64& a, const f64& b) {
        r.v = low_words(vcleq_f64(a.low, b.low), vcleq_f64(a.high, b.high));
    }
    EDDY_OP void invert(mask& r, const mask& a) { r.v = vmvnq_u32(a.v); }
    EDDY_OP bool any(const mask& a) { return vmaxvq_u32(a.v) != 0; }

    EDDY_OP void select(f32& r, const mask& m, const f32& a, const f32& b) { r.v = vbslq_f32(m.v, a.v, b.v); }
    EDDY_OP void select(i32& r, const mask& m, const i32& a, const i32& b) { r.v = vbslq_u32(m.v, a.v, b.v); }
    EDDY_OP void select(f64& r, const mask& m, const f64& a, const f64& b) {
        r.low = vbslq_f64(vreinterpretq_u64_u32(vzip1q_u32(m.v, m.v)), a.low, b.low);
        r.high = vbslq_f64(vreinterpretq_u64_u32(vzip2q_u32(m.v, m.v)), a.high, b.high);
    }

    template <int Bits>
    EDDY_OP void shift_right(i32& r, const i32& a) {
        r.v = vshrq_n_u32(a.v, Bits);
    }
    EDDY_OP void to_int(i32& r, const f32& a) {
        const uint32x4_t fits = vcltq_f32(a.v, vdupq_n_f32(0x1p31F));
        r.v = vbslq_u32(fits, vreinterpretq_u32_s32(vcvtq_s32_f32(unique(a.v))), vdupq_n_u32(0x80000000));
    }
    EDDY_OP void to_float(f32& r, const i32& a) { EDDY_ROUNDED(r.v, vcvtq_f32_s32(vreinterpretq_s32_u32(a.v))); }
    EDDY_OP void to_bits(i32& r, const f32& a) { r.v = vreinterpretq_u32_f32(a.v); }
    EDDY_OP void to_bits(i32& r, const f64& a) {
        r.v = low_words(vreinterpretq_u64_f64(a.low), vreinterpretq_u64_f64(a.high));
    }
    EDDY_OP void from_bits(f32& r, const i32& a) { r.v = vreinterpretq_f32_u32(a.v); }
    EDDY_OP void widen(f64& r, const f32& a) { r = {vcvt_f64_f32(vget_low_f32(a.v)), vcvt_high_f64_f32(a.v)}; }
    EDDY_OP void narrow(f32& r, const f64& a) { EDDY_ROUNDED(r.v, vcvt_high_f32_f64(vcvt_f32_f64(a.low), a.high)); }
    EDDY_OP void lookup(f32& r, const i32& index, const table& t) {
        const uint8x16_t biased = vqtbl1q_u8(vld1q_u8(t.bytes), vreinterpretq_u8_u32(index.v));
        EDDY_ROUNDED(r.v, vsubq_f32(vreinterpretq_f32_u8(biased), vdupq_n_f32(t.bias)));
    }

private:
    template <class Register>
    EDDY_OP Register unique(Register a) {
        EDDY_UNIQUE(a);
        return a;
    }
    EDDY_OP uint32x4_t low_words(uint64x2_t low, uint64x2_t high) {
        return vuzp1q_u32(vreinterpretq_u32_u64(low), vreinterpretq_u32_u64(high));
    }
};

} // namespace eddy::detail
EDDY_PRECISE_END

#undef EDDY_OP
#endif
