// AVX2: eight lanes.
#pragma once

#include "compiler.hpp"
#include "table.hpp"
#include "x86.hpp"

#if defined(EDDY_X86)
#define EDDY_OP EDDY_API EDDY_TARGET("avx2") static

EDDY_PRECISE_BEGIN
namespace eddy::detail {

template <class Passing>
struct avx2 {
    static constexpr int width = 8;
    struct f32 : Passing {
        EDDY_WIDE(__m256) v;
    };
    struct f64 {
        EDDY_WIDE(__m256d) low, high;
    };
    struct i32 : Passing {
        EDDY_WIDE(__m256i) v;
    };
    using mask = i32;

    template <class Lanes = avx2, class Kernel>
    EDDY_FLAT EDDY_APART EDDY_TARGET("avx2") static void enter(const Kernel& kernel) {
        kernel.template run<Lanes>();
    }

    EDDY_OP void splat(f32& r, float a) { r.v = _mm256_set1_ps(a); }
    EDDY_OP void splat(f64& r, double a) { r.low = r.high = _mm256_set1_pd(a); }
    EDDY_OP void splat(i32& r, u32 a) { r.v = _mm256_set1_epi32(static_cast<int>(a)); }
    EDDY_OP void load(f32& r, const float* from) { r.v = _mm256_loadu_ps(from); }
    EDDY_OP void load(f64& r, const double* from) {
        r.low = _mm256_loadu_pd(from);
        r.high = _mm256_loadu_pd(from + 4);
    }
    EDDY_OP void store(float* to, const f32& a) { _mm256_storeu_ps(to, a.v); }
    EDDY_OP void store(double* to, const f64& a) {
        _mm256_storeu_pd(to, a.low);
        _mm256_storeu_pd(to + 4, a.high);
    }

