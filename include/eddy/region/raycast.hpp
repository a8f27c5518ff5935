// The first change of sign along a ray. Bounds rule out long stretches of it, and what they can't is sampled.
#pragma once

#include "../batch/evaluate.hpp"
#include "box.hpp"

#include <optional>

namespace eddy {

struct raycast_options {
    option<double> tolerance = detail::one_over<1000>{}; ///< The ray steps over nothing thicker than this.

    template <class Demand>
    EDDY_API constexpr void rules(const Demand& demand) const {
        demand(detail::positive(tolerance), "tolerance must be above 0 and finite", tolerance);
    }
};

namespace detail {

template <class T, int N>
class ray_search {
public:
    EDDY_API ray_search(const any_field<N>& f, const vec<repeatable, N>& from, const vec<repeatable, N>& direction)
        : field_(f), from_(from), direction_(direction), start_(f(point_at(0))) {}

    EDDY_API std::optional<T> run(const repeatable& reach, const repeatable& tolerance) const {
        demand(is_finite(start_), "raycast: the field must be finite where the ray starts", start_);
        if (start_ == 0) return T(0);
        const repeatable shortest = tolerance * batch;
        repeatable done = 0;
        repeatable step = most(reach * 0.125, shortest);
        int batches = 1; // Where bounds keep failing, more is sampled before they are asked again.
        while (any(done < reach)) {
            const repeatable end = least(done + step, reach);
            const range values = range_between(field_.held(), point_at(done), point_at(end));
            if (start_ > 0 ? values.low > 0 : values.high < 0) {
                done = end;
                step = step * 2;
                batches = 1;
            } else if (any(step > shortest)) {
                step = most(step * 0.25, shortest);
            } else {
                for (int i = 0; i < batches && any(done < reach); ++i) {
                    vec<repeatable, 2> stretch{done, least(done + shortest, reach)};
                    done = stretch.y;
                    if (!narrow(stretch)) continue;
                    narrow(stretch);
                    return convert<T>(stretch.y).lanes;
                }
                batches = batches < 16 ? batches * 2 : batches;
            }
        }
        return std::nullopt;
    }

private:
    static constexpr int batch = 64;

    EDDY_API vec<T, N> point_at(const repeatable& distance) const {
        return make_vec<N>([&](int a) { return convert<T>(from_[a] + direction_[a] * distance).lanes; });
    }

    /// Samples a stretch. If the sign changes in it, it becomes the gap between the two samples around the change.
    EDDY_API bool narrow(vec<repeatable, 2>& stretch) const {
        const vec<repeatable, 2> whole = stretch;
        const auto distance = [&](int i) {
            return i == batch ? whole.y : whole.x + (whole.y - whole.x) * (i * (1.0 / batch));
        };
        vec<T, N> points[batch];
        T values[batch];
        for (int i = 0; i < batch; ++i) points[i] = point_at(distance(i + 1));
        evaluate(field_, points, values);
        for (int i = 0; i < batch; ++i) {
            if (!(start_ > 0 ? values[i] <= 0 : values[i] >= 0)) continue;
            stretch = {distance(i), distance(i + 1)};
            return true;
        }
        return false;
    }

    const any_field<N>& field_;
    vec<repeatable, N> from_;
    vec<repeatable, N> direction_;
    T start_;
};

} // namespace detail

/// The distance from `from`, along `direction`, to where the field first reaches 0 or changes its sign. There is none
/// if that is past `max_distance`. The direction may have any length, and the result has the precision of `from`.
template <field_like F, vector From, vector Direction = From, arithmetic Distance>
EDDY_API auto raycast(const F& f, const From& from, const Direction& direction, Distance max_distance,
                      const raycast_options& options = {}) {
    using namespace detail;
    constexpr int n = shared_size<From, Direction>();
    const auto& field = stored_in<n>(f);
    static_assert(std::same_as<decltype(field), const any_field<n>&>, "eddy: raycast takes a scalar field");
    enforce(options);
    const auto reach = static_cast<double>(max_distance);
    demand(finite_in_float(reach) && reach >= 0, "max_distance must be at least 0 and finite", reach);
    demand(any(repeatable(options.tolerance.value) * 0x1p32 >= reach),
           "max_distance must be at most 2^32 times the tolerance", reach);
    parameters(from, "a ray's start must be finite in float");
    parameters(direction, "a ray's direction must be finite in float");
    const vec<repeatable, n> along(direction);
    const double size = above_zero(length(along).lanes, "the length of a ray's direction must be above 0 and finite");
    return ray_search<common_t<element_t<From>>, n>(field, vec<repeatable, n>(from), along / size)
        .run(reach, options.tolerance.value);
}
template <field_like F, std::size_t N, arithmetic Distance>
EDDY_API auto raycast(const F& f, const detail::braced<N>& from, const detail::braced<N>& direction,
                      Distance max_distance, const raycast_options& options = {}) {
    return raycast(f, detail::unbraced(from), detail::unbraced(direction), max_distance, options);
}

} // namespace eddy
