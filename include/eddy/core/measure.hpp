// Statistics of a field that no formula gives, found by sampling it at fixed points. The points and the arithmetic
// are the same everywhere, so the results are too. PINNED: they decide the values of with_speed, lod and equalize.
#pragma once

#include "field.hpp"

#include <atomic>
#include <cstdint>
#include <type_traits>

namespace eddy::detail {

/// Its address stands for the type.
template <class T>
inline char type_tag = 0;

template <class T>
EDDY_API u64 type_number() {
    return reinterpret_cast<std::uintptr_t>(&type_tag<T>);
}

/// Recent measurements, so that a field which is made again each frame is not measured again. All threads share them
/// with no lock: an entry holds its value and `key ^ value`, so one that is half written matches no key.
class measurements {
public:
    /// While this is set, one that is not known is a `complaint`, and is not taken.
    static inline thread_local bool postponed = false;

    template <class Find>
    EDDY_INLINE static double recall(u64 key, const Find& find) {
        double value = 0;
        return look_up(key, value) || has_complaint() || !may_measure() ? value : kept(key, find());
    }

private:
    static constexpr unsigned sets = 256, ways = 4;
    static inline std::atomic<u64> entries[sets][ways][2]{};

    EDDY_APART static bool may_measure() { return bool{vet(!postponed, "a measurement was postponed")}; }

    EDDY_APART static bool look_up(u64 key, double& value) {
        for (const auto& entry : entries[key % sets]) {
            const u64 bits = entry[0].load(std::memory_order_relaxed);
            value = __builtin_bit_cast(double, bits);
            if ((entry[1].load(std::memory_order_relaxed) ^ bits) == key) return true;
        }
        return false;
    }

    /// The newest entry goes first, and the oldest drops out.
    EDDY_APART static double kept(u64 key, double value) {
        if (has_complaint()) return value;
        u64 moving[2] = {__builtin_bit_cast(u64, value), __builtin_bit_cast(u64, value) ^ key};
        for (auto& entry : entries[key % sets]) {
            for (int i = 0; i < 2; ++i) moving[i] = entry[i].exchange(moving[i], std::memory_order_relaxed);
        }
        return value;
    }
};

/// `find()`, which measures a field of type F. `key` tells it from every other measurement of that type.
template <class F, class Find>
EDDY_API constexpr double measured(u64 key, const Find& find) {
    if (std::is_constant_evaluated()) return find();
    return measurements::recall(hashed(key, type_number<F>()), find);
}

/// The number type that a kernel which computes in `Real` measures with.
template <class Real>
using measuring_t = std::conditional_t<tracing<isa_t<Real>>, lane_t<Real>, repeatable>;

/// The field as a function `(const double* point, double* numbers)`, while it is measured. Under a recording it runs
/// from a tape of its own, so that no more code is compiled for it.
template <class Real, int N, field F, class Query>
EDDY_API constexpr auto measuring_probe(const F& f, const Query& asked) {
    auto q = asked.template with<feature::measuring>();
    q.measuring = true;
    if constexpr (tracing<isa_t<Real>>) {
        return isa_t<Real>::template function_of<N>(f, q.template with<feature::all>());
    } else {
        return [&f, q](const double* point, double* numbers) {
            const auto result = sample(f, make_vec<N>([&](int a) { return repeatable(point[a]); }), q);
            each_lane([&](const repeatable& x) { *numbers++ = x.lanes; }, result);
        };
    }
}

/// The i-th of the points that are measured. They are spread over 256 of the field's largest cells.
EDDY_API constexpr array<double, 4> measuring_point(int i, const summary& field) {
    const repeatable reach = 128 / (field.coarsest.above(0) ? most(field.coarsest.value, 0x1p-60) : 1);
    array<double, 4> p{};
    for (int a = 0; a < 4; ++a) p[a] = ((repeatable(hashed(0, i, a) >> 11) * 0x1p-52 - 1) * reach).lanes;
    return p;
}

/// A position may move so slowly that all those points fall in a few cells of what is read there. So a thorough
/// measurement also takes it at the point times this.
inline constexpr double far_afield = 0x1p16;

/// A coordinate of such a position, with its own slopes, and if it grows with the value that it has far afield. Where
/// a core is used twice the two may be in step, so only one that has stayed in the nearest cells of `read` is moved.
template <number X>
EDDY_INLINE constexpr X roamed(const X& own, const X& afield, const summary& read, const measuring_part& q) {
    const lane_t<X> size = abs(primal(own));
    const auto moves =
        (abs(primal(afield)) > size * 64) & (size * (q.offsets_count ? read.coarsest.value.lanes : 0) < 2);
    return own + choose(moves, primal(afield) - primal(own), lane_t<X>(0));
}

/// A running average. Samples that are not finite are left out.
class average {
public:
    EDDY_API constexpr void add(const repeatable& x) {
        if (!finite_in_float(x.lanes)) return;
        count_ = count_ + 1;
        sum_ = sum_ + x;
        squares_ = squares_ + x * x;
    }

    EDDY_API constexpr repeatable mean() const { return sum_ / most(count_, 1); }

    /// The standard error of `mean`.
    EDDY_API constexpr repeatable error() const {
        return sqrt(most(squares_ / most(count_, 1) - mean() * mean(), 0) / most(count_, 1));
    }

private:
    repeatable count_ = 0;
    repeatable sum_ = 0;
    repeatable squares_ = 0;
};

} // namespace eddy::detail
