// A minimal tuple for the fields inside an adaptor. It compiles faster than std::tuple, and inlines as ours.
#pragma once

#include "../lanes/compiler.hpp"

#include <cstddef>
#include <utility>

namespace eddy::detail {

template <std::size_t I, class T>
struct numbered {
    T held;
};

/// Part number I.
template <std::size_t I, class T>
EDDY_INLINE constexpr const T& operand_at(const numbered<I, T>& entry) {
    return entry.held;
}

template <class Indices, class... T>
struct indexed_parts;

template <std::size_t... I, class... T>
struct indexed_parts<std::index_sequence<I...>, T...> : numbered<I, T>... {
    EDDY_INLINE constexpr explicit indexed_parts(const T&... each) : numbered<I, T>{each}... {}

    /// `f(parts...)`
    template <class F>
    EDDY_INLINE constexpr auto unpack(const F& f) const {
        return f(static_cast<const numbered<I, T>&>(*this).held...);
    }

    /// `f(index, part)` for each, in order.
    template <class F>
    EDDY_INLINE constexpr void for_each(const F& f) const {
        (f(static_cast<int>(I), static_cast<const numbered<I, T>&>(*this).held), ...);
    }
};

template <class... T>
using parts = indexed_parts<std::index_sequence_for<T...>, T...>;

} // namespace eddy::detail
