// Arithmetic and elementary functions. Each takes numbers of any type, vectors (axis by axis) or fields, and
// gives the same bits everywhere.
#pragma once

#include "apply.hpp"

#include <concepts>

namespace eddy {
namespace detail::op {

/// `Op::formula(x)`. A back end that is not made of registers takes such a function as one step.
template <class Op, class Lane>
EDDY_INLINE constexpr Lane in_one_step(const Lane& x) {
    if constexpr (isa_t<Lane>::width < 1 || twinned_number<Lane>) return isa_t<Lane>::template elementary<Op>(x);
    else return Op::formula(x);
}

struct add {
    template <number X, number Y>
    EDDY_INLINE static constexpr auto of(const X& x, const Y& y) {
        return x + y;
    }
};
struct subtract {
    template <number X, number Y>
    EDDY_INLINE static constexpr auto of(const X& x, const Y& y) {
        return x - y;
    }
};
struct multiply {
    template <number X, number Y>
    EDDY_INLINE static constexpr auto of(const X& x, const Y& y) {
        return x * y;
    }
};
struct divide {
    template <number X, number Y>
    EDDY_INLINE static constexpr auto of(const X& x, const Y& y) {
        return x / y;
    }
};

template <bool Greater>
struct extreme {
    template <number X, number Y>
    EDDY_INLINE static constexpr common_t<X, Y> of(const X& x, const Y& y) {
        using Real = common_t<X, Y>;
        if constexpr (is_dual<Real>) {
            return choose(Greater ? primal(y) < primal(x) : primal(x) < primal(y), Real(x), Real(y));
        } else {
            Real r;
            if constexpr (Greater) Real::isa::greater(r.lanes, x.lanes, y.lanes);
            else Real::isa::lesser(r.lanes, x.lanes, y.lanes);
            return r;
        }
    }
};

struct abs {
    template <number X>
    EDDY_INLINE static constexpr X of(const X& x) {
        if constexpr (is_dual<X>) return x.chained(of(x.value), choose(primal(x) < 0, lane_t<X>(-1), lane_t<X>(1)));
        else return in_one_step<abs>(x);
    }

    template <class Lane>
    EDDY_INLINE static constexpr Lane formula(const Lane& x) {
        if constexpr (std::same_as<precision_t<Lane>, float>) return from_bits(to_bits(x) & 0x7FFFFFFF);
        else return extreme<true>::of(x, -x);
    }
};

struct floor {
    static constexpr bool repeats = true;

    template <number X>
    EDDY_INLINE static constexpr X of(const X& x) {
        lane_t<X> r;
        isa_t<X>::floor(r.lanes, primal(x).lanes);
        return r;
    }
};

struct sqrt {
    template <number X>
    EDDY_INLINE static constexpr X of(const X& x) {
        if constexpr (is_dual<X>) {
            // The limit keeps the slope finite at 0, so that a length has slope 0 there and not NaN.
            const auto root = of(x.value);
            return x.chained(root, 0.5 / extreme<true>::of(root, lane_t<X>(0x1p-62)));
        } else {
            X r;
            X::isa::sqrt(r.lanes, x.lanes);
            return r;
        }
    }
};

/// 3t^2 - 2t^3, for t clamped to [0, 1].
struct smoothstep {
    template <number X>
    EDDY_INLINE static constexpr X of(const X& x) {
        if constexpr (is_dual<X>) return formula(x);
        else return in_one_step<smoothstep>(x);
    }

