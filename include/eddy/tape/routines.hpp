// Cores, functions, callables and parts as routines that a tape can call. Only those in use are compiled.
#pragma once

#include "../core/callable.hpp"
#include "../core/measure.hpp"
#include "kernels.hpp"
#include "recorded.hpp"

#include <memory>

namespace eddy::detail::tape {

template <class T>
EDDY_API std::shared_ptr<const void> copy_of(const void* state) {
    if constexpr (std::is_empty_v<T>) {
        static const T only{};
        return {std::shared_ptr<const void>(), &only};
    } else {
        return std::make_shared<const T>(*static_cast<const T*>(state));
    }
}

/// A routine that has nothing but its `run`.
template <class State>
EDDY_API routine bare_routine(const char* name, u64 type, int inputs, int width, void (*run)(const kernel_call&)) {
    routine r{};
    r.name = name;
    r.type = type;
    r.inputs = inputs;
    r.width = width;
    r.state_size = std::is_empty_v<State> ? 0 : sizeof(State);
    r.copy_state = &copy_of<State>;
    r.run = run;
    return r;
}

template <class Formula>
concept has_limits = requires(const Formula& formula, const range* box) { formula.limits_in(box, 1, true); };

template <class Formula, int N, bool Runs>
struct core_routine {
    using real = typename recorded<Runs>::real;

    EDDY_API static routine make() {
        routine r = bare_routine<Formula>(Formula::name, type_number<core_routine<Formula, N, true>>(), N,
                                          Formula::gives_position ? N : 1, &run_kernel<core_kernel, Formula, N, Runs>);
        r.is_core = true;
        r.light = Formula::light;
        if constexpr (requires { typename Formula::expands_as; })
            r.expand = &core_routine<typename Formula::expands_as, N, Runs>::expand;
        else r.expand = &expand;
        if constexpr (has_limits<Formula>) r.limits_in = &limits_in;
        if constexpr (Runs && Formula::sweeps && N > 1) {
            r.sweeps = &sweeps;
            r.sweep = &sweep;
        }
        if constexpr (Runs && Formula::light && point_lanes::width == 8) r.run_lanes = &run_lanes;
        return r;
    }

private:
    template <class Other, int M, bool R>
    friend struct core_routine;

    EDDY_API static bool sweeps(const void* state, bool slopes) {
        return (Formula::sweeps_slopes || !slopes) && static_cast<const Formula*>(state)->can_sweep();
    }

    EDDY_API static void sweep(const kernel_call& call) {
        with_kernels<core_sweep, Formula, N>(call.wide, call.slopes, [&]<class Kernels>(Kernels /*kernels*/) {
            if constexpr (Formula::sweeps_slopes || !Kernels::slopes) Kernels::sweep(call);
        });
    }

    EDDY_API static void run_lanes(const void* state, bool slopes, const core_lanes& lanes, const float* point,
                                   float* results) {
        const Formula& formula = *static_cast<const Formula*>(state);
        if (slopes) point_lanes::enter(core_in_lanes<Formula, N, true>{formula, lanes, point, results});
        else point_lanes::enter(core_in_lanes<Formula, N, false>{formula, lanes, point, results});
    }

    EDDY_API static limits limits_in(const void* state, const range* box, bool wide) {
        return static_cast<const Formula*>(state)->limits_in(box, N, wide);
    }

