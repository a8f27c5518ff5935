// The kernels that tapes call: a core at scattered points, on a grid and across the lanes of one point, a part, and a
// function such as sine. Each is compiled once for an instruction set and a precision, whatever field uses it.
#pragma once

#include "../noise/core.hpp"
#include "instruction.hpp"
#include "part.hpp"

namespace eddy::detail::tape {

/// The compiled library has every kernel. Compiling one in each file that stores a field takes seconds, so there the
/// kernels that few need are left out on x86: those for processors without AVX2, unless they give float values,
/// and grids of double slopes. Slower kernels then give the same bits.
#if defined(EDDY_X86) && !defined(EDDY_COMPILED)
inline constexpr bool every_kernel = false;
#else
inline constexpr bool every_kernel = true;
#endif

EDDY_INLINE constexpr bool has_kernel(bool on_baseline, bool wide, bool slopes) {
    return every_kernel || !on_baseline || (!wide && !slopes);
}

EDDY_API constexpr bool has_sweep(simd set, bool wide, bool slopes) {
    return every_kernel || (set >= simd::avx2 && !(wide && slopes));
}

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

    template <bool Slopes, class Result>
    EDDY_INLINE void store(int i, const Result& result) const {
        int k = 0;
        each_lane(
            [&]<class Lane>(Lane x) EDDY_LAMBDA {
                if constexpr (Slopes) x = x * read<Lane>(weighted[k].first);
                else if (creased->on) x = read<Lane>(creased->base) + abs(x) * read<Lane>(creased->sign);
                x = loaded<Lane>(onto[k], i) + x * read<Lane>(weighted[k].second);
                x.store(static_cast<precision_t<Lane>*>(out[k++]) + i);
            },
            result);
    }
};

template <class Formula, int N, class T, bool Slopes>
struct core_kernel {
    const kernel_call& call;

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<T, Isa>;
        const Formula formula = *static_cast<const Formula*>(call.state);
        const core_use& use = call.uses[0];
        const site<Lane, N, true> at(use.keys);
        const auto scale = make_vec<N>([&](int a) EDDY_LAMBDA { return read<Lane>(use.scale[a]); });
        const auto shift = make_vec<N>([&](int a) EDDY_LAMBDA { return read<Lane>(use.shift[a]); });
        for (int i = 0; i < call.count; i += Lane::width) {
            const auto value_for = formula.template walk<Slopes, true>(
                at, make_vec<N>([&](int a) EDDY_LAMBDA { return loaded<Lane>(call.in[a], i) * scale[a] + shift[a]; }));
            int c = 0;
            do {
                const auto result = value_for(call.uses[c].finish);
                const int k = c * lane_count<std::remove_const_t<decltype(result)>>;
                destination{call.onto.at + k, call.out.at + k, call.weighted + k, call.creased}.store<Slopes>(i,
                                                                                                              result);
            } while (Formula::light && ++c < call.use_count);
        }
    }
};

/// The coordinates that a sweep is called for.
template <class Lane, int N>
EDDY_INLINE slab<Lane, N> slab_for(const kernel_call& call) {
    slab<Lane, N> s{{}, {}, *call.memory};
    const core_use& use = call.uses[0];
    for (int a = 0; a < N; ++a) {
        s.count[a] = a == 0 ? call.extent[0] / Lane::width : call.extent[a];
        Lane* moved = s.memory.template take<Lane>(s.packs_on(a));
        for (int i = 0; i < s.packs_on(a); ++i)
            moved[i] = loaded<Lane>(call.in[a], i * Lane::width) * read<Lane>(use.scale[a]) + read<Lane>(use.shift[a]);
        s.axis[a] = moved;
    }
    return s;
}

