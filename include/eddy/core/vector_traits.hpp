// The trait through which eddy reads and writes everybody's vectors, and the kinds that need none from the user.
#pragma once

#include "../lanes/pack.hpp"

#include <array>
#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace eddy {
namespace detail {

template <class V>
concept has_x = requires(const V& v) { v.x; };
template <class V>
concept has_y = requires(const V& v) { v.y; };
template <class V>
concept has_z = requires(const V& v) { v.z; };
template <class V>
concept has_w = requires(const V& v) { v.w; };

/// Members x, y, z and w, as in eddy's own vectors, glm, Godot, Ogre and DirectXMath.
template <has_x V>
struct named_traits {
    using element = std::remove_cv_t<decltype(V::x)>;
    static constexpr int size = !has_y<V> ? 1 : !has_z<V> ? 2 : !has_w<V> ? 3 : 4;

    template <class MaybeConst>
    EDDY_INLINE static constexpr auto& get(MaybeConst& v, int axis) {
        if constexpr (size > 3)
            if (axis == 3) return v.w;
        if constexpr (size > 2)
            if (axis == 2) return v.z;
        if constexpr (size > 1)
            if (axis == 1) return v.y;
        return v.x;
    }
    EDDY_INLINE static constexpr void set(V& v, int axis, const element& value) { get(v, axis) = value; }
};

template <class V, class T, std::size_t N>
struct indexed_traits {
    static constexpr int size = static_cast<int>(N);
    EDDY_INLINE static constexpr const T& get(const V& v, int axis) { return v[static_cast<std::size_t>(axis)]; }
    EDDY_INLINE static constexpr void set(V& v, int axis, const T& value) { v[static_cast<std::size_t>(axis)] = value; }
};

/// An axis that is named by its capital letter: Unreal's member X, Jolt's GetX and SetX, or Bullet's getX and setX.
#define EDDY_CAPITAL_AXIS(name, letter)                                                                                \
    struct name {                                                                                                      \
        template <class V>                                                                                             \
        EDDY_INLINE static constexpr auto get([[maybe_unused]] const V& v) {                                           \
            if constexpr (requires { +v.letter; }) return v.letter;                                                    \
            else if constexpr (requires { v.Get##letter(); }) return v.Get##letter();                                  \
            else if constexpr (requires { v.get##letter(); }) return v.get##letter();                                  \
        }                                                                                                              \
        template <class V, arithmetic T>                                                                               \
        EDDY_INLINE static constexpr void set(V& v, T value) {                                                         \
            if constexpr (requires { +v.letter; }) v.letter = value;                                                   \
            else if constexpr (requires { v.Get##letter(); }) v.Set##letter(value);                                    \
            else v.set##letter(value);                                                                                 \
        }                                                                                                              \
    }

EDDY_CAPITAL_AXIS(capital_x, X);
EDDY_CAPITAL_AXIS(capital_y, Y);
EDDY_CAPITAL_AXIS(capital_z, Z);
EDDY_CAPITAL_AXIS(capital_w, W);

#undef EDDY_CAPITAL_AXIS

template <class V, class Axis>
concept has_axis = requires(const V& v) {
    { Axis::get(v) } -> arithmetic;
};

template <class V>
concept has_capitals = std::is_class_v<V> && !has_x<V> && has_axis<V, capital_x> && has_axis<V, capital_y>;

template <has_capitals V>
struct capital_traits {
    using element = decltype(capital_x::get(std::declval<V>()));
    static constexpr int size = !has_axis<V, capital_z> ? 2 : !has_axis<V, capital_w> ? 3 : 4;

    EDDY_INLINE static constexpr element get(const V& v, int axis) {
        return on(axis, [&](auto named) EDDY_LAMBDA { return named.get(v); });
    }
    EDDY_INLINE static constexpr void set(V& v, int axis, element value) {
        on(axis, [&](auto named) EDDY_LAMBDA { named.set(v, value); });
    }

private:
    template <std::invocable<capital_x> F>
    EDDY_INLINE static constexpr auto on(int axis, const F& f) {
        if constexpr (size > 3)
            if (axis == 3) return f(capital_w{});
        if constexpr (size > 2)
            if (axis == 2) return f(capital_z{});
        return axis == 1 ? f(capital_y{}) : f(capital_x{});
    }
};

/// A vector of Eigen's with a fixed size, or an expression that gives one.
template <class V>
concept eigen_vector = V::IsVectorAtCompileTime != 0 && V::SizeAtCompileTime > 0;

template <eigen_vector V>
struct eigen_traits {
    using element = typename V::Scalar;
    static constexpr int size = V::SizeAtCompileTime;

    EDDY_INLINE static element get(const V& v, int axis) { return v[axis]; }

    /// A copy of a Map or a Block refers to the same numbers, so a result written to it would overwrite the point.
    EDDY_INLINE static void set(V& v, int axis, element value)
        requires std::same_as<V, typename V::PlainObject>
    {
        v[axis] = value;
    }
};

template <class V>
struct known_traits {};
template <has_x V>
struct known_traits<V> : named_traits<V> {};
template <has_capitals V>
struct known_traits<V> : capital_traits<V> {};
template <eigen_vector V>
struct known_traits<V> : eigen_traits<V> {};

} // namespace detail

/// Specialise this for a vector type that eddy does not know:
///
///     static constexpr int size = 3;
///     static float get(const V& v, int axis);
///     static void set(V& v, int axis, float value);
template <class V>
struct vector_traits : detail::known_traits<V> {};
template <class T, std::size_t N>
struct vector_traits<std::array<T, N>> : detail::indexed_traits<std::array<T, N>, T, N> {};
template <class T, std::size_t N>
struct vector_traits<T[N]> : detail::indexed_traits<T[N], T, N> {};

/// An array, a type with members x, y, z or X, Y, Z, a vector of Eigen, Bullet or Jolt, or one with `vector_traits`.
template <class V>
concept vector = requires { vector_traits<V>::size; };

} // namespace eddy
