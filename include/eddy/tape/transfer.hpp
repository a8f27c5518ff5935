// Moves numbers between the user's buffers and a program's registers.
#pragma once

#include "interpreter.hpp"

#include <cstring>

namespace eddy::detail::tape {

template <class To, class From>
EDDY_API void copy_strided(char* to, std::ptrdiff_t to_stride, const char* from, std::ptrdiff_t from_stride,
                           int count) {
    if (sizeof(To) == sizeof(From) && to_stride == sizeof(To) && from_stride == sizeof(To)) {
        std::memcpy(to, from, sizeof(To) * static_cast<unsigned>(count));
        return;
    }
    EDDY_UNROLL
    for (int i = 0; i < count; ++i, to += to_stride, from += from_stride) {
        From x;
        std::memcpy(&x, from, sizeof x);
        const auto converted = static_cast<To>(x);
        std::memcpy(to, &converted, sizeof converted);
    }
}

EDDY_API inline char* element_at(const buffer& b, int k, std::size_t index) {
    return b.first[k] + b.stride * static_cast<std::ptrdiff_t>(index);
}

/// Whether a program can use a buffer's memory as it is.
EDDY_API inline bool is_direct(const buffer& b, bool wide) {
    return b.copy == nullptr && b.wide == wide && b.stride == (wide ? 8 : 4);
}

/// Reads `count` elements from `index` on into one row for each of their `numbers`. Points have the program's
/// precision.
EDDY_APART inline void read_rows(const buffer& in, std::size_t index, int count, void* const* rows, int numbers) {
    if (in.copy != nullptr) return (*in.copy)(index, count, rows);
    for (int k = 0; k < numbers; ++k) {
        char* to = static_cast<char*>(rows[k]);
        if (in.wide) copy_strided<double, double>(to, 8, element_at(in, k, index), in.stride, count);
        else copy_strided<float, float>(to, 4, element_at(in, k, index), in.stride, count);
    }
}

EDDY_APART inline void write_rows(const buffer& out, std::size_t index, int count, void* const* rows, int numbers,
                                  bool wide) {
    if (out.copy != nullptr) return (*out.copy)(index, count, rows);
    for (int k = 0; k < numbers; ++k) {
        char* to = element_at(out, k, index);
        const char* from = static_cast<const char*>(rows[k]);
        if (to == from) continue;
        if (wide)
            (out.wide ? copy_strided<double, double> : copy_strided<float, double>)(to, out.stride, from, 8, count);
        else (out.wide ? copy_strided<double, float> : copy_strided<float, float>)(to, out.stride, from, 4, count);
    }
}

EDDY_API inline bool is_finite_at(const void* numbers, bool wide, int i) {
    return wide ? is_finite(static_cast<const double*>(numbers)[i]) : is_finite(static_cast<const float*>(numbers)[i]);
}

EDDY_API inline void set_nan(void* numbers, bool wide, int i) {
    if (wide) static_cast<double*>(numbers)[i] = not_a_number<double>;
    else static_cast<float*>(numbers)[i] = not_a_number<float>;
}

/// Puts NaN in the results of a block's points that have a coordinate which is not finite. `place(a, i)` is the index
/// of point i's coordinate in input a.
template <class Place>
EDDY_API void mark_bad_points(const frame& f, void* const* rows, int size, const Place& place) {
    const program& p = *f.code;
    for (int a = 0; a < p.input_ranges.size(); ++a) {
        const block_range& all = f.measured(p.input_ranges[a]);
        for (int i = 0; i < size && all.low > all.high; ++i) {
            if (is_finite_at(f.pools[first_input_pool + a].base, p.wide, place(a, i))) continue;
            for (int k = 0; k < p.results.size(); ++k) set_nan(rows[k], p.wide, i);
        }
    }
}

} // namespace eddy::detail::tape
