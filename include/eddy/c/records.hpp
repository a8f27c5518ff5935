// A C caller's points or results: elements a stride apart, whose number of components is known only at run time.
#pragma once

#include "../batch/overlap.hpp"
#include "../batch/reorder.hpp"
#include "errors.hpp"

namespace eddy::detail::c {

template <std::floating_point T>
struct records {
    // As a view for `sort_by_group`, which only 2D and 3D fields need.
    using number = T;
    static constexpr int dimensions = 3;
    template <class Precision, int K>
    static constexpr bool direct = false;

    column<stride_pointer<T>> all;
    std::size_t count;
    int width;

    EDDY_API records(const T* first, std::size_t elements, std::size_t stride, int numbers, const char* name)
        : all(strided(const_cast<T*>(elements > 0 ? given(first, name) : first), elements, stride)), count(elements),
          width(numbers) {
        demand(stride >= bytes(), "a stride is in bytes. It must hold all the numbers of an element",
               static_cast<double>(stride));
    }

    EDDY_API std::size_t bytes() const { return sizeof(T) * static_cast<unsigned>(width); }
    EDDY_INLINE T get(std::size_t i, int axis) const { return axis < width ? (&all[i])[axis] : 0; }

    /// For a tape. `starts` has room for a pointer to each number.
    EDDY_API tape::buffer buffer(char** starts) const {
        for (int k = 0; k < width; ++k) starts[k] = reinterpret_cast<char*>(all.first.first + k);
        return {starts, static_cast<std::ptrdiff_t>(all.first.stride), sizeof(T) == 8};
    }

    /// Copies elements to one row for each number. They are `first + order[i]`, or with no order `first + i`.
    EDDY_APART void read(std::size_t first, const std::uint16_t* order, int size, void* const* rows) const {
        each(first, order, size, rows, [](const T& own, T& in_row) { in_row = own; });
    }
    EDDY_APART void write(std::size_t first, const std::uint16_t* order, int size, void* const* rows) const {
        each(first, order, size, rows, [](T& own, const T& in_row) { own = in_row; });
    }

private:
    template <std::invocable<T&, T&> Copy>
    EDDY_API void each(std::size_t first, const std::uint16_t* order, int size, void* const* rows,
                       const Copy& copy) const {
        for (int k = 0; k < width; ++k) {
            const stride_pointer<T> from{&all[first] + k, all.first.stride};
            T* row = static_cast<T*>(rows[k]);
            for (int i = 0; i < size; ++i) copy(from[order != nullptr ? order[i] : i], row[i]);
        }
    }
};

/// For `require_apart`.
template <std::floating_point T>
EDDY_API array<extent, 1> extents(const records<T>& r) {
    array<extent, 1> all = extents(r.all);
    all[0].size = r.bytes();
    return all;
}

/// If the field has groups and the points are many, this calls `run(first, order, count)` for stretches of them that
/// are sorted by group. It returns whether it did.
template <std::floating_point T>
EDDY_API bool in_groups(const node& field, const records<T>& points,
                        tape::callback<std::size_t, const std::uint16_t*, std::size_t> run) {
    const auto groups = points.count >= fewest_sorted ? field.groups[sizeof(T) == 8] : grouper{};
    if (groups.find != nullptr) in_sorted_stretches<T>(groups.find, groups.field, points, 0, points.count, run);
    return groups.find != nullptr;
}

} // namespace eddy::detail::c
