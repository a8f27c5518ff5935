// The numbers that the library works out about a field before it is evaluated.
#pragma once

#include "math.hpp"

namespace eddy::detail {

/// A double whose arithmetic ignores the compiler's flags, as a kernel's does. Whatever decides a value uses it.
using repeatable = single<double>;

/// Stands for "no bound". Unlike infinity it survives -ffast-math, and its square is finite.
inline constexpr double unbounded = 1e150;

EDDY_API constexpr repeatable capped(const repeatable& x) { return clamp(x, -unbounded, unbounded); }

/// A typical size or a frequency. It may depend on a time that is being recorded, as the frequency of `scale(noise, t)`
/// does. Then each operation on it is recorded too.
struct estimate {
    enum class formula { add, multiply, divide, least, most, abs, root };

    /// Whoever records such a time sets this. It records one formula, and returns the new `recorded`.
    static inline thread_local u64 (*record)(formula, const estimate&, const estimate&) = nullptr;

    repeatable value; ///< If it depends on time, this is only a stand-in.
    u64 recorded = 0; ///< Its place in the recording, or 0 if it is a plain number.

    EDDY_INLINE constexpr estimate(const repeatable& x, u64 place = 0) : value(x), recorded(place) {}
    template <arithmetic A = int>
    EDDY_INLINE constexpr estimate(A x = 0) : value(x) {}

    EDDY_INLINE constexpr bool timed() const { return recorded != 0; }
    EDDY_INLINE constexpr bool above(double limit) const { return any(value > limit); }

    EDDY_INLINE friend constexpr estimate operator+(const estimate& a, const estimate& b) {
        return made(a.value + b.value, formula::add, a, b);
    }
    EDDY_INLINE friend constexpr estimate operator*(const estimate& a, const estimate& b) {
        return made(a.value * b.value, formula::multiply, a, b);
    }
    EDDY_INLINE friend constexpr estimate operator/(const estimate& a, const estimate& b) {
        return made(a.value / b.value, formula::divide, a, b);
    }
    EDDY_INLINE constexpr estimate at_most(const estimate& b) const {
        return made(least(value, b.value), formula::least, *this, b);
    }
    EDDY_INLINE constexpr estimate at_least(const estimate& b) const {
        return made(most(value, b.value), formula::most, *this, b);
    }
    EDDY_INLINE constexpr estimate size() const { return made(abs(value), formula::abs, *this, *this); }
    EDDY_INLINE constexpr estimate root() const { return made(sqrt(value), formula::root, *this, *this); }

private:
    EDDY_INLINE static constexpr estimate made(const repeatable& x, formula by, const estimate& a, const estimate& b) {
        return {x, (a.recorded | b.recorded) == 0 ? 0 : record(by, estimate(a), estimate(b))};
    }
};

/// An estimate is never negative, and one that is recorded needs no cap.
EDDY_API constexpr estimate capped(const estimate& x) { return {capped(x.value), x.recorded}; }

/// How independent slopes, or values, add up.
EDDY_API constexpr estimate in_quadrature(const estimate& a, const estimate& b) {
    return capped((capped(a) * capped(a) + capped(b) * capped(b)).root());
}

} // namespace eddy::detail
