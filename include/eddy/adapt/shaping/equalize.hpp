// Maps a field's values, in order, to an even spread. The curve that does so runs through measured quantiles.
#pragma once

#include "../../core/measure.hpp"
#include "../../core/once.hpp"
#include "fixed_curve.hpp"

#include <algorithm>
#include <vector>

namespace eddy {
namespace detail {

/// PINNED: these decide the values of `equalize`.
struct quantiles {
    static constexpr int samples = 16384;
    static constexpr int count = 23;

    /// The share of the samples that lie below quantile k. They are 1/16 apart, and closer in the tails.
    EDDY_API static constexpr double share(int k) {
        constexpr double tail[] = {0x1p-11, 0x1p-8, 0x1p-6, 0x1p-5};
        return k < 4 ? tail[k] : k < count - 4 ? (k - 3) * 0x1p-4 : 1 - tail[count - 1 - k];
    }

    /// The values of a probe in order. They are far enough apart to be independent, even in 1D.
    template <class Probe>
    EDDY_API static constexpr std::vector<double> sorted_values(const Probe& probe, const summary& field) {
        std::vector<double> values;
        for (int i = 0; i < samples; ++i) {
            array<double, 4> p = measuring_point(i, field);
            for (double& x : p.at) x *= 0x1p12;
            double value = 0;
            probe(p.at, &value);
            if (finite_in_float(value)) values.push_back(value);
        }
        if (!vet(!values.empty(), "equalize: this field has no finite values")) values.push_back(0);
        std::sort(values.begin(), values.end());
        return values;
    }

    EDDY_API static constexpr double among(const std::vector<double>& sorted, int k) {
        return sorted[static_cast<std::size_t>((repeatable(sorted.size()) * share(k)).lanes)];
    }

    /// PINNED: whether the quantiles of `first` divide `second` as they should, to within a twentieth of it.
    EDDY_API static constexpr bool agree(const std::vector<double>& first, const std::vector<double>& second) {
        bool all = true;
        for (int k = 0; k < count; ++k) {
            const auto [from, to] = std::equal_range(second.begin(), second.end(), among(first, k));
            const repeatable due = repeatable(second.size()) * share(k), slack = repeatable(second.size()) / 20;
            all = all && any(due + slack >= from - second.begin() && due - slack <= to - second.begin());
        }
        return all;
    }

    using shape = fixed_curve<count + 2>;

    /// The curve from the field's lowest value to its highest. Quantiles that are equal become one knot, in the middle.
    EDDY_APART static constexpr shape curve_through(const array<double, count>& found, const summary& field) {
        const repeatable tail = (repeatable(found[count - 1]) - found[0]) * 0.5;
        array<array<double, 2>, count + 2> all{};
        all[0] = {least(most(field.low, found[0] - tail), found[0]).lanes, 0};
        for (int k = 0; k < count; ++k) all[k + 1] = {found[k], share(k)};
        all[count + 1] = {most(least(field.high, found[count - 1] + tail), found[count - 1]).lanes, 1};

        int kept = 0;
        for (int first = 0, next = 0; first < count + 2; first = next) {
            const auto rounded = [&](int k) { return repeatable(literal(all[k][0]).narrow); };
            for (++next; next < count + 2 && any(rounded(next) - rounded(next - 1) < 0x1p-100);) ++next;
            all[kept++] = {all[first][0], ((repeatable(all[first][1]) + all[next - 1][1]) * 0.5).lanes};
        }
        return {kept, [&](int k) { return all[k]; }, false};
    }
};

template <field F>
struct equalized : adaptor<equalized<F>, F> {
    static constexpr field_kind kind = F::kind.curled_only_if(false);
    static constexpr abilities handles = passes_on;

    F source;
    bool patchy; ///< Whether the spread of its values may depend on the seed.

    EDDY_API constexpr equalized(const F& f, const summary& s) : equalized::adaptor(f), source(f), patchy(s.patchy) {}

    template <class Real, int N, class Query>
    EDDY_INLINE constexpr auto sample(const vec<Real, N>& p, const Query& q) const {
        static_assert(width_of<F, Real, N, Query> == 0, "eddy: equalize takes a scalar field");
        const auto values = detail::sample(source, p, q);
        const space domain = q.template domain<N>();
        const quantiles::shape* kept = shape_kept(domain, q.world);
        return kept != nullptr ? through(*kept, values) : through_fresh<Real, N>(domain, q.world, values);
    }