    EDDY_OP void add(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r.v, _mm256_add_ps(a.v, b.v)); }
    EDDY_OP void sub(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r.v, _mm256_sub_ps(a.v, b.v)); }
    EDDY_OP void mul(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r.v, _mm256_mul_ps(a.v, b.v)); }
    EDDY_OP void add(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, _mm256_add_pd, a, b); }
    EDDY_OP void sub(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, _mm256_sub_pd, a, b); }
    EDDY_OP void mul(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, _mm256_mul_pd, a, b); }
    EDDY_OP void add(i32& r, const i32& a, const i32& b) { r.v = _mm256_add_epi32(a.v, b.v); }
    EDDY_OP void mul(i32& r, const i32& a, const i32& b) { r.v = _mm256_mullo_epi32(a.v, b.v); }
    EDDY_OP void bit_and(i32& r, const i32& a, const i32& b) { r.v = _mm256_and_si256(a.v, b.v); }
    EDDY_OP void bit_xor(i32& r, const i32& a, const i32& b) { r.v = _mm256_xor_si256(a.v, b.v); }
    EDDY_OP void both(i32& r, const i32& a, const i32& b) { r.v = _mm256_and_si256(a.v, b.v); }
    EDDY_OP void either(i32& r, const i32& a, const i32& b) { r.v = _mm256_or_si256(a.v, b.v); }
    EDDY_OP void equal(i32& r, const i32& a, const i32& b) { r.v = _mm256_cmpeq_epi32(a.v, b.v); }
    EDDY_OP void lesser(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r.v, _mm256_min_ps(a.v, b.v)); }
    EDDY_OP void lesser(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, _mm256_min_pd, a, b); }
    EDDY_OP void greater(f32& r, const f32& a, const f32& b) { EDDY_ROUNDED(r.v, _mm256_max_ps(a.v, b.v)); }
    EDDY_OP void greater(f64& r, const f64& a, const f64& b) { EDDY_HALVES(r, _mm256_max_pd, a, b); }
    EDDY_OP void div(f32& r, const f32& a, const f32& b) { EDDY_VEX_DIV(_mm256, ps, r.v, a.v, b.v); }
    EDDY_OP void div(f64& r, const f64& a, const f64& b) {
        EDDY_VEX_DIV(_mm256, pd, r.low, a.low, b.low);
        EDDY_VEX_DIV(_mm256, pd, r.high, a.high, b.high);
    }
    EDDY_OP void sqrt(f32& r, const f32& a) { EDDY_VEX_SQRT(_mm256, ps, r.v, a.v); }
    EDDY_OP void sqrt(f64& r, const f64& a) {
        EDDY_VEX_SQRT(_mm256, pd, r.low, a.low);
        EDDY_VEX_SQRT(_mm256, pd, r.high, a.high);
    }
    EDDY_OP void floor(f32& r, const f32& a) { EDDY_ROUNDED(r.v, _mm256_floor_ps(a.v)); }
    EDDY_OP void floor(f64& r, const f64& a) {
        r.low = _mm256_floor_pd(a.low);
        r.high = _mm256_floor_pd(a.high);
    }

    EDDY_OP void less(mask& r, const f32& a, const f32& b) {
        r.v = _mm256_castps_si256(_mm256_cmp_ps(a.v, b.v, _CMP_LT_OQ));
    }
    EDDY_OP void less_equal(mask& r, const f32& a, const f32& b) {
        r.v = _mm256_castps_si256(_mm256_cmp_ps(a.v, b.v, _CMP_LE_OQ));
    }
    EDDY_OP void less(mask& r, const f64& a, const f64& b) {
        to_bits(r, {_mm256_cmp_pd(a.low, b.low, _CMP_LT_OQ), _mm256_cmp_pd(a.high, b.high, _CMP_LT_OQ)});
    }
    EDDY_OP void less_equal(mask& r, const f64& a, const f64& b) {
        to_bits(r, {_mm256_cmp_pd(a.low, b.low, _CMP_LE_OQ), _mm256_cmp_pd(a.high, b.high, _CMP_LE_OQ)});
    }
    EDDY_OP void invert(mask& r, const mask& a) { r.v = _mm256_xor_si256(a.v, _mm256_set1_epi32(-1)); }
    EDDY_OP bool any(const mask& a) { return _mm256_movemask_ps(_mm256_castsi256_ps(a.v)) != 0; }

    EDDY_OP void select(f32& r, const mask& m, const f32& a, const f32& b) {
        r.v = _mm256_blendv_ps(b.v, a.v, _mm256_castsi256_ps(m.v));
    }
    EDDY_OP void select(i32& r, const mask& m, const i32& a, const i32& b) {
        r.v = _mm256_xor_si256(b.v, _mm256_and_si256(m.v, _mm256_xor_si256(a.v, b.v)));
    }
    EDDY_OP void select(f64& r, const mask& m, const f64& a, const f64& b) {
        const __m256i low = _mm256_cvtepi32_epi64(_mm256_castsi256_si128(m.v));
        const __m256i high = _mm256_cvtepi32_epi64(_mm256_extracti128_si256(m.v, 1));
        r.low = _mm256_blendv_pd(b.low, a.low, _mm256_castsi256_pd(low));
        r.high = _mm256_blendv_pd(b.high, a.high, _mm256_castsi256_pd(high));
    }

    template <int Bits>
    EDDY_OP void shift_right(i32& r, const i32& a) {
        r.v = _mm256_srli_epi32(a.v, Bits);
    }
    EDDY_OP void to_int(i32& r, const f32& a) { r.v = _mm256_cvttps_epi32(a.v); }
    EDDY_OP void to_float(f32& r, const i32& a) { EDDY_ROUNDED(r.v, _mm256_cvtepi32_ps(a.v)); }
    EDDY_OP void to_bits(i32& r, const f32& a) { r.v = _mm256_castps_si256(a.v); }
    EDDY_OP void to_bits(i32& r, const f64& a) {
        const __m256 even = _mm256_shuffle_ps(_mm256_castpd_ps(a.low), _mm256_castpd_ps(a.high), 0x88);
        r.v = _mm256_permute4x64_epi64(_mm256_castps_si256(even), 0xD8);
    }
    EDDY_OP void from_bits(f32& r, const i32& a) { r.v = _mm256_castsi256_ps(a.v); }
    EDDY_OP void widen(f64& r, const f32& a) {
        r.low = _mm256_cvtps_pd(_mm256_castps256_ps128(a.v));
        r.high = _mm256_cvtps_pd(_mm256_extractf128_ps(a.v, 1));
    }
    EDDY_OP void narrow(f32& r, const f64& a) {
        EDDY_ROUNDED(r.v, _mm256_set_m128(_mm256_cvtpd_ps(a.high), _mm256_cvtpd_ps(a.low)));
    }
    /// Only the lanes of one point need these three. See across.hpp.
    template <int Count>
    EDDY_OP void load_repeated(f32& r, const float* from) {
        const __m128 four = _mm_loadu_ps(from);
        r.v = Count == 4 ? _mm256_set_m128(four, four) : _mm256_castpd_ps(_mm256_broadcastsd_pd(_mm_castps_pd(four)));
    }
    template <int Pattern>
    EDDY_OP void permute_fours(f32& r, const f32& a) {
        r.v = _mm256_permute_ps(a.v, Pattern);
    }
    EDDY_OP void swap_fours(f32& r, const f32& a) { r.v = _mm256_permute2f128_ps(a.v, a.v, 1); }

    EDDY_OP void lookup(f32& r, const i32& index, const table& t) {
        const __m256i bytes = _mm256_broadcastsi128_si256(_mm_load_si128(reinterpret_cast<const __m128i*>(t.bytes)));
        const __m256 biased = _mm256_castsi256_ps(_mm256_shuffle_epi8(bytes, index.v));
        EDDY_ROUNDED(r.v, _mm256_sub_ps(biased, _mm256_set1_ps(t.bias)));
    }
};

} // namespace eddy::detail
EDDY_PRECISE_END

#undef EDDY_OP
#endif
