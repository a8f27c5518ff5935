// AVX-512, foundation instructions only: sixteen lanes.
#pragma once

#include "compiler.hpp"
#include "table.hpp"
#include "x86.hpp"

#if defined(EDDY_X86)
#define EDDY_OP EDDY_API EDDY_TARGET("avx512f") static

// GCC 12's own intrinsics start from a deliberately undefined register, and then warn of it.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#endif

EDDY_PRECISE_BEGIN
namespace eddy::detail {

template <class Passing>
struct avx512 {
    static constexpr int width = 16;
    struct f32 : Passing {
        EDDY_WIDE(__m512) v;
    };
    struct f64 {
        EDDY_WIDE(__m512d) low, high;
    };
    struct i32 : Passing {
        EDDY_WIDE(__m512i) v;
    };
    using mask = __mmask16;

    template <class Lanes = avx512, class Kernel>
    EDDY_FLAT EDDY_APART EDDY_TARGET("avx512f") static void enter(const Kernel& kernel) {
        kernel.template run<Lanes>();
    }

    EDDY_OP void splat(f32& r, float a) { r.v = _mm512_set1_ps(a); }
    EDDY_OP void splat(f64& r, double a) { r.low = r.high = _mm512_set1_pd(a); }
    EDDY_OP void splat(i32& r, u32 a) { r.v = _mm512_set1_epi32(static_cast<int>(a)); }
    EDDY_OP void load(f32& r, const float* from) { r.v = _mm512_loadu_ps(from); }
    EDDY_OP void load(f64& r, const double* from) {
        r.low = _mm512_loadu_pd(from);
        r.high = _mm512_loadu_pd(from + 8);
    }
    EDDY_OP void store(float* to, const f32& a) { _mm512_storeu_ps(to, a.v); }
    EDDY_OP void store(double* to, const f64& a) {
        _mm512_storeu_pd(to, a.low);
        _mm512_storeu_pd(to + 8, a.high);
    }

