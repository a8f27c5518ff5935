// Random compositions give the same bits recorded as they do through the adaptors' own code.
#include "../support/random_fields.hpp"
#include "compare.hpp"

#include <functional>
#include <tuple>

using namespace eddy;
using namespace support;

namespace {

/// Holds any scalar 3D field with no tape: it calls the inlined code, one point at a time.
class unrecorded : public detail::field_base<unrecorded> {
    template <class T, bool Slopes>
    using result = detail::output_t<detail::single<T>, 3, detail::query<Slopes>>;
    template <class T, bool Slopes>
    using function = std::function<result<T, Slopes>(const vec<detail::single<T>, 3>&, const detail::context&)>;

public:
    static constexpr detail::field_kind kind{.cored = true, .erased = true};
    static constexpr detail::abilities handles{.origin = true};
    detail::field_kind contents;

    template <field F>
    unrecorded(const F& f)
        : contents(detail::kind_of(f)),
          calls_(call<float, false>(f), call<float, true>(f), call<double, false>(f), call<double, true>(f)),
          describe_([f](detail::space domain) { return f.describe(domain).depend_on(detail::type_number<F>()); }) {}

    template <class Real, class Query>
    auto sample(const vec<Real, 3>& p, const Query& q) const {
        return std::get<function<typename Real::precision, Query::slopes>>(calls_)(
            p, q.template as<false, 1, detail::feature::all>());
    }

    [[nodiscard]] detail::summary describe(detail::space domain) const { return describe_(domain); }

private:
    template <class T, bool Slopes, class F>
    static function<T, Slopes> call(const F& f) {
        return [f](const auto& p, const detail::context& q) { return detail::sample(f, p, q.with_slopes<Slopes>()); };
    }

    std::tuple<function<float, false>, function<float, true>, function<double, false>, function<double, true>> calls_;
    std::function<detail::summary(detail::space)> describe_;
};

} // namespace

TEST_CASE("random compositions, and their curls, have the same bits recorded as inlined") {
    for (unsigned seed = 0; seed < 40; ++seed) {
        composer<unrecorded, 3> inlined(seed);
        const unrecorded expected = inlined.noise(3);
        CAPTURE(seed, inlined.text);
        const auto again = [&] { return random_fields<3>(seed).noise(3); };
        if (seed % 2 == 0) check_same_bits<3>(expected, again);
        else check_same_bits<3>(curl(expected), [&] { return curl(again()); });
    }
}
