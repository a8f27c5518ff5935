// The kernels that tapes call: a core at scattered points, on a grid and across the lanes of one point, a part, and a
// function such as sine. Each is compiled once for an instruction set and a precision, whatever field uses it.
#pragma once

#include "kernel_policy.hpp"

#include <cstring>

namespace eddy::detail::tape {

template <class Lane>
EDDY_INLINE Lane loaded(const lane_input& from, int i) {
    return Lane::load(static_cast<const precision_t<Lane>*>(from.numbers) + (i & from.mask));
}

/// Where the results of one use of a core go. See `weights`.
struct destination {
    const lane_input* onto;
    void* const* out;
    const weights* weighted;
    const crease* creased;

    template <class Lane>
    EDDY_INLINE void store(bool slopes, int k, int i, Lane x) const {
        if (slopes) x = x * read<Lane>(weighted[k].first);
        else if (creased->on) x = read<Lane>(creased->base) + abs(x) * read<Lane>(creased->sign);
        x = loaded<Lane>(onto[k], i) + x * read<Lane>(weighted[k].second);
        x.store(static_cast<precision_t<Lane>*>(out[k]) + i);
    }

    template <bool Slopes, class Result>
    EDDY_INLINE void store_all(int i, const Result& result) const {
        int k = 0;
        each_lane([&](const auto& x) EDDY_LAMBDA { store(Slopes, k++, i, x); }, result);
    }
};

/// Calls `use(k, x)` in a loop, for each number of a result that the call wants. It may want none of the slopes.
template <class Lane, int N, bool Slopes, class Result, class Use>
EDDY_INLINE void each_wanted(const kernel_call& call, const Result& result, const Use& use) {
    array<Lane, lane_count<Result>> numbers;
    int next = 0;
    each_lane([&](const Lane& x) EDDY_LAMBDA { numbers[next++] = x; }, result);
    const int stride = Slopes && !call.slopes ? N + 1 : 1;
    for (int k = 0; k * stride < lane_count<Result>; ++k) use(k, numbers[k * stride]);
}

template <class Formula, int N, class T, bool Slopes, int Code>
struct core_kernel {
    const kernel_call& call;

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<T, Isa>;
        const Formula formula = *static_cast<const Formula*>(call.state);
        const core_use& use = call.uses[0];
        const site<Lane, axes_of<Formula, N>, true> at(use.keys);
        const auto scale = make_vec<N>([&](int a) EDDY_LAMBDA { return read<Lane>(use.scale[a]); });
        const auto shift = make_vec<N>([&](int a) EDDY_LAMBDA { return read<Lane>(use.shift[a]); });
        for (int i = 0; i < call.count; i += Lane::width) {
            const auto value_for = formula.template walk<Slopes, Code>(
                at, make_vec<N>([&](int a) EDDY_LAMBDA { return loaded<Lane>(call.in[a], i) * scale[a] + shift[a]; }));
            int c = 0;
            do {
                const auto result = value_for(call.uses[c].finish);
                constexpr int numbers = lane_count<std::remove_const_t<decltype(result)>>;
                constexpr bool drops = Slopes && Code == code::looped;
                const int first = c * (drops && !call.slopes ? numbers / (N + 1) : numbers);
                const destination to{call.onto.at + first, call.out.at + first, call.weighted + first, call.creased};
                if constexpr (drops)
                    each_wanted<Lane, N, true>(
                        call, result, [&](int k, const Lane& x) EDDY_LAMBDA { to.store(call.slopes, k, i, x); });
                else to.store_all<Slopes>(i, result);
            } while (Formula::light && ++c < call.use_count);
        }
    }
};

/// The coordinates on one axis of a sweep, in a function that all sweeps share.
template <class Lane>
EDDY_INLINE const Lane* axis_for(const kernel_call& call, int a, scratch& memory) {
    return outlined<Lane>([&]() EDDY_LAMBDA {
        const int packs = (call.extent[a] + Lane::width - 1) / Lane::width;
        const core_use& use = call.uses[0];
        Lane* moved = memory.take<Lane>(packs);
        for (int i = 0; i < packs; ++i)
            moved[i] = loaded<Lane>(call.in[a], i * Lane::width) * read<Lane>(use.scale[a]) + read<Lane>(use.shift[a]);
        return moved;
    });
}

/// The coordinates that a sweep is called for.
template <class Lane, int N>
EDDY_INLINE slab<Lane, N> slab_for(const kernel_call& call) {
    slab<Lane, N> s{{}, {}, *call.memory};
    for (int a = 0; a < N; ++a) {
        s.count[a] = a == 0 ? call.extent[0] / Lane::width : call.extent[a];
        s.axis[a] = axis_for<Lane>(call, a, s.memory);
    }
    return s;
}

template <class Formula, int N, class T, bool Slopes, int Code>
struct core_sweep {
    const kernel_call& call;

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<T, Isa>;
        const slab<Lane, N> s = slab_for<Lane, N>(call);
        for (int c = 0; c < call.use_count; ++c) {
            const auto sink = [this, c](int first, int count, const auto& get) EDDY_LAMBDA {
                // Copies, because for all the compiler knows, stores to the output could change the originals.
                constexpr int results = Slopes ? N + 1 : 1;
                array<lane_input, results> onto;
                array<void*, results> out;
                array<weights, results> weighted;
                const crease creased = *call.creased;
                EDDY_UNROLL
                for (int k = 0; k < results; ++k) {
                    const lane_input& sum = call.onto[c * results + k];
                    onto[k] = {static_cast<const T*>(sum.numbers) + (first * Lane::width & sum.mask), sum.mask};
                    out[k] = static_cast<T*>(call.out[c * results + k]) + first * Lane::width +
                             first / count * call.layer_gap[c * results + k];
                    weighted[k] = call.weighted[c * results + k];
                }
                for (int i = 0; i < count; ++i)
                    destination{onto.at, out.at, weighted.at, &creased}.store_all<Slopes>(i * Lane::width, get(i));
            };
            static_cast<const Formula*>(call.state)
                ->template sweep<Slopes, Code>(site<Lane, N, true>(call.uses[0].keys), call.uses[c].finish, s, sink);
        }
    }
};