    template <class Lane, int N, class Query, class Sink>
    EDDY_INLINE void sweep(slab<Lane, N> s, const Query& q, Sink sink) const {
        auto* values = swept_values(source, s, q);
        const quantiles::shape* kept = shape_kept(q.template domain<N>(), q.world);
        const quantiles::shape shape =
            kept != nullptr ? *kept : measured_shape<repeatable, N>(q.template domain<N>(), q.world);
        for (int i = 0; i < s.size(); ++i) values[i] = through(shape, values[i]);
        replay(values, s.size(), sink);
    }

    EDDY_API constexpr summary describe(space domain) const {
        const summary inner = source.describe(domain);
        summary s = unknown_function_of(inner);
        s.mean = 0.5;
        s.slope = capped(inner.slope / (inner.spread.at_least(0x1p-60) * 3));
        s.spread = 0.577;
        return s.span(0, 1);
    }

private:
    struct first_use {
        quantiles::shape shape;
        int dimensions;
        int times;
        u64 world;
    };
    array<once<first_use>, 2> first_{
        once<first_use>{},
        once<first_use>{}}; ///< For even and odd dimensions, since one field often serves in 2D and 3D.

    template <class Values>
    EDDY_INLINE static constexpr Values through(const quantiles::shape& shape, const Values& values) {
        return per_channel([&](const auto& x) EDDY_LAMBDA { return shape.of(x); }, values);
    }

    template <class Real, int N, class Values>
    EDDY_INLINE constexpr Values through_fresh(space domain, u64 world, const Values& values) const {
        const auto fresh = [&]() EDDY_LAMBDA {
            return through(measured_shape<measuring_t<Real>, N>(domain, world), values);
        };
        if constexpr (tracing<isa_t<Real>>) return fresh();
        else return outlined<Real>(fresh);
    }

    EDDY_INLINE constexpr const quantiles::shape* shape_kept(space domain, u64 world) const {
        const first_use* kept = first_[domain.dimensions % 2].find();
        const bool fits = kept != nullptr && kept->dimensions == domain.dimensions && kept->times == domain.times;
        return fits && (!patchy || kept->world == world) ? &kept->shape : nullptr;
    }

    /// PINNED: a patchy field is measured a second time, thoroughly, and the first values stand if that bears them out.
    template <class Lane, int N>
    EDDY_API constexpr std::vector<double> measured_values(space domain, u64 world, const summary& field) const {
        query<false, 1, feature::measuring | feature::world> q{};
        q.times = domain.times;
        const std::vector<double> first = quantiles::sorted_values(measuring_probe<Lane, N>(source, q), field);
        if (!patchy) return first;
        q.world = world;
        q.thorough = true;
        const std::vector<double> second = quantiles::sorted_values(measuring_probe<Lane, N>(source, q), field);
        return quantiles::agree(first, second) ? first : second;
    }

    template <class Lane, int N>
    EDDY_APART constexpr quantiles::shape measured_shape(space domain, u64 world) const {
        const summary field = source.describe(domain.roughly());
        std::vector<double> values;
        array<double, quantiles::count> found{};
        for (int k = 0; k < quantiles::count; ++k) {
            const u64 key = hashed(field.identity, domain.dimensions, domain.times, k, patchy ? world : 0);
            found[k] = measured<equalized>(key, [&] {
                if (values.empty()) values = measured_values<Lane, N>(domain, world, field);
                return quantiles::among(values, k);
            });
        }
        const quantiles::shape shape = quantiles::curve_through(found, field);
        first_[domain.dimensions % 2].get([&] { return first_use{shape, domain.dimensions, domain.times, world}; });
        return shape;
    }
};

} // namespace detail

/// The field, mapped in order to an even spread over [0, 1]. So `equalize(field) > 0.8` holds on a fifth of all space.
/// The map is measured at fixed points, so it is the same for every chunk and on every machine.
template <field_like F>
EDDY_API constexpr auto equalize(const F& source) {
    const auto f = as_field(source);
    const detail::summary s = f.describe(detail::space(4).roughly());
    detail::vet(!s.cores.empty() || s.untileable != nullptr || s.endless_axes != 0,
                "equalize needs noise, and this field has none")
        .of_meaning_only();
    detail::vet(!s.cores.empty() && !s.uneven && s.endless_axes == 0,
                "equalize needs noise that is alike everywhere, with no coordinate, callable, shape or sampled data "
                "in its values. Equalize the noise before you combine it with those")
        .of_meaning_only();
    return detail::equalized<field_t<F>>(f, s);
}

} // namespace eddy
