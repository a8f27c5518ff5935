// Exact repetition. The period passes down to the cores, which wrap their lattices, so nothing is blended.
#pragma once

#include "through.hpp"

namespace eddy {
namespace detail {

template <int Size>
struct wrapping : identity_map {
    per_axis<literal, Size> period;
    per_axis<literal, Size> inverse;

    EDDY_INLINE constexpr bool wraps(int a) const { return period[a].wide > 0; }

    /// The cores repeat by themselves. Wrapping the point too makes every repeat round the same way.
    template <class X>
    EDDY_INLINE constexpr X axis(int a, const X& point) const {
        if (!wraps(a)) return point;
        const auto size = read<X>(period[a]);
        const X x = clamp(point, size * -0x1p60, size * 0x1p60);
        const X rest = x - floor(primal(x) * read<X>(inverse[a])) * size;
        // The quotient was rounded, so it may be off by one.
        const lane_t<X> zero = 0;
        return rest + choose(primal(rest) < 0, size, choose(primal(rest) < size, zero, -size));
    }

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto inside(const Query& q) const {
        period.template fits<N>();
        auto tiled = q.template with<feature::periods>();
        for (int a = 0; a < N; ++a)
            if (wraps(a)) tiled.period[a] = period[a].wide;
        return tiled;
    }

    EDDY_API constexpr unsigned axes() const {
        unsigned bits = 0;
        for (int a = 0; a < period.axes(); ++a) bits |= wraps(a) ? 1U << a : 0;
        return bits;
    }

    template <class Inside>
    EDDY_API constexpr summary describe(const Inside& describe_inside, space domain) const {
        domain.tiled = true;
        summary s = describe_inside(domain);
        s.tiled_axes |= axes();
        s.slope_known = false; // Frequencies are rounded, and a small tile holds few slopes.
        s.patchy = true;
        for (int a = 0; a < period.count; ++a) s.depend_on(period[a].wide);
        return s;
    }
};

template <field F, int Size>
EDDY_API constexpr auto tiled(const F& f, const per_axis<literal, Size>& period) {
    wrapping<Size> map{{}, period, period};
    for (int a = 0; a < period.count; ++a)
        map.inverse.values[a] = period[a].wide > 0 ? 1 / repeatable(period[a].wide) : 0;
    const int dimensions = period.size > 0 ? period.size : 2;
    const summary inner = f.describe(dimensions);
    const char* why_not = inner.untileable != nullptr            ? inner.untileable
                          : (inner.tiled_axes & map.axes()) != 0 ? "tile: the field has a period on this axis already"
                          : (inner.endless_axes & map.axes()) != 0
                              ? "tile: a coordinate does not repeat. Give its axis a period of 0"
                              : nullptr;
    vet(why_not == nullptr, why_not).of_meaning_only();
    for (int a = 0; a < dimensions; ++a) {
        const double cells = (repeatable(inner.blocks[a]) * period[a].wide).lanes;
        vet(cells == 0 || cells >= 1.5,
            "tile: value or white noise with one cell in its period is constant. The period must hold at least "
            "1.5 cells of its finest octave",
            cells)
            .of_meaning_only();
    }
    return seen_through(f, map);
}

EDDY_API constexpr literal period_from(double length) {
    return vetted_number(length, "period must be from 1e-18 to 1e18, or 0 for none",
                         [](double x) { return is_finite(x) && (x == 0 || (x >= 1e-18 && x <= 1e18)); });
}

} // namespace detail

/// The field, made to repeat exactly. `period` is a vector in the caller's units, or one number for every
/// axis. A period of 0 leaves its axis unbounded. Each octave's frequency is rounded, axis by axis, to the
/// nearest that fits a whole number of cells in the period: at least 1, and even along y for 2D simplex.
template <field_like F, detail::number_or_vector V>
    requires arithmetic<detail::element_t<V>>
EDDY_API constexpr auto tile(const F& source, const V& period) {
    using namespace detail;
    per_axis<literal, size_of<V>> lengths{};
    for (int a = 0; a < lengths.count; ++a) lengths.values[a] = period_from(static_cast<double>(component(period, a)));
    return tiled(as_field(source), lengths);
}
template <field_like F, std::size_t N>
EDDY_API constexpr auto tile(const F& source, const detail::braced<N>& period) {
    return tile(source, detail::unbraced(period));
}

} // namespace eddy
