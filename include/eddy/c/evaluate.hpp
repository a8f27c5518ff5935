// Points, batches, grids and bounds for the C API. The tape takes their shapes at run time.
#pragma once

#include "../region/box.hpp"
#include "grids.hpp"
#include "handles.hpp"
#include "records.hpp"

namespace eddy::detail::c {

/// How many numbers `count` results have.
EDDY_API inline std::size_t numbers_in(std::size_t count, int each) {
    demand(count <= PTRDIFF_MAX / sizeof(double) / tape::most_results, "the number of results must fit in memory",
           static_cast<double>(count));
    return count * static_cast<unsigned>(each);
}

template <std::floating_point T>
EDDY_API void evaluate_point(const eddy_field* field, const T* point, std::size_t size, T* out, std::size_t out_size) {
    const graphs::output& now = given(field, "field")->now();
    require_size("point", static_cast<unsigned>(field->asked.dimensions), size);
    require_size("out", static_cast<unsigned>(now.numbers), out_size);
    given(point, "point");
    given(out, "out");
    T own[4]; // `out` may be the point.
    bool finite = true;
    EDDY_UNROLL
    for (std::size_t a = 0; a < 4; ++a) {
        own[a] = a < size ? point[a] : 0;
        finite = finite && is_finite(own[a]);
    }
    if (finite) tape::run_point(*now.field, {nullptr, sizeof(T) == 8}, own, out);
    else std::fill_n(out, out_size, not_a_number<T>);
}

template <std::floating_point T>
EDDY_API void evaluate_strided(const eddy_field* field, std::size_t count, const T* points, std::size_t point_stride,
                               T* out, std::size_t out_stride) {
    const graphs::output& now = given(field, "field")->now();
    const records<T> from(points, count, point_stride, field->asked.dimensions, "points");
    const records<T> to(out, count, out_stride, now.numbers, "out");
    require_apart(from, to);
    const tape::request asked{nullptr, sizeof(T) == 8};
    const auto sorted = [&](std::size_t first, const std::uint16_t* order, std::size_t size) {
        const auto get = [&](std::size_t i, int n, void* const* rows) { from.read(first, order + i, n, rows); };
        const auto put = [&](std::size_t i, int n, void* const* rows) { to.write(first, order + i, n, rows); };
        const tape::callback<std::size_t, int, void* const*> reader(get), writer(put);
        tape::run_points(*now.field, asked, {nullptr, 0, false, &reader}, {nullptr, 0, false, &writer}, 0, size);
    };
    if (count == 0 || in_groups(*now.field, from, sorted)) return;
    char* coordinates[4];
    char* results[tape::most_results];
    tape::run_points(*now.field, asked, from.buffer(coordinates), to.buffer(results), 0, count);
}

template <std::floating_point T>
EDDY_API void evaluate_packed(const eddy_field* field, const T* points, std::size_t size, T* out,
                              std::size_t out_size) {
    const int numbers = given(field, "field")->now().numbers;
    const auto dimensions = static_cast<unsigned>(field->asked.dimensions);
    demand(size % dimensions == 0, "the size of points must be a multiple of the field's dimensions",
           static_cast<double>(size));
    require_size("out", numbers_in(size / dimensions, numbers), out_size);
    evaluate_strided(field, size / dimensions, points, sizeof(T) * dimensions, out,
                     sizeof(T) * static_cast<unsigned>(numbers));
}

template <std::floating_point Precision, std::floating_point T>
EDDY_API void evaluate_grid(const eddy_field* field, const eddy_grid* where, int layout, T* out, std::size_t size) {
    const graphs::output& now = given(field, "field")->now();
    demand(layout == EDDY_INTERLEAVED || layout == EDDY_PLANAR, "layout must be EDDY_INTERLEAVED or EDDY_PLANAR",
           layout);
    const auto samples = grid_of<4, Precision>(*given(where, "grid"), field->asked.dimensions);
    const std::size_t count = samples.count();
    require_size("out", numbers_in(count, now.numbers), size);
    if (count == 0) return;
    const column<T*> first_numbers{given(out, "out"), count};
    const tape::grid_request asked =
        request_for(samples, grid_place<4>(samples, first_numbers, {.extent = samples.size}));
    const bool planar = layout == EDDY_PLANAR;
    char* rows[tape::most_results];
    for (int k = 0; k < now.numbers; ++k)
        rows[k] = reinterpret_cast<char*>(out + static_cast<unsigned>(k) * (planar ? count : 1));
    tape::run_grid(*now.field, {nullptr, sizeof(Precision) == 8}, asked,
                   {rows, int{sizeof(T)} * (planar ? 1 : now.numbers), sizeof(T) == 8}, 0, ~std::size_t{0});
}

template <std::floating_point T>
EDDY_RARE void find_bounds(const eddy_field* field, const T* low, const T* high, std::size_t size, eddy_interval* out) {
    const graphs::output& now = given(field, "field")->now();
    demand(field->is_plain(), "bounds are of one output, without its gradient");
    require_size("a corner", static_cast<unsigned>(field->asked.dimensions), size);
    given(low, "low");
    given(high, "high");
    const interval found = with_constant_size<1, 4>(field->asked.dimensions, [&](auto n) {
        constexpr int dimensions = n;
        const auto corner = [](const T* p) { return make_vec<dimensions>([&](int a) { return p[a]; }); };
        return bounds(any_field<dimensions>(now.field), corner(low), corner(high));
    });
    *given(out, "bounds") = {found.low, found.high};
}

} // namespace eddy::detail::c
