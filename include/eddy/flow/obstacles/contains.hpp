// Asks at compile time whether a composition has a certain kind of field anywhere in it.
#pragma once

#include "../../core/call.hpp"

#include <type_traits>
#include <utility>

namespace eddy::detail {

template <template <class> class Test, class F>
consteval bool search_for();

// Every adaptor lists its parts in its base class. These two are only named, to read that list.
template <template <class> class Test, class Self, class... Parts>
std::bool_constant<(search_for<Test, Parts>() || ...)> search_parts(const adaptor<Self, Parts...>*);
template <template <class> class Test>
std::false_type search_parts(const void*);

template <template <class> class Test, class F>
consteval bool search_for() {
    return Test<F>::value || decltype(search_parts<Test>(std::declval<const F*>()))::value;
}

/// Whether `Test<Part>::value` holds for F, or for a part of it at any depth. An any_field has no parts.
template <template <class> class Test, class F>
inline constexpr bool contains = search_for<Test, F>();

} // namespace eddy::detail