    EDDY_RARE static void expand(const void* state, const expansion& operands, handle* results) {
        site<real, axes_of<Formula, N>, true> at(lattice_keys{.wraps = operands.wraps});
        for (int a = 0; a < at.keys; ++a) at.key[a].lanes.id = operands.key[a];
        for (int a = 0; a < axes_of<Formula, N>; ++a) {
            at.cells[a].lanes.id = operands.cells[a];
            at.inverse[a].lanes.id = operands.inverse[a];
        }
        word_t<real> finish;
        finish.lanes.id = operands.finish;
        const Formula& formula = *static_cast<const Formula*>(state);
        const auto p = from_handles<vec<real, N>>(operands.in.at);
        // A shader leaves out the steps that nothing reads, but not a search's variables.
        if constexpr (!Formula::light) {
            if (!operands.slopes) return handles_of(formula.template walk<false, code::looped>(at, p)(finish), results);
        }
        const auto result = formula.template walk<true, code::looped>(at, p)(finish);
        if (operands.slopes) handles_of(result, results);
        else if constexpr (Formula::light) handles_of(result.value, results);
    }
};

template <class Op, bool Runs>
struct function_routine {
    EDDY_API static routine make() {
        routine r = bare_routine<Op>(Op::name, type_number<Op>(), 1, 1, &run);
        r.expand = &expand;
        r.limits_in = &limits_in;
        return r;
    }

private:
    EDDY_API static limits limits_in(const void* /*state*/, const range* box, bool /*wide*/) {
        return only_within(ranges::over(Op{}, box[0]));
    }

    struct subject : Op {
        static constexpr usage use = usage::hot;
    };

    EDDY_API static void run(const kernel_call& call) {
        using wide = kernels<function_kernel, subject, 1, double, false>;
        if constexpr (Runs) call.wide ? wide::run(call) : kernels<function_kernel, subject, 1, float, false>::run(call);
        else wide::run_scalar(call);
    }

    /// Only shaders need this, so it is in float.
    EDDY_RARE static void expand(const void* /*state*/, const expansion& operands, handle* results) {
        handles_of(Op::formula(from_handles<pack<float, recorded<false>>>(operands.in.at)), results);
    }
};

template <class F, int N>
struct callable_routine {
    static constexpr int width = number_count<decltype(std::declval<const F&>().at(vec<float, N>{}))>;

    EDDY_API static routine make() {
        routine r = bare_routine<F>("callable", type_number<F>(), N, width, &run);
        r.state_size = std::is_empty_v<decltype(F::user.function)> ? 0 : sizeof(F::user.function);
        return r;
    }

private:
    EDDY_API static void run(const kernel_call& call) { call.wide ? run_in<double>(call) : run_in<float>(call); }

    template <class T>
    EDDY_API static void run_in(const kernel_call& call) {
        for (int i = 0; i < call.size; ++i) {
            const auto r = static_cast<const F*>(call.state)->at(make_vec<N>([&](int a) {
                return loaded<single<T>>(call.in[a], i).lanes;
            }));
            // The spare lanes repeat the last point.
            for (int lane = i; lane < (i + 1 < call.size ? i + 1 : call.count); ++lane) {
                for (int k = 0; k < width; ++k) static_cast<T*>(call.out[k])[lane] = nth_number(r, k);
            }
        }
    }
};

template <class Part, int N, bool Runs>
struct part_routine {
    using state_type = asked_part<Part>;

    EDDY_API static routine make() {
        routine r = bare_routine<state_type>(Part::name, type_number<Part>(), N, Part::width > 0 ? Part::width : 1,
                                             &run_kernel<part_kernel, Part, N, Runs>);
        r.takes_before = changes_a_result<Part>;
        if constexpr (!changes_a_result<Part>) {
            r.limits_in = &limits_in;
            if constexpr (Runs && Part::kind.swept && N > 1) r.sweep = &sweep;
        }
        return r;
    }

private:
    EDDY_API static void sweep(const kernel_call& call) {
        with_kernels<part_sweep, Part, N>(call.wide, call.slopes, [&](auto each) { each.sweep(call); });
    }

    EDDY_API static limits limits_in(const void* state, const range* box, bool wide) {
        const auto& [part, q] = *static_cast<const state_type*>(state);
        return part.limits_in(box, wide, q);
    }
};

#if defined(EDDY_COMPILED)
/// `Routine::make()`, from the compiled library.
template <class Routine>
routine compiled_routine();
#endif

/// `Routine::make()`. The library's `Own` routines are compiled already, if the compiled library is in use.
template <class Routine, bool Own>
EDDY_API routine routine_for() {
#if defined(EDDY_COMPILED)
    if constexpr (Own) return compiled_routine<Routine>();
    else
#endif
        return Routine::make();
}

} // namespace eddy::detail::tape