template <class Formula, int N, bool Slopes>
struct core_in_lanes {
    const Formula& formula;
    const core_lanes& lanes;
    const float* point;
    float* results;

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<float, Isa>;
        site<Lane, N, false> at(lattice_keys{});
        EDDY_UNROLL
        for (int a = 0; a < at.keys; ++a) at.key[a] = to_bits(Lane::load(lanes.key[a].at));
        const auto p = make_vec<N>([&](int a) EDDY_LAMBDA {
            return Lane(point[a]) * Lane::load(lanes.scale[a].at) + Lane::load(lanes.shift[a].at);
        });
        const auto result = formula.template walk<Slopes, code::compact>(at, p)(to_bits(Lane::load(lanes.finish.at)));
        float* to = results;
        each_lane([&](const Lane& x) EDDY_LAMBDA { x.store(to), to += 8; }, result);
    }
};

/// A recording adds a far origin to the point before it calls a part that is a field, so its kernels need no code for
/// one.
template <class Part, bool Slopes>
EDDY_INLINE auto query_of(const context& asked) {
    return asked.as<Slopes, 1, (changes_a_result<Part> ? feature::all : feature::all & ~feature::origin)>();
}

template <class Part, int N, class T, bool Slopes, int Code>
struct part_kernel {
    const kernel_call& call;

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<T, Isa>;
        const auto& [part, asked] = *static_cast<const asked_part<Part>*>(call.state);
        const auto q = query_of<Part, Slopes>(asked);
        for (int i = 0; i < call.count; i += Lane::width) {
            const auto p = make_vec<N>([&](int a) EDDY_LAMBDA { return loaded<Lane>(call.in[a], i); });
            part_result<Part, Lane, N, Slopes> result;
            if constexpr (changes_a_result<Part>) {
                int k = 0;
                int given = 0; // A call for values gives no slopes.
                each_lane(
                    [&](Lane& x) EDDY_LAMBDA {
                        x = k++ % (N + 1) == 0 || call.slopes ? loaded<Lane>(call.onto[given++], i) : 0;
                    },
                    result);
                result = part.changed(result, p, q);
            } else {
                result = part.sample(p, q);
            }
            each_wanted<Lane, N, Slopes>(
                call, result, [&](int k, const Lane& x) EDDY_LAMBDA { x.store(static_cast<T*>(call.out[k]) + i); });
        }
    }
};

/// One coordinate of `total` points of a slab, in which each of the `count` on its axis comes `run` times in a row.
template <class T>
EDDY_API const T* at_each_point(const T* axis, int count, int run, int total, scratch& memory) {
    using Lane = pack<T, baseline>;
    T* line = memory.take<T>(total + Lane::width); // A pack that overshoots is overwritten by the next.
    if (run == 1) std::memcpy(line, axis, sizeof(T) * static_cast<unsigned>(count));
    for (int i = 0; i < count && run > 1; ++i) {
        const Lane same = axis[i];
        for (int j = 0; j < run; j += Lane::width) same.store(line + i * run + j);
    }
    for (int done = run * count; done < total; done *= 2)
        std::memcpy(line + done, line, sizeof(T) * static_cast<unsigned>(done < total - done ? done : total - done));
    return line;
}

/// Runs a call for a sweep on a kernel for scattered points.
template <class T>
EDDY_APART void run_by_points(kernel_call call, int inputs, void (*kernel)(const kernel_call&)) {
    scratch memory = *call.memory;
    for (int a = 0, run = 1; a < inputs; run *= call.extent[a], ++a)
        call.in[a] = {at_each_point(static_cast<const T*>(call.in[a].numbers), call.extent[a], run, call.count, memory),
                      -1};
    kernel(call);
}

template <class Part, int N, class T, bool Slopes, int Code>
struct part_sweep {
    const kernel_call& call;

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<T, Isa>;
        const auto& [part, asked] = *static_cast<const asked_part<Part>*>(call.state);
        const auto sink = [this](int first, int count, const auto& get) EDDY_LAMBDA {
            for (int i = 0; i < count; ++i) {
                const auto result = get(i);
                void* const* out = call.out.at;
                each_lane([&](const Lane& x)
                              EDDY_LAMBDA { x.store(static_cast<T*>(*out++) + (first + i) * Lane::width); },
                          result);
            }
        };
        if (!part.try_sweep(slab_for<Lane, N>(call), query_of<Part, Slopes>(asked), sink))
            run_by_points<T>(call, N, &run_kernel<part_kernel, Part, N, true>);
    }
};

/// A function's slope is a call of another function, so it is never called with `Slopes`.
template <class Op, int N, class T, bool Slopes, int Code>
struct function_kernel {
    const kernel_call& call;

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<T, Isa>;
        for (int i = 0; i < call.count; i += Lane::width)
            Op::formula(loaded<Lane>(call.in[0], i)).store(static_cast<T*>(call.out[0]) + i);
    }
};

} // namespace eddy::detail::tape