    template <number X>
    EDDY_INLINE static constexpr X formula(const X& x) {
        const lane_t<X> one = 1;
        const X t = extreme<false>::of(one, extreme<true>::of(lane_t<X>(0), x));
        return extreme<false>::of(one, t * t * (3 - t * 2));
    }
};

struct mix {
    template <number A, number B, number T>
    EDDY_INLINE static constexpr auto of(const A& a, const B& b, const T& t) {
        return a * (1 - t) + b * t;
    }
};

struct dot {
    static constexpr bool takes_vectors = true;
    template <vector U, vector V>
    EDDY_INLINE static constexpr auto of(const U& u, const V& v) {
        auto sum = apply<multiply>(component(u, 0), component(v, 0));
        constexpr int size = shared_size<U, V>();
        EDDY_UNROLL
        for (int a = 1; a < size; ++a) sum = apply<add>(sum, apply<multiply>(component(u, a), component(v, a)));
        return sum;
    }
};

struct length {
    static constexpr bool takes_vectors = true;
    template <vector V>
    EDDY_INLINE static constexpr auto of(const V& v) {
        return apply<sqrt>(dot::of(v, v));
    }
};

struct cross {
    static constexpr bool takes_vectors = true;
    template <vector U, vector V>
    EDDY_INLINE static constexpr auto of(const U& u, const V& v) {
        static_assert(shared_size<U, V>() == 2 || shared_size<U, V>() == 3,
                      "eddy: a cross product needs 2D or 3D vectors");
        const auto area = [&](int a, int b) EDDY_LAMBDA {
            return apply<subtract>(apply<multiply>(component(u, a), component(v, b)),
                                   apply<multiply>(component(u, b), component(v, a)));
        };
        if constexpr (size_of<U> == 2) return area(0, 1);
        else return vec{area(1, 2), area(2, 0), area(0, 1)};
    }
};

} // namespace detail::op

namespace detail {

/// Numbers have their own operators, and foreign vectors may too. These are for the rest.
template <class A, class B>
concept composite_pair =
    operand<A> && operand<B> &&
    (is_vec<A> || is_vec<B> || field<A> || field<B> || (number<A> && vector<B>) || (vector<A> && number<B>));

/// min and max, under names that <windows.h> leaves alone.
template <class A, class B>
EDDY_INLINE constexpr auto least(const A& a, const B& b) {
    return apply<op::extreme<false>>(a, b);
}
template <class A, class B>
EDDY_INLINE constexpr auto most(const A& a, const B& b) {
    return apply<op::extreme<true>>(a, b);
}

} // namespace detail

template <class A, class B>
    requires detail::composite_pair<A, B>
EDDY_INLINE constexpr auto operator+(const A& a, const B& b) {
    return detail::apply<detail::op::add>(a, b);
}
template <class A, class B>
    requires detail::composite_pair<A, B>
EDDY_INLINE constexpr auto operator-(const A& a, const B& b) {
    return detail::apply<detail::op::subtract>(a, b);
}
template <class A, class B>
    requires detail::composite_pair<A, B>
EDDY_INLINE constexpr auto operator*(const A& a, const B& b) {
    return detail::apply<detail::op::multiply>(a, b);
}
template <class A, class B>
    requires detail::composite_pair<A, B>
EDDY_INLINE constexpr auto operator/(const A& a, const B& b) {
    return detail::apply<detail::op::divide>(a, b);
}
template <class A>
    requires(detail::is_vec<A> || field<A>)
EDDY_INLINE constexpr auto operator-(const A& a) {
    return a * -1;
}

// The types of most fields are in `detail`, so that is where a user's `a + b` looks for its operator.
namespace detail {
using eddy::operator+;
using eddy::operator-;
using eddy::operator*;
using eddy::operator/;
} // namespace detail

template <class T, int N, operand B>
EDDY_INLINE constexpr vec<T, N>& operator+=(vec<T, N>& a, const B& b) {
    return a = a + b;
}
template <class T, int N, operand B>
EDDY_INLINE constexpr vec<T, N>& operator-=(vec<T, N>& a, const B& b) {
    return a = a - b;
}
template <class T, int N, operand B>
EDDY_INLINE constexpr vec<T, N>& operator*=(vec<T, N>& a, const B& b) {
    return a = a * b;
}
template <class T, int N, operand B>
EDDY_INLINE constexpr vec<T, N>& operator/=(vec<T, N>& a, const B& b) {
    return a = a / b;
}

/// |x|. Its slope at 0 is 1.
template <operand X>
EDDY_INLINE constexpr auto abs(const X& x) {
    return detail::apply<detail::op::abs>(x);
}

/// The largest whole number that is not above x. Its slope is 0.
template <operand X>
EDDY_INLINE constexpr auto floor(const X& x) {
    return detail::apply<detail::op::floor>(x);
}

/// The correctly rounded square root. NaN below 0.
template <operand X>
EDDY_INLINE constexpr auto sqrt(const X& x) {
    return detail::apply<detail::op::sqrt>(x);
}

/// `a < b ? a : b`.
template <operand A, operand B>
EDDY_INLINE constexpr auto(min)(const A& a, const B& b) {
    return detail::least(a, b);
}

/// `a > b ? a : b`.
template <operand A, operand B>
EDDY_INLINE constexpr auto(max)(const A& a, const B& b) {
    return detail::most(a, b);
}

/// x, limited to [low, high]. NaN stays NaN.
template <operand X, operand L, operand H>
EDDY_INLINE constexpr auto clamp(const X& x, const L& low, const H& high) {
    return detail::least(high, detail::most(low, x));
}

/// The dot product of two vectors, or of two vector fields.
template <operand U, operand V>
EDDY_INLINE constexpr auto dot(const U& u, const V& v) {
    return detail::apply<detail::op::dot>(u, v);
}

/// The Euclidean length of a vector, or of a vector field. Its slope at the zero vector is 0.
template <operand V>
EDDY_INLINE constexpr auto length(const V& v) {
    return detail::apply<detail::op::length>(v);
}

/// The cross product: a vector in 3D, and a number in 2D.
template <operand U, operand V>
EDDY_INLINE constexpr auto cross(const U& u, const V& v) {
    return detail::apply<detail::op::cross>(u, v);
}

/// `condition ? a : b` in each lane, for numbers and vectors. The condition is a comparison of numbers.
template <class Condition, class A, class B>
    requires(!field_like<Condition> && (numeric<A> || vector<A>) && (numeric<B> || vector<B>))
EDDY_INLINE constexpr auto select(const Condition& condition, const A& a, const B& b) {
    using namespace detail;
    if constexpr (vector<A> || vector<B>) {
        return make_vec<shared_size<A, B>()>(
            [&](int axis) EDDY_LAMBDA { return select(condition, component(a, axis), component(b, axis)); });
    } else if constexpr (std::same_as<Condition, bool>) {
        return condition ? static_cast<common_t<A, B>>(a) : static_cast<common_t<A, B>>(b);
    } else {
        using Real = common_t<A, B, typename Condition::compared>;
        return choose(condition, Real(a), Real(b));
    }
}

} // namespace eddy
