// One of the library's own shapes, chosen at run time. A stored obstacle that is one needs no recording.
#pragma once

#include "obstacle.hpp"
#include "shapes.hpp"

#include <bit>
#include <variant>

namespace eddy::detail {

template <int N>
class plain_shape {
public:
    EDDY_API plain_shape() {}

    /// It stays empty unless f is a shape, moving or not.
    template <field F>
    EDDY_API void take([[maybe_unused]] const F& f) {
        if constexpr (is_moving<F>) take(f.source);
    }

    /// A shape that was worked out in float holds the same kind of numbers as one in double.
    template <template <class, int> class Shape, known_number W>
        requires library_shape<Shape<W, N>>
    EDDY_API void take(const Shape<W, N>& shape) {
        held_ = std::bit_cast<Shape<double, N>>(shape);
    }

    EDDY_INLINE explicit operator bool() const { return held_.index() != 0; }

    template <class X>
    EDDY_INLINE X at(const vec<X, N>& p) const {
        if (const auto* ball = std::get_if<1>(&held_)) return ball->at(p);
        if (const auto* rod = std::get_if<2>(&held_)) return rod->at(p);
        if (const auto* block = std::get_if<3>(&held_)) return block->at(p);
        if (const auto* ground = std::get_if<4>(&held_)) return ground->at(p);
        return 0;
    }

private:
    std::variant<std::monostate, sphere<double, N>, capsule<double, N>, box<double, N>, plane<double, N>> held_;
};

} // namespace eddy::detail
