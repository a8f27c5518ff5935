// The number types that kernels are written in: one value per lane of a back end.
#pragma once

#include "compiler.hpp"
#include "scalar.hpp"
#include "table.hpp"

#include <concepts>
#include <cstring>
#include <type_traits>

EDDY_PRECISE_BEGIN
namespace eddy {

/// A built-in number.
template <class T>
concept arithmetic = std::is_arithmetic_v<T>;

namespace detail {
template <class T, class Isa>
struct registers {
    using type = typename Isa::f32;
};
template <class Isa>
struct registers<double, Isa> {
    using type = typename Isa::f64;
};
} // namespace detail

template <std::floating_point T, class Isa>
struct pack;

/// The result of comparing packs. Combine with `&`, `|` and `!`, and use in `select`.
template <std::floating_point T, class Isa>
struct mask {
    using compared = pack<T, Isa>;

    typename Isa::mask lanes;

    EDDY_INLINE friend constexpr mask operator&(const mask& a, const mask& b) {
        mask r;
        Isa::both(r.lanes, a.lanes, b.lanes);
        return r;
    }
    EDDY_INLINE friend constexpr mask operator|(const mask& a, const mask& b) {
        mask r;
        Isa::either(r.lanes, a.lanes, b.lanes);
        return r;
    }
    EDDY_INLINE friend constexpr mask operator&&(const mask& a, const mask& b) { return a & b; }
    EDDY_INLINE friend constexpr mask operator||(const mask& a, const mask& b) { return a | b; }
    EDDY_INLINE friend constexpr mask operator!(const mask& a) {
        mask r;
        Isa::invert(r.lanes, a.lanes);
        return r;
    }

    EDDY_INLINE explicit constexpr operator bool() const {
        static_assert(sizeof(T) == 0, "eddy: a generic callable computes many points at once, so `if` and `?:` can't "
                                      "test its numbers. Write eddy::select(condition, a, b)");
        return false;
    }
};

/// `Isa::width` floats or doubles. Every operation rounds once, as IEEE 754 says, whatever the compiler flags.
template <std::floating_point T, class Isa>
struct pack {
    using precision = T;
    using isa = Isa;
    static constexpr int width = Isa::width;

    typename detail::registers<T, Isa>::type lanes;

    pack() = default;
    template <arithmetic A>
    EDDY_INLINE constexpr pack(A all) {
        Isa::splat(lanes, static_cast<T>(all));
    }

    EDDY_INLINE static constexpr pack load(const T* from) {
        pack r;
        Isa::load(r.lanes, from);
        return r;
    }
    EDDY_INLINE constexpr void store(T* to) const { Isa::store(to, lanes); }

    EDDY_INLINE friend constexpr pack operator+(const pack& a, const pack& b) {
        pack r;
        Isa::add(r.lanes, a.lanes, b.lanes);
        return r;
    }
    EDDY_INLINE friend constexpr pack operator-(const pack& a, const pack& b) {
        pack r;
        Isa::sub(r.lanes, a.lanes, b.lanes);
        return r;
    }
    EDDY_INLINE friend constexpr pack operator*(const pack& a, const pack& b) {
        pack r;
        Isa::mul(r.lanes, a.lanes, b.lanes);
        return r;
    }
    EDDY_INLINE friend constexpr pack operator/(const pack& a, const pack& b) {
        pack r;
        Isa::div(r.lanes, a.lanes, b.lanes);
        return r;
    }
    EDDY_INLINE friend constexpr pack operator-(const pack& a) { return 0 - a; }

    EDDY_INLINE friend constexpr mask<T, Isa> operator<(const pack& a, const pack& b) {
        mask<T, Isa> r;
        Isa::less(r.lanes, a.lanes, b.lanes);
        return r;
    }
    EDDY_INLINE friend constexpr mask<T, Isa> operator<=(const pack& a, const pack& b) {
        mask<T, Isa> r;
        Isa::less_equal(r.lanes, a.lanes, b.lanes);
        return r;
    }
    EDDY_INLINE friend constexpr mask<T, Isa> operator>(const pack& a, const pack& b) { return b < a; }
    EDDY_INLINE friend constexpr mask<T, Isa> operator>=(const pack& a, const pack& b) { return b <= a; }
    EDDY_INLINE friend constexpr mask<T, Isa> operator==(const pack& a, const pack& b) { return (a <= b) & (b <= a); }
    EDDY_INLINE friend constexpr mask<T, Isa> operator!=(const pack& a, const pack& b) { return !(a == b); }
};

namespace detail {

/// `Isa::width` unsigned 32-bit integers that wrap: lattice indices and hashes.
template <class Isa>
struct word {
    typename Isa::i32 lanes;

    word() = default;
    EDDY_INLINE constexpr word(u32 all) { Isa::splat(lanes, all); }