    EDDY_OP void add(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r.v, _mm512_add_ps(a.v, b.v)); }
    EDDY_OP void sub(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r.v, _mm512_sub_ps(a.v, b.v)); }
    EDDY_OP void mul(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r.v, _mm512_mul_ps(a.v, b.v)); }
    EDDY_OP void add(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, _mm512_add_pd, a, b); }
    EDDY_OP void sub(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, _mm512_sub_pd, a, b); }
    EDDY_OP void mul(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, _mm512_mul_pd, a, b); }
    EDDY_OP void add(i32& r, const i32& a, const i32& b) { r.v = _mm512_add_epi32(a.v, b.v); }
    EDDY_OP void mul(i32& r, const i32& a, const i32& b) { r.v = _mm512_mullo_epi32(a.v, b.v); }
    EDDY_OP void bit_and(i32& r, const i32& a, const i32& b) { r.v = _mm512_and_si512(a.v, b.v); }
    EDDY_OP void bit_xor(i32& r, const i32& a, const i32& b) { r.v = _mm512_xor_si512(a.v, b.v); }
    EDDY_OP void lesser(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r.v, _mm512_min_ps(a.v, b.v)); }
    EDDY_OP void lesser(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, _mm512_min_pd, a, b); }
    EDDY_OP void greater(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r.v, _mm512_max_ps(a.v, b.v)); }
    EDDY_OP void greater(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, _mm512_max_pd, a, b); }
    EDDY_OP void div(f32& r, const f32& a, const f32& b) { EDDY_VEX_DIV(_mm512, ps, r.v, a.v, b.v); }
    EDDY_OP void div(f64& r, const f64& a, const f64& b) {
        EDDY_VEX_DIV(_mm512, pd, r.low, a.low, b.low);
        EDDY_VEX_DIV(_mm512, pd, r.high, a.high, b.high);
    }
    EDDY_OP void sqrt(f32& r, const f32& a) { EDDY_VEX_SQRT(_mm512, ps, r.v, a.v); }
    EDDY_OP void sqrt(f64& r, const f64& a) {
        EDDY_VEX_SQRT(_mm512, pd, r.low, a.low);
        EDDY_VEX_SQRT(_mm512, pd, r.high, a.high);
    }
    EDDY_OP void floor(f32& r, const f32& a) { EDDY_ROUNDED(r.v, _mm512_floor_ps(a.v)); }
    EDDY_OP void floor(f64& r, const f64& a) {
        r.low = _mm512_floor_pd(a.low);
        r.high = _mm512_floor_pd(a.high);
    }

    EDDY_OP void less(mask& r, const f32& a, const f32& b) { r = _mm512_cmp_ps_mask(a.v, b.v, _CMP_LT_OQ); }
    EDDY_OP void less(mask& r, const f64& a, const f64& b) {
        r = _mm512_kunpackb(_mm512_cmp_pd_mask(a.high, b.high, _CMP_LT_OQ),
                            _mm512_cmp_pd_mask(a.low, b.low, _CMP_LT_OQ));
    }
    EDDY_OP void less_equal(mask& r, const f32& a, const f32& b) { r = _mm512_cmp_ps_mask(a.v, b.v, _CMP_LE_OQ); }
    EDDY_OP void less_equal(mask& r, const f64& a, const f64& b) {
        r = _mm512_kunpackb(_mm512_cmp_pd_mask(a.high, b.high, _CMP_LE_OQ),
                            _mm512_cmp_pd_mask(a.low, b.low, _CMP_LE_OQ));
    }
    EDDY_OP void equal(mask& r, const i32& a, const i32& b) { r = _mm512_cmpeq_epi32_mask(a.v, b.v); }
    EDDY_OP void both(mask& r, mask a, mask b) { r = _mm512_kand(a, b); }
    EDDY_OP void either(mask& r, mask a, mask b) { r = _mm512_kor(a, b); }
    EDDY_OP void invert(mask& r, mask a) { r = _mm512_knot(a); }
    EDDY_OP bool any(mask a) { return a != 0; }

    EDDY_OP void select(f32& r, mask m, const f32& a, const f32& b) { r.v = _mm512_mask_blend_ps(m, b.v, a.v); }
    EDDY_OP void select(i32& r, mask m, const i32& a, const i32& b) { r.v = _mm512_mask_blend_epi32(m, b.v, a.v); }
    EDDY_OP void select(f64& r, mask m, const f64& a, const f64& b) {
        r.low = _mm512_mask_blend_pd(static_cast<__mmask8>(m), b.low, a.low);
        r.high = _mm512_mask_blend_pd(static_cast<__mmask8>(m >> 8), b.high, a.high);
    }

    template <int Bits>
    EDDY_OP void shift_right(i32& r, const i32& a) {
        r.v = _mm512_srli_epi32(a.v, Bits);
    }
    EDDY_OP void to_int(i32& r, const f32& a) { r.v = _mm512_cvttps_epi32(a.v); }
    EDDY_OP void to_float(f32& r, const i32& a) { EDDY_ROUNDED(r.v, _mm512_cvtepi32_ps(a.v)); }
    EDDY_OP void to_bits(i32& r, const f32& a) { r.v = _mm512_castps_si512(a.v); }
    EDDY_OP void to_bits(i32& r, const f64& a) {
        const __m512i even = _mm512_set_epi32(30, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0);
        r.v = _mm512_permutex2var_epi32(_mm512_castpd_si512(a.low), even, _mm512_castpd_si512(a.high));
    }
    EDDY_OP void from_bits(f32& r, const i32& a) { r.v = _mm512_castsi512_ps(a.v); }
    EDDY_OP void widen(f64& r, const f32& a) {
        r.low = _mm512_cvtps_pd(_mm512_castps512_ps256(a.v));
        r.high = _mm512_cvtps_pd(_mm256_castpd_ps(_mm512_extractf64x4_pd(_mm512_castps_pd(a.v), 1)));
    }
    EDDY_OP void narrow(f32& r, const f64& a) {
        const __m512d low = _mm512_castpd256_pd512(_mm256_castps_pd(_mm512_cvtpd_ps(a.low)));
        const __m256d high = _mm256_castps_pd(_mm512_cvtpd_ps(a.high));
        EDDY_ROUNDED(r.v, _mm512_castpd_ps(_mm512_insertf64x4(low, high, 1)));
    }
    EDDY_OP void lookup(f32& r, const i32& index, const table& t) {
        r.v = _mm512_permutexvar_ps(index.v, _mm512_load_ps(t.floats));
    }
};

} // namespace eddy::detail
EDDY_PRECISE_END

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif
#undef EDDY_OP
#endif
