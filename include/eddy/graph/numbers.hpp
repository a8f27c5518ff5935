// A graph's numbers. They are worked out in double, and those that follow a parameter get a tag.
#pragma once

#include "value.hpp"

#include <utility>

namespace eddy::detail {
namespace graphs {
struct live;
}

template <>
struct number_traits<graphs::live> {
    static constexpr int depth = 1;
    using lane = repeatable;
};

namespace graphs {

using recorded_real = tape::recorded<true>::real;

/// Adds a step to the value that is being built, and returns its result with a tag.
EDDY_APART inline literal noted(live_step step) {
    built& owner = building::current->result;
    step.result.tag = owner.first_tag + static_cast<u32>(owner.steps.size());
    depend_on(tape::live_limit(step.result.wide));
    owner.steps.push_back(step);
    return step.result;
}

/// eddy's factories take this wherever they take a built-in number.
struct live {
    template <class... A>
    static constexpr bool applies_to = (numeric<A> && ...);
    literal number;

    live() = default;
    template <arithmetic A>
    EDDY_API live(A x) : number(x) {}
    EDDY_API explicit live(const literal& x) : number(x) {}

    EDDY_API operator literal() const { return number; }
    EDDY_API explicit operator double() const { return number.wide; }

    /// What `apply` gives.
    template <class Rule, class... A>
    EDDY_RARE static live applied(const A&... a) {
        const literal result = Rule::of(repeatable(live(a).number.wide)...);
        if (((live(a).number.tag == 0) && ...)) return live(result);
        return live(noted({result, &record<Rule, sizeof...(A)>, {live(a).number...}}));
    }

private:
    template <class Rule, std::size_t Count>
    EDDY_RARE static handle record(const handle* operands) {
        return [&]<std::size_t... I>(std::index_sequence<I...>) {
            return Rule::of(tape::recorded<true>::at(operands[I])...).lanes.id;
        }(std::make_index_sequence<Count>{});
    }
};

/// `exact`, which the library worked out in its own way, as a live number. A shader uses `formula` for it.
EDDY_API inline literal following(const literal& exact, const live& formula) {
    return noted({exact, [](const handle* operands) { return operands[0]; }, {formula.number}});
}

template <int N>
EDDY_API vec<live, N> live_vector(const value& v) {
    return make_vec<N>([&](int a) { return live(v.number(a)); });
}

} // namespace graphs
} // namespace eddy::detail
