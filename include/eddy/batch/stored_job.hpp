// Batches of an any_field. Its program does all the work, the copying too where the buffers are plain memory. So with
// the compiled library, next to nothing depends on how the caller's own file is optimised.
#pragma once

#include "../adapt/any_field.hpp"
#include "grid_place.hpp"
#include "rows.hpp"
#include "strided.hpp"
#include "workspace.hpp"

#include <cstdint>

namespace eddy::detail {

template <class X>
concept float_in_memory = std::is_lvalue_reference_v<X> && one_of<std::remove_cvref_t<X>, float, double>;

/// Whether each number of a view's elements is a float or a double in memory.
template <class View>
inline constexpr bool is_plain_memory = false;
template <class T, int N>
inline constexpr bool is_plain_memory<separate_axes<T, N>> = float_in_memory<T&>;
template <class Iterator, class Projection>
    requires(std::contiguous_iterator<Iterator> || is_stride_pointer<Iterator>)
inline constexpr bool is_plain_memory<column<Iterator, Projection>> =
    float_in_memory<decltype(component(std::declval<typename column<Iterator, Projection>::reference>(), 0))>;

/// `use(tape::buffer)` for a view of elements of K numbers, which `copy` moves if they are not plain memory.
template <int K, class View, class Copy, class Use>
EDDY_API void as_buffer(const View& view, const Copy& copy, const Use& use) {
    if constexpr (is_plain_memory<View>) {
        char* first[static_cast<std::size_t>(K)];
        const auto address = [](const auto& number) {
            return const_cast<char*>(reinterpret_cast<const char*>(&number));
        };
        std::ptrdiff_t stride = sizeof(typename View::number);
        for (int k = 0; k < K; ++k) {
            if constexpr (is_separate_axes<View>) first[k] = address(*view.row(k));
            else first[k] = address(component(view[0], k));
        }
        bool plain = true;
        if constexpr (!is_separate_axes<View>) {
            // A vector may hold only a pointer to its numbers.
            if constexpr (is_stride_pointer<decltype(view.first)>)
                stride = static_cast<std::ptrdiff_t>(view.first.stride);
            else stride = sizeof(*view.first);
            const auto start = reinterpret_cast<std::uintptr_t>(&*view.first);
            for (const char* number : first)
                plain = plain && reinterpret_cast<std::uintptr_t>(number) - start < sizeof(*view.first);
        }
        if (plain) return use(tape::buffer{first, stride, sizeof(typename View::number) == 8});
    }
    const tape::callback<std::size_t, int, void* const*> by_hand(copy);
    use(tape::buffer{nullptr, 0, false, &by_hand});
}

/// The same for the output of a field whose results are of type Result.
template <class Result, class T, class Out, class Use>
EDDY_API void as_output(const Out& out, const Use& use) {
    const auto put = [&](std::size_t index, int count, void* const* rows) {
        put_rows<Result>(out, index, count, [&](int k) { return static_cast<const T*>(rows[k]); });
    };
    as_buffer<number_count<Result>>(out, put, use);
}

/// `use(tape::buffer, wide)` for a view of points, where `wide` says whether they are computed in double.
template <class In, class Use>
EDDY_API void as_input(const In& in, const Use& use) {
    using T = common_t<typename In::number>;
    const auto get = [&](std::size_t index, int count, void* const* rows) {
        for (int a = 0; a < In::dimensions; ++a) {
            for (int i = 0; i < count; ++i)
                static_cast<T*>(rows[a])[i] = static_cast<T>(in.get(index + static_cast<unsigned>(i), a));
        }
    };
    as_buffer<In::dimensions>(in, get, [&](const tape::buffer& points) { use(points, sizeof(T) == 8); });
}

/// Evaluates the points from number `from` up to `to`.
template <field F, class In, class Out>
    requires is_stored<F>
EDDY_API void run_points(const F& f, const In& in, const Out& out, std::size_t from, std::size_t to) {
    using T = common_t<typename In::number>;
    as_input(in, [&](const tape::buffer& points, bool wide) {
        as_output<typename F::template result<single<T>>, T>(out, [&](const tape::buffer& results) {
            tape::run_points(f.held(), {nullptr, wide}, points, results, from, to);
        });
    });
}

template <int N, class T>
EDDY_API tape::grid_request request_for(const grid<N, T>& g, const grid_place<N>& where, const workspace& lent = {}) {
    tape::grid_request asked{{1, 1, 1, 1}, {}, {}, {}, {}, where.start, {}, lent.memory, lent.bytes};
    for (int a = 0; a < N; ++a) {
        asked.size[a] = g.size[a];
        asked.origin[a] = g.origin[a];
        asked.step[a] = g.step[a];
        asked.first[a] = g.first[a];
        asked.pitch[a] = where.pitch[a];
    }
    return asked;
}

template <field F, int N, class T, class Out>
class stored_grid_job {
    using result = typename F::template result<single<T>>;

public:
    EDDY_API stored_grid_job(const F& f, const grid<N, T>& g, const Out& out, const block<N>& place,
                             const workspace& lent)
        : field_(f.held()), out_(out), empty_(g.count() == 0),
          grid_(request_for(g, grid_place<N>(g, out, place), lent)) {
        F::template fits<N>();
    }

    EDDY_API std::size_t size() const {
        return empty_ ? 0 : tape::run_grid(field_, {nullptr, sizeof(T) == 8}, grid_, {}, 0, 0);
    }

    EDDY_API void run(std::size_t begin, std::size_t end) const {
        if (begin == end) return;
        as_output<result, T>(out_, [&](const tape::buffer& out) {
            tape::run_grid(field_, {nullptr, sizeof(T) == 8}, grid_, out, begin, end);
        });
    }

private:
    const node& field_;
    Out out_;
    bool empty_;
    tape::grid_request grid_;
};

} // namespace eddy::detail
