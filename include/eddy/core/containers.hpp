// The containers that eddy accepts: the standard's ranges, and engines' arrays, whose iterators are too weak.
#pragma once

#include "../lanes/compiler.hpp"

#include <concepts>
#include <cstddef>
#include <iterator>
#include <span>
#include <type_traits>
#include <utility>

namespace eddy::detail {

template <class R>
concept standard_range = requires(R& r) {
    { std::ranges::begin(r) } -> std::random_access_iterator;
    std::ranges::size(r);
};

/// Unreal's TArray and TArrayView.
template <class R>
concept unreal_array = requires(R& r) {
    { r.GetData() } -> std::contiguous_iterator;
    { r.Num() } -> std::integral;
};

/// Godot's packed arrays and Vector. Copies share their elements until `ptrw` is called.
template <class R>
concept godot_array = requires(std::remove_cvref_t<R>& r) {
    { r.ptr() } -> std::contiguous_iterator;
    { r.ptrw() } -> std::contiguous_iterator;
    { r.size() } -> std::integral;
};

template <class R>
concept indexed_range = standard_range<R> || unreal_array<R> || godot_array<R>;

/// The container as a standard range, which can be written to unless the container is const.
template <indexed_range R>
EDDY_API constexpr decltype(auto) elements_of(R& r) {
    if constexpr (unreal_array<R>) return std::span(r.GetData(), static_cast<std::size_t>(r.Num()));
    else if constexpr (!godot_array<R>) return (r);
    else if constexpr (std::is_const_v<R>) return std::span(r.ptr(), static_cast<std::size_t>(r.size()));
    else return std::span(r.ptrw(), static_cast<std::size_t>(r.size()));
}

template <class R>
concept contiguous_range =
    unreal_array<R> || godot_array<R> || (standard_range<R> && requires(R& r) { std::ranges::data(r); });

/// A buffer that will only be read. This spares an array that copies on write its copy.
template <class B>
EDDY_API constexpr auto& for_reading(B& b) {
    if constexpr (godot_array<B>) return std::as_const(b);
    else return b;
}

} // namespace eddy::detail