    EDDY_INLINE friend constexpr word operator+(const word& a, const word& b) {
        word r;
        Isa::add(r.lanes, a.lanes, b.lanes);
        return r;
    }
    EDDY_INLINE friend constexpr word operator*(const word& a, const word& b) {
        word r;
        Isa::mul(r.lanes, a.lanes, b.lanes);
        return r;
    }
    EDDY_INLINE friend constexpr word operator&(const word& a, const word& b) {
        word r;
        Isa::bit_and(r.lanes, a.lanes, b.lanes);
        return r;
    }
    EDDY_INLINE friend constexpr word operator^(const word& a, const word& b) {
        word r;
        Isa::bit_xor(r.lanes, a.lanes, b.lanes);
        return r;
    }
    EDDY_INLINE friend constexpr mask<float, Isa> operator==(const word& a, const word& b) {
        mask<float, Isa> r;
        Isa::equal(r.lanes, a.lanes, b.lanes);
        return r;
    }

    template <int Bits>
    EDDY_INLINE constexpr word shifted_right() const {
        word r;
        Isa::template shift_right<Bits>(r.lanes, lanes);
        return r;
    }
};

/// One number whose arithmetic ignores the compiler's flags. Options are worked on in this type.
template <class T>
using single = pack<T, scalar>;

/// A back end that records operations in place of doing them. It has no lanes to look at.
template <class Isa>
concept tracing = Isa::width == 0;

template <class T, class Isa, class Lanes>
EDDY_INLINE constexpr Lanes choose(const mask<T, Isa>& condition, const Lanes& a, const Lanes& b) {
    Lanes r;
    Isa::select(r.lanes, condition.lanes, a.lanes, b.lanes);
    return r;
}

/// Whether any lane is set. Use it to skip work, never to change a result.
template <class T, class Isa>
EDDY_INLINE constexpr bool any(const mask<T, Isa>& condition) {
    return Isa::any(condition.lanes);
}

template <class To, class From, class Isa>
EDDY_INLINE constexpr pack<To, Isa> convert(const pack<From, Isa>& x) {
    pack<To, Isa> r;
    if constexpr (std::same_as<To, From>) r = x;
    else if constexpr (std::same_as<To, double>) Isa::widen(r.lanes, x.lanes);
    else Isa::narrow(r.lanes, x.lanes);
    return r;
}

/// The low 32 bits of each lane.
template <class T, class Isa>
EDDY_INLINE constexpr word<Isa> to_bits(const pack<T, Isa>& x) {
    word<Isa> r;
    Isa::to_bits(r.lanes, x.lanes);
    return r;
}

template <class Isa>
EDDY_INLINE constexpr pack<float, Isa> from_bits(const word<Isa>& bits) {
    pack<float, Isa> r;
    Isa::from_bits(r.lanes, bits.lanes);
    return r;
}

/// A whole number as a lattice index. Floats count up to 2^31. Doubles count up to 2^51, modulo 2^32.
template <class T, class Isa>
EDDY_INLINE constexpr word<Isa> to_index(const pack<T, Isa>& whole) {
    if constexpr (std::same_as<T, double> && !tracing<Isa>) {
        return to_bits(whole + 0x1.8p52); // The sum's last bit is worth 1.
    } else {
        word<Isa> r;
        Isa::to_int(r.lanes, whole.lanes);
        return r;
    }
}

/// A coordinate on a lattice.
template <class T, class Isa>
struct split {
    pack<T, Isa> whole; ///< Its floor.
    word<Isa> index;
    pack<T, Isa> fraction;

    split() = default;
    EDDY_INLINE constexpr explicit split(const pack<T, Isa>& x) {
        if constexpr (std::same_as<Isa, scalar>) {
            if (scalar::quick_split(whole.lanes, index.lanes, fraction.lanes, x.lanes)) [[likely]]
                return;
        }
        Isa::floor(whole.lanes, x.lanes);
        index = to_index(whole);
        fraction = x - whole;
    }
};

/// A word read as a signed integer. It is rounded to float in both precisions, so that they show one field.
template <class T, class Isa>
EDDY_INLINE constexpr pack<T, Isa> to_real(const word<Isa>& w) {
    pack<float, Isa> r;
    Isa::to_float(r.lanes, w.lanes);
    return convert<T>(r);
}

/// The entry at `index`, which is below 16.
template <class T, class Isa>
EDDY_INLINE constexpr pack<T, Isa> lookup(const table& entries, const word<Isa>& index) {
    pack<float, Isa> r;
    Isa::lookup(r.lanes, index.lanes, entries);
    return convert<T>(r);
}

/// One lane of a pack or a word that lives in memory.
template <class T, class Lanes>
EDDY_INLINE T lane_of(const Lanes& stored, int lane) {
    T r;
    std::memcpy(&r, reinterpret_cast<const char*>(&stored) + sizeof(T) * static_cast<unsigned>(lane), sizeof(T));
    return r;
}

/// False for NaN and the infinities, also under -ffast-math.
template <std::floating_point T>
EDDY_INLINE constexpr bool is_finite(T x) {
    return scalar::below<(sizeof(T) == 4 ? 128 : 1024)>(x);
}

template <std::floating_point T>
inline constexpr T not_a_number = static_cast<T>(__builtin_bit_cast(float, u32{0x7FC00000}));

} // namespace detail
} // namespace eddy
EDDY_PRECISE_END
