// SSE2, which every x86-64 processor has: four lanes.
#pragma once

#include "compiler.hpp"
#include "table.hpp"
#include "x86.hpp"

#if defined(EDDY_X86)
#define EDDY_OP EDDY_API static

EDDY_PRECISE_BEGIN
namespace eddy::detail {

struct sse2 {
    static constexpr int width = 4;
    using f32 = __m128;
    struct f64 {
        __m128d low, high;
    };
    using i32 = __m128i;
    using mask = __m128i;

    template <class Kernel>
    EDDY_FLAT EDDY_APART static void enter(const Kernel& kernel) {
        kernel.template run<sse2>();
    }

    EDDY_OP void splat(f32& r, float a) { r = _mm_set1_ps(a); }
    EDDY_OP void splat(f64& r, double a) { r.low = r.high = _mm_set1_pd(a); }
    EDDY_OP void splat(i32& r, u32 a) { r = _mm_set1_epi32(static_cast<int>(a)); }
    EDDY_OP void load(f32& r, const float* from) { r = _mm_loadu_ps(from); }
    EDDY_OP void load(f64& r, const double* from) {
        r.low = _mm_loadu_pd(from);
        r.high = _mm_loadu_pd(from + 2);
    }
    EDDY_OP void store(float* to, const f32& a) { _mm_storeu_ps(to, a); }
    EDDY_OP void store(double* to, const f64& a) {
        _mm_storeu_pd(to, a.low);
        _mm_storeu_pd(to + 2, a.high);
    }