template <class Formula, int N, class T, bool Slopes>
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
                    destination{onto.at, out.at, weighted.at, &creased}.store<Slopes>(i * Lane::width, get(i));
            };
            static_cast<const Formula*>(call.state)
                ->template sweep<Slopes>(site<Lane, N, true>(call.uses[0].keys), call.uses[c].finish, s, sink);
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
        const auto result = formula.template walk<Slopes, true>(at, p)(to_bits(Lane::load(lanes.finish.at)));
        float* to = results;
        each_lane([&](const Lane& x) EDDY_LAMBDA { x.store(to), to += 8; }, result);
    }
};

template <class Part, int N, class T, bool Slopes>
struct part_kernel {
    const kernel_call& call;

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<T, Isa>;
        const auto& [part, asked] = *static_cast<const asked_part<Part>*>(call.state);
        const auto q = asked.template with_slopes<Slopes>();
        for (int i = 0; i < call.count; i += Lane::width) {
            const auto p = make_vec<N>([&](int a) EDDY_LAMBDA { return loaded<Lane>(call.in[a], i); });
            part_result<Part, Lane, N, Slopes> result;
            int k = 0;
            if constexpr (changes_a_result<Part>) {
                each_lane([&](Lane& x) EDDY_LAMBDA { x = loaded<Lane>(call.onto[k++], i); }, result);
                result = part.changed(result, p, q);
            } else {
                result = part.sample(p, q);
            }
            k = 0;
            each_lane([&](const Lane& x) EDDY_LAMBDA { x.store(static_cast<T*>(call.out[k++]) + i); }, result);
        }
    }
};

template <class Part, int N, class T, bool Slopes>
struct part_sweep {
    const kernel_call& call;

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<T, Isa>;
        const auto& [part, asked] = *static_cast<const asked_part<Part>*>(call.state);
        part.sweep(slab_for<Lane, N>(call), asked.template with_slopes<Slopes>(),
                   [this](int first, int count, const auto& get) EDDY_LAMBDA {
                       for (int i = 0; i < count; ++i) {
                           const auto result = get(i);
                           int k = 0;
                           each_lane(
                               [&](const Lane& x)
                                   EDDY_LAMBDA { x.store(static_cast<T*>(call.out[k++]) + (first + i) * Lane::width); },
                               result);
                       }
                   });
    }
};

template <class Op, class T>
struct function_kernel {
    const kernel_call& call;

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<T, Isa>;
        for (int i = 0; i < call.count; i += Lane::width)
            Op::formula(loaded<Lane>(call.in[0], i)).store(static_cast<T*>(call.out[0]) + i);
    }
};

/// Runs a kernel on the call's instruction set, or one lane at a time if it is not compiled for that.
template <class T, bool Slopes, class Kernel>
EDDY_API void run_kernel(simd set, const Kernel& kernel) {
    if (set == simd::scalar) return scalar::enter(kernel);
    with_isa<T>(set, [&]<class Isa>(Isa /*isa*/) {
        if constexpr (has_kernel(std::same_as<Isa, baseline>, sizeof(T) == 8, Slopes)) Isa::enter(kernel);
        else scalar::enter(kernel);
    });
}

template <class T, bool Slopes, bool Pairs, class Kernel>
EDDY_API void run_sweep(const kernel_call& call, const Kernel& kernel) {
    with_isa<double>(call.set, [&]<class Isa>(Isa /*isa*/) {
        // Where the rows allow it, two registers of eight lanes are quicker than one.
        if constexpr (Pairs && Isa::width == 8 && every_kernel && sizeof(T) == 4 && !Slopes) {
            if (call.extent[0] % 16 == 0)
                return with_isa<float>(simd::avx2, [&]<class Two>(Two /*isa*/) {
                    if constexpr (Two::width == 16) Two::enter(kernel);
                });
        }
        if constexpr (has_sweep(std::same_as<Isa, baseline> ? baseline_simd : simd::avx2, sizeof(T) == 8, Slopes))
            Isa::enter(kernel);
    });
}

} // namespace eddy::detail::tape
