// Tells `[](auto t) { return a field; }` from `[](auto p) { return a value; }`.
//
// Only the return type can tell, and a wrong argument would be a hard error in the lambda's body. So the
// argument is a probe, which compiles as a time and as a point. It is never evaluated.
#pragma once

#include "../core/callable.hpp"
#include "../tape/routines.hpp"
#include "function.hpp"

#include <concepts>

namespace eddy {
namespace detail::shader {

template <int N>
struct probe : traced {
    using real = traced;
    real x, y, z, w;

    probe() = default;
    template <number_or_vector V>
    EDDY_API probe(const V& /*value*/) : probe() {}

    template <class I>
    EDDY_API real& operator[](I /*axis*/) {
        return x;
    }
    template <class I>
    EDDY_API const real& operator[](I /*axis*/) const {
        return x;
    }
    EDDY_API static constexpr int size() { return N; }

    template <class B>
    EDDY_API probe& operator+=(const B& /*b*/) {
        return *this;
    }
    template <class B>
    EDDY_API probe& operator-=(const B& /*b*/) {
        return *this;
    }
    template <class B>
    EDDY_API probe& operator*=(const B& /*b*/) {
        return *this;
    }
    template <class B>
    EDDY_API probe& operator/=(const B& /*b*/) {
        return *this;
    }
    EDDY_API probe operator-() const { return {}; }

    /// What `call` uses in its place.
    EDDY_API static vec<real, N> as_point() { return {}; }

    template <class... A>
    static constexpr bool applies_to = true;

    /// What `apply` gives. The probe is a point where vectors are wanted, and a number beside a vector or a
    /// field. Among numbers it is still undecided.
    template <class Rule, class... A>
    EDDY_API static auto applied(const A&... a) {
        const auto as = []<class To, class From>(const To& to, const From& from) {
            if constexpr (std::same_as<From, probe>) return to;
            else return from;
        };
        if constexpr (requires { Rule::takes_vectors; }) return apply<Rule>(as(as_point(), a)...);
        else if constexpr ((numeric<A> && ...)) return probe{};
        else return apply<Rule>(as(real{}, a)...);
    }
};

template <class A, class B>
concept with_probe = numeric<A> && numeric<B> && (undecided<A> || undecided<B>);

template <class A, class B>
    requires with_probe<A, B>
EDDY_API auto operator+(const A& a, const B& b) {
    return apply<op::add>(a, b);
}
template <class A, class B>
    requires with_probe<A, B>
EDDY_API auto operator-(const A& a, const B& b) {
    return apply<op::subtract>(a, b);
}
template <class A, class B>
    requires with_probe<A, B>
EDDY_API auto operator*(const A& a, const B& b) {
    return apply<op::multiply>(a, b);
}
template <class A, class B>
    requires with_probe<A, B>
EDDY_API auto operator/(const A& a, const B& b) {
    return apply<op::divide>(a, b);
}

} // namespace detail::shader

template <int N>
struct vector_traits<detail::shader::probe<N>> {};

template <int N>
struct detail::number_traits<detail::shader::probe<N>> : number_traits<shader::traced> {};

} // namespace eddy