    EDDY_OP void add(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r, _mm_add_ps(a, b)); }
    EDDY_OP void sub(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r, _mm_sub_ps(a, b)); }
    EDDY_OP void mul(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r, _mm_mul_ps(a, b)); }
    EDDY_OP void add(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, _mm_add_pd, a, b); }
    EDDY_OP void sub(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, _mm_sub_pd, a, b); }
    EDDY_OP void mul(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, _mm_mul_pd, a, b); }
    EDDY_OP void add(i32& r, const i32& a, const i32& b) { r = _mm_add_epi32(a, b); }
    EDDY_OP void bit_and(i32& r, const i32& a, const i32& b) { r = _mm_and_si128(a, b); }
    EDDY_OP void bit_xor(i32& r, const i32& a, const i32& b) { r = _mm_xor_si128(a, b); }
    EDDY_OP void both(i32& r, const i32& a, const i32& b) { r = _mm_and_si128(a, b); }
    EDDY_OP void either(i32& r, const i32& a, const i32& b) { r = _mm_or_si128(a, b); }
    EDDY_OP void equal(i32& r, const i32& a, const i32& b) { r = _mm_cmpeq_epi32(a, b); }
    EDDY_OP void mul(i32& r, const i32& a, const i32& b) {
        const __m128 even = _mm_castsi128_ps(_mm_mul_epu32(a, b));
        const __m128 odd = _mm_castsi128_ps(_mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32)));
        r = _mm_shuffle_epi32(_mm_castps_si128(_mm_shuffle_ps(even, odd, 0x88)), 0xD8);
    }
    EDDY_OP void lesser(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r, _mm_min_ps(a, b)); }
    EDDY_OP void lesser(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, _mm_min_pd, a, b); }
    EDDY_OP void greater(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r, _mm_max_ps(a, b)); }
    EDDY_OP void greater(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, _mm_max_pd, a, b); }
    EDDY_OP void div(f32& r, const f32& a, const f32& b) { EDDY_SSE_DIV(_mm, ps, r, a, b); }
    EDDY_OP void div(f64& r, const f64& a, const f64& b) {
        EDDY_SSE_DIV(_mm, pd, r.low, a.low, b.low);
        EDDY_SSE_DIV(_mm, pd, r.high, a.high, b.high);
    }
    EDDY_OP void sqrt(f32& r, const f32& a) { EDDY_SSE_SQRT(_mm, ps, r, a); }
    EDDY_OP void sqrt(f64& r, const f64& a) {
        EDDY_SSE_SQRT(_mm, pd, r.low, a.low);
        EDDY_SSE_SQRT(_mm, pd, r.high, a.high);
    }

    // There is no rounding instruction. From 2^23 on (2^52 for doubles) every number is whole already.
    EDDY_OP void floor(f32& r, const f32& a) {
        f32 opaque = a;
        EDDY_OPAQUE(opaque);
        const i32 truncated = _mm_cvttps_epi32(opaque);
        const i32 too_high = _mm_castps_si128(_mm_cmplt_ps(a, _mm_cvtepi32_ps(truncated)));
        const i32 fractional = _mm_castps_si128(
            _mm_cmplt_ps(_mm_and_ps(a, _mm_castsi128_ps(_mm_set1_epi32(0x7FFFFFFF))), _mm_set1_ps(0x1p23F)));
        select(r, fractional, _mm_cvtepi32_ps(_mm_add_epi32(truncated, too_high)), a);
        EDDY_OPAQUE(r);
    }
    EDDY_OP __m128d floor(__m128d a) {
        const __m128d sign = _mm_and_pd(a, _mm_castsi128_pd(_mm_slli_epi64(_mm_set1_epi32(1), 63)));
        const __m128d fractional = _mm_cmplt_pd(_mm_xor_pd(a, sign), _mm_set1_pd(0x1p52));
        const __m128d big = _mm_or_pd(_mm_and_pd(fractional, _mm_set1_pd(0x1p52)), sign);
        __m128d nearest;
        EDDY_ROUNDED(nearest, _mm_add_pd(a, big));
        EDDY_ROUNDED(nearest, _mm_sub_pd(nearest, big));
        EDDY_ROUNDED(nearest, _mm_sub_pd(nearest, _mm_and_pd(_mm_cmplt_pd(a, nearest), _mm_set1_pd(1))));
        return nearest;
    }
    EDDY_OP void floor(f64& r, const f64& a) { r = {floor(a.low), floor(a.high)}; }

    EDDY_OP void less(mask& r, const f32& a, const f32& b) { r = _mm_castps_si128(_mm_cmplt_ps(a, b)); }
    EDDY_OP void less_equal(mask& r, const f32& a, const f32& b) { r = _mm_castps_si128(_mm_cmple_ps(a, b)); }
    EDDY_OP void less(mask& r, const f64& a, const f64& b) {
        to_bits(r, f64{_mm_cmplt_pd(a.low, b.low), _mm_cmplt_pd(a.high, b.high)});
    }
    EDDY_OP void less_equal(mask& r, const f64& a, const f64& b) {
        to_bits(r, f64{_mm_cmple_pd(a.low, b.low), _mm_cmple_pd(a.high, b.high)});
    }
    EDDY_OP void invert(mask& r, const mask& a) { r = _mm_xor_si128(a, _mm_set1_epi32(-1)); }
    EDDY_OP bool any(const mask& a) { return _mm_movemask_epi8(a) != 0; }

    EDDY_OP void select(i32& r, const mask& m, const i32& a, const i32& b) {
        r = _mm_xor_si128(b, _mm_and_si128(m, _mm_xor_si128(a, b)));
    }
    EDDY_OP void select(f32& r, const mask& m, const f32& a, const f32& b) {
        i32 bits;
        select(bits, m, _mm_castps_si128(a), _mm_castps_si128(b));
        r = _mm_castsi128_ps(bits);
    }
    EDDY_OP void select(f64& r, const mask& m, const f64& a, const f64& b) {
        i32 low;
        i32 high;
        select(low, _mm_unpacklo_epi32(m, m), _mm_castpd_si128(a.low), _mm_castpd_si128(b.low));
        select(high, _mm_unpackhi_epi32(m, m), _mm_castpd_si128(a.high), _mm_castpd_si128(b.high));
        r = {_mm_castsi128_pd(low), _mm_castsi128_pd(high)};
    }

    template <int Bits>
    EDDY_OP void shift_right(i32& r, const i32& a) {
        r = _mm_srli_epi32(a, Bits);
    }
    EDDY_OP void to_int(i32& r, const f32& a) { r = _mm_cvttps_epi32(a); }
    EDDY_OP void to_float(f32& r, const i32& a) { EDDY_ROUNDED(r, _mm_cvtepi32_ps(a)); }
    EDDY_OP void to_bits(i32& r, const f32& a) { r = _mm_castps_si128(a); }
    EDDY_OP void to_bits(i32& r, const f64& a) {
        r = _mm_castps_si128(_mm_shuffle_ps(_mm_castpd_ps(a.low), _mm_castpd_ps(a.high), 0x88));
    }
    EDDY_OP void from_bits(f32& r, const i32& a) { r = _mm_castsi128_ps(a); }
    EDDY_OP void widen(f64& r, const f32& a) { r = {_mm_cvtps_pd(a), _mm_cvtps_pd(_mm_movehl_ps(a, a))}; }
    EDDY_OP void narrow(f32& r, const f64& a) {
        EDDY_ROUNDED(r, _mm_movelh_ps(_mm_cvtpd_ps(a.low), _mm_cvtpd_ps(a.high)));
    }
    EDDY_OP void lookup(f32& r, const i32& index, const table& t) {
        r = _mm_set_ps(t.floats[_mm_extract_epi16(index, 6)], t.floats[_mm_extract_epi16(index, 4)],
                       t.floats[_mm_extract_epi16(index, 2)], t.floats[_mm_extract_epi16(index, 0)]);
    }
};

} // namespace eddy::detail
EDDY_PRECISE_END

#undef EDDY_OP
#endif
